/*
 * Checks a glTF file's JSON and finds its buffers, so that a fault is reported in a user's words,
 * and rewrites the valid forms that tinygltf 2.7 refuses: Draco's indices, meshopt's fallback
 * buffer, a buffer's file that is longer than stated or has "+" in its name, and most media types.
 */
#include "base/error.h"
#include "readers.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DATA_URI "data:application/octet-stream;base64,"

static json_t *item(const json_t *parent, const char *list, size_t index)
{
    return json_array_get(json_object_get(parent, list), index);
}

static const json_t *extension(const json_t *owner, const char *name)
{
    return json_object_get(json_object_get(owner, "extensions"), name);
}

static gw_result parse(const gw_bytes *json, json_t **root, gw_error *error)
{
    json_error_t fault;
    *root = json_loadb(json->at, json->size,
                       JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &fault);
    if (!*root) {
        bool cut = json_error_code(&fault) == json_error_premature_end_of_input;
        return gw_fail(error, GW_ERROR_CORRUPT, "path", "is %s at line %u, column %u: %s",
                       cut ? "truncated" : "damaged", (uint32_t)fault.line, (uint32_t)fault.column,
                       fault.text);
    }
    return GW_OK;
}

/* Every number was read as a real, so that none is too large to read. Indices must be integers. */
static json_t *with_integers(json_t *value)
{
    double number = json_real_value(value);
    if (json_is_real(value) && number == floor(number) && fabs(number) < 1e15) {
        return json_integer((json_int_t)number);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_set_new(value, i, with_integers(json_array_get(value, i)));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        json_object_iter_set_new(value, at, with_integers(json_object_iter_value(at)));
    }
    return json_incref(value);
}

static gw_result check_requirements(const json_t *root, gw_error *error)
{
    for (size_t i = 0; item(root, "extensionsRequired", i); i++) {
        const char *name = json_string_value(item(root, "extensionsRequired", i));
        GW_TRY(gw_gltf_check_required(name ? name : "", error));
    }
    /* Memory is taken for whatever count an accessor states, which may have no data behind it. */
    for (size_t i = 0; item(root, "accessors", i); i++) {
        if (json_number_value(json_object_get(item(root, "accessors", i), "count")) >
            3.0 * GW_MAX_TRIANGLES) {
            return gw_fail_triangle_limit(error);
        }
    }
    return GW_OK;
}

/* Gives a data URI the one media type that tinygltf always takes. False for any other URI. */
static bool relabel_data_uri(json_t *owner)
{
    const char *uri = json_string_value(json_object_get(owner, "uri"));
    const char *comma = uri && strncmp(uri, "data:", 5) == 0 ? strchr(uri, ',') : NULL;
    if (comma) {
        json_object_set_new(owner, "uri", json_sprintf(DATA_URI "%s", comma + 1));
    }
    return comma != NULL;
}

static gw_result read_buffer_file(const char *level_path, const char *uri, gw_bytes *bytes,
                                  gw_error *error)
{
    char *path = gw_find_file(level_path, uri);
    gw_result result = path ? gw_read_file(path, bytes, NULL) : GW_ERROR_NOT_FOUND;
    free(path);
    return result == GW_OK ? GW_OK
                           : gw_fail(error, GW_ERROR_CORRUPT, "path",
                                     "needs the file %s, which is missing or cannot be read", uri);
}

static gw_result find_buffer(const char *level_path, const gw_bytes *glb_chunk, json_t *buffer,
                             gw_bytes *bytes, gw_error *error)
{
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    double length = json_number_value(json_object_get(buffer, "byteLength"));
    if (uri) {
        GW_TRY(read_buffer_file(level_path, uri, bytes, error));
    } else {
        *bytes = (gw_bytes){malloc(glb_chunk->size + 1), glb_chunk->size};
        if (!bytes->at) {
            return gw_fail_memory(error);
        }
        memcpy(bytes->at, glb_chunk->at ? glb_chunk->at : "", glb_chunk->size);
    }
    if (length > (double)bytes->size) {
        return gw_fail(error, GW_ERROR_CORRUPT, "path", "is truncated: %s has %u of its %g bytes",
                       uri ? uri : "its binary chunk", (uint32_t)bytes->size, length);
    }
    json_object_set_new(buffer, "byteLength", json_integer((json_int_t)bytes->size));
    return GW_OK;
}

