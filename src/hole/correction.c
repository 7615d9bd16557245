/*
 * Correcting what the host's engine did to a body in one step.
 *
 * Rigid pieces cannot keep a body inside a hole that outruns it, and a body that has jammed
 * collides with nothing. So the part of the body that lies between the ground and the shaft's
 * bottom is measured toward each of the 16 walls of the shaft, and the body is shifted until no
 * wall is crossed. A shift changes no velocity, so a fast hole carries a body along and flings
 * nothing. A sinking body is also turned slim end first, and waits for that where it would not
 * pass.
 */
#include "base/error.h"
#include "base/maths.h"
#include "hole/solid.h"
#include "hole/system.h"

#define SKIM 0.05f  /* A body may dip this far beyond the ground's own unevenness, and be left. */
#define SLACK 0.02f /* How far an engine lets a body into a wall, in metres. */
#define LEFT_BEHIND 0.5f /* A body further than this beyond a wall is no longer in the shaft. */
#define SECTION_ROUNDS 6u
#define SHIFT_ROUNDS 12u
#define FASTEST_TURN 4.0f /* Of a sinking body, in radians a second. */
#define FASTEST_TIP 12.0f /* Of its ends as it turns, in m/s. */
#define HANGING_DRAG 6.0f /* The share of its swing that a hanging body loses in a second. */

static const gw_vec3 up = {0.0f, 1.0f, 0.0f};

/* One body in one shaft. */
typedef struct shaft_fit {
    const gw_hole_system *system;
    gw_hole_view view;
    gw_solid solid;
    gw_vec3 upward; /* The height above the ground's plane is the dot product with this. */
    float skim;     /* The depth from which a part counts as under the ground. */
    float seconds;
} shaft_fit;

/*
 * Of a convex part's section at `level`, the point furthest along `outward`. `near` and `far` are
 * points of the part on either side of the level. The outline between them is refined until the
 * line that joins them is an edge of it.
 */
static gw_vec3 furthest_in_section(const shaft_fit *fit, uint32_t index, gw_vec3 outward,
                                   float level, gw_vec3 near, gw_vec3 far)
{
    float near_height = v3_dot(near, fit->upward) - level;
    float far_height = v3_dot(far, fit->upward) - level;
    for (uint32_t round = 0; round < SECTION_ROUNDS; round++) {
        float lean = v3_dot(v3_sub(far, near), outward) / (near_height - far_height);
        gw_vec3 normal = v3_unit_or(v3_mad(outward, fit->upward, lean), outward);
        gw_vec3 point = gw_solid_convex_support(&fit->solid, index, normal);
        if (v3_dot(v3_sub(point, near), normal) < 0.002f) {
            break;
        }
        float height = v3_dot(point, fit->upward) - level;
        if ((height > 0.0f) == (near_height > 0.0f)) {
            near = point;
            near_height = height;
        } else {
            far = point;
            far_height = height;
        }
    }
    return v3_lerp(near, far, near_height / (near_height - far_height));
}

static bool is_in_another_opening(const shaft_fit *fit, gw_vec3 point)
{
    gw_hole_view other;
    gw_vec3 on_ground = at_height(point, plane_height(&fit->view, point));
    for (uint32_t cursor = 0; gw_hole_next_open(fit->system, &cursor, &other);) {
        if (other.id != fit->view.id &&
            outside_by(&other, point) < 0.5f * rim_width(other.hole->radius) &&
            on_storey(&other, on_ground)) {
            return true;
        }
    }
    return false;
}

