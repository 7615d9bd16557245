/* The C library's versions of these differ between machines in the last bit; ours do not. */
#ifndef GW_BASE_MATHS_H
#define GW_BASE_MATHS_H

#include "base/strict_float.h"

/* Radians, of at most 1e9 either way. */
float gw_sin(float angle);
float gw_cos(float angle);
float gw_atan2(float y, float x);
float gw_exp(float x);
/* For x > 0. */
float gw_log(float x);
/* For base >= 0. */
float gw_pow(float base, float exponent);

#endif
