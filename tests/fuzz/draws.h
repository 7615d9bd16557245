/* Turns a fuzzer's bytes into arguments: mostly sensible, sometimes extreme, now and then bad. */
#ifndef TEST_FUZZ_DRAWS_H
#define TEST_FUZZ_DRAWS_H

#include "scenario.h"

typedef struct fuzz_input {
    const uint8_t *at;
    size_t left;
} fuzz_input;

/* Each gives zeros once the input is used up. */
uint32_t draw_byte(fuzz_input *in);
uint32_t draw_word(fuzz_input *in);
float draw_number(fuzz_input *in);
float draw_share(fuzz_input *in);
gw_vec3 draw_vector(fuzz_input *in);
/* Near the ground of the golden level. */
gw_vec3 draw_place(fuzz_input *in);
uint32_t draw_handle(fuzz_input *in);
gw_thing draw_thing(fuzz_input *in);
gw_pose draw_pose(fuzz_input *in);
gw_box draw_box(fuzz_input *in);
gw_capsule draw_capsule(fuzz_input *in);
gw_bolt_end draw_end(fuzz_input *in);
/* The defaults with a few fields changed. It lasts until the second call after this one. */
const void *draw_params(fuzz_input *in, const gw_param_table *table);

#define DRAW_PARAMS(type) ((const type *)draw_params(in, type##_table()))
/* A pointer to a drawn struct, for an argument. */
#define DRAWN(type, draw) ((const type[]){draw(in)})

/* The golden scenario, read once, and capacities small enough to fill. */
const scenario *fuzz_scenario(void);
replay fuzz_world(void);
void fuzz_require(bool holds, const char *what);

/* One drawn call that may change the world, and two that may not. */
gw_result call_a_change(fuzz_input *in, replay *run);
gw_result call_a_scene_change(fuzz_input *in, replay *run);
void call_a_reader(fuzz_input *in, replay *run, uint32_t which);
void call_on_assets(fuzz_input *in, gw_world *world);
#define READER_COUNT 98u /* Values of `which` below this reach every reader. */

/* Steps, and checks that the events are finite. */
void step_and_check(gw_world *world, uint32_t ticks);

/* Whatever state a world is in, its snapshot restores, and to the same hash. */
void check_round_trip(gw_world *world);

#endif
