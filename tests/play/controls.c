/* Input through SDL's own queue, with a virtual gamepad. */
#include "rig.h"

static struct controls controls;
static struct session *session;
static SDL_Joystick *pad;
static int pad_index;

static void run(double seconds)
{
    for (long frames = lround(30 * seconds); frames >= 0; frames--) {
        SDL_Event event;
        while (SDL_PollEvent(&event)) {
            controls_handle(&controls, &event);
        }
        play_for(session, controls_take(&controls, 1 / 30.0f, 640, 360), 0);
    }
}

static void tilt(SDL_GameControllerAxis axis, float value, double seconds)
{
    /* A trigger's travel is the whole of the device's axis. */
    int rest = axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT ? SDL_JOYSTICK_AXIS_MIN : 0;
    SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)(value * SDL_JOYSTICK_AXIS_MAX));
    run(seconds);
    SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)rest);
    run(0);
}

static void push(SDL_GameControllerButton button, double then)
{
    SDL_JoystickSetVirtualButton(pad, button, SDL_PRESSED);
    run(0);
    SDL_JoystickSetVirtualButton(pad, button, SDL_RELEASED);
    run(then);
}

static void key(SDL_Scancode code, bool down, Uint16 modifiers)
{
    SDL_Event event = {.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .state = down,
                               .keysym = {.scancode = code, .mod = modifiers}}};
    controls_handle(&controls, &event);
}

static float hero_speed(void)
{
    gw_vec3 velocity = session->game->things[session->player.hero.thing].velocity;
    return hypotf(velocity.x, velocity.z);
}

static int plug_in(__attribute__((unused)) void **state)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    expect(SDL_Init(SDL_INIT_GAMECONTROLLER) == 0, "%s", SDL_GetError());
    controls = (struct controls){0};
    session = session_of(playground(""));
    pad_index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    pad = SDL_JoystickOpen(pad_index);
    expect(pad, "%s", SDL_GetError());
    run(0.1);
    return 0;
}

static int unplug(__attribute__((unused)) void **state)
{
    session_free(session);
    SDL_Quit();
    return 0;
}

TEST(a_gamepad_plays_every_mechanic)
{
    tilt(SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 1, 1.5);
    assert_true(session->intent.gamepad);
    push(SDL_CONTROLLER_BUTTON_X, 0.1);
    tilt(SDL_CONTROLLER_AXIS_TRIGGERLEFT, 1, 0.5);
    push(SDL_CONTROLLER_BUTTON_B, 0.1);
    tilt(SDL_CONTROLLER_AXIS_LEFTY, -1, 1);
    push(SDL_CONTROLLER_BUTTON_A, 0.2);
    push(SDL_CONTROLLER_BUTTON_A, 2);
    push(SDL_CONTROLLER_BUTTON_Y, 0.1);
    tilt(SDL_CONTROLLER_AXIS_LEFTY, -1, 0.6);
    run(2);
    struct outcome outcome = assert_replays(session);
    assert_int_equal(outcome.verbs[SCENE_THROW], 1);
    assert_true(outcome.flames_lit > 0 && outcome.flames_out > 0);
    assert_int_equal(outcome.hops, 2);
    assert_true(outcome.mown && outcome.trodden);
    assert_int_equal(outcome.stages, 2);
    assert_int_equal(outcome.swallows, 1);
}

TEST(the_right_stick_turns_the_way_that_the_left_walks)
{
    tilt(SDL_CONTROLLER_AXIS_RIGHTX, 1, 0.66);
    assert_near(session->player.rig.yaw, 90, 5);
    tilt(SDL_CONTROLLER_AXIS_LEFTY, -1, 1);
    gw_vec3 feet = session->game->things[session->player.hero.thing].pose.position;
    assert_near(feet.x, 5, 0.4);
    assert_near(feet.z, 6, 0.5);
    push(SDL_CONTROLLER_BUTTON_START, 0);
    assert_true(session->paused);
}

TEST(a_drifting_stick_records_nothing)
{
    tilt(SDL_CONTROLLER_AXIS_LEFTX, 0.15f, 0.5);
    assert_int_equal(session->game->scene->action_count, 0);
}

TEST(the_hero_stops_when_the_gamepad_is_pulled_out)
{
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    run(0.1);
    assert_near(hero_speed(), 5, 0.02);
    SDL_JoystickDetachVirtual(pad_index);
    run(0.1);
    assert_true(hero_speed() == 0 && !session->intent.gamepad);
}

TEST(the_hero_stops_when_the_window_loses_focus)
{
    key(SDL_SCANCODE_W, true, 0);
    key(SDL_SCANCODE_D, true, 0);
    run(0.1);
    assert_near(hero_speed(), 5, 0.02);
    SDL_PushEvent(
        &(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    run(0.1);
    assert_near(hero_speed(), 0, 0);
}

TEST(two_presses_within_a_slow_frame_are_a_double_jump)
{
    for (int i = 0; i < 4; i++) {
        key(SDL_SCANCODE_SPACE, i % 2 == 0, 0);
    }
    run(0.2);
    assert_int_equal(assert_replays(session).stages, 2);
}

TEST(a_shortcut_does_not_walk_or_open_the_panel)
{
    key(SDL_SCANCODE_S, true, KMOD_LCTRL);
    key(SDL_SCANCODE_TAB, true, KMOD_LALT);
    run(0);
    assert_true(hero_speed() == 0 && !session->intent.pressed[CONTROL_PANEL]);
}

#define WITH_PAD(test) cmocka_unit_test_setup_teardown(test, plug_in, unplug)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_PAD(a_gamepad_plays_every_mechanic),
        WITH_PAD(the_right_stick_turns_the_way_that_the_left_walks),
        WITH_PAD(a_drifting_stick_records_nothing),
        WITH_PAD(the_hero_stops_when_the_gamepad_is_pulled_out),
        WITH_PAD(the_hero_stops_when_the_window_loses_focus),
        WITH_PAD(two_presses_within_a_slow_frame_are_a_double_jump),
        WITH_PAD(a_shortcut_does_not_walk_or_open_the_panel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
