/**
 * Reads OBJ, glTF, GLB and FBX files into the arrays that a level is made from.
 *
 *     gw_model *model;
 *     gw_model_import("arena.glb", NULL, &model, &error);
 *     gw_level_create(model->positions, model->vertex_count, model->indices,
 *                     model->triangle_count, model->materials, NULL, &level, &error);
 *
 * glTF may be quantized, instanced, or compressed with Draco or meshopt. Skins and morph targets
 * are read in their default pose. The unit and up axis that an FBX file states are applied.
 *
 * gw_model_import_with leaves out triggers and the like by name, and gw_model_get_details gives the
 * names, colours and textures.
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

/**
 * A file's solid triangles, in metres with +Y up and every node's transform applied. Read only.
 * Materials are numbered in the order of their first use, and those past GW_MAX_MATERIALS share the
 * last number.
 */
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

/** What a mesh is for. Solid and collision-only meshes make up the gw_model. */
enum gw_mesh_role {
    GW_MESH_SOLID = 0,
    GW_MESH_IGNORED = 1,
    GW_MESH_COLLISION_ONLY = 2,
    GW_MESH_VISIBLE_ONLY = 3,
    GW_MESH_NAVMESH = 4
};

/**
 * Gives a role to each mesh whose own name, whose material's, or that of a node above it matches
 * `pattern`, in which `*` stands for any run of bytes and `?` for one.
 */
typedef struct gw_import_rule {
    const char *pattern;
    uint32_t role; /**< gw_mesh_role. */
} gw_import_rule;

typedef struct gw_import_choices {
    const gw_import_rule *rules; /**< The first that matches a mesh holds. */
    /** Materials that must keep a number of their own, however many the file has. */
    const char *const *materials;
    uint32_t rule_count;
    uint32_t material_count;
    uint32_t reserved[4];
} gw_import_choices;

/** As gw_model_import. `choices` may be NULL. If they leave nothing solid, GW_ERROR_NOT_FOUND. */
GW_API gw_result gw_model_import_with(const char *path, const gw_import_params *params,
                                      const gw_import_choices *choices, gw_model **model,
                                      gw_error *error);

/** A picture as its file encodes it, such as PNG or JPEG. It has either a path or bytes. */
typedef struct gw_model_image {
    const char *name;
    const char *path; /**< As fopen takes it. */
    const uint8_t *bytes;
    uint32_t size;
    uint32_t reserved[3];
} gw_model_image;

enum gw_texture_wrap {
    GW_WRAP_REPEAT = 0,
    GW_WRAP_CLAMP = 1,
    GW_WRAP_MIRROR = 2
};

/** How one of the file's materials looks: its colour times its image times the vertex colours. */
typedef struct gw_model_look {
    const char *name;
    gw_vec3 color;      /**< Linear; white when the file gives none. */
    uint32_t has_color; /**< 0 when the file gives none. */
    uint32_t image;     /**< An index into `images`, or GW_NO_INDEX. */
    uint32_t wrap[2];   /**< gw_texture_wrap, across and down. */
    uint32_t pixelated; /**< 1 when texels are to be magnified without smoothing. */
    float alpha_cutoff; /**< Texels less opaque than this are not drawn; 0 draws all. */
    uint32_t reserved[5];
} gw_model_look;

typedef struct gw_model_node {
    const char *name;
    uint32_t parent; /**< An earlier index into `nodes`, or GW_NO_INDEX. */
    uint32_t reserved[3];
} gw_model_node;

/** The triangles of one material on one node, placed as the gw_model's are. */
typedef struct gw_model_mesh {
    const char *name;         /**< A glTF mesh's, or an OBJ group's. */
    const gw_vec3 *positions; /**< NULL, as the other arrays are, when it is ignored. */
    const float *uvs;         /**< Two a vertex, from the image's top left corner; or NULL. */
    const gw_vec3 *colors;    /**< Linear, one a vertex; or NULL. */
    const uint32_t *indices;  /**< Three a triangle. */
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t look; /**< An index into `looks`. */
    uint32_t node; /**< An index into `nodes`. An OBJ file's nodes are its objects. */
    uint32_t role; /**< gw_mesh_role. */
    uint32_t reserved[5];
} gw_model_mesh;

/** All that was read, whatever its role. Names are never NULL, and may be empty. */
typedef struct gw_model_details {
    const gw_model_mesh *meshes;
    const gw_model_node *nodes;
    const gw_model_look *looks;
    const gw_model_image *images;
    /** Each reads on from the file's name, as in "lacks its texture bricks.png". */
    const char *const *warnings;
    uint32_t mesh_count;
    uint32_t node_count;
    uint32_t look_count;
    uint32_t image_count;
    uint32_t warning_count;
    uint32_t reserved[7];
} gw_model_details;

/** Of a model that an import made, and valid as long as it is. NULL for NULL. */
GW_API const gw_model_details *gw_model_get_details(const gw_model *model);

#ifdef __cplusplus
}
#endif
#endif
