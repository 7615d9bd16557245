/* Which points of a small box can be seen from an eye: one search of the level serves them all. */
#ifndef GW_GRASS_SIGHT_H
#define GW_GRASS_SIGHT_H

#include "base/vec4.h"
#include "space/query.h"

#define MAX_SHADOWS 24u

/* What a triangle hides, from the eye: all that is inside three planes and beyond its own. */
typedef struct shadow {
    gw_vec3 sides[3];
    gw_vec3 away;
    float depth;
} shadow;

typedef struct sight_lines {
    const gw_query *obstacles;
    gw_vec3 eye;
    gw_box targets;
    shadow shadows[MAX_SHADOWS];
    uint32_t shadow_count;
    bool casts_rays; /* Where the shadows would be too many. */
} sight_lines;

void gw_sight_prepare(sight_lines *sight, const gw_query *obstacles, gw_vec3 eye, gw_box targets);

/* Those of the `wanted` lanes that are seen. They must lie in the box. */
u4 gw_sight_reaches(const sight_lines *sight, v3x4 points, u4 wanted);

#endif
