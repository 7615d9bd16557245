/*
 * Finding the floor. It is looked for near the navmesh first. A navmesh with no height detail can
 * be metres from its floor, but its corners are not, so the floor is then traced from a corner in
 * short steps. That finds a hill, and never a pit's bottom or a ceiling.
 */
#include "jump/ground.h"

#define TRACE_STEP 0.5f /* Metres. */
#define MAX_TRACE_STEPS 256u
#define STEEPEST_RISE 1.5f /* Of ground that is followed, in metres a metre. */

float gw_probe_floor(const walker *who, uint32_t kinds, float above, float below, footing *place)
{
    gw_query floors = solids_of(who, kinds);
    gw_vec3 top = v3_raised(feet_on(place), above);
    gw_vec3 bottom = v3_raised(feet_on(place), -below);
    /* A spot on the very edge of a floor may round to just off it, so a miss tries a small ball. */
    gw_capsule ball = {top, top, nav_seam_gap(top)};
    gw_hit hit;
    gw_thing thing;
    if (!gw_query_ray(&floors, top, bottom, &hit, &thing) &&
        !(gw_query_sweep(&floors, &ball, v3_sub(bottom, top), &hit, &thing) && hit.fraction > 0)) {
        return 0;
    }
    /* A floor at zero is exactly zero, not what is left of the cast's rounding. */
    place->floor = fabsf(hit.position.y) < 1e-9f ? 0 : hit.position.y;
    place->has_floor = 1;
    place->support = (gw_thing){0};
    place->anchor = v3(0, 0, 0);
    if (thing.kind == GW_THING_PART || thing.kind == GW_THING_BODY) {
        place->support = thing;
        place->anchor = pose_to_local(space_pose(floors.space, thing), feet_on(place));
    }
    if (!is_on_navmesh(place)) {
        leave_navmesh(place);
    }
    return max_f(hit.normal.y, 1e-6f);
}

/* Whether a ball the size of the feet meets a floor as it drops between two heights above a place.
 */
static bool feet_meet_floor(const walker *who, gw_vec3 place, float above, float lowest)
{
    gw_query floors = solids_of(who, SURFACE_KINDS);
    float radius = FOOT_SHARE * who->shape.radius;
    gw_vec3 top = v3_raised(place, above + radius);
    return gw_query_sweep_blocked(&floors, &(gw_capsule){top, top, radius},
                                  v3(0, lowest - above, 0));
}

/*
 * Whether the ray that found this floor, `depth` lower than was expected, went down through a crack
 * in the real one, as between planks: the feet do not fit in, or there is higher floor on both
 * sides.
 */
static bool is_under_crack(const walker *who, const footing *place, float depth)
{
    float reach = FOOT_SHARE * who->shape.radius;
    float step = who->params->step_height + 0.05f;
    if (depth <= reach) {
        return false;
    }
    gw_query floors = solids_of(who, SURFACE_KINDS);
    gw_vec3 top = v3_raised(feet_on(place), depth + reach);
    for (uint32_t axis = 0; axis < 2; axis++) {
        gw_vec3 aside = axis ? v3(0, 0, reach / 2) : v3(reach / 2, 0, 0);
        gw_vec3 a = v3_add(top, aside);
        gw_vec3 b = v3_sub(top, aside);
        if (gw_query_ray_blocked(&floors, a, v3_raised(a, -depth)) &&
            gw_query_ray_blocked(&floors, b, v3_raised(b, -depth))) {
            return true;
        }
    }
    return depth > step && feet_meet_floor(who, feet_on(place), depth, step);
}

static bool find_near_navmesh(const walker *who, footing *place)
{
    float height = who->params->height;
    if (who->near && floor_is_known(who->near, who->params, place->spot.position)) {
        *place = (footing){.spot = place->spot, .floor = who->near->floor.center.y, .has_floor = 1};
        return true;
    }
    footing found = footing_on(place->spot);
    if (gw_probe_floor(who, SURFACE_KINDS, FLOOR_ABOVE * height,
                       max_f(FLOOR_BELOW * height, GW_NAVMESH_SEAM_STEP), &found) == 0 ||
        is_under_crack(who, &found, place->spot.position.y - found.floor)) {
        return false;
    }
    *place = found;
    return true;
}

/* How much the floor may rise or fall between two places and still be one floor. */
static float climb_between(const walker *who, const footing *from, nav_spot to)
{
    return who->params->step_height + safe_margin(to.position) +
           STEEPEST_RISE * flat_distance(from->spot.position, to.position);
}

static bool continue_floor(const walker *who, const footing *from, footing *place)
{
    footing found = {.spot = place->spot, .floor = from->floor};
    float climb = climb_between(who, from, place->spot);
    if (gw_probe_floor(who, STATIC_KINDS, climb, climb, &found) == 0 ||
        is_under_crack(who, &found, from->floor - found.floor)) {
        return false;
    }
    *place = found;
    return true;
}

