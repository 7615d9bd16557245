/* How a scene is lit and developed: its `look` key. It never changes what is simulated. */
#ifndef SANDBOX_SCENE_LOOK_H
#define SANDBOX_SCENE_LOOK_H

#include <groundwork/params.h>

#ifdef __cplusplus
extern "C" {
#endif

enum look_time {
    LOOK_DUSK,
    LOOK_DAY,
    LOOK_NIGHT
};

/* clang-format off */
#define SCENE_LOOK(PARAM) \
    PARAM(ENUM, time, LOOK_DUSK, 0, 2, "dusk|day|night", "The time of day.") \
    PARAM(FLOAT, exposure, 1.0f, 0.05f, 20, "", "Scales the light before tone mapping.") \
    PARAM(FLOAT, sun_bearing, 245.0f, 0, 360, "degrees", "Where the sun is: 0 is -Z, and 90 is +X.") \
    PARAM(FLOAT, bloom, 1.0f, 0, 5, "", "How much bright light spreads.") \
    PARAM(FLOAT, haze, 1.0f, 0, 20, "", "How thick the air is.") \
    PARAM(FLAG, debug, 0, 0, 1, "", "Draws every mechanic's debug lines.")
/* clang-format on */

typedef struct scene_look {
    uint32_t size;
    SCENE_LOOK(GW_PARAM_FIELD)
} scene_look;

#define SCENE_LOOK_DEFAULT GW_PARAMS_DEFAULT(scene_look, SCENE_LOOK)
const gw_param_table *scene_look_table(void);

#ifdef __cplusplus
}
#endif
#endif
