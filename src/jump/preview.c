/* Asking about a jump without making it: the preview, and the server's check of a claim. */
#include "base/error.h"
#include "jump/plan.h"

static gw_result preview(const gw_jump_system *system, gw_character_id id, const gw_vec3 *aim,
                         gw_jump_plan *plan, gw_error *error)
{
    GW_REQUIRE(plan);
    flight found = gw_plan_press(system, id, aim);
    *plan = (gw_jump_plan){.outcome = found.outcome,
                           .reason = found.reason,
                           .stage = found.stage,
                           .aim = found.aim,
                           .arc = found.arc,
                           .shortfall = shortfall_of(&found)};
    return GW_OK;
}

gw_result gw_character_preview(const gw_jump_system *system, gw_character_id character,
                               gw_jump_plan *plan, gw_error *error)
{
    GW_TRY(gw_check_walker(system, character, error));
    return preview(system, character, NULL, plan, error);
}

gw_result gw_character_preview_to(const gw_jump_system *system, gw_character_id character,
                                  gw_vec3 aim, gw_jump_plan *plan, gw_error *error)
{
    GW_TRY(gw_check_aim(system, character, aim, error));
    return preview(system, character, &aim, plan, error);
}

static bool arcs_agree(const jump_query *query, const gw_arc *a, const gw_arc *b, float tolerance)
{
    return v3_distance(a->to, b->to) <= tolerance &&
           fabsf(a->duration - b->duration) * query->stage.speed <= tolerance &&
           fabsf(arc_bulge(a) - arc_bulge(b)) <= tolerance;
}

/* The most telling thing that is wrong with an arc that the server would not have planned. */
static uint32_t fault_of(const jump_query *query, const gw_arc *arc, float tolerance)
{
    const gw_jump_system *system = query->who.system;
    nav_filter filter = nav_areas(query->stage.areas);
    footing place;
    if (!gw_nav_nearest(&system->map, arc->to, tolerance + GW_NAVMESH_SEAM_STEP, &filter,
                        &place.spot)) {
        return GW_REASON_NO_NAVMESH;
    }
    uint32_t objection = gw_judge_landing(query, &place);
    if (objection != GW_REASON_NONE) {
        return objection;
    }
    if (gw_landing_is_barred(system, arc->to, query->who.shape.radius, arc->duration)) {
        return GW_REASON_BARRED;
    }
    bool is_blocked = v3_distance(arc->from, arc->to) <= GW_MAX_JUMP_DISTANCE &&
                      !gw_arc_is_clear(&query->who.solids, arc, &query->who.shape, 0);
    return is_blocked ? GW_REASON_BLOCKED : GW_REASON_WRONG_ARC;
}

static uint32_t judge_claim(const gw_jump_system *system, gw_character_id id,
                            const gw_jump_plan *claim, float tolerance)
{
    uint32_t reason;
    uint32_t stage = gw_next_stage(system, id, &reason);
    if (reason != GW_REASON_NONE || claim->stage != stage) {
        return reason != GW_REASON_NONE ? reason : GW_REASON_NO_STAGE;
    }
    jump_query query = gw_jump_query(system, id, stage);
    const gw_arc *arc = &claim->arc;
    float waist = query.who.shape.tucked_low;
    if (v3_distance(arc->from, query.from) > tolerance ||
        gw_query_ray_blocked(&query.who.solids, v3_raised(query.from, waist),
                             v3_raised(arc->from, waist))) {
        return GW_REASON_WRONG_START;
    }
    if (v3_distance(claim->aim, arc->from) > query.stage.distance + tolerance) {
        return GW_REASON_TOO_FAR;
    }
    query.from = arc->from;
    query.aim = claim->aim;
    flight own = gw_plan_jump(&query);
    if (own.outcome == GW_JUMP_REFUSED || !arcs_agree(&query, &own.arc, arc, tolerance)) {
        return fault_of(&query, arc, tolerance);
    }
    /* An arc that is only near the server's may still cut a corner. */
    return gw_flight_is_clear(&query.who, arc, &own.landing, 0) ? GW_REASON_NONE
                                                                : GW_REASON_BLOCKED;
}

gw_result gw_character_validate(const gw_jump_system *system, gw_character_id character,
                                const gw_jump_plan *claim, float tolerance, uint32_t *reason,
                                gw_error *error)
{
    GW_TRY(gw_check_walker(system, character, error));
    GW_REQUIRE(claim);
    GW_REQUIRE(reason);
    GW_TRY(gw_check_range(tolerance, 0, 100, "tolerance", error));
    GW_TRY(gw_check_vector(claim->aim, "claim", error));
    GW_TRY(gw_check_arc(&claim->arc, "claim", error));
    *reason = judge_claim(system, character, claim, tolerance + safe_margin(claim->arc.from));
    return GW_OK;
}

const char *gw_jump_reason_name(uint32_t reason)
{
    static const char *const names[] = {"none",     "blocked",    "no_navmesh",   "no_floor",
                                        "too_high", "too_low",    "small_island", "no_way_back",
                                        "barred",   "recovering", "no_stage",     "wrong_start",
                                        "too_far",  "wrong_arc",  "fell_short"};
    return reason < sizeof names / sizeof *names ? names[reason] : "unknown";
}
