/* A city of 2 km by 2 km, made of a public kit, whose tiles stream in and out around a focus. */
#ifndef BENCH_CITY_TILES_H
#define BENCH_CITY_TILES_H

#include "bench.h"
#include "support/counting.h"

#include <groundwork/groundwork.h>

#define PIECE_SIZE 10.0f
#define TILE_PIECES 4
#define TILE_SIZE (PIECE_SIZE * TILE_PIECES)
#define CITY_TILES 50
#define KIT_PIECES 9
#define TILE_PROPS 8
#define MAX_TIMINGS 4096u

/* Grass grows on lawns, and timber has fuel. */
enum city_material {
    ASPHALT,
    LAWN,
    TIMBER
};

typedef enum city_layer {
    LEVEL_LAYER,
    NAVMESH_LAYER,
    GRASS_LAYER,
    CITY_LAYERS
} city_layer;
typedef enum city_task {
    BUILDING,
    ADDING,
    REMOVING,
    CITY_TASKS
} city_task;

typedef struct city_tile {
    gw_level *level;
    gw_navmesh *navmesh;
    gw_grass_layout *grass; /* NULL for a tile with no lawn. */
    gw_body_id props[TILE_PROPS];
} city_tile;

typedef struct timings {
    double seconds[MAX_TIMINGS];
    uint32_t count;
} timings;

typedef struct city {
    test_mesh kit[KIT_PIECES];
    memory_count memory; /* Of the world and of every tile. */
    gw_allocator allocator;
    gw_world *world;
    city_tile tiles[CITY_TILES][CITY_TILES];
    timings times[CITY_LAYERS][CITY_TASKS];
} city;

/* NULL, after saying that it is skipped, without the kit. */
city *city_open(void);
void city_close(city *town);

/* Keeps 7 by 7 tiles of level around `focus`, and navmesh, grass and props on the inner 5 by 5. */
void city_stream(city *town, gw_vec3 focus);

extern gw_error city_error;
void city_must(gw_result result);

#endif
