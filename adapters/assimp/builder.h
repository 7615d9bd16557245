/* Gathers what a reader finds, gives each mesh its role and its place, and makes the gw_model. */
#ifndef GW_IMPORT_BUILDER_H
#define GW_IMPORT_BUILDER_H

#include <groundwork/import.h>
#include <stdbool.h>

/* Row by row, as Assimp's is. Fingerprints depend on the order in which its products round. */
typedef struct gw_matrix {
    float rows[4][4];
} gw_matrix;

/* An array that grows. */
typedef struct gw_list {
    void *items;
    uint32_t count, capacity;
} gw_list;

/* `model` is first, so that one pointer names both. */
typedef struct gw_builder {
    gw_model model;
    gw_model_details details;
    gw_model_material palette[GW_MAX_MATERIALS];
    gw_list meshes, nodes, looks, images, warnings;
    gw_list blocks; /* Every string and array that those point to. */
    /* The rest is valid only during the import. */
    const char *path;
    gw_import_params params;
    gw_import_choices choices;
    /* Faces of an OBJ file that have no material share a number with one that Assimp gives them. */
    uint32_t unassigned_look, unassigned_numbered_as;
    bool *rule_matched;
    uint64_t vertex_count, triangle_count; /* Of the meshes that are kept. */
} gw_builder;

/* NULL when out of memory. */
gw_builder *gw_builder_create(const char *path, const gw_import_params *params,
                              const gw_import_choices *choices);
void gw_builder_destroy(gw_builder *builder);

/* Zeroed memory that lasts as long as the model, or NULL. */
void *gw_builder_allocate(gw_builder *builder, size_t count, size_t size);

/* From the file's coordinates to metres with +Y up, given the unit and axis that it states. */
gw_matrix gw_builder_root(const gw_builder *builder, float unit, bool z_is_up);

/* Each copies what it is given. An index is the count of that list before the call. */
gw_result gw_builder_warn(gw_builder *builder, const char *format, const char *name,
                          gw_error *error);
gw_result gw_builder_add_node(gw_builder *builder, const char *name, uint32_t parent,
                              gw_error *error);
/* Decides `has_color` from the colour. */
gw_result gw_builder_add_look(gw_builder *builder, gw_model_look look, gw_error *error);

/* With no `bytes`, `name` is a file's. If that is missing, it warns and gives GW_NO_INDEX. */
gw_result gw_builder_add_image(gw_builder *builder, const char *name, const void *bytes,
                               size_t size, uint32_t *index, gw_error *error);

/* Adds one mesh that holds a copy of `local` at each placement. Its indices must be in range. */
gw_result gw_builder_add_mesh(gw_builder *builder, const gw_model_mesh *local,
                              const gw_matrix *placements, size_t placement_count, gw_error *error);

/* Fills `model` and `details`. */
gw_result gw_builder_finish(gw_builder *builder, gw_error *error);

static inline bool gw_mesh_collides(const gw_model_mesh *mesh)
{
    return mesh->role == GW_MESH_SOLID || mesh->role == GW_MESH_COLLISION_ONLY;
}

#endif
