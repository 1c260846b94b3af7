// Whatever stops a command, its earlier outputs stay whole and nothing else is left.
#include "tests/support/tool.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>

static const int signals[] = {SIGKILL, SIGTERM, SIGINT};
static const char* const outputs[] = {"out",      "out.3dmap",           "out.obj",
                                      "out.json", "out-asteroid-1.wend", "out-asteroid-2.wend"};
static uint32_t file_count;

static void set_up(void) {
    bake_wall();
    save("yard.json", "{\"footprint\": {\"outline\": {\"width\": 9, \"height\": 9}}}");
    run_tool(0, "bake yard.json -o yard.wend --graph navigator");
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    for (int32_t i = 0; i < COUNT_OF(outputs); i++) save(outputs[i], "earlier");
    file_count = scratch_sweep(false);
}

static void assert_untouched(const char* line) {
    for (int32_t i = 0; i < COUNT_OF(outputs); i++)
        ck_assert_msg(strcmp(contents(outputs[i]), "earlier") == 0, "`wend %s` changed %s", line,
                      outputs[i]);
    ck_assert_uint_eq(scratch_sweep(false), file_count);
}

static void stop_tool(pid_t tool, int signal_number, const char* line) {
    int ending = 0;
    ck_assert_int_eq(kill(tool, signal_number), 0);
    ck_assert_int_eq(waitpid(tool, &ending, 0), tool);
    ck_assert_msg(WIFSIGNALED(ending) && WTERMSIG(ending) == signal_number,
                  "`wend %s` ended with 0x%x", line, ending);
    // Where the file system has no nameless files, the draft stays.
    char draft[32];
    for (int32_t i = 0; i < 32; i++) {
        snprintf(draft, sizeof draft, ".wend-%d-%d.tmp", tool, i);
        remove(draft);
    }
    assert_untouched(line);
}

START_TEST(a_full_disk_fails_each_command_by_name) {
    static const char* const lines[] = {"bake wall.3dmap -o out",
                                        "run wall.wend --random 9 --paths out",
                                        "scenario wall.wend --rows 9 -o out",
                                        "simulate yard.wend --crowd 2 --steps 9 --trace out",
                                        "export yard.wend --layers out",
                                        "export yard.wend --rooms out",
                                        "generate debris --size 32 -o out.3dmap",
                                        "generate debris --size 32 -o out.json",
                                        "generate building -o out.obj",
                                        "generate terrain --size 256 -o out.json",
                                        "view wall.wend -o out"};
    tool_file_size_limit = 32;
    for (int32_t i = 0; i < COUNT_OF(lines); i++) {
        run_tool(1, lines[i]);
        bool lacks_viewer = i + 1 == COUNT_OF(lines) && strstr(tool_errors, "viewer");
        if (!lacks_viewer) ASSERT_CONTAINS(tool_errors, ": File too large");
        assert_untouched(lines[i]);
    }
}
END_TEST

START_TEST(no_file_of_a_set_is_replaced_unless_all_are) {
    const char* line = "export yard.wend --rooms out --layers /dev/full";
    run_tool(1, line);
    ASSERT_CONTAINS(tool_errors, "/dev/full: No space left");
    assert_untouched(line);
    ck_assert_int_eq(symlink("/dev/full", "out-asteroid-3.wend"), 0);
    file_count++;
    line = "generate debris --size 64 -o out.json";
    run_tool(1, line);
    ASSERT_CONTAINS(tool_errors, "out-asteroid-3.wend: No space left");
    assert_untouched(line);
}
END_TEST

// These have their output open while they wait for their input.
START_TEST(a_command_is_killed_before_it_writes) {
    static const char* const lines[] = {"bake pipe -o out", "scenario pipe -o out"};
    for (int32_t i = 0; i < COUNT_OF(lines); i++) {
        pid_t tool = start_tool(lines[i]);
        int input = open("pipe", O_WRONLY);
        stop_tool(tool, signals[_i], lines[i]);
        close(input);
    }
}
END_TEST

static bool has_written(pid_t tool) {
    for (int32_t descriptor = STDERR_FILENO + 1; descriptor < 8; descriptor++) {
        char path[64], target[256] = "";
        snprintf(path, sizeof path, "/proc/%d/fd/%d", tool, descriptor);
        struct stat link, file;
        if (readlink(path, target, sizeof target - 1) > 0 && strstr(target, "/wend-test-") &&
            lstat(path, &link) == 0 && link.st_mode & S_IWUSR && stat(path, &file) == 0 &&
            file.st_size > 0)
            return true;
    }
    return false;
}

START_TEST(a_command_is_killed_while_it_writes) {
    static const char* const lines[] = {
        "simulate yard.wend --crowd 2 --steps 100000000 --trace out",
        "generate debris --size 2048 -o out.3dmap", "generate debris --size 2048 -o out.json"};
    for (int32_t i = 0; i < COUNT_OF(lines); i++) {
        pid_t tool = start_tool(lines[i]);
        while (!has_written(tool)) {
            ck_assert_msg(waitpid(tool, NULL, WNOHANG) == 0, "`wend %s` ended", lines[i]);
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        }
        stop_tool(tool, signals[_i], lines[i]);
    }
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("outputs");
    TCase* tests = scratch_case(suite);
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_test(tests, a_full_disk_fails_each_command_by_name);
    tcase_add_test(tests, no_file_of_a_set_is_replaced_unless_all_are);
    tcase_add_loop_test(tests, a_command_is_killed_before_it_writes, 0, COUNT_OF(signals));
    if (access("/proc/self/fd", R_OK) == 0)
        tcase_add_loop_test(tests, a_command_is_killed_while_it_writes, 0, COUNT_OF(signals));
    return suite;
}
