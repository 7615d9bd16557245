/* A search's steps that leave the navmesh: links, and parts that serve as bridges. */
#include "jump/pathfinder.h"
#include "jump/plan.h"
#include "level/bvh.h"

/* A blocked link is tried this far to each side, in metres. */
#define LONGEST_SHIFT 3.5f
static const float link_shifts[] = {0, 1, -1, 2, -2, LONGEST_SHIFT, -LONGEST_SHIFT};
/* In metres. */
#define LONGEST_BRIDGE 200.0f
/* Of the parts near one polygon, those in the first so many slots are tried as bridges. */
#define MAX_BRIDGES 16u

/* Whether the link could be taken, whether or not it is the best way there. */
static bool take_link(pathfinder *finder, const route_node *from, const kept_link *link)
{
    const route_query *query = finder->query;
    const gw_character_params *body = query->who.params;
    nav_spot landing = {link->to, link->to_tile, link->to_triangle};
    if ((body->must_walk_back || body->min_island_area > 0) &&
        gw_judge_island(body, nav_island_at(finder->map, spot_in_node(finder, from, link->from)),
                        nav_island_at(finder->map, landing)) != GW_REASON_NONE) {
        return false;
    }
    route_node *node =
        gw_node_at(finder, landing.tile, nav_triangle_at(finder->map, landing)->polygon, link->to);
    float cost = cost_of_walk(finder, from, link->from) + v3_distance(link->from, link->to) +
                 query->params->jump_cost * (float)link->stage_count;
    float total = cost + v3_distance(link->to, finder->goal.position);
    if (!node || node->heap_place == GW_NO_INDEX || (node->heap_place && total >= node->total)) {
        return true;
    }
    danger level;
    if (finder->is_careful && (!gw_may_land(query, link->from, link->to) ||
                               !can_cross(finder, from, link->from, &level))) {
        return false;
    }
    open_node(finder, node, from, link->to, cost, total);
    node->left = link->from;
    node->stage_count = (uint8_t)link->stage_count;
    return true;
}

/* Moves a link sideways if it then starts in this node, and proves it against everything. */
static bool shift_link(const pathfinder *finder, const route_node *from, float shift,
                       kept_link *link)
{
    const walker *who = &finder->query->who;
    if (shift != 0) {
        gw_vec3 way = v3_sub(link->to, link->from);
        gw_vec3 aside = v3_scale(v3_unit_or(v3(way.z, 0, -way.x), v3(1, 0, 0)), shift);
        nav_spot landing = {link->to, link->to_tile, link->to_triangle};
        footing start = footing_on(spot_in_node(finder, from, v3_add(link->from, aside)));
        if (!node_holds(from, start.spot.position)) {
            return false;
        }
        uint32_t areas = finder->areas & finder->query->table->stages[0].areas;
        footing end = footing_on(gw_nav_walk(finder->map, landing, v3_add(link->to, aside), areas));
        if (!(gw_find_floor(who, &start) && gw_find_floor(who, &end)) && who->needs_floor) {
            return false;
        }
        *link = (kept_link){feet_on(&start), feet_on(&end),     from->polygon,
                            end.spot.tile,   end.spot.triangle, 0};
    }
    link->stage_count =
        node_holds(from, link->from)
            ? gw_plan_link(who, finder->query->table, link->from, link->to).stage_count
            : 0;
    return link->stage_count != 0;
}

/* Never more than the true gap, seen from above. It is 0 for a whole polygon. */
static float gap_to_square(const route_node *node, gw_vec3 point)
{
    if (!node->is_square) {
        return 0;
    }
    gw_vec3 nearest = v3(clamp_f(point.x, node->x, node->x + node->size), 0,
                         clamp_f(point.z, node->z, node->z + node->size));
    return flat_distance(nearest, point) - 8 * safe_margin(point);
}

