/* Hazards are never late and not wildly early, and everything here rolls back. */
#include "yard.h"

#include <string.h>

#define WATCHERS 24u
#define RUN_TICKS 720u
#define ASK_TICKS 90u

static gw_hazard hazards[20000];
static uint8_t snapshot[8 << 20];

static uint32_t find(const yard *scene, gw_box box, float seconds, uint32_t teams)
{
    uint32_t count;
    assert_ok(
        gw_world_find_hazards(scene->world, &box, seconds, teams, hazards, 20000, &count, NULL));
    for (uint32_t i = 0; i < count; i++) {
        assert_true(box_overlaps(hazards[i].bounds, box) && hazards[i].delay <= seconds);
        assert_true(i == 0 || hazards[i - 1].delay <= hazards[i].delay);
    }
    return count;
}

static const gw_box GROUND = {{-9, 0, -9}, {9, 0, 9}};

/* Strips of stone, wood and metal, with walls, grass, puddles and rows of crates. */
static void build(yard *scene, gw_random *random, gw_thing *watchers)
{
    for (uint32_t i = 0; i < 8; i++) {
        float x = 3 * (float)i - 12;
        scene->mesh.material =
            (uint8_t)(random_below(random, 2) ? STONE : WOOD + random_below(random, 2));
        mesh_quad(&scene->mesh, v3(x, 0, -12), v3(x, 0, 12), v3(x + 3, 0, 12), v3(x + 3, 0, -12));
        gw_vec3 corner = random_point_in(random, GROUND);
        mesh_box(&scene->mesh, corner,
                 v3_add(corner, v3(i % 2 ? 3.0f : 0.0f, 2, i % 2 ? 0.0f : 3.0f)));
    }
    yard_open(scene, NULL);
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    assert_ok(gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, NULL));
    rules.wind = v3_scale(random_direction(random), (float)random_below(random, 4));
    assert_ok(gw_world_set_rules(scene->world, &rules, NULL));
    yard_grass(scene, random_point_in(random, GROUND), 3);
    for (uint32_t i = 0; i < 8; i++) {
        gw_vec3 place = random_point_in(random, GROUND);
        yard_pour(scene, i % 3 == 0, place, random_range(random, 1, 3));
    }
    gw_vec3 place = {0};
    for (uint32_t i = 0; i < 24; i++) {
        place = i % 6 ? v3_add(place, v3(i / 6 % 2 ? 1.2f : 0, 0, i / 6 % 2 ? 0 : 1.2f))
                      : v3_scale(random_point_in(random, GROUND), 0.6f);
        yard_fuel(scene, yard_thing(scene, i % 5 ? GW_THING_BODY : GW_THING_PART, place.x, place.z),
                  3);
    }
    for (uint32_t i = 0; i < WATCHERS; i++) {
        gw_vec3 at = i % 3 ? random_point_in(random, GROUND)
                           : v3_add(place, v3(0.9f, 0, 0.3f * (float)i - 7));
        watchers[i] = yard_target(scene, v3_raised(at, i % 2 ? 0.3f : 1.0f), 1);
        yard_fuel(scene, watchers[i], i % 4 ? 0 : 2);
    }
}

static void start_trouble(const yard *scene, gw_random *random, const gw_thing *watchers,
                          uint32_t seed)
{
    gw_vec3 place = random_point_in(random, GROUND);
    if (seed % 3 == 0) {
        yard_ignite(scene, place, 3, ALL_TEAMS);
    } else if (seed % 3 == 1) {
        gw_chain_params params = GW_CHAIN_PARAMS_DEFAULT;
        params.hop_delay = 0.6f;
        params.hops = 8;
        gw_bolt_end hand = {place_point(&scene->at, v3_raised(place, 3)), 0};
        assert_ok(gw_lightning_chain(gw_world_lightning(scene->world), &params, NULL, &hand, 0,
                                     NULL, NULL));
    } else {
        yard_strike(scene, NULL, place);
        for (uint32_t i = 0; i < WATCHERS; i += 12) {
            gw_world_ignite(scene->world, watchers[i], ALL_TEAMS, NULL);
        }
    }
}

typedef struct tally {
    uint32_t harms[4];  /* Forecasts that damage followed, by its cause. */
    uint32_t far_ahead; /* Those of them that were made over a second before it. */
    uint32_t all_clear; /* Forecasts of no hazard. */
} tally;

