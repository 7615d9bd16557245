/* How a scene is lit and developed: its `look` key. It never changes what is simulated. */
#ifndef SANDBOX_SCENE_LOOK_H
#define SANDBOX_SCENE_LOOK_H

#include <groundwork/params.h>

#ifdef __cplusplus
extern "C" {
#endif

/* clang-format off */
#define SCENE_LOOK(PARAM) \
    PARAM(ENUM, time, 0, 0, 2, "dusk|day|night", "The time of day.") \
    PARAM(FLOAT, exposure, 1.0f, 0.05f, 20, "", "Scales the light before tone mapping.") \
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
