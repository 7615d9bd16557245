/* What real renders show. */
#include "set.h"

#include "base/vec.h"

#include <groundwork/world.h>
#include <string.h>

#define NIGHT "'look': {'time': 'night', 'bloom': 0}"
#define FIRE_AT(x) \
    "'script': [{'do': 'ignite', 'position': [" #x ", 0, 0], 'params': {'rings': 2}}]"

static const render_shot from_the_south = {.view = {{0, 7, 10}, {0, 0, 0}, 45}, .alpha = 1};

static test_mesh bare_floor(void)
{
    test_mesh mesh = {0};
    mesh_floor(&mesh, 12, 0);
    return mesh;
}

/* The wall is the plane x = 0, which the camera sees both sides of. */
static test_mesh walled_floor(void)
{
    test_mesh mesh = bare_floor();
    mesh_box(&mesh, (gw_vec3){-0.025f, 0, -12}, (gw_vec3){0.025f, 4, 12});
    return mesh;
}

static picture *shoot(test_mesh level, const char *keys)
{
    return take_picture(set_open(&level, keys, 1), QUALITY_BEST, &from_the_south);
}

/* How much a point's colour changed from one picture to the next. */
static gw_vec3 change_at(const picture *before, const picture *after, gw_vec3 point)
{
    return v3_sub(color_at(after, point), color_at(before, point));
}

TEST(a_wall_shades_the_floor_away_from_the_sun)
{
    picture *western = shoot(walled_floor(), "'look': {'sun_bearing': 270}");
    picture *eastern = shoot(walled_floor(), "'look': {'sun_bearing': 90}");
    assert_true(change_at(western, eastern, (gw_vec3){3, 0, 0}).x > 30);
    assert_true(change_at(western, eastern, (gw_vec3){-3, 0, 0}).x < -30);
    free(western);
    free(eastern);
}

TEST(a_part_casts_its_shadow_where_it_now_stands)
{
    const char *keys = "'look': {'sun_bearing': 180}, 'parts': [{'name': 'door', 'size': [2, 3, "
                       "0.1], 'position': [-4, 1.5, 4]}],"
                       "'script': [{'do': 'move', 'who': 'door', 'velocity': [8, 0, 0]}]";
    picture *empty = shoot(bare_floor(), "'look': {'sun_bearing': 180}");
    picture *moved = shoot(bare_floor(), keys);
    assert_true(change_at(empty, moved, (gw_vec3){3.4f, 0, -1}).x < -30);
    assert_near(change_at(empty, moved, (gw_vec3){-3.4f, 0, -1}).x, 0, 1);
    free(empty);
    free(moved);
}

TEST(firelight_reaches_the_floor_but_not_through_a_thin_wall)
{
    const gw_vec3 beyond = {1, 0, 0};
    picture *open_dark = shoot(bare_floor(), NIGHT);
    picture *open_lit = shoot(bare_floor(), NIGHT ", " FIRE_AT(-2.5));
    picture *walled_dark = shoot(walled_floor(), NIGHT);
    picture *walled_lit = shoot(walled_floor(), NIGHT ", " FIRE_AT(-2.5));
    assert_true(change_at(open_dark, open_lit, beyond).x > 15);
    assert_near(change_at(walled_dark, walled_lit, beyond).x, 0, 1);
    free(open_dark);
    free(open_lit);
    free(walled_dark);
    free(walled_lit);
}

