/* A level that moves, breaks and streams, and saved games. */
#include "scene/files.h"
#include "scene/vector.h"
#include "story.h"

#define SQUARE GW_SOURCE_DIR "/tests/scene/square.obj"
/* A floor in two halves, with a gap from x = 2 to 8 and another floor 6 m under that. */
#define GAPPED \
    "v -9 0 -9\nv -9 0 9\nv 2 0 9\nv 2 0 -9\nf -4 -3 -2 -1\nv 8 0 -9\nv 8 0 9\nv 14 0 9\n" \
    "v 14 0 -9\nf -4 -3 -2 -1\nv -9 -6 -9\nv -9 -6 9\nv 14 -6 9\nv 14 -6 -9\nf -4 -3 -2 -1\n"

TEST(a_fire_is_the_same_on_a_floor_of_any_size)
{
    const char *const script = "'script': [{'do': 'ignite', 'position': [-7, 0, 2]}]";
    uint32_t usual =
        count_of(tell(scene_on(floor_level(40), "%s", script)), GW_EVENT_FLAME_LIT, NULL);
    assert_true(usual > 300);
    for (int half = 700; half < 20000; half *= 5) {
        const struct story *story = tell(scene_on(floor_level(half), "%s", script));
        assert_near(count_of(story, GW_EVENT_FLAME_LIT, NULL), usual, 0.03 * usual);
    }
}

TEST(a_bottle_breaks_on_the_near_side_of_a_thin_wall_that_comes_at_it)
{
    for (int start = 0; start < 8; start++) {
        const struct story *story = tell(scene_on(
            floor_level(30),
            "'duration': 0.6, 'parts': [{'name': 'wall', 'size': [6, 6, 0.02], 'position': [0, 3, "
            "%g]}], 'script': [{'do': 'move', 'who': 'wall', 'velocity': [0, 0, -14]}, {'do': "
            "'throw', 'from': [0, 3, 0], 'velocity': [0, 1, 9], 'params': {'rings': 1}}]",
            4 + 0.05 * start));
        assert_true(first_of(story, GW_EVENT_BOTTLE_BREAK, "wall")->core.vector.z < -0.9f);
    }
}

TEST(a_bottle_breaks_on_props_and_people_unless_the_rule_is_off)
{
    for (int on = 0; on < 2; on++) {
        const struct story *story = tell(scene_on(
            floor_level(30),
            "'duration': 1.5, 'rules': {'bottles_hit_things': %d}, 'props': [{'name': 'drum', "
            "'shape': 'cylinder', 'size': 2, 'position': [0, 1, -4]}], 'characters': [{'name': "
            "'thrower', 'position': [0, 0, 0]}, {'name': 'victim', 'position': [-3, 0, 0]}], "
            "'script': [{'do': 'throw', 'from': 'thrower', 'velocity': [0, 1, -15]}, "
            "{'do': 'throw', 'from': 'thrower', 'velocity': [-15, 1, 0]}]",
            on));
        assert_int_equal(count_of(story, GW_EVENT_BOTTLE_BREAK, NULL), 2);
        assert_int_equal(count_of(story, GW_EVENT_BOTTLE_BREAK, "drum"), on);
        assert_int_equal(count_of(story, GW_EVENT_BOTTLE_BREAK, "victim"), on);
    }
}

TEST(nobody_lands_or_stays_on_a_floor_that_has_gone)
{
    const double times[] = {0.15, 0.5, 1.5};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        const struct story *story = tell(scene_on(
            scratch_text("gapped.obj", GAPPED),
            "'duration': 4, 'parts': [{'name': 'trap', 'size': [6, 0.2, 18], 'position': [5, -0.1, "
            "0]}], 'characters': [{'name': 'c', 'position': [0, 0, 0]}], 'script': [{'do': 'jump', "
            "'who': 'c', 'to': [5, 0, 0]}, {'at': %g, 'do': 'remove', 'who': 'trap'}]",
            times[i]));
        assert_near(first_of(story, GW_EVENT_JUMP, "c")->core.vector.x, 5, 0.5);
        gw_vec3 end = end_of(story, "c");
        expect(fabsf(end.y + 6) < 0.1f || (fabsf(end.y) < 0.1f && fabsf(end.x - 5) >= 3),
               "with the floor gone at %g s it ends at %g, %g", times[i], end.x, end.y);
    }
}

