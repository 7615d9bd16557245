/* Real levels, which are kept outside the project: in $GW_LEVELS, or else in ../shared/levels. */
#ifndef TEST_SUPPORT_LEVELS_H
#define TEST_SUPPORT_LEVELS_H

#include "base/random.h"
#include "support/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

#define REAL_LEVEL_COUNT 7
extern const char *const real_level_names[REAL_LEVEL_COUNT];

/* The path of a file in that folder, or NULL, after saying that it is skipped. Not reentrant. */
const char *real_level_path(const char *name);

/* False, after saying that it is skipped, when the file is not there. */
bool real_level_load(const char *name, test_mesh *mesh);

/* False, after printing why, when the file cannot be read. */
bool mesh_import(const char *path, test_mesh *mesh);

/* Picks points evenly over the faces whose normal's y is at least `min_up` (-1 for all). */
typedef struct surface_sampler {
    const test_mesh *mesh;
    double *area_up_to;
} surface_sampler;

surface_sampler sampler_create(const test_mesh *mesh, float min_up);
gw_vec3 sampler_point(const surface_sampler *sampler, gw_random *random, gw_vec3 *normal);
void sampler_free(surface_sampler *sampler);

gw_vec3 random_direction(gw_random *random);
gw_vec3 random_point_in(gw_random *random, gw_box box);

#ifdef __cplusplus
}
#endif
#endif
