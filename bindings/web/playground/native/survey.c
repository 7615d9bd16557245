/*
 * The program's own checks of a level, for the page: a WebAssembly module apart from the package's,
 * which has no use for them. level/survey.ts is its other side. Answers are JSON, in one buffer.
 */
#include "formats.h"
#include "level/doubts.h"
#include "level/levels.h"
#include "level/naming.h"
#include "preview/placement.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The native build compiles this too, so that it is linted and follows the headers. */
#ifdef __wasm__
#define EXPORT(name) __attribute__((export_name(#name))) name
#else
#define EXPORT(name) name
#endif

static char answer[2048];
static gw_error error;
static gw_bytes file;
static gw_level *level;

__attribute__((format(printf, 1, 2))) static const char *say(const char *format, ...)
{
    size_t length = strlen(answer);
    va_list values;
    va_start(values, format);
    vsnprintf(answer + length, sizeof answer - length, format, values);
    va_end(values);
    return answer;
}

static void say_point(const char *before, gw_vec3 point)
{
    say("%s[%.9g,%.9g,%.9g]", before, point.x, point.y, point.z);
}

/* A refusal's words, which read on from the file's name, or NULL. */
static const char *cause(gw_result result)
{
    return result == GW_OK ? NULL : error.message + strlen(error.field) + 1;
}

void *EXPORT(allocate)(size_t size)
{
    return calloc(size + 1, 1);
}

/* Takes over `bytes`. An OBJ file is left normalised, and any other as it was. */
const char *EXPORT(check_file)(const char *name, char *bytes, size_t size)
{
    uint32_t format = gw_format_of(name);
    gw_bytes json, binary;
    file = (gw_bytes){bytes, size};
    gw_result result = gw_format_check(&file, format, &error);
    return cause(result != GW_OK           ? result
                 : format == GW_FORMAT_OBJ ? gw_obj_normalise(&file, &error)
                 : format == GW_FORMAT_GLB ? gw_glb_split(&file, &json, &binary, &error)
                                           : GW_OK);
}

/* Where the checked file's text lies, and a GLB file's binary chunk: two addresses and sizes. */
const gw_bytes *EXPORT(file_parts)(bool is_glb)
{
    static gw_bytes parts[2];
    parts[0] = file;
    parts[1] = (gw_bytes){NULL, 0};
    if (is_glb) {
        gw_glb_split(&file, &parts[0], &parts[1], NULL);
    }
    return parts;
}

const char *EXPORT(check_extension)(const char *name)
{
    return cause(gw_gltf_check_required(name, &error));
}

bool EXPORT(pattern_matches)(const char *pattern, const char *name)
{
    return gw_pattern_matches(pattern, name);
}

const char *EXPORT(meaning_of)(const char *name)
{
    const struct name_meaning *meaning = name_meaning(name);
    answer[0] = 0;
    return meaning ? say("{\"what\":\"%s\",\"role\":%u}", meaning->what, meaning->role) : NULL;
}

const char *EXPORT(doubt)(const gw_vec3 *corners, const uint32_t *indices, uint32_t count,
                          float scale, uint32_t up)
{
    gw_import_params import = {sizeof import, scale, up};
    struct level_doubts doubts = level_doubt(corners, indices, count, &import);
    answer[0] = 0;
    say("{\"unit\":\"%s\",\"axis\":\"%s\",\"guesses\":[", doubts.unit, doubts.axis);
    for (uint32_t i = 0; doubts.unit[0] && i < LEVEL_UNIT_GUESSES; i++) {
        const struct level_unit *unit = &doubts.guesses[i];
        say("%s{\"reason\":\"%s\",\"scale\":%g,\"size\":%.3g}", i ? "," : "", unit->reason,
            unit->scale, unit->size);
    }
    return say("]}");
}

/* The next two calls are about this level. */
const char *EXPORT(set_level)(const gw_vec3 *corners, uint32_t count)
{
    return cause(gw_level_create(corners, 3 * count, NULL, count, NULL, NULL, &level, &error));
}

/* The best place for the preview, or NULL. */
const char *EXPORT(place)(float largest_scale)
{
    struct placement found[PLACEMENT_CHOICES];
    if (!placement_find(level, largest_scale, found)) {
        return NULL;
    }
    answer[0] = 0;
    say("{\"scale\":%g,\"bodyScale\":%g,\"sunBearing\":%g", found->scale,
        placement_body_scale(found), found->sun_bearing);
    say_point(",\"eye\":", found->view.position);
    say_point(",\"target\":", found->view.target);
    for (uint32_t i = 0; i < ANCHOR_COUNT; i++) {
        say_point(i ? "," : ",\"anchors\":[", found->anchors[i]);
    }
    return say("]}");
}

/* The corners of the level's triangles within a box: their address and their size. */
const gw_bytes *EXPORT(crop)(const gw_box *box)
{
    static gw_bytes corners;
    gw_level *cropped = NULL;
    gw_level_info info = {0};
    if (level_crop(level, *box, &cropped, &error) == GW_OK) {
        gw_level_get_info(cropped, &info, NULL);
    }
    const size_t size = 3 * sizeof(gw_vec3);
    corners.at = allocate(info.triangle_count * size);
    corners.size = corners.at ? info.triangle_count * size : 0;
    for (uint32_t i = 0; i < corners.size / size; i++) {
        gw_triangle triangle;
        gw_level_get_triangle(cropped, i, &triangle, NULL);
        memcpy(corners.at + i * size, &triangle, size);
    }
    return &corners;
}
