// A graph's nodes. Each is also the endpoint with the same slot in the map's link table.
#ifndef WEND_MAP_GRAPH_GRAPH_H
#define WEND_MAP_GRAPH_GRAPH_H

#include "base/table.h"
#include "map/census.h"
#include "map/geometry.h"
#include "map/graph/point_tree.h"
#include "map/nearest.h"

typedef struct wend_waypoint {
    char *name;
    uint32_t data;
    bool disabled;
} wend_waypoint;

/// The least cost for each unit of length among the edges of one kind, enabled or disabled.
typedef struct wend_slope {
    double least;
    uint32_t count; ///< How many edges have it. With 0 there are no edges, or it is stale.
    bool stale;     ///< Those edges are gone, and the next least is not known yet.
} wend_slope;

typedef struct wend_graph {
    wend_waypoint *nodes;
    wend_vec *positions;
    uint32_t node_capacity, position_capacity;
    wend_table names; ///< One more than each named node's slot.
    wend_point_tree tree;
    uint32_t unplaced, disabled; ///< Counts of nodes.

    wend_slope *slopes; ///< By kind.
    bool any_stale;
    uint32_t edges_by_size[64]; ///< How many edges' fixed costs have each highest bit.
} wend_graph;

/// If the link is an edge, adds it to the counts of slopes and sizes, or removes it from them.
void wend_graph_count_edge(wend_map *map, uint32_t slot, bool in);

/// Recomputes the slopes that are stale. Returns whether there were any.
bool wend_graph_settle(wend_map *map);

/// The least slope once each kind has its factor, or 0 unless every node has a position.
double wend_graph_slope(const wend_graph *graph, const double *factors);

/// Its `nearest` operation.
void wend_graph_nearest(const wend_map *map, wend_nearest *nearest);

#endif
