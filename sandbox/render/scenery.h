/* The level, and the parts, props and tiles that come from a file. */
#ifndef SANDBOX_RENDER_SCENERY_H
#define SANDBOX_RENDER_SCENERY_H

#include "render/pass.h"

typedef struct scenery scenery;

/* NULL on failure. */
scenery *scenery_create(const struct game *game, gw_error *error);
void scenery_destroy(scenery *self);

/* Holes do not cut these. */
void scenery_draw_level_shadow(const scenery *self, const render_frame *frame);
void scenery_draw_part_shadows(const scenery *self, const render_frame *frame);

/* Draws its depth, then shades only the pixels that are left showing. */
void scenery_draw(const scenery *self, const render_frame *frame);

#endif
