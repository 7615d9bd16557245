/* Writes a scene as people lay one out: a thing or an action a line, and no key at its default. */
#define _XOPEN_SOURCE 700
#include "scene/files.h"
#include "scene/print.h"
#include "scene/schema.h"

#include <errno.h>
#include <groundwork/groundwork.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct writer {
    FILE *out;
    const struct scene *scene;
    const char *path;
    const char *fault; /* Why the file would not read back, or NULL. */
    bool first;        /* Nothing has been written since the last bracket opened. */
    bool later;        /* Something has been written that version 1 lacks. */
    uint32_t depth;
};

static void open_bracket(struct writer *writer, char bracket)
{
    fputc(bracket, writer->out);
    writer->first = true;
    writer->depth++;
}

static void close_bracket(struct writer *writer, const char *bracket)
{
    fputs(bracket, writer->out);
    writer->first = false;
    writer->depth--;
}

static void separate(struct writer *writer, const char *gap)
{
    bool inline_first = writer->first && gap[0] == ' ';
    fprintf(writer->out, "%s%s", writer->first ? "" : ",", inline_first ? "" : gap);
    writer->first = false;
}

static void write_string(struct writer *writer, const char *text)
{
    if (!print_string(writer->out, text)) {
        writer->fault = "a name or a path is not UTF-8";
    }
}

static void write_key(struct writer *writer, const char *key)
{
    separate(writer, writer->depth == 1 ? "\n  " : " ");
    write_string(writer, key);
    fputs(": ", writer->out);
}

static void write_path(struct writer *writer, const char *path)
{
    char *relative = path_from(writer->path, path);
    if (relative) {
        write_string(writer, relative);
    } else {
        writer->fault = strerror(errno);
    }
    free(relative);
}

static void write_names(struct writer *writer, const struct scene_names *list)
{
    open_bracket(writer, '[');
    for (uint32_t i = 0; i < list->count; i++) {
        separate(writer, " ");
        write_string(writer, list->names[i]);
    }
    close_bracket(writer, "]");
}

static void write_bits(struct writer *writer, const char *choices, uint32_t mask)
{
    char choice[SCENE_NAME_SIZE];
    open_bracket(writer, '[');
    for (uint32_t bit = 0; choice_at(choices, bit, choice); bit++) {
        if (mask >> bit & 1) {
            separate(writer, " ");
            write_string(writer, choice);
        }
    }
    close_bracket(writer, "]");
}

static void write_place(struct writer *writer, const struct scene_place *place)
{
    if (place->kind == SCENE_AT_THING) {
        write_string(writer, writer->scene->things[place->thing].name);
    } else {
        print_vector(writer->out, place->point);
    }
}

static void write_word(struct writer *writer, const struct field *field, uint32_t word)
{
    char choice[SCENE_NAME_SIZE];
    if (field->type == FIELD_FLAG) {
        fputs(word ? "true" : "false", writer->out);
    } else if (field->type == FIELD_ENUM && choice_at(field->choices, word, choice)) {
        write_string(writer, choice);
    } else if (field->type == FIELD_THING) {
        write_string(writer, writer->scene->things[word].name);
    } else if (field->type == FIELD_GROUP) {
        write_string(writer, scene_group_name(word));
    } else {
        fprintf(writer->out, "%u", word);
    }
}

static void write_field(struct writer *writer, const struct field *field, const void *base)
{
    const void *value = (const char *)base + field->offset;
    write_key(writer, field->key);
    switch (field->type) {
    case FIELD_FLOAT:
        print_float(writer->out, *(const float *)value);
        break;
    case FIELD_VEC3:
    case FIELD_COLOR:
    case FIELD_SIZE:
        print_vector(writer->out, *(const gw_vec3 *)value);
        break;
    case FIELD_SECONDS:
        print_double(writer->out, *(const double *)value);
        break;
    case FIELD_BITS:
        write_bits(writer, field->choices, *(const uint32_t *)value);
        break;
    case FIELD_NAME:
        write_string(writer, value);
        break;
    case FIELD_NAMES:
        write_names(writer, value);
        break;
    case FIELD_PATH:
        write_path(writer, *(char *const *)value);
        break;
    case FIELD_PLACE:
        write_place(writer, value);
        break;
    default:
        write_word(writer, field, *(const uint32_t *)value);
    }
}

static bool differs(const struct field *field, const void *base, const void *defaults)
{
    return memcmp((const char *)base + field->offset, (const char *)defaults + field->offset,
                  field_size(field)) != 0;
}

