/* Fire that has no bottle: what lightning lights, and the trails of burning things. */
#include "base/error.h"
#include "fire/front.h"
#include "fire/plan.h"

/* A trail's flames stand this far apart, in metres. */
#define TRAIL_SPACING 0.6f
#define ABOVE_GROUND 0.1f

/* `kind` is FIRE_KINDLED or FIRE_TRAIL. 0 when the cause has no such fire yet. */
static gw_fire_id find_shared_fire(const gw_fire_system *system, const gw_fire_cause *cause,
                                   uint32_t kind)
{
    for (uint32_t slot = 0; slot < system->fires.extent; slot++) {
        gw_fire_id id = pool_id_at(&system->fires, slot);
        const fire_record *fire = fire_at(system, id);
        if (id && fire->flags & kind && fire_params(system, id)->teams == cause->teams &&
            system->tick - fire->first_tick < OLDEST_FIRE / 2 &&
            (kind == FIRE_TRAIL ||
             (fire->cause == cause->kind && fire->cause_source == cause->source))) {
            return id;
        }
    }
    return 0;
}

/* Readies `source` to light flames at `point` in the cause's fire, which it makes if it must. */
static gw_result open_source(gw_fire_system *system, const gw_fire_cause *cause, uint32_t kind,
                             gw_vec3 point, flame_source *source)
{
    gw_fire_id id = find_shared_fire(system, cause, kind);
    if (!id) {
        gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
        params.teams = cause->teams;
        if (gw_fire_add(system, &params, &id, NULL) != GW_OK) {
            return GW_ERROR_FULL;
        }
        fire_record *fire = fire_at(system, id);
        fire->phase = FIRE_PLANNED;
        fire->flags = kind | FIRE_SPENT;
        fire->start = point;
        fire->bounds = (gw_box){point, point};
        fire->cause = cause->kind;
        fire->cause_source = cause->source;
    }
    *source = source_at(system, id, point, cause->spread);
    return GW_OK;
}

/* Gives back a fire that was made for nothing. Returns `result`. */
static gw_result close_source(const flame_source *source, gw_result result)
{
    const fire_record *fire = fire_at(source->system, source->fire);
    if (!fire->pages_made && !(fire->flags & (FIRE_STARVED | FIRE_LACKS_PATCHES))) {
        gw_pool_remove(&source->system->fires, source->fire);
    }
    return result;
}

static gw_result kindle_oil(gw_fire_system *system, const gw_fire_cause *cause, gw_vec3 point,
                            float radius)
{

    const gw_query surfaces = gw_probe(system->space).query;
    if (!gw_oil_lies_in(system, oil_box(point, radius)) ||
        !gw_clear_point(&surfaces, point, v3(0.0f, 0.0f, 0.0f), &point)) {
        return GW_ERROR_NOT_FOUND;
    }
    flame_source source;
    GW_TRY(open_source(system, cause, FIRE_KINDLED, point, &source));
    return close_source(&source, gw_light_oil(&source, radius) ? GW_OK : GW_ERROR_NOT_FOUND);
}

static gw_result kindle_fuel(gw_fire_system *system, const gw_fire_cause *cause, gw_vec3 point,
                             float radius)
{
    surface_walker walker = gw_spot_walker(system->space, system->fuel, point);
    surface_step step;
    if (!system->has_fuel || !gw_spot_start(&walker, point, radius, 0.0f, &step)) {
        return GW_ERROR_NOT_FOUND;
    }
    surface_spot spot = spot_of_step(&step);
    if (gw_burn_seconds(system, gw_patch_find(&system->ground, &spot), step.material) <= 0.0f) {
        return GW_ERROR_NOT_FOUND;
    }
    flame_source source;
    GW_TRY(open_source(system, cause, FIRE_KINDLED, spot.hover, &source));
    return close_source(&source, gw_light_patch(&source, &step, NULL) ? GW_OK : GW_ERROR_NOT_FOUND);
}