TEST(each_mechanic_and_prop_shows_where_it_is_in_its_own_colour)
{
    picture *empty = shoot(bare_floor(), "");
    picture *full =
        shoot(bare_floor(),
              "'characters': [{'position': [0, 0, 4], 'color': [0, 0, 1]}],"
              "'holes': [{'position': [0, 0, 0], 'params': {'radius': 1.5}}],"
              "'props': [{'position': [4, 0.5, 3], 'size': [1, 1, 1], 'color': [1, 0, 1]}],"
              "'grass': [{'min': [3, -1, -3], 'max': [7, 1, 1]}],"
              "'script': [{'do': 'ignite', 'position': [-6, 0, -1], 'params': {'rings': 2}},"
              "  {'do': 'bolt', 'from': [-3, 2, -5], 'to': [3, 2, -5],"
              "   'params': {'duration': 5, 'displacement': 0.01, 'width': 1}}]");
    gw_vec3 fire = color_at(full, (gw_vec3){-6, 0.4f, -1});
    gw_vec3 grass = color_at(full, (gw_vec3){5, 0.3f, -1});
    gw_vec3 crate = color_at(full, (gw_vec3){4, 1, 3});
    gw_vec3 figure = color_at(full, (gw_vec3){0, 0.7f, 4});
    assert_true(fire.x > 200 && fire.x > fire.z + 60);
    assert_true(grass.y > grass.z + 20);
    assert_true(crate.x > crate.y + 60 && crate.z > crate.y + 40);
    assert_true(figure.z > figure.y + 15);
    assert_true(color_at(full, (gw_vec3){0, 2, -5}).z > 220);
    assert_true(color_at(full, (gw_vec3){0, 0, 0.5f}).y <
                0.4f * color_at(empty, (gw_vec3){0, 0, 0.5f}).y);
    free(empty);
    free(full);
}

#define POUR(liquid, x) \
    "{'do': 'pour', 'liquid': '" liquid "', 'position': [" #x ", 0, 0], 'radius': 2.2}"

TEST(liquids_lie_in_an_even_coat_and_stop_at_a_wall)
{
    picture *dry = shoot(walled_floor(), "'version': 2");
    picture *wet = shoot(walled_floor(),
                         "'version': 2, 'script': [" POUR("oil", -1) ", " POUR("water", 5) "]");
    assert_true(change_at(dry, wet, (gw_vec3){-1.5f, 0, 0}).y < -40);
    assert_near(v3_length(change_at(dry, wet, (gw_vec3){0.6f, 0, 0})), 0, 1);
    /* From the middle of a patch to its corner, where four overlap. */
    gw_vec3 middle = color_at(wet, (gw_vec3){5.25f, 0, 0.25f});
    assert_true(v3_distance(middle, color_at(dry, (gw_vec3){5.25f, 0, 0.25f})) > 20);
    assert_near(v3_distance(middle, color_at(wet, (gw_vec3){5, 0, 0})), 0, 12);
    free(dry);
    free(wet);
}

static gw_vec3 crate_after(double seconds)
{
    test_mesh level = bare_floor();
    const char *keys =
        "'version': 2, 'parts': [{'name': 'crate', 'size': 3, 'position': [0, 1.5, 0],"
        " 'color': [0.1, 0.6, 0.1], 'fuel': 3}], 'script': [{'at': 0.5, 'do': 'light',"
        " 'who': 'crate'}, {'at': 3.2, 'do': 'douse', 'who': 'crate'}]";
    picture *taken = take_picture(set_open(&level, keys, seconds), QUALITY_GOOD, &from_the_south);
    gw_vec3 color = color_at(taken, (gw_vec3){0, 3, 0});
    free(taken);
    return color;
}

TEST(a_thing_that_burns_flames_and_is_left_charred)
{
    gw_vec3 whole = crate_after(0.2), burning = crate_after(2.5), charred = crate_after(20);
    assert_true(whole.y > whole.x);
    assert_true(burning.x > burning.y + 20);
    assert_true(charred.y < 0.6f * whole.y && charred.x < 80);
}

/* A crate falls down a hole in the upper floor, beside a post that stands on the lower. */
static picture *shoot_storeys(gw_vec3 eye)
{
    test_mesh level = bare_floor();
    mesh_floor(&level, 12, 3);
    const char *keys = "'holes': [{'position': [0, 3, 0], 'params': {'radius': 2.5, 'depth': 6}}],"
                       "'props': [{'position': [-1, 3.5, 0], 'size': 1, 'color': [1, 0, 1]},"
                       "  {'position': [1, 1, 0], 'size': [1, 2, 1], 'color': [1, 0, 1]}]";
    render_shot shot = {.view = {eye, {0, 1.5f, 0}, 45}, .alpha = 1};
    return take_picture(set_open(&level, keys, 0.65), QUALITY_GOOD, &shot);
}

static bool is_magenta(gw_vec3 color)
{
    return color.x > 1.5f * color.y + 10 && color.z > 1.5f * color.y + 10;
}

