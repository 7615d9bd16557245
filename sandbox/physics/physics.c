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
    physics *self = calloc(1, sizeof *self);
    if (!self || !dInitODE2(0)) {
        free(self);
        return physics_no_memory(error);
    }
    self->holes = holes;
    self->tick_seconds = 1.0 / tick_rate;
    self->ground.level = level;
    terrain_place(self, &self->ground);
    bool allocated = dAllocateODEDataForThread((unsigned)dAllocateMaskAll);
    set_up_world(self);
    gw_result result = allocated ? gw_ode_create(holes, self->world, NULL, &self->adapter, error)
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
    models_free(self);
    for (uint32_t i = 0; static_terrain(self, i); i++) {
        terrain_free(static_terrain(self, i));
    }
    dJointGroupDestroy(self->contacts);
    dWorldDestroy(self->world);
    dCloseODE();
    free(self->props.items);
    free(self->pairs.items);
    free(self->swept.items);
    free(self->tiles.items);
    free(self);
}

static prop *find_prop(const physics *self, gw_body_id id)
{
    dBodyID body = gw_ode_get_body(self->adapter, id);
    return body ? dBodyGetData(body) : NULL;
}

static gw_vec3 rotated(gw_quat q, gw_vec3 vector)
{
    dMatrix3 rotation;
    dVector3 turned;
    dRfromQ(rotation, (const dQuaternion){q.w, q.x, q.y, q.z});
    dMultiply0_331(turned, rotation, (const dVector3){vector.x, vector.y, vector.z});
    return vec3_of(turned);
}

/* `pose` is that of the shape's origin. */
static void set_record_pose(prop_record *record, const gw_pose *pose)
{
    gw_hulls_info info = {0};
    if (record->hulls) {
        gw_hulls_get_info(record->hulls, &info, NULL);
    }
    gw_quat q = pose->rotation;
    gw_vec3 arm = rotated(q, info.center);
    dAssignVector3(record->position, (dReal)pose->position.x + arm.x,
                   (dReal)pose->position.y + arm.y, (dReal)pose->position.z + arm.z);
    dCopyVector4(record->rotation, (const dQuaternion){q.w, q.x, q.y, q.z});
    record->before = (gw_pose){vec3_of(record->position), q};
}

static gw_result bind_prop(physics *self, const prop *made, gw_error *error)
{
    gw_vec3 origin = {-made->center.x, -made->center.y, -made->center.z};
    return made->record.hulls
               ? gw_ode_bind_hulls_body(self->adapter, made->body, origin, made->record.id, error)
               : gw_ode_bind_body(self->adapter, made->body, made->record.id, error);
}

/* The hole system checks the values first, since ODE would abort on a bad one. */
static gw_result add_prop(physics *self, prop_record *record, const gw_pose *pose, gw_body_id *body,
                          gw_error *error)
{
    gw_result result = record->hulls
                           ? gw_body_add_hulls(self->holes, record->hulls, &record->params, pose,
                                               &record->id, error)
                           : gw_body_add(self->holes, &record->params, pose, &record->id, error);
    if (result != GW_OK) {
        return result;
    }
    set_record_pose(record, pose);
    prop *made = prop_create(self, record);
    result = made ? bind_prop(self, made, error) : physics_no_memory(error);
    if (result == GW_OK) {
        *body = record->id;
        return GW_OK;
    }
    if (made) {
        prop_destroy(self, made);
    }
    gw_body_remove(self->holes, record->id, NULL);
    return result;
}

gw_result physics_add(physics *self, const gw_body_params *params, const gw_pose *pose,
                      gw_body_id *body, gw_error *error)
{
    return add_prop(self, &(prop_record){.params = *params, .awake = true}, pose, body, error);
}

gw_result physics_add_hulls(physics *self, const gw_hulls *hulls, const gw_body_params *params,
                            const gw_pose *pose, gw_body_id *body, gw_error *error)
{
    return add_prop(self, &(prop_record){.params = *params, .hulls = hulls, .awake = true}, pose,
                    body, error);
}

gw_result physics_remove(physics *self, gw_body_id body, gw_error *error)
{
    prop *gone = find_prop(self, body);
    gw_result result = gw_ode_remove_body(self->adapter, body, error);
    if (gone) {
        wake_props_near(self, gone->bounds);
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
        wake_props_near(self, moved->bounds);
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
    q = (gw_quat){q.x / length, q.y / length, q.z / length, q.w / length};
    gw_vec3 arm = rotated(q, found->center);
    *pose = (gw_pose){{blend(a.position.x, b.position.x, alpha) - arm.x,
                       blend(a.position.y, b.position.y, alpha) - arm.y,
                       blend(a.position.z, b.position.z, alpha) - arm.z},
                      q};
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
        result = made ? bind_prop(self, made, error) : physics_no_memory(error);
    }
    return result;
}
