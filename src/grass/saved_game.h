/*
 * Grass in a saved game: where it was cut, burnt, taken or cleared, as points that name no field.
 *
 * Each harmed chunk is stored as the positions and harms of its tufts, and so is each whole chunk
 * beside one. Loading gives every tuft the harm of the nearest stored point. The same layout
 * therefore comes back exactly, and any other gets the same outline to within the old spacing.
 *
 * The data is a list of frames, the world's and then one for each part that bears grass. A frame is
 * a saved_frame and a list of saved_chunks, each followed by its palette and its points. A word of
 * 1 comes before each item of a list, and a 0 ends the list.
 */
#ifndef GW_GRASS_SAVED_GAME_H
#define GW_GRASS_SAVED_GAME_H

#include "base/system.h"
#include "grass/nearby.h"

/* Ground may be raised or lowered by this much, in metres, and keep what happened to its grass. */
#define HEIGHT_TOLERANCE 0.75f

/* A point is x 9 | z 9 | y 7 | place in the palette 7, from the lowest bit, across its chunk. */
#define XZ_STEPS 511u
#define Y_STEPS 127u
#define Z_SHIFT 9
#define Y_SHIFT 18
#define PALETTE_SHIFT 25

/* All zeros for the world. */
typedef struct saved_frame {
    gw_part_id part;
    uint32_t user_data[2];
    uint32_t shape[2]; /* Its fingerprint. */
    gw_pose pose;
} saved_frame;

typedef struct saved_chunk {
    gw_box bounds; /* In the frame's coordinates. */
    float spacing; /* Between tufts, in metres. */
    uint32_t point_count;
    uint32_t palette_count; /* Each entry is a harm word, with its age in place of its stamp. */
} saved_chunk;

/* How a saved game names a live part. */
saved_frame gw_saved_frame_of(const gw_space *space, gw_part_id part);

/* The roots that a region holds: those that lie in its floor or its ceiling do, however rounded. */
static inline gw_box roots_of_region(gw_box region)
{
    region.min.y -= 0.02f;
    region.max.y += 0.02f;
    return region;
}

/* Around `box`, all that may take its harm from a point in it. */
static inline gw_box box_within_reach(gw_box box, float reach)
{
    gw_vec3 by = v3(reach, HEIGHT_TOLERANCE, reach);
    return (gw_box){v3_sub(box.min, by), v3_add(box.max, by)};
}

/* The fields of one frame that may lie near a box of its coordinates. */
typedef struct frame_fields {
    field_walk still;
    gw_part_id part;
    grass_field *next;
} frame_fields;

void gw_frame_fields_begin(frame_fields *walk, const gw_grass_system *system, gw_part_id part,
                           gw_box box);
grass_field *gw_frame_fields_next(frame_fields *walk);

void gw_grass_save_game(const void *system, gw_box region, gw_writer *writer);
void gw_grass_load_game(void *system, gw_game_load *load);

#endif
