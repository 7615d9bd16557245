/* The designers' report of what can be reached. */
#include "reach/reach.h"

#include "arena.h"

static const struct reach_island *island_near(const struct reach *reach, float x)
{
    for (uint32_t i = 0; i < reach->island_count; i++) {
        if (fabsf(reach->islands[i].point.x - x) < 2) {
            return &reach->islands[i];
        }
    }
    expect(false, "there is no island at x = %g", x);
}

TEST(pads_are_graded_by_the_jumps_that_they_take_and_a_deep_one_is_a_trap)
{
    const gw_vec3 pads[] = {{0, 0, 0}, {8, 0, 0}, {22, 0, 0}, {30, 0, 0}, {-8, -25, 0}, {60, 0, 0}};
    const uint32_t grades[] = {REACH_ON_FOOT,      REACH_SINGLE_JUMPS, REACH_DOUBLE_JUMPS,
                               REACH_DOUBLE_JUMPS, REACH_SINGLE_JUMPS, REACH_NEVER};
    test_mesh mesh = {0};
    for (uint32_t i = 0; i < 6; i++) {
        mesh_pad(&mesh, pads[i].x - 2, -2, pads[i].x + 2, 2, pads[i].y);
    }
    gw_level *level = mesh_level(&mesh);
    struct scene *scene = scene_create("pads.obj");
    struct problem problem;
    struct reach reach;
    expect(reach_survey(scene, NULL, level, &pads[0], &reach, &problem), "%s", problem.text);
    assert_int_equal(reach.island_count, 6);
    for (uint32_t i = 0; i < 6; i++) {
        assert_int_equal(island_near(&reach, pads[i].x)->grade, grades[i]);
        assert_int_equal(island_near(&reach, pads[i].x)->is_trap, i == 4);
    }
    reach_free(&reach);
    assert_false(reach_survey(scene, NULL, level, &(gw_vec3){0, 0, 40}, &reach, &problem));
    scene_destroy(scene);
    gw_level_destroy(level);
    mesh_free(&mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pads_are_graded_by_the_jumps_that_they_take_and_a_deep_one_is_a_trap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
