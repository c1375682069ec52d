// A* on any map: supplies a place's arcs to the best-first loop. Faster methods fall back on it for
// the places that they have no short cut for.
#include "map/arcs.h"
#include "search/kernel/best_first.h"

static void halt(wend_run *run, wend_status fault) {
    run->fault = fault;
    run->limit = 0;
}

void wend_relax_arcs(wend_frontier *frontier, const wend_open_entry *entry, uint32_t hint) {
    wend_kernel *kernel = frontier->kernel;
    wend_run *run = &kernel->run;
    const wend_coord coord = kernel_coord(kernel, entry->node);
    if (!kernel_passes(kernel, &kernel->spec.view, coord))
        return;
    wend_arcs arcs;
    wend_arcs_begin(&arcs, &kernel->spec.view, coord, kernel->spec.way);
    if (arcs.status != WEND_OK)
        halt(run, arcs.status);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs)) {
        uint32_t node = arc->node == NO_NODE ? kernel_number(kernel, arc->coord) : arc->node;
        if (node == NO_NODE) {
            halt(run, WEND_ERROR_MEMORY);
            return;
        }
        if (kernel_ends_flow(kernel, arc->coord))
            continue;
        wend_fixed_cost g = add_fixed_costs(entry->g, arc->fixed_cost);
        if (g >= node_costs_lower(&frontier->costs, frontier->indexing, node, g))
            continue;
        wend_fixed_cost h = wend_heuristic_at(&kernel->heuristic, arc->coord);
        frontier_open(frontier, node, g,
                      kernel->heuristic.admissible ? frontier_admit(frontier, entry, g, h) : h,
                      hint);
    }
}

WEND_INLINE void expand_arcs(wend_frontier *frontier, const wend_open_entry *entry,
                             const void *context) {
    wend_relax_arcs(frontier, entry, 0);
    (void)context;
}

/// A walker's steps take long to work out, and its snapshot has those that no edit has changed.
WEND_INLINE void expand_baked(wend_frontier *frontier, const wend_open_entry *entry,
                              const void *context) {
    const wend_alt *alt = context;
    const wend_snapshot *snapshot = &alt->index->snapshot;
    const uint32_t id = snapshot_id(snapshot, entry->node);
    const wend_arc_rows *rows = &snapshot->rows;
    if (id == NO_NODE || test_bit(snapshot->worn_bits, id) ||
        test_bit(snapshot->cheapened_bits, id) ||
        rows->first[id + 1] - rows->first[id] > most_arcs(frontier->kernel->spec.view.mover)) {
        wend_relax_arcs(frontier, entry, 0);
        return;
    }
    for (uint32_t i = rows->first[id]; i < rows->first[id + 1]; i++) {
        const uint32_t to = rows->to[i];
        const uint32_t node = snapshot->nodes ? snapshot->nodes[to] : to;
        const wend_fixed_cost g = add_fixed_costs(entry->g, rows->fixed_cost[i]);
        if (g >= node_costs_lower(&frontier->costs, frontier->indexing, node, g))
            continue;
        const wend_kernel *kernel = frontier->kernel;
        const wend_fixed_cost h = wend_heuristic_at(&kernel->heuristic, kernel_coord(kernel, node));
        frontier_open(frontier, node, g, frontier_admit(frontier, entry, g, h), 0);
    }
}

static wend_status step_by_arcs(wend_kernel *kernel) {
    const wend_run *run = &kernel->run;
    const wend_mover *mover = kernel->spec.view.mover;
    const wend_loop_traits traits = {
        .max_successors = most_arcs(mover) + (kernel->spec.way == WAY_IN ? mover->max_falls : 0),
        .indexing = run->costs->indexing,
        .trail = run->uses_trail,
        .greedy = !kernel->heuristic.admissible,
        .visits = kernel->spec.visit != NULL};
    if (kernel->heuristic.alt.index && !kernel->spec.view.overlay &&
        kernel->heuristic.alt.index->snapshot.rows.first)
        return best_first(kernel, traits, expand_baked, &kernel->heuristic.alt);
    return best_first(kernel, traits, expand_arcs, NULL);
}

static bool arcs_apply(const wend_kernel *kernel) {
    (void)kernel;
    return true;
}

static wend_status begin_by_arcs(wend_kernel *kernel) {
    kernel->run.uses_trail =
        kernel->spec.keeps_trail || !kernel->heuristic.admissible || kernel->map->ops->is_unbounded;
    return wend_best_first_begin(kernel, wend_best_first_indexing(kernel),
                                 kernel->heuristic.bucket_width, 0);
}

const wend_method_ops *wend_astar_any_method(void) {
    static const wend_method_ops ops = {.id = WEND_METHOD_ASTAR,
                                        .nodes_a_listing = 1,
                                        .applies = arcs_apply,
                                        .begin = begin_by_arcs,
                                        .step = step_by_arcs,
                                        .follow_edit = wend_reopen_edited,
                                        .retrace = wend_retrace_arcs};
    return &ops;
}
