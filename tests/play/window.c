/* The real window, driven by xdotool. What happened is read from the screen and from recordings. */
#include "desk.h"
#include "rig.h"

#include <inttypes.h>
#include <stdio.h>

static unsigned recording_count;
static char recording[32];

/* Presses Ctrl+S, and checks that the file replays to the hash that the window had. */
static struct outcome so_far(void)
{
    snprintf(recording, sizeof recording, "recording-%u.json", ++recording_count);
    XDOTOOL("key", "ctrl+s");
    const char *hash = strstr(desk_await(recording), "hash ");
    expect(hash, "%s was not saved", recording);
    uint64_t live = strtoull(hash + strlen("hash "), NULL, 16);
    char path[600];
    snprintf(path, sizeof path, "%s/%s", scratch_path("."), recording);
    struct outcome outcome = outcome_of(path);
    assert_int_equal(outcome.hash, live);
    return outcome;
}

static void point_at(int x, int y)
{
    char words[2][16];
    snprintf(words[0], sizeof *words, "%d", x);
    snprintf(words[1], sizeof *words, "%d", y);
    XDOTOOL("mousemove", words[0], words[1]);
}

static void click_at(int x, int y)
{
    point_at(x, y);
    XDOTOOL("click", "1");
}

static void point_at_dummy(int width, int height)
{
    point_at(width / 2, (int)((1 - DUMMY_AIM) * (float)height / 2));
}

static bool is_flame(int red, int green, int blue)
{
    return red > 225 && green > 90 && red - blue > 110;
}

static bool is_error_text(int red, int green, int blue)
{
    return red > 200 && abs(2 * green - red) < 16 && green - blue > 0 && green - blue < 12;
}

static bool is_panel(int red, int green, int blue)
{
    return red < 60 && green < 55 && blue > red + 8;
}

static int open_desk(__attribute__((unused)) void **state)
{
    desk_open(playground(""));
    return 0;
}

static int close_desk(__attribute__((unused)) void **state)
{
    desk_close();
    return 0;
}

static void assert_the_program_replays(void)
{
    char line[64];
    snprintf(line, sizeof line, "\"hash\": \"%016" PRIx64 "\"", so_far().hash);
    assert_non_null(strstr(DESK_RUN(GW_PROGRAM, "sim", recording), line));
    DESK_RUN(GW_PROGRAM, "render", recording, "-o", "replay.png", "--size", "96x54");
}

TEST(every_mechanic_answers_to_keys_and_the_mouse)
{
    struct outcome start = so_far();
    assert_false(start.flames_lit || start.bolts || start.stages || start.swallows ||
                 start.trodden || start.mown);

    point_at_dummy(DESK_WIDTH, DESK_HEIGHT);
    XDOTOOL("click", "3");
    AWAIT(so_far().hops == 2, (void)0);

    int unlit = desk_count(is_flame);
    XDOTOOL("click", "1");
    AWAIT(so_far().flames_lit > 0, (void)0);
    AWAIT(desk_count(is_flame) > unlit + 300, (void)0);
    XDOTOOL("key", "f");
    AWAIT(so_far().flames_out > 0, (void)0);

    XDOTOOL("key", "c");
    AWAIT(so_far().mown, (void)0);
    XDOTOOL("keydown", "w");
    AWAIT(so_far().trodden, (void)0);
    XDOTOOL("keyup", "w");
    AWAIT(so_far().stages == 2, XDOTOOL("key", "--delay", "100", "space", "space"));

    XDOTOOL("key", "h", "keydown", "w");
    AWAIT(so_far().swallows == 1, (void)0);
    XDOTOOL("keyup", "w");

    assert_the_program_replays();
    XDOTOOL("key", "ctrl+q");
    assert_int_equal(desk_exit_status(), 0);
}

TEST(keys_pause_step_and_rewind)
{
    XDOTOOL("key", "p");
    double paused = so_far().duration;
    assert_near(so_far().duration, paused, 0);
    XDOTOOL("key", "period");
    assert_near(so_far().duration, paused + 1 / 60.0, 1e-3);
    XDOTOOL("keydown", "z");
    AWAIT(so_far().duration == 0, (void)0);
    XDOTOOL("keyup", "z");
}

TEST(the_panel_tunes_and_keeps_its_clicks_from_the_game)
{
    int closed = desk_count(is_panel);
    XDOTOOL("key", "Tab");
    AWAIT(desk_count(is_panel) > closed + DESK_WIDTH * DESK_HEIGHT / 5, (void)0);
    /* Down the column of sliders, since just where they are depends on the font. */
    int y = 0;
    AWAIT(so_far().verbs[SCENE_TUNE] > 0,
          click_at(DESK_WIDTH - 50, DESK_HEIGHT / 2 + 7 * y++ % 50));
    assert_int_equal(so_far().verbs[SCENE_THROW], 0);
}

TEST(an_edit_reloads_and_a_broken_one_keeps_the_scene_and_shows_why)
{
    uint32_t things = so_far().things;
    playground(", 'parts': [{'size': [1, 1, 1], 'position': [-9, 0.5, 0]}]");
    desk_await("Reloaded");
    assert_int_equal(so_far().things, things + 1);

    int before = desk_count(is_error_text);
    playground(", '%s%n##': 3");
    assert_non_null(strstr(desk_await("%s%n##"), "unknown key"));
    AWAIT(desk_count(is_error_text) > before + 30, (void)0);
    assert_int_equal(so_far().things, things + 1);

    playground("");
    AWAIT(so_far().things == things, (void)0);
    AWAIT(desk_count(is_error_text) <= before + 30, (void)0);
}

TEST(the_aim_follows_a_resize)
{
    XDOTOOL("search", "--name", "^Groundwork", "windowsize", "--sync", "330", "250");
    point_at_dummy(330, 250);
    AWAIT(so_far().hops >= 2, XDOTOOL("click", "3"));
}

#define ON_DESK(test) cmocka_unit_test_setup_teardown(test, open_desk, close_desk)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_DESK(every_mechanic_answers_to_keys_and_the_mouse),
        ON_DESK(keys_pause_step_and_rewind),
        ON_DESK(the_panel_tunes_and_keeps_its_clicks_from_the_game),
        ON_DESK(an_edit_reloads_and_a_broken_one_keeps_the_scene_and_shows_why),
        ON_DESK(the_aim_follows_a_resize),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
