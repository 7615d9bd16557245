/*
 * What becomes of a body near a hole. The host's engine does the tipping and sliding; this decides
 * what the body collides with, and steps in only where physics alone would leave it stuck.
 */
#include "hole/solid.h"
#include "hole/system.h"

/* In metres. */
#define DIPPED 0.03f    /* Deeper than any engine lets a resting body sink. */
#define COMMITTED 0.05f /* How far under the ground a centre is past saving. */
#define PROGRESS 0.02f  /* A body that gets lower by less than this is stalled. */
#define NEARBY 1.0f     /* Bodies this near may be struck by one that the rim pushes. */
#define TELEPORT 2.0f   /* A longer move in one tick is the game's doing. */

/* In seconds. */
#define LONGEST_LIFT 10.0f
#define LONGEST_TUMBLE 2.0f

#define UNLIMITED_SPEED 1e6f

static const gw_vec3 up = {0.0f, 1.0f, 0.0f};
static const gw_hole_params default_params = GW_HOLE_PARAMS_DEFAULT;

/* One body's case, for one step. */
typedef struct hearing {
    gw_hole_system *system;
    gw_body *body;
    gw_solid solid;
    gw_vec3 center;
    float half_height;
    float descent; /* How far it came down in the last tick. */
    bool held;
    uint32_t was;                 /* Its phase so far. */
    const gw_hole_params *params; /* Of the hole that it has to do with. */
    bool is_near;
    gw_body_order order;
} hearing;

/* Where a body stands against one opening. */
typedef struct encounter {
    gw_hole_view view;
    float ground;
    gw_vec3 normal;
    float outside; /* Of its centre; negative over the opening. */
    bool fits;
} encounter;

/* Finds the ground of the opening nearest to the body. False when it is on another storey. */
static bool shares_storey(const hearing *h, encounter *met)
{
    const gw_space *space = h->system->space;
    const gw_hole *hole = met->view.hole;
    gw_vec3 spot = h->center;
    if (met->outside > 0.0f) {
        spot = v3_lerp(hole->at.position, spot, hole->radius / (hole->radius + met->outside));
    }
    spot.y = plane_height(&met->view, spot);
    float band = met->view.survey->band;
    gw_hit hit;
    bool found = gw_cast_ray(space, v3_raised(spot, band), v3_raised(spot, -band), &hit);
    met->ground = found ? hit.position.y : spot.y;
    met->normal = found ? hit.normal : up;

    if (h->center.y + h->half_height < met->ground) {
        return h->was != GW_BODY_CLEAR && h->body->hole == met->view.id;
    }
    return h->center.y - h->half_height < met->ground + COMMITTED ||
           !gw_ray_is_blocked(space, at_height(spot, met->ground + COMMITTED), h->center);
}

static bool was_swept(const hearing *h, const gw_hole *hole)
{
    gw_vec3 path = flat(v3_sub(hole->at.position, hole->before));
    float along = v3_dot(v3_sub(h->center, hole->before), path) / max_f(v3_length_sq(path), 1e-12f);
    gw_vec3 nearest = v3_mad(hole->before, path, clamp_f(along, 0.0f, 1.0f));
    return hole->changed && gw_solid_meets_circle(&h->solid, nearest, hole->radius);
}

/* Wakes the body if any hole swept it, and finds the opening that it is furthest over. */
static bool find_opening(hearing *h, encounter *best)
{
    float reach = v3_length(h->solid.half);
    bool found = false;
    encounter met;
    for (uint32_t cursor = 0; gw_hole_view_next(h->system, &cursor, &met.view);) {
        const gw_hole *hole = met.view.hole;
        met.outside = outside_by(&met.view, h->center);
        if (met.outside > reach + NEARBY + v3_distance(hole->before, hole->at.position) ||
            !shares_storey(h, &met)) {
            continue;
        }
        if (!h->is_near) {
            h->is_near = true;
            h->params = met.view.params;
            h->order.hole = met.view.id;
        }
        h->order.wake |= was_swept(h, hole);
        met.fits = gw_solid_girth(&h->solid) < hole->radius;
        bool better = !found || met.fits > best->fits ||
                      (met.fits == best->fits && met.outside < best->outside);
        if (better && (met.fits || met.view.params->tips_large) &&
            gw_solid_meets_circle(&h->solid, hole->at.position, hole->radius)) {
            *best = met;
            found = true;
        }
    }
    return found;
}

/*
 * How far the body's deepest point is under ground that faces along `normal`. On uneven ground that
 * may be any of its low corners or ends, so it is felt for to each side as well.
 */
