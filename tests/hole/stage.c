#include "stage.h"

#define MAX_PROPS 2048

const host *const hosts[HOST_COUNT] = {&ode_host, &bullet_host, &bullet_groups_host};

void stage_open(stage *s)
{
    mesh_place(&s->mesh, &s->at);
    s->level = mesh_level(&s->mesh);
    assert_ok(gw_space_create(s->level, NULL, NULL, &s->space, NULL));
    assert_ok(gw_hole_system_create(s->space, &s->system, NULL));
    s->engine = s->host ? s->host->create(&s->mesh, s->level, s->system) : NULL;
    s->props = calloc(MAX_PROPS, sizeof *s->props);
}

void stage_open_floor(stage *s)
{
    mesh_floor(&s->mesh, 30, 0);
    stage_open(s);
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

void stage_close(stage *s)
{
    if (s->host) {
        s->host->destroy(s->engine);
    }
    gw_hole_system_destroy(s->system);
    gw_space_destroy(s->space);
    gw_level_destroy(s->level);
    mesh_free(&s->mesh);
    free(s->props);
}

gw_hole_params fixed_hole(float radius)
{
    gw_hole_params params = GW_HOLE_PARAMS_DEFAULT;
    params.radius = radius;
    params.growth = 0;
    return params;
}

gw_hole_id stage_hole(stage *s, const gw_hole_params *params, gw_vec3 position)
{
    gw_hole_id hole;
    assert_ok(gw_hole_add(s->system, params, place_point(&s->at, position), &hole, NULL));
    return hole;
}

void stage_steer(stage *s, gw_hole_id hole, float x, float z)
{
    assert_ok(gw_hole_set_velocity(s->system, hole, place_direction(&s->at, v3(x, 0, z)), NULL));
}

gw_hole_state stage_hole_state(const stage *s, gw_hole_id hole)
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

/* Every shape is its own mirror image, so a mirrored pose is still a rotation. */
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

stage_prop *stage_add_turned(stage *s, uint32_t shape, gw_vec3 extent, const gw_pose *pose)
{
    expect(s->prop_count < MAX_PROPS, "too many props");
    stage_prop *prop = &s->props[s->prop_count++];
    *prop = (stage_prop){.params = GW_BODY_PARAMS_DEFAULT,
                         .start = pose->position,
                         .position = pose->position,
                         .placed = place_pose(&s->at, pose)};
    prop->params.shape = shape;
    prop->params.extent = extent;
    if (s->host) {
        prop->id = s->host->add(s->engine, NULL, &prop->params, &prop->placed);
    } else {
        assert_ok(gw_body_add(s->system, &prop->params, &prop->placed, &prop->id, NULL));
    }
    return prop;
}

stage_prop *stage_add(stage *s, uint32_t shape, gw_vec3 extent, gw_vec3 position)
{
    return stage_add_turned(s, shape, extent, &(gw_pose){position, {0, 0, 0, 1}});
}

stage_prop *stage_crate(stage *s, gw_vec3 foot)
{
    return stage_add(s, GW_SHAPE_BOX, v3(0.6f, 0.6f, 0.6f), v3(foot.x, foot.y + 0.3f, foot.z));
}

void stage_put(stage *s, stage_prop *prop, gw_vec3 position)
{
    prop->placed.position = place_point(&s->at, position);
    prop->position = position;
    if (s->host) {
        s->host->put(s->engine, prop->id, &prop->placed);
    }
    assert_ok(gw_body_set_pose(s->system, prop->id, &prop->placed, NULL));
}

static void note_swallows(stage *s)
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

static void note_orders(stage *s)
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

static bool is_gone(const stage_prop *prop)
{
    return prop->swallowed_by || prop->removed;
}

void stage_tick(stage *s)
{
    assert_ok(gw_hole_step(s->system, NULL));
    note_swallows(s);
    note_orders(s);
    if (s->host) {
        s->host->step(s->engine);
    }
    for (stage_prop *prop = s->props; prop < s->props + s->prop_count; prop++) {
        if (is_gone(prop)) {
            continue;
        }
        gw_body_state state;
        assert_ok(gw_body_get_state(s->system, prop->id, &state, NULL));
        float rise = (state.pose.position.y - prop->placed.position.y) * TICK_RATE;
        prop->fastest_rise = max_f(prop->fastest_rise, rise);
        prop->placed = state.pose;
        prop->position = unplace_point(&s->at, state.pose.position);
        prop->phases |= 1u << state.phase;
        prop->woke |= s->host && s->host->is_awake(s->engine, prop->id);
    }
}

void stage_run(stage *s, float seconds)
{
    for (long i = lroundf(seconds * TICK_RATE); i > 0; i--) {
        stage_tick(s);
    }
}

bool stage_settle(stage *s, float seconds)
{
    uint32_t quiet_ticks = 0;
    for (long i = lroundf(seconds * TICK_RATE); i > 0 && quiet_ticks < TICK_RATE; i--) {
        stage_tick(s);
        bool any_awake = false;
        for (stage_prop *prop = s->props; prop < s->props + s->prop_count; prop++) {
            any_awake |= !is_gone(prop) && s->host->is_awake(s->engine, prop->id);
            prop->woke = prop->ordered_awake = false;
        }
        quiet_ticks = any_awake ? 0 : quiet_ticks + 1;
    }
    return quiet_ticks == TICK_RATE;
}

static void play_placed(const host *engine, void (*scene)(stage *s), uint32_t placements)
{
    for (uint32_t seed = 0; seed < placements; seed++) {
        stage s = {.host = engine, .at = placement_seeded(seed)};
        scene(&s);
        stage_close(&s);
    }
}

void on_every_host(void (*scene)(stage *s))
{
    for (uint32_t i = 0; i < HOST_COUNT; i++) {
        play_placed(hosts[i], scene, test_rounds(3, 60));
    }
}

void in_every_placement(void (*scene)(stage *s))
{
    play_placed(NULL, scene, test_rounds(12, 120));
}
