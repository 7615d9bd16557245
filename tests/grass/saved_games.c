/* Grass in saved games. */
#include "base/random.h"
#include "grass/saved_game.h"
#include "lawn.h"

#include <string.h>

#define KIND(tuft) ((tuft).harm >> 29)

static const gw_vec3 origin = {0, 0, 0};

static float unplaced_area(const lawn *l, gw_box *bounds)
{
    gw_unplaced unplaced[256];
    uint32_t count;
    assert_ok(gw_world_get_unplaced(l->world, unplaced, 256, &count, NULL));
    float area = 0;
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(unplaced[i].kind, GW_UNPLACED_GRASS);
        *bounds = i ? box_union(*bounds, unplaced[i].bounds) : unplaced[i].bounds;
        area += unplaced[i].area;
    }
    return area;
}

TEST(the_same_field_comes_back_tuft_for_tuft)
{
    for (uint32_t seed = 0; seed < test_rounds(6, 60); seed++) {
        placement at = placement_seeded(seed);
        lawn lawns[2];
        for (uint32_t i = 0; i < 2; i++) {
            test_mesh mesh = {0};
            mesh_quad(&mesh, v3(-9, -1, -9), v3(-9, -1, 9), v3(9, 1, 9), v3(9, 1, -9));
            mesh_box(&mesh, v3(-2, 0.95f, -2), v3(1, 1, 1));
            mesh_place(&mesh, &at);
            lawns[i] = lawn_open(&mesh, NULL);
            gw_box box = box_around(at.shift, 7);
            assert_ok(gw_grass_scatter(lawns[i].m.grass, NULL, &box, &lawns[i].m.field, NULL));
            for (uint32_t tick = 0; tick < 60; tick++) {
                disturb(&lawns[i].m, 1000 * (2 * seed + i) + tick, at.shift, 5);
                lawn_run(&lawns[i], 1);
            }
        }
        bytes saved = lawn_save_game(&lawns[0], NULL);
        assert_ok(gw_world_load_game(lawns[1].world, NULL, saved.at, saved.size, NULL));
        uint32_t count, harmed = 0;
        gw_tuft *before = all_tufts(&lawns[0], &count), *after = all_tufts(&lawns[1], &count);
        for (uint32_t i = 0; i < count; i++) {
            assert_int_equal(after[i].harm, before[i].harm);
            assert_int_equal(after[i].press, 0);
            harmed += after[i].harm != 0;
        }
        assert_true(harmed > 50);
        gw_box bounds;
        assert_near(unplaced_area(&lawns[1], &bounds), 0, 0);
        free(before);
        free(after);
        free(saved.at);
        lawn_close(&lawns[0]);
        lawn_close(&lawns[1]);
    }
}

TEST(another_density_seed_and_height_keep_the_outline_and_the_age)
{
    lawn first = flat_lawn(NULL, 8);
    assert_ok(gw_grass_burn(first.m.grass, origin, 4, NULL));
    lawn_run(&first, 600);
    bytes saved = lawn_save_game(&first, NULL);
    const float densities[] = {1, 7, 150};
    for (uint32_t round = 0; round < 3; round++) {
        gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
        params.density = densities[round];
        params.seed = 77;
        params.regrow_delay = 0;
        params.regrow_time = 40;
        test_mesh mesh = {0};
        mesh_floor(&mesh, 20, 0.3f);
        lawn l = lawn_open(&mesh, NULL);
        gw_box box = box_around(origin, 7);
        assert_ok(gw_grass_scatter(l.m.grass, &params, &box, &l.m.field, NULL));
        assert_ok(gw_world_load_game(l.world, NULL, saved.at, saved.size, NULL));
        uint32_t count;
        gw_tuft *tufts = all_tufts(&l, &count);
        for (uint32_t i = 0; i < count; i++) {
            float out = hypotf(tufts[i].root.x, tufts[i].root.z) - 4;
            assert_true(fabsf(out) < 0.23f || KIND(tufts[i]) == (out < 0 ? 2u : 0u));
        }
        assert_near(sample_at(&l.m, v3(0, 0.3f, 0)).burnt, 0.75, 0.01);
        assert_near(unplaced_area(&l, &box), 0, 0);
        free(tufts);
        lawn_close(&l);
    }
    free(saved.at);
    lawn_close(&first);
}

