/* Carrying out the hole system's orders around one ODE step. */
#include "adapter.h"
#include "base/error.h"
#include "base/pool.h"
#include "base/simd.h"

#include <stdlib.h>

static int by_address(const void *a, const void *b)
{
    uintptr_t first = (uintptr_t)((const gw_ode_unclear *)a)->body;
    uintptr_t second = (uintptr_t)((const gw_ode_unclear *)b)->body;
    return (first > second) - (first < second);
}

static gw_result fetch(gw_ode *ode, gw_error *error)
{
    gw_ode_array *orders = &ode->orders;
    gw_ode_array *pieces = &ode->pieces;
    uint32_t count;
    GW_TRY(gw_hole_get_orders(ode->system, NULL, 0, &count, error));
    GW_TRY(gw_ode_reserve(ode, orders, count, sizeof(gw_body_order), error));
    GW_TRY(gw_hole_get_pieces(ode->system, NULL, 0, &count, error));
    GW_TRY(gw_ode_reserve(ode, pieces, count, sizeof(gw_hole_piece), error));
    GW_TRY(gw_ode_reserve(ode, &ode->rings, count / GW_HOLE_PIECES, sizeof(gw_ode_ring), error));
    pieces->count = 0;
    return gw_hole_get_orders(ode->system, orders->items, orders->capacity, &orders->count, error);
}

static void pull(dBodyID body, const gw_body_order *order)
{
    dMass mass;
    dBodyGetMass(body, &mass);
    gw_vec3 at = order->pull_point;
    dBodyAddForceAtPos(body, mass.mass * order->pull.x, mass.mass * order->pull.y,
                       mass.mass * order->pull.z, at.x, at.y, at.z);
}

static gw_body_motion motion_of(const gw_ode_link *link)
{
    return (gw_body_motion){gw_ode_pose_of(link), from_ode(dBodyGetLinearVel(link->body)),
                            from_ode(dBodyGetAngularVel(link->body))};
}

static gw_result obey(gw_ode *ode, gw_ode_link *link, const gw_body_order *order, gw_error *error)
{
    dBodyID body = link->body;
    if (order->phase == GW_BODY_SWALLOWED) {
        gw_ode_retire(ode, link);
        return GW_OK;
    }
    if (order->wake && !dBodyIsEnabled(body)) {
        dBodyEnable(body);
    }
    link->before = motion_of(link);
    if (order->phase == GW_BODY_CLEAR) {
        return GW_OK;
    }
    ((gw_ode_unclear *)ode->unclear.items)[ode->unclear.count++] = (gw_ode_unclear){body, link->id};
    if (v3_length_sq(order->pull) > 0.0f) {
        pull(body, order);
    }
    return order->phase <= GW_BODY_FALLING ? gw_ode_touch_pieces(ode, body, order->inside, error)
                                           : GW_OK;
}

/* ODE's step pushes them out of the cache, so the waits are made to overlap. */
static void fetch_links(const gw_ode *ode)
{
    const gw_body_order *orders = ode->orders.items;
    for (uint32_t i = 0; i < ode->orders.count && slot_of(orders[i].body) < ode->links.count; i++) {
        prefetch_all((const gw_ode_link *)ode->links.items + slot_of(orders[i].body),
                     sizeof(gw_ode_link));
    }
}

gw_result gw_ode_before_step(gw_ode *ode, float seconds, gw_error *error)
{
    GW_REQUIRE(ode);
    GW_TRY(gw_check_range(seconds, 1e-6f, 1.0f, "seconds", error));
    GW_TRY(fetch(ode, error));
    fetch_links(ode);
    ode->seconds = seconds;
    ode->unclear.count = 0;
    dJointGroupEmpty(ode->contacts);
    for (uint32_t i = 0; i < ode->orders.count; i++) {
        const gw_body_order *order = (const gw_body_order *)ode->orders.items + i;
        gw_ode_link *link = gw_ode_find(ode, order->body);
        if (link) {
            GW_TRY(obey(ode, link, order, error));
        }
    }
    if (ode->unclear.count) {
        qsort(ode->unclear.items, ode->unclear.count, sizeof(gw_ode_unclear), by_address);
    }
    return GW_OK;
}