/* Those that the kind needs, and those that differ from `defaults`: all, if that is NULL. */
static void write_fields(struct writer *writer, const struct field *fields, uint32_t kind,
                         const void *base, const void *defaults)
{
    for (const struct field *field = fields; field->key; field++) {
        if (field->type != FIELD_OTHER && field->takes >> kind & 1 &&
            (field->needs >> kind & 1 || !defaults || differs(field, base, defaults))) {
            writer->later |= field->later >> kind & 1;
            write_field(writer, field, base);
        }
    }
}

static void write_rows(struct writer *writer, const gw_param_table *table,
                       const struct scene_params *params)
{
    for (uint32_t row = 0; row < table->count; row++) {
        if (scene_params_gives(params, row)) {
            struct field field = field_of_row(table, row);
            write_field(writer, &field, params->words);
        }
    }
}

static void write_params(struct writer *writer, const gw_param_table *table,
                         const struct scene_params *params)
{
    open_bracket(writer, '{');
    write_rows(writer, table, params);
    close_bracket(writer, "}");
}

static void write_thing(struct writer *writer, const struct scene_thing *thing)
{
    struct scene_thing defaults = scene_thing_default(thing->kind);
    if (!thing->covers) {
        /* No place equals these, so that one at the origin is written too. */
        defaults.position.x = defaults.box.min.x = defaults.box.max.x = NAN;
    }
    open_bracket(writer, '{');
    write_fields(writer, thing_fields, thing->kind, thing, &defaults);
    if (scene_params_gives_any(&thing->fuel)) {
        write_key(writer, "fuel");
        write_params(writer, gw_fuel_params_table(), &thing->fuel);
    }
    if (thing->owner != SCENE_NOBODY) {
        write_key(writer, "on");
        write_string(writer, writer->scene->things[thing->owner].name);
    }
    if (scene_params_gives_any(&thing->params) || thing->stages) {
        write_key(writer, "params");
        open_bracket(writer, '{');
        write_rows(writer, scene_kind_table(thing->kind), &thing->params);
        if (thing->stages) {
            write_key(writer, "stages");
            open_bracket(writer, '[');
            for (uint32_t i = 0; i < thing->stage_count; i++) {
                separate(writer, " ");
                write_params(writer, gw_stage_params_table(), &thing->stages[i]);
            }
            close_bracket(writer, "]");
        }
        close_bracket(writer, "}");
    }
    close_bracket(writer, "}");
}

static void write_things(struct writer *writer, uint32_t kind)
{
    uint32_t depth = writer->depth;
    for (uint32_t i = 0; i < writer->scene->thing_count; i++) {
        if (writer->scene->things[i].kind != kind) {
            continue;
        }
        if (writer->depth == depth) {
            write_key(writer, scene_kind_name(kind));
            open_bracket(writer, '[');
        }
        separate(writer, "\n    ");
        write_thing(writer, &writer->scene->things[i]);
    }
    if (writer->depth > depth) {
        close_bracket(writer, "\n  ]");
    }
}

static void write_action(struct writer *writer, const struct scene_action *action)
{
    static const struct scene_action defaults;
    open_bracket(writer, '{');
    write_field(writer, &action_fields[0], action);
    write_key(writer, "do");
    write_string(writer, scene_verb_name(action->verb));
    writer->later |= verb_version(action->verb) > 1;
    write_fields(writer, action_fields + 1, action->verb, action, &defaults);
    const gw_param_table *table = scene_action_table(writer->scene, action);
    bool needed = action->verb == SCENE_SET || action->verb == SCENE_TUNE;
    if (table && (needed || scene_params_gives_any(&action->params) ||
                  scene_params_gives_any(&action->bolt))) {
        write_key(writer, "params");
        open_bracket(writer, '{');
        write_rows(writer, table, &action->params);
        if (action->verb == SCENE_CHAIN) {
            write_rows(writer, gw_bolt_params_table(), &action->bolt);
        }
        close_bracket(writer, "}");
    }
    close_bracket(writer, "}");
}

static void write_camera(struct writer *writer, const struct scene_camera *camera)
{
    write_key(writer, "camera");
    open_bracket(writer, '{');
    if (camera->follow != SCENE_NOBODY) {
        write_key(writer, "follow");
        write_string(writer, writer->scene->things[camera->follow].name);
    }
    if (camera->shot_count == 1) {
        write_fields(writer, shot_fields, SHOT_ALONE, camera->shots, &default_shot);
    } else {
        write_key(writer, "path");
        open_bracket(writer, '[');
        for (uint32_t i = 0; i < camera->shot_count; i++) {
            separate(writer, "\n    ");
            open_bracket(writer, '{');
            write_fields(writer, shot_fields, SHOT_ON_PATH, &camera->shots[i], &default_shot);
            close_bracket(writer, "}");
        }
        close_bracket(writer, "\n  ]");
    }
    close_bracket(writer, "}");
}