static float dip_of(const hearing *h, gw_vec3 normal, gw_vec3 *deepest)
{
    float dip = 0.0f;
    *deepest = h->center;
    for (uint32_t side = 0; side <= 4; side++) {
        gw_vec3 lean = h->system->compass.points[side * GW_SPOKES % GW_COMPASS_POINTS];
        gw_vec3 down = v3_unit_or(v3_mad(v3_neg(normal), lean, side < 4 ? 0.5f : 0.0f), up);
        gw_vec3 point = v3_add(h->center, gw_solid_support(&h->solid, down));
        /* Under the end of a long body, the ground may be higher than under its middle. */
        gw_vec3 out = flat(v3_sub(point, h->center));
        float uphill = max_f(-v3_dot(out, normal), 0.0f) / max_f(normal.y, 0.5f);
        float above = max_f(point.y, h->body->ground + uphill + 0.15f * v3_length(out)) +
                      h->params->step_height;
        gw_hit hit;
        if (gw_cast_ray(h->system->space, at_height(point, above), point, &hit) &&
            hit.position.y - point.y > dip) {
            dip = hit.position.y - point.y;
            *deepest = point;
        }
    }
    return dip;
}

/* Counts the ticks in which a body that is going in gets no lower. */
static bool stalls_for(hearing *h, float seconds)
{
    gw_body *body = h->body;
    float height = h->center.y - body->ground;
    if (!body->stalled || height < body->lowest - PROGRESS) {
        body->lowest = height;
        body->stalled = 0;
    }
    return body->stalled++ > space_ticks(h->system->space, seconds);
}

/* Raises a body that is in solid ground, ever more slowly, until it is on top. */
static uint32_t put_back(hearing *h)
{
    const gw_space *space = h->system->space;
    gw_body *body = h->body;
    float window = h->half_height + h->params->step_height;
    gw_hit ground;
    bool found = gw_cast_ray(space, at_height(h->center, body->ground + h->params->step_height),
                             at_height(h->center, body->ground - window), &ground);
    gw_vec3 deepest;
    float dip = dip_of(h, found ? ground.normal : up, &deepest);
    bool lifting = h->was == GW_BODY_LIFTING;
    body->stalled = lifting ? body->stalled + 1 : 0;
    if (h->held || dip < (lifting ? 0.25f : 1.0f) * DIPPED ||
        body->stalled > space_ticks(space, LONGEST_LIFT)) {
        return GW_BODY_CLEAR;
    }
    float at_once = dip / space->tick_seconds;
    h->order.lift = min_f(min_f(0.2f + 15.0f * dip, at_once), h->params->max_rise);
    return GW_BODY_LIFTING;
}

/* Returns whether the end that is pulled is over the opening. */
static bool apply_suction(hearing *h, const gw_hole_view *view)
{
    gw_vec3 middle = view->hole->at.position;
    gw_vec3 end = gw_solid_nearer_end(&h->solid, v3_raised(middle, -view->hole->radius));
    /* Pressing an end that is still on the ground would only add to its friction. */
    bool is_over = outside_by(view, end) < 0.0f;
    gw_vec3 inward = at_height(v3_sub(middle, end), is_over ? -view->hole->radius : 0.0f);
    h->order.pull = v3_scale(v3_unit_or(inward, up), view->params->suction);
    h->order.pull_point = end;
    h->order.wake = 1;
    return is_over;
}

static bool is_beyond_rim(const encounter *met, gw_vec3 point)
{
    return outside_by(&met->view, point) > rim_width(met->view.hole->radius);
}

/* For a body that has a part inside the opening. */
static uint32_t settle_dipped(hearing *h, const encounter *met, gw_vec3 deepest)
{
    bool can_drop = met->fits && met->outside < 0.0f;
    h->order.wake = h->order.inside = 1;
    if (can_drop && h->center.y < met->ground - COMMITTED) {
        return GW_BODY_FALLING;
    }
    if (!can_drop && is_beyond_rim(met, deepest)) {
        return put_back(h);
    }
    if (!stalls_for(h, h->params->patience)) {
        return GW_BODY_TIPPING;
    }
    if (can_drop) {
        return GW_BODY_SINKING;
    }
    h->body->flags |= GW_BODY_IS_SPURNED;
    return put_back(h);
}

static uint32_t judge_on_top(hearing *h)
{
    gw_body *body = h->body;
    encounter met = {0};
    if (!find_opening(h, &met)) {
        body->flags &= ~(uint32_t)GW_BODY_IS_SPURNED;
        return h->was < GW_BODY_TIPPING ? GW_BODY_CLEAR : put_back(h);
    }
    h->params = met.view.params;
    h->order.hole = met.view.id;
    body->ground = met.ground;
    bool is_over = met.outside < 0.0f;
    bool going_back = h->was == GW_BODY_LIFTING || (body->flags & GW_BODY_IS_SPURNED);
    if (going_back && !(met.fits && is_over)) {
        return h->was < GW_BODY_TIPPING ? GW_BODY_CLEAR : put_back(h);
    }

    bool is_low = h->center.y - h->half_height < met.ground + 0.25f + 2.0f * h->descent;
    if (is_low && met.fits && !h->held && h->params->suction > 0.0f) {
        is_over |= apply_suction(h, &met.view);
    }
    gw_vec3 deepest;
    bool dipped = dip_of(h, met.normal, &deepest) > DIPPED;
    /* A body goes in by the opening. Ground above any other part of it is an overhang. */
    dipped &= h->was >= GW_BODY_TIPPING || !is_beyond_rim(&met, deepest);
    dipped |= is_over && h->center.y < met.ground - COMMITTED;
    if (dipped && !h->held) {
        return settle_dipped(h, &met, deepest);
    }
    body->stalled = 0;
    return dipped || (is_over && is_low) ? GW_BODY_TIPPING : GW_BODY_AT_RIM;
}

