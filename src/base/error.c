#include "base/error.h"

#include "base/vec.h"

#include <float.h>
#include <stdarg.h>

typedef struct text {
    char *at;
    char *last; /* Kept for the terminator. */
} text;

static void put_char(text *out, char c)
{
    if (out->at < out->last) {
        *out->at++ = c;
    }
    *out->at = '\0';
}

static void put_string(text *out, const char *string)
{
    *out->at = '\0';
    for (; *string; string++) {
        put_char(out, *string);
    }
}

static void put_whole(text *out, uint64_t value)
{
    if (value >= 10) {
        put_whole(out, value / 10);
    }
    put_char(out, (char)('0' + value % 10));
}

/* About seven digits, which is what a float holds. */
static void put_decimal(text *out, double value)
{
    uint64_t scale = 1;
    while (value != 0 && value * (double)scale < 1e6) {
        scale *= 10;
    }
    uint64_t digits = (uint64_t)(value * (double)scale + 0.5);
    put_whole(out, digits / scale);
    digits %= scale;
    if (digits) {
        put_char(out, '.');
    }
    while (digits) {
        scale /= 10;
        put_whole(out, digits / scale);
        digits %= scale;
    }
}

static void put_number(text *out, double value)
{
    if (value < 0) {
        put_char(out, '-');
        value = -value;
    }
    if (!(value <= DBL_MAX)) {
        put_string(out, value > DBL_MAX ? "infinity" : "NaN");
    } else if (value == 0 || (value >= 1e-6 && value < 1e12)) {
        put_decimal(out, value);
    } else {
        bool small = value < 1;
        uint32_t exponent = 0;
        for (; value < 1 || value >= 10; exponent++) {
            value = small ? value * 10 : value / 10;
        }
        put_decimal(out, value);
        put_string(out, small ? "e-" : "e");
        put_whole(out, exponent);
    }
}

void gw_describe(gw_error *error, gw_result code, const char *field, const char *format, ...)
{
    if (!error) {
        return;
    }
    error->code = code;
    text out = {error->field, error->field + sizeof error->field - 1};
    put_string(&out, field);
    out = (text){error->message, error->message + sizeof error->message - 1};
    put_string(&out, field);
    put_char(&out, ' ');
    va_list values;
    va_start(values, format);
    for (const char *c = format; *c; c++) {
        if (c[0] != '%' || !c[1]) {
            put_char(&out, *c);
        } else if (*++c == 's') {
            put_string(&out, va_arg(values, const char *));
        } else if (*c == 'u') {
            put_whole(&out, va_arg(values, uint32_t));
        } else if (*c == 'g') {
            put_number(&out, va_arg(values, double));
        } else {
            put_char(&out, '%');
        }
    }
    va_end(values);
}

gw_result gw_check_range(float value, float min, float max, const char *field, gw_error *error)
{
    if (value >= min && value <= max) {
        return GW_OK;
    }
    return gw_fail(error, GW_ERROR_INVALID, field, "is %g; it must be from %g to %g", (double)value,
                   (double)min, (double)max);
}

gw_result gw_check_vector(gw_vec3 value, const char *field, gw_error *error)
{
    if (v3_within(value, GW_MAX_COORDINATE)) {
        return GW_OK;
    }
    return gw_fail(error, GW_ERROR_INVALID, field,
                   "is (%g, %g, %g); each coordinate must be a number within %g of zero",
                   (double)value.x, (double)value.y, (double)value.z, (double)GW_MAX_COORDINATE);
}

gw_result gw_check_box(const gw_box *box, const char *field, gw_error *error)
{
    if (!box) {
        return gw_fail(error, GW_ERROR_INVALID, field, "is NULL");
    }
    GW_TRY(gw_check_vector(box->min, field, error));
    GW_TRY(gw_check_vector(box->max, field, error));
    if (box->min.x > box->max.x || box->min.y > box->max.y || box->min.z > box->max.z) {
        return gw_fail(error, GW_ERROR_INVALID, field, "has a min that is greater than its max");
    }
    return GW_OK;
}

gw_result gw_check_capsule(const gw_capsule *capsule, const char *field, gw_error *error)
{
    if (!capsule) {
        return gw_fail(error, GW_ERROR_INVALID, field, "is NULL");
    }
    GW_TRY(gw_check_vector(capsule->a, field, error));
    GW_TRY(gw_check_vector(capsule->b, field, error));
    if (!(capsule->radius > 0 && capsule->radius <= 1000)) {
        return gw_fail(error, GW_ERROR_INVALID, field,
                       "has a radius of %g; it must be above 0 and at most 1000",
                       (double)capsule->radius);
    }
    return GW_OK;
}

gw_result gw_pose_read(const gw_pose *given, gw_pose *pose, const char *field, gw_error *error)
{
    if (!given) {
        return gw_fail(error, GW_ERROR_INVALID, field, "is NULL");
    }
    GW_TRY(gw_check_vector(given->position, field, error));
    gw_quat q = given->rotation;
    float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (!(length > 0.9f && length < 1.1f)) {
        return gw_fail(error, GW_ERROR_INVALID, field,
                       "has a rotation of length %g; it must be a unit quaternion", (double)length);
    }
    *pose = (gw_pose){given->position, {q.x / length, q.y / length, q.z / length, q.w / length}};
    return GW_OK;
}

gw_result gw_check_buffer(const void *buffer, uint32_t capacity, uint32_t needed, uint32_t *count,
                          gw_error *error)
{
    GW_REQUIRE(count);
    if (!buffer && capacity) {
        return gw_fail(error, GW_ERROR_INVALID, "capacity", "is %u, but the buffer is NULL",
                       capacity);
    }
    *count = needed;
    if (buffer && capacity < needed) {
        return gw_fail(error, GW_ERROR_SHORT_BUFFER, "capacity", "is %u; %u are needed", capacity,
                       needed);
    }
    return GW_OK;
}

const char *gw_result_name(gw_result result)
{
    static const char *const names[] = {"ok",           "invalid",     "stale",   "full",
                                        "short_buffer", "no_memory",   "limit",   "not_found",
                                        "corrupt",      "unsupported", "mismatch"};
    return (size_t)result < sizeof names / sizeof *names ? names[result] : "unknown";
}

uint32_t gw_version(void)
{
    return GW_VERSION_MAJOR * 10000 + GW_VERSION_MINOR * 100 + GW_VERSION_PATCH;
}
