/* One tick of walking: along the navmesh where there is one, and from floor to floor elsewhere. */
#include "jump/ground.h"

#define MAX_SLIDES 3u
#define MAX_NARROWINGS 4u
/* The least y of the normal of a floor that is walked on off the navmesh: about 50 degrees. */
#define WALKABLE_NORMAL 0.64f

static gw_vec3 push_direction(gw_vec3 normal, bool stays_level)
{
    return stays_level ? v3_unit_or(flattened(normal), v3(0, 0, 0)) : normal;
}

/*
 * For a capsule that starts in touch: takes from `motion` what would go deeper, and narrows the
 * capsule until it is free. False when something passes through its very axis.
 */
static bool narrow_capsule(const gw_query *solids, gw_capsule *capsule, gw_vec3 *motion,
                           bool stays_level, gw_vec3 *normal)
{
    gw_hit hit;
    for (uint32_t i = 0; gw_query_sweep(solids, capsule, v3(0, 0, 0), &hit, NULL); i++) {
        gw_vec3 axis = capsule->a;
        axis.y = clamp_f(hit.position.y, capsule->a.y, capsule->b.y);
        capsule->radius = min_f(capsule->radius, v3_distance(axis, hit.position)) -
                          safe_margin(axis) * (float)(1u << 2 * i);
        if (i == MAX_NARROWINGS || capsule->radius <= 0) {
            return false;
        }
        gw_vec3 away = push_direction(hit.normal, stays_level);
        *normal = v3_dot(*motion, away) < 0 ? hit.normal : *normal;
        *motion = v3_mad(*motion, away, max_f(-v3_dot(*motion, away), 0));
    }
    return true;
}

gw_vec3 gw_slide_capsule(const gw_query *solids, const capsule_size *shape, gw_vec3 feet,
                         gw_vec3 motion, bool stays_level, gw_vec3 *normal)
{
    gw_vec3 made = *normal = v3(0, 0, 0);
    gw_vec3 wished = motion;
    for (uint32_t i = 0; i < MAX_SLIDES; i++) {
        gw_capsule capsule = tucked_capsule(shape, v3_add(feet, made));
        gw_hit hit;
        bool is_hit = gw_query_sweep(solids, &capsule, motion, &hit, NULL);
        if (is_hit && hit.fraction == 0) {
            /* One whom a part has closed on may walk out of it. */
            is_hit = narrow_capsule(solids, &capsule, &motion, stays_level, normal) &&
                     gw_query_sweep(solids, &capsule, motion, &hit, NULL);
        }
        if (!is_hit) {
            return v3_add(made, motion);
        }
        *normal = hit.normal;
        gw_vec3 away = push_direction(hit.normal, stays_level);
        float margin = safe_margin(hit.position);
        float closing = max_f(-v3_dot(motion, hit.normal), margin);
        float share = max_f(hit.fraction - margin / closing, 0);
        made = v3_mad(made, motion, share);
        motion = v3_scale(motion, 1 - share);
        motion = v3_mad(motion, away, max_f(-v3_dot(motion, away), 0) + margin);
        if (stays_level && i > 0 && v3_dot(motion, wished) < 0) {
            break; /* It would slide back out of a wide corner, and shake there. */
        }
    }
    return made;
}

bool gw_has_headroom(const gw_query *solids, const capsule_size *shape, gw_vec3 feet, float floor)
{
    float slack = 3 * safe_margin(feet);
    float rise = floor - feet.y;
    gw_vec3 normal;
    return rise <= slack ||
           v3_distance(gw_slide_capsule(solids, shape, feet, v3(0, rise, 0), false, &normal),
                       v3(0, rise, 0)) <= slack;
}

static gw_vec3 slide_past_loose(const walker *who, gw_vec3 feet, gw_vec3 motion)
{
    gw_query loose = solids_of(who, LOOSE_KINDS);
    gw_capsule body = tucked_capsule(&who->shape, feet);
    gw_vec3 normal;
    return !query_live_kinds(&loose) || gw_slide_by_planes(who->near, &loose, &body, &motion)
               ? motion
               : gw_slide_capsule(&loose, &who->shape, feet, motion, true, &normal);
}

