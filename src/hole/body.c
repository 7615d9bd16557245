/* The registry of the host's bodies, and the contact test. */
#include "base/error.h"
#include "base/params.h"
#include "hole/solid.h"
#include "hole/system.h"

GW_DEFINE_PARAMS(gw_body_params, GW_BODY_PARAMS)

void gw_body_refile(gw_hole_system *system, uint32_t slot)
{
    const gw_body *body = pool_at(&system->bodies, slot);
    const gw_body_params *params = pool_params_at(&system->bodies, slot);
    gw_body_grid_place(&system->grid, slot, body->pose.position, 0.5f * v3_length(params->extent));
}

void gw_body_forget(gw_hole_system *system, gw_body_id id)
{
    gw_body_grid_remove(&system->grid, slot_of(id));
    gw_pool_remove(&system->bodies, id);
}

static gw_result check_body(const gw_hole_system *system, gw_body_id body, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_pool_check(&system->bodies, body, "body", error);
}

gw_result gw_body_add(gw_hole_system *system, const gw_body_params *params, const gw_pose *pose,
                      gw_body_id *body, gw_error *error)
{
    GW_REQUIRE(system);
    GW_REQUIRE(body);
    gw_body_params whole;
    gw_pose unit;
    GW_TRY(gw_params_read(gw_body_params_table(), params, &whole, error));
    GW_TRY(gw_pose_read(pose, &unit, "pose", error));
    GW_TRY(gw_pool_add(&system->bodies, &whole, body, error));
    uint32_t slot = slot_of(*body);
    *(gw_body *)pool_at(&system->bodies, slot) = (gw_body){.pose = unit, .before = unit};
    gw_body_refile(system, slot);
    mark_slot(system->reported, slot);
    return GW_OK;
}

gw_result gw_body_remove(gw_hole_system *system, gw_body_id body, gw_error *error)
{
    GW_TRY(check_body(system, body, error));
    gw_body_forget(system, body);
    mark_slot(system->reported, slot_of(body));
    return GW_OK;
}

/* The record of a live body, which the next step will look at. */
static gw_body *report(gw_hole_system *system, gw_body_id id)
{
    gw_body *body = pool_at(&system->bodies, slot_of(id));
    if (!slot_is_marked(system->reported, slot_of(id))) {
        mark_slot(system->reported, slot_of(id));
        body->before = body->pose;
    }
    return body;
}

gw_result gw_body_set_pose(gw_hole_system *system, gw_body_id body, const gw_pose *pose,
                           gw_error *error)
{
    GW_TRY(check_body(system, body, error));
    gw_pose unit;
    GW_TRY(gw_pose_read(pose, &unit, "pose", error));
    report(system, body)->pose = unit;
    gw_body_refile(system, slot_of(body));
    return GW_OK;
}

gw_result gw_body_set_held(gw_hole_system *system, gw_body_id body, uint32_t held, gw_error *error)
{
    GW_TRY(check_body(system, body, error));
    gw_body *record = report(system, body);
    if (held) {
        record->flags |= GW_BODY_IS_HELD;
    } else if (record->flags & GW_BODY_IS_HELD) {
        record->flags = GW_BODY_WAS_RELEASED;
    }
    return GW_OK;
}

gw_result gw_body_get_state(const gw_hole_system *system, gw_body_id body, gw_body_state *state,
                            gw_error *error)
{
    GW_TRY(check_body(system, body, error));
    GW_REQUIRE(state);
    const gw_body *record = pool_at(&system->bodies, slot_of(body));
    *state = (gw_body_state){.pose = record->pose,
                             .phase = record->phase,
                             .hole = record->phase == GW_BODY_CLEAR ? 0 : record->hole,
                             .held = record->flags & GW_BODY_IS_HELD};
    return GW_OK;
}

/*
 * Whether a contact in line with an opening is with a wall, and not with ground that is cut away.
 * Its height does not tell: where a body pierces the ground, engines put the contact anywhere.
 */
static bool is_with_wall(const gw_hole_system *system, const gw_hole_view *view, gw_vec3 center,
                         gw_vec3 point)
{
    gw_vec3 onward = v3_unit_or(v3_sub(point, center), v3(0.0f, -1.0f, 0.0f));
    gw_hit hit;
    if (!gw_cast_ray(system->space, center, v3_mad(point, onward, 0.1f), &hit)) {
        return false;
    }
    bool at_rim = outside_by(view, hit.position) > -0.05f * view->hole->radius;
    return hit.position.y > plane_height(view, hit.position) + view->survey->band ||
           (at_rim && fabsf(hit.normal.y) < 0.5f);
}

static bool is_in_opening(const gw_hole_system *system, const gw_body *body, gw_vec3 point,
                          bool with_ground)
{
    gw_hole_view view;
    for (uint32_t cursor = 0; gw_hole_view_next(system, &cursor, &view);) {
        /* A tipping body leans on the rim's pieces. The ground there would only fight them. */
        float margin = body->phase == GW_BODY_TIPPING ? 0.5f * rim_width(view.hole->radius) : 0.0f;
        gw_vec3 center = body->pose.position;
        if (outside_by(&view, point) >= margin ||
            (view.id != body->hole && !on_storey(&view, at_height(center, body->ground)))) {
            continue;
        }
        return with_ground ? !is_with_wall(system, &view, center, point)
                           : point.y < plane_height(&view, point) - view.survey->band;
    }
    return false;
}

gw_result gw_body_drops_contact(const gw_hole_system *system, gw_body_id body, gw_body_id other,
                                gw_vec3 point, uint32_t *drop, gw_error *error)
{
    GW_TRY(check_body(system, body, error));
    GW_REQUIRE(drop);
    GW_TRY(gw_check_vector(point, "point", error));
    const gw_body *further = pool_find(&system->bodies, body);
    uint32_t lesser_phase = GW_BODY_CLEAR;
    if (other && other != GW_ANY_CLEAR_BODY) {
        GW_TRY(gw_pool_check(&system->bodies, other, "other", error));
        const gw_body *second = pool_find(&system->bodies, other);
        lesser_phase = min_u(further->phase, second->phase);
        further = second->phase > further->phase ? second : further;
    }
    if (further->phase >= GW_BODY_SINKING) {
        *drop = 1;
    } else if (further->phase == GW_BODY_CLEAR || lesser_phase != GW_BODY_CLEAR) {
        *drop = 0;
    } else {
        *drop =
            further->phase == GW_BODY_FALLING || is_in_opening(system, further, point, other == 0);
    }
    return GW_OK;
}

bool gw_hole_find_body(const gw_hole_system *system, gw_body_id body, gw_body_place *place)
{
    const gw_body *record = pool_find(&system->bodies, body);
    if (record) {
        gw_solid solid = gw_solid_of(pool_params_at(&system->bodies, slot_of(body)), &record->pose);
        *place = (gw_body_place){record->pose, record->before, solid.half};
    }
    return record != NULL;
}

gw_body_id gw_hole_next_body(const gw_hole_system *system, uint32_t *cursor)
{
    gw_body_id id = 0;
    while (!id && *cursor < system->bodies.extent) {
        id = pool_id_at(&system->bodies, (*cursor)++);
    }
    return id;
}
