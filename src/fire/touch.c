/* What flames touch. Damage and the forecasts share one test, so a forecast is what happens. */
#include "base/error.h"
#include "fire/side.h"
#include "fire/system.h"

#define TALLEST_FLAME 20.0f
#define LONGEST_FORECAST 3600.0f

/* A search for the first flame to touch a ball that may be anywhere from `from` to `to`. */
typedef struct touch_search {
    const gw_fire_system *system;
    gw_vec3 from, to;
    float radius;
    gw_fire_id only; /* If not 0, just this fire's burning flames count. */
    float within;    /* Seconds; it shrinks as flames are found. */
    bool found;
} touch_search;

/* The point of the search's segment nearest to the upright segment from `base` to `top`. */
static gw_vec3 nearest_to_column(const touch_search *search, gw_vec3 base, float top)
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

/* A point on the floor counts as above it; a ray that ended there would not know. */
static bool is_in_sight(const gw_space *space, gw_vec3 flame, gw_vec3 point)
{
    gw_vec3 clear;
    return gw_leave_surface(space, point, v3(0.0f, 0.0f, 0.0f), &clear) &&
           !gw_ray_is_blocked(space, flame, clear);
}

/* Seconds until the flame burns, or -1 if it will not, as far as its own times say. */
static float seconds_until(const touch_search *search, const fire_page *page,
                           const flame_record *flame)
{
    if (search->only) {
        return page->fire == search->only && flame->state == FLAME_BURNING ? 0.0f : -1.0f;
    }
    uint32_t now = fire_now(search->system, fire_at(search->system, page->fire));
    if (flame->state == FLAME_DEAD || flame->out <= now) {
        return -1.0f;
    }
    return (float)(max_u(flame->lit, now) - now) * moment_seconds(search->system);
}

static bool try_flame(void *context, fire_page *page, flame_record *flame)
{
    touch_search *search = context;
    const gw_fire_system *system = search->system;
    float delay = seconds_until(search, page, flame);
    if (delay < 0.0f || delay > search->within || (search->found && delay == search->within)) {
        return true;
    }
    const gw_fire_params *params = fire_params(system, page->fire);
    gw_vec3 base = flame->position;
    if (flame->part && !gw_waypoint_place(system, flame_waypoint(system, page, flame), &base)) {
        return true;
    }
    float top = base.y + max_f(params->flame_height - params->flame_radius, 0.0f);
    gw_vec3 point = nearest_to_column(search, base, top);
    float reach = TOUCH_RADII * params->flame_radius + search->radius;
    if (v3_distance_sq(point, v3(base.x, clamp_f(point.y, base.y, top), base.z)) > reach * reach ||
        (flame->state == FLAME_WAITING && !gw_route_is_open(system, page, flame)) ||
        !is_in_sight(system->space, base, point)) {
        return true;
    }
    search->found = true;
    search->within = delay;
    return delay > 0.0f;
}

static void search_flames(touch_search *search)
{
    float reach = TOUCH_RADII * search->system->widest_radius + search->radius;
    /* Wide by more than rounding, so that the box never decides: widest_radius is not saved. */
    gw_box box = box_of_segment(search->from, search->to);
    box = box_grow(box, reach + safe_margin(box.min) + safe_margin(box.max));
    box.min.y -= TALLEST_FLAME;
    gw_visit_flames(search->system, box, try_flame, search);
}

/* Where a fire that waits for the budget will go is unknown, so all of its reach counts. */
static void search_queue(touch_search *search)
{
    const gw_fire_system *system = search->system;
    float soonest = min_f(system->space->tick_seconds, search->within);
    for (uint32_t slot = 0; slot < system->fires.extent && soonest > 0.0f; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        if (!id || fire_at(system, id)->phase != FIRE_QUEUED) {
            continue;
        }
        const gw_fire_params *params = fire_params(system, id);
        gw_vec3 start = fire_at(system, id)->start;
        float steps = fire_at(system, id)->flags & FIRE_SINGLE ? 1.0f : (float)params->rings + 1.0f;
        float reach = 2.0f * params->flame_radius * steps + search->radius;
        if (v3_distance(nearest_to_column(search, start, start.y), start) <= reach) {
            search->found = true;
            search->within = soonest;
            return;
        }
    }
}

static float forecast(const gw_fire_system *system, const gw_vec3 *points, uint32_t count,
                      float radius, float seconds)
{
    touch_search search = {.system = system, .radius = radius, .within = seconds};
    for (uint32_t i = count > 1; i < count && system->fires.count; i++) {
        search.from = points[i ? i - 1 : 0];
        search.to = points[i];
        search_flames(&search);
        if (system->queued) {
            search_queue(&search);
        }
        if (search.found && search.within == 0.0f) {
            break;
        }
    }
    return search.found ? search.within : -1.0f;
}

bool gw_fire_threatens(const gw_fire_system *system, gw_vec3 point, float radius, float seconds)
{
    return forecast(system, &point, 1, radius, seconds) >= 0.0f;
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
    *delay = forecast(system, points, point_count, radius, seconds);
    return GW_OK;
}

gw_result gw_fire_forecast_point(const gw_fire_system *system, gw_vec3 point, float radius,
                                 float seconds, float *delay, gw_error *error)
{
    GW_TRY(gw_check_vector(point, "point", error));
    return gw_fire_forecast_path(system, &point, 1, radius, seconds, delay, error);
}

/* Targets are marked first and reported by slot, since the space visits them in no set order. */
typedef struct burning_targets {
    gw_fire_system *system;
    gw_fire_id fire;
    uint32_t first_word, end_word;
} burning_targets;

static void mark_if_touched(void *context, gw_target_id id, gw_vec3 position,
                            const gw_target_params *params)
{
    burning_targets *targets = context;
    if (!(params->team & fire_params(targets->system, targets->fire)->teams)) {
        return;
    }
    touch_search search = {targets->system, position, position, params->radius,
                           targets->fire,   0.0f,     false};
    search_flames(&search);
    if (search.found) {
        uint32_t word = slot_of(id) / 32;
        targets->system->target_marks[word] |= 1u << slot_of(id) % 32;
        targets->first_word = min_u(targets->first_word, word);
        targets->end_word = max_u(targets->end_word, word + 1);
    }
}

void gw_hurt_targets(gw_fire_system *system, gw_fire_id id)
{
    const gw_space *space = system->space;
    const fire_record *fire = fire_at(system, id);
    const gw_fire_params *params = fire_params(system, id);
    uint32_t interval = max_u(space_ticks(space, params->damage_interval), 1);
    if (params->damage <= 0.0f || (system->tick - fire->first_tick) % interval) {
        return;
    }
    gw_box reach = box_grow(fire->bounds, TOUCH_RADII * params->flame_radius);
    reach.max.y += params->flame_height;
    burning_targets targets = {system, id, GW_NO_INDEX, 0};
    gw_visit_targets(space, reach, mark_if_touched, &targets);

    gw_event event = {.type = GW_EVENT_DAMAGE,
                      .source = id,
                      .index = GW_CAUSE_FIRE,
                      .amount = params->damage * (float)interval / (float)space->config.tick_rate};
    for (uint32_t word = targets.first_word; word < targets.end_word; word++) {
        uint32_t slot = 32 * word;
        for (uint32_t marks = system->target_marks[word]; marks; marks >>= 1, slot++) {
            if (marks & 1u) {
                event.subject = pool_id_at(&space->targets, slot);
                event.position = *space_target_position(space, event.subject);
                gw_events_push(&system->events, &event);
            }
        }
        system->target_marks[word] = 0;
    }
}
