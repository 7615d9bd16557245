/* What the tests of the importer ask of a file. */
#ifndef TEST_IMPORT_CHECKS_H
#define TEST_IMPORT_CHECKS_H

#include "support/scratch.h"
#include "support/test.h"

#include <groundwork/import.h>
#include <string.h>

static inline gw_model *import(const char *path, const gw_import_params *params)
{
    gw_model *model = NULL;
    gw_error error;
    expect(gw_model_import(path, params, &model, &error) == GW_OK, "%s: %s", path, error.message);
    return model;
}

/* The file holds these triangles, corner for corner. */
static inline void assert_corners(const char *path, const gw_import_params *params,
                                  const gw_vec3 *corners, uint32_t triangle_count)
{
    gw_model *model = import(path, params);
    expect(model->triangle_count == triangle_count, "%s has %u triangles", path,
           model->triangle_count);
    for (uint32_t i = 0; i < 3 * triangle_count; i++) {
        gw_vec3 at = model->positions[model->indices[i]];
        expect(fabsf(at.x - corners[i].x) + fabsf(at.y - corners[i].y) +
                       fabsf(at.z - corners[i].z) <
                   1e-5f,
               "%s: corner %u is (%g, %g, %g)", path, i, at.x, at.y, at.z);
    }
    gw_model_destroy(model);
}

static inline void assert_not_imported(const char *path, gw_result code, const char *words)
{
    gw_model *model = NULL;
    gw_error error = {0};
    gw_result result = gw_model_import(path, NULL, &model, &error);
    expect(result == code && strstr(error.message, words), "%s gave %s, \"%s\", not \"%s\"", path,
           gw_result_name(result), error.message, words);
    assert_null(model);
}

#endif
