#include "arena.h"

#define MAX_PROPS 2048

const host *const hosts[HOST_COUNT] = {&ode_host, &bullet_host, &bullet_groups_host};

void arena_open(arena *s)
{
    mesh_place(&s->mesh, &s->at);
    s->level = mesh_level(&s->mesh);
    s->truth = oracle_create(&s->mesh);
    assert_ok(gw_space_create(s->level, NULL, NULL, &s->space, NULL));
    assert_ok(gw_hole_system_create(s->space, &s->system, NULL));
    s->engine = s->host ? s->host->create(&s->mesh, s->level, s->system) : NULL;
    s->props = calloc(MAX_PROPS, sizeof *s->props);
}

void arena_open_floor(arena *s)
{
    mesh_floor(&s->mesh, 30, 0);
    arena_open(s);
}

void mesh_tiles(test_mesh *mesh, float tile, int tiles)
{
    for (int row = -tiles; row < tiles; row++) {
        for (int column = -tiles; column < tiles; column++) {
            float x[2] = {tile * (float)column, tile * (float)(column + 1)};
            float z[2] = {tile * (float)row, tile * (float)(row + 1)};
            mesh_quad(mesh, v3(x[0], 0, z[0]), v3(x[0], 0, z[1]), v3(x[1], 0, z[1]),
                      v3(x[1], 0, z[0]));
        }
    }
}

gw_box mesh_bounds(const test_mesh *mesh)
{
    gw_box bounds = {mesh->corners[0], mesh->corners[0]};
    for (uint32_t i = 0; i < 3 * mesh->count; i++) {
        bounds = box_union(bounds, (gw_box){mesh->corners[i], mesh->corners[i]});
    }
    return bounds;
}

void arena_close(arena *s)
{
    if (s->host) {
        s->host->destroy(s->engine);
    }
    gw_hole_system_destroy(s->system);
    gw_space_destroy(s->space);
    gw_level_destroy(s->level);
    oracle_destroy(s->truth);
    mesh_free(&s->mesh);
    for (uint32_t i = 0; i < s->prop_count; i++) {
        gw_hulls_destroy(s->props[i].hulls);
        free(s->props[i].surface);
    }
    free(s->props);
}

gw_hole_params fixed_hole(float radius)
{
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.radius = radius;
    params.growth = 0;
    return params;
}

gw_hole_id arena_hole(arena *s, const gw_hole_params *params, gw_vec3 position)
{
    gw_hole_id hole;
    assert_ok(gw_hole_add(s->system, params, place_point(&s->at, position), &hole, NULL));
    return hole;
}

void arena_steer(arena *s, gw_hole_id hole, float x, float z)
{
    assert_ok(gw_hole_set_velocity(s->system, hole, place_direction(&s->at, v3(x, 0, z)), NULL));
}

gw_hole_state arena_hole_state(const arena *s, gw_hole_id hole)
{
    gw_hole_state state;
    assert_ok(gw_hole_get_state(s->system, hole, &state, NULL));
    state.position = unplace_point(&s->at, state.position);
    state.swept_from = unplace_point(&s->at, state.swept_from);
    return state;
}

gw_quat turn_about(gw_vec3 axis, float angle)
{
    axis = v3_scale(axis, sinf(angle / 2));
    return (gw_quat){axis.x, axis.y, axis.z, cosf(angle / 2)};
}

/* Shapes are not mirrored, so a mirrored pose is still a rotation. */
static gw_pose place_pose(const placement *at, const gw_pose *pose)
{
    gw_quat q = pose->rotation;
    if (at->mirrored) {
        q = (gw_quat){q.x, -q.y, -q.z, q.w};
    }
    float sine = sinf(at->yaw / 2);
    float cosine = cosf(at->yaw / 2);
    return (gw_pose){place_point(at, pose->position),
                     {cosine * q.x + sine * q.z, cosine * q.y + sine * q.w,
                      cosine * q.z - sine * q.x, cosine * q.w - sine * q.y}};
}

/* Nine rings of 16, from end to end. */
static void list_primitive_surface(arena_prop *prop)
{
    uint32_t shape = prop->params.shape;
    gw_vec3 half = v3_scale(prop->params.extent, 0.5f);
    prop->surface = calloc(9 * 16, sizeof *prop->surface);
    expect(prop->surface, "out of memory");
    for (int ring = -4; ring <= 4; ring++) {
        float y = half.y * (float)ring / 4;
        float in_cap = shape == GW_SHAPE_BOX || shape == GW_SHAPE_CYLINDER
                           ? 0
                           : max_f(fabsf(y) - half.y + half.x, 0) / half.x;
        for (int i = 0; i < 16; i++) {
            float x = cosf((float)i * GW_PI / 8);
            float z = sinf((float)i * GW_PI / 8);
            float out = shape == GW_SHAPE_BOX ? 1 / max_f(fabsf(x), fabsf(z))
                                              : sqrtf(max_f(1 - in_cap * in_cap, 0));
            prop->surface[prop->surface_count++] = v3(half.x * x * out, y, half.z * z * out);
        }
    }
}

