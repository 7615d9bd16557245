#include "base/params.h"

#include "base/error.h"

#include <groundwork/config.h>
#include <string.h>

GW_DEFINE_PARAMS(gw_config, GW_CONFIG)

#define WORD ((uint32_t)sizeof(uint32_t))

static uint32_t word_at(const void *params, uint32_t offset)
{
    uint32_t word;
    memcpy(&word, (const char *)params + offset, sizeof word);
    return word;
}

static uint32_t words_of(const gw_param_info *info)
{
    return info->kind == GW_PARAM_VEC3 || info->kind == GW_PARAM_COLOR ? 3 : 1;
}

/* Any size at which a field ends is that of some version of the struct. */
static gw_result check_size(const gw_param_table *table, uint32_t size, gw_error *error)
{
    for (uint32_t i = table->count; i-- > 0;) {
        if (size == table->params[i].offset + words_of(&table->params[i]) * WORD) {
            return GW_OK;
        }
    }
    return gw_fail(error, GW_ERROR_INVALID, "size",
                   "is %u, and this library's %s has %u bytes; start from its defaults", size,
                   table->name, table->size);
}

static gw_result check_field(const gw_param_info *info, const void *params, gw_error *error)
{
    if (info->kind == GW_PARAM_FLOAT || words_of(info) == 3) {
        for (uint32_t i = 0; i < words_of(info); i++) {
            float value;
            memcpy(&value, (const char *)params + info->offset + i * WORD, sizeof value);
            GW_TRY(gw_check_range(value, (float)info->min, (float)info->max, info->name, error));
        }
        return GW_OK;
    }
    uint32_t value = word_at(params, info->offset);
    if (value >= info->min && value <= info->max) {
        return GW_OK;
    }
    return gw_fail(error, GW_ERROR_INVALID, info->name, "is %u; it must be from %g to %g", value,
                   info->min, info->max);
}

gw_result gw_params_check(const gw_param_table *table, const void *params, gw_error *error)
{
    GW_REQUIRE(table);
    if (!params) {
        return GW_OK;
    }
    uint32_t size = word_at(params, 0);
    GW_TRY(check_size(table, size, error));
    for (uint32_t i = 0; i < table->count && table->params[i].offset < size; i++) {
        GW_TRY(check_field(&table->params[i], params, error));
    }
    return GW_OK;
}

gw_result gw_params_init(const gw_param_table *table, void *params, uint32_t size, gw_error *error)
{
    GW_REQUIRE(table);
    GW_REQUIRE(params);
    GW_TRY(check_size(table, size, error));
    memcpy(params, table->defaults, size);
    memcpy(params, &size, sizeof size);
    return GW_OK;
}

gw_result gw_params_read(const gw_param_table *table, const void *given, void *whole,
                         gw_error *error)
{
    GW_TRY(gw_params_check(table, given, error));
    uint32_t size = given ? word_at(given, 0) : 0;
    if (given) {
        memmove(whole, given, size);
    }
    memcpy((char *)whole + size, (const char *)table->defaults + size, table->size - size);
    memcpy(whole, &table->size, sizeof table->size);
    return GW_OK;
}

gw_result gw_params_write(const gw_param_table *table, const void *whole, void *given,
                          gw_error *error)
{
    if (!given) {
        return gw_fail(error, GW_ERROR_INVALID, "params", "is NULL");
    }
    uint32_t size = word_at(given, 0);
    GW_TRY(check_size(table, size, error));
    memcpy((char *)given + WORD, (const char *)whole + WORD, size - WORD);
    return GW_OK;
}
