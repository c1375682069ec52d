// The upper level of a mover's connectivity: a union-find over the zones that have long links,
// whose sets are regions. A link that opens is one union. It is built again from all long links
// only when one closes between two zones, or the zone at an end of one changes.
#ifndef WEND_MAP_ZONE_GRAPH_H
#define WEND_MAP_ZONE_GRAPH_H

#include "map/link_table.h"

typedef struct wend_zone_node {
    uint32_t label, parent, size;
} wend_zone_node;

/// All zeros is an empty one.
typedef struct wend_zone_graph {
    wend_table by_label; ///< One more than the node of each zone that has an open long link.
    wend_zone_node *nodes;
    uint32_t node_capacity;
    uint32_t unions; ///< How many more zones there are than regions.
    /// By endpoint: the label of the zone that its long links were joined to, or 0 if it was
    /// closed.
    uint32_t *endpoint_zones;
    uint32_t endpoint_capacity;
    wend_list opened; ///< The slots of long links that the next update has to join.
    bool stale;       ///< The next update has to start again.
    uint64_t joins;   ///< How many times a link has been looked at.
} wend_zone_graph;

/// Empties the graph, but keeps the allocated memory.
void wend_zone_graph_clear(wend_zone_graph *graph);
void wend_zone_graph_release(wend_zone_graph *graph, wend_memory *memory);

/// Notes that a zone has split, or has been merged into another.
void wend_zone_graph_note_relabel(wend_zone_graph *graph, uint32_t label);
void wend_zone_graph_note_closed(wend_zone_graph *graph, const wend_link *link);

/// Notes whether an endpoint with long links has opened, closed or changed zone in a repair.
void wend_zone_graph_check_endpoint(wend_mover *mover, uint32_t endpoint);

/// Applies all the changes that were noted. The mover's zones must be up to date.
void wend_zone_graph_update(wend_mover *mover);

/// It uses union by size, so the path to a root has at most logarithmic length.
static inline uint32_t zone_graph_root(const wend_zone_graph *graph, uint32_t node) {
    while (graph->nodes[node].parent != node)
        node = graph->nodes[node].parent;
    return node;
}

/// The zone that stands for the region of `zone`.
static inline uint64_t zone_graph_region(const wend_zone_graph *graph, uint64_t zone) {
    const wend_pair *pair = graph->unions > 0 && zone <= UINT32_MAX
                                ? table_first(&graph->by_label, (uint32_t)zone)
                                : NULL;
    return pair ? graph->nodes[zone_graph_root(graph, pair->value - 1)].label : zone;
}

#endif
