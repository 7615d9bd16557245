/* Tells navmesh that lies inside a closed solid from navmesh that one can stand on. */
#ifndef GW_RECAST_SOLIDS_H
#define GW_RECAST_SOLIDS_H

#include <groundwork/level.h>
#include <vector>

namespace groundwork
{

/* Whether all of `points`, which are in the air over one island, are inside a solid of the level.
 */
bool lies_in_solid(const gw_level *level, const std::vector<gw_vec3> &points);

/* Whether any face within `depth` straight below `point` is anticlockwise from above. */
bool floor_faces_up(const gw_level *level, gw_vec3 point, float depth);

} // namespace groundwork

#endif
