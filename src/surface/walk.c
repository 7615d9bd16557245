#include "surface/walk.h"

static void route_add(surface_step *step, gw_vec3 point)
{
    step->route[step->route_count++] = point;
}

/* Ends a step that met its surface at a slant, or from too near, by backing straight off it. */
static bool back_off(surface_walker *walker, gw_vec3 low, float low_height, float lift,
                     surface_step *step)
{
    gw_slab_hit above;
    float room = walker->rise;
    if (gw_probe_cast(&walker->probe, low, v3_mad(low, step->normal, room), &above)) {
        room *= 0.5f * above.fraction;
    }
    route_add(step, low);
    route_add(step, v3_mad(low, step->normal, room));
    step->drawn = v3_mad(low, step->normal, clamp_f(lift - low_height, 0.0f, room));
    return room > low_height;
}

/* Ends a step on what the segment from the route's end, `from`, to `to` hit, if the walker takes
 * it. */
static bool settle(surface_walker *walker, gw_vec3 from, gw_vec3 to, const gw_slab_hit *hit,
                   surface_step *step)
{
    step->weight = walker_weight(walker, hit->material);
    if (!hit->on_face || !walker_takes_slope(walker, hit->normal) || step->weight <= 0.0f) {
        return false;
    }
    gw_vec3 motion = v3_sub(to, from);
    float descent = -v3_dot(motion, hit->normal);
    /* Backing off from a graze would leave the step far from the point of contact. */
    float length = v3_length(motion);
    if (descent <= 0.1f * length) {
        return false;
    }
    /* The segment's point at a height h is from + per_height * (hit->height - h). */
    gw_vec3 per_height = v3_scale(motion, 1.0f / descent);
    float slant = length / descent;
    float lift = min_f(walker->lift, walker->rise);
    step->normal = hit->normal;
    step->material = hit->material;
    step->part = hit->part;
    step->foot = v3_mad(v3_mad(from, motion, hit->fraction), hit->normal, -hit->thickness);
    if (slant > 2.2f || hit->height < 0.5f * walker->rise) {
        float low = min_f(hit->height, 2.0f * hit->thickness);
        return back_off(walker, v3_mad(from, per_height, hit->height - low), low, lift, step);
    }
    float hover = hit->height;
    if (hover > 1.5f * walker->rise || !step->route_count) {
        hover = min_f(hover, max_f(walker->rise, 2.0f * hit->thickness));
        route_add(step, v3_mad(from, per_height, hit->height - hover));
    }
    lift = min_f(max_f(lift / slant, 2.0f * hit->thickness), hover);
    step->drawn = v3_mad(from, per_height, hit->height - lift);
    return true;
}

static step_outcome land_toward(surface_walker *walker, gw_vec3 from, gw_vec3 to,
                                surface_step *step)
{
    gw_slab_hit hit;
    if (!gw_probe_cast(&walker->probe, from, to, &hit)) {
        return STEP_VOID;
    }
    return settle(walker, from, to, &hit, step) ? STEP_LANDED : STEP_BARREN;
}

step_outcome gw_walk_land(surface_walker *walker, gw_vec3 from, gw_vec3 to, surface_step *step)
{
    route_add(step, from);
    return land_toward(walker, from, to, step);
}

/* How far below an edge the way round it passes. Odd, so that no common thickness equals it. */
static float rounding_depth(const surface_walker *walker)
{
    return 0.457f * walker->rise;
}

/* Goes to `over`, which is `height` above the old surface's plane, and down from there. */
static step_outcome descend(surface_walker *walker, gw_vec3 normal, gw_vec3 over, float height,
                            surface_step *step)
{
    float depth = max_f(walker->step_height + 0.01f, rounding_depth(walker));
    return gw_walk_land(walker, over, v3_mad(over, normal, -(height + depth)), step);
}

/* The share of a blocked segment that leaves a little room before the obstacle. */
static float short_of(const surface_walker *walker, const gw_slab_hit *obstacle)
{
    return obstacle->fraction - min_f(0.15f, 0.5f * walker->rise / walker->length);
}

static float headroom(surface_walker *walker, surface_stance *from)
{
    if (!from->knows_headroom) {
        gw_slab_hit above;
        float wanted = walker->step_height - 0.9f * walker->rise;
        gw_vec3 top = v3_mad(from->hover, from->normal, wanted);
        bool low = gw_probe_cast(&walker->probe, from->hover, top, &above);
        from->headroom = low ? 0.8f * above.fraction * wanted : wanted;
        from->knows_headroom = true;
    }
    return from->headroom;
}

