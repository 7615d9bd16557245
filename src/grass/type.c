/* This mechanic's row in the table of systems, and its snapshots when it is used alone. */
#include "base/error.h"
#include "grass/hooks.h"
#include "grass/saved_game.h"
#include "grass/shadow.h"
#include "space/snapshot.h"

static gw_result create(const gw_space *space, const gw_navmesh *navmesh, void **system,
                        gw_error *error)
{
    (void)navmesh;
    gw_grass_system *made;
    GW_TRY(gw_grass_system_create(space, &made, error));
    *system = made;
    return GW_OK;
}

static void destroy(void *system)
{
    gw_grass_system_destroy(system);
}

static void step(void *system)
{
    gw_grass_step(system, NULL);
}

static void save(const void *system, gw_writer *writer)
{
    gw_grass_save(system, writer);
}

static void load(void *system, gw_reader *reader)
{
    gw_grass_load(system, reader);
}

const gw_system_type gw_grass_type = {
    .section = {GW_TAG('G', 'R', 'A', 'S'), 2, save, load},
    .bit = GW_SYSTEM_GRASS,
    .create = create,
    .destroy = destroy,
    .step = step,
    .bulk = &gw_grass_bulk,
    .game_version = 1,
    .save_game = gw_grass_save_game,
    .load_game = gw_grass_load_game,
};

gw_result gw_grass_system_save(const gw_grass_system *system, uint8_t *buffer, uint32_t capacity,
                               uint32_t *size, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_system_save(&gw_grass_type, system, system->space, buffer, capacity, size, error);
}

gw_result gw_grass_system_restore(gw_grass_system *system, const uint8_t *snapshot, uint32_t size,
                                  gw_error *error)
{
    GW_REQUIRE(system);
    return gw_system_restore(&gw_grass_type, system, system->space, snapshot, size, error);
}
