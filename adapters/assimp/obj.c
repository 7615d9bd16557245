/*
 * OBJ readers differ on all but the plainest files. Assimp's drops a vertex that is written ".5" or
 * has seven numbers, which shifts every face after it; it refuses indents and trailing comments,
 * and names no line. three.js's loses an object that has a loose edge. So each is given a copy with
 * one plain statement a line, of the few kinds that a level needs, which are checked on the way.
 */
#include "base/error.h"
#include "formats.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_NAME_LENGTH = 400
};

typedef struct word {
    const char *text;
    size_t length;
} word;

typedef struct cursor {
    const char *at;
    gw_bytes copy; /* `at` is NULL once memory has run out. */
    size_t capacity;
    word object, group;
    bool renamed; /* The object or the group has changed since the last face. */
    bool has_material;
    /* After a late `mtllib`, Assimp would give a new group that library's last material. */
    bool holds_groups;
    bool coloured; /* Vertices have colours: all of them, or none, as the first does. */
    uint32_t line;
    uint32_t vertex_count;
    uint32_t uv_count;
    uint32_t triangle_count;
    uint32_t highest_index, highest_line; /* The last vertex that any face uses, and where. */
    gw_error *error;
} cursor;

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_line_end(char c)
{
    return c == '\n' || c == '\r' || c == 0;
}

static void pass_line_end(cursor *t)
{
    if (*t->at) {
        t->at += t->at[0] == '\r' && t->at[1] == '\n' ? 2 : 1;
        t->line++;
    }
}

/* Empty at the end of a statement, which a backslash carries on to the next line. */
static word next_word(cursor *t)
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

static void put(cursor *t, const char *text, size_t length)
{
    if (t->copy.at && t->copy.size + length >= t->capacity) {
        t->capacity = (t->copy.size + length) / 2 * 3 + 2;
        char *larger = realloc(t->copy.at, t->capacity);
        if (!larger) {
            free(t->copy.at);
        }
        t->copy.at = larger;
    }
    if (t->copy.at) {
        memcpy(t->copy.at + t->copy.size, text, length);
        t->copy.size += length;
        t->copy.at[t->copy.size] = 0;
    }
}

static void put_text(cursor *t, const char *text)
{
    put(t, text, strlen(text));
}

static gw_result fail_word(const cursor *t, word w, const char *complaint)
{
    char shown[32] = {0};
    memcpy(shown, w.text, w.length < sizeof shown ? w.length : sizeof shown - 1);
    return gw_fail(t->error, GW_ERROR_CORRUPT, "path", "is damaged at line %u: \"%s\" %s", t->line,
                   shown, complaint);
}

static gw_result fail_short(const cursor *t, const char *cause)
{
    return gw_fail(t->error, GW_ERROR_CORRUPT, "path", "is %s at line %u: %s",
                   *t->at ? "damaged" : "truncated", t->line, cause);
}

static const char *copy_digits(cursor *t, const char *at)
{
    const char *end = at;
    while (is_digit(*end)) {
        end++;
    }
    put(t, at, (size_t)(end - at));
    return end;
}

static const char *copy_sign(cursor *t, const char *at)
{
    if (*at == '-') {
        put_text(t, "-");
    }
    return at + (*at == '-' || *at == '+');
}

/* A comma between digits is a decimal mark, as exporters write it in some locales. */
static bool copy_number(cursor *t, word w)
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
        put_text(t, "e");
        at = copy_digits(t, copy_sign(t, at + 1));
    }
    return (whole || fraction) && at == w.text + w.length;
}

/* Copies `count` more numbers, or writes `otherwise` and returns false if they are not there. */
static bool copy_optional_numbers(cursor *t, int count, const char *otherwise)
{
    size_t start = t->copy.size;
    for (int i = 0; i < count; i++) {
        put_text(t, " ");
        if (!copy_number(t, next_word(t))) {
            t->copy.size = start;
            put_text(t, otherwise);
            return false;
        }
    }
    return true;
}

static gw_result copy_vertex(cursor *t)
{
    put_text(t, "v");
    for (int axis = 0; axis < 3; axis++) {
        word w = next_word(t);
        put_text(t, " ");
        if (!w.length || !copy_number(t, w)) {
            return w.length && *t->at
                       ? fail_word(t, w, "is not a finite number (NaN and infinity are refused)")
                       : fail_short(t, "a vertex needs three finite numbers");
        }
    }
    if (t->vertex_count == 0) {
        t->coloured = copy_optional_numbers(t, 3, "");
    } else if (t->coloured) {
        copy_optional_numbers(t, 3, " 1 1 1");
    }
    put_text(t, "\n");
    t->vertex_count++;
    return GW_OK;
}

static void copy_uv(cursor *t)
{
    put_text(t, "vt");
    copy_optional_numbers(t, 2, " 0 0");
    put_text(t, "\n");
    t->uv_count++;
}

/* Stops growing far above any count that a file within the limit of size can have. */
static uint32_t read_index(const char *digit)
{
    uint32_t index = 0;
    for (; is_digit(*digit) && index < GW_MAX_IMPORT_BYTES / 4; digit++) {
        index = 10 * index + (uint32_t)(*digit - '0');
    }
    return index;
}

