/* This mechanic's row in the table of systems, and its snapshots when it is used alone. */
#include "base/error.h"
#include "fire/hooks.h"
#include "fire/system.h"
#include "space/snapshot.h"

static gw_result create(const gw_space *space, const gw_navmesh *navmesh, void **system,
                        gw_error *error)
{
    (void)navmesh;
    gw_fire_system *made;
    GW_TRY(gw_fire_system_create(space, &made, error));
    *system = made;
    return GW_OK;
}

static void destroy(void *system)
{
    gw_fire_system_destroy(system);
}

static void step(void *system)
{
    gw_fire_step(system, NULL);
}

static gw_event_list *events(void *system)
{
    return &((gw_fire_system *)system)->events;
}

static void save(const void *system, gw_writer *writer)
{
    gw_fire_save(system, writer);
}

static void load(void *system, gw_reader *reader)
{
    gw_fire_load(system, reader);
}

const gw_system_type gw_fire_type = {
    .section = {GW_TAG('F', 'I', 'R', 'E'), 2, save, load},
    .bit = GW_SYSTEM_FIRE,
    .create = create,
    .destroy = destroy,
    .step = step,
    .events = events,
    .bulk = &gw_fire_bulk,
    .game_version = 1,
    .save_game = gw_fire_save_game,
    .load_game = gw_fire_load_game,
};

gw_result gw_fire_system_save(const gw_fire_system *system, uint8_t *buffer, uint32_t capacity,
                              uint32_t *size, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_system_save(&gw_fire_type, system, system->space, buffer, capacity, size, error);
}

gw_result gw_fire_system_restore(gw_fire_system *system, const uint8_t *snapshot, uint32_t size,
                                 gw_error *error)
{
    GW_REQUIRE(system);
    return gw_system_restore(&gw_fire_type, system, system->space, snapshot, size, error);
}
