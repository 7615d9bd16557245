/* The jump table. Most characters use the usual rows, so only those given take a record. */
#include "base/error.h"
#include "base/params.h"
#include "jump/links.h"

#include <string.h>

GW_DEFINE_PARAMS(gw_stage_params, GW_STAGE_PARAMS)

gw_stage_params gw_usual_stage(uint32_t stage)
{
    gw_stage_params row = GW_STAGE_PARAMS_DEFAULT;
    if (stage > 1) {
        row.distance = 10;
        row.search_radius = 5;
        row.wide_search_radius = 12;
        row.areas = GW_ALL_AREAS;
        row.speed = 9;
        row.hop_duration = 0.8f;
    }
    return row;
}

/* The list entry that leads to the stage's row, or the 0 that ends the character's list. */
static uint32_t *entry_for_row(const gw_jump_system *system, gw_character_id id, uint32_t stage)
{
    uint32_t *entry = &system->first_row[slot_of(id)];
    while (*entry && ((const stage_row *)pool_at(&system->rows, *entry - 1))->stage != stage) {
        entry = &system->next_row[*entry - 1];
    }
    return entry;
}

static void append_row(gw_jump_system *system, uint32_t *end, uint32_t slot)
{
    system->next_row[slot] = 0;
    *end = slot + 1;
}

static void remove_row(gw_jump_system *system, uint32_t *entry)
{
    gw_pool_remove(&system->rows, pool_id_at(&system->rows, *entry - 1));
    *entry = system->next_row[*entry - 1];
}

gw_stage_params gw_stage_of(const gw_jump_system *system, gw_character_id id, uint32_t stage)
{
    uint32_t entry = *entry_for_row(system, id, stage);
    return entry ? *(const gw_stage_params *)pool_params_at(&system->rows, entry - 1)
                 : gw_usual_stage(stage);
}

void gw_stages_remove(gw_jump_system *system, gw_character_id id)
{
    while (system->first_row[slot_of(id)]) {
        remove_row(system, &system->first_row[slot_of(id)]);
    }
}

void gw_stages_load(gw_jump_system *system, gw_reader *reader)
{
    memset(system->first_row, 0, system->characters.capacity * sizeof *system->first_row);
    gw_pool_load(&system->rows, reader);
    for (uint32_t slot = 0; slot < system->rows.extent; slot++) {
        const stage_row *row = pool_at(&system->rows, slot);
        if (!pool_id_at(&system->rows, slot)) {
            continue;
        }
        bool valid = pool_has(&system->characters, row->owner) && row->stage - 1 < GW_MAX_STAGES &&
                     !*entry_for_row(system, row->owner, row->stage);
        if (!gw_read_check(reader, valid, "jump stages")) {
            return;
        }
        append_row(system, entry_for_row(system, row->owner, row->stage), slot);
    }
}

static gw_result check_stage(const gw_jump_system *system, gw_character_id id, uint32_t stage,
                             gw_error *error)
{
    GW_TRY(gw_check_character(system, id, error));
    return gw_check_range((float)stage, 1, GW_MAX_STAGES, "stage", error);
}

gw_result gw_character_set_stage(gw_jump_system *system, gw_character_id character, uint32_t stage,
                                 const gw_stage_params *params, gw_error *error)
{
    GW_TRY(check_stage(system, character, stage, error));
    gw_stage_params row;
    GW_TRY(gw_params_read(gw_stage_params_table(), params, &row, error));
    if (record_of(system, character)->is_going && stage <= 2) {
        jump_table table = gw_jump_table_of(system, character);
        table.stages[stage - 1] = params ? row : gw_usual_stage(stage);
        GW_TRY(gw_links_reserve(system, &table, error));
    }
    uint32_t *entry = entry_for_row(system, character, stage);
    if (*entry && params) {
        memcpy(pool_params_at(&system->rows, *entry - 1), &row, sizeof row);
    } else if (*entry) {
        remove_row(system, entry);
    } else if (params) {
        uint32_t added;
        GW_TRY(gw_pool_add(&system->rows, &row, &added, error));
        *(stage_row *)pool_at(&system->rows, slot_of(added)) = (stage_row){character, stage};
        append_row(system, entry, slot_of(added));
    }
    return GW_OK;
}

gw_result gw_character_get_stage(const gw_jump_system *system, gw_character_id character,
                                 uint32_t stage, gw_stage_params *params, gw_error *error)
{
    GW_TRY(check_stage(system, character, stage, error));
    gw_stage_params row = gw_stage_of(system, character, stage);
    return gw_params_write(gw_stage_params_table(), &row, params, error);
}
