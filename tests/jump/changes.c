/* Floors that go, things in the way, tiles that come and go, and rollback across each. */
#include "base/maths.h"
#include "support/levels.h"
#include "yard.h"

#include <groundwork/snapshot.h>
#include <string.h>

#define ROOM 131072u

typedef struct snapshot {
    uint8_t bytes[ROOM];
    uint32_t size;
} snapshot;

static void save(const yard *scene, snapshot *into)
{
    assert_ok(gw_jump_system_save(scene->system, into->bytes, ROOM, &into->size, NULL));
}

/* The navmesh runs on over a trapdoor from x = 3 to 9, with a pit `depth` deep beneath. */
static yard_part *open_trap(yard *scene, uint32_t seed, float depth)
{
    *scene = (yard){.at = placement_seeded(seed)};
    mesh_pad(&scene->mesh, -9, -9, 3, 9, 0);
    mesh_floor(&scene->mesh, 20, -depth);
    mesh_pad(&scene->walkable, -9, -9, 9, 9, 0);
    yard_open(scene);
    return yard_add_box(scene, v3(6, 0.3f, 18), v3(6, -0.15f, 0));
}

TEST(flight_whose_landing_goes_plans_again_or_falls_whenever_it_goes)
{
    for (uint32_t tick = 1; tick < 52; tick += 2) {
        yard scene;
        yard_part *trap = open_trap(&scene, tick / 2, tick % 4 == 1 ? 10.0f : 2.5f);
        gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
        params.rides_parts = tick % 3 == 0;
        gw_character_id id = yard_enter(&scene, &params, v3(0, 0, 0));
        assert_ok(gw_character_jump(scene.system, id, NULL));
        yard_step(&scene, tick);
        yard_remove(&scene, trap);
        yard_step(&scene, 200);
        gw_vec3 feet = yard_feet(&scene, id);
        assert_int_equal(COUNT(&scene, GW_EVENT_LAND), 1);
        assert_int_equal(COUNT(&scene, GW_EVENT_JUMP_REPLANNED) + COUNT(&scene, GW_EVENT_FALL), 1);
        assert_true(COUNT(&scene, GW_EVENT_FALL) ? feet.y < -2 : feet.x < 3.02f);
        yard_close(&scene);
    }
}

TEST(floor_that_goes_drops_who_stood_on_it_and_stops_who_walks_up)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        yard scene;
        float depth = seed % 2 ? 3.0f : 12.0f;
        yard_part *trap = open_trap(&scene, seed, depth);
        gw_character_id stander = yard_enter(&scene, NULL, v3(6, 0, 0));
        gw_character_id walker = yard_enter(&scene, NULL, v3(0, 0, 4));
        yard_step(&scene, 5);
        yard_remove(&scene, trap);
        yard_walk(&scene, walker, v3(4, 0, 0));
        yard_step(&scene, 120);
        assert_int_equal(COUNT(&scene, GW_EVENT_FALL), 1);
        assert_at(yard_feet(&scene, stander), v3(6, -depth, 0), 0.01);
        assert_near(yard_feet(&scene, walker).x, 3.1, 0.11);
        assert_near(yard_feet(&scene, walker).y, 0, 0.01);
        /* There is no navmesh in the pit, but it can still walk there. */
        yard_walk(&scene, stander, v3(0, 0, 2));
        yard_step(&scene, 60);
        assert_at(yard_feet(&scene, stander), v3(6, -depth, 2), 0.03);
        yard_close(&scene);
    }
}

TEST(feet_stay_on_planks_with_ground_showing_between_them)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        yard scene = {.at = placement_seeded(seed)};
        mesh_floor(&scene.mesh, 9, seed % 2 ? -0.3f : -0.8f);
        for (uint32_t i = 0; i < 20; i++) {
            mesh_pad(&scene.mesh, 0.3f * (float)i, -1, 0.3f * (float)i + 0.24f, 1, 0);
        }
        mesh_pad(&scene.walkable, 0.1f, -0.7f, 5.8f, 0.7f, 0.05f);
        yard_open(&scene);
        gw_character_id id = yard_enter(&scene, NULL, v3(0.12f, 0, 0));
        yard_walk(&scene, id, v3(2, 0, 0));
        for (uint32_t tick = 0; tick < 160; tick++) {
            yard_step(&scene, 1);
            assert_near(yard_feet(&scene, id).y, 0, 0.01);
        }
        assert_true(yard_feet(&scene, id).x > 5.3f);
        yard_close(&scene);
    }
}