/* Lowers `room[i]` to the gap between wall i and what is in the shaft of one convex part. */
static void measure_room(const shaft_fit *fit, uint32_t index, float *room)
{
    const gw_solid *solid = &fit->solid;
    float ground = plane_height(&fit->view, solid->center) - solid->center.y;
    float ceiling = ground - fit->skim;
    float floor = min_f(ground - fit->view.params->depth, ceiling - SKIM);
    gw_vec3 unit_up = v3_unit_or(fit->upward, up);
    gw_vec3 lowest = gw_solid_convex_support(solid, index, v3_neg(unit_up));
    if (v3_dot(lowest, fit->upward) >= ceiling) {
        return;
    }
    gw_vec3 highest = gw_solid_convex_support(solid, index, unit_up);
    if (v3_dot(highest, fit->upward) <= floor) {
        return;
    }
    gw_vec3 from_axis = flat(v3_sub(solid->center, fit->view.hole->at.position));
    for (uint32_t i = 0; i < GW_SPOKES; i++) {
        gw_vec3 outward = fit->system->compass.points[4 * i + 2];
        float to_wall = fit->view.hole->radius + SLACK - v3_dot(from_axis, outward);
        if (to_wall > solid->reach + LEFT_BEHIND) {
            continue;
        }
        gw_vec3 point = gw_solid_convex_support(solid, index, outward);
        float height = v3_dot(point, fit->upward);
        if (to_wall - v3_dot(point, outward) >= room[i]) {
            continue;
        }
        if (height > ceiling) {
            point = furthest_in_section(fit, index, outward, ceiling, point, lowest);
        } else if (height < floor) {
            point = furthest_in_section(fit, index, outward, floor, point, highest);
        }
        float gap = to_wall - v3_dot(point, outward);
        if (gap < room[i] &&
            (gap >= 0.0f || !is_in_another_opening(fit, v3_add(solid->center, point)))) {
            room[i] = gap;
        }
    }
}

/* Shifts the body into the shaft, and returns how far it still crosses a wall. */
static float keep_in_shaft(shaft_fit *fit)
{
    const gw_hole *hole = fit->view.hole;
    if (outside_by(&fit->view, fit->solid.center) + fit->solid.reach < 0.0f) {
        return 0.0f;
    }
    float room[GW_SPOKES];
    for (uint32_t i = 0; i < GW_SPOKES; i++) {
        room[i] = LEFT_BEHIND;
    }
    for (uint32_t i = 0; i < solid_convex_count(&fit->solid); i++) {
        measure_room(fit, i, room);
    }
    /* Where it is wider than the shaft, it crosses opposite walls equally. */
    float too_wide = 0.0f;
    for (uint32_t i = 0; i < GW_SPOKES / 2; i++) {
        too_wide = max_f(too_wide, -0.5f * (room[i] + room[i + GW_SPOKES / 2]));
    }
    gw_vec3 shift = v3(0.0f, 0.0f, 0.0f);
    float excess = 0.0f;
    for (uint32_t round = 0; round < SHIFT_ROUNDS; round++) {
        gw_vec3 wall = up;
        excess = 0.0f;
        for (uint32_t i = 0; i < GW_SPOKES; i++) {
            gw_vec3 outward = fit->system->compass.points[4 * i + 2];
            float crossed = v3_dot(shift, outward) - room[i] - too_wide;
            wall = crossed > excess ? outward : wall;
            excess = max_f(crossed, excess);
        }
        if (excess < 0.001f) {
            break;
        }
        shift = v3_mad(shift, wall, -excess);
    }
    float needed = v3_length(shift);
    float allowed = v3_distance(hole->before, hole->at.position) + GW_FASTEST_PUSH * fit->seconds;
    if (needed < allowed + LEFT_BEHIND + hole->radius) {
        fit->solid.center = v3_mad(fit->solid.center, shift, allowed / max_f(needed, allowed));
    }
    return too_wide + excess + max_f(needed - allowed, 0.0f);
}

