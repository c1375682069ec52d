// What the core asks of the compiler. Every source file reaches this header before its own code.
#ifndef WEND_BASE_COMPILER_H
#define WEND_BASE_COMPILER_H

#include <float.h>

// A fused multiply-add rounds once where the source rounds twice, so results would differ between
// processors. Those who embed the source won't pass the flag that forbids it.
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC optimize("fp-contract=off")
#if defined(__FP_FAST_FMA) && __GNUC__ < 13
// Its vectoriser fuses a product that is added in one lane and subtracted in the next, regardless.
#pragma GCC optimize("no-tree-vectorize")
#endif
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif

// The code must be able to detect infinity and NaN in order to reject them, and the compiler must
// not reorder any sum.
#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) ||     \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Wend needs exact arithmetic: add -fno-fast-math to the flags of this file"
#elif defined(FLT_EVAL_METHOD) && FLT_EVAL_METHOD == 2
#error "Wend needs doubles that round as doubles: add -msse2 -mfpmath=sse to the flags of this file"
#endif

// WEND_INLINE is for code that is specialised by constant arguments, where inlining is the point,
// and for code that only prefetches, whose calls GCC would drop.
// Builds that only check the code define WEND_QUICK_BUILD, and compile those files much faster.
#if defined(__GNUC__)
#ifdef WEND_QUICK_BUILD
#define WEND_INLINE static inline
#else
#define WEND_INLINE static inline __attribute__((always_inline))
#endif
#define WEND_PRINTF(text, first) __attribute__((format(printf, text, first)))
#define WEND_RARELY(condition) __builtin_expect(!!(condition), 0)
#define WEND_PREFETCH(address) __builtin_prefetch(address)
#elif defined(_MSC_VER)
#define WEND_INLINE static __forceinline
#define WEND_PRINTF(text, first)
#define WEND_RARELY(condition) (condition)
#define WEND_PREFETCH(address) (void)(address)
#else
#define WEND_INLINE static inline
#define WEND_PRINTF(text, first)
#define WEND_RARELY(condition) (condition)
#define WEND_PREFETCH(address) (void)(address)
#endif

// Adds to a `long` that other threads may be adding to, and gives the sum.
#if defined(__GNUC__)
#define WEND_ATOMIC_ADD(counter, amount) __atomic_add_fetch(counter, amount, __ATOMIC_ACQ_REL)
#elif defined(_MSC_VER)
#include <intrin.h>
#define WEND_ATOMIC_ADD(counter, amount) (_InterlockedExchangeAdd(counter, amount) + (amount))
#else
#define WEND_ATOMIC_ADD(counter, amount) (*(counter) += (amount))
#endif

#endif
