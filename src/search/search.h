// What a search holds, and the methods that it can run.
#ifndef WEND_SEARCH_SEARCH_H
#define WEND_SEARCH_SEARCH_H

#include "base/node_costs.h"
#include "base/open_list.h"
#include "search/estimate.h"
#include "search/lookup.h"
#include "search/smooth.h"
#include "wend/draw.h"

/// An expanded node, and the place on the trail of the one that it was reached from.
typedef struct wend_trail_mark {
    uint32_t node, from;
} wend_trail_mark;

#define TRAIL_START UINT32_MAX

/// A query as it was asked, and what outlasts its beginning again.
typedef struct wend_order {
    wend_query query; ///< With its mover and its limit of nodes filled in.
    wend_site start;
    wend_site *goals;
    uint32_t goal_count, goal_capacity;
    /// WEND_RUNNING while it goes on, then its outcome until that is reported, and else WEND_OK.
    wend_status status;
    uint32_t restarts; ///< Each makes it choose a way of searching that edits upset less.
    bool strict;       ///< It does without the open list's buckets, and without landmarks.
} wend_order;

/// One attempt at a query, or the filling of a field.
typedef struct wend_run {
    wend_view view;
    wend_way way;      ///< WAY_IN if it works back from its sources.
    uint64_t revision; ///< The map's, when it last looked.
    uint32_t bakes;    ///< The mover's, when it began.
    wend_method method;

    // search/goals.h sets these.
    wend_site start_site;
    uint32_t start; ///< NO_NODE if the search's targets are sources instead.
    uint32_t goal;  ///< The only target, or NO_NODE if the run is watchful.
    bool watchful;  ///< Each node has to be shown to wend_goals_visit().
    bool tracks;    ///< That keeps the node that is nearest to a goal.
    bool floods;  ///< It fills a field by field/flood.c, in the dense table that is kept for that.
    bool partial; ///< The targets only stand in for the goals.
    bool lists;   ///< It keeps a trail, as a list of the nodes that it has expanded.
    wend_ticks cost_limit;

    // The method sets these.
    wend_node_costs *costs;
    /// Expands nodes until the search ends, or until `expanded` reaches `limit`: WEND_RUNNING.
    wend_status (*advance)(wend_search *search);
    /// Puts the way to the route's start before it. Returns WEND_STALE if an edit has broken it.
    wend_status (*retrace)(wend_search *search);

    wend_ticks bound; ///< Only a path that costs less is of use.
    /// What rounding may take from an estimate. A path has to promise to be cheaper than the best
    /// by more than this, or all that tie with it would be expanded.
    wend_ticks slack;
    wend_trail_mark arrival; ///< The cheapest target so far, or NO_NODE.
    wend_trail_mark closest; ///< What `tracks` keeps, or NO_NODE.
    double closest_square;
    wend_ticks closest_cost;
    bool cut_short;    ///< A node was passed over for its cost.
    bool edited;       ///< Costs may be lower than they now should be, and hints may be wrong.
    wend_ticks taint;  ///< For jump search: edits may bear on any path that costs this much.
    wend_status fault; ///< An error that an expansion met.
    int64_t expanded, limit;
    int64_t patience; ///< Past this count, nodes must be reopening again and again.
} wend_run;

struct wend_search {
    const wend_map *map;
    wend_memory memory;
    wend_order order;
    wend_run run;
    wend_estimate estimate;
    wend_site_set targets;      ///< The places to end on.
    wend_site_set sealed;       ///< Places that the overlay is known to cut off.
    wend_site_set numbering;    ///< The nodes of a callback map.
    wend_overlay overlay;       ///< The search's own copy.
    wend_node_costs near_costs; ///< For methods that reach many nodes side by side.
    wend_node_costs far_costs;  ///< For those that reach few, far apart.
    bool always_paged;
    /// Parents, for the methods that cannot find the way back from the costs alone.
    wend_trail_mark *trail;
    uint32_t trail_count, trail_capacity;
    wend_route route;
    wend_lookup lookup;
    wend_smoother smoother;
    wend_open_list open;
    wend_trace *trace;
    void *trace_context;
    wend_table drawn; ///< The open nodes, while they are drawn.
    wend_error error;
};

/// Makes a sound query the order's, with its defaults filled in, and with no goal.
void wend_search_adopt(wend_search *search, const wend_query *query);

/// Sizes the table of costs for the map, which may have grown if it is a graph.
void wend_search_fit(wend_search *search);

/// Checks a query, which may be NULL, and makes it the search's order.
wend_status wend_search_accept(wend_search *search, wend_place start, const wend_place *goals,
                               int32_t count, const wend_query *query);

