/* A small level and scene in a temporary folder, and pictures of them. */
#ifndef TESTS_RENDER_SET_H
#define TESTS_RENDER_SET_H

#include "render/studio.h"
#include "support/mesh.h"
#include "support/test.h"

enum {
    PICTURE_WIDTH = 192,
    PICTURE_HEIGHT = 108
};

typedef struct picture {
    camera view;
    uint8_t pixels[PICTURE_HEIGHT][PICTURE_WIDTH][4];
} picture;

/* cmocka's group set-up and tear-down: they make the folder, and remove it with its files. */
int set_build(void **state);
int set_strike(void **state);

/* A file in the folder. Each result lasts for three more calls. */
const char *set_path(const char *name);

/* Writes the level and a scene with these further keys, and returns the scene's path. In `keys`,
 * an apostrophe stands for a double quote. It is of version 1 unless they say. It frees the mesh.
 */
const char *set_write(test_mesh *level, const char *keys);

/* As set_write, then opens it and runs it for `seconds`. */
struct game *set_open(test_mesh *level, const char *keys, double seconds);

/* Destroys the game. The picture is to be freed. */
picture *take_picture(struct game *game, render_quality quality, const render_shot *shot);

/* Where a point falls in a picture of this shape, from -1 to 1; z is its distance ahead. */
gw_vec3 project(const camera *view, gw_vec3 point);

/* The mean of the 3 by 3 pixels at a point of the world: red, green and blue from 0 to 255. */
gw_vec3 color_at(const picture *taken, gw_vec3 point);

/* The mean difference of a channel between two pictures, from 0 to 255. */
double difference(const picture *a, const picture *b);

#endif
