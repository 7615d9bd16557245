/* Making, tuning and removing fields. */
#include "base/error.h"
#include "base/memory.h"
#include "base/params.h"
#include "base/random.h"
#include "grass/streaming.h"

GW_DEFINE_PARAMS(gw_grass_params, GW_GRASS_PARAMS)

size_t gw_field_memory_size(const gw_grass_layout *layout)
{
    return sizeof(field_memory) + layout->chunk_count * (2 * LAYER_BYTES + sizeof(uint32_t) + 2);
}

void gw_field_note_reach(gw_grass_system *system, const grass_field *field)
{
    const gw_grass_params *params = &field->params;
    float reach = params->style == GW_GRASS_SPRITE ? gw_sprite_reach(params) : 0.0f;
    reach = max_f(reach + params->press_margin, WIDEST_GAP * tuft_spacing(field)) + params->height;
    system->widest_reach = max_f(system->widest_reach, reach);
}

grass_field *gw_field_link(gw_grass_system *system, gw_field_id id, const gw_grass_layout *layout,
                           field_memory *memory, gw_part_id part)
{
    uint32_t slot = field_slot(system, id);
    size_t lanes = (size_t)layout->chunk_count * GW_CHUNK_TUFTS;
    uint8_t *bytes = (uint8_t *)(memory->words + 2 * lanes + layout->chunk_count);
    grass_field *field = &system->fields[slot];
    system->last_serial = max_u(system->last_serial + 1, 1);
    *field = (grass_field){.layout = layout,
                           .press = memory->words,
                           .harm = memory->words + lanes,
                           .lying = memory->words + 2 * lanes,
                           .flags = bytes,
                           .unnoted = bytes + layout->chunk_count,
                           .serial = system->last_serial,
                           .part = part,
                           .params = layout->params,
                           .id = id,
                           .memory = memory};
    if (part) {
        field->next_on_part = system->first_on_part[slot_of(part)];
        system->first_on_part[slot_of(part)] = slot + 1;
        system->riding_count++;
    } else {
        gw_broad_phase_put(&system->still_fields, slot, layout->bounds);
    }
    gw_field_note_reach(system, field);
    return field;
}

void gw_field_unlink(gw_grass_system *system, grass_field *field)
{
    uint32_t slot = field_slot(system, field->id);
    if (field->part) {
        uint32_t *link = &system->first_on_part[slot_of(field->part)];
        while (*link != slot + 1) {
            link = &system->fields[*link - 1].next_on_part;
        }
        *link = field->next_on_part;
        system->riding_count--;
    } else {
        gw_broad_phase_remove(&system->still_fields, slot);
    }
    field->layout = NULL;
}

gw_result gw_field_add_owned(gw_grass_system *system, gw_grass_layout *layout, gw_field_id *id,
                             gw_error *error)
{
    field_memory *memory = gw_allocate(&system->space->allocator, gw_field_memory_size(layout), 1);
    if (!memory) {
        gw_grass_layout_destroy(layout);
        return gw_fail_memory(error);
    }
    gw_pool_add(&system->owned, NULL, id, NULL);
    gw_field_link(system, *id, layout, memory, 0);
    return GW_OK;
}

gw_result gw_field_prepare(const gw_grass_system *system, const gw_grass_params *given,
                           gw_grass_params *params, uint32_t *seed, gw_error *error)
{
    GW_TRY(gw_params_read(gw_grass_params_table(), given, params, error));
    uint32_t slot = 0;
    while (slot < system->owned.extent && pool_id_at(&system->owned, slot)) {
        slot++;
    }
    /* By slot and not by handle, so that a field that is made again comes out the same. */
    *seed = params->seed ? params->seed : mix_seed(system->space->config.seed, slot);
    return gw_pool_check_room(&system->owned, error);
}

gw_result gw_field_find(const gw_grass_system *system, gw_field_id id, grass_field **field,
                        gw_error *error)
{
    GW_REQUIRE(system);
    bool is_alive = is_streamed(id) ? pool_has(&system->streamed, id - STREAMED_HANDLE_OFFSET)
                                    : pool_has(&system->owned, id);
    if (!is_alive) {
        return gw_fail(error, GW_ERROR_STALE, "field", "%u is gone, or never was", id);
    }
    *field = &system->fields[field_slot(system, id)];
    return GW_OK;
}

grass_field *gw_fields_next(const gw_grass_system *system, uint32_t *cursor)
{
    for (;;) {
        if (*cursor >= system->owned.extent) {
            *cursor = max_u(*cursor, system->owned.capacity);
        }
        if (*cursor >= system->owned.capacity + system->streamed.extent) {
            return NULL;
        }
        grass_field *field = &system->fields[(*cursor)++];
        if (field->layout) {
            return field;
        }
    }
}

