/* The checks of input that the public queries of a level and of a space share. */
#ifndef GW_LEVEL_QUERY_CHECKS_H
#define GW_LEVEL_QUERY_CHECKS_H

#include "base/error.h"
#include "level/bvh.h"

static inline gw_result check_ray(gw_vec3 from, gw_vec3 to, const gw_hit *hit, gw_error *error)
{
    GW_REQUIRE(hit);
    f4 limit = f4_splat(GW_MAX_COORDINATE);
    if (u4_lanes(u4_and(f4_le(f4_abs(f4_from_vector(from)), limit),
                        f4_le(f4_abs(f4_from_vector(to)), limit))) == 15) {
        return GW_OK;
    }
    GW_TRY(gw_check_vector(from, "from", error));
    return gw_check_vector(to, "to", error);
}

static inline gw_result check_sweep(const gw_capsule *shape, gw_vec3 motion, const gw_hit *hit,
                                    gw_error *error)
{
    GW_REQUIRE(hit);
    GW_TRY(gw_check_capsule(shape, "shape", error));
    return gw_check_vector(motion, "motion", error);
}

static inline gw_result check_nearest(gw_vec3 point, float max_distance, const gw_hit *hit,
                                      gw_error *error)
{
    GW_REQUIRE(hit);
    GW_TRY(gw_check_vector(point, "point", error));
    return gw_check_range(max_distance, 0, INFINITY, "max_distance", error);
}

#endif
