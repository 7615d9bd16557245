/* Files for one test program, in a folder of its own that goes when the program ends. */
#ifndef TEST_SUPPORT_SCRATCH_H
#define TEST_SUPPORT_SCRATCH_H

#include <stddef.h>

/* Valid until the program ends. Folders in `name` are made. */
const char *scratch_path(const char *name);

/* Each writes a file and returns its path. */
const char *scratch_bytes(const char *name, const void *bytes, size_t size);
__attribute__((format(printf, 2, 3))) const char *scratch_text(const char *name, const char *format,
                                                               ...);

/* As scratch_text, with each ' written as ", so that JSON in a test needs no escapes. */
__attribute__((format(printf, 2, 3))) const char *scratch_json(const char *name, const char *format,
                                                               ...);

#endif