/* Turns its slim axis toward upright, about where that meets the ground. False once it is there. */
static bool turn_upright(shaft_fit *fit)
{
    gw_solid *solid = &fit->solid;
    gw_vec3 axis = gw_solid_slim_axis(solid);
    axis = axis.y < 0.0f ? v3_neg(axis) : axis;
    float tilt = gw_atan2(v3_length(flat(axis)), axis.y);
    if (tilt < 0.001f) {
        return false;
    }
    float angle = min_f(tilt, min_f(FASTEST_TURN, FASTEST_TIP / solid->reach) * fit->seconds);
    gw_vec3 hinge = v3_scale(v3_unit_or(v3_cross(axis, up), up), gw_sin(0.5f * angle));
    gw_quat turn = {hinge.x, hinge.y, hinge.z, gw_cos(0.5f * angle)};
    float height = solid->center.y - plane_height(&fit->view, solid->center);
    gw_vec3 arm =
        v3_scale(axis, clamp_f(height / max_f(axis.y, 0.5f), -solid->reach, solid->reach));
    solid->center = v3_add(solid->center, flat(v3_sub(quat_rotate(turn, arm), arm)));
    solid->rotation = quat_after(turn, solid->rotation);
    return true;
}

/* Returns whether it had to wait. */
static bool guide_sinking(shaft_fit *fit, const gw_solid *before)
{
    float height = fit->solid.center.y;
    fit->solid = *before;
    bool turns = turn_upright(fit);
    gw_solid turned = fit->solid;
    fit->solid.center.y = min_f(height, turned.center.y);
    if (keep_in_shaft(fit) < SLACK || !turns) {
        return false;
    }
    fit->solid = turned;
    keep_in_shaft(fit);
    return true;
}

/*
 * An engine that filters by groups has switched the whole level off for a tipping body. Rays from
 * its centre to its sides find a wall or a rock that it has gone into, and it is moved out again.
 */
static void keep_out_of_walls(shaft_fit *fit, const gw_solid *before, gw_vec3 *velocity)
{
    gw_solid *solid = &fit->solid;
    if (on_level_ground(&fit->view, solid->center, solid->reach)) {
        return;
    }
    float allowed = v3_distance(before->center, solid->center) + GW_FASTEST_PUSH * fit->seconds;
    for (uint32_t i = 0; i < GW_COMPASS_POINTS; i += GW_COMPASS_POINTS / 8) {
        gw_vec3 side =
            v3_add(solid->center, gw_solid_support(solid, fit->system->compass.points[i]));
        gw_hit hit;
        if (!gw_query_ray(&fit->system->ground, solid->center, side, &hit, NULL) ||
            fabsf(hit.normal.y) > 0.7f ||
            outside_by(&fit->view, hit.position) < -0.05f * fit->view.hole->radius ||
            hit.position.y < plane_height(&fit->view, hit.position) - fit->view.survey->band) {
            continue;
        }
        gw_vec3 away = v3_unit_or(flat(hit.normal), up);
        float depth = v3_dot(v3_sub(hit.position, side), hit.normal) - SLACK;
        if (depth > 0.0f) {
            solid->center = v3_mad(solid->center, away, min_f(depth, allowed));
            *velocity = v3_mad(*velocity, away, max_f(-v3_dot(*velocity, away), 0.0f));
        }
    }
}

/* Takes away any launch or fling beyond what the body had before the step. */
static void limit_speed(const gw_body_order *order, gw_vec3 velocity_before, float height_before,
                        shaft_fit *fit, gw_vec3 *velocity)
{
    float rise = max_f(order->max_rise, velocity_before.y);
    float speed = max_f(order->max_speed, v3_length(flat(velocity_before)));
    float kept = speed / max_f(speed, v3_length(flat(*velocity)));
    *velocity = v3(kept * velocity->x, min_f(velocity->y, rise), kept * velocity->z);
    fit->solid.center.y = min_f(fit->solid.center.y, height_before + rise * fit->seconds);
}

