/* A saved game of all systems at once, across a patch of the level and a change of tuning. */
#include "plot.h"
#include "support/test.h"
#include "support/tiles.h"

#include <string.h>

#define WOOD 1u

typedef struct estate {
    test_tiles tiles;
    gw_grass_layout *lawns[16];
    gw_world *world;
    gw_hole_id hole;
} estate;

static void add_tile(estate *place, uint32_t index, float density)
{
    const test_tile *tile = &place->tiles.at[index];
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.density = density;
    gw_field_id field;
    assert_ok(gw_tile_add(gw_world_space(place->world), tile->key, tile->level, NULL));
    assert_ok(gw_grass_layout_create(gw_world_space(place->world), &params,
                                     &(gw_box){{-16, -0.1f, -16}, {16, 0.1f, 16}}, &tile->square,
                                     NULL, 0, NULL, 0, 0, NULL, &place->lawns[index], NULL));
    assert_ok(gw_grass_add_tile(gw_world_grass(place->world), tile->key, place->lawns[index],
                                &field, NULL));
}

/* Four tiles of lawn with two wooden rocks. The patch moves one of those, and adds a wall. */
static estate estate_open(bool is_patched, uint32_t systems)
{
    test_mesh mesh = {0};
    mesh_floor(&mesh, 16, 0);
    mesh_box(&mesh, v3(4, 0, -1), v3(4.3f, is_patched ? 3 : 0, is_patched ? 9 : -1));
    mesh.material = WOOD;
    mesh_box(&mesh, v3(-10, -0.1f, 8), v3(-8, 1, 10));
    mesh_box(&mesh, v3(8, -0.1f, is_patched ? -5 : 8), v3(10, 1, is_patched ? -3 : 10));
    estate place = {.tiles = tiles_cut(&mesh, 16, is_patched)};
    mesh_free(&mesh);
    gw_config config = GW_CONFIG_DEFAULT;
    config.tick_rate = is_patched ? 30 : 60;
    config.systems = systems;
    assert_ok(gw_world_create(NULL, NULL, &config, NULL, &place.world, NULL));
    for (uint32_t i = 0; i < place.tiles.count; i++) {
        add_tile(&place, i, is_patched ? 33 : 20);
    }
    if (systems & GW_SYSTEM_FIRE) {
        gw_material_params wood = GW_MATERIAL_PARAMS_DEFAULT;
        wood.fuel = is_patched ? 9 : 2;
        assert_ok(gw_fire_set_material(gw_world_fire(place.world), WOOD, &wood, NULL));
    }
    assert_ok(gw_hole_add(gw_world_hole(place.world), NULL, v3(-8, 0, -8), &place.hole, NULL));
    return place;
}

static void estate_close(estate *place)
{
    gw_world_destroy(place->world);
    for (uint32_t i = 0; i < place->tiles.count; i++) {
        gw_grass_layout_destroy(place->lawns[i]);
    }
    tiles_free(&place->tiles);
}

static estate played(void)
{
    estate place = estate_open(false, 31);
    gw_fire_params small = GW_FIRE_PARAMS_DEFAULT;
    small.rings = 2;
    small.max_spread = 4;
    for (int side = -1; side <= 1; side += 2) {
        gw_fire_impact impact = {.position = {9 * (float)side, 1.1f, 9}};
        assert_ok(gw_fire_ignite(gw_world_fire(place.world), &small, &impact, NULL, NULL));
    }
    assert_ok(gw_grass_cut(gw_world_grass(place.world), v3(0, 0.1f, -4), 2, NULL));
    gw_body_id crate;
    assert_ok(gw_body_add(gw_world_hole(place.world), NULL,
                          &(gw_pose){{-8, 0.5f, -8}, {0, 0, 0, 1}}, &crate, NULL));
    for (int tick = 0; tick < 1200; tick++) {
        gw_body_set_pose(gw_world_hole(place.world), crate,
                         &(gw_pose){{-8, 0.5f - 0.05f * (float)tick, -8}, {0, 0, 0, 1}}, NULL);
        assert_ok(gw_world_step(place.world, NULL));
    }
    return place;
}

