/* Contacts between a body and the pieces of the holes' rims and shafts. */
#include "adapter.h"
#include "base/error.h"
#include "base/vec4.h"

#define MAX_CONTACTS 4
#define PIECE_ERP REAL(0.2)
#define FASTEST_SEPARATION REAL(1.5) /* At which a piece pushes out what is inside it, in m/s. */

static void store_rows(float rows[3][4], v3x4 vectors)
{
    f4_store(rows[0], vectors.x);
    f4_store(rows[1], vectors.y);
    f4_store(rows[2], vectors.z);
}

static void fill_group(const gw_hole_piece p[4], gw_ode_group *group)
{
    v3x4 center =
        v3x4_set(p[0].pose.position, p[1].pose.position, p[2].pose.position, p[3].pose.position);
    v3x4 half =
        v3x4_scale(v3x4_set(p[0].extent, p[1].extent, p[2].extent, p[3].extent), f4_splat(0.5f));
    f4 q[4];
    for (uint32_t i = 0; i < 4; i++) {
        gw_quat rotation = p[i].pose.rotation;
        q[i] = f4_set(rotation.x, rotation.y, rotation.z, rotation.w);
    }
    f4_transpose(q);
    store_rows(group->center, center);
    store_rows(group->half, half);
    const gw_vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (uint32_t i = 0; i < 3; i++) {
        store_rows(group->axes[i],
                   v3x4_rotate((v3x4){q[0], q[1], q[2]}, q[3], v3x4_splat(axes[i])));
    }
}

/* The pieces that a box which is square to the world's axes may reach, by their own axes. */
static uint32_t lanes_reached(const gw_ode_group *group, gw_vec3 center, gw_vec3 half)
{
    v3x4 offset = v3x4_sub(v3x4_splat(center), v3x4_load(group->center));
    uint32_t lanes = 15;
    for (uint32_t i = 0; i < 3; i++) {
        v3x4 axis = v3x4_load(group->axes[i]);
        f4 span =
            v3x4_dot((v3x4){f4_abs(axis.x), f4_abs(axis.y), f4_abs(axis.z)}, v3x4_splat(half));
        lanes &= f4_lanes_le(f4_abs(v3x4_dot(offset, axis)), f4_add(span, f4_load(group->half[i])));
    }
    return lanes;
}

/* A bit for each group that the box may reach, seen from above. */
static uint32_t groups_near(const gw_ode_ring *ring, gw_vec3 center, gw_vec3 half)
{
    uint32_t near = 0;
    for (uint32_t first = 0; first < GW_ODE_GROUPS; first += 4) {
        f4 x =
            f4_sub(f4_abs(f4_sub(f4_load(ring->x + first), f4_splat(center.x))), f4_splat(half.x));
        f4 z =
            f4_sub(f4_abs(f4_sub(f4_load(ring->z + first), f4_splat(center.z))), f4_splat(half.z));
        near |= f4_lanes_le(f4_max(x, z), f4_splat(ring->reach)) << first;
    }
    return near;
}

/* As lanes_reached, with a bit for each piece of one hole. */
static uint32_t pieces_reached(gw_ode_ring *ring, const gw_hole_piece *run, gw_vec3 center,
                               gw_vec3 half)
{
    uint32_t reached = 0;
    for (uint32_t left = groups_near(ring, center, half); left; left &= left - 1) {
        uint32_t i = first_lane(left);
        if (!(ring->filled >> i & 1u)) {
            fill_group(run + 4 * i, &ring->groups[i]);
            ring->filled |= 1u << i;
        }
        reached |= lanes_reached(&ring->groups[i], center, half) << 4 * i;
    }
    return reached;
}

/* A contact with a moving surface does what a kinematic body would, and needs none in the world. */
static void touch_piece(gw_ode *ode, dGeomID geom, const gw_hole_piece *piece, bool inside)
{
    gw_pose pose = piece->pose;
    const dQuaternion rotation = {pose.rotation.w, pose.rotation.x, pose.rotation.y,
                                  pose.rotation.z};
    dGeomBoxSetLengths(ode->piece, piece->extent.x, piece->extent.y, piece->extent.z);
    dGeomSetPosition(ode->piece, pose.position.x, pose.position.y, pose.position.z);
    dGeomSetQuaternion(ode->piece, rotation);

    dContactGeom found[MAX_CONTACTS];
    int count = dCollide(geom, ode->piece, MAX_CONTACTS, found, sizeof *found);
    dReal deepest = FASTEST_SEPARATION * ode->seconds / PIECE_ERP;
    for (int i = 0; i < count; i++) {
        /* A bounce of 0 frees the surface's motion from the world's limit on correcting speed. */
        dContact contact = {
            .surface = {.mode = dContactMotionN | dContactSoftERP | dContactBounce,
                        .soft_erp = PIECE_ERP,
                        .motionN = inside ? v3_dot(piece->velocity, from_ode(found[i].normal)) : 0},
            .geom = found[i]};
        contact.geom.depth = found[i].depth < deepest ? found[i].depth : deepest;
        dJointAttach(dJointCreateContact(ode->world, ode->contacts, &contact), dGeomGetBody(geom),
                     NULL);
    }
}

static gw_result fetch_pieces(gw_ode *ode, gw_error *error)
{
    gw_ode_array *pieces = &ode->pieces;
    GW_TRY(gw_hole_get_pieces(ode->system, pieces->items, pieces->capacity, &pieces->count, error));
    gw_ode_ring *ring = ode->rings.items;
    for (uint32_t first = 0; first < pieces->count; first += GW_HOLE_PIECES, ring++) {
        const gw_hole_piece *run = (const gw_hole_piece *)pieces->items + first;
        float widest = 0.0f;
        for (uint32_t i = 0; i < GW_ODE_GROUPS; i++) {
            const gw_hole_piece *shafts[2] = {&run[4 * i + 1], &run[4 * i + 3]};
            ring->x[i] = 0.5f * (shafts[0]->pose.position.x + shafts[1]->pose.position.x);
            ring->z[i] = 0.5f * (shafts[0]->pose.position.z + shafts[1]->pose.position.z);
            widest = max_f(widest, max_f(shafts[0]->extent.x, shafts[1]->extent.x));
        }
        /* A rim piece lies over its shaft piece, but may be tilted. */
        ring->reach =
            run[1].extent.z + widest + run[0].extent.y + safe_margin(run[1].pose.position);
        ring->filled = 0;
    }
    return GW_OK;
}

gw_result gw_ode_touch_pieces(gw_ode *ode, dBodyID body, bool inside, gw_error *error)
{
    const gw_ode_array *pieces = &ode->pieces;
    GW_TRY(pieces->count ? GW_OK : fetch_pieces(ode, error));
    for (dGeomID geom = dBodyGetFirstGeom(body); geom; geom = dBodyGetNextGeom(geom)) {
        gw_box bounds = bounds_of(geom);
        gw_vec3 center = box_middle(bounds);
        gw_vec3 half = v3_sub(box_grow(bounds, safe_margin(center)).max, center);
        uint32_t count = dGeomIsEnabled(geom) ? pieces->count : 0;
        gw_ode_ring *ring = ode->rings.items;
        for (uint32_t first = 0; first < count; first += GW_HOLE_PIECES, ring++) {
            const gw_hole_piece *run = (const gw_hole_piece *)pieces->items + first;
            for (uint32_t left = pieces_reached(ring, run, center, half); left; left &= left - 1) {
                if (run[first_lane(left)].hole) {
                    touch_piece(ode, geom, &run[first_lane(left)], inside);
                }
            }
        }
    }
    return GW_OK;
}
