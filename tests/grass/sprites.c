/* The classic formulas, and our departures from them. */
#include "meadow.h"
#include "support/levels.h"

static gw_grass_params classic_params(void)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.style = GW_GRASS_SPRITE;
    params.planted_roots = params.sprite_trails = params.face_camera = 0;
    params.height_variation = 0;
    params.height = params.width = 1;
    params.press_radius = params.flatten = params.sway = params.push = 0;
    params.flexibility = 1;
    return params;
}

/* One sprite at `root`, after a walker has stood at `feet` for a second. The tips are 2 and 3. */
static void sprite_corners(const gw_grass_params *params, gw_vec3 root, gw_vec3 feet,
                           gw_vec3 corners[4])
{
    meadow m = {.tick_rate = 10};
    meadow_open(&m);
    assert_ok(gw_grass_plant(m.grass, params, &root, 1, &m.field, NULL));
    walk(&m, feet, feet, 1);
    uint32_t count;
    assert_ok(gw_grass_draw_vertices(m.grass, m.field, NULL, 1, 0, NULL, corners, 4, &count, NULL));
    meadow_close(&m);
}

static void assert_at(gw_vec3 corner, double x, double y, double z)
{
    assert_near(corner.x, x, 1e-4);
    assert_near(corner.y, y, 1e-4);
    assert_near(corner.z, z, 1e-4);
}

TEST(the_classic_defaults_are_kept)
{
    const gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    assert_true(params.depth_bias == 0.5f && params.sway == 0.2f);
    assert_true(params.push == 2 && params.push_power == 2);
    assert_true(params.highlight_power == 2 && params.highlight_strength == 2);
}

TEST(press_trapezoid_and_depth_at_points_worked_by_hand)
{
    gw_grass_params params = classic_params();
    params.press_radius = 2;
    params.flatten = 0.5f;
    params.spread = 2;
    params.normal = v3(0.1f, 0.2f, -1);
    gw_vec3 corners[4];
    sprite_corners(&params, v3(0, 0, 0), v3(-0.5f, 0, 0), corners);
    /* p - a = (1, 1, 0.5), so s = 0.5: x by 0.25 (0.1 + 2), y by 0.25 (0.2 - 0.5), z by 0.25. */
    assert_at(corners[3], 1.025, 0.925, 0.25);
    /* p - a = (0, 0, 0.5), so s = 1.5; h is 0, and only the depth moves. */
    assert_at(corners[0], -0.5, 0, 0.75);
    sprite_corners(&params, v3(0, 0, 0), v3(0.5f, 0, 2.5f), corners);
    assert_at(corners[1], 0.5, 0, 0);
}

TEST(wind_at_points_worked_by_hand)
{
    gw_grass_params params = classic_params();
    params.sway = 0.2f;
    gw_vec3 corners[4];
    sprite_corners(&params, v3(0, 0, 0), v3(9, 0, 9), corners);
    /* sin 2 = 0.909297, and sin 12 = -0.536573. */
    assert_at(corners[2], -0.5 - 0.181859, 1, 0);
    assert_at(corners[3], 0.5 + 0.107315, 1, 0);
    assert_at(corners[1], 0.5, 0, 0);
}

TEST(push_at_points_worked_by_hand)
{
    gw_grass_params params = classic_params();
    params.push = 2;
    params.flexibility = 0.3f;
    gw_vec3 corners[4];
    /* a - p = (1, -1, -0.5): its unit's x is 2/3, and d^2 = 1.25, so u = 0.5. */
    sprite_corners(&params, v3(0, 0, 0), v3(1.5f, 0, 0), corners);
    assert_at(corners[3], 0.5 - 0.15, 1, 0);
    assert_at(corners[2], -0.5, 1, 0);
    /* d = 1.118034, so u = 0.587977. */
    params.push_power = 1;
    sprite_corners(&params, v3(0, 0, 0), v3(1.5f, 0, 0), corners);
    assert_at(corners[3], 0.5 - 0.176393, 1, 0);
}

static gw_vec3 classic_corner(const gw_grass_params *k, gw_vec3 root, uint32_t corner, gw_vec3 a)
{
    double h = corner >= 2;
    double x = root.x + (corner % 2 ? 0.5 : -0.5) * k->width, y = root.y + h * k->height;
    double dx = x - a.x, dy = y - a.y, dz = (double)root.z + k->depth_bias - a.z;
    double distance = sqrt(dx * dx + dy * dy + dz * dz);
    double s = fmax(0, k->press_radius - distance);
    double w = k->sway * sin(10 * (x + root.z + k->depth_bias) + 2);
    double u = -dx / distance * fmax(0, k->push - pow(hypot(dx, dz), k->push_power));
    x += s * h * k->flatten * (k->normal.x + k->spread * dx) - (w + u) * h * k->flexibility;
    return v3((float)x, (float)(y + s * h * k->flatten * (k->normal.y - s)),
              (float)(root.z + s * dz));
}

