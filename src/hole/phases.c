/*
 * What becomes of a body near a hole. The host's engine does the tipping and sliding; this decides
 * what the body collides with, and steps in only where physics alone would leave it stuck.
 *
 * A body that is not yet falling is compared with each opening that it is over. It is at the rim
 * until its centre is over one or a part of it dips under the ground, and is then tipping. From
 * there it falls once it is past saving, sinks if it fits and has jammed, hangs if only a narrow
 * part of it went in, and otherwise is lifted back on top.
 */
#include "hole/solid.h"
#include "hole/system.h"

/* In metres. */
#define DIPPED 0.03f      /* Deeper than any engine lets a resting body sink. */
#define COMMITTED 0.05f   /* How far under the ground a centre is past saving. */
#define PROGRESS 0.02f    /* A body that gets lower by less than this is stalled. */
#define FOOT 0.1f         /* A body stands on what is within this of its lowest point. */
#define RESTS_ON_TOP 0.2f /* A sinking body that is no deeper than this has not yet gone in. */
#define TELEPORT 2.0f     /* A longer move in one tick is the game's doing. */

/* In metres a second. */
#define CREEP 0.1f        /* A body that is slower than this is stuck. */
#define FASTEST_DRAW 1.0f /* Suction draws a long body no faster. */

/* In seconds. */
#define LONGEST_LIFT 10.0f
#define LONGEST_TUMBLE 2.0f

#define STRONG_SUCTION 5.0f /* In m/s^2. Less than this hardly slides a body. */

#define UNLIMITED_SPEED 1e6f

static const gw_vec3 up = {0.0f, 1.0f, 0.0f};
static const gw_hole_params default_params = GW_HOLE_PARAMS_DEFAULT;

/* The update of one body, for one step. */
typedef struct body_update {
    gw_hole_system *system;
    gw_body_record body;
    gw_solid solid;
    float top, bottom; /* Heights in the world. */
    float descent;     /* How far it came down in the last tick. */
    float speed;
    bool held;
    uint32_t was;                 /* Its phase so far. */
    bool hung;                    /* Whether it had GW_BODY_HANGS. */
    const gw_hole_params *params; /* Of the hole that it has to do with. */
    bool is_near;
    gw_body_order order;
} body_update;

/* Where a body stands against one opening. */
typedef struct opening_overlap {
    gw_hole_view view;
    float ground;
    gw_vec3 normal;
    float outside; /* Of its centre; negative over the opening. */
    bool fits;
} opening_overlap;

/* How far a body is under the ground. */
typedef struct body_dip {
    float depth;
    gw_vec3 deepest;
} body_dip;

/* Finds the ground of the opening nearest to the body. False when it is on another storey. */
static bool shares_storey(const body_update *u, opening_overlap *over)
{
    const gw_query *ground = &u->system->ground;
    const gw_hole *hole = over->view.hole;
    gw_vec3 spot = u->solid.center;
    if (over->outside > 0.0f) {
        spot = v3_lerp(hole->at.position, spot, hole->radius / (hole->radius + over->outside));
    }
    spot.y = plane_height(&over->view, spot);
    float band = over->view.survey->band;
    gw_hit hit;
    bool found = !on_level_ground(&over->view, spot, 0.0f) &&
                 gw_query_ray(ground, v3_raised(spot, band), v3_raised(spot, -band), &hit, NULL);
    over->ground = found ? hit.position.y : spot.y;
    over->normal = found ? hit.normal : up;

    if (u->top < over->ground) {
        return u->was != GW_BODY_CLEAR && u->body.hole == over->view.id;
    }
    return u->bottom < over->ground + COMMITTED ||
           !gw_query_ray_blocked(ground, at_height(spot, over->ground + COMMITTED),
                                 u->solid.center);
}

static bool was_swept(const body_update *u, const gw_hole *hole)
{
    gw_vec3 path = flat(v3_sub(hole->at.position, hole->before));
    float along =
        v3_dot(v3_sub(u->solid.center, hole->before), path) / max_f(v3_length_sq(path), 1e-12f);
    gw_vec3 nearest = v3_mad(hole->before, path, clamp_f(along, 0.0f, 1.0f));
    return hole->changed && gw_solid_meets_circle(&u->solid, nearest, hole->radius);
}

/* Hulls that are too large to pass still go in as far as they can once nothing is under their foot.
 */
