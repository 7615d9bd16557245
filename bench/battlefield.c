#include "battlefield.h"

#include "base/vec.h"

#include <groundwork/recast.h>
#include <stdlib.h>

#define TUFTS 1000000u

gw_error battle_error;

void battle_must(gw_result result)
{
    bench_require(result == GW_OK, "battle", "%s", battle_error.message);
}

gw_vec3 battle_any_spot(battle *fight)
{
    return fight->field->spots[random_below(&fight->orders.random, SPOTS)];
}

gw_vec3 battle_any_heading(battle *fight, float speed)
{
    gw_vec3 way = random_direction(&fight->orders.random);
    return v3_scale(v3_unit_or(v3(way.x, 0, way.z), v3(1, 0, 0)), speed);
}

static void bake(battlefield *field)
{
    gw_navmesh *navmesh;
    gw_navmesh_info info;
    uint32_t count;
    battle_must(gw_navmesh_bake(field->level->level, NULL, NULL, NULL, &navmesh, &battle_error));
    battle_must(gw_navmesh_get_info(navmesh, &info, &battle_error));
    battle_must(gw_navmesh_get_triangles(navmesh, NULL, 0, &count, &battle_error));
    bench_require(count > 0, "battle", "%s has no walkable ground", field->level->name);
    gw_nav_triangle *triangles = malloc((count + 1) * sizeof *triangles);
    battle_must(gw_navmesh_get_triangles(navmesh, triangles, count, &count, &battle_error));
    for (uint32_t i = 0; i < count; i++) {
        mesh_triangle(&field->walkable, triangles[i].a, triangles[i].b, triangles[i].c);
    }
    field->walkable_area = info.walkable_area;
    free(triangles);
    gw_navmesh_destroy(navmesh);
}

/* The spots and the tufts lie evenly over the navmesh's floor. */
battlefield *battlefield_survey(const bench_level *level)
{
    battlefield *field = calloc(1, sizeof *field);
    field->level = level;
    bake(field);
    surface_sampler sampler = sampler_create(&field->walkable, -1);
    field->roots = malloc(TUFTS * sizeof *field->roots);
    for (uint32_t i = 0; i < TUFTS; i++) {
        gw_vec3 above = sampler_point(&sampler, &field->random, NULL);
        gw_hit floor;
        battle_must(gw_level_raycast(level->level, v3_raised(above, 0.4f), v3_raised(above, -1),
                                     &floor, &battle_error));
        field->spots[i % SPOTS] = field->roots[i] = floor.hit ? floor.position : above;
    }
    sampler_free(&sampler);
    return field;
}

void battlefield_free(battlefield *field)
{
    mesh_free(&field->walkable);
    free(field->roots);
    free(field);
}

static void open_world(battle *fight)
{
    const test_mesh *mesh = fight->field->level->mesh;
    const test_mesh *walkable = &fight->field->walkable;
    battle_must(fight->gw.level_create(mesh->corners, 3 * mesh->count, NULL, mesh->count,
                                       mesh->materials, NULL, &fight->level, &battle_error));
    battle_must(fight->gw.navmesh_create(walkable->corners, 3 * walkable->count, NULL,
                                         walkable->count, NULL, NULL, &fight->navmesh,
                                         &battle_error));
    gw_config config = GW_CONFIG_DEFAULT;
    config.size = fight->gw.config_table()->size;
    config.max_fires = 1024; /* Lightning starts fires of its own. */
    config.max_flames = 131072;
    config.max_events = 65536;
    bool is_streamed = fight->kind == STREAMED_BATTLE;
    gw_allocator allocator = counting_allocator(&fight->memory);
    battle_must(fight->gw.world_create(is_streamed ? NULL : fight->level, fight->navmesh, &config,
                                       &allocator, &fight->world, &battle_error));
    if (is_streamed) {
        fight->tiles = tiles_cut(mesh, 16, 1);
        tiles_add_all(&fight->tiles, gw_world_space(fight->world));
    }

    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.size = fight->gw.grass_params_table()->size;
    params.density = clamp_f((float)TUFTS / fight->field->walkable_area, 1, 1000);
    gw_field_id lawn;
    battle_must(fight->gw.grass_plant(fight->gw.world_grass(fight->world), &params,
                                      fight->field->roots, TUFTS, &lawn, &battle_error));
}

