/* A level with a fire system on it. Tests speak in the level's own frame, wherever it is placed. */
#ifndef TEST_FIRE_FIXTURE_H
#define TEST_FIRE_FIXTURE_H

#include "base/vec.h"
#include "fire/hooks.h"
#include "support/levels.h"
#include "support/oracle.h"
#include "support/test.h"
#include "support/tiles.h"

#define YARD_PARTS 6u

/* A box that is a part. It is absent while `id` is 0. */
typedef struct yard_part {
    test_mesh mesh;
    gw_level *shape;
    oracle *truth;
    gw_part_id id;
} yard_part;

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
    test_tiles tiles; /* If it has any, they stand in for `level`. */
    yard_part parts[YARD_PARTS];
    uint32_t part_count;
} yard;

/* Placements 0 to 5 cover: as built, turned, mirrored, and each of those 5 km out. */
#define PLACEMENTS 6u

void yard_open(yard *y, uint32_t placement_seed);
/* Lifts the budget, so that gw_fire_ignite plans a whole fire at once. */
void yard_unhurried(yard *y);
/* A fresh space and system on the same level, and an empty log. */
void yard_reset(yard *y);
void yard_close(yard *y);

/* Cuts the level into tiles, and resets. */
void yard_tile(yard *y, float size, uint32_t seed);

/* A box about the origin of a part, of the yard's present material. Make it its own mirror in x. */
yard_part *yard_box(yard *y, gw_vec3 min, gw_vec3 max);
/* Moves it, turned about the upright, and first adds it if it is absent. */
void yard_place(yard *y, yard_part *part, gw_vec3 position, float turn);
void yard_remove(yard *y, yard_part *part);

void yard_material(yard *y, uint32_t material, float fuel, bool conducts);
void yard_pour(yard *y, uint32_t liquid, gw_vec3 position, float radius);
/* Of the surface within 0.2 m. */
gw_surface_sample yard_sample(const yard *y, gw_vec3 point);

gw_fire_id yard_ignite(yard *y, const gw_fire_params *params, gw_vec3 position);
gw_target_id yard_target(yard *y, gw_vec3 position);
void yard_step(yard *y);
void yard_run(yard *y, float seconds);
/* Whether Embree finds the level or a part between two points of the world. */
bool yard_blocks(const yard *y, gw_vec3 from, gw_vec3 to);
/* As yard_run, and Embree checks each flame's way from its parent on the tick that it lights. */
void yard_watch(yard *y, float seconds);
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

typedef struct snapshot {
    uint8_t *bytes;
    uint32_t size;
} snapshot;

/* Of the system and its space. The caller frees `bytes`. */
snapshot yard_save(const yard *y);

/* A fire of one ring: a match, for fuel and oil. */
gw_fire_params match_params(void);
gw_fire_params pattern_params(uint32_t pattern);
/* Any values in range that keep a test quick. */
gw_fire_params random_params(gw_random *random);

/* NOLINTBEGIN(bugprone-macro-parentheses): `event` is a name being declared. */
#define for_each_event(event, y, wanted) \
    for (const gw_event *event = (y)->log; event < (y)->log + (y)->log_count; event++) \
        if (event->type == (wanted))
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