/* 0 for a static geom, and for a body that is clear. Some body must not be. */
static gw_body_id unclear_id(const gw_ode *ode, dGeomID geom)
{
    uintptr_t body = (uintptr_t)dGeomGetBody(geom);
    const gw_ode_unclear *found = ode->unclear.items;
    /* With no branch, since it runs twice for every contact in the world. */
    for (uint32_t count = ode->unclear.count; count > 1; count -= count / 2) {
        found += (uintptr_t)found[count / 2].body <= body ? count / 2 : 0;
    }
    return (uintptr_t)found->body == body ? found->id : 0;
}

uint32_t gw_ode_drops_contact(const gw_ode *ode, const dContactGeom *contact)
{
    if (!ode || !contact || !ode->unclear.count) {
        return 0;
    }
    gw_body_id first = unclear_id(ode, contact->g1);
    gw_body_id second = unclear_id(ode, contact->g2);
    gw_body_id other = first ? second : 0;
    dBodyID other_body = dGeomGetBody(first ? contact->g2 : contact->g1);
    if (!other && other_body && !dBodyIsKinematic(other_body)) {
        other = GW_ANY_CLEAR_BODY;
    }
    uint32_t drop = 0;
    if (first || second) {
        gw_body_drops_contact(ode->system, first ? first : second, other, from_ode(contact->pos),
                              &drop, NULL);
    }
    return drop;
}

/* By the difference, so that a body far from the origin keeps what precision ODE has. */
static void move_body(const gw_ode_link *link, gw_vec3 from, const gw_pose *to)
{
    const dReal *center = link->center;
    const dQuaternion shape = {to->rotation.w, to->rotation.x, to->rotation.y, to->rotation.z};
    dVector3 was;
    dVector3 is;
    dQuaternion rotation;
    dBodyVectorToWorld(link->body, center[0], center[1], center[2], was);
    dQMultiply2(rotation, shape, link->upright);
    dBodySetQuaternion(link->body, rotation);
    dBodyVectorToWorld(link->body, center[0], center[1], center[2], is);
    gw_vec3 shift = v3_sub(to->position, from);
    const dReal *position = dBodyGetPosition(link->body);
    dBodySetPosition(link->body, position[0] + shift.x + was[0] - is[0],
                     position[1] + shift.y + was[1] - is[1],
                     position[2] + shift.z + was[2] - is[2]);
}

static void correct_motion(const gw_ode *ode, const gw_ode_link *link)
{
    gw_body_motion after = motion_of(link);
    gw_body_correction fix;
    if (gw_body_correct_motion(ode->system, link->id, &link->before, &after, (float)ode->seconds,
                               &fix, NULL) != GW_OK) {
        return;
    }
    if (fix.set_pose) {
        move_body(link, after.pose.position, &fix.motion.pose);
    }
    if (fix.set_velocity) {
        gw_vec3 velocity = fix.motion.velocity;
        gw_vec3 spin = fix.motion.spin;
        dBodySetLinearVel(link->body, velocity.x, velocity.y, velocity.z);
        dBodySetAngularVel(link->body, spin.x, spin.y, spin.z);
    }
}

gw_result gw_ode_after_step(gw_ode *ode, gw_error *error)
{
    GW_REQUIRE(ode);
    fetch_links(ode);
    dJointGroupEmpty(ode->contacts);
    for (uint32_t i = 0; i < ode->orders.count; i++) {
        const gw_ode_link *link = gw_ode_find(ode, ((gw_body_order *)ode->orders.items)[i].body);
        if (link && dBodyIsEnabled(link->body)) {
            correct_motion(ode, link);
        }
    }
    ode->orders.count = 0;

    gw_result result = GW_OK;
    dBodyID *bodies = ode->bodies.items;
    for (uint32_t i = 0, count = ode->bodies.count; i < count; i++) {
        if (bodies[i] && dBodyIsEnabled(bodies[i])) {
            const gw_ode_link *link = (const gw_ode_link *)ode->links.items + i;
            gw_pose pose = gw_ode_pose_of(link);
            gw_result reported = gw_body_set_pose(ode->system, link->id, &pose, error);
            result = reported == GW_OK ? result : reported;
        }
    }
    return result;
}
