/* Forecasts. Flames that have a place use the test of damage, and reach.c bounds all the others. */
#include "fire/forecast.h"

#include "base/error.h"

#define LONGEST_FORECAST 3600.0f
/* Fire that has no place yet is forecast for pieces of a path that are at most this long. */
#define LONGEST_PIECE 2.0f

/* A search for the first flame to touch a ball that may be anywhere from `from` to `to`. */
typedef struct forecast_search {
    const gw_fire_system *system;
    gw_changes changes;
    flame_sight sight;
    gw_vec3 from, to;
    gw_box places; /* Where the flames stand that may touch it. */
    float radius;
    bool is_rough; /* Any flame will do, and a front counts one step further. */
    float within;  /* Seconds; it shrinks as flames are found. */
    bool found;
} forecast_search;

/* The point of the search's segment nearest to the upright segment from `base` to `top`. */
static gw_vec3 nearest_to_column(const forecast_search *search, gw_vec3 base, float top)
{
    gw_vec3 way = v3_sub(search->to, search->from);
    float level_sq = way.x * way.x + way.z * way.z;
    float length_sq = level_sq + way.y * way.y;
    if (length_sq < 1e-12f) {
        return search->from;
    }
    gw_vec3 off = v3_sub(base, search->from);
    float along = clamp_f((off.x * way.x + off.z * way.z) / max_f(level_sq, 1e-12f), 0.0f, 1.0f);
    off.y = clamp_f(search->from.y + way.y * along, base.y, top) - search->from.y;
    return v3_mad(search->from, way, clamp_f(v3_dot(off, way) / length_sq, 0.0f, 1.0f));
}

/* Seconds until the flame burns, or -1 if it will not, as far as its own times say. */
static float seconds_until(const gw_fire_system *system, const fire_page *page,
                           const flame_record *flame)
{
    uint32_t now = fire_now(system, fire_at(system, page->fire));
    if (flame->state == FLAME_DEAD || flame->out <= now) {
        return -1.0f;
    }
    return (float)(max_u(flame->lit, now) - now) * moment_seconds(system);
}

static bool will_light(const forecast_search *search, const fire_page *page,
                       const flame_record *flame)
{
    const gw_fire_system *system = search->system;
    return gw_route_is_open(system, page, flame,
                            fire_at(system, page->fire)->flags & FIRE_DISTURBED ||
                                gw_changes_disturb(system, &search->changes, page->fire));
}

static bool try_flame(void *context, const fire_page *page, const flame_record *flame)
{
    forecast_search *search = context;
    const gw_fire_system *system = search->system;
    float delay = seconds_until(system, page, flame);
    gw_vec3 base;
    if (delay < 0.0f || delay > search->within || (search->found && delay == search->within) ||
        !gw_flame_base(system, page, flame, &base)) {
        return true;
    }
    const gw_fire_params *params = fire_params(system, page->fire);
    float top = base.y + flame_column(params, flame);
    gw_vec3 point = nearest_to_column(search, base, top);
    float reach = TOUCH_RADII * flame_radius(params, flame) + search->radius;
    reach += search->is_rough && flame->untried & (TRY_GRASS | TRY_OIL)
                 ? 2.0f * params->flame_radius
                 : 0.0f;
    if (v3_distance_sq(point, v3(base.x, clamp_f(point.y, base.y, top), base.z)) > reach * reach ||
        !gw_flame_sees(&search->sight, base, point) ||
        (flame->state == FLAME_WAITING && !will_light(search, page, flame))) {
        return !gw_sight_gives_up(&search->sight, box_of_segment(search->from, search->to),
                                  search->places);
    }
    search->found = true;
    search->within = delay;
    return delay > 0.0f && !search->is_rough;
}

static void search_flames(forecast_search *search)
{
    const gw_fire_system *system = search->system;
    gw_box swept = box_grow(box_of_segment(search->from, search->to), search->radius);
    gw_box places = {v3(1.0f, 1.0f, 1.0f), v3(0.0f, 0.0f, 0.0f)};
    bool any = false;
    search->sight.has_asked = false;
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        const fire_record *fire = fire_at(system, id);
        if (!id || !(fire->burning | fire->waiting)) {
            continue;
        }
        const gw_fire_params *params = fire_params(system, id);
        gw_box near =
            box_grow(touching(params, swept),
                     search->is_rough && fire->fronts ? 2.0f * params->flame_radius : 0.0f);
        if (box_overlaps(near, fire->bounds)) {
            near = box_common(near, fire->bounds);
            places = any ? box_union(places, near) : near;
            any = true;
            search->sight.has_asked |= (fire->flags & FIRE_RIDES) != 0;
        }
    }
    search->places = places;
    gw_visit_flames(system, places, try_flame, search);
}

static void take_sooner(forecast_search *search, float delay)
{
    if (delay >= 0.0f && delay <= search->within) {
        search->found = true;
        search->within = delay;
    }
}

static float unplaced_delay(const forecast_search *search, gw_box box, bool grows, bool asks_others)
{
    const gw_fire_system *system = search->system;
    float own = grows ? gw_fire_forecast_box(system, box, search->within, ~0u) : -1.0f;
    float other =
        asks_others ? system->other_forecast(system->other_context, box, search->within) : -1.0f;
    return own < 0.0f || (other >= 0.0f && other < own) ? other : own;
}

