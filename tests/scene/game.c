/* Running a scene: its script, its events, recording and going back. */
#include "base/random.h"
#include "scenes.h"
#include "support/levels.h"

#include <stdio.h>

TEST(entries_run_in_order_of_time_and_then_of_the_file)
{
    struct game *game = open_game(yard_scene("'duration': 1, 'script': ["
                                             "{'at': 1, 'do': 'probe', 'position': [4, 0, 0]}, "
                                             "{'at': 0.1, 'do': 'probe', 'position': [1, 0, 0]},"
                                             "{'at': 0.105, 'do': 'probe', 'position': [3, 0, 0]}, "
                                             "{'at': 0.1, 'do': 'probe', 'position': [2, 0, 0]},"
                                             "{'at': 1.1, 'do': 'probe', 'position': [5, 0, 0]}]"),
                                  false);
    const struct log *probes = collect(game, GAME_EVENT_PROBE);
    assert_int_equal(probes->count, 4);
    for (uint32_t i = 0; i < 4; i++) {
        assert_near(probes->events[i].core.position.x, i + 1, 0);
        assert_int_equal(probes->events[i].core.tick, ((uint32_t[]){6, 6, 7, 60})[i]);
    }
    assert_null(game->navmesh);
    game_destroy(game);
}

#define SHEET(y) "v -9 " y " -9\nv -9 " y " 9\nv 9 " y " 9\nv 9 " y " -9\nf -4 -3 -2 -1\n"

static uint32_t flames_above_zero(const char *level, double y)
{
    scratch_text("sheets.obj", "%s", level);
    struct game *game = open_game(
        scratch_json(
            "sheets.json",
            "{'version': 1, 'level': 'sheets.obj', 'duration': 1, 'script': [{'do': "
            "'ignite', 'position': [0, %g, 0], 'params': {'pattern': 'spokes', 'rings': 1}}]}",
            y),
        false);
    const struct log *lit = collect(game, GW_EVENT_FLAME_LIT);
    uint32_t count = 0;
    for (uint32_t i = 0; i < lit->count; i++) {
        count += lit->events[i].core.position.y > 0;
    }
    game_destroy(game);
    return count;
}

TEST(a_point_just_under_the_ground_is_on_it_unless_that_would_cross_into_a_room)
{
    assert_int_equal(flames_above_zero(SHEET("0"), -0.05), 6);
    assert_int_equal(flames_above_zero(SHEET("0") SHEET("-0.2") SHEET("3"), -0.05), 6);
    assert_int_equal(flames_above_zero(SHEET("0") SHEET("-3") SHEET("3"), -0.0004), 6);
    assert_int_equal(flames_above_zero(SHEET("0") SHEET("-0.5"), -0.002), 0);
    assert_int_equal(flames_above_zero(SHEET("0") SHEET("3"), -0.002), 0);
    assert_int_equal(flames_above_zero(SHEET("0") SHEET("-3"), -0.002), 0);
}

TEST(things_and_actions_typed_just_under_the_ground_work)
{
    struct game *game = open_game(
        yard_scene("'duration': 2, 'targets': [{'name': 'dummy', 'position': [2, -0.01, 0]}], "
                   "'props': [{'name': 'crate', 'size': 0.6, 'position': [15, -0.01, 15]}], "
                   "'script': [{'do': 'chain', 'from': [0, -0.01, 0]}]"),
        false);
    assert_int_equal(collect(game, GW_EVENT_CHAIN_HIT)->count, 1);
    assert_near(thing(game, "crate")->pose.position.y, 0.3, 0.01);
    game_destroy(game);

    game =
        open_game(yard_scene("'duration': 1, 'script': [{'do': 'ignite', 'position': [0, 0, 5]}, "
                             "{'at': 0.5, 'do': 'probe', 'position': [1, -0.01, 5]}, "
                             "{'at': 0.6, 'do': 'smoke', 'position': [0, -0.01, 5], 'radius': 4}, "
                             "{'at': 0.7, 'do': 'probe', 'position': [1, 0, 5]}]"),
                  false);
    const struct log *probes = collect(game, GAME_EVENT_PROBE);
    assert_true(probes->events[0].probe.burning && !probes->events[1].probe.burning);
    game_destroy(game);
}

