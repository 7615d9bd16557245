/* Fuel, liquids, current, routes and bots, as a scene asks for them. */
#include "scene/vector.h"
#include "story.h"

TEST(oil_carries_fire_along_its_trail_as_far_as_water)
{
    for (int wet = 0; wet < 2; wet++) {
        const struct story *story = tell(scene_on(
            floor_level(40),
            "'duration': 14, 'script': [{'do': 'pour', 'liquid': 'oil', 'position': [0, 0, 0], "
            "'to': [-14, 0, 14], 'radius': 0.7}, {'at': 0.5, 'do': 'pour', 'liquid': 'water', "
            "'position': [%d, 0, 7], 'radius': 2}, {'at': 1, 'do': 'probe', 'position': [-12, 0, "
            "12]}, {'at': 1, 'do': 'probe', 'position': [-7, 0, 7]}, {'at': 1, 'do': 'ignite', "
            "'position': [0, 0, 0], 'params': {'rings': 1}}]",
            wet ? -7 : 20));
        assert_true(probe_at(story, 0)->oil > 0.5f);
        assert_int_equal(probe_at(story, 1)->wet > 0.5f, wet);
        assert_near(burnt_bounds(story).max.z, wet ? 6 : 14.3, 1.2);
    }
}

TEST(a_material_with_fuel_burns_to_the_top_and_is_left_charred)
{
    const struct story *story = tell(scene_on(
        floor_level(20),
        "'duration': 30, 'materials': {'timber': {'fuel': 3}}, 'parts': [{'size': [0.3, 7, 2], "
        "'position': [1, 3.5, 0], 'material': 'timber'}, {'size': [0.3, 7, 2], 'position': [-1, "
        "3.5, "
        "0]}], 'script': [{'do': 'ignite', 'position': [0, 0, 0], 'params': {'rings': 2}}, "
        "{'at': 30, 'do': 'probe', 'position': [0.8, 6.5, 0]}, "
        "{'at': 30, 'do': 'probe', 'position': [-0.8, 6.5, 0]}]"));
    assert_true(probe_at(story, 0)->charred > 0.9f && probe_at(story, 1)->charred == 0);
}

TEST(props_and_parts_that_burn_out_are_removed_and_others_stay)
{
    const struct story *story = tell(scene_on(
        floor_level(20),
        "'duration': 4, 'parts': [{'name': 'part', 'position': [2, 0.5, 0], 'fuel': 1}], 'props': "
        "[{'name': 'prop', 'position': [-2, 0.5, 0], 'fuel': 2}, {'name': 'stone', 'position': [0, "
        "0.5, 2]}], 'targets': [{'name': 'target', 'position': [0, 0.3, -2], 'fuel': 1.5}], "
        "'script': [{'do': 'ignite', 'position': [0, 0, 0], 'params': {'rings': 3}}]"));
    const struct {
        const char *name;
        double fuel;
        bool stays;
    } burnt[] = {{"part", 1, false}, {"prop", 2, false}, {"target", 1.5, true}};
    for (size_t i = 0; i < sizeof burnt / sizeof *burnt; i++) {
        double lit = first_of(story, GW_EVENT_IGNITED, burnt[i].name)->time;
        assert_near(first_of(story, GW_EVENT_BURNT_OUT, burnt[i].name)->time, lit + burnt[i].fuel,
                    0.05);
        assert_int_equal(thing(story->game, burnt[i].name)->alive, burnt[i].stays);
    }
    assert_int_equal(count_of(story, GW_EVENT_IGNITED, "stone"), 0);
}

TEST(current_reaches_whoever_stands_on_the_metal_that_is_struck)
{
    const struct story *story = tell(scene_on(
        floor_level(20),
        "'duration': 1.5, 'materials': {'steel': {'conducts': true}}, 'parts': [{'size': [12, 0.1, "
        "1], 'position': [0, 0.05, 0], 'material': 'steel'}], 'targets': [{'name': 'on', "
        "'position': [5, 0.4, 0]}, {'name': 'off', 'position': [5, 0.3, 2.5]}], 'script': [{'do': "
        "'bolt', 'from': [-5, 6, 0], 'to': [-5, 0.1, 0]}]"));
    assert_int_equal(first_of(story, GW_EVENT_DAMAGE, "on")->core.index, GW_CAUSE_CURRENT);
    assert_near(damage_to(story, "off"), 0, 0);
}

TEST(a_bottle_fizzles_in_smoke_for_as_long_as_that_lingers)
{
    const struct story *story = tell(scene_on(
        floor_level(20),
        "'duration': 4, 'script': [{'do': 'smoke', 'position': [0, 0, 0], 'radius': 3, 'duration': "
        "2}, {'at': 1, 'do': 'throw', 'from': [0, 5, 0], 'velocity': [0, -20, 0]}, "
        "{'at': 2.5, 'do': 'throw', 'from': [0, 5, 0], 'velocity': [0, -20, 0]}]"));
    assert_int_equal(count_of(story, GW_EVENT_FIZZLE, NULL), 1);
    assert_true(first_of(story, GW_EVENT_FLAME_LIT, NULL)->time > 2.5);
}