/* `warned` is the time before which the target was told that it is safe. */
static void judge(const yard *scene, gw_target_id target, uint32_t tick, const float warned[2],
                  tally *sum, uint32_t seed)
{
    float now = (float)tick / 60;
    sum->all_clear += warned[0] == INFINITY;
    bool has_struck = seed % 3 == 0 || tick > (seed % 3 == 1 ? 330u : 60u);
    for (const gw_event *event = scene->seen; event < scene->seen + scene->seen_count; event++) {
        if (event->type != GW_EVENT_DAMAGE || event->subject != target || event->tick < tick) {
            continue;
        }
        float time = event_time(event) + 1e-4f;
        expect(time >= warned[0],
               "seed %u: at %g s the hazards said %g s, and cause %u came at %g s", seed, now,
               warned[0], event->index, time);
        /* The fire's own forecast knows of neither current nor strikes to come. */
        bool is_fire = event->index == GW_CAUSE_FIRE || event->index == GW_CAUSE_BURNING;
        expect(!is_fire || !has_struck || time >= warned[1],
               "seed %u: at %g s the fire said %g s, and cause %u came at %g s", seed, now,
               warned[1], event->index, time);
        sum->harms[event->index]++;
        sum->far_ahead += warned[0] > now + 1;
        return;
    }
}

TEST(in_seeded_runs_no_damage_comes_before_its_forecast)
{
    tally sum = {0};
    for (uint32_t seed = 0; seed < test_rounds(9, 120); seed++) {
        gw_random random = random_seeded(seed);
        yard scene = {.at = placement_seeded(seed / 3)};
        gw_thing watchers[WATCHERS];
        build(&scene, &random, watchers);
        yard_run(&scene, 1);
        start_trouble(&scene, &random, watchers, seed);
        float warned[RUN_TICKS / ASK_TICKS][WATCHERS][2];
        for (uint32_t ask = 0; ask < RUN_TICKS / ASK_TICKS; ask++) {
            float now = (float)gw_world_tick(scene.world) / 60;
            uint64_t hash = gw_world_hash(scene.world);
            for (uint32_t i = 0; i < WATCHERS; i++) {
                gw_thing_state state;
                float delay;
                assert_ok(gw_thing_get_state(scene.space, watchers[i], &state, NULL));
                assert_ok(gw_fire_forecast_point(scene.fire, state.pose.position, 0.3f, 60, &delay,
                                                 NULL));
                warned[ask][i][0] =
                    find(&scene, state.bounds, 60, 1) ? now + hazards[0].delay : INFINITY;
                warned[ask][i][1] = delay < 0 ? INFINITY : now + delay;
            }
            assert_true(gw_world_hash(scene.world) == hash);
            yard_run(&scene, (float)ASK_TICKS / 60);
        }
        for (uint32_t i = 0; i < RUN_TICKS / ASK_TICKS * WATCHERS; i++) {
            judge(&scene, watchers[i % WATCHERS].id, 60 + i / WATCHERS * ASK_TICKS,
                  warned[i / WATCHERS][i % WATCHERS], &sum, seed);
        }
        yard_close(&scene);
    }
    print_message(
        "forecasts kept: %u of flames, %u of chains, %u of things, %u of current; %u gave over "
        "a second; %u were all clear\n",
        sum.harms[0], sum.harms[1], sum.harms[2], sum.harms[3], sum.far_ahead, sum.all_clear);
    assert_true(sum.harms[0] && sum.harms[1] && sum.harms[2] && sum.harms[3]);
    assert_true(sum.far_ahead > 5 && sum.all_clear > 200);
}

