/* Describes an Assimp scene to the builder. */
#include "base/error.h"
#include "readers.h"

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct reader {
    gw_builder *builder;
    const struct aiScene *scene;
    uint32_t format;
    uint32_t *looks; /* For each material, one more than its look's index, or 0 until it is used. */
    gw_error *error;
} reader;

/* Assimp names an embedded picture "*" and its index, or by the file that it was made from. */
static const struct aiTexture *embedded_texture(const struct aiScene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        bool named = name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                                    : strcmp(texture->mFilename.data, name) == 0;
        /* With no height, it is a file's bytes. */
        if (named && texture->mHeight == 0) {
            return texture;
        }
    }
    return NULL;
}

static uint32_t wrap_of(enum aiTextureMapMode mode)
{
    return mode == aiTextureMapMode_Clamp    ? GW_WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? GW_WRAP_MIRROR
                                             : GW_WRAP_REPEAT;
}

static gw_result add_look(const reader *in, const struct aiMaterial *material)
{
    struct aiString name = {0}, file;
    aiGetMaterialString(material, AI_MATKEY_NAME, &name);
    struct aiColor4D color = {1, 1, 1, 1};
    aiGetMaterialColor(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    gw_model_look look = {
        .name = name.data, .color = {color.r, color.g, color.b}, .image = GW_NO_INDEX};
    enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (aiGetMaterialTexture(material, aiTextureType_DIFFUSE, 0, &file, NULL, NULL, NULL, NULL,
                             modes, NULL) == aiReturn_SUCCESS) {
        const struct aiTexture *embedded = embedded_texture(in->scene, file.data);
        GW_TRY(gw_builder_add_image(in->builder, file.data, embedded ? embedded->pcData : NULL,
                                    embedded ? embedded->mWidth : 0, &look.image, in->error));
        look.wrap[0] = wrap_of(modes[0]);
        look.wrap[1] = wrap_of(modes[1]);
        look.alpha_cutoff = aiGetMaterialTextureCount(material, aiTextureType_OPACITY) ? 0.5f : 0;
    }
    return gw_builder_add_look(in->builder, look, in->error);
}

/* One of Assimp's meshes in the builder's layout. From malloc. */
typedef struct arrays {
    uint32_t *indices;
    float *uvs;
    gw_vec3 *colors;
} arrays;

static float linear_from_srgb(float c)
{
    return c <= 0.04045f ? c / 12.92f : powf((c + 0.055f) / 1.055f, 2.4f);
}

static gw_result convert_mesh(const reader *in, const struct aiMesh *source, arrays *out,
                              gw_model_mesh *mesh)
{
    const struct aiVector3D *uvs = source->mTextureCoords[0];
    const struct aiColor4D *colors = source->mColors[0];
    mesh->indices = out->indices = calloc(source->mNumFaces, 3 * sizeof(uint32_t));
    mesh->uvs = out->uvs = uvs ? calloc(source->mNumVertices, 2 * sizeof(float)) : NULL;
    mesh->colors = out->colors = colors ? calloc(source->mNumVertices, sizeof(gw_vec3)) : NULL;
    if (!out->indices || (uvs && !out->uvs) || (colors && !out->colors)) {
        return gw_fail_memory(in->error);
    }
    for (unsigned i = 0; uvs && i < source->mNumVertices; i++) {
        out->uvs[2 * i] = uvs[i].x;
        out->uvs[2 * i + 1] = 1 - uvs[i].y;
    }
    for (unsigned i = 0; colors && i < source->mNumVertices; i++) {
        out->colors[i] = (gw_vec3){linear_from_srgb(colors[i].r), linear_from_srgb(colors[i].g),
                                   linear_from_srgb(colors[i].b)};
    }
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const struct aiFace *face = &source->mFaces[i];
        for (unsigned corner = 0; face->mNumIndices == 3 && corner < 3; corner++) {
            if (face->mIndices[corner] >= source->mNumVertices) {
                return gw_fail(in->error, GW_ERROR_CORRUPT, "path",
                               "is damaged at face %u of mesh \"%s\": it names no vertex", i,
                               mesh->name);
            }
            out->indices[3 * mesh->triangle_count + corner] = face->mIndices[corner];
        }
        mesh->triangle_count += face->mNumIndices == 3;
    }
    return GW_OK;
}

/*
 * Assimp gives the faces before an OBJ file's first `usemtl` the next material, or its library's
 * last. They keep that material's number, on which fingerprints depend, but not its name or look.
 */
