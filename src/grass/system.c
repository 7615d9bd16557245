#include "base/error.h"
#include "base/events.h"
#include "base/memory.h"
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
    if (!gw_pool_init(&made->fields, &space->allocator, space->config.max_fields,
                      sizeof(grass_field), NULL, "max_fields")) {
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
    for (uint32_t slot = 0; slot < system->fields.extent; slot++) {
        if (field_at(system, slot)) {
            gw_release(&system->space->allocator, field_at(system, slot)->blocks);
        }
    }
    gw_pool_free(&system->fields, &system->space->allocator);
    gw_release(&system->space->allocator, system);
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
    for (uint32_t chunk = system->tick % rate; active && chunk < field->chunk_count;
         chunk += rate) {
        if (field->flags[chunk] & active) {
            gw_chunk_settle(system, field, chunk);
        }
    }
}

gw_result gw_grass_step(gw_grass_system *system, gw_error *error)
{
    GW_REQUIRE(system);
    system->tick++;
    system->walkers[system->tick % 2].count = 0;
    for (uint32_t slot = 0; slot < system->fields.extent; slot++) {
        if (field_at(system, slot)) {
            settle_due_chunks(system, field_at(system, slot));
        }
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
    *info = (gw_grass_info){.fingerprint = found->fingerprint,
                            .memory = found->memory,
                            .bounds = found->bounds,
                            .tuft_count = found->tuft_count,
                            .chunk_count = found->chunk_count};
    uint32_t active = active_flags(found);
    for (uint32_t chunk = 0; active && chunk < found->chunk_count; chunk++) {
        info->active_count += (found->flags[chunk] & active) != 0;
    }
    return GW_OK;
}

static gw_vec3 box_corner(gw_box box, uint32_t corner)
{
    return v3(corner & 1u ? box.max.x : box.min.x, corner & 2u ? box.max.y : box.min.y,
              corner & 4u ? box.max.z : box.min.z);
}

static void outline_chunk(const grass_field *field, uint32_t chunk, gw_debug_line *lines)
{
    gw_box box = gw_chunk_bounds(field, chunk);
    box.max.y += field->params.height;
    uint32_t color = field->flags[chunk] & CHUNK_PRESSED ? 0xFFE14Du : 0xFF6A3Du;
    for (uint32_t corner = 0; corner < 8; corner++) {
        for (uint32_t axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                *lines++ =
                    (gw_debug_line){box_corner(box, corner), box_corner(box, corner | axis), color};
            }
        }
    }
}

gw_result gw_grass_debug_lines(const gw_grass_system *system, gw_debug_line *lines,
                               uint32_t capacity, uint32_t *count, gw_error *error)
{
    GW_REQUIRE(system);
    uint32_t needed = 0;
    for (uint32_t slot = 0; slot < system->fields.extent; slot++) {
        const grass_field *field = field_at(system, slot);
        for (uint32_t chunk = 0; field && chunk < field->chunk_count; chunk++) {
            if (chunk_layers(field, chunk)) {
                needed += BOX_EDGES;
                if (lines && needed <= capacity) {
                    outline_chunk(field, chunk, lines + needed - BOX_EDGES);
                }
            }
        }
    }
    return gw_check_buffer(lines, capacity, needed, count, error);
}
