#include "play/round.h"

#include <groundwork/world.h>
#include <math.h>

static bool read_hole(const struct game *game, uint32_t thing, gw_hole_state *state)
{
    return thing != SCENE_NOBODY && game->scene->things[thing].kind == SCENE_HOLE &&
           gw_hole_get_state(gw_world_hole(game->world), game->things[thing].handle, state, NULL) ==
               GW_OK;
}

static uint32_t points_of(const gw_hole_state *hole)
{
    return (uint32_t)fminf(roundf(10 * hole->score), 1e9f);
}

static void rank(struct tally *tally, struct standing entrant)
{
    tally->place += entrant.points > tally->points;
    uint32_t row = tally->holes < TALLY_ROWS ? tally->holes : TALLY_ROWS;
    for (; row > 0 && tally->leaders[row - 1].points < entrant.points; row--) {
        if (row < TALLY_ROWS) {
            tally->leaders[row] = tally->leaders[row - 1];
        }
    }
    if (row < TALLY_ROWS) {
        tally->leaders[row] = entrant;
    }
    tally->holes++;
}

struct tally tally_of(const struct game *game, uint32_t hole)
{
    struct tally tally = {.place = 1};
    gw_hole_state own = {0}, other;
    bool playing = read_hole(game, hole, &own);
    tally.points = points_of(&own);
    tally.swallowed = own.swallowed;
    tally.radius = own.radius;
    tally.respawn_in = own.respawn_in;
    uint32_t left = 0;
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        bool prop = game->scene->things[i].kind == SCENE_PROP;
        tally.props += prop;
        left += prop && (game->things[i].alive || game->things[i].parked_with);
        if (read_hole(game, i, &other)) {
            rank(&tally, (struct standing){i, points_of(&other)});
        }
    }
    double limit = game->scene->time_limit;
    if (playing && limit > 0) {
        bool cleared = tally.props && !left && game_tick(game);
        bool over = game_tick(game) >= game_tick_at(game, limit) || cleared;
        tally.seconds_left = fmax(limit - game_time(game), 0);
        tally.phase = over ? ROUND_OVER : game_tick(game) ? ROUND_ON : ROUND_READY;
    }
    return tally;
}
