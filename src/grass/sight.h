/*
 * Which points can be seen from an eye. One search of the level serves a whole region, and each
 * small box in it then keeps the few shadows that fall on it.
 */
#ifndef GW_GRASS_SIGHT_H
#define GW_GRASS_SIGHT_H

#include "base/vec4.h"
#include "space/query.h"

#define MAX_SHADOWS 64u

/* What a triangle hides, from the eye: all that is inside three planes and beyond its own. */
typedef struct shadow {
    gw_vec3 sides[3];
    gw_vec3 away;
    float depth;
    bool is_edge_on; /* The eye is too near its plane for that, so only a ray can tell. */
    gw_box bounds;   /* Of the triangle. */
} shadow;

typedef struct sight_lines {
    const gw_query *obstacles;
    gw_vec3 eye;
    gw_box region;
    shadow shadows[MAX_SHADOWS];
    uint32_t shadow_count;
    bool is_crowded; /* The region has too many shadows, so each box searches for its own. */
    bool has_solids;
    /* For the present box. */
    uint8_t kept[MAX_SHADOWS];
    uint32_t kept_count;
    bool casts_rays;
} sight_lines;

void gw_sight_begin(sight_lines *sight, const gw_query *obstacles, gw_vec3 eye, gw_box region);

/* `box` must lie in the region. */
void gw_sight_narrow(sight_lines *sight, gw_box box);

/* Those of the `wanted` lanes that are seen. They must lie in the box. */
u4 gw_sight_reaches(const sight_lines *sight, v3x4 points, u4 wanted);

#endif