static gw_result use_unassigned_look(const reader *in, uint32_t *look)
{
    gw_builder *builder = in->builder;
    builder->unassigned_numbered_as = *look;
    if (builder->unassigned_look == GW_NO_INDEX) {
        builder->unassigned_look = builder->looks.count;
        GW_TRY(add_look(in, in->scene->mMaterials[0]));
    }
    *look = builder->unassigned_look;
    return GW_OK;
}

static gw_result add_mesh(const reader *in, const struct aiMesh *source, const char *name,
                          bool unassigned, uint32_t node, const struct aiMatrix4x4 *transform)
{
    if (!source->mVertices || !(source->mPrimitiveTypes & aiPrimitiveType_TRIANGLE)) {
        return GW_OK;
    }
    uint32_t *look = &in->looks[source->mMaterialIndex];
    if (!*look) {
        GW_TRY(add_look(in, in->scene->mMaterials[source->mMaterialIndex]));
        *look = in->builder->looks.count;
    }
    gw_model_mesh mesh = {.name = name,
                          .positions = (const gw_vec3 *)source->mVertices,
                          .vertex_count = source->mNumVertices,
                          .look = *look - 1,
                          .node = node};
    if (unassigned) {
        GW_TRY(use_unassigned_look(in, &mesh.look));
    }
    gw_matrix placement;
    memcpy(&placement, transform, sizeof placement);
    arrays converted = {0};
    gw_result result = convert_mesh(in, source, &converted, &mesh);
    if (result == GW_OK) {
        result = gw_builder_add_mesh(in->builder, &mesh, &placement, 1, in->error);
    }
    free(converted.indices);
    free(converted.uvs);
    free(converted.colors);
    return result;
}

/* `transform` already includes the node's own. */
static gw_result add_node(const reader *in, const struct aiNode *node, uint32_t parent,
                          const struct aiMatrix4x4 *transform)
{
    /* Assimp makes up a name for the root. */
    struct aiString name = node->mName;
    char *separator = strchr(name.data, GW_OBJ_NAME_SEPARATOR);
    bool is_obj = in->format == GW_FORMAT_OBJ;
    const char *group = separator ? separator + 1 : "";
    char *unassigned = separator ? strchr(group, GW_OBJ_NAME_SEPARATOR) : NULL;
    if (unassigned) {
        *unassigned = 0;
    }
    if (separator) {
        *separator = 0;
    } else if (is_obj || (parent == GW_NO_INDEX && in->format == GW_FORMAT_FBX)) {
        name.data[0] = 0;
    }
    uint32_t index = in->builder->nodes.count;
    GW_TRY(gw_builder_add_node(in->builder, name.data, parent, in->error));
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = in->scene->mMeshes[node->mMeshes[i]];
        GW_TRY(add_mesh(in, mesh, is_obj ? group : mesh->mName.data, unassigned != NULL, index,
                        transform));
    }
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        struct aiMatrix4x4 child = *transform;
        aiMultiplyMatrix4(&child, &node->mChildren[i]->mTransformation);
        GW_TRY(add_node(in, node->mChildren[i], index, &child));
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
static struct aiMatrix4x4 root_transform(const reader *in)
{
    bool fbx = in->format == GW_FORMAT_FBX;
    gw_matrix root =
        gw_builder_root(in->builder, fbx ? scene_number(in->scene, "UnitScaleFactor", 1) / 100 : 1,
                        fbx && scene_number(in->scene, "UpAxis", 1) == 2);
    struct aiMatrix4x4 transform;
    memcpy(&transform, &root, sizeof transform);
    if (!fbx) {
        aiMultiplyMatrix4(&transform, &in->scene->mRootNode->mTransformation);
    }
    return transform;
}

gw_result gw_assimp_read(gw_builder *builder, const gw_bytes *file, gw_error *error)
{
    reader in = {.builder = builder, .format = gw_format_of(builder->path), .error = error};
    GW_TRY(gw_assimp_open(builder->path, file, &in.scene, error));
    in.looks = calloc(in.scene->mNumMaterials + 1, sizeof *in.looks);
    gw_result result = in.looks ? GW_OK : gw_fail_memory(error);
    if (in.looks && in.scene->mRootNode) {
        struct aiMatrix4x4 transform = root_transform(&in);
        result = add_node(&in, in.scene->mRootNode, GW_NO_INDEX, &transform);
    }
    free(in.looks);
    aiReleaseImport(in.scene);
    return result;
}