static bool may_enter(const body_update *u, const opening_overlap *over)
{
    const gw_hole *hole = over->view.hole;
    if (over->fits || over->view.params->tips_large) {
        return true;
    }
    if (u->solid.hulls && u->was >= GW_BODY_TIPPING && u->body.hole == over->view.id) {
        return true;
    }
    return u->solid.hulls && over->outside < 0.0f &&
           gw_solid_stands_within(&u->solid, u->bottom + FOOT, hole->at.position, hole->radius);
}

/* Wakes the body if any hole swept it, and finds the opening that it is furthest over. */
static bool find_opening(body_update *u, opening_overlap *best)
{
    bool found = false;
    opening_overlap over;
    for (uint32_t cursor = 0; hole_next_near(u->system, u->solid.center, u->solid.reach + GW_NEARBY,
                                             true, &cursor, &over.view);) {
        const gw_hole *hole = over.view.hole;
        over.outside = outside_by(&over.view, u->solid.center);
        if (over.outside >
                u->solid.reach + GW_NEARBY + v3_distance(hole->before, hole->at.position) ||
            !shares_storey(u, &over)) {
            continue;
        }
        if (!u->is_near) {
            u->is_near = true;
            u->params = over.view.params;
            u->order.hole = over.view.id;
        }
        u->order.wake = u->order.wake || was_swept(u, hole);
        over.fits = gw_solid_girth(&u->solid) < hole->radius;
        bool better = !found || over.fits > best->fits ||
                      (over.fits == best->fits && over.outside < best->outside);
        if (better && may_enter(u, &over) &&
            gw_solid_meets_circle(&u->solid, hole->at.position, hole->radius)) {
            *best = over;
            found = true;
        }
    }
    return found;
}

/* How far a point of the body is under ground that faces along `normal`, or 0. */
static float depth_of(const body_update *u, const opening_overlap *over, gw_vec3 normal,
                      gw_vec3 point)
{
    if (over && on_level_ground(&over->view, point, 0.0f)) {
        return max_f(over->ground - point.y, 0.0f);
    }
    /* Under the end of a long body, the ground may be higher than under its middle. */
    gw_vec3 out = flat(v3_sub(point, u->solid.center));
    float uphill = max_f(-v3_dot(out, normal), 0.0f) / max_f(normal.y, 0.5f);
    float above =
        max_f(point.y, u->body.ground + uphill + 0.15f * v3_length(out)) + u->params->step_height;
    gw_hit hit;
    bool found = gw_query_ray(&u->system->ground, at_height(point, above), point, &hit, NULL);
    return found ? hit.position.y - point.y : 0.0f;
}

/*
 * On uneven ground the deepest point may be any of the body's low corners or ends, so four more are
 * tried, one to each side. `over` is NULL when the body is over no opening.
 */
static body_dip measure_dip(const body_update *u, const opening_overlap *over, gw_vec3 normal)
{
    body_dip dip = {0.0f, u->solid.center};
    for (uint32_t side = 0; side <= 4; side++) {
        gw_vec3 lean = u->system->compass.points[side * GW_SPOKES % GW_COMPASS_POINTS];
        gw_vec3 down = v3_unit_or(v3_mad(v3_neg(normal), lean, side < 4 ? 0.5f : 0.0f), up);
        gw_vec3 offset = gw_solid_support(&u->solid, down);
        gw_vec3 point = v3_add(u->solid.center, offset);
        float depth = depth_of(u, over, normal, point);
        if (depth > dip.depth) {
            dip.depth = depth;
            dip.deepest = point;
        }
    }
    return dip;
}

/* Counts the ticks in which a body that is going in gets no lower. */
static bool stalls_for(body_update *u, float seconds)
{
    gw_body_record *body = &u->body;
    float height = u->solid.center.y - body->ground;
    if (!body->stalled || height < body->lowest - PROGRESS) {
        body->lowest = height;
        body->stalled = 0;
    }
    return body->stalled++ > space_ticks(u->system->space, seconds);
}

/* Raises a body that is in solid ground, ever more slowly, until it is on top. */
static uint32_t put_back(body_update *u)
{
    const gw_space *space = u->system->space;
    gw_body_record *body = &u->body;
    gw_vec3 center = u->solid.center;
    float window = 0.5f * (u->top - u->bottom) + u->params->step_height;
    gw_hit ground;
    bool found =
        gw_query_ray(&u->system->ground, at_height(center, body->ground + u->params->step_height),
                     at_height(center, body->ground - window), &ground, NULL);
    float depth = measure_dip(u, NULL, found ? ground.normal : up).depth;
    bool lifting = u->was == GW_BODY_LIFTING;
    body->stalled = lifting ? body->stalled + 1 : 0;
    if (u->held || depth < (lifting ? 0.25f : 1.0f) * DIPPED ||
        body->stalled > space_ticks(space, LONGEST_LIFT)) {
        return GW_BODY_CLEAR;
    }
    float at_once = depth / space->tick_seconds;
    u->order.lift = min_f(min_f(0.2f + 15.0f * depth, at_once), u->params->max_rise);
    return GW_BODY_LIFTING;
}

