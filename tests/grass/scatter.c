/* Where grass grows. */
#include "meadow.h"
#include "support/counting.h"
#include "support/levels.h"
#include "support/oracle.h"

#include <string.h>

static uint32_t tufts_in(const meadow *m, const placement *at, gw_box box)
{
    uint32_t count;
    uint32_t inside = 0;
    gw_tuft *tufts = tufts_of(m, &count);
    for (uint32_t i = 0; i < count; i++) {
        gw_vec3 root = at ? unplace_point(at, tufts[i].root) : tufts[i].root;
        inside += box_overlaps(box, (gw_box){root, root});
    }
    free(tufts);
    return inside;
}

static gw_box square_at(float x, float y, float z, float half)
{
    return (gw_box){{x - half, y - 0.05f, z - half}, {x + half, y + 0.05f, z + half}};
}

TEST(density_is_met_evenly)
{
    meadow m = flat_meadow(NULL, 8);
    assert_near(info_of(&m).tuft_count, 20 * 16 * 16, 50);
    for (int x = -7; x <= 7; x += 2) {
        for (int z = -7; z <= 7; z += 2) {
            /* Independent random points would stray by 9 on average, and by 25 somewhere. */
            assert_near(tufts_in(&m, NULL, square_at((float)x, 0, (float)z, 1)), 80, 10);
        }
    }
    meadow_close(&m);
}

TEST(the_seed_decides_the_layout)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    uint64_t fingerprints[3];
    for (uint32_t i = 0; i < 3; i++) {
        params.seed = 5 + i / 2;
        meadow m = flat_meadow(&params, 3);
        fingerprints[i] = info_of(&m).fingerprint;
        meadow_close(&m);
    }
    assert_true(fingerprints[0] == fingerprints[1] && fingerprints[1] != fingerprints[2]);
}

TEST(small_doubled_or_flipped_triangles_grow_the_same_grass)
{
    meadow plain = flat_meadow(NULL, 3);
    meadow tiled = {0};
    for (int i = -40; i < 40; i++) {
        for (int k = -40; k < 40; k++) {
            float x = 0.1f * (float)i, z = 0.1f * (float)k, x1 = 0.1f * (float)(i + 1),
                  z1 = 0.1f * (float)(k + 1);
            mesh_quad(&tiled.mesh, v3(x, 0, z), v3(x1, 0, z), v3(x1, 0, z1), v3(x, 0, z1));
        }
    }
    mesh_floor(&tiled.mesh, 2, 0);
    meadow_grow(&tiled, NULL, v3(0, 0, 0), 3);
    assert_near(info_of(&tiled).tuft_count, info_of(&plain).tuft_count, 2);
    meadow_close(&plain);
    meadow_close(&tiled);
}

TEST(nothing_grows_inside_walls_or_under_a_low_slab)
{
    for (uint32_t seed = 0; seed < test_rounds(6, 60); seed++) {
        placement at = placement_seeded(seed);
        meadow m = {0};
        mesh_box(&m.mesh, v3(-9, -1, -9), v3(9, 0, 9));
        mesh_box(&m.mesh, v3(-4, 0, -4), v3(-1, 12, -1));
        mesh_box(&m.mesh, v3(1, -0.5f, -5), v3(1.4f, 3, 0));
        mesh_box(&m.mesh, v3(-1.5f, 0, -3), v3(1.2f, 3, -2.5f));
        mesh_box(&m.mesh, v3(2, 0.3f, 2), v3(4, 0.4f, 4));
        mesh_quad(&m.mesh, v3(-4, 2, 2), v3(-4, 2, 4), v3(-2, 2, 4), v3(-2, 2, 2));
        mesh_place(&m.mesh, &at);
        meadow_grow(&m, NULL, place_point(&at, v3(0, 0, 0)), 8);
        assert_int_equal(tufts_in(&m, &at, square_at(-2.5f, 0, -2.5f, 1.49f)), 0);
        assert_int_equal(tufts_in(&m, &at, (gw_box){{1.01f, -2, -4.99f}, {1.39f, 2.9f, -0.01f}}),
                         0);
        assert_int_equal(tufts_in(&m, &at, (gw_box){{-1.5f, -2, -2.99f}, {1.2f, 2.9f, -2.51f}}), 0);
        assert_int_equal(tufts_in(&m, &at, square_at(3, 0, 3, 0.99f)), 0);
        assert_int_equal(tufts_in(&m, &at, square_at(0, -1, 0, 9)), 0);
        /* On the slab, and both under and on a bridge that is one sheet. */
        assert_near(tufts_in(&m, &at, square_at(3, 0.4f, 3, 1)), 80, 10);
        assert_near(tufts_in(&m, &at, square_at(-3, 0, 3, 1)), 80, 10);
        assert_near(tufts_in(&m, &at, square_at(-3, 2, 3, 1)), 80, 10);
        meadow_close(&m);
    }
}

