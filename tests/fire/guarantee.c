/* No flame or damage passes through a triangle, and every flame rests on a surface. */
#include "fixture.h"

#include <stdio.h>

/* A closed box, tumbled about its centre, with a wide apron of ground around its foot. */
typedef struct sealed_room {
    gw_vec3 half; /* Inside. */
    float wall;
    gw_quat tumble;
} sealed_room;

static gw_quat random_rotation(gw_random *random)
{
    gw_vec3 axis = random_direction(random);
    float half_angle = random_range(random, 0, GW_PI);
    axis = v3_scale(axis, sinf(half_angle));
    return (gw_quat){axis.x, axis.y, axis.z, cosf(half_angle)};
}

static sealed_room build_room(test_mesh *mesh, gw_random *random)
{
    sealed_room room = {.tumble = {0, 0, 0, 1}};
    room.half = random_point_in(random, (gw_box){{0.4f, 0.4f, 0.4f}, {6, 2.5f, 6}});
    float share = random_unit(random);
    room.wall = random_below(random, 3) ? 0.5f * share * share * share : 0;
    gw_box outer = box_grow((gw_box){v3_neg(room.half), room.half}, room.wall);
    mesh_box(mesh, v3_neg(room.half), room.half);
    if (room.wall > 0) {
        mesh_box(mesh, outer.min, outer.max);
    }
    mesh_floor(mesh, 25, outer.min.y);
    if (!random_below(random, 3)) {
        room.tumble = random_rotation(random);
    }
    for (uint32_t i = 0; i < 3 * mesh->count; i++) {
        mesh->corners[i] = quat_rotate(room.tumble, mesh->corners[i]);
    }
    return room;
}

/* Positive outside the room's inner box, by the distance along the worst axis. */
static float beyond_inside(const sealed_room *room, gw_vec3 point)
{
    gw_vec3 at = quat_unrotate(room->tumble, point);
    return max_f(fabsf(at.x) - room->half.x,
                 max_f(fabsf(at.y) - room->half.y, fabsf(at.z) - room->half.z));
}

/* A point from 2 mm to 0.5 m off one, two or three walls, on the wanted side. */
static gw_vec3 near_the_walls(const sealed_room *room, gw_random *random, bool inside)
{
    float half[3] = {room->half.x, room->half.y, room->half.z};
    float at[3];
    uint32_t axes = 1 + random_below(random, 7);
    for (uint32_t axis = 0; axis < 3; axis++) {
        float gap = 0.002f * powf(190, random_unit(random));
        float edge = inside ? half[axis] - gap : half[axis] + room->wall + gap;
        float side = random_below(random, 2) || (axis == 1 && !inside) ? 1.0f : -1.0f;
        float along = random_range(random, -0.99f, 0.99f) * half[axis];
        at[axis] = axes >> axis & 1u ? side * edge : along;
    }
    return quat_rotate(room->tumble, v3(at[0], at[1], at[2]));
}

static uint32_t burn_a_sealed_room(uint32_t seed, uint32_t *hurt)
{
    gw_random random = random_seeded(seed);
    yard y = {.config = GW_CONFIG_DEFAULT};
    y.config.max_flames = 8192;
    y.config.max_targets = 16;
    sealed_room room = build_room(&y.mesh, &random);
    yard_open(&y, seed);
    yard_unhurried(&y);
    bool inside = seed % 4 != 0;
    for (uint32_t i = 0; i < 12; i++) {
        yard_target(&y, near_the_walls(&room, &random, i % 2));
    }
    gw_fire_params params = random_params(&random);
    gw_vec3 impact = near_the_walls(&room, &random, inside);
    gw_fire_id fire = yard_ignite(&y, &params, impact);
    uint32_t flames = expect_guarantee(&y, fire, place_point(&y.at, impact));
    yard_run(&y, 0.5f);
    for (const gw_event *event = y.log; event < y.log + y.log_count; event++) {
        float beyond = beyond_inside(&room, event->position);
        expect(event->type == GW_EVENT_FULL || (inside ? beyond < 0 : beyond > room.wall),
               "room %u: event %u is %g m beyond the inside", seed, event->type, beyond);
    }
    *hurt += yard_count(&y, GW_EVENT_DAMAGE);
    yard_close(&y);
    return flames;
}

