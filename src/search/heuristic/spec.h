// What a heuristic is asked to bound.
#ifndef WEND_SEARCH_HEURISTIC_SPEC_H
#define WEND_SEARCH_HEURISTIC_SPEC_H

#include "map/mover.h"
#include "wend/search.h"

/// The cost to come within `radius` of any of the places. All zeros asks for no heuristic.
typedef struct wend_heuristic_spec {
    const wend_coord *coords;
    uint32_t count;
    double radius;
    wend_heuristic kind;
    double weight;
    bool backward; ///< The run follows steps against their direction.
    /// It may leave out far shortcuts and set a horizon, for a caller that can begin again.
    bool may_set_horizon;
    uint32_t widenings; ///< How many earlier attempts failed because their horizon was too low.
} wend_heuristic_spec;

typedef struct wend_heuristic_state wend_heuristic_state;

#endif
