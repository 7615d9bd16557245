/*
 * Sliding past convex things with no sweep. Each lies wholly behind the plane through its nearest
 * point, so a short step that stays in front of those planes touches nothing.
 */
#include "jump/ground.h"

/* How far a level motion would take the body into the margin of a plane, or leave it there. */
static float overshoot(const gw_parting *plane, gw_vec3 motion, float margin)
{
    /* Rounding must not let it creep in, so it is eased out, sideways. */
    float easing = margin / 4 * v3_length_sq(flattened(plane->normal));
    return min_f(margin - plane->gap, easing) - v3_dot(plane->normal, motion);
}

/* Slides along the plane that the motion crosses furthest. False when that crosses another. */
static bool slide_along_planes(const gw_partings *list, float margin, gw_vec3 *motion)
{
    gw_vec3 away = v3(0, 0, 0);
    float most = 0;
    bool is_tied = false;
    for (const gw_parting *plane = list->at; plane < list->at + list->count; plane++) {
        float over = overshoot(plane, *motion, margin);
        is_tied = over > most ? false : is_tied || (over == most && over > 0);
        away = over > most ? flattened(plane->normal) : away;
        most = max_f(over, most);
    }
    if (is_tied) {
        return false; /* The order of the list must not choose. */
    }
    if (most == 0) {
        return true;
    }
    gw_vec3 slid = v3_mad(*motion, away, most / max_f(v3_length_sq(away), 1e-12f));
    bool is_clear = true;
    for (const gw_parting *plane = list->at; plane < list->at + list->count; plane++) {
        is_clear &= overshoot(plane, slid, margin) < margin / 64;
    }
    *motion = is_clear ? slid : *motion;
    return is_clear;
}

bool gw_slide_by_planes(neighbourhood *near, const gw_query *loose, const gw_capsule *body,
                        gw_vec3 *motion)
{
    float distance = v3_length(*motion);
    gw_partings list;
    list.reach = distance + sliding_margin(body->a);
    gw_find_partings(near, loose, body, &list);
    return !list.count || (list.count <= GW_MAX_PARTINGS && distance < body->radius &&
                           slide_along_planes(&list, safe_margin(body->a), motion));
}
