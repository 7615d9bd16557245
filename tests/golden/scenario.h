/* Reading and replaying scenario.txt, with the public API and the C library alone. */
#ifndef TEST_GOLDEN_SCENARIO_H
#define TEST_GOLDEN_SCENARIO_H

#include <groundwork/groundwork.h>
#include <stdbool.h>

#define MAX_CALLS 1024
#define MAX_THINGS 8

typedef struct call {
    char verb[16];
    float numbers[10];
    int number_count;
    uint32_t tick; /* The step before which it is made. */
} call;

typedef struct scenario {
    call calls[MAX_CALLS]; /* From `world` on, without `run` and `snapshot`. */
    int call_count;
    uint32_t snapshot_tick, last_tick;
    gw_level *level, *door;
    gw_navmesh *navmesh;
} scenario;

/* From the scenario.txt in `folder`. Ends the program when it cannot. */
scenario *scenario_read(const char *folder);
void scenario_free(scenario *script);

/* The bytes of a file in `folder`, terminated and to be freed. Ends the program when it cannot. */
uint8_t *scenario_file(const char *folder, const char *name, uint32_t *size);

typedef struct replay {
    const scenario *script;
    gw_world *world;
    gw_result result; /* Of the first call that failed. */
    gw_error error;
    uint32_t parts[MAX_THINGS], characters[MAX_THINGS], targets[MAX_THINGS], holes[MAX_THINGS],
        bodies[MAX_THINGS];
} replay;

/* A world at tick 0, with everything added. `config` may be NULL; its seed is the scenario's. */
replay replay_start(const scenario *script, const gw_config *config, const gw_allocator *allocator);

/* Makes the calls of the world's present tick, and steps it. */
void replay_step(replay *run);
void replay_until(replay *run, uint32_t tick);

#endif