typedef enum step_result {
    STEP_TAKEN,
    STEP_CUT_SHORT, /* By the navmesh's edge. */
    STEP_ONTO_AIR   /* It was not taken. */
} step_result;

/* The navmesh already keeps a walker off the static level, so only the rest is swept against. */
static step_result step_on_navmesh(const walker *who, footing *place, gw_vec3 motion)
{
    nav_spot from = place->spot;
    uint32_t areas = who->params->walk_areas;
    gw_vec3 goal = v3_add(from.position, motion);
    footing next = {.spot = gw_nav_walk(who->map, from, goal, areas)};
    bool is_short = flat_distance(goal, next.spot.position) > v3_length(motion) / 2;

    for (uint32_t tries = 0;; tries++) {
        gw_vec3 moved = flattened(v3_sub(next.spot.position, from.position));
        gw_vec3 slid = slide_past_loose(who, feet_on(place), moved);
        if (v3_distance(slid, moved) <= (float)tries * 2 * safe_margin(goal)) {
            break;
        }
        if (tries) {
            return STEP_TAKEN;
        }
        gw_vec3 end = v3_add(from.position, slid);
        next.spot = gw_nav_walk(who->map, from, end, areas);
        /* Only a slide that the navmesh has turned aside must be swept again. */
        if (next.spot.position.x == end.x && next.spot.position.z == end.z) {
            break;
        }
    }
    if (!gw_follow_floor(who, place, &next)) {
        return STEP_ONTO_AIR;
    }
    if (who->near && next.floor == place->floor &&
        !floor_holds(&who->near->floor, feet_on(&next))) {
        gw_query floors = solids_of(who, SURFACE_KINDS);
        gw_look_for_level_floor(&who->near->floor, &floors, feet_on(&next), who->params->height);
    }
    gw_vec3 below = v3(next.spot.position.x, place->floor, next.spot.position.z);
    if (next.support.kind && !gw_has_headroom(&who->solids, &who->shape, below, next.floor)) {
        return STEP_TAKEN;
    }
    *place = next;
    gw_rejoin_navmesh(who, place);
    return is_short ? STEP_CUT_SHORT : STEP_TAKEN;
}

static float margin_width(const walker *who)
{
    return MARGIN_WIDTH(who->shape.radius);
}

static bool find_walkable_floor(const walker *who, float distance, footing *place)
{
    float step = who->params->step_height + 2 * safe_margin(place->spot.position);
    footing found = *place;
    float upness = gw_probe_floor(who, SURFACE_KINDS | KIND_BIT(GW_THING_BODY), step + distance,
                                  step + distance, &found);
    /* The rise allowed is a step, and what the slope there adds over the distance. */
    if (upness < WALKABLE_NORMAL ||
        fabsf(found.floor - place->floor) >
            step + distance * sqrtf(max_f(1 - upness * upness, 0)) / upness) {
        return false;
    }
    *place = found;
    return true;
}

/* Whether there is floor a little way to both sides of a place, as across a gap beside a lift. */
static bool bridges_gap(const walker *who, gw_vec3 feet, gw_vec3 motion)
{
    gw_vec3 reach = v3_scale(v3_unit_or(motion, v3(0, 0, 0)), who->shape.radius);
    footing ahead = footing_at(v3_add(feet, reach));
    footing behind = footing_at(v3_sub(feet, reach));
    return find_walkable_floor(who, 0, &ahead) && find_walkable_floor(who, 0, &behind);
}

static step_result step_off_navmesh(const walker *who, footing *place, gw_vec3 motion)
{
    gw_vec3 normal;
    gw_vec3 feet = feet_on(place);
    gw_vec3 moved = gw_slide_capsule(&who->solids, &who->shape, feet, motion, true, &normal);
    footing next = footing_at(v3_add(feet, moved));
    if (!find_walkable_floor(who, v3_length(moved), &next)) {
        if (!bridges_gap(who, feet_on(&next), motion)) {
            return STEP_ONTO_AIR;
        }
        next.has_floor = 1;
    }
    if (!gw_has_headroom(&who->solids, &who->shape, v3_add(feet, moved), next.floor)) {
        return STEP_TAKEN;
    }
    /* Only one who is already lost may wander far from the navmesh on the level itself. */
    footing before = *place;
    if (gw_rejoin_navmesh(who, &next) > margin_width(who) && !next.support.kind &&
        !before.support.kind && gw_rejoin_navmesh(who, &before) <= margin_width(who)) {
        return STEP_ONTO_AIR;
    }
    *place = next;
    return STEP_TAKEN;
}

