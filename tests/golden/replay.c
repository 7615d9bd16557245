/*
 * golden_replay FOLDER [--update]: replays the scenario, and checks the world's hash and a hash of
 * what it draws against hash.txt, and that the stored snapshot opens and runs on to the same end.
 *
 * --update rewrites hash.txt, after a change that is meant to alter results. It writes
 * world.snapshot only if there is none: a released snapshot must keep opening as it is.
 */
#include "scenario.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SCRATCH_BYTES (16u << 20)

static uint64_t fold(uint64_t hash, const void *items, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)items)[i]) * 0x100000001B3u;
    }
    return hash;
}

static void require(gw_result result, const gw_error *error)
{
    if (result != GW_OK) {
        fprintf(stderr, "%s\n", error->message);
        exit(1);
    }
}

/* Folds in the items that a call with these first arguments puts in its buffer. */
#define FOLD_DRAWN(type, function, ...) \
    do { \
        require(function(__VA_ARGS__, scratch, SCRATCH_BYTES / sizeof(type), &count, &error), \
                &error); \
        hash = fold(hash, scratch, count * sizeof(type)); \
    } while (0)

static uint64_t fold_drawing(uint64_t hash, gw_world *world, void *scratch)
{
    uint32_t count;
    gw_error error;
    FOLD_DRAWN(gw_flame, gw_fire_draw_flames, gw_world_fire(world), 0.25f);
    FOLD_DRAWN(gw_ribbon_vertex, gw_lightning_draw_mesh, gw_world_lightning(world), 0.25f,
               (gw_vec3){3, 9, 20});
    FOLD_DRAWN(gw_character_state, gw_jump_draw_characters, gw_world_jump(world), 0.25f);
    FOLD_DRAWN(gw_shaft_vertex, gw_hole_draw_shafts, gw_world_hole(world), 0.25f);
    gw_field_id fields[MAX_THINGS];
    require(gw_grass_get_fields(gw_world_grass(world), fields, MAX_THINGS, &count, &error), &error);
    FOLD_DRAWN(gw_vec3, gw_grass_draw_vertices, gw_world_grass(world), fields[0], NULL, 0.25f, 2,
               NULL);
    return hash;
}

static void write_file(const char *folder, const char *name, const char *mode, const void *bytes,
                       size_t size)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, mode);
    if (file) {
        fwrite(bytes, 1, size, file);
        fclose(file);
    }
}

static uint64_t hash_from_stored_snapshot(const scenario *script, const char *folder)
{
    uint32_t size;
    uint8_t *stored = scenario_file(folder, "world.snapshot", &size);
    replay run = replay_start(script, NULL, NULL);
    require(gw_world_restore(run.world, stored, size, &run.error), &run.error);
    free(stored);
    replay_until(&run, script->last_tick);
    require(run.result, &run.error);
    uint64_t hash = gw_world_hash(run.world);
    gw_world_destroy(run.world);
    return hash;
}

int main(int argc, char **argv)
{
    const char *folder = argc > 1 ? argv[1] : ".";
    bool update = argc > 2 && strcmp(argv[2], "--update") == 0;
    scenario *script = scenario_read(folder);
    uint8_t *scratch = malloc(SCRATCH_BYTES);
    replay run = replay_start(script, NULL, NULL);
    uint64_t drawn = 0;
    for (uint32_t tick = 0; tick < script->last_tick; tick++) {
        require(run.result, &run.error);
        if (update && tick == script->snapshot_tick) {
            uint32_t size;
            require(gw_world_save(run.world, scratch, SCRATCH_BYTES, &size, &run.error),
                    &run.error);
            write_file(folder, "world.snapshot", "wbx", scratch, size);
        }
        replay_step(&run);
        drawn = tick % 60 == 5 ? fold_drawing(drawn, run.world, scratch) : drawn;
    }

    char found[128];
    snprintf(found, sizeof found,
             "world %016" PRIx64 "\nrestored %016" PRIx64 "\ndrawn %016" PRIx64 "\n",
             gw_world_hash(run.world), hash_from_stored_snapshot(script, folder), drawn);
    if (update) {
        write_file(folder, "hash.txt", "wb", found, strlen(found));
    }
    uint32_t size;
    char *expected = (char *)scenario_file(folder, "hash.txt", &size);
    bool same = strcmp(found, expected) == 0;
    printf(same ? "%.22s\n" : "differs from hash.txt:\n%s", found);
    free(expected);
    free(scratch);
    gw_world_destroy(run.world);
    scenario_free(script);
    return !same;
}
