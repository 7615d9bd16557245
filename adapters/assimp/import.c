#include "base/error.h"
#include "base/params.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <groundwork/import.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

GW_DEFINE_PARAMS(gw_import_params, GW_IMPORT_PARAMS)

/* A model with its arrays writable. `model` is first, so one pointer frees both. */
typedef struct builder {
    gw_model model;
    gw_vec3 *positions;
    uint32_t *indices;
    uint8_t *materials;
    gw_model_material palette[GW_MAX_MATERIALS];
} builder;

typedef struct totals {
    uint64_t vertices, triangles;
} totals;

static void count_node(const struct aiScene *scene, const struct aiNode *node, totals *total)
{
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        total->vertices += scene->mMeshes[node->mMeshes[i]]->mNumVertices;
        total->triangles += scene->mMeshes[node->mMeshes[i]]->mNumFaces;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        count_node(scene, node->mChildren[i], total);
    }
}

static void add_mesh(builder *out, const struct aiMesh *mesh, const struct aiMatrix4x4 *transform)
{
    uint32_t first = out->model.vertex_count;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        struct aiVector3D at = mesh->mVertices[i];
        aiTransformVecByMatrix4(&at, transform);
        out->positions[out->model.vertex_count++] = (gw_vec3){at.x, at.y, at.z};
    }
    bool mirrored = aiMatrix4Determinant(transform) < 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices != 3) {
            continue;
        }
        uint32_t triangle = out->model.triangle_count++;
        out->indices[3 * triangle] = first + face->mIndices[0];
        out->indices[3 * triangle + 1] = first + face->mIndices[mirrored ? 2 : 1];
        out->indices[3 * triangle + 2] = first + face->mIndices[mirrored ? 1 : 2];
        out->materials[triangle] =
            (uint8_t)(mesh->mMaterialIndex < GW_MAX_MATERIALS ? mesh->mMaterialIndex : 0);
    }
}

static void add_node(builder *out, const struct aiScene *scene, const struct aiNode *node,
                     struct aiMatrix4x4 transform)
{
    aiMultiplyMatrix4(&transform, &node->mTransformation);
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        add_mesh(out, scene->mMeshes[node->mMeshes[i]], &transform);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        add_node(out, scene, node->mChildren[i], transform);
    }
}

static gw_model_material read_material(const struct aiMaterial *material)
{
    gw_model_material read = {0};
    struct aiString name;
    if (aiGetMaterialString(material, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS) {
        snprintf(read.name, sizeof read.name, "%.63s", name.data);
    }
    struct aiColor4D color;
    if (aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color) == aiReturn_SUCCESS) {
        /* Assimp's grey, and glTF's white, stand in for a colour that the file does not give. */
        bool grey = color.r == color.g && color.g == color.b;
        read.has_color = !(grey && (color.r == 0.6f || color.r == 1.0f));
        read.color = (gw_vec3){color.r, color.g, color.b};
    }
    return read;
}

gw_result gw_model_import(const char *path, const gw_import_params *params, gw_model **model,
                          gw_error *error)
{
    GW_REQUIRE(path);
    GW_REQUIRE(model);
    gw_import_params whole;
    GW_TRY(gw_params_read(gw_import_params_table(), params, &whole, error));
    const struct aiScene *scene =
        aiImportFile(path, aiProcess_Triangulate | aiProcess_ValidateDataStructure);
    if (!scene) {
        return gw_fail(error, GW_ERROR_CORRUPT, "path", "cannot be read: %s", aiGetErrorString());
    }
    totals total = {0};
    count_node(scene, scene->mRootNode, &total);
    builder *out = calloc(1, sizeof *out);
    if (out) {
        out->model.positions = out->positions = calloc(total.vertices + 1, sizeof(gw_vec3));
        out->model.indices = out->indices = calloc(total.triangles + 1, 3 * sizeof(uint32_t));
        out->model.materials = out->materials = calloc(total.triangles + 1, 1);
        out->model.palette = out->palette;
    }
    if (!out || !out->positions || !out->indices || !out->materials) {
        aiReleaseImport(scene);
        gw_model_destroy((gw_model *)out);
        return gw_fail_memory(error);
    }
    float s = whole.scale;
    struct aiMatrix4x4 y_up = {s, 0, 0, 0, 0, s, 0, 0, 0, 0, s, 0, 0, 0, 0, 1};
    struct aiMatrix4x4 z_up = {s, 0, 0, 0, 0, 0, s, 0, 0, -s, 0, 0, 0, 0, 0, 1};
    add_node(out, scene, scene->mRootNode, whole.up == GW_UP_Z ? z_up : y_up);
    for (unsigned i = 0; i < scene->mNumMaterials && i < GW_MAX_MATERIALS; i++) {
        out->palette[out->model.material_count++] = read_material(scene->mMaterials[i]);
    }
    aiReleaseImport(scene);
    *model = &out->model;
    return GW_OK;
}

void gw_model_destroy(gw_model *model)
{
    builder *built = (builder *)model;
    if (built) {
        free(built->positions);
        free(built->indices);
        free(built->materials);
        free(built);
    }
}
