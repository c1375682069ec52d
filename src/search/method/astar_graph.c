// A* on a graph: supplies a node's edges and links to the best-first loop.
#include "search/kernel/best_first.h"

typedef struct edges_context {
    const wend_endpoint *endpoints;
    const wend_waypoint *nodes; ///< NULL unless some are disabled.
    const wend_vec *positions;
    const wend_heuristic_state *heuristic;
    const wend_mover *picky; ///< NULL unless the mover prices kinds or is too big for some edges.
    wend_vec goal;
} edges_context;

WEND_INLINE wend_fixed_cost steer_node(const wend_alt *alt, uint32_t node) {
    return alt_at_slot(alt, landmarks_id_slot(&alt->index->landmarks, node));
}

WEND_INLINE void expand_node(wend_frontier *frontier, const wend_open_entry *entry,
                             const edges_context *graph, wend_method method, bool guided) {
    const wend_endpoint *endpoint = &graph->endpoints[entry->node];
    for (uint32_t i = 0, count = endpoint->outward; i < count; i++) {
        const wend_half_edge *half_edge = &endpoint->half_edges[i];
        wend_fixed_cost g = add_fixed_costs(entry->g, half_edge->fixed_cost);
        if (WEND_RARELY(graph->picky)) {
            const wend_link *link =
                link_table_link(&graph->picky->map->link_table, half_edge->link);
            double factor = mover_link_factor(graph->picky, link);
            if (factor == WEND_IMPASSABLE)
                continue;
            g = add_fixed_costs(entry->g, fixed_cost_of(link->cost * factor));
        }
        if (g >= node_costs_get(&frontier->costs, INDEX_DENSE, half_edge->to) ||
            (WEND_RARELY(graph->nodes) && graph->nodes[half_edge->to].disabled))
            continue;
        wend_fixed_cost h = 0;
        if (method == WEND_METHOD_LANDMARKS)
            h = at_least_parent(entry, g, steer_node(&graph->heuristic->alt, half_edge->to));
        else if (guided)
            h = at_least_parent(
                entry, g,
                heuristic_by_rate(
                    graph->heuristic,
                    vec_length(vec_minus(graph->positions[half_edge->to], graph->goal))));
        WEND_PREFETCH(graph->endpoints[half_edge->to].half_edges);
        node_costs_set(&frontier->costs, INDEX_DENSE, half_edge->to, g);
        frontier_open(frontier, half_edge->to, g, h, 0);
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

static wend_status step_on_edges(wend_kernel *kernel) {
    const wend_graph *graph = &kernel->map->graph;
    const edges_context context = {
        .endpoints = kernel->map->link_table.endpoints.items,
        .nodes = graph->disabled ? graph->nodes : NULL,
        .positions = graph->positions,
        .picky = is_picky(kernel->spec.view.mover) ? kernel->spec.view.mover : NULL,
        .heuristic = &kernel->heuristic,
        .goal = graph->positions[kernel->heuristic.targets[0].coord.x]};
    const wend_loop_traits traits = {.max_successors = most_arcs(kernel->spec.view.mover),
                                     .indexing = INDEX_DENSE,
                                     .trail = true};
    if (kernel->heuristic.alt.index)
        return best_first(kernel, traits, expand_steered_node, &context);
    if (kernel->heuristic.metric == METRIC_NONE)
        return best_first(kernel, traits, expand_blind, &context);
    return best_first(kernel, traits, expand_guided, &context);
}

/// Does as wend_retrace_arcs() for a mover that takes every edge at its own cost, and looks at no
/// edge that is not on the path.
static wend_status retrace_edges(wend_kernel *kernel, wend_trail_mark end) {
    const wend_link_table *link_table = &kernel->map->link_table;
    uint32_t to = end.node;
    for (uint32_t at = end.from; at != TRAIL_START; at = kernel->trail[at].from) {
        const wend_endpoint *endpoint = link_table_endpoint(link_table, kernel->trail[at].node);
        wend_half_edge best = {.fixed_cost = UINT64_MAX};
        for (const wend_half_edge *half_edge = endpoint->half_edges;
             half_edge < endpoint->half_edges + endpoint->outward; half_edge++)
            best =
                half_edge->to == to && half_edge->fixed_cost < best.fixed_cost ? *half_edge : best;
        const wend_link *link = link_table_link(link_table, best.link);
        const wend_arc arc = {.cost = link->cost, .link = best.link + 1, .kind = link->kind};
        if (!wend_route_prepend(&kernel->route, kernel->memory, kernel->map, endpoint->coord, &arc))
            return WEND_ERROR_MEMORY;
        to = kernel->trail[at].node;
    }
    return WEND_OK;
}

static wend_status retrace_on_graph(wend_kernel *kernel, wend_trail_mark end) {
    return kernel->run.edited || is_picky(kernel->spec.view.mover) ? wend_retrace_arcs(kernel, end)
                                                                   : retrace_edges(kernel, end);
}

static bool edges_apply(const wend_kernel *kernel) {
    const wend_run_spec *spec = &kernel->spec;
    return map_is(kernel->map, WEND_MAP_GRAPH) && spec->way == WAY_OUT && !spec->visit &&
           !spec->view.overlay && kernel->heuristic.simple &&
           !kernel->heuristic.alt.has_shortcuts && wend_best_first_indexing(kernel) == INDEX_DENSE;
}

static wend_status begin_on_edges(wend_kernel *kernel) {
    kernel->run.uses_trail = true;
    return wend_best_first_begin(kernel, INDEX_DENSE, kernel->heuristic.bucket_width, 0);
}

/// The loop reads landmarks without asking whether a node has them.
static bool edges_survive(const wend_kernel *kernel) {
    const wend_index *index = kernel->heuristic.alt.index;
    return !index || index->snapshot.cheapened == 0;
}

const wend_method_ops *wend_astar_graph_method(void) {
    static const wend_method_ops ops = {.id = WEND_METHOD_ASTAR,
                                        .nodes_a_listing = 8,
                                        .applies = edges_apply,
                                        .begin = begin_on_edges,
                                        .step = step_on_edges,
                                        .follow_edit = wend_reopen_edited,
                                        .survives = edges_survive,
                                        .retrace = retrace_on_graph};
    return &ops;
}
