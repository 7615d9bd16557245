/* What stands in the way of bolts and chains: bodies, masks, owners and cracks. */
#include "rig.h"

#include <groundwork/bodies.h>
#include <groundwork/things.h>

static shape bolt;
static gw_event events[8];

static gw_pose pose_at(const placement *at, gw_vec3 position)
{
    return (gw_pose){place_point(at, position), {0, sinf(at->yaw / 2), 0, cosf(at->yaw / 2)}};
}

static gw_thing add_body(const rig *scene, uint32_t form, gw_vec3 extent, gw_pose pose,
                         uint32_t stops)
{
    gw_body_params params = GW_BODY_PARAMS_DEFAULT;
    params.shape = form;
    params.extent = extent;
    gw_thing body = {GW_THING_BODY, 0};
    assert_ok(gw_space_add_body(scene->space, &params, &pose, &body.id, NULL));
    assert_ok(gw_thing_set_stops(scene->space, body, stops, NULL));
    return body;
}

static gw_chain_id cast_at(const rig *scene, gw_vec3 from, gw_target_id first)
{
    gw_chain_id chain;
    assert_ok(gw_lightning_chain(scene->system, NULL, NULL, &(gw_bolt_end){from, 0}, first, &chain,
                                 NULL));
    return chain;
}

static uint32_t step_once(const rig *scene)
{
    uint32_t count;
    assert_ok(gw_lightning_step(scene->system, NULL));
    const gw_event *all = gw_lightning_events(scene->system, &count);
    assert_in_range(count, 0, 8);
    for (uint32_t i = 0; i < count; i++) {
        events[i] = all[i];
    }
    return count;
}

TEST(a_cast_at_a_target_behind_a_statue_ends_on_the_statue_and_says_that_it_missed)
{
    for (uint32_t seed = 0; seed < 24; seed++) {
        rig scene = {0};
        mesh_floor(&scene.mesh, 20, 0);
        mesh_box(&scene.mesh, v3(3, 0, -0.4f), v3(seed % 4 < 2 ? 3 : 3.8f, 2.2f, 0.4f));
        placement at = placement_seeded(seed);
        mesh_place(&scene.mesh, &at);
        rig_open(&scene, NULL);
        gw_target_id foe = rig_target(&scene, place_point(&at, v3(6, 1, 0)));
        gw_bolt_params look = GW_BOLT_PARAMS_DEFAULT;
        look.blocked = seed % 5 == 0 ? GW_BOLT_PASS : GW_BOLT_STOP;
        look.y_offset = seed % 7 == 0 ? 2.0f : 0.0f;
        gw_chain_id chain;
        gw_bolt_end hand = {place_point(&at, v3(0, 1.6f, 0)), 0};
        assert_ok(gw_lightning_chain(scene.system, NULL, &look, &hand, foe, &chain, NULL));

        assert_int_equal(step_once(&scene), 2);
        gw_vec3 stop = place_point(&at, v3(3, 1.3f, 0));
        assert_true(events[0].type == GW_EVENT_CHAIN_MISSED && events[0].index == GW_MISS_BLOCKED);
        assert_true(events[0].source == chain && events[0].subject == foe);
        assert_at(events[0].position, stop, 2 * safe_margin(stop));
        assert_int_equal(events[1].type, GW_EVENT_BOLT);
        assert_at(events[1].vector, stop, 2 * safe_margin(stop));
        shape_draw(&bolt, &scene, events[1].source, 0);
        assert_int_equal(shape_crossings(&bolt, scene.truth, 0), 0);
        assert_int_equal(rig_step(&scene, 120, GW_EVENT_DAMAGE, NULL, 0), 0);
        rig_close(&scene);
    }
}

TEST(every_cast_that_strikes_nobody_says_why_and_one_that_strikes_does_not)
{
    rig scene = {0};
    rig_open(&scene, NULL);
    gw_target_id far = rig_target(&scene, v3(30, 0, 0));
    gw_target_id gone = rig_target(&scene, v3(0, 0, 50));
    const struct {
        gw_target_id first;
        uint32_t reason;
    } casts[] = {{0, GW_MISS_NO_TARGET}, {far, GW_MISS_OUT_OF_RANGE}, {gone, GW_MISS_NO_TARGET}};
    for (uint32_t i = 0; i < 3; i++) {
        cast_at(&scene, v3(0, 1, 0), casts[i].first);
        if (casts[i].first == gone) {
            assert_ok(gw_target_remove(scene.space, gone, NULL));
        }
        assert_int_equal(step_once(&scene), 1);
        assert_true(events[0].type == GW_EVENT_CHAIN_MISSED && events[0].index == casts[i].reason);
        assert_at(events[0].position, v3(0, 1, 0), 0);
    }
    cast_at(&scene, v3(25, 0, 0), 0);
    assert_int_equal(rig_step(&scene, 120, GW_EVENT_CHAIN_MISSED, NULL, 0), 0);
    rig_close(&scene);
}

