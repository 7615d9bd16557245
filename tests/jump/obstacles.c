/* Walls, ceilings, slopes and movable parts. Each scene is also turned, mirrored and moved 5 km. */
#include "yard.h"

#include <groundwork/bodies.h>

#define PLACEMENTS 7u

static void open_with_box(arena *scene, gw_vec3 min, gw_vec3 max)
{
    mesh_floor(&scene->mesh, 16, 0);
    mesh_box(&scene->mesh, min, max);
    arena_start(scene, NULL);
}

static void assert_plan(const arena *scene, uint32_t outcome, uint32_t reason)
{
    assert_int_equal(arena_preview(scene).outcome, outcome);
    assert_int_equal(arena_preview(scene).reason, reason);
}

TEST(aim_behind_a_tall_wall_lands_on_the_near_side)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        arena scene = {.at = placement_seeded(seed)};
        open_with_box(&scene, v3(-16, 0, 5), v3(16, 8, 5 + 0.1f * (float)(seed % 3)));
        assert_plan(&scene, GW_JUMP_MOVED, GW_REASON_BLOCKED);
        arena_press(&scene);
        arena_step(&scene, 5 * seed);
        arena_press(&scene);
        arena_land(&scene);
        assert_near(arena_feet(&scene).z, 4.35, 0.3);
        arena_close(&scene);
    }
}

TEST(aim_inside_a_block_that_stands_on_the_floor_lands_on_its_top)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        arena scene = {.at = placement_seeded(seed)};
        open_with_box(&scene, v3(-4, 0, 4), v3(4, 2.2f, 12));
        arena_press(&scene);
        arena_land(&scene);
        assert_at(arena_feet(&scene), v3(0, 2.2f, 6), 0.01);
        arena_close(&scene);
    }
}

TEST(steep_stairs_are_walked_up_however_they_lie_on_the_bakers_grid)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        arena scene = {.at = placement_seeded(seed)};
        mesh_floor(&scene.mesh, 16, 0);
        for (uint32_t i = 0; i < 8; i++) {
            float step = (float)i;
            mesh_box(&scene.mesh, v3(-2, 0, 1 + 0.3f * step), v3(2, 0.25f * (step + 1), 12));
        }
        arena_start(&scene, NULL);
        gw_vec3 ahead = place_direction(&scene.at, v3(0, 0, 3));
        assert_ok(gw_character_set_velocity(scene.system, scene.hero, ahead, NULL));
        arena_step(&scene, 120);
        assert_at(arena_feet(&scene), v3(0, 2, 6), 0.1);
        arena_close(&scene);
    }
}

TEST(wall_at_arms_length_leaves_a_hop_in_place)
{
    arena scene = {0};
    open_with_box(&scene, v3(-16, 0, 0.7f), v3(16, 8, 0.7f));
    assert_plan(&scene, GW_JUMP_IN_PLACE, GW_REASON_BLOCKED);
    arena_press(&scene);
    assert_near(arena_land(&scene), 0.675, 0.001);
    arena_close(&scene);
}

TEST(low_wall_is_cleared_on_the_classic_arc_or_a_higher_one)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        float height = 1.05f + 0.25f * (float)seed;
        arena scene = {.at = placement_seeded(seed)};
        open_with_box(&scene, v3(-16, 0, 2.9f), v3(16, height, 3.1f));
        bool is_low = height < 1.37f;
        assert_plan(&scene, is_low ? GW_JUMP_DIRECT : GW_JUMP_HIGHER,
                    is_low ? GW_REASON_NONE : GW_REASON_BLOCKED);
        arena_press(&scene);
        assert_near(arena_state(&scene).arc.gravity, 15, 0);
        assert_true(arena_land(&scene) > height);
        assert_at(arena_feet(&scene), v3(0, 0, 6), 0.002);
        arena_close(&scene);
    }
}

TEST(classic_arc_is_kept_under_a_beam_that_it_misses_by_millimetres)
{
    for (uint32_t i = 0; i < 2; i++) {
        float underside = 1.37755f + 1.8f + (i ? -0.002f : 0.004f);
        arena scene = {0};
        open_with_box(&scene, v3(-16, underside, 2.5f), v3(16, 9, 3.5f));
        assert_int_equal(arena_preview(&scene).outcome, i ? GW_JUMP_FLATTER : GW_JUMP_DIRECT);
        arena_close(&scene);
    }
}

TEST(low_ceiling_flattens_the_arc_and_keeps_its_timing)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        float ceiling = 2 + 0.17f * (float)seed;
        arena scene = {.at = placement_seeded(seed)};
        open_with_box(&scene, v3(-16, ceiling, -16), v3(16, ceiling, 16));
        assert_plan(&scene, GW_JUMP_FLATTER, GW_REASON_BLOCKED);
        arena_press(&scene);
        assert_near(arena_state(&scene).arc.duration, 6.0 / 7, 0.001);
        assert_true(arena_land(&scene) < ceiling - 1.8f);
        assert_at(arena_feet(&scene), v3(0, 0, 6), 0.002);
        arena_close(&scene);
    }
}

