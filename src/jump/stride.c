/* A character's walk in one tick, by the short way where what it remembers allows that. */
#include "jump/system.h"

/* NULL if it can have none. */
static neighbourhood *neighbourhood_of(const gw_jump_system *system, gw_character_id id)
{
    if (!is_keeper(system) || system->block_each_other) {
        return NULL;
    }
    neighbourhood *near = &system->neighbourhoods[slot_of(id)];
    const gw_character_params *params = params_of(system, id);
    const character_record *record = record_of(system, id);
    bool is_fresh = system->tick - near->tick <= 1;
    near->tick = system->tick;
    /* A change finds a neighbourhood by its owner, who must therefore have stayed in it. */
    capsule_size shape = capsule_of(params);
    gw_capsule body = tucked_capsule(&shape, record->previous_feet);
    near->owner = is_fresh && near->owner == id && is_within(near, &body, FURTHEST_LOOK) ? id : 0;
    near->floor.radius = is_fresh ? near->floor.radius : 0;
    if (system->changes.logged_kinds & SURFACE_KINDS) {
        gw_confine_floor(&near->floor, watched_ground(params, record->feet));
    }
    return near;
}

/* As gw_nav_walk, for a walk of one stride that stays on its triangle. False for any other. */
GW_FORCE_INLINE bool walk_within(const nav_triangle *triangle, gw_vec3 from, gw_vec3 motion,
                                 gw_vec3 *end)
{
    /* Adding 0 makes -0 into 0, as it does there. */
    *end = v3_add(v3_add(from, motion), v3(0, 0, 0));
    return v3_length_sq(motion) < 0.9f * NAV_STRIDE * NAV_STRIDE && nav_drop_onto(triangle, end);
}

/*
 * Most steps stay on one triangle of the navmesh, over a known floor and away from parts. This
 * takes such a step as gw_walk_ground would, and returns false for any other.
 */
static bool take_plain_step(const gw_jump_system *system, gw_character_id id, neighbourhood *near,
                            gw_vec3 motion)
{
    const gw_character_params *params = params_of(system, id);
    footing *ground = &footings_of(system, id)->ground;
    gw_vec3 from = ground->spot.position;
    gw_vec3 end;
    if (!is_on_navmesh(ground) || ground->floor != near->floor.center.y ||
        !walk_within(nav_triangle_at(&system->map, ground->spot), from, motion, &end) ||
        !floor_is_known(near, params, end)) {
        return false;
    }
    gw_query loose = {.space = system->space,
                      .stops = GW_STOPS_WALKERS,
                      .kinds = LOOSE_KINDS,
                      .ignore = {thing_of(GW_THING_CHARACTER, id)}};
    capsule_size shape = capsule_of(params);
    gw_capsule body = tucked_capsule(&shape, feet_on(ground));
    gw_vec3 moved = flattened(v3_sub(end, from));
    float room = near->room - sliding_margin(body.a) - v3_length(moved);
    if (query_live_kinds(&loose) && !(near->owner && is_within(near, &body, room))) {
        gw_vec3 slid = moved;
        if (!gw_slide_by_planes(near, &loose, &body, &slid) ||
            (v3_distance_sq(slid, moved) > 0 &&
             (query_live_kinds(&loose) & KIND_BIT(GW_THING_PART) ||
              !walk_within(nav_triangle_at(&system->map, ground->spot), from, slid, &end) ||
              !floor_is_known(near, params, end)))) {
            return false;
        }
    }
    *ground = (footing){.spot = {end, ground->spot.tile, ground->spot.triangle},
                        .floor = near->floor.center.y,
                        .has_floor = 1};
    return true;
}

bool gw_walk_character(gw_jump_system *system, gw_character_id id, gw_vec3 motion)
{
    character_record *record = record_of(system, id);
    footing *ground = &footings_of(system, id)->ground;
    neighbourhood *near = neighbourhood_of(system, id);
    bool is_at_edge = false;
    if (!near || !take_plain_step(system, id, near, motion)) {
        walker who = walker_of(system, id);
        who.near = near;
        is_at_edge = gw_walk_ground(&who, ground, motion);
    }
    float distance = flat_distance(record->feet, ground->spot.position);
    record->feet = feet_on(ground);
    record->stride += distance;
    record->walked += distance;
    record->walked -= record->walked >= WALKED_WRAP ? WALKED_WRAP : 0;
    return is_at_edge;
}
