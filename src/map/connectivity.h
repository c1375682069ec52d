// A mover's regions on any map but a plain square grid, which has map/grid/regions.h.
#ifndef WEND_MAP_CONNECTIVITY_H
#define WEND_MAP_CONNECTIVITY_H

#include "base/components.h"
#include "map/world.h"

typedef void wend_visit_unit(wend_components *components, uint32_t unit);

/// How a mover's places make up units: each alone, or those that are connected within a brick. A
/// unit's number is the node of one of its places. The components' context is the mover.
typedef struct wend_units {
    int32_t grain; ///< The side of the aligned cubes that no unit reaches out of.
    bool sparse;
    /// NO_NODE if the mover cannot be at this site, which is on the map.
    uint32_t (*unit_at)(const wend_mover *mover, wend_site site);
    wend_list_neighbors *list_neighbors;
    /// Visits at least the units in `block`, or all if that is NULL.
    void (*visit)(wend_components *components, const wend_block *block, wend_visit_unit *visit);
} wend_units;

/// Places whose steps may have changed.
typedef struct wend_dirt {
    wend_block block;
    bool links_too; ///< They may have opened or closed, which matters to their links' other ends.
} wend_dirt;

typedef struct wend_connectivity {
    const wend_units *units; ///< NULL while the mover does without.
    wend_components components;
    wend_dirt *dirt;
    uint32_t dirt_count, dirt_capacity;
} wend_connectivity;

void wend_connectivity_release(wend_mover *mover);
void wend_connectivity_rebuild(wend_mover *mover);

/// Notes a change of the cells in `block`, or of a link, for the next repair.
void wend_connectivity_follow(wend_mover *mover, wend_block block);
void wend_connectivity_follow_link(wend_mover *mover, wend_site from, wend_site to, bool opened);

void wend_connectivity_repair(wend_mover *mover);

// For units that are single places.

uint32_t wend_place_unit_at(const wend_mover *mover, wend_site site);
void wend_place_list_neighbors(wend_components *components, uint32_t unit);
void wend_place_visit(wend_components *components, const wend_block *block, wend_visit_unit *visit);

#endif
