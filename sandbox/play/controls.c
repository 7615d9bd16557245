#include "play/controls.h"

#include <math.h>
#include <string.h>

#define DEAD_ZONE 0.22f
#define TRIGGER_POINT 0.4f
#define TURN_RATE 130.0f /* Degrees a second. */
#define TILT_RATE 60.0f
#define DRAG_RATE 0.25f /* Degrees a pixel. */
#define ZOOM_RATE 6.0f  /* Notches a second. */
/* Without a mouse, the sight is this far above the middle of the picture. */
#define SIGHT_HEIGHT 0.2f

enum {
    MAX_WAITING_PRESSES = 2,
    /* A gamepad's buttons and triggers share one numbering, in which 0 is none. */
    FIRST_BUTTON = 1,
    FIRST_AXIS = FIRST_BUTTON + SDL_CONTROLLER_BUTTON_MAX
};

enum source {
    FROM_KEY = 1,
    FROM_OTHER_KEY = 2,
    FROM_MOUSE = 4,
    FROM_PAD = 8
};

#define KEY(name) SDL_SCANCODE_##name
#define BUTTON(name) (FIRST_BUTTON + SDL_CONTROLLER_BUTTON_##name)
#define TRIGGER(side) (FIRST_AXIS + SDL_CONTROLLER_AXIS_TRIGGER##side)

/* Keys go by their place on the keyboard, and shortcuts by their letter. */
static const struct binding {
    SDL_Scancode key, other_key;
    SDL_Keycode with_ctrl;
    int mouse, pad;
    const char *label, *pad_label;
} bindings[CONTROL_COUNT] = {
    [CONTROL_FORWARD] = {.key = KEY(W), .other_key = KEY(UP), .pad_label = "L stick"},
    [CONTROL_LEFT] = {.key = KEY(A), .other_key = KEY(LEFT)},
    [CONTROL_BACK] = {.key = KEY(S), .other_key = KEY(DOWN)},
    [CONTROL_RIGHT] = {.key = KEY(D), .other_key = KEY(RIGHT)},
    [CONTROL_TURN_LEFT] = {.key = KEY(Q), .pad_label = "R stick"},
    [CONTROL_TURN_RIGHT] = {.key = KEY(E)},
    [CONTROL_ORBIT] = {.mouse = SDL_BUTTON_MIDDLE},
    [CONTROL_NEARER] = {.key = KEY(EQUALS), .pad = BUTTON(DPAD_UP)},
    [CONTROL_FARTHER] = {.key = KEY(MINUS), .pad = BUTTON(DPAD_DOWN)},
    [CONTROL_JUMP] = {.key = KEY(SPACE), .pad = BUTTON(A), .pad_label = "A"},
    [CONTROL_FIRE] = {.other_key = KEY(1),
                      .mouse = SDL_BUTTON_LEFT,
                      .pad = TRIGGER(RIGHT),
                      .label = "Left click",
                      .pad_label = "RT"},
    [CONTROL_LIGHTNING] = {.other_key = KEY(2),
                           .mouse = SDL_BUTTON_RIGHT,
                           .pad = TRIGGER(LEFT),
                           .label = "Right click",
                           .pad_label = "LT"},
    [CONTROL_SMOKE] = {.key = KEY(F), .pad = BUTTON(X), .pad_label = "X"},
    [CONTROL_MOW] = {.key = KEY(C), .pad = BUTTON(B), .pad_label = "B"},
    [CONTROL_OIL] = {.key = KEY(3), .pad = BUTTON(RIGHTSTICK), .pad_label = "R3"},
    [CONTROL_WATER] = {.key = KEY(4), .pad = BUTTON(LEFTSTICK), .pad_label = "L3"},
    [CONTROL_BREAK] = {.key = KEY(X), .pad = BUTTON(DPAD_LEFT), .pad_label = "D-pad left"},
    [CONTROL_GO] = {.key = KEY(G)},
    [CONTROL_HOLE] = {.key = KEY(H), .pad = BUTTON(Y), .pad_label = "Y"},
    [CONTROL_PAUSE] = {.key = KEY(P),
                       .other_key = KEY(ESCAPE),
                       .pad = BUTTON(START),
                       .pad_label = "Start"},
    [CONTROL_STEP] = {.key = KEY(PERIOD), .pad = BUTTON(RIGHTSHOULDER), .pad_label = "RB"},
    [CONTROL_REWIND] = {.key = KEY(Z), .pad = BUTTON(LEFTSHOULDER), .pad_label = "LB"},
    [CONTROL_RESTART] = {.key = KEY(BACKSPACE), .pad = BUTTON(BACK), .pad_label = "Back"},
    [CONTROL_SAVE] = {.with_ctrl = SDLK_s,
                      .pad = BUTTON(DPAD_RIGHT),
                      .label = "Ctrl+S",
                      .pad_label = "D-pad right"},
    [CONTROL_SAVE_GROUND] = {.key = KEY(F5)},
    [CONTROL_LOAD_GROUND] = {.key = KEY(F9)},
    [CONTROL_PANEL] = {.key = KEY(TAB), .pad_label = "Tab"},
    [CONTROL_HELP] = {.key = KEY(F1)},
    [CONTROL_FULLSCREEN] = {.key = KEY(F11)},
    [CONTROL_QUIT] = {.with_ctrl = SDLK_q, .label = "Ctrl+Q"},
};

const char *control_label(enum control control, bool gamepad)
{
    const struct binding *binding = &bindings[control];
    if (gamepad) {
        return binding->pad_label;
    }
    if (binding->label || !binding->key) {
        return binding->label;
    }
    return SDL_GetKeyName(SDL_GetKeyFromScancode(binding->key));
}

