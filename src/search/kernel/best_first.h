// The one best-first loop (Hart, Nilsson and Raphael 1968). A method hands it a constant
// description with a function that supplies successors, and gets a copy compiled for that alone.
#ifndef WEND_SEARCH_KERNEL_BEST_FIRST_H
#define WEND_SEARCH_KERNEL_BEST_FIRST_H

#include "search/kernel/method.h"

/// A run's slack is at most this many bits below the cost: under half of one part in a million.
enum { SLACK_SHIFT = 21 };

/// The hint of an entry that no step leads to. To every method that reads a direction of arrival
/// from its hints, it means that all moves are worth making.
enum { HINT_ALL_MOVES = CUBE_MIDDLE };

/// The state that every relaxation touches, gathered on the stack so that it can live in registers.
typedef struct wend_frontier {
    wend_kernel *kernel;
    wend_open_list *list;
    wend_open_cursor open;
    wend_cost_cursor costs;
    wend_indexing indexing;
    uint32_t from; ///< The place on the trail of the node that is being expanded.
} wend_frontier;

/// Lowers the cost of each successor that `entry` reaches more cheaply, and opens it.
typedef void wend_expand(wend_frontier *frontier, const wend_open_entry *entry,
                         const void *context);

typedef struct wend_loop_traits {
    uint32_t max_successors;
    wend_indexing indexing;
    bool trail;
    /// Expand in strict order and no node twice, and stop at the goal: for heuristics that are not
    /// admissible. It needs the trail.
    bool greedy;
    bool visits; ///< The spec has a `visit`.
} wend_loop_traits;

/// Opens a node whose cost has just been lowered to `g`. An older entry for it stays in the list,
/// and is skipped.
WEND_INLINE void frontier_open(wend_frontier *frontier, uint32_t node, wend_fixed_cost g,
                               wend_fixed_cost h, uint32_t hint) {
    wend_open_entry entry = {
        .f = g + h, .g = g, .node = node, .from = frontier->from, .hint = hint};
    open_list_push(frontier->list, &frontier->open, entry);
}

/// Raises `h` so that a node's key is not below its parent's, as the open list needs (pathmax).
WEND_INLINE wend_fixed_cost at_least_parent(const wend_open_entry *parent, wend_fixed_cost g,
                                            wend_fixed_cost h) {
    return max_u64(g + h, parent->f) - g;
}

/// The same for an admissible heuristic that may have landmarks. Beyond a shortcut that they do not
/// know, keys really do fall: raising them would expand all those nodes in no useful order.
WEND_INLINE wend_fixed_cost frontier_admit(wend_frontier *frontier, const wend_open_entry *parent,
                                           wend_fixed_cost g, wend_fixed_cost h) {
    if (WEND_RARELY(g + h + frontier->kernel->run.slack < parent->f) &&
        frontier->kernel->heuristic.alt.has_shortcuts) {
        frontier->list->cursor = frontier->open;
        wend_open_list_lower(frontier->list, g + h);
        frontier->open.bucket = frontier->list->cursor.bucket;
        return h;
    }
    return at_least_parent(parent, g, h);
}

/// How A* stores the costs of this map's nodes.
wend_indexing wend_best_first_indexing(const wend_kernel *kernel);

/// One of the kernel's tables of costs, sized for at least this many nodes.
wend_node_costs *wend_best_first_table(wend_kernel *kernel, wend_indexing indexing,
                                       uint32_t node_count);

/// Makes room for one expansion.
bool wend_best_first_reserve(wend_kernel *kernel, uint32_t max_successors, bool trail);

/// Ends a method's `begin`: opens the run's start, if it has one, with this hint. A bucket is at
/// most `width` wide.
wend_status wend_best_first_begin(wend_kernel *kernel, wend_indexing indexing,
                                  wend_fixed_cost width, uint32_t hint);

/// Begins Dijkstra's algorithm on a graph of the caller's own, which then runs best_first() with a
/// dense table. It does not read the map. A `width` of 0 makes it strict.
bool wend_kernel_begin_dijkstra(wend_kernel *kernel, uint32_t node_count, wend_fixed_cost width);

