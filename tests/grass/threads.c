/* Work that is shared between threads or lanes comes out as it does alone. */
#include "grass/hooks.h"
#include "grass/pressure.h"
#include "lawn.h"
#include "support/levels.h"
#include "support/workers.h"

#include <pthread.h>
#include <string.h>

typedef struct job {
    const meadow *m;
    const gw_grass_view *view;
    gw_chunk_range range;
    gw_vec3 *corners;
    uint32_t corner_count;
    gw_tuft *tufts;
    uint32_t tuft_count;
    gw_grass_sample sample;
    bool done;
} job;

static void *run_job(void *argument)
{
    job *j = argument;
    const gw_grass_system *grass = j->m->grass;
    j->done = gw_grass_draw_vertices(grass, j->m->field, j->view, 0.5f, 1, &j->range, j->corners,
                                     j->corner_count, &j->corner_count, NULL) == GW_OK &&
              gw_grass_get_tufts(grass, j->m->field, &j->range, j->tufts, j->tuft_count,
                                 &j->tuft_count, NULL) == GW_OK &&
              gw_grass_sample_at(grass, v3(0, 0, 0), 5, &j->sample, NULL) == GW_OK;
    return NULL;
}

static void compare_with_two_threads(const meadow *m)
{
    gw_grass_view view = view_from(v3(0, 5, -9), v3(0, 0, 0));
    uint32_t tuft_count, corner_count;
    gw_tuft *whole_tufts = tufts_of(m, &tuft_count);
    gw_vec3 *whole_corners = vertices_of(m, &view, 0.5f, 1, &corner_count);
    gw_tuft *tufts = calloc(tuft_count, sizeof *tufts);
    gw_vec3 *corners = calloc(corner_count, sizeof *corners);

    uint32_t chunks = info_of(m).chunk_count;
    uint32_t split = chunks / 2 * GW_CHUNK_TUFTS;
    uint32_t corner_split = split * (corner_count / tuft_count);
    job jobs[2] = {{m, &view, {0, chunks / 2}, corners, corner_split, tufts, split},
                   {m,
                    &view,
                    {chunks / 2, chunks - chunks / 2},
                    corners + corner_split,
                    corner_count - corner_split,
                    tufts + split,
                    tuft_count - split}};
    pthread_t threads[2];
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, run_job, &jobs[i]), 0);
    }
    for (uint32_t i = 0; i < 2; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_true(jobs[i].done && jobs[i].sample.pressed > 0);
    }
    assert_true(memcmp(corners, whole_corners, corner_count * sizeof *corners) == 0);
    assert_true(memcmp(tufts, whole_tufts, tuft_count * sizeof *tufts) == 0);
    free(whole_tufts);
    free(whole_corners);
    free(tufts);
    free(corners);
}

TEST(two_threads_give_the_bits_that_one_does)
{
    for (uint32_t style = 0; style < 2; style++) {
        gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
        params.style = style;
        meadow m = flat_meadow(&params, 10);
        for (uint32_t frame = 0; frame < 4; frame++) {
            for (uint32_t i = 0; i < 20; i++) {
                disturb(&m, 20 * frame + i, v3(0, 0, 0), 8);
            }
            assert_ok(gw_grass_step(m.grass, NULL));
            compare_with_two_threads(&m);
        }
        meadow_close(&m);
    }
}

/* A crowd that walks and jumps over blades and sprites. */
static uint64_t hash_after_trampling(const gw_jobs *jobs, float *walkers)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.density = 90;
    params.recovery_delay = 0.1f;
    params.recovery_time = 0.4f;
    lawn l = flat_lawn(&params, 10);
    params.style = GW_GRASS_SPRITE;
    gw_box box = box_around(v3(0, 0, 0), 3);
    assert_ok(gw_grass_scatter(l.m.grass, &params, &box, &l.m.field, NULL));
    assert_ok(gw_space_set_jobs(l.m.space, jobs, NULL));
    gw_random random = random_seeded(2);
    for (uint32_t tick = 0; tick < 40; tick++) {
        for (uint32_t i = 0; i < (tick % 8 ? 60 : 600); i++) {
            gw_vec3 at = random_point_in(&random, (gw_box){{-9, 0, -9}, {9, 0, 9}});
            gw_capsule body = body_at(at);
            if (i % 9) {
                gw_grass_queue_sweep(l.m.grass, &body, v3_scale(at, 0.02f));
            } else {
                gw_grass_queue_blast(l.m.grass, at, 1);
            }
        }
        lawn_run(&l, 1);
    }
    gw_grass_uniforms uniforms;
    assert_ok(gw_grass_draw_uniforms(l.m.grass, l.m.field, NULL, 1, &uniforms, NULL));
    memcpy(walkers, uniforms.values + 80, 32 * sizeof *walkers);
    uint64_t hash = gw_world_hash(l.world) + info_of(&l.m).active_count;
    lawn_close(&l);
    return hash;
}