/* Whether a part's floor lies ahead, across the margin between the navmesh and its floor's edge. */
static bool part_lies_ahead(const walker *who, const footing *place, gw_vec3 motion)
{
    gw_query parts = solids_of(who, KIND_BIT(GW_THING_PART));
    gw_thing_walk near;
    gw_thing part;
    gw_query_things(&parts, box_around(feet_on(place), margin_width(who)), &near);
    if (!gw_things_next(&near, &part)) {
        return false;
    }
    gw_vec3 ahead = v3_scale(v3_unit_or(motion, v3(0, 0, 0)), margin_width(who));
    for (uint32_t i = 1; i <= 4; i++) {
        footing there = footing_at(v3_mad(feet_on(place), ahead, (float)i / 4));
        if (find_walkable_floor(who, 0, &there) && there.support.kind == GW_THING_PART) {
            return true;
        }
    }
    return false;
}

static step_result take_step(const walker *who, footing *place, gw_vec3 motion)
{
    if (!is_on_navmesh(place)) {
        return step_off_navmesh(who, place, motion);
    }
    footing before = *place;
    step_result result = step_on_navmesh(who, place, motion);
    bool has_slid = flat_distance(v3_add(before.spot.position, motion), place->spot.position) >
                    v3_length(motion) / 8;
    if (who->rides && has_slid && part_lies_ahead(who, &before, motion)) {
        leave_navmesh(&before);
        if (step_off_navmesh(who, &before, motion) == STEP_TAKEN) {
            *place = before;
            return STEP_TAKEN;
        }
    }
    return result;
}

/* At the edge of a floor the walker turns aside, by up to 75 degrees, and so slides along it. */
static void step_along_edge(const walker *who, footing *place, gw_vec3 motion)
{
    static const float turns[][2] = {{0.906f, 0.423f}, {0.643f, 0.766f}, {0.259f, 0.966f}};
    gw_vec3 side = v3(motion.z, 0, -motion.x);
    for (uint32_t i = 0; i < 6; i++) {
        const float *turn = turns[i / 2];
        gw_vec3 aside = v3_mad(v3_scale(motion, turn[0]), side, i % 2 ? turn[1] : -turn[1]);
        if (take_step(who, place, v3_scale(aside, turn[0])) != STEP_ONTO_AIR) {
            return;
        }
    }
}

bool gw_walk_ground(const walker *who, footing *place, gw_vec3 motion)
{
    /* A fast walker takes several steps, so that it cannot stride over a gap in the floor. */
    uint32_t steps = (uint32_t)(v3_length(motion) / max_f(2 * who->shape.radius, 0.25f)) + 1;
    gw_vec3 start = place->spot.position;
    gw_vec3 stride = v3_scale(motion, 1 / (float)steps);
    bool is_at_edge = false;
    for (uint32_t i = 0; i < steps; i++) {
        step_result result = take_step(who, place, stride);
        if (result == STEP_ONTO_AIR) {
            step_along_edge(who, place, stride);
        }
        is_at_edge |= result != STEP_TAKEN;
    }
    return is_at_edge &&
           flat_distance(v3_add(start, motion), place->spot.position) > v3_length(motion) / 2;
}

bool gw_walk_over_parts(const walker *who, footing *place, gw_vec3 heading, float distance)
{
    float stride = max_f(who->shape.radius, 0.1f);
    gw_vec3 start = place->spot.position;
    bool has_boarded = false;
    for (uint32_t i = 1; (float)i * stride < distance; i++) {
        gw_vec3 goal = v3_mad(start, heading, (float)i * stride);
        take_step(who, place, flattened(v3_sub(goal, place->spot.position)));
        if (flat_distance(place->spot.position, goal) > stride / 4) {
            return false;
        }
        has_boarded |= place->support.kind == GW_THING_PART;
        if (has_boarded && is_on_navmesh(place)) {
            break;
        }
    }
    return has_boarded;
}
