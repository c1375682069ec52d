// The integer scales of cost and length. Searches add and compare nothing else.
//
//   raw cost    a terrain's cost or an extra cost, in 1/100,000
//   cell cost   the sum of a cell's raw costs, clamped and rounded once, in 1/1,000
//   length      a step's length, in 1/2,000,000 of a cell
//   fixed cost  a cell cost times a length: what a step or a path costs, in fixed point
#ifndef WEND_BASE_NUMBERS_H
#define WEND_BASE_NUMBERS_H

#include "base/compiler.h"
#include "wend/base.h"

#include <math.h>

#define SQRT2 1.4142135623730951

enum {
    RAW_COST_ONE = 100000,
    CELL_COST_ONE = 1000,
    CELL_COST_MAX = 10000 * CELL_COST_ONE,
    LENGTH_ONE = 2000000,
};

typedef uint64_t wend_fixed_cost;

/// WEND_MAX_PATH_COST. The longest jump over the most expensive ground can be added without passing
/// 2^63.
#define FIXED_COST_MAX ((wend_fixed_cost)WEND_MAX_PATH_COST * CELL_COST_ONE * LENGTH_ONE)

/// The fixed cost for a cost of 1.
#define FIXED_COST_ONE ((double)CELL_COST_ONE * LENGTH_ONE)

/// Represents every total that is above the limit.
#define TOO_EXPENSIVE (FIXED_COST_MAX + 1)

/// `cost` must not be negative. The result is at least 1, so that costs always decrease when a path
/// is traced back to its start.
static inline wend_fixed_cost fixed_cost_of(double cost) {
    if (cost > WEND_MAX_PATH_COST)
        return TOO_EXPENSIVE;
    wend_fixed_cost fixed_cost = (wend_fixed_cost)(int64_t)(cost * FIXED_COST_ONE + 0.5);
    return fixed_cost > 0 ? fixed_cost : 1;
}

static inline double cost_of_fixed(wend_fixed_cost fixed_cost) {
    return (double)(int64_t)fixed_cost / FIXED_COST_ONE;
}

static inline wend_fixed_cost min_u64(wend_fixed_cost a, wend_fixed_cost b) {
    return a < b ? a : b;
}

static inline wend_fixed_cost max_u64(wend_fixed_cost a, wend_fixed_cost b) {
    return a > b ? a : b;
}

/// A saturating sum. Neither argument may be above TOO_EXPENSIVE, and the result is clamped to it.
static inline wend_fixed_cost add_fixed_costs(wend_fixed_cost a, wend_fixed_cost b) {
    return min_u64(a + b, TOO_EXPENSIVE);
}

/// A length in cells, as an integer.
static inline uint64_t length_from_cells(double cells) {
    return (uint64_t)(int64_t)(cells * LENGTH_ONE + 0.5);
}

/// `cost` must be from 0 to WEND_MAX_COST. It is truncated here, so that a cell's cost is rounded
/// only once. The small added term corrects decimal values that a double stores slightly too low.
static inline uint32_t raw_cost_of(double cost) {
    return (uint32_t)(int32_t)(cost * RAW_COST_ONE + 1e-4);
}

static inline uint32_t cell_cost_from_raw(uint32_t raw_cost) {
    const uint32_t ratio = RAW_COST_ONE / CELL_COST_ONE;
    uint32_t cell_cost = (raw_cost + ratio / 2) / ratio;
    return cell_cost < CELL_COST_MAX ? cell_cost : CELL_COST_MAX;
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

/// The more expensive of two cell costs, where 0 stands for impassable.
static inline uint32_t worse_cell_cost(uint32_t a, uint32_t b) {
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

static inline bool vec_equals(wend_vec a, wend_vec b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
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
