#ifndef WENDI_BAKE_IMPORT_COMMON_NUMBER_H
#define WENDI_BAKE_IMPORT_COMMON_NUMBER_H

#include <stdbool.h>

// Parses all of [at, end) as a finite decimal such as -12, 0.5 or 1E+3. Unlike strtod it ignores
// the locale. Correctly rounded up to 15 digits and 22 decimal places.
bool wendi_parse_number(const char* at, const char* end, double* value);

#endif
