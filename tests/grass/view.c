/* Culling, and the ranges that a host uploads. */
#include "meadow.h"
#include "support/levels.h"

#include <string.h>

static bool in_picture(const gw_grass_view *view, gw_vec3 p)
{
    float clip[4];
    for (uint32_t i = 0; i < 4; i++) {
        const float *m = view->view_projection + i;
        clip[i] = m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12];
    }
    return fabsf(clip[0]) < clip[3] && fabsf(clip[1]) < clip[3];
}

/* Counts, for each tuft, the levels at which it is gathered and at which its chunk is drawn. */
static void count_levels(const meadow *m, const gw_grass_view *view, uint8_t *gathered,
                         uint8_t *culled)
{
    uint32_t total;
    gw_tuft *all = tufts_of(m, &total);
    gw_tuft *tufts = calloc(total, sizeof *tufts);
    for (uint32_t level = 0; level < GW_GRASS_LEVELS; level++) {
        uint32_t count;
        assert_ok(gw_grass_gather(m->grass, m->field, view, level, tufts, total, &count, NULL));
        for (uint32_t i = 0, next = 0; i < total && next < count; i++) {
            bool same = memcmp(&all[i], &tufts[next], sizeof *all) == 0;
            gathered[i] += same;
            next += same;
        }
        gw_chunk_range ranges[128];
        assert_ok(gw_grass_cull(m->grass, m->field, view, level, ranges, 128, &count, NULL));
        for (uint32_t i = 0; i < count; i++) {
            for (uint32_t k = 0; k < ranges[i].count; k++) {
                culled[ranges[i].first + k]++;
            }
        }
    }
    free(tufts);
    free(all);
}

TEST(every_tuft_that_shows_is_drawn_once_and_most_others_are_not)
{
    gw_random random = random_seeded(2);
    uint32_t drawn = 0, all = 0;
    for (uint32_t round = 0; round < test_rounds(12, 200); round++) {
        gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
        params.style = round % 2;
        params.density = 4;
        params.lod_distance = 3;
        params.draw_distance = 18;
        meadow m = flat_meadow(&params, 20);
        gw_vec3 eye = random_point_in(&random, (gw_box){{-15, 0.2f, -15}, {15, 8, 15}});
        gw_grass_view view = view_from(eye, v3_add(eye, random_direction(&random)));
        for (uint32_t i = 0; i < 30; i++) {
            disturb(&m, 100 * round + i, v3(eye.x, 0, eye.z), 5);
        }
        assert_ok(gw_grass_step(m.grass, NULL));
        uint32_t count, total = info_of(&m).tuft_count;
        uint8_t *gathered = calloc(total, 1), *culled = calloc(total, 1);
        count_levels(&m, &view, gathered, culled);
        gw_vec3 *corners = vertices_of(&m, &view, 1, 2, &count);
        for (uint32_t i = 0; i < count; i++) {
            uint32_t tuft = i / (count / total);
            const gw_vec3 *first = corners + tuft * (count / total);
            bool shows = first[2].y > first[0].y && in_picture(&view, corners[i]);
            assert_in_range(gathered[tuft], shows, 1);
            assert_in_range(culled[tuft / GW_CHUNK_TUFTS], shows, 1);
            drawn += gathered[tuft];
            all++;
        }
        free(corners);
        free(gathered);
        free(culled);
        meadow_close(&m);
    }
    assert_in_range(drawn, all / 100, all / 6);
}

TEST(with_no_view_all_is_at_the_finest_level)
{
    meadow m = flat_meadow(NULL, 20);
    for (uint32_t level = 0; level < GW_GRASS_LEVELS; level++) {
        uint32_t count;
        assert_ok(gw_grass_gather(m.grass, m.field, NULL, level, NULL, 0, &count, NULL));
        assert_int_equal(count, level ? 0 : info_of(&m).tuft_count);
    }
    meadow_close(&m);
}

TEST(a_copy_that_takes_only_the_changes_stays_exact)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    params.recovery_delay = params.regrow_delay = 0.2f;
    params.recovery_time = params.regrow_time = 0.5f;
    meadow m = flat_meadow(&params, 10);
    uint32_t total, uploaded = 0;
    gw_tuft *copy = tufts_of(&m, &total);
    for (uint32_t tick = 0; tick < 300; tick++) {
        disturb(&m, tick, v3(0, 0, 0), 10);
        assert_ok(gw_grass_step(m.grass, NULL));
        gw_chunk_range ranges[64];
        uint32_t range_count, count;
        assert_ok(gw_grass_take_changes(m.grass, m.field, NULL, 0, &range_count, NULL));
        assert_ok(gw_grass_take_changes(m.grass, m.field, ranges, 64, &range_count, NULL));
        for (uint32_t i = 0; i < range_count; i++) {
            uint32_t first = ranges[i].first * GW_CHUNK_TUFTS;
            assert_ok(gw_grass_get_tufts(m.grass, m.field, &ranges[i], copy + first, total - first,
                                         &count, NULL));
            uploaded += count;
        }
        gw_tuft *truth = tufts_of(&m, &total);
        assert_true(memcmp(copy, truth, total * sizeof *copy) == 0);
        free(truth);
    }
    assert_true(uploaded < 300 * total / 20);
    free(copy);
    meadow_close(&m);
}

TEST(the_debug_view_outlines_disturbed_chunks)
{
    meadow m = flat_meadow(NULL, 10);
    gw_debug_line lines[96];
    uint32_t count;
    stride(&m, v3(5, 0, 5), v3(5, 0, 5));
    assert_ok(gw_grass_debug_lines(m.grass, lines, 96, &count, NULL));
    assert_true(count > 0 && count == 12 * info_of(&m).active_count);
    for (uint32_t i = 0; i < count; i++) {
        assert_true(v3_distance(lines[i].from, v3(5, 0, 5)) < 4.5f);
    }
    meadow_close(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_tuft_that_shows_is_drawn_once_and_most_others_are_not),
        cmocka_unit_test(with_no_view_all_is_at_the_finest_level),
        cmocka_unit_test(a_copy_that_takes_only_the_changes_stays_exact),
        cmocka_unit_test(the_debug_view_outlines_disturbed_chunks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
