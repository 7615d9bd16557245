/* What version 2 of the format changes, and what version 1 keeps. */
#include "scenes.h"

#define BOX "'props': [{'name': 'box', 'position': [0, 0.5, 0]"

TEST(a_key_of_version_2_in_a_scene_of_version_1_says_which_version_it_needs)
{
    static const char *const cases[][2] = {
        {BOX ", 'absent': true}]", "props[0].absent: \"absent\" needs \"version\": 2"},
        {BOX "}], 'script': [{'do': 'add', 'who': 'box'}]", "script[0].do: \"add\" needs"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_not_opened(yard_scene(cases[i][0]), cases[i][1]);
        game_destroy(open_game(yard_scene_2(cases[i][0]), false));
    }
}

static gw_bake_params bake_of(const char *path)
{
    struct scene *scene = scene_read(path, NULL);
    assert_non_null(scene);
    gw_bake_params params;
    scene_bake_params(scene, &params);
    scene_destroy(scene);
    return params;
}

TEST(version_2_bakes_for_its_own_characters_unless_it_says_otherwise)
{
#define TWO_SIZES \
    "'characters': [{'position': [0, 0, 0], 'params': {'radius': 0.25, 'height': 3}}, " \
    "{'position': [2, 0, 0], 'params': {'radius': 0.6, 'height': 1.2, 'step_height': 0.7}}]"
    gw_bake_params fitted = bake_of(yard_scene_2(TWO_SIZES));
    assert_true(fitted.agent_radius == 0.25f && fitted.agent_height == 1.2f &&
                fitted.step_height == 0.7f);
    gw_bake_params told = bake_of(yard_scene_2(TWO_SIZES ", 'bake': {'agent_radius': 0.8}"));
    assert_true(told.agent_radius == 0.8f && told.agent_height == 1.2f);
    gw_bake_params released = bake_of(yard_scene(TWO_SIZES));
    assert_true(released.agent_radius == 0.5f && released.agent_height == 2 &&
                released.step_height == 0.4f);
}

TEST(play_that_uses_version_2_in_an_old_scene_is_saved_with_the_old_defaults)
{
    struct game *game = open_game(
        yard_scene("'characters': [{'name': 'hero', 'position': [0, 0, 0]}], " BOX "}], 'script': ["
                   "{'do': 'move', 'who': 'hero', 'velocity': [0, 0, -9]}, "
                   "{'do': 'remove', 'who': 'box'}, {'do': 'ignite', 'position': [1, 0, 1]}]"),
        false);
    run_until(game, 0.5);
    const char *path = scratch_path("played.json");
    assert_true(game_write(game, path, NULL));
    struct game *plain = open_game(path, false);
    assert_int_equal(plain->scene->version, 1);
    game_destroy(plain);

    struct scene_action add = {.verb = SCENE_ADD, .who = scene_find(game->scene, "box")};
    assert_true(game_act(game, &add, NULL));
    run_until(game, 1.5);
    path = scratch_path("played.json");
    assert_true(game_write(game, path, NULL));
    assert_int_equal(replay(path), gw_world_hash(game->world));
    game_destroy(game);
}

TEST(a_thing_of_each_kind_can_be_absent_and_come_and_go)
{
    static const char *const names[] = {"wall", "hero", "dummy", "box", "pit"};
    struct game *game = open_game(
        yard_scene_2("'parts': [{'name': 'wall', 'position': [4, 0.5, 0], 'absent': true}], "
                     "'characters': [{'name': 'hero', 'position': [0, 0, 3], 'absent': true}], "
                     "'targets': [{'name': 'dummy', 'position': [0, 1, 6], 'absent': true}], "
                     "'holes': [{'name': 'pit', 'position': [-6, 0, 6], 'absent': true}], " BOX
                     ", 'absent': true}]"),
        false);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        struct scene_action add = {.verb = SCENE_ADD, .who = scene_find(game->scene, names[i])};
        struct scene_action remove = {.verb = SCENE_REMOVE, .who = add.who};
        struct problem problem;
        assert_false(game_act(game, &remove, &problem));
        assert_non_null(strstr(problem.text, "is absent until an \"add\""));
        for (int round = 0; round < 2; round++) {
            assert_false(thing(game, names[i])->alive);
            expect(game_act(game, &add, &problem), "%s", problem.text);
            assert_false(game_act(game, &add, &problem));
            assert_non_null(strstr(problem.text, "is there already"));
            run_until(game, game_time(game) + 0.1);
            gw_vec3 given = game->scene->things[add.who].position;
            assert_near(thing(game, names[i])->pose.position.x, given.x, 0.01);
            assert_near(thing(game, names[i])->pose.position.z, given.z, 0.01);
            assert_true(game_act(game, &remove, NULL));
        }
    }
    game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_of_version_2_in_a_scene_of_version_1_says_which_version_it_needs),
        cmocka_unit_test(version_2_bakes_for_its_own_characters_unless_it_says_otherwise),
        cmocka_unit_test(play_that_uses_version_2_in_an_old_scene_is_saved_with_the_old_defaults),
        cmocka_unit_test(a_thing_of_each_kind_can_be_absent_and_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
