// Lazy evaluation of an overlay. Marks only close places or make them more expensive, so a route
// that is found without them, and that they leave alone, is the cheapest with them too. Jump search
// is much quicker without marks, so a run knows only those that earlier routes have run into.
#ifndef WEND_SEARCH_QUERY_LAZY_MARKS_H
#define WEND_SEARCH_QUERY_LAZY_MARKS_H

#include "search/path/route.h"

typedef struct wend_lazy_marks {
    wend_overlay known;
    uint32_t tries_left; ///< At 0, runs see the whole overlay.
} wend_lazy_marks;

/// Forgets the known marks, and decides whether laziness pays for a trip of about `cells` steps.
void wend_lazy_marks_begin(wend_lazy_marks *lazy, const wend_view *whole, double cells);

/// What the next run should see.
static inline wend_view lazy_marks_view(const wend_lazy_marks *lazy, const wend_view *whole) {
    wend_view view = *whole;
    if (lazy->tries_left > 0)
        view.overlay =
            view.ignored || coord_set_count(&lazy->known.coords) > 0 ? &lazy->known : NULL;
    return view;
}

/// Checks the route of such a run against the whole overlay.
/// Returns WEND_OK; WEND_STALE if another run is needed; or WEND_ERROR_MEMORY.
wend_status wend_lazy_marks_check(wend_lazy_marks *lazy, const wend_view *whole,
                                  const wend_route *route);

#endif
