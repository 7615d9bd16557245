/* A world with grass, for the tests of tiles, parts and saved games. */
#ifndef TEST_GRASS_LAWN_H
#define TEST_GRASS_LAWN_H

#include "meadow.h"

#include <groundwork/snapshot.h>
#include <groundwork/things.h>

typedef struct lawn {
    gw_world *world;
    gw_level *level;
    meadow m; /* A view of the world's space and grass, for the calls of meadow.h. */
} lawn;

typedef struct bytes {
    uint8_t *at; /* To be freed. */
    uint32_t size;
} bytes;

/* It frees `mesh`, which may be NULL for a world with no level. `allocator` may be NULL. */
lawn lawn_open(test_mesh *mesh, const gw_allocator *allocator);
/* A floor 40 m wide, with a field within `half` of the origin. */
lawn flat_lawn(const gw_grass_params *params, float half);
void lawn_close(lawn *l);
void lawn_run(lawn *l, uint32_t ticks);

bytes lawn_snapshot(const lawn *l);
bytes lawn_save_game(const lawn *l, const gw_box *region);

/* The tufts of all fields, sorted by x and then z and y. The result is to be freed. */
gw_tuft *all_tufts(const lawn *l, uint32_t *count);

/* How many chunks of all fields have changed since this was last called. */
uint32_t take_changed_chunks(lawn *l);

/* A slab whose top is the square within `half` of its origin, with a layout on that top. */
typedef struct turf_slab {
    gw_level *shape;
    gw_grass_layout *layout;
} turf_slab;

turf_slab turf_slab_create(const gw_grass_params *params, float half);
void turf_slab_destroy(turf_slab *slab);
/* Adds a part with grass, whose field becomes the lawn's. */
gw_part_id add_turf_slab(lawn *l, const turf_slab *slab, gw_pose pose);

gw_pose pose_of(gw_vec3 position, gw_vec3 axis, float angle);

#endif
