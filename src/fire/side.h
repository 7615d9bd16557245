/* Which side of a surface a point that the game gave us is on. */
#ifndef GW_FIRE_SIDE_H
#define GW_FIRE_SIDE_H

#include "level/space.h"

/*
 * A point near `point` that is two safe margins from every triangle, and that it reaches without
 * crossing one. From exactly on a surface it goes to the side of the unit vector `hint`; when that
 * is zero or lies along the surface, to the upper side. False when the point is wedged.
 */
bool gw_leave_surface(const gw_space *space, gw_vec3 point, gw_vec3 hint, gw_vec3 *clear);

#endif
