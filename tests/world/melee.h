/* A small battle whose orders follow from the tick alone, so that it can be run again from
 * anywhere. */
#ifndef TEST_WORLD_MELEE_H
#define TEST_WORLD_MELEE_H

#include "plot.h"

plot melee_open(uint32_t characters, const gw_allocator *allocator);
void melee_tick(const plot *place);

#endif
