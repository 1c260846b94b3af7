#include "platform/error.h"

#include <math.h>
#include <stdarg.h>

typedef struct text {
    char* at;
    const char* end;
} text;

static void put_char(text* out, char letter) {
    if (out->at < out->end) *out->at++ = letter;
}

static void put_string(text* out, const char* string, size_t limit) {
    for (size_t i = 0; i < limit && string[i]; i++) put_char(out, string[i]);
}

// Writes value / 10^decimals.
static void put_decimal(text* out, uint64_t value, int32_t decimals) {
    for (; decimals > 0 && value % 10 == 0; decimals--) value /= 10;
    char digits[32];
    int32_t count = 0;
    for (; value || count <= decimals; value /= 10) digits[count++] = (char)('0' + value % 10);
    while (count > 0) {
        if (count == decimals) put_char(out, '.');
        put_char(out, digits[--count]);
    }
}

static void put_signed(text* out, int64_t value) {
    if (value < 0) put_char(out, '-');
    put_decimal(out, (uint64_t)(value < 0 ? -value : value), 0);
}

// Six significant digits.
static void put_real(text* out, double value) {
    if (value < 0) put_char(out, '-');
    value = fabs(value);
    if (!isfinite(value)) {
        put_string(out, isnan(value) ? "NaN" : "infinity", SIZE_MAX);
        return;
    }
    int32_t exponent = 0;
    if (value >= 1e15 || (value > 0 && value < 1e-9)) {
        for (; value >= 9.999995; exponent++) value /= 10;
        for (; value < 0.9999995; exponent--) value *= 10;
    }
    int32_t decimals = 0;
    for (; value > 0 && value < 1e5; decimals++) value *= 10;
    put_decimal(out, (uint64_t)floor(value + 0.5), decimals);
    if (exponent == 0) return;
    put_char(out, 'e');
    put_signed(out, exponent);
}

static bool take(const char** format, const char* conversion) {
    size_t length = 0;
    for (; conversion[length]; length++)
        if ((*format)[length] != conversion[length]) return false;
    *format += length;
    return true;
}

// A message that was cut short may end within a UTF-8 character.
static void drop_last_character(const char* start, char* end) {
    while (end > start && (end[-1] & 0xC0) == 0x80) end--;
    if (end > start && end[-1] & 0x80) end--;
    *end = 0;
}

void wendi_describe(wend_error* error, wend_status status, const char* format, ...) {
    if (!error) return;
    // Built apart, so that a message may quote the one it replaces.
    wend_error built = {.status = status};
    text out = {built.message, built.message + sizeof built.message - 1};
    va_list values;
    va_start(values, format);
    while (*format) {
        if (take(&format, "%s")) {
            put_string(&out, va_arg(values, const char*), SIZE_MAX);
        } else if (take(&format, "%.*s")) {
            size_t limit = (size_t)va_arg(values, int32_t);
            put_string(&out, va_arg(values, const char*), limit);
        } else if (take(&format, "%u")) { // NOLINT(bugprone-branch-clone): the types differ
            put_decimal(&out, va_arg(values, uint32_t), 0);
        } else if (take(&format, "%d")) {
            put_signed(&out, va_arg(values, int32_t));
        } else if (take(&format, "%zu")) {
            put_decimal(&out, va_arg(values, size_t), 0);
        } else if (take(&format, "%g")) {
            put_real(&out, va_arg(values, double));
        } else if (take(&format, "%llu")) {
            put_decimal(&out, va_arg(values, unsigned long long), 0);
        } else if (take(&format, "%%")) {
            put_char(&out, '%');
        } else {
            put_char(&out, *format++);
        }
    }
    va_end(values);
    if (out.at == out.end) drop_last_character(built.message, out.at);
    *error = built;
}

const char* wend_status_name(wend_status status) {
    static const char names[][20] = {"ok",
                                     "pending",
                                     "partial",
                                     "unreachable",
                                     "blocked",
                                     "not_found",
                                     "bad_start",
                                     "bad_goal",
                                     "bad_radius",
                                     "bad_argument",
                                     "out_of_budget",
                                     "out_of_nodes",
                                     "out_of_points",
                                     "out_of_memory",
                                     "stale_level",
                                     "not_baked",
                                     "truncated_blob",
                                     "corrupt_blob",
                                     "unsupported_blob",
                                     "bad_input",
                                     "cancelled",
                                     "io_error",
                                     "unsupported_version",
                                     "bad_height",
                                     "not_loaded"};
    return status < sizeof names / sizeof *names ? names[status] : "unknown";
}
