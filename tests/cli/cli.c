/* The groundwork program, run as a script would run it. */
#define _XOPEN_SOURCE 700
#include "../scene/scenes.h"
#include "scene/files.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *const everything = EVERYTHING;
static const char *const everything_2 = EVERYTHING_2;
static char *out, *err;

static char *read_back(const char *name, char *old)
{
    size_t size;
    free(old);
    return file_read(scratch_path(name), 16 << 20, &size, NULL);
}

/* Runs it in the scratch folder with no display, keeps what it wrote, and returns its status. */
static int run(const char *const *words)
{
    const char *paths[] = {scratch_path("."), scratch_path("out"), scratch_path("err")};
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        unsetenv("DISPLAY");
        unsetenv("WAYLAND_DISPLAY");
        if (chdir(paths[0]) == 0 && freopen(paths[1], "w", stdout) &&
            freopen(paths[2], "w", stderr)) {
            execv(GW_PROGRAM, (char *const *)words);
        }
        _exit(127);
    }
    int status = 0;
    waitpid(child, &status, 0);
    out = read_back("out", out);
    err = read_back("err", err);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

#define RUN(...) run((const char *const[]){"groundwork", __VA_ARGS__, NULL})
#define assert_has(text, words) expect(strstr(text, words), "no \"%s\" in: %s", words, text)

TEST(wrong_usage_exits_2_and_says_why)
{
    static const char *const cases[][7] = {
        {"did you mean \"sim\"", "smi", "a.json"},
        {"a command comes before the file", "a.json"},
        {"sim needs a file", "sim"},
        {"inspect needs a file", "inspect"},
        {"\"b.json\" is a second", "sim", "a.json", "b.json"},
        {"did you mean \"--trace\"", "sim", "a.json", "--trcae"},
        {"unknown option \"-x\"", "sim", "-x", "a.json"},
        {"--fps needs a value", "sim", "a.json", "--fps"},
        {"not \"0\"", "sim", "a.json", "--fps", "0"},
        {"not \"nan\"", "sim", "a.json", "--fps", "nan"},
        {"--from takes three numbers", "inspect", "a.obj", "--from", "1,2"},
        {"--reach is not an option of sim", "sim", "a.json", "--reach"},
        {"--size is not an option of sim", "sim", "a.json", "--size", "9x9"},
        {"render needs -o", "render", "a.json"},
        {"such as 1280x720", "render", "a.json", "-oa.png", "--size", "640"},
        {"not \"-1\"", "render", "a.json", "-oa.png", "--at", "-1"},
        {"ends in .json", "sim", "a.obj", "--save", "a.obj"},
        {"--up takes y or z", "sim", "a.obj", "--up", "x"},
        {"are for a bare level", "sim", "a.json", "--scale", "2"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(run(cases[i]), 2);
        assert_has(err, cases[i][0]);
        assert_has(err, "Usage:");
        assert_string_equal(out, "");
    }
}

TEST(help_and_version_go_to_standard_output)
{
    assert_int_equal(RUN("--version"), 0);
    assert_string_equal(out, "groundwork 1.1.0\n");
    assert_int_equal(RUN("render", "--help"), 0);
    assert_has(out, "groundwork inspect LEVEL");
}

TEST(bad_input_exits_1_and_writes_nothing)
{
    const char *bad = yard_scene("'fire': {'rings': -1}");
    assert_int_equal(RUN("sim", bad, "--save", "copy.json"), 1);
    assert_has(err, "scene.json: fire.rings: -1 is out of range");
    assert_string_equal(out, "");
    assert_int_equal(RUN("render", bad, "-o", "bad.png"), 1);
    assert_true(access(scratch_path("bad.png"), F_OK) && access(scratch_path("copy.json"), F_OK));
    assert_int_equal(RUN("inspect", "absent.glb"), 1);
    assert_has(err, "absent.glb: cannot be read");
    assert_string_equal(out, "");
}

TEST(sim_prints_the_same_lines_at_any_frame_rate)
{
    assert_int_equal(RUN("sim", everything, "--trace"), 0);
    assert_string_equal(err, "");
    char *expected = strdup(out);
    static const char *const rates[] = {"0.5", "24", "30", "59.94", "60", "144", "1000"};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        assert_int_equal(RUN("sim", "--fps", rates[i], everything, "--trace"), 0);
        expect(strcmp(out, expected) == 0, "it differs at %s frames a second", rates[i]);
    }
    free(expected);
}

