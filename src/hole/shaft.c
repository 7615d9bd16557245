/*
 * Keeping what is under the ground inside the shaft. Rigid pieces cannot do that for a body that
 * the hole outruns, or for one that collides with nothing. So the part of the body between the
 * ground and the shaft's bottom is measured toward each of the 16 walls, and the body is shifted
 * until it crosses none. A shift adds no velocity, so a fast hole carries a body along and flings
 * nothing.
 */
#include "hole/correction.h"

#define ROOMY 0.5f      /* A wall that is further off than this does not matter, in metres. */
#define WELL_UNDER 0.3f /* Beyond the skim, in metres. */
#define SECTION_ROUNDS 6u
#define BURIAL_SAMPLES 8u
#define SHIFT_ROUNDS 12u

typedef struct shaft_fit {
    const gw_body_step *step;
    gw_vec3 upward; /* The dot product with this gives a height above the ground's plane. */
    /* Heights above the body's centre. Each wall has its own top, since the rim is not flat. */
    float tops[GW_SPOKES], highest_top, bottom;
    float skim;
    float room[GW_SPOKES]; /* Between the body and each wall. Negative where it crosses. */
} shaft_fit;

static gw_vec3 wall_normal(const gw_body_step *step, uint32_t wall)
{
    return step->system->compass.points[4 * wall + 2];
}

/*
 * Of a convex part's section at `level`, the point furthest along `outward`. `near` and `far` are
 * points of the part on either side of the level. The outline between them is refined until the
 * line that joins them is an edge of it.
 */
static gw_vec3 furthest_in_section(const shaft_fit *fit, uint32_t part, gw_vec3 outward,
                                   float level, gw_vec3 near, gw_vec3 far)
{
    float near_height = v3_dot(near, fit->upward) - level;
    float far_height = v3_dot(far, fit->upward) - level;
    for (uint32_t round = 0; round < SECTION_ROUNDS; round++) {
        float lean = v3_dot(v3_sub(far, near), outward) / (near_height - far_height);
        gw_vec3 normal = v3_unit_or(v3_mad(outward, fit->upward, lean), outward);
        gw_vec3 point = gw_solid_convex_support(&fit->step->solid, part, normal);
        if (v3_dot(v3_sub(point, near), normal) < 0.002f) {
            break;
        }
        float height = v3_dot(point, fit->upward) - level;
        if ((height > 0.0f) == (near_height > 0.0f)) {
            near = point;
            near_height = height;
        } else {
            far = point;
            far_height = height;
        }
    }
    return v3_lerp(near, far, near_height / (near_height - far_height));
}

static bool is_in_another_opening(const gw_body_step *step, gw_vec3 point)
{
    gw_hole_view other;
    gw_vec3 on_ground = at_height(point, plane_height(&step->view, point));
    for (uint32_t cursor = 0; hole_next_open(step->system, &cursor, &other);) {
        if (other.id != step->view.id &&
            outside_by(&other, point) < 0.5f * rim_width(other.hole->radius) &&
            on_storey(&other, on_ground)) {
            return true;
        }
    }
    return false;
}

/*
 * Where the ground falls away, a part that is lower than the rim may be in the open air. Given its
 * outermost such point, this finds the outermost on its underside that has ground above it.
 */
static bool find_buried(const shaft_fit *fit, uint32_t part, gw_vec3 outward, gw_vec3 *point)
{
    const gw_body_step *step = fit->step;
    if (on_level_ground(&step->view, v3_add(step->solid.center, *point), 0.0f)) {
        return true;
    }
    gw_vec3 back = v3_unit_or(v3_neg(v3_add(outward, fit->upward)), outward);
    gw_vec3 inner = gw_solid_convex_support(&step->solid, part, back);
    for (uint32_t i = 0; i < BURIAL_SAMPLES; i++) {
        gw_vec3 sample = v3_lerp(*point, inner, (float)i / BURIAL_SAMPLES);
        gw_vec3 from = v3_raised(v3_add(step->solid.center, sample), fit->skim - GW_SLACK);
        if (gw_query_ray_blocked(&step->system->ground, from,
                                 v3_raised(from, step->view.params->depth + step->solid.reach))) {
            *point = sample;
            return true;
        }
    }
    return false;
}

static void measure_part(shaft_fit *fit, uint32_t part)
{
    const gw_body_step *step = fit->step;
    const gw_solid *solid = &step->solid;
    gw_vec3 up = v3_unit_or(fit->upward, fit->upward);
    gw_vec3 lowest = gw_solid_convex_support(solid, part, v3_neg(up));
    float least = v3_dot(lowest, fit->upward);
    if (least >= fit->highest_top) {
        return;
    }
    gw_vec3 highest = gw_solid_convex_support(solid, part, up);
    if (v3_dot(highest, fit->upward) <= fit->bottom) {
        return;
    }
    gw_vec3 from_axis = flat(v3_sub(solid->center, step->view.hole->at.position));
    for (uint32_t i = 0; i < GW_SPOKES; i++) {
        gw_vec3 outward = wall_normal(step, i);
        float to_wall = step->view.hole->radius + GW_SLACK - v3_dot(from_axis, outward);
        if (least >= fit->tops[i] || to_wall - solid->reach >= fit->room[i]) {
            continue;
        }
        gw_vec3 point = gw_solid_convex_support(solid, part, outward);
        if (to_wall - v3_dot(point, outward) >= fit->room[i]) {
            continue;
        }
        float height = v3_dot(point, fit->upward);
        if (height > fit->tops[i]) {
            point = furthest_in_section(fit, part, outward, fit->tops[i], point, lowest);
        } else if (height < fit->bottom) {
            point = furthest_in_section(fit, part, outward, fit->bottom, point, highest);
        }
        if (v3_dot(point, outward) > to_wall && !find_buried(fit, part, outward, &point)) {
            continue;
        }
        float gap = to_wall - v3_dot(point, outward);
        if (gap < fit->room[i] &&
            (gap >= 0.0f || !is_in_another_opening(step, v3_add(solid->center, point)))) {
            fit->room[i] = gap;
        }
    }
}

