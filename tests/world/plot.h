/* A world on a bare floor 60 m wide that is all navmesh, placed anywhere, and what it has reported.
 */
#ifndef TEST_WORLD_PLOT_H
#define TEST_WORLD_PLOT_H

#include "base/vec.h"
#include "support/mesh.h"

#include <groundwork/groundwork.h>

typedef struct plot {
    placement at;
    gw_level *level;
    gw_level *crate; /* A closed box of 1 m that stands on its origin. */
    gw_navmesh *navmesh;
    gw_world *world;
    gw_space *space;
} plot;

/* `config` and `allocator` may be NULL. The seed is a placement's. */
plot plot_open(uint32_t seed, const gw_config *config, const gw_allocator *allocator);
void plot_close(plot *place);

gw_vec3 plot_point(const plot *place, float x, float y, float z);
/* A lawn that reaches `half` metres from the centre. */
gw_field_id plot_sow(const plot *place, float half, float density);
void plot_ignite(const plot *place, float x, float z);

/* Runs the world, and returns the damage that `target` took from `cause`, a gw_cause. */
float plot_damage(const plot *place, uint32_t ticks, gw_target_id target, uint32_t cause);

typedef struct stored {
    uint8_t *bytes; /* To be freed. */
    uint32_t size;
} stored;

stored plot_snapshot(const plot *place);
/* Makes the checksum right again after the bytes were changed. */
void stored_seal(stored data);

#endif
