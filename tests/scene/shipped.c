/* The scenes that come with the program do what they are there to show. */
#include "scene/vector.h"
#include "story.h"

#define SHIPPED(name) GW_SOURCE_DIR "/scenes/" name ".json"

static double time_of(const struct story *story, uint32_t type, const char *who)
{
    return first_of(story, type, who)->time;
}

TEST(on_the_farm_each_cause_leads_to_the_next_and_the_stone_house_stands)
{
    const struct story *story = tell(SHIPPED("farm"));
    assert_int_equal(first_of(story, GW_EVENT_DAMAGE, "wader")->core.index, GW_CAUSE_CURRENT);
    assert_true(time_of(story, GW_EVENT_CURRENT, NULL) <= time_of(story, GW_EVENT_FLAME_LIT, NULL));
    assert_true(time_of(story, GW_EVENT_FLAME_LIT, NULL) <
                time_of(story, GW_EVENT_IGNITED, "runner"));
    assert_int_equal(first_of(story, GW_EVENT_EXTINGUISHED, "runner")->core.source,
                     GW_EXTINGUISHER_WATER);
    assert_false(thing(story->game, "hay")->alive);
    assert_true(burnt_bounds(story).max.y > 4.4f);
    assert_true(probe_at(story, 0)->charred > 0.5f && probe_at(story, 1)->charred == 0);
}

TEST(on_the_causeway_the_way_breaks_open_and_burnt_grass_outlasts_its_tile)
{
    const struct story *story = tell(SHIPPED("causeway"));
    assert_true(time_of(story, GW_EVENT_BURNT_OUT, "gate") <
                time_of(story, GAME_EVENT_DIED, "wall"));
    assert_true(first_of(story, GW_EVENT_ARRIVED, "hero")->core.position.x > 72);
    assert_true(time_of(story, GAME_EVENT_TILE_OUT, "grove") <
                time_of(story, GAME_EVENT_TILE_IN, "grove"));
    assert_true(probe_at(story, 0)->burnt > 0.9f);
    assert_false(thing(story->game, "gate")->alive || thing(story->game, "wall")->alive);
}

TEST(in_the_chase_enemies_go_round_the_fire_and_over_the_gap_and_the_lift_takes_the_hero)
{
    const struct story *story = tell(SHIPPED("chase"));
    static const char *const enemies[] = {"blue", "green"};
    for (size_t i = 0; i < sizeof enemies / sizeof *enemies; i++) {
        assert_true(first_of(story, GW_EVENT_LAND, enemies[i])->core.position.z > 29);
        assert_near(damage_to(story, enemies[i]), 0, 0);
    }
    assert_near(end_of(story, "hero").y, 5.6, 0.1);
}

TEST(in_the_demo_an_enemy_jumps_the_gap_and_goes_round_a_fire_to_reach_the_hero)
{
    struct game *game = open_game(SHIPPED("demo"), false);
    run_until(game, 7);
    gw_fire_params small = GW_FIRE_PARAMS_DEFAULT;
    small.rings = 2;
    small.duration = 20;
    small.max_spread = 1;
    struct scene_action fire = {.verb = SCENE_IGNITE, .position = {1, 0, 17}};
    scene_params_differ(&fire.params, gw_fire_params_table(), &small, NULL);
    assert_true(game_act(game, &fire, NULL));
    run_until(game, 16);
    const struct game_thing *lookout = thing(game, "lookout");
    assert_true(lookout->pose.position.z < 24); /* It started at 33, beyond the gap. */
    assert_true(
        vec_length(vec_between(lookout->pose.position, thing(game, "hero")->pose.position)) < 3.5f);
    assert_near(lookout->damage, 0, 0);
    game_destroy(game);
}

TEST(in_the_town_every_bot_eats_and_the_rest_stays_standing)
{
    struct game *game = open_game(SHIPPED("town"), false);
    run_until(game, 10);
    uint32_t standing = 0;
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        const struct scene_thing *given = &game->scene->things[i];
        const struct game_thing *now = &game->things[i];
        expect(given->kind != SCENE_HOLE || now->eaten >= 3, "%s has eaten %u", given->name,
               now->eaten);
        standing += given->kind == SCENE_PROP && now->alive &&
                    vec_length(vec_between(given->position, now->pose.position)) < 0.05f;
    }
    assert_true(standing >= 280);
    game_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_farm_each_cause_leads_to_the_next_and_the_stone_house_stands),
        cmocka_unit_test(on_the_causeway_the_way_breaks_open_and_burnt_grass_outlasts_its_tile),
        cmocka_unit_test(
            in_the_chase_enemies_go_round_the_fire_and_over_the_gap_and_the_lift_takes_the_hero),
        cmocka_unit_test(
            in_the_demo_an_enemy_jumps_the_gap_and_goes_round_a_fire_to_reach_the_hero),
        cmocka_unit_test(in_the_town_every_bot_eats_and_the_rest_stays_standing),
    };
    return cmocka_run_group_tests(tests, NULL, forget_story);
}
