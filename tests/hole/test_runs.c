/* Seeded runs of a hole through a scatter of props, judged by Embree and by geometry of its own. */
#include "stage.h"
#include "support/levels.h"
#include "support/oracle.h"

#include <stdio.h>

#define PROPS 8
#define FASTEST_RISE 3.0f
#define DEEPEST_REST 0.03
#define DEEPEST_SAG 0.15
#define BULLET_ROUNDING 0.03 /* How much of a corner its collision margin takes off. */

typedef struct run {
    stage stage;
    const oracle *truth;
    gw_random random;
    uint32_t seed;
    gw_vec3 site;
    gw_hole_state last; /* The hole, where it stopped. */
} run;

typedef struct tally {
    uint32_t swallowed, resting, put_back, forced, faults;
    float fastest_rise;
} tally;

/* NAN where there is no ground. */
static float ground_height(const oracle *truth, gw_vec3 near)
{
    float fraction =
        oracle_ray(truth, v3(near.x, near.y + 50, near.z), v3(near.x, near.y - 50, near.z), NULL);
    return fraction < 0 ? NAN : near.y + 50 - 100 * fraction;
}

/* Under the ground or inside a rock, the first face overhead looks upward. */
static bool is_buried(const run *r, gw_vec3 point)
{
    uint32_t triangle;
    float overhead = oracle_ray(r->truth, point, v3(point.x, point.y + 50, point.z), &triangle);
    const gw_vec3 *c = overhead >= 0 ? &r->stage.mesh.corners[3 * triangle] : NULL;
    return c && v3_cross(v3_sub(c[1], c[0]), v3_sub(c[2], c[0])).y > 0;
}

static double signed_distance(const run *r, gw_vec3 a, gw_vec3 b)
{
    return (is_buried(r, a) ? -1 : 1) * oracle_distance(r->truth, a, b, 3);
}

/* From stout to five times as long as wide, and up to larger than the hole. */
static gw_vec3 random_extent(gw_random *random, uint32_t shape, float radius)
{
    float width = radius * random_range(random, 0.2f, 1.0f);
    width *= random_below(random, 8) ? 1.0f : 2.4f;
    float length = min_f(width * random_range(random, 1.05f, 5), 3.5f * radius);
    float depth = width * random_range(random, 0.4f, 1.2f);
    if (shape == GW_SHAPE_SPHERE) {
        return v3(width, width, width);
    }
    if (shape == GW_SHAPE_BOX) {
        return v3(width, random_below(random, 2) ? length : width, depth);
    }
    return v3(width, shape == GW_SHAPE_CYLINDER && random_below(random, 2) ? depth : length, width);
}

static bool is_crowded(const stage *s, gw_vec3 position, float reach)
{
    for (uint32_t i = 0; i < s->prop_count; i++) {
        gw_vec3 apart = v3_sub(s->props[i].start, position);
        if (hypotf(apart.x, apart.z) < reach + v3_length(s->props[i].params.extent) / 2) {
            return true;
        }
    }
    return false;
}

static void scatter_props(run *r, float radius)
{
    for (uint32_t tries = 0; r->stage.prop_count < PROPS && tries < 200; tries++) {
        uint32_t shape = r->stage.prop_count % 4;
        gw_vec3 extent = random_extent(&r->random, shape, radius);
        gw_vec3 at = random_point_in(&r->random, box_around(r->site, 3.5f * radius));
        bool lies = random_below(&r->random, 2);
        float heading = random_range(&r->random, 0, 2 * GW_PI);
        gw_pose pose = {at, lies ? turn_about(v3(cosf(heading), 0, sinf(heading)), GW_PI / 2)
                                 : turn_about(v3(0, 1, 0), heading)};
        float reach = v3_length(extent) / 2;
        pose.position.y = ground_height(r->truth, at) + reach;
        if (!is_crowded(&r->stage, at, reach) &&
            oracle_distance(r->truth, pose.position, pose.position, reach) > 0.9 * reach) {
            stage_add_turned(&r->stage, shape, extent, &pose);
        }
    }
}

