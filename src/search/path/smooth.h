// Path smoothing (string pulling): turns a route into straight lines at any angle.
#ifndef WEND_SEARCH_PATH_SMOOTH_H
#define WEND_SEARCH_PATH_SMOOTH_H

#include "search/path/route.h"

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
    uint32_t pass, next; ///< The pass under way, and the bend that it has got to.
    bool changed;        ///< By this pass.
} wend_smoother;

/// Begins to turn a route's runs into lines. Returns false for a lack of memory.
bool wend_smooth_begin(wend_smoother *smoother, wend_memory *memory, const wend_view *view,
                       const wend_route *route);

/// Goes on, a bend at a time, and takes the work from `budget`, which counts nodes. Returns
/// WEND_RUNNING, WEND_ERROR_MEMORY, or WEND_OK once it has rewritten the route.
wend_status wend_smooth_step(wend_smoother *smoother, wend_memory *memory, const wend_view *view,
                             wend_route *route, int64_t *budget);

#endif
