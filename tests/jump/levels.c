/* Seeded jumps and long random play on real levels, beside the classic jump. */
#include "support/levels.h"
#include "arena.h"
#include "base/maths.h"

#include <stdio.h>

typedef struct tally {
    uint32_t presses, refused;
    uint32_t kept, far;              /* Ours: the classic target; 4 m or more. */
    uint32_t chest_clear, chest_far; /* The classic's, where the chest's path is clear. */
    uint32_t body_clear, body_far;   /* The classic's, where the whole body is. */
} tally;

static gw_vec3 random_facing(gw_random *random)
{
    float angle = random_range(random, 0, 2 * GW_PI);
    return v3(gw_cos(angle), 0, gw_sin(angle));
}

/* The classic jump, with its target put on the real floor. */
static gw_arc classic_arc(const arena *scene, const gw_character_state *state)
{
    bool second = state->airborne;
    gw_vec3 aim = v3_mad(state->position, state->facing, second ? 10 : 6);
    gw_nav_point found;
    assert_ok(gw_navmesh_nearest(scene->navmesh, aim, second ? 12 : 5, second ? GW_ALL_AREAS : 1,
                                 &found, NULL));
    gw_arc arc = {state->position, second ? state->arc.to : state->position, second ? 0.8f : 0.6f,
                  15};
    if (found.found) {
        gw_vec3 top = above(found.position, 0.81f);
        float down = oracle_ray(scene->truth, top, above(top, -1.89f), NULL);
        arc.to = down < 0 ? found.position : above(top, -1.89f * down);
        float distance = v3_distance(arc.from, arc.to);
        arc.duration = distance < 4 ? arc.duration : distance / (second ? 9.0f : 7.0f);
    }
    return arc;
}

static gw_vec3 arc_point(const gw_arc *arc, float share)
{
    float t = share * arc->duration;
    return above(v3_lerp(arc->from, arc->to, share), 7.5f * t * (arc->duration - t));
}

/* The path of a point `height` above the feet. One below them is drawn up at the ends. */
static bool line_is_clear(const arena *scene, const gw_arc *arc, float height)
{
    float at_ends = max_f(height, 0.0008f);
    gw_vec3 from = above(arc->from, at_ends);
    for (uint32_t i = 1; i <= 50; i++) {
        gw_vec3 to = above(arc_point(arc, (float)i / 50), i == 50 ? at_ends : height);
        if (oracle_blocked(scene->truth, from, to)) {
            return false;
        }
        from = to;
    }
    return true;
}

/* By more than the gaps between its samples can hide. */
static bool body_is_clear(const arena *scene, const gw_arc *arc)
{
    for (uint32_t i = 0; i <= 1000; i++) {
        gw_vec3 feet = arc_point(arc, (float)i / 1000);
        bool tucked = i < 200 || i > 800;
        gw_vec3 low = above(feet, tucked ? 0.7f : 0.3f);
        if ((i % 10 == 0 && oracle_distance(scene->truth, low, above(feet, 1.5f), 0.34) < 0.33) ||
            (tucked && oracle_blocked(scene->truth, above(feet, 0.008f), low))) {
            return false;
        }
    }
    return line_is_clear(scene, arc, -0.008f) && line_is_clear(scene, arc, 0.008f) &&
           line_is_clear(scene, arc, 0.2f);
}

static void press_and_compare(arena *scene, tally *sum)
{
    gw_character_state before = arena_state(scene);
    gw_arc classic = classic_arc(scene, &before);
    gw_jump_plan plan = arena_preview(scene);
    uint32_t jumps = COUNT(scene, GW_EVENT_JUMP);
    if (plan.outcome != GW_JUMP_REFUSED) {
        uint32_t reason;
        assert_ok(gw_character_validate(scene->system, scene->hero, &plan, 0, &reason, NULL));
        assert_int_equal(reason, GW_REASON_NONE);
    }
    arena_press(scene);
    bool jumped = COUNT(scene, GW_EVENT_JUMP) > jumps;
    gw_arc ours = arena_state(scene).arc;
    assert_int_equal(jumped, plan.outcome != GW_JUMP_REFUSED);
    assert_memory_equal(&ours, jumped ? &plan.arc : &ours, sizeof ours);

    /* An aim on the floor itself is kept, though a sloping navmesh is nearest to one side. */
    bool kept = jumped && (v3_distance(ours.to, classic.to) < 0.01f ||
                           v3_distance(ours.to, plan.aim) < 0.02f);
    bool classic_far = v3_distance(classic.from, classic.to) >= 4;
    bool chest_clear = line_is_clear(scene, &classic, 1);
    bool body_clear = chest_clear && body_is_clear(scene, &classic) &&
                      oracle_distance(scene->truth, classic.to, classic.to, 1) < 0.001;
    expect(!body_clear || (kept && fabsf(ours.duration - classic.duration) < 0.05f),
           "the classic arc from (%.9g %.9g %.9g) to (%.9g %.9g %.9g) in %g s is clear, but: %s",
           classic.from.x, classic.from.y, classic.from.z, classic.to.x, classic.to.y, classic.to.z,
           classic.duration, gw_jump_reason_name(plan.reason));
    sum->presses++;
    sum->refused += !jumped;
    sum->kept += kept;
    sum->far += jumped && v3_distance(ours.from, ours.to) >= 4;
    sum->chest_clear += chest_clear;
    sum->chest_far += chest_clear && classic_far;
    sum->body_clear += body_clear;
    sum->body_far += body_clear && classic_far;
}

