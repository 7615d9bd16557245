/*
 * Contacts, made in an order that depends only on the props' ages, and for sleeping props only once
 * something that is awake touches them.
 */
#include "physics/internal.h"

#include <math.h>

#define MAX_CONTACTS 32
#define FRICTION 0.7
#define ROLLING_FRICTION 0.12  /* The steepest slope on which a ball stays. */
#define FASTEST_SEPARATION 1.0 /* Of things that overlap, in m/s. */

static dReal rolling_friction(dGeomID geom)
{
    int class = dGeomGetClass(geom);
    if (class == dBoxClass || class == dTriMeshClass || class == dConvexClass) {
        return 0;
    }
    const prop *round = dBodyGetData(dGeomGetBody(geom));
    return ROLLING_FRICTION * round->least_radius;
}

/* Makes joints of the contacts that lie in no opening, and returns whether there were any. */
static bool join(physics *self, const dContactGeom *found, int count)
{
    dReal deepest = FASTEST_SEPARATION * self->tick_seconds / dWorldGetERP(self->world);
    bool touch = false;
    for (int i = 0; i < count; i++) {
        if (gw_ode_drops_contact(self->adapter, &found[i])) {
            continue;
        }
        dReal rolling = fmax(rolling_friction(found[i].g1), rolling_friction(found[i].g2));
        dContact contact = {
            .surface = {.mode = dContactApprox1 | (rolling > 0 ? dContactRolling : 0),
                        .mu = FRICTION,
                        .rho = rolling,
                        .rhoN = rolling},
            .geom = found[i]};
        contact.geom.depth = fmin(found[i].depth, deepest);
        dJointAttach(dJointCreateContact(self->world, self->contacts, &contact),
                     dGeomGetBody(found[i].g1), dGeomGetBody(found[i].g2));
        touch = true;
    }
    return touch;
}

static bool collide_props(physics *self, const prop *first, const prop *second)
{
    bool touch = false;
    for (dGeomID a = dBodyGetFirstGeom(first->body); a; a = dBodyGetNextGeom(a)) {
        dReal a_bounds[6];
        dGeomGetAABB(a, a_bounds);
        for (dGeomID b = dBodyGetFirstGeom(second->body); b; b = dBodyGetNextGeom(b)) {
            dReal b_bounds[6];
            dGeomGetAABB(b, b_bounds);
            dContactGeom found[MAX_CONTACTS];
            int count = bounds_touch(a_bounds, b_bounds, 0)
                            ? dCollide(a, b, MAX_CONTACTS, found, sizeof *found)
                            : 0;
            touch |=
                join(self, found, count == 1 ? convex_widen_contact(found, MAX_CONTACTS) : count);
        }
    }
    return touch;
}

prop *group_of(prop *member)
{
    while (member->group != member) {
        member->group = member->group->group;
        member = member->group;
    }
    return member;
}

/* Returns whether it woke a prop, whose other pairs are then due. */
static bool collide_due_pairs(physics *self)
{
    bool woke = false;
    for (uint32_t i = 0; i < self->pairs.count; i++) {
        prop_pair *pair = (prop_pair *)self->pairs.items + i;
        prop *a = pair->first;
        prop *b = pair->second;
        if (!a || !(a->record.awake || b->record.awake)) {
            continue;
        }
        pair->first = NULL;
        if (collide_props(self, a, b)) {
            woke |= !(a->record.awake && b->record.awake);
            prop_wake(a);
            prop_wake(b);
            group_of(b)->group = group_of(a);
        }
    }
    return woke;
}

static void collide_with(physics *self, const prop *awake, const terrain *ground)
{
    for (dGeomID geom = dBodyGetFirstGeom(awake->body); geom; geom = dBodyGetNextGeom(geom)) {
        dContactGeom found[MAX_CONTACTS];
        join(self, found,
             awake->record.hulls
                 ? convex_touch_terrain(geom, ground, found, MAX_CONTACTS)
                 : dCollide(geom, ground->geom, MAX_CONTACTS, found, sizeof *found));
    }
}

/* Static ground becomes an ODE mesh only once a prop comes to it. */
static void collide_with_terrain(physics *self, const prop *awake)
{
    terrain *ground;
    for (uint32_t i = 0; (ground = static_terrain(self, i)) != NULL; i++) {
        if (!ground->level || !bounds_touch(awake->bounds, ground->bounds, 0)) {
            continue;
        }
        if (ground->geom || terrain_build(ground, NULL)) {
            collide_with(self, awake, ground);
        } else {
            self->out_of_memory = true;
        }
    }
    for (uint32_t i = 0; i < self->parts.count; i++) {
        const moving_part *part = ((moving_part **)self->parts.items)[i];
        dReal bounds[6];
        dGeomGetAABB(part->shape.geom, bounds);
        if (part->present && bounds_touch(awake->bounds, bounds, 0)) {
            collide_with(self, awake, &part->shape);
        }
    }
}

void make_contacts(physics *self)
{
    find_pairs(self);
    while (collide_due_pairs(self)) {
    }
    for (uint32_t i = 0; i < self->props.count; i++) {
        if (prop_at(self, i)->record.awake) {
            collide_with_terrain(self, prop_at(self, i));
        }
    }
}
