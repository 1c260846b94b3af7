#include "platform/os/file.h"

#include "platform/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { PIPE_CHUNK_BYTES = 1 << 16, MOST_PIPED_MIB = 256, MOST_FILE_GIB = 4 };

static wend_status read_failure(const char* path, wend_error* error) {
    return WENDI_FAIL(error, WEND_IO_ERROR, "cannot read %s: %s", path, strerror(errno));
}

// `size` is 0 where the system does not know it, as for a pipe or a device, which may never end.
static wend_status read_to_end(const char* path, FILE* stream, size_t size, wendi_file* file,
                               wend_error* error) {
    // The byte to spare lets a read find the end, and then ends the text.
    for (size_t room = size ? size : PIPE_CHUNK_BYTES;; room *= 2) {
        char* grown = realloc(file->bytes, room + 1);
        if (!grown)
            return WENDI_FAIL(error, WEND_OUT_OF_MEMORY,
                              "not enough memory to read %zu bytes of %s", room, path);
        file->bytes = grown;
        file->size += fread(grown + file->size, 1, room + 1 - file->size, stream);
        if (file->size <= room) grown[file->size] = 0;
        if (file->size <= room) return ferror(stream) ? read_failure(path, error) : WEND_OK;
        if (room >= (size_t)MOST_PIPED_MIB << 20)
            return WENDI_FAIL(error, WEND_BAD_INPUT,
                              "%s goes on past %d MiB, the limit for a pipe or a device; save it "
                              "as a file first",
                              path, MOST_PIPED_MIB);
    }
}

static wend_status read_stream(const char* path, FILE* stream, wendi_file* file,
                               wend_error* error) {
    struct stat facts;
    if (fstat(fileno(stream), &facts) != 0) return read_failure(path, error);
    uint64_t size = S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
    if (size >= (uint64_t)MOST_FILE_GIB << 30)
        return WENDI_FAIL(error, WEND_BAD_INPUT,
                          "%s has %llu bytes, and a file must be under %d GiB", path,
                          (unsigned long long)size, MOST_FILE_GIB);
    return read_to_end(path, stream, (size_t)size, file, error);
}

wend_status wendi_file_read(const char* path, wendi_file* file, wend_error* error) {
    *file = (wendi_file){0};
    FILE* stream = fopen(path, "rb");
    if (!stream) return read_failure(path, error);
    wend_status status = read_stream(path, stream, file, error);
    (void)fclose(stream);
    if (status == WEND_OK) return WEND_OK;
    free(file->bytes);
    *file = (wendi_file){0};
    return status;
}

bool wendi_same_file(const char* first, const char* second) {
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
