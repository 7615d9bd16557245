/* Finds the bodies near a place, seen from above: a hashed grid that lists each by its centre. */
#ifndef GW_HOLE_GRID_H
#define GW_HOLE_GRID_H

#include <groundwork/base.h>
#include <stdbool.h>

/* Links count slots from 1, so that all zeros is an empty grid. */
typedef struct gw_body_grid_entry {
    uint32_t next, previous;
    uint32_t bucket; /* From 1; 0 while it is not listed. */
    float x, z, reach;
} gw_body_grid_entry;

typedef struct gw_body_grid {
    gw_body_grid_entry *entries; /* By slot. */
    uint32_t *heads;       /* The one after the last bucket lists bodies larger than a cell. */
    uint32_t bucket_count; /* A power of two. */
} gw_body_grid;

/* On failure the grid can still be freed. */
bool gw_body_grid_init(gw_body_grid *grid, const gw_allocator *allocator, uint32_t capacity);
void gw_body_grid_free(gw_body_grid *grid, const gw_allocator *allocator);

/* Lists a slot, or moves it. All of the body is within `reach` of `center`. */
void gw_body_grid_place(gw_body_grid *grid, uint32_t slot, gw_vec3 center, float reach);
/* Accepts a slot that is not listed. */
void gw_body_grid_remove(gw_body_grid *grid, uint32_t slot);

/* Sets the bit of exactly those slots whose reach meets the circle. */
void gw_body_grid_mark(const gw_body_grid *grid, gw_vec3 center, float radius, uint32_t *bits);

#endif
