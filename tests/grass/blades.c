/* The shape of blades. */
#include "meadow.h"

#define CORNERS 9u

/* A blade's corners come in pairs up to its single tip. */
static gw_vec3 spine_at(const gw_vec3 *blade, uint32_t row)
{
    return row == 4 ? blade[8] : v3_lerp(blade[2 * row], blade[2 * row + 1], 0.5f);
}

static float length_of(const gw_vec3 *blade)
{
    float length = 0;
    for (uint32_t row = 0; row < 4; row++) {
        length += v3_distance(spine_at(blade, row), spine_at(blade, row + 1));
    }
    return length;
}

TEST(blades_keep_their_length_in_wind_and_underfoot)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.gust = 70;
    meadow m = flat_meadow(&params, 2);
    uint32_t count;
    gw_vec3 *before = vertices_of(&m, NULL, 1, 0, &count);
    walk(&m, v3(-2, 0, 0), v3(2, 0, 0), 1);
    float furthest = 0;
    for (int second = 0; second < 8; second++) {
        gw_vec3 *after = vertices_of(&m, NULL, 0.5f, 0, &count);
        for (uint32_t i = 0; i < count; i += CORNERS) {
            assert_near(length_of(after + i), length_of(before + i), 1e-4);
            assert_near(v3_distance(spine_at(after + i, 0), spine_at(before + i, 0)), 0, 1e-5);
            furthest = max_f(furthest, v3_distance(after[i + 8], before[i + 8]));
        }
        free(after);
        let_pass(&m, 1);
    }
    assert_true(furthest > 0.4f);
    free(before);
    meadow_close(&m);
}

TEST(a_gust_travels_with_the_wind)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.wind = v3(2, 0, 0);
    params.droop = params.sway = 0;
    const gw_vec3 roots[] = {{0, 0, 0}, {1, 0, 0}};
    meadow m = {0};
    meadow_open(&m);
    assert_ok(gw_grass_plant(m.grass, &params, roots, 2, &m.field, NULL));
    float most[2] = {0, 0}, when[2] = {0, 0};
    for (int tick = 1; tick <= 210; tick++) {
        assert_ok(gw_grass_step(m.grass, NULL));
        uint32_t count;
        gw_vec3 *corners = vertices_of(&m, NULL, 1, 0, &count);
        for (uint32_t i = 0; i < 2; i++) {
            const gw_vec3 *blade = corners + i * count / 2;
            float bent = blade[8].x - spine_at(blade, 0).x;
            when[i] = bent > most[i] ? (float)tick / 60.0f : when[i];
            most[i] = max_f(most[i], bent);
        }
        free(corners);
    }
    assert_true(most[0] > 0.05f);
    /* A metre at 2 m/s, and the band's meander. */
    assert_near(when[1] - when[0], 0.55, 0.1);
    meadow_close(&m);
}

TEST(no_tip_jumps_as_a_walker_passes_stops_and_the_trail_rises)
{
    meadow m = flat_meadow(NULL, 1);
    uint32_t count;
    gw_vec3 *before = vertices_of(&m, NULL, 1, 2, &count);
    for (int tick = 0; tick < 720; tick++) {
        stride(&m, v3(min_f((float)tick / 60.0f - 2, 0.5f), 0, 0),
               v3(min_f((float)(tick + 1) / 60.0f - 2, 0.5f), 0, 0));
        gw_vec3 *after = vertices_of(&m, NULL, 1, 2, &count);
        for (uint32_t i = 2; i < count; i += 3) {
            assert_near(v3_distance(before[i], after[i]), 0, tick < 150 ? 0.12 : 0.03);
        }
        free(before);
        before = after;
    }
    free(before);
    meadow_close(&m);
}

/* Twice the area of a whole mesh, which a pop would change. */
static float area_at(const meadow *m, float distance, uint32_t level)
{
    gw_grass_view view = view_from(v3(0, 0, -distance), v3(0, 0, 0));
    uint32_t count, index_count, indices[GW_MAX_TUFT_INDICES];
    gw_vec3 *corners = vertices_of(m, &view, 1, level, &count);
    assert_ok(gw_grass_get_mesh(m->grass, m->field, level, NULL, 0, &count, indices,
                                GW_MAX_TUFT_INDICES, &index_count, NULL));
    float area = 0;
    for (uint32_t i = 0; i < index_count; i += 3) {
        gw_vec3 a = corners[indices[i]];
        area += v3_length(
            v3_cross(v3_sub(corners[indices[i + 1]], a), v3_sub(corners[indices[i + 2]], a)));
    }
    free(corners);
    return area;
}

TEST(levels_of_detail_have_one_shape_where_they_meet_and_end_in_nothing)
{
    for (uint32_t seed = 1; seed <= 10; seed++) {
        gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
        params.seed = seed;
        meadow m = {0};
        meadow_open(&m);
        assert_ok(gw_grass_plant(m.grass, &params, &(gw_vec3){0, 0, 0}, 1, &m.field, NULL));
        uint32_t level = 0;
        for (int step = 20; step < 2500; step++) {
            float distance = 0.05f * (float)step;
            gw_grass_view view = view_from(v3(0, 0, -distance), v3(0, 0, 0));
            uint32_t shown;
            assert_ok(gw_grass_gather(m.grass, m.field, &view, level, NULL, 0, &shown, NULL));
            if (!shown && level < GW_GRASS_LEVELS) {
                float next = level + 1 < GW_GRASS_LEVELS ? area_at(&m, distance, level + 1) : 0;
                assert_near(area_at(&m, distance, level), next, 0.002 * next + 1e-6);
                if (++level == GW_GRASS_LEVELS) {
                    break;
                }
            }
        }
        assert_int_equal(level, GW_GRASS_LEVELS);
        meadow_close(&m);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blades_keep_their_length_in_wind_and_underfoot),
        cmocka_unit_test(a_gust_travels_with_the_wind),
        cmocka_unit_test(no_tip_jumps_as_a_walker_passes_stops_and_the_trail_rises),
        cmocka_unit_test(levels_of_detail_have_one_shape_where_they_meet_and_end_in_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
