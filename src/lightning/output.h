/* Where bolts go as they are made: into the caller's points or ribbon, a batch at a time. */
#ifndef GW_LIGHTNING_OUTPUT_H
#define GW_LIGHTNING_OUTPUT_H

#include <groundwork/bolt.h>
#include <stdbool.h>

#define GW_BATCH_POINTS (GW_MAX_BOLT_SEGMENTS + 1u)

/* A point begins with two rows of four floats. The second, from this float, is width and colour. */
#define GW_POINT_LOOK 4

typedef struct gw_bolt_output {
    void *buffer;       /* May be NULL. What does not fit is counted and dropped. */
    const gw_vec3 *eye; /* NULL when the buffer is of points. */
    uint32_t capacity;
    uint32_t count;
    uint32_t held, held_strands; /* In the batch. */
    gw_bolt_point batch[GW_BATCH_POINTS];
} gw_bolt_output;

void gw_output_begin(gw_bolt_output *output, void *buffer, uint32_t capacity, const gw_vec3 *eye);

/* Room for one strand of up to `point_count` points. */
gw_bolt_point *gw_output_reserve(gw_bolt_output *output, uint32_t point_count);

/* Keeps the first `point_count` of the points that were last reserved. */
void gw_output_commit(gw_bolt_output *output, uint32_t point_count);

gw_result gw_output_end(gw_bolt_output *output, uint32_t *count, gw_error *error);

/* Four vertices for each point but the first and those with an index of 0. */
void gw_ribbon_write(const gw_bolt_point *points, uint32_t point_count, gw_vec3 eye,
                     gw_ribbon_vertex *vertices);

#endif
