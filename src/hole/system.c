/*
 * The system's life, and its step. A step first moves the holes and lets them swallow each other.
 * It then updates the bodies that have a record, and those near a hole where either has moved.
 */
#include "hole/system.h"

#include "base/error.h"
#include "base/maths.h"

static bool allocate_arrays(gw_hole_system *system)
{
    const gw_allocator *allocator = &system->space->allocator;
    const gw_config *config = &system->space->config;
    uint32_t bodies = config->max_bodies;
    system->surveys = gw_allocate(allocator, config->max_holes, sizeof *system->surveys);
    system->news = gw_allocate(allocator, config->max_holes, sizeof *system->news);
    system->surroundings = gw_allocate(allocator, config->max_holes, sizeof *system->surroundings);
    system->records = gw_allocate(allocator, bodies, sizeof *system->records);
    system->orders = gw_allocate(allocator, bodies, sizeof *system->orders);
    uint32_t events = min_u(config->max_events, bodies + 3 * config->max_holes);
    return system->surveys && system->news && system->surroundings && system->records &&
           system->orders && slot_set_init(&system->recorded, allocator, bodies) &&
           slot_set_init(&system->moved, allocator, bodies) &&
           slot_set_init(&system->due, allocator, bodies) &&
           gw_pool_init(&system->holes, allocator, config->max_holes, sizeof(gw_hole),
                        gw_hole_params_table(), "max_holes") &&
           gw_events_init(&system->events, allocator, events);
}

gw_result gw_hole_system_create(const gw_space *space, gw_hole_system **system, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(system);
    gw_hole_system *made = gw_allocate(&space->allocator, 1, sizeof *made);
    if (!made) {
        return gw_fail_memory(error);
    }
    made->space = space;
    made->globals.number = ++space_to_change(space)->hole_systems_made;
    made->ground = (gw_query){.space = space, .stops = GW_STOPS_HOLES, .kinds = GROUND_KINDS};
    if (!allocate_arrays(made) ||
        gw_space_reserve(space_to_change(space), GW_THING_BODY, NULL) != GW_OK) {
        gw_hole_system_destroy(made);
        return gw_fail_memory(error);
    }
    for (uint32_t i = 0; i < GW_COMPASS_POINTS; i++) {
        float angle = 2.0f * GW_PI * (float)i / (float)GW_COMPASS_POINTS;
        made->compass.points[i] = v3(gw_cos(angle), 0.0f, gw_sin(angle));
    }
    *system = made;
    return GW_OK;
}

void gw_hole_system_destroy(gw_hole_system *system)
{
    if (!system) {
        return;
    }
    gw_space *space = space_to_change(system->space);
    for (uint32_t slot = 0; slot < bodies_of(system)->extent; slot++) {
        gw_body_id body = pool_id_at(bodies_of(system), slot);
        if (body && adder_of(system, body) == system->globals.number) {
            gw_space_remove_body(space, body, NULL);
        }
    }
    const gw_allocator *allocator = &space->allocator;
    gw_pool_free(&system->holes, allocator);
    gw_events_free(&system->events, allocator);
    gw_release(allocator, system->surveys);
    gw_release(allocator, system->news);
    gw_release(allocator, system->surroundings);
    gw_release(allocator, system->records);
    gw_release(allocator, system->orders);
    gw_release(allocator, system->recorded.words);
    gw_release(allocator, system->moved.words);
    gw_release(allocator, system->due.words);
    gw_release(allocator, system);
}

static void mark_if_own(gw_hole_system *system, gw_body_id body)
{
    if (may_take(system, body)) {
        slot_set_add(&system->due, slot_of(body));
    }
}

/* Over the opening's way in this tick, at any height. */
static gw_box way_of(const gw_hole_view *view)
{
    const gw_hole *hole = view->hole;
    gw_box swept = box_grow(box_of_segment(hole->before, hole->at.position), hole->radius);
    swept.min.y -= view->survey->band + hole->radius;
    swept.max.y = 2.0f * GW_MAX_COORDINATE;
    return swept;
}

static void mark_bodies_in(gw_hole_system *system, gw_box way)
{
    gw_query bodies = {.space = system->space, .kinds = KIND_BIT(GW_THING_BODY)};
    gw_thing_walk walk;
    gw_query_things(&bodies, way, &walk);
    for (gw_thing body; gw_things_next(&walk, &body);) {
        mark_if_own(system, body.id);
    }
}

