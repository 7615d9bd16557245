/* Opening, steering and asking about holes. */
#include "base/error.h"
#include "base/params.h"
#include "hole/system.h"

#define PLACING_REACH 1.0f /* Metres, up or down. */

GW_DEFINE_PARAMS(gw_hole_params, GW_HOLE_PARAMS)

gw_hole_view gw_hole_view_of(const gw_hole_system *system, gw_hole_id id)
{
    uint32_t slot = slot_of(id);
    return (gw_hole_view){id, pool_at(&system->holes, slot), pool_params_at(&system->holes, slot),
                          &system->surveys[slot]};
}

bool gw_hole_view_next(const gw_hole_system *system, uint32_t *cursor, gw_hole_view *view)
{
    while (*cursor < system->holes.extent) {
        gw_hole_id id = pool_id_at(&system->holes, (*cursor)++);
        if (id) {
            *view = gw_hole_view_of(system, id);
            return true;
        }
    }
    return false;
}

static gw_result look_up(const gw_hole_system *system, gw_hole_id hole, gw_hole_view *view,
                         gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_pool_check(&system->holes, hole, "hole", error));
    *view = gw_hole_view_of(system, hole);
    return GW_OK;
}

static gw_result find_footing(const gw_hole_system *system, const gw_hole_params *params,
                              gw_vec3 position, gw_footing *footing, gw_error *error)
{
    GW_TRY(gw_check_vector(position, "position", error));
    if (gw_ground_find(system->space, params, position, PLACING_REACH, footing)) {
        return GW_OK;
    }
    return gw_fail(error, GW_ERROR_NOT_FOUND, "position",
                   "(%g, %g, %g) has no ground within %g m above or below it", (double)position.x,
                   (double)position.y, (double)position.z, (double)PLACING_REACH);
}

static void place(const gw_hole_system *system, const gw_hole_view *view, const gw_footing *footing)
{
    gw_hole *hole = view->hole;
    hole->at = *footing;
    hole->before = footing->position;
    hole->carry = v3(0.0f, 0.0f, 0.0f);
    hole->placed = 1;
    hole->part_revision = system->space->part_revision;
    gw_hole_resurvey(system, view);
}

gw_result gw_hole_add(gw_hole_system *system, const gw_hole_params *params, gw_vec3 position,
                      gw_hole_id *hole, gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(hole);
    gw_hole_params whole;
    gw_footing footing;
    GW_TRY(gw_params_read(gw_hole_params_table(), params, &whole, error));
    GW_TRY(find_footing(system, &whole, position, &footing, error));
    GW_TRY(gw_pool_add(&system->holes, &whole, hole, error));
    gw_hole_view view = gw_hole_view_of(system, *hole);
    view.hole->radius = view.hole->radius_before = view.hole->target_radius = whole.radius;
    place(system, &view, &footing);
    return GW_OK;
}

gw_result gw_hole_remove(gw_hole_system *system, gw_hole_id hole, gw_error *error)
{
    gw_hole_view view;
    GW_TRY(look_up(system, hole, &view, error));
    gw_pool_remove(&system->holes, hole);
    return GW_OK;
}

gw_result gw_hole_set_params(gw_hole_system *system, gw_hole_id hole, const gw_hole_params *params,
                             gw_error *error)
{
    gw_hole_view view;
    gw_hole_params whole;
    GW_TRY(look_up(system, hole, &view, error));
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
    GW_TRY(look_up(system, hole, &view, error));
    return gw_params_write(gw_hole_params_table(), view.params, params, error);
}

gw_result gw_hole_set_velocity(gw_hole_system *system, gw_hole_id hole, gw_vec3 velocity,
                               gw_error *error)
{
    gw_hole_view view;
    GW_TRY(look_up(system, hole, &view, error));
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
    GW_TRY(look_up(system, hole, &view, error));
    GW_TRY(find_footing(system, view.params, position, &footing, error));
    place(system, &view, &footing);
    return GW_OK;
}

gw_result gw_hole_get_state(const gw_hole_system *system, gw_hole_id hole, gw_hole_state *state,
                            gw_error *error)
{
    gw_hole_view view;
    GW_TRY(look_up(system, hole, &view, error));
    GW_REQUIRE(state);
    const gw_hole *record = view.hole;
    *state = (gw_hole_state){.position = record->at.position,
                             .velocity = record->velocity,
                             .radius = record->radius,
                             .target_radius = record->target_radius,
                             .swept_from = record->before,
                             .swept_radius = record->changed ? record->radius : 0.0f,
                             .swallowed = record->swallowed,
                             .score = record->score};
    return GW_OK;
}

static gw_hole_id hole_near(const gw_hole_system *system, gw_vec3 point, float margin)
{
    gw_hole_view view;
    for (uint32_t cursor = 0; gw_hole_view_next(system, &cursor, &view);) {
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

bool gw_hole_next(const gw_hole_system *system, uint32_t *cursor, gw_opening *opening)
{
    gw_hole_view view;
    if (!gw_hole_view_next(system, cursor, &view)) {
        return false;
    }
    gw_hole_cutout cutout = {view.hole->at.position, view.hole->radius, view.survey->slope_x,
                             view.survey->slope_z,   view.survey->band, view.params->depth};
    *opening = (gw_opening){view.id, cutout, view.hole->before, view.hole->changed != 0};
    return true;
}
