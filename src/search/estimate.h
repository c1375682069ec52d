// Heuristics: the estimated cost from a cell to the goal.
#ifndef WEND_SEARCH_ESTIMATE_H
#define WEND_SEARCH_ESTIMATE_H

#include "map/mover.h"
#include "wend/search.h"

#include <stdlib.h>

typedef struct wend_estimate {
    wend_spot goal;
    /// Ticks for each cell of the longer and of the shorter offset to the goal. Every heuristic but
    /// the Euclidean is such a sum.
    wend_ticks longer, shorter;
    double euclidean; ///< Ticks for each cell of straight-line distance, or 0.
    double weight;
    /// How wide the open list's buckets may be. If many steps that each raise cost plus estimate
    /// fitted in one, nodes would reopen again and again within it.
    wend_ticks grain;
    /// No step lowers the estimate by more than it costs, so the path found is the cheapest.
    bool consistent;
} wend_estimate;

/// `heuristic` and `weight` have been checked.
wend_estimate wend_estimate_make(const wend_mover *mover, wend_heuristic heuristic, double weight,
                                 wend_spot goal);

/// The whole estimate, if it is neither Euclidean nor weighted.
WEND_INLINE wend_ticks estimate_plain(const wend_estimate *estimate, wend_spot spot) {
    int32_t dx = abs(spot.x - estimate->goal.x);
    int32_t dy = abs(spot.y - estimate->goal.y);
    return (uint32_t)max_int(dx, dy) * estimate->longer +
           (uint32_t)min_int(dx, dy) * estimate->shorter;
}

static inline bool estimate_is_plain(const wend_estimate *estimate) {
    return estimate->euclidean == 0 && estimate->weight == 1;
}

WEND_INLINE wend_ticks estimate_any(const wend_estimate *estimate, wend_spot spot) {
    if (estimate_is_plain(estimate))
        return estimate_plain(estimate, spot);
    double dx = spot.x - estimate->goal.x;
    double dy = spot.y - estimate->goal.y;
    double ticks = estimate->euclidean > 0 ? estimate->euclidean * sqrt(dx * dx + dy * dy)
                                           : (double)(int64_t)estimate_plain(estimate, spot);
    ticks *= estimate->weight;
    return ticks < (double)TICKS_MAX ? (wend_ticks)(int64_t)ticks : TICKS_MAX;
}

#endif
