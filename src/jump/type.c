/* This mechanic's row in the table of systems, and its snapshots when it is used alone. */
#include "base/error.h"
#include "jump/hooks.h"
#include "jump/system.h"
#include "space/snapshot.h"

static gw_result create(const gw_space *space, const gw_navmesh *navmesh, void **system,
                        gw_error *error)
{
    gw_jump_system *made;
    GW_TRY(gw_jump_system_create(space, navmesh, &made, error));
    *system = made;
    return GW_OK;
}

static void destroy(void *system)
{
    gw_jump_system_destroy(system);
}

static void step(void *system)
{
    gw_jump_step(system, NULL);
}

static gw_event_list *events(void *system)
{
    return &((gw_jump_system *)system)->events;
}

static void save(const void *system, gw_writer *writer)
{
    gw_jump_save(system, writer);
}

static void load(void *system, gw_reader *reader)
{
    gw_jump_load(system, reader);
}

const gw_system_type gw_jump_type = {
    .section = {GW_TAG('J', 'U', 'M', 'P'), 3, save, load},
    .bit = GW_SYSTEM_JUMP,
    .create = create,
    .destroy = destroy,
    .step = step,
    .events = events,
};

gw_result gw_jump_system_save(const gw_jump_system *system, uint8_t *buffer, uint32_t capacity,
                              uint32_t *size, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_system_save(&gw_jump_type, system, system->space, buffer, capacity, size, error);
}

gw_result gw_jump_system_restore(gw_jump_system *system, const uint8_t *snapshot, uint32_t size,
                                 gw_error *error)
{
    GW_REQUIRE(system);
    return gw_system_restore(&gw_jump_type, system, system->space, snapshot, size, error);
}
