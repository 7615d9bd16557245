#include "scene/files.h"
#include "scene/reader.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A path that starts so leads into the program's own folder of scenes. */
#define BUILTIN "builtin:"

static bool read_number(struct reader *reader, const json_t *value, const struct field *field,
                        bool single, double *number)
{
    if (!json_is_number(value)) {
        return reader_mistyped(reader, value, "a number");
    }
    double given = json_number_value(value);
    /* A table's limits are floats, which the same digits reach only once they are rounded too. */
    *number = single && fabs(given) <= FLT_MAX ? (float)given : given;
    return (*number >= field->min && *number <= field->max) ||
           reader_fail(reader, "%.10g is out of range: the limits are %.*g and %.*g", given,
                       single ? 7 : 10, field->min, single ? 7 : 10, field->max);
}

static bool read_float(struct reader *reader, const json_t *value, const struct field *field,
                       float *out)
{
    double number = 0;
    if (!read_number(reader, value, field, true, &number)) {
        return false;
    }
    *out = (float)number;
    return true;
}

static bool read_whole(struct reader *reader, const json_t *value, const struct field *field,
                       uint32_t *out)
{
    double number = 0;
    if (!read_number(reader, value, field, false, &number)) {
        return false;
    }
    *out = (uint32_t)number;
    return *out == number || reader_mistyped(reader, value, "a whole number");
}

static bool read_flag(struct reader *reader, const json_t *value, uint32_t *out)
{
    double number = json_is_number(value) ? json_number_value(value) : -1;
    *out = json_is_true(value) || number == 1;
    return json_is_boolean(value) || number == 0 || number == 1 ||
           reader_mistyped(reader, value, "true or false");
}

static bool read_choice(struct reader *reader, const json_t *value, const char *choices,
                        uint32_t *out)
{
    struct suggestion suggestion = {.typed = json_is_string(value) ? json_string_value(value) : ""};
    char name[SCENE_NAME_SIZE];
    char wanted[512] = "one of";
    for (*out = 0; choice_at(choices, *out, name); ++*out) {
        if (strcmp(name, suggestion.typed) == 0) {
            return true;
        }
        suggest_offer(&suggestion, name);
        size_t used = strlen(wanted);
        snprintf(wanted + used, sizeof wanted - used, "%s \"%s\"", *out ? "," : "", name);
    }
    if (!json_is_string(value)) {
        return reader_mistyped(reader, value, wanted);
    }
    return reader_fail(reader, "\"%.60s\" is not %s%s", suggestion.typed, wanted,
                       suggest_text(&suggestion));
}

static bool read_bits(struct reader *reader, const json_t *value, const char *choices,
                      uint32_t *out)
{
    if (!reader_check_list(reader, value, 32)) {
        return false;
    }
    *out = 0;
    for (size_t i = 0; i < json_array_size(value); i++) {
        size_t mark = reader_enter_index(reader, i);
        uint32_t bit;
        if (!read_choice(reader, json_array_get(value, i), choices, &bit)) {
            return false;
        }
        *out |= 1u << bit;
        reader_leave(reader, mark);
    }
    return true;
}

static bool read_group(struct reader *reader, const json_t *value, uint32_t *out)
{
    char choices[512] = "";
    for (uint32_t group = 0; group < SCENE_GROUP_COUNT; group++) {
        size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", group ? "|" : "",
                 scene_group_name(group));
    }
    return read_choice(reader, value, choices, out);
}

static bool read_vector(struct reader *reader, const json_t *value, const struct field *field,
                        gw_vec3 *out)
{
    if (json_array_size(value) != 3) {
        return reader_mistyped(reader, value, "a list of three numbers");
    }
    float parts[3];
    for (size_t i = 0; i < 3; i++) {
        size_t mark = reader_enter_index(reader, i);
        if (!read_float(reader, json_array_get(value, i), field, &parts[i])) {
            return false;
        }
        reader_leave(reader, mark);
    }
    *out = (gw_vec3){parts[0], parts[1], parts[2]};
    return true;
}

static float linear_from_srgb(unsigned long byte)
{
    double c = (double)(byte & 255) / 255;
    return (float)(c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4));
}

static bool read_color(struct reader *reader, const json_t *value, const struct field *field,
                       gw_vec3 *out)
{
    if (json_is_array(value)) {
        return read_vector(reader, value, field, out);
    }
    const char *text = json_string_value(value);
    if (!text || text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7]) {
        return reader_mistyped(reader, value, "\"#rrggbb\" or a list of three numbers");
    }
    unsigned long rgb = strtoul(text + 1, NULL, 16);
    *out =
        (gw_vec3){linear_from_srgb(rgb >> 16), linear_from_srgb(rgb >> 8), linear_from_srgb(rgb)};
    return true;
}

