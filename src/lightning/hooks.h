/* What the world needs of lightning beyond its public API. */
#ifndef GW_LIGHTNING_HOOKS_H
#define GW_LIGHTNING_HOOKS_H

#include "base/stream.h"

#include <groundwork/lightning.h>

void gw_lightning_save(const gw_lightning_system *system, gw_writer *writer);
void gw_lightning_load(gw_lightning_system *system, gw_reader *reader);

#endif
