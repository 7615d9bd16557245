/* Grass that rides on parts. */
#include "base/random.h"
#include "grass/hooks.h"
#include "lawn.h"
#include "support/counting.h"

#include <string.h>

static const gw_vec3 up = {0, 1, 0};

TEST(what_is_done_to_a_part_s_grass_goes_where_the_part_goes)
{
    turf_slab slab = turf_slab_create(NULL, 3);
    for (uint32_t seed = 0; seed < test_rounds(6, 60); seed++) {
        placement at = placement_seeded(seed);
        lawn l = lawn_open(NULL, NULL);
        gw_pose first = pose_of(at.shift, v3(0.1f, 1, 0), at.yaw);
        gw_part_id part = add_turf_slab(&l, &slab, first);
        assert_near(info_of(&l.m).tuft_count, 20 * 36, 15);
        assert_int_equal(info_of(&l.m).part, part);
        assert_ok(gw_grass_cut(l.m.grass, pose_to_world(&first, v3(2, -0.1f, 0)), 0.8f, NULL));
        assert_ok(gw_grass_burn(l.m.grass, pose_to_world(&first, v3(-2, 0, 0)), 0.8f, NULL));
        assert_ok(gw_grass_clear(l.m.grass, &(gw_box){{-1, 0, 1}, {1, 1, 3}}, &first, NULL));
        walk(&l.m, pose_to_world(&first, v3(-1, 0, -2)), pose_to_world(&first, v3(1, 0, -2)), 1);

        gw_pose second = pose_of(v3_add(at.shift, v3(30, 9, 0)), up, 2 + at.yaw);
        assert_ok(gw_part_set_pose(l.m.space, part, &second, NULL));
        assert_int_equal(sample_at(&l.m, first.position).tuft_count, 0);
        assert_near(sample_at(&l.m, pose_to_world(&second, v3(2, 0, 0))).cut, 1, 1e-3);
        assert_near(sample_at(&l.m, pose_to_world(&second, v3(-2, 0, 0))).burnt, 1, 1e-3);
        assert_near(sample_at(&l.m, pose_to_world(&second, v3(0, 0, 2))).cleared, 1, 1e-3);
        assert_true(sample_at(&l.m, second.position).height > 0.3f);
        gw_vec3 trail = sample_at(&l.m, pose_to_world(&second, v3(0, 0, -2))).direction;
        assert_true(v3_dot(trail, quat_rotate(second.rotation, v3(1, 0, 0))) > 0.9f);
        lawn_close(&l);
    }
    turf_slab_destroy(&slab);
}

TEST(a_rider_leaves_no_trail_and_a_bystander_does)
{
    turf_slab slab = turf_slab_create(NULL, 3);
    for (uint32_t rides = 0; rides < 2; rides++) {
        lawn l = lawn_open(NULL, NULL);
        gw_pose pose = pose_of(v3(0, 0, 0), up, 0);
        gw_part_id part = add_turf_slab(&l, &slab, pose);
        lawn_run(&l, 1);
        gw_vec3 motion = v3(1.2f, 0, 0);
        for (uint32_t tick = 0; tick < 2; tick++) {
            gw_vec3 feet = rides ? pose.position : v3(0, 0, 0);
            pose.position = v3_add(pose.position, motion);
            assert_ok(gw_part_set_pose(l.m.space, part, &pose, NULL));
            stride(&l.m, feet, rides ? pose.position : feet);
        }
        assert_true(sample_at(&l.m, pose.position).pressed > 0.8f);
        assert_near(sample_at(&l.m, v3(1.2f, 0, 0)).pressed, !rides, 0.1);
        assert_near(sample_at(&l.m, v3(3.6f, 0, 0)).pressed, 0, 0);
        lawn_close(&l);
    }
    turf_slab_destroy(&slab);
}

