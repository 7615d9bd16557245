/* Jumps, links and routes for a body that is not a character. None of these changes state. */
#include "base/error.h"
#include "base/params.h"
#include "jump/plan.h"
#include "jump/search.h"

static gw_result read_table(const gw_character_params *body, const gw_stage_params *first,
                            const gw_stage_params *second, jump_table *table, gw_error *error)
{
    GW_TRY(gw_params_read(gw_character_params_table(), body, &table->body, error));
    GW_TRY(gw_params_read(gw_stage_params_table(), first, &table->stages[0], error));
    table->stages[1] = gw_usual_stage(2);
    return second ? gw_params_read(gw_stage_params_table(), second, &table->stages[1], error)
                  : GW_OK;
}

/* The asker's own body may be a character of the space, so characters are not in the way. */
static walker stranger(const gw_jump_system *system, const gw_character_params *body)
{
    walker who = gw_walker_for(system, body, 0);
    who.solids.kinds &= ~KIND_BIT(GW_THING_CHARACTER);
    return who;
}

static gw_result check_area(const gw_jump_system *system, uint32_t area, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_check_range((float)area, 0, GW_MAX_AREAS - 1, "area", error);
}

gw_result gw_jump_set_area_cost(gw_jump_system *system, uint32_t area, float cost, gw_error *error)
{
    GW_TRY(check_area(system, area, error));
    GW_TRY(gw_check_range(cost, 1, GW_MAX_AREA_COST, "cost", error));
    system->area_costs[area] = cost;
    return GW_OK;
}

gw_result gw_jump_get_area_cost(const gw_jump_system *system, uint32_t area, float *cost,
                                gw_error *error)
{
    GW_TRY(check_area(system, area, error));
    GW_REQUIRE(cost);
    *cost = system->area_costs[area];
    return GW_OK;
}

/* Puts a point that is within a step of a floor onto it. False when there is none. */
static bool settle_on_floor(const walker *who, gw_vec3 *feet)
{
    footing place = footing_at(*feet);
    float step = who->params->step_height + 2 * safe_margin(*feet);
    bool is_found =
        gw_probe_floor(who, SURFACE_KINDS | KIND_BIT(GW_THING_BODY), step, step, &place) > 0;
    feet->y = fabsf(place.floor - feet->y) > safe_margin(*feet) / 4 ? place.floor : feet->y;
    return is_found || !who->needs_floor;
}

gw_result gw_jump_plan_between(const gw_jump_system *system, const gw_character_params *body,
                               const gw_stage_params *first, const gw_stage_params *second,
                               gw_vec3 from, gw_vec3 to, gw_link *link, gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(link);
    jump_table table;
    GW_TRY(read_table(body, first, second, &table, error));
    GW_TRY(gw_check_vector(from, "from", error));
    GW_TRY(gw_check_vector(to, "to", error));
    walker who = stranger(system, &table.body);
    /* A start in the air stays there, but one just under the floor is lifted out. */
    gw_vec3 lifted = from;
    settle_on_floor(&who, &lifted);
    from.y = max_f(from.y, lifted.y);
    bool has_floor = settle_on_floor(&who, &to);
    *link = has_floor ? gw_plan_link(&who, &table, from, to)
                      : (gw_link){from, to, .reason = GW_REASON_NO_FLOOR};
    if (link->stage_count && gw_landing_is_barred(system, to, who.shape.radius,
                                                  link->first.duration + link->second.duration)) {
        *link = (gw_link){from, to, .reason = GW_REASON_BARRED};
    }
    return GW_OK;
}

gw_result gw_jump_check_arc(const gw_jump_system *system, const gw_character_params *body,
                            const gw_arc *arc, uint32_t *clear, gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(arc);
    GW_REQUIRE(clear);
    gw_character_params whole;
    GW_TRY(gw_params_read(gw_character_params_table(), body, &whole, error));
    GW_TRY(gw_check_arc(arc, "arc", error));
    walker who = stranger(system, &whole);
    gw_capsule_squeeze(&who.solids, arc->from, &who.shape);
    *clear = gw_arc_is_clear(&who.solids, arc, &who.shape, 0);
    return GW_OK;
}

