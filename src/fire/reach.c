/*
 * How soon fire that has no place yet can reach a box: a bound from below, so never late.
 *
 * A plan that waits for the budget is bounded by its pattern's reach and pace. Beyond its plan a
 * fire moves only by fronts, and no step of theirs beats its spread_law, so the law bounds the way
 * from each front to the box. Oil is much faster than grass or fuel, so it counts only within its
 * slicks, which are short cuts. The bound does not know of walls, water or bare ground on the way,
 * but it does ask that something by the box can burn.
 */
#include "fire/forecast.h"
#include "fire/plan.h"

/* In square metres. */
#define LARGEST_GRID_SEARCH 150.0f

/* A question about one fire, or about one that is yet to be lit. */
typedef struct reach_query {
    const gw_fire_system *system;
    const gw_fire_params *params;
    gw_fire_weather weather;
    gw_box goal;     /* Where a flame must stand to touch the box. */
    spread_law slow; /* It bounds grass and fuel, */
    spread_law any;  /* and this one oil too. */
    uint32_t slick_count;
    gw_box slicks[MAX_SLICKS];
    float onward[MAX_SLICKS]; /* The least seconds from anywhere in each slick to the goal. */
} reach_query;

static float gap_between(gw_box a, gw_box b)
{
    return v3_length(box_gap(a, b));
}

/* A law that allows all that either does. */
static spread_law either_law(spread_law a, spread_law b)
{
    if (a.speed <= 0.0f || b.speed <= 0.0f) {
        return a.speed <= 0.0f ? b : a;
    }
    spread_law faster = a.speed >= b.speed ? a : b;
    faster.speed = max_f(faster.speed, min_f(a.speed, b.speed) + v3_distance(a.drift, b.drift));
    return faster;
}

static float top_speed(const spread_law *law)
{
    return law->speed + v3_length(law->drift);
}

static float seconds_between(const spread_law *law, gw_box from, gw_box to)
{
    float gap = gap_between(from, to);
    if (gap == 0.0f || law->speed <= 0.0f) {
        return gap == 0.0f ? 0.0f : INFINITY;
    }
    gw_box ways = {v3_sub(to.min, from.max), v3_sub(to.max, from.min)};
    gw_vec3 way = v3_lerp(ways.min, ways.max, 0.5f);
    return max_f(gap / top_speed(law), gw_spread_seconds(law, way, v3_distance(way, ways.max)));
}

static gw_box within_oil_link(gw_box box, float reach)
{
    return (gw_box){oil_box(box.min, reach).min, oil_box(box.max, reach).max};
}

/* The furthest that a front's next flame can be from it, in metres. */
static float longest_stride(const gw_fire_params *params)
{
    return max_f(3.0f * params->flame_radius + params->step_height,
                 max_f(LONGEST_FUEL_STEP, 4.0f * params->flame_radius));
}

/* Dijkstra's search from the goal over the slicks. */
static void find_short_cuts(reach_query *query, float within)
{
    gw_box range =
        box_grow(query->goal, top_speed(&query->any) * within + longest_stride(query->params));
    uint32_t count = 0;
    for (uint32_t i = 0; i < query->system->slick_count; i++) {
        if (gw_slick_bounds(query->system, i, &query->slicks[count]) &&
            box_overlaps(range, query->slicks[count])) {
            query->onward[count] = seconds_between(&query->slow, query->slicks[count], query->goal);
            count++;
        }
    }
    query->slick_count = count;
    /* Off the oil it is the fire's own flames that light the next slick, from further away. */
    float link = query->slow.speed > 0.0f ? oil_reach(query->params, &(flame_record){0}) : OIL_LINK;
    for (uint32_t done = 0, round = 0; round < count; round++) {
        uint32_t nearest = GW_NO_INDEX;
        for (uint32_t i = 0; i < count; i++) {
            if (!(done >> i & 1u) &&
                (nearest == GW_NO_INDEX || query->onward[i] < query->onward[nearest])) {
                nearest = i;
            }
        }
        done |= 1u << nearest;
        gw_box entry = within_oil_link(query->slicks[nearest], link);
        for (uint32_t i = 0; i < count; i++) {
            query->onward[i] =
                min_f(query->onward[i], query->onward[nearest] +
                                            seconds_between(&query->slow, query->slicks[i], entry));
        }
    }
}

static void aim_query(reach_query *query, const gw_fire_params *params, gw_box box)
{
    const gw_fire_system *system = query->system;
    query->params = params;
    query->goal = touching(params, box);
    query->slow = gw_grass_law(&query->weather);
    if (system->has_fuel) {
        query->slow = either_law(query->slow, gw_fuel_law(system, &query->weather, params->wind));
    }
    spread_law oil = {.speed = system->slick_count ? system->params.oil_speed : 0.0f};
    query->any = either_law(query->slow, oil);
    query->slick_count = 0;
}

