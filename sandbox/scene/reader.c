#include "scene/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

size_t reader_enter_key(struct reader *reader, const char *key)
{
    size_t mark = strlen(reader->place);
    snprintf(reader->place + mark, sizeof reader->place - mark, "%s%s", mark ? "." : "", key);
    return mark;
}

size_t reader_enter_index(struct reader *reader, size_t index)
{
    size_t mark = strlen(reader->place);
    snprintf(reader->place + mark, sizeof reader->place - mark, "[%zu]", index);
    return mark;
}

bool reader_leave(struct reader *reader, size_t mark)
{
    reader->place[mark] = 0;
    return true;
}

void reader_describe(struct reader *reader, const char *format, ...)
{
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    problem_describe(reader->problem, "%s: %s: %s", reader->scene->path,
                     reader->place[0] ? reader->place : "top level", cause);
}

bool reader_mistyped(struct reader *reader, const json_t *value, const char *wanted)
{
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return reader_fail(reader, "must be %s, not an object", wanted);
    case JSON_ARRAY:
        return reader_fail(reader, "must be %s, not a list of %zu", wanted, json_array_size(value));
    case JSON_STRING:
        return reader_fail(reader, "must be %s, not the text \"%.60s\"", wanted,
                           json_string_value(value));
    case JSON_TRUE:
    case JSON_FALSE:
        return reader_fail(reader, "must be %s, not %s", wanted,
                           json_is_true(value) ? "true" : "false");
    case JSON_NULL:
        return reader_fail(reader, "must be %s, not null", wanted);
    default:
        return reader_fail(reader, "must be %s, not %.10g", wanted, json_number_value(value));
    }
}

bool reader_check_list(struct reader *reader, const json_t *value, size_t limit)
{
    if (!json_is_array(value)) {
        return reader_mistyped(reader, value, "a list");
    }
    return json_array_size(value) <= limit ||
           reader_fail(reader, "has %zu entries, past the limit of %zu", json_array_size(value),
                       limit);
}

const struct field *find_field(const struct field *fields, uint32_t kind, const char *key,
                               struct suggestion *suggestion)
{
    for (const struct field *field = fields; field->key; field++) {
        if (field->takes >> kind & 1 && strcmp(field->key, key) == 0) {
            return field;
        }
    }
    for (const struct field *field = fields; field->key; field++) {
        if (field->takes >> kind & 1) {
            suggest_offer(suggestion, field->key);
        }
    }
    return NULL;
}

bool read_fields(struct reader *reader, json_t *object, const struct field *fields, uint32_t kind,
                 void *base)
{
    if (!json_is_object(object)) {
        return reader_mistyped(reader, object, "an object");
    }
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        size_t mark = reader_enter_key(reader, key);
        struct suggestion suggestion = {.typed = key};
        const struct field *field = find_field(fields, kind, key, &suggestion);
        if (!field) {
            return reader_fail(reader, "unknown key%s", suggest_text(&suggestion));
        }
        if (!read_value(reader, value, field, base)) {
            return false;
        }
        reader_leave(reader, mark);
    }
    for (const struct field *field = fields; field->key; field++) {
        if (field->needs >> kind & 1 && !json_object_get(object, field->key)) {
            return reader_fail(reader, "the key \"%s\" is missing", field->key);
        }
    }
    return true;
}

static bool read_param(struct reader *reader, const char *key, const json_t *value,
                       const struct params_target *target)
{
    for (size_t t = 0; t < 2 && target->tables[t]; t++) {
        for (uint32_t row = 0; row < target->tables[t]->count; row++) {
            if (strcmp(target->tables[t]->params[row].name, key) == 0) {
                struct field field = field_of_row(target->tables[t], row);
                scene_params_mark(target->params[t], row);
                return read_value(reader, value, &field, target->params[t]->words);
            }
        }
    }
    if (target->stages && strcmp("stages", key) == 0) {
        return true;
    }
    for (uint32_t row = 0; target->stages && row < target->stages->count; row++) {
        if (strcmp(target->stages->params[row].name, key) == 0) {
            return reader_fail(
                reader, "belongs in a row of \"stages\", as in \"stages\": [{\"%s\": ...}]", key);
        }
    }
    struct suggestion suggestion = {.typed = key};
    for (size_t t = 0; t < 2 && target->tables[t]; t++) {
        for (uint32_t row = 0; row < target->tables[t]->count; row++) {
            suggest_offer(&suggestion, target->tables[t]->params[row].name);
        }
    }
    if (target->stages) {
        suggest_offer(&suggestion, "stages");
    }
    return reader_fail(reader, "unknown key%s", suggest_text(&suggestion));
}

bool read_params(struct reader *reader, json_t *object, const struct params_target *target)
{
    if (object && !json_is_object(object)) {
        return reader_mistyped(reader, object, "an object");
    }
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        size_t mark = reader_enter_key(reader, key);
        if (!read_param(reader, key, value, target)) {
            return false;
        }
        reader_leave(reader, mark);
    }
    return true;
}