TEST(a_part_or_a_body_never_hides_its_own_target_and_hides_any_other)
{
    test_mesh crate = {0};
    mesh_box(&crate, v3(-0.6f, -0.6f, -0.6f), v3(0.6f, 0.6f, 0.6f));
    gw_level *crate_shape = mesh_level(&crate);
    for (uint32_t seed = 0; seed < 24; seed++) {
        rig scene = {0};
        rig_open(&scene, NULL);
        placement at = placement_seeded(seed);
        gw_pose pose = pose_at(&at, v3(4, 1, 0));
        gw_thing owner = {GW_THING_PART, 0};
        if (seed % 4 < 2) {
            assert_ok(gw_part_add(scene.space, crate_shape, &pose, &owner.id, NULL));
        } else {
            owner = add_body(&scene, seed % 3, v3(1.2f, 1.2f, 1.2f), pose, GW_STOPS_ALL);
        }
        gw_target_id own = rig_target(&scene, pose.position);
        gw_target_id behind = rig_target(&scene, place_point(&at, v3(7, 1, 0)));
        assert_ok(gw_target_attach(scene.space, own, owner, seed % 5 < 3, NULL));
        gw_vec3 hand = place_point(&at, v3(0, 1, 0));

        cast_at(&scene, hand, behind);
        step_once(&scene);
        assert_int_equal(events[0].type, GW_EVENT_CHAIN_MISSED);
        assert_near(v3_distance(events[0].position, hand), 3.4, 0.02);
        cast_at(&scene, hand, 0);
        assert_int_equal(rig_step(&scene, 60, GW_EVENT_BOLT, events, 8), 2);
        assert_at(events[0].vector, pose.position, 0.01);
        assert_at(events[1].vector, place_point(&at, v3(7, 1, 0)), 0);
        rig_close(&scene);
    }
    gw_level_destroy(crate_shape);
    mesh_free(&crate);
}

TEST(a_mask_says_whether_a_thing_stops_a_bolt_and_whether_it_hides_a_target)
{
    const struct {
        uint32_t stops;
        bool stops_bolt, hides;
    } masks[] = {{GW_STOPS_DEFAULT, false, false},
                 {GW_STOPS_WALKERS | GW_STOPS_FLAMES, false, false},
                 {GW_STOPS_SIGHT, false, true},
                 {GW_STOPS_BOLTS, true, true}};
    for (uint32_t i = 0; i < 4; i++) {
        rig scene = {0};
        rig_open(&scene, NULL);
        add_body(&scene, GW_SHAPE_BOX, v3(1, 4, 4), (gw_pose){{3, 0, 0}, {0, 0, 0, 1}},
                 masks[i].stops);
        rig_target(&scene, v3(6, 0, 0));
        shape_make(&bolt, scene.space, NULL, v3(0, 0, 0), v3(6, 0, 0), 0);
        assert_near(bolt.points[bolt.trunk - 1].position.x, masks[i].stops_bolt ? 2.5 : 6, 0.002);
        cast_at(&scene, v3(0, 0, 0), 0);
        assert_int_equal(rig_step(&scene, 2, GW_EVENT_CHAIN_HIT, NULL, 0), !masks[i].hides);
        rig_close(&scene);
    }
}

TEST(bolts_bend_round_a_heap_of_boxes_as_embree_judges)
{
    gw_random random = random_seeded(21);
    uint32_t whole = 0;
    for (uint32_t seed = 0; seed < test_rounds(30, 1000); seed++) {
        rig scene = {0};
        rig_open(&scene, NULL);
        placement at = placement_seeded(seed);
        test_mesh heap = {0};
        for (uint32_t i = 0; i < 12; i++) {
            gw_vec3 center = random_point_in(&random, (gw_box){{-3, -2, -2}, {3, 2, 2}});
            gw_vec3 half =
                random_point_in(&random, (gw_box){{0.05f, 0.2f, 0.2f}, {0.5f, 0.5f, 0.5f}});
            add_body(&scene, GW_SHAPE_BOX, v3_scale(half, 2), pose_at(&at, center), GW_STOPS_BOLTS);
            /* The oracle's box is smaller by the rounding of a pose. */
            gw_box box = box_grow((gw_box){v3_sub(center, half), v3_add(center, half)},
                                  -safe_margin(at.shift));
            mesh_box(&heap, box.min, box.max);
        }
        mesh_place(&heap, &at);
        oracle *truth = oracle_create(&heap);
        for (uint32_t i = 0; i < 10; i++) {
            gw_vec3 to =
                place_point(&at, random_point_in(&random, (gw_box){{5, -2, -2}, {6, 2, 2}}));
            shape_make(&bolt, scene.space, NULL, place_point(&at, v3(-5, 0, 0)), to, i);
            expect(shape_crossings(&bolt, truth, 0) == 0, "heap %u, bolt %u", seed, i);
            whole += v3_distance(bolt.points[bolt.trunk - 1].position, to) == 0;
        }
        oracle_destroy(truth);
        mesh_free(&heap);
        rig_close(&scene);
    }
    assert_true(whole > 60);
}

