#include "support/missing.h"

#include <stdio.h>

static bool is_missing, was_ever_missing;

void report_missing_file(const char *name)
{
    printf("skipped: %s is not there\n", name);
    is_missing = was_ever_missing = true;
}

bool take_missing_file(void)
{
    bool was_missing = is_missing;
    is_missing = false;
    return was_missing;
}

int exit_status(int failures)
{
    return failures ? 1 : was_ever_missing ? 77 : 0;
}
