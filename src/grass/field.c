/* Making, tuning and removing fields. */
#include "base/error.h"
#include "base/memory.h"
#include "base/params.h"
#include "base/random.h"
#include "grass/tree.h"

GW_DEFINE_PARAMS(gw_grass_params, GW_GRASS_PARAMS)

/* Beyond the reach of any walker, disc or view. */
#define UNUSED_LANE_Y 1e7f

static bool allocate_arrays(grass_field *field, const gw_allocator *allocator)
{
    size_t lanes = (size_t)field->chunk_count * GW_CHUNK_TUFTS;
    size_t nodes = gw_tree_plan(field);
    size_t size = lanes * sizeof(gw_tuft) + nodes * sizeof(chunk_node) + field->chunk_count;
    field->blocks = gw_allocate(allocator, size, 1);
    if (!field->blocks) {
        return false;
    }
    field->press = (uint32_t *)(field->blocks + lanes / BLOCK_TUFTS);
    field->harm = field->press + lanes;
    field->nodes = (chunk_node *)(field->harm + lanes);
    field->flags = (uint8_t *)(field->nodes + nodes);
    field->memory = size + sizeof *field;
    return true;
}

static void fill_blocks(grass_field *field, const seedling *seedlings)
{
    for (uint32_t i = 0; i < field->chunk_count * GW_CHUNK_TUFTS; i++) {
        seedling tuft = i < field->tuft_count ? seedlings[i] : (seedling){{0, UNUSED_LANE_Y, 0}, 0};
        tuft_block *block = &field->blocks[i / BLOCK_TUFTS];
        block->root[0][i % BLOCK_TUFTS] = tuft.root.x;
        block->root[1][i % BLOCK_TUFTS] = tuft.root.y;
        block->root[2][i % BLOCK_TUFTS] = tuft.root.z;
        block->look[i % BLOCK_TUFTS] = tuft.look;
    }
}

gw_result gw_field_add(gw_grass_system *system, const gw_grass_params *params, seedling *seedlings,
                       uint32_t count, gw_field_id *id, gw_error *error)
{
    grass_field field = {.params = *params,
                         .tuft_count = count,
                         .chunk_count = (count + GW_CHUNK_TUFTS - 1) / GW_CHUNK_TUFTS};
    if (!allocate_arrays(&field, &system->space->allocator)) {
        return gw_fail_memory(error);
    }
    gw_pool_add(&system->fields, NULL, id, NULL);
    gw_order_by_place(seedlings, count);
    fill_blocks(&field, seedlings);
    gw_tree_build(&field);
    gw_writer layout = {.hashing = true};
    gw_write_array(&layout, seedlings, count, sizeof *seedlings);
    field.fingerprint = gw_writer_hash(&layout);
    *(grass_field *)pool_at(&system->fields, slot_of(*id)) = field;
    return GW_OK;
}

gw_result gw_field_prepare(const gw_grass_system *system, const gw_grass_params *given,
                           gw_grass_params *params, uint32_t *seed, gw_error *error)
{
    GW_TRY(gw_params_read(gw_grass_params_table(), given, params, error));
    uint32_t slot = 0;
    while (slot < system->fields.extent && field_at(system, slot)) {
        slot++;
    }
    /* By slot and not by handle, so that a field that is made again comes out the same. */
    *seed = params->seed ? params->seed : mix_seed(system->space->config.seed, slot);
    return gw_pool_check_room(&system->fields, error);
}

gw_result gw_field_find(const gw_grass_system *system, gw_field_id id, grass_field **field,
                        gw_error *error)
{
    GW_REQUIRE(system);
    GW_TRY(gw_pool_check(&system->fields, id, "field", error));
    *field = pool_at(&system->fields, slot_of(id));
    return GW_OK;
}

gw_result gw_grass_remove(gw_grass_system *system, gw_field_id field, gw_error *error)
{
    grass_field *found;
    GW_TRY(gw_field_find(system, field, &found, error));
    gw_release(&system->space->allocator, found->blocks);
    gw_pool_remove(&system->fields, field);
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
    GW_TRY(gw_check_buffer(fields, capacity, system->fields.count, count, error));
    for (uint32_t slot = 0; fields && slot < system->fields.extent; slot++) {
        if (field_at(system, slot)) {
            *fields++ = pool_id_at(&system->fields, slot);
        }
    }
    return GW_OK;
}
