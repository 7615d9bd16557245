/* cmocka, and the assertions that the tests share. */
#ifndef TEST_SUPPORT_TEST_H
#define TEST_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
#include <cmocka.h>
#ifdef __cplusplus
}
#endif

#include "support/missing.h"

#include <groundwork/base.h>
#include <math.h>

/* Defines a test that needs no cmocka state. One that lacked an outside file counts as skipped. */
#define TEST(name) \
    static void name##_body(void); \
    static void name(__attribute__((unused)) void **cmocka_state) \
    { \
        name##_body(); \
        if (take_missing_file()) { \
            skip(); \
        } \
    } \
    static void name##_body(void)

/* A program that lacked one, and failed nothing, ends with the status that CTest reports as
 * skipped. */
#undef cmocka_run_group_tests
#define cmocka_run_group_tests(tests, setup, teardown) \
    exit_status( \
        _cmocka_run_group_tests(#tests, tests, sizeof(tests) / sizeof(tests)[0], setup, teardown))

/* Fails with a message. Unlike cmocka's own, it is known to the analyser not to return. */
#define expect(condition, ...) \
    do { \
        if (!(condition)) { \
            fail_msg(__VA_ARGS__); \
            abort(); \
        } \
    } while (0)

#define assert_ok(call) \
    do { \
        gw_result returned = (call); \
        expect(returned == GW_OK, "%s gave %s", #call, gw_result_name(returned)); \
    } while (0)

/* For a call that is given `&error`: it fails with this code and names this field. */
#define assert_refused(call, expected_code, expected_field) \
    do { \
        gw_error error = {0}; \
        assert_int_equal((call), (expected_code)); \
        assert_int_equal(error.code, (expected_code)); \
        assert_string_equal(error.field, (expected_field)); \
    } while (0)

#define assert_near(actual, expected, tolerance) \
    do { \
        double near_actual = (actual); \
        double near_expected = (expected); \
        expect(fabs(near_actual - near_expected) <= (tolerance), "%s is %.9g, not %.9g", #actual, \
               near_actual, near_expected); \
    } while (0)

/* `quick` rounds of a property test, or `full` when GW_TEST_FULL is set (./test.sh full). */
static inline uint32_t test_rounds(uint32_t quick, uint32_t full)
{
    return getenv("GW_TEST_FULL") ? full : quick;
}

#endif
