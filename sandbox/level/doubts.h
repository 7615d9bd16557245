/*
 * Guesses a wrong unit or up axis from the shape of a level. The playground compiles this to
 * WebAssembly, so the texts say what is seen and leave the fix to the caller.
 */
#ifndef SANDBOX_LEVEL_DOUBTS_H
#define SANDBOX_LEVEL_DOUBTS_H

#include <groundwork/import.h>

enum {
    LEVEL_UNIT_GUESSES = 4
};

struct level_unit {
    const char *reason; /* Such as "for inches". */
    float scale;        /* To import with. */
    float size;         /* Of the level's longest side at that scale, in metres. */
};

struct level_doubts {
    /* Each reads on from the file's name, and is empty when there is no doubt. */
    char unit[160], axis[160];
    struct level_unit guesses[LEVEL_UNIT_GUESSES]; /* With `unit`. */
};

/* Of triangles that were read with `import`. */
struct level_doubts level_doubt(const gw_vec3 *positions, const uint32_t *indices,
                                uint32_t triangle_count, const gw_import_params *import);

#endif
