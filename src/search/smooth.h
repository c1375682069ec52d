// Pulls a route taut.
#ifndef WEND_SEARCH_SMOOTH_H
#define WEND_SEARCH_SMOOTH_H

#include "search/route.h"

/// A point of the route, with the leg that leaves it. They form a list, in which 0 is the start and
/// ends it.
typedef struct wend_bend {
    wend_leg leg;
    uint32_t before, after;
    bool settled; ///< Nothing near it has changed since it was last found to be at its best.
} wend_bend;

/// Scratch memory. All zeros is an empty one.
typedef struct wend_smoother {
    wend_bend *bends;
    uint32_t count, capacity;
} wend_smoother;

/// Turns the route's runs into lines. Returns false for a lack of memory.
bool wend_smooth(wend_smoother *smoother, wend_memory *memory, const wend_view *view,
                 wend_route *route);

#endif
