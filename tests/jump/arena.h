/* A level, its navmesh and one character, with every tick of flight checked by the oracle. */
#ifndef TEST_JUMP_ARENA_H
#define TEST_JUMP_ARENA_H

#include "base/vec.h"
#include "support/oracle.h"
#include "support/test.h"

#include <groundwork/jump.h>

/* Start from all zeros, fill `mesh`, and perhaps `walkable` and `at`; then open it. */
typedef struct arena {
    test_mesh mesh;
    test_mesh walkable; /* The navmesh, with materials as areas. Left empty, one is baked. */
    placement at;
    gw_config config; /* Left at zeros, the defaults. */

    gw_level *level;
    gw_navmesh *navmesh;
    gw_space *space;
    gw_jump_system *system;
    oracle *truth;
    gw_character_id hero;
    double take_off_room; /* Between the hero's axis and the level, where it last stood. */

    gw_event last[5]; /* The latest of each of the jump's types, from GW_EVENT_JUMP. */
    uint32_t counts[5];
} arena;

#define LAST(scene, type) ((scene)->last[(type)-GW_EVENT_JUMP])
#define COUNT(scene, type) ((scene)->counts[(type)-GW_EVENT_JUMP])

#define assert_at(actual, expected, tolerance) \
    assert_near(v3_distance(actual, expected), 0, tolerance)

void arena_open(arena *scene);
void arena_close(arena *scene);

/* Replaces the hero. The position and the facing are as they were before the scene was placed. */
void arena_enter(arena *scene, const gw_character_params *params, gw_vec3 position, gw_vec3 facing);

/* Opens the scene with a hero at its origin who faces +Z. */
void arena_start(arena *scene, const gw_character_params *params);

void arena_step(arena *scene, uint32_t ticks);
/* Presses, and steps once. */
void arena_press(arena *scene);
/* Steps until it has landed, checks its footing, and returns the height of the flight's peak. */
float arena_land(arena *scene);

gw_character_state arena_state(const arena *scene);
gw_jump_plan arena_preview(const arena *scene);
/* The hero's feet, as if the scene had not been placed. */
gw_vec3 arena_feet(const arena *scene);

/* Whether a character is above or below the navmesh, to within rounding. */
bool arena_is_on_navmesh(const arena *scene, gw_vec3 feet);

/* A level rectangle. */
void mesh_pad(test_mesh *mesh, float x0, float z0, float x1, float z1, float y);

static inline gw_vec3 above(gw_vec3 point, float by)
{
    return v3(point.x, point.y + by, point.z);
}

#endif
