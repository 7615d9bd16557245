/* East of the town: a route that jumps to a streamed island, and a lift with a rider and grass. */
#include "town.h"

#define ISLAND_KEY 7
#define ISLAND ((gw_box){{33, -1, -6}, {45, 0.5f, 6}})
#define START ((gw_vec3){22, 0, 0})
#define GOAL ((gw_vec3){40, 0.5f, 2})
#define LIFT_TICKS 256

typedef struct state {
    gw_level *island, *lift_shape;
    gw_navmesh *island_navmesh;
    gw_grass_layout *lawn_layout;
    gw_field_id lawn;
    gw_part_id lift;
    gw_character_id scout, rider;
} state;

static gw_pose lift_pose(uint32_t tick)
{
    float share = (float)(tick < LIFT_TICKS ? tick : LIFT_TICKS) / LIFT_TICKS;
    return unturned_at((gw_vec3){20 + 2 * share, 3 * share, 8});
}

static void open_heights(town *place, void *memory)
{
    state *own = memory;
    own->island = level_of_box(ISLAND);
    own->island_navmesh = navmesh_on_box(ISLAND, 0.3f);
    CALL(gw_jump_add_navmesh, place->jump, own->island_navmesh);
    own->lift_shape = level_of_box((gw_box){{-1.5f, 0, -1.5f}, {1.5f, 0.1f, 1.5f}});
    gw_pose pose = lift_pose(0);
    CALL(gw_part_add, place->space, own->lift_shape, &pose, &own->lift);
    CALL(gw_grass_layout_create_for_part, own->lift_shape, NULL, NULL, NULL, 0, NULL, 0, 0, NULL,
         &own->lawn_layout);
    CALL(gw_grass_add_layout, place->grass, own->lawn_layout);
    CALL(gw_grass_add_to_part, place->grass, own->lift, own->lawn_layout, &own->lawn);

    const gw_vec3 east = {1, 0, 0};
    CALL(gw_character_add, place->jump, NULL, START, east, &own->scout);
    CALL(gw_character_add, place->jump, NULL, (gw_vec3){20, 0.1f, 8}, east, &own->rider);
    CALL(gw_jump_set_area_cost, place->jump, 3, 2.5f);
}

/* What a game with a controller of its own asks. */
static void plan_without_a_character(town *place)
{
    digest *into = place->digest;
    gw_stage_params long_jump = GW_STAGE_PARAMS_DEFAULT;
    long_jump.distance = 7;
    gw_link link;
    CALL(gw_jump_plan_between, place->jump, NULL, &long_jump, NULL, (gw_vec3){29, 0, 0},
         (gw_vec3){34, 0.5f, 0}, &link);
    uint32_t clear;
    CALL(gw_jump_check_arc, place->jump, NULL, &link.first, &clear);
    REQUIRE(link.stage_count == 1 && clear);
    const gw_box shore = {{28, -1, -3}, {31, 2, 3}};
    FOLD_ALL(into, gw_link, gw_jump_find_links, place->jump, NULL, NULL, NULL, &shore);
    gw_route_info route;
    CALL(gw_jump_find_route, place->jump, NULL, NULL, NULL, NULL, START, GOAL, &route);
    REQUIRE(route.outcome == GW_ROUTE_COMPLETE && route.link_count == 1);
    FOLD_ALL(into, gw_route_point, gw_jump_get_route, place->jump);
    FOLD_ONE(into, gw_nav_point, gw_jump_nearest, place->jump, GOAL, 2, GW_ALL_AREAS);
    FOLD_ONE(into, float, gw_jump_get_area_cost, place->jump, 3);
}

static void heights_after_tick(town *place, void *memory, uint32_t tick)
{
    state *own = memory;
    gw_pose pose = lift_pose(tick);
    CALL(gw_part_set_pose, place->space, own->lift, &pose);
    gw_route_params route = GW_ROUTE_PARAMS_DEFAULT;
    route.speed = 6;
    if (tick == 1) {
        CALL(gw_character_go, place->jump, own->scout, &route, GOAL);
    } else if (tick == 180) {
        REQUIRE(place->seen[GW_EVENT_NO_ROUTE] == 1);
        CALL(gw_tile_add, place->space, ISLAND_KEY, own->island);
        CALL(gw_jump_add_tile, place->jump, ISLAND_KEY, own->island_navmesh);
        plan_without_a_character(place);
        CALL(gw_character_go, place->jump, own->scout, NULL, START);
    } else if (tick == 220) {
        CALL(gw_character_stop, place->jump, own->scout);
    } else if (tick == 230) {
        CALL(gw_character_go, place->jump, own->scout, &route, GOAL);
    }
}

static void read_heights(town *place, void *memory)
{
    const state *own = memory;
    digest *into = place->digest;
    FOLD_ALL(into, gw_character_state, gw_jump_draw_characters, place->jump, 0.25f);
    FOLD_ALL(into, gw_route_point, gw_character_get_route, place->jump, own->scout);
    FOLD_ONE(into, gw_pose, gw_grass_get_pose, place->grass, own->lawn, 0.25f);
    FOLD_ALL(into, gw_vec3, gw_grass_draw_vertices, place->grass, own->lawn, NULL, 0.25f, 2, NULL);
}

static void close_heights(town *place, void *memory)
{
    const state *own = memory;
    gw_character_state scout;
    gw_character_state rider;
    CALL(gw_character_get_state, place->jump, own->scout, 1, &scout);
    CALL(gw_character_get_state, place->jump, own->rider, 1, &rider);
    REQUIRE(place->seen[GW_EVENT_ARRIVED] == 1 && scout.position.x > 39);
    REQUIRE(rider.part == own->lift && rider.position.y > 3 && rider.position.x > 21.9f);

    CALL(gw_jump_remove_tile, place->jump, ISLAND_KEY);
    CALL(gw_jump_release_navmesh, place->jump, own->island_navmesh);
    CALL(gw_tile_remove, place->space, ISLAND_KEY);
    CALL(gw_grass_remove, place->grass, own->lawn);
    CALL(gw_grass_release_layout, place->grass, own->lawn_layout);
    CALL(gw_part_remove, place->space, own->lift);
    CALL(gw_space_release_shape, place->space, own->island);
    CALL(gw_space_release_shape, place->space, own->lift_shape);
    gw_grass_layout_destroy(own->lawn_layout);
    gw_navmesh_destroy(own->island_navmesh);
    gw_level_destroy(own->island);
    gw_level_destroy(own->lift_shape);
}

const district heights = {sizeof(state), open_heights, heights_after_tick, read_heights,
                          close_heights};
