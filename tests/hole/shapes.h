/* Props with real shapes. Each stands on its origin. */
#ifndef TEST_HOLE_SHAPES_H
#define TEST_HOLE_SHAPES_H

#include "support/mesh.h"

#include <groundwork/hulls.h>

/* A trunk 0.4 m wide and 2.5 m tall under a round crown of radius 1 m, all times `scale`. */
gw_hulls *shape_tree(float scale);
/* A pole 0.16 m wide and 4 m tall on a small foot, with an arm 0.7 m long. */
gw_hulls *shape_lamp_post(float scale);
/* A top 1.2 by 0.8 m on four legs. */
gw_hulls *shape_table(float scale);
gw_hulls *shape_from_mesh(const test_mesh *mesh);
gw_hulls *shape_scaled(const gw_hulls *hulls, float scale);

/* The hulls' corners, and points along their edges. Release them with free. */
gw_vec3 *shape_surface_points(const gw_hulls *hulls, uint32_t *count);

#endif
