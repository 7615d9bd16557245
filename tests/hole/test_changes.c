/* Holes in a level that streams, breaks and moves. */
#include "arena.h"
#include "physics/physics.h"
#include "support/levels.h"
#include "support/tiles.h"

#include <groundwork/snapshot.h>
#include <stdio.h>
#include <string.h>

static const gw_vec3 origin = {0, 0, 0};

static gw_pose pose_in(const arena *s, gw_vec3 position, float yaw)
{
    return (gw_pose){place_point(&s->at, position), turn_about(v3(0, 1, 0), s->at.yaw + yaw)};
}

static gw_part_id add_part(arena *s, const gw_level *shape, gw_vec3 position)
{
    gw_part_id part;
    gw_pose pose = pose_in(s, position, 0);
    assert_ok(gw_part_add(s->space, shape, &pose, &part, NULL));
    return part;
}

static void move_part(arena *s, gw_part_id part, gw_vec3 position, float yaw)
{
    gw_pose pose = pose_in(s, position, yaw);
    assert_ok(gw_part_set_pose(s->space, part, &pose, NULL));
}

static void drop_shape(arena *s, gw_part_id part, gw_level *shape)
{
    gw_part_remove(s->space, part, NULL);
    assert_ok(gw_space_release_shape(s->space, shape, NULL));
    gw_level_destroy(shape);
}

PLACED_TEST(part_carries_a_hole_round_and_along_only_when_asked_to)
{
    arena_open_floor(s);
    gw_level *slab = box_level(v3(-12, -0.3f, -12), v3(12, 0, 12));
    gw_part_id part = add_part(s, slab, v3(0, 2, 0));
    for (uint32_t carry = 0; carry < 2; carry++) {
        assert_ok(gw_hole_set_parts_carry(s->system, carry, NULL));
        move_part(s, part, v3(0, 2, 0), 0);
        gw_hole_id hole = arena_hole(s, NULL, v3(3, 2, 0));
        for (int tick = 1; tick <= 240; tick++) {
            move_part(s, part, v3(0, 2 + (float)tick / 120, (float)tick / 60),
                      GW_PI * (float)tick / 240);
            arena_tick(s);
        }
        assert_near(
            v3_distance(arena_hole_state(s, hole).position, carry ? v3(-3, 4, 4) : v3(3, 4, 0)), 0,
            0.01);
        assert_ok(gw_hole_remove(s->system, hole, NULL));
    }
    drop_shape(s, part, slab);
}

PLACED_TEST(resting_hole_keeps_the_far_end_of_a_beam_out_of_a_new_wall)
{
    arena_open_floor(s);
    gw_hole_params params = fixed_hole(1);
    arena_hole(s, &params, origin);
    gw_body_params beam = GW_BODY_PARAMS_DEFAULT;
    beam.extent = v3(3, 0.3f, 0.3f);
    gw_body_motion before = {.pose = pose_in(s, v3(2, 0.15f, 0), 0)};
    gw_body_motion after = {.pose = pose_in(s, v3(2.3f, 0.15f, 0), 0)};
    gw_body_id body;
    assert_ok(gw_body_add(s->system, &beam, &before.pose, &body, NULL));
    assert_ok(gw_hole_step(s->system, NULL));
    gw_level *wall = box_level(v3(0, 0, -0.5f), v3(1, 2, 0.5f));
    gw_part_id part = add_part(s, wall, v3(3.55f, 0, 0));
    assert_ok(gw_hole_step(s->system, NULL));
    gw_body_correction fix;
    assert_ok(
        gw_body_correct_motion(s->system, body, &before, &after, 1.0f / TICK_RATE, &fix, NULL));
    assert_true(unplace_point(&s->at, fix.motion.pose.position).x < 2.15f);
    drop_shape(s, part, wall);
}

