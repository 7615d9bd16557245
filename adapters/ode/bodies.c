/* Which ODE body is which of the hole system's, and what shape it has. */
#include "adapter.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/pool.h"

#include <string.h>

gw_result gw_ode_create(gw_hole_system *system, dWorldID world, const gw_allocator *allocator,
                        gw_ode **ode, gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(world);
    GW_REQUIRE(ode);
    gw_allocator memory;
    GW_TRY(gw_allocator_read(allocator, &memory, error));
    gw_ode *made = gw_allocate(&memory, 1, sizeof *made);
    if (!made) {
        return gw_fail_memory(error);
    }
    *made = (gw_ode){.system = system,
                     .allocator = memory,
                     .world = world,
                     .contacts = dJointGroupCreate(0),
                     .piece = dCreateBox(NULL, 1, 1, 1)};
    *ode = made;
    return GW_OK;
}

void gw_ode_destroy(gw_ode *ode)
{
    if (!ode) {
        return;
    }
    dJointGroupDestroy(ode->contacts);
    dGeomDestroy(ode->piece);
    gw_release(&ode->allocator, ode->links.items);
    gw_release(&ode->allocator, ode->bodies.items);
    gw_release(&ode->allocator, ode->orders.items);
    gw_release(&ode->allocator, ode->pieces.items);
    gw_release(&ode->allocator, ode->rings.items);
    gw_release(&ode->allocator, ode->unclear.items);
    gw_release(&ode->allocator, ode);
}

gw_result gw_ode_reserve(const gw_ode *ode, gw_ode_array *array, uint32_t capacity,
                         size_t item_size, gw_error *error)
{
    if (capacity <= array->capacity) {
        return GW_OK;
    }
    capacity = max_u(capacity, 2 * array->capacity);
    void *items = gw_allocate(&ode->allocator, capacity, item_size);
    if (!items) {
        return gw_fail_memory(error);
    }
    if (array->items) {
        memcpy(items, array->items, array->count * item_size);
    }
    gw_release(&ode->allocator, array->items);
    array->items = items;
    array->capacity = capacity;
    return GW_OK;
}

gw_ode_link *gw_ode_find(const gw_ode *ode, gw_body_id id)
{
    gw_ode_link *links = ode->links.items;
    bool tied = id && slot_of(id) < ode->links.count && links[slot_of(id)].id == id;
    return tied ? &links[slot_of(id)] : NULL;
}

gw_pose gw_ode_pose_of(const gw_ode_link *link)
{
    dVector3 center;
    dQuaternion q;
    dBodyGetRelPointPos(link->body, link->center[0], link->center[1], link->center[2], center);
    dQMultiply0(q, dBodyGetQuaternion(link->body), link->upright);
    return (gw_pose){from_ode(center), {(float)q[1], (float)q[2], (float)q[3], (float)q[0]}};
}

/* A box, sphere, capsule or cylinder in its own frame; false for any other class of geom. */
static bool describe_primitive(dGeomID geom, gw_body_params *params)
{
    dVector3 sides;
    dReal radius;
    dReal length = 0;
    switch (dGeomGetClass(geom)) {
    case dBoxClass:
        dGeomBoxGetLengths(geom, sides);
        params->extent = from_ode(sides);
        return true;
    case dSphereClass:
        radius = dGeomSphereGetRadius(geom);
        params->shape = GW_SHAPE_SPHERE;
        break;
    case dCapsuleClass:
        dGeomCapsuleGetParams(geom, &radius, &length);
        params->shape = GW_SHAPE_CAPSULE;
        break;
    case dCylinderClass:
        dGeomCylinderGetParams(geom, &radius, &length);
        params->shape = GW_SHAPE_CYLINDER;
        break;
    default:
        return false;
    }
    dReal caps = params->shape == GW_SHAPE_CYLINDER ? 0 : 2 * radius;
    params->extent = v3((float)(2 * radius), (float)(length + caps), (float)(2 * radius));
    return true;
}

