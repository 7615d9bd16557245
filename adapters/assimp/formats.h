/*
 * The checks of a level file that need no library and read no file. The playground compiles them to
 * WebAssembly, so that it takes and refuses the same files in the same words.
 */
#ifndef GW_IMPORT_FORMATS_H
#define GW_IMPORT_FORMATS_H

#include <groundwork/import.h>
#include <stdbool.h>

enum gw_format {
    GW_FORMAT_OBJ,
    GW_FORMAT_GLTF,
    GW_FORMAT_GLB,
    GW_FORMAT_FBX,
    GW_FORMAT_UNKNOWN
};

typedef struct gw_bytes {
    char *at; /* A whole file's are from malloc, with a 0 after them. */
    size_t size;
} gw_bytes;

/* By the file's extension. */
uint32_t gw_format_of(const char *path);

void gw_drop_byte_order_mark(gw_bytes *file);

/* Drops a byte-order mark, and refuses a file that is empty or plainly of another kind. */
gw_result gw_format_check(gw_bytes *file, uint32_t format, gw_error *error);

/* Finds a GLB file's two chunks within it. `binary` is empty when there is none. */
gw_result gw_glb_split(const gw_bytes *file, gw_bytes *json, gw_bytes *binary, gw_error *error);

/* Refuses a required glTF extension that could change the geometry and is not read. */
gw_result gw_gltf_check_required(const char *extension, gw_error *error);

/*
 * Stands between the object's name and the group's in the `g` lines of a normalised OBJ file, and
 * again after the group's for faces that come before any `usemtl`.
 */
#define GW_OBJ_NAME_SEPARATOR '\x1F'

/* Rewrites an OBJ file in its plainest form, or says which line is wrong. */
gw_result gw_obj_normalise(gw_bytes *file, gw_error *error);

/* As gw_import_rule describes. */
bool gw_pattern_matches(const char *pattern, const char *name);

gw_result gw_fail_triangle_limit(gw_error *error);

#endif
