/* The parameters that a scene gives, as some of the rows of a table. */
#include "scene/schema.h"

#include <string.h>

struct field field_of_row(const gw_param_table *table, uint32_t row)
{
    const gw_param_info *info = &table->params[row];
    return (struct field){.key = info->name,
                          .type = info->kind,
                          .offset = info->offset,
                          .takes = UINT32_MAX,
                          .min = info->min,
                          .max = info->max,
                          .choices = info->choices};
}

size_t field_size(const struct field *field)
{
    switch (field->type) {
    case FIELD_VEC3:
    case FIELD_COLOR:
    case FIELD_SIZE:
        return sizeof(gw_vec3);
    case FIELD_SECONDS:
        return sizeof(double);
    case FIELD_NAME:
        return SCENE_NAME_SIZE;
    case FIELD_NAMES:
    case FIELD_PATH:
        return sizeof(char *);
    default:
        return sizeof(uint32_t);
    }
}

bool scene_params_gives(const struct scene_params *params, uint32_t row)
{
    return params->given[row / 32] >> row % 32 & 1;
}

bool scene_params_gives_any(const struct scene_params *params)
{
    static const struct scene_params none;
    return memcmp(params->given, none.given, sizeof none.given) != 0;
}

void scene_params_mark(struct scene_params *params, uint32_t row)
{
    params->given[row / 32] |= 1u << row % 32;
}

void scene_params_apply(const struct scene_params *params, const gw_param_table *table, void *whole)
{
    for (uint32_t row = 0; row < table->count; row++) {
        if (scene_params_gives(params, row)) {
            struct field field = field_of_row(table, row);
            memcpy((char *)whole + field.offset, (const char *)params->words + field.offset,
                   field_size(&field));
        }
    }
}

void scene_params_differ(struct scene_params *params, const gw_param_table *table,
                         const void *whole, const void *base)
{
    *params = (struct scene_params){0};
    for (uint32_t row = 0; row < table->count; row++) {
        struct field field = field_of_row(table, row);
        const char *value = (const char *)whole + field.offset;
        const char *other = (const char *)(base ? base : table->defaults) + field.offset;
        if (memcmp(value, other, field_size(&field)) != 0) {
            memcpy((char *)params->words + field.offset, value, field_size(&field));
            scene_params_mark(params, row);
        }
    }
}
