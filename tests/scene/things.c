/* Things in a shared space: their shapes, what they stop, what they ride, and systems left out. */
#include "story.h"

TEST(room_for_events_does_not_change_what_burns)
{
    uint64_t hashes[2];
    for (int roomy = 0; roomy < 2; roomy++) {
        const struct story *story = tell(scene_on(
            floor_level(30),
            "'duration': 2.5, 'config': {'max_events': %d}, 'grass': [{'min': [-4, -1, -12], "
            "'max': [14, 1, 6], 'params': {'density': 3}}], 'script': [{'do': 'ignite', "
            "'position': [5, 0, -3], 'params': {'rings': 6, 'ring_delay': 0}}]",
            roomy ? 20000 : 20));
        assert_int_equal(count_of(story, GW_EVENT_FULL, NULL) == 0, roomy);
        hashes[roomy] = gw_world_hash(story->game->world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(a_character_of_any_height_burns_in_a_fire_at_its_feet)
{
    const double heights[] = {0.7, 3.8, 9};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        const struct story *story = tell(scene_on(
            floor_level(10),
            "'duration': 1.5, 'characters': [{'name': 'it', 'position': [-1, 0, 1], "
            "'params': {'height': %g}}], 'script': [{'do': 'ignite', 'position': [0, 0, 0]}]",
            heights[i]));
        expect(damage_to(story, "it") > 0, "%g m tall, it is unhurt", heights[i]);
    }
}

TEST(a_part_never_hides_its_own_target)
{
    static const char *const ways[] = {
        "'team': 1}], 'targets': [{'name': 'far', 'position': [25, 1, 25]}]",
        "'color': '#808080'}], 'targets': [{'name': 'rider', 'on': 'crate'}]",
        "'color': '#808080'}], 'targets': [{'name': 'rider', 'on': 'crate', 'position': [0, 0, 0], "
        "'params': {'radius': 0.9}}]"};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        const char *who = i ? "rider" : "crate";
        const struct story *story = tell(scene_on(
            floor_level(30),
            "'duration': 2, 'parts': [{'name': 'crate', 'size': 1.2, 'position': [3, 0.6, 0], "
            "'rotation': [0, 35, 0], %s, 'script': [{'do': 'chain', 'from': [-2, 1, 0], 'to': "
            "'%s'}, {'at': 0.5, 'do': 'ignite', 'position': [1, 0, 0]}]",
            ways[i], who));
        assert_int_equal(count_of(story, GW_EVENT_CHAIN_HIT, who), 1);
        assert_int_equal(nth_of(story, GW_EVENT_DAMAGE, who, 1)->core.index, GW_CAUSE_FIRE);
    }
}

TEST(a_target_is_reached_by_its_shape_as_it_is_turned)
{
    for (int turned = 0; turned < 2; turned++) {
        const struct story *story = tell(scene_on(
            floor_level(30),
            "'duration': 1, 'targets': [{'name': 'log', 'position': [7, 0.3, 0], 'rotation': [0, "
            "%d, 0], 'params': {'shape': 'box', 'extent': [12, 0.6, 0.6]}}], 'script': [{'do': "
            "'ignite', 'position': [0, 0, 0], 'params': {'rings': 2}}]",
            90 * turned));
        assert_int_equal(damage_to(story, "log") > 0, !turned);
    }
}

TEST(a_target_rides_its_owner_and_comes_and_goes_with_it)
{
    struct game *game = open_game(
        scene_on(floor_level(30),
                 "'parts': [{'name': 'arm', 'position': [5, 2, 0], 'rotation': [0, 90, 0]}], "
                 "'targets': [{'name': 'tip', 'on': 'arm', 'position': [0, 1, 3]}], 'script': ["
                 "{'do': 'spin', 'who': 'arm', 'velocity': [0, 90, 0]}, "
                 "{'at': 1, 'do': 'remove', 'who': 'arm'}, {'at': 2, 'do': 'add', 'who': 'arm'}]"),
        false);
    const struct game_thing *tip = thing(game, "tip");
    assert_near(tip->pose.position.x, 8, 0.001);
    run_until(game, 1);
    assert_near(tip->pose.position.x, 5, 0.01);
    assert_near(tip->pose.position.y, 3, 0.01);
    assert_near(tip->pose.position.z, -3, 0.01);
    run_until(game, 1.5);
    assert_false(tip->alive);
    run_until(game, 2.5);
    assert_true(tip->alive);
    assert_near(tip->pose.position.x, 8, 0.001);
    game_destroy(game);
}

TEST(a_thing_stops_only_what_its_list_names)
{
    static const char *const lists[] = {"'walkers'", "'flames'", "'bottles'", "'sight', 'bolts'"};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++) {
        const struct story *story = tell(scene_on(
            floor_level(12),
            "'duration': 2, 'parts': [{'name': 'fence', 'size': [0.2, 12, 30], 'position': [0, 5, "
            "0], 'stops': [%s]}], 'characters': [{'name': 'walker', 'position': [-2, 0, 9], "
            "'team': 4}], 'targets': [{'name': 'burnt', 'position': [1.6, 0.3, 0], 'team': 8}, "
            "{'name': 'struck', 'position': [2, 1, -9], 'team': 2}], 'script': ["
            "{'do': 'move', 'who': 'walker', 'velocity': [3, 0, 0]}, "
            "{'do': 'ignite', 'position': [-1, 0, 0], 'params': {'rings': 4, 'teams': 8}}, "
            "{'do': 'throw', 'from': [-2, 2, -9], 'velocity': [9, 0, 0], 'params': {'rings': 1, "
            "'teams': 16}}, {'do': 'chain', 'from': [-2, 1, -9], 'to': 'struck', 'params': "
            "{'teams': 2}}]",
            lists[i]));
        assert_int_equal(end_of(story, "walker").x < 0, i == 0);
        assert_int_equal(damage_to(story, "burnt") == 0, i == 1);
        assert_int_equal(count_of(story, GW_EVENT_BOTTLE_BREAK, "fence"), i == 2);
        assert_int_equal(count_of(story, GW_EVENT_CHAIN_MISSED, NULL), i == 3);
    }
}