TEST(a_shaft_and_the_storey_below_it_are_kept_apart)
{
    const gw_vec3 crate = {-1, 1.5f, 0};
    const gw_vec3 post = {1, 1.5f, 0};
    picture *from_above = shoot_storeys((gw_vec3){0, 10, 0.5f});
    picture *from_below = shoot_storeys((gw_vec3){0, 1.5f, 8});
    assert_true(is_magenta(color_at(from_above, crate)));
    assert_false(is_magenta(color_at(from_above, post)));
    assert_false(is_magenta(color_at(from_below, crate)));
    assert_true(is_magenta(color_at(from_below, post)));
    free(from_above);
    free(from_below);
}

/* How much a hole in a gallery, 3 m up, changes the look of a point. */
static float change_by_hole_in_gallery(gw_vec3 eye, gw_vec3 point)
{
    const render_shot shot = {.view = {eye, point, 45}, .alpha = 1};
    const char *hole = "'holes': [{'position': [0, 3, 0], 'params': {'radius': 2.5, 'depth': 6}}]";
    picture *taken[2];
    for (int i = 0; i < 2; i++) {
        test_mesh level = bare_floor();
        mesh_quad(&level, v3(-12, 3, -12), v3(-12, 3, 3.5f), v3(12, 3, 3.5f), v3(12, 3, -12));
        taken[i] = take_picture(set_open(&level, i ? hole : "", 0.1), QUALITY_GOOD, &shot);
    }
    float change = v3_length(change_at(taken[0], taken[1], point));
    free(taken[0]);
    free(taken[1]);
    return change;
}

TEST(the_floor_under_a_gallery_is_whole_from_past_its_edge_and_from_under_the_hole)
{
    assert_true(change_by_hole_in_gallery(v3(0, 8, 11), v3(0, 3, 0)) > 30);
    assert_near(change_by_hole_in_gallery(v3(0, 8, 11), v3(0, 0, 1.8f)), 0, 2);
    assert_near(change_by_hole_in_gallery(v3(0, 2, 0.5f), v3(0, 0, 0)), 0, 2);
}

TEST(a_world_with_no_systems_is_drawn_as_its_level)
{
    picture *all = shoot(walled_floor(), "'version': 2");
    picture *none = shoot(walled_floor(), "'version': 2, 'systems': []");
    assert_near(difference(all, none), 0, 0);
    free(all);
    free(none);
}

TEST(either_winding_looks_the_same)
{
    test_mesh reversed = walled_floor();
    for (uint32_t i = 0; i < reversed.count; i++) {
        gw_vec3 first = reversed.corners[3 * i];
        reversed.corners[3 * i] = reversed.corners[3 * i + 1];
        reversed.corners[3 * i + 1] = first;
    }
    picture *usual = shoot(walled_floor(), ""), *other = shoot(reversed, "");
    assert_near(difference(usual, other), 0, 0.1);
    free(usual);
    free(other);
}

TEST(a_level_7_km_out_is_lit_as_one_at_the_origin)
{
    placement far = {.shift = {5000, 100, -5000}};
    test_mesh level = walled_floor();
    mesh_place(&level, &far);
    render_shot shot = from_the_south;
    shot.view.eye = place_point(&far, shot.view.eye);
    shot.view.target = place_point(&far, shot.view.target);
    picture *distant = take_picture(set_open(&level, "", 1), QUALITY_BEST, &shot);
    picture *near = shoot(walled_floor(), "");
    assert_near(difference(near, distant), 0, 1);
    free(near);
    free(distant);
}

TEST(cheaper_qualities_show_the_same_scene)
{
    picture *best = shoot(walled_floor(), FIRE_AT(-3));
    picture *other_scene = shoot(walled_floor(), FIRE_AT(3));
    for (render_quality quality = QUALITY_FAST; quality < QUALITY_BEST; quality++) {
        test_mesh level = walled_floor();
        picture *cheap = take_picture(set_open(&level, FIRE_AT(-3), 1), quality, &from_the_south);
        assert_near(difference(best, cheap), 0, 0.5 * difference(other_scene, cheap));
        free(cheap);
    }
    free(best);
    free(other_scene);
}

