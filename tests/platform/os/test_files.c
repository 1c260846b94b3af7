#include "platform/os/file.h"
#include "platform/os/output.h"
#include "tests/support/scratch.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

enum { LARGE = 300000 };

static wend_error error;

static wend_status replace(const char* path, const char* text, uint32_t repeats) {
    wendi_output output;
    wend_status status = wendi_output_open(path, &output, &error);
    if (status != WEND_OK) return status;
    for (uint32_t i = 0; i < repeats; i++) fputs(text, output.stream);
    return wendi_output_close(&output, WEND_OK, &error);
}

START_TEST(reads_every_byte) {
    save_bytes("file", "a\0b", 3);
    wendi_file file;
    ck_assert_int_eq(wendi_file_read("file", &file, NULL), WEND_OK);
    ck_assert_uint_eq(file.size, 3);
    ck_assert_mem_eq(file.bytes, "a\0b", 3);
    free(file.bytes);
}
END_TEST

START_TEST(a_pipe_is_written_directly_and_read_whole) {
    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    if (fork() == 0) _exit(replace("pipe", "x", LARGE) != WEND_OK);
    wendi_file file;
    ck_assert_int_eq(wendi_file_read("pipe", &file, NULL), WEND_OK);
    ck_assert_uint_eq(file.size, LARGE);
    free(file.bytes);
    struct stat facts;
    ck_assert(stat("pipe", &facts) == 0 && S_ISFIFO(facts.st_mode));
}
END_TEST

START_TEST(failures_name_the_file_and_the_cause) {
    wendi_file file;
    ck_assert_int_eq(wendi_file_read("absent", &file, &error), WEND_IO_ERROR);
    ASSERT_CONTAINS(error.message, "absent: No such file");
    ck_assert_int_eq(wendi_file_read(".", &file, &error), WEND_IO_ERROR);
    ASSERT_CONTAINS(error.message, "directory");
    ck_assert_int_eq(replace("absent/file", "x", 1), WEND_IO_ERROR);
    ASSERT_CONTAINS(error.message, "absent/file: No such file");
    ck_assert_int_eq(replace(".", "x", 1), WEND_IO_ERROR);
    ASSERT_CONTAINS(error.message, "directory");
}
END_TEST

START_TEST(replacement_keeps_links_and_permissions) {
    save("file", "old");
    ck_assert_int_eq(chmod("file", 0640), 0);
    ck_assert_int_eq(symlink("file", "link"), 0);
    ck_assert_int_eq(replace("link", "new", 1), WEND_OK);
    ck_assert_str_eq(contents("file"), "new");
    struct stat facts;
    ck_assert(stat("file", &facts) == 0 && (facts.st_mode & 0777) == 0640);
    ck_assert(wendi_same_file("link", "./file"));
    ck_assert(!wendi_same_file("link", "absent"));
    ck_assert_uint_eq(scratch_sweep(false), 2);
}
END_TEST

START_TEST(a_failed_writer_changes_nothing) {
    save("file", "old");
    wendi_output output;
    ck_assert_int_eq(wendi_output_open("file", &output, NULL), WEND_OK);
    fputs("new", output.stream);
    ck_assert_int_eq(wendi_output_close(&output, WEND_BAD_INPUT, NULL), WEND_BAD_INPUT);
    ck_assert_str_eq(contents("file"), "old");
    ck_assert_uint_eq(scratch_sweep(false), 1);
}
END_TEST

START_TEST(a_killed_writer_leaves_the_earlier_file) {
    save("file", "old");
    pid_t writer = fork();
    if (writer == 0) {
        wendi_output output;
        if (wendi_output_open("file", &output, NULL) != WEND_OK) _exit(1);
        fputs("new", output.stream);
        fflush(output.stream);
        raise(SIGKILL);
    }
    int ending = 0;
    ck_assert_int_eq(waitpid(writer, &ending, 0), writer);
    ck_assert(WIFSIGNALED(ending));
    ck_assert_str_eq(contents("file"), "old");
}
END_TEST

// A size limit stands in for a full disk: both fail a write part of the way through.
START_TEST(a_full_disk_leaves_the_earlier_file) {
    save("file", "old");
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit before;
    ck_assert_int_eq(getrlimit(RLIMIT_FSIZE, &before), 0);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGE / 2, before.rlim_max});
    wend_status status = replace("file", "x", LARGE);
    setrlimit(RLIMIT_FSIZE, &before);
    ck_assert_int_eq(status, WEND_IO_ERROR);
    ASSERT_CONTAINS(error.message, "cannot write file: File too large");
    ck_assert_str_eq(contents("file"), "old");
    ck_assert_uint_eq(scratch_sweep(false), 1);
}
END_TEST

Suite* test_suite(void) {
    Suite* suite = suite_create("files");
    TCase* tests = scratch_case(suite);
    tcase_add_test(tests, reads_every_byte);
    tcase_add_test(tests, a_pipe_is_written_directly_and_read_whole);
    tcase_add_test(tests, failures_name_the_file_and_the_cause);
    tcase_add_test(tests, replacement_keeps_links_and_permissions);
    tcase_add_test(tests, a_failed_writer_changes_nothing);
    tcase_add_test(tests, a_killed_writer_leaves_the_earlier_file);
    tcase_add_test(tests, a_full_disk_leaves_the_earlier_file);
    return suite;
}