TEST(an_action_on_what_is_gone_is_skipped_and_changes_nothing)
{
#define REMOVED \
    "'duration': 1, 'characters': [{'name': 'a', 'position': [0, 0, 0]}], 'script': [{'do': " \
    "'remove', 'who': 'a'}"
    uint64_t plain = replay(yard_scene(REMOVED "]"));
    struct game *game =
        open_game(yard_scene(REMOVED ", {'at': 0.5, 'do': 'jump', 'who': 'a'},"
                                     "{'at': 0.5, 'do': 'remove', 'who': 'a'}, {'at': 0.5, 'do': "
                                     "'bolt', 'from': [0, 5, 0], 'to': 'a'},"
                                     "{'at': 0.5, 'do': 'ignite', 'position': [0, 50, 0]}]"),
                  false);
    run_until(game, 0.51);
    assert_int_equal(game->event_count, 4);
    assert_int_equal(game->events[3].core.type, GAME_EVENT_SKIPPED);
    assert_string_equal(game->events[0].reason, "\"a\" is gone by then");
    run_until(game, 1);
    assert_int_equal(gw_world_hash(game->world), plain);
    game_destroy(game);
}

TEST(a_chain_names_characters_props_and_targets_and_keeps_to_its_teams)
{
    struct game *game = open_game(
        yard_scene("'duration': 2,"
                   "'characters': [{'name': 'a', 'position': [2, 0, 0]}, {'name': 'friend', "
                   "'position': [1, 0, 1], 'team': 2}],"
                   "'props': [{'name': 'b', 'position': [4, 0.5, 0], 'health': 28}], 'targets': "
                   "[{'name': 'c', 'position': [6, 1, 0]}],"
                   "'script': [{'do': 'chain', 'from': [0, 1, 0], 'params': {'teams': 1}}]"),
        false);
    const struct log *hits = collect(game, GW_EVENT_CHAIN_HIT);
    assert_int_equal(hits->count, 3);
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(game->scene->things[hits->events[i].subject].name[0], "abc"[i]);
    }
    assert_near(thing(game, "a")->damage, 40, 0);
    assert_true(thing(game, "a")->alive && !thing(game, "b")->alive);
    game_destroy(game);
}

TEST(every_verb_does_its_work)
{
    struct game *game = open_game(EVERYTHING, false);
    assert_int_equal(collect(game, GAME_EVENT_SKIPPED)->count, 0);
    assert_near(thing(game, "lift")->pose.position.y, 0.1 + 0.5 * 2.85, 1e-3);
    assert_near(thing(game, "props[2]")->pose.position.y, 0.7 + 0.5 * 2.85, 0.05);
    assert_near(thing(game, "second")->pose.position.z, 2 + 2.85, 1e-3);
    assert_near(thing(game, "gate")->angles.y, 30 + 90 * 1.85, 1e-2);
    assert_near(thing(game, "hero")->pose.position.z, 9, 1e-3);
    assert_near(thing(game, "ball")->pose.position.z, 9, 0.01);
    assert_int_equal(thing(game, "pit")->eaten, 1);
    assert_false(thing(game, "crate")->alive || thing(game, "gate")->alive);
    gw_character_params hero;
    assert_true(game_get_params(game, scene_find(game->scene, "hero"), &hero));
    assert_true(hero.gravity == 14 && hero.buffer_time == 0.2f && hero.stage_count == 3);
    gw_rule_params rules;
    game_get_group(game, SCENE_RULES, &rules);
    assert_true(rules.jumps_avoid_fire && rules.wind.x == 1);
    gw_grass_sample mown, burnt;
    assert_ok(gw_grass_sample_at(gw_world_grass(game->world), (gw_vec3){2, 0, 2}, 0, &mown, NULL));
    assert_ok(
        gw_grass_sample_at(gw_world_grass(game->world), (gw_vec3){-2, 0, 2}, 0, &burnt, NULL));
    assert_true(mown.cut > 0.9f && burnt.burnt > 0.9f);
    float stone;
    assert_ok(gw_fire_get_flammability(gw_world_fire(game->world), 1, &stone, NULL));
    assert_near(stone, 0, 0);
    game_destroy(game);
}

TEST(a_camera_passes_through_its_shots)
{
    struct game *game =
        open_game(yard_scene("'camera': {'path': ["
                             "{'at': 1, 'position': [0, 2, 5], 'target': [0, 0, 0]}, {'at': 2, "
                             "'position': [4, 2, 5], 'target': [0, 0, 0]},"
                             "{'at': 4, 'position': [12, 2, 5], 'target': [0, 0, 0]}, {'at': 4, "
                             "'position': [-9, 2, 5], 'target': [0, 0, 0]}]}"),
                  false);
    static const double expected[][2] = {{0.5, 0}, {1.5, 2}, {2, 4}, {3.5, 10}, {4, -9}, {5, -9}};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        run_until(game, expected[i][0]);
        assert_near(game_camera(game, 1).position.x, expected[i][1], 1e-4);
    }
    game_destroy(game);
}

