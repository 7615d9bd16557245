/* Cutting, burning, clearing and regrowth. */
#include "grass/hooks.h"
#include "meadow.h"
#include "support/levels.h"
#include "support/oracle.h"

#include <string.h>

static const gw_vec3 origin = {0, 0, 0};

TEST(a_mown_patch_is_stubble_and_stays_so)
{
    meadow m = flat_meadow(NULL, 6);
    float standing = sample_at(&m, origin).height;
    assert_ok(gw_grass_cut(m.grass, origin, 2, NULL));
    let_pass(&m, 100);
    gw_grass_sample mown = sample_at(&m, origin);
    assert_true(mown.cut == 1 && mown.burnt == 0 && mown.pressed == 0);
    assert_near(mown.height, 0.16 * standing, 1e-4);
    assert_true(sample_at(&m, v3(2.4f, 0, 0)).cut == 0);
    assert_int_equal(info_of(&m).active_count, 0);
    meadow_close(&m);
}

TEST(burning_chars_over_a_moment_and_only_once)
{
    meadow m = flat_meadow(NULL, 6);
    assert_near(gw_grass_fuel(m.grass, origin, 2), 1, 0.05);
    assert_near(gw_grass_burn_disc(m.grass, origin, 2), 20 * 4 * 3.14, 12);
    assert_true(gw_grass_fuel(m.grass, origin, 2) == 0);
    let_pass(&m, 0.4f);
    assert_near(sample_at(&m, origin).burnt, 0.5, 0.02);
    assert_int_equal(gw_grass_burn_disc(m.grass, origin, 2), 0);
    let_pass(&m, 0.5f);
    assert_true(sample_at(&m, origin).burnt == 1);
    meadow_close(&m);
}

TEST(stubble_does_not_burn_and_ash_is_not_cut)
{
    meadow m = flat_meadow(NULL, 6);
    assert_ok(gw_grass_cut(m.grass, origin, 1, NULL));
    assert_true(gw_grass_fuel(m.grass, origin, 1) == 0);
    assert_ok(gw_grass_burn(m.grass, origin, 3, NULL));
    assert_ok(gw_grass_cut(m.grass, origin, 3, NULL));
    let_pass(&m, 1);
    assert_true(sample_at(&m, origin).cut == 1 && sample_at(&m, v3(2, 0, 0)).burnt == 1);
    meadow_close(&m);
}

TEST(regrowth_undoes_all_but_a_footprint)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.regrow_delay = 2;
    params.regrow_time = 10;
    meadow m = flat_meadow(&params, 6);
    const gw_vec3 cut = {3, 0, 0}, burnt = {-3, 0, 0}, taken = {0, 0, 3};
    gw_box house = box_around(origin, 1);
    assert_ok(gw_grass_cut(m.grass, cut, 1, NULL));
    assert_ok(gw_grass_burn(m.grass, burnt, 1, NULL));
    gw_grass_take_disc(m.grass, taken, 1);
    assert_ok(gw_grass_clear(m.grass, &house, NULL, NULL));
    for (int second = 2; second <= 14; second += 2) {
        let_pass(&m, 2);
        double left = fmax(1 - (second - 2) / 10.0, 0);
        assert_near(sample_at(&m, cut).cut, left, 0.002);
        assert_near(sample_at(&m, burnt).burnt, left, 0.002);
        assert_near(sample_at(&m, taken).cleared, left, 0.002);
        assert_true(sample_at(&m, origin).cleared == 1);
    }
    assert_int_equal(info_of(&m).active_count, 0);
    assert_near(gw_grass_fuel(m.grass, burnt, 1), 1, 0.1);
    assert_ok(gw_grass_regrow(m.grass, &house, NULL, NULL));
    assert_true(sample_at(&m, origin).cleared == 0);
    meadow_close(&m);
}

static uint32_t harmed_in(const meadow *m, const placement *at, gw_box box)
{
    uint32_t count;
    uint32_t harmed = 0;
    gw_tuft *tufts = tufts_of(m, &count);
    for (uint32_t i = 0; i < count; i++) {
        gw_vec3 root = unplace_point(at, tufts[i].root);
        harmed += tufts[i].harm && box_overlaps(box, (gw_box){root, root});
    }
    free(tufts);
    return harmed;
}

