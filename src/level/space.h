/* The space as mechanics see it: its configuration, and queries that trust their input. */
#ifndef GW_LEVEL_SPACE_H
#define GW_LEVEL_SPACE_H

#include "base/pool.h"
#include "base/vec.h"

#include <groundwork/space.h>

typedef struct gw_part {
    gw_pose pose;
    uint32_t fingerprint[2]; /* Of its shape: low word, high word. */
} gw_part;

/* What follows from a part's record, by slot. */
typedef struct gw_placed_part {
    const gw_level *shape;
    gw_box bounds; /* In the world, with a margin. */
} gw_placed_part;

typedef struct gw_target {
    gw_vec3 position;
} gw_target;

struct gw_space {
    const gw_level *level; /* May be NULL. */
    gw_config config;
    gw_allocator allocator;
    float tick_seconds;

    gw_pool parts;          /* Of gw_part. */
    uint32_t part_revision; /* State: changes whenever a part is added, moved or removed. */
    gw_placed_part *placed;
    const gw_level **shapes; /* All that were ever added. */
    uint32_t shape_count;

    gw_pool targets; /* Of gw_target, with gw_target_params. */
    struct gw_target_grid *grid;
};

void gw_space_save(const gw_space *space, gw_writer *writer);
void gw_space_load(gw_space *space, gw_reader *reader);

/* Each sees the level and the parts. `hit` is filled whether or not something is hit. */
bool gw_cast_ray(const gw_space *space, gw_vec3 from, gw_vec3 to, gw_hit *hit);
bool gw_cast_capsule(const gw_space *space, const gw_capsule *shape, gw_vec3 motion, gw_hit *hit);
bool gw_find_nearest(const gw_space *space, gw_vec3 point, float max_distance, gw_hit *hit);

/* Quicker forms that stop at any triangle. */
bool gw_ray_is_blocked(const gw_space *space, gw_vec3 from, gw_vec3 to);
bool gw_capsule_is_blocked(const gw_space *space, const gw_capsule *shape, gw_vec3 motion);

/* A triangle in world coordinates. */
typedef struct gw_found_triangle {
    gw_triangle triangle;
    uint32_t index;
    gw_part_id part;
} gw_found_triangle;

/* Returns false to stop. */
typedef bool gw_triangle_visitor(void *context, const gw_found_triangle *found);

/*
 * Visits each triangle whose bounds overlap `box`, and returns false if it was stopped. The order
 * is the same on every machine, but is the tree's: break ties by `index`, not by arrival.
 */
bool gw_visit_triangles(const gw_space *space, gw_box box, gw_triangle_visitor *visit,
                        void *context);

typedef void gw_target_visitor(void *context, gw_target_id id, gw_vec3 position,
                               const gw_target_params *params);

/*
 * Visits each target whose sphere's bounds overlap `box`, through a spatial index. The order
 * differs after a restore, so no result may depend on it.
 */
void gw_visit_targets(const gw_space *space, gw_box box, gw_target_visitor *visit, void *context);

/* NULL when it is gone. */
static inline const gw_pose *space_part_pose(const gw_space *space, gw_part_id part)
{
    const gw_part *record = pool_find(&space->parts, part);
    return record ? &record->pose : NULL;
}

/* The pose of the part in `slot` if it is alive and near `box`, or else NULL. */
static inline const gw_pose *space_part_near(const gw_space *space, uint32_t slot, gw_box box)
{
    bool is_near = pool_id_at(&space->parts, slot) && box_overlaps(space->placed[slot].bounds, box);
    return is_near ? &((const gw_part *)pool_at(&space->parts, slot))->pose : NULL;
}

/* NULL when it is gone. */
static inline const gw_vec3 *space_target_position(const gw_space *space, gw_target_id target)
{
    const gw_target *record = pool_find(&space->targets, target);
    return record ? &record->position : NULL;
}

/* The nearest whole number of ticks, for 0 to a million seconds. */
static inline uint32_t space_ticks(const gw_space *space, float seconds)
{
    return (uint32_t)((double)seconds * space->config.tick_rate + 0.5);
}

#endif
