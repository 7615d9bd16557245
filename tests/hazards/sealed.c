/* Fuel, liquids, burning things and current cross no triangle. Embree is the judge. */
#include "yard.h"

#define WATCHERS 40u

static gw_hazard hazards[20000];
static gw_flame flames[20000];
static gw_patch patches[20000];

static bool is_inside(gw_box room, gw_vec3 point)
{
    return box_overlaps(room, (gw_box){point, point});
}

/* Four walls and a roof, each a panel that stops `crack` short of the next. */
static void add_room(test_mesh *mesh, gw_box room, float crack)
{
    gw_box in = box_grow(room, -crack);
    mesh_box(mesh, v3(room.min.x, in.min.y, in.min.z), v3(room.min.x, in.max.y, in.max.z));
    mesh_box(mesh, v3(room.max.x, in.min.y, in.min.z), v3(room.max.x, in.max.y, in.max.z));
    mesh_box(mesh, v3(in.min.x, in.min.y, room.min.z), v3(in.max.x, in.max.y, room.min.z));
    mesh_box(mesh, v3(in.min.x, in.min.y, room.max.z), v3(in.max.x, in.max.y, room.max.z));
    mesh_box(mesh, v3(in.min.x, room.max.y, in.min.z), v3(in.max.x, room.max.y, in.max.z));
}

/* Just outside a wall, the roof or the floor, so that its shape pokes into the room. */
static gw_vec3 against_room(gw_box room, gw_random *random)
{
    gw_vec3 point = random_point_in(random, room);
    float gap = random_range(random, 0.02f, 0.35f);
    point.y = random_below(random, 2) ? 0.3f : point.y;
    float *axes[3] = {&point.x, &point.y, &point.z};
    const float sides[2][3] = {{room.min.x - gap, room.min.y - gap, room.min.z - gap},
                               {room.max.x + gap, room.max.y + gap, room.max.z + gap}};
    uint32_t side = random_below(random, 6);
    *axes[side / 2] = sides[side % 2][side / 2];
    return point;
}

static void check_nothing_is_outside(const yard *scene, gw_box room, uint32_t seed)
{
    uint32_t count;
    assert_ok(gw_fire_draw_flames(scene->fire, 1, flames, 20000, &count, NULL));
    for (uint32_t i = 0; i < count; i++) {
        expect(is_inside(room, unplace_point(&scene->at, flames[i].position)), "room %u: a flame",
               seed);
    }
    gw_box all = box_around(place_point(&scene->at, v3(0, 0, 0)), 30);
    assert_ok(
        gw_world_find_hazards(scene->world, &all, 0, ALL_TEAMS, hazards, 20000, &count, NULL));
    for (uint32_t i = 0; i < count; i++) {
        gw_vec3 middle =
            unplace_point(&scene->at, v3_lerp(hazards[i].bounds.min, hazards[i].bounds.max, 0.5f));
        expect(hazards[i].kind != GW_HAZARD_CURRENT || is_inside(room, middle), "room %u: current",
               seed);
    }
}

static void riot(const yard *scene, gw_box room, gw_random *random)
{
    gw_box inner = box_grow(room, -0.05f);
    gw_vec3 floor = random_point_in(random, inner);
    floor.y = 0;
    uint32_t choice = random_below(random, 4);
    if (choice == 0) {
        gw_pour_params pour = GW_POUR_PARAMS_DEFAULT;
        pour.liquid = random_below(random, 3) == 0;
        assert_ok(gw_fire_pour(scene->fire, &pour, place_point(&scene->at, v3_raised(floor, 0.5f)),
                               NULL));
    } else if (choice == 1) {
        gw_bolt_end from = {place_point(&scene->at, random_point_in(random, inner)), 0};
        gw_bolt_end to = {place_point(&scene->at, against_room(room, random)), 0};
        assert_ok(
            gw_lightning_bolt(gw_world_lightning(scene->world), NULL, &from, &to, NULL, NULL));
        assert_ok(
            gw_lightning_chain(gw_world_lightning(scene->world), NULL, NULL, &from, 0, NULL, NULL));
    } else {
        /* It may poke out through a wall or the floor, as a physics engine can leave it. */
        gw_vec3 center = v3_raised(floor, random_range(random, 0.1f, 0.6f));
        gw_thing thing =
            choice == 2 ? yard_crate(scene, GW_THING_BODY, center) : yard_target(scene, center, 1);
        yard_fuel(scene, thing, 2);
        gw_result lit = gw_world_ignite(scene->world, thing, ALL_TEAMS, NULL);
        assert_true(lit == GW_OK || yard_state(scene, thing).wet > 0);
    }
}

