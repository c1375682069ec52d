// The one best-first loop (Hart, Nilsson and Raphael 1968). A method hands it a constant
// description with a function that supplies successors, and gets a copy compiled for that alone.
#ifndef WEND_SEARCH_BEST_FIRST_H
#define WEND_SEARCH_BEST_FIRST_H

#include "search/goals.h"

/// A run's slack is at most this many bits below the cost: under half of one part in a million.
enum { SLACK_SHIFT = 21 };

/// The state that every relaxation touches, gathered on the stack so that it can live in registers.
typedef struct wend_frontier {
    wend_search *search;
    wend_open_list *list;
    wend_open_cursor open;
    wend_cost_cursor costs;
    wend_indexing indexing;
    uint32_t from; ///< The place on the trail of the node that is being expanded.
} wend_frontier;

/// Lowers the cost of each successor that `entry` reaches more cheaply, and opens it.
typedef void wend_expand(wend_frontier *frontier, const wend_open_entry *entry,
                         const void *context);

typedef struct wend_method_traits {
    uint32_t max_successors;
    wend_indexing indexing;
    bool trail;
    /// Expand in strict order and no node twice, and stop at the goal: for estimates that are not
    /// admissible. It needs the trail.
    bool greedy;
    bool watchful; ///< As the run is.
} wend_method_traits;

/// Opens a node whose cost has just been lowered to `g`. An older entry for it stays in the list,
/// and is passed over.
WEND_INLINE void frontier_open(wend_frontier *frontier, uint32_t node, wend_ticks g, wend_ticks h,
                               uint32_t hint) {
    wend_open_entry entry = {
        .f = g + h, .g = g, .node = node, .from = frontier->from, .hint = hint};
    open_list_push(frontier->list, &frontier->open, entry);
}

/// Raises an estimate so that a node's key is not below its parent's, as the open list needs.
WEND_INLINE wend_ticks at_least_parent(const wend_open_entry *parent, wend_ticks g, wend_ticks h) {
    return max_ticks(g + h, parent->f) - g;
}

/// Makes room for one expansion.
bool wend_best_first_reserve(wend_search *search, uint32_t max_successors, bool trail);

/// Begins with the run's start alone, whose entry has this hint, or with nothing if it has none. A
/// bucket is at most `width` wide.
bool wend_best_first_begin(wend_search *search, wend_node_costs *costs, wend_ticks width,
                           uint32_t hint);

/// Opens a site at cost `g`, after the mark `from`, between expansions. It is not for jump search,
/// nor for the loops that work out an estimate from the hint.
bool wend_best_first_open(wend_search *search, wend_site site, wend_ticks g, uint32_t from);

/// Expands an entry by its arcs, which suits any place. The entries that it opens get `hint`.
void wend_relax_arcs(wend_frontier *frontier, const wend_open_entry *entry, uint32_t hint);

/// The same from a fast loop. It works on copies, so that the loop's own can stay in registers.
WEND_INLINE void frontier_relax_arcs(wend_frontier *frontier, const wend_open_entry *entry,
                                     uint32_t hint) {
    wend_frontier copy = *frontier;
    wend_open_entry expanded = *entry;
    wend_relax_arcs(&copy, &expanded, hint);
    frontier->open = copy.open;
    frontier->costs = copy.costs;
}

static inline uint32_t most_arcs(const wend_mover *mover) {
    return mover->max_steps + mover->map->network.max_degree;
}

// These put the way back from a route's start before it, and return WEND_STALE if an edit has
// broken it.

/// Along the trail from the mark `at`. Each mark is one arc from the last.
wend_status wend_follow_trail(const wend_search *search, const wend_view *view, uint32_t at,
                              wend_route *route, wend_memory *memory);

/// By the costs alone, which spares storing parents, and leaves a choice among equally cheap steps.
wend_status wend_follow_costs(const wend_search *search, const wend_view *view, wend_route *route,
                              wend_memory *memory);

/// The same two, as a run's `retrace`.
wend_status wend_retrace_trail(wend_search *search);
wend_status wend_retrace_costs(wend_search *search);