/* Walls, ground and all are fuel and metal, and oil and water are poured on the side of the fire.
 */
static uint32_t feed_a_sealed_room(uint32_t seed)
{
    gw_random random = random_seeded(seed);
    yard y = {0};
    sealed_room room = build_room(&y.mesh, &random);
    yard_open(&y, seed);
    yard_material(&y, 0, 1, true);
    gw_fire_system_params quick = GW_FIRE_SYSTEM_PARAMS_DEFAULT;
    quick.fuel_speed = 8;
    quick.catch_time = 0.1f;
    assert_ok(gw_fire_system_set_params(y.system, &quick, NULL));
    bool inside = seed % 4 != 0;
    gw_vec3 places[64];
    uint32_t count = 0;
    for (uint32_t i = 0; i < 4; i++) {
        yard_target(&y, near_the_walls(&room, &random, i % 2));
        gw_pour_params pour = {sizeof pour, i == 3, i == 3 ? 0.5f : 2, 60, (float)(i % 2)};
        gw_vec3 at = place_point(&y.at, near_the_walls(&room, &random, inside));
        gw_fire_pour(y.system, &pour, at, NULL);
        gw_fire_drop_flame(y.system, &(gw_fire_cause){0, 0, 1, 5}, at, 5, 1);
        const gw_conductor *live;
        uint32_t found = gw_fire_conduct(y.system, at, 1, 3, &live);
        for (uint32_t k = 0; found && k < 16; k++) {
            places[count++] = live[found - 1 - random_below(&random, (found + 1) / 2)].spot.point;
        }
    }
    gw_fire_params params = match_params();
    params.max_spread = 6;
    params.max_slope = 180;
    yard_ignite(&y, &params, near_the_walls(&room, &random, inside));
    yard_watch(&y, 1.5f);
    static gw_patch patches[8192];
    uint32_t patch_count;
    assert_ok(gw_fire_draw_patches(y.system, 1, NULL, patches, 8192, &patch_count, NULL));
    for (uint32_t i = 0; i < count + patch_count + y.log_count; i++) {
        gw_vec3 at = i < count                 ? unplace_point(&y.at, places[i])
                     : i < count + patch_count ? unplace_point(&y.at, patches[i - count].position)
                                               : y.log[i - count - patch_count].position;
        float beyond = beyond_inside(&room, at);
        expect(inside ? beyond < 0 : beyond > room.wall,
               "room %u: item %u is %g m beyond the inside", seed, i, beyond);
    }
    yard_close(&y);
    return patch_count;
}

TEST(no_fuel_liquid_trail_or_current_gets_out_of_a_sealed_room_or_into_one)
{
    uint32_t rooms = test_rounds(60, 1000), patches = 0;
    for (uint32_t seed = 0; seed < rooms; seed++) {
        patches += feed_a_sealed_room(seed);
    }
    printf("%u rooms: %u patches\n", rooms, patches);
    assert_true(patches > 100 * rooms);
}

