/* Cutting a level into square tiles, as a game that streams would. */
#ifndef TEST_SUPPORT_TILES_H
#define TEST_SUPPORT_TILES_H

#include "support/mesh.h"

#include <groundwork/space.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct test_tile {
    uint64_t key;
    int32_t x, z;  /* Its place in the grid. */
    gw_box square; /* Its column of space, of any height. */
    test_mesh mesh;
    gw_level *level;
} test_tile;

typedef struct test_tiles {
    test_tile *at; /* In an order that the seed shuffles. Empty tiles are left out. */
    uint32_t count;
} test_tiles;

/* Triangles are clipped at the seams, so neighbours meet edge to edge. */
test_tiles tiles_cut(const test_mesh *mesh, float size, uint32_t seed);
void tiles_add_all(const test_tiles *tiles, gw_space *space);
/* Call it once no space uses them. */
void tiles_free(test_tiles *tiles);

#ifdef __cplusplus
}
#endif
#endif
