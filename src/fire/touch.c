/* What flames touch, and the damage that they deal. */
#include "fire/system.h"

/* A line of sight ends this far, in metres, from the surface of a shape that may rest on a floor.
 */
#define SKIN 0.02f
#define MANY_MISSES 48u

static uint32_t eye_for(flame_sight *sight, gw_vec3 point)
{
    for (uint32_t i = 0; i < min_u(sight->points_seen, 2); i++) {
        if (v3_distance_sq(sight->points[i], point) == 0.0f) {
            return i;
        }
    }
    uint32_t slot = sight->points_seen++ % 2;

    sight->points[slot] = point;
    sight->is_wedged[slot] =
        !gw_clear_point(&sight->query, point, v3(0.0f, 0.0f, 0.0f), &sight->eyes[slot]);
    return slot;
}

bool gw_flame_sees(flame_sight *sight, gw_vec3 flame, gw_vec3 point)
{
    uint32_t slot = eye_for(sight, point);
    if (!sight->is_wedged[slot] &&
        !gw_occluders_block(&sight->occluders, flame, sight->eyes[slot])) {
        if (!gw_query_ray_blocked(&sight->query, flame, sight->eyes[slot])) {
            return true;
        }
        gw_occluders_learn(&sight->occluders, &sight->query, sight->eyes[slot], flame);
    }
    sight->misses++;
    return false;
}

bool gw_sight_gives_up(flame_sight *sight, gw_box points, gw_box places)
{
    if (sight->misses < MANY_MISSES || sight->has_asked) {
        return false;
    }
    sight->has_asked = true;
    /* An eye stands off the surface that its point is on, and on top of a decal. */
    gw_box eyes =
        box_grow(points, 0.02f + 17.0f * max_f(safe_margin(points.min), safe_margin(points.max)));
    return gw_occluders_hide(&sight->occluders, &sight->query, eyes, places);
}

bool gw_flame_base(const gw_fire_system *system, const fire_page *page, const flame_record *flame,
                   gw_vec3 *base)
{
    *base = flame->position;
    return !flame->part || gw_waypoint_place(system, flame_waypoint(system, page, flame), base);
}

/* A search for the flames that touch one thing. */
typedef struct touch_search {
    const gw_fire_system *system;
    gw_thing thing;
    gw_vec3 center;
    float ball_radius; /* Of a thing that is a sphere, or else -1. */
    bool is_mesh;      /* Its centre may lie anywhere, even underground. */
    bool is_convex;    /* Its centre lies in it. */
    flame_sight sight;
    gw_box points, places; /* Where lines of sight end, and where the flames stand. */
} touch_search;

/*
 * A shape may poke through a thin wall, so the flame must reach its centre: in a straight line, or
 * by way of the point that it touches.
 */
static bool reaches_thing(touch_search *search, gw_vec3 base, float column, float reach)
{
    gw_vec3 axis = v3(base.x, clamp_f(search->center.y, base.y, base.y + column), base.z);
    float to_center = reach + max_f(search->ball_radius, 0.0f);
    bool holds_center = v3_distance_sq(axis, search->center) <= to_center * to_center;
    if (holds_center && search->is_convex && gw_flame_sees(&search->sight, base, search->center)) {
        return true;
    }
    if (search->ball_radius >= 0.0f) {
        return false;
    }
    gw_vec3 touched;
    gw_capsule line = {base, v3_raised(base, column), 0.0f};
    if (gw_thing_distance(search->system->space, search->thing, &line, reach, &touched) > reach) {
        return false;
    }
    if (!search->is_mesh && gw_flame_sees(&search->sight, base, search->center)) {
        return true;
    }
    gw_vec3 toward = v3_sub(search->is_mesh ? base : search->center, touched);
    touched = v3_mad(touched, toward, SKIN / max_f(v3_length(toward), SKIN));
    return !gw_query_ray_blocked(&search->sight.query, base, touched) &&
           (search->is_mesh || gw_flame_sees(&search->sight, touched, search->center));
}

