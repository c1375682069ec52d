// The integer scales of cost and length. Searches add and compare nothing else.
//
//   fine    a terrain's cost or an extra cost, in 1/100,000
//   milli   a cell's cost: the sum of its fine parts, clamped and rounded once, in 1/1,000
//   length  a step's length, in 1/2,000,000 of a cell
//   ticks   milli times length: what a step or a path costs
#ifndef WEND_BASE_NUMBERS_H
#define WEND_BASE_NUMBERS_H

#include "base/compiler.h"
#include "wend/base.h"

#define SQRT2 1.4142135623730951

enum {
    FINE_ONE = 100000,
    MILLI_ONE = 1000,
    MILLI_MAX = 10000 * MILLI_ONE,
    LENGTH_ONE = 2000000,
};

typedef uint64_t wend_ticks;

/// WEND_MAX_PATH_COST. The longest jump over the dearest ground can be added without passing 2^63.
#define TICKS_MAX ((wend_ticks)WEND_MAX_PATH_COST * MILLI_ONE * LENGTH_ONE)

/// `cost` is from 0 to WEND_MAX_COST. It is cut and not rounded, so that rounding happens once. The
/// small addend makes up for decimals that a double holds a little low.
static inline uint32_t fine_from_cost(double cost) {
    return (uint32_t)floor(cost * FINE_ONE + 1e-4);
}

static inline uint32_t milli_from_fine(uint32_t fine) {
    const uint32_t ratio = FINE_ONE / MILLI_ONE;
    uint32_t milli = (fine + ratio / 2) / ratio;
    return milli < MILLI_MAX ? milli : MILLI_MAX;
}

static inline int32_t min_int(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline uint32_t min_uint(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}

#endif
