/* Fire in a world: grass, forecasts of every kind of fire at once, and saved games. */
#include "base/vec.h"
#include "support/levels.h"
#include "support/test.h"

#include <groundwork/groundwork.h>
#include <stdio.h>

#define WOOD 1u

typedef struct meadow {
    gw_level *level;
    gw_world *world;
    gw_fire_system *fire;
} meadow;

/* Frees the mesh. Grass grows out to `half` from the origin. */
static meadow meadow_open(test_mesh *mesh, const gw_config *config, float half)
{
    meadow made = {.level = mesh_level(mesh)};
    mesh_free(mesh);
    assert_ok(gw_world_create(made.level, NULL, config, NULL, &made.world, NULL));
    made.fire = gw_world_fire(made.world);
    gw_grass_params grass = GW_GRASS_PARAMS_DEFAULT;
    grass.density = 12;
    gw_field_id field;
    if (half > 0) {
        assert_ok(gw_grass_scatter(gw_world_grass(made.world), &grass,
                                   &(gw_box){{-half, -1, -half}, {half, 0.05f, half}}, &field,
                                   NULL));
    }
    assert_ok(gw_fire_set_material(made.fire, WOOD, &(gw_material_params){8, 3}, NULL));
    return made;
}

static meadow flat_meadow(const gw_config *config, float half)
{
    test_mesh mesh = {0};
    mesh_floor(&mesh, 60, 0);
    return meadow_open(&mesh, config, half);
}

static void meadow_close(meadow *place)
{
    gw_world_destroy(place->world);
    gw_level_destroy(place->level);
}

static void ignite(meadow *place, gw_vec3 position, uint32_t rings, float max_spread)
{
    gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    params.rings = rings;
    params.max_spread = max_spread;
    params.damage_interval = 0;
    assert_ok(
        gw_fire_ignite(place->fire, &params, &(gw_fire_impact){.position = position}, NULL, NULL));
}

static float burnt_at(const meadow *place, float x, float z)
{
    gw_grass_sample sample;
    assert_ok(gw_grass_sample_at(gw_world_grass(place->world), v3(x, 0, z), 0, &sample, NULL));
    return sample.burnt;
}

