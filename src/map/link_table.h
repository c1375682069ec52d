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
    uint32_t ends[2]; ///< Anchors: from and to.
    double cost;
    uint32_t long_rank; ///< Where the network's list of long links has it, if it is long.
    wend_kind kind;
    uint8_t width;
    bool one_way, enabled, is_edge;
    bool is_long; ///< On a map without cells, every link that is not an edge is long.
} wend_link;

/// A link, as seen from one end.
typedef struct wend_half {
    wend_ticks ticks; ///< Before a mover prices its kind.
    uint32_t to;      ///< The anchor at the other end.
    uint32_t link;
} wend_half;

/// A place that has links, or any node of a graph.
typedef struct wend_anchor {
    /// First those that can be taken from here, then the rest. Their order depends on what they
    /// are, and not on when they were added.
    wend_half *halves;
    uint32_t outward, count, capacity;
    wend_site site;
} wend_anchor;

typedef struct wend_network {
    wend_pool links, anchors;
    wend_table by_site;   ///< One more than each anchor's slot. A graph's nodes need no table.
    wend_list long_links; ///< Their slots, in an order that must not show in any result.
    wend_table long_ends; ///< By the hash of a square of cells: how many long links end there.
    uint32_t one_way_count;
    uint32_t free_count; ///< How many links cost exactly 0.
    uint32_t max_degree; ///< No anchor has ever had more halves.
    /// On a map with cells, the anchors of each chunk form a linked list.
    wend_chunking chunking;
    wend_table by_chunk;     ///< One more than the slot of a chunk's first anchor.
    uint32_t *next_in_chunk; ///< By anchor; NO_SLOT after the last.
    uint32_t next_capacity;
    bool of_nodes;
} wend_network;

void wend_network_init(wend_network *network, const wend_world *world, wend_site size);
void wend_network_release(wend_network *network, wend_memory *memory);

/// Returns the new link's slot, or NO_SLOT for a lack of memory. The link's ends are filled in.
uint32_t wend_network_add(wend_network *network, wend_memory *memory, wend_site from, wend_site to,
                          wend_link link);

void wend_network_remove(wend_network *network, wend_memory *memory, uint32_t slot);

/// Gives a link a new cost and state.
void wend_network_change(wend_network *network, uint32_t slot, double cost, bool enabled);

/// Frees an anchor that has no links.
void wend_network_drop_anchor(wend_network *network, wend_memory *memory, uint32_t slot);

/// The anchor at a site that is on the map, or NULL.
const wend_anchor *wend_network_find(const wend_network *network, wend_site site);

/// False if no long link ends in a block of a map with cells, and that is quicker to tell than to
/// read them all.
bool wend_network_may_have_long_end(const wend_network *network, wend_block block);

/// The slot of the first anchor in the chunk that holds `site`, or NO_SLOT.
uint32_t wend_network_first_in_chunk(const wend_network *network, wend_site site);

static inline uint32_t network_next_in_chunk(const wend_network *network, uint32_t slot) {
    return network->of_nodes ? NO_SLOT : network->next_in_chunk[slot];
}

static inline wend_link *network_link(const wend_network *network, uint32_t slot) {
    return (wend_link *)network->links.items + slot;
}

static inline wend_anchor *network_anchor(const wend_network *network, uint32_t slot) {
    return (wend_anchor *)network->anchors.items + slot;
}

static inline uint32_t hash_site(wend_site site, uint32_t coarseness) {
    uint32_t hash = hash_in((uint32_t)site.x >> coarseness, (uint32_t)site.y >> coarseness);
    return hash_in(hash, (uint32_t)site.z >> coarseness);
}

// The edits of <wend/link.h>, for the rest of the core.

wend_status wend_links_add(wend_map *map, wend_place from, wend_place to, double cost,
                           const wend_link_options *options, bool is_edge, wend_id *id);
void wend_links_remove(wend_map *map, uint32_t slot);
void wend_links_clear(wend_map *map);

#endif
