/*
 * Which points can be seen from an eye. One search of the level serves a whole region, and each
 * small box in it then keeps the few shadows that fall on it.
 */
#ifndef GW_GRASS_SIGHT_H
#define GW_GRASS_SIGHT_H

#include "base/vec4.h"
#include "space/query.h"

#define MAX_SHADOWS 128u
#define MAX_SOLIDS 48u

/* What a triangle hides, from the eye: all that is inside three planes and beyond its own. */
typedef struct shadow {
    gw_vec3 sides[3];
    gw_vec3 away;
    float depth, doubt; /* Its plane is at least so far away, and at most twice `doubt` more. */
    bool is_edge_on;    /* The eye is too near its plane for that, so only a ray can tell. */
    gw_box bounds;      /* Of the triangle. */
} shadow;

typedef struct sight_lines {
    const gw_query *obstacles;
    gw_vec3 eye;
    gw_box region;
    shadow shadows[MAX_SHADOWS];
    uint32_t shadow_count;
    bool is_crowded; /* The region has too many shadows, so each box searches for its own. */
    gw_thing solids[MAX_SOLIDS]; /* Bodies and characters. */
    uint32_t solid_count;
    bool is_thronged; /* As `is_crowded`, for those. */
    gw_box searched;  /* With either, the boxes that the last search serves. */
    /* For the present box. */
    uint8_t kept[MAX_SHADOWS];
    uint8_t kept_solids[MAX_SOLIDS];
    uint32_t kept_count, kept_solid_count;
    bool casts_rays;
    bool is_hidden; /* All of it is known to be. */
} sight_lines;

void gw_sight_begin(sight_lines *sight, const gw_query *obstacles, gw_vec3 eye, gw_box region);

/* `box` must lie in the region. */
void gw_sight_narrow(sight_lines *sight, gw_box box);

static inline bool sight_is_plain(const sight_lines *sight)
{
    return !sight->is_hidden && !sight->casts_rays && !sight->kept_count &&
           !sight->kept_solid_count;
}

/* Those of the `wanted` lanes that are seen. They must lie in the box. */
u4 gw_sight_reaches(const sight_lines *sight, v3x4 points, u4 wanted);

#endif
