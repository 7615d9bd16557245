/* Files that are kept outside the project, and that a test may have to do without. */
#ifndef TEST_SUPPORT_MISSING_H
#define TEST_SUPPORT_MISSING_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Says so in a line that `test.sh` repeats, and marks the running test as skipped. */
void report_missing_file(const char *name);

/* Whether one was reported since the last call. */
bool take_missing_file(void);

/* 1 after any failure, else 77 if a file was ever missing, else 0. */
int exit_status(int failures);

#ifdef __cplusplus
}
#endif
#endif