TEST(the_world_grows_to_hold_the_scene)
{
    const char *path = yard_scene("");
    FILE *file = fopen(path, "r+");
    fseek(file, -1, SEEK_END);
    fputs(", \"duration\": 0.1, \"script\": [", file);
    for (int i = 0; i < 600; i++) {
        fprintf(file, "%s{\"do\": \"bolt\", \"from\": [0, 1, 0], \"to\": [1, 1, 0]}", i ? "," : "");
    }
    fputs("]}", file);
    fclose(file);
    struct game *game = open_game(path, false);
    assert_int_equal(collect(game, GW_EVENT_BOLT)->count, 600);
    game_destroy(game);
}

TEST(a_navmesh_from_a_file_takes_the_place_of_a_baked_one)
{
    scratch_text("strip.obj", "v 0 0 0\nv 0 0 2\nv 9 0 2\nv 9 0 0\nusemtl area3\nf 1 2 3 4\n");
    struct game *game =
        open_game(scratch_json("nav.json",
                               "{'version': 1, 'level': {'file': '%s', 'navmesh': 'strip.obj'},"
                               "'characters': [{'position': [4, 0, 5]}]}",
                               YARD),
                  false);
    assert_near(game->things[0].pose.position.z, 2, 0.02);
    gw_nav_point under;
    assert_ok(gw_navmesh_nearest(game->navmesh, (gw_vec3){1, 0, 1}, 1, GW_ALL_AREAS, &under, NULL));
    assert_int_equal(under.area, 3);
    game_destroy(game);
}

TEST(only_the_part_of_a_level_that_is_asked_for_is_baked)
{
    struct game *game = open_game(
        scratch_json("part.json",
                     "{'version': 1, 'characters': [{'position': [4, 0, 5]}],"
                     "'level': {'file': '%s', 'bake_min': [0, -1, 0], 'bake_max': [11, 5, 7]}}",
                     YARD),
        false);
    gw_navmesh_info info;
    assert_ok(gw_navmesh_get_info(game->navmesh, &info, NULL));
    assert_near(info.walkable_area, 10 * 6, 8);
    assert_true(info.bounds.min.x > 0 && info.bounds.max.z < 7);
    game_destroy(game);
}

/* Returns whether the scene was accepted. One that is refused must say where. */
static bool run_with_limit(const char *format, const gw_param_info *row, double limit)
{
    char value[128], keys[1024];
    bool vector = row->kind == GW_PARAM_VEC3 || row->kind == GW_PARAM_COLOR;
    snprintf(value, sizeof value, vector ? "{'%s': [%.10g, %.10g, %.10g]}" : "{'%s': %.10g}",
             row->name, limit, limit, limit);
    snprintf(keys, sizeof keys, format, value);
    struct problem problem;
    struct game *game =
        game_open(yard_scene(keys), &(struct game_options){.quiet = true}, &problem);
    expect(game || strstr(problem.text, "[0]: "), "%s", problem.text);
    if (game) {
        run_until(game, 0.3);
        struct game_snapshot *snapshot = game_save(game);
        expect(game_restore(game, snapshot, &problem), "%s: %s", value, problem.text);
        game_snapshot_destroy(snapshot);
    }
    bool accepted = game != NULL;
    game_destroy(game);
    return accepted;
}

TEST(every_parameter_runs_at_both_of_its_limits)
{
#define DUMMY "'targets': [{'position': [1, 1, -4]}], 'script': [{"
#define JUMPS \
    "'bake': {'cell_size': 0.5}, 'script': [{'do': 'jump', 'who': 'a'}], 'characters': [{'name': " \
    "'a', 'position': [0, 0, 0], "
    const struct {
        const gw_param_table *table;
        const char *format;
    } uses[] = {
        {gw_fire_params_table(), DUMMY "'do': 'ignite', 'position': [0, 0, -5], 'params': %s}]"},
        {gw_bolt_params_table(), DUMMY "'do': 'chain', 'from': [0, 1, 0], 'params': %s}]"},
        {gw_chain_params_table(), DUMMY "'do': 'chain', 'from': [0, 1, 0], 'params': %s}]"},
        {gw_character_params_table(), JUMPS "'params': %s}]"},
        {gw_stage_params_table(), JUMPS "'params': {'stages': [%s]}}]"},
        {gw_hole_params_table(),
         "'props': [{'position': [0, 0.5, 0]}], 'holes': [{'position': [0, 0, 0], 'params': %s}]"},
        {gw_grass_params_table(), "'grass': [{'min': [0, -1, 0], 'max': [2, 1, 2], 'params': %s}]"},
    };
    uint32_t tried = 0, accepted = 0;
    for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
        for (uint32_t row = 0; row < uses[i].table->count; row++) {
            const gw_param_info *info = &uses[i].table->params[row];
            if (info->kind != GW_PARAM_ENUM) {
                accepted += run_with_limit(uses[i].format, info, info->min);
                accepted += run_with_limit(uses[i].format, info, info->max);
                tried += 2;
            }
        }
    }
    expect(accepted + 5 >= tried, "only %u of %u scenes were accepted", accepted, tried);
}

