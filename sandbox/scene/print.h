/* Writes JSON values. Each number reads back exactly, and is short where a short form does. */
#ifndef SANDBOX_SCENE_PRINT_H
#define SANDBOX_SCENE_PRINT_H

#include <groundwork/base.h>
#include <stdbool.h>
#include <stdio.h>

void print_float(FILE *out, float value);
void print_double(FILE *out, double value);
void print_vector(FILE *out, gw_vec3 value);

/* False when the text is not UTF-8. */
bool print_string(FILE *out, const char *text);

#endif
