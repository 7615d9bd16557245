/* The hook for a job system. ThreadSanitizer runs this too. */
#include "melee.h"
#include "support/test.h"
#include "support/workers.h"

TEST(any_number_of_threads_gives_the_same_hash)
{
    uint64_t hashes[3];
    for (uint32_t run = 0; run < 3; run++) {
        plot place = melee_open(600, NULL);
        workers *pool = workers_start(1 + run * run);
        gw_jobs jobs = workers_hook(pool);
        assert_ok(gw_space_set_jobs(place.space, run ? &jobs : NULL, NULL));
        for (int tick = 0; tick < 100; tick++) {
            melee_tick(&place);
        }
        hashes[run] = gw_world_hash(place.world);
        assert_int_equal(hashes[run], hashes[0]);
        assert_true(run == 0 || workers_loops(pool) >= 100);
        workers_stop(pool);
        plot_close(&place);
    }
}

TEST(a_hook_that_is_incomplete_is_refused)
{
    plot place = plot_open(0, NULL, NULL);
    workers *pool = workers_start(1);
    gw_jobs jobs = workers_hook(pool);
    jobs.worker_count = 0;
    assert_refused(gw_space_set_jobs(place.space, &jobs, &error), GW_ERROR_INVALID, "worker_count");
    jobs.finish = NULL;
    assert_refused(gw_space_set_jobs(place.space, &jobs, &error), GW_ERROR_INVALID, "jobs");
    workers_stop(pool);
    plot_close(&place);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_gives_the_same_hash),
        cmocka_unit_test(a_hook_that_is_incomplete_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
