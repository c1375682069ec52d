// The vicinity of a start: boxes of cells that no cheap path leaves. A query can ignore the goals
// and the links outside it, as long as its path costs no more than the vicinity's *horizon*. If the
// path turns out to cost more, the query begins again with a wider one.
#ifndef WEND_SEARCH_HEURISTIC_VICINITY_H
#define WEND_SEARCH_HEURISTIC_VICINITY_H

#include "map/mover.h"

enum { MAX_VICINITY_CENTERS = 16 };

typedef struct wend_vicinity {
    wend_coord centers[MAX_VICINITY_CENTERS];
    uint32_t center_count;
    wend_coord radius;
    /// Steps and short links that cost no more than this stay within the radius of a center.
    wend_fixed_cost horizon;
} wend_vicinity;

/// Makes the box around one center. The view must have axis costs.
void wend_vicinity_init(wend_vicinity *vicinity, const wend_view *view, wend_coord center,
                        int32_t radius);

/// A quick test: false means that no long link ends in the first box. True is only a maybe.
bool wend_vicinity_may_have_long_links(const wend_vicinity *vicinity, const wend_map *map);

/// Adds a box around each place that a long link leads to from within it. Returns false if there
/// are too many.
bool wend_vicinity_follow_long_links(wend_vicinity *vicinity, const wend_view *view);

static inline int32_t vicinity_radius(int32_t first, uint32_t widenings) {
    return (int32_t)min_u64((uint64_t)first << min_uint(widenings, 20), 1 << 20);
}

/// How far two cells are apart along each axis, by the shorter way around a seam.
static inline wend_coord offset_apart(const wend_lattice *lattice, wend_coord a, wend_coord b) {
    const wend_coord apart = {abs(a.x - b.x), abs(a.y - b.y), abs(a.z - b.z)};
    return (wend_coord){lattice->wrap_x ? min_int(apart.x, lattice->size.x - apart.x) : apart.x,
                        lattice->wrap_y ? min_int(apart.y, lattice->size.y - apart.y) : apart.y,
                        apart.z};
}

static inline int32_t cells_apart(const wend_lattice *lattice, wend_coord a, wend_coord b) {
    const wend_coord apart = offset_apart(lattice, a, b);
    return max_int(apart.x, max_int(apart.y, apart.z));
}

/// Whether a place is in the vicinity, or at most `margin` cells outside it.
static inline bool vicinity_holds(const wend_vicinity *vicinity, const wend_lattice *lattice,
                                  wend_coord coord, int32_t margin) {
    for (uint32_t i = 0; i < vicinity->center_count; i++) {
        const wend_coord past =
            coord_minus(offset_apart(lattice, coord, vicinity->centers[i]), vicinity->radius);
        if (max_int(past.x, max_int(past.y, past.z)) <= margin)
            return true;
    }
    return false;
}

#endif