TEST(it_is_drawn_between_its_part_s_last_two_poses)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    turf_slab slab = turf_slab_create(&params, 1);
    lawn l = lawn_open(NULL, NULL);
    gw_pose pose = pose_of(v3(50, 0, 0), up, 1);
    gw_part_id part = add_turf_slab(&l, &slab, pose);
    lawn_run(&l, 1);
    pose.position.y = 2;
    assert_ok(gw_part_set_pose(l.m.space, part, &pose, NULL));
    for (uint32_t tick = 0; tick < 2; tick++) {
        lawn_run(&l, 1);
        gw_pose drawn;
        assert_ok(gw_grass_get_pose(l.m.grass, l.m.field, 0.25f, &drawn, NULL));
        assert_near(drawn.position.y, tick ? 2 : 0.5, 1e-6);
        uint32_t count;
        gw_vec3 *corners = vertices_of(&l.m, NULL, 0.25f, 2, &count);
        assert_near(corners[0].y, drawn.position.y, 0.03);
        assert_near(corners[0].x, 50, 1.7);
        free(corners);
    }
    uint32_t seen;
    gw_grass_view toward = view_from(v3(50, 3, -4), pose.position);
    assert_ok(gw_grass_gather(l.m.grass, l.m.field, &toward, 0, NULL, 0, &seen, NULL));
    assert_int_equal(seen, info_of(&l.m).tuft_count);
    gw_grass_view away = view_from(v3(50, 3, -5.5f), v3(50, 3, -9));
    assert_ok(gw_grass_gather(l.m.grass, l.m.field, &away, 0, NULL, 0, &seen, NULL));
    assert_int_equal(seen, 0);
    lawn_close(&l);
    turf_slab_destroy(&slab);
}

TEST(a_part_that_goes_takes_its_grass_and_a_restore_brings_both_back)
{
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    turf_slab slab = turf_slab_create(NULL, 2);
    lawn l = lawn_open(NULL, &allocator);
    gw_pose pose = pose_of(v3(0, 4, 0), up, 0);
    gw_part_id part = add_turf_slab(&l, &slab, pose), other;
    assert_ok(gw_grass_set_user_data(l.m.grass, l.m.field, 0x123456789u, NULL));
    assert_ok(gw_grass_cut(l.m.grass, pose.position, 1, NULL));
    lawn_run(&l, 2);
    bytes saved = lawn_snapshot(&l);
    uint64_t hash = gw_world_hash(l.world), user_data;

    assert_ok(gw_part_remove(l.m.space, part, NULL));
    assert_ok(gw_part_add(l.m.space, slab.shape, &pose, &other, NULL));
    uint32_t count, calls = memory.calls;
    assert_int_equal(sample_at(&l.m, pose.position).tuft_count, 0);
    assert_ok(gw_grass_gather(l.m.grass, l.m.field, NULL, 0, NULL, 0, &count, NULL));
    assert_int_equal(count, 0);
    lawn_run(&l, 1);
    assert_int_equal(memory.calls, calls);
    assert_refused(gw_grass_remove(l.m.grass, l.m.field, &error), GW_ERROR_STALE, "field");
    assert_refused(gw_grass_add_to_part(l.m.grass, part, slab.layout, &count, &error),
                   GW_ERROR_STALE, "part");

    assert_ok(gw_world_restore(l.world, saved.at, saved.size, NULL));
    assert_true(gw_world_hash(l.world) == hash);
    assert_near(sample_at(&l.m, pose.position).cut, 1, 1e-3);
    assert_ok(gw_grass_get_user_data(l.m.grass, l.m.field, &user_data, NULL));
    assert_true(user_data == 0x123456789u);
    free(saved.at);
    lawn_close(&l);
    assert_int_equal(memory.bytes, 0);
    turf_slab_destroy(&slab);
}

TEST(a_wall_hides_grass_only_from_what_it_stops)
{
    lawn l = flat_lawn(NULL, 5);
    test_mesh mesh = {0};
    mesh_box(&mesh, v3(1, -1, -5), v3(1.1f, 2, 5));
    gw_level *shape = mesh_level(&mesh);
    gw_pose pose = pose_of(v3(0, 0, 0), up, 0);
    gw_thing glass = {GW_THING_PART, 0};
    assert_ok(gw_part_add(l.m.space, shape, &pose, &glass.id, NULL));
    assert_ok(gw_thing_set_stops(l.m.space, glass, GW_STOPS_FLAMES, NULL));
    assert_ok(gw_grass_burn(l.m.grass, v3(0, 0, 0), 4, NULL));
    assert_ok(gw_grass_blast(l.m.grass, v3(0, 0, 0), 4, NULL));
    lawn_run(&l, 60);
    assert_near(sample_at(&l.m, v3(-2, 0, 0)).burnt, 1, 1e-3);
    assert_near(sample_at(&l.m, v3(2, 0, 0)).burnt, 0, 0);
    assert_true(sample_at(&l.m, v3(2, 0, 0)).pressed > 0.9f);
    lawn_close(&l);
    gw_level_destroy(shape);
    mesh_free(&mesh);
}