TEST(feet_do_not_step_down_beside_a_ledge_whose_edge_the_navmesh_overhangs)
{
    for (uint32_t seed = 0; seed < 6; seed++) {
        yard scene = {.at = placement_seeded(seed)};
        mesh_box(&scene.mesh, v3(-3, -2, -2), v3(3, 0, 0));
        mesh_pad(&scene.mesh, -3, 0, 0, 2, -0.35f);
        mesh_pad(&scene.mesh, 0, 0, 3, 2, -0.78f);
        mesh_pad(&scene.walkable, -2, -1, 2, 0.1f, -0.1f);
        yard_open(&scene);
        gw_character_id id = yard_enter(&scene, NULL, v3(-1, -0.35f, 0.03f));
        yard_walk(&scene, id, v3(4, 0, 0));
        yard_step(&scene, 30);
        assert_at(yard_feet(&scene, id), v3(1, -0.35f, 0.03f), 0.03);
        yard_close(&scene);
    }
}

static gw_thing add_crate(const yard *scene, gw_vec3 extent, gw_vec3 centre, uint32_t stops)
{
    gw_body_params params = GW_BODY_PARAMS_DEFAULT;
    params.extent = extent;
    gw_thing crate = {GW_THING_BODY, 0};
    assert_ok(gw_space_add_body(scene->space, &params, &(gw_pose){centre, {0, 0, 0, 1}}, &crate.id,
                                NULL));
    assert_ok(gw_thing_set_stops(scene->space, crate, stops, NULL));
    return crate;
}

TEST(jumps_clear_bodies_or_land_elsewhere_by_their_masks)
{
    yard scene = {0};
    mesh_floor(&scene.mesh, 9, 0);
    yard_open(&scene);
    gw_character_id id = yard_enter(&scene, NULL, v3(0, 0, 0));
    gw_thing crate = add_crate(&scene, v3(1, 1.5f, 1), v3(3, 0.75f, 0), GW_STOPS_BOLTS);
    gw_jump_plan plan;
    assert_ok(gw_character_preview(scene.system, id, &plan, NULL));
    assert_int_equal(plan.outcome, GW_JUMP_DIRECT);
    assert_ok(gw_thing_set_stops(scene.space, crate, GW_STOPS_WALKERS, NULL));
    assert_ok(gw_character_preview(scene.system, id, &plan, NULL));
    assert_int_equal(plan.outcome, GW_JUMP_HIGHER);

    /* A second one is put on the landing in mid-flight. */
    assert_ok(gw_character_jump(scene.system, id, NULL));
    yard_step(&scene, 5);
    add_crate(&scene, v3(1, 2, 1), v3(6, 1, 0), GW_STOPS_WALKERS);
    yard_step(&scene, 150);
    gw_vec3 feet = yard_feet(&scene, id);
    assert_int_equal(LAST(&scene, GW_EVENT_JUMP_REPLANNED).index, GW_REASON_BLOCKED);
    assert_true(feet.y == 0 && (fabsf(feet.x - 6) > 0.79f || fabsf(feet.z) > 0.79f));

    assert_ok(gw_character_set_position(scene.system, id, v3(0, 0, 0), NULL));
    yard_walk(&scene, id, v3(3, 0, 0));
    yard_step(&scene, 90);
    assert_at(yard_feet(&scene, id), v3(2.2f, 0, 0), 0.01);
    yard_close(&scene);
}

TEST(part_that_stops_no_walkers_is_not_in_the_way)
{
    yard scene = {.allows_overlap = true};
    mesh_floor(&scene.mesh, 9, 0);
    yard_open(&scene);
    gw_character_params params = rider();
    gw_character_id id = yard_enter(&scene, &params, v3(0, 0, 0));
    yard_part *curtain = yard_add_box(&scene, v3(0.1f, 9, 18), v3(3, 4.5f, 0));
    assert_ok(gw_thing_set_stops(scene.space, (gw_thing){GW_THING_PART, curtain->id},
                                 GW_STOPS_SIGHT, NULL));
    assert_ok(gw_character_jump(scene.system, id, NULL));
    for (uint32_t tick = 0; tick < 80; tick++) {
        yard_move(&scene, curtain, v3(3 + (float)tick / 15, 4.5f, 0), 0);
        yard_step(&scene, 1);
    }
    assert_at(yard_feet(&scene, id), v3(6, 0, 0), 0);
    yard_close(&scene);
}

