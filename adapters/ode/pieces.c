/* Contacts between a body and the pieces of the holes' rims and shafts. */
#include "adapter.h"
#include "base/error.h"
#include "base/vec4.h"

#define MAX_CONTACTS 4
#define PIECE_ERP REAL(0.2)
#define FASTEST_SEPARATION REAL(1.5) /* At which a piece pushes out what is inside it, in m/s. */

/* A box with rounded edges that holds a geom. */
typedef struct envelope {
    gw_vec3 center;
    gw_vec3 axes[3];
    float half[3];
    float radius;
    gw_vec3 span; /* Half the size of all of it, along the world's axes. */
} envelope;

static envelope envelope_of(dGeomID geom)
{
    envelope made = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    int class = dGeomGetClass(geom);
    if (class == dBoxClass) {
        dVector3 sides;
        dGeomBoxGetLengths(geom, sides);
        const dReal *rows = dGeomGetRotation(geom);
        for (uint32_t i = 0; i < 3; i++) {
            made.axes[i] = v3((float)rows[i], (float)rows[4 + i], (float)rows[8 + i]);
            made.half[i] = 0.5f * (float)sides[i];
        }
        made.center = from_ode(dGeomGetPosition(geom));
    } else if (class == dSphereClass) {
        made.radius = (float)dGeomSphereGetRadius(geom);
        made.center = from_ode(dGeomGetPosition(geom));
    } else {
        gw_box bounds = bounds_of(geom);
        made.center = box_middle(bounds);
        made.half[0] = bounds.max.x - made.center.x;
        made.half[1] = bounds.max.y - made.center.y;
        made.half[2] = bounds.max.z - made.center.z;
    }
    /* Rounding, and no more: what rests on the ground is only a millimetre above the rim. */
    made.radius += 1e-4f + v3_largest_abs(made.center) * (1.0f / 1048576.0f);
    made.span = v3(made.radius, made.radius, made.radius);
    for (uint32_t i = 0; i < 3; i++) {
        made.span = v3_mad(made.span, v3_max(made.axes[i], v3_neg(made.axes[i])), made.half[i]);
    }
    return made;
}

/* Half of each axis of four pieces. */
static void half_axes_of(const gw_hole_piece p[4], v3x4 axes[3])
{
    f4 q[4];
    for (uint32_t i = 0; i < 4; i++) {
        gw_quat rotation = p[i].pose.rotation;
        q[i] = f4_set(rotation.x, rotation.y, rotation.z, rotation.w);
    }
    f4_transpose(q);
    v3x4 square = {f4_mul(q[0], q[0]), f4_mul(q[1], q[1]), f4_mul(q[2], q[2])};
    v3x4 mixed = {f4_mul(q[1], q[2]), f4_mul(q[2], q[0]), f4_mul(q[0], q[1])};
    v3x4 turned = v3x4_scale((v3x4){q[0], q[1], q[2]}, q[3]);
    v3x4 sum = v3x4_add(mixed, turned);
    v3x4 difference = v3x4_sub(mixed, turned);
    f4 half = f4_splat(0.5f);
    axes[0] = (v3x4){f4_sub(half, f4_add(square.y, square.z)), sum.z, difference.y};
    axes[1] = (v3x4){difference.z, f4_sub(half, f4_add(square.z, square.x)), sum.x};
    axes[2] = (v3x4){sum.y, difference.x, f4_sub(half, f4_add(square.x, square.y))};
}

/* Which of four pieces no face of either box parts from the envelope. */
static uint32_t lanes_reached(const gw_hole_piece p[4], const envelope *around)
{
    v3x4 axes[3];
    half_axes_of(p, axes);
    v3x4 offset = v3x4_sub(
        v3x4_set(p[0].pose.position, p[1].pose.position, p[2].pose.position, p[3].pose.position),
        v3x4_splat(around->center));
    v3x4 extent = v3x4_set(p[0].extent, p[1].extent, p[2].extent, p[3].extent);
    const f4 sides[3] = {extent.x, extent.y, extent.z};
    f4 past_own[3];
    for (uint32_t j = 0; j < 3; j++) {
        past_own[j] = f4_sub(f4_abs(v3x4_dot(offset, v3x4_splat(around->axes[j]))),
                             f4_splat(around->half[j]));
    }
    f4 gap_sq = f4_splat(0);
    for (uint32_t i = 0; i < 3; i++) {
        f4 past = f4_abs(v3x4_dot(offset, axes[i]));
        for (uint32_t j = 0; j < 3; j++) {
            f4 along = f4_abs(v3x4_dot(axes[i], v3x4_splat(around->axes[j])));
            past = f4_mad(past, along, f4_splat(-around->half[j]));
            past_own[j] = f4_sub(past_own[j], f4_mul(along, sides[i]));
        }
        past = f4_max(f4_mad(f4_add(past, past), sides[i], f4_splat(-0.5f)), f4_splat(0));
        gap_sq = f4_mad(gap_sq, past, past);
    }
    f4 radius = f4_splat(around->radius);
    return f4_lanes_le(gap_sq, f4_mul(radius, radius)) &
           f4_lanes_le(f4_max(f4_max(past_own[0], past_own[1]), past_own[2]), radius);
}

