#include "platform/error.h"
#include "platform/random.h"
#include "tests/support/require.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static wend_error error;

#define EXPECT_AS_PRINTF(...)                                                                      \
    do {                                                                                           \
        char expected[sizeof error.message];                                                       \
        snprintf(expected, sizeof expected, __VA_ARGS__);                                          \
        wendi_describe(&error, WEND_BAD_INPUT, __VA_ARGS__);                                       \
        ck_assert_str_eq(error.message, expected);                                                 \
    } while (0)

START_TEST(integers_and_strings_match_printf) {
    const char unterminated[4] = {'W', 'E', 'N', 'D'};
    EXPECT_AS_PRINTF("%d %d %d %d", 0, -10, INT32_MIN, INT32_MAX);
    EXPECT_AS_PRINTF("%u,%zu,%llu", UINT32_MAX, SIZE_MAX, ULLONG_MAX);
    EXPECT_AS_PRINTF("100%% of %s%s", "%s %d", "");
    EXPECT_AS_PRINTF("%.*s|%.*s|%.*s", 4, unterminated, 9, "ab", 0, "c");
    EXPECT_AS_PRINTF("%g %g %g %g %g", 0.0, 0.5, -12.25, 100.0, 0.001);
}
END_TEST

START_TEST(reals_read_back_to_six_digits) {
    const double edges[] = {DBL_MAX, DBL_MIN, 9.9999996, 999999.5, 1e15, 1e-9, 0.99999999e-9};
    uint64_t seed = 1;
    for (int32_t i = 0; i < 5000; i++) {
        double value = (wendi_random_unit(&seed) - 0.5) * pow(10, i % 60 - 30);
        if (i < COUNT_OF(edges)) value = edges[i];
        wendi_describe(&error, WEND_BAD_INPUT, "%g", value);
        char* end = NULL;
        REQUIRE(fabs(strtod(error.message, &end) - value) <= 5.1e-6 * fabs(value) && !*end,
                "%.17g is written as %s", value, error.message);
    }
    wendi_describe(&error, WEND_BAD_INPUT, "%g %g", (double)NAN, -(double)INFINITY);
    ck_assert_str_eq(error.message, "NaN -infinity");
}
END_TEST

START_TEST(a_failure_yields_its_status_and_may_quote_the_last) {
    ck_assert_uint_eq(WENDI_FAIL(NULL, WEND_IO_ERROR, "unheard"), WEND_IO_ERROR);
    wendi_describe(&error, WEND_BAD_INPUT, "inner");
    ck_assert_uint_eq(WENDI_FAIL(&error, WEND_IO_ERROR, "outer: %s", error.message), WEND_IO_ERROR);
    ck_assert_uint_eq(error.status, WEND_IO_ERROR);
    ck_assert_str_eq(error.message, "outer: inner");
}
END_TEST

START_TEST(a_long_message_is_cut_between_characters) {
    char euros[901] = {0};
    for (size_t i = 0; i < sizeof euros - 1; i++) euros[i] = "\xE2\x82\xAC"[i % 3];
    wendi_describe(&error, WEND_BAD_INPUT, "%.*s%s", _i, "ab", euros);
    size_t length = strnlen(error.message, sizeof error.message);
    ck_assert(length < sizeof error.message && length >= sizeof error.message - 4);
    ck_assert_msg((length - (size_t)_i) % 3 == 0, "the message ends within a UTF-8 character");
}
END_TEST

START_TEST(every_status_has_its_name) {
    char names[512] = {0};
    for (wend_status status = WEND_OK; status <= WEND_BAD_HEIGHT; status++)
        snprintf(names + strlen(names), 32, "%s ", wend_status_name(status));
    ck_assert_str_eq(names, "ok pending partial unreachable blocked not_found bad_start bad_goal "
                            "bad_radius bad_argument out_of_budget out_of_nodes out_of_points "
                            "out_of_memory stale_level not_baked truncated_blob corrupt_blob "
                            "unsupported_blob bad_input cancelled io_error unsupported_version "
                            "bad_height ");
    ck_assert_str_eq(wend_status_name(UINT32_MAX), "unknown");
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("error");
    TCase* tests = test_add_case(suite);
    tcase_add_test(tests, integers_and_strings_match_printf);
    tcase_add_test(tests, reals_read_back_to_six_digits);
    tcase_add_test(tests, a_failure_yields_its_status_and_may_quote_the_last);
    tcase_add_loop_test(tests, a_long_message_is_cut_between_characters, 0, 3);
    tcase_add_test(tests, every_status_has_its_name);
    return suite;
}
