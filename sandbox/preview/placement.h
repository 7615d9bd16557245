/*
 * Finds where on a level the five mechanics can be shown together: open floor before a wall. It
 * tries a fixed floor plan against each wall in sight of 500 points of the floor, shrinks the plan
 * until it fits somewhere, and scores each fit for room, level ground and a clear view. The
 * playground compiles this to WebAssembly, so it needs nothing but a gw_level.
 */
#ifndef SANDBOX_PREVIEW_PLACEMENT_H
#define SANDBOX_PREVIEW_PLACEMENT_H

#include <groundwork/level.h>
#include <stdbool.h>

/* The places of the preview. placement.c has the plan. */
enum anchor {
    ANCHOR_FIRE,
    ANCHOR_START, /* The character runs from here, through the grass, */
    ANCHOR_BEND,
    ANCHOR_TAKE_OFF,
    ANCHOR_APEX,
    ANCHOR_LANDING,
    ANCHOR_FIRST_DUMMY,
    ANCHOR_SECOND_DUMMY,
    ANCHOR_HOLE, /* The hole slides from here to the crates. */
    ANCHOR_CRATES,
    ANCHOR_COUNT
};

struct placement_view {
    gw_vec3 position, target;
    float fov; /* Vertical, in degrees. */
};

struct placement {
    gw_vec3 origin;                /* At the foot of the wall. */
    gw_vec3 across;                /* Along the wall, from the fire's side to the hole's. */
    gw_vec3 out;                   /* Away from the wall. */
    float scale;                   /* Of the plan, which is about 12 m wide at 1. */
    gw_vec3 anchors[ANCHOR_COUNT]; /* On the floor. */
    struct placement_view view;
    float sun_bearing;
    float sunlit; /* The share of the anchors that the sun reaches. */
    float score;
};

enum {
    PLACEMENT_CHOICES = 6
};

/* Fills `placements` with the best up to `largest_scale`, best first, and returns how many. */
uint32_t placement_find(const gw_level *level, float largest_scale,
                        struct placement placements[PLACEMENT_CHOICES]);

/* The size of a character and a flame beside their usual one. They shrink later than the plan. */
float placement_body_scale(const struct placement *placement);

/* The floor at `point`, or a little above or below it. */
bool placement_floor(const gw_level *level, const struct placement *placement, gw_vec3 point,
                     gw_hit *floor);

/* A point of the plan, level with the origin. */
gw_vec3 placement_point(const struct placement *placement, float across, float out);

bool placement_sees(const gw_level *level, gw_vec3 from, gw_vec3 to);

/* placement_view.c: chooses the camera and the sun, and returns how good the picture is, up to 1.
 */
float placement_choose_view(const gw_level *level, struct placement *placement);

#endif