TEST(nothing_gets_out_of_a_sealed_room_of_stone_wood_or_metal)
{
    uint32_t harm[4] = {0};
    for (uint32_t seed = 0; seed < test_rounds(30, 500); seed++) {
        gw_random random = random_seeded(seed);
        gw_box room = {{-2, 0, -1.5f},
                       {random_range(&random, 1, 3), 2.4f, random_range(&random, 1, 2)}};
        yard scene = {.at = placement_seeded(seed), .mesh.material = (uint8_t)(seed / 2 % 3)};
        mesh_floor(&scene.mesh, 10, 0);
        add_room(&scene.mesh, room, seed % 5 < 2 ? 0.0002f : 0);
        yard_open(&scene, NULL);
        yard_pour(&scene, GW_LIQUID_OIL, v3(-3, 0, 0), 3);
        yard_pour(&scene, GW_LIQUID_WATER, v3(room.max.x + 1, 0, 0), 3);
        for (uint32_t i = 0; i < WATCHERS; i++) {
            yard_fuel(&scene, yard_target(&scene, against_room(room, &random), 1), 1);
        }
        for (uint32_t round = 0; round < 16; round++) {
            riot(&scene, room, &random);
            yard_run(&scene, 0.25f);
            check_nothing_is_outside(&scene, room, seed);
        }
        oracle *truth = oracle_create(&scene.mesh);
        gw_vec3 middle = place_point(&scene.at, v3(0, 1.2f, 0));
        for (const gw_event *event = scene.seen; event < scene.seen + scene.seen_count; event++) {
            if (event->type == GW_EVENT_DAMAGE || event->type == GW_EVENT_IGNITED) {
                expect(!oracle_blocked(truth, middle, event->position),
                       "room %u: event %u, index %u", seed, event->type, event->index);
                harm[event->index % 4] += event->type == GW_EVENT_DAMAGE;
            }
        }
        oracle_destroy(truth);
        yard_close(&scene);
    }
    print_message("damage inside: %u of flames, %u of chains, %u of things, %u of current\n",
                  harm[0], harm[1], harm[2], harm[3]);
    assert_true(harm[0] > 50 && harm[1] > 50 && harm[2] > 50 && harm[3] > 50);
}

static bool sees_live_ground(const yard *scene, const oracle *truth, gw_vec3 point)
{
    uint32_t count;
    gw_box near = box_around(point, 0.3f);
    assert_ok(
        gw_world_find_hazards(scene->world, &near, 0, ALL_TEAMS, hazards, 20000, &count, NULL));
    for (uint32_t i = 0; i < count; i++) {
        /* The line runs from just over the patch, on a floor or a wall, to the target's near side.
         */
        gw_vec3 patch = v3_lerp(hazards[i].bounds.min, hazards[i].bounds.max, 0.5f);
        gw_vec3 side = v3_lerp(point, patch, min_f(0.2f / v3_distance(point, patch), 0.9f));
        side = oracle_blocked(truth, point, side) ? point : side;
        gw_random random = random_seeded(1);
        for (uint32_t k = 0; hazards[i].kind == GW_HAZARD_CURRENT && k < 500; k++) {
            gw_vec3 over = v3_mad(patch, random_direction(&random), 0.15f);
            if (!oracle_blocked(truth, patch, over) &&
                !oracle_blocked(truth, over, k % 2 ? point : side)) {
                return true;
            }
        }
    }
    return false;
}

