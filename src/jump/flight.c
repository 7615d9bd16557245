/*
 * An arc is proved when it starts, and again whenever something changes within its bounds. A
 * landing that shifts, as on a platform that slows down, bends the arc toward it. One that is gone,
 * or a way that is blocked, makes a new plan, and when there is none the character falls.
 */
#include "jump/flight.h"

/* How often a flight asks whether its landing has been barred since it began. */
#define BARRED_CHECK_TICKS 4u

void gw_take_off(gw_jump_system *system, gw_character_id id, const flight *plan, gw_event event)
{
    character_record *record = record_of(system, id);
    record->mode = MODE_FLYING;
    record->stage = plan->stage;
    record->arc = plan->arc;
    record->next_arc = (gw_arc){0};
    record->since_tick = system->tick;
    record->since_offset = 0;
    footings_of(system, id)->landing = plan->landing;
    if (!plan->is_hop) {
        turn_toward(record, v3_sub(plan->arc.to, plan->arc.from));
    }
    event.source = id;
    event.position = plan->arc.from;
    event.vector = plan->arc.to;
    event.duration = plan->arc.duration;
    gw_report_event(system, &event);
}

void gw_start_jump(gw_jump_system *system, gw_character_id id, const flight *plan)
{
    gw_take_off(system, id, plan,
                (gw_event){.type = GW_EVENT_JUMP,
                           .subject = plan->outcome,
                           .index = plan->stage,
                           .amount = shortfall_of(plan)});
}

static bool has_next_stage(const character_record *record)
{
    return record->next_arc.duration > 0;
}

/* The kinds of thing that may have changed within the rest of the flight. */
static uint32_t changed_kinds(const walker *who, const character_record *record)
{
    gw_box bounds = arc_bounds(&record->arc, &who->shape);
    if (has_next_stage(record)) {
        bounds = box_union(bounds, arc_bounds(&record->next_arc, &who->shape));
    }
    const gw_changes *changes = &who->system->changes;
    if (record->disturbance || gw_changes_touch(changes, STATIC_KINDS, bounds)) {
        return SOLID_KINDS;
    }
    /* Characters are in no log, so those that stop walkers are looked for every tick. */
    uint32_t live = query_live_kinds(&who->solids);
    uint32_t logged = KIND_BIT(GW_THING_PART) | (live & KIND_BIT(GW_THING_BODY));
    return live & KIND_BIT(GW_THING_CHARACTER) || gw_changes_touch(changes, logged, bounds)
               ? LOOSE_KINDS
               : 0;
}

/* False when there is nothing to land on any more. */
static bool refresh_landing(const walker *who, footing *landing)
{
    const gw_space *space = who->solids.space;
    if (is_carried(who, landing)) {
        return space_has(space, landing->support) &&
               space_stops(space, landing->support) & GW_STOPS_WALKERS;
    }
    if (!gw_refresh_floor(who, landing)) {
        return false;
    }
    gw_seat_landing(who, landing);
    gw_rejoin_navmesh(who, landing);
    return true;
}

/* Why the rest of the flight cannot be flown, if it cannot. It bends the arc where that is enough.
 */