TEST(embree_finds_no_leak_of_fuel_oil_or_current_on_the_real_levels)
{
    for (uint32_t level = 0; level < REAL_LEVEL_COUNT; level++) {
        yard y = {0};
        if (!real_level_load(real_level_names[level], &y.mesh)) {
            continue;
        }
        yard_open(&y, 0);
        surface_sampler floors = sampler_create(&y.mesh, 0.7f);
        gw_random random = random_seeded(level);
        uint32_t fires = test_rounds(4, 50), flames = 0, links = 0;
        for (uint32_t i = 0; i < fires; i++) {
            yard_reset(&y);
            for (uint32_t material = 0; material < GW_MAX_MATERIALS; material++) {
                yard_material(&y, material, 1, true);
            }
            gw_vec3 normal, at = sampler_point(&floors, &random, &normal);
            at = v3_mad(at, normal, 0.03f);
            gw_fire_pour(y.system, NULL, at, NULL);
            const gw_conductor *live;
            uint32_t found = gw_fire_conduct(y.system, at, 1, 3, &live);
            for (uint32_t k = 0; k < found; k++, links++) {
                assert_false(yard_blocks(&y, live[k].spot.point, live[k].spot.hover));
            }
            gw_fire_params params = match_params();
            params.max_spread = 5;
            gw_fire_ignite(y.system, &params, &(gw_fire_impact){.position = at}, NULL, NULL);
            yard_watch(&y, 12);
            flames += yard_count(&y, GW_EVENT_FLAME_LIT);
        }
        printf("%s: %u flames on fuel and oil, %u conductors\n", real_level_names[level], flames,
               links);
        assert_true(flames > 50 * fires && links > 20 * fires);
        sampler_free(&floors);
        yard_close(&y);
    }
}

/* Each wall is made of planks with cracks of 0.2 mm between them. */
TEST(no_damage_gets_through_a_hairline_crack)
{
    uint32_t hurt = 0;
    for (uint32_t seed = 0; seed < test_rounds(24, 600); seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 30, 0);
        for (int i = -30; i < 30; i++) {
            mesh_box(&y.mesh, v3(2, 0, (float)i + 0.0001f), v3(2, 9, (float)i + 0.9999f));
        }
        yard_open(&y, seed);
        gw_fire_params params = pattern_params(GW_FIRE_SPOKES);
        params.rings = 3;
        params.jitter_along = 0;
        params.seed = seed + 1;
        yard_burn(&y, &params, v3(0, 0, 0));
        /* Each target stands where a flame would see it through the middle of a crack. */
        for_each_event(lit, &y, GW_EVENT_FLAME_LIT)
        {
            gw_vec3 crack = v3(2, lit->position.y + 0.1f, roundf(lit->position.z));
            yard_target(&y, v3_lerp(lit->position, crack,
                                    1.0f + 0.05f / v3_distance(lit->position, crack)));
        }
        gw_target_id exposed = yard_target(&y, v3(1.9f, 0.5f, 0));
        yard_run(&y, 0.5f);
        for_each_event(damage, &y, GW_EVENT_DAMAGE)
        {
            expect(damage->position.x < 2, "scene %u leaks", seed);
            hurt += damage->subject == exposed;
        }
        yard_close(&y);
    }
    assert_true(hurt > 24);
}

TEST(ground_of_any_size_burns_alike)
{
    for (uint32_t i = 0; i < 5 * PLACEMENTS; i++) {
        static const float halves[5] = {150, 1000, 2000, 20000, 60000};
        yard y = {0};
        mesh_floor(&y.mesh, halves[i % 5], 0);
        yard_open(&y, i / 5);
        yard_burn(&y, NULL, v3(3, 0, 1));
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_LIT), 363);
        yard_reset(&y);
        gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
        params.throw_bias = 0;
        assert_ok(gw_fire_throw(y.system, &params, place_point(&y.at, v3(0, 1, 0)), v3(3, -5, 1),
                                NULL, NULL));
        yard_run(&y, 2);
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_LIT), 363);
        yard_close(&y);
    }
}

TEST(fire_lit_on_a_floor_under_a_decal_lights_on_top)
{
    for (uint32_t i = 0; i < 4 * PLACEMENTS; i++) {
        static const float heights[4] = {0.0005f, 0.002f, 0.005f, 0.015f};
        yard y = {0};
        mesh_floor(&y.mesh, 30, 0);
        mesh_floor(&y.mesh, 1.5f, heights[i % 4]);
        yard_open(&y, i / 4);
        yard_ignite(&y, NULL, v3(0.2f, 0, 0.1f));
        yard_run(&y, 2);
        assert_int_equal(yard_count(&y, GW_EVENT_FLAME_LIT), 363);
        assert_true(y.log[0].position.y > heights[i % 4]);
        yard_close(&y);
    }
}