/* Those that have moved are due if they are in any of the first `count` surroundings. */
static void mark_moved_bodies(gw_hole_system *system, const gw_changes *changes, uint32_t count)
{
    slot_set_clear(&system->moved);
    gw_change change;
    for (uint32_t cursor = 0; gw_changes_next(changes, GW_THING_BODY, &cursor, &change);) {
        if (change.is_vacancy) {
            continue;
        }
        slot_set_add(&system->moved, slot_of(change.thing.id));
        gw_box bounds = space_proxy(system->space, change.thing)->bounds;
        bool is_near = false;
        for (uint32_t i = 0; i < count; i++) {
            is_near |= box_overlaps_at_once(bounds, system->surroundings[i]);
        }
        if (is_near) {
            mark_if_own(system, change.thing.id);
        }
    }
}

static void mark_recorded_bodies(gw_hole_system *system)
{
    for (uint32_t slot = 0; slot_set_next(&system->recorded, &slot); slot++) {
        const gw_body_record *record = &system->records[slot];
        if (!pool_has(bodies_of(system), record->id)) {
            slot_set_remove(&system->recorded, slot);
        } else if (record->phase != GW_BODY_CLEAR || (record->flags & ~(uint32_t)GW_BODY_IS_HELD) ||
                   slot_set_has(&system->moved, slot)) {
            slot_set_add(&system->due, slot);
        } else {
            gw_body_keep_record(system, record);
        }
    }
}

static void update_bodies(gw_hole_system *system, const gw_changes *changes)
{
    slot_set_clear(&system->due);
    uint32_t open_count = 0;
    gw_hole_view view;
    for (uint32_t cursor = 0; hole_next_open(system, &cursor, &view);) {
        gw_box way = way_of(&view);
        system->surroundings[open_count++] = box_grow(way, GW_NEARBY);
        if (view.hole->changed) {
            mark_bodies_in(system, way);
        }
    }
    mark_moved_bodies(system, changes, open_count);
    mark_recorded_bodies(system);
    for (uint32_t slot = 0; slot_set_next(&system->due, &slot); slot++) {
        gw_body_update(system, changes, pool_id_at(bodies_of(system), slot),
                       slot_set_has(&system->moved, slot));
    }
}

typedef struct hole_step {
    const gw_hole_system *system;
    const gw_changes *changes;
} hole_step;

static void advance_holes(void *context, uint32_t first, uint32_t end)
{
    const hole_step *step = context;
    for (uint32_t slot = first; slot < end; slot++) {
        gw_hole_id id = pool_id_at(&step->system->holes, slot);
        step->system->news[slot].count = 0;
        if (id) {
            gw_hole_view view = hole_view_of(step->system, id);
            gw_hole_count_down(step->system, &view);
            gw_hole_advance(step->system, &view, step->changes);
        }
    }
}

gw_result gw_hole_step(gw_hole_system *system, gw_error *error)
{
    GW_REQUIRE(system);
    gw_events_begin(&system->events, system->globals.tick++);
    system->order_count = 0;
    gw_changes changes = gw_changes_take(system->space, &system->globals.cursor);
    parallel_for(system->space, system->holes.extent, 1, advance_holes,
                 &(hole_step){system, &changes});
    for (const gw_hole_news *news = system->news; news < system->news + system->holes.extent;
         news++) {
        for (uint32_t i = 0; i < news->count; i++) {
            gw_events_push(&system->events, &news->events[i]);
        }
    }
    gw_hole_swallow_holes(system);
    update_bodies(system, &changes);
    return GW_OK;
}

const gw_event *gw_hole_events(const gw_hole_system *system, uint32_t *count)
{
    return gw_events_view(system ? &system->events : NULL, count);
}

gw_result gw_hole_get_orders(const gw_hole_system *system, gw_body_order *orders, uint32_t capacity,
                             uint32_t *count, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_buffer(orders, capacity, system->order_count, count, error));
    if (orders) {
        memcpy(orders, system->orders, system->order_count * sizeof *orders);
    }
    return GW_OK;
}

gw_result gw_hole_set_parts_carry(gw_hole_system *system, uint32_t carry, gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_check_range((float)carry, 0.0f, 1.0f, "carry", error));
    system->globals.parts_carry = carry;
    return GW_OK;
}

void gw_hole_apply_rules(gw_hole_system *system, bool parts_carry, bool takes_characters)
{
    system->globals.parts_carry = parts_carry;
    system->globals.takes_characters = takes_characters;
}
