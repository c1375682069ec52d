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

#include <math.h>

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

/// The ticks of a cost of 1.
#define TICKS_ONE ((double)MILLI_ONE * LENGTH_ONE)

/// Stands for every total past the limit.
#define TOO_DEAR (TICKS_MAX + 1)

/// `cost` is not negative. No step is free, so that costs always fall along the way back.
static inline wend_ticks ticks_from_cost(double cost) {
    if (cost > WEND_MAX_PATH_COST)
        return TOO_DEAR;
    wend_ticks ticks = (wend_ticks)(int64_t)(cost * TICKS_ONE + 0.5);
    return ticks > 0 ? ticks : 1;
}

static inline wend_ticks min_ticks(wend_ticks a, wend_ticks b) {
    return a < b ? a : b;
}

static inline wend_ticks max_ticks(wend_ticks a, wend_ticks b) {
    return a > b ? a : b;
}

/// Neither is past TOO_DEAR, and nor is the sum.
static inline wend_ticks add_ticks(wend_ticks a, wend_ticks b) {
    return min_ticks(a + b, TOO_DEAR);
}

/// A length in cells, as an integer.
static inline uint64_t length_from_cells(double cells) {
    return (uint64_t)(int64_t)(cells * LENGTH_ONE + 0.5);
}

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

static inline uint32_t max_uint(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/// The dearer of two milli costs, where 0 stands for impassable.
static inline uint32_t dearer_milli(uint32_t a, uint32_t b) {
    return max_uint(a - 1, b - 1) + 1;
}

static inline bool is_finite_vec(wend_vec v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline double vec_length(wend_vec v) {
    return sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

static inline double vec_dot(wend_vec a, wend_vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline wend_vec vec_plus(wend_vec a, wend_vec b) {
    return (wend_vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline wend_vec vec_scaled(wend_vec v, double factor) {
    return (wend_vec){v.x * factor, v.y * factor, v.z * factor};
}

static inline wend_vec vec_minus(wend_vec a, wend_vec b) {
    return (wend_vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline wend_vec vec_times(wend_vec a, wend_vec b) {
    return (wend_vec){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline int32_t max_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}

#endif
