/* Opening, steering and asking about holes. */
#include "base/error.h"
#include "base/params.h"
#include "hole/system.h"

GW_DEFINE_PARAMS(gw_hole_params, GW_HOLE_PARAMS)

gw_result gw_hole_look_up(const gw_hole_system *system, gw_hole_id hole, gw_hole_view *view,
                          gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_pool_check(&system->holes, hole, "hole", error));
    *view = hole_view_of(system, hole);
    return GW_OK;
}

gw_result gw_hole_find_footing(const gw_hole_system *system, const gw_hole_params *params,
                               gw_vec3 position, gw_footing *footing, gw_error *error)
{
    GW_TRY(gw_check_vector(position, "position", error));
    if (gw_ground_find(&system->ground, params, position, GW_PLACING_REACH, footing)) {
        return GW_OK;
    }
    return gw_fail(error, GW_ERROR_NOT_FOUND, "position",
                   "(%g, %g, %g) has no ground within %g m above or below it", (double)position.x,
                   (double)position.y, (double)position.z, (double)GW_PLACING_REACH);
}

gw_result gw_hole_add(gw_hole_system *system, const gw_hole_params *params, gw_vec3 position,
                      gw_hole_id *hole, gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(hole);
    gw_hole_params whole;
    gw_footing footing;
    GW_TRY(gw_params_read(gw_hole_params_table(), params, &whole, error));
    GW_TRY(gw_hole_find_footing(system, &whole, position, &footing, error));
    GW_TRY(gw_pool_add(&system->holes, &whole, hole, error));
    gw_hole_view view = hole_view_of(system, *hole);
    view.hole->radius = view.hole->radius_before = view.hole->target_radius = whole.radius;
    view.hole->home = footing.position;
    gw_hole_place(system, &view, &footing);
    return GW_OK;
}

gw_result gw_hole_remove(gw_hole_system *system, gw_hole_id hole, gw_error *error)
{
    gw_hole_view view;
    GW_TRY(gw_hole_look_up(system, hole, &view, error));
    gw_pool_remove(&system->holes, hole);
    return GW_OK;
}

gw_result gw_hole_set_params(gw_hole_system *system, gw_hole_id hole, const gw_hole_params *params,
                             gw_error *error)
{
    gw_hole_view view;
    gw_hole_params whole;
    GW_TRY(gw_hole_look_up(system, hole, &view, error));
    GW_TRY(gw_params_read(gw_hole_params_table(), params, &whole, error));
    if (whole.radius != view.params->radius) {
        view.hole->target_radius = whole.radius;
    }
    *(gw_hole_params *)pool_params_at(&system->holes, slot_of(hole)) = whole;
    view.hole->placed = 1;
    gw_hole_resurvey(system, &view);
    return GW_OK;
}

gw_result gw_hole_get_params(const gw_hole_system *system, gw_hole_id hole, gw_hole_params *params,
                             gw_error *error)
{
    gw_hole_view view;
    GW_TRY(gw_hole_look_up(system, hole, &view, error));
    return gw_params_write(gw_hole_params_table(), view.params, params, error);
}

gw_result gw_hole_set_velocity(gw_hole_system *system, gw_hole_id hole, gw_vec3 velocity,
                               gw_error *error)
{
    gw_hole_view view;
    GW_TRY(gw_hole_look_up(system, hole, &view, error));
    GW_TRY(gw_check_vector(velocity, "velocity", error));
    GW_TRY(gw_check_range(velocity.x, -GW_MAX_HOLE_SPEED, GW_MAX_HOLE_SPEED, "velocity", error));
    GW_TRY(gw_check_range(velocity.z, -GW_MAX_HOLE_SPEED, GW_MAX_HOLE_SPEED, "velocity", error));
    view.hole->velocity = flat(velocity);
    return GW_OK;
}

gw_result gw_hole_set_position(gw_hole_system *system, gw_hole_id hole, gw_vec3 position,
                               gw_error *error)
{
    gw_hole_view view;
    gw_footing footing;
    GW_TRY(gw_hole_look_up(system, hole, &view, error));
    GW_TRY(gw_hole_find_footing(system, view.params, position, &footing, error));
    gw_hole_place(system, &view, &footing);
    return GW_OK;
}