/* ODE gives bounds only in the world, so the body is stood at the origin to be measured. */
static void describe_bounds(gw_ode_link *link, gw_body_params *params)
{
    dBodyID body = link->body;
    dVector3 position;
    dQuaternion rotation;
    dBodyCopyPosition(body, position);
    dBodyCopyQuaternion(body, rotation);
    dBodySetPosition(body, 0, 0, 0);
    dBodySetQuaternion(body, link->upright);
    gw_box all = {v3(INFINITY, INFINITY, INFINITY), v3(-INFINITY, -INFINITY, -INFINITY)};
    for (dGeomID geom = dBodyGetFirstGeom(body); geom; geom = dBodyGetNextGeom(geom)) {
        all = box_union(all, bounds_of(geom));
    }
    dBodySetPosition(body, position[0], position[1], position[2]);
    dBodySetQuaternion(body, rotation);
    gw_vec3 center = v3_lerp(all.min, all.max, 0.5f);
    dAssignVector3(link->center, center.x, center.y, center.z);
    params->extent = v3_max(v3_sub(all.max, all.min), v3(0.001f, 0.001f, 0.001f));
}

static gw_result describe(dBodyID body, gw_ode_link *link, gw_body_params *params, gw_error *error)
{
    GW_REQUIRE(body);
    dGeomID geom = dBodyGetFirstGeom(body);
    if (!geom) {
        return gw_fail(error, GW_ERROR_INVALID, "body", "has no geom; attach its geoms first");
    }
    *link = (gw_ode_link){.body = body, .upright = {1, 0, 0, 0}};
    if (dBodyGetNextGeom(geom) || !describe_primitive(geom, params)) {
        describe_bounds(link, params);
        return GW_OK;
    }
    dQuaternion offset;
    dGeomGetOffsetQuaternion(geom, offset);
    dGeomCopyOffsetPosition(geom, link->center);
    /* ODE's capsules and cylinders lie along z. */
    dQuaternion y_to_z = {1, 0, 0, 0};
    if (params->shape == GW_SHAPE_CAPSULE || params->shape == GW_SHAPE_CYLINDER) {
        y_to_z[0] = y_to_z[1] = dSqrt(REAL(0.5));
    }
    dQMultiply0(link->upright, offset, y_to_z);
    return GW_OK;
}

/* Room for an order a body is taken here, so that a step allocates only for a new hole. */
static gw_result tie(gw_ode *ode, const gw_ode_link *link, gw_error *error)
{
    uint32_t slots = max_u(ode->links.count, slot_of(link->id) + 1);
    GW_TRY(gw_ode_reserve(ode, &ode->links, slots, sizeof *link, error));
    GW_TRY(gw_ode_reserve(ode, &ode->bodies, slots, sizeof(dBodyID), error));
    GW_TRY(gw_ode_reserve(ode, &ode->orders, slots, sizeof(gw_body_order), error));
    GW_TRY(gw_ode_reserve(ode, &ode->unclear, slots, sizeof(gw_ode_unclear), error));
    ((gw_ode_link *)ode->links.items)[slot_of(link->id)] = *link;
    ((dBodyID *)ode->bodies.items)[slot_of(link->id)] = link->body;
    ode->links.count = ode->bodies.count = slots;
    return GW_OK;
}

static void untie(gw_ode *ode, gw_ode_link *link)
{
    ((dBodyID *)ode->bodies.items)[slot_of(link->id)] = NULL;
    link->id = 0;
}

void gw_ode_retire(gw_ode *ode, gw_ode_link *link)
{
    dBodyDisable(link->body);
    for (dGeomID geom = dBodyGetFirstGeom(link->body); geom; geom = dBodyGetNextGeom(geom)) {
        dGeomDisable(geom);
    }
    untie(ode, link);
}

