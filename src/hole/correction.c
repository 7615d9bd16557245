/*
 * Correcting what the host's engine did to a body in one step. A lifting body is moved straight up.
 * A sinking one is turned slim end first, and waits for that where it would not pass. Any other
 * keeps the engine's motion, but is held inside the shaft and out of the level, and to its order's
 * limits.
 */
#include "hole/correction.h"

#include "base/error.h"

#define SKIM 0.1f    /* A body that may yet get away can dip this far, in metres, and be left. */
#define JAMMED 0.08f /* A falling body that crosses the walls by this is guided, in metres. */
#define AHEAD 0.05f  /* While it waits, what is this far above the ground is moved in too. */
#define LONGEST_WAIT 3.0f /* For a small body, in seconds. After that it only goes down. */
#define WILD_SPIN 12.0f   /* What its ends gain by it in one step, in m/s. */
#define FASTEST_TURN 4.0f /* Of a sinking body, in radians a second. */
#define FASTEST_TIP 12.0f /* Of its ends as it turns, in m/s. */
#define HANGING_DRAG 6.0f /* The share of its swing that a hanging body loses in a second. */

static const gw_vec3 still = {0.0f, 0.0f, 0.0f};

static bool is_deeper_in_level(gw_body_step *moved, gw_body_step *left)
{
    float depth = gw_depth_in_level(moved);
    return depth > SKIM && depth > gw_depth_in_level(left);
}

/*
 * A body whose low end is not in the shaft has no rim to turn about. It is drawn toward the middle
 * of the opening, unless that would take it into a hillside. Returns whether it was.
 */
static bool draw_over_opening(gw_body_step *step)
{
    const gw_hole *hole = step->view.hole;
    gw_vec3 sole = gw_solid_sole(&step->solid);
    if (step->solid.center.y < plane_height(&step->view, step->solid.center) ||
        (outside_by(&step->view, sole) < 0.0f && sole.y < plane_height(&step->view, sole) - SKIM)) {
        return false;
    }
    gw_vec3 inward = flat(v3_sub(hole->at.position, step->solid.center));
    float most = v3_distance(hole->before, hole->at.position) + GW_FASTEST_PUSH * step->seconds;
    gw_body_step drawn = *step;
    drawn.solid.center = v3_mad(step->solid.center, inward, most / max_f(v3_length(inward), most));
    if (is_deeper_in_level(&drawn, step)) {
        return false;
    }
    *step = drawn;
    return true;
}

/* Turns its slim axis toward upright, about where that meets the ground. False once it is there. */
static bool turn_upright(gw_body_step *step, float pace)
{
    gw_solid *solid = &step->solid;
    bool is_on_top = draw_over_opening(step);
    gw_vec3 axis = gw_solid_slim_axis(solid);
    axis = axis.y < 0.0f ? v3_neg(axis) : axis;
    float tilt = v3_length(flat(axis));
    if (tilt < 0.002f) {
        return false;
    }
    float angle =
        min_f(tilt, pace * min_f(FASTEST_TURN, FASTEST_TIP / solid->reach) * step->seconds);
    gw_vec3 turn = v3_scale(v3(-axis.z, 0.0f, axis.x), angle / tilt);
    float height = solid->center.y - plane_height(&step->view, solid->center);
    float along = clamp_f(height / max_f(axis.y, 0.5f), -solid->reach, solid->reach);
    solid->center = v3_mad(solid->center, flat(v3_cross(turn, axis)), is_on_top ? 0.0f : along);
    turn_solid(solid, turn);
    return true;
}

/* Turns it from where it was, and puts its centre at `height`. Returns how far it crosses the
 * walls. */
static float try_turn(gw_body_step *step, float pace, float height, float skim)
{
    step->solid = step->before;
    bool turns = turn_upright(step, pace);
    step->solid.center.y = height;
    float crossed = gw_keep_in_shaft(step, skim);
    /* A bank beside the hole is higher than the shaft's walls. */
    crossed = max_f(crossed, gw_depth_in_level(step) - SKIM);
    /* No waiting helps one that is upright and too wide, as when its hole has shrunk. */
    return turns || gw_solid_girth(&step->solid) < step->view.hole->radius ? crossed : 0.0f;
}

/* It rises to `height`, and turns slowly unless it is on top and that would dig into a hill. */
static void back_out(gw_body_step *step, float height)
{
    gw_body_step straight = *step;
    straight.solid = step->before;
    straight.solid.center.y = height;
    try_turn(step, 0.2f, height, 0.0f);
    if (height > plane_height(&step->view, straight.solid.center) &&
        is_deeper_in_level(step, &straight)) {
        *step = straight;
    }
}

/* It goes down if it can, or else waits while it turns, or else backs out. */
static void guide_down(gw_body_step *step, float max_rise, uint32_t ticks_so_far)
{
    uint32_t patience = space_ticks(step->system->space, LONGEST_WAIT + 0.5f * step->solid.reach);
    float height = step->before.center.y;
    step->velocity = v3(0.0f, min_f(step->velocity.y, 0.0f), 0.0f);
    float crossed = try_turn(step, 1.0f, min_f(step->solid.center.y, height), 0.0f);
    if (crossed > GW_SLACK && ticks_so_far < patience) {
        step->velocity = still;
        float raised = height + max_rise * step->seconds;
        if (try_turn(step, 1.0f, height, -AHEAD) > JAMMED &&
            try_turn(step, 1.0f, raised, 0.0f) > JAMMED) {
            back_out(step, raised);
        }
    } else if (crossed > JAMMED && ticks_so_far < 2 * patience) {
        /* It backs out no more, but creeps down so that it has time to be moved in. */
        step->velocity = still;
    }
    step->spin = still;
}

