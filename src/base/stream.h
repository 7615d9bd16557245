/*
 * The one mechanism behind saving, hashing and restoring. All state is records of 32-bit words
 * (uint32_t, int32_t, float) with no padding and no pointers; a stream is those words,
 * little-endian.
 *
 * An array is stored with its count and the length of one record, and a shorter record is filled
 * with zeros when it is read. So old snapshots still load after a record has grown at its end.
 */
#ifndef GW_BASE_STREAM_H
#define GW_BASE_STREAM_H

#include <groundwork/params.h>
#include <stdbool.h>

/* Start from all zeros, which only measures, and set what is wanted. */
typedef struct gw_writer {
    uint8_t *buffer; /* Words that do not fit are counted and dropped. */
    size_t capacity;
    size_t size; /* In bytes, so far. */
    bool hashing;
    bool omits_user_data; /* For a hash that peers compare. */
    bool lacks_memory;    /* For what a checkpoint keeps outside the buffer. */
    /* Other than 0, the number of a checkpoint's buffer. The bytes then stay in this process, and
     * leave out each system's bulk. */
    uint32_t checkpoint;
    const gw_allocator
        *allocator; /* With one, the buffer grows. A `size` past `capacity` is then a failure. */
    uint64_t lanes[4];
} gw_writer;

void gw_write_words(gw_writer *writer, const void *words, size_t count);
void gw_write_u32(gw_writer *writer, uint32_t value);
void gw_write_u64(gw_writer *writer, uint64_t value);
void gw_write_array(gw_writer *writer, const void *records, uint32_t count, size_t record_size);
/* A parameter struct; its first word is its size. */
void gw_write_params(gw_writer *writer, const void *params);
/* Of all that was written while `hashing` was set. */
uint64_t gw_writer_hash(const gw_writer *writer);

/* The hash that a writer would give for bytes that it wrote. */
uint64_t gw_hash_stored(const uint8_t *bytes, size_t size);

/*
 * The first failure sticks in `result`, and later reads give zeros. A loader may leave its object
 * in any state when it fails, provided that loading again puts it right: the world then loads its
 * own backup. The bytes may be hostile, so a loader checks whatever is later used as an index, a
 * count, a divisor, a loop bound or a float to be turned into an integer.
 */
typedef struct gw_reader {
    const uint8_t *at;
    size_t left;
    gw_result result;
    gw_error *error;
    uint32_t version;   /* Of the section that is being read. 1 is what 1.0.0 wrote. */
    bool is_version1;   /* The whole snapshot is of version 1, whose pools hold no user data. */
    bool is_checkpoint; /* Of a writer that was one. The bytes need no checking. */
    bool is_blank;      /* The section is absent. Reads give zeros, empty arrays and defaults. */
    const char *field;  /* What errors call the data: "snapshot" when NULL. */
} gw_reader;

void gw_read_words(gw_reader *reader, void *words, size_t count);
uint32_t gw_read_u32(gw_reader *reader);
uint64_t gw_read_u64(gw_reader *reader);
/* Returns the count. One above `capacity` fails as GW_ERROR_FULL, naming the config's `field`. */
uint32_t gw_read_array(gw_reader *reader, void *records, uint32_t capacity, size_t record_size,
                       const char *field);
/* What gw_write_array wrote with a count of 1. */
void gw_read_record(gw_reader *reader, void *record, size_t record_size);
/* Reads and range-checks a parameter struct. Fields that it lacks take their defaults. */
void gw_read_params(gw_reader *reader, const gw_param_table *table, void *params);

/* Fails the reader as corrupt, naming `what`, unless `valid`. Returns whether it is still good. */
bool gw_read_check(gw_reader *reader, bool valid, const char *what);
/* Fails the reader because the snapshot was made with another `what`, unless `same`. */
bool gw_read_match(gw_reader *reader, bool same, const char *what);
/* Fails the reader because `count` is more than the config's `field` allows. */
bool gw_read_fits(gw_reader *reader, uint32_t count, uint32_t capacity, const char *field);

#endif