#define ISLANDS \
    "v -9 0 -4\nv -9 0 4\nv 0 0 4\nv 0 0 -4\nf -4 -3 -2 -1\nv 3 1 -4\nv 3 1 4\nv 9 1 4\nv 9 1 " \
    "-4\n" \
    "f -4 -3 -2 -1\nv 40 0 -4\nv 40 0 4\nv 48 0 4\nv 48 0 -4\nf -4 -3 -2 -1\n"

TEST(every_go_ends_in_arrived_or_no_route_unless_it_is_replaced)
{
    const struct story *story = tell(scene_on(
        scratch_text("islands.obj", ISLANDS),
        "'duration': 9, 'characters': [{'name': 'near', 'position': [-6, 0, -2]}, {'name': 'far', "
        "'position': [-6, 0, 0]}, {'name': 'fickle', 'position': [-6, 0, 2]}], 'script': ["
        "{'do': 'go', 'who': 'near', 'to': [6, 1, -2], 'speed': 5}, "
        "{'do': 'go', 'who': 'far', 'to': [44, 0, 0]}, {'do': 'go', 'who': 'fickle', 'to': [6, 1, "
        "2]}, "
        "{'at': 0.5, 'do': 'move', 'who': 'fickle', 'velocity': [0, 0, 0]}]"));
    assert_true(count_of(story, GW_EVENT_JUMP, "near") >= 1);
    assert_near(first_of(story, GW_EVENT_ARRIVED, "near")->core.position.x, 6, 1);
    assert_int_equal(count_of(story, GW_EVENT_NO_ROUTE, "far"), 1);
    assert_int_equal(
        count_of(story, GW_EVENT_ARRIVED, NULL) + count_of(story, GW_EVENT_NO_ROUTE, NULL), 2);
}

TEST(a_chase_follows_its_quarry_over_a_gap_and_back)
{
    const struct story *story =
        tell(scene_on(scratch_text("islands.obj", ISLANDS),
                      "'duration': 10, 'characters': [{'name': 'hound', 'position': [-6, 0, 0]}, "
                      "{'name': 'hare', "
                      "'position': [7, 1, 0]}], 'script': [{'do': 'chase', 'who': 'hound', 'to': "
                      "'hare', 'speed': "
                      "5}, {'at': 4.5, 'do': 'place', 'who': 'hare', 'position': [-8, 0, 3]}]"));
    assert_near(first_of(story, GW_EVENT_LAND, "hound")->core.position.y, 1, 0.1);
    assert_true(vec_length(vec_between(end_of(story, "hound"), end_of(story, "hare"))) < 2.3f);
}

TEST(a_bot_hunts_props_and_people_and_spares_its_own_team)
{
    for (int team = 1; team <= 2; team++) {
        const struct story *story = tell(scene_on(
            floor_level(12),
            "'duration': 14, 'holes': [{'name': 'bot', 'position': [0, 0, 0], 'bot': true, 'team': "
            "1, "
            "'params': {'radius': 1.5}}, {'name': 'small', 'position': [-5, 0, 5], 'team': %d, "
            "'params': {'radius': 0.4}}], 'props': [{'name': 'box', 'size': 0.6, 'position': [6, "
            "0.3, 2]}], 'characters': [{'name': 'idler', 'position': [2, 0, -6]}]",
            team));
        assert_int_equal(count_of(story, GW_EVENT_SWALLOW, "box"), 1);
        assert_int_equal(count_of(story, GW_EVENT_SWALLOW_CHARACTER, "idler"), 1);
        assert_false(thing(story->game, "idler")->alive);
        assert_int_equal(thing(story->game, "small")->alive, team == 1);
    }
}

TEST(setting_a_grown_holes_radius_to_its_first_shrinks_it)
{
    const struct story *story = tell(scene_on(
        floor_level(12),
        "'duration': 6, 'holes': [{'name': 'pit', 'position': [0, 0, 0], 'params': {'radius': 1, "
        "'growth': 2}}], 'props': [{'size': 0.8, 'position': [0, 0.4, 0]}], 'script': [{'at': 3, "
        "'do': 'set', 'who': 'pit', 'params': {'radius': 1}}]"));
    assert_true(first_of(story, GW_EVENT_SWALLOW, "pit")->core.amount > 1.1f);
    gw_hole_state hole;
    assert_ok(gw_hole_get_state(gw_world_hole(story->game->world),
                                thing(story->game, "pit")->handle, &hole, NULL));
    assert_near(hole.radius, 1, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(oil_carries_fire_along_its_trail_as_far_as_water),
        cmocka_unit_test(a_material_with_fuel_burns_to_the_top_and_is_left_charred),
        cmocka_unit_test(props_and_parts_that_burn_out_are_removed_and_others_stay),
        cmocka_unit_test(current_reaches_whoever_stands_on_the_metal_that_is_struck),
        cmocka_unit_test(a_bottle_fizzles_in_smoke_for_as_long_as_that_lingers),
        cmocka_unit_test(every_go_ends_in_arrived_or_no_route_unless_it_is_replaced),
        cmocka_unit_test(a_chase_follows_its_quarry_over_a_gap_and_back),
        cmocka_unit_test(a_bot_hunts_props_and_people_and_spares_its_own_team),
        cmocka_unit_test(setting_a_grown_holes_radius_to_its_first_shrinks_it),
    };
    return cmocka_run_group_tests(tests, NULL, forget_story);
}
