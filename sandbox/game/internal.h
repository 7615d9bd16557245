/* What the files of game/ share. */
#ifndef SANDBOX_GAME_INTERNAL_H
#define SANDBOX_GAME_INTERNAL_H

#include "game/setup.h"
#include "physics/physics.h"

#include <groundwork/groundwork.h>

/* Room for the struct of any parameter table. */
union any_params {
    uint32_t words[SCENE_PARAM_WORDS];
    gw_config config;
    gw_rule_params rules;
    scene_look look;
    gw_fire_params fire;
    gw_fire_system_params fire_system;
    gw_bolt_params bolt;
    gw_chain_params chain;
    gw_lightning_system_params lightning_system;
    gw_character_params character;
    gw_stage_params stage;
    gw_target_params target;
    gw_hole_params hole;
    gw_grass_params grass;
};

/* `base`, or the table's defaults if that is NULL, with the given parameters laid over it. */
union any_params params_over(const gw_param_table *table, const union any_params *base,
                             const struct scene_params *given);

/* What a snapshot holds of the game itself, beside its things. */
struct progress {
    uint32_t next_action;
    union any_params groups[SCENE_GROUP_COUNT];
};

/* Leads from a handle of some kind back to its thing. Any target counts as SCENE_TARGET. */
struct owner {
    uint32_t kind, handle, thing;
};

struct shared_model {
    uint32_t first;  /* The first thing that uses it. */
    gw_model *model; /* NULL for a box. */
    gw_level *triangles;
};

struct game_internal {
    struct progress progress;
    physics *physics;
    struct shared_model *models;
    uint32_t model_count;
    struct shared_model **model_of; /* One a thing; NULL for one that needs none. */
    struct owner *owners;           /* In order of kind and handle. */
    uint32_t owner_count;
    uint32_t authored_count; /* Actions that the scene came with; later entries were recorded. */
    struct scene_action *authored; /* A playable game's copy of them. */
    uint32_t event_capacity;
    bool events_seen; /* `events` are those of a finished tick, and the next one replaces them. */
    uint32_t warnings;
};

/* groups.c */

/* A group as the scene gives it, over the defaults of its version. */
union any_params group_at_start(const struct scene *scene, uint32_t group);

/* Puts a group's values in force. */
gw_result game_set_group(struct game *game, uint32_t group, const union any_params *values,
                         gw_error *error);

/* capacities.c */

/* The scene's `config`, with each capacity that it leaves out sized to what it may need. */
bool game_size_config(const struct scene *scene, gw_config *config, struct problem *problem);

/* Refuses too much grass before any has grown, which takes seconds. */
bool game_check_tufts(const struct game *game, struct problem *problem);

/* materials.c */

bool game_apply_materials(struct game *game, struct problem *problem);

/* Lists the materials on which a field may grow. */
bool game_grass_materials(const struct game *game, uint32_t thing,
                          uint8_t materials[GW_MAX_MATERIALS], uint32_t *count,
                          struct problem *problem);

/* models.c */

bool game_load_models(struct game *game, struct problem *problem);
void game_release_models(struct game *game);

/* spawn.c */

/* Brings in a thing at the game's start, unless it is absent. */
bool game_spawn(struct game *game, uint32_t index, struct problem *problem);

/* Brings in a thing that is not there, as the scene describes it. */
gw_result thing_add(struct game *game, uint32_t index, gw_error *error);

/* Finds the targets of characters and props, which come and go with the rules. */
void game_find_targets(struct game *game);
void game_index_owners(struct game *game);
uint32_t game_owner(const struct game *game, uint32_t kind, uint32_t handle);

/* things.c. Each takes a thing that is alive. */

gw_result thing_remove(struct game *game, uint32_t thing, gw_error *error);
gw_result thing_move(struct game *game, uint32_t index, gw_vec3 velocity, gw_error *error);
gw_result thing_place(struct game *game, uint32_t index, gw_vec3 position, gw_vec3 velocity,
                      gw_error *error);
/* Changes the given parameters: of a character's `stage`, or with 0 the thing's own. */
gw_result thing_set(struct game *game, uint32_t thing, uint32_t stage,
                    const struct scene_params *given, gw_error *error);
/* Carries a target or a part through one tick. */
void thing_drive(struct game *game, uint32_t index);
/* Reads its pose from whatever moves it. */
void thing_refresh(struct game *game, uint32_t index);

/* floor_snap.c */

#define FLOOR_SNAP_DEPTH 0.25f /* In metres. */

struct floor_snap {
    gw_vec3 position;     /* The point, or the floor above it if the point can only be a rounding of
                             that. */
    float doubtful_depth; /* Of a point that is left in or under a floor, with no room there. */
};

/* Looks for ground up to `deepest` above a point. It never leads into or out of a sealed room. */
struct floor_snap game_find_floor_snap(const struct game *game, gw_vec3 point, float deepest);
gw_vec3 game_snap_to_floor(const struct game *game, gw_vec3 point);

/* actions.c */

gw_result game_perform(struct game *game, const struct scene_action *action, gw_error *error);

/* restart.c */

bool game_keep_script(struct game *game, struct problem *problem);

/* events.c */

/* Fills in `error`, which may be NULL, and returns `code`. */
__attribute__((format(printf, 3, 4))) gw_result game_refuse(gw_error *error, gw_result code,
                                                            const char *format, ...);

/* Adds one of the game's own events, at this moment. NULL when out of memory. */
struct game_event *game_add_event(struct game *game, uint32_t type);
void game_clear_events(struct game *game);
__attribute__((format(printf, 2, 3))) void game_warn(struct game *game, const char *format, ...);

#endif