gw_result gw_hole_get_state(const gw_hole_system *system, gw_hole_id hole, gw_hole_state *state,
                            gw_error *error)
{
    gw_hole_view view;
    GW_TRY(gw_hole_look_up(system, hole, &view, error));
    GW_REQUIRE(state);
    const gw_hole *record = view.hole;
    *state = (gw_hole_state){
        .position = record->at.position,
        .velocity = record->velocity,
        .radius = record->radius,
        .target_radius = record->target_radius,
        .swept_from = record->before,
        .swept_radius = record->changed ? record->radius : 0.0f,
        .swallowed = record->swallowed,
        .score = record->score,
        .closed = record->status != GW_HOLE_OPEN,
        .respawn_in = (float)record->respawn_ticks * system->space->tick_seconds,
        .protected_for = (float)record->protected_ticks * system->space->tick_seconds};
    return GW_OK;
}

gw_result gw_hole_set_user_data(gw_hole_system *system, gw_hole_id hole, uint64_t user_data,
                                gw_error *error)
{
    GW_REQUIRE(system);
    return gw_pool_set_user_data(&system->holes, hole, user_data, "hole", error);
}

gw_result gw_hole_get_user_data(const gw_hole_system *system, gw_hole_id hole, uint64_t *user_data,
                                gw_error *error)
{
    GW_REQUIRE(system);
    return gw_pool_get_user_data(&system->holes, hole, user_data, "hole", error);
}

static gw_hole_id hole_near(const gw_hole_system *system, gw_vec3 point, float margin)
{
    gw_hole_view view;
    for (uint32_t cursor = 0; hole_next_open(system, &cursor, &view);) {
        if (outside_by(&view, point) < margin && on_storey(&view, point)) {
            return view.id;
        }
    }
    return 0;
}

gw_result gw_hole_find(const gw_hole_system *system, gw_vec3 point, gw_hole_id *hole,
                       gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(hole);
    GW_TRY(gw_check_vector(point, "point", error));
    *hole = hole_near(system, point, 0.0f);
    return GW_OK;
}

bool gw_hole_covers(const gw_hole_system *system, gw_vec3 point, float margin)
{
    return hole_near(system, point, margin) != 0;
}

bool gw_hole_comes_near(const gw_hole_system *system, gw_vec3 point, float radius, float margin,
                        float seconds)
{
    gw_hole_view view;
    for (uint32_t cursor = 0; hole_next_open(system, &cursor, &view);) {
        const gw_hole *hole = view.hole;
        float widest = max_f(hole->radius, hole->target_radius);
        gw_vec3 way = v3_scale(hole->velocity, seconds);
        gw_vec3 offset = flat(v3_sub(point, hole->at.position));
        float along = clamp_f(v3_dot(offset, way) / max_f(v3_length_sq(way), 1e-12f), 0.0f, 1.0f);
        /* The ground may leave the opening's plane on the way there. */
        float leeway = view.survey->band + view.params->step_height + 0.2f * along * v3_length(way);
        if (widest > radius && v3_length(v3_mad(offset, way, -along)) < widest + radius + margin &&
            fabsf(point.y - plane_height(&view, point)) <= leeway + margin) {
            return true;
        }
    }
    return false;
}

bool gw_hole_threatens(const gw_hole_system *system, gw_vec3 point, float radius, float seconds)
{
    return gw_hole_comes_near(system, point, radius, 0.0f, seconds);
}

bool gw_hole_takes_footing(const gw_hole_system *system, gw_hole_id hole, gw_vec3 feet,
                           float radius)
{
    gw_hole_view view;
    if (!hole_find_open(system, hole, &view) || view.hole->radius <= radius ||
        outside_by(&view, feet) >= 0.0f || !on_storey(&view, feet)) {
        return false;
    }
    /* Near the rim, another opening may have taken the rest. */
    bool is_gone = true;
    for (uint32_t i = 0; is_gone && i < GW_SPOKES; i++) {
        is_gone = gw_hole_covers(system, v3_mad(feet, system->compass.points[4 * i], 0.5f * radius),
                                 0.0f);
    }
    return is_gone;
}

bool gw_hole_find_opening(const gw_hole_system *system, gw_hole_id hole, gw_opening *opening)
{
    gw_hole_view view;
    if (!hole_find_open(system, hole, &view)) {
        return false;
    }
    gw_hole_cutout cutout = {view.hole->at.position, view.hole->radius, view.survey->slope_x,
                             view.survey->slope_z,   view.survey->band, view.params->depth};
    *opening = (gw_opening){view.id, cutout, view.hole->before, view.hole->changed != 0,
                            hole_is_afresh(view.hole)};
    return true;
}

bool gw_hole_next(const gw_hole_system *system, uint32_t *cursor, gw_opening *opening)
{
    gw_hole_view view;
    return hole_next_open(system, cursor, &view) && gw_hole_find_opening(system, view.id, opening);
}
