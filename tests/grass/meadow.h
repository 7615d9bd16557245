/* One field of grass on a test level, and the few things that tests do to it. */
#ifndef TEST_GRASS_MEADOW_H
#define TEST_GRASS_MEADOW_H

#include "base/vec.h"
#include "support/mesh.h"
#include "support/test.h"

#include <groundwork/grass.h>

#define WALKER_RADIUS 0.3f

/* Fill in `mesh`, or leave it empty for a floor 40 m wide. The rest starts from zeros. */
typedef struct meadow {
    test_mesh mesh;
    uint32_t tick_rate;
    const gw_allocator *allocator;
    gw_level *level;
    gw_space *space;
    gw_grass_system *grass;
    gw_field_id field;
} meadow;

/* Makes all but the field. */
void meadow_open(meadow *m);
/* Opens it, and grows a field within `half` of `center` on each axis. */
void meadow_grow(meadow *m, const gw_grass_params *params, gw_vec3 center, float half);
void meadow_close(meadow *m);

/* A field about the origin of the default floor. */
meadow flat_meadow(const gw_grass_params *params, float half);

gw_capsule body_at(gw_vec3 feet);
/* Presses for one tick, and steps. */
void stride(meadow *m, gw_vec3 from, gw_vec3 to);
void walk(meadow *m, gw_vec3 from, gw_vec3 to, float seconds);
void let_pass(meadow *m, float seconds);

gw_grass_sample sample_at(const meadow *m, gw_vec3 position);
gw_grass_info info_of(const meadow *m);

/* Each result is to be freed. */
gw_tuft *tufts_of(const meadow *m, uint32_t *count);
gw_vec3 *vertices_of(const meadow *m, const gw_grass_view *view, float alpha, uint32_t level,
                     uint32_t *count);
uint8_t *snapshot_of(const meadow *m, size_t *size);

/* A perspective view with a right angle from side to side and from top to bottom. */
gw_grass_view view_from(gw_vec3 eye, gw_vec3 target);

/* A walker, a blast, a cut, a burn or a footprint, chosen by `seed`, within `half` of `center`. */
void disturb(meadow *m, uint32_t seed, gw_vec3 center, float half);

#endif
