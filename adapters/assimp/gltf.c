#include "base/error.h"
#include "source.h"

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

enum {
    GLB_HEADER_SIZE = 20 /* The file's header and that of its first chunk, which is the JSON. */
};

static uint32_t little_endian(const char *bytes)
{
    const unsigned char *b = (const unsigned char *)bytes;
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

static gw_result find_glb_json(const gw_source *file, gw_source *json, gw_error *error)
{
    if (strncmp(file->bytes, "glTF", 4) != 0) {
        return gw_fail(error, GW_ERROR_CORRUPT, "path",
                       "is damaged at byte 0: a GLB file begins with \"glTF\"");
    }
    if (file->size < GLB_HEADER_SIZE || little_endian(file->bytes + 8) > file->size ||
        little_endian(file->bytes + 12) > file->size - GLB_HEADER_SIZE) {
        return gw_fail(error, GW_ERROR_CORRUPT, "path",
                       "is truncated at byte %u: its header says that there is more",
                       (uint32_t)file->size);
    }
    *json = (gw_source){file->bytes + GLB_HEADER_SIZE, little_endian(file->bytes + 12)};
    return GW_OK;
}

static bool lists(const json_t *names, const char *name)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *listed = json_string_value(json_array_get(names, i));
        if (listed && strcmp(listed, name) == 0) {
            return true;
        }
    }
    return false;
}

static gw_result check_extensions(const json_t *root, gw_error *error)
{
    /* A compressed file that does not require its extension holds plain data too. */
    static const struct {
        const char *name, *fix;
        bool harmless_if_optional;
    } unread[] = {
        {"EXT_meshopt_compression", "export it without compression, or with Draco", true},
        {"KHR_meshopt_compression", "export it without compression, or with Draco", true},
        {"KHR_mesh_quantization", "export it without quantization", false},
        {"EXT_mesh_gpu_instancing", "export it with a node for each instance", false},
    };
    for (size_t i = 0; i < sizeof unread / sizeof *unread; i++) {
        if (lists(json_object_get(root, "extensionsRequired"), unread[i].name) ||
            (!unread[i].harmless_if_optional &&
             lists(json_object_get(root, "extensionsUsed"), unread[i].name))) {
            return gw_fail(error, GW_ERROR_UNSUPPORTED, "path",
                           "uses the glTF extension %s, which the importer cannot read: %s",
                           unread[i].name, unread[i].fix);
        }
    }
    return GW_OK;
}

/* Assimp takes memory for whatever count an accessor states, before it looks for the data. */
static gw_result check_counts(const json_t *root, gw_error *error)
{
    const json_t *accessors = json_object_get(root, "accessors");
    for (size_t i = 0; i < json_array_size(accessors); i++) {
        const json_t *count = json_object_get(json_array_get(accessors, i), "count");
        if (json_number_value(count) > 3.0 * GW_MAX_TRIANGLES) {
            return gw_fail_triangle_limit(error);
        }
    }
    return GW_OK;
}

gw_result gw_gltf_check(const gw_source *source, uint32_t format, gw_error *error)
{
    gw_source json = *source;
    if (format == GW_SOURCE_GLB) {
        GW_TRY(find_glb_json(source, &json, error));
    }
    json_error_t fault;
    json_t *root =
        json_loadb(json.bytes, json.size,
                   JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &fault);
    if (!root) {
        bool cut = json_error_code(&fault) == json_error_premature_end_of_input;
        return gw_fail(error, GW_ERROR_CORRUPT, "path", "is %s at line %u, column %u: %s",
                       cut ? "truncated" : "damaged", (uint32_t)fault.line, (uint32_t)fault.column,
                       fault.text);
    }
    gw_result result = check_extensions(root, error);
    if (result == GW_OK) {
        result = check_counts(root, error);
    }
    json_decref(root);
    return result;
}
