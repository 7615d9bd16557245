/* One prop: its ODE body, made from its record. */
#include "physics/internal.h"

#include <math.h>
#include <stdlib.h>

#define ROLLING_DRAG 2.0 /* The share of its spin that a round prop loses in a second. */

/* Sets the geom and its radii, and returns the size of the box around it. */
static gw_vec3 create_geom(dSpaceID space, prop *made)
{
    gw_vec3 size = made->record.params.extent;
    uint32_t shape = made->record.params.shape;
    float width = fminf(size.x, size.z);
    made->least_radius = fminf(width, size.y) / 2;
    if (shape == GW_SHAPE_BOX) {
        made->geom = dCreateBox(space, size.x, size.y, size.z);
        return size;
    }
    if (shape == GW_SHAPE_CYLINDER) {
        made->geom = dCreateCylinder(space, width / 2, size.y);
        return (gw_vec3){width, size.y, width};
    }
    width = fminf(width, size.y);
    if (shape == GW_SHAPE_SPHERE || size.y <= width) {
        made->geom = dCreateSphere(space, width / 2);
        return (gw_vec3){width, width, width};
    }
    made->geom = dCreateCapsule(space, width / 2, size.y - width);
    return (gw_vec3){width, size.y, width};
}

static void create_body(physics *self, prop *made)
{
    gw_vec3 size = create_geom(self->space, made);
    made->reach = sqrtf(size.x * size.x + size.y * size.y + size.z * size.z) / 2;
    made->body = dBodyCreate(self->world);
    dBodySetData(made->body, made);
    dGeomSetBody(made->geom, made->body);
    int class = dGeomGetClass(made->geom);
    if (class == dCapsuleClass || class == dCylinderClass) {
        dQuaternion z_to_y = {dSqrt(0.5), -dSqrt(0.5), 0, 0};
        dGeomSetOffsetQuaternion(made->geom, z_to_y);
    }
    /* An iterative solver is steadier when masses are alike and no axis has next to no inertia. */
    dReal thinnest = made->reach / 2;
    dMass mass;
    dMassSetBoxTotal(&mass, 10 * made->reach, fmax(size.x, thinnest), fmax(size.y, thinnest),
                     fmax(size.z, thinnest));
    dBodySetMass(made->body, &mass);
    dBodySetGyroscopicMode(made->body, 0);
    dBodySetMaxAngularSpeed(made->body, 30);
    if (class != dBoxClass) {
        /* Keeps a ball from racing down one hill and flying off the next. */
        dBodySetAngularDamping(made->body, ROLLING_DRAG * self->tick_seconds);
    }
}

prop *prop_create(physics *self, const prop_record *record)
{
    bool ready = list_make_room(&self->props, sizeof(prop *)) &&
                 (self->ground.geom || terrain_build(&self->ground, NULL));
    prop *made = ready ? calloc(1, sizeof *made) : NULL;
    if (made) {
        made->record = *record;
        made->index = self->props.count++;
        ((prop **)self->props.items)[made->index] = made;
        create_body(self, made);
        prop_apply(made);
    }
    return made;
}

void prop_destroy(physics *self, prop *gone)
{
    prop **props = self->props.items;
    self->props.count--;
    for (uint32_t i = gone->index; i < self->props.count; i++) {
        props[i] = props[i + 1];
        props[i]->index = i;
    }
    dGeomDestroy(gone->geom);
    dBodyDestroy(gone->body);
    free(gone);
}

void prop_wake(prop *sleeper)
{
    if (!sleeper->record.awake) {
        sleeper->record.awake = true;
        sleeper->record.calm_ticks = 0;
        dBodyEnable(sleeper->body);
    }
}

void prop_apply(prop *moved)
{
    const prop_record *r = &moved->record;
    dBodySetPosition(moved->body, r->position[0], r->position[1], r->position[2]);
    dBodySetQuaternion(moved->body, r->rotation);
    dBodySetLinearVel(moved->body, r->velocity[0], r->velocity[1], r->velocity[2]);
    dBodySetAngularVel(moved->body, r->spin[0], r->spin[1], r->spin[2]);
    (r->awake ? dBodyEnable : dBodyDisable)(moved->body);
}

gw_pose prop_pose(const prop *of)
{
    const dReal *p = of->record.position;
    const dReal *q = of->record.rotation;
    return (gw_pose){{(float)p[0], (float)p[1], (float)p[2]},
                     {(float)q[1], (float)q[2], (float)q[3], (float)q[0]}};
}
