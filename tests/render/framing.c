/* The camera that is chosen for a scene that has none. */
#include "render/framing.h"
#include "set.h"

#include "base/vec.h"
#include "launch/launch.h"
#include "support/levels.h"
#include "support/oracle.h"

#include <stdio.h>

#define ASPECT ((float)PICTURE_WIDTH / PICTURE_HEIGHT)

static bool shows(const camera *view, const oracle *truth, gw_vec3 point)
{
    gw_vec3 at = project(view, point);
    return at.z > 0 && fabsf(at.x) < 1 && fabsf(at.y) < 1 &&
           !oracle_blocked(truth, view->eye, point);
}

static test_mesh room_with_a_screen(const placement *at)
{
    test_mesh mesh = {0};
    mesh_box(&mesh, (gw_vec3){-9, 0, -9}, (gw_vec3){9, 3.5f, 9});
    mesh_box(&mesh, (gw_vec3){-5, 0, 2}, (gw_vec3){5, 3.5f, 2.2f});
    mesh_place(&mesh, at);
    return mesh;
}

TEST(it_finds_a_view_under_a_ceiling_and_round_a_wall)
{
    for (uint32_t seed = 0; seed < test_rounds(12, 200); seed++) {
        placement at = placement_seeded(seed);
        gw_vec3 a = place_point(&at, (gw_vec3){-2, 1, 0}), b = place_point(&at, (gw_vec3){2, 1, 1});
        char keys[256];
        snprintf(keys, sizeof keys,
                 "'targets': [{'position': [%f, %f, %f]}, {'position': [%f, %f, %f]}]", a.x, a.y,
                 a.z, b.x, b.y, b.z);
        test_mesh level = room_with_a_screen(&at), copy = room_with_a_screen(&at);
        struct game *game = set_open(&level, keys, 0);
        oracle *truth = oracle_create(&copy);
        camera view = framing_choose(game, 0, ASPECT);
        expect(shows(&view, truth, a) && shows(&view, truth, b), "seed %u hides a target", seed);
        oracle_destroy(truth);
        mesh_free(&copy);
        game_destroy(game);
    }
}

TEST(it_shows_where_a_thrown_bottle_lands_before_and_after)
{
    /* From 1 m up at 10 m/s along and 5 up, it falls for 1.19 s. */
    const gw_vec3 landing = {11.9f, 0.3f, 0};
    for (int seconds = 0; seconds <= 2; seconds += 2) {
        test_mesh level = {0};
        mesh_floor(&level, 30, 0);
        struct game *game = set_open(&level,
                                     "'targets': [{'name': 'a', 'position': [0, 1, 0]}],"
                                     "'script': [{'do': 'throw', 'from': 'a', 'velocity': [10, 5, "
                                     "0], 'params': {'rings': 2}}]",
                                     seconds);
        camera view = framing_choose(game, 2, ASPECT);
        gw_vec3 at = project(&view, landing);
        assert_true(at.z > 0 && fabsf(at.x) < 1 && fabsf(at.y) < 1);
        game_destroy(game);
    }
}

TEST(it_shows_the_figure_and_the_hole_on_each_real_level)
{
    for (int i = 0; i < REAL_LEVEL_COUNT; i++) {
        test_mesh mesh = {0};
        if (!real_level_load(real_level_names[i], &mesh)) {
            continue;
        }
        struct problem problem;
        struct game *game = game_open(real_level_path(real_level_names[i]),
                                      &(struct game_options){.quiet = true}, &problem);
        expect(game, "%s", problem.text);
        while (game_time(game) < game->scene->poster) {
            game_step(game);
        }
        oracle *truth = oracle_create(&mesh);
        camera view = framing_choose(game, game->scene->poster, ASPECT);
        for (uint32_t thing = 0; thing < game->scene->thing_count; thing++) {
            uint32_t kind = game->scene->things[thing].kind;
            gw_vec3 point = game->things[thing].pose.position;
            point.y += kind == SCENE_HOLE ? 0.2f : 1;
            expect((kind != SCENE_CHARACTER && kind != SCENE_HOLE) || shows(&view, truth, point),
                   "%s hides %s", real_level_names[i], game->scene->things[thing].name);
        }
        oracle_destroy(truth);
        mesh_free(&mesh);
        game_destroy(game);
    }
}

TEST(a_ray_through_a_pixel_projects_back_onto_it)
{
    camera view = {{3, 4, 5}, {-1, 1, 0}, 60};
    gw_vec3 at = project(&view, v3_add(view.eye, camera_ray(&view, ASPECT, 0.7f, -0.4f)));
    assert_near(at.x, 0.7, 1e-4);
    assert_near(at.y, -0.4, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_a_view_under_a_ceiling_and_round_a_wall),
        cmocka_unit_test(it_shows_where_a_thrown_bottle_lands_before_and_after),
        cmocka_unit_test(it_shows_the_figure_and_the_hole_on_each_real_level),
        cmocka_unit_test(a_ray_through_a_pixel_projects_back_onto_it),
    };
    return cmocka_run_group_tests(tests, set_build, set_strike);
}