TEST(nothing_gets_out_of_a_sealed_room_or_into_one)
{
    uint32_t rooms = test_rounds(500, 10000);
    uint32_t flames = 0, dark = 0, hurt = 0;
    for (uint32_t seed = 0; seed < rooms; seed++) {
        uint32_t lit = burn_a_sealed_room(seed, &hurt);
        flames += lit;
        dark += !lit;
    }
    printf("%u rooms: %u flames, %u damage events, %u fires with no flame\n", rooms, flames, hurt,
           dark);
    assert_true(flames > 50 * rooms && hurt > rooms && dark < rooms / 10);
}

TEST(embree_finds_no_leak_on_the_real_levels_whole_or_in_tiles)
{
    for (uint32_t round = 0; round < 2 * REAL_LEVEL_COUNT; round++) {
        uint32_t level = round / 2;
        yard y = {0};
        if (!real_level_load(real_level_names[level], &y.mesh)) {
            continue;
        }
        yard_open(&y, 0);
        if (round % 2) {
            yard_tile(&y, 16, level);
        }
        yard_unhurried(&y);
        surface_sampler floors = sampler_create(&y.mesh, 0.7f);
        gw_random random = random_seeded(level);
        uint32_t fires = test_rounds(40, 1000), flames = 0;
        for (uint32_t i = 0; i < fires;) {
            gw_vec3 normal;
            gw_vec3 impact = sampler_point(&floors, &random, &normal);
            impact = v3_mad(impact, normal, 0.03f);
            if (oracle_distance(y.truth, impact, impact, 1) < 0.02) {
                continue;
            }
            gw_fire_params params = i % 4 < 2 ? pattern_params(i % 2) : random_params(&random);
            gw_fire_id fire = yard_ignite(&y, &params, impact);
            flames += expect_guarantee(&y, fire, impact);
            assert_ok(gw_fire_put_out(y.system, fire, NULL));
            yard_step(&y);
            i++;
        }
        printf("%s in %u tiles: %u fires, %u flames\n", real_level_names[level], y.tiles.count,
               fires, flames);
        assert_true(flames > 50 * fires);
        sampler_free(&floors);
        yard_close(&y);
    }
}

TEST(fire_upstairs_does_not_come_through_a_thin_floor)
{
    for (uint32_t seed = 0; seed < 4 * PLACEMENTS; seed++) {
        yard y = {0};
        float thickness = seed < 2 * PLACEMENTS ? 0.1f : 0;
        mesh_floor(&y.mesh, 60, 0);
        mesh_box(&y.mesh, v3(-60, 2.5f - thickness, -60), v3(60, 2.5f, 60));
        yard_open(&y, seed);
        gw_fire_params params = pattern_params(seed / PLACEMENTS % 2);
        params.max_slope = 180;
        params.step_height = 3;
        gw_target_id below = yard_target(&y, v3(1, 2.35f, 0));
        gw_target_id above = yard_target(&y, v3(1, 3.5f, 0));
        yard_ignite(&y, &params, v3(0, 2.5f, 0));
        yard_run(&y, 2);
        assert_true(yard_flame_bounds(&y).min.y > 2.5f);
        assert_true(yard_damage(&y, below) == 0 && yard_damage(&y, above) > 0);
        assert_true(yard_forecast(&y, v3(1, 2.499f - thickness, 0), 1, 5) < 0);
        assert_true(yard_forecast(&y, v3(1, 2.5f, 0), 0, 0) == 0);
        yard_close(&y);
    }
}

