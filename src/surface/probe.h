/* The one query that walks over the surface move by: a segment against whatever stops flames. */
#ifndef GW_SURFACE_PROBE_H
#define GW_SURFACE_PROBE_H

#include "space/query.h"

#define PROP_KINDS (KIND_BIT(GW_THING_BODY) | KIND_BIT(GW_THING_CHARACTER))

typedef struct surface_probe {
    gw_query query;
    bool meets_props; /* Some body or character may stop flames. It saves time, and is not state. */
    uint32_t casts;
    const gw_level *level; /* If not NULL, nothing else stops flames within `plain`. */
    gw_box plain;
} surface_probe;

surface_probe gw_probe(const gw_space *space);
/* Looks once whether the level is all that there is in `box`, to spare each cast there the search.
 */
void gw_probe_focus(surface_probe *probe, gw_box box);

static inline bool probe_is_plain(const surface_probe *probe, gw_box box)
{
    return probe->level && box_contains(probe->plain, box);
}

/*
 * Triangles are thickened, so every point of a clear segment is clear by more than rounding; the
 * guarantee rests on that. A prop is never hit `on_face`, so no walk ends on one. `hit` is filled
 * only when it returns true.
 */
bool gw_probe_cast(surface_probe *probe, gw_vec3 from, gw_vec3 to, gw_slab_hit *hit);

static inline bool probe_is_clear(surface_probe *probe, gw_vec3 from, gw_vec3 to)
{
    gw_slab_hit hit;
    return !gw_probe_cast(probe, from, to, &hit);
}

/* Whether a prop of these kinds that stops any of `stops` is in `box`, or has just moved through
 * it. */
bool gw_props_pass_through(const gw_space *space, uint32_t stops, uint32_t kinds, gw_box box);

/* What stops flames, for rays that may end on a surface. */
static inline gw_query flame_query(const gw_space *space)
{
    return (gw_query){.space = space, .stops = GW_STOPS_FLAMES, .sealed = true};
}

/* As gw_query_leave_surface, but from a surface that has a decal just over it, it ends on top. */
bool gw_clear_point(const gw_query *query, gw_vec3 point, gw_vec3 hint, gw_vec3 *clear);

/* A triangle that was hit, in the world. False for a hit on a prop. */
bool gw_hit_triangle(const gw_space *space, const gw_slab_hit *hit, gw_triangle *triangle);

#endif
