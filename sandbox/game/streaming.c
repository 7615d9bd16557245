/*
 * Tiles near the thing that the scene streams around are in the world, and the rest are parked.
 * Whatever stands on a tile is parked with it, and comes back where it was.
 */
#include "game/internal.h"
#include "scene/vector.h"

/* A tile goes only this much further out than it came, so that pacing at the limit is cheap. */
#define HYSTERESIS 1.15f
#define OVERHANG 0.5f /* In metres. */

static void announce(struct game *game, uint32_t type, uint32_t tile)
{
    struct game_event *event = game_add_event(game, type);
    if (event) {
        event->subject = tile;
    }
}

/* A part may be as long as several tiles, so all of it must be over this one. */
static bool stands_on(const struct game *game, uint32_t index, gw_box tile)
{
    const struct scene_thing *given = &game->scene->things[index];
    if (!game->things[index].alive || given->owner != SCENE_NOBODY || given->kind == SCENE_TILE ||
        given->kind == SCENE_GRASS) {
        return false;
    }
    gw_thing_state part;
    if (given->kind == SCENE_PART &&
        gw_thing_get_state(gw_world_space(game->world), thing_in_space(game, index), &part, NULL) ==
            GW_OK) {
        return box_distance_across(tile, part.bounds.min) < OVERHANG &&
               box_distance_across(tile, part.bounds.max) < OVERHANG;
    }
    return box_distance_across(tile, game->things[index].pose.position) == 0;
}

static bool is_falling(const struct game *game, uint32_t index)
{
    uint32_t phase = game_phase_of(game, index);
    return phase == GW_BODY_FALLING || phase == GW_BODY_SINKING;
}

static void warn_of(struct game *game, uint32_t thing, const gw_error *error)
{
    game_warn(game, "%s: streaming: at %g s, \"%s\": %s", game->scene->path, game_time(game),
              game->scene->things[thing].name, error->message);
}

static void stream_out(struct game *game, uint32_t tile)
{
    gw_error error;
    if (thing_remove(game, tile, &error) != GW_OK) {
        warn_of(game, tile, &error);
        return;
    }
    game->things[tile].parked_with = tile + 1;
    gw_box bounds = tile_bounds(game, tile);
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        /* What is falling down a hole is swallowed as that goes. */
        if (stands_on(game, i, bounds) && !is_falling(game, i) &&
            thing_remove(game, i, NULL) == GW_OK) {
            game->things[i].parked_with = tile + 1;
        }
    }
    announce(game, GAME_EVENT_TILE_OUT, tile);
}

static void stream_in(struct game *game, uint32_t tile)
{
    gw_error error;
    if (thing_unpark(game, tile, &error) != GW_OK) {
        warn_of(game, tile, &error);
        return;
    }
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        if (game->things[i].parked_with == tile + 1 && thing_unpark(game, i, &error) != GW_OK) {
            warn_of(game, i, &error);
        }
    }
    tile_load_past(game, tile);
    announce(game, GAME_EVENT_TILE_IN, tile);
}

void game_stream(struct game *game)
{
    const struct scene_streaming *streaming = &game->scene->streaming;
    if (streaming->around == SCENE_NOBODY) {
        return;
    }
    gw_vec3 centre = game->things[streaming->around].pose.position;
    for (uint32_t i = 0; i < game->scene->thing_count; i++) {
        if (game->scene->things[i].kind != SCENE_TILE) {
            continue;
        }
        float distance = box_distance_across(tile_bounds(game, i), centre);
        if (game->things[i].alive && distance > HYSTERESIS * streaming->radius) {
            stream_out(game, i);
        } else if (game->things[i].parked_with && distance <= streaming->radius) {
            stream_in(game, i);
        }
    }
}