void gw_take_links(pathfinder *finder, const route_node *from)
{
    const route_query *query = finder->query;
    uint32_t region = node_polygon(finder, from)->region;
    if (query->settler && !gw_links_are_settled(query->settler, query->asker, from->tile, region)) {
        finder->memory->lacks_links = true;
        return;
    }
    const region_links *near = gw_links_from(query->who.system, finder->links, from->tile, region);
    for (const kept_link *link = near->links; link < near->links + near->count; link++) {
        if (link->from_polygon != from->polygon) {
            continue;
        }
        float least_shift = gap_to_square(from, link->from);
        if (least_shift > LONGEST_SHIFT) {
            continue;
        }
        if (!finder->is_careful ||
            (!gw_things_are_near(query, gw_link_bounds(query->table, link->from, link->to)) &&
             gw_may_land(query, link->from, link->to) && gw_danger_at(query, link->from) == SAFE)) {
            if (node_holds(from, link->from)) {
                take_link(finder, from, link);
            }
            continue;
        }
        for (uint32_t i = 0; i < sizeof link_shifts / sizeof *link_shifts; i++) {
            kept_link shifted = *link;
            if (fabsf(link_shifts[i]) >= least_shift &&
                shift_link(finder, from, link_shifts[i], &shifted) &&
                take_link(finder, from, &shifted)) {
                break;
            }
        }
    }
}

/* Tries a part as a bridge: straight along one of its own horizontal axes, from that end of it. */
static void take_bridge(pathfinder *finder, const route_node *from, gw_thing part, uint32_t end)
{
    const walker *who = &finder->query->who;
    const gw_pose *pose = space_pose(who->solids.space, part);
    gw_box own = space_triangles_of(who->solids.space, part)->info.bounds;
    gw_vec3 middle = v3_lerp(own.min, own.max, 0.5f);
    gw_vec3 corner = end & 1u ? own.max : own.min;
    gw_vec3 edge = pose_to_world(pose, end & 2u ? v3(corner.x, middle.y, middle.z)
                                                : v3(middle.x, middle.y, corner.z));
    gw_vec3 heading = v3_unit_or(flattened(v3_sub(pose_to_world(pose, middle), edge)), v3(0, 0, 0));
    float margin = MARGIN_WIDTH(who->shape.radius);
    gw_vec3 approach = v3_mad(edge, heading, -margin / 2);
    footing place = footing_on(spot_in_node(finder, from, approach));
    gw_vec3 start = place.spot.position;
    danger level;
    if (flat_distance(start, approach) > margin / 2 || !node_holds(from, start) ||
        !gw_bridge_is_open(finder->query, &place, heading, LONGEST_BRIDGE) ||
        !is_on_navmesh(&place) || !can_cross(finder, from, start, &level)) {
        return;
    }
    gw_vec3 beyond = place.spot.position;
    route_node *node = gw_node_at(finder, place.spot.tile,
                                  nav_triangle_at(finder->map, place.spot)->polygon, beyond);
    float cost = cost_of_walk(finder, from, start) + v3_distance(start, beyond);
    float total = cost + v3_distance(beyond, finder->goal.position);
    if (node && node->heap_place != GW_NO_INDEX && (!node->heap_place || total < node->total)) {
        open_node(finder, node, from, beyond, cost, total);
        node->left = start;
        node->stage_count = BY_BRIDGE;
    }
}

/* Whether a part lies still, and not wholly over the navmesh as a crate or a door does. */
static bool may_be_bridge(const pathfinder *finder, gw_thing part)
{
    const walker *who = &finder->query->who;
    gw_box bounds = space_proxy(who->solids.space, part)->bounds;
    gw_vec3 middle = v3_lerp(bounds.min, bounds.max, 0.5f);
    nav_spot under;
    return !gw_part_is_moving(who->system, part.id) &&
           !(gw_nav_locate(finder->map, middle, bounds.max.y - middle.y + GW_NAVMESH_SEAM_STEP,
                           GW_ALL_AREAS, &under) &&
             flat_distance(under.position, middle) == 0);
}

void gw_take_bridges(pathfinder *finder, const route_node *from)
{
    const walker *who = &finder->query->who;
    gw_query parts = solids_of(who, KIND_BIT(GW_THING_PART));
    gw_part_id near[MAX_BRIDGES + 1];
    uint32_t count = 0;
    gw_thing_walk walk;
    gw_thing part;
    for (gw_query_things(
             &parts, box_grow(node_bounds(finder, from), MARGIN_WIDTH(who->shape.radius)), &walk);
         gw_things_next(&walk, &part);) {
        if (may_be_bridge(finder, part)) {
            uint32_t at = count;
            for (; at && slot_of(near[at - 1]) > slot_of(part.id); at--) {
                near[at] = near[at - 1];
            }
            near[at] = part.id;
            count = min_u(count + 1, MAX_BRIDGES);
        }
    }
    for (uint32_t i = 0; i < 4 * count; i++) {
        take_bridge(finder, from, thing_of(GW_THING_PART, near[i / 4]), i % 4);
    }
}
