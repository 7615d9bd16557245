/*
 * What a walker remembers of its surroundings, so that most steps need no query. None of it is
 * state: a step ends on the same bits with it or without.
 */
#ifndef GW_JUMP_NEIGHBOURS_H
#define GW_JUMP_NEIGHBOURS_H

#include "space/query.h"

#include <groundwork/jump.h>

#define MAX_NEIGHBOURS 5u
#define FURTHEST_LOOK 0.75f /* Beyond the body, in metres. */

/* A disc within one level triangle of the static level. No other surface is over it, up to
 * `ceiling`. */
typedef struct level_floor {
    gw_vec3 center;
    float radius; /* 0 when nothing is known. */
    float ceiling;
    uint32_t wait; /* Steps until it is worth looking for another. */
} level_floor;

/* The floor, and the parts and bodies near a character's capsule as it stood some steps ago. */
typedef struct neighbourhood {
    level_floor floor;
    gw_character_id owner; /* 0 when no things are known. */
    uint32_t tick;         /* Of its last use. */
    gw_capsule body;
    float room;  /* Every thing is further from the body than this. */
    float reach; /* All that is not listed is further than this. */
    uint32_t count;
    float gaps[MAX_NEIGHBOURS]; /* Never more than the true ones. */
    gw_thing things[MAX_NEIGHBOURS];
} neighbourhood;

static inline bool floor_holds(const level_floor *floor, gw_vec3 place)
{
    float x = place.x - floor->center.x;
    float z = place.z - floor->center.z;
    return x * x + z * z < floor->radius * floor->radius;
}

/* A slide keeps a margin from each thing that it meets. */
static inline float sliding_margin(gw_vec3 feet)
{
    return 8 * safe_margin(feet);
}

/* Whether a capsule reaches less than `distance` beyond the one that was measured from. */
static inline bool is_within(const neighbourhood *near, const gw_capsule *body, float distance)
{
    distance = max_f(distance - fabsf(body->radius - near->body.radius), 0);
    return max_f(v3_distance_sq(near->body.a, body->a), v3_distance_sq(near->body.b, body->b)) <
           distance * distance;
}

/* Starts loading what its next step is likely to measure. */
static inline void fetch_neighbours(const neighbourhood *near, const gw_space *space)
{
    const float likely = 0.1f; /* A gap, in metres. */
    for (uint32_t i = 0; near->room < likely && i < near->count; i++) {
        if (near->gaps[i] < likely) {
            fetch_thing(space, near->things[i]);
        }
    }
}

/* At the start of a step, forgets what the changes may have touched. */
void gw_review_neighbours(gw_jump_system *system);

/* Fills the list from all that `loose` sees. `near` may be NULL, which makes it slower. */
void gw_find_partings(neighbourhood *near, const gw_query *loose, const gw_capsule *body,
                      gw_partings *list);

/*
 * planes.c: turns a level motion aside from what `loose` sees. False, with the motion as it was,
 * when that takes a sweep: for a long step, in a corner, or near a part.
 */
bool gw_slide_by_planes(neighbourhood *near, const gw_query *loose, const gw_capsule *body,
                        gw_vec3 *motion);

/* level_floor.c: for feet that have left the known floor, and seem to be on a level one. */
void gw_look_for_level_floor(level_floor *floor, const gw_query *floors, gw_vec3 feet,
                             float height);

/* Keeps only a part of it that is within `box`. */
void gw_confine_floor(level_floor *floor, gw_box box);

#endif
