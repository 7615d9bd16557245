/*
 * Contacts, made in an order that depends only on the props' ages, and for sleeping props only once
 * something that is awake touches them.
 */
#include "physics/internal.h"

#include <math.h>
#include <stdlib.h>

#define MAX_CONTACTS 32
#define FRICTION 0.7
#define ROLLING_FRICTION 0.12  /* The steepest slope on which a ball stays. */
#define FASTEST_SEPARATION 1.0 /* Of things that overlap, in m/s. */

static bool bounds_touch(dGeomID first, dGeomID second, dReal margin)
{
    dReal a[6];
    dReal b[6];
    dGeomGetAABB(first, a);
    dGeomGetAABB(second, b);
    for (int low = 0; low < 6; low += 2) {
        if (a[low] > b[low + 1] + margin || b[low] > a[low + 1] + margin) {
            return false;
        }
    }
    return true;
}

void wake_props_near(physics *self, dGeomID geom)
{
    for (uint32_t i = 0; i < self->props.count; i++) {
        if (bounds_touch(prop_at(self, i)->geom, geom, 0.05)) {
            prop_wake(prop_at(self, i));
        }
    }
}

static dReal rolling_friction(dGeomID geom)
{
    int class = dGeomGetClass(geom);
    if (class == dBoxClass || class == dTriMeshClass) {
        return 0;
    }
    const prop *round = dBodyGetData(dGeomGetBody(geom));
    return ROLLING_FRICTION * round->least_radius;
}

/* Returns whether they touch. */
static bool collide(physics *self, dGeomID first, dGeomID second)
{
    dContactGeom found[MAX_CONTACTS];
    int count = dCollide(first, second, MAX_CONTACTS, found, sizeof *found);
    dReal rolling = fmax(rolling_friction(first), rolling_friction(second));
    dReal deepest = FASTEST_SEPARATION * self->tick_seconds / dWorldGetERP(self->world);
    bool touch = false;
    for (int i = 0; i < count; i++) {
        if (gw_ode_drops_contact(self->adapter, &found[i])) {
            continue;
        }
        dContact contact = {
            .surface = {.mode = dContactApprox1 | (rolling > 0 ? dContactRolling : 0),
                        .mu = FRICTION,
                        .rho = rolling,
                        .rhoN = rolling},
            .geom = found[i]};
        contact.geom.depth = fmin(found[i].depth, deepest);
        dJointAttach(dJointCreateContact(self->world, self->contacts, &contact),
                     dGeomGetBody(first), dGeomGetBody(second));
        touch = true;
    }
    return touch;
}

static void list_pair(void *context, dGeomID first, dGeomID second)
{
    physics *self = context;
    prop *a = dBodyGetData(dGeomGetBody(first));
    prop *b = dBodyGetData(dGeomGetBody(second));
    if (!list_make_room(&self->pairs, sizeof(prop_pair))) {
        self->out_of_memory = true;
        return;
    }
    ((prop_pair *)self->pairs.items)[self->pairs.count++] =
        a->index < b->index ? (prop_pair){a, b} : (prop_pair){b, a};
}

static int by_age(const void *first, const void *second)
{
    const prop_pair *a = first;
    const prop_pair *b = second;
    return a->first != b->first ? (int)a->first->index - (int)b->first->index
                                : (int)a->second->index - (int)b->second->index;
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
        if (collide(self, a->geom, b->geom)) {
            woke |= !(a->record.awake && b->record.awake);
            prop_wake(a);
            prop_wake(b);
            group_of(b)->group = group_of(a);
        }
    }
    return woke;
}

static void collide_with_terrain(physics *self, const prop *awake)
{
    collide(self, awake->geom, self->ground.geom);
    for (uint32_t i = 0; i < self->parts.count; i++) {
        const moving_part *part = ((moving_part **)self->parts.items)[i];
        if (part->present && bounds_touch(awake->geom, part->shape.geom, 0)) {
            collide(self, awake->geom, part->shape.geom);
        }
    }
}

void make_contacts(physics *self)
{
    self->pairs.count = 0;
    dSpaceCollide(self->space, self, list_pair);
    if (self->pairs.count) {
        qsort(self->pairs.items, self->pairs.count, sizeof(prop_pair), by_age);
    }
    while (collide_due_pairs(self)) {
    }
    for (uint32_t i = 0; i < self->props.count; i++) {
        if (prop_at(self, i)->record.awake) {
            collide_with_terrain(self, prop_at(self, i));
        }
    }
}
