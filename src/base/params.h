/* Defining a parameter table from its list of rows, and reading a caller's struct through it. */
#ifndef GW_BASE_PARAMS_H
#define GW_BASE_PARAMS_H

#include <groundwork/params.h>

/* clang-format off */
/* GW_NO_HELP leaves the help lines, units and choices out of a build in which size matters. */
#ifdef GW_NO_HELP
#define GW_PARAM_HELP(help) ""
#else
#define GW_PARAM_HELP(help) help
#endif

#define GW_PARAM_UNIT_FLOAT(unit) GW_PARAM_HELP(unit), ""
#define GW_PARAM_UNIT_UINT(unit) GW_PARAM_HELP(unit), ""
#define GW_PARAM_UNIT_FLAG(unit) GW_PARAM_HELP(unit), ""
#define GW_PARAM_UNIT_ENUM(choices) "", GW_PARAM_HELP(choices)
#define GW_PARAM_UNIT_MASK(unit) GW_PARAM_HELP(unit), ""
#define GW_PARAM_UNIT_VEC3(unit) GW_PARAM_HELP(unit), ""
#define GW_PARAM_UNIT_COLOR(unit) GW_PARAM_HELP(unit), ""

#define GW_PARAM_INFO(kind, name, value, min, max, unit, help) \
    {#name, GW_PARAM_UNIT_##kind(unit), GW_PARAM_HELP(help), GW_PARAM_##kind, \
     (uint32_t)offsetof(described, name), (double)(min), (double)(max)},

/* Defines `<type>_table`. */
#define GW_DEFINE_PARAMS(type, LIST) \
    const gw_param_table *type##_table(void) \
    { \
        typedef type described; \
        static const gw_param_info params[] = {LIST(GW_PARAM_INFO)}; \
        static const described defaults = GW_PARAMS_DEFAULT(type, LIST); \
        static const gw_param_table table = {#type, params, &defaults, \
                                             sizeof params / sizeof *params, sizeof defaults}; \
        return &table; \
    }
/* clang-format on */

/* Checks `given` (NULL, or perhaps an older, shorter struct) and copies it into a whole one. */
gw_result gw_params_read(const gw_param_table *table, const void *given, void *whole,
                         gw_error *error);

/* Copies a whole struct into the caller's, which says in its first field how long it is. */
gw_result gw_params_write(const gw_param_table *table, const void *whole, void *given,
                          gw_error *error);

#endif