PLACED_TEST(hole_drops_when_its_floor_goes_and_closes_when_there_is_none)
{
    arena_open_floor(s);
    gw_level *slab = box_level(v3(-4, -0.3f, -4), v3(4, 0, 4));
    gw_part_id parts[2] = {add_part(s, slab, v3(0, 5, 0)), add_part(s, slab, v3(50, 5, 0))};
    gw_hole_id drops = arena_hole(s, NULL, v3(1, 5, 0));
    gw_hole_id closes = arena_hole(s, NULL, v3(51, 5, 0));
    arena_tick(s);
    assert_ok(gw_part_remove(s->space, parts[0], NULL));
    assert_ok(gw_part_remove(s->space, parts[1], NULL));
    arena_tick(s);
    uint32_t count;
    const gw_event *events = gw_hole_events(s->system, &count);
    assert_true(count == 3 && events[1].type == GW_EVENT_HOLE_OPENED && events[1].source == drops);
    assert_true(events[2].type == GW_EVENT_HOLE_CLOSED && events[2].source == closes);
    assert_near(v3_distance(arena_hole_state(s, drops).position, v3(1, 0, 0)), 0, 0.002);
    arena_run(s, 1);
    gw_hole_id found;
    assert_ok(gw_hole_find(s->system, place_point(&s->at, v3(51, 5, 0)), &found, NULL));
    assert_true(arena_hole_state(s, closes).closed && !found);

    parts[1] = add_part(s, slab, v3(50, 5, 0));
    arena_tick(s);
    assert_ok(gw_hole_find(s->system, place_point(&s->at, v3(51, 5, 0)), &found, NULL));
    assert_int_equal(found, closes);
    drop_shape(s, parts[1], slab);
}

PLACED_TEST(wall_that_comes_pushes_a_hole_and_one_that_goes_lets_it_through)
{
    arena_open_floor(s);
    gw_level *wall = box_level(v3(-0.02f, 0, -6), v3(0.02f, 2, 6));
    gw_part_id part = add_part(s, wall, v3(-3, 0, 0));
    gw_hole_id hole = arena_hole(s, NULL, origin);
    for (int tick = 1; tick <= 30; tick++) {
        float x = -3 + (float)tick * 0.4f;
        move_part(s, part, v3(x, 0, 0), 0);
        arena_tick(s);
        expect_on(s, arena_hole_state(s, hole).position.x > x + 0.98f,
                  "the wall is in the hole at x = %g", x);
    }
    arena_steer(s, hole, -4, 0);
    arena_run(s, 1);
    assert_near(arena_hole_state(s, hole).position.x, 10.02, 0.04);
    assert_ok(
        gw_thing_set_stops(s->space, (gw_thing){GW_THING_PART, part}, GW_STOPS_WALKERS, NULL));
    arena_run(s, 1);
    assert_near(arena_hole_state(s, hole).position.x, 6.02, 0.04);
    drop_shape(s, part, wall);
}

/* A hole that is driven at a thin wall, which comes the other way at up to 40 m/s. */
PLACED_TEST(fast_hole_never_crosses_a_wall_that_comes_at_it)
{
    mesh_floor(&s->mesh, 60, 0);
    arena_open(s);
    gw_level *wall = box_level(v3(0, 0, -9), v3(0, 2, 9));
    gw_part_id part = add_part(s, wall, v3(-50, 0, 0));
    gw_random random = random_seeded((uint32_t)(1000 * s->at.yaw));
    for (uint32_t round = 0; round < 6; round++) {
        gw_hole_params params = fixed_hole(random_range(&random, 0.1f, 1.5f));
        float speed = random_range(&random, 1, 40);
        move_part(s, part, v3(-3, 0, 0), 0);
        arena_tick(s);
        gw_hole_id hole = arena_hole(s, &params, origin);
        arena_steer(s, hole, random_range(&random, -30, 0), 0);
        for (int tick = 1; tick <= 40; tick++) {
            float x = -3 + speed * (float)tick / TICK_RATE;
            move_part(s, part, v3(x, 0, 0), 0);
            arena_tick(s);
            expect_on(s, arena_hole_state(s, hole).position.x > x + 0.9f * params.radius,
                      "a wall at %g m/s passed a hole of radius %g", speed, params.radius);
        }
        assert_ok(gw_hole_remove(s->system, hole, NULL));
    }
    drop_shape(s, part, wall);
}