TEST(the_list_names_each_kind_of_hazard_and_leaves_out_other_places_times_and_teams)
{
    yard scene = {0};
    yard_open(&scene, NULL);
    gw_fire_id fire = yard_ignite(&scene, v3(-20, 0, 0), 3, 2);
    gw_thing row[10];
    for (uint32_t i = 0; i < 10; i++) {
        row[i] = yard_thing(&scene, GW_THING_BODY, 1.2f * (float)i, -20);
        yard_fuel(&scene, row[i], 5);
    }
    assert_ok(gw_world_ignite(scene.world, row[0], ALL_TEAMS, NULL));
    yard_pour(&scene, GW_LIQUID_WATER, v3(20, 0, 6), 2);
    yard_target(&scene, v3(20, 0.3f, 0), 1);
    gw_thing wader = yard_target(&scene, v3(20, 0.3f, 5), 1);
    gw_chain_id chain;
    assert_ok(gw_lightning_chain(gw_world_lightning(scene.world), NULL, NULL,
                                 &(gw_bolt_end){{20, 2, -2}, 0}, 0, &chain, NULL));
    gw_hole_id hole;
    assert_ok(gw_hole_add(gw_world_hole(scene.world), NULL, v3(0, 0, 20), &hole, NULL));
    assert_ok(gw_hole_set_velocity(gw_world_hole(scene.world), hole, v3(2, 0, 0), NULL));
    yard_run(&scene, 0.1f);

    assert_true(find(&scene, box_around(v3(-20, 0, 0), 0.5f), 0, 2) > 0);
    assert_true(hazards[0].kind == GW_HAZARD_FIRE && hazards[0].source == fire &&
                hazards[0].teams == 2);
    assert_int_equal(find(&scene, box_around(v3(-20, 0, 0), 0.5f), 9, 1), 0);

    gw_box by_last = box_around(v3(11.6f, 0.5f, -20), 0.2f);
    assert_int_equal(find(&scene, by_last, 1, 1), 0);
    assert_int_equal(find(&scene, by_last, 9, 1), 1);
    assert_true(hazards[0].kind == GW_HAZARD_BURNING && hazards[0].thing.id == row[9].id);
    assert_near(hazards[0].delay, 1.8, 0.2);

    assert_int_equal(find(&scene, box_around(v3(20, 0.55f, 5), 0.02f), 1, 1), 1);
    assert_true(hazards[0].kind == GW_HAZARD_CHAIN && hazards[0].thing.id == wader.id);
    assert_true(find(&scene, box_around(v3(20, 0, 7.5f), 0.1f), 1, 1) > 0);
    assert_true(hazards[0].kind == GW_HAZARD_CURRENT && hazards[0].source == chain);
    assert_near(hazards[0].delay, 0.15, 1e-4);

    assert_int_equal(find(&scene, box_around(v3(7.7f, 0, 20), 0.5f), 2, 1), 0);
    assert_int_equal(find(&scene, box_around(v3(7.7f, 0, 20), 0.5f), 4, 1), 1);
    assert_true(hazards[0].kind == GW_HAZARD_HOLE && hazards[0].source == hole);
    assert_near(hazards[0].delay, 3, 0.05);
    assert_int_equal(find(&scene, box_around(v3(0, 0, 0), 8), 60, ALL_TEAMS), 0);

    uint32_t count;
    gw_box all = box_around(v3(0, 0, 0), 40);
    assert_refused(gw_world_find_hazards(scene.world, &all, 1, 3, hazards, 2, &count, &error),
                   GW_ERROR_SHORT_BUFFER, "capacity");
    assert_refused(gw_world_find_hazards(scene.world, &all, NAN, 3, NULL, 0, &count, &error),
                   GW_ERROR_INVALID, "seconds");
    assert_refused(gw_world_find_hazards(scene.world, NULL, 1, 3, NULL, 0, &count, &error),
                   GW_ERROR_INVALID, "box");
    assert_ok(gw_hole_remove(gw_world_hole(scene.world), hole, NULL));
    yard_run(&scene, 10);
    assert_int_equal(find(&scene, all, 3600, ALL_TEAMS), 0);
    yard_close(&scene);
}

static uint64_t play(yard *scene, gw_random random, const gw_thing *watchers, uint32_t round)
{
    start_trouble(scene, &random, watchers, round);
    for (uint32_t tick = 0; tick < 40; tick++) {
        gw_vec3 place = v3((float)(round * 40 + tick) * 0.04f - 8, 0.3f, 1);
        assert_ok(gw_target_set_position(scene->space, watchers[0].id,
                                         place_point(&scene->at, place), NULL));
        yard_run(scene, 1.0f / 60);
    }
    return gw_world_hash(scene->world);
}

TEST(burning_things_and_currents_roll_back_to_the_same_hash_and_the_same_hazards)
{
    uint32_t eventful = 0;
    for (uint32_t seed = 0; seed < test_rounds(4, 40); seed++) {
        gw_random random = random_seeded(seed);
        yard scene = {.at = placement_seeded(seed)};
        gw_thing watchers[WATCHERS];
        build(&scene, &random, watchers);
        gw_box middle = box_around(place_point(&scene.at, v3(0, 0, 0)), 3);
        for (uint32_t round = 0; round < 10; round++) {
            uint32_t size;
            assert_ok(gw_world_save(scene.world, snapshot, sizeof snapshot, &size, NULL));
            uint32_t count = find(&scene, middle, 3, ALL_TEAMS);
            memcpy(hazards + 10000, hazards, count * sizeof *hazards);
            random_bits(&random);
            uint64_t hash = play(&scene, random, watchers, round);
            assert_ok(gw_world_restore(scene.world, snapshot, size, NULL));
            assert_int_equal(find(&scene, middle, 3, ALL_TEAMS), count);
            assert_true(memcmp(hazards + 10000, hazards, count * sizeof *hazards) == 0);
            expect(play(&scene, random, watchers, round) == hash, "seed %u, round %u", seed, round);
        }
        eventful += yard_count(&scene, GW_EVENT_CURRENT, ANY, ANY) &&
                    yard_count(&scene, GW_EVENT_BURNT_OUT, ANY, ANY);
        yard_close(&scene);
    }
    assert_true(eventful >= 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_seeded_runs_no_damage_comes_before_its_forecast),
        cmocka_unit_test(
            the_list_names_each_kind_of_hazard_and_leaves_out_other_places_times_and_teams),
        cmocka_unit_test(
            burning_things_and_currents_roll_back_to_the_same_hash_and_the_same_hazards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
