/* The keys of a scene file, as tables that both the reader and the writer follow. */
#ifndef SANDBOX_SCENE_SCHEMA_H
#define SANDBOX_SCENE_SCHEMA_H

#include "scene/scene.h"

/* The first seven are gw_param_kind's. */
enum field_type {
    FIELD_FLOAT = GW_PARAM_FLOAT,
    FIELD_UINT = GW_PARAM_UINT,
    FIELD_FLAG = GW_PARAM_FLAG,
    FIELD_ENUM = GW_PARAM_ENUM,
    FIELD_MASK = GW_PARAM_MASK,
    FIELD_VEC3 = GW_PARAM_VEC3,
    FIELD_COLOR = GW_PARAM_COLOR,
    FIELD_SIZE,    /* A gw_vec3, which may be written as one number. */
    FIELD_SECONDS, /* double */
    FIELD_BITS,    /* A mask, written as a list of its `choices`. */
    FIELD_NAME,    /* char[SCENE_NAME_SIZE] */
    FIELD_NAMES,   /* struct scene_names */
    FIELD_PATH,    /* char * */
    FIELD_THING,   /* An index, written as a name. */
    FIELD_PLACE,   /* struct scene_place */
    FIELD_GROUP,   /* A scene_group that can be tuned. */
    FIELD_OTHER    /* A key that its owner reads and writes. */
};

struct field {
    const char *key;
    uint32_t type;
    uint32_t offset;
    /* A bit for each kind or verb: those that may have this key, and those that must. */
    uint32_t takes, needs;
    double min, max;
    const char *choices;
    uint32_t later; /* The bits of `takes` that came with version 2. */
};

/* Each ends with a NULL key. Objects that have no kinds use the bit of kind 0. */
extern const struct field scene_fields[], level_fields[], material_fields[], thing_fields[],
    action_fields[], shot_fields[], streaming_fields[];

#define ALL_SYSTEMS 31u

enum {
    SHOT_ALONE,
    SHOT_FOLLOWING,
    SHOT_ON_PATH
};

extern const struct scene_material default_material;
extern const struct scene_shot default_shot;

/* The first version that has this verb, or this kind of thing. */
uint32_t verb_version(uint32_t verb);
uint32_t kind_version(uint32_t kind);

/* A row of a parameter table, as a field of `scene_params.words`. */
struct field field_of_row(const gw_param_table *table, uint32_t row);

/* In bytes. Of a list or a place, only its first member, which tells whether it is given. */
size_t field_size(const struct field *field);

/* Copies choice `index` of "a|b|c"; false past the last. */
bool choice_at(const char *choices, uint32_t index, char name[SCENE_NAME_SIZE]);

#endif
