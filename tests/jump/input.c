/* Bad input, full pools, failing allocations and extreme parameters. */
#include "arena.h"
#include "support/counting.h"
#include "support/levels.h"

#include <string.h>

static const gw_vec3 origin = {0, 0, 0};
static const gw_vec3 ahead = {0, 0, 1};

static void open_field(arena *scene)
{
    mesh_floor(&scene->mesh, 10, 0);
    arena_start(scene, NULL);
}

TEST(empty_navmesh_takes_no_character)
{
    gw_navmesh *empty;
    gw_space *space;
    assert_ok(gw_navmesh_create(NULL, 0, NULL, 0, NULL, NULL, &empty, NULL));
    assert_ok(gw_space_create(NULL, NULL, NULL, &space, NULL));
    for (uint32_t i = 0; i < 2; i++) {
        gw_jump_system *system;
        gw_character_id id;
        assert_ok(gw_jump_system_create(space, i ? empty : NULL, &system, NULL));
        assert_refused(gw_character_add(system, NULL, origin, ahead, &id, &error),
                       GW_ERROR_NOT_FOUND, "navmesh");
        assert_ok(gw_jump_step(system, NULL));
        gw_jump_system_destroy(system);
    }
    gw_space_destroy(space);
    gw_navmesh_destroy(empty);
}

TEST(start_far_from_the_navmesh_is_refused_and_a_near_one_snaps)
{
    arena scene = {0};
    open_field(&scene);
    gw_character_id id;
    assert_refused(gw_character_add(scene.system, NULL, v3(50, 0, 0), ahead, &id, &error),
                   GW_ERROR_NOT_FOUND, "position");
    assert_refused(gw_character_set_position(scene.system, scene.hero, v3(0, 6, 0), &error),
                   GW_ERROR_NOT_FOUND, "position");
    assert_at(arena_feet(&scene), origin, 0);
    arena_press(&scene);
    assert_ok(gw_character_set_position(scene.system, scene.hero, v3(1, 2, 3), NULL));
    assert_at(arena_feet(&scene), v3(1, 0, 3), 0);
    assert_false(arena_state(&scene).airborne);
    arena_close(&scene);
}

TEST(facing_needs_a_horizontal_direction)
{
    arena scene = {0};
    open_field(&scene);
    const gw_vec3 facings[] = {{0, 0, 0}, {0, 1, 0}, {NAN, 0, 1}};
    for (uint32_t i = 0; i < 3; i++) {
        gw_character_id id;
        assert_refused(gw_character_add(scene.system, NULL, origin, facings[i], &id, &error),
                       GW_ERROR_INVALID, "facing");
        assert_refused(gw_character_set_facing(scene.system, scene.hero, facings[i], &error),
                       GW_ERROR_INVALID, "facing");
    }
    assert_ok(gw_character_set_velocity(scene.system, scene.hero, origin, NULL));
    assert_at(arena_state(&scene).facing, ahead, 0);
    arena_close(&scene);
}

TEST(bad_arguments_name_themselves)
{
    arena scene = {0};
    open_field(&scene);
    gw_jump_system *system = scene.system;
    gw_character_id hero = scene.hero;
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.gravity = 0;
    gw_character_state state;
    gw_capsule zone = {origin, origin, NAN};
    gw_debug_line line;
    uint32_t count;
    assert_refused(gw_character_set_params(system, hero, &params, &error), GW_ERROR_INVALID,
                   "gravity");
    assert_refused(gw_character_set_stage(system, hero, 0, NULL, &error), GW_ERROR_INVALID,
                   "stage");
    assert_refused(gw_character_set_velocity(system, hero, v3(999, 0, 0), &error), GW_ERROR_LIMIT,
                   "velocity");
    assert_refused(gw_character_jump_to(system, hero, v3(999, 0, 0), &error), GW_ERROR_LIMIT,
                   "aim");
    assert_refused(gw_character_get_state(system, hero, 2, &state, &error), GW_ERROR_INVALID,
                   "alpha");
    assert_refused(gw_jump_set_barred_zones(system, &zone, 1, &error), GW_ERROR_INVALID, "zones");
    assert_refused(gw_jump_set_barred_zones(system, &zone, 999, &error), GW_ERROR_LIMIT,
                   "zone_count");
    assert_refused(gw_jump_debug_lines(system, &line, 1, &count, &error), GW_ERROR_SHORT_BUFFER,
                   "capacity");
    assert_refused(gw_jump_step(NULL, &error), GW_ERROR_INVALID, "system");
    assert_ok(gw_character_remove(system, hero, NULL));
    assert_refused(gw_character_jump(system, hero, &error), GW_ERROR_STALE, "character");
    arena_close(&scene);
}

