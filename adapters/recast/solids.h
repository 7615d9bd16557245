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

} // namespace groundwork

#endif