TEST(fire_lit_against_a_thin_wall_stays_on_its_side)
{
    for (uint32_t seed = 0; seed < 4 * PLACEMENTS; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 60, 0);
        mesh_box(&y.mesh, v3(0, 0, -60), v3(seed < 2 * PLACEMENTS ? 0.05f : 0, 14, 60));
        yard_open(&y, seed);
        gw_fire_params params = pattern_params(seed / PLACEMENTS % 2);
        yard_burn(&y, &params, v3(-0.003f, 0, 0));
        assert_true(yard_count(&y, GW_EVENT_FLAME_LIT) > 300);
        assert_true(yard_flame_bounds(&y).max.x < 0);
        yard_close(&y);
    }
}

TEST(fire_lit_exactly_at_the_foot_of_a_wall_does_not_start_inside_it)
{
    for (uint32_t seed = 0; seed < 60; seed++) {
        yard y = {0};
        mesh_floor(&y.mesh, 60, 0);
        mesh_box(&y.mesh, v3(0, 0, -60), v3(seed % 4 ? 0.05f : 0.5f, 14, 60));
        yard_open(&y, seed);
        yard_ignite(&y, NULL, v3(0, 0, 0.3f));
        yard_run(&y, 2);
        expect(yard_count(&y, GW_EVENT_FLAME_LIT) > 300 && yard_flame_bounds(&y).max.x < 0,
               "placement %u", seed);
        yard_close(&y);
    }
}

/* With no jitter, spokes end exactly on a wall at a whole number, and run exactly along one. */
TEST(steps_that_end_exactly_on_a_wall_do_not_cross_it)
{
    for (uint32_t pattern = 0; pattern < 2; pattern++) {
        yard y = {0};
        mesh_box(&y.mesh, v3(-3, 0, -3), v3(3, 3, 3));
        mesh_box(&y.mesh, v3(1, 0, 0), v3(3, 3, 0));
        mesh_floor(&y.mesh, 30, 0);
        yard_open(&y, 0);
        gw_fire_params params = pattern_params(pattern);
        params.jitter_along = params.jitter_up = params.lift = 0;
        yard_burn(&y, &params, v3(0, 0, 0));
        uint32_t lit = yard_count(&y, GW_EVENT_FLAME_LIT);
        assert_true(lit > 40);
        assert_int_equal(
            yard_flames_in(&y, v3(-2.999f, 0.001f, -2.999f), v3(2.999f, 2.999f, 2.999f)), lit);
        yard_close(&y);
    }
}

TEST(every_flame_from_the_top_of_a_narrow_box_touches_a_surface)
{
    for (uint32_t seed = 0; seed < 4 * PLACEMENTS; seed++) {
        float height = seed < 2 * PLACEMENTS ? 0.8f : 1.6f;
        uint32_t pattern = seed / PLACEMENTS % 2;
        yard y = {0};
        mesh_floor(&y.mesh, 30, 0);
        mesh_box(&y.mesh, v3(-0.2f, 0, -0.2f), v3(0.2f, height, 0.2f));
        yard_open(&y, seed);
        gw_fire_params params = pattern_params(pattern);
        yard_burn(&y, &params, v3(0, height, 0));
        uint32_t flames = yard_count(&y, GW_EVENT_FLAME_LIT);
        expect(flames > 150, "scene %u has %u flames", seed, flames);
        for_each_event(lit, &y, GW_EVENT_FLAME_LIT)
        {
            gw_vec3 at = place_point(&y.at, lit->position);
            assert_near(oracle_distance(y.truth, at, at, 1), 0.06, 0.06);
        }
        yard_close(&y);
    }
}