/* Heads for one prop after another, a little off, at anything from a crawl to a dash. */
static void hunt(run *r, gw_hole_id hole, float radius)
{
    stage *s = &r->stage;
    for (uint32_t leg = 0; leg < 5; leg++) {
        gw_vec3 aim = s->props[random_below(&r->random, s->prop_count)].position;
        aim = random_point_in(&r->random, box_around(aim, radius));
        gw_vec3 way = v3_sub(aim, stage_hole_state(s, hole).position);
        float speed = 0.5f * expf(random_range(&r->random, 0, 3));
        float distance = hypotf(way.x, way.z);
        stage_steer(s, hole, way.x * speed / distance, way.z * speed / distance);
        stage_run(s, min_f(distance / speed + random_range(&r->random, 0, 0.5f), 3));
    }
    stage_steer(s, hole, 0, 0);
}

static bool is_over_opening(const run *r, gw_vec3 point)
{
    return hypotf(point.x - r->last.position.x, point.z - r->last.position.z) < r->last.radius;
}

/* The least distance from the ground of points all over the prop's surface. */
static double clearance_of(const run *r, const stage_prop *prop)
{
    gw_vec3 half = v3_scale(prop->params.extent, 0.5f);
    if (prop->params.shape == GW_SHAPE_SPHERE || prop->params.shape == GW_SHAPE_CAPSULE) {
        gw_vec3 a = pose_to_world(&prop->placed, v3(0, half.y - half.x, 0));
        gw_vec3 b = pose_to_world(&prop->placed, v3(0, half.x - half.y, 0));
        return signed_distance(r, a, b) - half.x;
    }
    bool spans = is_over_opening(r, prop->placed.position) &&
                 !is_over_opening(r, pose_to_world(&prop->placed, v3(0, half.y, 0))) &&
                 !is_over_opening(r, pose_to_world(&prop->placed, v3(0, -half.y, 0))) &&
                 !is_buried(r, prop->placed.position);
    double least = INFINITY;
    for (uint32_t i = 0; i < 32 * 9; i++) {
        float x = cosf((float)(i % 32) * GW_PI / 16);
        float z = sinf((float)(i % 32) * GW_PI / 16);
        float out = prop->params.shape == GW_SHAPE_BOX ? 1 / max_f(fabsf(x), fabsf(z)) : 1;
        uint32_t ring = i / 32;
        gw_vec3 local = v3(half.x * x * out, half.y * ((float)ring / 4 - 1), half.z * z * out);
        gw_vec3 point = pose_to_world(&prop->placed, local);
        /* What bridges the opening on a hump is lower than the ground that was there. */
        double distance = signed_distance(r, point, point);
        bool bridges = is_over_opening(r, point) && (spans || distance > -DEEPEST_SAG);
        least = fmin(least, bridges ? fmax(distance, 0) : distance);
    }
    return least;
}

static bool may_lie_on_another(const stage *s, const stage_prop *prop)
{
    for (const stage_prop *other = s->props; other < s->props + s->prop_count; other++) {
        float reach = (v3_length(prop->params.extent) + v3_length(other->params.extent)) / 2;
        if (other != prop && !other->swallowed_by &&
            v3_distance(other->position, prop->position) < reach) {
            return true;
        }
    }
    return false;
}

static void judge(const run *r, const stage_prop *prop, gw_vec3 moment_ago, tally *total)
{
    const stage *s = &r->stage;
    total->fastest_rise = max_f(total->fastest_rise, prop->fastest_rise);
    total->put_back += prop->phases >> GW_BODY_LIFTING & 1;
    total->forced += prop->phases >> GW_BODY_SINKING & 1;
    double clearance = prop->swallowed_by ? 0 : clearance_of(r, prop);
    float speed = prop->swallowed_by ? 0 : 2 * v3_distance(moment_ago, prop->position);
    double deepest = DEEPEST_REST + (s->host == &ode_host ? 0 : BULLET_ROUNDING);
    bool lies = clearance > -deepest && (clearance < 0.1 || may_lie_on_another(s, prop));
    if (lies && speed < 0.1f && prop->fastest_rise <= FASTEST_RISE) {
        *(prop->swallowed_by ? &total->swallowed : &total->resting) += 1;
        return;
    }
    /* Bullet drops the odd thin box through a triangle mesh, with no hole anywhere near. */
    bool is_bullets_own = s->host != &ode_host && prop->phases == 1u << GW_BODY_CLEAR;
    total->faults += !is_bullets_own;
    gw_vec3 size = prop->params.extent;
    printf("%s, seed %u, prop %u (shape %u, %.2f x %.2f x %.2f, phases %#x): %.3f m above the "
           "ground at %.2f m/s; rose at %.2f m/s\n",
           s->host->name, r->seed, (unsigned)(prop - s->props), prop->params.shape, size.x, size.y,
           size.z, prop->phases, clearance, speed, prop->fastest_rise);
}

