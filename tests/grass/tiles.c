/* Streaming: tiles of grass, and grass on tiles of level. */
#include "support/tiles.h"
#include "lawn.h"
#include "support/counting.h"
#include "support/levels.h"

#include <pthread.h>
#include <string.h>

#define MAX_TILES 256u

static const gw_box meadow_box = {{-14, -3, -14}, {14, 3, 14}};

/* Tiles of level, and for each its grass or NULL. */
typedef struct country {
    test_tiles ground;
    gw_grass_layout *layouts[MAX_TILES];
    gw_grass_params params;
    gw_box box;
} country;

/* As a loading thread would: each layout from a space of its own, with the neighbouring ground. */
static void *prepare_layouts(void *argument)
{
    country *c = argument;
    gw_config small = GW_CONFIG_DEFAULT;
    small.max_parts = small.max_targets = 1;
    for (uint32_t i = 0; i < c->ground.count; i++) {
        const test_tile *tile = &c->ground.at[i];
        gw_space *space = NULL;
        gw_space_create(NULL, &small, NULL, &space, NULL);
        for (const test_tile *near = c->ground.at; near < c->ground.at + c->ground.count; near++) {
            if (abs(near->x - tile->x) <= 1 && abs(near->z - tile->z) <= 1) {
                gw_tile_add(space, near->key, near->level, NULL);
            }
        }
        gw_grass_layout_create(space, &c->params, &c->box, &tile->square, NULL, 0, NULL, 0, 0, NULL,
                               &c->layouts[i], NULL);
        gw_space_destroy(space);
    }
    return NULL;
}

static country country_of(const test_mesh *mesh, float size, uint32_t seed, gw_box box,
                          float density)
{
    country c = {
        .ground = tiles_cut(mesh, size, seed), .params = GW_GRASS_PARAMS_DEFAULT, .box = box};
    c.params.density = density;
    assert_true(c.ground.count <= MAX_TILES);
    pthread_t loader;
    assert_int_equal(pthread_create(&loader, NULL, prepare_layouts, &c), 0);
    assert_int_equal(pthread_join(loader, NULL), 0);
    return c;
}

static country flat_country(float size, uint32_t seed)
{
    test_mesh mesh = {0};
    mesh_floor(&mesh, 16, 0);
    country c = country_of(&mesh, size, seed, meadow_box, 20);
    mesh_free(&mesh);
    return c;
}

static void stream_in(lawn *l, const country *c, uint32_t i)
{
    const test_tile *tile = &c->ground.at[i];
    assert_ok(gw_tile_add(l->m.space, tile->key, tile->level, NULL));
    if (c->layouts[i]) {
        assert_ok(gw_grass_add_tile(l->m.grass, tile->key, c->layouts[i], &l->m.field, NULL));
    }
}

static void stream_out(lawn *l, const country *c, uint32_t i)
{
    assert_ok(gw_tile_remove(l->m.space, c->ground.at[i].key, NULL));
    assert_ok(gw_grass_remove_tile(l->m.grass, c->ground.at[i].key, NULL));
}

static lawn streamed_lawn(const country *c, const gw_allocator *allocator)
{
    lawn l = lawn_open(NULL, allocator);
    for (uint32_t i = 0; i < c->ground.count; i++) {
        stream_in(&l, c, i);
    }
    return l;
}

static void country_free(country *c)
{
    for (uint32_t i = 0; i < c->ground.count; i++) {
        gw_grass_layout_destroy(c->layouts[i]);
    }
    tiles_free(&c->ground);
}

/* The tufts of either that the other lacks. Cut triangles round a root's height a little otherwise.
 */
static uint32_t unmatched_tufts(const lawn *first, const lawn *second, uint32_t *count)
{
    uint32_t other_count, matched = 0;
    gw_tuft *a = all_tufts(first, count), *b = all_tufts(second, &other_count);
    for (uint32_t i = 0, k = 0; i < *count && k < other_count;) {
        gw_vec3 apart = v3_sub(a[i].root, b[k].root);
        float order = apart.x != 0 ? apart.x : apart.z != 0 ? apart.z : apart.y;
        bool same = apart.x == 0 && apart.z == 0 && fabsf(apart.y) < 0.005f;
        matched += same && (a[i].look & 0xFFFFFFu) == (b[k].look & 0xFFFFFFu) &&
                   a[i].press == b[k].press && a[i].harm == b[k].harm;
        i += same || order < 0;
        k += same || order > 0;
    }
    free(a);
    free(b);
    return *count + other_count - 2 * matched;
}

