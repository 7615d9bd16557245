#include "scene/files.h"
#include "scene/reader.h"

#include <groundwork/bolt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Jansson takes time and memory for each value, so they are counted before it runs. */
    MAX_VALUES = 2000000,
    MAX_SHOTS = 20000,
    SECONDS_AFTER_SCRIPT = 6
};

static bool read_verb(struct reader *reader, json_t *entry, uint32_t *verb)
{
    if (!json_is_object(entry)) {
        return reader_mistyped(reader, entry, "an object");
    }
    const json_t *value = json_object_get(entry, "do");
    if (!value) {
        return reader_fail(reader, "the key \"do\" is missing");
    }
    struct suggestion suggestion = {.typed = json_string_value(value)};
    for (*verb = 0; suggestion.typed && *verb < SCENE_VERB_COUNT; ++*verb) {
        if (strcmp(suggestion.typed, scene_verb_name(*verb)) == 0) {
            size_t mark = reader_enter_key(reader, "do");
            return (verb_version(*verb) == 1 || reader_need_version_2(reader, suggestion.typed)) &&
                   reader_leave(reader, mark);
        }
    }
    reader_enter_key(reader, "do");
    if (!suggestion.typed) {
        return reader_mistyped(reader, value, "an action such as \"ignite\"");
    }
    for (uint32_t known = 0; known < SCENE_VERB_COUNT; known++) {
        suggest_offer(&suggestion, scene_verb_name(known));
    }
    return reader_fail(reader, "unknown action \"%.60s\"%s", suggestion.typed,
                       suggest_text(&suggestion));
}

static bool read_action(struct reader *reader, json_t *entry, void *context)
{
    struct scene *scene = context;
    struct scene_action *action = &scene->actions[scene->action_count];
    action->entry = scene->action_count++;
    if (!read_verb(reader, entry, &action->verb) ||
        !read_fields(reader, entry, action_fields, action->verb, action)) {
        return false;
    }
    if (!json_object_get(entry, "min") != !json_object_get(entry, "max")) {
        return reader_fail(reader, "a region needs both \"min\" and \"max\"");
    }
    const char *key;
    const char *fault = scene_action_fault(scene, action, &key);
    if (fault) {
        reader_enter_key(reader, key);
        return reader_fail(reader, "%s", fault);
    }
    struct params_target target = {
        .tables = {scene_action_table(scene, action),
                   action->verb == SCENE_CHAIN ? gw_bolt_params_table() : NULL},
        .params = {&action->params, &action->bolt}};
    return read_params_at(reader, entry, "params", &target);
}

static int by_time(const void *left, const void *right)
{
    const struct scene_action *a = left;
    const struct scene_action *b = right;
    return a->at != b->at ? (a->at < b->at ? -1 : 1)
                          : (a->entry > b->entry) - (a->entry < b->entry);
}

static bool read_script(struct reader *reader, json_t *root)
{
    struct scene *scene = reader->scene;
    scene->actions =
        room_for(json_object_get(root, "script"), SCENE_MAX_ACTIONS, sizeof *scene->actions);
    if (!scene->actions) {
        return reader_fail(reader, "out of memory");
    }
    if (!read_list(reader, root, "script", SCENE_MAX_ACTIONS, read_action, scene)) {
        return false;
    }
    qsort(scene->actions, scene->action_count, sizeof *scene->actions, by_time);
    return true;
}

static bool read_shot(struct reader *reader, json_t *entry, uint32_t kind, struct scene_shot *shot)
{
    if (!read_fields(reader, entry, shot_fields, kind, shot)) {
        return false;
    }
    bool apart = shot->position.x != shot->target.x || shot->position.y != shot->target.y ||
                 shot->position.z != shot->target.z;
    return apart || reader_fail(reader, "its position and its target are the same point");
}

static bool read_path_shot(struct reader *reader, json_t *entry, void *context)
{
    struct scene_camera *camera = &reader->scene->camera;
    struct scene_shot *shot = &camera->shots[camera->shot_count++];
    *shot = *(const struct scene_shot *)context;
    return read_shot(reader, entry, SHOT_ON_PATH, shot) &&
           (camera->shot_count == 1 || shot[-1].at <= shot->at ||
            reader_fail(reader, "is earlier than the shot before it"));
}

