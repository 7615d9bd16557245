/**
 * Reads OBJ, glTF, GLB and FBX files into the arrays that a level is made from, with Assimp.
 *
 *     gw_model *model;
 *     gw_model_import("arena.glb", NULL, &model, &error);
 *     gw_level_create(model->positions, model->vertex_count, model->indices,
 *                     model->triangle_count, model->materials, NULL, &level, &error);
 *
 * The unit and up axis that an FBX file states are applied. Materials are numbered in the order of
 * their first use, and those past GW_MAX_MATERIALS share the last number. glTF files that are
 * quantized, compressed with meshopt or instanced on the GPU are refused by the extension's name.
 */
#ifndef GROUNDWORK_IMPORT_H
#define GROUNDWORK_IMPORT_H

#include <groundwork/level.h>
#include <groundwork/params.h>

#ifdef __cplusplus
extern "C" {
#endif

/** The largest file that is read. */
#define GW_MAX_IMPORT_BYTES 536870912u

/** The most corners that a face of an OBJ file may have. */
#define GW_MAX_IMPORT_CORNERS 4096u

enum gw_up_axis {
    GW_UP_Y = 0,
    GW_UP_Z = 1
};

/* clang-format off */
#define GW_IMPORT_PARAMS(PARAM) \
    PARAM(FLOAT, scale, 1.0f, 0.0001f, 10000, "", "Multiplies the file's lengths: 0.01 for centimetres.") \
    PARAM(ENUM, up, GW_UP_Y, 0, 1, "y|z", "The axis that points up in the file.")
/* clang-format on */

typedef struct gw_import_params {
    uint32_t size;
    GW_IMPORT_PARAMS(GW_PARAM_FIELD)
} gw_import_params;

#define GW_IMPORT_PARAMS_DEFAULT GW_PARAMS_DEFAULT(gw_import_params, GW_IMPORT_PARAMS)
GW_API const gw_param_table *gw_import_params_table(void);

typedef struct gw_model_material {
    char name[64];
    gw_vec3 color;      /**< Linear. */
    uint32_t has_color; /**< 0 when the file gives none. */
} gw_model_material;

/** A file's triangles, in metres with +Y up and every node's transform applied. Read only. */
typedef struct gw_model {
    const gw_vec3 *positions;
    const uint32_t *indices;  /**< Three a triangle. */
    const uint8_t *materials; /**< One a triangle: an index into `palette`. */
    const gw_model_material *palette;
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t material_count;
} gw_model;

/** `path` is as fopen takes it. A file with no triangles, or with NaN, is GW_ERROR_CORRUPT. */
GW_API gw_result gw_model_import(const char *path, const gw_import_params *params, gw_model **model,
                                 gw_error *error);
GW_API void gw_model_destroy(gw_model *model);

#ifdef __cplusplus
}
#endif
#endif