static void correct(shaft_fit *fit, const gw_body_order *order, const gw_solid *before,
                    gw_body_motion *motion)
{
    const gw_vec3 still = {0.0f, 0.0f, 0.0f};
    gw_body_record record = gw_body_record_of(fit->system, order->body);
    if (order->phase == GW_BODY_LIFTING) {
        fit->solid = *before;
        fit->solid.center.y += order->lift * fit->seconds;
        motion->velocity = v3(0.0f, order->lift, 0.0f);
        motion->spin = still;
    }
    if (order->phase < GW_BODY_TIPPING || (record.flags & GW_BODY_IS_HELD) ||
        !gw_hole_find_open(fit->system, order->hole, &fit->view)) {
        return;
    }
    const gw_survey *survey = fit->view.survey;
    bool is_going_down = order->phase == GW_BODY_FALLING || order->phase == GW_BODY_SINKING;
    fit->upward = v3(-survey->slope_x, 1.0f, -survey->slope_z);
    fit->skim = is_going_down ? survey->band - 0.08f : survey->band + SKIM;
    if (order->phase == GW_BODY_SINKING) {
        bool waits = guide_sinking(fit, before);
        motion->velocity = v3(0.0f, waits ? 0.0f : min_f(motion->velocity.y, 0.0f), 0.0f);
        motion->spin = still;
        return;
    }
    keep_in_shaft(fit);
    if (order->phase != GW_BODY_FALLING) {
        keep_out_of_walls(fit, before, &motion->velocity);
    }
    if (record.flags & GW_BODY_HANGS) {
        /* The rim has no friction, so a hanging body would swing for ever. */
        float kept = max_f(1.0f - HANGING_DRAG * fit->seconds, 0.0f);
        motion->velocity = at_height(v3_scale(motion->velocity, kept), motion->velocity.y);
        motion->spin = v3_scale(motion->spin, kept);
    }
}

/* Orders are in order of slot. NULL when the body has none. */
static const gw_body_order *find_order(const gw_hole_system *system, gw_body_id body)
{
    uint32_t low = 0;
    for (uint32_t high = system->order_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (slot_of(system->orders[middle].body) < slot_of(body)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < system->order_count && system->orders[low].body == body ? &system->orders[low]
                                                                         : NULL;
}

static gw_result read_motion(const gw_body_motion *given, gw_body_motion *motion, const char *field,
                             gw_error *error)
{
    *motion = *given;
    GW_TRY(gw_pose_read(&given->pose, &motion->pose, field, error));
    GW_TRY(gw_check_vector(given->velocity, field, error));
    return gw_check_vector(given->spin, field, error);
}

static bool vectors_differ(gw_vec3 a, gw_vec3 b)
{
    return a.x != b.x || a.y != b.y || a.z != b.z;
}

gw_result gw_body_correct_motion(const gw_hole_system *system, gw_body_id body,
                                 const gw_body_motion *before, const gw_body_motion *after,
                                 float seconds, gw_body_correction *correction, gw_error *error)
{
    GW_TRY(gw_body_check(system, body, "body", error));
    GW_REQUIRE(before);
    GW_REQUIRE(after);
    GW_REQUIRE(correction);
    gw_body_motion start;
    gw_body_motion end;
    GW_TRY(read_motion(before, &start, "before", error));
    GW_TRY(read_motion(after, &end, "after", error));
    GW_TRY(gw_check_range(seconds, 1e-6f, 1.0f, "seconds", error));
    gw_body_correction made = {.motion = *after};
    const gw_body_order *order = find_order(system, body);
    if (order) {
        gw_thing thing = thing_of(GW_THING_BODY, body);
        gw_solid from = gw_solid_of(system->space, thing, &start.pose);
        gw_solid to = gw_solid_of(system->space, thing, &end.pose);
        shaft_fit fit = {.system = system, .solid = to, .seconds = seconds};
        limit_speed(order, start.velocity, from.center.y, &fit, &made.motion.velocity);
        correct(&fit, order, &from, &made.motion);
        made.set_pose =
            vectors_differ(fit.solid.center, to.center) || order->phase >= GW_BODY_SINKING;
        made.motion.pose = made.set_pose ? gw_solid_pose(&fit.solid) : after->pose;
        made.set_velocity = vectors_differ(made.motion.velocity, after->velocity) ||
                            vectors_differ(made.motion.spin, after->spin);
    }
    *correction = made;
    return GW_OK;
}
