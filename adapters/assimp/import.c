#include "base/error.h"
#include "base/params.h"
#include "readers.h"

#include <stdlib.h>

GW_DEFINE_PARAMS(gw_import_params, GW_IMPORT_PARAMS)

static gw_result check_choices(const gw_import_choices *choices, gw_error *error)
{
    for (uint32_t i = 0; i < choices->rule_count; i++) {
        if (!choices->rules || !choices->rules[i].pattern ||
            choices->rules[i].role > GW_MESH_NAVMESH) {
            return gw_fail(error, GW_ERROR_INVALID, "rules",
                           "needs a pattern and a gw_mesh_role at index %u", i);
        }
    }
    for (uint32_t i = 0; i < choices->material_count; i++) {
        if (!choices->materials || !choices->materials[i]) {
            return gw_fail(error, GW_ERROR_INVALID, "materials", "needs a name at index %u", i);
        }
    }
    return GW_OK;
}

static gw_result read_gltf(gw_builder *builder, const gw_bytes *file, gw_error *error)
{
    gw_gltf_source source = {0};
    gw_result result = gw_gltf_prepare(builder->path, file, &source, error);
    if (result == GW_OK) {
        result = source.json ? gw_gltf_read(builder, &source, error)
                             : gw_assimp_read(builder, file, error);
    }
    gw_gltf_source_free(&source);
    return result;
}

static gw_result read_level(gw_builder *builder, gw_bytes *file, gw_error *error)
{
    uint32_t format = gw_format_of(builder->path);
    GW_TRY(gw_read_file(builder->path, file, error));
    GW_TRY(gw_format_check(file, format, error));
    if (format == GW_FORMAT_GLTF || format == GW_FORMAT_GLB) {
        return read_gltf(builder, file, error);
    }
    if (format == GW_FORMAT_OBJ) {
        GW_TRY(gw_obj_normalise(file, error));
    }
    return gw_assimp_read(builder, file, error);
}

gw_result gw_model_import_with(const char *path, const gw_import_params *params,
                               const gw_import_choices *choices, gw_model **model, gw_error *error)
{
    GW_REQUIRE(path);
    GW_REQUIRE(model);
    gw_import_params whole;
    GW_TRY(gw_params_read(gw_import_params_table(), params, &whole, error));
    gw_import_choices chosen = choices ? *choices : (gw_import_choices){0};
    GW_TRY(check_choices(&chosen, error));
    gw_builder *builder = gw_builder_create(path, &whole, &chosen);
    if (!builder) {
        return gw_fail_memory(error);
    }
    gw_bytes file = {0};
    gw_result result = read_level(builder, &file, error);
    free(file.at);
    if (result == GW_OK) {
        result = gw_builder_finish(builder, error);
    }
    if (result == GW_OK) {
        *model = &builder->model;
    } else {
        gw_builder_destroy(builder);
    }
    return result;
}

gw_result gw_model_import(const char *path, const gw_import_params *params, gw_model **model,
                          gw_error *error)
{
    return gw_model_import_with(path, params, NULL, model, error);
}

const gw_model_details *gw_model_get_details(const gw_model *model)
{
    return model ? &((const gw_builder *)model)->details : NULL;
}

void gw_model_destroy(gw_model *model)
{
    gw_builder_destroy((gw_builder *)model);
}