TEST(a_part_breaks_when_its_health_is_spent)
{
    const struct story *story = tell(scene_on(
        floor_level(12),
        "'duration': 2, 'chain': {'damage': 30, 'hops': 1}, 'parts': [{'name': 'wall', 'size': "
        "[0.4, 4, 9], 'position': [0, 2, 0], 'health': 50}], 'targets': [{'name': 'behind', "
        "'position': [3, 1, 0]}], 'script': [{'do': 'chain', 'from': [-3, 1, 0], 'to': 'wall'}, "
        "{'at': 0.5, 'do': 'chain', 'from': [-3, 1, 0], 'to': 'wall'}, "
        "{'at': 1, 'do': 'chain', 'from': [-3, 1, 0], 'to': 'behind'}]"));
    assert_near(first_of(story, GAME_EVENT_DIED, "wall")->time, 0.5, 0.05);
    assert_near(damage_to(story, "behind"), 30, 0);
}

TEST(a_scene_runs_with_only_the_systems_that_it_names)
{
    const struct story *story = tell(scene_on(
        floor_level(12),
        "'duration': 1, 'systems': ['fire'], 'parts': [{'position': [5, 1, 0]}], 'script': "
        "[{'do': 'ignite', 'position': [0, 0, 0]}, {'at': 1, 'do': 'probe', 'position': [0, 0, "
        "0]}]"));
    assert_true(probe_at(story, 0)->burning);
    assert_null(gw_world_grass(story->game->world));
    struct game_snapshot *snapshot = game_save(story->game);
    assert_true(game_restore(story->game, snapshot, NULL));
    game_snapshot_destroy(snapshot);

    assert_not_opened(scene_on(YARD, "'systems': ['fire'], 'holes': [{'position': [0, 0, 0]}]"),
                      "holes[0]: needs \"hole\", which \"systems\" leaves out");
    assert_not_opened(scene_on(YARD, "'config': {'systems': 2}, 'script': [{'do': 'ignite', "
                                     "'position': [0, 0, 0]}]"),
                      "script[0]: needs \"fire\"");
}

TEST(a_prop_takes_the_shape_of_its_model_about_its_origin)
{
    const struct story *story = tell(
        scene_on(floor_level(20),
                 "'duration': 4, 'props': [{'name': 'post', 'file': '%s', 'position': [0, 0, 0]}, "
                 "{'name': 'large', 'file': '%s', 'scale': 4, 'position': [9, 0, 0]}], 'holes': "
                 "[{'position': "
                 "[0, 0, 0], 'params': {'radius': 0.5, 'depth': 4}}, {'position': [9, 0, 0], "
                 "'params': {'radius': 0.5}}]",
                 GW_SOURCE_DIR "/scenes/models/lamp_post.obj",
                 GW_SOURCE_DIR "/scenes/models/lamp_post.obj"));
    assert_int_equal(count_of(story, GW_EVENT_SWALLOW, "post"), 1);
    assert_true(thing(story->game, "large")->alive);
    assert_near(end_of(story, "large").y, 0, 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(room_for_events_does_not_change_what_burns),
        cmocka_unit_test(a_character_of_any_height_burns_in_a_fire_at_its_feet),
        cmocka_unit_test(a_part_never_hides_its_own_target),
        cmocka_unit_test(a_target_is_reached_by_its_shape_as_it_is_turned),
        cmocka_unit_test(a_target_rides_its_owner_and_comes_and_goes_with_it),
        cmocka_unit_test(a_thing_stops_only_what_its_list_names),
        cmocka_unit_test(a_part_breaks_when_its_health_is_spent),
        cmocka_unit_test(a_scene_runs_with_only_the_systems_that_it_names),
        cmocka_unit_test(a_prop_takes_the_shape_of_its_model_about_its_origin),
    };
    return cmocka_run_group_tests(tests, NULL, forget_story);
}
