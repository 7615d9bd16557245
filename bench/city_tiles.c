#include "city_tiles.h"

#include "base/vec.h"

#include <groundwork/recast.h>
#include <stdlib.h>

#define LEVEL_REACH 3
#define PLAY_REACH 2

static const struct {
    const char *file;
    uint8_t material;
} kit_pieces[KIT_PIECES] = {
    {"city/road-intersection.glb", ASPHALT}, {"city/road-straight-lightposts.glb", ASPHALT},
    {"city/pavement-fountain.glb", ASPHALT}, {"city/grass.glb", LAWN},
    {"city/grass-trees.glb", LAWN},          {"city/building-small-a.glb", TIMBER},
    {"city/building-small-b.glb", ASPHALT},  {"city/building-small-c.glb", ASPHALT},
    {"city/building-garage.glb", ASPHALT}};

gw_error city_error;

void city_must(gw_result result)
{
    bench_require(result == GW_OK, "city", "%s", city_error.message);
}

static void note(city *town, city_layer layer, city_task task, double start)
{
    timings *list = &town->times[layer][task];
    bench_require(list->count < MAX_TIMINGS, "city", "too many tiles were streamed");
    list->seconds[list->count++] = bench_now() - start;
}

static uint64_t key_of(int x, int z)
{
    return (uint64_t)x << 32 | (uint64_t)z;
}

static gw_box square_of(int x, int z)
{
    return (gw_box){v3((float)x * TILE_SIZE, -5, (float)z * TILE_SIZE),
                    v3((float)(x + 1) * TILE_SIZE, 40, (float)(z + 1) * TILE_SIZE)};
}

/* A road runs along two sides of each tile, and the nine plots within are chosen by a hash. */
static void place_piece(const city *town, int x, int z, test_mesh *mesh)
{
    bool on_x = z % TILE_PIECES == 0;
    bool on_z = x % TILE_PIECES == 0;
    uint32_t plot = 2 + mix_seed((uint32_t)x, (uint32_t)z) % (KIT_PIECES - 2);
    uint32_t piece = on_x && on_z ? 0 : on_x || on_z ? 1 : plot;
    const test_mesh *model = &town->kit[piece];
    gw_vec3 center = v3(((float)x + 0.5f) * PIECE_SIZE, 0, ((float)z + 0.5f) * PIECE_SIZE);
    mesh->material = kit_pieces[piece].material;
    for (const gw_vec3 *corner = model->corners; corner < model->corners + 3 * model->count;
         corner += 3) {
        gw_vec3 placed[3];
        for (int i = 0; i < 3; i++) {
            gw_vec3 turned = on_x ? v3(corner[i].z, corner[i].y, -corner[i].x) : corner[i];
            placed[i] = v3_mad(center, turned, PIECE_SIZE);
        }
        mesh_triangle(mesh, placed[0], placed[1], placed[2]);
    }
}

static void load_level(city *town, int x, int z)
{
    test_mesh mesh = {0};
    for (int i = 0; i < TILE_PIECES * TILE_PIECES; i++) {
        place_piece(town, x * TILE_PIECES + i % TILE_PIECES, z * TILE_PIECES + i / TILE_PIECES,
                    &mesh);
    }
    gw_level **level = &town->tiles[x][z].level;
    double start = bench_now();
    city_must(gw_level_create(mesh.corners, 3 * mesh.count, NULL, mesh.count, mesh.materials,
                              &town->allocator, level, &city_error));
    note(town, LEVEL_LAYER, BUILDING, start);
    start = bench_now();
    city_must(gw_tile_add(gw_world_space(town->world), key_of(x, z), *level, &city_error));
    note(town, LEVEL_LAYER, ADDING, start);
    mesh_free(&mesh);
}

static void unload_level(city *town, int x, int z)
{
    gw_level **level = &town->tiles[x][z].level;
    double start = bench_now();
    city_must(gw_tile_remove(gw_world_space(town->world), key_of(x, z), &city_error));
    city_must(gw_space_release_shape(gw_world_space(town->world), *level, &city_error));
    note(town, LEVEL_LAYER, REMOVING, start);
    gw_level_destroy(*level);
    *level = NULL;
}

static void load_navmesh(city *town, int x, int z)
{
    const gw_level *around[9];
    uint32_t count = 0;
    for (int i = 0; i < 9; i++) {
        int near_x = x + i % 3 - 1;
        int near_z = z + i / 3 - 1;
        if (near_x >= 0 && near_z >= 0 && near_x < CITY_TILES && near_z < CITY_TILES) {
            around[count++] = town->tiles[near_x][near_z].level;
        }
    }
    gw_box square = square_of(x, z);
    gw_navmesh **navmesh = &town->tiles[x][z].navmesh;
    double start = bench_now();
    city_must(gw_navmesh_bake_tile(around, count, &square, NULL, NULL, &town->allocator, navmesh,
                                   &city_error));
    note(town, NAVMESH_LAYER, BUILDING, start);
    start = bench_now();
    city_must(gw_jump_add_tile(gw_world_jump(town->world), key_of(x, z), *navmesh, &city_error));
    note(town, NAVMESH_LAYER, ADDING, start);
}