static void write_materials(struct writer *writer)
{
    write_key(writer, "materials");
    open_bracket(writer, '{');
    for (uint32_t i = 0; i < writer->scene->material_count; i++) {
        write_key(writer, writer->scene->materials[i].name);
        open_bracket(writer, '{');
        write_fields(writer, material_fields, 0, &writer->scene->materials[i], &default_material);
        close_bracket(writer, "}");
    }
    close_bracket(writer, "}");
}

static void write_level(struct writer *writer)
{
    static const struct scene defaults = {.import = GW_IMPORT_PARAMS_DEFAULT};
    const struct scene *scene = writer->scene;
    write_key(writer, "level");
    bool plain = true;
    for (const struct field *field = level_fields + 1; field->key; field++) {
        plain = plain && !differs(field, scene, &defaults);
    }
    if (plain) {
        write_path(writer, scene->level);
        return;
    }
    open_bracket(writer, '{');
    write_fields(writer, level_fields, 0, scene, &defaults);
    close_bracket(writer, "}");
}

static void write_root(struct writer *writer)
{
    const struct scene *scene = writer->scene;
    open_bracket(writer, '{');
    write_key(writer, "version");
    fprintf(writer->out, "%u", scene->version);
    write_level(writer);
    /* The seed and the times differ from the scene's, so that all three are written. */
    struct scene unlike = {.systems = ALL_SYSTEMS,
                           .kill_height = -INFINITY,
                           .seed = ~scene->seed,
                           .duration = scene->duration + 1,
                           .poster = scene->poster + 1};
    write_fields(writer, scene_fields, 0, scene, &unlike);
    if (scene->streaming.around != SCENE_NOBODY) {
        write_key(writer, "streaming");
        open_bracket(writer, '{');
        write_fields(writer, streaming_fields, 0, &scene->streaming, NULL);
        close_bracket(writer, "}");
    }
    if (scene->camera.shot_count) {
        write_camera(writer, &scene->camera);
    }
    for (uint32_t group = 0; group < SCENE_GROUP_COUNT; group++) {
        if (scene_params_gives_any(&scene->groups[group])) {
            write_key(writer, scene_group_name(group));
            write_params(writer, scene_group_table(group), &scene->groups[group]);
        }
    }
    if (scene->material_count) {
        write_materials(writer);
    }
    for (uint32_t kind = 0; kind < SCENE_KIND_COUNT; kind++) {
        write_things(writer, kind);
    }
    write_key(writer, "script");
    open_bracket(writer, '[');
    for (uint32_t i = 0; i < scene->action_count; i++) {
        separate(writer, "\n    ");
        write_action(writer, &scene->actions[i]);
    }
    close_bracket(writer, "\n  ]");
    close_bracket(writer, "\n}\n");
}

/* Sets `text`, which is to be freed, and returns the writer as it ended. */
static struct writer write_text(const struct scene *scene, const char *path, char **text,
                                size_t *size)
{
    struct writer writer = {.out = open_memstream(text, size), .scene = scene, .path = path};
    if (writer.out) {
        write_root(&writer);
    }
    if (!writer.out || fclose(writer.out) != 0) {
        writer.fault = "out of memory";
    } else if (*size > SCENE_MAX_BYTES) {
        writer.fault = "it would be larger than a scene may be";
    }
    return writer;
}

bool scene_write(const struct scene *scene, const char *path, struct problem *problem)
{
    char *text = NULL;
    size_t size = 0;
    struct writer writer = write_text(scene, path, &text, &size);
    /* Play can record an action of version 2 in a scene of version 1. */
    struct scene upgraded = *scene;
    if (writer.later && scene->version == 1) {
        free(text);
        text = NULL;
        scene_upgrade(&upgraded);
        writer = write_text(&upgraded, path, &text, &size);
    }
    /* What would not read back must not replace what does. */
    struct scene *check = writer.fault ? NULL : scene_parse(text, size, path, problem);
    if (writer.fault) {
        problem_describe(problem, "%s: cannot be written: %s", path, writer.fault);
    }
    bool written = check && file_write(path, text, size, problem);
    scene_destroy(check);
    free(text);
    return written;
}
