/* A level with a fire system on it. Tests speak in the level's own frame, wherever it is placed. */
#ifndef TEST_FIRE_FIXTURE_H
#define TEST_FIRE_FIXTURE_H

#include "base/vec.h"
#include "fire/hooks.h"
#include "support/levels.h"
#include "support/oracle.h"
#include "support/test.h"

/* Start from all zeros, build `mesh`, perhaps set `config`, then open. */
typedef struct yard {
    test_mesh mesh;
    gw_config config;
    placement at;
    gw_level *level;
    gw_space *space;
    gw_fire_system *system;
    oracle *truth;
    gw_event *log; /* Every event so far, with `position` and `vector` in the level's frame. */
    uint32_t log_count, log_capacity;
} yard;

/* Placements 0 to 5 cover: as built, turned, mirrored, and each of those 5 km out. */
#define PLACEMENTS 6u

void yard_open(yard *y, uint32_t placement_seed);
/* Lifts the budget, so that gw_fire_ignite plans a whole fire at once. */
void yard_unhurried(yard *y);
/* A fresh space and system on the same level, and an empty log. */
void yard_reset(yard *y);
void yard_close(yard *y);

gw_fire_id yard_ignite(yard *y, const gw_fire_params *params, gw_vec3 position);
gw_target_id yard_target(yard *y, gw_vec3 position);
void yard_step(yard *y);
void yard_run(yard *y, float seconds);
/* Lights one fire on a fresh system, runs until it has spread, and checks its guarantee. */
gw_fire_id yard_burn(yard *y, const gw_fire_params *params, gw_vec3 position);

gw_fire_state yard_state(const yard *y, gw_fire_id fire);
float yard_forecast(const yard *y, gw_vec3 point, float radius, float seconds);
uint32_t yard_count(const yard *y, uint32_t type);
/* Of flames lit so far. */
uint32_t yard_flames_in(const yard *y, gw_vec3 min, gw_vec3 max);
float yard_nearest_flame(const yard *y, gw_vec3 point);
gw_box yard_flame_bounds(const yard *y);
float yard_damage(const yard *y, gw_target_id target);
double event_time(const gw_event *event);

/*
 * Has Embree check that every flame of a fire rests on a surface and is joined to `impact`, which
 * is in the world and off every surface, by clear segments. Returns the number of flames.
 */
uint32_t expect_guarantee(const yard *y, gw_fire_id fire, gw_vec3 impact);

gw_fire_params pattern_params(uint32_t pattern);
/* Any values in range that keep a test quick. */
gw_fire_params random_params(gw_random *random);

/* NOLINTBEGIN(bugprone-macro-parentheses): `event` is a name being declared. */
#define for_each_event(event, y, wanted) \
    for (const gw_event *event = (y)->log; event < (y)->log + (y)->log_count; event++) \
        if (event->type == (wanted))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
