// Error messages without the C library's formatter, which may allocate and follows the locale.
#ifndef WENDI_ERROR_H
#define WENDI_ERROR_H

#include "platform/exact_math.h"

#include <wend/base.h>

#if defined(__MINGW32__) && !defined(__clang__) // There, printf means Microsoft's old formats.
#define WENDI_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define WENDI_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define WENDI_PRINTF(format_at, first_at)
#endif

// Fills `error`, if any. Understands %s, %.*s, %d, %u, %zu, %llu, %g and %%.
void wendi_describe(wend_error* error, wend_status status, const char* format, ...)
    WENDI_PRINTF(3, 4);

// Describes a failure and yields its status. A macro, so that analysers see which status that is.
#define WENDI_FAIL(error, status, ...)                                                             \
    (wendi_describe(error, status, __VA_ARGS__), (wend_status)(status))

// Returns from the calling function if `call` fails.
#define WENDI_TRY(call)                                                                            \
    do {                                                                                           \
        wend_status tried_status = (call);                                                         \
        if (tried_status != WEND_OK) return tried_status;                                          \
    } while (0)

#endif