static void muster(battle *fight)
{
    for (uint32_t i = 0; i < JUMPERS; i++) {
        gw_vec3 spot = battle_any_spot(fight);
        battle_must(fight->gw.character_add(fight->gw.world_jump(fight->world), NULL, spot,
                                            battle_any_heading(fight, 1), &fight->jumpers[i],
                                            &battle_error));
    }
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.size = fight->gw.hole_params_table()->size;
    params.swallows_holes = 0;
    for (uint32_t placed = 0, tries = 0; placed < HOLES; tries++) {
        bench_require(tries < SPOTS, "battle", "%s", battle_error.message);
        placed +=
            fight->gw.hole_add(fight->gw.world_hole(fight->world), &params, battle_any_spot(fight),
                               &fight->holes[placed], &battle_error) == GW_OK;
    }
}

static void order(const battle *fight, gw_result result)
{
    bool is_gone = result == GW_ERROR_STALE || result == GW_ERROR_NOT_FOUND;
    battle_must(is_gone && fight->kind == STREAMED_BATTLE ? GW_OK : result);
}

/* Keeps the numbers up: a fire or a bolt that has ended is replaced, and each character jumps. */
static void give_orders(battle *fight, uint32_t tick)
{
    gw_fire_system *fire = fight->gw.world_fire(fight->world);
    for (uint32_t i = 0; i < FIRES && i * 3 <= tick; i++) {
        gw_fire_state state;
        if (fight->gw.fire_get_state(fire, fight->orders.fires[i], &state, NULL) != GW_OK) {
            order(fight, fight->gw.fire_ignite(
                             fire, NULL, &(gw_fire_impact){.position = battle_any_spot(fight)},
                             &fight->orders.fires[i], &battle_error));
        }
    }
    gw_lightning_system *lightning = fight->gw.world_lightning(fight->world);
    for (uint32_t i = 0; i < BOLTS && i / 8 <= tick; i++) {
        if (fight->gw.lightning_set_ends(lightning, fight->orders.bolts[i], NULL, NULL, NULL) !=
            GW_OK) {
            gw_vec3 from = v3_add(battle_any_spot(fight), v3(0, 1.8f, 0));
            gw_bolt_end to = {v3_add(from, battle_any_heading(fight, 10)), 0};
            order(fight, fight->gw.lightning_bolt(lightning, NULL, &(gw_bolt_end){from, 0}, &to,
                                                  &fight->orders.bolts[i], &battle_error));
        }
    }
    for (uint32_t i = tick % 60; i < JUMPERS - (fight->kind == STREAMED_BATTLE ? ROUTED : 0);
         i += 60) {
        order(fight, fight->gw.character_set_velocity(fight->gw.world_jump(fight->world),
                                                      fight->jumpers[i],
                                                      battle_any_heading(fight, 4), &battle_error));
        order(fight, fight->gw.character_jump(fight->gw.world_jump(fight->world), fight->jumpers[i],
                                              &battle_error));
    }
    if (tick % 60 < HOLES) {
        order(fight, fight->gw.hole_set_velocity(fight->gw.world_hole(fight->world),
                                                 fight->holes[tick % 60],
                                                 battle_any_heading(fight, 3), &battle_error));
    }
}

void battle_count(battle *fight)
{
    uint32_t count;
    const gw_event *events = fight->gw.world_events(fight->world, &count);
    for (uint32_t i = 0; i < count; i++) {
        fight->jumps += events[i].type == GW_EVENT_JUMP;
        fight->flames += events[i].type == GW_EVENT_FLAME_LIT;
        bench_require(events[i].type != GW_EVENT_FULL, "battle", "capacity %u ran out",
                      events[i].index);
    }
}

#define TAKE_CALL(name) fight->gw.name = released ? BENCH_RELEASED(gw_##name) : gw_##name;

battle *battle_begin(const battlefield *field, battle_kind kind)
{
    bool released = kind == RELEASED_BATTLE;
    if (released && !BENCH_RELEASED(gw_version)) {
        return NULL;
    }
    battle *fight = calloc(1, sizeof *fight);
    BATTLE_CALLS(TAKE_CALL)
    fight->kind = kind;
    fight->field = field;
    fight->orders.random = field->random;
    open_world(fight);
    muster(fight);
    return fight;
}

void battle_end(battle *fight)
{
    fight->gw.world_destroy(fight->world);
    fight->gw.navmesh_destroy(fight->navmesh);
    fight->gw.level_destroy(fight->level);
    tiles_free(&fight->tiles);
    free(fight);
}

void battle_tick(battle *fight)
{
    give_orders(fight, fight->orders.tick++);
    battle_must(fight->gw.world_step(fight->world, &battle_error));
}
