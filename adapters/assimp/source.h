/* A level file's bytes, made safe to hand to Assimp, which misreads some files without a word. */
#ifndef GW_ASSIMP_SOURCE_H
#define GW_ASSIMP_SOURCE_H

#include <assimp/scene.h>
#include <groundwork/import.h>

enum gw_source_format {
    GW_SOURCE_OBJ,
    GW_SOURCE_GLTF,
    GW_SOURCE_GLB,
    GW_SOURCE_FBX,
    GW_SOURCE_FORMAT_COUNT
};

typedef struct gw_source {
    char *bytes; /* From malloc, with a 0 after them. */
    size_t size;
} gw_source;

/* Reads, checks and imports the file. Release `scene` with aiReleaseImport. */
gw_result gw_source_import(const char *path, const struct aiScene **scene, uint32_t *format,
                           gw_error *error);

/* Rewrites an OBJ file in its plainest form, or says which line is wrong. */
gw_result gw_obj_tidy(gw_source *source, gw_error *error);

/* Refuses a glTF or GLB file that is cut short, or whose geometry needs an extension. */
gw_result gw_gltf_check(const gw_source *source, uint32_t format, gw_error *error);

gw_result gw_fail_triangle_limit(gw_error *error);

#endif
