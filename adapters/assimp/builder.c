#include "builder.h"

#include "base/error.h"
#include "materials.h"
#include "readers.h"

#include <assimp/cimport.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WARNINGS = 32,
    MAX_NODES = 4000000 /* A small file can describe endless ones, by sharing children. */
};

static bool append(gw_list *list, const void *item, size_t size)
{
    if (list->count == list->capacity) {
        uint32_t capacity = 2 * list->capacity + 16;
        void *items = realloc(list->items, capacity * size);
        if (!items) {
            return false;
        }
        *list = (gw_list){items, list->count, capacity};
    }
    memcpy((char *)list->items + list->count++ * size, item, size);
    return true;
}

void *gw_builder_allocate(gw_builder *builder, size_t count, size_t size)
{
    void *block = calloc(count ? count : 1, size);
    if (block && !append(&builder->blocks, &block, sizeof block)) {
        free(block);
        return NULL;
    }
    return block;
}

static void *keep(gw_builder *builder, const void *bytes, size_t size)
{
    void *copy = gw_builder_allocate(builder, size, 1);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static const char *keep_text(gw_builder *builder, const char *text)
{
    return *text ? keep(builder, text, strlen(text) + 1) : "";
}

gw_builder *gw_builder_create(const char *path, const gw_import_params *params,
                              const gw_import_choices *choices)
{
    gw_builder *builder = calloc(1, sizeof *builder);
    if (!builder) {
        return NULL;
    }
    builder->path = path;
    builder->unassigned_look = GW_NO_INDEX;
    builder->params = *params;
    builder->choices = *choices;
    builder->rule_matched = gw_builder_allocate(builder, choices->rule_count, sizeof(bool));
    if (!builder->rule_matched) {
        gw_builder_destroy(builder);
        return NULL;
    }
    return builder;
}

void gw_builder_destroy(gw_builder *builder)
{
    if (!builder) {
        return;
    }
    for (uint32_t i = 0; i < builder->blocks.count; i++) {
        free(((void **)builder->blocks.items)[i]);
    }
    free(builder->blocks.items);
    free(builder->meshes.items);
    free(builder->nodes.items);
    free(builder->looks.items);
    free(builder->images.items);
    free(builder->warnings.items);
    free(builder);
}

gw_matrix gw_builder_root(const gw_builder *builder, float unit, bool z_is_up)
{
    float s = builder->params.scale * unit;
    return builder->params.up == GW_UP_Z || z_is_up
               ? (gw_matrix){{{s, 0, 0, 0}, {0, 0, s, 0}, {0, -s, 0, 0}, {0, 0, 0, 1}}}
               : (gw_matrix){{{s, 0, 0, 0}, {0, s, 0, 0}, {0, 0, s, 0}, {0, 0, 0, 1}}};
}

gw_result gw_builder_warn(gw_builder *builder, const char *format, const char *name,
                          gw_error *error)
{
    char text[320];
    snprintf(text, sizeof text, format, name);
    const char *const *given = builder->warnings.items;
    bool wanted = builder->warnings.count < MAX_WARNINGS;
    for (uint32_t i = 0; wanted && i < builder->warnings.count; i++) {
        wanted = strcmp(given[i], text) != 0;
    }
    if (!wanted) {
        return GW_OK;
    }
    const char *kept = keep_text(builder, text);
    return kept && append(&builder->warnings, &kept, sizeof kept) ? GW_OK : gw_fail_memory(error);
}

gw_result gw_builder_add_node(gw_builder *builder, const char *name, uint32_t parent,
                              gw_error *error)
{
    if (builder->nodes.count == MAX_NODES) {
        return gw_fail(error, GW_ERROR_LIMIT, "path", "has more than the limit of %u nodes",
                       (uint32_t)MAX_NODES);
    }
    gw_model_node node = {.name = keep_text(builder, name), .parent = parent};
    return node.name && append(&builder->nodes, &node, sizeof node) ? GW_OK : gw_fail_memory(error);
}

gw_result gw_builder_add_look(gw_builder *builder, gw_model_look look, gw_error *error)
{
    /* Assimp's grey, and glTF's white, stand for a colour that the file does not give. */
    gw_vec3 c = look.color;
    bool is_default = c.x == c.y && c.y == c.z && (c.x == 0.6f || c.x == 1.0f);
    look.has_color = !is_default && isfinite(c.x + c.y + c.z);
    look.color = look.has_color ? c : (gw_vec3){1, 1, 1};
    look.name = keep_text(builder, look.name);
    return look.name && append(&builder->looks, &look, sizeof look) ? GW_OK : gw_fail_memory(error);
}

gw_result gw_builder_add_image(gw_builder *builder, const char *name, const void *bytes,
                               size_t size, uint32_t *index, gw_error *error)
{
    const gw_model_image *images = builder->images.items;
    for (*index = 0; *index < builder->images.count; ++*index) {
        if (strcmp(images[*index].name, name) == 0) {
            return GW_OK;
        }
    }
    gw_model_image image = {.name = keep_text(builder, name), .size = (uint32_t)size};
    if (bytes) {
        image.bytes = keep(builder, bytes, size);
    } else {
        char *path = gw_find_file(builder->path, name);
        if (!path) {
            *index = GW_NO_INDEX;
            return gw_builder_warn(builder, "lacks its texture %s, and is drawn without it", name,
                                   error);
        }
        image.path = keep_text(builder, path);
        free(path);
    }
    bool kept = image.name && (image.bytes || image.path);
    return kept && append(&builder->images, &image, sizeof image) ? GW_OK : gw_fail_memory(error);
}

static bool mesh_matches(const gw_builder *builder, const gw_model_mesh *mesh, const char *pattern)
{
    const gw_model_look *looks = builder->looks.items;
    const gw_model_node *nodes = builder->nodes.items;
    bool matches = gw_pattern_matches(pattern, mesh->name) ||
                   gw_pattern_matches(pattern, looks[mesh->look].name);
    for (uint32_t node = mesh->node; !matches && node != GW_NO_INDEX; node = nodes[node].parent) {
        matches = gw_pattern_matches(pattern, nodes[node].name);
    }
    return matches;
}

static uint32_t choose_role(gw_builder *builder, const gw_model_mesh *mesh)
{
    uint32_t role = GW_MESH_SOLID;
    for (uint32_t i = builder->choices.rule_count; i-- > 0;) {
        if (mesh_matches(builder, mesh, builder->choices.rules[i].pattern)) {
            builder->rule_matched[i] = true;
            role = builder->choices.rules[i].role;
        }
    }
    return role;
}

static gw_result place_vertices(const gw_model_mesh *local, const struct aiMatrix4x4 *placement,
                                gw_vec3 *placed, gw_error *error)
{
    for (uint32_t i = 0; i < local->vertex_count; i++) {
        struct aiVector3D at = {local->positions[i].x, local->positions[i].y,
                                local->positions[i].z};
        aiTransformVecByMatrix4(&at, placement);
        if (!isfinite(at.x) || !isfinite(at.y) || !isfinite(at.z)) {
            return gw_fail(error, GW_ERROR_CORRUPT, "path",
                           "has NaN or infinity at vertex %u of mesh \"%s\"", i, local->name);
        }
        if (fabsf(at.x) > GW_MAX_COORDINATE || fabsf(at.y) > GW_MAX_COORDINATE ||
            fabsf(at.z) > GW_MAX_COORDINATE) {
            return gw_fail(error, GW_ERROR_LIMIT, "path",
                           "has a vertex at (%g, %g, %g), past the limit of %g m from the origin: "
                           "if the file is not in metres, give its scale",
                           (double)at.x, (double)at.y, (double)at.z, (double)GW_MAX_COORDINATE);
        }
        /* Adding zero turns -0 into 0, so that equal levels have equal bits. */
        placed[i] = (gw_vec3){at.x + 0, at.y + 0, at.z + 0};
    }
    return GW_OK;
}

/* `times` copies of an optional array. Clears `whole` when out of memory. */
static const void *repeat(gw_builder *builder, const void *items, size_t size, size_t times,
                          bool *whole)
{
    char *copies = items ? gw_builder_allocate(builder, times, size) : NULL;
    for (size_t i = 0; copies && i < times; i++) {
        memcpy(copies + i * size, items, size);
    }
    *whole = *whole && (copies || !items);
    return copies;
}

static gw_result place_copies(gw_builder *builder, const gw_model_mesh *local,
                              const gw_matrix *placements, size_t count, gw_model_mesh *mesh,
                              gw_error *error)
{
    gw_vec3 *positions = gw_builder_allocate(builder, mesh->vertex_count, sizeof *positions);
    uint32_t *indices = gw_builder_allocate(builder, mesh->triangle_count, 3 * sizeof *indices);
    bool whole = true;
    mesh->positions = positions;
    mesh->indices = indices;
    mesh->uvs = repeat(builder, local->uvs, 2 * sizeof(float) * local->vertex_count, count, &whole);
    mesh->colors =
        repeat(builder, local->colors, sizeof(gw_vec3) * local->vertex_count, count, &whole);
    if (!whole || !positions || !indices) {
        return gw_fail_memory(error);
    }
    for (uint32_t copy = 0; copy < count; copy++) {
        struct aiMatrix4x4 placement;
        memcpy(&placement, &placements[copy], sizeof placement);
        uint32_t first = copy * local->vertex_count;
        GW_TRY(place_vertices(local, &placement, positions + first, error));
        bool mirrored = aiMatrix4Determinant(&placement) < 0;
        for (uint32_t i = 0; i < local->triangle_count; i++) {
            for (uint32_t corner = 0; corner < 3; corner++) {
                *indices++ = first + local->indices[3 * i + (mirrored ? (3 - corner) % 3 : corner)];
            }
        }
    }
    return GW_OK;
}

gw_result gw_builder_add_mesh(gw_builder *builder, const gw_model_mesh *local,
                              const gw_matrix *placements, size_t placement_count, gw_error *error)
{
    uint64_t vertices = (uint64_t)local->vertex_count * placement_count;
    uint64_t triangles = (uint64_t)local->triangle_count * placement_count;
    if (!triangles) {
        return GW_OK;
    }
    gw_model_mesh mesh = {.name = keep_text(builder, local->name),
                          .triangle_count = (uint32_t)triangles,
                          .look = local->look,
                          .node = local->node,
                          .role = choose_role(builder, local)};
    if (mesh.role != GW_MESH_IGNORED) {
        builder->vertex_count += vertices;
        builder->triangle_count += triangles;
        if (builder->triangle_count > GW_MAX_TRIANGLES ||
            builder->vertex_count > 3 * GW_MAX_TRIANGLES) {
            return gw_fail_triangle_limit(error);
        }
        mesh.vertex_count = (uint32_t)vertices;
        GW_TRY(place_copies(builder, local, placements, placement_count, &mesh, error));
    }
    return mesh.name && append(&builder->meshes, &mesh, sizeof mesh) ? GW_OK
                                                                     : gw_fail_memory(error);
}

static gw_result join_solid_meshes(gw_builder *builder, gw_error *error)
{
    gw_model *model = &builder->model;
    gw_vec3 *positions = gw_builder_allocate(builder, builder->vertex_count, sizeof *positions);
    uint32_t *indices = gw_builder_allocate(builder, builder->triangle_count, 3 * sizeof *indices);
    if (!positions || !indices) {
        return gw_fail_memory(error);
    }
    model->positions = positions;
    model->indices = indices;
    const gw_model_mesh *meshes = builder->meshes.items;
    for (const gw_model_mesh *mesh = meshes; mesh < meshes + builder->meshes.count; mesh++) {
        if (gw_mesh_collides(mesh)) {
            memcpy(positions + model->vertex_count, mesh->positions,
                   mesh->vertex_count * sizeof *positions);
            for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
                *indices++ = model->vertex_count + mesh->indices[i];
            }
            model->vertex_count += mesh->vertex_count;
            model->triangle_count += mesh->triangle_count;
        }
    }
    return model->triangle_count
               ? GW_OK
               : gw_fail(error, GW_ERROR_NOT_FOUND, "path",
                         "has nothing solid left: the patterns match all of its triangles");
}

