// A map's links, and a graph's edges, stored with the places that they join.
#ifndef WEND_MAP_NETWORK_H
#define WEND_MAP_NETWORK_H

#include "base/pool.h"
#include "base/table.h"
#include "map/world.h"
#include "wend/link.h"

typedef struct wend_link {
    uint32_t ends[2]; ///< Anchors: from and to.
    double cost;
    uint32_t rank; ///< Where the network's list of shortcuts has it, unless it is an edge.
    wend_kind kind;
    uint8_t width;
    bool one_way, enabled, is_edge;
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
    wend_table by_site;  ///< One more than each anchor's slot. A graph's nodes need no table.
    wend_list shortcuts; ///< The links that are not edges.
    uint32_t one_way_count;
    uint32_t free_count; ///< How many links cost exactly 0.
    uint32_t max_degree; ///< No anchor has ever had more halves.
    /// The anchors of a volume are hashed by their brick, so that a brick's can be listed.
    uint32_t coarseness;
    bool of_nodes;
} wend_network;

void wend_network_init(wend_network *network, wend_map_type type);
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
