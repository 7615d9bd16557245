#include "scene/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void problem_describe(struct problem *problem, const char *format, ...)
{
    if (!problem) {
        return;
    }
    /* Written aside first, so that an argument may be the old text. */
    struct problem written;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(written.text, sizeof written.text, format, arguments);
    va_end(arguments);
    memcpy(problem->text, written.text, strlen(written.text) + 1);
}

int problem_report(const struct problem *problem)
{
    fprintf(stderr, "groundwork: %s\n", problem->text);
    return 1;
}
