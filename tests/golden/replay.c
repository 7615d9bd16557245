/*
 * golden_replay FOLDER [--update]: plays the golden scenarios, and checks against hash.txt the hash
 * of each one's world and a hash of what it reads back. --update rewrites hash.txt, after a change
 * that is meant to alter results.
 */
#include "scenario.h"
#include "town.h"

#include <inttypes.h>
#include <string.h>

static void fold_drawing(digest *into, gw_world *world)
{
    const float alpha = 0.25f;
    FOLD_ALL(into, gw_flame, gw_fire_draw_flames, gw_world_fire(world), alpha);
    FOLD_ALL(into, gw_ribbon_vertex, gw_lightning_draw_mesh, gw_world_lightning(world), alpha,
             (gw_vec3){3, 9, 20});
    FOLD_ALL(into, gw_character_state, gw_jump_draw_characters, gw_world_jump(world), alpha);
    FOLD_ALL(into, gw_shaft_vertex, gw_hole_draw_shafts, gw_world_hole(world), alpha);
    gw_field_id fields[MAX_THINGS];
    uint32_t count;
    CALL(gw_grass_get_fields, gw_world_grass(world), fields, MAX_THINGS, &count);
    FOLD_ALL(into, gw_vec3, gw_grass_draw_vertices, gw_world_grass(world), fields[0], NULL, alpha,
             2, NULL);
}

/* The scenario of version 1, with the rules at their defaults. */
static void play_classic(digest *into, const char *folder)
{
    scenario *script = scenario_read(folder);
    replay run = replay_start(script, NULL, NULL);
    for (uint32_t tick = 0; tick < script->last_tick && run.result == GW_OK; tick++) {
        replay_step(&run);
        if (tick % 60 == 5) {
            fold_drawing(into, run.world);
        }
    }
    require(run.result == GW_OK, run.error.message, __FILE__, __LINE__);
    into->world = gw_world_hash(run.world);
    gw_world_destroy(run.world);
    scenario_free(script);
}

/* Version 1's snapshot opens and runs on. tests/version1 states the values that it must hold. */
static void play_on_from_snapshot(const char *folder)
{
    scenario *script = scenario_read(folder);
    replay run = replay_start(script, NULL, NULL);
    uint32_t size;
    uint8_t *stored = scenario_file(folder, "world.snapshot", &size);
    CALL(gw_world_restore, run.world, stored, size);
    REQUIRE(gw_world_tick(run.world) == script->snapshot_tick);
    replay_until(&run, script->snapshot_tick + 120);
    require(run.result == GW_OK, run.error.message, __FILE__, __LINE__);
    free(stored);
    gw_world_destroy(run.world);
    scenario_free(script);
}

static void write_hashes(const char *folder, const char *text)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/hash.txt", folder);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

int main(int argc, char **argv)
{
    const char *folder = argc > 1 ? argv[1] : ".";
    void *scratch = malloc(SCRATCH_BYTES);
    static const char *const names[] = {"classic", "town", "alone"};
    digest digests[] = {{.scratch = scratch}, {.scratch = scratch}, {.scratch = scratch}};
    play_classic(&digests[0], folder);
    play_on_from_snapshot(folder);
    play_town(&digests[1]);
    play_systems_alone(&digests[2]);
    make_remaining_calls(&digests[2]);
    free(scratch);

    char found[256] = "";
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        size_t used = strlen(found);
        snprintf(found + used, sizeof found - used,
                 "%s world %016" PRIx64 "\n%s read %016" PRIx64 "\n", names[i], digests[i].world,
                 names[i], digests[i].read);
    }
    if (argc > 2 && strcmp(argv[2], "--update") == 0) {
        write_hashes(folder, found);
    }
    uint32_t size;
    char *expected = (char *)scenario_file(folder, "hash.txt", &size);
    bool same = strcmp(found, expected) == 0;
    free(expected);
    printf(same ? "the golden hashes\n" : "differs from hash.txt:\n%s", found);
    return !same;
}
