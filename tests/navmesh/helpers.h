/* What the navmesh tests share. */
#ifndef TEST_NAVMESH_HELPERS_H
#define TEST_NAVMESH_HELPERS_H

#include "base/vec.h"
#include "support/levels.h"
#include "support/test.h"

#include <groundwork/navmesh.h>

/* The mesh's materials are the areas. */
static inline gw_navmesh *navmesh_of(const test_mesh *mesh)
{
    gw_navmesh *navmesh;
    assert_ok(gw_navmesh_create(mesh->corners, mesh->count * 3, NULL, mesh->count, mesh->materials,
                                NULL, &navmesh, NULL));
    return navmesh;
}

static inline gw_navmesh_info info_of(const gw_navmesh *navmesh)
{
    gw_navmesh_info info;
    assert_ok(gw_navmesh_get_info(navmesh, &info, NULL));
    return info;
}

static inline gw_nav_point nearest_to(const gw_navmesh *navmesh, gw_vec3 point)
{
    gw_nav_point nearest;
    assert_ok(gw_navmesh_nearest(navmesh, point, 5, GW_ALL_AREAS, &nearest, NULL));
    return nearest;
}

/* Where a walk from near `start` ends. */
static inline gw_vec3 walk_from(const gw_navmesh *navmesh, gw_vec3 start, gw_vec3 motion,
                                uint32_t areas)
{
    gw_nav_point at = nearest_to(navmesh, start);
    assert_ok(gw_navmesh_walk(navmesh, &at, motion, areas, &at, NULL));
    return at.position;
}

#endif
