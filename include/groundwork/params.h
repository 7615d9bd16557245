/**
 * Parameter tables.
 *
 * Each parameter is declared once, as a row of a list in its mechanic's header:
 *
 *     PARAM(kind, name, default, min, max, unit, help)
 *
 * The struct, its `*_DEFAULT` initialiser, the range checks, the scene keys, the tuning panel, the
 * reference and the bindings all come from that row.
 *
 *     gw_fire_params params = GW_FIRE_PARAMS_DEFAULT;
 *     params.rings = 6;
 *
 * A parameter struct begins with its size and only grows at the end; fields that an older program
 * does not have take their defaults. NULL in place of a parameter struct means all defaults.
 *
 * A setter replaces every field. A getter fills as many as the struct's `size` says, so give it a
 * struct that starts from its defaults too.
 */
#ifndef GROUNDWORK_PARAMS_H
#define GROUNDWORK_PARAMS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

enum gw_param_kind {
    GW_PARAM_FLOAT = 0, /**< float */
    GW_PARAM_UINT = 1,  /**< uint32_t */
    GW_PARAM_FLAG = 2,  /**< uint32_t, 0 or 1 */
    GW_PARAM_ENUM = 3,  /**< uint32_t; the row's unit column lists the choices, as "a|b|c" */
    GW_PARAM_MASK = 4,  /**< uint32_t, any bits */
    GW_PARAM_VEC3 = 5,  /**< gw_vec3; the default is written (x, y, z), the range is of each */
    GW_PARAM_COLOR = 6  /**< gw_vec3 of linear red, green and blue */
};

typedef struct gw_param_info {
    const char *name;
    const char *unit;    /**< Empty for a plain number. */
    const char *choices; /**< An enum's names in order of value, as "a|b|c"; otherwise empty. */
    const char *help;
    uint32_t kind;   /**< A gw_param_kind. */
    uint32_t offset; /**< In bytes from the start of the struct. */
    double min, max; /**< Both allowed. */
} gw_param_info;

typedef struct gw_param_table {
    const char *name; /**< The struct's, such as "gw_fire_params". */
    const gw_param_info *params;
    const void *defaults; /**< The struct, with every default. */
    uint32_t count;
    uint32_t size; /**< Of the struct, in bytes. */
} gw_param_table;

/** Fills in the size and the defaults of a struct that is `size` bytes long. */
GW_API gw_result gw_params_init(const gw_param_table *table, void *params, uint32_t size,
                                gw_error *error);

/** Checks every field against its range, as each function that takes the struct does. */
GW_API gw_result gw_params_check(const gw_param_table *table, const void *params, gw_error *error);

/* What turns a list of rows into a struct's fields and into its initialiser. */
/* clang-format off */
#define GW_PARAM_FIELD(kind, name, value, min, max, unit, help) GW_PARAM_TYPE_##kind name;
#define GW_PARAM_TYPE_FLOAT float
#define GW_PARAM_TYPE_UINT uint32_t
#define GW_PARAM_TYPE_FLAG uint32_t
#define GW_PARAM_TYPE_ENUM uint32_t
#define GW_PARAM_TYPE_MASK uint32_t
#define GW_PARAM_TYPE_VEC3 gw_vec3
#define GW_PARAM_TYPE_COLOR gw_vec3

#define GW_PARAM_DEFAULT(kind, name, value, min, max, unit, help) , GW_PARAM_VALUE_##kind(value)
#define GW_PARAM_VALUE_FLOAT(value) (value)
#define GW_PARAM_VALUE_UINT(value) (value)
#define GW_PARAM_VALUE_FLAG(value) (value)
#define GW_PARAM_VALUE_ENUM(value) (value)
#define GW_PARAM_VALUE_MASK(value) (value)
#define GW_PARAM_VALUE_VEC3(value) GW_PARAM_BRACES value
#define GW_PARAM_VALUE_COLOR(value) GW_PARAM_BRACES value
#define GW_PARAM_BRACES(x, y, z) {x, y, z}

#define GW_PARAMS_DEFAULT(type, LIST) {sizeof(type) LIST(GW_PARAM_DEFAULT)}
/* clang-format on */

#ifdef __cplusplus
}
#endif
#endif
