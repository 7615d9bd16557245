/* What the golden scenarios share: a hash of all that they read back, and failing loudly. */
#ifndef TEST_GOLDEN_DIGEST_H
#define TEST_GOLDEN_DIGEST_H

#include <groundwork/groundwork.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define SCRATCH_BYTES (16u << 20)

typedef struct digest {
    uint64_t world; /* gw_world_hash at the end. */
    uint64_t read;  /* Of what was drawn and asked for on the way, which no snapshot holds. */
    void *scratch;  /* SCRATCH_BYTES, for buffers. */
} digest;

static inline void fold(digest *into, const void *items, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        into->read = (into->read ^ ((const uint8_t *)items)[i]) * 0x100000001B3u;
    }
}

static inline void require(bool holds, const char *what, const char *file, int line)
{
    if (!holds) {
        fprintf(stderr, "%s:%d: %s\n", file, line, what);
        exit(1);
    }
}

#define REQUIRE(condition) require(condition, "expected " #condition, __FILE__, __LINE__)

/* Makes a call, with a gw_error added to its arguments, and ends the program if it fails. */
#define CALL(function, ...) \
    do { \
        gw_error refusal; \
        require(function(__VA_ARGS__, &refusal) == GW_OK, refusal.message, __FILE__, __LINE__); \
    } while (0)

/* Folds in the one value that a call with these first arguments gives. */
#define FOLD_ONE(into, type, function, ...) \
    do { \
        type answer; \
        CALL(function, __VA_ARGS__, &answer); \
        fold(into, &answer, sizeof answer); \
    } while (0)

/* Folds in the items that a call with these first arguments puts in its buffer. */
#define FOLD_ALL(into, type, function, ...) \
    do { \
        uint32_t filled = 0; \
        CALL(function, __VA_ARGS__, (into)->scratch, SCRATCH_BYTES / sizeof(type), &filled); \
        fold(into, (into)->scratch, filled * sizeof(type)); \
    } while (0)

#endif
