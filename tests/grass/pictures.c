/* Grass as the sandbox draws it. */
#define _DEFAULT_SOURCE
#include "../render/set.h"

#include <png.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const render_shot from_above = {.view = {{0, 8, 8}, {0, 0, 0}, 35}, .alpha = 1};

/* Burnt on the left, a trail down the middle, and whole on the right. */
static struct game *meadow_with(const char *field_keys)
{
    char keys[1024];
    (void)snprintf(keys, sizeof keys,
                   "'look': {'time': 'day'}, 'rules': {'fire_lights_grass': false},"
                   "'characters': [{'name': 'hero', 'position': [0, 0, 4]}],"
                   "'grass': [{'min': [-7, -1, -7], 'max': [7, 1, 7], %s}],"
                   "'script': [{'do': 'burn', 'position': [-3, 0, 0], 'radius': 1.5},"
                   "{'do': 'move', 'who': 'hero', 'velocity': [0, 0, -3]}]",
                   field_keys);
    test_mesh floor = {0};
    mesh_floor(&floor, 12, 0);
    return set_open(&floor, keys, 3);
}

TEST(both_styles_show_a_pale_trail_and_a_dark_burn_in_green_grass)
{
    const char *const styles[] = {"'params': {'style': 'blade', 'flowers': 0}",
                                  "'params': {'style': 'sprite'}"};
    for (uint32_t i = 0; i < 4; i++) {
        picture *taken = take_picture(meadow_with(styles[i % 2]),
                                      i < 2 ? QUALITY_BEST : QUALITY_FAST, &from_above);
        gw_vec3 whole = color_at(taken, (gw_vec3){2, 0, 0});
        assert_true(whole.y > whole.x + 10 && whole.y > whole.z + 30);
        assert_true(color_at(taken, (gw_vec3){0, 0, 0}).x > whole.x + 15);
        assert_true(color_at(taken, (gw_vec3){-3, 0, 0}).y < 0.75f * whole.y);
        free(taken);
    }
}

static void write_magenta(uint32_t width, uint32_t format)
{
    static uint8_t pixels[4097 * 4];
    for (uint32_t i = 0; i < width; i++) {
        memcpy(pixels + i * PNG_IMAGE_PIXEL_SIZE(format), (const uint8_t[]){230, 20, 230, 255}, 4);
    }
    png_image image = {.version = PNG_IMAGE_VERSION, .width = width, .height = 1, .format = format};
    assert_true(png_image_write_to_file(&image, set_path("own.png"), 0, pixels, 0, NULL));
}

#define OWN_SPRITE "'sprite': 'own.png', 'params': {'style': 'sprite'}"

TEST(a_scenes_own_sprite_keeps_its_colour)
{
    for (uint32_t has_alpha = 0; has_alpha < 2; has_alpha++) {
        write_magenta(5, has_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB);
        picture *taken = take_picture(meadow_with(OWN_SPRITE), QUALITY_FAST, &from_above);
        gw_vec3 color = color_at(taken, (gw_vec3){2, 0, 0});
        assert_true(color.x > color.y + 50 && color.z > color.y + 50);
        free(taken);
    }
}

static void assert_sprite_refused(void)
{
    struct game *game = meadow_with(OWN_SPRITE);
    struct problem problem = {0};
    assert_null(studio_create(game, QUALITY_FAST, 8, 8, &problem));
    expect(strstr(problem.text, "grass[0].sprite") && strstr(problem.text, "own.png"), "%s",
           problem.text);
    game_destroy(game);
}

TEST(a_huge_truncated_or_missing_sprite_is_named)
{
    write_magenta(4097, PNG_FORMAT_RGBA);
    assert_sprite_refused();
    write_magenta(64, PNG_FORMAT_RGBA);
    assert_int_equal(truncate(set_path("own.png"), 50), 0);
    assert_sprite_refused();
    assert_int_equal(remove(set_path("own.png")), 0);
    assert_sprite_refused();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_styles_show_a_pale_trail_and_a_dark_burn_in_green_grass),
        cmocka_unit_test(a_scenes_own_sprite_keeps_its_colour),
        cmocka_unit_test(a_huge_truncated_or_missing_sprite_is_named),
    };
    return cmocka_run_group_tests(tests, set_build, set_strike);
}
