/*
 * One tick. Parts move characters, and waiting orders are planned. Then each character presses,
 * walks, flies or falls. Those that take no notice of other characters do so in parallel, and the
 * rest one by one. Either way events are reported, and capsules published, in order of slot.
 */
#include "base/error.h"
#include "jump/flight.h"
#include "jump/orders.h"

/* Characters that a thread takes at once, at least. */
#define LEAST_RANGE 32u

void gw_report_event(gw_jump_system *system, const gw_event *event)
{
    uint32_t slot = slot_of(event->source);
    if (system->progress[slot].event_count < MAX_STEP_EVENTS) {
        system->held_events[slot][system->progress[slot].event_count++] = *event;
    }
}

static void answer_press(gw_jump_system *system, gw_character_id id)
{
    character_record *record = record_of(system, id);
    flight plan = gw_plan_press(system, id, record->press_has_aim ? &record->press_aim : NULL);
    if (plan.outcome != GW_JUMP_REFUSED) {
        record->press_ticks = 0;
        record->disturbance = UNDISTURBED;
        gw_start_jump(system, id, &plan);
    } else if (--record->press_ticks == 0) {
        gw_report_event(system, &(gw_event){.type = GW_EVENT_JUMP_REFUSED,
                                            .source = id,
                                            .index = plan.reason,
                                            .position = record->feet});
    }
}

void gw_land(gw_jump_system *system, gw_character_id id, float offset, float fall_speed)
{
    character_record *record = record_of(system, id);
    character_footings *footings = footings_of(system, id);
    record->mode = MODE_GROUNDED;
    record->feet = record->arc.to;
    record->since_tick = system->tick;
    record->since_offset = offset;
    footings->ground = footings->landing;
    system->neighbourhoods[slot_of(id)].floor.radius = 0;
    if (!is_on_navmesh(&footings->ground)) {
        footings->ground.spot.position = record->feet;
        footings->ground.floor = record->feet.y;
    }
    turn_toward(record, record->velocity);
    if (record->is_going) {
        gw_resume_order(system, id);
    }
    gw_report_event(system, &(gw_event){.type = GW_EVENT_LAND,
                                        .offset = offset,
                                        .source = id,
                                        .amount = fall_speed,
                                        .position = record->feet});
}

static bool ground_may_have_changed(const gw_jump_system *system, gw_character_id id)
{
    const character_record *record = record_of(system, id);
    uint32_t kinds = SURFACE_KINDS;
    if (footings_of(system, id)->ground.support.kind == GW_THING_BODY) {
        kinds |= KIND_BIT(GW_THING_BODY);
    }
    return record->disturbance ||
           (kinds & (system->changes.logged_kinds | system->changes.unknown_kinds) &&
            gw_changes_touch(&system->changes, kinds,
                             watched_ground(params_of(system, id), record->feet)));
}

/* Finds the floor again, and drops the character if it has gone. */
static void review_ground(gw_jump_system *system, gw_character_id id)
{
    character_record *record = record_of(system, id);
    footing *ground = &footings_of(system, id)->ground;
    walker who = walker_of(system, id);
    system->neighbourhoods[slot_of(id)].floor.radius = 0;
    const gw_pose *carrier =
        is_carried(&who, ground) ? space_pose(system->space, ground->support) : NULL;
    if (carrier) {
        /* A part that is teleported takes its riders along. */
        record->feet = pose_to_world(carrier, ground->anchor);
        ground->spot = (nav_spot){record->feet, 0, GW_NO_INDEX};
        ground->floor = record->feet.y;
    }
    footing before = *ground;
    if (!gw_refresh_floor(&who, ground)) {
        gw_rejoin_navmesh(&who, ground);
        if (who.needs_floor || !is_on_navmesh(ground)) {
            gw_start_fall(system, id, v3(0, 0, 0));
            return;
        }
    }
    /* Rounding must not walk a rider across its part. */
    if (carrier && same_thing(ground->support, before.support) &&
        fabsf(ground->floor - before.floor) <= 2 * safe_margin(record->feet)) {
        *ground = before;
    }
    gw_rejoin_navmesh(&who, ground);
    record->feet = feet_on(ground);
}

