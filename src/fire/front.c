/*
 * Fire that feeds.
 *
 * A flame that lights beside grass, fuel or oil becomes a front: it has a set of steps to try, each
 * at the time that wind and slope allow. A step is walked only when it falls due, against the
 * level, the water and the grass as they are then, and ends in a new flame that is a front in its
 * turn. So the search can stop and go on at any tick, needs no memory but the flames, and keeps the
 * fire's guarantee. Fuel and oil are used up patch by patch, which is what ends it.
 */
#include "fire/front.h"

/* Metres a second of fire on fuel for each of wind. */
#define FUEL_WIND_GAIN 0.1f
/* A way between patches of oil may hop this high, in metres, over a kerb or a stair's nose. */
#define OIL_HOP 0.22f
#define LONGEST_WAIT 3600.0f

gw_fire_weather gw_weather(const gw_fire_system *system)
{
    const gw_fire_meadow *meadow = &system->meadow;
    return meadow->weather ? meadow->weather(meadow->context) : (gw_fire_weather){0};
}

spread_law gw_fuel_law(const gw_fire_system *system, const gw_fire_weather *weather, gw_vec3 wind)
{
    float level = system->params.fuel_speed;
    if (level <= 0.0f) {
        return (spread_law){0};
    }
    float climb = max_f(system->params.climb_factor, 1.0f);
    gw_vec3 drift = v3_scale(v3_length_sq(wind) > 0.0f ? wind : weather->wind, FUEL_WIND_GAIN);
    drift.y += 0.5f * level * (climb - 1.0f / climb);
    /* This speed leaves `level` across the drift, and `climb` times more and less along it. */
    return (spread_law){drift, sqrtf(level * level + v3_length_sq(drift))};
}

float gw_spread_seconds(const spread_law *law, gw_vec3 way, float slack)
{
    /* The time t at which the length of (way - drift * t) is speed * t + slack. */
    double beyond = (double)v3_length_sq(way) - (double)slack * (double)slack;
    if (beyond <= 0.0 || law->speed <= 0.0f) {
        return beyond <= 0.0 ? 0.0f : INFINITY;
    }
    double a = (double)max_f(law->speed * law->speed - v3_length_sq(law->drift), 1e-4f);
    double b = (double)v3_dot(way, law->drift) + (double)law->speed * (double)slack;
    return (float)((sqrt(b * b + a * beyond) - b) / a);
}

static uint32_t spread_moments(const gw_fire_system *system, const spread_law *law, gw_vec3 way)
{
    return to_moments(system, min_f(gw_spread_seconds(law, way, 0.0f), LONGEST_WAIT));
}

/* A bound is a ball about the fire's start. Trails have no one start, so theirs is along the way.
 */
static float spread_left(const flame_source *source, gw_vec3 place)
{
    const fire_record *fire = fire_at(source->system, source->fire);
    gw_vec3 origin = fire->flags & FIRE_TRAIL ? source->position : fire->start;
    float gain = v3_distance(origin, place) - v3_distance(origin, source->position);
    return source->spread < GW_NO_SPREAD_LIMIT ? min_f(source->spread - gain, GW_NO_SPREAD_LIMIT)
                                               : source->spread;
}

flame_record *gw_add_flame(const flame_source *source, const surface_step *step,
                           const spread_law *law, float seconds)
{
    gw_fire_system *system = source->system;
    fire_record *fire = fire_at(system, source->fire);
    gw_vec3 way = v3_sub(step->drawn, source->position);
    bool runs = law && source->flame != GW_NO_INDEX;
    float spread = runs ? spread_left(source, step->drawn) : source->spread;
    uint32_t waypoint = source->waypoint;
    if (spread < 0.0f || (runs && law->speed <= 0.0f) ||
        system->tick - fire->first_tick >= OLDEST_FIRE ||
        !gw_store_route(system, source->fire, step, &waypoint)) {
        return NULL;
    }
    uint32_t lit =
        max_u(source->moment, source->lit + (runs ? spread_moments(system, law, way) : 0));
    uint32_t out = lit + max_u(to_moments(system, seconds), TICK_MOMENTS);
    flame_record *flame = gw_store_flame(system, source->fire, step, lit, out, spread);
    flame->parent = source->flame;
    fire->flags |= FIRE_EXTENDED;
    return flame;
}

bool gw_may_burn_at(const gw_fire_system *system, gw_vec3 hover, const surface_step *step)
{
    return gw_step_is_open(system, hover, step) && !gw_fire_in_smoke(system, step->drawn);
}

float gw_burn_seconds(const gw_fire_system *system, const surface_patch *patch, uint32_t material)
{
    if (!patch) {
        return system->fuel[material];
    }
    if (patch->flame || patch->wet_until > system->tick) {
        return 0.0f;
    }
    return max_f(system->fuel[patch->spot.material] * (1.0f - patch->charred),
                 patch->oil_until > system->tick ? system->params.oil_duration : 0.0f);
}