TEST(a_field_wholly_inside_an_outward_box_takes_it_for_a_room)
{
    meadow m = {0};
    mesh_box(&m.mesh, v3(-5, 0, -5), v3(5, 30, 5));
    meadow_grow(&m, NULL, v3(0, 0, 0), 3);
    assert_near(tufts_in(&m, NULL, square_at(0, 0, 0, 2)), 320, 16);
    meadow_close(&m);
}

TEST(a_sealed_room_has_grass)
{
    meadow m = {0};
    mesh_floor(&m.mesh, 5, 0);
    mesh_box(&m.mesh, v3(-3, 3, -3), v3(3, 3.2f, 3));
    for (int side = -1; side <= 1; side += 2) {
        mesh_box(&m.mesh, v3((float)side * 2.5f - 0.5f, 0, -3),
                 v3((float)side * 2.5f + 0.5f, 3, 3));
        mesh_box(&m.mesh, v3(-3, 0, (float)side * 2.5f - 0.5f),
                 v3(3, 3, (float)side * 2.5f + 0.5f));
    }
    meadow_grow(&m, NULL, v3(0, 0, 0), 2.9f);
    assert_near(tufts_in(&m, NULL, square_at(0, 0, 0, 2)), 320, 16);
    assert_int_equal(tufts_in(&m, NULL, square_at(0, 0, 0, 2)), info_of(&m).tuft_count);
    meadow_close(&m);
}

TEST(steep_ground_stays_bare)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    const uint32_t expected[2] = {160, 320};
    for (uint32_t i = 0; i < 2; i++) {
        params.max_slope = i ? 46 : 44;
        meadow m = {0};
        mesh_quad(&m.mesh, v3(-2, 0, -2), v3(-2, 0, 2), v3(0, 0, 2), v3(0, 0, -2));
        mesh_quad(&m.mesh, v3(0, 0, -2), v3(0, 0, 2), v3(2, 2, 2), v3(2, 2, -2));
        meadow_grow(&m, &params, v3(0, 0, 0), 4);
        assert_near(info_of(&m).tuft_count, expected[i], 12);
        meadow_close(&m);
    }
}

TEST(materials_and_a_mask_choose_the_ground)
{
    meadow m = {0};
    for (uint8_t strip = 0; strip < 2; strip++) {
        float z = 8.0f * (float)strip - 8;
        m.mesh.material = strip ? 200 : 3;
        mesh_quad(&m.mesh, v3(-8, 0, z), v3(-8, 0, z + 8), v3(8, 0, z + 8), v3(8, 0, z));
    }
    meadow_open(&m);
    const uint8_t turf = 200;
    const uint8_t mask[] = {255, 255, 255, 255, 0, 128, 255, 0};
    gw_box box = box_around(v3(0, 0, 0), 8);
    assert_ok(gw_grass_scatter_masked(m.grass, NULL, &box, &turf, 1, mask, 8, 2, &m.field, NULL));
    assert_int_equal(tufts_in(&m, NULL, (gw_box){{-8, -1, -8}, {8, 1, 0}}), 0);
    assert_int_equal(tufts_in(&m, NULL, (gw_box){{-8, -1, 0}, {0, 1, 4}}), 0);
    assert_near(tufts_in(&m, NULL, (gw_box){{0, -1, 0}, {8, 1, 4}}), 320, 45);
    assert_near(tufts_in(&m, NULL, (gw_box){{-8, -1, 4}, {0, 1, 8}}), 640, 20);
    assert_int_equal(tufts_in(&m, NULL, (gw_box){{0, -1, 4}, {8, 1, 8}}), 0);
    meadow_close(&m);
}

