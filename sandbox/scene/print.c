#include "scene/print.h"

#include <jansson.h>
#include <stdlib.h>

void print_float(FILE *out, float value)
{
    char text[32];
    snprintf(text, sizeof text, "%.7g", value);
    if ((float)strtod(text, NULL) != value) {
        snprintf(text, sizeof text, "%.9g", value);
    }
    fputs(text, out);
}

void print_double(FILE *out, double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value) {
        snprintf(text, sizeof text, "%.17g", value);
    }
    fputs(text, out);
}

void print_vector(FILE *out, gw_vec3 value)
{
    fputc('[', out);
    print_float(out, value.x);
    fputs(", ", out);
    print_float(out, value.y);
    fputs(", ", out);
    print_float(out, value.z);
    fputc(']', out);
}

bool print_string(FILE *out, const char *text)
{
    json_t *string = json_string(text);
    bool printed = string && json_dumpf(string, out, JSON_ENCODE_ANY) == 0;
    json_decref(string);
    return printed;
}