TEST(lines_and_debug_views_are_drawn_when_asked_for)
{
    const char *keys = "'holes': [{'position': [4, 0, 0]}]";
    picture *plain = shoot(bare_floor(), keys);
    render_shot shots[3] = {from_the_south, from_the_south, from_the_south};
    /* It starts behind the camera. */
    shots[0].lines = &(gw_debug_line){{-1, 1, 30}, {-1, 1, -5}, 0x00FF00};
    shots[0].line_count = 1;
    shots[1].debug_views = DEBUG_HOLE;
    shots[2].debug_views = DEBUG_FIRE;
    picture *taken[3];
    for (int i = 0; i < 3; i++) {
        test_mesh level = bare_floor();
        taken[i] = take_picture(set_open(&level, keys, 1), QUALITY_BEST, &shots[i]);
    }
    assert_true(change_at(plain, taken[0], (gw_vec3){-1, 1, 0}).y > 8);
    assert_true(difference(plain, taken[1]) > 0.05);
    assert_true(difference(plain, taken[2]) == 0);
    for (int i = 0; i < 3; i++) {
        free(taken[i]);
    }
    free(plain);
}

TEST(a_camera_may_look_straight_down)
{
    test_mesh level = bare_floor();
    struct game *game = set_open(&level, "'holes': [{'position': [0, 0, -3]}]", 1);
    picture *taken =
        take_picture(game, QUALITY_GOOD, &(render_shot){.view = {{0, 6, 0}, {0, 0, 0}, 90}});
    /* North is at the top. */
    assert_true(taken->pixels[PICTURE_HEIGHT / 4][PICTURE_WIDTH / 2][1] < 50);
    assert_true(taken->pixels[3 * PICTURE_HEIGHT / 4][PICTURE_WIDTH / 2][1] > 80);
    free(taken);
}

TEST(drawing_leaves_the_world_alone_and_keeps_nothing_from_frame_to_frame)
{
    test_mesh level = bare_floor();
    const char *keys = "'grass': [{'min': [-5, -1, -3], 'max': [0, 1, 3]}], " FIRE_AT(-2);
    struct game *game = set_open(&level, keys, 0);
    struct problem problem;
    studio *room = studio_create(game, QUALITY_BEST, PICTURE_WIDTH, PICTURE_HEIGHT, &problem);
    expect(room, "%s", problem.text);
    const uint8_t *last = NULL;
    while (game_time(game) < 1) {
        game_step(game);
        uint64_t hash = gw_world_hash(game->world);
        render_shot shot = from_the_south;
        shot.view.target.x = 60 - (float)game_tick(game);
        last = game_tick(game) % 20 ? last : studio_shoot(room, &shot, &problem);
        assert_true(gw_world_hash(game->world) == hash);
    }
    static picture animated;
    expect(last, "%s", problem.text);
    memcpy(animated.pixels, last, sizeof animated.pixels);
    studio_destroy(room);
    game_destroy(game);
    picture *still = shoot(bare_floor(), keys);
    assert_true(difference(still, &animated) == 0);
    free(still);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_shades_the_floor_away_from_the_sun),
        cmocka_unit_test(a_part_casts_its_shadow_where_it_now_stands),
        cmocka_unit_test(firelight_reaches_the_floor_but_not_through_a_thin_wall),
        cmocka_unit_test(each_mechanic_and_prop_shows_where_it_is_in_its_own_colour),
        cmocka_unit_test(liquids_lie_in_an_even_coat_and_stop_at_a_wall),
        cmocka_unit_test(a_thing_that_burns_flames_and_is_left_charred),
        cmocka_unit_test(a_shaft_and_the_storey_below_it_are_kept_apart),
        cmocka_unit_test(
            the_floor_under_a_gallery_is_whole_from_past_its_edge_and_from_under_the_hole),
        cmocka_unit_test(a_world_with_no_systems_is_drawn_as_its_level),
        cmocka_unit_test(either_winding_looks_the_same),
        cmocka_unit_test(a_level_7_km_out_is_lit_as_one_at_the_origin),
        cmocka_unit_test(cheaper_qualities_show_the_same_scene),
        cmocka_unit_test(lines_and_debug_views_are_drawn_when_asked_for),
        cmocka_unit_test(a_camera_may_look_straight_down),
        cmocka_unit_test(drawing_leaves_the_world_alone_and_keeps_nothing_from_frame_to_frame),
    };
    return cmocka_run_group_tests(tests, set_build, set_strike);
}
