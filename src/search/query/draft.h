// A route that was found while the map was being edited. Its broken parts are found again one at a
// time, by short trips, until all of it is open on the map as it is.
#ifndef WEND_SEARCH_QUERY_DRAFT_H
#define WEND_SEARCH_QUERY_DRAFT_H

#include "search/path/route.h"
#include "wend/search.h"

typedef struct wend_draft_route {
    /// First to last. One more after them holds only the route's end.
    wend_leg *legs;
    uint32_t count, capacity;
    wend_status outcome; ///< As the attempt's, or WEND_OK if there is no draft.
    uint32_t goal_index;
    bool approximate; ///< It may not be the cheapest.

    /// The legs before this one were open at that revision of the map.
    uint32_t checked;
    uint64_t checked_revision;

    /// The trip under way replaces the legs from `first` up to `last`, or with `to_goals` all the
    /// rest.
    uint32_t first, last;
    bool to_goals;
    uint32_t spread; ///< How many open legs it takes in on each side of the broken one.
    wend_query query;
} wend_draft_route;

/// Puts a route in the place of the legs from `first` up to `last`. Returns false for a lack of
/// memory.
bool wend_draft_splice(wend_draft_route *draft, wend_memory *memory, const wend_route *route);

/// Prices the legs anew, up to the first that is closed or costs more than it did. Returns its
/// index, or their count.
uint32_t wend_draft_first_broken(wend_draft_route *draft, const wend_view *view);

/// Sets `first` and `last` to places around a leg that a trip can start and end on, as far as there
/// are any.
void wend_draft_surround(wend_draft_route *draft, const wend_view *view, uint32_t broken);

/// Returns false for a lack of memory.
bool wend_draft_write(const wend_draft_route *draft, wend_memory *memory, wend_route *route);

#endif
