/**
 * Types, errors and memory, and the conventions that every other header follows.
 *
 * - Units are metres, seconds and degrees. +Y is up. Axes of either hand work; "anticlockwise"
 *   is as seen with right-handed ones.
 * - A function that can fail returns a gw_result and takes a gw_error last, which may be NULL.
 *   It checks its input in release builds too, and changes nothing when it fails.
 * - `*_create` has a matching `*_destroy`, which accepts NULL. Arrays and parameters are copied;
 *   an object passed to `*_create` is borrowed and must outlive what was made from it.
 * - Things that die are named by 32-bit handles (`*_id`), with 0 as none. A dead handle gives
 *   GW_ERROR_STALE, until its slot has been reused 16,383 times. Each kind of thing has its own
 *   numbers, so a fire and a target may share one.
 * - A function that fills a buffer takes `buffer, capacity, count` and sets `*count` to the number
 *   of items there are. With a NULL buffer and no capacity it only counts. With too little room
 *   it returns GW_ERROR_SHORT_BUFFER, and the buffer's contents are unspecified.
 * - `*_step` runs one tick. `*_draw_*` changes nothing, and takes an `alpha` from 0, the moment
 *   before the last step, to 1, the moment after it.
 * - Fields named `reserved` are for later versions. Set them to 0 in what you pass in.
 * - Functions that take a const object may run on many threads at once, while no other call
 *   changes that object or its space.
 */
#ifndef GROUNDWORK_BASE_H
#define GROUNDWORK_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifndef GW_API
#if defined(_WIN32) && defined(GW_BUILD_SHARED)
#define GW_API __declspec(dllexport)
#elif defined(GW_BUILD_SHARED)
#define GW_API __attribute__((visibility("default")))
#else
#define GW_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define GW_VERSION_MAJOR 1
#define GW_VERSION_MINOR 1
#define GW_VERSION_PATCH 0

/** No coordinate may be further from zero than this, in metres. */
#define GW_MAX_COORDINATE 100000.0f

/** Stands where an index would, for "there is none". */
#define GW_NO_INDEX 0xFFFFFFFFu

typedef struct gw_vec3 {
    float x, y, z;
} gw_vec3;

/** A rotation. The identity is {0, 0, 0, 1}. */
typedef struct gw_quat {
    float x, y, z, w;
} gw_quat;

/** A rotation, then a translation. */
typedef struct gw_pose {
    gw_vec3 position;
    gw_quat rotation;
} gw_pose;

/** An axis-aligned box. */
typedef struct gw_box {
    gw_vec3 min, max;
} gw_box;

/** All points within `radius` of the segment from `a` to `b`: a sphere when they are equal. */
typedef struct gw_capsule {
    gw_vec3 a, b;
    float radius;
} gw_capsule;

enum gw_thing_kind {
    GW_THING_NONE = 0, /**< Nothing, or the level that the space was made with. */
    GW_THING_PART = 1,
    GW_THING_BODY = 2,
    GW_THING_CHARACTER = 3,
    GW_THING_TARGET = 4,
    GW_THING_TILE = 5
};

/** Anything in a space: its kind and its handle. All zeros is nothing. See things.h. */
typedef struct gw_thing {
    uint32_t kind; /**< A gw_thing_kind. */
    uint32_t id;
} gw_thing;

/** One line of a mechanic's debug view. */
typedef struct gw_debug_line {
    gw_vec3 from, to;
    uint32_t color; /**< 0xRRGGBB, sRGB. */
} gw_debug_line;

typedef int32_t gw_result;
enum gw_result_code {
    GW_OK = 0,
    GW_ERROR_INVALID = 1,      /**< NULL, NaN, or a value out of range. */
    GW_ERROR_STALE = 2,        /**< The handle names nothing alive. */
    GW_ERROR_FULL = 3,         /**< A capacity of gw_config is used up; `field` names it. */
    GW_ERROR_SHORT_BUFFER = 4, /**< The caller's buffer is too small. */
    GW_ERROR_NO_MEMORY = 5,    /**< The allocator returned NULL. */
    GW_ERROR_LIMIT = 6,        /**< The input is past a stated limit. */
    GW_ERROR_NOT_FOUND = 7,    /**< There is no surface, navmesh or file where one is needed. */
    GW_ERROR_CORRUPT = 8,      /**< Stored data is truncated or damaged. */
    GW_ERROR_UNSUPPORTED = 9,  /**< Stored data is newer than the library, or of another kind. */
    GW_ERROR_MISMATCH = 10     /**< Stored data belongs to another level or set-up. */
};

/** Why a call failed. A call that succeeds leaves it alone. */
typedef struct gw_error {
    gw_result code;
    char field[60];    /**< The argument or parameter at fault, such as "rings". */
    char message[448]; /**< One sentence that starts with the field. UTF-8. */
} gw_error;

/** Where memory comes from. Pass NULL in its place for malloc and free. */
typedef struct gw_allocator {
    /** Returns memory aligned as malloc's is, or NULL. */
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory);
    void *context;
} gw_allocator;

/** The version of the linked library: major * 10000 + minor * 100 + patch. */
GW_API uint32_t gw_version(void);

/** A result's name in lower case, such as "stale". */
GW_API const char *gw_result_name(gw_result result);

#ifdef __cplusplus
}
#endif
#endif