/* Puts it back, and keeps it from going straight in again. */
static uint32_t eject(body_update *u)
{
    u->body.flags |= GW_BODY_WAS_EJECTED;
    return put_back(u);
}

/* Returns whether the end that is pulled is over the opening. */
static bool apply_suction(body_update *u, const gw_hole_view *view)
{
    gw_vec3 middle = view->hole->at.position;
    gw_vec3 end = gw_solid_nearer_end(&u->solid, v3_raised(middle, -view->hole->radius));
    bool is_over = outside_by(view, end) < 0.0f;
    bool spans = u->solid.reach > view->hole->radius;
    gw_vec3 inward = flat(v3_sub(middle, end));
    if (spans && u->speed > FASTEST_DRAW) {
        /* It would shoot across the opening before its end had time to drop. */
        inward = v3(0.0f, is_over ? -1.0f : 0.0f, 0.0f);
    } else if (u->speed < CREEP && (spans || !is_over) && u->bottom > u->body.ground - DIPPED) {
        inward.y = 0.3f * v3_length(inward); /* This eases an end that has caught on the rim. */
    } else if (is_over) {
        inward.y = -view->hole->radius; /* On the ground, that would only add to its friction. */
    }
    u->order.pull = v3_scale(v3_unit_or(inward, inward), view->params->suction);
    u->order.pull_point = end;
    u->order.wake = 1;
    return is_over;
}

static bool is_beyond_rim(const opening_overlap *over, gw_vec3 point)
{
    return outside_by(&over->view, point) > rim_width(over->view.hole->radius);
}

/* Whether a body that is too large has a narrow part in the shaft, as a tree has its trunk. */
static bool hangs(const body_update *u, const opening_overlap *over, const body_dip *dip)
{
    if (over->fits) {
        return false;
    }
    if (u->solid.hulls) {
        return outside_by(&over->view, dip->deepest) < 0.0f || (u->hung && over->outside < 0.0f);
    }
    return over->outside < 0.0f && (u->hung || outside_by(&over->view, dip->deepest) > 0.0f) &&
           solid_is_bounding_box(&u->solid, over->ground);
}

/* It may rest, and sleep, for as long as the hole does. A hole that moves on soon shakes it off. */
static uint32_t hang(body_update *u, const opening_overlap *over)
{
    u->body.flags |= GW_BODY_HANGS;
    const gw_hole *hole = over->view.hole;
    bool only_rides = hole->at.part && v3_length_sq(hole->velocity) == 0.0f &&
                      hole->radius == hole->radius_before;
    u->order.wake |= hole->changed;
    if (!hole->changed || only_rides) {
        u->body.stalled = 0;
        return GW_BODY_TIPPING;
    }
    return stalls_for(u, u->params->patience) ? eject(u) : GW_BODY_TIPPING;
}

/* Whether it could be stood on end, with nothing of these kinds in the way. */
static bool has_headroom(const body_update *u, uint32_t kinds)
{
    gw_query others = {
        .space = u->system->space, .kinds = kinds, .ignore = {thing_of(GW_THING_BODY, u->body.id)}};
    gw_vec3 from = at_height(u->solid.center, max_f(u->solid.center.y, u->body.ground + COMMITTED));
    return !gw_query_ray_blocked(&others, from,
                                 at_height(from, max_f(u->bottom + 2.0f * u->solid.reach, from.y)));
}

/* For a body that has a part inside the opening. */
static uint32_t settle_dipped(body_update *u, const opening_overlap *over, const body_dip *dip)
{
    bool is_over = over->outside < 0.0f;
    bool can_drop = over->fits && is_over;
    u->order.inside = 1;
    if ((can_drop ? u->solid.center.y : u->top) < over->ground - COMMITTED && is_over) {
        return GW_BODY_FALLING;
    }
    if (hangs(u, over, dip)) {
        return hang(u, over);
    }
    u->order.wake = 1;
    if (!can_drop && is_beyond_rim(over, dip->deepest)) {
        return is_over ? eject(u) : put_back(u);
    }
    if (!stalls_for(u, u->params->patience)) {
        return GW_BODY_TIPPING;
    }
    if (!can_drop) {
        return eject(u);
    }
    return has_headroom(u, SURFACE_KINDS) ? GW_BODY_SINKING : GW_BODY_TIPPING;
}

