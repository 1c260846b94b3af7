#include "bake/import/common/number.h"

#include <math.h>
#include <stdint.h>

// Past this power of ten a double is zero or infinite.
enum { EXPONENT_LIMIT = 400 };

static bool take(const char** at, const char* end, char letter) {
    if (*at == end || **at != letter) return false;
    ++*at;
    return true;
}

static double take_sign(const char** at, const char* end) {
    if (take(at, end, '-')) return -1;
    take(at, end, '+');
    return 1;
}

// Appends a run of digits to `*value` and returns its length.
static int64_t take_digits(const char** at, const char* end, double* value) {
    const char* begin = *at;
    for (; *at < end && **at >= '0' && **at <= '9'; ++*at) *value = *value * 10 + (**at - '0');
    return *at - begin;
}

static double scale(double digits, double exponent) {
    double power = 1;
    for (int32_t i = 0; i < EXPONENT_LIMIT && i < fabs(exponent); i++) power *= 10;
    return exponent < 0 ? digits / power : digits * power;
}

bool wendi_parse_number(const char* at, const char* end, double* value) {
    double sign = take_sign(&at, end);
    double digits = 0;
    int64_t whole_places = take_digits(&at, end, &digits);
    int64_t decimal_places = take(&at, end, '.') ? take_digits(&at, end, &digits) : 0;
    if (whole_places + decimal_places == 0) return false;
    double exponent = 0;
    if (take(&at, end, 'e') || take(&at, end, 'E')) {
        double exponent_sign = take_sign(&at, end);
        if (take_digits(&at, end, &exponent) == 0) return false;
        exponent *= exponent_sign;
    }
    *value = sign * scale(digits, exponent - (double)decimal_places);
    return at == end && isfinite(*value);
}