PLACED_TEST(hole_gets_out_from_under_a_block_that_appears_on_it)
{
    arena_open_floor(s);
    gw_level *block = box_level(v3(-3, 0, -3), v3(3, 2, 3));
    gw_hole_id hole = arena_hole(s, NULL, v3(1.5f, 0, 0.2f));
    arena_tick(s);
    gw_part_id part = add_part(s, block, origin);
    arena_run(s, 0.1f);
    assert_near(arena_hole_state(s, hole).position.x, 4, 0.04);
    drop_shape(s, part, block);
}

PLACED_TEST(body_that_stops_holes_is_a_wall_and_no_meal)
{
    arena_open_floor(s);
    gw_body_id bollard = arena_add(s, GW_SHAPE_BOX, v3(0.5f, 1, 3), v3(0, 0.5f, 0))->id;
    assert_ok(
        gw_thing_set_stops(s->space, (gw_thing){GW_THING_BODY, bollard}, GW_STOPS_HOLES, NULL));
    gw_hole_id hole = arena_hole(s, NULL, v3(-4, 0, 0));
    arena_steer(s, hole, 3, 0);
    arena_run(s, 2);
    assert_near(arena_hole_state(s, hole).position.x, -1.25, 0.04);
    uint32_t count;
    assert_ok(gw_hole_find_meals(s->system, hole, 9, 4, NULL, 0, &count, NULL));
    assert_int_equal(count, 0);
}

TEST(on_real_levels_a_hole_goes_the_same_way_over_tiles)
{
    uint32_t all_crossings = 0;
    uint32_t all_runs = 0;
    for (uint32_t level = 0; level < REAL_LEVEL_COUNT; level++) {
        arena whole = {0};
        if (!real_level_load(real_level_names[level], &whole.mesh)) {
            continue;
        }
        arena_open(&whole);
        test_tiles tiles = tiles_cut(&whole.mesh, 16, level);
        arena cut = {0};
        assert_ok(gw_space_create(NULL, NULL, NULL, &cut.space, NULL));
        assert_ok(gw_hole_system_create(cut.space, &cut.system, NULL));
        tiles_add_all(&tiles, cut.space);
        surface_sampler floors = sampler_create(&whole.mesh, 0.9f);
        gw_random random = random_seeded(level);
        uint32_t runs = test_rounds(12, 300);
        uint32_t same = 0;
        uint32_t crossings = 0;
        for (uint32_t run = 0; run < runs; run++) {
            gw_vec3 normal;
            gw_vec3 start = sampler_point(&floors, &random, &normal);
            gw_hole_params params = fixed_hole(random_range(&random, 0.3f, 1.2f));
            gw_vec3 way = v3_scale(
                v3_unit_or(v3(roundf(start.x / 16) * 16 - start.x, 0, random_range(&random, -3, 3)),
                           normal),
                6);
            gw_vec3 ends[2];
            for (uint32_t side = 0; side < 2; side++) {
                arena *s = side ? &cut : &whole;
                gw_hole_id hole = arena_hole(s, &params, start);
                arena_steer(s, hole, way.x, way.z);
                arena_run(s, 1.5f);
                ends[side] = arena_hole_state(s, hole).position;
                assert_ok(gw_hole_remove(s->system, hole, NULL));
            }
            expect(oracle_distance(whole.truth, ends[1], ends[1], 1) < 0.025,
                   "run %u ends off the ground", run);
            same += v3_distance(ends[0], ends[1]) < 0.1f;
            crossings += floorf(start.x / 16) != floorf(ends[1].x / 16) ||
                         floorf(start.z / 16) != floorf(ends[1].z / 16);
        }
        printf("%s: %u of %u runs end alike, and %u cross a seam\n", real_level_names[level], same,
               runs, crossings);
        /* Sliding round a corner magnifies the rounding of the cut. */
        assert_true(same >= runs - 1 - runs / 20);
        all_crossings += crossings;
        all_runs += runs;
        sampler_free(&floors);
        gw_hole_system_destroy(cut.system);
        gw_space_destroy(cut.space);
        tiles_free(&tiles);
        arena_close(&whole);
    }
    assert_true(4 * all_crossings >= all_runs);
}

