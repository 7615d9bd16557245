/* Bad input gets a clear result, and extreme input a finite one. */
#include "meadow.h"
#include "support/levels.h"

#include <string.h>

static const gw_vec3 origin = {0, 0, 0};

TEST(a_box_with_no_ground_is_refused)
{
    meadow m = flat_meadow(NULL, 1);
    const gw_box empty[] = {{{1, 1, 1}, {1, 1, 1}},
                            {{1, 0, 1}, {1, 0, 1}},
                            {{-5, 3, -5}, {5, 4, 5}},
                            {{50, -1, 0}, {60, 1, 9}}};
    for (uint32_t i = 0; i < 4; i++) {
        assert_refused(gw_grass_scatter(m.grass, NULL, &empty[i], &m.field, &error),
                       GW_ERROR_NOT_FOUND, "box");
    }
    const gw_box bad[] = {{{1, 1, 1}, {0, 0, 0}}, {{0, NAN, 0}, {1, 1, 1}}};
    for (uint32_t i = 0; i < 2; i++) {
        assert_refused(gw_grass_scatter(m.grass, NULL, &bad[i], &m.field, &error), GW_ERROR_INVALID,
                       "box");
    }
    uint32_t count;
    assert_ok(gw_grass_get_fields(m.grass, NULL, 0, &count, NULL));
    assert_int_equal(count, 1);
    meadow_close(&m);
}

TEST(too_much_grass_is_refused_before_any_is_made)
{
    meadow m = {0};
    mesh_floor(&m.mesh, 90000, 0);
    meadow_open(&m);
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    gw_box all = box_around(origin, GW_MAX_COORDINATE);
    assert_refused(gw_grass_scatter(m.grass, &params, &all, &m.field, &error), GW_ERROR_LIMIT,
                   "density");
    params.density = 1001;
    assert_refused(gw_grass_scatter(m.grass, &params, &all, &m.field, &error), GW_ERROR_INVALID,
                   "density");
    assert_refused(gw_grass_plant(m.grass, NULL, &origin, GW_MAX_TUFTS + 1, &m.field, &error),
                   GW_ERROR_LIMIT, "root_count");
    meadow_close(&m);
}

TEST(a_nan_walker_is_refused_and_presses_nothing)
{
    meadow m = flat_meadow(NULL, 2);
    for (uint32_t i = 0; i < 7; i++) {
        gw_capsule body = body_at(origin);
        float *const parts[] = {&body.a.x, &body.a.y, &body.a.z,   &body.b.x,
                                &body.b.y, &body.b.z, &body.radius};
        *parts[i] = i % 2 ? INFINITY : NAN;
        gw_error error;
        assert_int_equal(gw_grass_press(m.grass, &body, origin, &error), GW_ERROR_INVALID);
        assert_true(strncmp(error.field, "shape", 5) == 0);
    }
    gw_capsule body = body_at(origin);
    assert_refused(gw_grass_press(m.grass, &body, v3(NAN, 0, 0), &error), GW_ERROR_INVALID,
                   "motion");
    assert_int_equal(info_of(&m).active_count, 0);
    meadow_close(&m);
}

TEST(other_bad_arguments_are_named)
{
    meadow m = flat_meadow(NULL, 2);
    const gw_vec3 nan = {0, NAN, 0};
    gw_box box = box_around(origin, 1);
    gw_grass_sample sample;
    gw_grass_view view = view_from(nan, origin);
    gw_tuft tuft;
    gw_field_id id;
    uint8_t mask[3] = {0};
    uint32_t count;
    float hidden;
    assert_refused(gw_grass_cut(m.grass, nan, 1, &error), GW_ERROR_INVALID, "center");
    assert_refused(gw_grass_burn(m.grass, origin, -1, &error), GW_ERROR_INVALID, "radius");
    assert_refused(gw_grass_blast(m.grass, origin, 101, &error), GW_ERROR_INVALID, "radius");
    assert_refused(gw_grass_clear(m.grass, NULL, NULL, &error), GW_ERROR_INVALID, "box");
    assert_refused(gw_grass_sample_at(m.grass, nan, 0, &sample, &error), GW_ERROR_INVALID,
                   "position");
    assert_refused(gw_grass_cover(m.grass, origin, 1, nan, &hidden, &error), GW_ERROR_INVALID,
                   "eye");
    assert_refused(gw_grass_plant(m.grass, NULL, &nan, 1, &id, &error), GW_ERROR_INVALID, "roots");
    assert_refused(gw_grass_plant(m.grass, NULL, NULL, 0, &id, &error), GW_ERROR_INVALID,
                   "root_count");
    assert_refused(gw_grass_scatter_masked(m.grass, NULL, &box, NULL, 0, mask, 3, 2, &id, &error),
                   GW_ERROR_INVALID, "mask_width");
    assert_refused(gw_grass_gather(m.grass, m.field, &view, 0, NULL, 0, &count, &error),
                   GW_ERROR_INVALID, "view.view_projection");
    assert_refused(gw_grass_cull(m.grass, m.field, NULL, 3, NULL, 0, &count, &error),
                   GW_ERROR_INVALID, "lod");
    assert_refused(
        gw_grass_get_tufts(m.grass, m.field, &(gw_chunk_range){1, ~0u}, NULL, 0, &count, &error),
        GW_ERROR_INVALID, "range");
    assert_refused(
        gw_grass_draw_vertices(m.grass, m.field, NULL, 2, 0, NULL, NULL, 0, &count, &error),
        GW_ERROR_INVALID, "alpha");
    assert_refused(gw_grass_step(NULL, &error), GW_ERROR_INVALID, "system");
    assert_int_equal(gw_grass_gather(m.grass, m.field, NULL, 0, &tuft, 1, &count, NULL),
                     GW_ERROR_SHORT_BUFFER);
    assert_int_equal(count, info_of(&m).tuft_count);
    assert_ok(gw_grass_remove(m.grass, m.field, NULL));
    assert_refused(gw_grass_remove(m.grass, m.field, &error), GW_ERROR_STALE, "field");
    meadow_close(&m);
}

