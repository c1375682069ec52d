// Answers from a mover's labels. The start and the goal each scan for the corners that they lead
// to, and the labels of those meet in a hub.
#ifndef WEND_SEARCH_METHOD_HUB_LOOKUP_H
#define WEND_SEARCH_METHOD_HUB_LOOKUP_H

#include "index/index.h"
#include "search/method/navmesh_sight.h"
#include "search/path/route.h"

/// Scratch memory. All zeros is an empty one.
typedef struct wend_lookup {
    const wend_labels *labels;
    wend_subgoal_scan start, goal;
    wend_mesh_sight sight;
    /// For each hub: the number of the query, the least length from its start, and the low bits of
    /// the reachable subgoal that gave it. The number counts down, so that older words lose.
    uint64_t *hubs;
    uint32_t hub_capacity;
    uint32_t queries_left;
    bool merged; ///< Whether `hubs` holds the labels of this start.
} wend_lookup;

/// How a path runs from the start to one goal.
typedef struct wend_meeting {
    uint64_t length; ///< UINT64_MAX if there is none.
    uint32_t key;    ///< In the label of the goal's corner, or NO_NODE if no corner is needed.
    bool
        mirrored; ///< In that case: the canonical path leads from the goal, and not from the start.
} wend_meeting;

/// Prepares for a new start.
bool wend_lookup_reset(wend_lookup *lookup, wend_memory *memory, const wend_labels *labels);

/// Starts to load the labels of the corners that a scan has found.
void wend_lookup_prefetch(const wend_labels *labels, const wend_subgoal_scan *subgoal_scan);

/// Finds the shortest way from a corner of the `start` scan to one of the `goal` scan.
wend_meeting wend_lookup_join(wend_lookup *lookup);

/// The key by which the start reached the hub of a meeting.
uint32_t wend_lookup_start_key(const wend_lookup *lookup, wend_meeting meeting);

void wend_lookup_release(wend_lookup *lookup, wend_memory *memory);

// On a grid.

/// Finds the corners that an open start leads to.
bool wend_lookup_begin(wend_lookup *lookup, wend_memory *memory, const wend_labels *labels,
                       wend_coord2 start);

/// Finds the shortest way to an open goal, on the map as it was baked.
wend_meeting wend_lookup_meet(wend_lookup *lookup, wend_coord2 goal);

/// Begins a route with the vias of a meeting.
bool wend_lookup_trace(wend_lookup *lookup, wend_memory *memory, wend_coord2 goal,
                       wend_meeting meeting, wend_route *route);

/// Mirrors the ways between those that edits have closed. Returns false if that does not open all.
bool wend_lookup_dodge(const wend_mover *mover, wend_route *route);

/// Reverses the order of a route's vias from `first` on. It has at least one.
static inline void route_reverse_vias(wend_route *route, uint32_t first) {
    for (wend_via *a = route->vias + first, *b = route->vias + route->via_count - 1; a < b;
         a++, b--) {
        const wend_via via = *a;
        *a = *b;
        *b = via;
    }
}

/// Whether what labels give for this view needs no check.
static inline bool lookup_is_exact(const wend_view *view) {
    return view->mover->index->snapshot.worn == 0 && view->mover->pricing == PRICED_UNIFORMLY &&
           !view->overlay;
}

static inline double lookup_cost(const wend_view *view, uint64_t length) {
    return (double)(int64_t)length * view->cheapest / FIXED_COST_ONE;
}

#endif
