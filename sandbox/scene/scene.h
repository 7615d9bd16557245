/*
 * A scene: a level, the things on it and a script, as plain data. docs/scenes.md gives the format.
 * game/game.h makes one live.
 */
#ifndef SANDBOX_SCENE_SCENE_H
#define SANDBOX_SCENE_SCENE_H

#include "scene/look.h"
#include "scene/problem.h"

#include <groundwork/import.h>
#include <groundwork/recast.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SCENE_VERSION = 2, /* The newest. Every earlier one is read too. */
    SCENE_MAX_BYTES = 16 << 20,
    SCENE_MAX_THINGS = 20000,
    SCENE_MAX_HOLES = 1024,
    SCENE_MAX_ACTIONS = 100000,
    SCENE_MAX_SECONDS = 3600,
    SCENE_NAME_SIZE = 128,
    SCENE_SLOTS = 16, /* For saved games. */
    SCENE_PARAM_WORDS = 96
};

/* Stands where the index of a thing would. */
#define SCENE_NOBODY GW_NO_INDEX

/* Some of a table's parameters: those that the scene gives. All zeros gives none. */
struct scene_params {
    uint32_t given[SCENE_PARAM_WORDS / 32]; /* A bit a row. */
    uint32_t words[SCENE_PARAM_WORDS];      /* Laid out as the table's struct. */
};

bool scene_params_gives(const struct scene_params *params, uint32_t row);
bool scene_params_gives_any(const struct scene_params *params);
void scene_params_mark(struct scene_params *params, uint32_t row);

/* Overwrites the given fields of `whole`, which is the table's struct. */
void scene_params_apply(const struct scene_params *params, const gw_param_table *table,
                        void *whole);

/* Gives the fields in which `whole` differs from `base`, or from the defaults if that is NULL. */
void scene_params_differ(struct scene_params *params, const gw_param_table *table,
                         const void *whole, const void *base);

/* Groups of parameters that belong to no one thing. Each is a key at the top of a scene. */
enum scene_group {
    SCENE_CONFIG, /* gw_config. Capacities that are not given are sized from the scene. */
    SCENE_BAKE,   /* For the navmesh, when it is baked. */
    /* `tune` changes the rest. */
    SCENE_RULES,
    SCENE_LOOK_GROUP,
    SCENE_FIRE_DEFAULTS, /* What an action's own `params` are laid over. */
    SCENE_BOLT_DEFAULTS,
    SCENE_CHAIN_DEFAULTS,
    SCENE_FIRE_SYSTEM,
    SCENE_LIGHTNING_SYSTEM,
    SCENE_GROUP_COUNT
};

const char *scene_group_name(uint32_t group);
const gw_param_table *scene_group_table(uint32_t group);

/* In the order in which they are brought into the world. */
enum scene_kind {
    SCENE_TILE,
    SCENE_PART,
    SCENE_CHARACTER,
    SCENE_TARGET,
    SCENE_PROP,
    SCENE_HOLE,
    SCENE_GRASS,
    SCENE_KIND_COUNT
};

/* The table of a thing's `params`, or NULL when its kind has none. */
const gw_param_table *scene_kind_table(uint32_t kind);

enum scene_shape {
    SCENE_BOX,
    SCENE_SPHERE,
    SCENE_CAPSULE, /* Along y, as the cylinder is. */
    SCENE_CYLINDER
};

struct scene_names {
    char (*names)[SCENE_NAME_SIZE];
    uint32_t count;
};