PLACED_TEST(sandbox_props_rest_on_seams_and_fall_with_their_tile)
{
    s->host = &ode_host;
    mesh_floor(&s->mesh, 30, -5);
    arena_open(s);
    test_mesh upper = {0};
    mesh_floor(&upper, 8, 0);
    mesh_place(&upper, &s->at);
    test_tiles tiles = tiles_cut(&upper, 1.5f, 1);
    tiles_add_all(&tiles, s->space);
    for (uint32_t i = 0; i < tiles.count; i++) {
        assert_ok(physics_add_tile(s->engine, tiles.at[i].key, tiles.at[i].level, NULL));
    }
    for (uint32_t shape = 0; shape < 4; shape++) {
        arena_add(s, shape, v3(0.9f, 0.9f, 0.9f), v3(1.5f * (float)shape - 3, 0.45f, 0));
        arena_add(s, shape, v3(0.9f, 0.9f, 0.9f), v3(1.5f * (float)shape - 3, 0.45f, 3));
    }
    arena_add_hulls(s, shape_table(1), &(gw_pose){v3(0, 0, -3), {0, 0, 0, 1}});
    expect_on(s, arena_settle(s, 4), "the props never sleep");
    gw_hole_params params = fixed_hole(1.2f);
    arena_steer(s, arena_hole(s, &params, v3(-6, 0, 0)), 1.5f, 0);
    arena_run(s, 8);
    for (uint32_t i = 0; i < s->prop_count; i++) {
        const arena_prop *prop = &s->props[i];
        expect_on(s,
                  i < 8 && i % 2 == 0 ? prop->swallowed_by
                                      : v3_distance(prop->start, prop->position) < 0.02f,
                  "prop %u is at y = %g", i, prop->position.y);
    }
    for (uint32_t i = 0; i < tiles.count; i++) {
        physics_remove_tile(s->engine, tiles.at[i].key);
        assert_ok(gw_tile_remove(s->space, tiles.at[i].key, NULL));
        assert_ok(gw_space_release_shape(s->space, tiles.at[i].level, NULL));
    }
    arena_run(s, 2);
    assert_true(s->props[1].position.y < -4 && s->props[8].position.y < -4);
    tiles_free(&tiles);
    mesh_free(&upper);
}

#define PARTS 6
#define HOLES 3

/* Walls and low slabs that slide, turn, appear and vanish. It follows from the seed and the tick.
 */
typedef struct restless_level {
    arena arena;
    uint32_t seed;
    gw_level *shapes[2];
    struct {
        gw_part_id parts[PARTS];
        uint32_t tick;
    } now;
    gw_hole_id holes[HOLES];
} restless_level;

static const gw_box part_boxes[2] = {{{-2, 0, -0.05f}, {2, 2, 0.05f}}, {{-3, 0, -3}, {3, 0.2f, 3}}};

static void step_level(restless_level *r)
{
    arena *s = &r->arena;
    uint32_t tick = r->now.tick++;
    for (uint32_t i = 0; i < PARTS; i++) {
        gw_random random = random_seeded(mix_seed(r->seed, i + PARTS * ((tick + 17 * i) / 100)));
        float time = (float)((tick + 17 * i) % 100) / TICK_RATE;
        gw_vec3 from = random_point_in(&random, (gw_box){v3(-6, 0, -6), v3(6, 0, 6)});
        gw_vec3 velocity = random_point_in(&random, (gw_box){v3(-4, 0, -4), v3(4, 0, 4)});
        float spin = random_range(&random, -1, 1);
        gw_part_id *part = &r->now.parts[i];
        if (time > 1.4f) {
            gw_part_remove(s->space, *part, NULL);
            *part = 0;
            continue;
        }
        *part = *part ? *part : add_part(s, r->shapes[i % 2], v3_mad(from, velocity, time));
        move_part(s, *part, v3_mad(from, velocity, time), spin * (time + 3));
    }
    for (uint32_t i = 0; i < HOLES; i++) {
        gw_random random = random_seeded(mix_seed(~r->seed, i + HOLES * (tick / 40)));
        gw_vec3 way = v3_sub(random_point_in(&random, box_around(origin, 6)),
                             arena_hole_state(s, r->holes[i]).position);
        arena_steer(s, r->holes[i], way.x, way.z);
    }
    arena_tick(s);
}