gw_result gw_grass_remove(gw_grass_system *system, gw_field_id field, gw_error *error)
{
    grass_field *found;
    GW_TRY(gw_field_find(system, field, &found, error));
    if (is_streamed(field)) {
        gw_streamed_remove(system, found);
        return GW_OK;
    }
    gw_grass_layout *layout = (gw_grass_layout *)found->layout;
    gw_field_unlink(system, found);
    gw_grass_layout_destroy(layout);
    gw_release(&system->space->allocator, found->memory);
    gw_pool_remove(&system->owned, field);
    return GW_OK;
}

static gw_result check_same_layout(const gw_grass_params *before, const gw_grass_params *after,
                                   gw_error *error)
{
    for (const gw_param_info *row = gw_grass_params_table()->params;
         row->offset <= offsetof(gw_grass_params, seed); row++) {
        if (memcmp((const char *)before + row->offset, (const char *)after + row->offset,
                   sizeof(uint32_t)) != 0) {
            return gw_fail(error, GW_ERROR_INVALID, row->name,
                           "laid the field out; remove the field and make another to change it");
        }
    }
    return GW_OK;
}

gw_result gw_grass_set_params(gw_grass_system *system, gw_field_id field,
                              const gw_grass_params *params, gw_error *error)
{
    grass_field *found;
    gw_grass_params whole;
    GW_TRY(gw_field_find(system, field, &found, error));
    GW_TRY(gw_params_read(gw_grass_params_table(), params, &whole, error));
    GW_TRY(check_same_layout(&found->params, &whole, error));
    found->params = whole;
    gw_field_note_reach(system, found);
    return GW_OK;
}

gw_result gw_grass_get_params(const gw_grass_system *system, gw_field_id field,
                              gw_grass_params *params, gw_error *error)
{
    grass_field *found;
    GW_TRY(gw_field_find(system, field, &found, error));
    return gw_params_write(gw_grass_params_table(), &found->params, params, error);
}

gw_result gw_grass_get_fields(const gw_grass_system *system, gw_field_id *fields, uint32_t capacity,
                              uint32_t *count, gw_error *error)
{
    GW_REQUIRE(system);
    uint32_t needed = system->owned.count + system->streamed.count;
    GW_TRY(gw_check_buffer(fields, capacity, needed, count, error));
    const grass_field *field;
    for (uint32_t cursor = 0; fields && (field = gw_fields_next(system, &cursor));) {
        *fields++ = field->id;
    }
    return GW_OK;
}

gw_result gw_grass_set_user_data(gw_grass_system *system, gw_field_id field, uint64_t user_data,
                                 gw_error *error)
{
    grass_field *found;
    GW_TRY(gw_field_find(system, field, &found, error));
    bool streamed = is_streamed(field);
    return gw_pool_set_user_data(streamed ? &system->streamed : &system->owned,
                                 field - (streamed ? STREAMED_HANDLE_OFFSET : 0), user_data,
                                 "field", error);
}

gw_result gw_grass_get_user_data(const gw_grass_system *system, gw_field_id field,
                                 uint64_t *user_data, gw_error *error)
{
    GW_REQUIRE(system);
    bool streamed = is_streamed(field);
    return gw_pool_get_user_data(streamed ? &system->streamed : &system->owned,
                                 field - (streamed ? STREAMED_HANDLE_OFFSET : 0), user_data,
                                 "field", error);
}

bool gw_field_drawn_pose(const gw_grass_system *system, const grass_field *field, float alpha,
                         gw_pose *pose)
{
    const gw_pose *now = field_pose(system, field);
    *pose = now ? *now : (gw_pose){.rotation.w = 1};
    if (now && field->moved_tick && field->moved_tick == system->tick) {
        *pose = pose_between(&field->moved_from, now, alpha);
    }
    return now || !field->part;
}

gw_result gw_grass_get_pose(const gw_grass_system *system, gw_field_id field, float alpha,
                            gw_pose *pose, gw_error *error)
{
    grass_field *found;
    GW_TRY(gw_field_find(system, field, &found, error));
    GW_TRY(gw_check_range(alpha, 0, 1, "alpha", error));
    GW_REQUIRE(pose);
    if (!gw_field_drawn_pose(system, found, alpha, pose)) {
        return gw_fail(error, GW_ERROR_STALE, "field", "%u was on a part that is gone", field);
    }
    return GW_OK;
}