TEST(what_stood_on_a_tile_falls_with_it_and_is_lost_under_the_kill_height)
{
    const struct story *story = tell(scene_on(
        SQUARE, "'duration': 4, 'kill_height': -10, 'tiles': [{'name': 'a', 'file': '" SQUARE
                "', 'position': [8, 0, 0]}], "
                "'characters': [{'name': 'c', 'position': [9, 0, 0]}], 'props': [{'name': 'box', "
                "'position': [9, 0.5, 2]}, {'name': 'safe', 'position': [0, 0.5, 0]}], "
                "'script': [{'at': 1.5, 'do': 'remove', 'who': 'a'}]"));
    assert_near(first_of(story, GAME_EVENT_LOST, "c")->time, 1.5 + sqrt(2 * 10 / 15.0), 0.1);
    assert_int_equal(count_of(story, GAME_EVENT_LOST, "box"), 1);
    assert_true(thing(story->game, "safe")->alive);
}

TEST(fire_passes_a_wall_that_breaks_before_it_arrives)
{
    for (int breaks = 0; breaks < 2; breaks++) {
        const struct story *story = tell(scene_on(
            floor_level(30),
            "'duration': 4, 'parts': [{'name': 'wall', 'size': [50, 30, 0.2], 'position': [0, 14, "
            "-5]}], 'script': [{'do': 'ignite', 'position': [0, 0, 0], 'params': {'ring_delay': "
            "0.3}}, {'at': %g, 'do': 'remove', 'who': 'wall'}]",
            breaks ? 0.3 : 4));
        assert_int_equal(burnt_bounds(story).min.z < -6, breaks);
    }
}

TEST(a_fire_lights_on_top_of_a_decal)
{
    const struct story *story = tell(
        scene_on(scratch_text("decal.obj",
                              "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\nv -1 0.0004 -1\n"
                              "v -1 0.0004 2\nv 2 0.0004 2\nv 2 0.0004 -1\nf 5 6 7 8\n"),
                 "'duration': 1, 'script': [{'do': 'ignite', 'position': [0.5, 0, 0.5]}]"));
    assert_true(count_of(story, GW_EVENT_FLAME_LIT, NULL) > 50 && burnt_bounds(story).min.y >= 0);
}

TEST(no_grass_grows_through_a_road_that_lies_flush_on_the_ground)
{
    const struct story *story = tell(scene_on(
        scratch_text("road.obj", "v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nusemtl soil\nf 1 2 3 4\n"
                                 "v -9 0 1\nv -9 0 5\nv 9 0 5\nv 9 0 1\nusemtl lane\nf 5 6 7 8\n"),
        "'duration': 0.2, 'materials': {'lane': {'grass': false}}, 'grass': [{'min': [-5, -1, -5], "
        "'max': [5, 1, 5]}], 'script': [{'do': 'cut', 'position': [0, 0, 0], 'radius': 6}, "
        "{'at': 0.2, 'do': 'probe', 'position': [0, 0, -3]}, "
        "{'at': 0.2, 'do': 'probe', 'position': [0, 0, 3]}]"));
    assert_true(probe_at(story, 0)->cut > 0.9f && probe_at(story, 1)->cut == 0);
}

TEST(a_lift_turns_back_from_someone_under_it)
{
    struct game *game = open_game(
        scene_on(floor_level(12),
                 "'parts': [{'name': 'lift', 'size': [8, 0.2, 8], 'position': [0, 4, 0], 'travel': "
                 "[0, -3.9, 0], 'wait': 0}], 'characters': [{'name': 'c', 'position': [0, 0, 0]}]"),
        false);
    run_until(game, 1);
    assert_near(thing(game, "lift")->pose.position.y, 2, 0.05);
    run_until(game, 2);
    assert_true(thing(game, "lift")->pose.position.y > 3.5f);
    assert_near(vec_length(thing(game, "c")->pose.position), 0, 0.01);
    game_destroy(game);
}