static uint32_t judge_falling(hearing *h)
{
    gw_body *body = h->body;
    if (pool_has(&h->system->holes, body->hole)) {
        gw_hole_view view = gw_hole_view_of(h->system, body->hole);
        if (outside_by(&view, h->center) < 0.0f && h->center.y < plane_height(&view, h->center)) {
            body->ground = plane_height(&view, h->center);
        }
    }
    if (h->center.y + h->half_height < body->ground - h->params->depth) {
        return GW_BODY_SWALLOWED;
    }
    bool jammed = h->was == GW_BODY_SINKING || stalls_for(h, 0.25f * h->params->patience);
    return jammed ? GW_BODY_SINKING : GW_BODY_FALLING;
}

static void swallow(const hearing *h, float worth)
{
    gw_event event = {.type = GW_EVENT_SWALLOW,
                      .source = h->order.hole,
                      .subject = h->order.body,
                      .position = h->center};
    if (pool_has(&h->system->holes, event.source)) {
        gw_hole_view view = gw_hole_view_of(h->system, event.source);
        event.amount = gw_hole_feed(&view, worth * gw_solid_area(&h->solid));
    }
    gw_events_push(&h->system->events, &event);
    gw_body_forget(h->system, h->order.body);
}

static hearing open_hearing(gw_hole_system *system, gw_body_id id, bool moved)
{
    gw_body *body = pool_at(&system->bodies, slot_of(id));
    gw_vec3 travel = moved ? v3_sub(body->pose.position, body->before.position) : flat(up);
    bool teleported = v3_length(travel) > max_f(TELEPORT, 100.0f * system->space->tick_seconds);
    hearing h = {.system = system,
                 .body = body,
                 .solid = gw_solid_of(pool_params_at(&system->bodies, slot_of(id)), &body->pose),
                 .center = body->pose.position,
                 .descent = teleported ? 0.0f : max_f(-travel.y, 0.0f),
                 .held = (body->flags & GW_BODY_IS_HELD) != 0,
                 .was = teleported ? GW_BODY_CLEAR : body->phase,
                 .params = &default_params,
                 .order = {.body = id, .hole = body->hole}};
    h.half_height = gw_solid_support(&h.solid, up).y;
    if (pool_has(&system->holes, body->hole)) {
        h.params = pool_params_at(&system->holes, slot_of(body->hole));
    }
    return h;
}

void gw_body_judge(gw_hole_system *system, gw_body_id id, bool moved)
{
    hearing h = open_hearing(system, id, moved);
    gw_body *body = h.body;
    bool thrown_out = h.center.y - h.half_height > body->ground + h.params->step_height;
    bool falling = (h.was == GW_BODY_FALLING || h.was == GW_BODY_SINKING) && !h.held && !thrown_out;
    uint32_t phase = falling ? judge_falling(&h) : judge_on_top(&h);

    h.order.phase = phase;
    h.order.inside |= falling;
    h.order.max_rise = h.params->max_rise;
    bool at_rim = phase == GW_BODY_AT_RIM || phase == GW_BODY_TIPPING;
    h.order.max_speed = at_rim ? GW_FASTEST_PUSH : UNLIMITED_SPEED;
    h.order.wake |=
        phase != body->phase || phase >= GW_BODY_FALLING || (body->flags & GW_BODY_WAS_RELEASED);
    if (phase != GW_BODY_CLEAR || h.order.wake ||
        (moved && (h.is_near || system->tick < body->calm_tick))) {
        system->orders[system->order_count++] = h.order;
    }
    if (phase == GW_BODY_SWALLOWED) {
        const gw_body_params *params = pool_params_at(&system->bodies, slot_of(id));
        swallow(&h, params->worth);
        return;
    }
    if (phase != body->phase) {
        body->stalled = 0;
    }
    body->phase = phase;
    if (phase != GW_BODY_CLEAR) {
        body->hole = h.order.hole;
        body->calm_tick = system->tick + space_ticks(system->space, LONGEST_TUMBLE);
    }
    body->flags &= ~(uint32_t)GW_BODY_WAS_RELEASED;
}