TEST(tiles_have_the_tufts_of_the_whole_and_are_disturbed_alike_across_seams)
{
    for (uint32_t seed = 0; seed < test_rounds(4, 30); seed++) {
        placement at = placement_seeded(seed);
        test_mesh mesh = {0};
        mesh_floor(&mesh, 16, 0);
        mesh_box(&mesh, v3(-1.5f, 0, 3), v3(1.5f, 4, 6));
        mesh_box(&mesh, v3(-9, 1.5f, -7), v3(9, 1.7f, -5));
        mesh_place(&mesh, &at);
        gw_box box = box_around(at.shift, 11);
        country c = country_of(&mesh, 4, seed, box, 20);
        lawn tiled = streamed_lawn(&c, NULL), whole = lawn_open(&mesh, NULL);
        assert_ok(gw_grass_scatter(whole.m.grass, NULL, &box, &whole.m.field, NULL));
        for (lawn *l = &tiled; l; l = l == &tiled ? &whole : NULL) {
            assert_ok(gw_grass_blast(l->m.grass, at.shift, 15, NULL));
            for (uint32_t tick = 0; tick < 90; tick++) {
                disturb(&l->m, 100 * seed + tick, at.shift, 9);
                lawn_run(l, 1);
            }
        }
        uint32_t count;
        /* A tuft on the very edge of a shadow may be seen past cut triangles and not whole ones. */
        assert_in_range(unmatched_tufts(&whole, &tiled, &count), 0,
                        v3_length(at.shift) > 1000 ? 8 : 2);
        assert_true(count > 9000);
        lawn_close(&tiled);
        lawn_close(&whole);
        country_free(&c);
    }
}

TEST(real_levels_in_16_m_tiles_grow_what_they_do_whole)
{
    for (uint32_t i = 0; i < REAL_LEVEL_COUNT; i++) {
        test_mesh mesh = {0};
        if (!real_level_load(real_level_names[i], &mesh)) {
            skip();
        }
        gw_box box = box_around(mesh.corners[0], 1000);
        country c = country_of(&mesh, 16, i, box, (float)test_rounds(2, 20));
        lawn tiled = streamed_lawn(&c, NULL), whole = lawn_open(&mesh, NULL);
        assert_ok(gw_grass_scatter(whole.m.grass, &c.params, &box, &whole.m.field, NULL));
        uint32_t count, unmatched = unmatched_tufts(&whole, &tiled, &count);

        lawn all_at_hand = lawn_open(NULL, NULL);
        tiles_add_all(&c.ground, all_at_hand.m.space);
        assert_ok(
            gw_grass_scatter(all_at_hand.m.grass, &c.params, &box, &all_at_hand.m.field, NULL));
        uint32_t unmatched_with_all = unmatched_tufts(&whole, &all_at_hand, &count);
        print_message("%s: of %u tufts, %u differ, and %u with all ground at hand\n",
                      real_level_names[i], count, unmatched, unmatched_with_all);
        /* A tile cannot tell a shell that is open far away from a solid that is closed there. */
        assert_true(unmatched <= count / 300 && unmatched_with_all <= count / 5000);
        lawn_close(&all_at_hand);
        lawn_close(&tiled);
        lawn_close(&whole);
        country_free(&c);
    }
}

TEST(a_layout_does_not_depend_on_the_order_in_which_its_ground_came)
{
    uint64_t fingerprints[4];
    for (uint32_t seed = 0; seed < 4; seed++) {
        country c = flat_country(4, seed);
        lawn l = lawn_open(NULL, NULL);
        tiles_add_all(&c.ground, l.m.space);
        assert_ok(gw_grass_scatter(l.m.grass, NULL, &meadow_box, &l.m.field, NULL));
        fingerprints[seed] = info_of(&l.m).fingerprint;
        assert_true(fingerprints[seed] == fingerprints[0]);
        lawn_close(&l);
        country_free(&c);
    }
}