gw_result gw_builder_finish(gw_builder *builder, gw_error *error)
{
    if (!builder->meshes.count) {
        return gw_fail(error, GW_ERROR_CORRUPT, "path", "has no triangles");
    }
    GW_TRY(join_solid_meshes(builder, error));
    uint8_t *numbers = gw_builder_allocate(builder, builder->model.triangle_count, 1);
    if (!numbers) {
        return gw_fail_memory(error);
    }
    GW_TRY(gw_number_materials(builder, numbers, error));
    for (uint32_t i = 0; i < builder->choices.rule_count; i++) {
        if (!builder->rule_matched[i]) {
            GW_TRY(gw_builder_warn(builder, "has no material, object or node that matches \"%s\"",
                                   builder->choices.rules[i].pattern, error));
        }
    }
    builder->details = (gw_model_details){.meshes = builder->meshes.items,
                                          .nodes = builder->nodes.items,
                                          .looks = builder->looks.items,
                                          .images = builder->images.items,
                                          .warnings = builder->warnings.items,
                                          .mesh_count = builder->meshes.count,
                                          .node_count = builder->nodes.count,
                                          .look_count = builder->looks.count,
                                          .image_count = builder->images.count,
                                          .warning_count = builder->warnings.count};
    return GW_OK;
}
