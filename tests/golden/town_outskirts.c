/* West of the town: a tile that streams out and in under a saved game, and things with masks. */
#include "town.h"

#define TILE_KEY 0xFEDCBA9876543210u /* Past 2^53, and with its top bit set. */
#define TILE ((gw_box){{-50, -1, -10}, {-30, 0, 10}})
#define MEADOW ((gw_box){{-48, -1, -8}, {-32, 2, 8}})
#define MOWN ((gw_vec3){-36, 0, 4})
#define BURNT ((gw_vec3){-44, 0, -3})

typedef struct state {
    gw_level *tile, *fence_shape;
    gw_grass_layout *layout;
    gw_thing fence, crate, rider;
    gw_field_id field;
    uint32_t saved_size;
    uint8_t saved[1 << 17];
} state;

static void stream_in(town *place, state *own)
{
    CALL(gw_tile_add, place->space, TILE_KEY, own->tile);
    if (!own->layout) {
        gw_grass_params grass = GW_GRASS_PARAMS_DEFAULT;
        grass.density = 6;
        const uint8_t earth = MATERIAL_EARTH;
        CALL(gw_grass_layout_create, place->space, &grass, &MEADOW, NULL, &earth, 1, NULL, 0, 0,
             NULL, &own->layout);
    }
    CALL(gw_grass_add_tile, place->grass, TILE_KEY, own->layout, &own->field);
    CALL(gw_grass_set_user_data, place->grass, own->field, TILE_KEY);
}

static void stream_out(town *place, state *own)
{
    CALL(gw_grass_remove_tile, place->grass, TILE_KEY);
    CALL(gw_tile_remove, place->space, TILE_KEY);
    gw_thing tile;
    REQUIRE(gw_tile_find(place->space, TILE_KEY, &tile, NULL) == GW_ERROR_NOT_FOUND);
    own->field = 0;
}

/* A fence that stops only walkers, and behind it a crate with a target that takes its shape. */
static void add_things(town *place, state *own)
{
    own->fence_shape = level_of_box((gw_box){{-0.05f, 0, -2}, {0.05f, 2, 2}});
    CALL(gw_space_add_shape, place->space, own->fence_shape);
    gw_pose pose = unturned_at((gw_vec3){-24, 0, -5});
    own->fence.kind = GW_THING_PART;
    CALL(gw_part_add, place->space, own->fence_shape, &pose, &own->fence.id);
    CALL(gw_thing_set_stops, place->space, own->fence, GW_STOPS_WALKERS | GW_STOPS_HOLES);
    CALL(gw_thing_set_user_data, place->space, own->fence, TILE_KEY + 1);

    pose = unturned_at((gw_vec3){-27, 0.5f, -5});
    own->crate.kind = GW_THING_BODY;
    CALL(gw_space_add_body, place->space, NULL, &pose, &own->crate.id);
    gw_target_params target = GW_TARGET_PARAMS_DEFAULT;
    target.shape = GW_TARGET_CYLINDER;
    own->rider.kind = GW_THING_TARGET;
    CALL(gw_target_add, place->space, &target, pose.position, &own->rider.id);
    CALL(gw_target_set_pose, place->space, own->rider.id, &pose);
    CALL(gw_target_attach, place->space, own->rider.id, own->crate, 1);
}

static void open_outskirts(town *place, void *memory)
{
    state *own = memory;
    own->tile = level_of_box(TILE);
    stream_in(place, own);
    add_things(place, own);
}

static gw_thing first_in_the_way(const town *place, uint32_t stops)
{
    const gw_capsule eye = {{-20, 0.5f, -5}, {-20, 0.5f, -5}, 0};
    gw_hit hit;
    gw_thing thing;
    CALL(gw_space_cast, place->space, &eye, (gw_vec3){-9, 0, 0}, stops, (gw_thing){0}, &hit,
         &thing);
    fold(place->digest, &hit, sizeof hit);
    return thing;
}