static uint32_t tile_at(const yard *scene, int32_t x, int32_t z)
{
    uint32_t index = 0;
    while (scene->tiles.at[index].x != x || scene->tiles.at[index].z != z) {
        index++;
    }
    return index;
}

static void open_strip(yard *scene)
{
    *scene = (yard){.tile_size = 8};
    mesh_pad(&scene->mesh, 1, 1, 23, 7, 0);
    yard_open(scene);
}

TEST(seams_are_crossed_as_if_there_were_none_and_islands_span_them)
{
    yard scene;
    open_strip(&scene);
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.must_walk_back = 1;
    gw_character_id id = yard_enter(&scene, &params, v3(2, 0, 2));
    yard_walk(&scene, id, v3(0.6f * 9, 0, 0.6f));
    yard_step(&scene, 200);
    assert_at(yard_feet(&scene, id), v3(20, 0, 4), 0.001);
    gw_jump_plan plan;
    assert_ok(gw_character_preview_to(scene.system, id, v3(4, 0, 4), &plan, NULL));
    assert_int_equal(plan.reason, GW_REASON_NONE);

    uint32_t middle = tile_at(&scene, 1, 0);
    uint64_t key = scene.tiles.at[middle].key;
    assert_ok(gw_jump_remove_tile(scene.system, key, NULL));
    assert_ok(gw_character_preview_to(scene.system, id, v3(4, 0, 4), &plan, NULL));
    assert_int_equal(plan.reason, GW_REASON_NO_WAY_BACK);
    yard_walk(&scene, id, v3(-6, 0, 0));
    yard_step(&scene, 60);
    assert_near(yard_feet(&scene, id).x, 16, 0.001);
    assert_ok(gw_jump_add_tile(scene.system, key, scene.tile_navmeshes[middle], NULL));
    yard_step(&scene, 120);
    assert_near(yard_feet(&scene, id).x, 4, 0.001);
    yard_close(&scene);
}

TEST(one_whose_tile_goes_stands_on_its_floor_or_falls_with_it_and_rollback_undoes_that)
{
    static snapshot before, after, again;
    yard scene;
    open_strip(&scene);
    gw_character_id id = yard_enter(&scene, NULL, v3(12, 0, 4));
    uint32_t middle = tile_at(&scene, 1, 0);
    uint64_t key = scene.tiles.at[middle].key;
    const gw_navmesh *navmesh = scene.tile_navmeshes[middle];
    save(&scene, &before);
    for (uint32_t run = 0; run < 2; run++) {
        assert_ok(gw_jump_remove_tile(scene.system, key, NULL));
        yard_step(&scene, 10);
        assert_at(yard_feet(&scene, id), v3(12, 0, 4), 0);
        assert_ok(gw_tile_remove(scene.space, key, NULL));
        for (uint32_t tick = 0; tick < 60; tick++) {
            assert_ok(gw_jump_step(scene.system, NULL));
        }
        assert_near(yard_feet(&scene, id).y, -7.5, 0.01);
        save(&scene, run ? &again : &after);
        assert_ok(gw_jump_system_restore(scene.system, before.bytes, before.size, NULL));
    }
    assert_int_equal(after.size, again.size);
    assert_memory_equal(after.bytes, again.bytes, after.size);

    assert_refused(gw_jump_release_navmesh(scene.system, navmesh, &error), GW_ERROR_INVALID,
                   "navmesh");
    assert_refused(gw_jump_add_tile(scene.system, key, navmesh, &error), GW_ERROR_INVALID, "key");
    assert_ok(gw_jump_remove_tile(scene.system, key, NULL));
    assert_refused(gw_jump_remove_tile(scene.system, key, &error), GW_ERROR_NOT_FOUND, "key");
    assert_ok(gw_jump_release_navmesh(scene.system, navmesh, NULL));
    assert_refused(gw_jump_release_navmesh(scene.system, navmesh, &error), GW_ERROR_NOT_FOUND,
                   "navmesh");
    assert_int_equal(gw_jump_system_restore(scene.system, before.bytes, before.size, NULL),
                     GW_ERROR_MISMATCH);
    assert_ok(gw_jump_add_navmesh(scene.system, navmesh, NULL));
    assert_ok(gw_jump_system_restore(scene.system, before.bytes, before.size, NULL));
    assert_int_equal(yard_go(&scene, id, NULL, v3(22, 0, 4)), GW_EVENT_ARRIVED);
    yard_close(&scene);
}