/* The least seconds from a flame that lights anywhere in `from` to one in the goal. */
static float seconds_from(const reach_query *query, gw_box from)
{
    float least = seconds_between(&query->slow, from, query->goal);
    if (!query->slick_count) {
        return least;
    }
    gw_box lights = within_oil_link(from, oil_reach(query->params, &(flame_record){0}));
    for (uint32_t i = 0; i < query->slick_count; i++) {
        least = min_f(least,
                      query->onward[i] + seconds_between(&query->slow, lights, query->slicks[i]));
    }
    return max_f(least, seconds_between(&query->any, from, query->goal));
}

static bool can_burn(const reach_query *query, gw_box box)
{
    const gw_fire_system *system = query->system;
    if (gw_oil_lies_in(system, box) || gw_fuel_lies_in(system, box_grow(box, 0.1f))) {
        return true;
    }
    /* A flame in grass may stand most of a step from the tufts that drew it. */
    return query->weather.grass_burns &&
           system->meadow.grows_in(
               system->meadow.context,
               box_grow(box, query->params->flame_radius + query->params->step_height));
}

static bool feeds(const gw_fire_system *system)
{
    return system->has_fuel || system->slick_count || gw_weather(system).grass_burns;
}

static bool plan_is_open(const gw_fire_system *system, const gw_changes *changes, gw_fire_id id)
{
    return fire_at(system, id)->phase == FIRE_QUEUED ||
           (gw_changes_disturb(system, changes, id) && gw_stalls_have_opened(system, id));
}

bool gw_fire_may_grow(const gw_fire_system *system, const gw_changes *changes, gw_fire_id id)
{
    const fire_record *fire = fire_at(system, id);
    return fire->fronts || fire->phase == FIRE_QUEUED || (fire->waiting && feeds(system)) ||
           gw_changes_disturb(system, changes, id);
}

/* The most metres that a step of the fire's plan can cover, on the most flammable ground. */
static float longest_step(const gw_fire_system *system, gw_fire_id id)
{
    const gw_fire_params *params = fire_params(system, id);
    float flammability = 0.0f;
    for (uint32_t i = 0; i < GW_MAX_MATERIALS; i++) {
        flammability = max_f(flammability, system->flammability[i]);
    }
    float thrown = v3_length_sq(fire_at(system, id)->velocity) > 0.0f ? params->throw_bias : 0.0f;
    float bias = WIND_BIAS * v3_length(params->wind) + thrown + params->downhill_bias;
    float length = 2.0f * params->flame_radius * flammability * (1.0f + min_f(bias, MOST_BIAS));
    return params->pattern == GW_FIRE_FLOOD
               ? length
               : v3_length(v3(length + params->flame_radius, params->step_height + 0.3f, 0.0f));
}

/* For a fire whose plan is not finished. Sets `*area` around all that the plan could reach. */
static float seconds_by_plan(const reach_query *query, gw_fire_id id, gw_box *area)
{
    const gw_fire_system *system = query->system;
    const fire_record *fire = fire_at(system, id);
    const gw_fire_params *params = query->params;
    gw_box root = box_around(fire->start, params->search_radius);
    root.min.y -= LONGEST_DRIP;
    const fire_page *first = page_or_end(system, fire->first_page);
    if (first && first->serial == 0 && first->waypoint_count && !first->waypoints[0].part) {
        /* The first waypoints lead from the impact to its ground. */
        root = box_around(fire->start, 0.0f);
        for (uint32_t i = 0; i < min_u(first->waypoint_count, 3); i++) {
            root = box_union(root, box_around(first->waypoints[i].point, 0.0f));
        }
    }
    float step = max_f(longest_step(system, id), 1e-3f);
    float rings = (float)params->rings;
    bool floods = params->pattern == GW_FIRE_FLOOD;
    float most = floods ? rings * params->stretch + 1.0f : rings + 1.0f;
    *area = box_grow(root, most * step);
    float cost = gap_between(root, query->goal) / step;
    if (cost > most) {
        return INFINITY;
    }
    float ring = floods && cost > rings ? rings + (cost - rings) / 3.0f : cost;
    return (ring - 2.0f) * params->ring_delay -
           (float)fire_now(system, fire) * moment_seconds(system);
}

typedef struct front_search {
    const reach_query *query;
    gw_fire_id fire;
    bool all_wake; /* The level has changed, so every burning flame may look for fuel again. */
    uint32_t now;
    float least;
} front_search;