TEST(full_pools_are_reported_and_a_removed_character_frees_its_rows)
{
    arena scene = {.config = GW_CONFIG_DEFAULT};
    scene.config.max_characters = scene.config.max_stage_rows = 1;
    open_field(&scene);
    gw_character_id id;
    gw_stage_params row = GW_STAGE_PARAMS_DEFAULT;
    row.distance = 5;
    assert_refused(gw_character_add(scene.system, NULL, origin, ahead, &id, &error), GW_ERROR_FULL,
                   "max_characters");
    assert_ok(gw_character_set_stage(scene.system, scene.hero, 1, &row, NULL));
    assert_refused(gw_character_set_stage(scene.system, scene.hero, 2, &row, &error), GW_ERROR_FULL,
                   "max_stage_rows");
    arena_enter(&scene, NULL, origin, ahead);
    assert_at(arena_preview(&scene).arc.to, v3(0, 0, 6), 0);
    assert_ok(gw_character_set_stage(scene.system, scene.hero, 2, &row, NULL));
    arena_close(&scene);
}

TEST(each_allocation_may_fail_and_a_tick_makes_none)
{
    arena scene = {0};
    open_field(&scene);
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    gw_space *space;
    assert_ok(gw_space_create(NULL, NULL, &allocator, &space, NULL));
    /* The first system makes the space take its own memory for characters, which it keeps. */
    gw_jump_system *system;
    assert_ok(gw_jump_system_create(space, NULL, &system, NULL));
    gw_jump_system_destroy(system);
    system = NULL;
    size_t held = memory.bytes;
    for (uint32_t nth = 1; !system; nth++) {
        assert_int_equal(memory.bytes, held);
        memory.fail_at = memory.calls + nth;
        gw_result result = gw_jump_system_create(space, scene.navmesh, &system, NULL);
        assert_int_equal(result, system ? GW_OK : GW_ERROR_NO_MEMORY);
    }
    uint32_t calls = memory.calls;
    gw_character_id id;
    assert_ok(gw_character_add(system, NULL, origin, ahead, &id, NULL));
    assert_ok(gw_character_jump(system, id, NULL));
    for (uint32_t tick = 0; tick < 60; tick++) {
        assert_ok(gw_jump_step(system, NULL));
    }
    assert_int_equal(memory.calls, calls);
    /* With no level, the navmesh is the floor. */
    gw_character_state state;
    uint32_t count;
    assert_ok(gw_jump_draw_characters(system, 1, &state, 1, &count, NULL));
    assert_at(state.position, v3(0, 0, 6), 0.05);
    gw_jump_system_destroy(system);
    gw_space_destroy(space);
    assert_int_equal(memory.bytes, 0);
    arena_close(&scene);
}

/* Sets each parameter to its least, its greatest or its default. */
static void pick_extremes(const gw_param_table *table, void *params, gw_random *random)
{
    memcpy(params, table->defaults, table->size);
    for (uint32_t i = 0; i < table->count; i++) {
        const gw_param_info *row = &table->params[i];
        uint32_t choice = random_below(random, 4);
        double value = choice ? row->max : row->min;
        char *field = (char *)params + row->offset;
        if (choice < 2 && row->kind == GW_PARAM_FLOAT) {
            memcpy(field, &(float){(float)value}, sizeof(float));
        } else if (choice < 2) {
            memcpy(field, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
        }
    }
}

TEST(extreme_parameters_give_finite_flights)
{
    arena scene = {0};
    assert_true(mesh_import("scenes/demo.obj", &scene.mesh));
    arena_open(&scene);
    gw_random random = random_seeded(3);
    for (uint32_t round = 0; round < test_rounds(150, 3000); round++) {
        gw_character_params params;
        gw_stage_params row;
        arena_enter(&scene, NULL, v3(0, 0, 5), ahead);
        pick_extremes(gw_character_params_table(), &params, &random);
        params.own_controller = 0;
        assert_ok(gw_character_set_params(scene.system, scene.hero, &params, NULL));
        for (uint32_t stage = 1; stage < 6; stage++) {
            pick_extremes(gw_stage_params_table(), &row, &random);
            gw_vec3 velocity = v3_scale(random_direction(&random), stage % 2 ? 199.0f : 1e-20f);
            assert_ok(gw_character_set_stage(scene.system, scene.hero, stage, &row, NULL));
            assert_ok(gw_character_set_velocity(scene.system, scene.hero, velocity, NULL));
            assert_ok(gw_character_jump(scene.system, scene.hero, NULL));
            for (uint32_t tick = 0; tick < 20; tick++) {
                assert_ok(gw_jump_step(scene.system, NULL));
            }
            gw_character_state state = arena_state(&scene);
            gw_vec3 end;
            assert_true(v3_within(state.position, 3000));
            assert_near(v3_length(state.facing), 1, 1e-3);
            assert_true(!state.airborne || gw_arc_get_position(&state.arc, 0, &end, NULL) == GW_OK);
        }
    }
    arena_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_navmesh_takes_no_character),
        cmocka_unit_test(start_far_from_the_navmesh_is_refused_and_a_near_one_snaps),
        cmocka_unit_test(facing_needs_a_horizontal_direction),
        cmocka_unit_test(bad_arguments_name_themselves),
        cmocka_unit_test(full_pools_are_reported_and_a_removed_character_frees_its_rows),
        cmocka_unit_test(each_allocation_may_fail_and_a_tick_makes_none),
        cmocka_unit_test(extreme_parameters_give_finite_flights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