TEST(nothing_reaches_through_a_thin_wall_or_floor)
{
    for (uint32_t seed = 0; seed < test_rounds(18, 300); seed++) {
        placement at = placement_seeded(seed);
        meadow m = {0};
        mesh_floor(&m.mesh, 6, 0);
        mesh_floor(&m.mesh, 6, 1);
        mesh_box(&m.mesh, v3(1, 0, -6), v3(1 + 0.02f * (float)(seed % 3), 1, 6));
        mesh_place(&m.mesh, &at);
        meadow_grow(&m, NULL, place_point(&at, origin), 4);
        /* Against the wall, on the floor or just under the ceiling. */
        gw_vec3 center = place_point(&at, v3(0.98f, seed % 4 < 2 ? 0 : 0.98f, 0));
        assert_ok((seed % 2 ? gw_grass_cut : gw_grass_burn)(m.grass, center, 3, NULL));
        gw_grass_take_disc(m.grass, center, 2);
        uint32_t near_side = harmed_in(&m, &at, (gw_box){{-9, -1, -9}, {1.002f, 0.5f, 9}});
        assert_near(near_side, 20 * 9 * 3.14 / 2, 20);
        assert_int_equal(harmed_in(&m, &at, box_around(origin, 9)), near_side);
        gw_grass_sample behind;
        assert_ok(
            gw_grass_sample_at(m.grass, place_point(&at, v3(1.06f, 0, 0)), 0.5f, &behind, NULL));
        assert_true(behind.tuft_count > 0 && behind.cut + behind.burnt + behind.cleared == 0);
        meadow_close(&m);
    }
}

TEST(a_closed_door_stops_a_cut)
{
    meadow m = flat_meadow(NULL, 4);
    test_mesh slab = {0};
    mesh_box(&slab, v3(0, 0, -5), v3(0.05f, 2, 5));
    gw_level *shape = mesh_level(&slab);
    gw_part_id door;
    assert_ok(gw_part_add(m.space, shape, &(gw_pose){{1, 0, 0}, {0, 0, 0, 1}}, &door, NULL));
    assert_ok(gw_grass_cut(m.grass, origin, 3, NULL));
    assert_true(sample_at(&m, v3(2, 0, 0)).cut == 0);
    assert_ok(gw_part_remove(m.space, door, NULL));
    assert_ok(gw_grass_cut(m.grass, origin, 3, NULL));
    assert_true(sample_at(&m, v3(2, 0, 0)).cut == 1);
    meadow_close(&m);
    gw_level_destroy(shape);
    mesh_free(&slab);
}

TEST(a_cut_follows_a_slope_from_a_centre_that_is_slightly_off)
{
    for (int i = -1; i <= 1; i++) {
        meadow m = {0};
        mesh_quad(&m.mesh, v3(-5, -3, -5), v3(-5, -3, 5), v3(5, 3, 5), v3(5, 3, -5));
        meadow_grow(&m, NULL, origin, 5);
        assert_ok(gw_grass_cut(m.grass, v3(0, 0.3f * (float)i, 0), 3.5f, NULL));
        assert_true(sample_at(&m, v3(3, 1.8f, 0)).cut == 1 &&
                    sample_at(&m, v3(-3, -1.8f, 0)).cut == 1);
        meadow_close(&m);
    }
}

TEST(on_real_levels_embree_finds_a_clear_way_to_each_burnt_tuft)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.density = 2;
    for (uint32_t i = 0; i < test_rounds(3, REAL_LEVEL_COUNT); i++) {
        meadow m = {0};
        if (!real_level_load(real_level_names[i], &m.mesh)) {
            continue;
        }
        meadow_grow(&m, &params, m.mesh.corners[0], 1000);
        oracle *truth = oracle_create(&m.mesh);
        gw_box all = box_around(m.mesh.corners[0], 1000);
        gw_random random = random_seeded(i);
        for (uint32_t round = 0; round < test_rounds(20, 300); round++) {
            uint32_t count;
            gw_tuft *tufts = tufts_of(&m, &count);
            gw_vec3 center = tufts[random_below(&random, count)].root;
            assert_true(gw_grass_burn_disc(m.grass, center, 4) > 0);
            assert_ok(gw_grass_get_tufts(m.grass, m.field, NULL, tufts, count, &count, NULL));
            gw_vec3 eye = v3(center.x, center.y + 0.3f + 2 * safe_margin(center), center.z);
            for (uint32_t k = 0; k < count; k++) {
                gw_vec3 middle = v3_add(tufts[k].root, v3(0, 0.3f, 0));
                assert_false(tufts[k].harm && oracle_blocked(truth, eye, middle));
            }
            assert_ok(gw_grass_regrow(m.grass, &all, NULL, NULL));
            free(tufts);
        }
        oracle_destroy(truth);
        meadow_close(&m);
    }
}

