// Refuses compiler flags that would change Wend's answers, or remove its checks for NaN. Wend's own
// CMake overrides them; this is for every other way to build it.
#ifndef WENDI_EXACT_MATH_H
#define WENDI_EXACT_MATH_H

#include <float.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    (defined(__GCC_IEC_559) && __GCC_IEC_559 == 0) || defined(_M_FP_FAST) ||                       \
    defined(_M_FP_CONTRACT)
#error                                                                                             \
    "Wend needs exact arithmetic: compile it with -fno-fast-math -ffp-contract=off, or /fp:precise"
#endif

// 16 is 0 for every type that Wend uses.
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Wend needs exact arithmetic, which the x87 lacks: compile it with -msse2 -mfpmath=sse"
#endif

// GCC 12's vectoriser fuses even under -ffp-contract=off, and Clang does not tell if that is set.
#if defined(__FMA__) || defined(__FMA4__) || defined(__AVX512F__)
#error "Wend needs exact arithmetic: compile it with -mno-fma -mno-fma4 -mno-avx512f"
#endif

#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#ifdef __x86_64__
// No macro tells of -funsafe-math-optimizations, but this pragma is an error under it.
#pragma float_control(except, on, push) // Wend needs exact arithmetic: add -fno-fast-math.
#pragma float_control(pop)
#endif
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__FP_FAST_FMAF) && !defined(__STRICT_ANSI__)
// In its own dialects GCC fuses by default, and does not tell.
#error "Wend needs exact arithmetic: compile it with -std=c17"
#endif

#endif