static uint32_t update_on_top(body_update *u)
{
    gw_body_record *body = &u->body;
    opening_overlap over = {0};
    if (!find_opening(u, &over)) {
        body->flags &= ~(uint32_t)GW_BODY_WAS_EJECTED;
        return u->was < GW_BODY_TIPPING ? GW_BODY_CLEAR : put_back(u);
    }
    u->params = over.view.params;
    u->order.hole = over.view.id;
    body->ground = over.ground;
    bool is_over = over.outside < 0.0f;
    bool going_back = u->was == GW_BODY_LIFTING || (body->flags & GW_BODY_WAS_EJECTED);
    if (going_back && !(over.fits && is_over)) {
        return u->was < GW_BODY_TIPPING ? GW_BODY_CLEAR : put_back(u);
    }

    bool is_low = u->bottom < over.ground + 0.25f + 2.0f * u->descent;
    bool is_sucked = is_low && over.fits && !u->held && u->params->suction > 0.0f;
    if (is_sucked) {
        is_over |= apply_suction(u, &over.view);
    }
    bool is_on_top = on_level_ground(&over.view, u->solid.center, u->solid.reach) &&
                     over.ground - u->bottom < DIPPED;
    body_dip dip =
        is_on_top ? (body_dip){0.0f, u->solid.center} : measure_dip(u, &over, over.normal);
    /* A body goes in by the opening. Ground above any other part of it is an overhang. */
    bool dipped =
        dip.depth > DIPPED && (u->was >= GW_BODY_TIPPING || !is_beyond_rim(&over, dip.deepest));
    dipped |= is_over && u->solid.center.y < over.ground - COMMITTED;
    if (dipped && !u->held) {
        return settle_dipped(u, &over, &dip);
    }
    /* One that is long and wide rests on its corners however it is drawn, and never tips. */
    if (is_sucked && u->params->suction >= STRONG_SUCTION && is_over &&
        u->bottom < over.ground + DIPPED) {
        return stalls_for(u, u->params->patience) && has_headroom(u, GROUND_KINDS)
                   ? GW_BODY_SINKING
                   : GW_BODY_TIPPING;
    }
    body->stalled = 0;
    return dipped || (is_over && is_low) ? GW_BODY_TIPPING : GW_BODY_AT_RIM;
}

static bool is_over_any_opening(const body_update *u)
{
    gw_hole_view view;
    for (uint32_t cursor = 0; hole_next_open(u->system, &cursor, &view);) {
        if (gw_solid_meets_circle(&u->solid, view.hole->at.position, view.hole->radius)) {
            return true;
        }
    }
    return false;
}

static bool has_closed_round(const body_update *u)
{
    gw_hole_view view;
    return hole_find_open(u->system, u->body.hole, &view) &&
           (hole_is_afresh(view.hole) || (view.hole->radius < view.hole->radius_before &&
                                          view.hole->radius <= gw_solid_girth(&u->solid)));
}

static uint32_t update_falling(body_update *u)
{
    /* One that its hole has left behind, or shrunk round, would be seen to sink through solid
     * ground. */
    if (u->top < u->body.ground - u->params->depth || !is_over_any_opening(u) ||
        has_closed_round(u)) {
        return GW_BODY_SWALLOWED;
    }
    if (u->was == GW_BODY_SINKING) {
        u->body.stalled++;
        return GW_BODY_SINKING;
    }
    return stalls_for(u, 0.25f * u->params->patience) ? GW_BODY_SINKING : GW_BODY_FALLING;
}

static void swallow(const body_update *u)
{
    gw_hole_system *system = u->system;
    gw_event event = {.type = GW_EVENT_SWALLOW,
                      .source = u->order.hole,
                      .subject = u->body.id,
                      .position = u->solid.center};
    if (pool_has(&system->holes, event.source)) {
        const gw_body_params *params = pool_params_at(bodies_of(system), slot_of(u->body.id));
        gw_hole_view view = hole_view_of(system, event.source);
        event.amount = gw_hole_feed(&view, params->worth * gw_solid_area(&u->solid));
    }
    gw_events_push(&system->events, &event);
    slot_set_remove(&system->recorded, slot_of(u->body.id));
    gw_space_drop_body(space_to_change(system->space), u->body.id);
}

