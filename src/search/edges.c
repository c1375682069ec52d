// A* on a graph: supplies a node's edges and links to the best-first loop.
#include "search/best_first.h"

typedef struct edges_context {
    const wend_anchor *anchors;
    const wend_waypoint *nodes; ///< NULL unless some are disabled.
    const wend_vec *positions;
    const wend_estimate *estimate;
    const wend_mover *picky; ///< NULL unless the mover prices kinds or is too big for some edges.
    wend_vec goal;
} edges_context;

WEND_INLINE void expand_node(wend_frontier *frontier, const wend_open_entry *entry,
                             const edges_context *graph, bool guided) {
    const wend_anchor *anchor = &graph->anchors[entry->node];
    for (uint32_t i = 0, count = anchor->outward; i < count; i++) {
        const wend_half *half = &anchor->halves[i];
        wend_ticks g = add_ticks(entry->g, half->ticks);
        if (WEND_RARELY(graph->picky)) {
            const wend_link *link = network_link(&graph->picky->map->network, half->link);
            double factor = mover_link_factor(graph->picky, link);
            if (factor == WEND_IMPASSABLE)
                continue;
            g = add_ticks(entry->g, ticks_from_cost(link->cost * factor));
        }
        if (g >= node_costs_get(&frontier->costs, INDEX_DENSE, half->to) ||
            (WEND_RARELY(graph->nodes) && graph->nodes[half->to].disabled))
            continue;
        wend_ticks h = 0;
        if (guided)
            h = at_least_parent(
                entry, g,
                estimate_by_rate(graph->estimate,
                                 vec_length(vec_minus(graph->positions[half->to], graph->goal))));
        WEND_PREFETCH(graph->anchors[half->to].halves);
        node_costs_set(&frontier->costs, INDEX_DENSE, half->to, g);
        frontier_open(frontier, half->to, g, h, 0);
    }
}

WEND_INLINE void expand_blind(wend_frontier *frontier, const wend_open_entry *entry,
                              const void *context) {
    expand_node(frontier, entry, context, false);
}

WEND_INLINE void expand_guided(wend_frontier *frontier, const wend_open_entry *entry,
                               const void *context) {
    expand_node(frontier, entry, context, true);
}

static wend_status advance_on_edges(wend_search *search) {
    const wend_run *run = &search->run;
    const wend_graph *graph = &search->map->graph;
    const edges_context context = {
        .anchors = search->map->network.anchors.items,
        .nodes = graph->disabled ? graph->nodes : NULL,
        .positions = graph->positions,
        .picky = run->view.mover->prices_kinds || run->view.mover->rules.size > 1 ? run->view.mover
                                                                                  : NULL,
        .estimate = &search->estimate,
        .goal = graph->positions[search->estimate.beacons[0].site.x]};
    const wend_method_traits traits = {
        .max_successors = most_arcs(run->view.mover), .indexing = INDEX_DENSE, .trail = true};
    if (search->estimate.gauge == GAUGE_NONE)
        return best_first(search, traits, expand_blind, &context);
    return best_first(search, traits, expand_guided, &context);
}

bool wend_edges_begin(wend_search *search) {
    wend_run *run = &search->run;
    if (!search->estimate.simple || run->watchful || run->view.overlay ||
        search->near_costs.indexing != INDEX_DENSE)
        return wend_general_begin(search);
    run->advance = advance_on_edges;
    run->retrace = wend_retrace_trail;
    return wend_best_first_begin(search, &search->near_costs, search->estimate.grain, 0);
}
