// What a search holds, and the methods that it can run.
#ifndef WEND_SEARCH_SEARCH_H
#define WEND_SEARCH_SEARCH_H

#include "base/node_costs.h"
#include "base/open_list.h"
#include "search/estimate.h"
#include "search/numbering.h"
#include "search/route.h"

/// An expanded node, and the place on the trail of the one that it was reached from.
typedef struct wend_trail_mark {
    uint32_t node, from;
} wend_trail_mark;

#define TRAIL_START UINT32_MAX

/// One query, from its checks to its result.
typedef struct wend_run {
    wend_view view;
    wend_site start_site, goal_site;
    uint32_t start, goal;
    wend_estimate estimate;

    // The method sets these.
    wend_node_costs *costs;
    /// Expands nodes until the search ends, or until `expanded` reaches `limit`: WEND_GAVE_UP.
    wend_status (*advance)(wend_search *search);
    /// Puts the way to the goal into the search's route.
    wend_status (*retrace)(wend_search *search);

    wend_ticks bound;  ///< Only a path that costs less is of use.
    uint32_t arrival;  ///< Where on the trail the goal was reached from.
    bool cut_short;    ///< A node was passed over for the bound.
    wend_status fault; ///< An error that an expansion met.
    int64_t expanded, limit;
} wend_run;

struct wend_search {
    const wend_map *map;
    wend_memory memory;
    wend_run run;
    wend_node_costs near_costs; ///< For methods that reach many nodes side by side.
    wend_node_costs far_costs;  ///< For those that reach few, far apart.
    /// Parents, for the methods that cannot find the way back from the costs alone.
    wend_trail_mark *trail;
    uint32_t trail_count, trail_capacity;
    wend_numbering numbering;
    wend_route route;
    wend_open_list open;
    wend_error error;
};

// Each method sets up `search->run` with the start in the open list. It returns false for a lack of
// memory.

bool wend_astar_begin(wend_search *search); ///< On a grid, with the steps that its rules give.
bool wend_jump_begin(wend_search *search);
bool wend_flight_begin(wend_search *search);
bool wend_edges_begin(wend_search *search);
bool wend_general_begin(wend_search *search); ///< On any map, for any mover.

/// Whether jump search can serve this mover exactly, as the map is now. Its pruning takes for
/// granted that all cells cost the same, and that a diagonal beats two straight steps.
static inline bool jump_is_exact(const wend_mover *mover) {
    return map_is(mover->map, WEND_MAP_GRID) && mover->grid.moves.plain &&
           mover->pricing == PRICED_ALIKE &&
           (mover->rules.moves == 4 || mover->grid.length[1] < 2 * LENGTH_ONE);
}

/// Whether it is likely to beat A*, too.
bool wend_jump_pays(const wend_mover *mover);

static inline wend_site search_site(const wend_search *search, uint32_t node) {
    const wend_map *map = search->map;
    return map->world->site ? map->world->site(map, node) : search->numbering.sites[node];
}

/// The node of a site that the search has reached. On a callback map it is NO_NODE for any other.
static inline uint32_t search_node(const wend_search *search, wend_site site) {
    const wend_map *map = search->map;
    return map->world->site ? map->world->node(map, site)
                            : wend_numbering_find(&search->numbering, site);
}

#endif