static float rim_above_plane(const gw_body_step *step, uint32_t wall)
{
    const gw_hole_view *view = &step->view;
    gw_vec3 lip = v3_mad(view->hole->at.position, wall_normal(step, wall), view->hole->radius);
    return 0.5f * (view->survey->inner[wall] + view->survey->inner[(wall + 1) % GW_SPOKES]) -
           plane_height(view, lip);
}

/* False, with no room measured, when it is sure to cross no wall. */
static bool measure_body(shaft_fit *fit)
{
    const gw_body_step *step = fit->step;
    const gw_survey *survey = step->view.survey;
    const gw_hole *hole = step->view.hole;
    float ground = plane_height(&step->view, step->solid.center) - step->solid.center.y;
    fit->upward = v3(-survey->slope_x, 1.0f, -survey->slope_z);
    fit->bottom = ground - step->view.params->depth - 0.1f;
    fit->highest_top = -INFINITY;
    for (uint32_t i = 0; i < GW_SPOKES; i++) {
        float rim = survey->level_reach > 0.0f ? 0.0f : rim_above_plane(step, i);
        fit->tops[i] = max_f(ground + rim - fit->skim, fit->bottom + 0.05f);
        fit->highest_top = max_f(fit->highest_top, fit->tops[i]);
        fit->room[i] = ROOMY;
    }
    if (gw_solid_is_sunk_within(&step->solid, fit->upward, fit->highest_top, hole->at.position,
                                hole->radius + GW_SLACK)) {
        return false;
    }
    for (uint32_t part = 0; part < solid_convex_count(&step->solid); part++) {
        measure_part(fit, part);
    }
    return true;
}

/* A body that is wider than the shaft is left crossing opposite walls equally, by `excess`. */
static gw_vec3 find_shift(const shaft_fit *fit, float *excess)
{
    float too_wide = 0.0f;
    for (uint32_t i = 0; i < GW_SPOKES / 2; i++) {
        too_wide = max_f(too_wide, -0.5f * (fit->room[i] + fit->room[i + GW_SPOKES / 2]));
    }
    gw_vec3 shift = v3(0.0f, 0.0f, 0.0f);
    float most = 0.0f;
    for (uint32_t round = 0; round < SHIFT_ROUNDS; round++) {
        uint32_t worst = 0;
        most = 0.0f;
        for (uint32_t i = 0; i < GW_SPOKES; i++) {
            float crossed = v3_dot(shift, wall_normal(fit->step, i)) - fit->room[i] - too_wide;
            worst = crossed > most ? i : worst;
            most = max_f(crossed, most);
        }
        if (most < 0.001f) {
            break;
        }
        shift = v3_mad(shift, wall_normal(fit->step, worst), -most);
    }
    *excess = too_wide + most;
    return shift;
}

/*
 * A body that is dragged uphill faster than it may rise is buried by that. So of `distance`, this
 * keeps what it can climb, or what it needs to bring in a part that is well under the ground.
 */
static float drag_uphill(const shaft_fit *fit, gw_vec3 inward, float distance)
{
    const gw_body_step *step = fit->step;
    float climb = -v3_dot(inward, fit->upward);
    float headroom = max_f(step->highest - step->solid.center.y, 0.0f);
    if (fit->skim <= 0.0f || climb * distance <= headroom) {
        return distance;
    }
    shaft_fit deeper = {.step = step, .skim = fit->skim + WELL_UNDER};
    measure_body(&deeper);
    float excess;
    return min_f(max_f(v3_length(find_shift(&deeper, &excess)), headroom / climb), distance);
}

float gw_keep_in_shaft(gw_body_step *step, float skim)
{
    gw_solid *solid = &step->solid;
    const gw_hole *hole = step->view.hole;
    if (outside_by(&step->view, solid->center) + solid->reach < 0.0f) {
        return 0.0f;
    }
    shaft_fit fit = {.step = step, .skim = skim};
    if (!measure_body(&fit)) {
        return 0.0f;
    }
    float excess;
    gw_vec3 shift = find_shift(&fit, &excess);
    /* It undoes what this step did, and mends anything older no faster than the rim would push. */
    float needed = v3_length(shift);
    float allowed = v3_distance(hole->before, hole->at.position) +
                    v3_distance(step->before.center, solid->center) +
                    (GW_FASTEST_PUSH + v3_length(step->spin) * solid->reach) * step->seconds;
    if (needed == 0.0f || needed > allowed + ROOMY + hole->radius) {
        return excess + needed;
    }
    gw_vec3 inward = v3_scale(shift, 1.0f / needed);
    shift = v3_scale(inward, drag_uphill(&fit, inward, min_f(needed, allowed)));
    /* It follows the slope, or it would come out on top downhill, and be buried uphill. */
    shift.y = -v3_dot(shift, fit.upward);
    solid->center = v3_add(solid->center, shift);
    step->velocity = v3_mad(step->velocity, inward, max_f(-v3_dot(step->velocity, inward), 0.0f));
    return excess + max_f(needed - allowed, 0.0f);
}
