/* A job system's use: each thread takes a range of chunks. */
#include "meadow.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_threads_give_the_bits_that_one_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