/* As gw_keep_in_shaft, but it leaves behind a body that would be dragged into a hillside. */
static float drag_along(gw_body_step *step)
{
    gw_body_step left = *step;
    float crossed = gw_keep_in_shaft(step, SKIM);
    if (v3_distance(step->solid.center, left.solid.center) > GW_SLACK &&
        is_deeper_in_level(step, &left)) {
        *step = left;
    }
    return crossed;
}

/*
 * An engine lets a wedged body work itself ever deeper into the pieces, so a step that does that is
 * undone. A box that does not fit is left alone, since it may stand for a shape that does.
 */
static void hold_tipping(gw_body_step *step)
{
    float crossed = drag_along(step);
    if (crossed <= JAMMED ||
        (!step->solid.hulls && gw_solid_girth(&step->solid) >= step->view.hole->radius)) {
        return;
    }
    gw_body_step undone = *step;
    undone.solid = step->before;
    undone.velocity = undone.spin = still;
    if (drag_along(&undone) < crossed) {
        *step = undone;
    }
}

static void correct_at_hole(gw_body_step *step, const gw_body_order *order,
                            const gw_body_record *record)
{
    uint32_t phase = order->phase;
    if (phase == GW_BODY_SINKING ||
        (phase == GW_BODY_FALLING && gw_keep_in_shaft(step, 0.0f) > JAMMED)) {
        guide_down(step, order->max_rise, record->stalled);
    } else if (phase == GW_BODY_LIFTING) {
        drag_along(step);
    } else if (phase == GW_BODY_AT_RIM) {
        gw_keep_out_of_level(step);
    } else if (phase == GW_BODY_TIPPING) {
        gw_keep_out_of_level(step);
        hold_tipping(step);
    }
    if (record->flags & GW_BODY_HANGS) {
        /* The rim has no friction, so a hanging body would swing for ever. */
        float kept = max_f(1.0f - HANGING_DRAG * step->seconds, 0.0f);
        step->velocity = at_height(v3_scale(step->velocity, kept), step->velocity.y);
        step->spin = v3_scale(step->spin, kept);
    }
}

/* Takes away any launch or fling beyond what the body had before the step. */
static void limit_speed(gw_body_step *step, const gw_body_order *order, gw_vec3 velocity_before,
                        float rise)
{
    float speed = max_f(order->max_speed, v3_length(flat(velocity_before)));
    gw_vec3 velocity = step->velocity;
    float kept = speed / max_f(speed, v3_length(flat(velocity)));
    step->velocity = v3(kept * velocity.x, min_f(velocity.y, rise), kept * velocity.z);
    limit_height(step);
}

/* A solver that finds a body pinched between pieces can set it spinning wildly. That step is
 * undone. */
static void undo_wild_spin(gw_body_step *step, const gw_body_motion *before)
{
    float gain = (v3_length(step->spin) - v3_length(before->spin)) * step->solid.reach;
    if (gain > WILD_SPIN) {
        step->solid = step->before;
        step->velocity = before->velocity;
        step->spin = before->spin;
    }
}

static void carry_out(gw_body_step *step, const gw_body_order *order, const gw_body_motion *before)
{
    float rise = max_f(order->max_rise, before->velocity.y);
    step->highest = step->before.center.y + rise * step->seconds;
    limit_height(step);
    if (order->inside) {
        undo_wild_spin(step, before);
    }
    if (order->phase == GW_BODY_LIFTING) {
        step->solid = step->before;
        step->solid.center.y += order->lift * step->seconds;
        step->velocity = v3(0.0f, order->lift, 0.0f);
        step->spin = still;
    }
    gw_body_record record = gw_body_record_of(step->system, order->body);
    bool is_free = !(record.flags & GW_BODY_IS_HELD);
    bool is_open = hole_find_open(step->system, order->hole, &step->view);
    if (is_free && is_open) {
        correct_at_hole(step, order, &record);
    }
    if (is_free && order->phase >= GW_BODY_TIPPING &&
        !(is_open && under_open_sky(&step->view, step->solid.center, step->solid.reach))) {
        gw_keep_under_ceiling(step, record.ground);
    }
    limit_speed(step, order, before->velocity, rise);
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

/* An adapter goes on to the next order's body, and in the end reports this one's pose. */
static void fetch_ahead(const gw_hole_system *system, const gw_body_order *order)
{
    if (order + 1 < system->orders + system->order_count) {
        fetch_thing(system->space, thing_of(GW_THING_BODY, order[1].body));
        prefetch_all(&system->records[slot_of(order[1].body)], sizeof(gw_body_record));
    }
    fetch_for_move(system->space, thing_of(GW_THING_BODY, order->body));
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
        fetch_ahead(system, order);
        gw_solid engines = gw_solid_of(system->space, thing, &end.pose);
        gw_body_step step = {.system = system,
                             .before = gw_solid_of(system->space, thing, &start.pose),
                             .solid = engines,
                             .velocity = end.velocity,
                             .spin = end.spin,
                             .seconds = seconds};
        carry_out(&step, order, &start);
        made.set_pose =
            vectors_differ(step.solid.center, engines.center) || order->phase >= GW_BODY_SINKING;
        made.set_velocity =
            vectors_differ(step.velocity, end.velocity) || vectors_differ(step.spin, end.spin);
        made.motion = (gw_body_motion){made.set_pose ? gw_solid_pose(&step.solid) : after->pose,
                                       step.velocity, step.spin};
    }
    *correction = made;
    return GW_OK;
}
