/*
 * One reader for each library, each of which describes what it finds to a builder. tinygltf reads
 * glTF 2, with meshoptimizer and Draco to decompress it. Assimp reads OBJ, FBX and glTF 1.
 */
#ifndef GW_IMPORT_READERS_H
#define GW_IMPORT_READERS_H

#include "builder.h"
#include "formats.h"

struct aiScene;

/* The caller frees the bytes, even after a failure. */
gw_result gw_read_file(const char *path, gw_bytes *source, gw_error *error);

/*
 * The path of a file that a level names: as written, else percent-decoded, else directly beside the
 * level, since exporters write paths of the artist's machine. From malloc; NULL if there is none.
 */
char *gw_find_file(const char *level_path, const char *name);

/* Release `scene` with aiReleaseImport. */
gw_result gw_assimp_open(const char *path, const gw_bytes *file, const struct aiScene **scene,
                         gw_error *error);
gw_result gw_assimp_read(gw_builder *builder, const gw_bytes *file, gw_error *error);

/* A glTF file, checked and ready for tinygltf. All is from malloc. */
typedef struct gw_gltf_source {
    char *json;        /* NULL for glTF 1. A buffer's URI is a data URI, or its own index. */
    gw_bytes *buffers; /* Empty for those with a data URI. */
    size_t buffer_count;
} gw_gltf_source;

/* Free `source` even after a failure. */
gw_result gw_gltf_prepare(const char *path, const gw_bytes *file, gw_gltf_source *source,
                          gw_error *error);
void gw_gltf_source_free(gw_gltf_source *source);
gw_result gw_gltf_read(gw_builder *builder, const gw_gltf_source *source, gw_error *error);

#endif