/* A wall at x = 0 of four panels, with cracks of `crack` along y = 0 and z = 0. */
static void add_cracked_wall(test_mesh *mesh, float crack)
{
    for (uint32_t i = 0; i < 4; i++) {
        float y = i % 2 ? 1.0f : -1.0f;
        float z = i / 2 ? 1.0f : -1.0f;
        float gap = crack / 2;
        mesh_quad(mesh, v3(0, y * gap, z * gap), v3(0, y * 30, z * gap), v3(0, y * 30, z * 30),
                  v3(0, y * gap, z * 30));
    }
}

TEST(no_bolt_or_chain_gets_through_a_hairline_crack_even_when_aimed_along_it)
{
    gw_random random = random_seeded(5);
    uint32_t open_to_embree = 0;
    for (uint32_t seed = 0; seed < test_rounds(120, 3000); seed++) {
        rig scene = {0};
        add_cracked_wall(&scene.mesh, seed % 4 ? 0.0002f : 0.0008f);
        placement at = placement_seeded(seed);
        mesh_place(&scene.mesh, &at);
        rig_open(&scene, NULL);
        float near = seed % 5 ? random_range(&random, 0.02f, 4) : 0.012f;
        gw_vec3 from = place_point(&at, v3(-near, 0, random_range(&random, -2, 2)));
        gw_vec3 to = place_point(&at, v3(3, 0, random_range(&random, -2, 2)));
        open_to_embree += !oracle_blocked(scene.truth, from, to);
        gw_target_id foe = rig_target(&scene, to);
        cast_at(&scene, from, foe);
        assert_int_equal(step_once(&scene), 2);
        assert_int_equal(events[0].type, GW_EVENT_CHAIN_MISSED);
        shape_make(&bolt, scene.space, NULL, from, to, seed);
        for (uint32_t i = 0; i < bolt.count; i++) {
            expect(unplace_point(&at, bolt.points[i].position).x < 0, "seed %u, point %u", seed, i);
        }
        rig_close(&scene);
    }
    assert_true(open_to_embree > 60);
}

TEST(ends_on_ground_kilometres_wide_see_each_other)
{
    const float halves[] = {1000, 2000, 20000};
    for (uint32_t seed = 0; seed < 30; seed++) {
        rig scene = {0};
        mesh_floor(&scene.mesh, halves[seed % 3], 0);
        rig_open(&scene, NULL);
        gw_vec3 from = v3((float)seed * 3, seed % 2 ? 0.0f : 0.003f * (float)(seed % 5), 7);
        gw_vec3 to = v3_add(from, v3(6, 0, 2));
        shape_make(&bolt, scene.space, NULL, from, to, seed);
        assert_at(bolt.points[bolt.trunk - 1].position, to, 0);
        assert_true(shape_stretch(&bolt) > 1.03f);
        cast_at(&scene, from, rig_target(&scene, to));
        assert_int_equal(rig_step(&scene, 1, GW_EVENT_CHAIN_HIT, NULL, 0), 1);
        rig_close(&scene);
    }
}

TEST(user_data_stays_with_bolts_and_chains_and_passes_from_a_chain_to_its_bolts)
{
    rig scene = {0};
    rig_open(&scene, NULL);
    const uint64_t spell = 0xFEDCBA9876543210u;
    uint64_t read = 1;
    gw_bolt_id plain = rig_bolt(&scene, NULL, v3(0, 0, 0), v3(1, 0, 0));
    assert_ok(gw_bolt_get_user_data(scene.system, plain, &read, NULL));
    assert_true(read == 0);
    assert_ok(gw_bolt_set_user_data(scene.system, plain, 7, NULL));
    gw_chain_id chain = cast_at(&scene, v3(0, 0, 0), rig_target(&scene, v3(3, 0, 0)));
    assert_ok(gw_chain_set_user_data(scene.system, chain, spell, NULL));
    assert_int_equal(rig_step(&scene, 30, GW_EVENT_BOLT, events, 8), 2);
    assert_ok(gw_bolt_get_user_data(scene.system, events[0].source, &read, NULL));
    assert_true(read == 7);
    assert_ok(gw_bolt_get_user_data(scene.system, events[1].source, &read, NULL));
    assert_true(read == spell);
    read = 0;
    assert_ok(gw_chain_get_user_data(scene.system, chain, &read, NULL));
    assert_true(read == spell);
    assert_refused(gw_chain_set_user_data(scene.system, chain, 1, &error), GW_ERROR_STALE, "chain");
    rig_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_cast_at_a_target_behind_a_statue_ends_on_the_statue_and_says_that_it_missed),
        cmocka_unit_test(every_cast_that_strikes_nobody_says_why_and_one_that_strikes_does_not),
        cmocka_unit_test(a_part_or_a_body_never_hides_its_own_target_and_hides_any_other),
        cmocka_unit_test(a_mask_says_whether_a_thing_stops_a_bolt_and_whether_it_hides_a_target),
        cmocka_unit_test(bolts_bend_round_a_heap_of_boxes_as_embree_judges),
        cmocka_unit_test(no_bolt_or_chain_gets_through_a_hairline_crack_even_when_aimed_along_it),
        cmocka_unit_test(ends_on_ground_kilometres_wide_see_each_other),
        cmocka_unit_test(
            user_data_stays_with_bolts_and_chains_and_passes_from_a_chain_to_its_bolts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
