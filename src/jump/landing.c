/* Where a jump may land: the character's rules, barred zones, and the tops of parts that move. */
#include "jump/plan.h"
#include "level/bvh.h"

/* The least y of the normal of a part's face that is landed on: 45 degrees. */
#define LANDING_NORMAL 0.7f
/* Places tried on a part, from the nearest to the aim to the middle of its bounds. */
#define PART_TRIES 4u
/* How far from an aim a part may be and still be there when the flight is, in metres. */
#define PART_TRAVEL 12.0f

bool gw_landing_is_barred(const gw_jump_system *system, gw_vec3 feet, float radius, float seconds)
{
    for (uint32_t i = 0; i < system->barred_count; i++) {
        const gw_capsule *zone = &system->barred[i];
        gw_vec3 axis = v3_sub(zone->b, zone->a);
        gw_vec3 offset = v3_sub(feet, zone->a);
        float along = clamp_f(v3_dot(offset, axis) / max_f(v3_length_sq(axis), 1e-12f), 0, 1);
        if (v3_length(v3_mad(offset, axis, -along)) < zone->radius) {
            return true;
        }
    }
    return system->filter && !system->filter(system->filter_context, feet, radius, seconds);
}

uint32_t gw_judge_island(const gw_character_params *params, const nav_island *home,
                         const nav_island *island)
{
    return island == home                                      ? GW_REASON_NONE
           : home && params->must_walk_back                    ? GW_REASON_NO_WAY_BACK
           : nav_island_area(island) < params->min_island_area ? GW_REASON_SMALL_ISLAND
                                                               : GW_REASON_NONE;
}

uint32_t gw_judge_landing(const jump_query *query, footing *place)
{
    const walker *who = &query->who;
    const footing *ground = &query->footings->ground;
    if (is_on_navmesh(place)) {
        const nav_island *home =
            is_on_navmesh(ground) ? nav_island_at(who->map, ground->spot) : NULL;
        uint32_t objection =
            gw_judge_island(who->params, home, nav_island_at(who->map, place->spot));
        if (objection != GW_REASON_NONE) {
            return objection;
        }
        *place = footing_on(place->spot);
        if (!gw_find_floor(who, place) && who->needs_floor) {
            return GW_REASON_NO_FLOOR;
        }
        gw_rejoin_navmesh(who, place);
    }
    float rise = place->floor - ground->floor;
    float slack = safe_margin(query->from);
    return rise > who->params->max_rise + slack    ? GW_REASON_TOO_HIGH
           : -rise > who->params->max_drop + slack ? GW_REASON_TOO_LOW
                                                   : GW_REASON_NONE;
}

static bool moves_with_part(const walker *who, const footing *place)
{
    return is_carried(who, place) && space_has(who->solids.space, place->support);
}

gw_vec3 gw_landing_point(const walker *who, const footing *place, float seconds)
{
    if (!moves_with_part(who, place)) {
        return feet_on(place);
    }
    gw_pose then = gw_forecast_pose(who->system, place->support.id, seconds);
    return pose_to_world(&then, place->anchor);
}

bool gw_flight_is_clear(const walker *who, const gw_arc *arc, const footing *landing, float share)
{
    if (!moves_with_part(who, landing)) {
        return gw_arc_is_clear(&who->solids, arc, &who->shape, share);
    }
    gw_query others = who->solids;
    others.ignore[1] = landing->support;
    gw_vec3 now = pose_to_world(space_pose(others.space, landing->support), landing->anchor);
    gw_arc relative = arc_bent_to(*arc, share, now);
    return gw_arc_is_clear(&others, arc, &who->shape, share) &&
           (share >= 0.99f ||
            gw_arc_clears_part(&others, landing->support, &relative, &who->shape, share));
}

/* Moves `point` down onto the part's first face within `depth`, if that face is level enough. */
static bool drop_onto_part(const gw_space *space, gw_thing part, float depth, gw_vec3 *point)
{
    const gw_pose *pose = space_pose(space, part);
    gw_ray ray = {pose_to_local(pose, *point), pose_to_local(pose, v3_raised(*point, -depth))};
    gw_hit hit = no_hit();
    if (!gw_bvh_ray(space_triangles_of(space, part), &ray, false, &hit) ||
        quat_rotate(pose->rotation, hit.normal).y < LANDING_NORMAL) {
        return false;
    }
    point->y = pose_to_world(pose, hit.position).y;
    return true;
}