TEST(a_floor_that_goes_takes_its_grass_and_brings_it_back_as_it_was)
{
    country c = flat_country(8, 1);
    lawn l = lawn_open(NULL, NULL);
    tiles_add_all(&c.ground, l.m.space);
    assert_ok(gw_grass_scatter(l.m.grass, NULL, &meadow_box, &l.m.field, NULL));
    for (uint32_t tick = 0; tick < 200; tick++) {
        disturb(&l.m, tick, v3(0, 0, 0), 13);
        lawn_run(&l, 1);
    }
    lawn_run(&l, 600);
    uint32_t count, drawn;
    gw_tuft *before = all_tufts(&l, &count);
    for (uint32_t i = 0; i < c.ground.count; i++) {
        const test_tile *tile = &c.ground.at[i];
        assert_ok(gw_tile_remove(l.m.space, tile->key, NULL));
        lawn_run(&l, 1);
        uint32_t expected = 0;
        for (uint32_t k = 0; k < count; k++) {
            expected += before[k].harm >> 29 != 4 &&
                        !box_overlaps(tile->square, box_around(before[k].root, 0));
        }
        assert_ok(gw_grass_gather(l.m.grass, l.m.field, NULL, 0, NULL, 0, &drawn, NULL));
        assert_in_range(drawn, expected, expected + 3);
        gw_vec3 middle = v3(tile->square.min.x + 4, 0, tile->square.min.z + 4);
        assert_ok(gw_grass_burn(l.m.grass, middle, 3, NULL));
        assert_int_equal(sample_at(&l.m, middle).tuft_count, 0);
        lawn_run(&l, 70);
        assert_ok(gw_tile_add(l.m.space, tile->key, tile->level, NULL));
        lawn_run(&l, 1);
        gw_tuft *after = all_tufts(&l, &count);
        assert_memory_equal(after, before, count * sizeof *after);
        free(after);
    }
    free(before);
    lawn_close(&l);
    country_free(&c);
}

TEST(tufts_stay_just_where_some_other_triangle_is_within_5_cm_of_their_roots)
{
    gw_random random = random_seeded(5);
    test_mesh floor = {0}, shards = {0};
    mesh_floor(&floor, 6, 0);
    for (uint32_t i = 0; i < 600; i++) {
        gw_vec3 at = random_point_in(&random, (gw_box){{-6, 0, -6}, {6, 0, 6}});
        gw_box near = {v3_sub(at, v3(0.7f, 0.12f, 0.7f)), v3_add(at, v3(0.7f, 0.12f, 0.7f))};
        gw_vec3 a = random_point_in(&random, near), b = random_point_in(&random, near);
        mesh_triangle(&shards, a, b, random_point_in(&random, near));
    }
    gw_level *levels[2] = {mesh_level(&floor), mesh_level(&shards)};
    lawn l = lawn_open(NULL, NULL);
    assert_ok(gw_tile_add(l.m.space, 1, levels[0], NULL));
    assert_ok(gw_grass_scatter(l.m.grass, NULL, &meadow_box, &l.m.field, NULL));
    assert_ok(gw_tile_add(l.m.space, 2, levels[1], NULL));
    assert_ok(gw_tile_remove(l.m.space, 1, NULL));
    lawn_run(&l, 1);
    uint32_t count, kept = 0, by_a_hair = 0;
    gw_tuft *tufts = all_tufts(&l, &count);
    for (const gw_tuft *tuft = tufts; tuft < tufts + count; tuft++) {
        gw_hit thin, thick;
        gw_vec3 above = v3_raised(tuft->root, 0.05f), below = v3_raised(tuft->root, -0.05f);
        assert_ok(gw_level_raycast(levels[1], above, below, &thin, NULL));
        assert_ok(gw_level_nearest(levels[1], tuft->root, 0.06f, &thick, NULL));
        assert_true(tuft->harm ? !thin.hit : thick.hit);
        kept += !tuft->harm;
        by_a_hair += !tuft->harm && !thin.hit;
    }
    assert_true(kept > count / 4 && kept < 3 * count / 4 && by_a_hair < count / 100);
    free(tufts);
    lawn_close(&l);
    gw_level_destroy(levels[0]);
    gw_level_destroy(levels[1]);
    mesh_free(&floor);
    mesh_free(&shards);
}

TEST(a_tile_comes_back_as_it_was_left_and_its_memory_is_released)
{
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    country c = flat_country(8, 2);
    lawn l = streamed_lawn(&c, &allocator);
    assert_ok(gw_grass_burn(l.m.grass, v3(1, 0, 2), 9, NULL));
    lawn_run(&l, 1);
    uint32_t count;
    gw_tuft *before = all_tufts(&l, &count);
    size_t level = 0;
    for (uint32_t i = 0; i < c.ground.count; i++) {
        bytes saved = lawn_save_game(&l, &c.ground.at[i].square);
        assert_refused(gw_grass_release_layout(l.m.grass, c.layouts[i], &error), GW_ERROR_INVALID,
                       "layout");
        stream_out(&l, &c, i);
        size_t held = memory.bytes;
        assert_ok(gw_grass_release_layout(l.m.grass, c.layouts[i], NULL));
        assert_true(held - memory.bytes > 5000);
        stream_in(&l, &c, i);
        assert_ok(gw_world_load_game(l.world, NULL, saved.at, saved.size, NULL));
        assert_true(!level || memory.bytes == level);
        level = memory.bytes;
        free(saved.at);
    }
    lawn_run(&l, 1);
    gw_tuft *after = all_tufts(&l, &count);
    assert_memory_equal(after, before, count * sizeof *after);
    free(before);
    free(after);
    lawn_close(&l);
    assert_int_equal(memory.bytes, 0);
    country_free(&c);
}

