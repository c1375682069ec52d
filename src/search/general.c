// A* on any map: supplies a place's arcs to the best-first loop. Faster methods fall back on it for
// the places that they have no short cut for.
#include "map/arcs.h"
#include "search/best_first.h"

static void halt(wend_run *run, wend_status fault) {
    run->fault = fault;
    run->limit = 0;
}

void wend_relax_arcs(wend_frontier *frontier, const wend_open_entry *entry, uint32_t hint) {
    wend_search *search = frontier->search;
    wend_run *run = &search->run;
    const wend_site site = search_site(search, entry->node);
    if (!search_passes(search, &run->view, site))
        return;
    wend_arcs arcs;
    wend_arcs_begin(&arcs, &run->view, site, run->way);
    if (arcs.status != WEND_OK)
        halt(run, arcs.status);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs)) {
        uint32_t node = arc->node == NO_NODE ? search_number(search, arc->site) : arc->node;
        if (node == NO_NODE) {
            halt(run, WEND_ERROR_MEMORY);
            return;
        }
        if (run->way == WAY_IN && search_ends_flow(search, arc->site))
            continue;
        wend_ticks g = add_ticks(entry->g, arc->ticks);
        if (g >= node_costs_lower(&frontier->costs, frontier->indexing, node, g))
            continue;
        wend_ticks h = wend_estimate_at(&search->estimate, arc->site);
        frontier_open(frontier, node, g,
                      search->estimate.admissible ? at_least_parent(entry, g, h) : h, hint);
    }
}

WEND_INLINE void expand_arcs(wend_frontier *frontier, const wend_open_entry *entry,
                             const void *context) {
    wend_relax_arcs(frontier, entry, 0);
    (void)context;
}

/// A walker's steps take long to work out, and its baseline has those that no edit has changed.
WEND_INLINE void expand_baked(wend_frontier *frontier, const wend_open_entry *entry,
                              const void *context) {
    const wend_bearings *bearings = context;
    const wend_baseline *baseline = &bearings->index->baseline;
    const uint32_t id = baseline_id(baseline, entry->node);
    const wend_arc_rows *rows = &baseline->rows;
    if (id == NO_NODE || test_bit(baseline->worn_bits, id) ||
        rows->first[id + 1] - rows->first[id] > most_arcs(frontier->search->run.view.mover)) {
        wend_relax_arcs(frontier, entry, 0);
        return;
    }
    for (uint32_t i = rows->first[id]; i < rows->first[id + 1]; i++) {
        const uint32_t to = rows->to[i];
        const uint32_t node = baseline->nodes ? baseline->nodes[to] : to;
        const wend_ticks g = add_ticks(entry->g, rows->ticks[i]);
        if (g >= node_costs_lower(&frontier->costs, frontier->indexing, node, g))
            continue;
        const wend_search *search = frontier->search;
        const wend_ticks h = wend_estimate_at(&search->estimate, search_site(search, node));
        frontier_open(frontier, node, g, at_least_parent(entry, g, h), 0);
    }
}

static wend_status advance_generally(wend_search *search) {
    const wend_run *run = &search->run;
    const wend_method_traits traits = {.max_successors = most_arcs(run->view.mover),
                                       .indexing = run->costs->indexing,
                                       .trail = run->retrace == wend_retrace_trail || run->lists,
                                       .greedy = !search->estimate.admissible,
                                       .watchful = run->watchful};
    if (run->method == WEND_METHOD_LANDMARKS && !run->view.overlay)
        return best_first(search, traits, expand_baked, &search->estimate.bearings);
    return best_first(search, traits, expand_arcs, NULL);
}

bool wend_general_begin(wend_search *search) {
    wend_run *run = &search->run;
    bool numbered = map_is(search->map, WEND_MAP_CALLBACK);
    run->advance = advance_generally;
    run->retrace =
        !numbered && search->estimate.admissible ? wend_retrace_costs : wend_retrace_trail;
    return wend_best_first_begin(search, numbered ? &search->far_costs : &search->near_costs,
                                 search->estimate.grain, 0);
}