TEST(the_classic_formulas_hold_everywhere)
{
    gw_random random = random_seeded(1);
    for (uint32_t round = 0; round < test_rounds(300, 10000); round++) {
        gw_grass_params params = classic_params();
        float *const tuned[] = {&params.press_radius, &params.flatten, &params.spread,
                                &params.sway,         &params.push,    &params.depth_bias,
                                &params.push_power,   &params.width};
        for (uint32_t i = 0; i < 8; i++) {
            *tuned[i] = random_range(&random, 0.5f, 2);
        }
        params.normal = random_direction(&random);
        gw_vec3 root = random_point_in(&random, box_around(v3(0, 0, 0), round % 2 ? 5000 : 10));
        gw_vec3 feet =
            v3_add(root, random_point_in(&random, (gw_box){{-3, -0.9f, -3}, {3, 0.9f, 3}}));
        gw_vec3 corners[4];
        sprite_corners(&params, root, feet, corners);
        for (uint32_t i = 0; i < 4; i++) {
            gw_vec3 expected = classic_corner(&params, root, i, feet);
            assert_near(v3_distance(corners[i], expected), 0, round % 2 ? 3e-3 : 1e-4);
        }
        assert_true(corners[0].x == root.x - 0.5f * params.width);
    }
}

TEST(by_default_roots_stay_and_a_walker_on_a_corner_gives_no_nan)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.style = GW_GRASS_SPRITE;
    params.height_variation = 0;
    params.height = params.width = 0.5f;
    params.flatten = 20;
    for (uint32_t i = 0; i < 8; i++) {
        gw_vec3 feet = v3(i & 1 ? 0.25f : -0.25f, i & 2 ? 0.5f : 0, i & 4 ? params.depth_bias : 0);
        gw_vec3 corners[4];
        sprite_corners(&params, v3(0, 0, 0), feet, corners);
        assert_at(corners[0], -0.25, 0, 0);
        assert_at(corners[1], 0.25, 0, 0);
        assert_true(v3_within(corners[2], 10) && v3_within(corners[3], 10));
        assert_true(corners[2].y > 0 && corners[2].y < 0.2f);
    }
}

TEST(a_walker_on_a_bridge_moves_no_sprite_below)
{
    gw_grass_params params = classic_params();
    params.push = 2;
    params.press_radius = 3;
    gw_vec3 corners[4];
    sprite_corners(&params, v3(0, 0, 0), v3(0, 2, 0), corners);
    assert_at(corners[3], 0.5, 1, 0);
}

TEST(sprites_face_the_camera_and_keep_a_trail)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.style = GW_GRASS_SPRITE;
    meadow m = {0};
    meadow_open(&m);
    assert_ok(gw_grass_plant(m.grass, &params, &(gw_vec3){0, 0, 0}, 1, &m.field, NULL));
    float standing = sample_at(&m, v3(0, 0, 0)).height;
    walk(&m, v3(-5, 0, 0), v3(5, 0, 0), 2);
    gw_grass_view view = view_from(v3(6, 10, 8), v3(0, 0, 0));
    uint32_t count;
    gw_vec3 *corners = vertices_of(&m, &view, 1, 0, &count);
    assert_near(v3_dot(v3_sub(corners[1], corners[0]), view.forward), 0, 1e-6);
    assert_near(corners[2].y / standing, 0.505, 0.01);
    free(corners);
    meadow_close(&m);
}

TEST(the_painted_sprite_is_rooted_and_has_unit_normals)
{
    enum {
        SIDE = 64,
        IMAGE = 4 * SIDE * SIDE
    };
    static uint8_t pixels[2 * IMAGE];
    uint32_t count;
    assert_ok(gw_grass_paint_sprite(SIDE, pixels, sizeof pixels, &count, NULL));
    uint32_t covered = 0, lowest_row = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint8_t *normal = &pixels[IMAGE + 4 * i];
        assert_near(v3_length(v3(normal[0] - 127.5f, normal[1] - 127.5f, normal[2] - 127.5f)),
                    127.5, 2);
        bool at_edge = i < SIDE || i % SIDE == 0 || i % SIDE == SIDE - 1;
        assert_false(at_edge && pixels[4 * i + 3] > 100);
        covered += pixels[4 * i + 3] > 100;
        lowest_row = pixels[4 * i + 3] > 100 ? i / SIDE : lowest_row;
    }
    assert_near(covered / (double)(SIDE * SIDE), 0.3, 0.1);
    assert_true(lowest_row >= SIDE - 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_classic_defaults_are_kept),
        cmocka_unit_test(press_trapezoid_and_depth_at_points_worked_by_hand),
        cmocka_unit_test(wind_at_points_worked_by_hand),
        cmocka_unit_test(push_at_points_worked_by_hand),
        cmocka_unit_test(the_classic_formulas_hold_everywhere),
        cmocka_unit_test(by_default_roots_stay_and_a_walker_on_a_corner_gives_no_nan),
        cmocka_unit_test(a_walker_on_a_bridge_moves_no_sprite_below),
        cmocka_unit_test(sprites_face_the_camera_and_keep_a_trail),
        cmocka_unit_test(the_painted_sprite_is_rooted_and_has_unit_normals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
