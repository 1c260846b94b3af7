#include "plugin_api/any_cpu/cpu.h"

enum { EAX, EBX, ECX, EDX };

#ifdef _MSC_VER
#include <intrin.h>

static uint32_t cpuid(int32_t leaf, uint32_t which) {
    int32_t registers[4];
    __cpuidex(registers, leaf, 0);
    return (uint32_t)registers[which];
}
#else
#include <cpuid.h>

static uint32_t cpuid(int32_t leaf, uint32_t which) {
    uint32_t registers[4];
    __cpuid_count(leaf, 0, registers[EAX], registers[EBX], registers[ECX], registers[EDX]);
    return registers[which];
}
#endif

// The kinds of register that the system saves.
static uint32_t saved_registers(void) {
#if defined(_MSC_VER) && !defined(__clang__)
    return (uint32_t)_xgetbv(0);
#else
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
#endif
}

// All that cmake/compiler.cmake lets the tuned build use.
static bool runs_tuned_code(void) {
    const uint32_t sse3 = 1U << 0, ssse3 = 1U << 9, sse4 = 3U << 19, popcnt = 1U << 23,
                   osxsave = 1U << 27, avx = 1U << 28, bmi1 = 1U << 3, xmm_and_ymm = 6;
    const uint32_t needed = sse3 | ssse3 | sse4 | popcnt | osxsave | avx;
    return cpuid(0, EAX) >= 7 && (cpuid(1, ECX) & needed) == needed && (cpuid(7, EBX) & bmi1) &&
           (saved_registers() & xmm_and_ymm) == xmm_and_ymm;
}

_Atomic uint32_t wendi_cpu_path;

// Threads that race here store the same value.
uint32_t wendi_choose_cpu_path(void) {
    uint32_t path = atomic_load_explicit(&wendi_cpu_path, memory_order_relaxed);
    if (path != WENDI_PATH_UNKNOWN) return path;
    path = runs_tuned_code() ? WENDI_PATH_TUNED : WENDI_PATH_PORTABLE;
    atomic_store_explicit(&wendi_cpu_path, path, memory_order_relaxed);
    return path;
}
