/* Holes among storeys, lifts, streamed tiles, fire and each other. */
#include "scene/files.h"
#include "story.h"

#define SQUARE GW_SOURCE_DIR "/tests/scene/square.obj"
#define MODELS GW_SOURCE_DIR "/scenes/models/"
#define UPPER_FLOOR "'parts': [{'name': 'floor', 'size': [8, 0.2, 8], 'position': [0, 2.6, 0]}], "
#define STRONG "'depth': 4, 'suction': 12"

TEST(a_long_body_that_suction_sinks_is_swallowed_under_the_ground)
{
    const char *const bodies[] = {"'file': '" MODELS "bus.obj', 'position': [0, 0, 0]",
                                  "'size': [4, 0.3, 1.5], 'position': [0, 0.15, 0]"};
    for (uint32_t i = 0; i < 6; i++) {
        const struct story *story =
            tell(scene_on(floor_level(15),
                          "'duration': 6, 'props': [{%s}], 'holes': [{'position': [%g, 0, 0], "
                          "'params': {'radius': %g, " STRONG "}}]",
                          bodies[i / 3], 0.2 * (i % 3), i / 3 ? 0.9 : 1.55));
        float height = first_of(story, GW_EVENT_SWALLOW, NULL)->core.position.y;
        expect(height < -4, "case %u was swallowed at a height of %g", i, height);
    }
}

TEST(suction_does_not_raise_a_body_through_what_lies_on_it)
{
    const struct story *story = tell(scene_on(
        floor_level(15),
        "'duration': 5, 'props': [{'name': 'slab', 'size': [4, 0.3, 1.5], 'position': [0, 0.15, "
        "0]}, {'name': 'shed', 'size': [4, 2, 4], 'position': [0, 1.3, 0]}], 'holes': "
        "[{'position': [0, 0, 0], 'params': {'radius': 1.2, " STRONG "}}]"));
    assert_int_equal(count_of(story, GW_EVENT_SWALLOW, NULL), 0);
    assert_near(end_of(story, "slab").y, 0.15, 0.05);
}

TEST(overlapping_holes_take_a_footing_that_neither_would_alone)
{
    const double apart[] = {4.9, 5.2};
    for (uint32_t i = 0; i < 2; i++) {
        const struct story *story = tell(scene_on(
            floor_level(15),
            "'duration': 2, 'characters': [{'position': [0, 0, 0]}], 'holes': [{'team': 1, "
            "'position': [%g, 0, 0], 'params': {'radius': 5}}, {'team': 1, 'position': [%g, 0, 0], "
            "'params': {'radius': 5}}]",
            -apart[i], apart[i]));
        assert_int_equal(count_of(story, GW_EVENT_SWALLOW_CHARACTER, NULL), i == 0);
    }
}

TEST(whoever_is_in_a_swallowed_hole_falls_on_in_the_larger_one)
{
    const struct story *story = tell(scene_on(
        floor_level(15),
        "'duration': 2, 'characters': [{'position': [-0.4, 0, 0]}], 'holes': [{'position': [0, 0, "
        "0], 'params': {'radius': 1, 'depth': 4}}, {'name': 'large', 'position': [-6, 0, 0], "
        "'params': {'radius': 2.5, 'depth': 4}}], 'script': [{'at': 0.3, 'do': 'place', 'who': "
        "'large', 'position': [0, 0, 0]}]"));
    assert_true(first_of(story, GW_EVENT_SWALLOW_CHARACTER, "large")->core.position.y < -4);
}

TEST(a_fall_goes_on_when_its_hole_loses_its_floor)
{
    const struct story *story =
        tell(scene_on(floor_level(15), UPPER_FLOOR
                      "'duration': 0.4, 'characters': [{'name': 'c', 'position': [0, 2.7, 0]}], "
                      "'holes': [{'position': [0, 2.7, 0], 'params': {'radius': 1.2}}], 'script': "
                      "[{'at': 0.3, 'do': 'remove', 'who': 'floor'}]"));
    assert_int_equal(count_of(story, GW_EVENT_SWALLOW_CHARACTER, NULL), 0);
    assert_near(end_of(story, "c").y, 1.7, 0.7);
}

