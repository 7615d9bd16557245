/* The part of baking that Recast does: from a level's triangles to the navmesh's. */
#ifndef GW_RECAST_VOXELS_H
#define GW_RECAST_VOXELS_H

#include <groundwork/recast.h>
#include <memory>
#include <new>
#include <vector>

namespace groundwork
{

struct soup {
    std::vector<gw_vec3> corners; /* Three a triangle. */
    std::vector<uint8_t> areas;
};

template <typename T> std::unique_ptr<T, void (*)(T *)> own(T *made, void (*release)(T *))
{
    if (!made) {
        throw std::bad_alloc();
    }
    return {made, release};
}

/* `region` is null for the whole level. The result may reach past it, unless it is square. */
gw_result bake_voxels(const gw_level *level, const gw_box *region, const gw_bake_params &params,
                      const uint8_t *material_areas, soup &baked, gw_error *error);

} // namespace groundwork

#endif