/* A step to ground at most `drop` below `point`, on which an ordinary flame may burn. */
static bool find_ground(const gw_fire_system *system, gw_vec3 point, float drop, surface_step *step)
{
    const gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
    surface_walker walker = gw_flame_walker(system, &params, point);
    step->route_count = 0;
    return gw_clear_point(&walker.probe.query, point, v3(0.0f, 0.0f, 0.0f), &point) &&
           gw_walk_land(&walker, point, v3_raised(point, -drop - ABOVE_GROUND), step) ==
               STEP_LANDED &&
           gw_may_burn_at(system, step_hover(step), step);
}

static gw_result kindle_grass(gw_fire_system *system, const gw_fire_cause *cause, gw_vec3 point,
                              float drop)
{
    const gw_fire_meadow *meadow = &system->meadow;
    const float length = 2.0f * ((gw_fire_params)GW_FIRE_PARAMS_DEFAULT).flame_radius;
    surface_step step;
    if (!meadow->weather || !find_ground(system, point, drop, &step)) {
        return GW_ERROR_NOT_FOUND;
    }
    gw_vec3 center = v3_mad(step.foot, step.normal, ABOVE_GROUND);
    if (meadow->grass_in(meadow->context, center, 0.5f * length) < ENOUGH_GRASS ||
        gw_flame_is_near(system, step.drawn, step.normal, 0.5f * length, NULL)) {
        return GW_ERROR_NOT_FOUND;
    }
    gw_fire_weather weather = gw_weather(system);
    if (!weather.grass_burns) {
        meadow->burn(meadow->context, center, GRASS_BURN_RADIUS * length);
    }
    flame_source source;
    GW_TRY(open_source(system, cause, FIRE_KINDLED, point, &source));
    return gw_add_flame(&source, &step, NULL, gw_grass_flame_seconds(&weather, length))
               ? GW_OK
               : GW_ERROR_FULL;
}

gw_result gw_fire_kindle(gw_fire_system *system, const gw_fire_cause *cause, gw_vec3 point,
                         float radius, uint32_t what)
{
    static gw_result (*const kinds[3])(gw_fire_system *, const gw_fire_cause *, gw_vec3,
                                       float) = {kindle_grass, kindle_oil, kindle_fuel};
    gw_result result = GW_ERROR_NOT_FOUND;
    for (uint32_t i = 0; i < 3; i++) {
        gw_result own =
            what >> i & 1u ? kinds[i](system, cause, point, radius) : GW_ERROR_NOT_FOUND;
        result = own == GW_ERROR_NOT_FOUND || result == GW_ERROR_FULL ? result : own;
    }
    return result;
}

typedef struct trail_search {
    const flame_source *source;
    const surface_step *step;
    float seconds;
    bool found;
} trail_search;

static bool keep_alight(void *context, const fire_page *page, const flame_record *flame)
{
    trail_search *search = context;
    const gw_fire_system *system = search->source->system;
    gw_query walls = flame_query(system->space);
    if (page->fire == search->source->fire && flame->state != FLAME_DEAD && flame->unhurried_out &&
        !flame->patch && v3_distance(flame->position, search->step->drawn) <= TRAIL_SPACING &&
        !gw_query_ray_blocked(&walls, step_hover(search->step), flame->position)) {
        edit_flame(system, flame)->out =
            max_u(flame->out, search->source->moment + to_moments(system, search->seconds));
        search->found = true;
    }
    return true;
}

gw_result gw_fire_drop_flame(gw_fire_system *system, const gw_fire_cause *cause, gw_vec3 point,
                             float drop, float seconds)
{
    surface_step step;
    if (!find_ground(system, point, drop, &step)) {
        return GW_ERROR_NOT_FOUND;
    }
    flame_source source;
    GW_TRY(open_source(system, cause, FIRE_TRAIL, point, &source));
    trail_search search = {&source, &step, seconds, false};
    gw_visit_flames(system, box_around(step.drawn, TRAIL_SPACING), keep_alight, &search);
    return search.found || gw_add_flame(&source, &step, NULL, seconds) ? GW_OK : GW_ERROR_FULL;
}