static void press(struct controls *self, int control)
{
    if (self->presses[control] < MAX_WAITING_PRESSES) {
        self->presses[control]++;
    }
}

static void set_source(struct controls *self, int control, enum source source, bool down)
{
    uint8_t *sources = &self->sources[control];
    if (down && !(*sources & source)) {
        press(self, control);
        self->gamepad = source == FROM_PAD;
    }
    *sources = (uint8_t)(down ? *sources | source : *sources & ~source);
}

static void handle_key(struct controls *self, const SDL_KeyboardEvent *event)
{
    bool down = event->state == SDL_PRESSED;
    bool chord = down && event->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI);
    SDL_Scancode key = event->keysym.scancode;
    for (int control = 0; control < CONTROL_COUNT && key != SDL_SCANCODE_UNKNOWN; control++) {
        const struct binding *binding = &bindings[control];
        if (event->repeat) {
            if (control == CONTROL_STEP && key == binding->key) {
                self->presses[control] = 1;
            }
        } else if (chord) {
            if (event->keysym.mod & KMOD_CTRL && binding->with_ctrl &&
                event->keysym.sym == binding->with_ctrl) {
                press(self, control);
            }
        } else if (key == binding->key || key == binding->other_key) {
            set_source(self, control, key == binding->key ? FROM_KEY : FROM_OTHER_KEY, down);
        }
    }
}

static void handle_button(struct controls *self, enum source source, int button, bool down)
{
    for (int control = 0; control < CONTROL_COUNT; control++) {
        if (button == (source == FROM_PAD ? bindings[control].pad : bindings[control].mouse)) {
            set_source(self, control, source, down);
        }
    }
}

static void handle_axis(struct controls *self, const SDL_ControllerAxisEvent *event)
{
    if (event->axis < SDL_CONTROLLER_AXIS_MAX) {
        float value = (float)event->value / SDL_JOYSTICK_AXIS_MAX;
        self->axes[event->axis] = value;
        self->gamepad |= fabsf(value) > TRIGGER_POINT;
        handle_button(self, FROM_PAD, FIRST_AXIS + event->axis, value > TRIGGER_POINT);
    }
}

static void handle_motion(struct controls *self, const SDL_MouseMotionEvent *event)
{
    if (self->sources[CONTROL_ORBIT]) {
        self->drag_x += (float)event->xrel;
        self->drag_y += (float)event->yrel;
    }
    self->mouse_x = event->x;
    self->mouse_y = event->y;
    self->pointing = true;
    self->gamepad = false;
}

static void release_all(struct controls *self)
{
    memset(self->sources, 0, sizeof self->sources);
    memset(self->axes, 0, sizeof self->axes);
}

void controls_handle(struct controls *self, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        handle_key(self, &event->key);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        handle_button(self, FROM_MOUSE, event->button.button, event->button.state == SDL_PRESSED);
        break;
    case SDL_MOUSEMOTION:
        handle_motion(self, &event->motion);
        break;
    case SDL_MOUSEWHEEL:
        self->wheel += (float)event->wheel.y;
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        handle_button(self, FROM_PAD, FIRST_BUTTON + event->cbutton.button,
                      event->cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERAXISMOTION:
        handle_axis(self, &event->caxis);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        release_all(self);
        self->gamepad = false;
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            release_all(self);
        }
        break;
    case SDL_QUIT:
        press(self, CONTROL_QUIT);
        break;
    default:
        break;
    }
}

/* A stick with its dead zone taken out, in every direction alike. */
static SDL_FPoint read_stick(const struct controls *self, int x_axis, int y_axis)
{
    float x = self->axes[x_axis], y = self->axes[y_axis];
    float length = fmaxf(hypotf(x, y), DEAD_ZONE);
    float scale = (fminf(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length;
    return (SDL_FPoint){x * scale, y * scale};
}

static float opposed(const struct intent *intent, enum control positive, enum control negative)
{
    return (float)intent->held[positive] - (float)intent->held[negative];
}

struct intent controls_take(struct controls *self, float seconds, int width, int height)
{
    struct intent intent = {.aim_y = SIGHT_HEIGHT,
                            .pointing = self->pointing && !self->gamepad,
                            .gamepad = self->gamepad};
    for (int control = 0; control < CONTROL_COUNT; control++) {
        intent.pressed[control] = self->presses[control] > 0;
        intent.held[control] = intent.pressed[control] || self->sources[control];
        self->presses[control] = (uint8_t)(self->presses[control] - intent.pressed[control]);
    }
    SDL_FPoint move = read_stick(self, SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY);
    move.x += opposed(&intent, CONTROL_RIGHT, CONTROL_LEFT);
    move.y += opposed(&intent, CONTROL_BACK, CONTROL_FORWARD);
    float length = fmaxf(hypotf(move.x, move.y), 1);
    intent.right = move.x / length;
    intent.forward = -move.y / length;

    SDL_FPoint look = read_stick(self, SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY);
    look.x += opposed(&intent, CONTROL_TURN_RIGHT, CONTROL_TURN_LEFT);
    intent.yaw = look.x * TURN_RATE * seconds + self->drag_x * DRAG_RATE;
    intent.pitch = look.y * TILT_RATE * seconds + self->drag_y * DRAG_RATE;
    intent.zoom =
        self->wheel + opposed(&intent, CONTROL_NEARER, CONTROL_FARTHER) * ZOOM_RATE * seconds;
    self->drag_x = self->drag_y = self->wheel = 0;
    if (intent.pointing && width > 0 && height > 0) {
        intent.aim_x = 2 * (float)self->mouse_x / (float)width - 1;
        intent.aim_y = 1 - 2 * (float)self->mouse_y / (float)height;
    }
    return intent;
}