/* A box's bound holds for all that is in it, so halving a long segment soon rules most of it out.
 */
static void search_unplaced(forecast_search *search, gw_vec3 from, gw_vec3 to, bool grows,
                            bool asks_others)
{
    gw_box box = box_grow(box_of_segment(from, to), search->radius);
    float delay = unplaced_delay(search, box, grows, asks_others);
    if (delay < 0.0f || (search->found && delay >= search->within)) {
        return;
    }
    if (v3_distance(from, to) <= max_f(LONGEST_PIECE, search->radius)) {
        take_sooner(search, delay);
        return;
    }
    gw_vec3 middle = v3_lerp(from, to, 0.5f);
    search_unplaced(search, from, middle, grows, asks_others);
    search_unplaced(search, middle, to, grows, asks_others);
}

static float forecast(const gw_fire_system *system, const gw_vec3 *points, uint32_t count,
                      float radius, float seconds, bool asks_others)
{
    if (!system->fires.count && !asks_others) {
        return -1.0f;
    }
    forecast_search search = {.system = system,
                              .changes = gw_changes_peek(system->space, &system->cursor),
                              .sight.query = flame_query(system->space),
                              .radius = radius,
                              .within = seconds};
    bool grows = false;
    for (uint32_t slot = 0; slot < system->fires.extent && !grows; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        grows = id && gw_fire_may_grow(system, &search.changes, id);
    }
    for (uint32_t i = count > 1; i < count && !(search.found && search.within == 0.0f); i++) {
        search.from = points[i ? i - 1 : 0];
        search.to = points[i];
        search_flames(&search);
        if ((grows || asks_others) && !(search.found && search.within == 0.0f)) {
            search_unplaced(&search, search.from, search.to, grows, asks_others);
        }
    }
    return search.found ? search.within : -1.0f;
}

bool gw_fire_threatens(const gw_fire_system *system, gw_vec3 point, float radius, float seconds)
{
    forecast_search search = {.system = system,
                              .changes = gw_changes_peek(system->space, &system->cursor),
                              .sight.query = flame_query(system->space),
                              .from = point,
                              .to = point,
                              .radius = radius,
                              .is_rough = true,
                              .within = seconds};
    search_flames(&search);
    return search.found ||
           (system->queued && gw_plans_threaten(system, box_around(point, radius), seconds));
}

float gw_fire_forecast(const gw_fire_system *system, gw_vec3 point, float radius, float seconds)
{
    return forecast(system, &point, 1, radius, seconds, false);
}

gw_result gw_fire_forecast_path(const gw_fire_system *system, const gw_vec3 *points,
                                uint32_t point_count, float radius, float seconds, float *delay,
                                gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(delay);
    if (point_count > GW_MAX_FIRE_PATH_POINTS) {
        return gw_fail(error, GW_ERROR_LIMIT, "point_count", "is %u, and the limit is %u",
                       point_count, GW_MAX_FIRE_PATH_POINTS);
    }
    for (uint32_t i = 0; i < point_count; i++) {
        GW_REQUIRE(points);
        GW_TRY(gw_check_vector(points[i], "points", error));
    }
    GW_TRY(gw_check_range(radius, 0.0f, 50.0f, "radius", error));
    GW_TRY(gw_check_range(seconds, 0.0f, LONGEST_FORECAST, "seconds", error));
    *delay = forecast(system, points, point_count, radius, seconds, system->other_forecast != NULL);
    return GW_OK;
}

gw_result gw_fire_forecast_point(const gw_fire_system *system, gw_vec3 point, float radius,
                                 float seconds, float *delay, gw_error *error)
{
    GW_TRY(gw_check_vector(point, "point", error));
    return gw_fire_forecast_path(system, &point, 1, radius, seconds, delay, error);
}

static void visit_page(const gw_fire_system *system, const fire_page *page, gw_box box,
                       float seconds, gw_fire_hazard_visitor *visit, void *context)
{
    const gw_fire_params *params = fire_params(system, page->fire);
    uint32_t now = fire_now(system, fire_at(system, page->fire));
    for (const flame_record *flame = page->flames; flame < page->flames + page->flame_count;
         flame++) {
        gw_fire_hazard hazard = {.fire = page->fire,
                                 .teams = params->teams,
                                 .radius = TOUCH_RADII * flame_radius(params, flame),
                                 .height = flame_column(params, flame),
                                 .delay = seconds_until(system, page, flame),
                                 .remaining = (float)(flame->out - now) * moment_seconds(system),
                                 .damage = params->damage};
        if (hazard.delay >= 0.0f && hazard.delay <= seconds &&
            gw_flame_base(system, page, flame, &hazard.position) &&
            box_overlaps(box_grow(box, hazard.radius),
                         (gw_box){hazard.position, v3_raised(hazard.position, hazard.height)})) {
            visit(context, &hazard);
        }
    }
}

void gw_fire_visit_hazards(const gw_fire_system *system, gw_box box, float seconds,
                           gw_fire_hazard_visitor *visit, void *context)
{
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        if (!id || !box_overlaps(
                       box, touched_from(fire_params(system, id), fire_at(system, id)->bounds))) {
            continue;
        }
        for (const fire_page *page = page_or_end(system, fire_at(system, id)->first_page); page;
             page = page_or_end(system, page->next)) {
            visit_page(system, page, box, seconds, visit, context);
        }
    }
}