static arena_prop *add_prop(arena *s, arena_prop made, const gw_pose *pose)
{
    expect(s->prop_count < MAX_PROPS, "too many props");
    arena_prop *prop = &s->props[s->prop_count++];
    *prop = made;
    prop->placed = place_pose(&s->at, pose);
    prop->start = prop->position =
        prop->hulls ? unplace_point(&s->at, pose_to_world(&prop->placed, prop->center))
                    : pose->position;
    if (s->host) {
        prop->id = s->host->add(s->engine, prop->hulls, &prop->params, &prop->placed);
    } else if (prop->hulls) {
        assert_ok(gw_body_add_hulls(s->system, prop->hulls, &prop->params, &prop->placed, &prop->id,
                                    NULL));
    } else {
        assert_ok(gw_body_add(s->system, &prop->params, &prop->placed, &prop->id, NULL));
    }
    return prop;
}

arena_prop *arena_add_turned(arena *s, uint32_t shape, gw_vec3 extent, const gw_pose *pose)
{
    arena_prop made = {.params = GW_BODY_PARAMS_DEFAULT};
    made.params.shape = shape;
    made.params.extent = extent;
    list_primitive_surface(&made);
    return add_prop(s, made, pose);
}

arena_prop *arena_add_hulls(arena *s, gw_hulls *hulls, const gw_pose *pose)
{
    gw_hulls_info info;
    assert_ok(gw_hulls_get_info(hulls, &info, NULL));
    arena_prop made = {.params = GW_BODY_PARAMS_DEFAULT, .hulls = hulls, .center = info.center};
    made.params.extent = v3_sub(info.bounds.max, info.bounds.min);
    made.surface = shape_surface_points(hulls, &made.surface_count);
    return add_prop(s, made, pose);
}

arena_prop *arena_add(arena *s, uint32_t shape, gw_vec3 extent, gw_vec3 position)
{
    return arena_add_turned(s, shape, extent, &(gw_pose){position, {0, 0, 0, 1}});
}

arena_prop *arena_crate(arena *s, gw_vec3 foot)
{
    return arena_add(s, GW_SHAPE_BOX, v3(0.6f, 0.6f, 0.6f), v3(foot.x, foot.y + 0.3f, foot.z));
}

void arena_put(arena *s, arena_prop *prop, gw_vec3 position)
{
    prop->placed.position = place_point(&s->at, position);
    prop->position = position;
    if (s->host) {
        s->host->put(s->engine, prop->id, &prop->placed);
    }
    assert_ok(gw_body_set_pose(s->system, prop->id, &prop->placed, NULL));
}

static void note_swallows(arena *s)
{
    uint32_t count;
    const gw_event *events = gw_hole_events(s->system, &count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; events[i].type == GW_EVENT_SWALLOW && k < s->prop_count; k++) {
            if (s->props[k].id == events[i].subject) {
                expect_on(s, !s->props[k].swallowed_by, "prop %u is swallowed twice", k);
                s->props[k].swallowed_by = events[i].source;
                s->swallow_count++;
            }
        }
    }
}

static void note_orders(arena *s)
{
    static gw_body_order orders[MAX_PROPS];
    uint32_t count;
    assert_ok(gw_hole_get_orders(s->system, orders, MAX_PROPS, &count, NULL));
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t k = 0; orders[i].wake && k < s->prop_count; k++) {
            s->props[k].ordered_awake |= s->props[k].id == orders[i].body;
        }
    }
}

static bool is_gone(const arena_prop *prop)
{
    return prop->swallowed_by || prop->removed;
}

/* Under the ground or inside a rock, the first face overhead looks upward. */
float arena_burial(const arena *s, gw_vec3 point)
{
    uint32_t triangle;
    float overhead = oracle_ray(s->truth, point, v3_raised(point, 50), &triangle);
    const gw_vec3 *c = overhead >= 0 ? &s->mesh.corners[3 * triangle] : NULL;
    bool is_buried = c && v3_cross(v3_sub(c[1], c[0]), v3_sub(c[2], c[0])).y > 0;
    return is_buried ? (float)oracle_distance(s->truth, point, point, 50 * overhead) : 0;
}