static bool trace_floor(const walker *who, gw_vec3 corner, footing *place)
{
    footing at = footing_on((nav_spot){corner, place->spot.tile, place->spot.triangle});
    uint32_t steps = (uint32_t)(flat_distance(corner, place->spot.position) / TRACE_STEP) + 1;
    bool is_traced = steps <= MAX_TRACE_STEPS && find_near_navmesh(who, &at);
    for (uint32_t i = 1; i <= steps && is_traced; i++) {
        footing before = at;
        at.spot.position = i == steps
                               ? place->spot.position
                               : v3_lerp(corner, place->spot.position, (float)i / (float)steps);
        is_traced = continue_floor(who, &before, &at) &&
                    fabsf(at.floor - before.floor) <= STEEPEST_RISE * TRACE_STEP &&
                    fabsf(at.floor - at.spot.position.y) <= MAX_NAVMESH_ERROR;
    }
    *place = is_traced ? at : *place;
    return is_traced;
}

bool gw_find_floor(const walker *who, footing *place)
{
    const gw_vec3 *corners = nav_triangle_at(who->map, place->spot)->corners;
    return find_near_navmesh(who, place) ||
           (who->needs_floor &&
            (trace_floor(who, corners[0], place) || trace_floor(who, corners[1], place) ||
             trace_floor(who, corners[2], place)));
}

static bool spans_crack(const walker *who, const footing *place)
{
    float step = who->params->step_height + safe_margin(place->spot.position);
    return feet_meet_floor(who, feet_on(place), step, -step);
}

/* Whether a step down would put the body in a ledge whose edge the navmesh overhangs. */
static bool is_wedged_below(const walker *who, const footing *from, const footing *place)
{
    float step = who->params->step_height + 0.05f;
    return from->floor - place->floor > FOOT_SHARE * who->shape.radius &&
           feet_meet_floor(who, feet_on(place), step, step);
}

bool gw_follow_floor(const walker *who, const footing *from, footing *place)
{
    bool is_found = find_near_navmesh(who, place);
    /* Where the navmesh cuts through a hill, what lies near it may be inside the hill. */
    bool has_dropped =
        !is_found || place->floor < from->floor - climb_between(who, from, place->spot);
    footing continued = {.spot = place->spot};
    if (has_dropped && from->has_floor && continue_floor(who, from, &continued) &&
        !is_wedged_below(who, from, &continued)) {
        *place = continued;
        return true;
    }
    if (is_found) {
        return true;
    }
    /* Over a crack in the floor, the feet keep their distance from the navmesh. */
    *place = (footing){.spot = place->spot,
                       .floor = from->floor + (place->spot.position.y - from->spot.position.y),
                       .has_floor = from->has_floor};
    return !from->has_floor || !who->needs_floor || spans_crack(who, place);
}

bool gw_refresh_floor(const walker *who, footing *place)
{
    footing found = *place;
    float step = who->params->step_height + 2 * safe_margin(place->spot.position);
    bool stands;
    if (is_on_navmesh(place)) {
        /* A lift that rises past one who does not ride leaves that one on the floor at once. */
        bool is_left_behind = place->support.kind && space_has(who->solids.space, place->support) &&
                              place->floor > place->spot.position.y;
        stands = gw_follow_floor(who, place, &found) &&
                 (!place->has_floor || found.floor >= place->floor - step || is_left_behind);
    } else {
        uint32_t kinds = SURFACE_KINDS | KIND_BIT(GW_THING_BODY);
        stands = gw_probe_floor(who, kinds, step, step, &found) > 0;
        if (!stands && place->has_floor && spans_crack(who, place)) {
            found.support = (gw_thing){0};
            stands = true;
        }
    }
    *place = stands ? found : *place;
    return stands;
}

void gw_seat_landing(const walker *who, footing *place)
{
    if (is_on_navmesh(place) || place->support.kind || !place->has_floor) {
        return;
    }
    gw_query floors = solids_of(who, SURFACE_KINDS);
    gw_vec3 feet = feet_on(place);
    float step = who->params->step_height;
    gw_hit edge;
    if (gw_query_nearest(&floors, feet, step + who->shape.radius, &edge, NULL) &&
        edge.distance > nav_seam_gap(feet)) {
        footing seat = footing_at(edge.position);
        *place = gw_probe_floor(who, SURFACE_KINDS, step, step, &seat) > 0 ? seat : *place;
    }
}

float gw_rejoin_navmesh(const walker *who, footing *place)
{
    if (is_carried(who, place) || place->support.kind == GW_THING_BODY) {
        leave_navmesh(place);
        return INFINITY;
    }
    if (is_on_navmesh(place)) {
        return 0;
    }
    gw_vec3 feet = feet_on(place);
    nav_spot spot;
    if (!gw_nav_locate(who->map, feet, MAX_NAVMESH_ERROR, who->params->walk_areas, &spot)) {
        return INFINITY;
    }
    footing joined = footing_on(spot);
    float aside = flat_distance(spot.position, feet);
    gw_find_floor(who, &joined);
    float rise = fabsf(joined.floor - place->floor);
    if (aside == 0 && rise <= 2 * nav_seam_gap(feet)) {
        *place = joined;
    }
    return rise <= climb_between(who, place, spot) + nav_seam_gap(feet) ? aside : INFINITY;
}