static body_update begin_update(gw_hole_system *system, const gw_changes *changes, gw_body_id id)
{
    const gw_space *space = system->space;
    gw_thing thing = thing_of(GW_THING_BODY, id);
    const gw_pose *pose = space_pose(space, thing);
    gw_vec3 travel = v3_sub(pose->position, gw_changes_pose_before(changes, thing)->position);
    body_update u = {.system = system,
                     .body = gw_body_record_of(system, id),
                     .solid = gw_solid_of(space, thing, pose),
                     .params = &default_params};
    bool teleported = u.body.phase != GW_BODY_CLEAR &&
                      v3_distance(u.body.position, pose->position) >
                          max_f(TELEPORT, GW_TELEPORT_SPEED * space->tick_seconds);
    u.body.position = pose->position;
    u.descent = max_f(-travel.y, 0.0f);
    u.speed = v3_length(travel) / space->tick_seconds;
    u.was = teleported ? GW_BODY_CLEAR : u.body.phase;
    u.held = (u.body.flags & GW_BODY_IS_HELD) != 0;
    u.hung = (u.body.flags & GW_BODY_HANGS) != 0;
    u.body.flags &= ~(uint32_t)GW_BODY_HANGS;
    u.top = u.solid.center.y + gw_solid_support(&u.solid, up).y;
    u.bottom = u.solid.center.y + gw_solid_support(&u.solid, v3_neg(up)).y;
    u.order = (gw_body_order){.body = id, .hole = u.body.hole};
    if (pool_has(&system->holes, u.body.hole)) {
        u.params = pool_params_at(&system->holes, slot_of(u.body.hole));
    }
    return u;
}

/* On a lift, a body must be free to rise with its hole. */
static float rise_of_ground(const gw_hole_system *system, gw_hole_id id)
{
    gw_hole_view view;
    if (!hole_find_open(system, id, &view) || !view.hole->at.part) {
        return 0.0f;
    }
    return max_f(view.hole->at.position.y - view.hole->before.y, 0.0f) /
           system->space->tick_seconds;
}

static void give_order(body_update *u, uint32_t phase, bool moved)
{
    gw_hole_system *system = u->system;
    gw_body_order *order = &u->order;
    order->phase = phase;
    order->max_rise = u->params->max_rise + rise_of_ground(system, order->hole);
    bool at_rim = phase == GW_BODY_AT_RIM || phase == GW_BODY_TIPPING;
    order->max_speed = at_rim ? GW_FASTEST_PUSH : UNLIMITED_SPEED;
    order->wake |= phase != u->body.phase || phase >= GW_BODY_FALLING ||
                   (u->body.flags & GW_BODY_WAS_RELEASED);
    if (phase != GW_BODY_CLEAR || order->wake ||
        (moved && (u->is_near || system->globals.tick < u->body.calm_tick))) {
        system->orders[system->order_count++] = *order;
    }
}

void gw_body_update(gw_hole_system *system, const gw_changes *changes, gw_body_id id, bool moved)
{
    body_update u = begin_update(system, changes, id);
    gw_body_record *body = &u.body;
    gw_hole_view view;
    bool was_taken = phase_is_taken(u.was);
    bool has_hole = was_taken && hole_find_open(system, body->hole, &view);
    if (has_hole && outside_by(&view, u.solid.center) < u.solid.reach) {
        body->ground = plane_height(&view, u.solid.center);
    }
    /* On a hill, the low end of one that has not gone in may be far under the ground at its middle.
     */
    bool is_on_top =
        u.bottom > body->ground - RESTS_ON_TOP || (has_hole && u.solid.center.y > body->ground);
    bool thrown_out = u.bottom > body->ground + u.params->step_height ||
                      (u.was == GW_BODY_SINKING && is_on_top && !is_over_any_opening(&u));
    bool falling = was_taken && !u.held && !thrown_out;
    bool is_ground =
        (space_stops(system->space, thing_of(GW_THING_BODY, id)) & GW_STOPS_HOLES) != 0;
    uint32_t phase = falling ? update_falling(&u) : is_ground ? GW_BODY_CLEAR : update_on_top(&u);
    u.order.inside |= falling;
    give_order(&u, phase, moved);
    if (phase == GW_BODY_SWALLOWED) {
        swallow(&u);
        return;
    }
    if (phase != body->phase) {
        body->stalled = 0;
    }
    body->phase = phase;
    if (phase != GW_BODY_CLEAR) {
        body->hole = u.order.hole;
        body->calm_tick = system->globals.tick + space_ticks(system->space, LONGEST_TUMBLE);
    }
    body->flags &= ~(uint32_t)GW_BODY_WAS_RELEASED;
    gw_body_keep_record(system, body);
}