/* All the level as it stands, for Embree. */
static void copy_level(const restless_level *r, test_mesh *mesh)
{
    mesh_floor(mesh, 30, 0);
    mesh_place(mesh, &r->arena.at);
    for (uint32_t i = 0; i < PARTS; i++) {
        gw_pose pose;
        uint32_t first = mesh->count;
        if (gw_part_get_pose(r->arena.space, r->now.parts[i], &pose, NULL) == GW_OK) {
            mesh_box(mesh, part_boxes[i % 2].min, part_boxes[i % 2].max);
        }
        for (uint32_t k = 3 * first; k < 3 * mesh->count; k++) {
            mesh->corners[k] = pose_to_world(&pose, mesh->corners[k]);
        }
    }
}

/* A point on a slab's very edge is beside it. */
static bool is_under_a_slab(const oracle *truth, gw_vec3 point)
{
    bool is_under = true;
    for (uint32_t i = 0; i < 4; i++) {
        gw_vec3 near = v3_mad(point, v3(i & 1u ? 1 : -1, 0, i & 2u ? 1 : -1), safe_margin(point));
        is_under &= oracle_blocked(truth, v3_raised(near, 0.03f), v3_raised(near, 0.35f));
    }
    return is_under;
}

static void judge_level(const restless_level *r)
{
    test_mesh mesh = {0};
    copy_level(r, &mesh);
    oracle *truth = oracle_create(&mesh);
    for (uint32_t i = 0; i < HOLES; i++) {
        gw_hole_state state;
        assert_ok(gw_hole_get_state(r->arena.system, r->holes[i], &state, NULL));
        expect(!state.closed && oracle_distance(truth, state.position, state.position, 1) < 0.025,
               "seed %u, tick %u: hole %u is off the ground", r->seed, r->now.tick, i);
        expect(!is_under_a_slab(truth, state.position), "seed %u, tick %u: hole %u is under a slab",
               r->seed, r->now.tick, i);
    }
    oracle_destroy(truth);
    mesh_free(&mesh);
}

typedef struct snapshot {
    uint8_t bytes[8192];
    uint32_t size;
} snapshot;

static void save(const restless_level *r, snapshot *into)
{
    assert_ok(
        gw_hole_system_save(r->arena.system, into->bytes, sizeof into->bytes, &into->size, NULL));
}

TEST(among_restless_parts_holes_stay_on_the_ground_and_every_change_rolls_back)
{
    static snapshot saved[3];
    for (uint32_t seed = 0; seed < test_rounds(4, 150); seed++) {
        restless_level r = {.arena.at = placement_seeded(seed), .seed = seed};
        arena_open_floor(&r.arena);
        assert_ok(gw_hole_set_parts_carry(r.arena.system, seed % 4 != 3, NULL));
        for (uint32_t i = 0; i < 2; i++) {
            r.shapes[i] = box_level(part_boxes[i].min, part_boxes[i].max);
        }
        for (uint32_t i = 0; i < HOLES; i++) {
            gw_hole_params params = fixed_hole(0.4f + 0.4f * (float)i);
            params.swallows_holes = 0;
            r.holes[i] = arena_hole(&r.arena, &params, v3(3 * (float)i - 3, 0, 0));
        }
        while (r.now.tick < 400) {
            restless_level before = r;
            save(&r, &saved[0]);
            for (uint32_t pass = 1; pass <= 2; pass++) {
                r.now = before.now;
                assert_ok(pass == 1 ? GW_OK
                                    : gw_hole_system_restore(r.arena.system, saved[0].bytes,
                                                             saved[0].size, NULL));
                for (uint32_t tick = 0; tick < 7; tick++) {
                    step_level(&r);
                }
                save(&r, &saved[pass]);
            }
            expect(saved[1].size == saved[2].size &&
                       !memcmp(saved[1].bytes, saved[2].bytes, saved[1].size),
                   "seed %u differs by tick %u", seed, r.now.tick);
            judge_level(&r);
        }
        arena_close(&r.arena);
        gw_level_destroy(r.shapes[0]);
        gw_level_destroy(r.shapes[1]);
    }
}