static void load_grass(city *town, int x, int z)
{
    gw_box whole = {{0, -5, 0}, {CITY_TILES * TILE_SIZE, 1, CITY_TILES * TILE_SIZE}};
    gw_box square = square_of(x, z);
    gw_grass_layout **grass = &town->tiles[x][z].grass;
    double start = bench_now();
    gw_result result =
        gw_grass_layout_create(gw_world_space(town->world), NULL, &whole, &square, &(uint8_t){LAWN},
                               1, NULL, 0, 0, &town->allocator, grass, &city_error);
    if (result == GW_ERROR_NOT_FOUND) {
        return;
    }
    city_must(result);
    note(town, GRASS_LAYER, BUILDING, start);
    gw_field_id field;
    start = bench_now();
    city_must(
        gw_grass_add_tile(gw_world_grass(town->world), key_of(x, z), *grass, &field, &city_error));
    note(town, GRASS_LAYER, ADDING, start);
}

static void load_play(city *town, int x, int z)
{
    load_navmesh(town, x, z);
    load_grass(town, x, z);
    for (int i = 0; i < TILE_PROPS; i++) {
        gw_pose pose = {v3_add(square_of(x, z).min, v3(12 + 3.5f * (float)i, 5.8f, 8)),
                        {0, 0, 0, 1}};
        city_must(gw_space_add_body(gw_world_space(town->world), NULL, &pose,
                                    &town->tiles[x][z].props[i], &city_error));
    }
}

static void unload_play(city *town, int x, int z)
{
    city_tile *tile = &town->tiles[x][z];
    double start = bench_now();
    city_must(gw_jump_remove_tile(gw_world_jump(town->world), key_of(x, z), &city_error));
    city_must(gw_jump_release_navmesh(gw_world_jump(town->world), tile->navmesh, &city_error));
    note(town, NAVMESH_LAYER, REMOVING, start);
    if (tile->grass) {
        start = bench_now();
        city_must(gw_grass_remove_tile(gw_world_grass(town->world), key_of(x, z), &city_error));
        city_must(gw_grass_release_layout(gw_world_grass(town->world), tile->grass, &city_error));
        note(town, GRASS_LAYER, REMOVING, start);
    }
    for (int i = 0; i < TILE_PROPS; i++) {
        gw_space_remove_body(gw_world_space(town->world), tile->props[i],
                             NULL); /* Unless it burnt or was swallowed. */
    }
    gw_navmesh_destroy(tile->navmesh);
    gw_grass_layout_destroy(tile->grass);
    *tile = (city_tile){.level = tile->level};
}

/* Levels go first, since a tile's navmesh and grass are made from its neighbours' triangles too. */
void city_stream(city *town, gw_vec3 focus)
{
    int focus_x = floor_to_int(focus.x / TILE_SIZE);
    int focus_z = floor_to_int(focus.z / TILE_SIZE);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < CITY_TILES * CITY_TILES; i++) {
            int x = i % CITY_TILES;
            int z = i / CITY_TILES;
            int away = abs(x - focus_x) > abs(z - focus_z) ? abs(x - focus_x) : abs(z - focus_z);
            const city_tile *tile = &town->tiles[x][z];
            if (pass == 0 && tile->navmesh && away > PLAY_REACH) {
                unload_play(town, x, z);
            }
            if (pass == 0 && (tile->level != NULL) != (away <= LEVEL_REACH)) {
                (tile->level ? unload_level : load_level)(town, x, z);
            }
            if (pass == 1 && !tile->navmesh && away <= PLAY_REACH) {
                load_play(town, x, z);
            }
        }
    }
}

city *city_open(void)
{
    city *town = calloc(1, sizeof *town);
    for (int i = 0; i < KIT_PIECES; i++) {
        if (!real_level_load(kit_pieces[i].file, &town->kit[i])) {
            city_close(town);
            return NULL;
        }
    }
    town->allocator = counting_allocator(&town->memory);
    city_must(gw_world_create(NULL, NULL, NULL, &town->allocator, &town->world, &city_error));
    gw_rule_params rules = {.size = sizeof rules};
    city_must(gw_rule_params_preset(GW_PRESET_DYNAMIC, &rules, &city_error));
    city_must(gw_world_set_rules(town->world, &rules, &city_error));
    gw_material_params timber = GW_MATERIAL_PARAMS_DEFAULT;
    timber.fuel = 6;
    city_must(gw_fire_set_material(gw_world_fire(town->world), TIMBER, &timber, &city_error));
    return town;
}

void city_close(city *town)
{
    if (town->world) {
        city_stream(town, v3(-1000, 0, -1000));
        gw_world_destroy(town->world);
    }
    bench_require(town->memory.bytes == 0, "city", "%zu bytes were never released",
                  town->memory.bytes);
    for (int i = 0; i < KIT_PIECES; i++) {
        mesh_free(&town->kit[i]);
    }
    free(town);
}
