#include "jump/arc.h"

#include "base/error.h"
#include "level/bvh.h"

#define TUCKED_SHARE 0.2f /* Of a flight, at each end. */
#define MAX_HALVINGS 6u
#define PROBE_RAYS 3u
#define MAX_SQUEEZES 9u

/* What an arc is swept against: all that the query sees, or else one part alone. */
typedef struct obstacles {
    const gw_query *query;
    gw_thing only;
} obstacles;

/* An upright capsule that is carried along an arc. */
typedef struct column {
    float low, high, radius;
} column;

bool gw_sweep_part(const gw_space *space, gw_thing part, const gw_pose *pose,
                   const gw_capsule *capsule, gw_vec3 motion, gw_hit *hit)
{
    gw_capsule local = {pose_to_local(pose, capsule->a), pose_to_local(pose, capsule->b),
                        capsule->radius};
    *hit = no_hit();
    if (!gw_bvh_sweep(space_triangles_of(space, part), &local,
                      quat_unrotate(pose->rotation, motion), false, hit)) {
        return false;
    }
    hit->position = pose_to_world(pose, hit->position);
    hit->normal = quat_rotate(pose->rotation, hit->normal);
    return true;
}

static bool chord_is_blocked(const obstacles *against, gw_vec3 from, gw_vec3 to, column shape)
{
    gw_capsule capsule = {v3_raised(from, shape.low), v3_raised(from, shape.high), shape.radius};
    gw_vec3 motion = v3_sub(to, from);
    if (!against->only.kind) {
        return gw_query_sweep_blocked(against->query, &capsule, motion);
    }
    const gw_space *space = against->query->space;
    gw_hit hit;
    return gw_sweep_part(space, against->only, space_pose(space, against->only), &capsule, motion,
                         &hit);
}

/*
 * A stretch of a parabola lies straight above its chord, by at most `sag`. So along the chord, a
 * column made taller by `sag` covers all that the real one touches, and one made shorter at the
 * bottom touches nothing that the real one does not. Only between the two is the stretch halved.
 */
static bool stretch_is_clear(const obstacles *against, const gw_arc *arc, column shape, float begin,
                             float end, uint32_t halvings)
{
    if (begin >= end) {
        return true;
    }
    gw_vec3 from = arc_at(arc, begin);
    gw_vec3 to = arc_at(arc, end);
    float sag = arc_bulge(arc) * (end - begin) * (end - begin);
    if (!chord_is_blocked(against, from, to, (column){shape.low, shape.high + sag, shape.radius})) {
        return true;
    }
    column inner = {shape.low + sag, shape.high, shape.radius};
    if (sag < 0.001f || halvings == MAX_HALVINGS ||
        (inner.low <= inner.high && chord_is_blocked(against, from, to, inner))) {
        return false;
    }
    float middle = (begin + end) / 2;
    return stretch_is_clear(against, arc, shape, begin, middle, halvings + 1) &&
           stretch_is_clear(against, arc, shape, middle, end, halvings + 1);
}

/* A few rays through the middle of the body turn down most blocked arcs for less than one sweep. */
static bool middle_is_blocked(const obstacles *against, const gw_arc *arc,
                              const capsule_size *shape, float share)
{
    float stretch = (1 - share) / PROBE_RAYS;
    float sag = arc_bulge(arc) * stretch * stretch;
    float height = (sag + shape->high) / 2;
    gw_vec3 from = v3_raised(arc_at(arc, share), height);
    for (uint32_t i = 1; i <= PROBE_RAYS && sag < shape->high - shape->radius; i++) {
        gw_vec3 to = v3_raised(arc_at(arc, share + stretch * (float)i), height);
        if (gw_query_ray_blocked(against->query, from, to)) {
            return true;
        }
        from = to;
    }
    return false;
}