TEST(it_loads_after_a_rock_has_moved_and_says_what_is_now_under_it)
{
    lawn lawns[2];
    for (uint32_t i = 0; i < 2; i++) {
        test_mesh mesh = {0};
        mesh_floor(&mesh, 20, 0);
        mesh_box(&mesh, v3(i ? -1 : 6, 0, -1), v3(i ? 1 : 8, 3, 1));
        if (i) {
            mesh_box(&mesh, v3(-9, 0, 6), v3(9, 3, 6.2f));
        }
        lawns[i] = lawn_open(&mesh, NULL);
        gw_box box = {{-9, -1, -9}, {9, 1, 9}};
        assert_ok(gw_grass_scatter(lawns[i].m.grass, NULL, &box, &lawns[i].m.field, NULL));
    }
    assert_ok(gw_grass_cut(lawns[0].m.grass, origin, 3, NULL));
    bytes saved = lawn_save_game(&lawns[0], NULL);
    assert_ok(gw_world_load_game(lawns[1].world, NULL, saved.at, saved.size, NULL));
    assert_near(sample_at(&lawns[1].m, v3(2, 0, 0)).cut, 1, 1e-3);
    assert_near(sample_at(&lawns[1].m, v3(7, 0, 0)).cut, 0, 0);
    gw_box bounds;
    assert_near(unplaced_area(&lawns[1], &bounds), 3.2, 0.8);
    assert_true(box_contains(box_around(origin, 1.3f), bounds));
    free(saved.at);
    lawn_close(&lawns[0]);
    lawn_close(&lawns[1]);
}

TEST(a_region_is_replaced_and_the_rest_is_left)
{
    lawn l = flat_lawn(NULL, 8);
    assert_ok(gw_grass_cut(l.m.grass, origin, 3, NULL));
    bytes saved = lawn_save_game(&l, &(gw_box){{0, 0, -8}, {8, 0, 8}});
    gw_box all = box_around(origin, 9);
    assert_ok(gw_grass_regrow(l.m.grass, &all, NULL, NULL));
    assert_ok(gw_grass_burn(l.m.grass, origin, 6, NULL));
    assert_ok(
        gw_world_load_game(l.world, &(gw_box){{-9, -1, 0}, {9, 1, 9}}, saved.at, saved.size, NULL));
    uint32_t count;
    gw_tuft *tufts = all_tufts(&l, &count);
    for (uint32_t i = 0; i < count; i++) {
        gw_vec3 root = tufts[i].root;
        uint32_t as_saved = v3_length(root) < 3, as_burnt = v3_length(root) < 6 ? 2 : 0;
        assert_int_equal(KIND(tufts[i]), root.x >= 0 && root.z >= 0 ? as_saved : as_burnt);
    }
    free(tufts);
    free(saved.at);
    lawn_close(&l);
}

