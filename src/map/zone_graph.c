// Joins a mover's zones into regions by the long links that it can use, and decides which edits
// make that necessary again.
#include "map/mover.h"

void wend_zone_graph_clear(wend_zone_graph *graph) {
    wend_table_clear(&graph->by_label);
    graph->unions = graph->opened.count = 0;
    graph->stale = false;
}

void wend_zone_graph_release(wend_zone_graph *graph, wend_memory *memory) {
    wend_table_release(&graph->by_label, memory);
    RELEASE(memory, graph->nodes, graph->node_capacity);
    RELEASE(memory, graph->endpoint_zones, graph->endpoint_capacity);
    list_release(&graph->opened, memory);
}

void wend_zone_graph_note_relabel(wend_zone_graph *graph, uint32_t label) {
    graph->stale |= table_first(&graph->by_label, label) != NULL;
}

static uint32_t joined_zone(const wend_zone_graph *graph, uint32_t endpoint) {
    return endpoint < graph->endpoint_capacity ? graph->endpoint_zones[endpoint] : 0;
}

void wend_zone_graph_note_closed(wend_zone_graph *graph, const wend_link *link) {
    const uint32_t from = joined_zone(graph, link->ends[0]);
    const uint32_t to = joined_zone(graph, link->ends[1]);
    graph->stale |= from && to && from != to;
}

/// 0 if the endpoint's place is closed.
static uint32_t zone_of_endpoint(const wend_mover *mover, uint32_t endpoint) {
    const uint32_t piece = wend_connectivity_piece_at(
        mover, link_table_endpoint(&mover->map->link_table, endpoint)->coord);
    return piece == NO_PIECE ? 0 : mover->connectivity.zones.labels[piece];
}

void wend_zone_graph_check_endpoint(wend_mover *mover, uint32_t endpoint) {
    wend_zone_graph *graph = &mover->connectivity.regions;
    const wend_link_table *link_table = &mover->map->link_table;
    const wend_endpoint *record = link_table_endpoint(link_table, endpoint);
    if (graph->stale || joined_zone(graph, endpoint) == zone_of_endpoint(mover, endpoint))
        return;
    for (uint32_t i = 0; i < record->count; i++) {
        const uint32_t slot = record->half_edges[i].link;
        const wend_link *link = link_table_link(link_table, slot);
        // The usual edit opens one link, which the update joins in any case.
        const bool waits = graph->opened.count == 1 && graph->opened.items[0] == slot;
        graph->stale |= link->is_long && !waits && mover_can_use(mover, link);
    }
}

/// The root of a zone's set. Room for a new node must have been reserved.
static uint32_t find_zone_set(wend_zone_graph *graph, uint32_t label) {
    const wend_pair *pair = table_first(&graph->by_label, label);
    if (pair)
        return zone_graph_root(graph, pair->value - 1);
    const uint32_t node = graph->by_label.count;
    graph->nodes[node] = (wend_zone_node){label, node, 1};
    wend_table_add(&graph->by_label, label, node + 1);
    return node;
}

/// Returns false for a lack of memory.
static bool join_zones(wend_mover *mover, const wend_link *link) {
    wend_zone_graph *graph = &mover->connectivity.regions;
    wend_memory *memory = &mover->map->memory;
    graph->joins++;
    if (!link->is_long || !mover_can_use(mover, link))
        return true;
    if (!RESERVE(memory, graph->endpoint_zones, graph->endpoint_capacity,
                 max_uint(link->ends[0], link->ends[1]) + 1) ||
        !RESERVE(memory, graph->nodes, graph->node_capacity, graph->by_label.count + 2) ||
        !wend_table_reserve(&graph->by_label, memory, 2))
        return false;
    const uint32_t from = graph->endpoint_zones[link->ends[0]] =
        zone_of_endpoint(mover, link->ends[0]);
    const uint32_t to = graph->endpoint_zones[link->ends[1]] =
        zone_of_endpoint(mover, link->ends[1]);
    if (!from || !to)
        return true;
    const uint32_t a = find_zone_set(graph, from);
    const uint32_t b = find_zone_set(graph, to);
    if (a == b)
        return true;
    const uint32_t larger = graph->nodes[a].size >= graph->nodes[b].size ? a : b;
    const uint32_t smaller = larger == a ? b : a;
    graph->nodes[smaller].parent = larger;
    graph->nodes[larger].size += graph->nodes[smaller].size;
    graph->unions++;
    return true;
}

void wend_zone_graph_update(wend_mover *mover) {
    wend_zone_graph *graph = &mover->connectivity.regions;
    const wend_link_table *link_table = &mover->map->link_table;
    const wend_list links = graph->stale ? link_table->long_links : graph->opened;
    bool *failed = &mover->connectivity.zones.failed;
    if (graph->stale)
        wend_zone_graph_clear(graph);
    // A link that opened may have been removed later in the same run of edits.
    for (uint32_t i = 0; i < links.count && !*failed; i++)
        if (pool_holds(&link_table->links, links.items[i]))
            *failed = !join_zones(mover, link_table_link(link_table, links.items[i]));
    graph->opened.count = 0;
}
