/*
 * What the world needs of grass. These trust their input, and cost one search of the
 * fields' bounds where there is no grass. Discs reach only what is in sight of their centre.
 */
#ifndef GW_GRASS_HOOKS_H
#define GW_GRASS_HOOKS_H

#include "base/stream.h"

#include <groundwork/grass.h>

void gw_grass_save(const gw_grass_system *system, gw_writer *writer);
void gw_grass_load(gw_grass_system *system, gw_reader *reader);

/*
 * Presses and blasts wait in a queue, which a step also runs, so that threads can share them.
 * `shape` is where the motion starts.
 */
void gw_grass_queue_sweep(gw_grass_system *system, const gw_capsule *shape, gw_vec3 motion);
void gw_grass_queue_blast(gw_grass_system *system, gw_vec3 center, float radius);
/* Until it is finished, the space must not change, and only harm may be read or done. */
void gw_grass_start_queue(gw_grass_system *system);
void gw_grass_finish_queue(gw_grass_system *system);

bool gw_grass_has_fields(const gw_grass_system *system);

/* Returns how many tufts caught. */
uint32_t gw_grass_burn_disc(gw_grass_system *system, gw_vec3 center, float radius);

/* Takes the tufts over a hole's opening. They come back only if the field regrows. */
void gw_grass_take_disc(gw_grass_system *system, gw_vec3 center, float radius);

/* How much of a disc holds grass that would burn: about 1 in a whole field of any density. */
float gw_grass_fuel(const gw_grass_system *system, gw_vec3 center, float radius);

/* Whether most of the grass at a point is cut or gone. */
bool gw_grass_is_mown(const gw_grass_system *system, gw_vec3 point);

/* Whether grass that burns, or will have regrown, may be rooted in the box. It tests no sight. */
bool gw_grass_may_burn_in(const gw_grass_system *system, gw_box box);

#endif
