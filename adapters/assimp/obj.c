/*
 * Assimp's OBJ reader drops a vertex that is written ".5" or has seven numbers, which shifts every
 * face after it. It refuses indents and trailing comments, and names no line. So it is given only
 * positions, faces and materials, one statement a line, and they are checked on the way.
 */
#include "base/error.h"
#include "source.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef struct word {
    const char *text;
    size_t length;
} word;

typedef struct tidier {
    const char *at;
    char *out;
    uint32_t line;
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t highest_index, highest_line; /* The last vertex that any face uses, and where. */
    gw_error *error;
} tidier;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r' || c == 0;
}

static void pass_line_end(tidier *t)
{
    if (*t->at) {
        t->at += t->at[0] == '\r' && t->at[1] == '\n' ? 2 : 1;
        t->line++;
    }
}

/* Empty at the end of a statement, which a backslash carries on to the next line. */
static word next_word(tidier *t)
{
    while (*t->at == ' ' || *t->at == '\t' || (*t->at == '\\' && is_line_end(t->at[1]))) {
        if (*t->at++ == '\\') {
            pass_line_end(t);
        }
    }
    const char *start = t->at;
    while ((unsigned char)*t->at > ' ' && *t->at != '#' &&
           !(*t->at == '\\' && is_line_end(t->at[1]))) {
        t->at++;
    }
    return (word){start, (size_t)(t->at - start)};
}

static bool word_is(word w, const char *text)
{
    return w.length == strlen(text) && memcmp(w.text, text, w.length) == 0;
}

static void put(tidier *t, const char *text, size_t length)
{
    memcpy(t->out, text, length);
    t->out += length;
}

static gw_result fail_word(const tidier *t, word w, const char *complaint)
{
    char shown[32] = {0};
    memcpy(shown, w.text, w.length < sizeof shown ? w.length : sizeof shown - 1);
    return gw_fail(t->error, GW_ERROR_CORRUPT, "path", "is damaged at line %u: \"%s\" %s", t->line,
                   shown, complaint);
}

static gw_result fail_short(const tidier *t, const char *cause)
{
    return gw_fail(t->error, GW_ERROR_CORRUPT, "path", "is %s at line %u: %s",
                   *t->at ? "damaged" : "truncated", t->line, cause);
}

static const char *copy_digits(tidier *t, const char *at)
{
    while (is_digit(*at)) {
        *t->out++ = *at++;
    }
    return at;
}

static const char *copy_sign(tidier *t, const char *at)
{
    if (*at == '-') {
        *t->out++ = '-';
    }
    return at + (*at == '-' || *at == '+');
}

/* A comma between digits is a decimal mark, as exporters write it in some locales. */
static bool copy_number(tidier *t, word w)
{
    const char *start = copy_sign(t, w.text);
    const char *at = copy_digits(t, start);
    bool whole = at > start;
    bool fraction = (*at == '.' || (*at == ',' && whole)) && is_digit(at[1]);
    if (fraction) {
        put(t, whole ? "." : "0.", whole ? 1 : 2);
        at = copy_digits(t, at + 1);
    } else if (*at == '.') {
        at++;
    }
    if ((*at == 'e' || *at == 'E') && is_digit(at[1 + (at[1] == '-' || at[1] == '+')])) {
        *t->out++ = 'e';
        at = copy_digits(t, copy_sign(t, at + 1));
    }
    return (whole || fraction) && at == w.text + w.length;
}

static gw_result copy_vertex(tidier *t)
{
    *t->out++ = 'v';
    for (int axis = 0; axis < 3; axis++) {
        word w = next_word(t);
        *t->out++ = ' ';
        if (!w.length || !copy_number(t, w)) {
            return w.length && *t->at
                       ? fail_word(t, w, "is not a finite number (NaN and infinity are refused)")
                       : fail_short(t, "a vertex needs three finite numbers");
        }
    }
    *t->out++ = '\n';
    t->vertex_count++;
    return GW_OK;
}

static gw_result copy_corner(tidier *t, word w)
{
    *t->out++ = ' ';
    const char *start = copy_sign(t, w.text);
    const char *end = copy_digits(t, start);
    uint32_t index = 0;
    for (const char *digit = start; digit < end && index < GW_MAX_IMPORT_BYTES / 4; digit++) {
        index = 10 * index + (uint32_t)(*digit - '0');
    }
    bool backward = *w.text == '-';
    if (!index || (end < w.text + w.length && *end != '/') ||
        (backward && index > t->vertex_count)) {
        return fail_word(t, w, "names no vertex");
    }
    if (!backward && index > t->highest_index) {
        t->highest_index = index;
        t->highest_line = t->line;
    } else if (backward && t->vertex_count + 1 - index > t->highest_index) {
        t->highest_index = t->vertex_count + 1 - index;
    }
    return GW_OK;
}