TEST(a_field_is_tuned_live_but_not_laid_out_again)
{
    meadow m = flat_meadow(NULL, 2);
    gw_grass_params params = {.size = sizeof params};
    assert_ok(gw_grass_get_params(m.grass, m.field, &params, NULL));
    float before = sample_at(&m, origin).height;
    params.height *= 2;
    assert_ok(gw_grass_set_params(m.grass, m.field, &params, NULL));
    params.height *= 2;
    params.density = 5;
    assert_refused(gw_grass_set_params(m.grass, m.field, &params, &error), GW_ERROR_INVALID,
                   "density");
    assert_near(sample_at(&m, origin).height, 2 * before, 1e-5);
    meadow_close(&m);
}

TEST(fields_past_the_capacity_are_refused)
{
    meadow m = {0};
    meadow_open(&m);
    const gw_config config = GW_CONFIG_DEFAULT;
    for (uint32_t i = 0; i < config.max_fields; i++) {
        assert_ok(gw_grass_plant(m.grass, NULL, &origin, 1, &m.field, NULL));
    }
    assert_refused(gw_grass_plant(m.grass, NULL, &origin, 1, &m.field, &error), GW_ERROR_FULL,
                   "max_fields");
    /* Before the ground is looked at, which for a large box takes seconds. */
    const gw_box in_the_air = {{-1, 5, -1}, {1, 6, 1}};
    assert_refused(gw_grass_scatter(m.grass, NULL, &in_the_air, &m.field, &error), GW_ERROR_FULL,
                   "max_fields");
    assert_int_equal(sample_at(&m, origin).tuft_count, config.max_fields);
    meadow_close(&m);
}

/* Each parameter is at its default or at an end of its range. */
static gw_grass_params extreme_params(gw_random *random)
{
    gw_grass_params params = GW_GRASS_PARAMS_DEFAULT;
    const gw_param_table *table = gw_grass_params_table();
    for (const gw_param_info *row = table->params; row < table->params + table->count; row++) {
        uint32_t choice = random_below(random, 3);
        double value = choice ? row->max : row->min;
        void *at = (char *)&params + row->offset;
        bool is_vector = row->kind == GW_PARAM_VEC3 || row->kind == GW_PARAM_COLOR;
        if (choice < 2 && (is_vector || row->kind == GW_PARAM_FLOAT)) {
            gw_vec3 floats = v3((float)value, (float)value, (float)value);
            memcpy(at, &floats, is_vector ? sizeof floats : sizeof floats.x);
        } else if (choice < 2) {
            *(uint32_t *)at = (uint32_t)value;
        }
    }
    return params;
}

TEST(extreme_parameters_and_walkers_give_finite_results)
{
    static const float sizes[] = {0, 1e-38f, 1e-20f, 0.3f, 100};
    gw_random random = random_seeded(4);
    for (uint32_t round = 0; round < test_rounds(300, 20000); round++) {
        gw_grass_params params = extreme_params(&random);
        gw_vec3 center = round % 4 ? origin : v3(99990, -99990, 99990);
        const gw_vec3 roots[] = {center, v3_add(center, v3(0.1f, 0, 0)), origin};
        meadow m = {0};
        meadow_open(&m);
        assert_ok(gw_grass_plant(m.grass, &params, roots, 3, &m.field, NULL));
        for (uint32_t i = 0; i < 4; i++) {
            float size = sizes[random_below(&random, 5)];
            gw_vec3 way =
                v3_scale(random_direction(&random), 1000 * sizes[random_below(&random, 5)]);
            gw_capsule shape = {center, i % 2 ? center : way, max_f(size, 1e-38f)};
            assert_ok(gw_grass_press(m.grass, &shape, way, NULL));
            assert_ok((i % 2 ? gw_grass_blast : gw_grass_burn)(m.grass, center, size, NULL));
            assert_ok(gw_grass_step(m.grass, NULL));
            float hidden;
            assert_ok(gw_grass_cover(m.grass, center, size, way, &hidden, NULL));
            gw_grass_sample sample = sample_at(&m, center);
            assert_true(hidden >= 0 && hidden <= 1 && sample.pressed <= 1 && sample.height >= 0);
            gw_grass_view view = {
                .eye = i % 2 ? center : way, .forward = way, .detail = i % 3 ? 100 : 0.01f};
            uint32_t count;
            gw_vec3 *corners = vertices_of(&m, &view, 1, i % 3, &count);
            for (uint32_t k = 0; k < count; k++) {
                expect(v3_within(corners[k], 2e5f), "round %u: corner %u is not finite", round, k);
            }
            free(corners);
        }
        meadow_close(&m);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_with_no_ground_is_refused),
        cmocka_unit_test(too_much_grass_is_refused_before_any_is_made),
        cmocka_unit_test(a_nan_walker_is_refused_and_presses_nothing),
        cmocka_unit_test(other_bad_arguments_are_named),
        cmocka_unit_test(a_field_is_tuned_live_but_not_laid_out_again),
        cmocka_unit_test(fields_past_the_capacity_are_refused),
        cmocka_unit_test(extreme_parameters_and_walkers_give_finite_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