/* A bit for each stretch that the envelope may reach, seen from above. */
static uint32_t stretches_near(const gw_ode_ring *ring, const envelope *around)
{
    gw_vec3 offset = v3_sub(around->center, ring->center);
    if (max_f(max_f(fabsf(offset.x) - around->span.x, fabsf(offset.z) - around->span.z) -
                  (ring->outer + ring->side),
              offset.y - around->span.y) > 0) {
        return 0;
    }
    uint32_t along = 0;
    uint32_t across = 0;
    for (uint32_t first = 0; first < GW_ODE_AXES; first += 4) {
        f4 x = f4_load(ring->x + first);
        f4 z = f4_load(ring->z + first);
        f4 span = f4_splat(around->radius);
        for (uint32_t i = 0; i < 3; i++) {
            gw_vec3 axis = around->axes[i];
            span = f4_mad(span, f4_abs(f4_mad(f4_mul(x, f4_splat(axis.x)), z, f4_splat(axis.z))),
                          f4_splat(around->half[i]));
        }
        f4 at = f4_mad(f4_mul(x, f4_splat(offset.x)), z, f4_splat(offset.z));
        f4 middle = f4_splat(0.5f * (ring->outer + ring->inner));
        f4 within = f4_add(span, f4_splat(0.5f * (ring->outer - ring->inner)));
        along |= f4_lanes_le(f4_abs(f4_sub(at, middle)), within) << first |
                 f4_lanes_le(f4_abs(f4_add(at, middle)), within) << (first + GW_ODE_AXES);
        /* These four axes lie across the other four. */
        across |= f4_lanes_le(f4_abs(at), f4_add(span, f4_splat(ring->side))) << (4 - first);
    }
    return along & (across | across << GW_ODE_AXES);
}

/* As lanes_reached, with a bit for each piece of one hole. */
static uint32_t pieces_reached(const gw_ode_ring *ring, const gw_hole_piece *run,
                               const envelope *around)
{
    uint32_t near = stretches_near(ring, around);
    uint32_t reached = 0;
    for (uint32_t pairs = (near | near >> 1) & 0x5555u; pairs; pairs &= pairs - 1) {
        uint32_t first = 2 * first_lane(pairs);
        reached |= lanes_reached(run + first, around) << first;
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

static gw_ode_ring ring_of(const gw_hole_piece *run)
{
    gw_ode_ring ring;
    for (uint32_t i = 0; i < GW_ODE_AXES; i++) {
        gw_quat turn = run[2 * i + 1].pose.rotation;
        ring.x[i] = turn.w * turn.w - turn.y * turn.y;
        ring.z[i] = -2 * turn.w * turn.y;
    }
    float top = -INFINITY;
    float widest = 0;
    float tilt = 0; /* At least the sine of half of any rim piece's. */
    for (const gw_hole_piece *rim = run; rim < run + GW_HOLE_PIECES; rim += 2) {
        top = max_f(top, max_f(rim[0].pose.position.y + 0.5f * rim[0].extent.y,
                               rim[1].pose.position.y + 0.5f * rim[1].extent.y));
        widest = max_f(widest, rim->extent.x);
        tilt = max_f(tilt, fabsf(rim->pose.rotation.x) + fabsf(rim->pose.rotation.z));
    }
    const gw_hole_piece *ends[2] = {&run[1], &run[2 * GW_ODE_AXES + 1]};
    gw_vec3 axis = v3(ring.x[0], 0, ring.z[0]);
    gw_vec3 lips[2] = {v3_mad(ends[0]->pose.position, axis, -0.5f * ends[0]->extent.x),
                       v3_mad(ends[1]->pose.position, axis, 0.5f * ends[1]->extent.x)};
    float radius = 0.5f * v3_dot(v3_sub(lips[0], lips[1]), axis);
    /* A rim piece is tilted about the middle of its upper inner edge. */
    float swing = 2 * tilt * (widest + run->extent.y + 0.5f * run->extent.z);
    float slack = swing + 4 * safe_margin(lips[0]);
    ring.center = v3_lerp(lips[0], lips[1], 0.5f);
    ring.center.y = top + swing;
    ring.inner = radius - slack;
    ring.outer = radius + widest + slack;
    ring.side = 0.5f * run->extent.z + slack;
    return ring;
}

static gw_result fetch_pieces(gw_ode *ode, gw_error *error)
{
    gw_ode_array *pieces = &ode->pieces;
    GW_TRY(gw_hole_get_pieces(ode->system, pieces->items, pieces->capacity, &pieces->count, error));
    gw_ode_ring *ring = ode->rings.items;
    for (uint32_t first = 0; first < pieces->count; first += GW_HOLE_PIECES) {
        *ring++ = ring_of((const gw_hole_piece *)pieces->items + first);
    }
    return GW_OK;
}

gw_result gw_ode_touch_pieces(gw_ode *ode, dBodyID body, bool inside, gw_error *error)
{
    const gw_ode_array *pieces = &ode->pieces;
    GW_TRY(pieces->count ? GW_OK : fetch_pieces(ode, error));
    for (dGeomID geom = dBodyGetFirstGeom(body); geom; geom = dBodyGetNextGeom(geom)) {
        envelope around = envelope_of(geom);
        uint32_t count = dGeomIsEnabled(geom) ? pieces->count : 0;
        const gw_ode_ring *ring = ode->rings.items;
        for (uint32_t first = 0; first < count; first += GW_HOLE_PIECES, ring++) {
            const gw_hole_piece *run = (const gw_hole_piece *)pieces->items + first;
            for (uint32_t left = pieces_reached(ring, run, &around); left; left &= left - 1) {
                if (run[first_lane(left)].hole) {
                    touch_piece(ode, geom, &run[first_lane(left)], inside);
                }
            }
        }
    }
    return GW_OK;
}