TEST(streaming_keeps_memory_flat_and_any_allocation_may_fail)
{
    yard scene;
    open_strip(&scene);
    uint32_t links;
    assert_ok(gw_jump_find_links(scene.system, NULL, NULL, NULL, NULL, NULL, 0, &links, NULL));
    size_t most = 0;
    for (uint32_t round = 0; round < 300; round++) {
        uint32_t index = round % 3;
        uint64_t key = scene.tiles.at[index].key;
        assert_ok(gw_jump_remove_tile(scene.system, key, NULL));
        assert_ok(gw_jump_release_navmesh(scene.system, scene.tile_navmeshes[index], NULL));
        size_t held = scene.memory.bytes;
        gw_result result = GW_ERROR_NO_MEMORY;
        for (uint32_t nth = 1; result != GW_OK; nth++) {
            assert_int_equal(result, GW_ERROR_NO_MEMORY);
            assert_int_equal(scene.memory.bytes, held);
            scene.memory.fail_at = scene.memory.calls + nth;
            result = gw_jump_add_tile(scene.system, key, scene.tile_navmeshes[index], NULL);
        }
        scene.memory.fail_at = 0;
        most = round < 6 && scene.memory.bytes > most ? scene.memory.bytes : most;
        assert_true(scene.memory.bytes <= most);
    }
    gw_route_params on_foot = GW_ROUTE_PARAMS_DEFAULT;
    on_foot.jumps = 0;
    assert_int_equal(yard_go(&scene, yard_enter(&scene, NULL, v3(2, 0, 2)), &on_foot, v3(22, 0, 6)),
                     GW_EVENT_ARRIVED);
    yard_close(&scene);
}

#define CROWD 8u

/* What the game does in a seeded run, apart from the system's own state. */
typedef struct director {
    gw_random random;
    gw_vec3 velocities[YARD_PARTS];
    float spins[YARD_PARTS];
} director;

static bool is_clear_of_characters(const yard *scene, const gw_character_id *ids, gw_vec3 place)
{
    for (uint32_t i = 0; i < CROWD; i++) {
        if (v3_distance(yard_feet(scene, ids[i]), place) < 4.5f) {
            return false;
        }
    }
    return true;
}

static void direct_part(yard *scene, director *game, const gw_character_id *ids, uint32_t index)
{
    yard_part *part = &scene->parts[index];
    uint32_t choice = random_below(&game->random, 120);
    gw_vec3 place = random_point_in(&game->random, (gw_box){{-9, 0, -9}, {9, 2.5f, 9}});
    gw_vec3 direction = random_direction(&game->random);
    if (!part->id) {
        if (choice < 10 && is_clear_of_characters(scene, ids, place)) {
            yard_move(scene, part, place, 3 * direction.x);
        }
        return;
    }
    if (choice == 0) {
        yard_remove(scene, part);
        return;
    }
    if (choice < 4) {
        game->velocities[index] =
            v3_scale(v3(direction.x, direction.y / 3, direction.z), choice == 1 ? 12.0f : 3.0f);
        game->spins[index] = direction.y * 0.05f;
    }
    gw_vec3 next = v3_mad(yard_part_centre(scene, part), game->velocities[index], 1.0f / 60);
    if (v3_within(above(next, -1), 10) && fabsf(next.y - 1) < 3) {
        yard_move(scene, part, next, yard_part_yaw(scene, part) + game->spins[index]);
    }
}

