/* Chooses a camera for a scene that has none. */
#ifndef SANDBOX_RENDER_FRAMING_H
#define SANDBOX_RENDER_FRAMING_H

#include "game/game.h"
#include "reach/reach.h"
#include "render/camera.h"

/*
 * The spot with the clearest view of the things as they now stand and of the script's actions up
 * to `until` seconds, for a picture `aspect` times as wide as it is tall.
 */
camera framing_choose(const struct game *game, double until, float aspect);

/* A view from above, at an angle, of all of some triangles. */
camera framing_overview(const struct reach_triangle *triangles, uint32_t count, float aspect);

#endif