static void report(const char *name, uint32_t stage, const tally *sum)
{
    double percent = 100.0 / sum->presses;
    printf("%-18s stage %u: target kept %5.1f%% (classic clear: body %5.1f%%, chest %5.1f%%), "
           "4 m or more %5.1f%% (%5.1f%%, %5.1f%%), refused %.2f%% of %u\n",
           name, stage, sum->kept * percent, sum->body_clear * percent, sum->chest_clear * percent,
           sum->far * percent, sum->body_far * percent, sum->chest_far * percent,
           sum->refused * percent, sum->presses);
    assert_true(sum->kept >= sum->body_clear && sum->far >= sum->body_far);
}

static void jump_everywhere(arena *scene, const char *name, const surface_sampler *ground)
{
    gw_random random = random_seeded(5);
    tally sums[2] = {{0}};
    for (uint32_t i = 0; i < test_rounds(150, 10000); i++) {
        gw_vec3 normal;
        gw_vec3 start = sampler_point(ground, &random, &normal);
        arena_enter(scene, NULL, start, random_facing(&random));
        press_and_compare(scene, &sums[0]);
        if (!arena_state(scene).airborne) {
            continue;
        }
        if (i % 2) {
            arena_step(scene,
                       random_below(&random, (uint32_t)(arena_state(scene).arc.duration * 60) - 2));
            press_and_compare(scene, &sums[1]);
        }
        arena_land(scene);
    }
    report(name, 1, &sums[0]);
    report(name, 2, &sums[1]);
}

/* Some direction must lead away from any place. */
static bool can_walk_away(arena *scene)
{
    gw_vec3 start = arena_feet(scene);
    for (uint32_t i = 0; i < 8; i++) {
        gw_vec3 velocity =
            v3(3 * gw_cos((float)i * GW_PI / 4), 0, 3 * gw_sin((float)i * GW_PI / 4));
        assert_ok(gw_character_set_velocity(scene->system, scene->hero, velocity, NULL));
        arena_step(scene, 6);
        if (v3_distance(arena_feet(scene), start) > 0.1f) {
            return true;
        }
    }
    return false;
}

static void play_at_random(arena *scene, const surface_sampler *ground)
{
    gw_random random = random_seeded(6);
    gw_character_params params = GW_CHARACTER_PARAMS_DEFAULT;
    params.buffer_time = 0.15f;
    for (uint32_t second = 0; second < test_rounds(60, 3600); second++) {
        if (second % 20 == 0) {
            gw_vec3 normal;
            params.steps_off_ledges = second % 40 == 0;
            arena_enter(scene, &params, sampler_point(ground, &random, &normal), v3(0, 0, 1));
        }
        float speed = random_range(&random, 0, 9);
        gw_vec3 velocity = v3_scale(random_facing(&random), speed);
        assert_ok(gw_character_set_velocity(scene->system, scene->hero, velocity, NULL));
        for (uint32_t tick = 0; tick < 60; tick++) {
            if (random_below(&random, 150) == 0) {
                assert_ok(gw_character_jump(scene->system, scene->hero, NULL));
            }
            arena_step(scene, 1);
            gw_character_state state = arena_state(scene);
            assert_true(state.airborne || tick % 10 || arena_is_on_navmesh(scene, state.position));
        }
        gw_vec3 feet = arena_feet(scene);
        expect(second % 4 || arena_state(scene).airborne || can_walk_away(scene),
               "it is stuck at (%.9g, %.9g, %.9g)", feet.x, feet.y, feet.z);
    }
}

static void try_level(arena *scene, const char *name)
{
    arena_open(scene);
    uint32_t count;
    assert_ok(gw_navmesh_get_triangles(scene->navmesh, NULL, 0, &count, NULL));
    gw_nav_triangle *triangles = malloc(count * sizeof *triangles);
    assert_ok(gw_navmesh_get_triangles(scene->navmesh, triangles, count, &count, NULL));
    test_mesh walkable = {0};
    for (uint32_t i = 0; i < count; i++) {
        mesh_triangle(&walkable, triangles[i].a, triangles[i].b, triangles[i].c);
    }
    surface_sampler ground = sampler_create(&walkable, -1);
    jump_everywhere(scene, name, &ground);
    play_at_random(scene, &ground);
    sampler_free(&ground);
    mesh_free(&walkable);
    free(triangles);
    arena_close(scene);
}

TEST(jumps_are_safe_and_bold_on_the_demo_level)
{
    arena scene = {0};
    assert_true(mesh_import("scenes/demo.obj", &scene.mesh));
    try_level(&scene, "demo.obj");
}

TEST(jumps_are_safe_and_bold_on_real_levels)
{
    for (uint32_t i = 0; i < REAL_LEVEL_COUNT; i++) {
        arena scene = {0};
        if (real_level_load(real_level_names[i], &scene.mesh)) {
            try_level(&scene, real_level_names[i]);
        }
    }
}

TEST(jumps_are_safe_and_bold_on_an_exported_navmesh)
{
    arena scene = {0};
    if (real_level_load("platforms.nav.glb", &scene.walkable) &&
        real_level_load("platforms.glb", &scene.mesh)) {
        for (uint32_t i = 0; i < scene.walkable.count; i++) {
            scene.walkable.materials[i] = 0;
        }
        try_level(&scene, "platforms.nav.glb");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jumps_are_safe_and_bold_on_the_demo_level),
        cmocka_unit_test(jumps_are_safe_and_bold_on_real_levels),
        cmocka_unit_test(jumps_are_safe_and_bold_on_an_exported_navmesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