static bool try_front(void *context, const fire_page *page, const flame_record *flame)
{
    front_search *search = context;
    if (page->fire != search->fire || !(flame->untried || flame->state == FLAME_WAITING ||
                                        (search->all_wake && is_alight(flame)))) {
        return true;
    }
    const reach_query *query = search->query;
    const fire_record *fire = fire_at(query->system, page->fire);
    gw_box place = {flame->position, flame->position};
    gw_vec3 origin = fire->flags & FIRE_TRAIL ? flame->position : fire->start;
    if (flame->spread < GW_NO_SPREAD_LIMIT &&
        gap_between(box_around(origin, 0.0f), query->goal) >
            flame->spread + v3_distance(origin, flame->position)) {
        return true;
    }
    float lit = (float)((double)flame->lit - search->now) * moment_seconds(query->system);
    if (lit + gap_between(place, query->goal) / top_speed(&query->any) >= search->least) {
        return true;
    }
    float seconds = lit + seconds_from(query, place);
    /* However long ago it lit, its next flames light from now on, and within one step. */
    if (seconds < search->least && lit < 0.0f) {
        seconds =
            max_f(seconds, seconds_from(query, box_grow(place, longest_stride(query->params))));
    }
    search->least = min_f(search->least, seconds);
    return search->least > 0.0f;
}

/* At most `within`. It looks in `range` alone: through the grid when that is small, and else
 * through the fire's pages. */
static float seconds_by_fronts(const reach_query *query, gw_fire_id id, gw_box range, float within,
                               bool all_wake)
{
    const gw_fire_system *system = query->system;
    const fire_record *fire = fire_at(system, id);
    front_search search = {query, id, all_wake, fire_now(system, fire), within};
    range = box_common(range, fire->bounds);
    if ((range.max.x - range.min.x) * (range.max.z - range.min.z) < LARGEST_GRID_SEARCH) {
        gw_visit_flames(system, range, try_front, &search);
        return search.least;
    }
    for (const fire_page *page = page_or_end(system, fire->first_page); page && search.least > 0.0f;
         page = page_or_end(system, page->next)) {
        for (uint32_t lane = 0; page->due != NEVER && lane < page->flame_count; lane++) {
            if (box_contains(range, box_around(page->flames[lane].position, 0.0f))) {
                try_front(&search, page, &page->flames[lane]);
            }
        }
    }
    return search.least;
}

static float seconds_for_fire(reach_query *query, const gw_changes *changes, gw_fire_id id,
                              float within)
{
    const gw_fire_system *system = query->system;
    gw_box area = fire_at(system, id)->bounds;
    bool is_open = plan_is_open(system, changes, id);
    float by_plan = is_open ? seconds_by_plan(query, id, &area) : INFINITY;

    gw_box range =
        box_grow(query->goal, top_speed(&query->any) * within + longest_stride(query->params));
    if (query->any.speed <= 0.0f || !box_overlaps(range, area)) {
        return by_plan;
    }
    find_short_cuts(query, within);
    float least =
        seconds_by_fronts(query, id, range, within, gw_changes_disturb(system, changes, id));
    least = min_f(least, is_open ? seconds_from(query, area) : INFINITY);
    return least < min_f(within, by_plan) && can_burn(query, query->goal) ? least : by_plan;
}

/* Flames that have no place yet do not burn now, so the answer is never 0. */
static float as_forecast(float least, float seconds)
{
    least = max_f(0.999f * least - 1e-3f, 1e-6f);
    return least <= seconds ? least : -1.0f;
}

float gw_fire_forecast_box(const gw_fire_system *system, gw_box box, float seconds, uint32_t teams)
{
    gw_changes changes = gw_changes_peek(system->space, &system->cursor);
    reach_query query;
    query.system = system;
    query.weather = gw_weather(system);
    float least = INFINITY;
    for (uint32_t slot = 0; slot < system->fires.extent && least > 0.0f; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        if (id && fire_params(system, id)->teams & teams &&
            gw_fire_may_grow(system, &changes, id)) {
            aim_query(&query, fire_params(system, id), box);
            least = min_f(least, seconds_for_fire(&query, &changes, id,
                                                  min_f(least, 1.002f * seconds + 0.01f)));
        }
    }
    return as_forecast(least, seconds);
}

bool gw_plans_threaten(const gw_fire_system *system, gw_box box, float seconds)
{
    reach_query query;
    query.system = system;
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        if (id && fire_at(system, id)->phase == FIRE_QUEUED) {
            gw_box area;
            query.params = fire_params(system, id);
            query.goal = touching(query.params, box);
            if (seconds_by_plan(&query, id, &area) <= seconds) {
                return true;
            }
        }
    }
    return false;
}

float gw_fire_forecast_from(const gw_fire_system *system, gw_box source, gw_box box, float seconds)
{
    const gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    reach_query query;
    query.system = system;
    query.weather = gw_weather(system);
    aim_query(&query, &params, box);
    if (query.any.speed <= 0.0f ||
        seconds_between(&query.any, source, query.goal) > seconds + 0.01f ||
        !can_burn(&query, box_grow(source, SPOT_SPACING)) || !can_burn(&query, query.goal)) {
        return -1.0f;
    }
    find_short_cuts(&query, seconds + 0.01f);
    return as_forecast(seconds_from(&query, source), seconds);
}
