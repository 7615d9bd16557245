/* One prop: its ODE body, made from its record. */
#include "physics/internal.h"

#include <math.h>
#include <stdlib.h>

#define ROLLING_DRAG 2.0 /* The share of its spin that a round prop loses in a second. */

/* Attaches the geom, and returns the size of the box around it. */
static gw_vec3 attach_primitive(prop *made)
{
    gw_vec3 size = made->record.params.extent;
    uint32_t shape = made->record.params.shape;
    float width = fminf(size.x, size.z);
    if (shape == GW_SHAPE_BOX) {
        dGeomSetBody(dCreateBox(NULL, size.x, size.y, size.z), made->body);
        return size;
    }
    width = shape == GW_SHAPE_CYLINDER ? width : fminf(width, size.y);
    if (shape != GW_SHAPE_CYLINDER && (shape == GW_SHAPE_SPHERE || size.y <= width)) {
        dGeomSetBody(dCreateSphere(NULL, width / 2), made->body);
        return (gw_vec3){width, width, width};
    }
    dGeomID geom = shape == GW_SHAPE_CYLINDER ? dCreateCylinder(NULL, width / 2, size.y)
                                              : dCreateCapsule(NULL, width / 2, size.y - width);
    dGeomSetBody(geom, made->body);
    dQuaternion z_to_y = {dSqrt(0.5), -dSqrt(0.5), 0, 0};
    dGeomSetOffsetQuaternion(geom, z_to_y);
    return (gw_vec3){width, size.y, width};
}

static gw_vec3 attach_model(prop *made, const model *shape)
{
    for (const convex *c = shape->convexes; c < shape->convexes + shape->info.hull_count; c++) {
        dGeomID geom =
            dCreateConvex(NULL, c->planes, c->plane_count, c->points, c->corner_count, c->polygons);
        dGeomSetData(geom, (void *)c);
        dGeomSetBody(geom, made->body);
        dGeomSetOffsetPosition(geom, c->middle[0], c->middle[1], c->middle[2]);
    }
    made->center = shape->info.center;
    gw_box box = shape->info.bounds;
    return (gw_vec3){box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
}

/* `shape` is NULL for a primitive. */
static void create_body(physics *self, prop *made, const model *shape)
{
    made->body = dBodyCreate(self->world);
    dBodySetData(made->body, made);
    gw_vec3 size = shape ? attach_model(made, shape) : attach_primitive(made);
    made->least_radius = fminf(size.x, fminf(size.y, size.z)) / 2;
    made->reach = sqrtf(size.x * size.x + size.y * size.y + size.z * size.z) / 2;
    /* An iterative solver is steadier when masses are alike and no axis has next to no inertia. */
    dReal thinnest = made->reach / 2;
    dMass mass;
    dMassSetBoxTotal(&mass, 10 * made->reach, fmax(size.x, thinnest), fmax(size.y, thinnest),
                     fmax(size.z, thinnest));
    dBodySetMass(made->body, &mass);
    dBodySetGyroscopicMode(made->body, 0);
    dBodySetMaxAngularSpeed(made->body, 30);
    if (dGeomGetClass(dBodyGetFirstGeom(made->body)) != dBoxClass) {
        /* Keeps a ball from racing down one hill and flying off the next. */
        dBodySetAngularDamping(made->body, ROLLING_DRAG * self->tick_seconds);
    }
}

prop *prop_create(physics *self, const prop_record *record)
{
    const model *shape = record->hulls ? model_of(self, record->hulls) : NULL;
    bool ready = list_make_room(&self->props, sizeof(prop *)) && (shape || !record->hulls);
    prop *made = ready ? calloc(1, sizeof *made) : NULL;
    if (made) {
        made->record = *record;
        made->index = self->props.count++;
        ((prop **)self->props.items)[made->index] = made;
        create_body(self, made, shape);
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
    while (dBodyGetFirstGeom(gone->body)) {
        dGeomDestroy(dBodyGetFirstGeom(gone->body));
    }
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

void wake_props_near(physics *self, const dReal *bounds)
{
    for (uint32_t i = 0; i < self->props.count; i++) {
        if (bounds_touch(prop_at(self, i)->bounds, bounds, 0.05)) {
            prop_wake(prop_at(self, i));
        }
    }
}

static void find_bounds(prop *moved)
{
    dGeomID geom = dBodyGetFirstGeom(moved->body);
    dGeomGetAABB(geom, moved->bounds);
    while ((geom = dBodyGetNextGeom(geom)) != NULL) {
        dReal more[6];
        dGeomGetAABB(geom, more);
        for (int low = 0; low < 6; low += 2) {
            moved->bounds[low] = fmin(moved->bounds[low], more[low]);
            moved->bounds[low + 1] = fmax(moved->bounds[low + 1], more[low + 1]);
        }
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
    find_bounds(moved);
}

gw_pose prop_pose(const prop *of)
{
    const dReal *p = of->record.position;
    const dReal *q = of->record.rotation;
    return (gw_pose){{(float)p[0], (float)p[1], (float)p[2]},
                     {(float)q[1], (float)q[2], (float)q[3], (float)q[0]}};
}