TEST(a_lift_carries_a_character_a_prop_and_its_grass_up_and_down)
{
    struct game *game = open_game(
        scene_on(floor_level(12),
                 "'parts': [{'name': 'lift', 'size': [4, 0.2, 4], 'position': [3, 0.1, 0], "
                 "'travel': [0, 3, 0], 'speed': 1.5, 'wait': 2}], 'characters': [{'name': 'rider', "
                 "'position': [0, 0, 0]}], 'props': [{'name': 'box', 'size': 0.4, 'position': [4, "
                 "0.4, 1.4]}], 'grass': [{'on': 'lift'}], 'script': [{'do': 'move', 'who': "
                 "'rider', 'velocity': [3, 0, 0]}, {'at': 1, 'do': 'move', 'who': 'rider', "
                 "'velocity': [0, 0, 0]}, {'at': 1, 'do': 'cut', 'position': [3, 0.2, -1], "
                 "'radius': 0.6}]"),
        false);
    const double stops[][2] = {{1.9, 0.2}, {3, 1.7}, {5, 3.2}, {9, 0.2}};
    for (size_t i = 0; i < sizeof stops / sizeof *stops; i++) {
        run_until(game, stops[i][0]);
        float deck = (float)stops[i][1];
        assert_near(thing(game, "lift")->pose.position.y, deck - 0.1, 0.03);
        assert_near(thing(game, "rider")->pose.position.y, deck, 0.06);
        assert_near(thing(game, "box")->pose.position.y, deck + 0.2, 0.08);
        gw_grass_sample grass;
        assert_ok(gw_grass_sample_at(gw_world_grass(game->world), (gw_vec3){3, deck, -1}, 0, &grass,
                                     NULL));
        assert_true(grass.cut > 0.5f);
    }
    game_destroy(game);
}

#define ROW_OF_TILES \
    "'tiles': [{'name': 'a', 'file': '" SQUARE \
    "', 'position': [8, 0, 0]}, {'name': 'b', 'file': '" SQUARE \
    "', 'position': [16, 0, 0]}, {'name': 'c', 'file': '" SQUARE "', 'position': [24, 0, 0]}], "

TEST(fire_walkers_and_holes_cross_the_seams_of_tiles)
{
    const struct story *story = tell(scene_on(
        SQUARE, ROW_OF_TILES
        "'duration': 6, 'characters': [{'name': 'walker', 'position': [0, 0, 2.5]}], 'holes': "
        "[{'name': 'pit', 'position': [0, 0, -2], 'params': {'radius': 0.8}}], 'script': [{'do': "
        "'go', 'who': 'walker', 'to': [26, 0, 2.5], 'speed': 6}, {'do': 'move', 'who': 'pit', "
        "'velocity': [4, 0, 0]}, {'at': 4.5, 'do': 'ignite', 'position': [8, 0, 0]}]"));
    assert_int_equal(count_of(story, GW_EVENT_ARRIVED, "walker"), 1);
    assert_int_equal(count_of(story, GW_EVENT_JUMP, "walker"), 0);
    assert_near(end_of(story, "pit").x, 24, 0.3);
    gw_box burnt = burnt_bounds(story);
    assert_true(burnt.min.x < 2 && burnt.max.x > 14);
}

TEST(a_streamed_tile_comes_back_as_it_was_left_with_what_stood_on_it)
{
    const struct story *story = tell(scene_on(
        SQUARE, ROW_OF_TILES
        "'duration': 3, 'streaming': {'around': 'eye', 'radius': 5}, 'targets': [{'name': 'eye', "
        "'position': [24, 5, 0]}], 'props': [{'name': 'box', 'size': 0.5, 'position': [22, 0.25, "
        "-3]}], 'grass': [{'on': 'c', 'params': {'density': 6}}], 'script': ["
        "{'at': 0.1, 'do': 'burn', 'position': [25, 0, 2], 'radius': 1}, "
        "{'at': 0.1, 'do': 'pour', 'liquid': 'oil', 'position': [26, 0, -2], 'radius': 1}, "
        "{'at': 0.1, 'do': 'place', 'who': 'box', 'position': [23, 0.25, -3]}, "
        "{'at': 1, 'do': 'place', 'who': 'eye', 'position': [0, 5, 0]}, "
        "{'at': 1.5, 'do': 'probe', 'position': [26, 0, -2]}, "
        "{'at': 2, 'do': 'place', 'who': 'eye', 'position': [24, 5, 0]}, "
        "{'at': 3, 'do': 'probe', 'position': [25, 0, 2]}, "
        "{'at': 3, 'do': 'probe', 'position': [26, 0, -2]}, "
        "{'at': 3, 'do': 'probe', 'position': [21, 0, 2]}]"));
    assert_near(first_of(story, GAME_EVENT_TILE_OUT, "a")->time, 0, 0);
    assert_near(first_of(story, GAME_EVENT_TILE_OUT, "c")->time, 1, 0.001);
    assert_near(first_of(story, GAME_EVENT_TILE_IN, "c")->time, 2, 0.001);
    assert_true(probe_at(story, 0)->oil == 0 && probe_at(story, 2)->oil > 0.5f);
    assert_true(probe_at(story, 1)->burnt > 0.9f && probe_at(story, 3)->burnt == 0);
    assert_int_equal(count_of(story, GAME_EVENT_UNPLACED, NULL), 0);
    assert_near(end_of(story, "box").x, 23, 0.01);
    assert_near(end_of(story, "box").y, 0.25, 0.02);
}

