// A lower bound on the length of any path between two cells, from the offset between them.
//
// It is given by the length of a step along each set of axes: the path moves along all three axes
// until one offset is used up, then along two, and then along one. That obeys the triangle
// inequality, as long as an axis adds no more to a larger set than to a smaller.
#ifndef WEND_MAP_NORM_H
#define WEND_MAP_NORM_H

#include "map/lattice.h"

/// What each set of axes adds for every cell that the offset covers along all of them. Bit 0 of an
/// index is x, bit 1 is y and bit 2 is z. The sums are modulo 2^64.
typedef struct wend_norm {
    uint64_t terms[8];
} wend_norm;

/// `lengths` is indexed like the terms.
wend_norm wend_norm_make(const uint64_t lengths[8]);

/// The norm of a flat grid, on which a diagonal step has this length.
wend_norm wend_norm_flat(uint64_t straight, uint64_t diagonal);

WEND_INLINE uint64_t norm_of(const wend_norm *norm, uint64_t x, uint64_t y, uint64_t z) {
    const uint64_t xy = min_u64(x, y);
    const uint64_t *terms = norm->terms;
    return terms[1] * x + terms[2] * y + terms[3] * xy + terms[4] * z + terms[5] * min_u64(x, z) +
           terms[6] * min_u64(y, z) + terms[7] * min_u64(xy, z);
}

WEND_INLINE uint64_t norm_length(const wend_norm *norm, wend_coord offset) {
    return norm_of(norm, (uint32_t)abs(offset.x), (uint32_t)abs(offset.y), (uint32_t)abs(offset.z));
}

#endif