TEST(body_with_no_headroom_hops_without_rising)
{
    arena scene = {0};
    mesh_pad(&scene.walkable, -9, -9, 9, 9, 0);
    open_with_box(&scene, v3(-16, 1.4f, -16), v3(16, 1.4f, 16));
    arena_press(&scene);
    assert_int_equal(LAST(&scene, GW_EVENT_JUMP).subject, GW_JUMP_IN_PLACE);
    assert_near(arena_land(&scene), 0, 0);
    arena_close(&scene);
}

TEST(body_against_a_wall_can_still_jump_away_from_it)
{
    arena scene = {0};
    mesh_pad(&scene.walkable, -9, -0.05f, 9, 9, 0);
    open_with_box(&scene, v3(-16, 0, -0.1f), v3(16, 5, -0.1f));
    assert_plan(&scene, GW_JUMP_DIRECT, GW_REASON_NONE);
    arena_press(&scene);
    arena_land(&scene);
    arena_close(&scene);
}

TEST(second_jump_with_no_way_leaves_the_first_arc_alone)
{
    arena scene = {0};
    mesh_pad(&scene.walkable, -1, -1, 1, 6, 0);
    open_with_box(&scene, v3(-16, 3.3f, -16), v3(16, 3.3f, 16));
    gw_stage_params row = GW_STAGE_PARAMS_DEFAULT;
    row.areas = 0;
    row.hop_duration = 5;
    assert_ok(gw_character_set_stage(scene.system, scene.hero, 2, &row, NULL));
    arena_press(&scene);
    arena_step(&scene, 20);
    arena_press(&scene);
    assert_int_equal(LAST(&scene, GW_EVENT_JUMP_REFUSED).index, GW_REASON_BLOCKED);
    assert_near(arena_land(&scene), 1.378, 0.001);
    assert_at(arena_feet(&scene), v3(0, 0, 6), 0);
    arena_close(&scene);
}

TEST(feet_stay_on_the_real_stairs_and_a_jump_lands_on_them)
{
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        arena scene = {.at = placement_seeded(seed)};
        mesh_floor(&scene.mesh, 16, 0);
        for (uint32_t i = 0; i < 10; i++) {
            float step = (float)i;
            mesh_box(&scene.mesh, v3(-2, 0, 2.01f + 0.4f * step), v3(2, 0.25f * (step + 1), 12));
        }
        arena_start(&scene, NULL);
        gw_vec3 ahead = place_direction(&scene.at, v3(0, 0, 3));
        assert_ok(gw_character_set_velocity(scene.system, scene.hero, ahead, NULL));
        for (uint32_t tick = 0; tick < 160; tick++) {
            arena_step(&scene, 1);
            gw_vec3 feet = arena_state(&scene).position;
            assert_near(oracle_distance(scene.truth, feet, feet, 1), 0, 0.001);
        }
        assert_at(arena_feet(&scene), v3(0, 2.5f, 8), 0.05);
        arena_enter(&scene, NULL, v3(0, 0, -1), v3(0, 0, 1));
        arena_press(&scene);
        arena_land(&scene);
        assert_true(arena_feet(&scene).y >= 0.99f);
        arena_close(&scene);
    }
}

/* A door across the field, out of the way overhead. */
static gw_part_id add_door(arena *scene, gw_level **shape)
{
    *shape = box_level(v3(-16, 0, 0), v3(16, 8, 0.05f));
    mesh_floor(&scene->mesh, 16, 0);
    arena_start(scene, NULL);
    gw_part_id door;
    assert_ok(gw_part_add(scene->space, *shape, &(gw_pose){{0, 20, 0}, {0, 0, 0, 1}}, &door, NULL));
    return door;
}

static void move_door(arena *scene, gw_part_id door, gw_vec3 to)
{
    assert_ok(gw_part_set_pose(scene->space, door, &(gw_pose){to, {0, 0, 0, 1}}, NULL));
}

TEST(door_that_closes_across_the_arc_makes_a_new_plan)
{
    for (uint32_t ticks = 0; ticks <= 34; ticks += 2) {
        arena scene = {0};
        gw_level *shape;
        gw_part_id door = add_door(&scene, &shape);
        arena_press(&scene);
        arena_step(&scene, ticks);
        move_door(&scene, door, v3(0, 0, 4.5f));
        while (arena_state(&scene).airborne) {
            arena_step(&scene, 1);
            assert_true(arena_feet(&scene).z < 4.2f);
        }
        assert_int_equal(COUNT(&scene, GW_EVENT_JUMP_REPLANNED), 1);
        assert_at(LAST(&scene, GW_EVENT_JUMP_REPLANNED).vector, arena_feet(&scene), 0);
        assert_true(arena_feet(&scene).z > 3.5f);
        arena_close(&scene);
        gw_level_destroy(shape);
    }
}

TEST(door_that_closes_behind_the_body_changes_nothing)
{
    arena scene = {0};
    gw_level *shape;
    gw_part_id door = add_door(&scene, &shape);
    arena_press(&scene);
    arena_step(&scene, 25);
    move_door(&scene, door, v3(0, 0, 2));
    arena_land(&scene);
    assert_int_equal(COUNT(&scene, GW_EVENT_JUMP_REPLANNED), 0);
    assert_at(arena_feet(&scene), v3(0, 0, 6), 0);
    arena_close(&scene);
    gw_level_destroy(shape);
}

