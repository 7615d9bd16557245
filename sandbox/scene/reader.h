/* Reads JSON values into fields, and knows its place in the file for messages. */
#ifndef SANDBOX_SCENE_READER_H
#define SANDBOX_SCENE_READER_H

#include "scene/schema.h"
#include "scene/suggest.h"

#include <jansson.h>

struct reader {
    struct scene *scene;
    json_t *names; /* Each thing's index, by its name. */
    struct problem *problem;
    size_t stage_rows;
    char place[512]; /* Such as "script[2].params". */
};

/* Each goes one step down, and returns what reader_leave takes to come back. */
size_t reader_enter_key(struct reader *reader, const char *key);
size_t reader_enter_index(struct reader *reader, size_t index);
/* Returns true. After a failure nobody leaves. */
bool reader_leave(struct reader *reader, size_t mark);

/* Sets the problem to "file: place: cause". */
__attribute__((format(printf, 2, 3))) void reader_describe(struct reader *reader,
                                                           const char *format, ...);
#define reader_fail(...) (reader_describe(__VA_ARGS__), false)

/* Fails with "must be `wanted`, not" and what the value is. */
bool reader_mistyped(struct reader *reader, const json_t *value, const char *wanted);

/* Fails in a version 1 scene, with how to get version 2 and what that changes. */
bool reader_need_version_2(struct reader *reader, const char *what);

/* Checks that it is a list of at most `limit` entries. */
bool reader_check_list(struct reader *reader, const json_t *value, size_t limit);

/* Reads into the field of the struct at `base`. */
bool read_value(struct reader *reader, const json_t *value, const struct field *field, void *base);

/* The field of that key that a kind takes, or NULL after offering each of them to `suggestion`. */
const struct field *find_field(const struct field *fields, uint32_t kind, const char *key,
                               struct suggestion *suggestion);

/* Reads an object of one kind; refuses unknown and missing keys. */
bool read_fields(struct reader *reader, json_t *object, const struct field *fields, uint32_t kind,
                 void *base);

/* An object of parameters may mix those of two tables. */
struct params_target {
    const gw_param_table *tables[2];
    struct scene_params *params[2];
    const gw_param_table *stages; /* With it, a key "stages" is left for the caller to read. */
};

/* `object` may be NULL, which gives no parameter. */
bool read_params(struct reader *reader, json_t *object, const struct params_target *target);
bool read_params_at(struct reader *reader, json_t *owner, const char *key,
                    const struct params_target *target);

typedef bool entry_reader(struct reader *reader, json_t *entry, void *context);

/* Reads each entry of the list at `key`, if there is one. */
bool read_list(struct reader *reader, json_t *owner, const char *key, size_t limit,
               entry_reader *read_entry, void *context);

/* Zeroed room for the entries of a list; one too long to be read gets none. */
void *room_for(const json_t *list, size_t limit, size_t item_size);

/* read_things.c: reads the list of each kind, and makes their names known. */
bool read_things(struct reader *reader, json_t *root);

#endif
