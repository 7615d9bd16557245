#include "render/daylight.h"

#include "render/maths.h"

static const struct {
    float sun_height; /* In degrees. */
    daylight light;
} times[] = {
    [LOOK_DUSK] = {24,
                   {.sun = {2.3f, 1.25f, 0.52f},
                    .ambient = {0.19f, 0.25f, 0.45f},
                    .bounce = {0.17f, 0.125f, 0.13f},
                    .zenith = {0.035f, 0.065f, 0.21f},
                    .haze = {0.34f, 0.22f, 0.36f},
                    .sun_haze = {1.9f, 0.72f, 0.22f},
                    .stars = 0.5f}},
    [LOOK_DAY] = {48,
                  {.sun = {1.75f, 1.52f, 1.15f},
                   .ambient = {0.27f, 0.37f, 0.58f},
                   .bounce = {0.28f, 0.25f, 0.2f},
                   .zenith = {0.1f, 0.3f, 0.9f},
                   .haze = {0.8f, 1.0f, 1.3f},
                   .sun_haze = {1.6f, 1.55f, 1.45f}}},
    [LOOK_NIGHT] = {36,
                    {.sun = {0.2f, 0.3f, 0.55f},
                     .ambient = {0.055f, 0.08f, 0.18f},
                     .bounce = {0.04f, 0.045f, 0.08f},
                     .zenith = {0.006f, 0.01f, 0.035f},
                     .haze = {0.03f, 0.045f, 0.11f},
                     .sun_haze = {0.07f, 0.11f, 0.2f},
                     .stars = 1.5f}},
};

daylight daylight_for(const scene_look *look)
{
    daylight light = times[look->time].light;
    float height = glm_rad(times[look->time].sun_height);
    float bearing = glm_rad(look->sun_bearing);
    light.sun_direction =
        (gw_vec3){sinf(bearing) * cosf(height), sinf(height), -cosf(bearing) * cosf(height)};
    return light;
}
