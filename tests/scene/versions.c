/* What version 2 of the format changes, and what version 1 keeps. */
#include "scenes.h"

#define BOX "'props': [{'name': 'box', 'position': [0, 0.5, 0]"

TEST(a_key_of_version_2_in_a_scene_of_version_1_says_which_version_it_needs)
{
    static const char *const cases[][2] = {
        {BOX ", 'absent': true}]", "props[0].absent: \"absent\" needs \"version\": 2"},
        {BOX "}], 'script': [{'do': 'add', 'who': 'box'}]", "script[0].do: \"add\" needs"},
        {BOX ", 'fuel': 2}]", "props[0].fuel: \"fuel\" needs"},
        {"'props': [{'position': [0, 0, 0], 'file': 'builtin:models/hay.obj'}]",
         "props[0].file: \"file\" needs"},
        {"'holes': [{'position': [0, 0, 0], 'team': 2}]", "holes[0].team: \"team\" needs"},
        {"'materials': {'stone': {'conducts': true}}",
         "materials.stone.conducts: \"conducts\" needs"},
        {"'tiles': []", "tiles: \"tiles\" needs"},
        {"'script': [{'do': 'smoke', 'position': [0, 0, 0], 'radius': 1, 'duration': 2}]",
         "script[0].duration: \"duration\" needs"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_not_opened(yard_scene(cases[i][0]), cases[i][1]);
        game_destroy(open_game(yard_scene_2(cases[i][0]), false));
    }
}

TEST(a_mistake_in_a_key_of_version_2_is_named_with_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {BOX ", 'stops': ['flame']}]", "stops[0]: \"flame\" is not one of"},
        {BOX ", 'fuel': -1}]", "props[0].fuel: -1 is out of range"},
        {BOX ", 'fuel': {'trail': 0}}]", "props[0].fuel: the key \"duration\" is missing"},
        {BOX ", 'scale': 2}]", "has a \"scale\" but no \"file\""},
        {BOX ", 'file': 'a.obj', 'shape': 'box'}]", "has both \"file\" and \"shape\""},
        {BOX ", 'file': 'builtin:none.obj'}]", "props[0].file: scenes/none.obj: is not in"},
        {BOX ", 'file': 'none.obj', 'absent': true}]", "props[0].file: "},
        {BOX "}], 'grass': [{'on': 'box'}]", "grass[0].on: must name a part or a tile"},
        {BOX "}], 'targets': [{'on': 'bo\\nx'}]", "unknown name \"bo?x\"; did you mean \"box\"?"},
        {"'targets': [{}]", "targets[0]: the key \"position\" is missing"},
        {"'grass': [{'min': [0, 0, 0]}]", "grass[0]: the key \"max\" is missing"},
        {"'parts': [{'position': [0, 0, 0], 'speed': 1}]", "has a \"speed\" but no \"travel\""},
        {BOX "}], 'script': [{'do': 'light', 'who': 'box'}]",
         "who: names a thing that has no \"fuel\""},
        {BOX "}], 'script': [{'do': 'go', 'who': 'box', 'to': [0, 0, 0]}]",
         "who: must name a character"},
        {"'script': [{'do': 'pour', 'position': [0, 0, 0], 'radius': 1}]",
         "the key \"liquid\" is missing"},
        {"'script': [{'do': 'save', 'min': [0, 0, 0]}]", "a region needs both"},
        {"'streaming': {'around': 'nobody', 'radius': 9}", "streaming.around: unknown name"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_not_opened(yard_scene_2(cases[i][0]), cases[i][1]);
    }
}

TEST(version_2_turns_on_every_rule_but_one_and_version_1_keeps_the_released_ones)
{
    gw_rule_params rules, released = GW_RULE_PARAMS_DEFAULT;
    struct game *game = open_game(yard_scene(""), false);
    game_get_group(game, SCENE_RULES, &rules);
    assert_memory_equal(&rules, &released, sizeof rules);
    game_destroy(game);

    game = open_game(yard_scene_2(""), false);
    assert_ok(gw_world_get_rules(game->world, &rules, NULL));
    const gw_param_table *table = gw_rule_params_table();
    for (const gw_param_info *row = table->params; row < table->params + table->count; row++) {
        uint32_t on;
        memcpy(&on, (const char *)&rules + row->offset, sizeof on);
        expect(row->kind != GW_PARAM_FLAG || on == (strcmp(row->name, "jumps_avoid_fire") != 0),
               "%s is %u", row->name, on);
    }
    game_destroy(game);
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
        cmocka_unit_test(a_mistake_in_a_key_of_version_2_is_named_with_its_place_and_cause),
        cmocka_unit_test(
            version_2_turns_on_every_rule_but_one_and_version_1_keeps_the_released_ones),
        cmocka_unit_test(version_2_bakes_for_its_own_characters_unless_it_says_otherwise),
        cmocka_unit_test(play_that_uses_version_2_in_an_old_scene_is_saved_with_the_old_defaults),
        cmocka_unit_test(a_thing_of_each_kind_can_be_absent_and_come_and_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
