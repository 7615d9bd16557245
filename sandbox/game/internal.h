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
    gw_fuel_params fuel;
    gw_pour_params pour;
    gw_route_params route;
};

/* `base`, or the table's defaults if that is NULL, with the given parameters laid over it. */
union any_params params_over(const gw_param_table *table, const union any_params *base,
                             const struct scene_params *given);

/* What a snapshot holds of the game itself, beside its things. */
struct progress {
    uint32_t next_action;
    uint32_t slots[SCENE_SLOTS]; /* The number of the save in each, or 0. */
    union any_params groups[SCENE_GROUP_COUNT];
};

/* What is made for a thing before the first tick. Each is NULL where its kind has no use for it. */
struct thing_shape {
    gw_model *model; /* As it was loaded: only the first of the tiles that share one has it. */
    gw_level *triangles;
    gw_hulls *hulls;
    gw_navmesh *navmesh;
    gw_grass_layout *layout;
    bool borrowed; /* They belong to an earlier thing of the same shape. */
};

struct save {
    uint8_t *bytes;
    uint32_t size;
};

struct game_internal {
    struct progress progress;
    physics *physics;           /* NULL in a world with no hole system. */
    struct thing_shape *shapes; /* One a thing. */
    uint32_t shape_count;
    gw_navmesh *level_tile; /* In a scene with tiles, the level's navmesh is one more. */
    gw_model_material palette[GW_MAX_MATERIALS];
    uint32_t material_count; /* In `palette`: the level's, and then those of parts and tiles. */
    struct save *saves;
    uint32_t save_count;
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

/* Starts the palette again, with the level's materials. */
void game_reset_materials(struct game *game);

/* The number that a material of a part or a tile goes by in the world. */
uint8_t game_number_material(struct game *game, const char *name);

bool game_apply_materials(struct game *game, struct problem *problem);

/* Lists the materials on which a field may grow. */
bool game_grass_materials(const struct game *game, uint32_t thing,
                          uint8_t materials[GW_MAX_MATERIALS], uint32_t *count,
                          struct problem *problem);

/* models.c */

bool game_load_models(struct game *game, struct problem *problem);
void game_release_models(struct game *game);

/* identity.c */

/* Of kind GW_THING_NONE for a hole or a field. */
gw_thing thing_in_space(const struct game *game, uint32_t index);
void thing_label(struct game *game, uint32_t index);
uint32_t game_thing_of_hole(const struct game *game, gw_hole_id hole);

/* The targets of characters and props come and go with the rules. */
void thing_find_target(struct game *game, uint32_t index);
void game_find_targets(struct game *game);

/* saves.c. Saves are numbered from 1. A `region` of NULL is everywhere. */

gw_result game_store_save(struct game *game, const gw_box *region, uint32_t *number,
                          gw_error *error);
gw_result game_load_save(struct game *game, const gw_box *region, uint32_t number, gw_error *error);
/* Does a `save` or a `load`. */
gw_result game_use_slot(struct game *game, const struct scene_action *action, gw_error *error);
bool game_read_saved_game(struct game *game, struct problem *problem);
void game_release_saves(struct game *game);

/* tiles.c */

gw_box tile_bounds(const struct game *game, uint32_t tile);
gw_result tile_add(struct game *game, uint32_t tile, gw_error *error);
/* Saves the ground that it takes away. */
gw_result tile_remove(struct game *game, uint32_t tile, gw_error *error);
/* Before a restore, gives the physics the tiles of the things in `wanted`. */
void game_match_tiles(struct game *game, const struct game_thing *now,
                      const struct game_thing *wanted);

/* fields.c */

/* Grows a field on the level, or lays out one that is `on` something for field_add. */
bool field_prepare(struct game *game, uint32_t index, struct problem *problem);
gw_result field_add(struct game *game, uint32_t index, gw_error *error);

/* spawn.c */

bool game_spawn_things(struct game *game, struct problem *problem);

/* Each brings in a thing that is not there: as the scene describes it, or as it was parked. */
gw_result thing_add(struct game *game, uint32_t index, gw_error *error);
gw_result thing_unpark(struct game *game, uint32_t index, gw_error *error);
/* Loads what was saved when a tile went, if anything was. Call it once what stood there is back. */
void tile_load_past(struct game *game, uint32_t tile);

/* things.c. Each takes a thing that is alive. */

/* Notes that the library has removed it, and takes what is `on` it away too. */
void thing_forget(struct game *game, uint32_t index);
gw_result thing_remove(struct game *game, uint32_t thing, gw_error *error);
gw_result thing_move(struct game *game, uint32_t index, gw_vec3 velocity, gw_error *error);
gw_result thing_place(struct game *game, uint32_t index, gw_vec3 position, gw_vec3 velocity,
                      gw_error *error);
/* Changes the given parameters: of a character's `stage`, or with 0 the thing's own. */
gw_result thing_set(struct game *game, uint32_t thing, uint32_t stage,
                    const struct scene_params *given, gw_error *error);
/* Of a target or a part, which only the game moves. */
gw_result thing_set_pose(struct game *game, uint32_t index, const gw_pose *pose, gw_error *error);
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

/* drivers.c */

/* Steers and carries things through the tick that is about to run. */
void game_drive_things(struct game *game);

/* streaming.c */

void game_stream(struct game *game);

/* navigation.c */

/* Bakes a navmesh for the level and for each tile, so that they meet at their seams. */
bool game_bake_tiles(struct game *game, struct problem *problem);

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
