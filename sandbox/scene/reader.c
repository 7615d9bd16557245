#include "scene/reader.h"

#include <ctype.h>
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
    /* A name from the file may hold a line break or a terminal's escape. */
    for (char *letter = cause; *letter; letter++) {
        if (iscntrl((unsigned char)*letter)) {
            *letter = '?';
        }
    }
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

bool reader_need_version_2(struct reader *reader, const char *what)
{
    return reader->scene->version >= 2 ||
           reader_fail(reader,
                       "\"%s\" needs \"version\": 2, and this scene has version 1; version 2 also "
                       "turns on the newer rules between mechanics",
                       what);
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
