/* Short Taylor series in double after range reduction, which is ample for a float result. */
#include "base/maths.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

#define PI 3.14159265358979323846
#define LN2 0.69314718055994530942

static int64_t nearest_whole(double x)
{
    return (int64_t)(x < 0 ? x - 0.5 : x + 0.5);
}

static double sine(double angle)
{
    int64_t half_turns = nearest_whole(angle * (1 / PI));
    double x = angle - (double)half_turns * PI;
    double xx = x * x;
    double sum = 1.0 / 362880 + xx * (-1.0 / 39916800 + xx * (1.0 / 6227020800.0));
    sum = x + x * xx * (-1.0 / 6 + xx * (1.0 / 120 + xx * (-1.0 / 5040 + xx * sum)));
    return half_turns % 2 ? -sum : sum;
}

/* x + s x^3/3 + x^5/5 + s x^7/7 ...: the arctangent for s = -1, the hyperbolic one for s = 1. */
static double odd_series(double x, double sign)
{
    static const double weights[] = {1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1};
    double sum = 0;
    for (size_t i = 0; i < sizeof weights / sizeof *weights; i++) {
        sum = weights[i] + sign * x * x * sum;
    }
    return x * sum;
}

static double exponential(double x)
{
    x = x < -200 ? -200 : x > 200 ? 200 : x;
    int64_t octaves = nearest_whole(x * (1 / LN2));
    double r = x - (double)octaves * LN2;
    double sum = 1.0 / 120 + r * (1.0 / 720 + r * (1.0 / 5040 + r * (1.0 / 40320)));
    sum = 1 + r * (1 + r * (0.5 + r * (1.0 / 6 + r * (1.0 / 24 + r * sum))));
    uint64_t bits = (uint64_t)(octaves + 1023) << 52;
    double scale;
    memcpy(&scale, &bits, sizeof scale);
    return sum * scale;
}

static double logarithm(double x)
{
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int32_t octaves = (int32_t)(bits >> 52) - 1023;
    bits = (bits & 0x000FFFFFFFFFFFFFull) | 0x3FF0000000000000ull;
    memcpy(&x, &bits, sizeof x);
    if (x > 1.4142135623730951) {
        x *= 0.5;
        octaves++;
    }
    return 2 * odd_series((x - 1) / (x + 1), 1) + octaves * LN2;
}

float gw_sin(float angle)
{
    return (float)sine((double)angle);
}

float gw_cos(float angle)
{
    return (float)sine((double)angle + PI / 2);
}

float gw_atan2(float y, float x)
{
    double across = fabs((double)x);
    double up = fabs((double)y);
    if (across == 0 && up == 0) {
        return 0.0f;
    }
    double slope = up < across ? up / across : across / up;
    double quarter = slope / (1 + sqrt(1 + slope * slope));
    quarter = quarter / (1 + sqrt(1 + quarter * quarter));
    double angle = 4 * odd_series(quarter, -1);
    angle = up < across ? angle : PI / 2 - angle;
    angle = x < 0 ? PI - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}

float gw_exp(float x)
{
    return (float)exponential((double)x);
}

float gw_log(float x)
{
    return (float)logarithm((double)x);
}

float gw_pow(float base, float exponent)
{
    if (base <= 0) {
        return exponent == 0 ? 1.0f : 0.0f;
    }
    return (float)exponential(logarithm((double)base) * (double)exponent);
}
