// A small A* that its caller drives node by node, and that can ask a toll for each place. Crowds
// use it where the search kernel does not fit: near a unit, where other units count as obstacles;
// and for a long search among constant edits, since all of its state is a list of nodes that can be
// saved.
//
// A continuous map has no steps, so the search lays squares of about a cell over it. A step heads
// for the middle of the next square and slides along walls, and each square has one node on each
// floor, wherever in it the step ended. Costs are in cells there too, and links are left out.
#ifndef WEND_CROWD_ROUTE_LOCAL_SEARCH_H
#define WEND_CROWD_ROUTE_LOCAL_SEARCH_H

#include "search/path/route.h"

/// As a toll, it keeps the search out of a place.
#define TOLL_BARRED TOO_EXPENSIVE

typedef wend_fixed_cost wend_toll(const void *context, const wend_mover *mover, wend_coord coord,
                                  uint32_t node);

typedef struct wend_local_spec {
    const wend_mover *mover;
    wend_way way;
    wend_coord toward; ///< What the heuristic measures to.
    uint32_t rate;     ///< The cell cost that the heuristic assumes, or 0 for no heuristic.
    bool skips_links;
    wend_fixed_cost least_link; ///< A link or an edge counts as costing at least this.
    wend_toll *toll;            ///< May be NULL.
    /// On a continuous map: whether a step is barred. May be NULL.
    bool (*bars)(const void *context, wend_coord from, wend_vec2 to);
    const void *context;
} wend_local_spec;

typedef struct wend_local_node {
    wend_fixed_cost g, h;
    wend_coord coord;
    uint32_t
        node; ///< The map's, a hash of the coord on an endless map, or the number of its square.
    uint32_t parent; ///< An index into the search's nodes. The start is its own parent.
    bool closed;
} wend_local_node;

typedef struct wend_local_entry {
    wend_fixed_cost f;
    uint32_t index;
} wend_local_entry;

/// All zeros is an empty one.
typedef struct wend_local_search {
    wend_local_spec spec;
    wend_local_node *nodes;
    uint32_t count, capacity;
    wend_table by_node; ///< One more than each node's index.
    /// Of equal keys the highest index comes first, so the order does not depend on the layout.
    wend_local_entry *heap;
    uint32_t heap_count, heap_capacity;
    int64_t expanded;
    bool failed; ///< For a lack of memory. It then has no more nodes to close.
    wend_route route;
} wend_local_search;

/// The start gets the index 0.
void wend_local_search_begin(wend_local_search *search, wend_memory *memory,
                             const wend_local_spec *spec, wend_coord start);

/// Adds a node as it was saved, after a begin. Its `h` has to be as it was, too.
void wend_local_search_restore(wend_local_search *search, wend_memory *memory,
                               wend_local_node node);

/// Closes the open node with the least key, and returns its index. Returns NO_NODE if there is none
/// with a key up to `bound`.
uint32_t wend_local_search_close(wend_local_search *search, wend_fixed_cost bound);

/// Opens the places next to a node. That may move the nodes in memory.
void wend_local_search_expand(wend_local_search *search, wend_memory *memory, uint32_t index);

/// The index of a place's node, or NO_NODE.
uint32_t wend_local_search_find(const wend_local_search *search, wend_coord coord);

/// Makes the path from the start of a search with WAY_OUT to a node. If edits have broken it, it
/// ends before the first break, and the status is WEND_STALE. The path belongs to the search.
/// Returns false for a lack of memory.
bool wend_local_search_path(wend_local_search *search, wend_memory *memory, uint32_t index,
                            wend_path *path);

void wend_local_search_release(wend_local_search *search, wend_memory *memory);

#endif
