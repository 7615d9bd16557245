/* The public queries of a level, which check their input. */
#include "level/query_checks.h"

gw_result gw_level_raycast(const gw_level *level, gw_vec3 from, gw_vec3 to, gw_hit *hit,
                           gw_error *error)
{
    GW_REQUIRE(level);
    GW_TRY(check_ray(from, to, hit, error));
    *hit = no_hit();
    gw_bvh_ray(level, &(gw_ray){from, to}, false, hit);
    return GW_OK;
}

gw_result gw_level_raycast_range(const gw_level *level, const gw_ray *rays, gw_hit *hits,
                                 uint32_t first, uint32_t count, gw_error *error)
{
    GW_REQUIRE(level);
    if (count == 0) {
        return GW_OK;
    }
    GW_REQUIRE(rays);
    GW_REQUIRE(hits);
    if (count > UINT32_MAX - first) {
        return gw_fail(error, GW_ERROR_INVALID, "count", "runs past the largest index");
    }
    for (uint32_t i = first; i < first + count; i++) {
        if (check_ray(rays[i].from, rays[i].to, hits, NULL) != GW_OK) {
            return gw_fail(error, GW_ERROR_INVALID, "rays",
                           "has an end that is not a number within %g of zero, at index %u",
                           (double)GW_MAX_COORDINATE, i);
        }
    }
    gw_bvh_rays(level, rays + first, hits + first, count);
    return GW_OK;
}

gw_result gw_level_sweep(const gw_level *level, const gw_capsule *shape, gw_vec3 motion,
                         gw_hit *hit, gw_error *error)
{
    GW_REQUIRE(level);
    GW_TRY(check_sweep(shape, motion, hit, error));
    *hit = no_hit();
    gw_bvh_sweep(level, shape, motion, false, hit);
    return GW_OK;
}

gw_result gw_level_nearest(const gw_level *level, gw_vec3 point, float max_distance, gw_hit *hit,
                           gw_error *error)
{
    GW_REQUIRE(level);
    GW_TRY(check_nearest(point, max_distance, hit, error));
    *hit = no_hit();
    gw_bvh_nearest(level, point, finite_reach(max_distance), hit);
    return GW_OK;
}
