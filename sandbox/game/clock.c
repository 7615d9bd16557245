/* Ticks and seconds. */
#include "game/internal.h"

#include <math.h>

uint32_t game_tick(const struct game *game)
{
    return gw_world_tick(game->world);
}

double game_time(const struct game *game)
{
    return (double)game_tick(game) / game->tick_rate;
}

uint32_t game_tick_at(const struct game *game, double seconds)
{
    /* 0.1 s is tick 6, though neither number is exact; so is a time written to four places. */
    return (uint32_t)fmin(fmax(ceil(seconds * game->tick_rate - 0.005), 0), UINT32_MAX);
}

uint32_t game_accumulate(struct game *game, double seconds)
{
    uint32_t ticks = 0;
    gw_world_accumulate(game->world, fmin(seconds, 60), &ticks, NULL);
    return ticks;
}
