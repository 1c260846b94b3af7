// Chooses between the two builds of the runtime and the baker that wend::any_cpu holds.
#ifndef WENDI_ANY_CPU_CPU_H
#define WENDI_ANY_CPU_CPU_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { WENDI_PATH_UNKNOWN, WENDI_PATH_TUNED, WENDI_PATH_PORTABLE };

// The first call sets it. A constructor would be too late for a game's own constructors.
extern _Atomic uint32_t wendi_cpu_path;

uint32_t wendi_choose_cpu_path(void);

static inline bool wendi_cpu_is_tuned(void) {
    return atomic_load_explicit(&wendi_cpu_path, memory_order_relaxed) == WENDI_PATH_TUNED ||
           wendi_choose_cpu_path() == WENDI_PATH_TUNED;
}

#define WENDI_FOR_THIS_CPU(name, ...)                                                              \
    (wendi_cpu_is_tuned() ? name##_tuned(__VA_ARGS__) : name##_portable(__VA_ARGS__))

#endif
