/* What closes a fire's way after it was walked: gaps, water, smoke, and things that have moved. */
#include "fire/system.h"

void gw_gaps_index(gw_fire_system *system)
{
    while (system->gaps_in_tree > system->gap_count) {
        gw_broad_phase_remove(&system->gap_tree, --system->gaps_in_tree);
    }
    system->gaps_in_tree = system->gap_count;
    for (uint32_t i = 0; i < system->gap_count; i++) {
        gw_box bounds = gap_bounds(&system->gaps[i]);
        broad_phase_follow(&system->gap_tree, i,
                           box_grow(bounds, safe_margin(system->gaps[i].center)), v3(0, 0, 0));
    }
}

bool gw_crosses_gap(const gw_fire_system *system, gw_vec3 from, gw_vec3 to)
{
    gw_vec3 way = v3(to.x - from.x, 0.0f, to.z - from.z);
    float length_sq = max_f(v3_length_sq(way), 1e-12f);
    gw_swept_box region = {.bounds = box_of_segment(from, to)};
    gw_broad_walk walk;
    gw_broad_walk_begin(&walk, &system->gap_tree, &region);
    for (uint32_t i; broad_walk_next(&walk, &system->gap_tree, &region, &i);) {
        const gw_fire_gap *gap = &system->gaps[i];
        float along = clamp_f(v3_dot(way, v3_sub(gap->center, from)) / length_sq, 0.0f, 1.0f);
        gw_vec3 off = v3_sub(v3_lerp(from, to, along), gap->center);
        if (off.x * off.x + off.z * off.z < gap->radius * gap->radius &&
            fabsf(off.y) <= gap->height) {
            return true;
        }
    }
    return false;
}

bool gw_step_is_open(const gw_fire_system *system, gw_vec3 hover, const surface_step *step)
{
    surface_spot spot = spot_of_step(step);
    spot.point = step->foot;
    return !gw_crosses_gap(system, hover, step->drawn) && !gw_spot_is_wet(system, &spot) &&
           !gw_way_is_wet(system, hover, spot.hover);
}

bool gw_route_is_open(const gw_fire_system *system, const fire_page *page,
                      const flame_record *flame, bool disturbed)
{
    gw_query walls = flame_query(system->space);
    gw_vec3 from;
    if (!gw_flame_base(system, page, flame, &from)) {
        return false;
    }
    for (uint32_t at = flame_waypoint(system, page, flame); at != GW_NO_INDEX;
         at = gw_waypoint_parent(system, at)) {
        const fire_waypoint *waypoint = waypoint_at(system, at);
        if (waypoint->state == WAYPOINT_CUT) {
            return false;
        }
        if (disturbed || system->gap_count) {
            gw_vec3 to;
            if (!gw_waypoint_place(system, at, &to) || gw_crosses_gap(system, from, to) ||
                (disturbed && gw_query_ray_blocked(&walls, from, to))) {
                return false;
            }
            from = to;
        }
        if (waypoint->state == WAYPOINT_PASSED) {
            break;
        }
    }
    return true;
}

typedef struct route_cutter {
    gw_fire_system *system;
    gw_box box;
    link_test *is_cut;
    const void *context;
} route_cutter;

/* Whether the link that ends at a waypoint is cut, or the fire has yet to pass one that is. */
static bool is_cut_off(const route_cutter *cutter, uint32_t at)
{
    const gw_fire_system *system = cutter->system;
    uint32_t parent = gw_waypoint_parent(system, at);
    if (parent != GW_NO_INDEX && waypoint_at(system, parent)->state == WAYPOINT_CUT &&
        waypoint_at(system, at)->state == WAYPOINT_AHEAD) {
        return true;
    }
    gw_vec3 from, to;
    return gw_waypoint_place(system, parent == GW_NO_INDEX ? at : parent, &from) &&
           gw_waypoint_place(system, at, &to) &&
           box_overlaps(cutter->box, box_of_segment(from, to)) &&
           cutter->is_cut(cutter->context, from, to);
}

/* Parents come before their children, so one pass carries a cut to the end of each chain. */
static bool cut_page(const route_cutter *cutter, const fire_page *page)
{
    bool has_cut = false;
    uint32_t first = page_slot(cutter->system, page) * PAGE_WAYPOINTS;
    for (uint32_t lane = 0; lane < page->waypoint_count; lane++) {
        if (page->waypoints[lane].state != WAYPOINT_CUT && is_cut_off(cutter, first + lane)) {
            edit_waypoint(cutter->system, &page->waypoints[lane])->state = WAYPOINT_CUT;
            has_cut = true;
        }
    }
    for (uint32_t lane = 0; has_cut && lane < page->flame_count; lane++) {
        const flame_record *flame = &page->flames[lane];
        if (flame->state == FLAME_WAITING &&
            page->waypoints[flame->waypoint].state == WAYPOINT_CUT) {
            gw_quench(cutter->system, page, flame);
        }
    }
    return has_cut;
}

void gw_cut_routes(gw_fire_system *system, gw_box box, link_test *is_cut, const void *context,
                   uint32_t reason)
{
    const route_cutter cutter = {system, box, is_cut, context};
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        fire_record *fire = fire_at(system, id);
        if (!id || (fire->phase != FIRE_QUEUED && fire->last_lit < fire_now(system, fire)) ||
            !box_overlaps(box, box_union(touched_from(fire_params(system, id), fire->bounds),
                                         box_around(fire->start, 0.0f)))) {
            continue;
        }
        for (const fire_page *page = page_or_end(system, fire->first_page); page;
             page = page_or_end(system, page->next)) {
            if (cut_page(&cutter, page)) {
                fire->flags |= FIRE_CUT;
                fire->fizzle = reason;
            }
        }
    }
}
