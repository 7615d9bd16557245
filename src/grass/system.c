#include "base/error.h"
#include "base/events.h"
#include "base/memory.h"
#include "grass/footing.h"
#include "grass/hooks.h"
#include "grass/shadow.h"
#include "grass/streaming.h"
#include "grass/tree.h"

#define BOX_EDGES 12u

gw_result gw_grass_system_create(const gw_space *space, gw_grass_system **system, gw_error *error)
{
    GW_REQUIRE(space);
    GW_REQUIRE(system);
    gw_grass_system *made = gw_allocate(&space->allocator, 1, sizeof *made);
    if (!made) {
        return gw_fail_memory(error);
    }
    made->space = space;
    const gw_config *config = &space->config;
    const gw_allocator *allocator = &space->allocator;
    uint32_t slots = config->max_fields + config->max_layout_fields;
    made->fields = gw_allocate(allocator, slots, sizeof *made->fields);
    made->still_fields =
        gw_broad_phase_in(gw_allocate(allocator, gw_broad_phase_bytes(slots), 1), slots);
    made->first_on_part = gw_allocate(allocator, config->max_parts, sizeof(uint32_t));
    made->queue_capacity = min_u(config->max_characters + config->max_bodies / 4 + 64, 8192);
    made->queue = gw_allocate(allocator, made->queue_capacity, sizeof *made->queue);
    if (!made->fields || !made->queue || !made->still_fields.nodes || !made->first_on_part ||
        !gw_pool_init(&made->owned, allocator, config->max_fields, 0, NULL, "max_fields") ||
        !gw_pool_init(&made->streamed, allocator, config->max_layout_fields, sizeof(streamed_field),
                      NULL, "max_layout_fields")) {
        gw_grass_system_destroy(made);
        return gw_fail_memory(error);
    }
    *system = made;
    return GW_OK;
}

void gw_grass_system_destroy(gw_grass_system *system)
{
    if (!system) {
        return;
    }
    const gw_allocator *allocator = &system->space->allocator;
    const grass_field *field;
    for (uint32_t cursor = 0; (field = gw_fields_next(system, &cursor));) {
        gw_release(allocator, field->memory);
        if (!is_streamed(field->id)) {
            gw_grass_layout_destroy((gw_grass_layout *)field->layout);
        }
    }
    gw_grass_bulk.forget(system);
    gw_loans_free(system);
    gw_pool_free(&system->owned, allocator);
    gw_pool_free(&system->streamed, allocator);
    gw_release(allocator, system->fields);
    gw_release(allocator, system->queue);
    gw_release(allocator, system->still_fields.nodes);
    gw_release(allocator, system->first_on_part);
    gw_release(allocator, system);
}

/* The flags of chunks in which some tuft may be on its way back to how it began. */
static uint32_t active_flags(const grass_field *field)
{
    bool regrowing = field->harmed_chunks && field->params.regrow_time > 0;
    return (field->pressed_chunks ? CHUNK_PRESSED : 0u) | (regrowing ? CHUNK_MAY_REGROW : 0u);
}

/* Each active chunk has its turn once a second. */
static void settle_due_chunks(const gw_grass_system *system, grass_field *field)
{
    uint32_t rate = system->space->config.tick_rate;
    uint32_t active = active_flags(field);
    for (uint32_t chunk = system->tick % rate; active && chunk < field->layout->chunk_count;
         chunk += rate) {
        if (field->flags[chunk] & active) {
            gw_chunk_settle(system, field, chunk);
        }
    }
}

gw_result gw_grass_step(gw_grass_system *system, gw_error *error)
{
    GW_REQUIRE(system);
    gw_grass_finish_queue(system);
    system->tick++;
    system->walkers[system->tick % 2].count = 0;
    gw_grass_follow_ground(system);
    grass_field *field;
    for (uint32_t cursor = 0; (field = gw_fields_next(system, &cursor));) {
        settle_due_chunks(system, field);
    }
    return GW_OK;
}

const gw_event *gw_grass_events(const gw_grass_system *system, uint32_t *count)
{
    (void)system;
    return gw_events_view(NULL, count);
}

gw_result gw_grass_get_info(const gw_grass_system *system, gw_field_id field, gw_grass_info *info,
                            gw_error *error)
{
    grass_field *found;
    GW_TRY(gw_field_find(system, field, &found, error));
    GW_REQUIRE(info);
    *info = (gw_grass_info){.fingerprint = found->layout->fingerprint,
                            .memory = found->layout->memory + gw_field_memory_size(found->layout),
                            .bounds = found->layout->bounds,
                            .tuft_count = found->layout->tuft_count,
                            .chunk_count = found->layout->chunk_count,
                            .part = found->part};
    uint32_t active = active_flags(found);
    for (uint32_t chunk = 0; active && chunk < found->layout->chunk_count; chunk++) {
        info->active_count += (found->flags[chunk] & active) != 0;
    }
    return GW_OK;
}

static gw_vec3 box_corner(gw_box box, uint32_t corner)
{
    return v3(corner & 1u ? box.max.x : box.min.x, corner & 2u ? box.max.y : box.min.y,
              corner & 4u ? box.max.z : box.min.z);
}

static void outline_chunk(const grass_field *field, const gw_pose *pose, uint32_t chunk,
                          gw_debug_line *lines)
{
    gw_box box = gw_chunk_bounds(field->layout, chunk);
    box.max.y += field->params.height;
    uint32_t color = field->flags[chunk] & CHUNK_PRESSED ? 0xFFE14Du : 0xFF6A3Du;
    for (uint32_t corner = 0; corner < 8; corner++) {
        for (uint32_t axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                *lines++ =
                    (gw_debug_line){pose_to_world(pose, box_corner(box, corner)),
                                    pose_to_world(pose, box_corner(box, corner | axis)), color};
            }
        }
    }
}

gw_result gw_grass_debug_lines(const gw_grass_system *system, gw_debug_line *lines,
                               uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_REQUIRE(system);
    uint32_t needed = 0;
    const grass_field *field;
    for (uint32_t cursor = 0; (field = gw_fields_next(system, &cursor));) {
        gw_pose pose;
        bool is_there = gw_field_drawn_pose(system, field, 1, &pose);
        for (uint32_t chunk = 0; is_there && chunk < field->layout->chunk_count; chunk++) {
            if (chunk_layers(field, chunk)) {
                needed += BOX_EDGES;
                if (lines && needed <= capacity) {
                    outline_chunk(field, &pose, chunk, lines + needed - BOX_EDGES);
                }
            }
        }
    }
    return gw_check_buffer(lines, capacity, needed, count, error);
}
