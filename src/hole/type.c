/* This mechanic's row in the table of systems, and its snapshots when it is used alone. */
#include "base/error.h"
#include "hole/hooks.h"
#include "hole/system.h"
#include "space/snapshot.h"

static gw_result create(const gw_space *space, const gw_navmesh *navmesh, void **system,
                        gw_error *error)
{
    (void)navmesh;
    gw_hole_system *made;
    GW_TRY(gw_hole_system_create(space, &made, error));
    *system = made;
    return GW_OK;
}

static void destroy(void *system)
{
    gw_hole_system_destroy(system);
}

static void step(void *system)
{
    gw_hole_step(system, NULL);
}

static gw_event_list *events(void *system)
{
    return &((gw_hole_system *)system)->events;
}

static void save(const void *system, gw_writer *writer)
{
    gw_hole_save(system, writer);
}

static void load(void *system, gw_reader *reader)
{
    gw_hole_load(system, reader);
}

static void save_game(const void *system, gw_box region, gw_writer *writer)
{
    gw_hole_save_game(system, region, writer);
}

static void load_game(void *system, gw_game_load *game)
{
    gw_hole_load_game(system, game);
}

const gw_system_type gw_hole_type = {
    .section = {GW_TAG('H', 'O', 'L', 'E'), 2, save, load},
    .bit = GW_SYSTEM_HOLE,
    .create = create,
    .destroy = destroy,
    .step = step,
    .events = events,
    .game_version = 1,
    .save_game = save_game,
    .load_game = load_game,
};

gw_result gw_hole_system_save(const gw_hole_system *system, uint8_t *buffer, uint32_t capacity,
                              uint32_t *size, gw_error *error)
{
    GW_REQUIRE(system);
    return gw_system_save(&gw_hole_type, system, system->space, buffer, capacity, size, error);
}

gw_result gw_hole_system_restore(gw_hole_system *system, const uint8_t *snapshot, uint32_t size,
                                 gw_error *error)
{
    GW_REQUIRE(system);
    return gw_system_restore(&gw_hole_type, system, system->space, snapshot, size, error);
}
