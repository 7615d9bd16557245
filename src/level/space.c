#include "base/error.h"
#include "base/memory.h"
#include "base/params.h"
#include "level/contents.h"

gw_result gw_space_create(const gw_level *level, const gw_config *config,
                          const gw_allocator *allocator, gw_space **space, gw_error *error)
{
    GW_REQUIRE(space);
    gw_space settings = {.level = level};
    GW_TRY(gw_params_read(gw_config_table(), config, &settings.config, error));
    GW_TRY(gw_allocator_read(allocator, &settings.allocator, error));
    settings.tick_seconds = 1.0f / (float)settings.config.tick_rate;

    gw_space *made = gw_allocate(&settings.allocator, 1, sizeof *made);
    if (!made) {
        return gw_fail_memory(error);
    }
    *made = settings;
    if (!gw_parts_init(made) || !gw_targets_init(made)) {
        gw_space_destroy(made);
        return gw_fail_memory(error);
    }
    *space = made;
    return GW_OK;
}

void gw_space_destroy(gw_space *space)
{
    if (!space) {
        return;
    }
    gw_pool_free(&space->parts, &space->allocator);
    gw_pool_free(&space->targets, &space->allocator);
    gw_release(&space->allocator, space->placed);
    gw_release(&space->allocator, space->shapes);
    gw_release(&space->allocator, space->grid);
    gw_release(&space->allocator, space);
}

void gw_space_save(const gw_space *space, gw_writer *writer)
{
    gw_write_u32(writer, space->config.seed);
    gw_write_u32(writer, space->part_revision);
    gw_pool_save(&space->parts, writer);
    gw_pool_save(&space->targets, writer);
}

void gw_space_load(gw_space *space, gw_reader *reader)
{
    space->config.seed = gw_read_u32(reader);
    space->part_revision = gw_read_u32(reader);
    gw_parts_load(space, reader);
    gw_targets_load(space, reader);
}
