#include "base/error.h"
#include "base/maths.h"
#include "base/params.h"
#include "base/random.h"
#include "base/simd.h"
#include "base/vec.h"
#include "support/test.h"

#include <groundwork/config.h>

TEST(trigonometry_agrees_with_the_c_library)
{
    gw_random random = random_seeded(1);
    for (int i = 0; i < 100000; i++) {
        float x = random_range(&random, -1000, 1000);
        float y = random_range(&random, -1000, 1000);
        assert_near(gw_sin(x), sin((double)x), 1e-7);
        assert_near(gw_cos(x), cos((double)x), 1e-7);
        assert_near(gw_atan2(y, x), atan2((double)y, (double)x), 3e-7);
    }
    assert_true(gw_sin(0) == 0 && gw_cos(0) == 1 && gw_atan2(0, 0) == 0);
}

TEST(powers_agree_with_the_c_library)
{
    gw_random random = random_seeded(2);
    for (int i = 0; i < 100000; i++) {
        float x = random_range(&random, -20, 20);
        float base = random_range(&random, 0.02f, 40);
        assert_near(gw_exp(x) / exp((double)x), 1, 2e-7);
        assert_near(gw_log(base), log((double)base), 3e-7);
        assert_near(gw_pow(base, x) / pow((double)base, (double)x), 1, 2e-7);
    }
    assert_true(gw_pow(0, 2) == 0 && gw_pow(0, 0) == 1 && gw_exp(-1000) == 0);
}

TEST(random_numbers_are_even_and_follow_the_seed)
{
    gw_random random = random_seeded(3);
    gw_random twin = random_seeded(3);
    int counts[10] = {0};
    for (int i = 0; i < 100000; i++) {
        uint32_t digit = random_below(&random, 10);
        assert_int_equal(digit, random_below(&twin, 10));
        counts[digit]++;
    }
    for (int i = 0; i < 10; i++) {
        assert_near(counts[i], 10000, 400);
    }
    assert_int_not_equal(mix_seed(1, 2), mix_seed(2, 1));
}

TEST(simd_transposes_and_reports_lanes_in_order)
{
    f4 rows[4] = {f4_set(0, 1, 2, 3), f4_set(4, 5, 6, 7), f4_set(8, 9, 10, 11),
                  f4_set(12, 13, 14, 15)};
    f4_transpose(rows);
    assert_int_equal(u4_lanes(f4_eq(rows[1], f4_set(1, 5, 9, 13))), 15);
    assert_int_equal(u4_lanes(f4_lt(rows[0], f4_splat(5))), 3);
    assert_int_equal(first_lane(12), 2);
}

TEST(an_error_names_the_field_the_value_and_the_range)
{
    gw_error error;
    gw_check_range(-2.5f, 0.05f, 10, "radius", &error);
    assert_string_equal(error.message, "radius is -2.5; it must be from 0.05 to 10");
    gw_check_range(NAN, 0, 1e20f, "x", &error);
    assert_string_equal(error.message, "x is NaN; it must be from 0 to 1e20");
    gw_check_range(3e-9f, 1, INFINITY, "x", &error);
    assert_string_equal(error.message, "x is 3e-9; it must be from 1 to infinity");
}

TEST(a_long_message_is_cut_and_terminated)
{
    char text[2000] = {0};
    memset(text, 'a', sizeof text - 1);
    gw_error error;
    gw_describe(&error, GW_ERROR_INVALID, text, "%s", text);
    assert_int_equal(strlen(error.field), sizeof error.field - 1);
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
}

TEST(an_older_shorter_struct_takes_defaults_for_what_it_lacks)
{
    const uint32_t old[] = {12, 30, 7};
    gw_config whole;
    assert_ok(gw_params_read(gw_config_table(), old, &whole, NULL));
    gw_config expected = GW_CONFIG_DEFAULT;
    expected.tick_rate = 30;
    expected.seed = 7;
    assert_memory_equal(&whole, &expected, sizeof whole);

    uint32_t filled[4] = {0, 0, 0, 99};
    assert_ok(gw_params_init(gw_config_table(), filled, 12, NULL));
    assert_true(filled[0] == 12 && filled[1] == 60 && filled[3] == 99);
}

TEST(a_struct_with_a_wrong_size_or_value_is_refused)
{
    gw_config config = {0};
    assert_refused(gw_params_check(gw_config_table(), &config, &error), GW_ERROR_INVALID, "size");
    config = (gw_config)GW_CONFIG_DEFAULT;
    config.tick_rate = 0;
    assert_refused(gw_params_check(gw_config_table(), &config, &error), GW_ERROR_INVALID,
                   "tick_rate");
    config.size += 4;
    assert_refused(gw_params_check(gw_config_table(), &config, &error), GW_ERROR_INVALID, "size");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trigonometry_agrees_with_the_c_library),
        cmocka_unit_test(powers_agree_with_the_c_library),
        cmocka_unit_test(random_numbers_are_even_and_follow_the_seed),
        cmocka_unit_test(simd_transposes_and_reports_lanes_in_order),
        cmocka_unit_test(an_error_names_the_field_the_value_and_the_range),
        cmocka_unit_test(a_long_message_is_cut_and_terminated),
        cmocka_unit_test(an_older_shorter_struct_takes_defaults_for_what_it_lacks),
        cmocka_unit_test(a_struct_with_a_wrong_size_or_value_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