/* Any verb on anything, as a player might; many cannot be done. */
static void act_at_random(struct game *game, gw_random *random)
{
    struct scene_action action = {.verb = random_below(random, SCENE_VERB_COUNT)};
    gw_vec3 point = random_point_in(random, (gw_box){{-9, 0, -5}, {9, 0.5f, 9}});
    uint32_t who = random_below(random, game->scene->thing_count);
    action.who = who;
    action.position = point;
    action.direction = action.velocity = random_point_in(random, (gw_box){{-4, 0, -4}, {4, 3, 4}});
    action.radius = 1.5f;
    if (action.verb == SCENE_THROW || action.verb == SCENE_BOLT || action.verb == SCENE_CHAIN) {
        action.from = (struct scene_place){SCENE_AT_THING, who, {0, 0, 0}};
        action.to = (struct scene_place){action.verb == SCENE_BOLT ? SCENE_AT_POINT : SCENE_NOWHERE,
                                         0, point};
    } else if (action.verb == SCENE_GO || action.verb == SCENE_CHASE) {
        uint32_t quarry = random_below(random, game->scene->thing_count);
        action.to = (struct scene_place){action.verb == SCENE_GO ? SCENE_AT_POINT : SCENE_AT_THING,
                                         quarry, point};
    } else if (action.verb == SCENE_POUR) {
        action.liquid = random_below(random, 2);
    } else if (action.verb == SCENE_TUNE) {
        gw_rule_params rules, changed;
        game_get_group(game, SCENE_RULES, &rules);
        changed = rules;
        changed.bodies_are_targets ^= 1;
        action.group = SCENE_RULES;
        scene_params_differ(&action.params, gw_rule_params_table(), &changed, &rules);
    } else if (action.verb == SCENE_REMOVE && random_below(random, 4)) {
        return;
    }
    uint32_t recorded = game->scene->action_count;
    uint64_t before = gw_world_hash(game->world);
    if (!game_act(game, &action, NULL)) {
        assert_int_equal(game->scene->action_count, recorded);
        assert_int_equal(gw_world_hash(game->world), before);
    }
}

static void play_at_random(struct game *game, gw_random *random, uint32_t ticks)
{
    for (uint32_t i = 0; i < ticks; i++) {
        game_step(game);
        game_finish(game);
        while (random_below(random, 3) == 0) {
            act_at_random(game, random);
        }
    }
}

TEST(recorded_play_replays_to_the_same_hash_even_after_going_back)
{
    for (uint32_t seed = 0; seed < test_rounds(7, 90); seed++) {
        gw_random random = random_seeded(seed);
        const char *const scenes[] = {EVERYTHING_2, EVERYTHING, yard_scene("")};
        struct game *game = open_game(scenes[seed % 3], true);
        play_at_random(game, &random, 40);
        struct game_snapshot *snapshot = game_save(game);
        play_at_random(game, &random, 60);
        uint64_t ahead = gw_world_hash(game->world);

        assert_true(game_restore(game, snapshot, NULL));
        run_until(game, 100 / 60.0);
        game_finish(game);
        assert_int_equal(gw_world_hash(game->world), ahead);

        assert_true(game_restore(game, snapshot, NULL));
        game_branch(game);
        play_at_random(game, &random, 100);
        struct problem problem;
        expect(game_write(game, scratch_path("played.json"), &problem), "%s", problem.text);
        assert_int_equal(replay(scratch_path("played.json")), gw_world_hash(game->world));
        game_snapshot_destroy(snapshot);
        game_destroy(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_run_in_order_of_time_and_then_of_the_file),
        cmocka_unit_test(
            a_point_just_under_the_ground_is_on_it_unless_that_would_cross_into_a_room),
        cmocka_unit_test(things_and_actions_typed_just_under_the_ground_work),
        cmocka_unit_test(an_action_on_what_is_gone_is_skipped_and_changes_nothing),
        cmocka_unit_test(a_chain_names_characters_props_and_targets_and_keeps_to_its_teams),
        cmocka_unit_test(every_verb_does_its_work),
        cmocka_unit_test(a_camera_passes_through_its_shots),
        cmocka_unit_test(the_world_grows_to_hold_the_scene),
        cmocka_unit_test(a_navmesh_from_a_file_takes_the_place_of_a_baked_one),
        cmocka_unit_test(only_the_part_of_a_level_that_is_asked_for_is_baked),
        cmocka_unit_test(every_parameter_runs_at_both_of_its_limits),
        cmocka_unit_test(recorded_play_replays_to_the_same_hash_even_after_going_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
