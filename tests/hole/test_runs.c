/*
 * Seeded runs of a hole through a scatter of props, judged by Embree. Every prop must end swallowed
 * or at rest on the ground, must not be thrown up, and must not be in solid ground outside a shaft.
 * A fault is the engine's own only if a control run has it too. That run is the same until a tick
 * at which the prop is clear of both the hole and the ground, and has no hole from there on. Taking
 * the hole's pieces away reorders the solver, so many such ticks are tried.
 */
#include "arena.h"
#include "support/levels.h"

#include <stdio.h>

#define PROPS 8
#define MAX_MODELS 16
#define MAX_RISE 2.0f    /* The default. */
#define RISE_MARGIN 0.1f /* In m/s: the rounding of positions 7 km from the origin. */
#define DEEPEST_REST 0.03f
#define BULLET_ROUNDING 0.03f /* How much of a corner its collision margin takes off. */

/* What is scattered: primitives when it has no models. */
typedef struct catalogue {
    gw_hulls *models[MAX_MODELS];
    uint32_t count;
} catalogue;

typedef struct setting {
    const char *name;
    test_mesh ground;
    gw_box sites;
    float deepest_skim;
    catalogue props;
} setting;

typedef struct run {
    arena arena;
    const setting *setting;
    gw_random random;
    uint32_t seed;
    gw_vec3 site;
    gw_hole_state last; /* The hole, where it stopped. */
    gw_vec3 moment_ago[PROPS];
    gw_hole_id hole; /* 0 while it has none. */
    /* For a control run. */
    uint32_t suspect, last_tick_with_hole;
    bool was_left_clear;
} run;

typedef struct tally {
    uint32_t swallowed, resting, put_back, forced, faults, engines_own;
    float fastest_rise, deepest_outside;
} tally;