/* Ties a handle that has just been made, or else takes it back. */
static gw_result tie_new(gw_ode *ode, const gw_ode_link *link, gw_body_id *id, gw_error *error)
{
    /* The new body may take the slot of one that was swallowed since the last ODE step. */
    gw_ode_link *links = ode->links.items;
    if (slot_of(link->id) < ode->links.count && links[slot_of(link->id)].id) {
        gw_ode_retire(ode, &links[slot_of(link->id)]);
    }
    gw_result result = tie(ode, link, error);
    if (result == GW_OK) {
        *id = link->id;
    } else {
        gw_body_remove(ode->system, link->id, NULL);
    }
    return result;
}

gw_result gw_ode_add_body(gw_ode *ode, dBodyID body, float worth, gw_body_id *id, gw_error *error)
{
    GW_REQUIRE(ode);
    GW_REQUIRE(id);
    gw_ode_link link;
    gw_body_params params = GW_BODY_PARAMS_DEFAULT;
    params.worth = worth;
    GW_TRY(describe(body, &link, &params, error));
    gw_pose pose = gw_ode_pose_of(&link);
    GW_TRY(gw_body_add(ode->system, &params, &pose, &link.id, error));
    return tie_new(ode, &link, id, error);
}

gw_result gw_ode_bind_body(gw_ode *ode, dBodyID body, gw_body_id id, gw_error *error)
{
    GW_REQUIRE(ode);
    gw_body_state state;
    GW_TRY(gw_body_get_state(ode->system, id, &state, error));
    gw_ode_link link;
    gw_body_params params = GW_BODY_PARAMS_DEFAULT;
    GW_TRY(describe(body, &link, &params, error));
    link.id = id;
    return tie(ode, &link, error);
}

static gw_result link_hulls(dBodyID body, gw_vec3 origin, gw_ode_link *link, gw_error *error)
{
    GW_REQUIRE(body);
    GW_TRY(gw_check_vector(origin, "origin", error));
    *link = (gw_ode_link){
        .body = body, .center = {origin.x, origin.y, origin.z}, .upright = {1, 0, 0, 0}};
    return GW_OK;
}

gw_result gw_ode_add_hulls_body(gw_ode *ode, dBodyID body, const gw_hulls *hulls, gw_vec3 origin,
                                float worth, gw_body_id *id, gw_error *error)
{
    GW_REQUIRE(ode);
    GW_REQUIRE(id);
    gw_ode_link link;
    gw_body_params params = GW_BODY_PARAMS_DEFAULT;
    params.worth = worth;
    GW_TRY(link_hulls(body, origin, &link, error));
    gw_pose pose = gw_ode_pose_of(&link);
    GW_TRY(gw_body_add_hulls(ode->system, hulls, &params, &pose, &link.id, error));
    return tie_new(ode, &link, id, error);
}

gw_result gw_ode_bind_hulls_body(gw_ode *ode, dBodyID body, gw_vec3 origin, gw_body_id id,
                                 gw_error *error)
{
    GW_REQUIRE(ode);
    gw_body_state state;
    gw_ode_link link;
    GW_TRY(gw_body_get_state(ode->system, id, &state, error));
    GW_TRY(link_hulls(body, origin, &link, error));
    link.id = id;
    return tie(ode, &link, error);
}

gw_result gw_ode_remove_body(gw_ode *ode, gw_body_id id, gw_error *error)
{
    GW_REQUIRE(ode);
    gw_ode_link *link = gw_ode_find(ode, id);
    if (!link) {
        return gw_fail(error, GW_ERROR_STALE, "id", "%u is gone, or never was", id);
    }
    untie(ode, link);
    /* The hole system has forgotten it already if the last step swallowed it. */
    gw_body_remove(ode->system, id, NULL);
    return GW_OK;
}

dBodyID gw_ode_get_body(const gw_ode *ode, gw_body_id id)
{
    const gw_ode_link *link = ode ? gw_ode_find(ode, id) : NULL;
    return link ? link->body : NULL;
}
