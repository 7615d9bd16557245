/* Reads JSON objects into structs or parameters, and lists entry by entry. */
#include "scene/reader.h"

#include <stdlib.h>
#include <string.h>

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
        if ((field->later >> kind & 1 && !reader_need_version_2(reader, key)) ||
            !read_value(reader, value, field, base)) {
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

bool read_list(struct reader *reader, json_t *owner, const char *key, size_t limit,
               entry_reader *read_entry, void *context)
{
    json_t *list = json_object_get(owner, key);
    size_t outer = reader_enter_key(reader, key);
    if (list && !reader_check_list(reader, list, limit)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        size_t mark = reader_enter_index(reader, i);
        if (!read_entry(reader, json_array_get(list, i), context)) {
            return false;
        }
        reader_leave(reader, mark);
    }
    return reader_leave(reader, outer);
}

void *room_for(const json_t *list, size_t limit, size_t item_size)
{
    return calloc(json_array_size(list) <= limit ? json_array_size(list) + 1 : 1, item_size);
}

bool read_params_at(struct reader *reader, json_t *owner, const char *key,
                    const struct params_target *target)
{
    size_t mark = reader_enter_key(reader, key);
    return read_params(reader, json_object_get(owner, key), target) && reader_leave(reader, mark);
}