/* Returns how many targets the current shocked. */
static uint32_t charge_puddle(yard *scene, const oracle *truth, gw_vec3 ground, gw_random *random)
{
    gw_pour_params pour = GW_POUR_PARAMS_DEFAULT;
    pour.liquid = GW_LIQUID_WATER;
    pour.radius = 2.5f;
    pour.lifetime = 1;
    gw_bolt_end above = {v3_raised(ground, 0.2f), 0};
    if (gw_fire_pour(scene->fire, &pour, above.position, NULL) != GW_OK) {
        return 0;
    }
    uint32_t count;
    assert_ok(gw_fire_draw_patches(scene->fire, 1, NULL, patches, 20000, &count, NULL));
    for (uint32_t i = 0; count && i < WATCHERS; i++) {
        gw_vec3 by_water = patches[random_below(random, count)].position;
        yard_target(scene, v3_mad(by_water, random_direction(random), 0.35f), 1);
    }
    assert_ok(gw_lightning_bolt(gw_world_lightning(scene->world), NULL, &above,
                                &(gw_bolt_end){ground, 0}, NULL, NULL));
    scene->seen_count = 0;
    yard_run(scene, 0.1f);
    for (const gw_event *event = scene->seen; event < scene->seen + scene->seen_count; event++) {
        expect(event->type != GW_EVENT_DAMAGE || sees_live_ground(scene, truth, event->position) ||
                   oracle_distance(truth, event->position, event->position, 1) <
                       safe_margin(ground),
               "a shock at %g %g %g", event->position.x, event->position.y, event->position.z);
    }
    return yard_count(scene, GW_EVENT_DAMAGE, ANY, GW_CAUSE_CURRENT);
}

/* Returns how many targets a burning one hurt. Each must see some point of its sphere that its
 * centre does. */
static uint32_t burn_among_targets(yard *scene, const oracle *truth, gw_vec3 center,
                                   gw_random *random)
{
    gw_thing burner = yard_target(scene, center, 1);
    yard_fuel(scene, burner, 0.3f);
    for (uint32_t i = 0; i < WATCHERS; i++) {
        yard_target(scene, v3_mad(center, random_direction(random), 0.8f), 1);
    }
    gw_world_ignite(scene->world, burner, ALL_TEAMS, NULL);
    scene->seen_count = 0;
    yard_run(scene, 0.4f);
    for (const gw_event *event = scene->seen; event < scene->seen + scene->seen_count; event++) {
        bool is_clear =
            event->type != GW_EVENT_DAMAGE || !oracle_blocked(truth, center, event->position);
        expect(is_clear || oracle_distance(truth, event->position, event->position, 1) <
                               safe_margin(center),
               "a burn at %g %g %g", event->position.x, event->position.y, event->position.z);
    }
    return yard_count(scene, GW_EVENT_DAMAGE, ANY, GW_CAUSE_BURNING);
}

TEST(on_real_levels_each_shock_and_each_burn_has_a_clear_line)
{
    gw_config config = GW_CONFIG_DEFAULT;
    config.max_targets = 30000;
    for (uint32_t i = 0; i < REAL_LEVEL_COUNT; i++) {
        yard scene = {0};
        if (!real_level_load(real_level_names[i], &scene.mesh)) {
            continue;
        }
        for (uint32_t k = 0; k < scene.mesh.count; k++) {
            scene.mesh.materials[k] = STONE;
        }
        yard_open(&scene, &config);
        oracle *truth = oracle_create(&scene.mesh);
        surface_sampler floors = sampler_create(&scene.mesh, 0.7f);
        gw_random random = random_seeded(i);
        uint32_t shocks = 0;
        uint32_t burns = 0;
        for (uint32_t round = 0; round < test_rounds(12, 100); round++) {
            gw_vec3 normal;
            gw_vec3 ground = sampler_point(&floors, &random, &normal);
            burns += burn_among_targets(&scene, truth, v3_raised(ground, 0.25f), &random);
            shocks += charge_puddle(&scene, truth, ground, &random);
            yard_run(&scene, 1.1f);
        }
        print_message("%s: %u shocks and %u burns\n", real_level_names[i], shocks, burns);
        assert_true(shocks > 50 && burns > 50);
        sampler_free(&floors);
        oracle_destroy(truth);
        yard_close(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_gets_out_of_a_sealed_room_of_stone_wood_or_metal),
        cmocka_unit_test(on_real_levels_each_shock_and_each_burn_has_a_clear_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
