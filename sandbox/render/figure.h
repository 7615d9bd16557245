/* The little explorer that stands for a character, built of shapes. */
#ifndef SANDBOX_RENDER_FIGURE_H
#define SANDBOX_RENDER_FIGURE_H

#include "render/pass.h"

#include <groundwork/jump.h>

/* `heading` turns it about +Y from facing +Z, in radians. `coat` is a linear colour. */
void figure_add(const render_frame *frame, const gw_character_state *state, float heading,
                gw_vec3 coat);

#endif