/* Tries the blocked step again a step's height up, as for a ledge, a low wall or stairs. */
static step_outcome step_over(surface_walker *walker, surface_stance *from, surface_step *step)
{
    const gw_slab_hit *low = &step->obstacle;
    bool known_tall = v3_dot(low->normal, from->tall_normal) > 0.999f &&
                      fabsf(low->height - from->tall_height) < 0.01f;
    if (known_tall || from->normal.y < GROUND_UP || walker->step_height <= walker->rise ||
        headroom(walker, from) <= 0.0f) {
        return STEP_BLOCKED;
    }
    gw_vec3 raised = v3_mad(from->hover, from->normal, from->headroom);
    gw_vec3 over = v3_mad(step->ahead, from->normal, from->headroom);
    gw_slab_hit high;
    if (gw_probe_cast(&walker->probe, raised, over, &high)) {
        if (short_of(walker, &high) <= low->fraction) {
            from->tall_normal = low->normal;
            from->tall_height = low->height;
            return STEP_BLOCKED;
        }
        over = v3_lerp(raised, over, short_of(walker, &high));
    }
    route_add(step, raised);
    step_outcome outcome = descend(walker, from->normal, over, walker->rise + from->headroom, step);
    return outcome == STEP_LANDED ? STEP_LANDED : STEP_BLOCKED;
}

step_outcome gw_walk_ahead(surface_walker *walker, surface_stance *from, gw_vec3 goal,
                           surface_step *step)
{
    step->route_count = 0;
    step->ahead = v3_mad(goal, from->normal, walker->rise);
    if (gw_probe_cast(&walker->probe, from->hover, step->ahead, &step->obstacle)) {
        return step_over(walker, from, step);
    }
    return descend(walker, from->normal, step->ahead, walker->rise, step);
}

bool gw_walk_onto(surface_walker *walker, const surface_stance *from, surface_step *step)
{
    step->route_count = 0;
    return settle(walker, from->hover, step->ahead, &step->obstacle, step);
}

bool gw_walk_short(surface_walker *walker, const surface_stance *from, surface_step *step)
{
    float share = short_of(walker, &step->obstacle);
    step->route_count = 0;
    return share > 0.0f && descend(walker, from->normal, v3_lerp(from->hover, step->ahead, share),
                                   walker->rise, step) == STEP_LANDED;
}

bool gw_walk_under(surface_walker *walker, const surface_stance *from, gw_vec3 low, gw_vec3 far,
                   surface_step *step)
{
    if (!probe_is_clear(&walker->probe, low, far) ||
        !probe_is_clear(&walker->probe, from->hover, low)) {
        return false;
    }
    float rise = walker->rise;
    walker->rise = min_f(rise, crawl_rise(far));
    step->route_count = 0;
    route_add(step, low);
    step_outcome outcome = descend(walker, from->normal, far, walker->rise, step);
    walker->rise = rise;
    return outcome == STEP_LANDED;
}

bool gw_walk_round(surface_walker *walker, const surface_stance *from, surface_step *step)
{
    gw_vec3 normal = from->normal;
    gw_vec3 below = v3_mad(step->ahead, normal, -(walker->rise + rounding_depth(walker)));
    gw_vec3 behind = v3_mad(from->hover, normal, v3_dot(normal, v3_sub(below, from->hover)));
    step->route_count = 0;
    route_add(step, step->ahead);
    route_add(step, below);
    step_outcome outcome = land_toward(walker, below, behind, step);
    if (outcome == STEP_VOID && walker_takes_slope(walker, v3_neg(normal))) {
        route_add(step, behind);
        outcome = land_toward(walker, behind, from->hover, step);
    }
    return outcome == STEP_LANDED;
}

bool gw_walk_start(surface_walker *walker, gw_vec3 start, gw_vec3 hint, float radius, float drip,
                   surface_step *step)
{
    gw_hit nearest;
    float beyond = 0.05f + 20.0f * safe_margin(start);
    walker->probe.casts++;
    bool is_near = gw_query_nearest(&walker->probe.query, start, radius + beyond, &nearest, NULL);
    /* The surface that was struck, ground that is about as near, the nearest, and any below. */
    const gw_vec3 ways[4] = {
        v3_scale(hint, -beyond), v3(0.0f, -(nearest.distance + walker->rise), 0.0f),
        v3_scale(nearest.normal, -(nearest.distance + beyond)), v3(0.0f, -drip, 0.0f)};
    for (uint32_t i = is_near ? 0 : 3; i < 4; i++) {
        step->route_count = 0;
        if (v3_length_sq(ways[i]) > 0.0f &&
            gw_walk_land(walker, start, v3_add(start, ways[i]), step) == STEP_LANDED) {
            return true;
        }
    }
    return false;
}

gw_vec3 gw_walk_turn(gw_vec3 heading, gw_vec3 old_normal, gw_vec3 new_normal)
{
    float alike = v3_dot(old_normal, new_normal);

    gw_vec3 turned = v3_neg(heading);
    if (alike > -0.95f) {
        float share = v3_dot(heading, new_normal) / (1.0f + alike);
        turned = v3_mad(heading, v3_add(old_normal, new_normal), -share);
    }
    turned = v3_mad(turned, new_normal, -v3_dot(turned, new_normal));
    return v3_length_sq(turned) > 0.01f ? v3_unit_or(turned, turned) : v3_perpendicular(new_normal);
}