#define LAWN "'grass': [{'min': [-8, -1, -8], 'max': [8, 1, 8], 'params': {'density': 5}}], "

TEST(a_load_puts_back_its_region_and_leaves_the_rest)
{
    const struct story *story = tell(scene_on(
        floor_level(12), LAWN
        "'duration': 1, 'script': [{'do': 'cut', 'position': [-4, 0, 0], 'radius': 1}, "
        "{'at': 0.2, 'do': 'save', 'slot': 3, 'min': [-8, -1, -8], 'max': [0, 1, 8]}, "
        "{'at': 0.4, 'do': 'cut', 'position': [0, 0, 5], 'radius': 5}, "
        "{'at': 0.6, 'do': 'load', 'slot': 3}, {'at': 1, 'do': 'probe', 'position': [-4, 0, 0]}, "
        "{'at': 1, 'do': 'probe', 'position': [-2, 0, 5]}, {'at': 1, 'do': 'probe', 'position': "
        "[2, 0, 5]}]"));
    assert_true(probe_at(story, 0)->cut > 0.9f);
    assert_true(probe_at(story, 1)->cut == 0 && probe_at(story, 2)->cut > 0.9f);
    struct problem problem;
    assert_false(game_act(story->game, &(struct scene_action){.verb = SCENE_LOAD}, &problem));
    assert_string_equal(problem.text, "load: nothing is saved in slot 0");
}

TEST(a_saved_game_loads_into_a_patched_scene_and_reports_what_has_no_place)
{
    const struct story *story = tell(scene_on(
        floor_level(12), LAWN "'duration': 0.5, 'script': [{'do': 'burn', 'position': [-4, 0, 0], "
                              "'radius': 2}, {'do': 'burn', 'position': [5, 0, 0], 'radius': 2}]"));
    assert_true(game_write_saved_game(story->game, scratch_path("ground.save"), NULL));
    story = tell(scene_on(
        floor_level(15),
        "'duration': 0.5, 'saved_game': 'ground.save', 'parts': [{'position': [-7, "
        "0.5, 6]}], 'grass': [{'min': [-9, -1, -8], 'max': [1, 1, 8], 'params': "
        "{'density': 9}}], 'script': [{'at': 0.5, 'do': 'probe', 'position': [-4, 0, 0]}]"));
    assert_true(probe_at(story, 0)->burnt > 0.9f);
    const gw_event *lost = &first_of(story, GAME_EVENT_UNPLACED, NULL)->core;
    assert_true(lost->index == GW_UNPLACED_GRASS && lost->position.x > 1 && lost->amount > 0);

    scratch_text("ground.save", "not a saved game at all, but long enough to be read as one");
    assert_not_opened(scene_on(YARD, "'saved_game': 'ground.save'"), "saved_game: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fire_is_the_same_on_a_floor_of_any_size),
        cmocka_unit_test(a_bottle_breaks_on_the_near_side_of_a_thin_wall_that_comes_at_it),
        cmocka_unit_test(a_bottle_breaks_on_props_and_people_unless_the_rule_is_off),
        cmocka_unit_test(nobody_lands_or_stays_on_a_floor_that_has_gone),
        cmocka_unit_test(what_stood_on_a_tile_falls_with_it_and_is_lost_under_the_kill_height),
        cmocka_unit_test(fire_passes_a_wall_that_breaks_before_it_arrives),
        cmocka_unit_test(a_fire_lights_on_top_of_a_decal),
        cmocka_unit_test(no_grass_grows_through_a_road_that_lies_flush_on_the_ground),
        cmocka_unit_test(a_lift_turns_back_from_someone_under_it),
        cmocka_unit_test(a_lift_carries_a_character_a_prop_and_its_grass_up_and_down),
        cmocka_unit_test(fire_walkers_and_holes_cross_the_seams_of_tiles),
        cmocka_unit_test(a_streamed_tile_comes_back_as_it_was_left_with_what_stood_on_it),
        cmocka_unit_test(a_load_puts_back_its_region_and_leaves_the_rest),
        cmocka_unit_test(a_saved_game_loads_into_a_patched_scene_and_reports_what_has_no_place),
    };
    return cmocka_run_group_tests(tests, NULL, forget_story);
}
