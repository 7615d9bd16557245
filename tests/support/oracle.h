/* Answers that share no code with the core: Embree in its robust mode, and geometry in double. */
#ifndef TEST_SUPPORT_ORACLE_H
#define TEST_SUPPORT_ORACLE_H

#include "support/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct oracle oracle;

/* The mesh must outlive it. */
oracle *oracle_create(const test_mesh *mesh);
void oracle_destroy(oracle *truth);

/* The fraction along the segment of the first hit, or -1. `triangle` may be NULL. */
float oracle_ray(const oracle *truth, gw_vec3 from, gw_vec3 to, uint32_t *triangle);
bool oracle_blocked(const oracle *truth, gw_vec3 from, gw_vec3 to);

/* From a segment (a point, when the ends are equal) to the mesh, or `limit` if that is less. */
double oracle_distance(const oracle *truth, gw_vec3 a, gw_vec3 b, double limit);

/* From a segment to one triangle: 0 when they cross, infinite for a triangle with no area. */
double exact_distance(gw_vec3 a, gw_vec3 b, const gw_vec3 corners[3]);

#ifdef __cplusplus
}
#endif
#endif
