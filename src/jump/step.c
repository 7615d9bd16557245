/* One tick: presses, then flight or walking. */
#include "base/error.h"
#include "jump/plan.h"

/* How often a flight asks whether its landing has been barred since it began. */
#define BARRED_CHECK_TICKS 4u

static void take_off(gw_jump_system *system, gw_character_id id, const flight *plan, gw_event event)
{
    actor *who = actor_of(system, id);
    who->airborne = 1;
    who->stage = plan->stage;
    who->arc = plan->arc;
    who->landing = plan->landing;
    who->since_tick = system->tick;
    who->since_offset = 0;
    who->part_revision = system->space->part_revision;
    if (!plan->is_hop) {
        turn_toward(who, v3_sub(plan->arc.to, plan->arc.from));
    }
    event.source = id;
    event.position = plan->arc.from;
    event.vector = plan->arc.to;
    event.duration = plan->arc.duration;
    gw_events_push(&system->events, &event);
}

static void answer_press(gw_jump_system *system, gw_character_id id)
{
    actor *who = actor_of(system, id);
    flight plan = gw_plan_press(system, id, who->press_has_aim ? &who->press_aim : NULL);
    if (plan.outcome != GW_JUMP_REFUSED) {
        who->press_ticks = 0;
        take_off(system, id, &plan,
                 (gw_event){.type = GW_EVENT_JUMP, .subject = plan.outcome, .index = plan.stage});
    } else if (--who->press_ticks == 0) {
        gw_events_push(&system->events, &(gw_event){.type = GW_EVENT_JUMP_REFUSED,
                                                    .source = id,
                                                    .index = plan.reason,
                                                    .position = who->feet});
    }
}

/* The static level was proved clear at take-off, and cannot have changed. */
static bool part_crosses_arc(const gw_space *space, const actor *who, const body *shape,
                             float share)
{
    gw_box reach = box_grow(box_of_segment(who->arc.from, who->arc.to), 2 * shape->radius);
    reach.max.y += arc_bulge(&who->arc) + shape->high;
    if (!gw_part_is_near(space, reach)) {
        return false;
    }
    gw_space parts_alone = *space;
    parts_alone.level = NULL;
    return !gw_arc_is_clear(&parts_alone, &who->arc, shape, share);
}

/* Why the rest of the flight cannot be flown, if something has changed since it was planned. */
static uint32_t new_objection(const gw_jump_system *system, gw_character_id id)
{
    const actor *who = actor_of(system, id);
    body shape = body_of(params_of(system, id));
    float elapsed = seconds_since(system, who);
    if (who->part_revision != system->space->part_revision &&
        part_crosses_arc(system->space, who, &shape, elapsed / who->arc.duration)) {
        return GW_REASON_BLOCKED;
    }
    bool is_due = (system->tick - who->since_tick) % BARRED_CHECK_TICKS == BARRED_CHECK_TICKS - 1;
    float remaining = max_f(who->arc.duration - elapsed, 0);
    return is_due && gw_landing_is_barred(system, who->arc.to, shape.radius, remaining)
               ? GW_REASON_BARRED
               : GW_REASON_NONE;
}

static void review_flight(gw_jump_system *system, gw_character_id id)
{
    uint32_t objection = new_objection(system, id);
    actor_of(system, id)->part_revision = system->space->part_revision;
    if (objection == GW_REASON_NONE) {
        return;
    }
    flight plan = gw_plan_again(system, id);
    if (plan.outcome != GW_JUMP_REFUSED) {
        take_off(system, id, &plan,
                 (gw_event){.type = GW_EVENT_JUMP_REPLANNED, .index = objection});
    }
}

static void land(gw_jump_system *system, gw_character_id id, float offset)
{
    actor *who = actor_of(system, id);
    const gw_arc *arc = &who->arc;
    who->airborne = 0;
    who->ground = who->landing;
    who->feet = arc->to;
    who->since_tick = system->tick;
    who->since_offset = offset;
    /* The next step finds the floor again: it may be a part that moved during the flight. */
    who->part_revision--;
    turn_toward(who, who->velocity);
    float fall_speed = arc->gravity * arc->duration / 2 - (arc->to.y - arc->from.y) / arc->duration;
    gw_events_push(&system->events, &(gw_event){.type = GW_EVENT_LAND,
                                                .offset = offset,
                                                .source = id,
                                                .amount = fall_speed,
                                                .position = who->feet});
}

static void fly(gw_jump_system *system, gw_character_id id)
{
    actor *who = actor_of(system, id);
    float tick = system->space->tick_seconds;
    float elapsed = seconds_since(system, who);
    float remaining = who->arc.duration - elapsed;
    /* A flight of a whole number of ticks ends in the last of them, however it rounds. */
    if (remaining <= tick * 1.001f) {
        land(system, id, clamp_f(remaining, 0, tick));
    } else {
        who->feet = arc_at(&who->arc, (elapsed + tick) / who->arc.duration);
    }
}

static void stay_or_walk(gw_jump_system *system, gw_character_id id)
{
    actor *who = actor_of(system, id);
    const gw_character_params *params = params_of(system, id);
    if (who->part_revision != system->space->part_revision) {
        who->part_revision = system->space->part_revision;
        gw_find_floor(system->space, params, &who->ground);
        who->feet = feet_on(&who->ground);
    }
    if (v3_length_sq(who->velocity) > 0 && gw_walk(system, who, params) &&
        params->steps_off_ledges) {
        flight plan = gw_plan_fall(system, id);
        if (plan.outcome != GW_JUMP_REFUSED) {
            take_off(system, id, &plan, (gw_event){.type = GW_EVENT_FALL});
        }
    }
}

static void step_character(gw_jump_system *system, gw_character_id id)
{
    actor *who = actor_of(system, id);
    who->previous_feet = who->feet;
    if (who->press_ticks) {
        answer_press(system, id);
    }
    if (who->airborne) {
        review_flight(system, id);
    } else {
        stay_or_walk(system, id);
    }
    if (who->airborne) {
        fly(system, id);
    }
}

gw_result gw_jump_step(gw_jump_system *system, gw_error *error)
{
    GW_REQUIRE(system);
    gw_events_begin(&system->events, system->tick);
    for (uint32_t slot = 0; slot < system->characters.extent; slot++) {
        gw_character_id id = pool_id_at(&system->characters, slot);
        if (id) {
            step_character(system, id);
        }
    }
    system->tick++;
    return GW_OK;
}
