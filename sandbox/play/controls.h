/* Keyboard, mouse and gamepad, as what the player means by them. */
#ifndef SANDBOX_PLAY_CONTROLS_H
#define SANDBOX_PLAY_CONTROLS_H

#include <SDL.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum control {
    CONTROL_FORWARD,
    CONTROL_LEFT,
    CONTROL_BACK,
    CONTROL_RIGHT,
    CONTROL_TURN_LEFT,
    CONTROL_TURN_RIGHT,
    CONTROL_ORBIT,
    CONTROL_NEARER,
    CONTROL_FARTHER,
    CONTROL_JUMP,
    CONTROL_FIRE,
    CONTROL_LIGHTNING,
    CONTROL_SMOKE,
    CONTROL_MOW,
    CONTROL_OIL,
    CONTROL_WATER,
    CONTROL_BREAK,
    CONTROL_GO,
    CONTROL_HOLE,
    CONTROL_PAUSE,
    CONTROL_STEP,
    CONTROL_REWIND,
    CONTROL_RESTART,
    CONTROL_SAVE,
    CONTROL_SAVE_GROUND,
    CONTROL_LOAD_GROUND,
    CONTROL_PANEL,
    CONTROL_HELP,
    CONTROL_FULLSCREEN,
    CONTROL_QUIT,
    CONTROL_COUNT
};

/* What the player asks of one frame. */
struct intent {
    bool pressed[CONTROL_COUNT];
    bool held[CONTROL_COUNT]; /* A press shorter than a frame is held for that frame. */
    float right, forward;     /* The stick, at most 1 long. */
    float yaw, pitch;         /* Degrees by which to turn the camera. */
    float zoom;               /* Notches toward the subject. */
    float aim_x, aim_y;       /* As camera_ray takes them. */
    bool pointing;            /* The aim is the mouse's, and not a fixed sight. */
    bool gamepad;             /* It was the last thing touched. */
};

/* Start from all zeros. */
struct controls {
    uint8_t presses[CONTROL_COUNT]; /* Not yet given out: a frame takes one of each. */
    uint8_t sources[CONTROL_COUNT]; /* A bit for each key or button that holds it. */
    float axes[SDL_CONTROLLER_AXIS_MAX];
    float drag_x, drag_y, wheel;
    int mouse_x, mouse_y;
    bool pointing, gamepad;
};

/* Gamepads are opened as they appear. SDL_Quit closes them. */
void controls_handle(struct controls *self, const SDL_Event *event);

/* For a frame that lasts `seconds`, in a window of that size. */
struct intent controls_take(struct controls *self, float seconds, int width, int height);

/* What is written on a control's key or button, or NULL when it has none there. */
const char *control_label(enum control control, bool gamepad);

#ifdef __cplusplus
}
#endif
#endif