static gw_result copy_face(tidier *t)
{
    *t->out++ = 'f';
    uint32_t corners = 0;
    for (word w = next_word(t); w.length; w = next_word(t)) {
        GW_TRY(copy_corner(t, w));
        corners++;
    }
    if (corners < 3) {
        return fail_short(t, "a face needs three corners");
    }
    if (corners > GW_MAX_IMPORT_CORNERS) {
        return gw_fail(t->error, GW_ERROR_LIMIT, "path",
                       "has a face at line %u with more than the limit of %u corners", t->line,
                       GW_MAX_IMPORT_CORNERS);
    }
    *t->out++ = '\n';
    t->triangle_count += corners - 2;
    return t->triangle_count > GW_MAX_TRIANGLES ? gw_fail_triangle_limit(t->error) : GW_OK;
}

/* A name runs to the end of its line, and may hold spaces and '#'. */
static void copy_name(tidier *t, word keyword)
{
    const char *name = t->at + strspn(t->at, " \t");
    size_t length = strcspn(name, "\r\n");
    while (length && strchr(" \t\\", name[length - 1])) {
        length--;
    }
    if (length && length < 1024) {
        put(t, keyword.text, keyword.length);
        *t->out++ = ' ';
        put(t, name, length);
        *t->out++ = '\n';
    }
}

static gw_result copy_statements(tidier *t)
{
    while (*t->at) {
        word keyword = next_word(t);
        if (word_is(keyword, "v")) {
            GW_TRY(copy_vertex(t));
        } else if (word_is(keyword, "f")) {
            GW_TRY(copy_face(t));
        } else if (word_is(keyword, "usemtl") || word_is(keyword, "mtllib")) {
            copy_name(t, keyword);
        }
        while (!is_line_end(*t->at)) {
            t->at++;
        }
        pass_line_end(t);
    }
    return GW_OK;
}

static gw_result check_whole(const tidier *t, const gw_source *source)
{
    if (t->at < source->bytes + source->size) {
        return gw_fail(t->error, GW_ERROR_CORRUPT, "path",
                       "has a zero byte at line %u: it must be text, saved as UTF-8", t->line);
    }
    if (t->highest_index > t->vertex_count) {
        return gw_fail(t->error, GW_ERROR_CORRUPT, "path",
                       "is damaged at line %u: a face names a vertex past the last, which is %u",
                       t->highest_line, t->vertex_count);
    }
    /* OBJ has no end mark, but these two signs together are not those of a whole file. */
    if (!is_line_end(t->at[-1]) && t->vertex_count - t->highest_index >= 16) {
        return gw_fail(t->error, GW_ERROR_CORRUPT, "path",
                       "seems truncated at line %u: it stops mid-line and no face uses its last %u "
                       "vertices. If it is whole, end it with a line break",
                       t->line, t->vertex_count - t->highest_index);
    }
    if (!t->triangle_count) {
        return gw_fail(t->error, GW_ERROR_CORRUPT, "path",
                       "has no triangles: it has %u vertices and no \"f\" line", t->vertex_count);
    }
    return GW_OK;
}

/* Far quicker than reading them, so that a file past the limit is refused at once. */
static size_t count_face_lines(const gw_source *source)
{
    size_t count = 0;
    for (size_t i = 0; i + 2 < source->size; i++) {
        const char *at = source->bytes + i;
        count += (size_t)((at[0] == '\n') & (at[1] == 'f') & (at[2] == ' '));
    }
    return count;
}

gw_result gw_obj_tidy(gw_source *source, gw_error *error)
{
    if (count_face_lines(source) > GW_MAX_TRIANGLES) {
        return gw_fail_triangle_limit(error);
    }
    /* The most that a statement grows is from "v .1 .1 .1" to "v 0.1 0.1 0.1". */
    char *tidy = malloc(source->size + source->size / 3 + 16);
    if (!tidy) {
        return gw_fail_memory(error);
    }
    tidier t = {.at = source->bytes, .out = tidy, .line = 1, .error = error};
    gw_result result = copy_statements(&t);
    if (result == GW_OK) {
        result = check_whole(&t, source);
    }
    free(source->bytes);
    *t.out = 0;
    *source = (gw_source){tidy, (size_t)(t.out - tidy)};
    return result;
}