static void play(run *r, tally *total)
{
    stage *s = &r->stage;
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.radius = random_range(&r->random, 0.6f, 1.6f);
    params.growth = r->seed % 2 ? 0.5f : 0;
    params.suction = r->seed % 5 == 3 ? 20 : 0;
    params.tips_large = r->seed % 7 == 5;
    scatter_props(r, params.radius);
    stage_settle(s, 3);
    gw_hole_id hole = stage_hole(s, &params, r->site);
    hunt(r, hole, params.radius);
    stage_settle(s, 40);
    r->last = stage_hole_state(s, hole);

    gw_vec3 moment_ago[PROPS];
    for (uint32_t i = 0; i < PROPS; i++) {
        moment_ago[i] = s->props[i].position;
    }
    stage_run(s, 0.5f);
    for (uint32_t i = 0; i < min_u(s->prop_count, PROPS); i++) {
        judge(r, &s->props[i], moment_ago[i], total);
    }
}

static void play_seeds(const char *name, const test_mesh *ground, gw_box sites)
{
    oracle *truth = oracle_create(ground);
    uint32_t faults = 0;
    for (uint32_t h = 0; h < HOST_COUNT; h++) {
        tally total = {0};
        uint32_t runs = test_rounds(8, hosts[h] == &ode_host ? 1000 : 200);
        for (uint32_t seed = 0; seed < runs; seed++) {
            run r = {.stage.host = hosts[h],
                     .truth = truth,
                     .random = random_seeded(seed),
                     .seed = seed};
            for (const gw_vec3 *c = ground->corners; c < ground->corners + 3 * ground->count;
                 c += 3) {
                mesh_triangle(&r.stage.mesh, c[0], c[1], c[2]);
            }
            stage_open(&r.stage);
            r.site = random_point_in(&r.random, sites);
            r.site.y = ground_height(truth, r.site);
            play(&r, &total);
            stage_close(&r.stage);
        }
        printf("%s, %s, %u runs: %u swallowed (%u after a jam), %u resting (%u put back), "
               "fastest rise %.2f m/s\n",
               name, hosts[h]->name, runs, total.swallowed, total.forced, total.resting,
               total.put_back, total.fastest_rise);
        /* With all of the level switched off for it, a tipping body can pass into a rock. */
        faults += hosts[h] == &bullet_groups_host && total.faults <= runs / 50 ? 0 : total.faults;
        expect(total.swallowed > runs && total.resting > runs, "the runs try too little");
    }
    oracle_destroy(truth);
    assert_int_equal(faults, 0);
}

TEST(on_flat_ground_every_body_is_swallowed_or_comes_to_rest)
{
    test_mesh floor = {0};
    mesh_tiles(&floor, 1, 32);
    play_seeds("flat", &floor, box_around(v3(0, 0, 0), 5));
    mesh_free(&floor);
}

TEST(on_hills_every_body_is_swallowed_or_comes_to_rest)
{
    test_mesh hills = {0};
    if (!real_level_load("undulating.obj", &hills)) {
        return;
    }
    gw_box bounds = {hills.corners[0], hills.corners[0]};
    for (uint32_t i = 0; i < 3 * hills.count; i++) {
        bounds = box_union(bounds, (gw_box){hills.corners[i], hills.corners[i]});
    }
    gw_box middle = {v3_lerp(bounds.min, bounds.max, 0.3f), v3_lerp(bounds.min, bounds.max, 0.7f)};
    play_seeds("undulating.obj", &hills, middle);
    mesh_free(&hills);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_flat_ground_every_body_is_swallowed_or_comes_to_rest),
        cmocka_unit_test(on_hills_every_body_is_swallowed_or_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