/* The last of each kind of event, by its name; every line is checked on the way. */
static json_t *parse_lines(void)
{
    json_t *kinds = json_object();
    double time = 0;
    for (char *line = strtok(out, "\n"); line; line = strtok(NULL, "\n")) {
        json_t *event = json_loads(line, JSON_REJECT_DUPLICATES, NULL);
        const char *name;
        double t;
        expect(!json_unpack(event, "{s:F, s:s}", "t", &t, "event", &name), "not an event: %s",
               line);
        expect(t >= time && !json_object_get(kinds, "end"), "out of order: %s", line);
        time = t;
        json_object_set_new(kinds, name, event);
    }
    return kinds;
}

/* Each row is an event and its fields. */
static void assert_fields(const json_t *kinds, const char *const rows[][7], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (const char *const *key = rows[i] + 1; *key; key++) {
            json_t *value = json_object_get(json_object_get(kinds, rows[i][0]), *key);
            expect(value && !json_is_null(value), "%s has no %s", rows[i][0], *key);
        }
    }
}

TEST(each_event_of_version_2_has_its_fields)
{
    static const char *const fields[][7] = {
        {"ignited", "who"},
        {"burnt_out", "who"},
        {"extinguished", "who", "by"},
        {"fizzle", "fire", "position", "reason"},
        {"chain_missed", "position"},
        {"current", "position", "duration"},
        {"arrived", "who", "position"},
        {"no_route", "who", "position"},
        {"probe", "oil", "wet", "charred"},
    };
    assert_int_equal(RUN("sim", everything_2), 0);
    json_t *kinds = parse_lines();
    assert_fields(kinds, fields, sizeof fields / sizeof *fields);
    json_decref(kinds);
}

TEST(threads_change_no_line)
{
    assert_int_equal(RUN("sim", everything_2, "--trace"), 0);
    char *alone = strdup(out);
    assert_int_equal(RUN("sim", everything_2, "--trace", "--threads", "3"), 0);
    assert_string_equal(out, alone);
    free(alone);
}

TEST(a_saved_game_goes_from_one_run_to_the_next)
{
    const char *scene = yard_scene_2("'duration': 1, 'script': [{'do': 'pour', 'liquid': 'oil', "
                                     "'position': [2, 0, 2], 'radius': 1}]");
    assert_int_equal(RUN("sim", scene, "--save-game", "yard.save"), 0);
    assert_int_equal(RUN("sim", yard_scene_2("'duration': 0, 'saved_game': 'yard.save', 'script': "
                                             "[{'do': 'probe', 'position': [2, 0, 2]}]")),
                     0);
    assert_has(out, "\"oil\": 1,");
}

TEST(each_event_has_its_fields)
{
    static const char *const fields[][7] = {
        {"flame_lit", "fire", "flame", "position", "normal"},
        {"flame_out", "fire", "flame"},
        {"bottle_break", "fire", "position"},
        {"damage", "who", "amount", "cause"},
        {"bolt", "points", "branches"},
        {"chain_hit", "who", "hop"},
        {"jump", "who", "stage", "from", "target", "duration"},
        {"land", "who", "position"},
        {"swallow", "hole", "who", "radius"},
        {"probe", "position", "burning", "pressed", "cut", "burnt"},
        {"pose", "who", "position"},
        {"died", "who"},
        {"end", "hash"},
    };
    assert_int_equal(RUN("sim", everything, "--trace"), 0);
    json_t *kinds = parse_lines();
    assert_fields(kinds, fields, sizeof fields / sizeof *fields);
    const char *who = json_string_value(json_object_get(json_object_get(kinds, "died"), "who"));
    assert_string_equal(who, "dummy \"one\" \xE4\xBA\xBA");
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, replay(everything));
    assert_string_equal(json_string_value(json_object_get(json_object_get(kinds, "end"), "hash")),
                        hash);
    json_decref(kinds);
}

