// Atomic file replacement: whatever stops the writer, the path holds either its earlier contents
// or all of the new ones.
#ifndef WENDI_OS_OUTPUT_H
#define WENDI_OS_OUTPUT_H

#include <wend/base.h>

#include <stdio.h>

enum { WENDI_PATH_BYTES = 4096 };

typedef struct wendi_output {
    FILE* stream; // Write here. Write errors surface in `wendi_output_close`.
    const char* path;
    char target[WENDI_PATH_BYTES]; // `path` behind its links; empty for a device or pipe.
    char draft[WENDI_PATH_BYTES];  // The new file's name until it is whole; empty if it has none.
} wendi_output;

// `path` must outlive the output. Devices and pipes cannot be replaced, and are written directly.
wend_status wendi_output_open(const char* path, wendi_output* output, wend_error* error);

// A file without a name to write and read, on the output's disk if it has one. NULL on failure,
// with the cause in errno.
FILE* wendi_output_scratch(const wendi_output* output);

// If `outcome` is WEND_OK, puts what was written in place. Otherwise drops it and returns
// `outcome`, leaving `error` as it is.
wend_status wendi_output_close(wendi_output* output, wend_status outcome, wend_error* error);

// The same for files that belong together: none is replaced until all are whole.
wend_status wendi_outputs_close(wendi_output* outputs, size_t count, wend_status outcome,
                                wend_error* error);

#endif
