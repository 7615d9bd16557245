/* Checks the straight legs and the links of a route against parts, bodies, hazards and lost floors.
 */
#include "jump/plan.h"
#include "jump/search.h"

/* A place counts as threatened if it will be harmed within this many seconds. */
#define HAZARD_HORIZON 2.0f
/* How much further than it must a plan keeps from hazards and from things, in metres. */
#define HAZARD_CLEARANCE 0.4f
#define THING_CLEARANCE 0.03f

#define THING_KINDS (KIND_BIT(GW_THING_PART) | KIND_BIT(GW_THING_BODY))

route_query gw_route_query(const gw_jump_system *system, const jump_table *table,
                           const gw_route_params *params, gw_character_id character,
                           bool is_planning)
{
    const gw_jump_world *world = &system->world;
    route_query query = {
        .who = gw_walker_for(system, &table->body, 0),
        .table = table,
        .params = params,
        .hazard_kinds = world->context ? world->hazard_kinds(world->context, params, character) : 0,
        .is_planning = is_planning};
    query.who.solids.kinds = STATIC_KINDS | THING_KINDS;
    gw_query things = solids_of(&query.who, THING_KINDS);
    query.has_things = query_live_kinds(&things) != 0;
    return query;
}

static bool is_threatened(const route_query *query, gw_vec3 feet, float beyond, float seconds)
{
    const gw_jump_world *world = &query->who.system->world;
    float radius = query->who.shape.radius;
    return query->hazard_kinds &&
           world->threatens(world->context, query->hazard_kinds, query->params->team,
                            v3_raised(feet, radius), radius, beyond, seconds);
}

danger gw_danger_at(const route_query *query, gw_vec3 feet)
{
    return !is_threatened(query, feet, query->is_planning ? HAZARD_CLEARANCE : 0.1f, HAZARD_HORIZON)
               ? SAFE
           : is_threatened(query, feet, 0, 0) ? HARMED
                                              : THREATENED;
}

bool gw_things_are_near(const route_query *query, gw_box box)
{
    if (!query->has_things) {
        return false;
    }
    gw_query things = solids_of(&query->who, THING_KINDS);
    gw_thing_walk walk;
    gw_thing thing;
    gw_query_things(&things, box, &walk);
    return gw_things_next(&walk, &thing);
}

/* A long, slanting wall has large bounds, so its real shape is asked too. */
static bool things_intrude(const route_query *query, gw_box ground)
{
    const capsule_size *shape = &query->who.shape;
    float reach = shape->radius + 2 * THING_CLEARANCE;
    gw_box room = box_grow(ground, reach);
    room.min.y = ground.min.y + shape->tucked_low - shape->radius - GW_NAVMESH_SEAM_STEP / 2;
    room.max.y = ground.max.y + shape->high + reach;
    gw_vec3 middle = v3_lerp(ground.min, ground.max, 0.5f);
    gw_capsule column = {v3(middle.x, room.min.y, middle.z), v3(middle.x, room.max.y, middle.z),
                         flat_distance(middle, ground.max) + reach};
    gw_query things = solids_of(&query->who, THING_KINDS);
    gw_thing_walk walk;
    gw_thing thing;
    for (gw_query_things(&things, room, &walk); gw_things_next(&walk, &thing);) {
        if (gw_thing_distance(things.space, thing, &column, 0, NULL) == 0) {
            return true;
        }
    }
    return false;
}

bool gw_is_cluttered(const route_query *query, gw_box box)
{
    gw_vec3 middle = v3_lerp(box.min, box.max, 0.5f);
    return (query->has_things && things_intrude(query, box)) ||
           is_threatened(query, middle, v3_distance(middle, box.max) + HAZARD_CLEARANCE,
                         HAZARD_HORIZON);
}

static bool step_is_open(const route_query *query, const footing *from, const footing *to)
{
    gw_query things = solids_of(&query->who, THING_KINDS);
    capsule_size shape = query->who.shape;
    shape.radius +=
        query->is_planning ? THING_CLEARANCE : -min_f(THING_CLEARANCE, shape.radius / 2);
    /* A floor that is found on top of a crate is not one that the walker gets onto. */
    gw_vec3 motion = v3_sub(feet_on(to), feet_on(from));
    motion.y = to->support.kind ? min_f(motion.y, query->who.params->step_height) : motion.y;
    gw_vec3 normal;
    gw_slide_capsule(&things, &shape, feet_on(from), motion, true, &normal);
    return v3_length_sq(normal) == 0;
}

