#include "base/error.h"
#include "base/params.h"
#include "source.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

GW_DEFINE_PARAMS(gw_import_params, GW_IMPORT_PARAMS)

/* A model with its arrays writable. `model` is first, so one pointer names both. */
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

static bool has_triangles(const struct aiMesh *mesh)
{
    return mesh->mVertices && (mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE);
}

static void count_node(const struct aiScene *scene, const struct aiNode *node, totals *total)
{
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[node->mMeshes[i]];
        total->vertices += has_triangles(mesh) ? mesh->mNumVertices : 0;
        total->triangles += has_triangles(mesh) ? mesh->mNumFaces : 0;
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        count_node(scene, node->mChildren[i], total);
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
        bool stand_in = grey && (color.r == 0.6f || color.r == 1.0f);
        read.has_color = !stand_in && isfinite(color.r + color.g + color.b);
        read.color = read.has_color ? (gw_vec3){color.r, color.g, color.b} : (gw_vec3){0};
    }
    return read;
}

/* Materials are numbered as they are first used, and those past the last number share it. */
static uint8_t material_number(builder *out, const struct aiMaterial *material)
{
    gw_model_material read = read_material(material);
    uint32_t number = 0;
    while (number < out->model.material_count &&
           memcmp(&out->palette[number], &read, sizeof read) != 0) {
        number++;
    }
    if (number == GW_MAX_MATERIALS) {
        return GW_MAX_MATERIALS - 1;
    }
    if (number == out->model.material_count) {
        out->palette[out->model.material_count++] = read;
    }
    return (uint8_t)number;
}

static gw_result add_vertices(builder *out, const struct aiMesh *mesh,
                              const struct aiMatrix4x4 *transform, gw_error *error)
{
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {

        struct aiVector3D at = mesh->mVertices[i];
        aiTransformVecByMatrix4(&at, transform);
        if (!isfinite(at.x) || !isfinite(at.y) || !isfinite(at.z)) {
            return gw_fail(error, GW_ERROR_CORRUPT, "path",
                           "has NaN or infinity at vertex %u of mesh \"%s\"", i, mesh->mName.data);
        }
        if (fabsf(at.x) > GW_MAX_COORDINATE || fabsf(at.y) > GW_MAX_COORDINATE ||
            fabsf(at.z) > GW_MAX_COORDINATE) {
            return gw_fail(error, GW_ERROR_LIMIT, "path",
                           "has a vertex at (%g, %g, %g), past the limit of %g m from the origin: "
                           "if the file is not in metres, give its scale",
                           (double)at.x, (double)at.y, (double)at.z, (double)GW_MAX_COORDINATE);
        }
        /* Adding zero turns -0 into 0, so that equal levels have equal bits. */
        out->positions[out->model.vertex_count++] = (gw_vec3){at.x + 0, at.y + 0, at.z + 0};
    }
    return GW_OK;
}

static gw_result add_mesh(builder *out, const struct aiScene *scene, const struct aiMesh *mesh,
                          const struct aiMatrix4x4 *transform, gw_error *error)
{
    uint32_t first = out->model.vertex_count;
    GW_TRY(add_vertices(out, mesh, transform, error));
    uint8_t material = material_number(out, scene->mMaterials[mesh->mMaterialIndex]);
    bool mirrored = aiMatrix4Determinant(transform) < 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices != 3) {
            continue;
        }
        uint32_t triangle = out->model.triangle_count++;
        out->materials[triangle] = material;
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t index = face->mIndices[mirrored ? (3 - corner) % 3 : corner];
            if (index >= mesh->mNumVertices) {
                return gw_fail(error, GW_ERROR_CORRUPT, "path",
                               "is damaged at face %u of mesh \"%s\": it names no vertex", i,
                               mesh->mName.data);
            }
            out->indices[3 * triangle + corner] = first + index;
        }
    }
    return GW_OK;
}

