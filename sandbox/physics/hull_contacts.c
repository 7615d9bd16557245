/*
 * Contacts on which a hull can rest. ODE finds one point for a pair of convex shapes, on which a
 * prop rocks for ever, and against a mesh it catches on the edges between triangles. So the points
 * of the hull itself are tested: against the level by rays from inside the prop, and against
 * another geom along the normal that ODE has found.
 */
#include "physics/internal.h"

#include <math.h>

#define DEEPEST 1.0f /* That a point is looked for under the ground, in metres. */

static void point_of(dGeomID hull, unsigned index, dReal *world)
{
    const dReal *local = ((const convex *)dGeomGetData(hull))->points + 3 * index;
    dMultiply0_331(world, dGeomGetRotation(hull), local);
    dAddVectors3(world, world, dGeomGetPosition(hull));
}

static gw_vec3 to_terrain(const terrain *ground, const dReal *world)
{
    dBodyID part = dGeomGetBody(ground->geom);
    if (!part) {
        return vec3_of(world);
    }
    dVector3 local;
    dBodyGetPosRelPoint(part, world[0], world[1], world[2], local);
    return vec3_of(local);
}

/* Sets the normal and the depth, if a surface lies between `inside` and the contact's position. */
static bool is_under_surface(const terrain *ground, gw_vec3 inside, dContactGeom *contact)
{
    gw_vec3 point = to_terrain(ground, contact->pos);
    gw_hit hit;
    gw_hit near;
    if (gw_level_raycast(ground->level, inside, point, &hit, NULL) != GW_OK || !hit.hit ||
        gw_level_nearest(ground->level, point, DEEPEST, &near, NULL) != GW_OK || !near.hit) {
        return false;
    }
    /* The way out of a point that is barely in has no direction to speak of. */
    const dVector3 face = {hit.normal.x, hit.normal.y, hit.normal.z};
    const dVector3 out = {-near.normal.x, -near.normal.y, -near.normal.z};
    const dReal *normal = near.distance < 0.01f ? face : out;
    /* A ray that only cut through a ridge ends in the open air. */
    if (dCalcVectorDot3(normal, face) < 0) {
        return false;
    }
    contact->depth = near.distance;
    dBodyID part = dGeomGetBody(ground->geom);
    if (part) {
        dBodyVectorToWorld(part, normal[0], normal[1], normal[2], contact->normal);
    } else {
        dCopyVector3(contact->normal, normal);
    }
    return true;
}

int convex_touch_terrain(dGeomID hull, const terrain *ground, dContactGeom *found, int room)
{
    const convex *shape = dGeomGetData(hull);
    const dReal *middle = dGeomGetPosition(hull);
    const dReal *center = dBodyGetPosition(dGeomGetBody(hull));
    /* The middle of a thin foot may be under the ground, and so may the centre of what hangs. */
    const dReal *higher = center[1] > middle[1] ? center : middle;
    gw_vec3 inside = to_terrain(ground, higher);
    gw_hit near;
    float reach = (float)shape->reach + (higher == center ? 0.2f : 0.0f);
    if (gw_level_nearest(ground->level, to_terrain(ground, middle), reach, &near, NULL) != GW_OK ||
        !near.hit) {
        return 0;
    }
    int count = 0;
    for (unsigned i = 0; i < shape->point_count && count < room; i++) {
        found[count] = (dContactGeom){.g1 = hull, .g2 = ground->geom, .side1 = -1, .side2 = -1};
        point_of(hull, i, found[count].pos);
        /* The points along its edges are for ridges, and leave level ground to the corners. */
        bool touches = is_under_surface(ground, inside, &found[count]);
        found[count].depth -= i < shape->corner_count ? 0 : 0.008;
        count += touches && found[count].depth >= 0;
    }
    return count;
}

static bool holds(dGeomID geom, const dReal *point)
{
    const dReal margin = 0.005;
    if (dGeomGetClass(geom) == dBoxClass) {
        return dGeomBoxPointDepth(geom, point[0], point[1], point[2]) > -margin;
    }
    const convex *shape = dGeomGetData(geom);
    dVector3 local;
    dGeomGetPosRelPoint(geom, point[0], point[1], point[2], local);
    for (const dReal *plane = shape->planes; plane < shape->planes + 4 * shape->plane_count;
         plane += 4) {
        if (dCalcVectorDot3(plane, local) > plane[3] + margin) {
            return false;
        }
    }
    return true;
}

static unsigned corner_count_of(dGeomID geom)
{
    const convex *shape = dGeomGetData(geom);
    return shape ? shape->point_count : dGeomGetClass(geom) == dBoxClass ? 8 : 0;
}

static void corner_of(dGeomID geom, unsigned index, dReal *world)
{
    if (dGeomGetData(geom)) {
        point_of(geom, index, world);
        return;
    }
    dVector3 size;
    dGeomBoxGetLengths(geom, size);
    dGeomGetRelPointPos(geom, size[0] / (index & 1u ? 2 : -2), size[1] / (index & 2u ? 2 : -2),
                        size[2] / (index & 4u ? 2 : -2), world);
}

/* `sign` is 1 for the first geom of the contact, which its normal points into, and -1 for the
 * other. */
static int add_points_inside(dContactGeom *found, int count, int room, dReal sign)
{
    dGeomID own = sign > 0 ? found->g1 : found->g2;
    dGeomID other = sign > 0 ? found->g2 : found->g1;
    for (unsigned i = 0; i < corner_count_of(own) && count < room; i++) {
        dContactGeom *next = &found[count];
        *next = *found;
        corner_of(own, i, next->pos);
        /* ODE's point is half way through the overlap. */
        dVector3 offset;
        dSubtractVectors3(offset, next->pos, found->pos);
        next->depth =
            fmin(found->depth / 2 - sign * dCalcVectorDot3(offset, found->normal), found->depth);
        count += next->depth > 0 && holds(other, next->pos);
    }
    return count;
}

int convex_widen_contact(dContactGeom *found, int room)
{
    bool has_hull = dGeomGetData(found->g1) || dGeomGetData(found->g2);
    if (!has_hull || !corner_count_of(found->g1) || !corner_count_of(found->g2)) {
        return 1;
    }
    return add_points_inside(found, add_points_inside(found, 1, room, 1), room, -1);
}