TEST(a_box_with_no_height_takes_the_floor_in_it)
{
    meadow m = {0};
    meadow_open(&m);
    assert_ok(gw_grass_scatter(m.grass, NULL, &(gw_box){{0, 0, 0}, {4, 0, 4}}, &m.field, NULL));
    assert_near(info_of(&m).tuft_count, 320, 16);
    meadow_close(&m);
}

TEST(planted_tufts_are_all_there_even_in_one_spot)
{
    enum {
        COUNT = 1001
    };
    static gw_vec3 roots[COUNT];
    for (uint32_t i = 500; i < COUNT; i++) {
        roots[i] = v3((float)i, 7, 0);
    }
    meadow m = {0};
    meadow_open(&m);
    assert_ok(gw_grass_plant(m.grass, NULL, roots, COUNT, &m.field, NULL));
    assert_int_equal(tufts_in(&m, NULL, square_at(0, 0, 0, 0)), 500);
    for (uint32_t i = 500; i < COUNT; i++) {
        assert_int_equal(tufts_in(&m, NULL, square_at((float)i, 7, 0, 0)), 1);
        assert_int_equal(sample_at(&m, roots[i]).tuft_count, 1);
    }
    meadow_close(&m);
}

TEST(a_million_tufts_take_under_32_bytes_each)
{
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    meadow m = {.allocator = &allocator};
    mesh_floor(&m.mesh, 200, 0);
    meadow_grow(&m, NULL, v3(0, 0, 0), (float)test_rounds(36, 112));
    gw_grass_info info = info_of(&m);
    size_t with_field = memory.bytes;
    assert_ok(gw_grass_remove(m.grass, m.field, NULL));
    size_t bytes = with_field - memory.bytes;
    assert_true(info.tuft_count >= test_rounds(100000, 1000000));
    assert_near(info.memory, bytes, 1024);
    expect(bytes <= 25 * (size_t)info.tuft_count, "%zu bytes for %u tufts", bytes, info.tuft_count);
    meadow_close(&m);
}

TEST(on_real_levels_each_root_is_on_the_ground_with_headroom)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.density = (float)test_rounds(1, 10);
    for (uint32_t i = 0; i < REAL_LEVEL_COUNT; i++) {
        meadow m = {0};
        if (!real_level_load(real_level_names[i], &m.mesh)) {
            continue;
        }
        meadow_grow(&m, &params, m.mesh.corners[0], 1000);
        oracle *truth = oracle_create(&m.mesh);
        uint32_t count;
        gw_tuft *tufts = tufts_of(&m, &count);
        uint32_t covered = 0;
        for (uint32_t k = 0; k < count; k++) {
            gw_vec3 root = tufts[k].root;
            assert_true(oracle_distance(truth, root, root, 1) < 0.002);
            covered +=
                oracle_blocked(truth, v3_add(root, v3(0, 0.01f, 0)), v3_add(root, v3(0, 0.69f, 0)));
        }
        print_message("%s: %u tufts\n", real_level_names[i], count);
        assert_true(count > 50);
        assert_int_equal(covered, 0);
        free(tufts);
        oracle_destroy(truth);
        meadow_close(&m);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(density_is_met_evenly),
        cmocka_unit_test(the_seed_decides_the_layout),
        cmocka_unit_test(small_doubled_or_flipped_triangles_grow_the_same_grass),
        cmocka_unit_test(nothing_grows_inside_walls_or_under_a_low_slab),
        cmocka_unit_test(a_sealed_room_has_grass),
        cmocka_unit_test(a_field_wholly_inside_an_outward_box_takes_it_for_a_room),
        cmocka_unit_test(steep_ground_stays_bare),
        cmocka_unit_test(materials_and_a_mask_choose_the_ground),
        cmocka_unit_test(a_box_with_no_height_takes_the_floor_in_it),
        cmocka_unit_test(planted_tufts_are_all_there_even_in_one_spot),
        cmocka_unit_test(a_million_tufts_take_under_32_bytes_each),
        cmocka_unit_test(on_real_levels_each_root_is_on_the_ground_with_headroom),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
