/* A tile of meadow streams in, is mown, streams out, and comes back as it was left. */
#include <groundwork/groundwork.h>
#include <stdio.h>
#include <stdlib.h>

static gw_error error;

static void check(gw_result result)
{
    if (result != GW_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

typedef struct tile {
    uint64_t key;
    gw_box bounds;
    gw_level *level;
    gw_navmesh *navmesh;
    gw_grass_layout *grass;
    uint8_t *saved; /* What happened here, or NULL. */
    uint32_t saved_size;
} tile;

/* The slow part. It touches no world, so a loading thread can do it. */
static void prepare(tile *next)
{
    gw_vec3 low = next->bounds.min;
    gw_vec3 high = next->bounds.max;
    const gw_vec3 corners[] = {
        {low.x, 0, low.z}, {low.x, 0, high.z}, {high.x, 0, high.z}, {high.x, 0, low.z}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const gw_box meadow = {{-1000, -5, -1000}, {1000, 5, 1000}};
    gw_space *ground;
    check(gw_level_create(corners, 4, indices, 2, NULL, NULL, &next->level, &error));
    check(gw_navmesh_create(corners, 4, indices, 2, NULL, NULL, &next->navmesh, &error));
    check(gw_space_create(next->level, NULL, NULL, &ground, &error));
    check(gw_grass_layout_create(ground, NULL, &meadow, &next->bounds, NULL, 0, NULL, 0, 0, NULL,
                                 &next->grass, &error));
    gw_space_destroy(ground);
}

static void stream_in(gw_world *world, const tile *ready)
{
    gw_field_id field;
    check(gw_tile_add(gw_world_space(world), ready->key, ready->level, &error));
    check(gw_jump_add_tile(gw_world_jump(world), ready->key, ready->navmesh, &error));
    check(gw_grass_add_tile(gw_world_grass(world), ready->key, ready->grass, &field, &error));
    if (ready->saved) {
        check(gw_world_load_game(world, NULL, ready->saved, ready->saved_size, &error));
    }
}

static void save_region(const gw_world *world, tile *old)
{
    free(old->saved);
    check(gw_world_save_game(world, &old->bounds, NULL, 0, &old->saved_size, &error));
    old->saved = malloc(old->saved_size);
    check(gw_world_save_game(world, &old->bounds, old->saved, old->saved_size, &old->saved_size,
                             &error));
}

static void stream_out(gw_world *world, tile *old)
{
    save_region(world, old);
    check(gw_grass_remove_tile(gw_world_grass(world), old->key, &error));
    check(gw_jump_remove_tile(gw_world_jump(world), old->key, &error));
    check(gw_tile_remove(gw_world_space(world), old->key, &error));
    /* A game with rollback does the rest a few ticks later. */
    check(gw_grass_release_layout(gw_world_grass(world), old->grass, &error));
    check(gw_jump_release_navmesh(gw_world_jump(world), old->navmesh, &error));
    check(gw_space_release_shape(gw_world_space(world), old->level, &error));
    gw_grass_layout_destroy(old->grass);
    gw_navmesh_destroy(old->navmesh);
    gw_level_destroy(old->level);
}

int main(void)
{
    gw_world *world;
    check(gw_world_create(NULL, NULL, NULL, NULL, &world, &error));
    tile home = {.key = 1, .bounds = {{0, -5, 0}, {16, 5, 16}}};
    const gw_vec3 spot = {8, 0.1f, 8};
    gw_grass_sample samples[2];
    for (int visit = 0; visit < 2; visit++) {
        prepare(&home);
        stream_in(world, &home);
        check(gw_grass_sample_at(gw_world_grass(world), spot, 1, &samples[visit], &error));
        printf("On visit %d, %.0f%% of the grass is cut.\n", visit + 1, 100 * samples[visit].cut);
        check(gw_grass_cut(gw_world_grass(world), spot, 3, &error));
        check(gw_world_advance(world, 1, &error));
        stream_out(world, &home);
    }
    free(home.saved);
    gw_world_destroy(world);
    return !(samples[0].cut == 0 && samples[1].cut > 0.99f);
}