typedef struct link_export {
    route_query query;
    link_set *set;
    gw_box region;
    gw_link *links;
    uint32_t capacity, count;
} link_export;

static void export_region(link_export *work, uint32_t tile, uint32_t region)
{
    const walker *who = &work->query.who;
    const jump_table *table = work->query.table;
    const region_links *found = gw_links_from(who->system, work->set, tile, region);
    for (const kept_link *kept = found->links; kept < found->links + found->count; kept++) {
        nav_spot start = gw_nav_spot_in(who->map, tile, kept->from_polygon, kept->from);
        nav_spot end = {kept->to, kept->to_tile, kept->to_triangle};
        if (!box_overlaps(work->region, box_around(kept->from, 0)) ||
            gw_judge_island(who->params, nav_island_at(who->map, start),
                            nav_island_at(who->map, end)) != GW_REASON_NONE) {
            continue;
        }
        gw_link link = gw_plan_link(who, table, kept->from, kept->to);
        if (link.stage_count && work->count < work->capacity) {
            work->links[work->count] = link;
        }
        work->count += link.stage_count != 0;
    }
}

gw_result gw_jump_find_links(gw_jump_system *system, const gw_character_params *body,
                             const gw_stage_params *first, const gw_stage_params *second,
                             const gw_box *region, gw_link *links, uint32_t capacity,
                             uint32_t *count, gw_error *error)
{
    GW_REQUIRE(system);
    jump_table table;
    GW_TRY(read_table(body, first, second, &table, error));
    GW_TRY(region ? gw_check_box(region, "region", error) : GW_OK);
    GW_TRY(gw_check_buffer(links, capacity, 0, count, error));
    GW_TRY(gw_links_reserve(system, &table, error));
    gw_route_params params = GW_ROUTE_PARAMS_DEFAULT;
    link_export work = {.query = gw_route_query(system, &table, &params, 0, true),
                        .set = gw_links_for(system, &table),
                        .region = region ? *region : box_around(v3(0, 0, 0), 2 * GW_MAX_COORDINATE),
                        .links = links,
                        .capacity = links ? capacity : 0};
    gw_box near = box_grow(work.region, MAX_NAVMESH_ERROR);
    for (uint32_t tile = 0; tile < system->map.extent; tile++) {
        const gw_navmesh *navmesh = system->map.tiles[tile].navmesh;
        for (uint32_t i = 0; navmesh && i < navmesh->region_count; i++) {
            if (box_overlaps(navmesh->regions[i].bounds, near)) {
                export_region(&work, tile, i);
            }
        }
    }
    return gw_check_buffer(links, capacity, work.count, count, error);
}

gw_result gw_jump_find_route(gw_jump_system *system, const gw_character_params *body,
                             const gw_stage_params *first, const gw_stage_params *second,
                             const gw_route_params *params, gw_vec3 from, gw_vec3 goal,
                             gw_route_info *info, gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(info);
    jump_table table;
    gw_route_params whole;
    GW_TRY(read_table(body, first, second, &table, error));
    GW_TRY(gw_params_read(gw_route_params_table(), params, &whole, error));
    GW_TRY(gw_check_vector(from, "from", error));
    GW_TRY(gw_check_vector(goal, "goal", error));
    GW_TRY(gw_search_reserve(&system->space->allocator, &system->search, whole.budget, error));
    GW_TRY(whole.jumps ? gw_links_reserve(system, &table, error) : GW_OK);
    route_query query = gw_route_query(system, &table, &whole, 0, true);
    *info = gw_search_route(system->search, &query, from, goal, whole.budget);
    system->search->is_for_game = true;
    return GW_OK;
}

gw_result gw_jump_get_route(const gw_jump_system *system, gw_route_point *points, uint32_t capacity,
                            uint32_t *count, gw_error *error)
{
    GW_REQUIRE(system);
    const route_search *search = system->search;
    if (!search || !search->is_for_game) {
        return gw_fail(error, GW_ERROR_NOT_FOUND, "system",
                       "holds no route: read it straight after gw_jump_find_route");
    }
    GW_TRY(gw_check_buffer(points, capacity, search->point_count, count, error));
    for (uint32_t i = 0; points && i < search->point_count; i++) {
        points[i] = search->points[i];
    }
    return GW_OK;
}
