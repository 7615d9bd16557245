/* Faults of 1.0.0 that changed a layout when they were mended, and the snapshots that it made. */
#include "lawn.h"
#include "released.h"
#include "support/levels.h"

#include <stdio.h>
#include <string.h>

TEST(a_road_that_is_flush_with_the_soil_is_bare)
{
    for (uint32_t seed = 0; seed < test_rounds(6, 60); seed++) {
        placement at = placement_seeded(seed);
        test_mesh mesh = {0};
        add_road_through_soil(&mesh);
        /* A lawn that lies 2 cm over paving still grows. */
        mesh_box(&mesh, v3(-4, -0.3f, -4), v3(-2, -0.02f, -2));
        mesh_place(&mesh, &at);
        lawn l = lawn_open(&mesh, NULL);
        assert_ok(grow_on_soil(l.m.grass, place_point(&at, v3(0, 0, 0)), &l.m.field));
        uint32_t count, beside = 0, over_paving = 0;
        gw_tuft *tufts = all_tufts(&l, &count);
        for (uint32_t i = 0; i < count; i++) {
            gw_vec3 root = unplace_point(&at, tufts[i].root);
            expect(fabsf(root.x - 2) > 0.995f, "seed %u: a tuft is on the road", seed);
            beside += root.x > 0 && root.x < 1 && fabsf(root.z) < 2;
            over_paving += fabsf(root.x + 3) < 0.5f && fabsf(root.z + 2.5f) < 0.5f;
        }
        assert_near(beside, 80, 10);
        assert_near(over_paving, 20, 6);
        free(tufts);
        lawn_close(&l);
    }
}

TEST(a_snapshot_with_grass_through_a_road_opens_without_that_grass)
{
    static uint8_t snapshot[1 << 16];
    FILE *file = fopen("tests/grass/road.snapshot", "rb");
    expect(file, "road.snapshot is missing");
    uint32_t size = (uint32_t)fread(snapshot, 1, sizeof snapshot, file);
    assert_int_equal(fclose(file), 0);
    lawn lawns[2];
    for (uint32_t i = 0; i < 2; i++) {
        test_mesh mesh = {0};
        add_road_through_soil(&mesh);
        lawns[i] = lawn_open(&mesh, NULL);
        assert_ok(grow_on_soil(lawns[i].m.grass, v3(0, 0, 0), &lawns[i].m.field));
    }
    assert_ok(gw_grass_cut(lawns[0].m.grass, v3(-3, 0, -3), 1, NULL));
    assert_ok(gw_world_restore(lawns[0].world, snapshot, size, NULL));
    harm_beside_the_road(lawns[1].world);
    uint32_t count;
    gw_tuft *restored = all_tufts(&lawns[0], &count), *replayed = all_tufts(&lawns[1], &count);
    assert_near(count, 1600, 20);
    assert_memory_equal(restored, replayed, count * sizeof *restored);
    assert_near(sample_at(&lawns[0].m, v3(0.6f, 0, 2)).cut, 1, 0.01);
    assert_near(sample_at(&lawns[0].m, v3(3.5f, 0, -2)).burnt, 0.625, 0.02);
    assert_int_equal(sample_at(&lawns[0].m, v3(2, 0, 0)).tuft_count, 0);
    free(restored);
    free(replayed);
    lawn_close(&lawns[0]);
    lawn_close(&lawns[1]);
}

TEST(real_levels_grow_the_layouts_that_version_1_snapshots_name)
{
    static const struct {
        const char *name;
        uint32_t tuft_count;
        uint64_t fingerprint;
    } recorded[] = {
        {"dungeon.obj", 1988, 0x83352F8C09A9DEA8u},    {"nav_test.obj", 2625, 0x4C82C6984D54DD1Au},
        {"undulating.obj", 3625, 0xEC1F685F4E35A620u}, {"house.obj", 152, 0xC05BCF6AB1AE0457u},
        {"platforms.glb", 106, 0xAAEDC47E5A74AADAu},   {"bridges.glb", 225, 0x3C45732F0F2F37C3u},
        {"zdm2.glb", 3034, 0xE9D3AD3742F72C16u},
    };
    for (size_t i = 0; i < sizeof recorded / sizeof *recorded; i++) {
        test_mesh mesh = {0};
        if (!real_level_load(recorded[i].name, &mesh)) {
            skip();
        }
        lawn l = lawn_open(&mesh, NULL);
        assert_ok(grow_over_level(l.m.grass, &l.m.field));
        assert_int_equal(info_of(&l.m).tuft_count, recorded[i].tuft_count);
        assert_int_equal(info_of(&l.m).fingerprint, recorded[i].fingerprint);
        lawn_close(&l);
    }
}