static void load_game(town *place, const state *own, bool all_has_a_place)
{
    CALL(gw_world_load_game, place->world, NULL, own->saved, own->saved_size);
    gw_unplaced unplaced[64];
    uint32_t count;
    CALL(gw_world_get_unplaced, place->world, unplaced, 64, &count);
    REQUIRE((count == 0) == all_has_a_place);
    fold(place->digest, unplaced, count * sizeof unplaced[0]);
}

static void outskirts_after_tick(town *place, void *memory, uint32_t tick)
{
    state *own = memory;
    if (tick == 20) {
        CALL(gw_grass_cut, place->grass, MOWN, 1.5f);
        CALL(gw_grass_burn, place->grass, BURNT, 2);
        REQUIRE(first_in_the_way(place, GW_STOPS_WALKERS).kind == GW_THING_PART);
        REQUIRE(first_in_the_way(place, GW_STOPS_BOLTS).kind == GW_THING_BODY);
    } else if (tick == 30) {
        CALL(gw_fire_throw, place->fire, NULL, (gw_vec3){-27, 4, -5}, (gw_vec3){0, -5, 0}, NULL);
    } else if (tick > 60 && tick <= 120) {
        gw_pose pose = {{-27, 0.5f, -5 - (float)(tick - 60) / 16}, {0, 0.6f, 0, 0.8f}};
        CALL(gw_space_set_body_pose, place->space, own->crate.id, &pose);
    } else if (tick == 220) {
        CALL(gw_world_save_game, place->world, &MEADOW, own->saved, sizeof own->saved,
             &own->saved_size);
        fold(place->digest, own->saved, own->saved_size);
        stream_out(place, own);
    } else if (tick == 240) {
        load_game(place, own, false);
    } else if (tick == 280) {
        stream_in(place, own);
        load_game(place, own, true);
    }
}

static void read_outskirts(town *place, void *memory)
{
    const state *own = memory;
    digest *into = place->digest;
    const gw_box around = {{-35, -1, -12}, {-20, 3, 0}};
    FOLD_ALL(into, gw_thing, gw_space_find_things, place->space, &around);
    FOLD_ONE(into, gw_thing_state, gw_thing_get_state, place->space, own->rider);
    FOLD_ONE(into, uint64_t, gw_thing_get_user_data, place->space, own->fence);
    if (own->field) {
        FOLD_ONE(into, gw_thing, gw_tile_find, place->space, TILE_KEY);
        FOLD_ONE(into, gw_field_id, gw_grass_find_tile, place->grass, TILE_KEY);
        FOLD_ONE(into, uint64_t, gw_grass_get_user_data, place->grass, own->field);
        FOLD_ALL(into, gw_tuft, gw_grass_get_tufts, place->grass, own->field, NULL);
    }
}

static void close_outskirts(town *place, void *memory)
{
    state *own = memory;
    gw_grass_sample mown;
    gw_grass_sample burnt;
    CALL(gw_grass_sample_at, place->grass, MOWN, 0.5f, &mown);
    CALL(gw_grass_sample_at, place->grass, BURNT, 0.5f, &burnt);
    REQUIRE(mown.cut > 0.5f && burnt.burnt > 0.5f);
    gw_vec3 ridden;
    CALL(gw_target_get_position, place->space, own->rider.id, &ridden);
    REQUIRE(ridden.z == -8.75f);

    REQUIRE(gw_space_release_shape(place->space, own->tile, NULL) != GW_OK);
    stream_out(place, own);
    CALL(gw_space_remove_body, place->space, own->crate.id);
    CALL(gw_part_remove, place->space, own->fence.id);
    CALL(gw_grass_release_layout, place->grass, own->layout);
    CALL(gw_space_release_shape, place->space, own->tile);
    CALL(gw_space_release_shape, place->space, own->fence_shape);
    gw_grass_layout_destroy(own->layout);
    gw_level_destroy(own->tile);
    gw_level_destroy(own->fence_shape);
}

const district outskirts = {sizeof(state), open_outskirts, outskirts_after_tick, read_outskirts,
                            close_outskirts};