/// Begins another such run that keeps the costs of the last, and so only lowers them.
void wend_kernel_continue_dijkstra(wend_kernel *kernel, wend_fixed_cost width);

/// Opens a node of such a run at no cost.
bool wend_kernel_open_source(wend_kernel *kernel, uint32_t node);

/// Expands an entry by its arcs, which suits any place. The entries that it opens get `hint`.
void wend_relax_arcs(wend_frontier *frontier, const wend_open_entry *entry, uint32_t hint);

/// The same from a fast loop. It works on copies, so that the loop's variables can stay in
/// registers.
WEND_INLINE void frontier_relax_arcs(wend_frontier *frontier, const wend_open_entry *entry,
                                     uint32_t hint) {
    wend_frontier copy = *frontier;
    wend_open_entry expanded = *entry;
    wend_relax_arcs(&copy, &expanded, hint);
    frontier->open = copy.open;
    frontier->costs = copy.costs;
}

static inline uint32_t most_arcs(const wend_mover *mover) {
    return mover->max_steps + mover->map->link_table.max_degree;
}

WEND_INLINE bool frontier_has_room(const wend_kernel *kernel, const wend_frontier *frontier,
                                   const wend_loop_traits traits) {
    return frontier->open.room >= traits.max_successors &&
           (traits.indexing == INDEX_DENSE || frontier->costs.room >= traits.max_successors) &&
           (!traits.trail || kernel->trail_count < kernel->trail_capacity);
}

/// Expands nodes until the search ends, or until it needs more room, which leaves it WEND_OK.
WEND_INLINE wend_status best_first_steps(wend_kernel *kernel, wend_frontier *frontier,
                                         const wend_loop_traits traits, wend_expand *expand,
                                         const void *context) {
    wend_run *run = &kernel->run;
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
        if (traits.visits && WEND_RARELY(entry.g > kernel->spec.cost_limit)) {
            run->cut_short = true;
            continue;
        }
        if (WEND_RARELY(traits.visits
                            ? kernel->spec.visit(kernel->spec.visit_context,
                                                 kernel_coord(kernel, entry.node), mark, entry.g)
                            : entry.node == run->goal)) {
            run->arrival = mark;
            run->bound = entry.g - min_u64(run->slack, entry.g >> SLACK_SHIFT);
            if (traits.greedy)
                break;
            continue;
        }
        if (WEND_RARELY(kernel->expanded >= run->limit)) {
            open_list_unpop(frontier->list, &frontier->open);
            return WEND_RUNNING;
        }
        // A game's own heuristic may be inconsistent: then only reopening keeps a weight's bound.
        if (traits.greedy && kernel->heuristic.metric != METRIC_CALLBACK)
            node_costs_set(&frontier->costs, traits.indexing, entry.node, 0);
        if (traits.trail) {
            frontier->from = kernel->trail_count++;
            kernel->trail[frontier->from] = mark;
        }
        kernel->expanded++;
        expand(frontier, &entry, context);
        if (WEND_RARELY(!frontier_has_room(kernel, frontier, traits)))
            return WEND_OK;
    }
    if (run->arrival.node != NO_NODE)
        return WEND_FOUND;
    return run->cut_short ? WEND_ERROR_LIMIT : WEND_UNREACHABLE;
}

/// A method's `step`.
WEND_INLINE wend_status best_first(wend_kernel *kernel, const wend_loop_traits traits,
                                   wend_expand *expand, const void *context) {
    wend_node_costs *costs = kernel->run.costs;
    wend_status status = WEND_OK;
    while (status == WEND_OK) {
        if (!wend_best_first_reserve(kernel, traits.max_successors, traits.trail))
            return WEND_ERROR_MEMORY;
        wend_frontier frontier = {.kernel = kernel,
                                  .list = &kernel->open,
                                  .open = kernel->open.cursor,
                                  .costs = costs->cursor,
                                  .indexing = traits.indexing};
        status = best_first_steps(kernel, &frontier, traits, expand, context);
        kernel->open.cursor = frontier.open;
        costs->cursor = frontier.costs;
    }
    return status;
}

#endif
