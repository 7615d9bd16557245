/* Oil, water, grass and current together, on rolling ground that is streamed in as tiles. */
#include "support/tiles.h"
#include "yard.h"

#define TRAIL_LENGTH 100u
#define POSTS 11u

typedef struct hills {
    yard scene;
    test_tiles tiles;
    float rise, phase;
} hills;

static gw_vec3 on_hills(const hills *land, float x, float z)
{
    return v3(x, land->rise * sinf(0.25f * x + land->phase) * cosf(0.2f * z), z);
}

/* The yard's own level is one far triangle, so all of the ground is tiles. */
static void hills_open(hills *land, uint32_t seed, uint8_t material)
{
    *land = (hills){
        .scene.at = placement_seeded(seed), .rise = 0.4f * (float)(seed % 4), .phase = (float)seed};
    mesh_triangle(&land->scene.mesh, v3(0, -90, 0), v3(0, -90, 1), v3(1, -90, 0));
    yard_open(&land->scene, NULL);
    test_mesh ground = {.material = material};
    for (uint32_t i = 0; i < 120 * 20; i++) {
        uint32_t row = i / 120;
        float x = (float)(i % 120) - 60;
        float z = (float)row - 10;
        mesh_quad(&ground, on_hills(land, x, z), on_hills(land, x, z + 1),
                  on_hills(land, x + 1, z + 1), on_hills(land, x + 1, z));
    }
    mesh_place(&ground, &land->scene.at);
    land->tiles = tiles_cut(&ground, 16, seed);
    tiles_add_all(&land->tiles, land->scene.space);
    mesh_free(&ground);
}

static void hills_close(hills *land)
{
    yard_close(&land->scene);
    tiles_free(&land->tiles);
}

static gw_vec3 on_trail(const hills *land, float metres)
{
    return on_hills(land, metres - 50, 4 * sinf(0.12f * metres));
}

/* A winding line of liquid, with a target on it every 10 m. */
static void lay_trail(const hills *land, uint32_t liquid, gw_thing *posts)
{
    for (uint32_t i = 0; i <= 2 * TRAIL_LENGTH; i++) {
        yard_pour(&land->scene, liquid, on_trail(land, 0.5f * (float)i), 0.6f);
    }
    for (uint32_t i = 0; i < POSTS; i++) {
        posts[i] = yard_target(&land->scene, v3_raised(on_trail(land, 10 * (float)i), 0.3f), 1);
    }
}

/* A strip of water 1.2 m wide that crosses all of the ground aslant, near x = 5. */
static void lay_wet_strip(const hills *land, float slant)
{
    for (uint32_t i = 0; i < 66; i++) {
        float z = 0.3f * (float)i - 9.75f;
        yard_pour(&land->scene, GW_LIQUID_WATER, on_hills(land, 5 + slant * z, z), 0.6f);
    }
}

TEST(a_winding_trail_of_oil_burns_end_to_end_once_over_hills_and_seams_unless_water_crosses_it)
{
    for (uint32_t seed = 0; seed < test_rounds(8, 100); seed++) {
        hills land;
        gw_thing posts[POSTS];
        bool is_cut = seed / 4 % 2;
        hills_open(&land, seed, STONE);
        lay_trail(&land, GW_LIQUID_OIL, posts);
        if (is_cut) {
            lay_wet_strip(&land, 0.1f * (float)(seed % 7) - 0.3f);
        }
        yard_strike(&land.scene, NULL, on_trail(&land, 0));
        yard_run(&land.scene, 30);
        float last = -1;
        for (uint32_t i = 0; i < POSTS; i++) {
            const gw_event *burn = yard_first(&land.scene, GW_EVENT_DAMAGE, posts[i].id, ANY);
            expect((burn != NULL) == (!is_cut || i < 6), "seed %u, at %u m", seed, 10 * i);
            if (burn) {
                assert_true(event_time(burn) > last);
                assert_near(yard_damage(&land.scene, posts[i].id, ANY), 105, 15);
                last = event_time(burn);
            }
        }
        land.scene.seen_count = 0;
        yard_strike(&land.scene, NULL, on_trail(&land, 20));
        yard_run(&land.scene, 1);
        assert_int_equal(yard_count(&land.scene, GW_EVENT_DAMAGE, ANY, ANY), 0);
        hills_close(&land);
    }
}

TEST(a_current_follows_a_brook_for_100_m_over_hills_and_seams)
{
    for (uint32_t seed = 0; seed < test_rounds(8, 200); seed++) {
        hills land;
        gw_thing posts[POSTS];
        hills_open(&land, seed, STONE);
        lay_trail(&land, GW_LIQUID_WATER, posts);
        gw_vec3 middle = on_trail(&land, 50);
        yard_target(&land.scene, v3_raised(on_hills(&land, middle.x, middle.z + 1.6f), 0.3f), 1);
        yard_strike(&land.scene, NULL, on_trail(&land, 3));
        yard_run(&land.scene, 1.5f);
        for (uint32_t i = 0; i < POSTS; i++) {
            expect(yard_damage(&land.scene, posts[i].id, ANY) == 30, "seed %u, at %u m", seed,
                   10 * i);
        }
        assert_int_equal(yard_count(&land.scene, GW_EVENT_DAMAGE, ANY, ANY), POSTS);
        hills_close(&land);
    }
}

TEST(a_wet_strip_stops_a_fire_in_grass_or_on_wood_that_the_wind_drives_at_it)
{
    for (uint32_t seed = 0; seed < test_rounds(4, 60); seed++) {
        hills land;
        bool is_wood = seed / 2 % 2;
        hills_open(&land, seed, is_wood ? WOOD : STONE);
        if (!is_wood) {
            gw_vec3 center = place_point(&land.scene.at, v3(5, 0, 0));
            gw_field_id field;
            gw_box meadow = box_around(center, 9);
            assert_ok(
                gw_grass_scatter(gw_world_grass(land.scene.world), NULL, &meadow, &field, NULL));
        }
        gw_rule_params rules = GW_RULE_PARAMS_DEFAULT;
        rules.wind = place_direction(&land.scene.at, v3((float)(seed % 5) * 2, 0, 0));
        assert_ok(gw_world_set_rules(land.scene.world, &rules, NULL));
        lay_wet_strip(&land, 0.1f * (float)(seed % 7) - 0.3f);
        gw_thing before = yard_target(&land.scene, v3_raised(on_hills(&land, 3.5f, 0), 0.3f), 1);
        gw_thing beyond = yard_target(&land.scene, v3_raised(on_hills(&land, 8, 0), 0.3f), 1);
        yard_ignite(&land.scene, on_hills(&land, 0, 0), 1, ALL_TEAMS);
        yard_run(&land.scene, 20);
        expect(yard_damage(&land.scene, before.id, ANY) > 0, "seed %u: the fire did not run", seed);
        expect(yard_damage(&land.scene, beyond.id, ANY) == 0, "seed %u: it crossed the water",
               seed);
        hills_close(&land);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_winding_trail_of_oil_burns_end_to_end_once_over_hills_and_seams_unless_water_crosses_it),
        cmocka_unit_test(a_current_follows_a_brook_for_100_m_over_hills_and_seams),
        cmocka_unit_test(a_wet_strip_stops_a_fire_in_grass_or_on_wood_that_the_wind_drives_at_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
