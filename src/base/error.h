/* Reporting errors, and the checks that entry points share. */
#ifndef GW_BASE_ERROR_H
#define GW_BASE_ERROR_H

#include "base/strict_float.h"

#include <groundwork/base.h>

/*
 * Fills `error`, if there is one, with the field, a space and the formatted text. The format knows
 * only %s, %u and %g: the C library's formatter would make WebAssembly import system calls.
 */
void gw_describe(gw_error *error, gw_result code, const char *field, const char *format, ...);

/* Describes a failure and evaluates to its code. */
#define gw_fail(error, code, ...) (gw_describe((error), (code), __VA_ARGS__), (gw_result)(code))

#define GW_TRY(call) \
    do { \
        gw_result tried = (call); \
        if (tried != GW_OK) { \
            return tried; \
        } \
    } while (0)

/* GW_NO_NULL_CHECKS is for the WebAssembly build, whose pointers all come from generated code. */
#ifdef GW_NO_NULL_CHECKS
#define GW_IS_MISSING(pointer) 0
#else
#define GW_IS_MISSING(pointer) (!(pointer))
#endif

/* Returns an error that names the argument when it is NULL. Needs `error` in scope. */
#define GW_REQUIRE(pointer) \
    do { \
        if (GW_IS_MISSING(pointer)) { \
            return gw_fail(error, GW_ERROR_INVALID, #pointer, "is NULL"); \
        } \
    } while (0)

static inline gw_result gw_fail_memory(gw_error *error)
{
    return gw_fail(error, GW_ERROR_NO_MEMORY, "allocator", "is out of memory");
}

/* Each refuses NaN too. */
gw_result gw_check_range(float value, float min, float max, const char *field, gw_error *error);
/* A position, direction or velocity: within GW_MAX_COORDINATE on each axis. */
gw_result gw_check_vector(gw_vec3 value, const char *field, gw_error *error);
gw_result gw_check_box(const gw_box *box, const char *field, gw_error *error);
gw_result gw_check_capsule(const gw_capsule *capsule, const char *field, gw_error *error);
/* Copies a pose with its rotation at unit length; refuses one that is far from that. */
gw_result gw_pose_read(const gw_pose *given, gw_pose *pose, const char *field, gw_error *error);

/*
 * Applies the `buffer, capacity, count` convention for `needed` items. After GW_OK, `buffer` is
 * either NULL, for a caller who only counts, or has room.
 */
gw_result gw_check_buffer(const void *buffer, uint32_t capacity, uint32_t needed, uint32_t *count,
                          gw_error *error);

#endif