/* Fields that a kind has no use for keep the values that scene_thing_default gives them. */
struct scene_thing {
    char name[SCENE_NAME_SIZE]; /* One that the scene leaves out is like "props[3]". */
    uint32_t kind;
    uint32_t shape;
    gw_vec3 position; /* A character's feet or a model's origin, otherwise the centre. */
    gw_vec3 rotation; /* Degrees about x, then y, then z. */
    gw_vec3 facing;
    gw_vec3 velocity; /* A prop's, at the start. */
    gw_vec3 size;     /* The full extent. */
    gw_vec3 color;    /* Linear; negative when the renderer is to choose. */
    gw_box box;       /* Where grass grows. */
    uint32_t round;   /* It grows in a ragged oval that fits the box, and not to its corners. */
    float health;     /* It is removed once it has taken this much damage; 0 for never. */
    float worth;
    uint32_t team;  /* 0 when not given. */
    uint32_t stops; /* A mask of gw_stops, or GW_STOPS_DEFAULT. */
    uint32_t
        owner; /* What a target or grass is `on`, or SCENE_NOBODY. Its place is relative to that. */
    uint32_t covers; /* It gives no place of its own, and so takes its owner's whole shape. */
    gw_vec3 travel;  /* A lift goes this far from its position and back, for ever. */
    float speed;     /* Of a lift or a bot; 0 for the usual. */
    float wait;      /* Seconds that a lift rests at each end. */
    uint32_t bot;    /* A hole hunts by itself, and a character strolls and flees. */
    uint32_t absent; /* It is not there until an `add`. */
    char *file;      /* Its model, or NULL for a shape of `size`. */
    char material[SCENE_NAME_SIZE]; /* What a part that is a box is made of, or empty. */
    float scale;                    /* Multiplies the model's lengths. */
    char *sprite, *normal_map;      /* A field's own PNG files, or NULL. */
    struct scene_names materials;   /* Those on which a field grows; none stands for any. */
    struct scene_params params;
    struct scene_params fuel;    /* Of gw_fuel_params. With none given, it does not burn. */
    struct scene_params *stages; /* A character's rows of the jump table, from the first. */
    uint32_t stage_count;
};

struct scene_thing scene_thing_default(uint32_t kind);

/* Whether fire and lightning can hurt it. */
bool scene_thing_is_struck(const struct scene_thing *thing);

/* The key of a kind's list, such as "props". */
const char *scene_kind_name(uint32_t kind);

enum scene_place_kind {
    SCENE_NOWHERE,
    SCENE_AT_POINT,
    SCENE_AT_THING
};

/* A point or a name. */
struct scene_place {
    uint32_t kind;
    uint32_t thing;
    gw_vec3 point;
};

/* Each lists the fields of scene_action that it reads; those in brackets may be left zero. */
enum scene_verb {
    SCENE_IGNITE, /* position, (normal), (direction), (params) */
    SCENE_THROW,  /* from, velocity, (params): a bottle, which ignites where it lands */
    SCENE_SMOKE,  /* position, radius, (duration) */
    SCENE_BOLT,   /* from, to, (params) */
    SCENE_CHAIN,  /* from, (to: the first target), (params), (bolt) */
    SCENE_JUMP,   /* who, (to) */
    SCENE_MOVE,   /* who, velocity */
    SCENE_TURN,   /* who, direction: a character's facing */
    SCENE_SPIN,   /* who, velocity: a part's degrees a second about x, y and z */
    SCENE_PLACE,  /* who, position, (velocity: a prop's) */
    SCENE_CUT,    /* position, radius */
    SCENE_BURN,   /* position, radius */
    SCENE_CLEAR,  /* position, radius */
    SCENE_REGROW, /* position, radius */
    SCENE_BLAST,  /* position, radius */
    SCENE_REMOVE, /* who */
    SCENE_SET,    /* who, (stage), params */
    SCENE_TUNE,   /* group, params */
    SCENE_PROBE,  /* position */
    /* The rest came with version 2. */
    SCENE_ADD,   /* who */
    SCENE_SAVE,  /* (slot), (region) */
    SCENE_LOAD,  /* (slot), (region) */
    SCENE_POUR,  /* position, radius, liquid, (to: the end of a trail), (params) */
    SCENE_LIGHT, /* who */
    SCENE_DOUSE, /* who, (duration) */
    SCENE_GO,    /* who, to, (speed), (params) */
    SCENE_CHASE, /* who, to: the quarry, (speed), (params) */
    SCENE_VERB_COUNT
};

const char *scene_verb_name(uint32_t verb);

/* It happens just before the first tick that starts at or after `at`. */
struct scene_action {
    double at;
    uint32_t verb;
    uint32_t entry; /* Its index in the file's script, for messages. */
    uint32_t who;   /* An index into the scene's things. */
    uint32_t group;
    uint32_t stage; /* From 1: `params` is that row of a character's jump table. */
    struct scene_place from, to;
    gw_vec3 position, normal, direction, velocity;
    float radius;
    float duration, speed;
    uint32_t liquid; /* A gw_liquid. */
    uint32_t slot;
    gw_box region; /* All zeros for everywhere. */
    struct scene_params params;
    struct scene_params bolt; /* Of a chain's bolts. */
};

