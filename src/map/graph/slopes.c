// What a graph's edges allow its heuristic to assume.
#include "map/map.h"

static void count_slope(wend_map *map, const wend_link *edge, bool in) {
    wend_graph *graph = &map->graph;
    wend_slope *slope = &graph->slopes[edge->kind];
    double length =
        vec_length(vec_minus(graph->positions[edge->ends[0]], graph->positions[edge->ends[1]]));
    if (!(length > 0) || slope->stale)
        return;
    double ratio = edge->cost / length;
    if (in && (slope->count == 0 || ratio < slope->least)) {
        *slope = (wend_slope){.least = ratio};
        map->census.changed = true;
    }
    if (ratio != slope->least)
        return;
    slope->count += in ? 1 : 0U - 1;
    slope->stale = slope->count == 0;
    graph->any_stale |= slope->stale;
}

void wend_graph_count_edge(wend_map *map, uint32_t slot, bool in) {
    const wend_link *link = link_table_link(&map->link_table, slot);
    if (!link->is_edge)
        return;
    map->graph.edges_by_size[highest_bit(fixed_cost_of(link->cost))] += in ? 1 : 0U - 1;
    count_slope(map, link, in);
}

bool wend_graph_settle(wend_map *map) {
    wend_graph *graph = &map->graph;
    if (!graph->any_stale)
        return false;
    graph->any_stale = false;
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++)
        graph->slopes[kind] = (wend_slope){0};
    for (uint32_t slot = 0; slot < map->link_table.links.used; slot++)
        if (pool_holds(&map->link_table.links, slot) &&
            link_table_link(&map->link_table, slot)->is_edge)
            count_slope(map, link_table_link(&map->link_table, slot), true);
    return true;
}

double wend_graph_slope(const wend_graph *graph, const double *factors) {
    double least = HUGE_VAL;
    for (uint32_t kind = 0; kind < KIND_COUNT; kind++)
        if (graph->slopes[kind].count > 0 && factors[kind] != WEND_IMPASSABLE)
            least = fmin(least, graph->slopes[kind].least * factors[kind]);
    return graph->unplaced > 0 || least == HUGE_VAL ? 0 : least;
}
