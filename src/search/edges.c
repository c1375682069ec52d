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

WEND_INLINE wend_ticks steer_node(const wend_bearings *bearings, uint32_t node) {
    return bearings_at_slot(bearings, landmarks_id_slot(&bearings->index->landmarks, node));
}

WEND_INLINE void expand_node(wend_frontier *frontier, const wend_open_entry *entry,
                             const edges_context *graph, wend_method method, bool guided) {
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
        if (method == WEND_METHOD_LANDMARKS)
            h = at_least_parent(entry, g, steer_node(&graph->estimate->bearings, half->to));
        else if (guided)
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
    expand_node(frontier, entry, context, WEND_METHOD_ASTAR, false);
}

WEND_INLINE void expand_guided(wend_frontier *frontier, const wend_open_entry *entry,
                               const void *context) {
    expand_node(frontier, entry, context, WEND_METHOD_ASTAR, true);
}

WEND_INLINE void expand_steered_node(wend_frontier *frontier, const wend_open_entry *entry,
                                     const void *context) {
    expand_node(frontier, entry, context, WEND_METHOD_LANDMARKS, false);
}

static bool is_picky(const wend_mover *mover) {
    return mover->prices_kinds || mover->rules.size > 1;
}

static wend_status advance_on_edges(wend_search *search) {
    const wend_run *run = &search->run;
    const wend_graph *graph = &search->map->graph;
    const edges_context context = {.anchors = search->map->network.anchors.items,
                                   .nodes = graph->disabled ? graph->nodes : NULL,
                                   .positions = graph->positions,
                                   .picky = is_picky(run->view.mover) ? run->view.mover : NULL,
                                   .estimate = &search->estimate,
                                   .goal = graph->positions[search->estimate.beacons[0].site.x]};
    const wend_method_traits traits = {
        .max_successors = most_arcs(run->view.mover), .indexing = INDEX_DENSE, .trail = true};
    if (run->method == WEND_METHOD_LANDMARKS)
        return best_first(search, traits, expand_steered_node, &context);
    if (search->estimate.gauge == GAUGE_NONE)
        return best_first(search, traits, expand_blind, &context);
    return best_first(search, traits, expand_guided, &context);
}

/// Does as wend_retrace_trail() for a mover that takes every edge at its own cost, and looks at no
/// edge that is not on the path.
static wend_status retrace_edges(wend_search *search) {
    const wend_network *network = &search->map->network;
    uint32_t to = search->run.arrival.node;
    for (uint32_t at = search->run.arrival.from; at != TRAIL_START; at = search->trail[at].from) {
        const wend_anchor *anchor = network_anchor(network, search->trail[at].node);
        wend_half best = {.ticks = UINT64_MAX};
        for (const wend_half *half = anchor->halves; half < anchor->halves + anchor->outward;
             half++)
            best = half->to == to && half->ticks < best.ticks ? *half : best;
        const wend_link *link = network_link(network, best.link);
        const wend_arc arc = {.cost = link->cost, .link = best.link + 1, .kind = link->kind};
        if (!wend_route_prepend(&search->route, &search->memory, search->map, anchor->site, &arc))
            return WEND_ERROR_MEMORY;
        to = search->trail[at].node;
    }
    return WEND_OK;
}

static wend_status retrace_on_graph(wend_search *search) {
    return search->run.edited || is_picky(search->run.view.mover) ? wend_retrace_trail(search)
                                                                  : retrace_edges(search);
}

bool wend_edges_begin(wend_search *search) {
    wend_run *run = &search->run;
    if (!search->estimate.simple || run->watchful || run->view.overlay ||
        search->near_costs.indexing != INDEX_DENSE)
        return wend_general_begin(search);
    run->advance = advance_on_edges;
    run->retrace = retrace_on_graph;
    return wend_best_first_begin(search, &search->near_costs, search->estimate.grain, 0);
}
