/*
 * Reads a scene, writes it back, and runs its first ticks. Seed it with
 * tests/scene/everything*.json. Its paths are replaced, so that no input leads to another file.
 */
#define _XOPEN_SOURCE 700
#include "game/game.h"
#include "scene/schema.h"

#include <groundwork/groundwork.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TICKS = 24
};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

static void redirect(char **path, const char *to)
{
    if (*path) {
        free(*path);
        *path = strdup(to);
    }
}

static void require(bool holds, const char *what)
{
    if (!holds) {
        fprintf(stderr, "fuzz_scene: %s\n", what);
        abort();
    }
}

static void run(struct game *game)
{
    struct problem problem;
    require(game_write(game, "/dev/null", &problem), problem.text);
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        game_step(game);
        for (uint32_t i = 0; i < game->scene->thing_count; i++) {
            gw_pose pose = game_pose(game, i, 0.5f);
            require(!__builtin_isnan(pose.position.x + pose.position.y + pose.position.z +
                                     pose.rotation.w),
                    "a pose is NaN");
        }
    }
    require(!__builtin_isnan(game_camera(game, 0.5f).position.x), "the camera is NaN");
    struct game_snapshot *snapshot = game_save(game);
    require(snapshot != NULL, "no snapshot");
    require(game_restore(game, snapshot, &problem), problem.text);
    game_snapshot_destroy(snapshot);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct problem problem;
    struct scene *scene = scene_parse((const char *)data, size, "fuzz.json", &problem);
    if (!scene) {
        return 0;
    }
    const char *yard = GW_SOURCE_DIR "/tests/scene/yard.obj";
    redirect(&scene->level, yard);
    redirect(&scene->navmesh, yard);
    for (uint32_t i = 0; i < scene->thing_count; i++) {
        redirect(&scene->things[i].file, GW_SOURCE_DIR "/tests/scene/gate.obj");
        redirect(&scene->things[i].sprite, yard);
        redirect(&scene->things[i].normal_map, yard);
    }
    /* The level's own triangles are a navmesh too, and baking would take nearly all of the time. */
    if (!scene->navmesh && scene->seed % 16 != 0) {
        scene->navmesh = strdup(yard);
    }
    struct game *game = game_create(scene, &(struct game_options){.quiet = true}, &problem);
    if (game) {
        run(game);
    }
    game_destroy(game);
    return 0;
}

/* Changing bytes mostly breaks the JSON, so most mutations change one value instead. */

static json_t *value_for(const gw_param_info *row, unsigned *seed)
{
    double share = (double[]){0, 1, 0.5, 0.001}[rand_r(seed) % 4];
    double value = row->min + (row->max - row->min) * share;
    char choice[SCENE_NAME_SIZE];
    if (row->kind == GW_PARAM_VEC3 || row->kind == GW_PARAM_COLOR) {
        return json_pack("[f, f, f]", value, row->max * (rand_r(seed) % 2), value);
    }
    if (row->kind == GW_PARAM_ENUM && choice_at(row->choices, (uint32_t)value, choice)) {
        return json_string(choice);
    }
    return json_real(row->kind == GW_PARAM_FLOAT ? value : (double)(uint32_t)value);
}

/* Adds a parameter of the table that the object's first key is from. */
static void add_parameter(json_t *object, unsigned *seed)
{
    const char *key = json_object_iter_key(json_object_iter(object));
    const gw_param_table *table;
    for (uint32_t t = 0; key && (table = gw_param_table_at(t)); t++) {
        for (uint32_t row = 0; row < table->count; row++) {
            if (strcmp(table->params[row].name, key) == 0 && rand_r(seed) % 4) {
                const gw_param_info *added = &table->params[(uint32_t)rand_r(seed) % table->count];
                json_object_set_new(object, added->name, value_for(added, seed));
                return;
            }
        }
    }
}

static json_t *random_child(json_t *node, unsigned *seed)
{
    size_t pick = (size_t)rand_r(seed);
    if (json_is_array(node)) {
        return json_array_get(node, pick % (json_array_size(node) + 1));
    }
    void *member = json_object_iter(node);
    for (pick %= json_object_size(node) + 1; pick; pick--) {
        member = json_object_iter_next(node, member);
    }
    return member ? json_object_iter_value(member) : NULL;
}

static void mutate(json_t *root, unsigned *seed)
{
    static const double extremes[] = {0,  -0.0, 1e-40, 1e-20, 0.001, -1, 1,
                                      16, 50,   100,   1000,  -1e5,  1e5};
    json_t *node = root;
    if (rand_r(seed) % 3 == 0 && json_object_get(root, "script")) {
        node = json_object_get(root, "script");
    }
    for (json_t *child; (child = random_child(node, seed));) {
        node = child;
    }
    if (json_is_real(node)) {
        json_real_set(node, extremes[(size_t)rand_r(seed) % (sizeof extremes / sizeof *extremes)]);
    } else if (json_is_array(node)) {
        json_array_append_new(node, json_deep_copy(random_child(node, seed)));
    } else {
        add_parameter(node, seed);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    json_t *root =
        rand_r(&seed) % 4 ? json_loadb((char *)data, size, JSON_DECODE_INT_AS_REAL, NULL) : NULL;
    size_t needed = 0;
    if (root) {
        mutate(root, &seed);
        needed = json_dumpb(root, NULL, 0, JSON_COMPACT);
    }
    size = needed && needed <= max_size ? json_dumpb(root, (char *)data, max_size, JSON_COMPACT)
                                        : LLVMFuzzerMutate(data, size, max_size);
    json_decref(root);
    return size;
}
