// Waypoint graphs: nodes joined by edges. A node is a place whose x is its slot and whose y counts
// the nodes that had that slot before, so the first ones added are wend_xy(0, 0), wend_xy(1, 0) and
// so on. A removed node is off the map permanently.
//
// <wend/link.h> removes edges, disables them and changes their costs, and wend_mover_snap() finds
// the nearest node. Nodes have user data, but no terrain or extra cost. wend_map_error() explains
// failures.
//
// A path lists every node, and each step names its edge. Loops and parallel edges are allowed.
// Movers differ only in what they pay for each kind of edge.
//
// While every node has a position, the search is A*: it multiplies the straight distance by the
// least cost for a unit of length of any edge that the mover may use. So one edge that is far
// cheaper than its length weakens it on the whole graph, even while it is disabled. Add such a
// shortcut with wend_link_add(), since links are handled one by one.
//
// Snapping a position uses a spatial index, but wend_map_within() reads every node. Changing or
// removing the edge with the least cost for its length reads every edge. The search takes a slower,
// general form for a mover with a kind's factor other than 1, for a link that is a shortcut, for a
// `weight`, and past 4 million nodes.
#ifndef WEND_GRAPH_H
#define WEND_GRAPH_H

#include "wend/link.h"

#ifdef __cplusplus
extern "C" {
#endif

#define WEND_GRAPH_MAX_NODES 268435456

typedef struct wend_graph_options {
    /// Nodes already have world positions, so only `axes` and `flip_rows` are used, for compass
    /// directions.
    wend_frame frame;
    /// These two are as in wend_grid_options.
    wend_allocator allocator;
    wend_error *error;
    uint64_t reserved[8];
} wend_graph_options;

/// Creates a graph with no nodes, to be freed with wend_map_destroy(). Returns NULL for a bad
/// option or a lack of memory.
WEND_API wend_map *wend_graph_create(const wend_graph_options *options);

/// Adds a node, and sets `node` unless that is NULL. `name` is copied, and must be unique. It and
/// `position` may be NULL; searches have a heuristic only while every node has a position.
/// Returns WEND_OK, WEND_ERROR_ARGUMENT, WEND_ERROR_LIMIT or WEND_ERROR_MEMORY.
/// @optional name, position, node
WEND_API wend_status wend_graph_add_node(wend_map *map, const char *name, const wend_vec *position,
                                         wend_place *node);

/// Removes a node with all its edges and links. Returns WEND_OK or WEND_ERROR_OFF_MAP.
WEND_API wend_status wend_graph_remove_node(wend_map *map, wend_place node);

/// Blocks a node for every mover, or opens it again. Returns WEND_OK or WEND_ERROR_OFF_MAP.
WEND_API wend_status wend_graph_set_node_enabled(wend_map *map, wend_place node, bool enabled);

/// As wend_link_add(), but paths report it as an ordinary step.
WEND_API wend_status wend_graph_add_edge(wend_map *map, wend_place from, wend_place to, double cost,
                                         const wend_link_options *options, wend_id *id);

/// Finds a node by its name. Returns WEND_OK, or WEND_ERROR_NOT_FOUND.
WEND_API wend_status wend_graph_find_node(const wend_map *map, const char *name, wend_place *node);

/// A node's name, which lasts as long as the node. NULL if it has none or is off the map.
/// @optional result
WEND_API const char *wend_graph_node_name(const wend_map *map, wend_place node);

/// Lists the nodes by slot. Writes at most `capacity` of them (`nodes` may be NULL if that is 0),
/// and returns how many there are.
WEND_API int32_t wend_graph_nodes(const wend_map *map, wend_place *nodes, int32_t capacity);

#ifdef __cplusplus
}
#endif

#endif