TEST(what_burns_in_a_shaft_does_no_harm_on_the_storey_below)
{
    const struct story *story = tell(
        scene_on(floor_level(15), UPPER_FLOOR
                 "'duration': 3, 'props': [{'name': 'torch', 'size': 0.6, 'position': [0, 3, "
                 "0], 'fuel': 9}], 'characters': [{'name': 'c', 'position': [0, 0, 0], 'fuel': "
                 "3, 'health': 100}], 'holes': [{'name': 'h', 'position': [-2.5, 2.7, 0], "
                 "'params': {'radius': 1.2, 'depth': 4}}], 'script': [{'do': 'light', 'who': "
                 "'torch'}, {'at': 1, 'do': 'place', 'who': 'h', 'position': [0, 2.7, 0]}]"));
    assert_int_equal(count_of(story, GW_EVENT_SWALLOW, "torch"), 1);
    assert_int_equal(count_of(story, GW_EVENT_IGNITED, "c"), 0);
    assert_near(damage_to(story, "c"), 0, 0);
}

TEST(a_tree_hangs_on_in_a_hole_that_only_rides_a_lift)
{
    const struct story *story = tell(scene_on(
        floor_level(15),
        "'duration': 6, 'parts': [{'size': [12, 0.2, 12], 'position': [0, 9.9, 0], 'travel': [0, "
        "20, 0], 'speed': 1}], 'props': [{'name': 'tree', 'file': '" MODELS "lime.obj', "
        "'position': [0, 10, 0]}], 'holes': [{'name': 'h', 'position': [0, 10, 0], 'params': "
        "{'radius': 1, 'depth': 4}}]"));
    assert_true(end_of(story, "h").y > 14);
    assert_true(end_of(story, "tree").y < end_of(story, "h").y - 1);
}

TEST(a_streamed_hole_keeps_its_growth_and_leaves_nothing_falling)
{
    const double times[] = {0.35, 0.6, 3};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        const struct story *story = tell(scene_on(
            SQUARE,
            "'duration': 6, 'kill_height': -20, 'streaming': {'around': 'eye', 'radius': 5}, "
            "'tiles': [{'file': '" SQUARE "', 'position': [8, 0, 0]}], 'targets': [{'name': 'eye', "
            "'position': [8, 5, 0]}], 'props': [{'size': 1, 'position': [8, 0.5, 0]}], 'holes': "
            "[{'name': 'h', 'position': [8, 0, 0], 'params': {'radius': 1.2, 'depth': 4}}], "
            "'script': [{'at': %g, 'do': 'place', 'who': 'eye', 'position': [-30, 5, 0]}, {'at': "
            "4, "
            "'do': 'place', 'who': 'eye', 'position': [8, 5, 0]}]",
            times[i]));
        assert_int_equal(count_of(story, GW_EVENT_SWALLOW, NULL), 1);
        assert_int_equal(count_of(story, GAME_EVENT_LOST, NULL), 0);
        assert_int_equal(count_of(story, GAME_EVENT_UNPLACED, NULL), 0);
        gw_hole_state hole;
        assert_ok(gw_hole_get_state(gw_world_hole(story->game->world),
                                    thing(story->game, "h")->handle, &hole, NULL));
        expect(times[i] < 3 || hole.radius > 1.22f, "its radius is %g", hole.radius);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_body_that_suction_sinks_is_swallowed_under_the_ground),
        cmocka_unit_test(suction_does_not_raise_a_body_through_what_lies_on_it),
        cmocka_unit_test(overlapping_holes_take_a_footing_that_neither_would_alone),
        cmocka_unit_test(whoever_is_in_a_swallowed_hole_falls_on_in_the_larger_one),
        cmocka_unit_test(a_fall_goes_on_when_its_hole_loses_its_floor),
        cmocka_unit_test(what_burns_in_a_shaft_does_no_harm_on_the_storey_below),
        cmocka_unit_test(a_tree_hangs_on_in_a_hole_that_only_rides_a_lift),
        cmocka_unit_test(a_streamed_hole_keeps_its_growth_and_leaves_nothing_falling),
    };
    return cmocka_run_group_tests(tests, NULL, forget_story);
}