TEST(a_forecast_is_told_of_fuel_on_the_ground_and_on_parts)
{
    turf_slab slab = turf_slab_create(NULL, 2);
    lawn l = flat_lawn(NULL, 9);
    add_turf_slab(&l, &slab, pose_of(v3(30, 5, 0), up, 1));
    assert_ok(gw_grass_burn(l.m.grass, v3(0, 0, 0), 6, NULL));
    assert_false(gw_grass_may_burn_in(l.m.grass, box_around(v3(0, 0, 0), 2)));
    assert_true(gw_grass_may_burn_in(l.m.grass, box_around(v3(6, 0, 0), 0.5f)));
    assert_false(gw_grass_may_burn_in(l.m.grass, box_around(v3(30, 0, 0), 2)));
    assert_true(gw_grass_may_burn_in(l.m.grass, box_around(v3(31, 5, 0), 0.3f)));
    lawn_close(&l);
    turf_slab_destroy(&slab);
}

TEST(a_body_presses_grass_only_while_it_moves)
{
    lawn l = flat_lawn(NULL, 5);
    gw_pose pose = pose_of(v3(-2, 0.5f, 0), up, 0);
    gw_body_id body;
    assert_ok(gw_space_add_body(l.m.space, NULL, &pose, &body, NULL));
    for (uint32_t tick = 0; tick < 660; tick++) {
        pose.position.x = min_f(pose.position.x + 0.1f, 2);
        assert_ok(gw_space_set_body_pose(l.m.space, body, &pose, NULL));
        lawn_run(&l, 1);
        assert_true(tick != 60 || sample_at(&l.m, v3(0, 0, 0)).pressed > 0.9f);
    }
    assert_int_equal(info_of(&l.m).active_count, 0);
    lawn_close(&l);
}

/* Parts come, go and move, and their grass is disturbed. */
static void play(lawn *l, const turf_slab *slab, uint32_t from_tick, uint32_t to_tick)
{
    for (uint32_t tick = from_tick; tick < to_tick; tick++) {
        gw_random random = random_seeded(tick);
        gw_thing parts[64];
        uint32_t count;
        gw_box all = box_around(v3(0, 0, 0), 50);
        assert_ok(gw_space_find_things(l->m.space, &all, parts, 64, &count, NULL));
        gw_pose pose = pose_of(v3(random_range(&random, -1, 1), 0, 0), up, 0.1f * (float)tick);
        uint32_t choice = random_below(&random, 8);
        gw_part_id part = count ? parts[random_below(&random, count)].id : 0;
        if (!count || (choice < 2 && count < 40)) {
            add_turf_slab(l, slab, pose);
        } else if (choice == 2) {
            assert_ok(gw_part_remove(l->m.space, part, NULL));
        } else {
            assert_ok(gw_part_set_pose(l->m.space, part, &pose, NULL));
        }
        disturb(&l->m, tick, v3(0, 0, 0), 2);
        lawn_run(l, 1);
    }
}

TEST(rollback_across_parts_that_come_and_go_gives_the_same_hash)
{
    turf_slab slab = turf_slab_create(NULL, 1);
    lawn straight = lawn_open(NULL, NULL), rolled = lawn_open(NULL, NULL);
    for (uint32_t tick = 0; tick < test_rounds(400, 4000); tick += 8) {
        play(&straight, &slab, tick, tick + 8);
        bytes saved = lawn_snapshot(&rolled);
        play(&rolled, &slab, 9000 + tick, 9008 + tick);
        assert_ok(gw_world_restore(rolled.world, saved.at, saved.size, NULL));
        play(&rolled, &slab, tick, tick + 8);
        assert_true(gw_world_hash(rolled.world) == gw_world_hash(straight.world));
        gw_grass_sample a = sample_at(&rolled.m, v3(0, 0, 0)),
                        b = sample_at(&straight.m, v3(0, 0, 0));
        assert_memory_equal(&a, &b, sizeof a);
        free(saved.at);
    }
    lawn_close(&straight);
    lawn_close(&rolled);
    turf_slab_destroy(&slab);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_done_to_a_part_s_grass_goes_where_the_part_goes),
        cmocka_unit_test(a_rider_leaves_no_trail_and_a_bystander_does),
        cmocka_unit_test(it_is_drawn_between_its_part_s_last_two_poses),
        cmocka_unit_test(a_part_that_goes_takes_its_grass_and_a_restore_brings_both_back),
        cmocka_unit_test(a_wall_hides_grass_only_from_what_it_stops),
        cmocka_unit_test(a_forecast_is_told_of_fuel_on_the_ground_and_on_parts),
        cmocka_unit_test(a_body_presses_grass_only_while_it_moves),
        cmocka_unit_test(rollback_across_parts_that_come_and_go_gives_the_same_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
