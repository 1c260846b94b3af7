#include "platform/os/output.h"

#include "platform/error.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

// The helpers here follow POSIX: -1 or false is a failure, and errno has the cause.

enum { NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777, DRAFT_NAME_TRIES = 100 };

static bool fits(int length) {
    if (length >= 0 && length < WENDI_PATH_BYTES) return true;
    errno = ENAMETOOLONG;
    return false;
}

static void folder_of(const char* path, char folder[WENDI_PATH_BYTES]) {
    char copy[WENDI_PATH_BYTES];
    (void)snprintf(copy, sizeof copy, "%s", path);
    (void)snprintf(folder, WENDI_PATH_BYTES, "%s", dirname(copy));
}

// A file without a name vanishes with a killed process. Only Linux has them.
static int open_nameless(const char* target) {
#ifdef O_TMPFILE
    char folder[WENDI_PATH_BYTES];
    folder_of(target, folder);
    if (access("/proc/self/fd", X_OK) == 0)
        return open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
#endif
    (void)target;
    return -1;
}

// Links `nameless` at `path`, or creates a file there if it is -1. Returns the descriptor.
static int claim_name(const char* path, int nameless) {
    if (nameless < 0) return open(path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    char source[32];
    (void)snprintf(source, sizeof source, "/proc/self/fd/%d", nameless);
    return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0 ? nameless : -1;
}

// The draft lies beside the target, since a rename is atomic only within one file system.
static int name_draft(wendi_output* output, int nameless) {
    static atomic_uint next_number; // A large set has many drafts at once.
    char folder[WENDI_PATH_BYTES];
    folder_of(output->target, folder);
    for (uint32_t attempt = 0; attempt < DRAFT_NAME_TRIES; attempt++) {
        if (!fits(snprintf(output->draft, sizeof output->draft, "%s/.wend-%u-%u.tmp", folder,
                           (uint32_t)getpid(), atomic_fetch_add(&next_number, 1))))
            break;
        int descriptor = claim_name(output->draft, nameless);
        if (descriptor >= 0) return descriptor;
        if (errno != EEXIST) break;
    }
    output->draft[0] = 0;
    return -1;
}

static int open_draft(wendi_output* output) {
    char* resolved = realpath(output->path, NULL);
    int length =
        snprintf(output->target, sizeof output->target, "%s", resolved ? resolved : output->path);
    free(resolved);
    if (!fits(length)) return -1;
    int descriptor = open_nameless(output->target);
    return descriptor >= 0 ? descriptor : name_draft(output, -1);
}

static bool is_standard_output(const struct stat* file) {
    struct stat out;
    return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file->st_dev &&
           out.st_ino == file->st_ino;
}

static int open_descriptor(wendi_output* output) {
    struct stat earlier;
    if (stat(output->path, &earlier) != 0) return errno == ENOENT ? open_draft(output) : -1;
    if (is_standard_output(&earlier)) return dup(STDOUT_FILENO);
    if (!S_ISREG(earlier.st_mode)) return open(output->path, O_WRONLY | O_CLOEXEC);
    // A rename would ignore that the file is read-only, as those not checked out for edit are.
    if (access(output->path, W_OK) != 0) return -1;
    int descriptor = open_draft(output);
    if (descriptor >= 0) (void)fchmod(descriptor, earlier.st_mode & PERMISSION_BITS);
    return descriptor;
}

static wend_status write_failure(const wendi_output* output, wend_error* error) {
    return WENDI_FAIL(error, WEND_IO_ERROR, "cannot write %s: %s", output->path,
                      strerror(errno ? errno : EIO));
}

// Every file of a set stays open until all are whole, and the usual soft limit is 1,024.
static bool allow_more_files(void) {
    struct rlimit limit;
    if (errno != EMFILE || getrlimit(RLIMIT_NOFILE, &limit) != 0) return false;
    limit.rlim_cur = limit.rlim_cur < limit.rlim_max / 2 ? 2 * limit.rlim_cur : limit.rlim_max;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0;
}

wend_status wendi_output_open(const char* path, wendi_output* output, wend_error* error) {
    *output = (wendi_output){.path = path};
    int descriptor = open_descriptor(output);
    if (descriptor < 0 && allow_more_files()) descriptor = open_descriptor(output);
    if (descriptor >= 0) output->stream = fdopen(descriptor, "wb");
    if (output->stream) return WEND_OK;
    wend_status status = write_failure(output, error);
    if (descriptor >= 0) (void)close(descriptor);
    if (output->draft[0]) (void)unlink(output->draft);
    return status;
}

FILE* wendi_output_scratch(const wendi_output* output) {
    if (!output->target[0]) return tmpfile();
    char folder[WENDI_PATH_BYTES], name[WENDI_PATH_BYTES];
    folder_of(output->target, folder);
    if (!fits(snprintf(name, sizeof name, "%s/.wend-XXXXXX", folder))) return NULL;
    int descriptor = mkostemp(name, O_CLOEXEC);
    if (descriptor < 0) return NULL;
    (void)unlink(name);
    FILE* stream = fdopen(descriptor, "w+b");
    if (!stream) (void)close(descriptor);
    return stream;
}

static bool store(const wendi_output* output) {
    if (fflush(output->stream) != 0 || ferror(output->stream)) return false;
    // Without this, a power cut could leave the new name on an empty file.
    return !output->target[0] || fsync(fileno(output->stream)) == 0 || errno == EINVAL;
}

static bool give_name(wendi_output* output) {
    return !output->target[0] || output->draft[0] ||
           name_draft(output, fileno(output->stream)) >= 0;
}

static bool put_in_place(wendi_output* output) {
    if (output->target[0] && rename(output->draft, output->target) != 0) return false;
    output->draft[0] = 0;
    return true;
}

wend_status wendi_outputs_close(wendi_output* outputs, size_t count, wend_status outcome,
                                wend_error* error) {
    for (size_t i = 0; i < count && outcome == WEND_OK; i++)
        if (!store(&outputs[i])) outcome = write_failure(&outputs[i], error);
    // From here an interruption would leave a draft behind, or a part of the set replaced.
    sigset_t all, before;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_BLOCK, &all, &before);
    for (size_t i = 0; i < count && outcome == WEND_OK; i++)
        if (!give_name(&outputs[i])) outcome = write_failure(&outputs[i], error);
    for (size_t i = 0; i < count && outcome == WEND_OK; i++)
        if (!put_in_place(&outputs[i])) outcome = write_failure(&outputs[i], error);
    for (size_t i = 0; i < count; i++)
        if (outputs[i].draft[0]) (void)unlink(outputs[i].draft);
    (void)pthread_sigmask(SIG_SETMASK, &before, NULL);
    for (size_t i = 0; i < count; i++) (void)fclose(outputs[i].stream);
    return outcome;
}

wend_status wendi_output_close(wendi_output* output, wend_status outcome, wend_error* error) {
    return wendi_outputs_close(output, 1, outcome, error);
}
