#include "surface/probe.h"

/* A sheet at most this far over a surface, in metres, is a decal on it. */
#define THICKEST_DECAL 0.02f

surface_probe gw_probe(const gw_space *space)
{
    gw_query props = {.space = space, .stops = GW_STOPS_FLAMES, .kinds = PROP_KINDS};
    return (surface_probe){
        .query = {.space = space, .stops = GW_STOPS_FLAMES, .kinds = SURFACE_KINDS},
        .meets_props = query_live_kinds(&props) != 0};
}

bool gw_props_pass_through(const gw_space *space, uint32_t stops, uint32_t kinds, gw_box box)
{
    const gw_query props = {.space = space, .stops = stops, .kinds = kinds};
    gw_thing_walk walk;
    gw_thing thing;
    gw_query_things(&props, box, &walk);
    walk.takes_swept = true;
    return gw_things_next(&walk, &thing);
}

void gw_probe_focus(surface_probe *probe, gw_box box)
{
    const gw_query everything = flame_query(probe->query.space);
    gw_thing_walk walk;
    gw_thing thing;
    gw_query_things(&everything, box_grow(box, 1.0f), &walk);
    probe->level = gw_things_next(&walk, &thing)
                       ? NULL
                       : space_triangles_of(everything.space, thing_of(GW_THING_NONE, 0));
    probe->plain = box;
}

bool gw_probe_cast(surface_probe *probe, gw_vec3 from, gw_vec3 to, gw_slab_hit *hit)
{
    probe->casts++;
    if (probe_is_plain(probe, box_of_segment(from, to))) {
        return gw_bvh_slab_ray(probe->level, &(gw_slab_ray){from, to, .margin = safe_margin(from)},
                               hit);
    }
    bool found = gw_query_slabs(&probe->query, from, to, hit);
    if (!probe->meets_props) {
        return found;
    }
    gw_query props = {.space = probe->query.space, .stops = GW_STOPS_FLAMES, .kinds = PROP_KINDS};
    gw_hit on_prop;
    gw_thing prop;
    if (!gw_query_ray(&props, from, to, &on_prop, &prop) ||
        (found && hit->fraction <= on_prop.fraction)) {
        return found;
    }
    *hit = (gw_slab_hit){.fraction = on_prop.fraction,
                         .height = v3_dot(on_prop.normal, v3_sub(from, on_prop.position)),
                         .normal = on_prop.normal,
                         .triangle = GW_NO_INDEX,
                         .thing = prop};
    return true;
}

bool gw_clear_point(const gw_query *query, gw_vec3 point, gw_vec3 hint, gw_vec3 *clear)
{
    const gw_query surfaces = {.space = query->space,
                               .stops = query->stops,
                               .kinds = SURFACE_KINDS,
                               .ignore = {query->ignore[0], query->ignore[1]}};
    float margin = safe_margin(point);
    gw_hit under, over;
    *clear = point;
    if (!gw_query_nearest(&surfaces, point, 2.0f * margin, &under, NULL)) {
        return true;
    }
    gw_vec3 out = v3_unit_or(hint, v3(0.0f, 1.0f, 0.0f));
    float rounding =
        1e-5f +
        (fabsf(out.x * point.x) + fabsf(out.y * point.y) + fabsf(out.z * point.z)) * 1.2e-7f;
    if (gw_query_ray(&surfaces, v3_mad(point, out, rounding), v3_mad(point, out, -2.0f * margin),
                     &under, NULL) &&
        gw_query_ray(&surfaces, v3_mad(point, out, THICKEST_DECAL), v3_mad(point, out, rounding),
                     &over, NULL) &&
        v3_dot(under.normal, over.normal) > 0.999f && v3_dot(under.normal, out) > 0.5f &&
        v3_dot(under.normal, v3_sub(over.position, under.position)) > rounding) {
        point = over.position;
        hint = over.normal;
    }
    return gw_query_leave_surface(&surfaces, point, hint, clear);
}

bool gw_hit_triangle(const gw_space *space, const gw_slab_hit *hit, gw_triangle *triangle)
{
    if (hit->triangle == GW_NO_INDEX) {
        return false;
    }
    gw_level_get_triangle(space_triangles_of(space, hit->thing), hit->triangle, triangle, NULL);
    if (hit->part) {
        const gw_pose *pose = space_pose(space, hit->thing);
        triangle->a = pose_to_world(pose, triangle->a);
        triangle->b = pose_to_world(pose, triangle->b);
        triangle->c = pose_to_world(pose, triangle->c);
    }
    return true;
}