static void play(lawn *l, const country *c, uint32_t from_tick, uint32_t to_tick)
{
    for (uint32_t tick = from_tick; tick < to_tick; tick++) {
        uint32_t i = mix_seed(7, tick) % c->ground.count;
        const test_tile *tile = &c->ground.at[i];
        if (tick % 2 && gw_tile_remove(l->m.space, tile->key, NULL) != GW_OK) {
            assert_ok(gw_tile_add(l->m.space, tile->key, tile->level, NULL));
        } else if (tick % 2 == 0 && gw_grass_remove_tile(l->m.grass, tile->key, NULL) != GW_OK) {
            assert_ok(gw_grass_add_tile(l->m.grass, tile->key, c->layouts[i], &l->m.field, NULL));
        }
        disturb(&l->m, tick, v3(0, 0, 0), 12);
        lawn_run(l, 1);
    }
}

TEST(rollback_across_streaming_gives_the_same_hash)
{
    country c = flat_country(8, 3);
    lawn straight = streamed_lawn(&c, NULL), rolled = streamed_lawn(&c, NULL);
    for (uint32_t tick = 0; tick < test_rounds(240, 4000); tick += 8) {
        play(&straight, &c, tick, tick + 8);
        bytes saved = lawn_snapshot(&rolled);
        play(&rolled, &c, 9000 + tick, 9008 + tick);
        assert_ok(gw_world_restore(rolled.world, saved.at, saved.size, NULL));
        play(&rolled, &c, tick, tick + 8);
        assert_true(gw_world_hash(rolled.world) == gw_world_hash(straight.world));
        free(saved.at);
    }
    uint32_t count;
    assert_int_equal(unmatched_tufts(&straight, &rolled, &count), 0);
    lawn_close(&straight);
    lawn_close(&rolled);
    country_free(&c);
}

TEST(a_rewind_crosses_streaming_restores_and_loads_and_marks_only_what_differs)
{
    memory_count memory = {0};
    gw_allocator allocator = counting_allocator(&memory);
    country c = flat_country(8, 4);
    lawn l = streamed_lawn(&c, &allocator);
    gw_grass_params quick = GW_GRASS_PARAMS_DEFAULT;
    quick.recovery_delay = quick.regrow_delay = 0;
    quick.recovery_time = quick.regrow_time = 0.1f;
    gw_box box = box_around(v3(0, 0, 0), 9);
    assert_ok(gw_grass_scatter(l.m.grass, &quick, &box, &l.m.field, NULL));
    play(&l, &c, 0, 50);
    bytes early = lawn_snapshot(&l), game = lawn_save_game(&l, NULL);
    gw_random random = random_seeded(8);
    for (uint32_t round = 0; round < test_rounds(60, 2000); round++) {
        uint32_t ticks[8];
        uint64_t hashes[8];
        for (uint32_t i = 0; i < 8; i++) {
            uint32_t first = 64 * round + 8 * i;
            play(&l, &c, first, first + 1 + random_below(&random, 4));
            if (random_below(&random, 20) == 0) {
                assert_ok(gw_world_load_game(l.world, NULL, game.at, game.size, NULL));
            }
            assert_ok(gw_world_checkpoint(l.world, 8, NULL));
            ticks[i] = gw_world_tick(l.world);
            hashes[i] = gw_world_hash(l.world);
        }
        if (round % 5 == 0) {
            assert_ok(gw_world_restore(l.world, early.at, early.size, NULL));
        }
        uint32_t back = random_below(&random, 8);
        for (uint32_t again = 0; again < 2; again++) {
            take_changed_chunks(&l);
            assert_ok(gw_world_rewind(l.world, ticks[back], NULL));
            assert_true(gw_world_hash(l.world) == hashes[back]);
        }
        assert_int_equal(take_changed_chunks(&l), 0);
    }
    free(early.at);
    free(game.at);
    lawn_close(&l);
    assert_int_equal(memory.bytes, 0);
    country_free(&c);
}