TEST(numbers_read_back_exactly)
{
    assert_int_equal(
        RUN("sim", yard_scene("'script': [{'do': 'bolt', 'from': [0.1, 1.00000012, 5000.00049],"
                              "'to': [9, 2, 5000], 'params': {'displacement': 15, 'detail': 1}}]")),
        0);
    json_t *kinds = parse_lines();
    json_t *points = json_object_get(json_object_get(kinds, "bolt"), "points");
    assert_int_equal(json_array_size(points), 17);
    double x, y, z;
    assert_int_equal(json_unpack(json_array_get(points, 0), "[F, F, F]", &x, &y, &z), 0);
    assert_true(x == 0.1 && (float)y == 1.00000012f && (float)z == 5000.00049f);
    json_decref(kinds);
}

TEST(inspect_reports_a_level_and_the_fix_for_it)
{
    scratch_text("plan.obj", "v 0 0 0\nv 2000 0 0\nv 2000 1000 0\nv 0 1000 0\nf 1 2 3 4\n");
    assert_int_equal(RUN("inspect", "plan.obj"), 0);
    assert_has(out, "triangles: 2\n");
    assert_has(out, "--scale 0.01");
    assert_has(out, "--up z");
    assert_int_equal(RUN("inspect", "plan.obj", "--scale", "0.01", "--up", "z"), 0);
    assert_has(out, "bounds: (0.000, 0.000, -10.000) to (20.000, 0.000, 0.000)\n");
    assert_null(strstr(out, "warning"));
    assert_has(out, "walkable area: ");
    assert_near(strtod(strstr(out, "walkable area: ") + 15, NULL), 19.4 * 9.4, 9);
}

TEST(inspect_reports_what_can_be_reached_from_a_point)
{
    scratch_text("two.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\nv 60 0 0\nv 60 0 4\nv "
                            "64 0 4\nv 64 0 0\nf 5 6 7 8\n");
    assert_int_equal(RUN("inspect", "two.obj", "--from", "62,0,2"), 0);
    assert_has(out, "reach from (62.00, ");
    /* Each is its square, less a margin of at most the body's radius. */
    assert_near(strtod(strstr(out, "on foot: ") + 9, NULL), 13.8, 2.3);
    assert_near(strtod(strstr(out, "not at all: ") + 12, NULL), 75.8, 5.3);
}

TEST(with_no_display_play_renders_a_picture_and_says_where)
{
    /* GL drivers keep memory after they are unloaded, where no suppression can name it. */
    setenv("ASAN_OPTIONS", "detect_leaks=0", 1);
    assert_int_equal(RUN("play", yard_scene("")), 0);
    assert_has(out, "groundwork.png");
    char *picture = read_back("groundwork.png", NULL);
    assert_memory_equal(picture, "\x89PNG", 4);
    free(picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_exits_2_and_says_why),
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(bad_input_exits_1_and_writes_nothing),
        cmocka_unit_test(sim_prints_the_same_lines_at_any_frame_rate),
        cmocka_unit_test(each_event_of_version_2_has_its_fields),
        cmocka_unit_test(threads_change_no_line),
        cmocka_unit_test(a_saved_game_goes_from_one_run_to_the_next),
        cmocka_unit_test(each_event_has_its_fields),
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(inspect_reports_a_level_and_the_fix_for_it),
        cmocka_unit_test(inspect_reports_what_can_be_reached_from_a_point),
        cmocka_unit_test(with_no_display_play_renders_a_picture_and_says_where),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