TEST(threads_share_a_tick_s_presses_with_the_same_result)
{
    float alone[32], shared[32];
    uint64_t expected = hash_after_trampling(NULL, alone);
    for (uint32_t count = 2; count <= 3; count++) {
        workers *pool = workers_start(count);
        gw_jobs jobs = workers_hook(pool);
        assert_true(hash_after_trampling(&jobs, shared) == expected);
        assert_memory_equal(alone, shared, sizeof alone);
        assert_true(workers_loops(pool) >= 40);
        workers_stop(pool);
    }
}

/* Walkers mill about in thick grass, which rises again, and the world now and then goes back. */
static uint64_t hash_after_milling(bool knows_what_lies, uint32_t *known)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.density = 1000;
    params.recovery_delay = 0.3f;
    params.recovery_time = 0.4f;
    lawn l = flat_lawn(&params, 2);
    grass_field *field = &l.m.grass->fields[0];
    gw_random random = random_seeded(6);
    uint64_t hashes = 0;
    for (uint32_t round = 0; round < 150; round++) {
        if (round % 30 == 10) {
            assert_ok(gw_world_checkpoint(l.world, 1, NULL));
        } else if (round % 30 == 20) {
            assert_ok(gw_world_rewind(l.world, gw_world_tick(l.world) - 10, NULL));
        }
        for (uint32_t i = 0; i < 4; i++) {
            for (uint32_t chunk = 0; chunk < field->layout->chunk_count; chunk++) {
                field->lying[chunk] *= knows_what_lies;
                *known += field->lying[chunk] >> 16 != 0;
            }
            gw_vec3 at = random_point_in(&random, (gw_box){{-1, 0, -1}, {1, 0, 1}});
            gw_capsule body = body_at(at);
            assert_ok(random_below(&random, 20)
                          ? gw_grass_press(l.m.grass, &body, v3_scale(at, 0.05f), NULL)
                          : gw_grass_blast(l.m.grass, at, 1, NULL));
        }
        lawn_run(&l, 1);
        hashes = 31 * hashes + gw_world_hash(l.world);
    }
    lawn_close(&l);
    return hashes;
}

TEST(passing_over_chunks_that_lie_flat_changes_nothing)
{
    uint32_t known = 0;
    assert_true(hash_after_milling(true, &known) == hash_after_milling(false, &known));
    assert_true(known > 10000);
}

TEST(eight_lanes_press_to_the_same_bits_as_four)
{
#ifdef GW_AVX2
    if (!cpu_has_avx2()) {
        skip();
    }
    meadow m = flat_meadow(NULL, 0.9f);
    const grass_field *field = &m.grass->fields[0];
    uint32_t narrow[GW_CHUNK_TUFTS] = {0}, wide[GW_CHUNK_TUFTS] = {0}, pressed = 0;
    gw_random random = random_seeded(4);
    for (uint32_t round = 0; round < test_rounds(20000, 1000000); round++) {
        gw_box near = box_around(v3(0, 0, 0), 0.8f);
        stroke by = {.from = random_point_in(&random, near), .height = 0.6f, .grass_height = 0.7f};
        by.span = random_point_in(&random, near);
        by.heading = random_direction(&random);
        by.ruler_x = by.span.x * 2;
        by.ruler_z = by.span.z * 2;
        by.reach = random_range(&random, 0.1f, 1);
        by.softness = 3;
        by.is_low = round % 3 == 0;
        by.parting = 1.1f / by.reach;
        pressure four = {.turn = random_unit(&random), .stamp = (round * 48) & PRESS_STAMP_MASK};
        four.timing = gw_grass_timing(m.grass, field, 45.0 * round);
        pressure eight = four;
        gw_stroke_pressure(field->layout->chunks, &by, &four);
        gw_stroke_pressure_avx2(field->layout->chunks, &by, &eight);
        bool any = gw_apply_pressure(&four, narrow);
        assert_int_equal(gw_apply_pressure_avx2(&eight, wide), any);
        assert_memory_equal(narrow, wide, sizeof wide);
        assert_int_equal(gw_lying_word_avx2(&eight.timing, wide),
                         gw_lying_word(&four.timing, narrow));
        pressed += any;
    }
    assert_true(pressed > 5000);
    meadow_close(&m);
#else
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_tick_s_presses_with_the_same_result),
        cmocka_unit_test(passing_over_chunks_that_lie_flat_changes_nothing),
        cmocka_unit_test(eight_lanes_press_to_the_same_bits_as_four),
        cmocka_unit_test(two_threads_give_the_bits_that_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