static bool read_camera(struct reader *reader, json_t *object)
{
    struct scene_camera *camera = &reader->scene->camera;
    const json_t *follow = json_object_get(object, "follow");
    const json_t *path = json_object_get(object, "path");
    size_t outer = reader_enter_key(reader, "camera");
    struct scene_shot shot = default_shot;
    camera->shots = room_for(path, MAX_SHOTS, sizeof shot);
    if (!(camera->shots || reader_fail(reader, "out of memory")) ||
        !read_shot(reader, object, follow || path ? SHOT_FOLLOWING : SHOT_ALONE, &shot) ||
        !read_list(reader, object, "path", MAX_SHOTS, read_path_shot, &shot)) {
        return false;
    }
    if (!camera->shot_count) {
        camera->shots[camera->shot_count++] = shot;
    }
    reader_enter_key(reader, "follow");
    const struct field name = {.type = FIELD_THING};
    return (!follow || read_value(reader, follow, &name, &camera->follow)) &&
           reader_leave(reader, outer);
}

static bool read_streaming(struct reader *reader, json_t *object)
{
    struct scene *scene = reader->scene;
    size_t mark = reader_enter_key(reader, "streaming");
    if (!read_fields(reader, object, streaming_fields, 0, &scene->streaming)) {
        return false;
    }
    uint32_t kind = scene->things[scene->streaming.around].kind;
    if (kind == SCENE_TILE || kind == SCENE_GRASS) {
        reader_enter_key(reader, "around");
        return reader_fail(reader, "must name a character, target, hole, prop or part");
    }
    return reader_leave(reader, mark);
}

static bool read_materials(struct reader *reader, json_t *object)
{
    struct scene *scene = reader->scene;
    size_t outer = reader_enter_key(reader, "materials");
    if (!json_is_object(object)) {
        return reader_mistyped(reader, object, "an object with a key for each material");
    }
    if (json_object_size(object) > GW_MAX_MATERIALS) {
        return reader_fail(reader, "is past the limit of %u materials", GW_MAX_MATERIALS);
    }
    scene->materials = calloc(GW_MAX_MATERIALS, sizeof *scene->materials);
    if (!scene->materials) {
        return reader_fail(reader, "out of memory");
    }
    const char *name;
    json_t *value;
    json_object_foreach(object, name, value)
    {
        size_t mark = reader_enter_key(reader, name);
        struct scene_material *material = &scene->materials[scene->material_count++];
        *material = default_material;
        snprintf(material->name, sizeof material->name, "%s", name);
        if (!read_fields(reader, value, material_fields, 0, material)) {
            return false;
        }
        reader_leave(reader, mark);
    }
    return reader_leave(reader, outer);
}

static bool read_level(struct reader *reader, json_t *value)
{
    size_t mark = reader_enter_key(reader, "level");
    bool read = json_is_object(value) ? read_fields(reader, value, level_fields, 0, reader->scene)
                                      : read_value(reader, value, level_fields, reader->scene);
    return read && reader_leave(reader, mark);
}

/* The version comes first: a newer scene's keys are not mistakes. */
static bool read_top_keys(struct reader *reader, json_t *root)
{
    const json_t *version = json_object_get(root, "version");
    double number = version ? json_number_value(version) : SCENE_VERSION;
    if (number != 1 && number != 2) {
        reader_enter_key(reader, "version");
        return reader_mistyped(reader, version, "1 or 2, the versions that this program reads");
    }
    reader->scene->version = (uint32_t)number;
    struct field fields[32 + SCENE_GROUP_COUNT + SCENE_KIND_COUNT] = {0};
    size_t count = 0;
    for (; scene_fields[count].key; count++) {
        fields[count] = scene_fields[count];
    }
    for (uint32_t i = 0; i < SCENE_KIND_COUNT + SCENE_GROUP_COUNT; i++) {
        const char *key =
            i < SCENE_KIND_COUNT ? scene_kind_name(i) : scene_group_name(i - SCENE_KIND_COUNT);
        bool later = i < SCENE_KIND_COUNT && kind_version(i) > 1;
        fields[count++] =
            (struct field){.key = key, .type = FIELD_OTHER, .takes = 1, .later = later};
    }
    return read_fields(reader, root, fields, 0, reader->scene);
}