/* `transform` already includes the node's own. */
static gw_result add_node(builder *out, const struct aiScene *scene, const struct aiNode *node,
                          const struct aiMatrix4x4 *transform, gw_error *error)
{
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = scene->mMeshes[node->mMeshes[i]];
        if (has_triangles(mesh)) {
            GW_TRY(add_mesh(out, scene, mesh, transform, error));
        }
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        struct aiMatrix4x4 child = *transform;
        aiMultiplyMatrix4(&child, &node->mChildren[i]->mTransformation);
        GW_TRY(add_node(out, scene, node->mChildren[i], &child, error));
    }
    return GW_OK;
}

static float scene_number(const struct aiScene *scene, const char *key, float otherwise)
{
    const struct aiMetadata *data = scene->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &data->mValues[i];
        if (strcmp(data->mKeys[i].data, key) == 0) {
            return entry->mType == AI_INT32    ? (float)*(const int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? *(const float *)entry->mData
                   : entry->mType == AI_DOUBLE ? (float)*(const double *)entry->mData
                                               : otherwise;
        }
    }
    return otherwise;
}

/*
 * An FBX file states its unit, in centimetres, and its up axis. Its root has no transform but what
 * some versions of Assimp make of those two, so that one is left out.
 */
static struct aiMatrix4x4 root_transform(const struct aiScene *scene, uint32_t format,
                                         const gw_import_params *params)
{
    bool fbx = format == GW_SOURCE_FBX;
    float s = params->scale * (fbx ? scene_number(scene, "UnitScaleFactor", 1) / 100 : 1);
    struct aiMatrix4x4 transform = {s, 0, 0, 0, 0, s, 0, 0, 0, 0, s, 0, 0, 0, 0, 1};
    if (params->up == GW_UP_Z || (fbx && scene_number(scene, "UpAxis", 1) == 2)) {
        transform = (struct aiMatrix4x4){s, 0, 0, 0, 0, 0, s, 0, 0, -s, 0, 0, 0, 0, 0, 1};
    }
    if (!fbx) {
        aiMultiplyMatrix4(&transform, &scene->mRootNode->mTransformation);
    }
    return transform;
}

static gw_result flatten(builder *out, const struct aiScene *scene, uint32_t format,
                         const gw_import_params *params, gw_error *error)
{
    totals total = {0};
    if (scene->mRootNode) {
        count_node(scene, scene->mRootNode, &total);
    }
    if (!total.triangles || !total.vertices) {
        return gw_fail(error, GW_ERROR_CORRUPT, "path", "has no triangles");
    }
    if (total.triangles > GW_MAX_TRIANGLES || total.vertices > 3 * GW_MAX_TRIANGLES) {
        return gw_fail_triangle_limit(error);
    }
    out->model.positions = out->positions = calloc(total.vertices, sizeof(gw_vec3));
    out->model.indices = out->indices = calloc(total.triangles, 3 * sizeof(uint32_t));
    out->model.materials = out->materials = calloc(total.triangles, 1);
    out->model.palette = out->palette;
    if (!out->positions || !out->indices || !out->materials) {
        return gw_fail_memory(error);
    }
    struct aiMatrix4x4 transform = root_transform(scene, format, params);
    return add_node(out, scene, scene->mRootNode, &transform, error);
}

gw_result gw_model_import(const char *path, const gw_import_params *params, gw_model **model,
                          gw_error *error)
{
    GW_REQUIRE(path);
    GW_REQUIRE(model);
    gw_import_params whole;
    GW_TRY(gw_params_read(gw_import_params_table(), params, &whole, error));
    const struct aiScene *scene;
    uint32_t format;
    GW_TRY(gw_source_import(path, &scene, &format, error));
    builder *out = calloc(1, sizeof *out);
    gw_result result = out ? flatten(out, scene, format, &whole, error) : gw_fail_memory(error);
    aiReleaseImport(scene);
    if (result == GW_OK) {
        *model = &out->model;
    } else {
        gw_model_destroy((gw_model *)out);
    }
    return result;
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
