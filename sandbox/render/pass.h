/*
 * How a mechanic is drawn: <mechanic>_pass.c defines one render_pass.
 *
 * A frame runs each phase for every pass before the next phase: prepare, draw_shadow, draw_opaque,
 * draw_decals, draw_blended. A still draws one frame after many ticks, and play may rewind or load
 * another game, so a pass draws from the world's state and not from events that it has seen.
 *
 * Colours are linear and unbounded. A sunlit white wall is about 1.5, light above 2 blooms, and
 * the tone curve reaches white near 8.
 */
#ifndef SANDBOX_RENDER_PASS_H
#define SANDBOX_RENDER_PASS_H

#include "render/camera.h"
#include "render/gl.h"
#include "render/shapes.h"

#include <stdalign.h>

struct game;
struct gw_world;
struct problem;

typedef enum render_quality {
    QUALITY_FAST, /* For playing on a software rasteriser. */
    QUALITY_GOOD, /* For playing on a GPU. */
    QUALITY_BEST  /* For pictures. */
} render_quality;

typedef struct render_frame {
    struct game *game;
    struct gw_world *world;
    float alpha; /* For the core's draw calls. */
    float time;  /* The world's, in seconds. */
    render_quality quality;
    camera view;
    int width, height; /* Of the target being drawn, in its own pixels. */
    /* World planes: a point is in view when all ax + by + cz + d >= 0. */
    alignas(16) float frustum[6][4];
    shape_list *shapes; /* Add to it in prepare. */
    struct frame_host *host;
} render_frame;

/*
 * Any member may be left out. `self` is `size` bytes, zeroed before create.
 *
 * Each draw starts with the depth test on (LEQUAL) and culling off, and may change any state but
 * the framebuffer, the viewport and texture units 4 and up.
 */
typedef struct render_pass {
    size_t size;
    /* With the GL context current. `destroy` is called even when this fails. */
    bool (*create)(void *self, gw_error *error);
    /* After create: reads the files that the game's scene names. */
    bool (*load)(void *self, const struct game *game, struct problem *problem);
    void (*destroy)(void *self);

    /* Fetches and uploads draw data, and adds lights and shapes. */
    void (*prepare)(void *self, const render_frame *frame);
    /* Depth only, with gw_project looking from the sun. Shapes cast their shadows without it. */
    void (*draw_shadow)(void *self, const render_frame *frame);
    /* After the level and the shapes, with depth writes on and blending off. */
    void (*draw_opaque)(void *self, const render_frame *frame);
    /* Marks that lie on surfaces: as draw_blended, with a polygon offset toward the eye. */
    void (*draw_decals)(void *self, const render_frame *frame);
    /* No depth writes; blends with ONE, ONE_MINUS_SRC_ALPHA; gw_depth_behind works. */
    void (*draw_blended)(void *self, const render_frame *frame);
} render_pass;

extern const render_pass things_pass, grass_pass, hole_pass, jump_pass, patch_pass, fire_pass,
    lightning_pass, smoke_pass;

/* Puts a program in use, with the uniforms of the host prelude and of shaders/hole.glsl set. */
void frame_use_program(const render_frame *frame, GLuint program);

/*
 * In prepare: a point light, which the level blocks and gw_ambient returns. Keep it a little off
 * any surface. `color` is about what it casts on a surface 1 m away: (1, 0.35, 0.08) suits one
 * flame, and (4, 6, 12) a bolt's flash. It fades out at `radius`, at most 12 m. Add thousands if
 * need be: near ones are merged.
 */
void frame_add_light(const render_frame *frame, gw_vec3 position, gw_vec3 color, float radius);

/* Whether any of a box may be in view. */
bool frame_sees(const render_frame *frame, gw_box box);

/* How charred, glowing and wet one of the scene's things is, for shaders/burn.glsl. */
gw_vec3 frame_burn(const render_frame *frame, uint32_t thing);
/* Whether any of it may be in a hole's shaft, for gw_hole_hides. */
bool frame_in_shaft(const render_frame *frame, uint32_t thing);

/* Memory that lasts until the next call, or NULL when there is none. */
void *frame_scratch(const render_frame *frame, size_t bytes);

#endif