TEST(a_snapshot_needs_its_layouts_lent_and_changes_nothing_without_them)
{
    country c = flat_country(16, 0);
    lawn first = streamed_lawn(&c, NULL), second = lawn_open(NULL, NULL);
    assert_ok(gw_grass_cut(first.m.grass, v3(0, 0, 0), 2, NULL));
    bytes saved = lawn_snapshot(&first);
    tiles_add_all(&c.ground, second.m.space);
    assert_ok(gw_grass_add_tile(second.m.grass, 99, c.layouts[3], &second.m.field, NULL));
    assert_ok(gw_grass_burn(second.m.grass, v3(0, 0, 0), 3, NULL));
    uint64_t hash = gw_world_hash(second.world);
    for (uint32_t i = 0; i < 3; i++) {
        assert_refused(gw_world_restore(second.world, saved.at, saved.size, &error),
                       GW_ERROR_MISMATCH, "snapshot");
        assert_true(gw_world_hash(second.world) == hash);
        assert_ok(gw_grass_add_layout(second.m.grass, c.layouts[i], NULL));
    }
    assert_ok(gw_world_restore(second.world, saved.at, saved.size, NULL));
    assert_true(gw_world_hash(second.world) == gw_world_hash(first.world));
    assert_near(sample_at(&second.m, v3(0, 0, 0)).cut, 1, 1e-3);
    free(saved.at);
    lawn_close(&first);
    lawn_close(&second);
    country_free(&c);
}

TEST(wrong_keys_layouts_and_boxes_are_refused)
{
    country c = flat_country(16, 0);
    turf_slab slab = turf_slab_create(NULL, 1);
    lawn l = streamed_lawn(&c, NULL);
    gw_grass_system *grass = l.m.grass;
    gw_field_id field;
    gw_part_id part = add_turf_slab(&l, &slab, pose_of(v3(0, 5, 0), v3(0, 1, 0), 0));
    assert_refused(gw_grass_add_tile(grass, c.ground.at[0].key, c.layouts[1], &field, &error),
                   GW_ERROR_INVALID, "key");
    assert_refused(gw_grass_remove_tile(grass, 12345, &error), GW_ERROR_NOT_FOUND, "key");
    assert_refused(gw_grass_add_tile(grass, 12345, slab.layout, &field, &error), GW_ERROR_INVALID,
                   "layout");
    assert_refused(gw_grass_add_to_part(grass, part, c.layouts[0], &field, &error),
                   GW_ERROR_INVALID, "layout");
    gw_grass_layout *layout;
    gw_box outside = {{14.5f, -1, 0}, {16, 1, 5}};
    assert_refused(gw_grass_layout_create(l.m.space, NULL, &meadow_box, &outside, NULL, 0, NULL, 0,
                                          0, NULL, &layout, &error),
                   GW_ERROR_NOT_FOUND, "tile");
    outside.max.x = NAN;
    assert_refused(gw_grass_layout_create(l.m.space, NULL, &meadow_box, &outside, NULL, 0, NULL, 0,
                                          0, NULL, &layout, &error),
                   GW_ERROR_INVALID, "tile");
    for (uint32_t i = 5; i < 256; i++) {
        assert_ok(gw_grass_add_to_part(grass, part, slab.layout, &field, NULL));
    }
    assert_refused(gw_grass_add_to_part(grass, part, slab.layout, &field, &error), GW_ERROR_FULL,
                   "max_layout_fields");
    lawn_close(&l);
    turf_slab_destroy(&slab);
    country_free(&c);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_have_the_tufts_of_the_whole_and_are_disturbed_alike_across_seams),
        cmocka_unit_test(real_levels_in_16_m_tiles_grow_what_they_do_whole),
        cmocka_unit_test(a_layout_does_not_depend_on_the_order_in_which_its_ground_came),
        cmocka_unit_test(a_floor_that_goes_takes_its_grass_and_brings_it_back_as_it_was),
        cmocka_unit_test(tufts_stay_just_where_some_other_triangle_is_within_5_cm_of_their_roots),
        cmocka_unit_test(a_tile_comes_back_as_it_was_left_and_its_memory_is_released),
        cmocka_unit_test(rollback_across_streaming_gives_the_same_hash),
        cmocka_unit_test(a_rewind_crosses_streaming_restores_and_loads_and_marks_only_what_differs),
        cmocka_unit_test(a_snapshot_needs_its_layouts_lent_and_changes_nothing_without_them),
        cmocka_unit_test(wrong_keys_layouts_and_boxes_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