TEST(grass_on_a_part_is_found_by_the_part_s_user_data_wherever_it_is)
{
    turf_slab slab = turf_slab_create(NULL, 2);
    lawn first = lawn_open(NULL, NULL), second = lawn_open(NULL, NULL);
    for (uint32_t i = 0; i < 3; i++) {
        gw_pose pose = pose_of(v3(10 * (float)i, 0, 0), v3(0, 1, 0), 0);
        gw_thing part = {GW_THING_PART, add_turf_slab(&first, &slab, pose)};
        assert_ok(gw_thing_set_user_data(first.m.space, part, 100 + i, NULL));
        assert_ok(gw_grass_cut(first.m.grass, v3(10 * (float)i + 1, 0, 0), i ? 0.9f : 0, NULL));
    }
    for (uint32_t i = 0; i < 2; i++) {
        gw_pose pose = pose_of(v3(10 * (float)i, 7, 0), v3(0, 1, 0), GW_PI);
        gw_thing part = {GW_THING_PART, add_turf_slab(&second, &slab, pose)};
        assert_ok(gw_thing_set_user_data(second.m.space, part, 101 - i, NULL));
    }
    bytes saved = lawn_save_game(&first, NULL);
    assert_ok(gw_world_load_game(second.world, NULL, saved.at, saved.size, NULL));
    assert_near(sample_at(&second.m, v3(-1, 7, 0)).cut, 1, 1e-3);
    assert_near(sample_at(&second.m, v3(1, 7, 0)).cut, 0, 0);
    assert_near(sample_at(&second.m, v3(9, 7, 0)).cut, 0, 0);
    gw_box bounds;
    assert_near(unplaced_area(&second, &bounds), GW_PI * 0.81, 0.3);
    assert_true(box_contains(box_around(v3(21, 0, 0), 1.2f), bounds));
    free(saved.at);
    lawn_close(&first);
    lawn_close(&second);
    turf_slab_destroy(&slab);
}

/* It goes round the container, whose checksum would refuse all of these. */
TEST(damaged_data_is_refused_before_anything_changes_or_is_harmless)
{
    lawn l = flat_lawn(NULL, 3);
    turf_slab slab = turf_slab_create(NULL, 1);
    add_turf_slab(&l, &slab, pose_of(v3(0, 0.4f, 0), v3(0, 1, 0), 1));
    assert_ok(gw_grass_burn(l.m.grass, v3(1, 0.45f, 0), 1.5f, NULL));
    static uint8_t good[1 << 14], bad[sizeof good];
    static gw_unplaced unplaced[GW_MAX_UNPLACED];
    gw_box everywhere = box_around(origin, GW_MAX_COORDINATE);
    gw_writer writer = {.buffer = good, .capacity = sizeof good};
    gw_grass_save_game(l.m.grass, everywhere, &writer);
    assert_in_range(writer.size, 1000, sizeof good);
    gw_random random = random_seeded(5);
    uint32_t refused = 0;
    for (uint32_t round = 0; round < test_rounds(400, 20000); round++) {
        memcpy(bad, good, writer.size);
        for (uint32_t i = 0; i <= round % 4; i++) {
            uint32_t at = random_below(&random, (uint32_t)writer.size);
            bad[at] = (uint8_t)random_bits(&random);
        }
        gw_reader reader = {.at = bad, .left = writer.size - (round % 9 ? 0 : 4 * (round % 50))};
        gw_game_load check = {reader, everywhere, false, unplaced, 0}, apply = check;
        uint64_t hash = gw_world_hash(l.world);
        gw_grass_load_game(l.m.grass, &check);
        assert_true(gw_world_hash(l.world) == hash);
        apply.applies = true;
        if (check.reader.result == GW_OK) {
            gw_grass_load_game(l.m.grass, &apply);
            assert_ok(apply.reader.result);
            assert_near(sample_at(&l.m, v3(2, 0, 0)).pressed, 0, 0);
        }
        refused += check.reader.result != GW_OK;
    }
    assert_true(refused > 40);
    lawn_close(&l);
    turf_slab_destroy(&slab);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_field_comes_back_tuft_for_tuft),
        cmocka_unit_test(another_density_seed_and_height_keep_the_outline_and_the_age),
        cmocka_unit_test(it_loads_after_a_rock_has_moved_and_says_what_is_now_under_it),
        cmocka_unit_test(a_region_is_replaced_and_the_rest_is_left),
        cmocka_unit_test(grass_on_a_part_is_found_by_the_part_s_user_data_wherever_it_is),
        cmocka_unit_test(damaged_data_is_refused_before_anything_changes_or_is_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
