#define _XOPEN_SOURCE 700
#include "set.h"

#include "base/vec.h"
#include "launch/launch.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>

static char folder[] = "/tmp/groundwork-render-XXXXXX";

int set_build(void **state)
{
    (void)state;
    return mkdtemp(folder) ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int set_strike(void **state)
{
    (void)state;
    return nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

const char *set_path(const char *name)
{
    static char paths[4][256];
    static unsigned turn;
    char *path = paths[turn++ % 4];
    snprintf(path, sizeof *paths, "%s/%s", folder, name);
    return path;
}

static FILE *create(const char *name)
{
    FILE *file = fopen(set_path(name), "w");
    expect(file, "cannot write %s", name);
    return file;
}

const char *set_write(test_mesh *level, const char *keys)
{
    FILE *obj = create("level.obj");
    for (uint32_t i = 0; i < 3 * level->count; i++) {
        gw_vec3 corner = level->corners[i];
        fprintf(obj, "v %.9g %.9g %.9g\n%s", corner.x, corner.y, corner.z,
                i % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
    fclose(obj);
    mesh_free(level);

    FILE *json = create("scene.json");
    fprintf(json, "{%s\"level\": \"level.obj\"%s",
            strstr(keys, "'version'") ? "" : "\"version\": 1, ", *keys ? ", " : "");
    for (const char *c = keys; *c; c++) {
        fputc(*c == '\'' ? '"' : *c, json);
    }
    fputs("}", json);
    fclose(json);
    return set_path("scene.json");
}

struct game *set_open(test_mesh *level, const char *keys, double seconds)
{
    struct problem problem;
    struct game *game =
        game_open(set_write(level, keys), &(struct game_options){.quiet = true}, &problem);
    expect(game, "%s", problem.text);
    while (game_time(game) < seconds) {
        game_step(game);
    }
    return game;
}

picture *take_picture(struct game *game, render_quality quality, const render_shot *shot)
{
    struct problem problem;
    studio *room = studio_create(game, quality, PICTURE_WIDTH, PICTURE_HEIGHT, &problem);
    const uint8_t *pixels = room ? studio_shoot(room, shot, &problem) : NULL;
    expect(pixels, "%s", problem.text);
    picture *taken = malloc(sizeof *taken);
    expect(taken, "out of memory");
    taken->view = shot->view;
    memcpy(taken->pixels, pixels, sizeof taken->pixels);
    studio_destroy(room);
    game_destroy(game);
    return taken;
}

static gw_vec3 unit(gw_vec3 v)
{
    return v3_scale(v, 1 / v3_length(v));
}

gw_vec3 project(const camera *view, gw_vec3 point)
{
    gw_vec3 ahead = unit(v3_sub(view->target, view->eye));
    gw_vec3 right = unit(v3_cross(ahead, (gw_vec3){0, 1, 0}));
    gw_vec3 offset = v3_sub(point, view->eye);
    float distance = v3_dot(offset, ahead);
    float half_height = distance * tanf(view->fov * (float)M_PI / 360);
    return (gw_vec3){v3_dot(offset, right) / half_height * PICTURE_HEIGHT / PICTURE_WIDTH,
                     v3_dot(offset, v3_cross(right, ahead)) / half_height, distance};
}

gw_vec3 color_at(const picture *taken, gw_vec3 point)
{
    gw_vec3 at = project(&taken->view, point);
    expect(at.z > 0 && fabsf(at.x) < 0.97f && fabsf(at.y) < 0.97f, "the point is out of view");
    int x = (int)((1 + at.x) / 2 * PICTURE_WIDTH), y = (int)((1 - at.y) / 2 * PICTURE_HEIGHT);
    gw_vec3 sum = {0, 0, 0};
    for (int i = 0; i < 9; i++) {
        const uint8_t *pixel = taken->pixels[y + i / 3 - 1][x + i % 3 - 1];
        sum = v3_add(sum, (gw_vec3){pixel[0], pixel[1], pixel[2]});
    }
    return v3_scale(sum, 1.0f / 9);
}

double difference(const picture *a, const picture *b)
{
    const uint8_t *first = (const uint8_t *)a->pixels, *second = (const uint8_t *)b->pixels;
    double sum = 0;
    for (size_t i = 0; i < sizeof a->pixels; i++) {
        sum += abs(first[i] - second[i]);
    }
    return sum / (3 * PICTURE_WIDTH * PICTURE_HEIGHT);
}
