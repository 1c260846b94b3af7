#include "tests/support/tool.h"

#include <sys/stat.h>

START_TEST(bake_and_info_report_the_level) {
    bake_wall();
    struct stat blob;
    ck_assert_int_eq(stat("wall.wend", &blob), 0);
    ck_assert_double_eq(result_number("bytes"), (double)blob.st_size);
    ck_assert_double_ge(result_number("seconds"), 0);
    run_tool(0, "info wall.wend --json");
    ck_assert_double_ge(result_number("format_version"), 1);
    ck_assert_double_gt(result_number("resident_bytes"), 0);
    ck_assert_double_gt(result_number("query_bytes"), 0);
    ck_assert_double_eq(result_number("blocked_voxels"), 255 + 26);
    ck_assert_double_eq(result_number("components"), 2);
    run_tool(0, "info wall.wend");
    ASSERT_CONTAINS(tool_output, " 16 16 16\n");
}
END_TEST

START_TEST(a_reversed_map_lists_the_free_voxels) {
    save("a.3dmap", "rev_voxel 5 6 7\n1 1 1\n1 1 2\n1 1 1\n");
    run_tool(0, "bake a.3dmap -o a.wend");
    run_tool(0, "info a.wend --json");
    ck_assert_double_eq(result_number("blocked_voxels"), 5 * 6 * 7 - 2);
}
END_TEST

START_TEST(an_untidy_map_bakes_the_same_bytes) {
    save("a.3dmap", "voxel 9 9 9\n1 2 3\n4 5 6\n");
    save("b.3DMAP", "\xEF\xBB\xBFVOXEL\t9\t9\t9\r\n\r\n4 5 6\r\n1 2 3\r\n4 5 6");
    run_tool(0, "bake a.3dmap -o a.wend");
    run_tool(0, "bake --output=b.wend --fly b.3DMAP");
    ck_assert(files_are_equal("a.wend", "b.wend"));
}
END_TEST

START_TEST(a_generated_field_bakes_the_same_on_any_thread_count) {
    run_tool(0, "generate debris --size 96 --seed 7 -o a.3dmap --json");
    double blocked = result_number("blocked_voxels");
    run_tool(0, "bake a.3dmap -o a.wend --threads 1");
    run_tool(0, "bake a.3dmap -o b.wend --threads 5");
    ck_assert(files_are_equal("a.wend", "b.wend"));
    run_tool(0, "info a.wend --json");
    ck_assert_double_eq(result_number("blocked_voxels"), blocked);
}
END_TEST

START_TEST(a_bad_map_leaves_the_earlier_output) {
    save("a.wend", "earlier");
    save("a.3dmap", "voxel 9 9 9\n1 2 3\n4 5\n");
    run_tool(1, "bake a.3dmap -o a.wend");
    ASSERT_CONTAINS(tool_errors, "a.3dmap:3:");
    ck_assert_str_eq(tool_output, "");
    ck_assert_str_eq(contents("a.wend"), "earlier");
    ck_assert_uint_eq(scratch_sweep(false), 2);
}
END_TEST

static const char* const overwrites[] = {
    "bake wall.3dmap -o link", "run wall.wend rows --paths ./rows",
    "run wall.wend rows --paths wall.wend", "scenario wall.wend -o wall.wend"};

START_TEST(an_input_is_never_overwritten) {
    bake_wall();
    save("rows", "version 1\nwall\n");
    ck_assert_int_eq(symlink("wall.3dmap", "link"), 0);
    run_tool(2, overwrites[_i]);
    ASSERT_CONTAINS(tool_errors, "would overwrite the input");
    run_tool(0, "run wall.wend rows");
    run_tool(0, "bake wall.3dmap -o wall.wend");
}
END_TEST

START_TEST(what_is_no_level_is_refused) {
    bake_wall();
    run_tool(1, "info wall.3dmap");
    ASSERT_CONTAINS(tool_errors, "wend bake");
    ck_assert_int_eq(truncate("wall.wend", 100), 0);
    run_tool(1, "info wall.wend --json");
    ck_assert_str_eq(result_text("status"), "truncated_blob");
    ASSERT_CONTAINS(tool_errors, "wall.wend: ");
}
END_TEST

START_TEST(progress_shows_on_a_terminal_only) {
    bake_wall();
    ck_assert_str_eq(tool_errors, "");
    run_tool_on_terminal(0, "bake wall.3dmap -o wall.wend --json");
    ASSERT_CONTAINS(tool_errors, "%");
    ck_assert_str_eq(result_text("status"), "ok");
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("bake");
    TCase* tests = scratch_case(suite);
    tcase_add_test(tests, bake_and_info_report_the_level);
    tcase_add_test(tests, a_reversed_map_lists_the_free_voxels);
    tcase_add_test(tests, an_untidy_map_bakes_the_same_bytes);
    tcase_add_test(tests, a_generated_field_bakes_the_same_on_any_thread_count);
    tcase_add_test(tests, a_bad_map_leaves_the_earlier_output);
    tcase_add_loop_test(tests, an_input_is_never_overwritten, 0, COUNT_OF(overwrites));
    tcase_add_test(tests, what_is_no_level_is_refused);
    tcase_add_test(tests, progress_shows_on_a_terminal_only);
    return suite;
}