static bool read_size(struct reader *reader, const json_t *value, const struct field *field,
                      gw_vec3 *out)
{
    if (!json_is_number(value)) {
        return read_vector(reader, value, field, out);
    }
    bool read = read_float(reader, value, field, &out->x);
    out->y = out->z = out->x;
    return read;
}

static bool read_name(struct reader *reader, const json_t *value, char *out)
{
    if (!json_string_length(value)) {
        return reader_mistyped(reader, value, "a name");
    }
    if (json_string_length(value) >= SCENE_NAME_SIZE) {
        return reader_fail(reader, "is longer than the limit of %d bytes", SCENE_NAME_SIZE - 1);
    }
    memset(out, 0, SCENE_NAME_SIZE);
    memcpy(out, json_string_value(value), json_string_length(value));
    return true;
}

static bool read_names(struct reader *reader, const json_t *value, struct scene_names *out)
{
    if (!reader_check_list(reader, value, GW_MAX_MATERIALS)) {
        return false;
    }
    if (!json_array_size(value)) {
        return reader_fail(reader, "must name at least one");
    }
    out->names = calloc(json_array_size(value), sizeof *out->names);
    if (!out->names) {
        return reader_fail(reader, "out of memory");
    }
    for (; out->count < json_array_size(value); out->count++) {
        size_t mark = reader_enter_index(reader, out->count);
        if (!read_name(reader, json_array_get(value, out->count), out->names[out->count])) {
            return false;
        }
        reader_leave(reader, mark);
    }
    return true;
}

static bool read_path(struct reader *reader, const json_t *value, char **out)
{
    if (!json_string_length(value)) {
        return reader_mistyped(reader, value, "a file's path");
    }
    free(*out);
    *out = NULL;
    const char *text = json_string_value(value);
    if (reader->scene->version >= 2 && strncmp(text, BUILTIN, strlen(BUILTIN)) == 0) {
        char name[512];
        snprintf(name, sizeof name, "scenes/%s", text + strlen(BUILTIN));
        struct problem cause;
        *out = asset_path(name, &cause);
        return *out || reader_fail(reader, "%s", cause.text);
    }
    *out = path_beside(reader->scene->path, text);
    return *out || reader_fail(reader, "out of memory");
}

static bool read_thing_name(struct reader *reader, const json_t *value, uint32_t *out)
{
    if (!json_is_string(value)) {
        return reader_mistyped(reader, value, "a name");
    }
    const json_t *index = json_object_get(reader->names, json_string_value(value));
    if (index) {
        *out = (uint32_t)json_integer_value(index);
        return true;
    }
    struct suggestion suggestion = {.typed = json_string_value(value)};
    for (uint32_t i = 0; i < reader->scene->thing_count; i++) {
        suggest_offer(&suggestion, reader->scene->things[i].name);
    }
    return reader_fail(reader, "unknown name \"%.130s\"%s", suggestion.typed,
                       suggest_text(&suggestion));
}

static bool read_place(struct reader *reader, const json_t *value, const struct field *field,
                       struct scene_place *out)
{
    if (json_is_string(value)) {
        out->kind = SCENE_AT_THING;
        return read_thing_name(reader, value, &out->thing);
    }
    out->kind = SCENE_AT_POINT;
    return json_is_array(value) ? read_vector(reader, value, field, &out->point)
                                : reader_mistyped(reader, value, "a point or a name");
}

bool read_value(struct reader *reader, const json_t *value, const struct field *field, void *base)
{
    void *out = (char *)base + field->offset;
    switch (field->type) {
    case FIELD_FLOAT:
        return read_float(reader, value, field, out);
    case FIELD_UINT:
    case FIELD_MASK:
        return read_whole(reader, value, field, out);
    case FIELD_FLAG:
        return read_flag(reader, value, out);
    case FIELD_ENUM:
        return read_choice(reader, value, field->choices, out);
    case FIELD_BITS:
        return read_bits(reader, value, field->choices, out);
    case FIELD_VEC3:
        return read_vector(reader, value, field, out);
    case FIELD_COLOR:
        return read_color(reader, value, field, out);
    case FIELD_SIZE:
        return read_size(reader, value, field, out);
    case FIELD_SECONDS:
        return read_number(reader, value, field, false, out);
    case FIELD_NAME:
        return read_name(reader, value, out);
    case FIELD_NAMES:
        return read_names(reader, value, out);
    case FIELD_PATH:
        return read_path(reader, value, out);
    case FIELD_THING:
        return read_thing_name(reader, value, out);
    case FIELD_PLACE:
        return read_place(reader, value, field, out);
    case FIELD_GROUP:
        return read_group(reader, value, out);
    default:
        return true;
    }
}
