/* Measures the level around a placement. */
#include "preview/placement.h"
#include "scene/vector.h"

float placement_body_scale(const struct placement *placement)
{
    return fminf(placement->scale / 0.6f, 1);
}

gw_vec3 placement_point(const struct placement *placement, float across, float out)
{
    return vec_step(vec_step(placement->origin, placement->across, across * placement->scale),
                    placement->out, out * placement->scale);
}

bool placement_sees(const gw_level *level, gw_vec3 from, gw_vec3 to)
{
    gw_hit hit = {0};
    gw_level_raycast(level, from, to, &hit, NULL);
    return !hit.hit;
}