bool gw_leg_is_open(const route_query *query, nav_spot from, gw_vec3 to, uint32_t areas,
                    danger *level)
{
    const walker *who = &query->who;
    float length = flat_distance(from.position, to);
    uint32_t steps = (uint32_t)(length / max_f(1.5f * who->shape.radius, 0.2f)) + 1;
    bool checks_floor = query->params->checks_floor && who->needs_floor;
    bool needs_feet = query->has_things || checks_floor;
    footing at = footing_on(from);
    bool is_over_crack = needs_feet && !gw_find_floor(who, &at);
    at.has_floor |= checks_floor;
    for (uint32_t i = 1; i <= steps; i++) {
        gw_vec3 goal = v3_lerp(from.position, to, (float)i / (float)steps);
        footing next = footing_on(gw_nav_walk(who->map, at.spot, goal, areas));
        if (flat_distance(next.spot.position, goal) > 3 * nav_seam_gap(goal)) {
            return false;
        }
        if (needs_feet && (!gw_follow_floor(who, &at, &next) ||
                           (query->has_things && !step_is_open(query, &at, &next)))) {
            return false;
        }
        /* A plan may lead off the brink of a lost floor, but not along it. */
        footing under = next;
        bool was_over_crack = is_over_crack;
        is_over_crack = checks_floor && query->is_planning && !gw_find_floor(who, &under);
        if (is_over_crack && !was_over_crack) {
            return false;
        }
        danger here = gw_danger_at(query, feet_on(&next));
        if (here > *level) {
            return false;
        }
        *level = here;
        at = next;
    }
    return fabsf(at.spot.position.y - to.y) <=
               max_f(who->params->height / 2, GW_NAVMESH_SEAM_STEP) ||
           (gw_find_floor(who, &at) && fabsf(at.floor - to.y) <= GW_NAVMESH_SEAM_STEP);
}

bool gw_bridge_is_open(const route_query *query, footing *place, gw_vec3 heading, float distance)
{
    const walker *who = &query->who;
    gw_vec3 start = place->spot.position;
    if (!who->rides || !query->has_things || !gw_find_floor(who, place) ||
        !gw_walk_over_parts(who, place, heading, distance)) {
        return false;
    }
    uint32_t steps =
        (uint32_t)(flat_distance(start, place->spot.position) / (2 * who->shape.radius)) + 1;
    for (uint32_t i = 1; query->hazard_kinds && i <= steps; i++) {
        if (gw_danger_at(query, v3_lerp(start, feet_on(place), (float)i / (float)steps)) != SAFE) {
            return false;
        }
    }
    return true;
}

bool gw_may_land(const route_query *query, gw_vec3 from, gw_vec3 to)
{
    const gw_jump_system *system = query->who.system;
    float seconds = v3_distance(from, to) / query->table->stages[0].speed;
    return gw_danger_at(query, to) == SAFE &&
           !gw_landing_is_barred(system, to, query->who.shape.radius, seconds);
}

/* A leg keeps to the navmesh, so it may rise and fall between its ends. */
static gw_box leg_bounds(const route_query *query, gw_vec3 from, gw_vec3 to)
{
    gw_box bounds = box_grow(box_of_segment(from, to), 2 * query->who.shape.radius);
    float swell = flat_distance(from, to) / 2 + query->who.params->height;
    return (gw_box){v3_raised(bounds.min, -swell), v3_raised(bounds.max, swell)};
}

static bool walk_is_open(const route_query *query, gw_vec3 from, gw_vec3 to, danger *level)
{
    gw_vec3 middle = v3_lerp(from, to, 0.5f);
    route_query near = *query;
    near.has_things = gw_things_are_near(query, leg_bounds(query, from, to));
    if (!is_threatened(query, middle, v3_distance(from, to) / 2 + HAZARD_CLEARANCE,
                       HAZARD_HORIZON)) {
        near.hazard_kinds = 0;
    }
    if (query->is_planning && !query->params->checks_floor && !near.has_things &&
        !near.hazard_kinds) {
        return true;
    }
    uint32_t areas = query->who.params->walk_areas;
    nav_spot spot;
    if (!gw_nav_locate(query->who.map, from, MAX_NAVMESH_ERROR, areas, &spot)) {
        return false;
    }
    footing place = footing_on(spot);
    float length = flat_distance(from, to);
    return gw_leg_is_open(&near, spot, to, areas, level) ||
           (gw_bridge_is_open(&near, &place, v3_unit_or(flattened(v3_sub(to, from)), v3(0, 0, 0)),
                              length) &&
            flat_distance(place.spot.position, to) <= MARGIN_WIDTH(query->who.shape.radius));
}

bool gw_legs_are_open(const route_query *query, gw_vec3 start, danger level,
                      const gw_route_point *points, uint32_t count, float distance)
{
    for (uint32_t i = 0; i < count && distance > 0; start = points[i++].position) {
        gw_vec3 to = points[i].position;
        if (!points[i].stage_count
                ? !walk_is_open(query, start, to, &level)
                : !gw_may_land(query, start, to) ||
                      (gw_things_are_near(query, gw_link_bounds(query->table, start, to)) &&
                       !gw_plan_link(&query->who, query->table, start, to).stage_count)) {
            return false;
        }
        distance -= v3_distance(start, to);
    }
    return true;
}
