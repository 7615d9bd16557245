/* Measures the level around a site. */
#include "scene/vector.h"
#include "show/site.h"

float site_body_scale(const struct site *site)
{
    return fminf(site->scale / 0.6f, 1);
}

gw_vec3 site_point(const struct site *site, float across, float out)
{
    return vec_step(vec_step(site->origin, site->across, across * site->scale), site->out,
                    out * site->scale);
}

bool site_sees(const gw_level *level, gw_vec3 from, gw_vec3 to)
{
    gw_hit hit = {0};
    gw_level_raycast(level, from, to, &hit, NULL);
    return !hit.hit;
}
