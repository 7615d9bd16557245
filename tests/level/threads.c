/* One batch of rays spread over two threads by index range. Also run under ThreadSanitizer. */
#include "base/vec.h"
#include "support/levels.h"
#include "support/test.h"

#include <pthread.h>

#define RAY_COUNT 20000

typedef struct job {
    const gw_level *level;
    const gw_ray *rays;
    gw_hit *hits;
    uint32_t first, count;
    gw_result result;
} job;

static void *run_job(void *context)
{
    job *work = context;
    work->result =
        gw_level_raycast_range(work->level, work->rays, work->hits, work->first, work->count, NULL);
    return NULL;
}

TEST(two_threads_give_the_hits_of_one)
{
    static gw_ray rays[RAY_COUNT];
    static gw_hit hits[RAY_COUNT];
    gw_random random = random_seeded(1);
    gw_box room = box_around(v3(0, 0, 0), 20);
    test_mesh mesh = {0};
    for (int i = 0; i < 300; i++) {
        gw_box crate = box_around(random_point_in(&random, room), 1);
        mesh_box(&mesh, crate.min, crate.max);
    }
    /* A heap too dense for the lists of a batch. */
    for (int i = 0; i < 400; i++) {
        mesh_box(&mesh, v3(0, 0, 0), random_point_in(&random, box_around(v3(4, 4, 4), 1)));
    }
    gw_level *level = mesh_level(&mesh);
    for (int i = 0; i < RAY_COUNT; i++) {
        rays[i].from = random_point_in(&random, room);
        /* Short rays, with long ones and ones of no length among them. */
        rays[i].to =
            random_point_in(&random, box_around(rays[i].from, i % 5 ? 2 : (float)(i % 3) * 15));
    }

    job jobs[2] = {{level, rays, hits, 0, 7001}, {level, rays, hits, 7001, RAY_COUNT - 7001}};
    pthread_t other;
    assert_int_equal(pthread_create(&other, NULL, run_job, &jobs[1]), 0);
    run_job(&jobs[0]);
    pthread_join(other, NULL);
    assert_ok(jobs[0].result);
    assert_ok(jobs[1].result);

    uint32_t found = 0;
    for (int i = 0; i < RAY_COUNT; i++) {
        gw_hit alone;
        assert_ok(gw_level_raycast(level, rays[i].from, rays[i].to, &alone, NULL));
        assert_memory_equal(&hits[i], &alone, sizeof alone);
        found += alone.hit;
    }
    assert_true(found > RAY_COUNT / 20);
    gw_level_destroy(level);
    mesh_free(&mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_threads_give_the_hits_of_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
