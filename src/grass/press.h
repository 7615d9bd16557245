/*
 * A world queues a tick's walkers and blasts, and runs them together. With a job system the chunks
 * are dealt to hands, a branch of a field's tree at a time. Each hand runs the presses that come
 * near its branches, in order, so every tuft feels what it would on one thread.
 */
#ifndef GW_GRASS_PRESS_H
#define GW_GRASS_PRESS_H

#include "grass/field.h"

#define HANDS 16u
#define ALL_HANDS HANDS /* In place of one: the work is not shared. */
/* A lying capsule is swept as at most this many strokes side by side. */
#define MAX_STROKES 32u

/* The level of the tree whose nodes' lanes are the branches. */
static inline uint32_t hand_level(const gw_grass_layout *layout)
{
    return max_u(layout->depth, 2) - 2;
}

static inline uint32_t hand_of(const gw_grass_system *system, const grass_field *field,
                               uint32_t branch)
{
    return ((uint32_t)(field - system->fields) + branch) % HANDS;
}

static inline gw_box box_of_sweep(const gw_capsule *shape, gw_vec3 motion)
{
    return swept_box(box_of_segment(shape->a, shape->b), motion).bounds;
}

/* Runs one hand's share of the queue. Hand 0 also lists the walkers that meet sprites. */
void gw_press_queue(gw_grass_system *system, uint32_t hand);

#endif