TEST(walker_slides_along_a_closed_door_and_passes_an_open_one)
{
    arena scene = {0};
    gw_level *shape;
    gw_part_id door = add_door(&scene, &shape);
    move_door(&scene, door, v3(0, 0, 2));
    assert_ok(gw_character_set_velocity(scene.system, scene.hero, v3(2, 0, 4), NULL));
    arena_step(&scene, 120);
    assert_at(arena_feet(&scene), v3(4, 0, 1.7f), 0.01);
    move_door(&scene, door, v3(0, 3, 2));
    arena_step(&scene, 60);
    assert_at(arena_feet(&scene), v3(6, 0, 5.7f), 0.01);
    arena_close(&scene);
    gw_level_destroy(shape);
}

/* From an upright axis to a box that is turned about y, seen from above. */
static double gap_to_crate(const gw_pose *pose, gw_vec3 half, gw_vec3 feet)
{
    gw_vec3 local = pose_to_local(pose, feet);
    return hypot(fmax(fabs((double)local.x) - half.x, 0), fmax(fabs((double)local.z) - half.z, 0));
}

TEST(walker_never_enters_a_crate_gets_round_one_and_stops_in_the_corner_of_two)
{
    for (uint32_t seed = 0; seed < test_rounds(24, 600); seed++) {
        yard scene = {.at = placement_seeded(seed)};
        mesh_floor(&scene.mesh, 20, 0);
        mesh_floor(&scene.walkable, 20, 0);
        yard_open(&scene);
        gw_body_params params = GW_BODY_PARAMS_DEFAULT;
        params.extent = v3(0.4f, 2, 3);
        gw_pose poses[2];
        uint32_t count = 1 + seed / 2 % 2;
        for (uint32_t i = 0; i < count; i++) {
            float side = i ? -1 : 1;
            gw_vec3 x = place_direction(&scene.at, v3(0.8f, 0, 0.6f * side));
            float half_yaw = atan2f(-x.z, x.x) / 2;
            poses[i] = (gw_pose){place_point(&scene.at, v3(0, 1, side)),
                                 {0, sinf(half_yaw), 0, cosf(half_yaw)}};
            gw_thing crate = {GW_THING_BODY, 0};
            assert_ok(gw_space_add_body(scene.space, &params, &poses[i], &crate.id, NULL));
            assert_ok(gw_thing_set_stops(scene.space, crate, GW_STOPS_WALKERS, NULL));
        }
        gw_character_id id = yard_enter(&scene, NULL, v3(-2, 0, 1));
        float speed = 1.0f + (float)(seed % 5) * (float)(seed % 5) * 1.5f;
        yard_walk(&scene, id, v3(speed, 0, 0));
        for (uint32_t tick = 0; tick < 600; tick++) {
            yard_step(&scene, 1);
            for (uint32_t i = 0; i < count; i++) {
                double gap = gap_to_crate(&poses[i], v3_scale(params.extent, 0.5f),
                                          yard_state(&scene, id).position);
                expect(gap > 0.3 - 1e-3, "seed %u is %g m from a crate at tick %u", seed, gap,
                       tick);
            }
        }
        gw_vec3 feet = yard_feet(&scene, id);
        expect(count == 1 ? feet.x > 3 : v3_distance(feet, v3(0.125f, 0, 0)) < 0.03f,
               "seed %u ends at %g, %g", seed, feet.x, feet.z);
        yard_close(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(aim_behind_a_tall_wall_lands_on_the_near_side),
        cmocka_unit_test(aim_inside_a_block_that_stands_on_the_floor_lands_on_its_top),
        cmocka_unit_test(steep_stairs_are_walked_up_however_they_lie_on_the_bakers_grid),
        cmocka_unit_test(wall_at_arms_length_leaves_a_hop_in_place),
        cmocka_unit_test(low_wall_is_cleared_on_the_classic_arc_or_a_higher_one),
        cmocka_unit_test(classic_arc_is_kept_under_a_beam_that_it_misses_by_millimetres),
        cmocka_unit_test(low_ceiling_flattens_the_arc_and_keeps_its_timing),
        cmocka_unit_test(body_with_no_headroom_hops_without_rising),
        cmocka_unit_test(body_against_a_wall_can_still_jump_away_from_it),
        cmocka_unit_test(second_jump_with_no_way_leaves_the_first_arc_alone),
        cmocka_unit_test(feet_stay_on_the_real_stairs_and_a_jump_lands_on_them),
        cmocka_unit_test(door_that_closes_across_the_arc_makes_a_new_plan),
        cmocka_unit_test(door_that_closes_behind_the_body_changes_nothing),
        cmocka_unit_test(walker_slides_along_a_closed_door_and_passes_an_open_one),
        cmocka_unit_test(walker_never_enters_a_crate_gets_round_one_and_stops_in_the_corner_of_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
