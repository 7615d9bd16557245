#include "materials.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

enum {
    SHARED_NUMBER = GW_MAX_MATERIALS - 1
};

static const gw_model_look *look_of(const gw_builder *builder, const gw_model_mesh *mesh)
{
    bool unassigned = mesh->look == builder->unassigned_look;
    return (const gw_model_look *)builder->looks.items +
           (unassigned ? builder->unassigned_numbered_as : mesh->look);
}

static bool is_wanted(const gw_builder *builder, const gw_model_look *look)
{
    for (uint32_t i = 0; i < builder->choices.material_count; i++) {
        if (strncmp(builder->choices.materials[i], look->name, sizeof builder->palette->name - 1) ==
            0) {
            return true;
        }
    }
    return false;
}

/* Adds it to the palette if it is new. GW_MAX_MATERIALS when there is no room. */
static uint32_t number_of(gw_builder *builder, const gw_model_look *look)
{
    gw_model_material material = {.has_color = look->has_color};
    material.color = look->has_color ? look->color : (gw_vec3){0};
    snprintf(material.name, sizeof material.name, "%.63s", look->name);
    uint32_t number = 0;
    while (number < builder->model.material_count &&
           memcmp(&builder->palette[number], &material, sizeof material) != 0) {
        number++;
    }
    if (number == builder->model.material_count && number < GW_MAX_MATERIALS) {
        builder->palette[builder->model.material_count++] = material;
    }
    return number;
}

/* Returns whether a wanted material has to share its number. */
static bool number_in_order(gw_builder *builder, uint8_t *numbers)
{
    bool overflows = false, wanted_is_last = false;
    const gw_model_mesh *meshes = builder->meshes.items;
    for (const gw_model_mesh *mesh = meshes; mesh < meshes + builder->meshes.count; mesh++) {
        if (gw_mesh_collides(mesh)) {
            uint32_t number = number_of(builder, look_of(builder, mesh));
            overflows |= number == GW_MAX_MATERIALS;
            wanted_is_last |= number >= SHARED_NUMBER && is_wanted(builder, look_of(builder, mesh));
            memset(numbers, number < SHARED_NUMBER ? (int)number : SHARED_NUMBER,
                   mesh->triangle_count);
            numbers += mesh->triangle_count;
        }
    }
    return overflows && wanted_is_last;
}

gw_result gw_number_materials(gw_builder *builder, uint8_t *numbers, gw_error *error)
{
    builder->model.palette = builder->palette;
    builder->model.materials = numbers;
    if (!number_in_order(builder, numbers)) {
        return GW_OK;
    }
    builder->model.material_count = 0;
    const gw_model_mesh *meshes = builder->meshes.items;
    for (const gw_model_mesh *mesh = meshes; mesh < meshes + builder->meshes.count; mesh++) {
        if (gw_mesh_collides(mesh) && is_wanted(builder, look_of(builder, mesh))) {
            number_of(builder, look_of(builder, mesh));
        }
    }
    if (number_in_order(builder, numbers)) {
        return gw_fail(error, GW_ERROR_LIMIT, "path",
                       "has more materials that are named than the limit of %u",
                       (uint32_t)SHARED_NUMBER);
    }
    return GW_OK;
}
