#include "tests/support/tool.h"

static const char* const commands[] = {"bake",     "info",   "path",     "run", "generate",
                                       "scenario", "export", "simulate", "view"};

START_TEST(every_command_has_help) {
    run_tool(0, "--help");
    ASSERT_CONTAINS(tool_output, commands[_i]);
    char line[64];
    snprintf(line, sizeof line, "%s --help", commands[_i]);
    run_tool(0, line);
    ASSERT_CONTAINS(tool_output, "--json");
    ck_assert_str_eq(tool_errors, "");
}
END_TEST

static const struct {
    const char *line, *message;
} mistakes[] = {
    {"", "usage: wend COMMAND"},
    {"bkae", "did you mean bake?"},
    {"bake", "INPUT is missing"},
    {"bake a.3dmap", "-o FILE is missing"},
    {"bake a.3dmap -o", "-o needs a value"},
    {"bake a.3dmap -o --json", "-o needs a value"},
    {"bake a.3dmap b.3dmap -o c", "unexpected argument \"b.3dmap\""},
    {"bake a.3dmap -o b --treads 2", "did you mean --threads?"},
    {"bake a.3dmap --outputs b", "did you mean --output?"},
    {"bake a.3dmap -o b --threads 0", "from 1 to 256"},
    {"bake a.wend -o b.3DMAP", "would overwrite the source"},
    {"bake a.obj -o b --walk --surface", "choose --walk"},
    {"bake a.obj -o b --layers best", "height, local or ilp"},
    {"bake a.obj -o b --slope 90", "below 90"},
    {"bake a.obj -o b --step -1", "0 or more"},
    {"export a", "--layers FILE.obj is missing"},
    {"generate debris -o a.3dmap", "--size VOXELS is missing"},
    {"generate terrain -o a.json", "--size METRES is missing"},
    {"generate terrain --size 255 -o a.json", "from 256 to 16384"},
    {"generate terrain --size 256 -o a.obj", ".json"},
    {"generate building -o a.3dmap", ".obj"},
    {"generate building --size 64 -o a.obj", "--storeys"},
    {"info a -x", "unknown flag \"-x\"\n"},
    {"info a --json=yes", "takes no value"},
    {"path a --from 1,2,3", "--to X,Y,Z is missing"},
    {"path a --from 1,2 --to 1,2,3", "--from takes three numbers"},
    {"path a --from 1,2,3 --to 1,2,3,4", "--to takes three numbers"},
    {"path a --from 1,2,3 --to 1,2,3 --method best", "fast, octree, theta or grid"},
    {"path a --from 1,2,3 --to 1,2,3 --radius -1", "0 or more"},
    {"path a --from 1,2,3 --to 1,2,3 --snap nan", "0 or more"},
    {"run a", "give a SCENARIO or --random N"},
    {"run a b --random 5", "not both"},
    {"run a b --rows -1", "whole number"},
    {"run a --random 100000001", "from 1 to 100000000"},
    {"simulate a --squad 4097 --steps 1", "from 1 to 4096"},
    {"simulate a --crowd 1048577 --steps 1", "from 1 to 1048576"},
    {"simulate a --crowd 1 --steps 1 --formation wedge", "for a squad"},
    {"simulate a --squad 1 --steps 1 --formation ring", "wedge, line, column or none, not"},
    {"simulate a --squad 1 --steps 1 --avoidance anticipate", "for a crowd"},
    {"bake a.obj -o b --voxel 0,5", "such as 0.25"},
    {"generate rocks --size 64 -o a.3dmap", "debris"},
    {"generate debris --size 9000 -o a.3dmap", "to 8192"},
    {"generate debris --size 64 -o a.obj", ".3dmap"},
    {"generate debris --size 64 -o a.3dmap --seed 99999999999999999999", "--seed takes"},
};

START_TEST(bad_usage_exits_with_2_and_says_why) {
    run_tool(2, mistakes[_i].line);
    ASSERT_CONTAINS(tool_errors, mistakes[_i].message);
    ck_assert_uint_eq(scratch_sweep(false), 0);
}
END_TEST

START_TEST(a_failure_is_one_json_object_too) {
    run_tool(2, "info --nonsense --json");
    ck_assert_str_eq(result_text("status"), "bad_argument");
    run_tool(1, "info --json -- -not\xFF\"utf8");
    ck_assert_str_eq(result_text("status"), "io_error");
    ASSERT_CONTAINS(result_text("error"), "-not?\"utf8");
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("usage");
    TCase* tests = scratch_case(suite);
    tcase_add_loop_test(tests, every_command_has_help, 0, COUNT_OF(commands));
    tcase_add_loop_test(tests, bad_usage_exits_with_2_and_says_why, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, a_failure_is_one_json_object_too);
    return suite;
}