bool gw_light_patch(const flame_source *source, const surface_step *step, const spread_law *law)
{
    gw_fire_system *system = source->system;
    fire_record *fire = fire_at(system, source->fire);
    surface_spot spot = spot_of_step(step);
    const surface_patch *patch = gw_patch_find(&system->ground, &spot);
    float seconds = gw_burn_seconds(system, patch, step->material);
    /* A spark crosses water, as a flame does not. */
    gw_vec3 from = source->flame == GW_NO_INDEX ? spot.hover : source->spot.hover;
    if (seconds <= 0.0f || !gw_may_burn_at(system, from, step)) {
        return false;
    }
    if (!patch && gw_pool_check_room(&system->ground.patches, NULL) != GW_OK) {
        fire->flags |= FIRE_LACKS_PATCHES;
        return false;
    }
    flame_record *flame = gw_add_flame(source, step, law, seconds);
    if (flame) {
        patch = patch ? patch : gw_patch_add(&system->ground, &spot);
        edit_patch(&system->ground, patch)->flame =
            flame_number(system, page_at(system, fire->last_page), flame);
        flame->patch = patch_slot(&system->ground, patch) + 1;
    }
    return flame != NULL;
}

typedef struct oil_lighter {
    const flame_source *source;
    uint32_t lit;
} oil_lighter;

/* Starts a step with a clear way to `to`, straight or with a hop. */
static bool find_way(surface_probe *probe, gw_vec3 from, gw_vec3 to, surface_step *step)
{
    if (probe_is_clear(probe, from, to)) {
        return true;
    }
    float top = max_f(from.y, to.y) + (fabsf(from.y - to.y) < 0.1f ? OIL_HOP : 0.01f);
    gw_vec3 up = v3(from.x, top, from.z), over = v3(to.x, top, to.z);
    step->route[step->route_count++] = up;
    step->route[step->route_count++] = over;
    return probe_is_clear(probe, from, up) && probe_is_clear(probe, up, over) &&
           probe_is_clear(probe, over, to);
}

static void light_if_oily(void *context, const surface_patch *patch, const surface_spot *spot)
{
    oil_lighter *lighter = context;
    const flame_source *source = lighter->source;
    const gw_fire_system *system = source->system;
    if (patch->oil_until <= system->tick || gw_burn_seconds(system, patch, 0) <= 0.0f) {
        return;
    }
    surface_probe probe = gw_probe(system->space);
    surface_step step = {.foot = v3_mad(spot->point, spot->normal, -SPOT_LIFT),
                         .drawn = spot->point,
                         .normal = spot->normal,
                         .material = spot->material,
                         .part = spot->part};
    /* The level may have changed since the oil was poured, so its own last link is tested too. */
    gw_query walls = flame_query(system->space);
    if (find_way(&probe, source->spot.hover, spot->hover, &step) &&
        !gw_query_ray_blocked(&walls, spot->hover, spot->point)) {
        step.route[step.route_count++] = spot->hover;
        const spread_law law = {.speed = system->params.oil_speed};
        lighter->lit += gw_light_patch(source, &step, &law);
    }
}

uint32_t gw_light_oil(const flame_source *source, float reach)
{
    oil_lighter lighter = {source, 0};
    gw_box box = oil_box(source->position, reach);
    if (gw_oil_may_lie_in(source->system, box)) {
        gw_patches_visit(&source->system->ground, box, light_if_oily, &lighter);
    }
    return lighter.lit;
}

typedef struct fuel_lighter {
    const flame_source *source;
    spread_law law;
} fuel_lighter;

static void light_if_fuel(void *context, const surface_step *step)
{
    const fuel_lighter *lighter = context;
    gw_light_patch(lighter->source, step, &lighter->law);
}

/* Tries those of `ways` that are due. Returns the rest, and lowers `*next` to the first of them. */
static uint32_t try_fuel(flame_source *source, const flame_record *flame, uint32_t ways,
                         uint32_t *next)
{
    gw_fire_system *system = source->system;
    uint32_t now = fire_now(system, fire_at(system, source->fire));
    uint32_t caught = flame->lit + to_moments(system, system->params.catch_time);
    if (!flame->patch && caught >= now + TICK_MOMENTS) {
        *next = min_u(*next, caught);
        return ways;
    }
    if (!gw_fuel_lies_in(system, box_around(flame->position, 2.0f * SPOT_SPACING))) {
        return 0;
    }
    gw_fire_weather weather = gw_weather(system);
    fuel_lighter lighter = {source,
                            gw_fuel_law(system, &weather, fire_params(system, source->fire)->wind)};
    spot_walk walk = {gw_spot_walker(system->space, system->fuel, flame->position), false,
                      light_if_fuel, &lighter};
    /* Its own square comes first, so that what follows keeps to the lattice. */
    for (uint32_t i = 0; i <= SPOT_NEIGHBORS; i++) {
        uint32_t neighbor = (i + SPOT_CENTER) % (SPOT_NEIGHBORS + 1);
        uint32_t bit = 1u << (TRY_FUEL_SHIFT + neighbor);
        if (!(ways & bit)) {
            continue;
        }
        gw_vec3 goal = gw_spot_goal(system->space, &source->spot, neighbor);
        /* A flame that dies first leaves the fuel smouldering, so a short burn still passes on. */
        uint32_t crossing = spread_moments(system, &lighter.law, v3_sub(goal, source->spot.point));
        uint32_t due = flame->patch ? min_u(flame->lit + crossing, flame->out) : caught;
        if (due < now + TICK_MOMENTS) {
            ways &= ~bit;
            source->moment = max_u(due, now);
            gw_spot_step(&walk, &source->spot, goal);
        } else {
            *next = min_u(*next, due);
        }
    }
    return ways;
}

