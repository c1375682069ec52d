// A map's links, and a graph's edges, stored with the places that they join.
#ifndef WEND_MAP_LINK_TABLE_H
#define WEND_MAP_LINK_TABLE_H

#include "base/pool.h"
#include "base/table.h"
#include "map/chunking.h"
#include "map/map_ops.h"
#include "wend/link.h"

/// On a map with cells, the ends of a short link are at most this far apart along each axis.
enum { MAX_SHORT_LINK = 16 };

typedef struct wend_link {
    uint32_t ends[2]; ///< Endpoints: from and to.
    double cost;
    uint32_t long_rank; ///< If the link is long, its index in the link table's `long_links`.
    int32_t hurdle;     ///< A jump among floors goes this many places above its higher end.
    wend_kind kind;
    uint8_t width;
    uint8_t owner;  ///< Unless it is 0, only movers with this `link_owner` can take the link.
    bool is_barred; ///< It has an owner, and passes through an obstacle.
    bool is_wanted; ///< Scratch, for one that has an owner.
    bool one_way, enabled, is_edge;
    bool is_long; ///< On a map without cells, every link that is not an edge is long.
} wend_link;

/// A link, as seen from one end.
typedef struct wend_half_edge {
    wend_fixed_cost fixed_cost; ///< The cost before the mover's factor for its kind is applied.
    uint32_t to;                ///< The endpoint at the other end.
    uint32_t link;
} wend_half_edge;

/// A place that has links, or any node of a graph.
typedef struct wend_endpoint {
    /// First those that can be taken from here, then the rest. Their order depends on what they
    /// are, and not on when they were added.
    wend_half_edge *half_edges;
    uint32_t outward, count, capacity;
    wend_coord coord;
} wend_endpoint;

typedef struct wend_link_table {
    wend_pool links, endpoints;
    wend_table by_coord;  ///< One more than each endpoint's slot. A graph's nodes need no table.
    wend_list long_links; ///< Their slots, in an order that must not show in any result.
    wend_table long_ends; ///< By the hash of a square of cells: how many long links end there.
    uint32_t one_way_count;
    uint32_t free_count; ///< How many links cost exactly 0.
    uint32_t max_degree; ///< No endpoint has ever had more half edges.
    /// On a map with cells, the endpoints of each chunk form a linked list.
    wend_chunking chunking;
    wend_table by_chunk;     ///< One more than the slot of a chunk's first endpoint.
    uint32_t *next_in_chunk; ///< By endpoint; NO_SLOT after the last.
    uint32_t next_capacity;
    bool of_nodes;
} wend_link_table;

void wend_link_table_init(wend_link_table *link_table, const wend_map_ops *ops, wend_coord size);
void wend_link_table_release(wend_link_table *link_table, wend_memory *memory);

/// Returns the new link's slot, or NO_SLOT for a lack of memory. The link's ends are filled in.
uint32_t wend_link_table_add(wend_link_table *link_table, wend_memory *memory, wend_coord from,
                             wend_coord to, wend_link link);

void wend_link_table_remove(wend_link_table *link_table, wend_memory *memory, uint32_t slot);

/// Gives a link a new cost and state.
void wend_link_table_change(wend_link_table *link_table, uint32_t slot, double cost, bool enabled);

/// Frees an endpoint that has no links.
void wend_link_table_drop_endpoint(wend_link_table *link_table, wend_memory *memory, uint32_t slot);

/// The endpoint at a place that is on the map, or NULL.
const wend_endpoint *wend_link_table_find(const wend_link_table *link_table, wend_coord coord);

/// Returns false only if no long link ends in a box of a map with cells. It returns true without
/// checking if reading all the long links would be quicker.
bool wend_link_table_may_have_long_end(const wend_link_table *link_table, wend_coord_box box);

/// The slot of the first endpoint in the chunk that holds `coord`, or NO_SLOT.
uint32_t wend_link_table_first_in_chunk(const wend_link_table *link_table, wend_coord coord);

static inline uint32_t link_table_next_in_chunk(const wend_link_table *link_table, uint32_t slot) {
    return link_table->of_nodes ? NO_SLOT : link_table->next_in_chunk[slot];
}

static inline wend_link *link_table_link(const wend_link_table *link_table, uint32_t slot) {
    return (wend_link *)link_table->links.items + slot;
}

static inline wend_endpoint *link_table_endpoint(const wend_link_table *link_table, uint32_t slot) {
    return (wend_endpoint *)link_table->endpoints.items + slot;
}

static inline uint32_t hash_coord(wend_coord coord, uint32_t coarseness) {
    uint32_t hash = hash_in((uint32_t)coord.x >> coarseness, (uint32_t)coord.y >> coarseness);
    return hash_in(hash, (uint32_t)coord.z >> coarseness);
}

// The edits of <wend/link.h>, for the rest of the core.

wend_status wend_links_add(wend_map *map, wend_place from, wend_place to, double cost,
                           const wend_link_options *options, bool is_edge, wend_id *id);
void wend_links_remove(wend_map *map, uint32_t slot);
void wend_links_clear(wend_map *map);

#endif
