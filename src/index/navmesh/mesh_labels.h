// Hub labels over the corners of a navigation mesh. A corner's keys for the hubs in its first wedge
// come first, then its key for itself, and then those for its second wedge. The trees are not kept:
// each key names the next one on the way to its hub.
#ifndef WEND_INDEX_NAVMESH_MESH_LABELS_H
#define WEND_INDEX_NAVMESH_MESH_LABELS_H

#include "index/navmesh/baked_mesh.h"

enum { KEYS_A_BLOCK = 16 };

/// `block_corners` is rounded up to a byte.
enum { BYTES_A_MESH_LABEL = sizeof(uint64_t) + sizeof(uint32_t) + 1 };

/// Makes the labels of the hubs' trees, in which the low bit of a branch's corner is the wedge that
/// its parent lies in. Returns WEND_ERROR_FORMAT if a path is too long.
wend_status wend_mesh_labels_make(wend_labels *labels, const wend_baked_mesh *mesh,
                                  const wend_tree_branch *branches, wend_memory *memory);

/// Works out the rest from `ranges`, `keys` and `next_keys`. Returns WEND_ERROR_FORMAT if a lookup
/// could leave them, or go round in a circle.
wend_status wend_mesh_labels_complete(wend_labels *labels, wend_memory *memory);

/// The corner in whose label a key is.
static inline uint32_t mesh_labels_corner(const wend_labels *labels, uint32_t key) {
    uint32_t corner = labels->block_corners[key / KEYS_A_BLOCK];
    while (labels->ranges[WEDGE_COUNT * corner + 1].end <= key)
        corner++;
    return corner;
}

#endif