/* Where the camera is at one moment. With `follow`, both points are relative to that thing. */
struct scene_shot {
    double at;
    gw_vec3 position, target;
    float fov; /* Vertical, in degrees. */
};

struct scene_camera {
    struct scene_shot *shots; /* In order of time. With none, the game chooses a view. */
    uint32_t shot_count;
    uint32_t follow; /* A thing, or SCENE_NOBODY. */
};

/* Tiles come and go by how far they are from one thing. */
struct scene_streaming {
    uint32_t around; /* SCENE_NOBODY leaves tiles to the script. */
    float radius;
};

/* What the scene says about one of the level's materials. */
struct scene_material {
    char name[SCENE_NAME_SIZE];
    float flammability; /* Negative when not given. */
    gw_vec3 color;      /* Linear; negative when not given. */
    uint32_t grass;     /* 0 keeps grass off it. */
    float fuel;         /* In seconds. */
    uint32_t conducts;
};

/* Its strings and arrays are from malloc. Paths are usable from the working directory. */
struct scene {
    char *path;       /* The file that it came from: a scene or a bare level. */
    uint32_t version; /* It decides the defaults of the rules and of the bake. */
    char *level;
    char *navmesh;   /* NULL to bake one. */
    gw_box walkable; /* Only this part of the level is baked; all zeros for the whole. */
    gw_import_params import;
    /* Patterns for the names of the level's materials, objects and nodes. */
    struct scene_names ignore, collision_only, visible_only, navmesh_only;
    uint32_t seed;
    float
        kill_height;  /* Characters and props that fall under it are removed. -INFINITY for none. */
    uint32_t systems; /* A mask of gw_system. */
    char *saved_game; /* A file to load before the first tick, or NULL. */
    struct scene_streaming streaming;
    double duration;
    double poster;     /* The moment that a still picture shows by default. */
    double time_limit; /* In play, of a round as the hole; 0 for none. */
    struct scene_params groups[SCENE_GROUP_COUNT];
    struct scene_camera camera;
    struct scene_material *materials;
    uint32_t material_count;
    struct scene_thing *things;
    uint32_t thing_count;
    struct scene_action *actions; /* In order of time. */
    uint32_t action_count;
};

/* A scene with nothing on `level`. NULL when out of memory. */
struct scene *scene_create(const char *level);
struct scene *scene_read(const char *path, struct problem *problem);
/* As scene_read, for text that is said to come from `path`. */
struct scene *scene_parse(const char *text, size_t size, const char *path, struct problem *problem);
void scene_destroy(struct scene *scene);

/* Replaces `path` whole or not at all, with a file that reads back as the same scene. */
bool scene_write(const struct scene *scene, const char *path, struct problem *problem);

/*
 * Each is false at the scene's limit or when out of memory. A thing goes last, and gives the scene
 * its strings and arrays. An action follows those of its time.
 */
bool scene_add_thing(struct scene *scene, const struct scene_thing *thing);
bool scene_add_action(struct scene *scene, const struct scene_action *action);

/* Fills `whole`, the struct of scene_group_table, with what the scene's version starts from. */
void scene_group_defaults(const struct scene *scene, uint32_t group, void *whole);

/* The scene's `bake`, over the defaults of its version. */
void scene_bake_params(const struct scene *scene, gw_bake_params *params);

/* Raises the version to the newest, and spells out each default that would otherwise change. */
void scene_upgrade(struct scene *scene);

/* The thing of that name, or SCENE_NOBODY. */
uint32_t scene_find(const struct scene *scene, const char *name);

bool scene_has_kind(const struct scene *scene, uint32_t kind);

/* Where a thing stands in the list of its kind. */
uint32_t scene_entry_of(const struct scene *scene, uint32_t thing);

/* What the rules of the format have against an action, or NULL. `key` is set to the one at fault.
 */
const char *scene_action_fault(const struct scene *scene, const struct scene_action *action,
                               const char **key);

/* The gw_system that a verb or a kind of thing cannot do without, or 0. */
uint32_t scene_verb_system(uint32_t verb);
uint32_t scene_kind_system(uint32_t kind);
const char *scene_system_name(uint32_t system);

/* The table of an action's `params`, or NULL when it takes none. */
const gw_param_table *scene_action_table(const struct scene *scene,
                                         const struct scene_action *action);

#ifdef __cplusplus
}
#endif
#endif