/// Does as the last, for a grid's own moves and a run that no edit has come upon.
wend_status wend_retrace_cells(wend_search *search);

/// Sets `cost` to that of a node that an exact run has settled. Returns false if rounding to ticks
/// may show in it, so that only its route can tell.
bool wend_cost_from_ticks(const wend_search *search, uint32_t node, double *cost);

/// Finds an arc that accounts for the cost of a site that the run has reached: the one that turns
/// least from `heading`, which becomes its own, and then the longest. Returns false if there is
/// none.
bool wend_step_downhill(const wend_search *search, const wend_view *view, wend_site site,
                        wend_vec *heading, wend_arc *best);

WEND_INLINE bool frontier_has_room(const wend_search *search, const wend_frontier *frontier,
                                   const wend_method_traits traits) {
    return frontier->open.room >= traits.max_successors &&
           (traits.indexing == INDEX_DENSE || frontier->costs.room >= traits.max_successors) &&
           (!traits.trail || search->trail_count < search->trail_capacity);
}

/// Expands nodes until the search ends, or until it needs more room, which leaves it WEND_OK.
WEND_INLINE wend_status best_first_steps(wend_search *search, wend_frontier *frontier,
                                         const wend_method_traits traits, wend_expand *expand,
                                         const void *context) {
    wend_run *run = &search->run;
    wend_open_entry entry = {0};
    while (open_list_pop(frontier->list, &frontier->open, &entry)) {
        if (entry.g != node_costs_get(&frontier->costs, traits.indexing, entry.node))
            continue;
        if (WEND_RARELY((traits.greedy ? entry.g : entry.f) >= run->bound)) {
            run->cut_short = true;
            if (!traits.greedy &&
                (frontier->open.span == 0 || open_list_floor(&frontier->open) >= run->bound))
                break;
            continue;
        }
        const wend_trail_mark mark = {entry.node, entry.from};
        wend_verdict verdict = entry.node == run->goal ? VISIT_ARRIVE : VISIT_EXPAND;
        if (traits.watchful)
            verdict = wend_goals_visit(search, mark, entry.g);
        if (WEND_RARELY(verdict == VISIT_ARRIVE)) {
            run->arrival = mark;
            run->bound = entry.g - min_ticks(run->slack, entry.g >> SLACK_SHIFT);
            if (traits.greedy)
                break;
        }
        if (WEND_RARELY(verdict != VISIT_EXPAND))
            continue;
        if (WEND_RARELY(run->expanded >= run->limit)) {
            open_list_unpop(frontier->list, &frontier->open);
            return WEND_RUNNING;
        }
        // A game's own heuristic may be inconsistent: then only reopening keeps a weight's bound.
        if (traits.greedy && search->estimate.gauge != GAUGE_CALLBACK)
            node_costs_set(&frontier->costs, traits.indexing, entry.node, 0);
        if (traits.trail) {
            frontier->from = search->trail_count++;
            search->trail[frontier->from] = mark;
        }
        run->expanded++;
        expand(frontier, &entry, context);
        if (WEND_RARELY(!frontier_has_room(search, frontier, traits)))
            return WEND_OK;
    }
    if (run->arrival.node != NO_NODE)
        return WEND_FOUND;
    return run->cut_short ? WEND_ERROR_LIMIT : WEND_UNREACHABLE;
}

/// A method's `advance`.
WEND_INLINE wend_status best_first(wend_search *search, const wend_method_traits traits,
                                   wend_expand *expand, const void *context) {
    wend_node_costs *costs = search->run.costs;
    wend_status status = WEND_OK;
    while (status == WEND_OK) {
        if (!wend_best_first_reserve(search, traits.max_successors, traits.trail))
            return WEND_ERROR_MEMORY;
        wend_frontier frontier = {.search = search,
                                  .list = &search->open,
                                  .open = search->open.cursor,
                                  .costs = costs->cursor,
                                  .indexing = traits.indexing};
        status = best_first_steps(search, &frontier, traits, expand, context);
        search->open.cursor = frontier.open;
        costs->cursor = frontier.costs;
    }
    return status;
}

#endif