/* Soon after the last thing to start, and late enough for a fire to have spread. */
static double liveliest_moment(const struct scene *scene)
{
    double moment = 0;
    for (uint32_t i = 0; i < scene->action_count; i++) {
        uint32_t verb = scene->actions[i].verb;
        bool brief = verb == SCENE_BOLT || verb == SCENE_CHAIN || verb == SCENE_JUMP;
        if (scene->actions[i].at < scene->duration && verb != SCENE_PROBE && verb != SCENE_SMOKE) {
            moment = fmax(moment, scene->actions[i].at + (brief ? 0.3 : 1.2));
        }
    }
    return fmin(moment, scene->duration);
}

static bool read_root(struct reader *reader, json_t *root)
{
    struct scene *scene = reader->scene;
    if (!read_top_keys(reader, root) || !read_level(reader, json_object_get(root, "level"))) {
        return false;
    }
    for (uint32_t group = 0; group < SCENE_GROUP_COUNT; group++) {
        struct params_target target = {.tables = {scene_group_table(group)},
                                       .params = {&scene->groups[group]}};
        if (!read_params_at(reader, root, scene_group_name(group), &target)) {
            return false;
        }
    }
    json_t *streaming = json_object_get(root, "streaming");
    json_t *camera = json_object_get(root, "camera");
    json_t *materials = json_object_get(root, "materials");
    if (!read_things(reader, root) || (streaming && !read_streaming(reader, streaming)) ||
        (camera && !read_camera(reader, camera)) ||
        (materials && !read_materials(reader, materials)) || !read_script(reader, root)) {
        return false;
    }
    if (!json_object_get(root, "duration")) {
        double last = scene->action_count ? scene->actions[scene->action_count - 1].at : 0;
        scene->duration = fmin(last + SECONDS_AFTER_SCRIPT, SCENE_MAX_SECONDS);
    }
    if (!json_object_get(root, "poster")) {
        scene->poster = liveliest_moment(scene);
    }
    return true;
}

static json_t *parse_json(const char *text, size_t size, const char *path, struct problem *problem)
{
    size_t values = 0;
    for (size_t i = 0; i < size; i++) {
        values += text[i] == ',' || text[i] == '{' || text[i] == '[';
    }
    if (values > MAX_VALUES) {
        problem_describe(problem,
                         "%s: is past the limit of %d values (and a script's is %d entries)", path,
                         MAX_VALUES, SCENE_MAX_ACTIONS);
        return NULL;
    }
    size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_error_t fault;
    json_t *root = json_loadb(text + mark, size - mark,
                              JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    if (!root) {
        bool encoding = json_error_code(&fault) == json_error_invalid_utf8;
        problem_describe(problem, "%s: line %d, column %d: malformed JSON: %s%s", path, fault.line,
                         fault.column, fault.text, encoding ? "; save the file as UTF-8" : "");
    }
    return root;
}

struct scene *scene_parse(const char *text, size_t size, const char *path, struct problem *problem)
{
    json_t *root = parse_json(text, size, path, problem);
    if (!root) {
        return NULL;
    }
    struct reader reader = {
        .scene = scene_create(path), .names = json_object(), .problem = problem};
    bool read = reader.scene && reader.names ? read_root(&reader, root)
                                             : problem_set(problem, "%s: out of memory", path);
    json_decref(reader.names);
    json_decref(root);
    if (!read) {
        scene_destroy(reader.scene);
        return NULL;
    }
    return reader.scene;
}

struct scene *scene_read(const char *path, struct problem *problem)
{
    size_t size;
    char *text = file_read(path, SCENE_MAX_BYTES, &size, problem);
    struct scene *scene = text ? scene_parse(text, size, path, problem) : NULL;
    free(text);
    return scene;
}