/* Whether the part is under most of the body, as the top of a thin door is not. */
static bool has_room_for_feet(const walker *who, gw_thing part, gw_vec3 feet)
{
    float reach = 0.6f * who->shape.radius;
    for (uint32_t i = 0; i < 4; i++) {
        float offset = i % 2 ? reach : -reach;
        gw_vec3 point = v3_add(feet, i < 2 ? v3(offset, 2 * reach, 0) : v3(0, 2 * reach, offset));
        if (!drop_onto_part(who->solids.space, part, 4 * reach, &point)) {
            return false;
        }
    }
    return true;
}

/* The place on one part, as it stands now, that is nearest to `aim`. */
static bool find_top_near(const walker *who, gw_thing part, gw_vec3 aim, footing *place)
{
    const gw_space *space = who->solids.space;
    const gw_pose *pose = space_pose(space, part);
    gw_box own = space_triangles_of(space, part)->info.bounds;
    gw_box bounds = space_proxy(space, part)->bounds;
    gw_vec3 middle = v3_lerp(own.min, own.max, 0.5f);
    gw_box inner = box_grow(own, -1.5f * who->shape.radius);
    gw_vec3 nearest = v3_min(v3_max(pose_to_local(pose, aim), v3_min(inner.min, middle)),
                             v3_max(inner.max, middle));
    for (uint32_t i = 0; i < 2 * PART_TRIES; i++) {
        uint32_t along = i / 2;
        gw_vec3 feet =
            pose_to_world(pose, v3_lerp(nearest, middle, (float)along / (PART_TRIES - 1)));
        /* From the aim's own height first, for the floor of a cabin under its roof. */
        feet.y = i % 2 ? bounds.max.y : min_f(aim.y + who->params->height / 2, bounds.max.y);
        if (feet.y > bounds.min.y && drop_onto_part(space, part, feet.y - bounds.min.y, &feet) &&
            has_room_for_feet(who, part, feet)) {
            gw_capsule standing = tucked_capsule(&who->shape, feet);
            gw_hit hit;
            /* A ray that starts inside a block finds the block's own underside. */
            bool is_underside = feet.y <= bounds.min.y + 8 * safe_margin(feet) &&
                                bounds.max.y > feet.y + who->params->step_height;
            if (is_underside || gw_sweep_part(space, part, pose, &standing, v3(0, 0, 0), &hit)) {
                continue;
            }
            *place = footing_at(feet);
            place->has_floor = 1;
            place->support = part;
            place->anchor = pose_to_local(pose, feet);
            return true;
        }
    }
    return false;
}

static bool rules_allow_part(const jump_query *query, gw_thing part)
{
    const gw_character_params *params = query->who.params;
    gw_box bounds = space_proxy(query->who.solids.space, part)->bounds;
    float area = (bounds.max.x - bounds.min.x) * (bounds.max.z - bounds.min.z);
    return same_thing(part, query->footings->ground.support) ||
           (!params->must_walk_back && area >= params->min_island_area);
}

bool gw_find_landing_on_part(const jump_query *query, footing *place, float *miss)
{
    const walker *who = &query->who;
    if (!who->rides || !(query->stage.areas & 1u)) {
        return false;
    }
    float distance = v3_distance(query->from, query->aim);
    float seconds = distance < query->stage.hop_distance ? query->stage.hop_duration
                                                         : distance / query->stage.speed;
    float reach = search_reach(query);
    gw_query parts = solids_of(who, KIND_BIT(GW_THING_PART));
    gw_thing_walk walk;
    gw_thing part;
    bool is_found = false;
    for (gw_query_things(&parts, box_around(query->aim, reach + PART_TRAVEL), &walk);
         gw_things_next(&walk, &part);) {
        /* The point that moves with the part and will be at the aim, where it is now. */
        gw_pose then = gw_forecast_pose(who->system, part.id, seconds);
        gw_vec3 now =
            pose_to_world(space_pose(parts.space, part), pose_to_local(&then, query->aim));
        footing top;
        if (!box_overlaps(space_proxy(parts.space, part)->bounds, box_around(now, reach)) ||
            !rules_allow_part(query, part) || !find_top_near(who, part, now, &top)) {
            continue;
        }
        float gap = v3_distance(feet_on(&top), now);
        if (gap <= reach && (!is_found || gap < *miss ||
                             (gap == *miss && slot_of(part.id) < slot_of(place->support.id)))) {
            *place = top;
            *miss = gap;
            is_found = true;
        }
    }
    return is_found;
}