TEST(a_mask_that_admits_little_of_a_huge_box_gives_a_field)
{
    static uint8_t mask[100 * 100];
    const float sides[] = {1000, 20000};
    for (uint32_t i = 0; i < 2; i++) {
        test_mesh mesh = {0};
        mesh_floor(&mesh, sides[i] / 2, 0);
        lawn l = lawn_open(&mesh, NULL);
        gw_box box = box_around(v3(0, 0, 0), sides[i] / 2);
        memset(mask, 0, sizeof mask);
        assert_refused(gw_grass_scatter_masked(l.m.grass, NULL, &box, NULL, 0, mask, sizeof mask,
                                               100, &l.m.field, &error),
                       GW_ERROR_NOT_FOUND, "box");
        mask[37 * 100 + 62] = i ? 1 : 255;
        assert_ok(gw_grass_scatter_masked(l.m.grass, NULL, &box, NULL, 0, mask, sizeof mask, 100,
                                          &l.m.field, NULL));
        float texel = sides[i] / 100;
        gw_grass_info info = info_of(&l.m);
        assert_near(info.tuft_count, i ? 20 * texel * texel / 255 : 2000, i ? 200 : 20);
        assert_near(info.bounds.min.x, 12 * texel, 0.02 * texel);
        assert_near(info.bounds.max.z, -12 * texel, 0.02 * texel);
        memset(mask, 255, sizeof mask);
        assert_refused(gw_grass_scatter_masked(l.m.grass, NULL, &box, NULL, 0, mask, sizeof mask,
                                               100, &l.m.field, &error),
                       GW_ERROR_LIMIT, "density");
        lawn_close(&l);
    }
}

TEST(a_mask_keeps_exactly_the_tufts_of_its_open_texels)
{
    gw_random random = random_seeded(3);
    lawn whole = flat_lawn(NULL, 8);
    uint32_t whole_count;
    gw_tuft *tufts = all_tufts(&whole, &whole_count);
    for (uint32_t round = 0; round < test_rounds(20, 300); round++) {
        static uint8_t mask[200 * 200];
        uint32_t width = 2 + random_below(&random, 198), height = 2 + random_below(&random, 198);
        for (uint32_t i = 0; i < width * height; i++) {
            mask[i] = i == 0 || random_below(&random, 12) == 0 ? 255 : 0;
        }
        uint32_t expected = 0;
        for (uint32_t i = 0; i < whole_count; i++) {
            uint32_t column = (uint32_t)((tufts[i].root.x + 8.0) / 16 * width);
            expected +=
                mask[(uint32_t)((tufts[i].root.z + 8.0) / 16 * height) * width + column] != 0;
        }
        gw_box box = box_around(v3(0, 0, 0), 8);
        gw_grass_layout *layout;
        assert_ok(gw_grass_layout_create(whole.m.space, NULL, &box, NULL, NULL, 0, mask,
                                         width * height, width, NULL, &layout, NULL));
        assert_ok(gw_grass_add_tile(whole.m.grass, 1, layout, &whole.m.field, NULL));
        assert_int_equal(info_of(&whole.m).tuft_count, expected);
        assert_ok(gw_grass_remove_tile(whole.m.grass, 1, NULL));
        assert_ok(gw_grass_release_layout(whole.m.grass, layout, NULL));
        gw_grass_layout_destroy(layout);
    }
    free(tufts);
    lawn_close(&whole);
}

TEST(a_restore_marks_only_the_chunks_that_differ)
{
    lawn l = flat_lawn(NULL, 20);
    assert_ok(gw_grass_burn(l.m.grass, v3(0, 0, 0), 12, NULL));
    walk(&l.m, v3(-15, 0, 0), v3(-15, 0, 9), 1);
    assert_true(take_changed_chunks(&l) > 150);
    bytes saved = lawn_snapshot(&l);
    assert_ok(gw_world_restore(l.world, saved.at, saved.size, NULL));
    assert_int_equal(take_changed_chunks(&l), 0);

    assert_ok(gw_grass_cut(l.m.grass, v3(15, 0, 15), 2, NULL));
    assert_ok(gw_grass_blast(l.m.grass, v3(0, 0, 0), 2, NULL));
    uint32_t changed = take_changed_chunks(&l);
    assert_ok(gw_world_restore(l.world, saved.at, saved.size, NULL));
    assert_int_equal(take_changed_chunks(&l), changed);
    assert_near(sample_at(&l.m, v3(15, 0, 15)).cut + sample_at(&l.m, v3(1, 0, 0)).pressed, 0, 0);
    free(saved.at);
    lawn_close(&l);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_road_that_is_flush_with_the_soil_is_bare),
        cmocka_unit_test(a_snapshot_with_grass_through_a_road_opens_without_that_grass),
        cmocka_unit_test(real_levels_grow_the_layouts_that_version_1_snapshots_name),
        cmocka_unit_test(a_mask_that_admits_little_of_a_huge_box_gives_a_field),
        cmocka_unit_test(a_mask_keeps_exactly_the_tufts_of_its_open_texels),
        cmocka_unit_test(a_restore_marks_only_the_chunks_that_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
