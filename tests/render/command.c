/* The files that `render` writes, and the requests that it refuses. */
#define _XOPEN_SOURCE 700
#include "render/command.h"
#include "set.h"

#include "scene/files.h"

#include <png.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <webp/demux.h>

enum {
    WIDTH = 97,
    HEIGHT = 55
};

/* A fire is lit half a second in, at the middle of the picture. */
static const char *write_scene(double duration)
{
    char keys[320];
    snprintf(
        keys, sizeof keys,
        "'duration': %g, 'poster': 1, 'camera': {'position': [0, 3, 8], 'target': [0, 0.4, 0]},"
        "'look': {'time': 'night'}, 'script': [{'at': 0.5, 'do': 'ignite', 'position': [0, 0, 0]}]",
        duration);
    test_mesh level = {0};
    mesh_floor(&level, 10, 0);
    return set_write(&level, keys);
}

static render_request request_for(const char *output, double duration)
{
    const char *input = write_scene(duration);
    return (render_request){
        .input = input, .output = set_path(output), .width = WIDTH, .height = HEIGHT};
}

static bool middle_burns(const uint8_t *rgba)
{
    return rgba[4 * (HEIGHT / 2 * WIDTH + WIDTH / 2)] > 150;
}

static bool still_burns(const render_request *request)
{
    static uint8_t rgba[4 * WIDTH * HEIGHT];
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_int_equal(render_command(request), 0);
    assert_true(png_image_begin_read_from_file(&image, request->output));
    expect(image.width == WIDTH && image.height == HEIGHT, "it is %ux%u", image.width,
           image.height);
    image.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&image, NULL, rgba, 0, NULL));
    return middle_burns(rgba);
}

TEST(a_still_shows_the_poster_or_the_moment_asked_for)
{
    render_request request = request_for("still.PNG", 2);
    assert_true(still_burns(&request));
    request.has_at = true;
    assert_false(still_burns(&request));
    request.at = 3;
    assert_true(still_burns(&request));
}

TEST(a_reach_picture_shows_open_floor_in_green)
{
    static uint8_t rgba[4 * WIDTH * HEIGHT];
    render_request request = request_for("reach.png", 2);
    request.reach = request.has_from = true;
    request.from = (gw_vec3){8, 0, 8};
    assert_int_equal(render_command(&request), 0);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, request.output));
    image.format = PNG_FORMAT_RGBA;
    assert_true(png_image_finish_read(&image, NULL, rgba, 0, NULL));
    const uint8_t *middle = &rgba[4 * (HEIGHT / 2 * WIDTH + WIDTH / 2)];
    expect(middle[1] > middle[0] + 20 && middle[1] > middle[2] + 20, "it is %u, %u, %u", middle[0],
           middle[1], middle[2]);
}

TEST(an_animation_runs_from_its_start_to_the_end_of_the_scene)
{
    render_request request = request_for("film.webp", 1.45);
    request.has_at = true;
    request.at = 0.25;
    request.fps = 5;
    assert_int_equal(render_command(&request), 0);

    WebPData file;
    char *bytes = file_read(request.output, 1 << 20, &file.size, NULL);
    file.bytes = (const uint8_t *)bytes;
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&file, NULL);
    WebPAnimInfo info;
    assert_true(WebPAnimDecoderGetInfo(decoder, &info));
    expect(info.canvas_width == WIDTH && info.canvas_height == HEIGHT, "the size is wrong");
    assert_int_equal(info.loop_count, 0);
    uint8_t *rgba;
    int milliseconds;
    assert_true(WebPAnimDecoderGetNext(decoder, &rgba, &milliseconds));
    assert_false(middle_burns(rgba));
    while (WebPAnimDecoderHasMoreFrames(decoder)) {
        assert_true(WebPAnimDecoderGetNext(decoder, &rgba, &milliseconds));
    }
    assert_true(middle_burns(rgba));
    assert_int_equal(milliseconds, 1200);
    WebPAnimDecoderDelete(decoder);
    free(bytes);
}

static void assert_says(const render_request *request, const char *words)
{
    FILE *log = tmpfile();
    int saved = dup(STDERR_FILENO);
    dup2(fileno(log), STDERR_FILENO);
    int status = render_command(request);
    dup2(saved, STDERR_FILENO);
    close(saved);
    char text[1024] = "";
    rewind(log);
    text[fread(text, 1, sizeof text - 1, log)] = 0;
    fclose(log);
    expect(status == 1 && strstr(text, words), "status %d and \"%s\", not \"%s\"", status, text,
           words);
}

TEST(an_output_that_cannot_be_written_is_named_with_the_cause)
{
    render_request request = request_for("out.gif", 2);
    assert_says(&request, "out.gif: the name must end in .png");
    request = request_for("missing/out.png", 2);
    assert_says(&request, "missing/out.png: cannot be written: No such file");
    request = request_for("folder.png", 2);
    assert_int_equal(mkdir(request.output, 0700), 0);
    assert_says(&request, "folder.png: cannot be written: Is a directory");
}

TEST(a_request_past_a_limit_is_refused_and_the_old_file_stays)
{
    const render_request usual = request_for("kept.webp", 600);
    assert_true(file_write(usual.output, "old", 3, NULL));
    const struct {
        render_request request;
        const char *words;
    } cases[] = {
        {{.width = RENDER_MAX_SIDE + 1, .height = 1}, "--size"},
        {{.width = 65536, .height = 65536}, "--size"},
        {{.width = 4000, .height = 4000}, "--size"},
        {{.width = 100}, "--size"},
        {{.has_at = true, .at = -1}, "--at"},
        {{.has_at = true, .at = NAN}, "--at"},
        {{.has_at = true, .at = 600}, "nothing to animate"},
        {{.fps = 1000}, "--fps"},
        {{.quality = 101}, "--quality"},
        {{.fps = 25}, "15000 frames"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        render_request request = cases[i].request;
        request.input = usual.input;
        request.output = usual.output;
        assert_says(&request, cases[i].words);
    }
    size_t size;
    char *bytes = file_read(usual.output, 100, &size, NULL);
    assert_string_equal(bytes, "old");
    free(bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_still_shows_the_poster_or_the_moment_asked_for),
        cmocka_unit_test(a_reach_picture_shows_open_floor_in_green),
        cmocka_unit_test(an_animation_runs_from_its_start_to_the_end_of_the_scene),
        cmocka_unit_test(an_output_that_cannot_be_written_is_named_with_the_cause),
        cmocka_unit_test(a_request_past_a_limit_is_refused_and_the_old_file_stays),
    };
    return cmocka_run_group_tests(tests, set_build, set_strike);
}
