/* What a body collides with: contact by contact, or by its phase alone. */
#include "base/error.h"
#include "hole/solid.h"
#include "hole/system.h"

static bool is_on_bare_ground(const gw_hole_view *view, gw_vec3 point)
{
    return on_level_ground(view, point, 0.0f) &&
           point.y < view->hole->at.position.y + view->survey->band;
}

/*
 * Whether a contact in line with an opening is with a wall, and not with ground that is cut away.
 * Its height does not tell: where a body pierces the ground, engines put the contact anywhere.
 */
static bool is_with_wall(const gw_hole_system *system, const gw_hole_view *view, gw_vec3 center,
                         gw_vec3 point)
{
    if (is_on_bare_ground(view, point)) {
        return false;
    }
    gw_vec3 onward = v3_unit_or(v3_sub(point, center), v3(0.0f, -1.0f, 0.0f));
    gw_hit hit;
    if (!gw_query_ray(&system->ground, center, v3_mad(point, onward, 0.1f), &hit, NULL)) {
        return false;
    }
    bool at_rim = outside_by(view, hit.position) > -0.05f * view->hole->radius;
    return hit.position.y > plane_height(view, hit.position) + view->survey->band ||
           (at_rim && fabsf(hit.normal.y) < 0.5f);
}

static bool is_in_opening(const gw_hole_system *system, const gw_body_record *body, gw_vec3 point,
                          bool with_ground)
{
    gw_hole_view view;
    for (uint32_t cursor = 0;
         hole_next_near(system, point, 0.5f * GW_WIDEST_RIM, false, &cursor, &view);) {
        /* A tipping body leans on the rim's pieces. The ground there would only fight them. */
        float margin = body->phase == GW_BODY_TIPPING ? 0.5f * rim_width(view.hole->radius) : 0.0f;
        if (outside_by(&view, point) >= margin) {
            continue;
        }
        if (view.id == body->hole && with_ground && is_on_bare_ground(&view, point)) {
            return true;
        }
        gw_thing thing = thing_of(GW_THING_BODY, body->id);
        gw_vec3 center = gw_solid_of(system->space, thing, space_pose(system->space, thing)).center;
        if (view.id == body->hole || on_storey(&view, at_height(center, body->ground))) {
            return with_ground ? !is_with_wall(system, &view, center, point)
                               : point.y < plane_height(&view, point) - view.survey->band;
        }
    }
    return false;
}

gw_result gw_body_drops_contact(const gw_hole_system *system, gw_body_id body, gw_body_id other,
                                gw_vec3 point, uint32_t *drop, gw_error *error)
{
    GW_TRY(gw_body_check(system, body, "body", error));
    GW_REQUIRE(drop);
    GW_TRY(gw_check_vector(point, "point", error));
    /* Of two bodies, the one that is further into a hole decides. */
    gw_body_record further = gw_body_record_of(system, body);
    uint32_t lesser_phase = GW_BODY_CLEAR;
    if (other && other != GW_ANY_CLEAR_BODY) {
        GW_TRY(gw_body_check(system, other, "other", error));
        gw_body_record second = gw_body_record_of(system, other);
        lesser_phase = min_u(further.phase, second.phase);
        further = second.phase > further.phase ? second : further;
    }
    if (further.phase >= GW_BODY_SINKING) {
        *drop = 1;
    } else if (further.phase == GW_BODY_CLEAR || lesser_phase != GW_BODY_CLEAR) {
        *drop = 0;
    } else {
        *drop =
            further.phase == GW_BODY_FALLING || is_in_opening(system, &further, point, other == 0);
    }
    return GW_OK;
}

gw_result gw_body_phase_get_collisions(uint32_t phase, gw_body_collisions *collisions,
                                       gw_error *error)
{
    GW_REQUIRE(collisions);
    GW_TRY(gw_check_range((float)phase, GW_BODY_CLEAR, GW_BODY_SWALLOWED, "phase", error));
    *collisions =
        (gw_body_collisions){.ground = phase <= GW_BODY_AT_RIM,
                             .walls = phase <= GW_BODY_FALLING,
                             .pieces = phase == GW_BODY_TIPPING || phase == GW_BODY_FALLING,
                             .clear_bodies = phase <= GW_BODY_TIPPING,
                             .other_bodies = phase <= GW_BODY_FALLING};
    return GW_OK;
}
