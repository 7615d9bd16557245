/* For designers: what a body can reach from a point on foot, with single jumps and with double
 * ones. */
#ifndef SANDBOX_REACH_REACH_H
#define SANDBOX_REACH_REACH_H

#include "scene/scene.h"

#include <groundwork/routes.h>

/* The least that it takes to get somewhere. */
enum reach_grade {
    REACH_ON_FOOT,
    REACH_SINGLE_JUMPS,
    REACH_DOUBLE_JUMPS,
    REACH_NEVER,
    REACH_GRADES
};

struct reach_island {
    uint32_t grade; /* A reach_grade. */
    bool is_trap;   /* One can get in, but not back to the start. */
    float area;     /* In square metres. */
    gw_vec3 point;  /* Some place on it. */
};

struct reach_triangle {
    gw_vec3 corners[3];
    uint32_t color; /* 0xRRGGBB, sRGB. */
};

struct reach {
    gw_vec3 start;
    struct reach_island *islands;
    uint32_t island_count;
    /* For a picture: the navmesh in its islands' colours, the start, and a jump into each island.
     */
    struct reach_triangle *triangles;
    uint32_t triangle_count;
    gw_debug_line *lines;
    uint32_t line_count;
};

/*
 * Surveys the level without its parts, for the body and the jump table of the scene's first
 * character. `from` may be NULL, for where that character starts, or else for the largest island.
 */
bool reach_survey(const struct scene *scene, const gw_model *model, const gw_level *level,
                  const gw_vec3 *from, struct reach *reach, struct problem *problem);
void reach_free(struct reach *reach);

/* Prints the report, with the colour that each grade has in a picture. */
void reach_print(const struct reach *reach);

#endif