/* NAN where there is no ground. */
static float ground_height(const oracle *truth, gw_vec3 near)
{
    float fraction = oracle_ray(truth, v3_raised(near, 50), v3_raised(near, -50), NULL);
    return fraction < 0 ? NAN : near.y + 50 - 100 * fraction;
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

/* From two thirds of the hole's radius across to twice its width. */
static gw_hulls *random_hulls(run *r, float radius)
{
    const catalogue *props = &r->setting->props;
    float size = radius * random_range(&r->random, 0.7f, 4);
    const gw_hulls *model = props->models[random_below(&r->random, props->count)];
    gw_hulls_info info;
    assert_ok(gw_hulls_get_info(model, &info, NULL));
    return shape_scaled(model, size / v3_distance(info.bounds.min, info.bounds.max));
}

static bool has_room(const arena *s, gw_vec3 position, float reach)
{
    for (uint32_t i = 0; i < s->prop_count; i++) {
        gw_vec3 apart = v3_sub(s->props[i].start, position);
        if (hypotf(apart.x, apart.z) < reach + v3_length(s->props[i].params.extent) / 2) {
            return false;
        }
    }
    return true;
}

static gw_pose random_pose(run *r, float radius, bool lies)
{
    gw_vec3 at = random_point_in(&r->random, box_around(r->site, 3.5f * radius));
    float heading = random_range(&r->random, 0, 2 * GW_PI);
    at.y = ground_height(r->arena.truth, at);
    return (gw_pose){at, lies ? turn_about(v3(cosf(heading), 0, sinf(heading)), GW_PI / 2)
                              : turn_about(v3(0, 1, 0), heading)};
}

static void scatter_primitives(run *r, float radius)
{
    arena *s = &r->arena;
    for (uint32_t tries = 0; s->prop_count < PROPS && tries < 200; tries++) {
        uint32_t shape = s->prop_count % 4;
        gw_vec3 extent = random_extent(&r->random, shape, radius);
        gw_pose pose = random_pose(r, radius, random_below(&r->random, 2));
        float reach = v3_length(extent) / 2;
        pose.position.y += reach;
        if (has_room(s, pose.position, reach) &&
            oracle_distance(s->truth, pose.position, pose.position, reach) > 0.9 * reach) {
            arena_add_turned(s, shape, extent, &pose);
        }
    }
}

/* Raises a pose until all of the hulls is clear of the ground. False if that takes a metre. */
static bool set_down(const arena *s, const gw_hulls *hulls, gw_pose *pose)
{
    uint32_t count;
    gw_vec3 *points = shape_surface_points(hulls, &count);
    float rise = 0;
    for (uint32_t i = 0; i < count; i++) {
        gw_vec3 point = pose_to_world(pose, points[i]);
        rise = max_f(rise, ground_height(s->truth, point) - point.y);
    }
    free(points);
    pose->position.y += rise + 0.01f;
    return rise < 1;
}

static void scatter_hulls(run *r, float radius)
{
    arena *s = &r->arena;
    for (uint32_t i = 0; i < PROPS; i++) {
        gw_hulls *hulls = random_hulls(r, radius);
        gw_hulls_info info;
        assert_ok(gw_hulls_get_info(hulls, &info, NULL));
        float reach = v3_distance(info.bounds.min, info.bounds.max) / 2;
        for (uint32_t tries = 0; hulls && tries < 20; tries++) {
            gw_pose pose = random_pose(r, 1.3f * radius, random_below(&r->random, 4) == 0);
            if (has_room(s, pose_to_world(&pose, info.center), reach) &&
                set_down(s, hulls, &pose)) {
                arena_add_hulls(s, hulls, &pose);
                hulls = NULL;
            }
        }
        gw_hulls_destroy(hulls);
    }
}

/* Heads for one prop after another, a little off, at anything from a crawl to a dash. */
static void hunt(run *r, float radius)
{
    arena *s = &r->arena;
    for (uint32_t leg = 0; r->hole && s->prop_count && leg < 5; leg++) {
        gw_vec3 aim = s->props[random_below(&r->random, s->prop_count)].position;
        aim = random_point_in(&r->random, box_around(aim, radius));
        gw_vec3 way = v3_sub(aim, arena_hole_state(s, r->hole).position);
        float speed = 0.5f * expf(random_range(&r->random, 0, 3));
        float distance = hypotf(way.x, way.z);
        arena_steer(s, r->hole, way.x * speed / distance, way.z * speed / distance);
        arena_run(s, min_f(distance / speed + random_range(&r->random, 0, 0.5f), 3));
    }
    gw_hole_set_velocity(s->system, r->hole, v3(0, 0, 0), NULL);
}

static void play(run *r)
{
    arena *s = &r->arena;
    const test_mesh *ground = &r->setting->ground;
    for (const gw_vec3 *c = ground->corners; c < ground->corners + 3 * ground->count; c += 3) {
        mesh_triangle(&s->mesh, c[0], c[1], c[2]);
    }
    arena_open(s);
    r->random = random_seeded(r->seed);
    r->site = random_point_in(&r->random, r->setting->sites);
    r->site.y = ground_height(s->truth, r->site);
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.radius = random_range(&r->random, 0.6f, 1.6f);
    params.growth = r->seed % 2 ? 0.5f : 0;
    params.suction = r->seed % 5 == 3 ? 20 : 0;
    params.tips_large = r->seed % 7 == 5;
    (r->setting->props.count ? scatter_hulls : scatter_primitives)(r, params.radius);
    arena_settle(s, 3);
    r->hole = arena_hole(s, &params, r->site);
    hunt(r, params.radius);
    arena_settle(s, 40);
    r->last = r->hole ? arena_hole_state(s, r->hole) : (gw_hole_state){0};
    for (uint32_t i = 0; i < s->prop_count; i++) {
        r->moment_ago[i] = s->props[i].position;
    }
    arena_run(s, 0.5f);
}

/* How far the prop is above the ground, or less than 0 in it. The opening is no ground. */
static float clearance_of(const run *r, const arena_prop *prop)
{
    float least = INFINITY;
    for (uint32_t i = 0; i < prop->surface_count; i++) {
        gw_vec3 point = pose_to_world(&prop->placed, prop->surface[i]);
        float burial = arena_burial(&r->arena, point);
        gw_vec3 offset = v3_sub(point, r->last.position);
        if (hypotf(offset.x, offset.z) < 1.02f * r->last.radius + 0.03f) {
            burial = min_f(burial, 1e-6f);
        }
        least = min_f(least, burial > 0 ? -burial
                                        : (float)oracle_distance(r->arena.truth, point, point, 1));
    }
    return least;
}

static bool may_lie_on_another(const arena *s, const arena_prop *prop)
{
    for (const arena_prop *other = s->props; other < s->props + s->prop_count; other++) {
        float reach = (v3_length(prop->params.extent) + v3_length(other->params.extent)) / 2;
        if (other != prop && !other->swallowed_by &&
            v3_distance(other->position, prop->position) < reach) {
            return true;
        }
    }
    return false;
}

/* What went wrong with a prop, or NULL. `amount` is set to by how much. */
static const char *fault_of(const run *r, uint32_t index, float *amount)
{
    const arena *s = &r->arena;
    const arena_prop *prop = &s->props[index];
    if ((*amount = prop->fastest_thrown) > MAX_RISE + RISE_MARGIN) {
        return "was thrown up";
    }
    if ((*amount = prop->deepest_outside) > r->setting->deepest_skim) {
        return "cut solid ground";
    }
    if (prop->swallowed_by) {
        return NULL;
    }
    *amount = clearance_of(r, prop);
    if (*amount < -DEEPEST_REST - (s->host == &ode_host ? 0 : BULLET_ROUNDING)) {
        return "lies in the ground";
    }
    if (*amount > 0.1f + 0.03f * v3_length(prop->params.extent) && !may_lie_on_another(s, prop)) {
        return "is off the ground";
    }
    *amount = 2 * v3_distance(r->moment_ago[index], prop->position);
    return *amount > 0.1f ? "still moves" : NULL;
}

static void take_hole_away(arena *s)
{
    run *control = (run *)s;
    if (control->hole && s->tick >= control->last_tick_with_hole) {
        assert_ok(gw_hole_remove(s->system, control->hole, NULL));
        control->hole = 0;
        const arena_prop *prop = &s->props[control->suspect];
        control->was_left_clear =
            prop->phase == GW_BODY_CLEAR && clearance_of(control, prop) >= -DEEPEST_REST;
    }
}

static bool control_fails(const run *r, uint32_t index, const char *fault, uint32_t tick)
{
    run control = {.arena = {.host = r->arena.host, .after_tick = take_hole_away},
                   .setting = r->setting,
                   .seed = r->seed,
                   .suspect = index,
                   .last_tick_with_hole = tick};
    play(&control);
    const arena_prop *again = &control.arena.props[index];
    float amount;
    bool fails = fault_of(&control, index, &amount) == fault && control.was_left_clear &&
                 again->fastest_thrown <= MAX_RISE + RISE_MARGIN &&
                 again->deepest_outside <= r->setting->deepest_skim;
    arena_close(&control.arena);
    return fails;
}

static bool fails_with_no_hole(const run *r, uint32_t index, const char *fault)
{
    const arena_prop *prop = &r->arena.props[index];
    if (prop->swallowed_by || prop->phase != GW_BODY_CLEAR) {
        return false;
    }
    bool fails = false;
    for (uint32_t tick = 0; !fails && tick < prop->clear_since + 5 * TICK_RATE; tick += 6) {
        fails = control_fails(r, index, fault, tick);
    }
    return fails;
}

static void judge(const run *r, uint32_t index, tally *total)
{
    const arena_prop *prop = &r->arena.props[index];
    float amount;
    const char *fault = fault_of(r, index, &amount);
    if (!fault) {
        *(prop->swallowed_by ? &total->swallowed : &total->resting) += 1;
        total->put_back += prop->phases >> GW_BODY_LIFTING & 1;
        total->forced += prop->phases >> GW_BODY_SINKING & 1;
        total->fastest_rise = max_f(total->fastest_rise, prop->fastest_thrown);
        total->deepest_outside = max_f(total->deepest_outside, prop->deepest_outside);
        return;
    }
    bool is_engines = fails_with_no_hole(r, index, fault);
    *(is_engines ? &total->engines_own : &total->faults) += 1;
    gw_vec3 size = prop->params.extent;
    printf("%s, seed %u, prop %u (shape %u, %.2f x %.2f x %.2f, phases %#x) %s: %.3f%s\n",
           r->arena.host->name, r->seed, index, prop->params.shape, size.x, size.y, size.z,
           prop->phases, fault, amount, is_engines ? ", and does so with no hole" : "");
}

static void play_seeds(setting *where)
{
    uint32_t faults = 0;
    for (uint32_t h = 0; h < HOST_COUNT; h++) {
        tally total = {0};
        uint32_t runs = test_rounds(8, 100);
        for (uint32_t seed = 0; seed < runs; seed++) {
            run r = {.arena.host = hosts[h], .setting = where, .seed = seed};
            play(&r);
            for (uint32_t i = 0; i < r.arena.prop_count; i++) {
                judge(&r, i, &total);
            }
            arena_close(&r.arena);
        }
        printf("%s, %s, %u runs: %u swallowed (%u after a jam), %u resting (%u put back), %u lost "
               "with no hole, %u faults; fastest rise %.2f m/s, deepest %.2f m\n",
               where->name, hosts[h]->name, runs, total.swallowed, total.forced, total.resting,
               total.put_back, total.engines_own, total.faults, total.fastest_rise,
               total.deepest_outside);
        faults += total.faults;
        expect(2 * total.swallowed > runs && total.resting > runs, "the runs try too little");
    }
    mesh_free(&where->ground);
    for (uint32_t i = 0; i < where->props.count; i++) {
        gw_hulls_destroy(where->props.models[i]);
    }
    assert_int_equal(faults, 0);
}

static setting flat_ground(const char *name)
{
    setting where = {
        .name = name, .sites = box_around(v3(0, 0, 0), 5), .deepest_skim = DEEPEST_SKIM};
    mesh_tiles(&where.ground, 2, 20);
    return where;
}

static bool load_hills(setting *where)
{
    if (!real_level_load("undulating.obj", &where->ground)) {
        return false;
    }
    gw_box bounds = mesh_bounds(&where->ground);
    where->sites =
        (gw_box){v3_lerp(bounds.min, bounds.max, 0.3f), v3_lerp(bounds.min, bounds.max, 0.7f)};
    where->deepest_skim = DEEPEST_SKIM_ON_HILLS;
    return true;
}

static void add_model(catalogue *props, const char *path)
{
    test_mesh model = {0};
    if (path) {
        assert_true(mesh_import(path, &model));
        props->models[props->count++] = shape_from_mesh(&model);
        mesh_free(&model);
    }
}

/* Our own shapes and models, and Kenney's city where it is to be had. */
static void load_catalogue(catalogue *props)
{
    static const char *const own[] = {"maple", "pine",       "car_red", "lamp_post",
                                      "bench", "house_blue", "parasol"};
    static const char *const city[] = {"building-small-a", "building-garage", "grass-trees-tall",
                                       "road-straight-lightposts", "pavement-fountain"};
    char name[128];
    props->models[props->count++] = shape_tree(1);
    props->models[props->count++] = shape_lamp_post(1);
    props->models[props->count++] = shape_table(1);
    for (size_t i = 0; i < sizeof own / sizeof *own; i++) {
        snprintf(name, sizeof name, "scenes/models/%s.obj", own[i]);
        add_model(props, name);
    }
    for (size_t i = 0; i < sizeof city / sizeof *city; i++) {
        snprintf(name, sizeof name, "city/%s.glb", city[i]);
        add_model(props, real_level_path(name));
    }
}

TEST(primitives_on_flat_ground)
{
    setting where = flat_ground("primitives, flat");
    play_seeds(&where);
}

TEST(primitives_on_hills)
{
    setting where = {.name = "primitives, hills"};
    if (load_hills(&where)) {
        play_seeds(&where);
    }
}

TEST(hulls_on_flat_ground)
{
    setting where = flat_ground("hulls, flat");
    load_catalogue(&where.props);
    play_seeds(&where);
}

TEST(hulls_on_hills)
{
    setting where = {.name = "hulls, hills"};
    if (load_hills(&where)) {
        load_catalogue(&where.props);
        play_seeds(&where);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(primitives_on_flat_ground),
        cmocka_unit_test(primitives_on_hills),
        cmocka_unit_test(hulls_on_flat_ground),
        cmocka_unit_test(hulls_on_hills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
