/* A level with parts that move and any number of characters. Embree judges every tick of each. */
#ifndef TEST_JUMP_YARD_H
#define TEST_JUMP_YARD_H

#include "arena.h"
#include "support/counting.h"
#include "support/tiles.h"

#include <groundwork/recast.h>
#include <groundwork/routes.h>
#include <groundwork/things.h>

#define YARD_PARTS 12u
#define YARD_EVENT_TYPES 8u

typedef struct yard_part {
    test_mesh mesh;
    gw_level *shape;
    oracle *truth;
    gw_part_id id;  /* 0 while it is out of the space. */
    gw_pose judged; /* Where it was at the last judgement. */
} yard_part;

/* Start from all zeros, fill `mesh`, and perhaps `walkable`, `at` and `tile_size`; then open it. */
typedef struct yard {
    test_mesh mesh;
    test_mesh walkable; /* The navmesh, with materials as areas. Left empty, one is baked to fit. */
    placement at;       /* Every position that the calls below take or give is before this. */
    float tile_size;    /* Other than 0, the level and the navmesh are streamed in as tiles. */
    bool allows_overlap; /* The test itself puts parts into characters. */

    gw_level *level;
    gw_navmesh *navmesh;
    test_tiles tiles;
    gw_navmesh **tile_navmeshes;
    memory_count memory;
    gw_space *space;
    gw_jump_system *system;
    oracle *truth;
    yard_part parts[YARD_PARTS];
    uint32_t part_count;

    gw_event last[YARD_EVENT_TYPES]; /* For LAST and COUNT. */
    uint32_t counts[YARD_EVENT_TYPES];
} yard;

void yard_open(yard *scene);
void yard_close(yard *scene);

/* The default body, with `rides_parts`. */
gw_character_params rider(void);
gw_character_id yard_enter(yard *scene, const gw_character_params *params, gw_vec3 feet);
gw_character_state yard_state(const yard *scene, gw_character_id id);
gw_vec3 yard_feet(const yard *scene, gw_character_id id);
void yard_walk(yard *scene, gw_character_id id, gw_vec3 velocity);

/* A box about the part's origin. `yaw` is in radians. */
yard_part *yard_add_box(yard *scene, gw_vec3 size, gw_vec3 centre);
void yard_move(yard *scene, yard_part *part, gw_vec3 centre, float yaw);
void yard_remove(yard *scene, yard_part *part);
gw_vec3 yard_part_centre(const yard *scene, const yard_part *part);
float yard_part_yaw(const yard *scene, const yard_part *part);

/* Steps, and fails on an allocation, a body in or through a triangle, or a landing on air. */
void yard_step(yard *scene, uint32_t ticks);

/* Gives an order and steps until it ends. Returns the event that it ended in. */
uint32_t yard_go(yard *scene, gw_character_id id, const gw_route_params *params, gw_vec3 goal);
uint32_t yard_finish(yard *scene, gw_character_id id);

/* All of the navmesh's triangles, whole or in tiles. */
test_mesh yard_ground(const yard *scene);

#endif