static gw_world *open_world(const gw_level *level, const gw_hole_params *params, const float *xs,
                            uint32_t count, gw_hole_id *holes)
{
    gw_world *world;
    assert_ok(gw_world_create(level, NULL, NULL, NULL, &world, NULL));
    for (uint32_t i = 0; i < count; i++) {
        assert_ok(gw_hole_add(gw_world_hole(world), params, v3(xs[i], 0, 0), &holes[i], NULL));
    }
    return world;
}

TEST(saved_game_gives_each_hole_its_growth_after_a_patch_and_new_tuning)
{
    static uint8_t saved[4096];
    gw_level *level = box_level(v3(-40, -1, -40), v3(40, 0, 40));
    gw_level *patched = box_level(v3(-30, -1, -30), v3(30, 0.1f, 30));
    gw_hole_id holes[3];
    gw_world *world = open_world(level, NULL, (const float[]){-15, 0, 15}, 3, holes);
    for (uint32_t i = 0; i < 3; i++) {
        assert_ok(gw_hole_set_radius(gw_world_hole(world), holes[i], 2 + (float)i, NULL));
        assert_ok(gw_hole_set_velocity(gw_world_hole(world), holes[i], v3(0, 0, 5), NULL));
    }
    assert_ok(gw_world_advance(world, 2, NULL));
    uint32_t size;
    assert_ok(gw_world_save_game(world, NULL, saved, sizeof saved, &size, NULL));
    gw_world_destroy(world);

    /* The first hole is gone, and the others come in another order, a little moved and wider. */
    gw_hole_params params = fixed_hole(2);
    world = open_world(patched, &params, (const float[]){16, -1}, 2, holes);
    gw_box left = {v3(-40, -9, -40), v3(8, 9, 40)};
    gw_hole_state states[2];
    for (uint32_t whole = 0; whole < 2; whole++) {
        assert_ok(gw_world_load_game(world, whole ? NULL : &left, saved, size, NULL));
        assert_ok(gw_hole_get_state(gw_world_hole(world), holes[0], &states[0], NULL));
        assert_ok(gw_hole_get_state(gw_world_hole(world), holes[1], &states[1], NULL));
        assert_near(states[0].radius, whole ? sqrt(4 + 16 - 1) : 2, 1e-4);
        assert_near(states[1].radius, sqrt(4 + 9 - 1), 1e-4);
    }
    gw_unplaced unplaced;
    uint32_t count;
    assert_ok(gw_world_get_unplaced(world, &unplaced, 1, &count, NULL));
    assert_true(count == 1 && unplaced.kind == GW_UNPLACED_HOLE && unplaced.bounds.max.x < -10);
    assert_near(unplaced.area, 3 * GW_PI, 1e-3);
    gw_world_destroy(world);
    gw_level_destroy(level);
    gw_level_destroy(patched);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(part_carries_a_hole_round_and_along_only_when_asked_to),
        cmocka_unit_test(resting_hole_keeps_the_far_end_of_a_beam_out_of_a_new_wall),
        cmocka_unit_test(hole_drops_when_its_floor_goes_and_closes_when_there_is_none),
        cmocka_unit_test(wall_that_comes_pushes_a_hole_and_one_that_goes_lets_it_through),
        cmocka_unit_test(hole_gets_out_from_under_a_block_that_appears_on_it),
        cmocka_unit_test(body_that_stops_holes_is_a_wall_and_no_meal),
        cmocka_unit_test(on_real_levels_a_hole_goes_the_same_way_over_tiles),
        cmocka_unit_test(sandbox_props_rest_on_seams_and_fall_with_their_tile),
        cmocka_unit_test(among_restless_parts_holes_stay_on_the_ground_and_every_change_rolls_back),
        cmocka_unit_test(saved_game_gives_each_hole_its_growth_after_a_patch_and_new_tuning),
        cmocka_unit_test(fast_hole_never_crosses_a_wall_that_comes_at_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