TEST(in_thick_grass_among_many_posts_just_the_tufts_in_sight_burn)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.density = 1000;
    gw_random random = random_seeded(3);
    meadow m = {0};
    mesh_floor(&m.mesh, 6, 0);
    for (uint32_t i = 0; i < 120; i++) {
        gw_vec3 at = random_point_in(&random, (gw_box){{-5, 0, -5}, {5, 0, 5}});
        mesh_box(&m.mesh, at, v3_add(at, v3(i % 10 ? 0.05f : 0.8f, 1, 0.05f)));
    }
    meadow_grow(&m, &params, v3(0, 0, 0), 6);
    oracle *truth = oracle_create(&m.mesh);
    uint32_t burnt = gw_grass_burn_disc(m.grass, v3(0, 0, 0), 9), count, spared = 0;
    gw_tuft *tufts = tufts_of(&m, &count);
    for (const gw_tuft *tuft = tufts; tuft < tufts + count; tuft++) {
        bool is_hidden = oracle_blocked(truth, v3(0, 0.302f, 0), v3_raised(tuft->root, 0.3f));
        assert_false(tuft->harm && is_hidden);
        spared += !tuft->harm && !is_hidden && tuft->root.y < 0.5f;
    }
    print_message("%u of %u burn, and %u are spared by the shadows' margin\n", burnt, count,
                  spared);
    assert_true(burnt > count / 5 && burnt < 4 * count / 5 && spared < count / 100);
    free(tufts);
    oracle_destroy(truth);
    meadow_close(&m);
}

TEST(a_building_clears_its_footprint_and_changes_nothing_else)
{
    meadow m = flat_meadow(NULL, 15);
    uint32_t count;
    gw_tuft *before = tufts_of(&m, &count);
    gw_pose pose = {{4, 0, -2}, {0, sinf(0.3f), 0, cosf(0.3f)}};
    assert_ok(gw_grass_clear(m.grass, &(gw_box){{-2, 0, -1}, {2, 3, 1}}, &pose, NULL));
    gw_tuft *after = tufts_of(&m, &count);
    for (uint32_t i = 0; i < count; i++) {
        float x = after[i].root.x - 4, z = after[i].root.z + 2;
        bool under = fabsf(x * cosf(0.6f) - z * sinf(0.6f)) < 2 &&
                     fabsf(x * sinf(0.6f) + z * cosf(0.6f)) < 1;
        assert_int_equal(memcmp(&before[i], &after[i], sizeof *after) != 0, under);
    }
    gw_chunk_range ranges[16];
    assert_ok(gw_grass_take_changes(m.grass, m.field, ranges, 16, &count, NULL));
    uint32_t chunks = 0;
    for (uint32_t i = 0; i < count; i++) {
        chunks += ranges[i].count;
    }
    assert_in_range(chunks, 3, 10);
    gw_grass_sample bare = sample_at(&m, pose.position);
    assert_true(bare.cleared == 1 && bare.height == 0);
    free(before);
    free(after);
    meadow_close(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mown_patch_is_stubble_and_stays_so),
        cmocka_unit_test(burning_chars_over_a_moment_and_only_once),
        cmocka_unit_test(stubble_does_not_burn_and_ash_is_not_cut),
        cmocka_unit_test(regrowth_undoes_all_but_a_footprint),
        cmocka_unit_test(nothing_reaches_through_a_thin_wall_or_floor),
        cmocka_unit_test(a_closed_door_stops_a_cut),
        cmocka_unit_test(a_cut_follows_a_slope_from_a_centre_that_is_slightly_off),
        cmocka_unit_test(on_real_levels_embree_finds_a_clear_way_to_each_burnt_tuft),
        cmocka_unit_test(in_thick_grass_among_many_posts_just_the_tufts_in_sight_burn),
        cmocka_unit_test(a_building_clears_its_footprint_and_changes_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
