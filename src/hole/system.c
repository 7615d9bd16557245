/* The system's life, and its step. */
#include "hole/system.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

static bool allocate_parts(gw_hole_system *system)
{
    const gw_allocator *allocator = &system->space->allocator;
    const gw_config *config = &system->space->config;
    uint32_t bodies = config->max_bodies;
    system->surveys = gw_allocate(allocator, config->max_holes, sizeof *system->surveys);
    system->seen = gw_allocate(allocator, bodies, sizeof *system->seen);
    system->reported = gw_allocate(allocator, words_for_slots(bodies), sizeof(uint32_t));
    system->watched = gw_allocate(allocator, words_for_slots(bodies), sizeof(uint32_t));
    system->orders = gw_allocate(allocator, bodies, sizeof *system->orders);
    system->changes = gw_allocate(allocator, bodies, 2 * sizeof *system->changes);
    uint32_t events = min_u(config->max_events, bodies + config->max_holes);
    return system->surveys && system->seen && system->reported && system->watched &&
           system->orders && system->changes &&
           gw_pool_init(&system->holes, allocator, config->max_holes, sizeof(gw_hole),
                        gw_hole_params_table(), "max_holes") &&
           gw_pool_init(&system->bodies, allocator, bodies, sizeof(gw_body), gw_body_params_table(),
                        "max_bodies") &&
           gw_body_grid_init(&system->grid, allocator, bodies) &&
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
    if (!allocate_parts(made)) {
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
    const gw_allocator *allocator = &system->space->allocator;
    gw_pool_free(&system->holes, allocator);
    gw_pool_free(&system->bodies, allocator);
    gw_body_grid_free(&system->grid, allocator);
    gw_events_free(&system->events, allocator);
    gw_release(allocator, system->surveys);
    gw_release(allocator, system->seen);
    gw_release(allocator, system->reported);
    gw_release(allocator, system->watched);
    gw_release(allocator, system->orders);
    gw_release(allocator, system->changes);
    gw_release(allocator, system);
}

static bool engulfs(const gw_hole_view *large, const gw_hole_view *small)
{
    gw_vec3 position = small->hole->at.position;
    return large->params->swallows_holes && large->hole->radius > small->hole->radius &&
           outside_by(large, position) <= -small->hole->radius && on_storey(large, position);
}

/* What was falling into the smaller hole goes on falling into the larger. */
static void swallow_hole(gw_hole_system *system, const gw_hole_view *large,
                         const gw_hole_view *small)
{
    for (uint32_t slot = 0; slot < system->bodies.extent; slot++) {
        gw_body *body = pool_at(&system->bodies, slot);
        if (body->hole == small->id) {
            body->hole = large->id;
        }
    }
    float area = GW_PI * small->hole->radius * small->hole->radius;
    gw_event event = {.type = GW_EVENT_SWALLOW_HOLE,
                      .source = large->id,
                      .subject = small->id,
                      .amount = gw_hole_feed(large, area),
                      .position = small->hole->at.position};
    gw_events_push(&system->events, &event);
    gw_pool_remove(&system->holes, small->id);
}

static void merge_holes(gw_hole_system *system)
{
    gw_hole_view large;
    gw_hole_view small;
    for (uint32_t i = 0; gw_hole_view_next(system, &i, &large);) {
        for (uint32_t j = 0; gw_hole_view_next(system, &j, &small);) {
            if (engulfs(&large, &small)) {
                swallow_hole(system, &large, &small);
            }
        }
    }
}

static void watch_swept_region(gw_hole_system *system, const gw_hole *hole)
{
    gw_vec3 middle = v3_lerp(hole->before, hole->at.position, 0.5f);
    float radius = hole->radius + v3_distance(middle, hole->before);
    gw_body_grid_mark(&system->grid, middle, radius, system->watched);
}

static void list_change(gw_hole_system *system, gw_body_id body, gw_body_change_kind kind)
{
    system->changes[system->change_count++] = (gw_body_change){body, kind};
}

static void visit_body(gw_hole_system *system, uint32_t slot, bool reported)
{
    gw_body_id seen = system->seen[slot];
    gw_body_id id = pool_id_at(&system->bodies, slot);
    if (seen && seen != id) {
        list_change(system, seen, GW_BODY_GONE);
    }
    if (id) {
        gw_body_judge(system, id, reported);
        const gw_body *body = pool_find(&system->bodies, id);
        if (!body) {
            list_change(system, id, GW_BODY_GONE);
        } else if (reported) {
            list_change(system, id, seen == id ? GW_BODY_MOVED : GW_BODY_ADDED);
        }
        if (body && body_needs_watching(body)) {
            mark_slot(system->watched, slot);
        }
    }
    system->seen[slot] = pool_id_at(&system->bodies, slot);
}

/* In order of slot, so that nothing depends on the order in which the host reported them. */
static void visit_bodies(gw_hole_system *system)
{
    for (uint32_t word = 0; word < words_for_slots(system->bodies.ever_used); word++) {
        uint32_t reported = system->reported[word];
        uint32_t due = reported | system->watched[word];
        system->reported[word] = system->watched[word] = 0;
        for (uint32_t slot = word * 32; due; slot++, due >>= 1, reported >>= 1) {
            if (due & 1u) {
                visit_body(system, slot, (reported & 1u) != 0);
            }
        }
    }
}

gw_result gw_hole_step(gw_hole_system *system, gw_error *error)
{
    GW_REQUIRE(system);
    gw_events_begin(&system->events, system->tick++);
    system->order_count = system->change_count = 0;
    gw_hole_view view;
    for (uint32_t cursor = 0; gw_hole_view_next(system, &cursor, &view);) {
        gw_hole_advance(system, &view);
        if (view.hole->changed) {
            watch_swept_region(system, view.hole);
        }
    }
    merge_holes(system);
    visit_bodies(system);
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

const gw_body_change *gw_hole_body_changes(const gw_hole_system *system, uint32_t *count)
{
    *count = system->change_count;
    return system->changes;
}
