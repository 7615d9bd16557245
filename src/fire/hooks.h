/* What the world needs of the fire beyond its public API. These trust their input. */
#ifndef GW_FIRE_HOOKS_H
#define GW_FIRE_HOOKS_H

#include "base/stream.h"
#include "surface/search.h"

#include <groundwork/fire.h>

void gw_fire_save(const gw_fire_system *system, gw_writer *writer);
void gw_fire_load(gw_fire_system *system, gw_reader *reader);

/* An opening in the ground: an upright cylinder that takes flames and that fire does not cross. */
typedef struct gw_fire_gap {
    gw_vec3 center;
    float radius;
    float height; /* How far above and below its centre it acts. */
} gw_fire_gap;

/* Replaces the gaps, of which there may be `max_holes`. They stay until replaced, and are saved. */
void gw_fire_set_gaps(gw_fire_system *system, const gw_fire_gap *gaps, uint32_t gap_count);

/* Grass. */

typedef struct gw_fire_weather {
    gw_vec3 wind;
    bool grass_burns; /* Flames burn grass and run on through it. */
    float grass_speed, grass_duration;
} gw_fire_weather;

/* The world's wind and grass. Each function is given `context`, and must not change the fire. */
typedef struct gw_fire_meadow {
    void *context;
    gw_fire_weather (*weather)(const void *context);
    /* How much of a disc holds grass that would burn: about 1 in a whole field. */
    float (*grass_in)(const void *context, gw_vec3 center, float radius);
    /* Whether any grass in a box would burn, in sight or not. */
    bool (*grows_in)(const void *context, gw_box box);
    bool (*is_mown)(const void *context, gw_vec3 point);
    /* Returns whether any grass caught. */
    bool (*burn)(void *context, gw_vec3 center, float radius);
} gw_fire_meadow;

/* It is not state. */
void gw_fire_set_meadow(gw_fire_system *system, const gw_fire_meadow *meadow);

/* For version 1 snapshots: a burning flame has yet to try these of its six directions in grass. */
void gw_fire_resume_in_grass(gw_fire_system *system, gw_fire_id fire, uint32_t flame,
                             uint32_t directions);

/* Fire that something else lights. */

#define GW_NO_SPREAD_LIMIT 1e9f

typedef struct gw_fire_cause {
    uint32_t kind; /* A gw_cause. */
    uint32_t source;
    uint32_t teams;
    float spread; /* The metres that it may still run. */
} gw_fire_cause;

enum gw_kindling {
    GW_KINDLE_GRASS = 1,
    GW_KINDLE_OIL = 2,
    GW_KINDLE_FUEL = 4
};

/*
 * Lights those of the gw_kindling bits `what` that lie within `radius` of `point`; grass must lie
 * below it. All that one cause lights shares a fire. GW_ERROR_NOT_FOUND when nothing there can
 * catch, or GW_ERROR_FULL.
 */
gw_result gw_fire_kindle(gw_fire_system *system, const gw_fire_cause *cause, gw_vec3 point,
                         float radius, uint32_t what);

/*
 * Puts a flame of `seconds` on dry ground at most `drop` below `point`, or keeps one that is there
 * alight. All trails of the same teams share a fire, so their damage never stacks.
 */
gw_result gw_fire_drop_flame(gw_fire_system *system, const gw_fire_cause *cause, gw_vec3 point,
                             float drop, float seconds);

typedef bool gw_target_filter(const void *context, gw_target_id target);
/* Trails do not hurt the targets that `spares` accepts. It is not state. */
void gw_fire_spare_from_trails(gw_fire_system *system, gw_target_filter *spares,
                               const void *context);

/* What lies on the ground. */

/* As gw_fire_sample_surface. Returns whether there is a surface. */
bool gw_fire_sample(const gw_fire_system *system, gw_vec3 point, float radius,
                    gw_surface_sample *sample);
bool gw_fire_has_water(const gw_fire_system *system);
/* Whether any ground is wet, or any material conducts. */
bool gw_fire_has_conductors(const gw_fire_system *system);
bool gw_fire_in_smoke(const gw_fire_system *system, gw_vec3 point);

typedef search_node gw_conductor;

/*
 * The wet or conducting spots that are joined to the surface within `radius` of `point`, out to
 * `reach` metres. It changes no state. `*found` holds until the next such call or pour.
 */
uint32_t gw_fire_conduct(gw_fire_system *system, gw_vec3 point, float radius, float reach,
                         const gw_conductor **found);

/* What flames touch. */

/*
 * Whether a burning flame whose teams meet `team` touches a live thing and has it in sight.
 * `cause`, which may be NULL, becomes that flame's.
 */
bool gw_fire_touches(const gw_fire_system *system, gw_thing thing, uint32_t team,
                     gw_fire_cause *cause);

uint32_t gw_fire_slots(const gw_fire_system *system);
/* The box within which the fire in a slot touches things. False when nothing burns there. */
bool gw_fire_reach(const gw_fire_system *system, uint32_t slot, gw_box *box);

typedef struct gw_fire_hazard {
    gw_fire_id fire;
    uint32_t teams;
    gw_vec3 position;
    float radius, height; /* It touches what is within `radius` of an upright line this tall. */
    float delay;          /* Seconds until it lights. */
    float remaining;      /* Seconds until it goes out. */
    float damage;         /* A second. */
} gw_fire_hazard;

typedef void gw_fire_hazard_visitor(void *context, const gw_fire_hazard *hazard);

/* Visits the flames that reach into `box` and burn within `seconds`, fire by fire. */
void gw_fire_visit_hazards(const gw_fire_system *system, gw_box box, float seconds,
                           gw_fire_hazard_visitor *visit, void *context);

/* Forecasts. Each gives seconds, or -1 for not within `seconds`, and is never late. */

/* As gw_fire_forecast_point, without the forecast that gw_fire_set_other_forecast adds. */
float gw_fire_forecast(const gw_fire_system *system, gw_vec3 point, float radius, float seconds);

/*
 * A cheap test for landings and routes, which ask often and ask again: whether flames that have
 * their places will touch the ball. A flame that is still spreading counts one step further.
 */
bool gw_fire_threatens(const gw_fire_system *system, gw_vec3 point, float radius, float seconds);

/* Until flames that have no place yet, of fires that hurt any of `teams`, can reach into `box`. */
float gw_fire_forecast_box(const gw_fire_system *system, gw_box box, float seconds, uint32_t teams);

/* The same for a fire that would be lit now on whatever grass, oil or fuel lies in `source`. */
float gw_fire_forecast_from(const gw_fire_system *system, gw_box source, gw_box box, float seconds);

typedef float gw_box_forecast(const void *context, gw_box box, float seconds);
/* The public forecasts ask `delay` too, and take the sooner. It is not state. */
void gw_fire_set_other_forecast(gw_fire_system *system, gw_box_forecast *delay,
                                const void *context);

#endif
