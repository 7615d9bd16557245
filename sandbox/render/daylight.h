/* The sun and the sky at each time of day. */
#ifndef SANDBOX_RENDER_DAYLIGHT_H
#define SANDBOX_RENDER_DAYLIGHT_H

#include "scene/look.h"

/* Colours are linear. */
typedef struct daylight {
    gw_vec3 sun_direction; /* Unit, toward it. */
    gw_vec3 sun;
    gw_vec3 ambient, bounce; /* From above and from below. */
    gw_vec3 zenith, haze,
        sun_haze; /* The sky overhead, and the horizon away from and at the sun. */
    float stars;
} daylight;

daylight daylight_for(const scene_look *look);

#endif