static uint32_t objection_to_flight(gw_jump_system *system, gw_character_id id)
{
    character_record *record = record_of(system, id);
    footing *landing = &footings_of(system, id)->landing;
    if (!record->disturbance && !landing->support.kind && !system->may_block_flights) {
        return GW_REASON_NONE;
    }
    walker who = walker_of(system, id);
    uint32_t kinds = changed_kinds(&who, record);
    if (record->disturbance == PUSHED) {
        return GW_REASON_BLOCKED;
    }
    if (!kinds && !is_carried(&who, landing)) {
        return GW_REASON_NONE;
    }
    if (!refresh_landing(&who, landing)) {
        return GW_REASON_NO_FLOOR;
    }
    float elapsed = seconds_since(system, record);
    float share = elapsed / record->arc.duration;
    float remaining = max_f(record->arc.duration - elapsed, system->space->tick_seconds);
    gw_vec3 end = gw_landing_point(&who, landing, remaining);
    float shift = v3_distance(end, has_next_stage(record) ? record->next_arc.to : record->arc.to);
    float bend = has_next_stage(record)
                     ? 0
                     : gw_stage_of(system, id, max_u(record->stage, 1)).speed * remaining;
    if (shift > bend + 10 * safe_margin(end)) {
        return GW_REASON_NO_FLOOR;
    }
    if (shift > 0 && !has_next_stage(record)) {
        record->arc = arc_bent_to(record->arc, share, end);
        kinds = SOLID_KINDS;
    }
    if (!kinds) {
        return GW_REASON_NONE;
    }
    who.solids.kinds = kinds;
    gw_capsule_squeeze(&who.solids, share < 0.2f ? record->feet : record->arc.from, &who.shape);
    bool is_clear =
        gw_flight_is_clear(&who, &record->arc, landing, share) &&
        (!has_next_stage(record) || gw_flight_is_clear(&who, &record->next_arc, landing, 0));
    return is_clear ? GW_REASON_NONE : GW_REASON_BLOCKED;
}

static bool landing_has_been_barred(const gw_jump_system *system, gw_character_id id)
{
    const character_record *record = record_of(system, id);
    if ((system->tick - record->since_tick) % BARRED_CHECK_TICKS != BARRED_CHECK_TICKS - 1) {
        return false;
    }
    float remaining = max_f(record->arc.duration - seconds_since(system, record), 0);
    return gw_landing_is_barred(
        system, has_next_stage(record) ? record->next_arc.to : record->arc.to,
        capsule_of(params_of(system, id)).radius, remaining + record->next_arc.duration);
}

static void start_second_stage(gw_jump_system *system, gw_character_id id)
{
    const character_record *record = record_of(system, id);
    gw_start_jump(system, id,
                  &(flight){.outcome = GW_JUMP_DIRECT,
                            .stage = 2,
                            .aim = record->next_arc.to,
                            .arc = record->next_arc,
                            .landing = footings_of(system, id)->landing});
}

void gw_review_flight(gw_jump_system *system, gw_character_id id)
{
    character_record *record = record_of(system, id);
    if (has_next_stage(record) && record->disturbance != PUSHED &&
        seconds_since(system, record) > record->arc.duration - system->space->tick_seconds / 2) {
        start_second_stage(system, id);
    }
    uint32_t objection = objection_to_flight(system, id);
    if (objection == GW_REASON_NONE && landing_has_been_barred(system, id)) {
        objection = GW_REASON_BARRED;
    }
    if (objection == GW_REASON_NONE) {
        return;
    }
    flight plan = gw_plan_again(system, id);
    if (plan.outcome != GW_JUMP_REFUSED) {
        gw_take_off(system, id, &plan,
                    (gw_event){.type = GW_EVENT_JUMP_REPLANNED, .index = objection});
    } else if (objection != GW_REASON_BARRED) {
        gw_start_fall(system, id, arc_velocity(&record->arc, seconds_since(system, record)));
    }
}

void gw_step_flight(gw_jump_system *system, gw_character_id id)
{
    character_record *record = record_of(system, id);
    const gw_arc *arc = &record->arc;
    float tick = system->space->tick_seconds;
    float elapsed = seconds_since(system, record);
    float remaining = arc->duration - elapsed;
    /* A flight of a whole number of ticks ends in the last of them, however it rounds. */
    if (remaining > tick * 1.001f || has_next_stage(record)) {
        record->feet =
            arc_at(arc, remaining > tick * 1.001f ? (elapsed + tick) / arc->duration : 1);
    } else {
        gw_land(system, id, clamp_f(remaining, 0, tick), -arc_velocity(arc, arc->duration).y);
    }
}
