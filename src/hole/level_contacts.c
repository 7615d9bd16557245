/*
 * An engine that filters by groups switches the whole level off for a tipping body, which would let
 * its far end sink through solid ground, or its side into a wall. So rays run from inside the body
 * to its outermost points, and where one meets the level outside the opening, the contact that the
 * engine left out is resolved here, as for a body of even density. An engine that keeps those
 * contacts leaves nothing deep enough to be found.
 */
#include "hole/correction.h"

#define SIDES 8u
/* In metres. */
#define LOWEST_CEILING 0.5f
#define MOST_LEEWAY 1.5f /* By which ground beyond the rim is looked for above its plane. */

static const gw_vec3 down = {0.0f, -1.0f, 0.0f};

/* `arm` runs from the centre to a point that is `depth` behind a surface. */
static void resolve_contact(gw_body_step *step, gw_vec3 arm, gw_vec3 normal, float depth)
{
    float inertia = 0.25f * step->solid.reach * step->solid.reach;
    gw_vec3 lever = v3_cross(arm, normal);
    float share = 1.0f / (1.0f + v3_length_sq(lever) / inertia);
    float push = share * min_f(depth, 0.25f * step->solid.reach);
    step->solid.center = v3_mad(step->solid.center, normal, push);
    limit_height(step);
    turn_solid(&step->solid, v3_scale(lever, push / inertia));

    float approach = -v3_dot(step->velocity, normal) - v3_dot(step->spin, lever);
    float impulse = share * max_f(approach, 0.0f);
    step->velocity = v3_mad(step->velocity, normal, impulse);
    step->spin = v3_mad(step->spin, lever, impulse / inertia);
}

static bool is_cut_away(const gw_body_step *step, const gw_hit *hit)
{
    gw_hole_view view;
    for (uint32_t cursor = 0; hole_next_open(step->system, &cursor, &view);) {
        /* The rim's pieces bear what is near the edge, unless a wall stands there. */
        float radius = view.hole->radius;
        float margin = fabsf(hit->normal.y) < 0.7f ? -0.05f * radius : 0.5f * rim_width(radius);
        if (outside_by(&view, hit->position) < margin && on_storey(&view, hit->position)) {
            return true;
        }
    }
    return false;
}

static bool meets_level(const gw_body_step *step, gw_vec3 from, gw_vec3 to, gw_hit *hit)
{
    return gw_query_ray(&step->system->ground, from, to, hit, NULL) && !is_cut_away(step, hit);
}

/* From above, since a ray from the centre may pass the shaft's wall, or meet only a hill's foot. */
static float depth_beside_shaft(const gw_body_step *step, gw_vec3 point)
{
    float ground = plane_height(&step->view, point);
    float leeway = clamp_f(0.5f * outside_by(&step->view, point), 0.0f, MOST_LEEWAY);
    gw_vec3 above = at_height(point, ground + step->view.survey->band + leeway);
    gw_hit hit;
    if (point.y >= above.y || point.y < ground - step->view.params->depth ||
        !meets_level(step, above, point, &hit)) {
        return 0.0f;
    }
    return clamp_f(outside_by(&step->view, point), 0.0f, (hit.position.y - point.y) * hit.normal.y);
}

/* Returns how far the end of `arm` was behind a surface, or 0. */
static float probe(gw_body_step *step, gw_vec3 arm, bool resolves)
{
    gw_vec3 center = step->solid.center;
    gw_vec3 point = v3_add(center, arm);
    float ground = plane_height(&step->view, center);
    gw_vec3 inside = at_height(center, max_f(center.y, ground + step->view.survey->band));
    bool is_in_the_open = on_level_ground(&step->view, point, 0.0f) &&
                          (point.y > ground - GW_SLACK || outside_by(&step->view, point) < 0.0f);
    gw_hit hit;
    if (is_in_the_open) {
        return 0.0f;
    }
    float depth = meets_level(step, inside, point, &hit)
                      ? max_f(v3_dot(v3_sub(hit.position, point), hit.normal) - GW_SLACK, 0.0f)
                      : 0.0f;
    if (depth > 0.0f && resolves) {
        resolve_contact(step, arm, hit.normal, depth);
    }
    bool is_wall = depth > 0.0f && hit.normal.y < 0.7f;
    float buried = resolves || is_wall ? 0.0f : depth_beside_shaft(step, point);
    return buried > 0.0f ? buried : depth;
}

static float probe_all_round(gw_body_step *step, bool resolves)
{
    const gw_solid *solid = &step->solid;
    float outside = outside_by(&step->view, solid->center);
    if (outside + solid->reach < 0.0f ||
        (outside < 0.0f && gw_solid_girth(solid) >= step->view.hole->radius &&
         solid_is_bounding_box(solid, plane_height(&step->view, solid->center)))) {
        return 0.0f;
    }
    /* On level ground, only what is under it and beyond the opening can be behind a surface. */
    const gw_hole *hole = step->view.hole;
    /* A ray that stays over the rim's pieces meets only ground that is cut away. */
    float borne = 0.45f * rim_width(hole->radius);
    float radius = hole->radius + (resolves && outside < borne ? borne : 0.0f);
    if (on_level_ground(&step->view, solid->center, solid->reach) &&
        gw_solid_is_sunk_within(solid, v3_neg(down),
                                hole->at.position.y - GW_SLACK - solid->center.y, hole->at.position,
                                radius)) {
        return 0.0f;
    }
    float deepest = 0.0f;
    const gw_vec3 *compass = step->system->compass.points;
    for (uint32_t i = 0; i < SIDES; i++) {
        gw_vec3 arm = gw_solid_support(solid, compass[i * (GW_COMPASS_POINTS / SIDES)]);
        deepest = max_f(deepest, probe(step, arm, resolves));
    }
    float highest_ground = plane_height(&step->view, solid->center) + step->view.survey->band +
                           (step->view.survey->level_reach > 0.0f ? 0.0f : 0.5f * solid->reach);
    for (uint32_t part = 0; part < solid_convex_count(solid); part++) {
        if (solid->center.y + gw_solid_convex_support(solid, part, down).y > highest_ground) {
            continue;
        }
        for (uint32_t i = 0; i < SIDES / 2; i++) {
            gw_vec3 lean = compass[i * (2 * GW_COMPASS_POINTS / SIDES)];
            gw_vec3 arm =
                gw_solid_convex_support(solid, part, v3_raised(v3_scale(lean, 0.6f), -0.8f));
            deepest = max_f(deepest, probe(step, arm, resolves));
        }
    }
    return deepest;
}

void gw_keep_under_ceiling(gw_body_step *step, float ground)
{
    const gw_solid *solid = &step->solid;
    gw_vec3 arm = gw_solid_support(solid, v3_neg(down));
    gw_vec3 top = v3_add(solid->center, arm);
    gw_vec3 inside = at_height(solid->center, max_f(solid->center.y, ground + LOWEST_CEILING));
    gw_hit hit;
    if (top.y > inside.y && gw_query_ray(&step->system->ground, inside, top, &hit, NULL) &&
        hit.normal.y < -0.7f) {
        resolve_contact(step, arm, hit.normal,
                        max_f(v3_dot(v3_sub(hit.position, top), hit.normal) - GW_SLACK, 0.0f));
    }
}

void gw_keep_out_of_level(gw_body_step *step)
{
    probe_all_round(step, true);
}

float gw_depth_in_level(gw_body_step *step)
{
    return probe_all_round(step, false);
}
