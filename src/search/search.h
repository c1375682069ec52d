// What a search holds, and the methods that it can run.
#ifndef WEND_SEARCH_SEARCH_H
#define WEND_SEARCH_SEARCH_H

#include "base/node_costs.h"
#include "base/open_list.h"
#include "search/estimate.h"
#include "search/route.h"

/// An expanded node, and the place on the trail of the one that it was reached from.
typedef struct wend_trail_mark {
    uint32_t node, from;
} wend_trail_mark;

#define TRAIL_START UINT32_MAX

/// One query, from its checks to its result.
typedef struct wend_run {
    const wend_mover *mover;
    uint32_t start, goal;
    wend_estimate estimate;
    wend_ticks bound; ///< Only a path that costs less is of use.
    uint32_t arrival; ///< Where on the trail the goal was reached from.
    int64_t expanded;
} wend_run;

struct wend_search {
    const wend_map *map;
    wend_memory memory;
    wend_run run;
    wend_node_costs cell_costs; ///< For A*, which reaches many cells side by side.
    wend_node_costs jump_costs; ///< For jump search, which reaches few, far apart.
    /// Parents, for the methods that cannot find the way back from the costs alone.
    wend_trail_mark *trail;
    uint32_t trail_count, trail_capacity;
    wend_route route;
    wend_open_list open;
    wend_error error;
};

// Each method runs `search->run` to its end, and on WEND_FOUND leaves the way in `search->route`.

wend_status wend_astar_run(wend_search *search);
wend_status wend_jump_run(wend_search *search);

/// Whether jump search can serve this mover exactly, as the map is now. Its pruning takes for
/// granted that all cells cost the same, and that a diagonal beats two straight steps.
static inline bool jump_is_exact(const wend_mover *mover) {
    return mover->pricing == PRICED_ALIKE &&
           (mover->moves.allowed == STRAIGHT_MOVES || mover->length[1] < 2 * mover->length[0]);
}

/// Whether it is likely to beat A*, too.
bool wend_jump_pays(const wend_mover *mover);

#endif