static gw_result find_buffers(const char *level_path, const gw_bytes *glb_chunk, json_t *root,
                              gw_gltf_source *source, gw_error *error)
{
    size_t count = json_array_size(json_object_get(root, "buffers"));
    source->buffers = calloc(count + 1, sizeof *source->buffers);
    if (!source->buffers) {
        return gw_fail_memory(error);
    }
    source->buffer_count = count;
    for (size_t i = 0; i < count; i++) {
        json_t *buffer = item(root, "buffers", i);
        bool is_fallback = extension(buffer, "EXT_meshopt_compression") ||
                           (i > 0 && !json_object_get(buffer, "uri"));
        if (is_fallback || json_number_value(json_object_get(buffer, "byteLength")) == 0) {
            json_object_set_new(buffer, "uri", json_string(DATA_URI "AA=="));
            json_object_set_new(buffer, "byteLength", json_integer(1));
        } else if (!relabel_data_uri(buffer)) {
            GW_TRY(find_buffer(level_path, glb_chunk, buffer, &source->buffers[i], error));
            json_object_set_new(buffer, "uri", json_sprintf("%zu", i));
        }
    }
    return GW_OK;
}

/* Draco's data holds its own indices, so their accessor has no buffer view. */
static void drop_draco_indices(json_t *root)
{
    for (size_t i = 0; item(root, "meshes", i); i++) {
        for (size_t k = 0; item(item(root, "meshes", i), "primitives", k); k++) {
            json_t *primitive = item(item(root, "meshes", i), "primitives", k);
            if (extension(primitive, "KHR_draco_mesh_compression")) {
                json_object_del(primitive, "indices");
            }
        }
    }
}

static gw_result rewrite(const char *path, const gw_bytes *glb_chunk, json_t *root,
                         gw_gltf_source *source, gw_error *error)
{
    GW_TRY(check_requirements(root, error));
    const json_t *version = json_object_get(json_object_get(root, "asset"), "version");
    if (!version) {
        return gw_fail(error, GW_ERROR_CORRUPT, "path", "is not glTF: it has no asset.version");
    }
    const char *text = json_string_value(version);
    if (text ? text[0] == '1' : json_number_value(version) < 2) {
        return GW_OK;
    }
    json_object_set_new(root, "asset", json_pack("{ss}", "version", "2.0"));
    /* A fault in what a level has no use for must not keep it from opening. */
    json_object_del(root, "animations");
    json_object_del(root, "cameras");
    json_object_del(root, "extensions");
    GW_TRY(find_buffers(path, glb_chunk, root, source, error));
    for (size_t i = 0; item(root, "images", i); i++) {
        relabel_data_uri(item(root, "images", i));
    }
    drop_draco_indices(root);
    json_decref(with_integers(root));
    source->json = json_dumps(root, JSON_COMPACT);
    return source->json ? GW_OK : gw_fail_memory(error);
}

gw_result gw_gltf_prepare(const char *path, const gw_bytes *file, gw_gltf_source *source,
                          gw_error *error)
{
    gw_bytes json = *file, glb_chunk = {0};
    if (gw_format_of(path) == GW_FORMAT_GLB) {
        GW_TRY(gw_glb_split(file, &json, &glb_chunk, error));
    }
    json_t *root;
    GW_TRY(parse(&json, &root, error));
    gw_result result = rewrite(path, &glb_chunk, root, source, error);
    json_decref(root);
    return result;
}

void gw_gltf_source_free(gw_gltf_source *source)
{
    for (size_t i = 0; i < source->buffer_count; i++) {
        free(source->buffers[i].at);
    }
    free(source->buffers);
    free(source->json);
}
