/* Standing and walking: on the navmesh seen from above, and on the level's floor in height. */
#include "jump/system.h"

/* How far the floor may be from the navmesh, as shares of the body's height. */
#define FLOOR_ABOVE 0.45f
#define FLOOR_BELOW 0.6f

bool gw_find_floor(const gw_space *space, const gw_character_params *params, footing *place)
{
    gw_vec3 at = place->spot.position;
    float below = max_f(FLOOR_BELOW * params->height, GW_NAVMESH_SEAM_STEP);
    gw_vec3 top = v3_raised(at, FLOOR_ABOVE * params->height);
    gw_vec3 bottom = v3_raised(at, -below);
    /* A spot on the very edge of a floor may round to just off it, so a miss tries a small ball. */
    gw_capsule ball = {top, top, nav_seam_gap(at)};
    gw_hit hit;
    bool found = gw_cast_ray(space, top, bottom, &hit) ||
                 (gw_cast_capsule(space, &ball, v3_sub(bottom, top), &hit) && hit.fraction > 0);
    if (found) {
        /* A floor at zero is exactly zero, not what is left of the cast's rounding. */
        place->floor = fabsf(hit.position.y) < 1e-9f ? 0 : hit.position.y;
    }
    return found;
}

bool gw_part_is_near(const gw_space *space, gw_box box)
{
    for (uint32_t slot = 0; slot < space->parts.extent; slot++) {
        if (pool_id_at(&space->parts, slot) && box_overlaps(space->placed[slot].bounds, box)) {
            return true;
        }
    }
    return false;
}

/* The navmesh already keeps a walker off the static level, so only parts are swept against. */
static bool walks_into_part(const gw_space *space, const actor *who,
                            const gw_character_params *params, gw_vec3 motion, gw_hit *hit)
{
    if (!gw_part_is_near(space, box_around(who->feet, params->height + v3_length(motion)))) {
        return false;
    }
    gw_space parts_alone = *space;
    parts_alone.level = NULL;
    body shape = body_of(params);
    gw_capsule capsule = tucked_capsule(&shape, who->feet);
    /* One whom a part has closed on may walk out of it. */
    return gw_cast_capsule(&parts_alone, &capsule, motion, hit) &&
           v3_dot(hit->normal, motion) < -0.01f * v3_length(motion);
}

static gw_vec3 slide_along_part(gw_vec3 motion, const gw_hit *hit)
{
    gw_vec3 away = v3_unit_or(flattened(hit->normal), v3(0, 0, 0));
    float excess = -v3_dot(motion, away) * (1 - hit->fraction);
    return v3_mad(motion, away, excess + 2 * safe_margin(hit->position));
}

bool gw_walk(const gw_jump_system *system, actor *who, const gw_character_params *params)
{
    const gw_space *space = system->space;
    nav_spot from = who->ground.spot;
    gw_vec3 motion = v3_scale(who->velocity, space->tick_seconds);
    gw_vec3 goal = v3_add(from.position, motion);
    nav_spot to = gw_nav_walk(system->navmesh, from, goal, params->walk_areas);
    bool stopped = v3_length_sq(flattened(v3_sub(goal, to.position))) > v3_length_sq(motion) / 4;

    gw_vec3 moved = flattened(v3_sub(to.position, from.position));
    gw_hit hit;
    if (walks_into_part(space, who, params, moved, &hit)) {
        goal = v3_add(from.position, slide_along_part(moved, &hit));
        to = gw_nav_walk(system->navmesh, from, goal, params->walk_areas);
        moved = flattened(v3_sub(to.position, from.position));
        if (walks_into_part(space, who, params, moved, &hit)) {
            return false;
        }
    }
    /* Over a crack in the floor, the feet keep their distance from the navmesh. */
    who->ground = (footing){to, who->ground.floor + (to.position.y - from.position.y)};
    gw_find_floor(space, params, &who->ground);
    who->feet = feet_on(&who->ground);
    who->walked += v3_length(moved);
    who->walked -= who->walked >= WALKED_WRAP ? WALKED_WRAP : 0;
    return stopped;
}
