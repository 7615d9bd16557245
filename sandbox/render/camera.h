/* Where a picture is taken from. */
#ifndef SANDBOX_RENDER_CAMERA_H
#define SANDBOX_RENDER_CAMERA_H

#include <groundwork/level.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* +Y is up. Shadows and lights are sharpest around `target`. */
typedef struct camera {
    gw_vec3 eye, target;
    float fov; /* Vertical, in degrees. */
} camera;

/*
 * The unit direction from the eye through a point of the picture, which is `aspect` times as wide
 * as it is tall. `x` runs from -1 at the left to 1, and `y` from -1 at the bottom to 1.
 */
gw_vec3 camera_ray(const camera *view, float aspect, float x, float y);

/* Where in that picture a point is seen. False for one that is not ahead of the eye. */
bool camera_project(const camera *view, float aspect, gw_vec3 point, float *x, float *y);

#ifdef __cplusplus
}
#endif
#endif