/* The sign of the side of a sheet through the origin, across `axis`, on which all flames stand. */
static float side_taken(uint32_t seed, gw_vec3 axis, gw_vec3 normal, gw_vec3 direction)
{
    yard y = {0};
    gw_vec3 half = v3_scale(v3_sub(v3(1, 1, 1), axis), 40);
    gw_vec3 first = axis.y != 0 ? v3(half.x, 0, 0) : v3(0, half.y, 0), second = v3(0, 0, half.z);
    mesh_quad(&y.mesh, first, second, v3_neg(first), v3_neg(second));
    yard_open(&y, seed);
    gw_fire_params params = pattern_params(seed % 2);
    params.max_slope = 180;
    gw_fire_impact impact = {place_point(&y.at, v3(0, 0, 0.3f)), place_direction(&y.at, normal),
                             place_direction(&y.at, direction)};
    assert_ok(gw_fire_ignite(y.system, &params, &impact, NULL, NULL));
    yard_run(&y, 1);
    assert_true(yard_count(&y, GW_EVENT_FLAME_LIT) > 200);
    gw_box bounds = yard_flame_bounds(&y);
    assert_true(v3_dot(bounds.min, axis) * v3_dot(bounds.max, axis) > 0);
    yard_close(&y);
    return v3_dot(bounds.min, axis);
}

TEST(an_impact_on_a_surface_takes_its_side_from_the_normal_the_throw_or_above)
{
    const gw_vec3 none = {0, 0, 0}, up = {0, 1, 0}, down = {0, -1, 0}, east = {1, 0, 0};
    for (uint32_t seed = 0; seed < PLACEMENTS; seed++) {
        assert_true(side_taken(seed, up, none, none) > 0);
        assert_true(side_taken(seed, up, down, none) < 0);
        assert_true(side_taken(seed, up, none, v3(3, 1, 0)) < 0);
        assert_true(side_taken(seed, up, up, up) > 0);
        assert_true(side_taken(seed, east, east, none) > 0);
        assert_true(side_taken(seed, east, v3_neg(east), none) < 0);
        assert_true(side_taken(seed, east, none, v3(2, -1, 0)) < 0);
        assert_true(side_taken(seed, east, none, v3(-2, -1, 0)) > 0);
    }
}

TEST(a_hair_under_a_floor_counts_as_on_it_only_when_nothing_is_beneath)
{
    yard y = {0};
    mesh_floor(&y.mesh, 30, 9.99818f);
    mesh_floor(&y.mesh, 30, 13.00018f);
    yard_open(&y, 0);
    for (int i = 0; i < 2; i++) {
        yard_reset(&y);
        yard_ignite(&y, NULL, v3(0, i ? 13 : 9.998f, 0));
        yard_run(&y, 1);
        assert_int_equal(yard_flames_in(&y, v3(-30, 9.999f, -30), v3(30, 10.2f, 30)), 363);
    }
    yard_close(&y);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_gets_out_of_a_sealed_room_or_into_one),
        cmocka_unit_test(embree_finds_no_leak_on_the_real_levels_whole_or_in_tiles),
        cmocka_unit_test(no_fuel_liquid_trail_or_current_gets_out_of_a_sealed_room_or_into_one),
        cmocka_unit_test(embree_finds_no_leak_of_fuel_oil_or_current_on_the_real_levels),
        cmocka_unit_test(no_damage_gets_through_a_hairline_crack),
        cmocka_unit_test(ground_of_any_size_burns_alike),
        cmocka_unit_test(fire_lit_on_a_floor_under_a_decal_lights_on_top),
        cmocka_unit_test(fire_upstairs_does_not_come_through_a_thin_floor),
        cmocka_unit_test(fire_lit_against_a_thin_wall_stays_on_its_side),
        cmocka_unit_test(fire_lit_exactly_at_the_foot_of_a_wall_does_not_start_inside_it),
        cmocka_unit_test(steps_that_end_exactly_on_a_wall_do_not_cross_it),
        cmocka_unit_test(every_flame_from_the_top_of_a_narrow_box_touches_a_surface),
        cmocka_unit_test(an_impact_on_a_surface_takes_its_side_from_the_normal_the_throw_or_above),
        cmocka_unit_test(a_hair_under_a_floor_counts_as_on_it_only_when_nothing_is_beneath),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
