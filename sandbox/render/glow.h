/*
 * The light of flames and flashes, gathered on the CPU into a grid around the action. The level
 * blocks each light, and a pixel pays one texture fetch however many there are.
 */
#ifndef SANDBOX_RENDER_GLOW_H
#define SANDBOX_RENDER_GLOW_H

#include "render/gl.h"
#include "render/list.h"
#include "render/maths.h"

#include <groundwork/space.h>

#define GLOW_CELL 0.5f /* In metres. */
#define GLOW_BINS 2048

/* The lights in one box of space, merged. */
typedef struct glow_source {
    int bin[3];
    vec3s color;
    vec3s brightest; /* Where the brightest of them is. */
    vec3s offsets;   /* Of each from `first`, weighted by its brightness. */
    vec3s first;
    float peak, radius;
    float importance;
} glow_source;

/* Start from all zeros. */
typedef struct glow_grid {
    GLuint texture;
    vec3s corner;
    int cells[3];
    growing_list light;             /* A vec4s a cell, x first. */
    glow_source sources[GLOW_BINS]; /* A hash table; a slot is free while its `peak` is 0. */
} glow_grid;

void glow_add(glow_grid *grid, gw_vec3 position, gw_vec3 color, float radius);

/* Fills the texture from the `limit` sources that matter most near `focus`, and forgets them all.
 */
void glow_gather(glow_grid *grid, const gw_space *space, gw_vec3 focus, int limit);

void glow_destroy(glow_grid *grid);

#endif