static void set_untried(gw_fire_system *system, const fire_page *page, const flame_record *flame,
                        uint32_t untried, uint32_t next_try)
{
    fire_record *fire = fire_at(system, page->fire);
    fire->fronts = fire->fronts + (untried != 0) - (flame->untried != 0);
    flame_record *edited = edit_flame(system, flame);
    edited->untried = untried;
    edited->next_try = untried ? next_try : 0;
}

void gw_front_end(gw_fire_system *system, const fire_page *page, const flame_record *flame)
{
    set_untried(system, page, flame, 0, 0);
}

void gw_front_advance(gw_fire_system *system, const fire_page *page, const flame_record *flame)
{
    flame_source source = source_at(system, page->fire, flame->position, flame->spread);
    source.flame = flame_index(page, flame);
    source.lit = flame->lit;
    uint32_t next = NEVER;
    uint32_t untried = 0;
    if (gw_flame_spot(system, page, flame, &source.spot, &source.waypoint)) {
        if (flame->untried & TRY_OIL) {
            gw_light_oil(&source, oil_reach(fire_params(system, page->fire), flame));
        }
        if (flame->untried & TRY_FUEL) {
            untried |= try_fuel(&source, flame, flame->untried & TRY_FUEL, &next);
        }
        if (flame->untried & TRY_GRASS) {
            untried |= gw_try_grass(&source, flame, flame->untried & TRY_GRASS, &next);
        }
    }
    set_untried(system, page, flame, untried, next);
}

static uint32_t steps_to_oil_and_fuel(const gw_fire_system *system, const fire_page *page,
                                      const flame_record *flame)
{
    float reach = oil_reach(fire_params(system, page->fire), flame);
    return (system->has_fuel ? TRY_FUEL : 0) |
           (gw_oil_may_lie_in(system, oil_box(flame->position, reach)) ? TRY_OIL : 0);
}

void gw_front_begin(gw_fire_system *system, const fire_page *page, const flame_record *flame)
{
    if (flame->patch) {
        edit_patch(&system->ground, patch_at(&system->ground, flame->patch - 1))->oil_until = 0;
    }
    uint32_t untried = steps_to_oil_and_fuel(system, page, flame);
    float radius = GRASS_BURN_RADIUS * 2.0f * flame_radius(fire_params(system, page->fire), flame);
    if (gw_weather(system).grass_burns &&
        system->meadow.burn(system->meadow.context, flame->position, radius) &&
        flame->normal.y >= 0.1f) {
        untried |= TRY_GRASS;
    }
    set_untried(system, page, flame, flame->spread > 0.0f ? untried : 0, flame->lit);
}

static void add_steps(gw_fire_system *system, const fire_page *page, const flame_record *flame,
                      uint32_t steps, float seconds)
{
    if (!steps || !is_alight(flame) || flame->spread <= 0.0f) {
        return;
    }
    fire_record *fire = fire_at(system, page->fire);
    uint32_t next = min_u(fire_now(system, fire) + to_moments(system, seconds), flame->out);
    next = flame->untried ? min_u(next, flame->next_try) : next;
    set_untried(system, page, flame, flame->untried | steps, next);
    wake_by(system, page, next);
}

void gw_front_wake(gw_fire_system *system, const fire_page *page, const flame_record *flame,
                   uint32_t steps, float seconds)
{
    add_steps(system, page, flame, steps & steps_to_oil_and_fuel(system, page, flame), seconds);
}

void gw_fire_resume_in_grass(gw_fire_system *system, gw_fire_id fire, uint32_t flame,
                             uint32_t directions)
{
    const fire_page *page;
    const flame_record *record =
        pool_has(&system->fires, fire) ? gw_find_flame(system, fire, flame, &page) : NULL;
    if (record) {
        add_steps(system, page, record, directions & TRY_GRASS, 0.0f);
    }
}
