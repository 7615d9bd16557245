/* A level is drawn in its own colours. */
#include "../render/set.h"
#include "../scene/scenes.h"
#include "render/pictures.h"

#include <stdlib.h>

enum {
    RED,
    GREEN,
    BLUE
};

static void assert_mostly(const picture *taken, gw_vec3 point, int channel, const char *what)
{
    gw_vec3 color = color_at(taken, point);
    float values[] = {color.x, color.y, color.z};
    expect(values[channel] > 1.4f * fmaxf(values[(channel + 1) % 3], values[(channel + 2) % 3]),
           "%s is (%g, %g, %g)", what, color.x, color.y, color.z);
}

TEST(textures_vertex_colours_and_base_colours_are_drawn_and_proxies_are_not)
{
    uint8_t pixels[8][8][4] = {0};
    for (int i = 0; i < 64; i++) {
        pixels[i / 8][i % 8][i < 32 ? RED : BLUE] = 200;
    }
    assert_true(png_save(scratch_path("flag.png"), &pixels[0][0][0], 8, 8, NULL));
    scratch_text("damaged.png", "no picture");
    scratch_text("set.mtl",
                 "newmtl brick\nmap_Kd flag.png\nnewmtl paint\nKd 0 0.5 0\nmap_Kd damaged.png\n"
                 "newmtl plain\nKd 1 1 1\n");
    scratch_text("set.obj",
                 "mtllib set.mtl\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                 "usemtl brick\nv -6 0 3 1 1 1\nv -2 0 3\nv -2 0 -3\nv -6 0 -3\nf 1/1 2/2 3/3 4/4\n"
                 "usemtl paint\nv 2 0 3\nv 2 0 -3\nf 2/1 5/2 6/3 3/4\n"
                 "usemtl plain\nv 2 0 3 0 0 0.8\nv 6 0 3 0 0 0.8\nv 6 0 -3 0 0 0.8\nv 2 0 -3 0 0 "
                 "0.8\nf 7 8 9 10\n"
                 "o UCX_lid\nv -7 1 4\nv 7 1 4\nv 7 1 -4\nv -7 1 -4\nf 11 12 13 14\n");
    struct game *game = open_game(
        scratch_json("set.json",
                     "{'version': 2, 'level': {'file': 'set.obj', 'collision_only': ['UCX_*']}, "
                     "'look': {'time': 'day'}}"),
        false);
    picture *taken = take_picture(game, QUALITY_FAST,
                                  &(render_shot){.view = {{0, 12, 2}, {0, 0, 0}, 45}, .alpha = 1});
    assert_mostly(taken, (gw_vec3){-4, 0, -1.5f}, RED, "the top of the texture");
    assert_mostly(taken, (gw_vec3){-4, 0, 1.5f}, BLUE, "the bottom of the texture");
    assert_mostly(taken, (gw_vec3){0, 0, 0}, GREEN, "the base colour");
    assert_mostly(taken, (gw_vec3){4, 0, 0}, BLUE, "the vertex colour");
    free(taken);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_vertex_colours_and_base_colours_are_drawn_and_proxies_are_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