static void direct(yard *scene, director *game, const gw_character_id *ids, uint32_t ticks)
{
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (uint32_t i = 0; i < scene->part_count; i++) {
            direct_part(scene, game, ids, i);
        }
        for (uint32_t i = 0; i < CROWD; i++) {
            uint32_t choice = random_below(&game->random, 90);
            gw_vec3 place = random_point_in(&game->random, (gw_box){{-9, 0, -9}, {9, 0, 9}});
            if (choice == 0) {
                yard_walk(scene, ids[i], v3_scale(place, 0.5f));
            }
            assert_ok(choice == 1   ? gw_character_go(scene->system, ids[i], NULL,
                                                      place_point(&scene->at, place), NULL)
                      : choice == 2 ? gw_character_jump(scene->system, ids[i], NULL)
                                    : GW_OK);
        }
        yard_step(scene, 1);
    }
}

TEST(among_parts_that_move_appear_and_vanish_nobody_clips_or_lands_on_air_and_rollback_agrees)
{
    static snapshot start, expected, actual;
    const gw_vec3 sizes[] = {{3, 0.2f, 3}, {4, 2.5f, 0.05f}, {1.2f, 1.2f, 1.2f}};
    uint32_t counts[YARD_EVENT_TYPES] = {0};
    for (uint32_t seed = 0; seed < test_rounds(6, 400); seed++) {
        yard scene = {.at = placement_seeded(seed)};
        mesh_floor(&scene.mesh, 10, 0);
        mesh_box(&scene.mesh, v3(2, 0, 2), v3(6, 1.5f, 6));
        mesh_box(&scene.mesh, v3(-6, 0, -4), v3(-5.8f, 3, 4));
        yard_open(&scene);
        gw_character_params params = rider();
        gw_character_id ids[CROWD];
        for (uint32_t i = 0; i < CROWD; i++) {
            params.steps_off_ledges = i % 2;
            ids[i] = yard_enter(&scene, &params, v3((float)i - 4, 0, -8));
        }
        for (uint32_t i = 0; i < 9; i++) {
            yard_add_box(&scene, sizes[i % 3], v3(2 * (float)i - 8, 1, 0));
        }
        director game = {.random = random_seeded(seed)};
        for (uint32_t round = 0; round < 8; round++) {
            director game_then = game;
            yard_part parts_then[YARD_PARTS];
            memcpy(parts_then, scene.parts, sizeof parts_then);
            save(&scene, &start);
            direct(&scene, &game, ids, 100);
            save(&scene, &expected);
            assert_ok(gw_jump_system_restore(scene.system, start.bytes, start.size, NULL));
            memcpy(scene.parts, parts_then, sizeof parts_then);
            direct(&scene, &game_then, ids, 100);
            save(&scene, &actual);
            assert_int_equal(actual.size, expected.size);
            assert_memory_equal(actual.bytes, expected.bytes, actual.size);
        }
        for (uint32_t i = 0; i < YARD_EVENT_TYPES; i++) {
            counts[i] += scene.counts[i];
        }
        yard_close(&scene);
    }
    for (uint32_t i = 0; i < YARD_EVENT_TYPES; i++) {
        expect(counts[i] > 0, "the runs never made event %u", GW_EVENT_JUMP + i);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flight_whose_landing_goes_plans_again_or_falls_whenever_it_goes),
        cmocka_unit_test(floor_that_goes_drops_who_stood_on_it_and_stops_who_walks_up),
        cmocka_unit_test(feet_stay_on_planks_with_ground_showing_between_them),
        cmocka_unit_test(feet_do_not_step_down_beside_a_ledge_whose_edge_the_navmesh_overhangs),
        cmocka_unit_test(jumps_clear_bodies_or_land_elsewhere_by_their_masks),
        cmocka_unit_test(part_that_stops_no_walkers_is_not_in_the_way),
        cmocka_unit_test(seams_are_crossed_as_if_there_were_none_and_islands_span_them),
        cmocka_unit_test(
            one_whose_tile_goes_stands_on_its_floor_or_falls_with_it_and_rollback_undoes_that),
        cmocka_unit_test(streaming_keeps_memory_flat_and_any_allocation_may_fail),
        cmocka_unit_test(
            among_parts_that_move_appear_and_vanish_nobody_clips_or_lands_on_air_and_rollback_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
