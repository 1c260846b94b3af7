#include "bake/import/common/text.h"
#include "bake/import/scenario.h"
#include "tests/support/scratch.h"

static const char* const spellings[] = {
    "version 1\na.3dmap\n1 2 3 4 5 -6 7.25 1.1\n",
    "version 2\na.3dmap\n1 2 3 4 5 -6 7.25 1.1 42\n",
    "\xEF\xBB\xBFVERSION\t1.0\r\n\r\nmy d\xC3\xA9"
    "bris map.3dmap\r\n\r\n1\t2\t3\t4\t5\t-6\t725E-2\t1.1",
};

START_TEST(every_spelling_reads_the_same) {
    save("rows", spellings[_i]);
    wendi_scenario scenario;
    ck_assert_int_eq(wendi_scenario_read("rows", &scenario, NULL), WEND_OK);
    const wendi_scenario_row row = {{1, 2, 3}, {4, 5, -6}, 7.25};
    ck_assert_uint_eq(scenario.row_count, 1);
    ck_assert_mem_eq(scenario.rows, &row, sizeof row);
    wendi_scenario_free(&scenario);
}
END_TEST

static const struct {
    const char *text, *message;
} faults[] = {
    {"version 3\na\n", "rows:1: expected the header \"version 1\" or \"version 2\""},
    {"voxel 4 4 4\n", "rows:1: expected the header"},
    {"version 1\n", "rows:2: expected the map's name, but the file ends"},
    {"version 1\n1 2 3 4 5 6 7 1\n", "rows:2: expected the map's name, found \"1 2 3"},
    {"version 1\na\n1 2 3 4 5 6 7\n", "rows:3: expected the 8 values"},
    {"version 2\na\n1 2 3 4 5 6 7 1\n", "rows:3: expected version 2's 9 values"},
    {"version 1\na\n1 2 3 4.5 5 6 7 1\n", "rows:3: gx is \"4.5\", which is not a whole number"},
    {"version 1\na\n1 2 3 4 5 6 7,25 1\n", "without commas"},
    {"version 1\na\n1 2 3 4 5 6 1e999 1\n", "rows:3: the optimum is \"1e999\""},
    {"version 1\na\n1 2 3 4 5 6 7 x\n", "rows:3: the ratio is \"x\""},
};

START_TEST(a_fault_gets_its_file_line_and_cause) {
    save("rows", faults[_i].text);
    wendi_scenario scenario;
    wend_error error;
    ck_assert_int_eq(wendi_scenario_read("rows", &scenario, &error), WEND_BAD_INPUT);
    ASSERT_CONTAINS(error.message, faults[_i].message);
    ck_assert_ptr_null(scenario.rows);
}
END_TEST

START_TEST(only_a_whole_finite_word_is_a_number) {
    const char* const others[] = {"", "-", ".", "e5", "1e", "1e+", "1.2.3", "nan", "inf", "--1"};
    for (int32_t i = 0; i < COUNT_OF(others); i++)
        ck_assert(!wendi_parse_number(others[i], strchr(others[i], 0), &(double){0}));
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("scenario");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, every_spelling_reads_the_same, 0, COUNT_OF(spellings));
    tcase_add_loop_test(tests, a_fault_gets_its_file_line_and_cause, 0, COUNT_OF(faults));
    tcase_add_test(tests, only_a_whole_finite_word_is_a_number);
    return suite;
}