static bool flame_touches(touch_search *search, const fire_page *page, const flame_record *flame)
{
    const gw_fire_params *params = fire_params(search->system, page->fire);
    gw_vec3 base;
    return gw_flame_base(search->system, page, flame, &base) &&
           reaches_thing(search, base, flame_column(params, flame),
                         TOUCH_RADII * flame_radius(params, flame));
}

static bool gives_up(touch_search *search)
{
    return gw_sight_gives_up(&search->sight, search->points, search->places);
}

static void begin_search(touch_search *search, const gw_fire_system *system, gw_thing thing)
{
    const gw_space *space = system->space;
    const gw_proxy *proxy = space_proxy(space, thing);
    bool takes_shape =
        thing.kind == GW_THING_TARGET &&
        ((const gw_target *)pool_find(&space->pools[thing.kind], thing.id))->takes_shape;
    const gw_shape *shape =
        &space_proxy(space, takes_shape ? space_target_owner(space, thing.id) : thing)->shape;

    search->system = system;
    search->thing = thing;
    search->center = shape->hulls ? v3_lerp(proxy->bounds.min, proxy->bounds.max, 0.5f)
                                  : space_pose(space, thing)->position;

    search->is_mesh = shape->triangles != NULL;
    search->is_convex = !shape->triangles && !shape->hulls;
    search->ball_radius =
        search->is_convex && shape->primitive == GW_SHAPE_SPHERE ? shape->half.x : -1.0f;
    search->sight.query = flame_query(space);
    search->sight.query.ignore[0] =
        thing.kind == GW_THING_TARGET ? space_target_owner(space, thing.id) : thing;
    search->sight.occluders.added = search->sight.points_seen = search->sight.misses = 0;
    search->sight.has_asked = false;
    search->points = search->ball_radius >= 0.0f ? box_around(search->center, 0.0f) : proxy->bounds;
    search->places = no_box();
}

/* Widens the search to where the fire's flames that may touch the thing stand. */
static void include_fire(touch_search *search, gw_fire_id id)
{
    const fire_record *fire = fire_at(search->system, id);
    gw_box box = touching(fire_params(search->system, id),
                          space_proxy(search->system->space, search->thing)->bounds);
    search->places = box_union(search->places, box_common(box, fire->bounds));
    /* A flame on a part that has moved since the last step may be outside its fire's bounds. */
    search->sight.has_asked |= (fire->flags & FIRE_RIDES) != 0;
}

uint32_t gw_fire_slots(const gw_fire_system *system)
{
    return system->fires.extent;
}

bool gw_fire_reach(const gw_fire_system *system, uint32_t slot, gw_box *box)
{
    gw_fire_id id = pool_id_at(&system->fires, slot);
    if (!id || !fire_at(system, id)->burning) {
        return false;
    }
    *box = touched_from(fire_params(system, id), fire_at(system, id)->bounds);
    return true;
}

/* A search among all fires. The one in the lowest slot wins, with its greatest spread. */
typedef struct cause_search {
    touch_search touch;
    uint32_t team;
    bool any_will_do;
    gw_fire_cause cause; /* Its fire is 0 until one is found. */
} cause_search;

static bool try_as_cause(void *context, const fire_page *page, const flame_record *flame)
{
    cause_search *search = context;
    gw_fire_cause *best = &search->cause;
    bool would_win = !best->source || slot_of(page->fire) < slot_of(best->source) ||
                     (page->fire == best->source && flame->spread > best->spread);
    if (flame->state != FLAME_BURNING || !would_win) {
        return true;
    }
    uint32_t teams = fire_params(search->touch.system, page->fire)->teams;
    if (!(teams & search->team)) {
        return true;
    }
    if (flame_touches(&search->touch, page, flame)) {
        *best = (gw_fire_cause){GW_CAUSE_FIRE, page->fire, teams, max_f(flame->spread, 0.0f)};
        return !search->any_will_do;
    }
    return !gives_up(&search->touch);
}

