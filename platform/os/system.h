// What the tools ask of the machine.
#ifndef WENDI_OS_SYSTEM_H
#define WENDI_OS_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Seconds since some fixed moment. Never runs backwards.
double wendi_clock_seconds(void);

// Whether `stream` is a terminal that can redraw a line.
bool wendi_is_terminal(FILE* stream);

// The cores that this process may run on; at least 1.
uint32_t wendi_core_count(void);

#endif
