// Reading whole files.
#ifndef WENDI_OS_FILE_H
#define WENDI_OS_FILE_H

#include <wend/base.h>

typedef struct wendi_file {
    char* bytes; // The caller frees them with `free`.
    size_t size;
} wendi_file;

// Reads pipes too, up to the sizes in docs/guide/input-files.md. A zero byte follows the last. A
// failure leaves nothing to free.
wend_status wendi_file_read(const char* path, wendi_file* file, wend_error* error);

// Whether both paths lead to one regular file, through whatever links.
bool wendi_same_file(const char* first, const char* second);

#endif