static stored save(const estate *place, const gw_box *region)
{
    stored saved;
    assert_ok(gw_world_save_game(place->world, region, NULL, 0, &saved.size, NULL));
    saved.bytes = malloc(saved.size);
    assert_ok(gw_world_save_game(place->world, region, saved.bytes, saved.size, &saved.size, NULL));
    return saved;
}

static gw_grass_sample grass_at(const estate *place, float x, float z)
{
    gw_grass_sample sample;
    assert_ok(gw_grass_sample_at(gw_world_grass(place->world), v3(x, 0, z), 0.4f, &sample, NULL));
    return sample;
}

static float char_at(const estate *place, float x, float z)
{
    gw_surface_sample sample;
    assert_ok(
        gw_fire_sample_surface(gw_world_fire(place->world), v3(x, 1, z), 0.2f, &sample, NULL));
    return sample.charred;
}

static float hole_radius(const estate *place)
{
    gw_hole_state state;
    assert_ok(gw_hole_get_state(gw_world_hole(place->world), place->hole, &state, NULL));
    return state.target_radius;
}

static float unplaced_area(const estate *place, uint32_t kind, gw_box within, uint32_t *reports)
{
    gw_unplaced list[256];
    uint32_t count;
    float area = 0;
    assert_ok(gw_world_get_unplaced(place->world, list, 256, &count, NULL));
    *reports = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool counts = list[i].kind == kind && box_overlaps(within, list[i].bounds);
        area += counts ? list[i].area : 0;
        *reports += counts;
    }
    return area;
}

TEST(a_save_loads_after_a_rock_has_moved_a_wall_was_added_and_the_tuning_changed)
{
    estate before = played();
    assert_true(char_at(&before, 9, 9) > 0.99f && hole_radius(&before) > 1.05f);
    stored saved = save(&before, NULL);
    estate after = estate_open(true, 31);
    assert_ok(gw_world_load_game(after.world, NULL, saved.bytes, saved.size, NULL));
    assert_ok(gw_world_advance(after.world, 2, NULL));

    assert_true(char_at(&after, -9, 9) > 0.99f && char_at(&after, 9, -4) == 0);
    assert_true(grass_at(&before, -9, 7).burnt > 0.9f && grass_at(&after, -9, 7).burnt > 0.9f);
    assert_true(grass_at(&after, 0, -4).cut > 0.9f && grass_at(&after, 0, 4).height > 0.3f);
    assert_near(hole_radius(&after), hole_radius(&before), 1e-4);
    gw_material_params wood = GW_MATERIAL_PARAMS_DEFAULT;
    assert_ok(gw_fire_get_material(gw_world_fire(after.world), WOOD, &wood, NULL));
    assert_true(wood.fuel == 9);

    /* The rock that moved had a top of 4 square metres, and 8 of sides. */
    uint32_t reports;
    assert_in_range(
        (uint32_t)unplaced_area(&after, GW_UNPLACED_SURFACE, box_around(v3(9, 0, 9), 2), &reports),
        4, 20);
    assert_true(unplaced_area(&after, GW_UNPLACED_SURFACE, box_around(v3(-9, 0, 9), 4), &reports) ==
                0);
    free(saved.bytes);
    estate_close(&before);
    estate_close(&after);
}