static bool flight_is_clear(const obstacles *against, const gw_arc *arc, const capsule_size *shape,
                            float share)
{
    float margin = safe_margin(arc->from);
    /* A hop on the spot never leaves the wall that it started against. */
    bool on_the_spot = arc->from.x == arc->to.x && arc->from.z == arc->to.z;
    if (on_the_spot && arc->from.y == arc->to.y && arc->gravity == 0) {
        return true;
    }
    float radius = (on_the_spot ? shape->take_off_radius : shape->radius) + margin;
    column whole = {shape->low, shape->high, radius};
    column landing = {shape->tucked_low, shape->high, radius};
    column leaving = {shape->tucked_low, shape->high, shape->take_off_radius + margin};
    column legs = {margin, shape->tucked_low, 0.0f};
    float stretched = max_f(share, TUCKED_SHARE);
    float tucked = max_f(share, 1 - TUCKED_SHARE);
    return (against->only.kind || !middle_is_blocked(against, arc, shape, share)) &&
           stretch_is_clear(against, arc, whole, stretched, 1 - TUCKED_SHARE, 0) &&
           stretch_is_clear(against, arc, landing, tucked, 1, 0) &&
           stretch_is_clear(against, arc, leaving, share, TUCKED_SHARE, 0) &&
           stretch_is_clear(against, arc, legs, tucked, 1, 0) &&
           stretch_is_clear(against, arc, legs, share, TUCKED_SHARE, 0);
}

bool gw_arc_is_clear(const gw_query *solids, const gw_arc *arc, const capsule_size *shape,
                     float share)
{
    return flight_is_clear(&(obstacles){.query = solids}, arc, shape, share);
}

bool gw_arc_clears_part(const gw_query *solids, gw_thing part, const gw_arc *arc,
                        const capsule_size *shape, float share)
{
    return flight_is_clear(&(obstacles){solids, part}, arc, shape, share);
}

bool gw_capsule_fits(const gw_query *solids, gw_vec3 feet, const capsule_size *shape)
{
    column standing = {shape->tucked_low, shape->high, shape->take_off_radius + safe_margin(feet)};
    return !chord_is_blocked(&(obstacles){.query = solids}, feet, feet, standing);
}

void gw_capsule_squeeze(const gw_query *solids, gw_vec3 feet, capsule_size *shape)
{
    for (uint32_t i = 0; i < MAX_SQUEEZES && !gw_capsule_fits(solids, feet, shape); i++) {
        /* One who only touches, as after a push, gives up next to nothing. */
        float slightly = shape->take_off_radius - 5 * safe_margin(feet);
        shape->take_off_radius = max_f(0.7f * shape->take_off_radius, i == 0 ? slightly : 0);
    }
}

uint32_t gw_vary_arc(gw_arc *arc, uint32_t variant, float extra_height)
{
    static const float amounts[ARC_VARIANTS] = {0, 0.3f, 0.65f, 1, 0.65f, 0.35f, 0.12f};
    if (variant == 0) {
        return GW_JUMP_DIRECT;
    }
    if (variant <= HIGHEST_ARC) {
        float bulge = arc_bulge(arc) + extra_height * amounts[variant];
        arc->duration = sqrtf(8 * bulge / arc->gravity);
        return extra_height > 0 ? GW_JUMP_HIGHER : GW_JUMP_REFUSED;
    }
    arc->gravity *= amounts[variant];
    return GW_JUMP_FLATTER;
}

gw_result gw_check_arc(const gw_arc *arc, const char *field, gw_error *error)
{
    if (!(v3_within(arc->from, 2 * GW_MAX_COORDINATE) &&
          v3_within(arc->to, 2 * GW_MAX_COORDINATE) && arc->duration >= 0.001f &&
          arc->duration <= 1e4f && arc->gravity >= 0 && arc_bulge(arc) <= 2 * MAX_BULGE)) {
        return gw_fail(error, GW_ERROR_INVALID, field,
                       "has ends, a duration (%g) or a gravity (%g) that no jump can have",
                       (double)arc->duration, (double)arc->gravity);
    }
    return GW_OK;
}

gw_result gw_arc_get_position(const gw_arc *arc, float seconds, gw_vec3 *position, gw_error *error)
{
    GW_REQUIRE(arc);
    GW_REQUIRE(position);
    GW_TRY(gw_check_arc(arc, "arc", error));
    GW_TRY(gw_check_range(seconds, -1e9f, 1e9f, "seconds", error));
    *position = arc_at(arc, max_f(seconds / arc->duration, 0));
    return GW_OK;
}
