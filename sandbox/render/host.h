/* What stands behind shaders/sandbox/host.glsl during a frame. */
#ifndef SANDBOX_RENDER_HOST_H
#define SANDBOX_RENDER_HOST_H

#include "render/canvas.h"
#include "render/daylight.h"
#include "render/glow.h"
#include "render/pass.h"

#include <groundwork/hole.h>

/* As many as shaders/hole.glsl takes. */
#define MAX_CUTOUTS 16

/* Matrices take points relative to the camera's eye, so that they stay exact far from the origin.
 */
typedef struct viewpoint {
    mat4s view, projection;
} viewpoint;

/* What a shadow map takes in. */
typedef struct shadow_cover {
    vec3s centre;
    float reach; /* To each side, in metres. */
    gw_vec3 sun_direction;
} shadow_cover;

/* Start from all zeros. */
struct frame_host {
    viewpoint eye, sun;
    bool from_sun; /* While the shadow map is being drawn. */
    daylight light;
    float fog;
    canvas shadow, level_shadow; /* The second is kept, and has the static level alone. */
    shadow_cover cover, level_cover;
    /* A copy of the opaque scene, which can be read while that is drawn over. It has colour only
     * where the quality allows reflections. */
    canvas opaque;
    GLuint noise;
    glow_grid glow;
    gw_hole_cutout cutouts[MAX_CUTOUTS];
    float cutout_colors[MAX_CUTOUTS][4];
    int cutout_count;
    growing_list scratch;
};

bool host_create(struct frame_host *host, render_quality quality);
void host_destroy(struct frame_host *host);

/* Places the camera and the sun for a frame, and fills in its frustum. */
void host_aim(render_frame *frame, gw_box level);

/* Picks the holes that are in view, for shaders/hole.glsl. */
void host_find_holes(const render_frame *frame);

/* Binds the prelude's textures, for drawing from the sun or from the eye. */
void host_look_from(struct frame_host *host, bool from_sun);

#endif
