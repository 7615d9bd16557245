/* The battle: 100 fires, 200 bolts, 1,000 jumping characters, 8 holes and a million tufts. */
#ifndef BENCH_BATTLEFIELD_H
#define BENCH_BATTLEFIELD_H

#include "bench.h"
#include "support/counting.h"
#include "support/tiles.h"

#include <groundwork/groundwork.h>

#define FIRES 100u
#define BOLTS 200u
#define JUMPERS 1000u
#define ROUTED 200u /* Of those, in a streamed battle: they take no orders from battle_tick. */
#define HOLES 8u
#define SPOTS 4096u
#define WARM_TICKS 360u
#define TIMED_TICKS 600u

/* What the battle calls, so that it can be fought with either this library or the released one. */
/* clang-format off */
#define BATTLE_CALLS(CALL) \
    CALL(world_create) CALL(world_destroy) CALL(world_step) \
    CALL(world_events) CALL(world_fire) CALL(world_lightning) \
    CALL(world_jump) CALL(world_hole) CALL(world_grass) \
    CALL(level_create) CALL(level_destroy) CALL(navmesh_create) \
    CALL(navmesh_destroy) CALL(config_table) CALL(grass_params_table) \
    CALL(hole_params_table) CALL(grass_plant) CALL(character_add) \
    CALL(character_set_velocity) CALL(character_jump) CALL(hole_add) \
    CALL(hole_set_velocity) CALL(fire_get_state) CALL(fire_ignite) \
    CALL(lightning_set_ends) CALL(lightning_bolt)
/* clang-format on */

#define BATTLE_CALL_FIELD(name) \
    __typeof__(&gw_##name) name; /* NOLINT(bugprone-macro-parentheses) */

typedef struct battle_library {
    BATTLE_CALLS(BATTLE_CALL_FIELD)
} battle_library;

/* What is the same for every battle on a level. */
typedef struct battlefield {
    const bench_level *level;
    test_mesh walkable; /* The navmesh's triangles. */
    float walkable_area;
    gw_vec3 *roots;
    gw_vec3 spots[SPOTS]; /* On the navmesh. */
    gw_random random;     /* As it stands once the roots are chosen. */
} battlefield;

/* What the game itself remembers, and rolls back with the world. */
typedef struct battle_orders {
    gw_random random;
    uint32_t tick;
    gw_fire_id fires[FIRES];
    gw_bolt_id bolts[BOLTS];
} battle_orders;

typedef enum battle_kind {
    PLAIN_BATTLE,
    RELEASED_BATTLE,
    /* Its level is in tiles, and an order may fail because its ground or its character has gone. */
    STREAMED_BATTLE
} battle_kind;

typedef struct battle {
    battle_kind kind;
    test_tiles tiles;
    const battlefield *field;
    battle_library gw;
    memory_count memory;
    gw_level *level;
    gw_navmesh *navmesh;
    gw_world *world;
    battle_orders orders;
    gw_character_id jumpers[JUMPERS];
    gw_hole_id holes[HOLES];
    uint32_t jumps, flames; /* Counted by battle_count. */
} battle;

battlefield *battlefield_survey(const bench_level *level);
void battlefield_free(battlefield *field);

/* A RELEASED_BATTLE is NULL unless --release was given. */
battle *battle_begin(const battlefield *field, battle_kind kind);
void battle_end(battle *fight);

/* Gives this tick's orders, and steps. */
void battle_tick(battle *fight);
/* Counts the last tick's events, and fails if a capacity ran out. */
void battle_count(battle *fight);

gw_vec3 battle_any_spot(battle *fight);
gw_vec3 battle_any_heading(battle *fight, float speed);

/* Ends the program with the message of `battle_error` unless `result` is GW_OK. */
extern gw_error battle_error;
void battle_must(gw_result result);

#endif
