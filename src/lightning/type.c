/* This mechanic's row in the table of systems, and its snapshots when it is used alone. */
#include "base/error.h"
#include "lightning/hooks.h"
#include "lightning/system.h"
#include "space/snapshot.h"

static gw_result create(const gw_space *space, const gw_navmesh *navmesh, void **system,
                        gw_error *error)
{
    (void)navmesh;
    gw_lightning_system *made;
    GW_TRY(gw_lightning_system_create(space, &made, error));
    *system = made;
    return GW_OK;
}

static void destroy(void *system)
{
    gw_lightning_system_destroy(system);
}

static void step(void *system)
{
    gw_lightning_step(system, NULL);
}

static gw_event_list *events(void *system)
{
    return &((gw_lightning_system *)system)->events;
}

static void save(const void *system, gw_writer *writer)
{
    gw_lightning_save(system, writer);
}

static void load(void *system, gw_reader *reader)
{
    gw_lightning_load(system, reader);
}

const gw_system_type gw_lightning_type = {
    .section = {GW_TAG('B', 'O', 'L', 'T'), 1, save, load},
    .bit = GW_SYSTEM_LIGHTNING,
    .create = create,
    .destroy = destroy,
    .step = step,
    .events = events,
};

gw_result gw_lightning_system_save(const gw_lightning_system *system, uint8_t *buffer,
                                   uint32_t capacity, uint32_t *size, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_system_save(&gw_lightning_type, system, system->space, buffer, capacity, size, error);
}

gw_result gw_lightning_system_restore(gw_lightning_system *system, const uint8_t *snapshot,
                                      uint32_t size, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_system_restore(&gw_lightning_type, system, system->space, snapshot, size, error);
}