bool gw_fire_touches(const gw_fire_system *system, gw_thing thing, uint32_t team,
                     gw_fire_cause *cause)
{
    cause_search search;
    search.team = team;
    search.any_will_do = !cause;
    search.cause = (gw_fire_cause){0};
    begin_search(&search.touch, system, thing);
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        gw_box reach;
        if (gw_fire_reach(system, slot, &reach) && fire_params(system, id)->teams & team &&
            box_overlaps(reach, space_proxy(system->space, thing)->bounds)) {
            include_fire(&search.touch, id);
        }
    }
    gw_visit_flames(system, search.touch.places, try_as_cause, &search);
    if (cause && search.cause.source) {
        *cause = search.cause;
    }
    return search.cause.source != 0;
}

/* A search for the first moment at which one fire touches a thing. */
typedef struct moment_search {
    touch_search touch;
    uint32_t now;
    uint32_t lit; /* The earliest of the flames that touch it, but not before `now`; or NEVER. */
} moment_search;

static bool try_for_moment(void *context, const fire_page *page, const flame_record *flame)
{
    moment_search *search = context;
    uint32_t lit = max_u(flame->lit, search->now);
    if (lit >= search->lit) {
        return true;
    }
    if (flame_touches(&search->touch, page, flame)) {
        search->lit = lit;
        return lit > search->now;
    }
    return !gives_up(&search->touch);
}

/* Targets are marked first and reported by slot, since the space visits them in no set order. */
typedef struct burning_targets {
    gw_fire_system *system;
    gw_fire_id fire;
    uint32_t first_word, end_word;
    bool is_sorted;
} burning_targets;

static void mark_if_touched(void *context, gw_target_id id, gw_vec3 position,
                            const gw_target_params *params)
{
    (void)position;
    burning_targets *targets = context;
    gw_fire_system *system = targets->system;
    bool is_spared = fire_at(system, targets->fire)->flags & FIRE_TRAIL &&
                     system->spared_by_trails &&
                     system->spared_by_trails(system->spared_context, id);
    if (is_spared || !(params->team & fire_params(system, targets->fire)->teams)) {
        return;
    }
    if (!targets->is_sorted) {
        gw_sort_own_flames(system, targets->fire);
        targets->is_sorted = true;
    }
    moment_search search;
    search.now = fire_now(system, fire_at(system, targets->fire));
    search.lit = NEVER;
    begin_search(&search.touch, system, thing_of(GW_THING_TARGET, id));
    include_fire(&search.touch, targets->fire);
    gw_visit_own_flames(system, search.touch.places, try_for_moment, &search);
    if (search.lit != NEVER) {
        uint32_t word = slot_of(id) / 32;
        system->target_marks[word] |= 1u << slot_of(id) % 32;
        system->target_moments[slot_of(id)] = (uint8_t)(search.lit - search.now);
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
    burning_targets targets = {system, id, GW_NO_INDEX, 0, false};
    gw_visit_targets(space, touched_from(params, fire->bounds), mark_if_touched, &targets);

    gw_event event = {.type = GW_EVENT_DAMAGE,
                      .source = id,
                      .index = GW_CAUSE_FIRE,
                      .amount = params->damage * (float)interval / (float)space->config.tick_rate};
    for (uint32_t word = targets.first_word; word < targets.end_word; word++) {
        uint32_t slot = 32 * word;
        for (uint32_t marks = system->target_marks[word]; marks; marks >>= 1, slot++) {
            if (marks & 1u) {
                event.offset = (float)system->target_moments[slot] * moment_seconds(system);
                event.subject = pool_id_at(&space->pools[GW_THING_TARGET], slot);
                event.position = *space_target_position(space, event.subject);
                gw_events_push(&system->events, &event);
            }
        }
        system->target_marks[word] = 0;
    }
}