static void walk_as_told(gw_jump_system *system, gw_character_id id)
{
    gw_vec3 motion = v3_scale(record_of(system, id)->velocity, system->space->tick_seconds);
    if (v3_length_sq(motion) > 0 && gw_walk_character(system, id, motion) &&
        params_of(system, id)->steps_off_ledges) {
        flight plan = gw_plan_step_down(system, id);
        if (plan.outcome != GW_JUMP_REFUSED) {
            gw_take_off(system, id, &plan, (gw_event){.type = GW_EVENT_FALL});
        }
    }
}

static void take_report(gw_jump_system *system, gw_character_id id)
{
    character_record *record = record_of(system, id);
    gw_vec3 moved = v3_sub(record->reported_feet, record->feet);
    bool lands = record->mode != MODE_GROUNDED && record->reported_mode == MODE_GROUNDED;
    record->since_tick = record->mode == record->reported_mode ? record->since_tick : system->tick;
    record->mode = record->reported_mode;
    record->feet = record->reported_feet;
    footings_of(system, id)->ground = footings_of(system, id)->landing = footing_at(record->feet);
    if (lands) {
        gw_report_event(system,
                        &(gw_event){.type = GW_EVENT_LAND,
                                    .source = id,
                                    .amount = max_f(-moved.y, 0) / system->space->tick_seconds,
                                    .position = record->feet});
    }
}

static void step_character(gw_jump_system *system, gw_character_id id)
{
    character_record *record = record_of(system, id);
    if (params_of(system, id)->own_controller && record->mode != MODE_IN_HOLE) {
        take_report(system, id);
        return;
    }
    if (record->mode == MODE_GROUNDED && ground_may_have_changed(system, id)) {
        review_ground(system, id);
    }
    if (record->press_ticks) {
        answer_press(system, id);
    }
    if (record->mode == MODE_FLYING) {
        gw_review_flight(system, id);
    }
    record->disturbance = UNDISTURBED;
    if (record->is_going) {
        gw_follow_order(system, id);
    } else if (record->mode == MODE_GROUNDED) {
        walk_as_told(system, id);
    }
    if (record->mode == MODE_FLYING) {
        gw_step_flight(system, id);
    } else if (record->mode == MODE_FALLING) {
        gw_step_fall(system, id);
    }
}

static void step_loners(void *context, uint32_t first, uint32_t end)
{
    gw_jump_system *system = context;
    for (uint32_t slot = first; slot < end; slot++) {
        gw_character_id id = pool_id_at(&system->characters, slot);
        fetch_neighbours(&system->neighbourhoods[min_u(slot + 2, end - 1)], system->space);
        if (id && !record_of(system, id)->is_going) {
            step_character(system, id);
            system->progress[slot].is_stepped = true;
        }
    }
}

static void finish_step(gw_jump_system *system, gw_character_id id)
{
    step_progress *progress = &system->progress[slot_of(id)];
    if (!progress->is_stepped) {
        step_character(system, id);
    }
    gw_publish_capsule(system, id);
    for (uint32_t i = 0; i < progress->event_count; i++) {
        gw_events_push(&system->events, &system->held_events[slot_of(id)][i]);
    }
    *progress = (step_progress){0};
}

gw_result gw_jump_step(gw_jump_system *system, gw_error *error)
{
    GW_REQUIRE(system);
    gw_reconcile_with_space(system);
    gw_events_begin(&system->events, system->tick);
    system->changes = gw_changes_take(system->space, &system->cursor);
    system->is_stepping = true;
    gw_character_id id;
    for (uint32_t cursor = 0; (id = next_character(system, &cursor)) != 0;) {
        character_record *record = record_of(system, id);
        record->previous_feet = record->feet;
        record->stride = 0;
    }
    gw_review_neighbours(system);
    gw_move_with_parts(system);
    gw_plan_orders(system);
    gw_query blockers = {
        .space = system->space, .stops = GW_STOPS_WALKERS, .kinds = KIND_BIT(GW_THING_CHARACTER)};
    system->block_each_other = query_live_kinds(&blockers) != 0;
    system->may_block_flights =
        system->block_each_other || system->changes.logged_kinds || system->changes.unknown_kinds;
    if (!system->block_each_other) {
        parallel_for(system->space, system->characters.extent, LEAST_RANGE, step_loners, system);
    }
    for (uint32_t cursor = 0; (id = next_character(system, &cursor)) != 0;) {
        finish_step(system, id);
    }
    system->is_stepping = false;
    system->tick++;
    return GW_OK;
}
