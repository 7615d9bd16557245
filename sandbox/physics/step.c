/* One tick of the props. */
#include "physics/internal.h"

#include <math.h>

/* A group sleeps when no point of it has gone faster than this for so long. */
#define CALM_SPEED 0.04
#define CALM_SECONDS 0.2

#define TERMINAL_SPEED 50.0
#define FURTHEST (GW_MAX_COORDINATE - 10.0)

/* The adapter has disabled their geoms. */
static void drop_swallowed(physics *self)
{
    for (uint32_t i = self->props.count; i-- > 0;) {
        if (!dGeomIsEnabled(dBodyGetFirstGeom(prop_at(self, i)->body))) {
            prop_destroy(self, prop_at(self, i));
        }
    }
}

/* Notes whom the holes woke. Returns whether any prop is awake. */
static bool begin_props(physics *self)
{
    bool any = false;
    for (uint32_t i = 0; i < self->props.count; i++) {
        prop *each = prop_at(self, i);
        if (dBodyIsEnabled(each->body)) {
            prop_wake(each);
            any = true;
        }
        each->record.before = prop_pose(each);
        each->group = each;
        each->group_stirs = false;
    }
    return any;
}

static bool first_static_hit(physics *self, gw_vec3 from, gw_vec3 to, gw_hit *first)
{
    const dReal way[6] = {fminf(from.x, to.x), fmaxf(from.x, to.x), fminf(from.y, to.y),
                          fmaxf(from.y, to.y), fminf(from.z, to.z), fmaxf(from.z, to.z)};
    *first = (gw_hit){.fraction = 2};
    const terrain *ground;
    for (uint32_t i = 0; (ground = static_terrain(self, i)) != NULL; i++) {
        gw_hit hit;
        if (ground->level && bounds_touch(ground->bounds, way, 0) &&
            gw_level_raycast(ground->level, from, to, &hit, NULL) == GW_OK && hit.hit &&
            hit.fraction < first->fraction) {
            *first = hit;
        }
    }
    return first->hit;
}

/* A thin or fast prop can get its centre through the ground in one step: this stops it there. */
static void stop_tunnelling(physics *self, const prop *moved)
{
    gw_hit hit;
    uint32_t open = 0;
    if (!first_static_hit(self, moved->record.before.position,
                          vec3_of(dBodyGetPosition(moved->body)), &hit)) {
        return;
    }
    gw_body_drops_contact(self->holes, moved->record.id, 0, hit.position, &open, NULL);
    if (open) {
        return;
    }
    const dVector3 normal = {hit.normal.x, hit.normal.y, hit.normal.z};
    dVector3 place = {hit.position.x, hit.position.y, hit.position.z};
    dVector3 velocity;
    dCopyVector3(velocity, dBodyGetLinearVel(moved->body));
    dAddVectorScaledVector3(place, place, normal, fmin(moved->least_radius, 0.02));
    dAddVectorScaledVector3(velocity, velocity, normal, -dCalcVectorDot3(velocity, normal));
    dBodySetPosition(moved->body, place[0], place[1], place[2]);
    dBodySetLinearVel(moved->body, velocity[0], velocity[1], velocity[2]);
}

static bool is_lost(const physics *self, const dReal *position)
{
    return position[1] < self->abyss || fabs(position[0]) > FURTHEST ||
           fabs(position[1]) > FURTHEST || fabs(position[2]) > FURTHEST;
}

static void read_back(const physics *self, prop *moved)
{
    prop_record *r = &moved->record;
    dBodyCopyPosition(moved->body, r->position);
    dBodyCopyQuaternion(moved->body, r->rotation);
    dCopyVector3(r->velocity, dBodyGetLinearVel(moved->body));
    dCopyVector3(r->spin, dBodyGetAngularVel(moved->body));
    dReal speed = dCalcVectorLength3(r->velocity);
    dScaleVector3(r->velocity, TERMINAL_SPEED / fmax(speed, TERMINAL_SPEED));

    bool calm = speed + moved->reach * dCalcVectorLength3(r->spin) < CALM_SPEED;
    r->calm_ticks = calm ? r->calm_ticks + 1 : 0;
    if (r->calm_ticks * self->tick_seconds < CALM_SECONDS && !is_lost(self, r->position)) {
        group_of(moved)->group_stirs = true;
    }
}

/* Each body is set from its record even when nothing changes it, as a restore would set it. */
static void end_props(physics *self)
{
    for (uint32_t i = 0; i < self->props.count; i++) {
        if (prop_at(self, i)->record.awake) {
            read_back(self, prop_at(self, i));
        }
    }
    for (uint32_t i = 0; i < self->props.count; i++) {
        prop *each = prop_at(self, i);
        if (!each->record.awake) {
            continue;
        }
        if (!group_of(each)->group_stirs) {
            each->record.awake = false;
            dZeroVector3(each->record.velocity);
            dZeroVector3(each->record.spin);
        }
        prop_apply(each);
    }
}

static void step_world(physics *self)
{
    make_contacts(self);
    /* The solver shuffles its rows with a generator that all of ODE shares. */
    dRandSetSeed(self->tick);
    dWorldQuickStep(self->world, self->tick_seconds);
    dJointGroupEmpty(self->contacts);
    for (uint32_t i = 0; i < self->props.count; i++) {
        if (prop_at(self, i)->record.awake) {
            stop_tunnelling(self, prop_at(self, i));
        }
    }
}

gw_result physics_step(physics *self, gw_error *error)
{
    self->tick++;
    self->out_of_memory = false;
    gw_result result = gw_ode_before_step(self->adapter, (float)self->tick_seconds, error);
    if (result != GW_OK) {
        return result;
    }
    drop_swallowed(self);
    parts_follow(self);
    bool any_awake = begin_props(self);
    if (any_awake) {
        step_world(self);
    }
    result = gw_ode_after_step(self->adapter, error);
    if (any_awake) {
        end_props(self);
    }
    return self->out_of_memory ? physics_no_memory(error) : result;
}
