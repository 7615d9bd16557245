/*
 * A front's steps through grass: six directions, each after the time that the wind allows it. The
 * grass is asked only then, so a strip that is mown ahead of the front still stops it.
 */
#include "base/maths.h"
#include "fire/flood.h"
#include "fire/front.h"

#define DIRECTIONS 6u
/* In steps: the disc that must hold grass where a step ends. */
#define GOAL_RADIUS 0.25f
#define WIND_GAIN 0.5f /* Metres a second of the front for each of a following wind. */
/* How much faster than its pace a step may be, since jitter lengthens it. */
#define JITTER_GAIN 1.15f
#define ABOVE_GROUND 0.1f

spread_law gw_grass_law(const gw_fire_weather *weather)
{
    gw_vec3 drift = v3_scale(weather->wind, 0.5f * WIND_GAIN * JITTER_GAIN);
    return weather->grass_burns
               ? (spread_law){drift, JITTER_GAIN * weather->grass_speed + v3_length(drift)}
               : (spread_law){0};
}

/* A flame outlasts its step in still air, or a slow fire would go out. */
float gw_grass_flame_seconds(const gw_fire_weather *weather, float step)
{
    return min_f(max_f(weather->grass_duration, 1.5f * step / weather->grass_speed), 600.0f);
}

/* When a flame tries a direction. Against the wind it may not live that long. */
static uint32_t moment_of_try(const gw_fire_system *system, const gw_fire_weather *weather,
                              const flame_record *flame, gw_vec3 direction, float step)
{
    float still = weather->grass_speed;
    float wind = v3_dot(weather->wind, direction);
    float gain = WIND_GAIN * fabsf(wind);
    float speed = wind >= 0.0f ? still + gain : still * still / (still + gain);
    uint32_t due = flame->lit + to_moments(system, min_f(step / speed, 3600.0f));
    return wind < -still ? due : min_u(due, flame->out);
}

typedef struct room_search {
    gw_vec3 point, normal;
    float distance_sq;
    const flame_record *except;
    bool taken;
} room_search;

static bool leaves_room(void *context, const fire_page *page, const flame_record *flame)
{
    (void)page;
    room_search *search = context;
    search->taken = flame != search->except && flame->state != FLAME_DEAD &&
                    v3_dot(flame->normal, search->normal) > 0.5f &&
                    v3_distance_sq(flame->position, search->point) < search->distance_sq;
    return !search->taken;
}

bool gw_flame_is_near(const gw_fire_system *system, gw_vec3 point, gw_vec3 normal, float distance,
                      const flame_record *except)
{
    room_search search = {point, normal, distance * distance, except, false};
    gw_visit_flames(system, box_around(point, distance), leaves_room, &search);
    return search.taken;
}

static bool grass_leads_on(const gw_fire_meadow *meadow, const flame_record *flame,
                           gw_vec3 direction, float step)
{
    gw_vec3 start = v3_mad(flame->position, flame->normal, ABOVE_GROUND);
    gw_vec3 end = v3_mad(start, direction, step);
    return meadow->grass_in(meadow->context, end, GOAL_RADIUS * step) >= ENOUGH_GRASS &&
           !meadow->is_mown(meadow->context, v3_lerp(start, end, 1.0f / 3.0f)) &&
           !meadow->is_mown(meadow->context, v3_lerp(start, end, 2.0f / 3.0f));
}

static void try_direction(const flame_source *source, const gw_fire_weather *weather,
                          const flame_record *flame, gw_vec3 direction, float length)
{
    gw_fire_system *system = source->system;
    gw_vec3 goal = v3_mad(flame->position, direction, length);
    /* Most directions lead back into the fire, and this is the quickest way to tell. */
    if (gw_flame_is_near(system, goal, flame->normal, 0.5f * length, flame) ||
        !grass_leads_on(&system->meadow, flame, direction, length)) {
        return;
    }
    planning plan = gw_planning(system, source->fire);
    goal = v3_add(goal, gw_plan_jitter(&plan, ~plan.fire->flames, &direction, &flame->normal));
    surface_stance from = {.hover = source->spot.hover, .normal = flame->normal};
    surface_step step;
    if (!gw_flame_is_near(system, goal, flame->normal, SPACING * length, flame) &&
        gw_walk_ahead(&plan.walker, &from, goal, &step) == STEP_LANDED && is_ground(step.normal) &&
        !gw_flame_is_near(system, step.drawn, flame->normal, SPACING * length, flame) &&
        gw_may_burn_at(system, from.hover, &step)) {
        spread_law law = gw_grass_law(weather);
        gw_add_flame(source, &step, &law, gw_grass_flame_seconds(weather, length));
    }
}

uint32_t gw_try_grass(flame_source *source, const flame_record *flame, uint32_t directions,
                      uint32_t *next)
{
    gw_fire_system *system = source->system;
    const fire_record *fire = fire_at(system, source->fire);
    gw_fire_weather weather = gw_weather(system);
    if (!weather.grass_burns) {
        return 0;
    }
    float length = 2.0f * fire_params(system, source->fire)->flame_radius;
    uint32_t now = fire_now(system, fire);
    uint32_t soonest = moment_of_try(system, &weather, flame,
                                     v3_unit_or(weather.wind, v3(0.0f, 0.0f, 0.0f)), length);
    if (soonest >= now + TICK_MOMENTS) {
        *next = min_u(*next, soonest);
        return directions;
    }
    float turn = unit_from_bits(mix_seed(fire->seed, ~source->flame)) * (2.0f * GW_PI / DIRECTIONS);
    gw_vec3 side = v3_perpendicular(flame->normal);
    gw_vec3 direction =
        v3_mad(v3_scale(side, gw_cos(turn)), v3_cross(flame->normal, side), gw_sin(turn));
    for (uint32_t bit = 1; bit < 1u << DIRECTIONS; bit <<= 1) {
        uint32_t due = moment_of_try(system, &weather, flame, direction, length);
        if (directions & bit && due < now + TICK_MOMENTS) {
            directions &= ~bit;
            source->moment = max_u(due, now);
            try_direction(source, &weather, flame, direction, length);
        } else if (directions & bit) {
            *next = min_u(*next, due);
        }
        direction =
            v3_mad(v3_scale(direction, 0.5f), v3_cross(flame->normal, direction), 0.8660254f);
    }
    return directions;
}
