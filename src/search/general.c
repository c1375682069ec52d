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
    const bool numbered = map_is(search->map, WEND_MAP_CALLBACK);
    wend_arcs arcs;
    wend_arcs_begin(&arcs, &run->view, search_site(search, entry->node), WAY_OUT);
    if (arcs.status != WEND_OK)
        halt(run, arcs.status);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs)) {
        uint32_t node = numbered
                            ? wend_numbering_add(&search->numbering, &search->memory, arc->site)
                            : arc->node;
        if (node == NO_NODE) {
            halt(run, WEND_ERROR_MEMORY);
            return;
        }
        wend_ticks g = add_ticks(entry->g, arc->ticks);
        if (g >= node_costs_lower(&frontier->costs, frontier->indexing, node, g))
            continue;
        wend_ticks h = wend_estimate_at(&run->estimate, arc->site);
        frontier_open(frontier, node, g,
                      run->estimate.admissible ? at_least_parent(entry, g, h) : h, hint);
    }
}

WEND_INLINE void expand_arcs(wend_frontier *frontier, const wend_open_entry *entry,
                             const void *context) {
    wend_relax_arcs(frontier, entry, 0);
    (void)context;
}

static wend_status advance_generally(wend_search *search) {
    const wend_run *run = &search->run;
    const wend_method_traits traits = {.max_successors = most_arcs(run->view.mover),
                                       .indexing = run->costs->indexing,
                                       .trail = run->retrace == wend_retrace_trail,
                                       .greedy = !run->estimate.admissible};
    return best_first(search, traits, expand_arcs, NULL);
}

bool wend_general_begin(wend_search *search) {
    wend_run *run = &search->run;
    bool numbered = map_is(search->map, WEND_MAP_CALLBACK);
    run->advance = advance_generally;
    run->retrace = map_has_cells(search->map) && run->estimate.admissible ? wend_retrace_costs
                                                                          : wend_retrace_trail;
    return wend_best_first_begin(search, numbered ? &search->far_costs : &search->near_costs,
                                 run->estimate.grain, 0);
}

wend_status wend_retrace_trail(wend_search *search) {
    wend_route *route = &search->route;
    wend_arcs arcs;
    for (uint32_t at = search->run.arrival; at != TRAIL_START; at = search->trail[at].from) {
        wend_site from = search_site(search, search->trail[at].node);
        wend_arc best = {.ticks = UINT64_MAX};
        wend_arcs_begin(&arcs, &search->run.view, from, WAY_OUT);
        for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
            if (arc->ticks < best.ticks && site_equals(arc->site, route->start))
                best = *arc;
        // Only a callback that has changed its mind can leave none.
        if (best.ticks == UINT64_MAX)
            return WEND_ERROR_ARGUMENT;
        if (!wend_route_prepend(route, &search->memory, search->map, from, &best))
            return WEND_ERROR_MEMORY;
    }
    return WEND_FOUND;
}

wend_status wend_retrace_costs(wend_search *search) {
    const wend_run *run = &search->run;
    const wend_node_costs *costs = run->costs;
    wend_route *route = &search->route;
    wend_vec onward = wend_map_heading(search->map, run->start_site, route->start, true);
    wend_arcs arcs;
    while (!site_equals(route->start, run->start_site)) {
        wend_ticks g =
            node_costs_get(&costs->cursor, costs->indexing, search_node(search, route->start));
        wend_arc best = {0};
        wend_vec best_way = onward;
        double straightest = -HUGE_VAL;
        wend_arcs_begin(&arcs, &run->view, route->start, WAY_IN);
        for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs)) {
            if (arc->ticks > g ||
                node_costs_get(&costs->cursor, costs->indexing, arc->node) > g - arc->ticks)
                continue;
            wend_vec way = wend_map_heading(search->map, arc->site, route->start, arc->wraps);
            wend_vec along = vec_times(way, onward);
            double straightness = (along.x + along.y + along.z) / vec_length(way);
            if (straightness > straightest) {
                straightest = straightness;
                best = *arc;
                best_way = way;
            }
        }
        onward = best_way;
        if (!wend_route_prepend(route, &search->memory, search->map, best.site, &best))
            return WEND_ERROR_MEMORY;
    }
    return WEND_FOUND;
}
