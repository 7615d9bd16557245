/*
 * The tufts of all fields in a disc that follows the ground, four at a time. On a part, the
 * disc lies in the part's own coordinates.
 *
 *     disc_walk disc;
 *     gw_disc_begin(&disc, system, center, radius, false);
 *     while (gw_disc_next(&disc)) { u4 reached = disc_in_sight(&disc, disc.inside); ... }
 */
#ifndef GW_GRASS_DISC_H
#define GW_GRASS_DISC_H

#include "grass/nearby.h"
#include "grass/sight.h"
#include "grass/state.h"
#include "grass/tree.h"

typedef struct disc_walk {
    /* The block that gw_disc_next has come to. */
    xz4 offset; /* Of its roots from the centre. */
    f4 distance;
    u4 inside; /* At least one lane. */
    grass_field *field;
    grass_timing timing;
    uint32_t chunk, block;
    float radius;        /* In this field. */
    gw_vec3 center;      /* In this field's coordinates. */
    const gw_pose *pose; /* Of this field's part, or NULL. */

    /* What hides tufts: at first, surfaces that stop sight. Change it before the first block. */
    gw_query obstacles;

    const gw_grass_system *system;
    gw_vec3 world_center;
    float asked_radius;
    bool widens;
    bool is_measured;     /* This chunk is, in the next three. */
    uint32_t blocks_left; /* A bit for each that has a root inside and is yet to be given. */
    f4 distances[CHUNK_BLOCKS];
    u4 insides[CHUNK_BLOCKS];
    field_walk fields;
    chunk_walk chunks;
    gw_vec3 eye;
    gw_box box; /* Around the roots that it can reach, in this field's coordinates. */
    sight_lines sight;
    bool has_eye, has_shadows, has_sight; /* For the disc, this field and this chunk. */
    bool is_in_plain_view;                /* All of this chunk is known to be. */
} disc_walk;

/* With `widens`, the radius grows in each field until it holds a few tufts. */
void gw_disc_begin(disc_walk *disc, const gw_grass_system *system, gw_vec3 center, float radius,
                   bool widens);
bool gw_disc_next(disc_walk *disc);

/* The same in two loops, for a caller that can pass over a whole chunk. */
bool gw_disc_next_chunk(disc_walk *disc);
void gw_disc_measure(disc_walk *disc);

static inline bool disc_next_block(disc_walk *disc)
{
    if (!disc->is_measured) {
        gw_disc_measure(disc);
    }
    if (!disc->blocks_left) {
        return false;
    }
    uint32_t block = first_lane(disc->blocks_left);
    disc->blocks_left &= disc->blocks_left - 1;
    disc->block = disc->chunk * CHUNK_BLOCKS + block;
    v3x4 offset = v3x4_sub(block_roots(disc->field, disc->block), v3x4_splat(disc->center));
    disc->offset = (xz4){offset.x, offset.z};
    disc->distance = disc->distances[block];
    disc->inside = disc->insides[block];
    return true;
}

/* Those of the `wanted` lanes that no obstacle hides from the centre. It may skip the chunk's other
 * blocks if none of them can be seen. */
u4 gw_disc_past_obstacles(disc_walk *disc, u4 wanted);

static inline u4 disc_in_sight(disc_walk *disc, u4 wanted)
{
    return disc->is_in_plain_view || !u4_lanes(wanted) ? wanted
                                                       : gw_disc_past_obstacles(disc, wanted);
}

/* Checks an entry point's arguments, and lifts a centre that is a little under the ground. */
gw_result gw_disc_read(const gw_grass_system *system, gw_vec3 *center, float radius,
                       gw_error *error);

#endif