TEST(the_room_for_events_does_not_change_what_burns)
{
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        gw_config config = GW_CONFIG_DEFAULT;
        config.max_events = i ? 16 : config.max_events;
        meadow place = flat_meadow(&config, 15);
        ignite(&place, v3(0, 0, 0), 10, 0);
        assert_ok(gw_world_advance(place.world, 4, NULL));
        assert_true(burnt_at(&place, 12, 0) > 0.5f);
        hashes[i] = gw_world_hash(place.world);
        meadow_close(&place);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(max_spread_bounds_a_grass_fire)
{
    meadow place = flat_meadow(NULL, 20);
    ignite(&place, v3(0, 0, 0), 1, 10);
    assert_ok(gw_world_advance(place.world, 40, NULL));
    float burnt = 0;
    for (int i = 0; i < 40; i++) {
        burnt += burnt_at(&place, 8.5f * cosf((float)i), 8.5f * sinf((float)i)) / 40;
        assert_true(burnt_at(&place, 11.3f * cosf((float)i), 11.3f * sinf((float)i)) == 0);
    }
    assert_true(burnt > 0.9f);
    meadow_close(&place);
}

/* A splash of 3 rings has flames out to 3.45 m, and those burn grass out to 4.2 m. */
TEST(only_a_bottles_own_splash_crosses_a_mown_strip)
{
    for (uint32_t i = 0; i < 12; i++) {
        gw_config config = GW_CONFIG_DEFAULT;
        config.seed = i + 1;
        meadow place = flat_meadow(&config, 9);
        for (int z = -100; z <= 100; z++) {
            assert_ok(
                gw_grass_cut(gw_world_grass(place.world), v3(0, 0, (float)z / 10), 1.8f, NULL));
        }
        bool crosses = i % 2;
        ignite(&place, v3(-2.45f, 0, 0), crosses ? 5 : 3, 0);
        assert_ok(gw_world_advance(place.world, 12, NULL));
        assert_true(burnt_at(&place, -7, 5) > 0.5f);
        assert_int_equal(burnt_at(&place, 5, 0) > 0.5f, crosses);
        meadow_close(&place);
    }
}

TEST(with_the_rule_a_bottle_leaves_its_thrower_and_breaks_on_a_bystander)
{
    for (uint32_t on = 0; on < 2; on++) {
        test_mesh mesh = {0};
        mesh_floor(&mesh, 60, 0);
        meadow place = {.level = mesh_level(&mesh)};
        gw_navmesh *navmesh;
        assert_ok(gw_navmesh_create(mesh.corners, 6, NULL, 2, NULL, NULL, &navmesh, NULL));
        mesh_free(&mesh);
        assert_ok(gw_world_create(place.level, navmesh, NULL, NULL, &place.world, NULL));
        gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
        rules.bottles_hit_things = on;
        assert_ok(gw_world_set_rules(place.world, &rules, NULL));
        gw_character_id people[2];
        for (int i = 0; i < 2; i++) {
            assert_ok(gw_character_add(gw_world_jump(place.world), NULL, v3(4 * (float)i, 0, 0),
                                       v3(1, 0, 0), &people[i], NULL));
        }
        assert_ok(gw_fire_throw(gw_world_fire(place.world), NULL, v3(0, 1.4f, 0), v3(15, 0, 0),
                                NULL, NULL));
        assert_ok(gw_world_advance(place.world, 1, NULL));
        uint32_t count;
        const gw_event *broke = gw_world_events(place.world, &count);
        assert_true(count > 100 && broke->type == GW_EVENT_BOTTLE_BREAK);
        assert_int_equal(broke->subject, on ? people[1] : 0);
        assert_near(broke->position.x, on ? 3.7 : 8, 0.1);
        assert_near(broke[1].position.y, 0.01, 0.01);
        meadow_close(&place);
        gw_navmesh_destroy(navmesh);
    }
}

#define BOTS 24u

typedef struct bot {
    double safe_until; /* By the most hopeful forecast since the game last did anything. */
    gw_vec3 position;
    bool is_hurt;
} bot;

static void ask(const meadow *place, bot *bots, double now, bool afresh)
{
    for (bot *at = bots; at < bots + BOTS; at++) {
        float told = -1;
        if (!at->is_hurt) {
            assert_ok(gw_fire_forecast_point(place->fire, at->position, 0.3f, 60, &told, NULL));
        }
        double until = now + (told < 0 ? 60 : told);
        at->safe_until = afresh ? until : fmax(at->safe_until, until);
    }
}

/* Grass, a wooden deck and fence, trails of oil, water, wind and a slow budget, all at random. */
static uint32_t run_forecasts(uint32_t seed)
{
    gw_random random = random_seeded(seed);
    const gw_box ground = {{-12, 0, -12}, {12, 0, 12}};
    test_mesh mesh = {0};
    mesh_floor(&mesh, 60, 0);
    mesh.material = seed % 4 == 1 ? 0 : WOOD;
    for (int i = 0; i < 3; i++) {
        gw_vec3 at = random_point_in(&random, ground);
        mesh_box(&mesh, at, v3_add(at, i ? v3(6, 0.2f, 3) : v3(0.1f, 4, 9)));
    }
    meadow place = meadow_open(&mesh, NULL, seed % 4 == 2 ? 0 : 9);
    gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
    rules.wind = v3_scale(random_direction(&random), seed % 3 ? 3.0f * (float)(seed % 5) : 0);
    assert_ok(gw_world_set_rules(place.world, &rules, NULL));
    assert_ok(gw_fire_system_set_params(place.fire,
                                        &(gw_fire_system_params){8, seed % 2 ? 15 : 5000}, NULL));
    bot bots[BOTS] = {0};
    for (bot *at = bots; at < bots + BOTS; at++) {
        gw_target_id id;
        at->position = random_point_in(&random, (gw_box){{-12, 0.25f, -12}, {12, 1.5f, 12}});
        assert_ok(gw_target_add(gw_world_space(place.world), NULL, at->position, &id, NULL));
    }
    uint32_t hurt = 0;
    for (uint32_t tick = 0; tick < 1200; tick++) {
        bool acts = tick % 300 == 0;
        gw_vec3 from = v3_raised(random_point_in(&random, ground), 0.5f);
        gw_vec3 to = v3_raised(random_point_in(&random, ground), 0.5f);
        for (int i = 0; acts && seed % 5 && i <= 30; i++) {
            gw_pour_params pour = {sizeof pour, tick == 600, 0.6f, 0, 1};
            assert_ok(gw_fire_pour(place.fire, &pour, v3_lerp(from, to, (float)i / 30), NULL));
        }
        if (tick % 600 == 0) {
            ignite(&place, v3_raised(random_point_in(&random, ground), 0.5f), 3, 0);
        }
        if (tick % 20 == 0) {
            ask(&place, bots, tick / 60.0, acts);
        }
        assert_ok(gw_world_step(place.world, NULL));
        uint32_t count;
        for (const gw_event *event = gw_world_events(place.world, &count); count--; event++) {
            bot *at = &bots[(event->subject & 0xFFFF) % BOTS];
            if (event->type == GW_EVENT_DAMAGE && !at->is_hurt) {
                double when = tick / 60.0 + event->offset;
                expect(when >= at->safe_until - 1e-4, "run %u: hurt at %g s, and told %g", seed,
                       when, at->safe_until);
                at->is_hurt = true;
                hurt++;
            }
        }
    }
    meadow_close(&place);
    return hurt;
}

TEST(no_damage_comes_before_its_forecast)
{
    uint32_t runs = test_rounds(12, 200), hurt = 0;
    for (uint32_t seed = 0; seed < runs; seed++) {
        hurt += run_forecasts(seed);
    }
    printf("%u runs: %u bots hurt\n", runs, hurt);
    assert_true(hurt > 6 * runs);
}

TEST(a_grass_fire_20_m_off_is_forecast_from_the_start_and_not_much_too_early)
{
    meadow place = flat_meadow(NULL, 22);
    ignite(&place, v3(0, 0, 0), 1, 0);
    float told, bare, now = -1, waited = 0;
    assert_ok(gw_fire_forecast_point(place.fire, v3(20, 0.5f, 0), 0.3f, 60, &told, NULL));
    assert_ok(gw_fire_forecast_point(place.fire, v3(27, 0.5f, 0), 0.3f, 60, &bare, NULL));
    for (; now < 0 && waited < 60; waited += 0.1f) {
        assert_ok(gw_world_advance(place.world, 0.1, NULL));
        assert_ok(gw_fire_forecast_point(place.fire, v3(20, 0.5f, 0), 0.3f, 0, &now, NULL));
    }
    printf("told %.1f s, and it took %.1f\n", told, waited);
    assert_true(bare < 0 && told <= waited && told > 0.6f * waited);
    meadow_close(&place);
}

static gw_surface_sample surface_at(const meadow *place, gw_vec3 point)
{
    gw_surface_sample sample;
    assert_ok(gw_fire_sample_surface(place->fire, point, 0.2f, &sample, NULL));
    return sample;
}

/* A deck, a wooden rock and a cart, which is a part. Once patched, the last two have moved. */
static meadow open_farm(const gw_level *cart, bool patched)
{
    test_mesh mesh = {0};
    if (patched) {
        mesh_box(&mesh, v3(-20, 0, 5), v3(20, 3, 5.2f));
    }
    mesh_floor(&mesh, 60, 0);
    mesh.material = WOOD;
    mesh_box(&mesh, v3(-2, 0, -2), v3(2, patched ? 0.23f : 0.2f, 2));
    mesh_box(&mesh, v3(2, 0, patched ? 20 : -1), v3(4, 1, patched ? 22 : 1));
    gw_config config = GW_CONFIG_DEFAULT;
    config.tick_rate = patched ? 30 : 60;
    meadow place = meadow_open(&mesh, &config, 0);
    gw_part_id part;
    gw_pose pose = {{patched ? -9 : -3, 0, 0}, {0, 0, 0, 1}};
    assert_ok(gw_part_add(gw_world_space(place.world), cart, &pose, &part, NULL));
    return place;
}

TEST(a_saved_game_keeps_char_and_liquids_through_a_patch_and_reports_what_has_no_place)
{
    test_mesh mesh = {.material = WOOD};
    mesh_box(&mesh, v3(-1, 0, -1), v3(1, 0.5f, 1));
    gw_level *cart = mesh_level(&mesh);
    mesh_free(&mesh);
    meadow before = open_farm(cart, false), after = open_farm(cart, true);
    ignite(&before, v3(0, 0.2f, 0), 1, 0);
    assert_ok(gw_world_advance(before.world, 40, NULL));
    assert_ok(gw_fire_pour(before.fire, &(gw_pour_params){16, GW_LIQUID_WATER, 1, 15}, v3(0, 0, 9),
                           NULL));
    assert_ok(
        gw_fire_pour(before.fire, &(gw_pour_params){16, GW_LIQUID_OIL, 1, 0}, v3(30, 0, 0), NULL));
    static uint8_t saved[1 << 17];
    uint32_t size, count;
    assert_ok(gw_world_save_game(before.world, NULL, saved, sizeof saved, &size, NULL));

    assert_ok(gw_fire_set_material(after.fire, WOOD, &(gw_material_params){8, 30}, NULL));
    assert_ok(gw_fire_pour(after.fire, NULL, v3(0, 0, -9), NULL));
    uint64_t hash = gw_world_hash(after.world);
    assert_int_not_equal(gw_world_load_game(after.world, NULL, saved, size - 8, NULL), GW_OK);
    assert_int_equal(gw_world_hash(after.world), hash);
    assert_ok(
        gw_world_load_game(after.world, &(gw_box){{-20, -9, -20}, {20, 9, 20}}, saved, size, NULL));
    assert_true(surface_at(&after, v3(1, 0.3f, 1)).charred == 1);
    assert_true(surface_at(&after, v3(-9, 0.6f, 0)).charred == 1);
    assert_true(surface_at(&after, v3(3, 1.1f, 21)).fuel == 30);
    assert_true(surface_at(&after, v3(0, 0, -9)).oil == 0 &&
                surface_at(&after, v3(30, 0, 0)).oil == 0);
    gw_unplaced lost[64];
    assert_ok(gw_world_get_unplaced(after.world, lost, 64, &count, NULL));
    float area = 0;
    for (uint32_t i = 0; i < count; i++) {
        expect(lost[i].kind == GW_UNPLACED_SURFACE && lost[i].bounds.min.x > 1,
               "lost at (%g, %g, %g)", lost[i].bounds.min.x, lost[i].bounds.min.y,
               lost[i].bounds.min.z);
        area += lost[i].area;
    }
    assert_near(area, 12, 4);
    assert_ok(gw_world_advance(after.world, 10, NULL));
    assert_near(surface_at(&after, v3(0, 0, 9)).wet, 0.5, 0.01);

    assert_ok(gw_world_load_game(after.world, NULL, saved, size, NULL));
    ignite(&after, v3(31, 0, 0), 1, 0);
    assert_true(surface_at(&after, v3(29.5f, 0, 0)).oil == 1);
    assert_ok(gw_world_advance(after.world, 1, NULL));
    assert_true(surface_at(&after, v3(29.5f, 0, 0)).oil == 0);
    meadow_close(&before);
    meadow_close(&after);
    gw_level_destroy(cart);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_room_for_events_does_not_change_what_burns),
        cmocka_unit_test(max_spread_bounds_a_grass_fire),
        cmocka_unit_test(only_a_bottles_own_splash_crosses_a_mown_strip),
        cmocka_unit_test(with_the_rule_a_bottle_leaves_its_thrower_and_breaks_on_a_bystander),
        cmocka_unit_test(no_damage_comes_before_its_forecast),
        cmocka_unit_test(a_grass_fire_20_m_off_is_forecast_from_the_start_and_not_much_too_early),
        cmocka_unit_test(
            a_saved_game_keeps_char_and_liquids_through_a_patch_and_reports_what_has_no_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