/// As wend_search_step(), and takes what it spends from `budget`.
wend_status wend_search_spend(wend_search *search, int64_t *budget, wend_path *path);

/// Does as the run's `advance`, and tells the search's trace of each node.
wend_status wend_trace_advance(wend_search *search);

/// Takes in the edits since the run last looked. Returns WEND_STALE if it has to begin again.
wend_status wend_search_catch_up(wend_search *search);

/// Turns the route into the result of the search's order.
wend_status wend_search_publish(wend_search *search, const wend_view *view, wend_path *path);

/// The index of the first step of a path from `first` on that is spoilt, or -1. Unless edits may
/// have been `anywhere`, it looks only near those in the log.
int32_t wend_path_first_spoilt(const wend_view *view, const wend_path *path, int32_t first,
                               bool anywhere);

/// Writes the message for an error that a run ended in.
void wend_search_explain(wend_search *search, wend_status status);

// Each method sets up `search->run` with its start in the open list. It returns false for a lack of
// memory.

bool wend_method_begin(wend_search *search); ///< The one that fits the map and the mover.
bool wend_astar_begin(wend_search *search);  ///< On a grid, with the steps that its rules give.
bool wend_jump_begin(wend_search *search);
bool wend_flight_begin(wend_search *search);
bool wend_edges_begin(wend_search *search);
bool wend_general_begin(wend_search *search); ///< On any map, for any mover.

/// Makes the route to the nearest target with no search. Returns WEND_RUNNING if edits or the
/// overlay have spoilt it, and else the outcome.
wend_status wend_labels_answer(wend_search *search, const wend_labels *labels);

/// Whether the cost alone will do, and no route has to be made to know it.
static inline bool search_skips_route(const wend_search *search) {
    const wend_query *query = &search->order.query;
    return query->cost_only && !query->smooth &&
           site_equals(search->run.start_site, search->order.start);
}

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

/// On a callback map this is NO_NODE for a site that the search has not met.
static inline uint32_t search_node(const wend_search *search, wend_site site) {
    const wend_map *map = search->map;
    return map->world->site ? map->world->node(map, site)
                            : wend_site_set_find(&search->numbering, site);
}

/// The same, but that it numbers such a site, and gives NO_NODE for a lack of memory.
static inline uint32_t search_number(wend_search *search, wend_site site) {
    const wend_map *map = search->map;
    return map->world->site ? map->world->node(map, site)
                            : wend_site_set_add(&search->numbering, &search->memory, site);
}

/// The cost at which the run has reached a node, or at least NOT_REACHED.
static inline wend_ticks search_cost(const wend_search *search, uint32_t node) {
    const wend_node_costs *costs = search->run.costs;
    return node < costs->node_count ? node_costs_get(&costs->cursor, costs->indexing, node)
                                    : NOT_REACHED;
}

/// Whether a way may lead on through a site. Only a zone of control says no, and not to a source.
static inline bool search_passes(const wend_search *search, const wend_view *view, wend_site site) {
    if (!(view_marks(view, site) & WEND_MARK_ENDS_MOVE))
        return true;
    return search->run.start == NO_NODE ? site_set_holds(&search->targets, site)
                                        : site_equals(site, search->run.start_site);
}

/// Whether a site is a source in a zone of control. Ways arrive there, so none may lead on from it.
static inline bool search_ends_flow(const wend_search *search, wend_site site) {
    return view_marks(&search->run.view, site) & WEND_MARK_ENDS_MOVE &&
           site_set_holds(&search->targets, site);
}

/// Refuses a `cost_limit` that was given without `has_cost_limit`. Applying it anyway would work
/// until the caller's budget fell to zero, which would then mean no limit.
wend_status wend_fail_unused_cost_limit(wend_error *error, double cost_limit);

/// The most ticks that count as within a cost, allowing for how lengths are rounded.
static inline wend_ticks ticks_within(double cost) {
    return min_ticks(ticks_from_cost(cost * (1 + 3e-7)) + 64, TICKS_MAX);
}

/// The most ticks that a path within a caller's cost limit can have. A free link counts as one
/// tick, so even a limit of zero allows a tick for each. A callback map's free steps cannot be
/// counted in advance, and get only the allowance for rounding.
static inline wend_ticks ticks_from_cost_limit(const wend_map *map, double limit) {
    const bool needs_allowance = limit > 0 || map_is(map, WEND_MAP_CALLBACK);
    return max_ticks(needs_allowance ? ticks_within(limit) : 0, map->network.free_count);
}

#endif