TEST(a_tile_that_streams_out_comes_back_as_it_was_left)
{
    estate place = played();
    uint32_t index = 0;
    while (place.tiles.at[index].x != -1 || place.tiles.at[index].z != 0) {
        index++;
    }
    const test_tile *tile = &place.tiles.at[index];
    stored saved = save(&place, &tile->square);
    assert_ok(gw_grass_remove_tile(gw_world_grass(place.world), tile->key, NULL));
    assert_ok(gw_grass_release_layout(gw_world_grass(place.world), place.lawns[index], NULL));
    gw_grass_layout_destroy(place.lawns[index]);
    assert_ok(gw_tile_remove(gw_world_space(place.world), tile->key, NULL));
    assert_ok(gw_world_advance(place.world, 5, NULL));
    assert_ok(gw_grass_cut(gw_world_grass(place.world), v3(6, 0.1f, -10), 2, NULL));

    add_tile(&place, index, 20);
    assert_true(char_at(&place, -9, 9) == 0 && grass_at(&place, -9, 7).burnt == 0);
    assert_ok(gw_world_load_game(place.world, NULL, saved.bytes, saved.size, NULL));
    assert_ok(gw_world_advance(place.world, 2, NULL));
    assert_true(char_at(&place, -9, 9) > 0.99f && grass_at(&place, -9, 7).burnt > 0.9f);
    assert_true(char_at(&place, 9, 9) > 0.99f && grass_at(&place, 6, -10).cut > 0.9f);
    uint32_t count;
    assert_ok(gw_world_get_unplaced(place.world, NULL, 0, &count, NULL));
    assert_int_equal(count, 0);
    assert_refused(gw_world_load_game(place.world, &(gw_box){{5, 0, 5}, {6, 1, 6}}, saved.bytes,
                                      saved.size, &error),
                   GW_ERROR_NOT_FOUND, "region");
    free(saved.bytes);
    estate_close(&place);
}

TEST(what_a_missing_system_saved_is_reported_and_the_rest_loads)
{
    estate before = played();
    stored saved = save(&before, NULL);
    estate after = estate_open(false, GW_SYSTEM_HOLE | GW_SYSTEM_GRASS);
    assert_ok(gw_world_load_game(after.world, NULL, saved.bytes, saved.size, NULL));
    uint32_t reports;
    unplaced_area(&after, GW_UNPLACED_SYSTEM, box_around(v3(0, 0, 0), 1), &reports);
    assert_true(reports == 1 && grass_at(&after, 0, -4).cut > 0.9f);
    free(saved.bytes);
    estate_close(&before);
    estate_close(&after);
}

TEST(bad_data_is_refused_with_nothing_changed)
{
    estate before = played();
    stored good = save(&before, NULL);
    stored bad = save(&before, NULL);
    estate after = estate_open(true, 31);
    uint64_t hash = gw_world_hash(after.world);
    for (uint32_t size = 0; size < good.size; size += 1 + size / 4) {
        assert_refused(gw_world_load_game(after.world, NULL, good.bytes, size, &error),
                       GW_ERROR_CORRUPT, "saved");
    }
    assert_refused(gw_world_restore(after.world, good.bytes, good.size, &error), GW_ERROR_CORRUPT,
                   "snapshot");
    uint32_t refusals = 0;
    for (uint32_t back = 4; back < good.size - 20; back += 4 + back / 64 * 4) {
        memcpy(bad.bytes, good.bytes, good.size);
        memset(bad.bytes + good.size - back, 0xFF, 4);
        stored_seal(bad);
        if (gw_world_load_game(after.world, NULL, bad.bytes, bad.size, NULL) != GW_OK) {
            assert_int_equal(gw_world_hash(after.world), hash);
            refusals++;
        }
        hash = gw_world_hash(after.world);
    }
    assert_true(refusals > 10);
    free(good.bytes);
    free(bad.bytes);
    estate_close(&before);
    estate_close(&after);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_save_loads_after_a_rock_has_moved_a_wall_was_added_and_the_tuning_changed),
        cmocka_unit_test(a_tile_that_streams_out_comes_back_as_it_was_left),
        cmocka_unit_test(what_a_missing_system_saved_is_reported_and_the_rest_loads),
        cmocka_unit_test(bad_data_is_refused_with_nothing_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
