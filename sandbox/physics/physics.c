/* The ODE world, the props in it, and their saved state. */
#include "physics/internal.h"

#include <math.h>
#include <stdlib.h>

struct physics_state {
    uint32_t tick;
    uint32_t count;
    prop_record records[];
};

static void set_up_world(physics *self)
{
    self->world = dWorldCreate();
    self->space = dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY);
    self->contacts = dJointGroupCreate(0);
    dWorldSetGravity(self->world, 0, -9.81, 0);
    dWorldSetCFM(self->world, 1e-6);
    dWorldSetQuickStepNumIterations(self->world, 30);
    dWorldSetQuickStepW(self->world, 1.1);
    /* Resting things overlap by this much, which keeps their contacts from one step to the next. */
    dWorldSetContactSurfaceLayer(self->world, 0.001);
}

gw_result physics_create(const gw_level *level, gw_hole_system *holes, uint32_t tick_rate,
                         physics **created, gw_error *error)
{
    gw_level_info info;
    gw_result result = gw_level_get_info(level, &info, error);
    if (result != GW_OK) {
        return result;
    }
    physics *self = calloc(1, sizeof *self);
    if (!self || !dInitODE2(0)) {
        free(self);
        return physics_no_memory(error);
    }
    self->holes = holes;
    self->tick_seconds = 1.0 / tick_rate;
    self->ground.level = level;
    self->abyss = info.bounds.min.y - 200;
    bool allocated = dAllocateODEDataForThread((unsigned)dAllocateMaskAll);
    set_up_world(self);
    result = allocated ? gw_ode_create(holes, self->world, NULL, &self->adapter, error)
                       : physics_no_memory(error);
    if (result != GW_OK) {
        physics_destroy(self);
        return result;
    }
    *created = self;
    return GW_OK;
}

static void destroy_props(physics *self)
{
    while (self->props.count) {
        prop_destroy(self, prop_at(self, self->props.count - 1));
    }
}

void physics_destroy(physics *self)
{
    if (!self) {
        return;
    }
    gw_ode_destroy(self->adapter);
    destroy_props(self);
    parts_free(self);
    terrain_free(&self->ground);
    dJointGroupDestroy(self->contacts);
    dSpaceDestroy(self->space);
    dWorldDestroy(self->world);
    dCloseODE();
    free(self->props.items);
    free(self->pairs.items);
    free(self);
}

static prop *find_prop(const physics *self, gw_body_id id)
{
    dBodyID body = gw_ode_get_body(self->adapter, id);
    return body ? dBodyGetData(body) : NULL;
}

static void set_record_pose(prop_record *record, const gw_pose *pose)
{
    gw_quat q = pose->rotation;
    dAssignVector3(record->position, pose->position.x, pose->position.y, pose->position.z);
    dCopyVector4(record->rotation, (const dQuaternion){q.w, q.x, q.y, q.z});
    record->before = *pose;
}

/* The hole system checks the values first, since ODE would abort on a bad one. */
gw_result physics_add(physics *self, const gw_body_params *params, const gw_pose *pose,
                      gw_body_id *body, gw_error *error)
{
    prop_record record = {.params = *params, .awake = true};
    gw_result result = gw_body_add(self->holes, params, pose, &record.id, error);
    if (result != GW_OK) {
        return result;
    }
    set_record_pose(&record, pose);
    prop *made = prop_create(self, &record);
    result = made ? gw_ode_bind_body(self->adapter, made->body, record.id, error)
                  : physics_no_memory(error);
    if (result == GW_OK) {
        *body = record.id;
        return GW_OK;
    }
    if (made) {
        prop_destroy(self, made);
    }
    gw_body_remove(self->holes, record.id, NULL);
    return result;
}

gw_result physics_remove(physics *self, gw_body_id body, gw_error *error)
{
    prop *gone = find_prop(self, body);
    gw_result result = gw_ode_remove_body(self->adapter, body, error);
    if (gone) {
        wake_props_near(self, gone->geom);
        prop_destroy(self, gone);
    }
    return result;
}

gw_result physics_set_motion(physics *self, gw_body_id body, const gw_pose *pose, gw_vec3 velocity,
                             gw_error *error)
{
    prop *moved = find_prop(self, body);
    gw_result result = gw_body_set_pose(self->holes, body, pose, error);
    if (result == GW_OK && moved) {
        wake_props_near(self, moved->geom);
        set_record_pose(&moved->record, pose);
        dAssignVector3(moved->record.velocity, velocity.x, velocity.y, velocity.z);
        dZeroVector3(moved->record.spin);
        moved->record.calm_ticks = 0;
        prop_apply(moved);
    }
    return result;
}

static float blend(float before, float now, float alpha)
{
    return now + (before - now) * (1 - alpha);
}

bool physics_get_pose(const physics *self, gw_body_id body, float alpha, gw_pose *pose)
{
    const prop *found = find_prop(self, body);
    if (!found) {
        return false;
    }
    gw_pose a = found->record.before;
    gw_pose b = prop_pose(found);
    /* ODE turns a quaternion continuously, so the two are on the same side. */
    gw_quat q = {blend(a.rotation.x, b.rotation.x, alpha), blend(a.rotation.y, b.rotation.y, alpha),
                 blend(a.rotation.z, b.rotation.z, alpha),
                 blend(a.rotation.w, b.rotation.w, alpha)};
    float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    *pose = (gw_pose){{blend(a.position.x, b.position.x, alpha),
                       blend(a.position.y, b.position.y, alpha),
                       blend(a.position.z, b.position.z, alpha)},
                      {q.x / length, q.y / length, q.z / length, q.w / length}};
    return true;
}

bool physics_is_awake(const physics *self, gw_body_id body)
{
    const prop *found = find_prop(self, body);
    return found && found->record.awake;
}

physics_state *physics_save(const physics *self, size_t *size)
{
    size_t bytes = sizeof(physics_state) + self->props.count * sizeof(prop_record);
    physics_state *state = malloc(bytes);
    if (!state) {
        return NULL;
    }
    state->tick = self->tick;
    state->count = self->props.count;
    for (uint32_t i = 0; i < state->count; i++) {
        state->records[i] = prop_at(self, i)->record;
    }
    if (size) {
        *size = bytes;
    }
    return state;
}

gw_result physics_restore(physics *self, const physics_state *state, gw_error *error)
{
    gw_ode *adapter;
    gw_result result = gw_ode_create(self->holes, self->world, NULL, &adapter, error);
    if (result != GW_OK) {
        return result;
    }
    gw_ode_destroy(self->adapter);
    self->adapter = adapter;
    destroy_props(self);
    parts_reset(self);
    self->tick = state->tick;
    for (uint32_t i = 0; result == GW_OK && i < state->count; i++) {
        prop *made = prop_create(self, &state->records[i]);
        result = made ? gw_ode_bind_body(adapter, made->body, made->record.id, error)
                      : physics_no_memory(error);
    }
    return result;
}
