/*
 * Saved games: the script's slots, and what a tile keeps while it is away.
 *
 * The bytes of a save never change and stay until the game stops, so the game's state names one by
 * its number alone, and going back in time needs no copy. Equal saves share a number, which keeps a
 * replay from storing them all again.
 */
#include "game/internal.h"
#include "scene/files.h"
#include "scene/vector.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SAVED_BYTES = 256 << 20 /* Of one file, and of all the saves of one game together. */
};

static gw_result take_save(const struct game *game, const gw_box *region, struct save *save,
                           gw_error *error)
{
    gw_world_save_game(game->world, region, NULL, 0, &save->size, NULL);
    save->bytes = malloc(save->size + 1);
    gw_result result = save->bytes ? gw_world_save_game(game->world, region, save->bytes,
                                                        save->size, &save->size, error)
                                   : game_refuse(error, GW_ERROR_NO_MEMORY, "out of memory");
    if (result != GW_OK) {
        free(save->bytes);
    }
    return result;
}

gw_result game_store_save(struct game *game, const gw_box *region, uint32_t *number,
                          gw_error *error)
{
    struct game_internal *internal = game->internal;
    struct save save = {0};
    gw_result result = take_save(game, region, &save, error);
    if (result != GW_OK) {
        return result;
    }
    size_t total = save.size;
    for (uint32_t i = 0; i < internal->save_count; i++) {
        const struct save *known = &internal->saves[i];
        if (known->size == save.size && memcmp(known->bytes, save.bytes, save.size) == 0) {
            free(save.bytes);
            *number = i + 1;
            return GW_OK;
        }
        total += known->size;
    }
    struct save *saves = total <= MAX_SAVED_BYTES
                             ? realloc(internal->saves, (internal->save_count + 1) * sizeof *saves)
                             : NULL;
    if (!saves) {
        free(save.bytes);
        return game_refuse(error, GW_ERROR_LIMIT, "the saves are at their limit of %d MB",
                           MAX_SAVED_BYTES >> 20);
    }
    internal->saves = saves;
    saves[internal->save_count++] = save;
    *number = internal->save_count;
    return GW_OK;
}

static void report_unplaced(struct game *game)
{
    uint32_t count = 0;
    gw_world_get_unplaced(game->world, NULL, 0, &count, NULL);
    gw_unplaced *all = calloc(count + 1, sizeof *all);
    bool listed = all && gw_world_get_unplaced(game->world, all, count, &count, NULL) == GW_OK;
    for (uint32_t i = 0; listed && i < count; i++) {
        struct game_event *event = game_add_event(game, GAME_EVENT_UNPLACED);
        if (event) {
            event->core.index = all[i].kind;
            event->core.position = all[i].bounds.min;
            event->core.vector = all[i].bounds.max;
            event->core.amount = all[i].area;
        }
    }
    free(all);
}

static gw_result load(struct game *game, const gw_box *region, const struct save *save,
                      gw_error *error)
{
    gw_result result = gw_world_load_game(game->world, region, save->bytes, save->size, error);
    if (result == GW_OK) {
        report_unplaced(game);
    }
    return result;
}

gw_result game_load_save(struct game *game, const gw_box *region, uint32_t number, gw_error *error)
{
    return load(game, region, &game->internal->saves[number - 1], error);
}

gw_result game_use_slot(struct game *game, const struct scene_action *action, gw_error *error)
{
    bool everywhere = vec_is_zero(action->region.min) && vec_is_zero(action->region.max);
    const gw_box *region = everywhere ? NULL : &action->region;
    uint32_t *slot = &game->internal->progress.slots[action->slot];
    if (action->verb == SCENE_SAVE) {
        return game_store_save(game, region, slot, error);
    }
    return *slot ? game_load_save(game, region, *slot, error)
                 : game_refuse(error, GW_ERROR_NOT_FOUND, "nothing is saved in slot %u",
                               action->slot);
}

bool game_read_saved_game(struct game *game, struct problem *problem)
{
    const struct scene *scene = game->scene;
    struct problem cause;
    size_t size;
    char *bytes = file_read(scene->saved_game, MAX_SAVED_BYTES, &size, &cause);
    if (!bytes) {
        return problem_set(problem, "%s: saved_game: %s", scene->path, cause.text);
    }
    gw_error error;
    gw_result result = load(game, NULL, &(struct save){(uint8_t *)bytes, (uint32_t)size}, &error);
    free(bytes);
    return result == GW_OK || problem_set(problem, "%s: saved_game: %s: %s", scene->path,
                                          scene->saved_game, error.message);
}

bool game_write_saved_game(const struct game *game, const char *path, struct problem *problem)
{
    struct save save = {0};
    gw_error error;
    if (take_save(game, NULL, &save, &error) != GW_OK) {
        return problem_set(problem, "%s: cannot be written: %s", path, error.message);
    }
    bool written = file_write(path, save.bytes, save.size, problem);
    free(save.bytes);
    return written;
}

void game_release_saves(struct game *game)
{
    struct game_internal *internal = game->internal;
    for (uint32_t i = 0; i < internal->save_count; i++) {
        free(internal->saves[i].bytes);
    }
    free(internal->saves);
    internal->saves = NULL;
    internal->save_count = 0;
}