/* How far a point is beside the nearest shaft. What is lower than its bottom is out of sight. */
static float beside_shafts(const gw_hole_cutout *holes, uint32_t count, gw_vec3 point)
{
    float least = INFINITY;
    for (const gw_hole_cutout *hole = holes; hole < holes + count; hole++) {
        gw_vec3 offset = v3_sub(point, hole->position);
        float bottom = offset.x * hole->slope_x + offset.z * hole->slope_z - hole->depth;
        least = min_f(least,
                      min_f(hypotf(offset.x, offset.z) - 1.02f * hole->radius, offset.y - bottom));
    }
    return least;
}

static void note_depth_outside(const arena *s, arena_prop *prop)
{
    gw_hole_cutout holes[32];
    uint32_t count;
    assert_ok(gw_hole_draw_cutouts(s->system, 1, holes, 32, &count, NULL));
    for (uint32_t i = 0; i < prop->surface_count; i++) {
        gw_vec3 point = pose_to_world(&prop->placed, prop->surface[i]);
        float beside = beside_shafts(holes, count, point);
        if (beside > prop->deepest_outside) {
            prop->deepest_outside =
                max_f(prop->deepest_outside, min_f(beside, arena_burial(s, point)));
        }
    }
}

/* A ball that rolls up a hill rises with no hole's help, so only a gain in rise is a throw. */
static void note_rise(const arena *s, arena_prop *prop, float rise, uint32_t phase)
{
    prop->clear_since = phase == GW_BODY_CLEAR ? prop->clear_since : s->tick + 1;
    if (prop->clear_since && s->tick < prop->clear_since + TICK_RATE && rise > prop->rise + 0.03f) {
        prop->fastest_thrown = max_f(prop->fastest_thrown, rise);
    }
    prop->fastest_rise = max_f(prop->fastest_rise, rise);
    prop->rise = rise;
}

void arena_tick(arena *s)
{
    s->tick++;
    assert_ok(gw_hole_step(s->system, NULL));
    note_swallows(s);
    note_orders(s);
    if (s->host) {
        s->host->step(s->engine);
    }
    for (arena_prop *prop = s->props; prop < s->props + s->prop_count; prop++) {
        if (is_gone(prop)) {
            continue;
        }
        gw_body_state state;
        assert_ok(gw_body_get_state(s->system, prop->id, &state, NULL));
        gw_vec3 center = unplace_point(&s->at, pose_to_world(&state.pose, prop->center));
        note_rise(s, prop, (center.y - prop->position.y) * TICK_RATE, state.phase);
        prop->placed = state.pose;
        prop->position = center;
        prop->phase_changes += state.phase != prop->phase;
        prop->phase = state.phase;
        if (state.phase >= GW_BODY_TIPPING) {
            note_depth_outside(s, prop);
        }
        prop->phases |= 1u << state.phase;
        prop->woke |= s->host && s->host->is_awake(s->engine, prop->id);
    }
    if (s->after_tick) {
        s->after_tick(s);
    }
}

void arena_run(arena *s, float seconds)
{
    for (long i = lroundf(seconds * TICK_RATE); i > 0; i--) {
        arena_tick(s);
    }
}

bool arena_settle(arena *s, float seconds)
{
    uint32_t quiet_ticks = 0;
    for (long i = lroundf(seconds * TICK_RATE); i > 0 && quiet_ticks < TICK_RATE; i--) {
        arena_tick(s);
        bool any_awake = false;
        for (arena_prop *prop = s->props; prop < s->props + s->prop_count; prop++) {
            any_awake |= !is_gone(prop) && s->host->is_awake(s->engine, prop->id);
            prop->woke = prop->ordered_awake = false;
        }
        quiet_ticks = any_awake ? 0 : quiet_ticks + 1;
    }
    return quiet_ticks == TICK_RATE;
}

static void play_placed(const host *engine, void (*scene)(arena *s), uint32_t placements)
{
    for (uint32_t seed = 0; seed < placements; seed++) {
        arena s = {.host = engine, .at = placement_seeded(seed)};
        scene(&s);
        arena_close(&s);
    }
}

void on_every_host(void (*scene)(arena *s))
{
    for (uint32_t i = 0; i < HOST_COUNT; i++) {
        play_placed(hosts[i], scene, test_rounds(3, 60));
    }
}

void in_every_placement(void (*scene)(arena *s))
{
    play_placed(NULL, scene, test_rounds(12, 120));
}