/* One that names no texture coordinate is left out, since the geometry is whole without it. */
static void copy_uv_index(cursor *t, const char *at)
{
    uint32_t index = read_index(at + (*at == '-'));
    if (index && index <= t->uv_count) {
        put_text(t, "/");
        copy_digits(t, copy_sign(t, at));
    }
}

static gw_result copy_corner(cursor *t, word w)
{
    put_text(t, " ");
    const char *start = copy_sign(t, w.text);
    const char *end = copy_digits(t, start);
    uint32_t index = read_index(start);
    bool backward = *w.text == '-';
    if (!index || (end < w.text + w.length && *end != '/') ||
        (backward && index > t->vertex_count)) {
        return fail_word(t, w, "names no vertex");
    }
    if (*end == '/') {
        copy_uv_index(t, end + 1);
    }
    if (!backward && index > t->highest_index) {
        t->highest_index = index;
        t->highest_line = t->line;
    } else if (backward && t->vertex_count + 1 - index > t->highest_index) {
        t->highest_index = t->vertex_count + 1 - index;
    }
    return GW_OK;
}

/* As one group, since Assimp reorders the faces of an object that is named twice. */
static void put_names(cursor *t)
{
    put_text(t, "g ");
    put(t, t->object.text, t->object.length);
    put(t, &(char){GW_OBJ_NAME_SEPARATOR}, 1);
    put(t, t->group.text, t->group.length);
    put(t, &(char){GW_OBJ_NAME_SEPARATOR}, !t->has_material);
    put_text(t, "\n");
    t->renamed = false;
}

static gw_result copy_face(cursor *t)
{
    if (t->renamed && !t->holds_groups) {
        put_names(t);
    }
    put_text(t, "f");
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
    put_text(t, "\n");
    t->triangle_count += corners - 2;
    return t->triangle_count > GW_MAX_TRIANGLES ? gw_fail_triangle_limit(t->error) : GW_OK;
}

/* A name runs to the end of its line, and may hold spaces and '#'. */
static word read_name(const cursor *t, size_t longest)
{
    const char *name = t->at + strspn(t->at, " \t");
    size_t length = strcspn(name, "\r\n");
    while (length && strchr(" \t\\", name[length - 1])) {
        length--;
    }
    return (word){name, length <= longest ? length : 0};
}

static void copy_material_statement(cursor *t, word keyword)
{
    word name = read_name(t, 1023); /* The most that Assimp keeps. */
    if (name.length) {
        put(t, keyword.text, keyword.length);
        put_text(t, " ");
        put(t, name.text, name.length);
        put_text(t, "\n");
    }
    if (word_is(keyword, "mtllib")) {
        t->holds_groups = t->has_material || t->triangle_count;
    } else if (name.length) {
        t->renamed |= !t->has_material;
        t->has_material = true;
        t->holds_groups = false;
    }
}

static gw_result copy_statements(cursor *t)
{
    while (*t->at) {
        word keyword = next_word(t);
        if (word_is(keyword, "v")) {
            GW_TRY(copy_vertex(t));
        } else if (word_is(keyword, "f")) {
            GW_TRY(copy_face(t));
        } else if (word_is(keyword, "usemtl") || word_is(keyword, "mtllib")) {
            copy_material_statement(t, keyword);
        } else if (word_is(keyword, "vt")) {
            copy_uv(t);
        } else if (word_is(keyword, "o")) {
            t->object = read_name(t, MAX_NAME_LENGTH);
            t->group.length = 0;
            t->renamed = true;
        } else if (word_is(keyword, "g")) {
            t->group = read_name(t, MAX_NAME_LENGTH);
            t->renamed = true;
        }
        while (!is_line_end(*t->at)) {
            t->at++;
        }
        pass_line_end(t);
    }
    return GW_OK;
}

static gw_result check_whole(const cursor *t, const gw_bytes *file)
{
    if (t->at < file->at + file->size) {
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
static size_t count_face_lines(const gw_bytes *file)
{
    size_t count = 0;
    for (size_t i = 0; i + 2 < file->size; i++) {
        const char *at = file->at + i;
        count += (size_t)((at[0] == '\n') & (at[1] == 'f') & (at[2] == ' '));
    }
    return count;
}

gw_result gw_obj_normalise(gw_bytes *file, gw_error *error)
{
    if (count_face_lines(file) > GW_MAX_TRIANGLES) {
        return gw_fail_triangle_limit(error);
    }
    cursor t = {.at = file->at,
                .copy = {malloc(file->size + 1), 0},
                .capacity = file->size + 1,
                .object = {"", 0},
                .group = {"", 0},
                .renamed = true,
                .line = 1,
                .error = error};
    gw_result result = copy_statements(&t);
    if (result == GW_OK) {
        result = t.copy.at ? check_whole(&t, file) : gw_fail_memory(error);
    }
    free(file->at);
    *file = t.copy;
    return result;
}
