// Hub labels over the corners (Cohen, Halperin, Kaplan and Zwick 2002). Each corner lists a few
// *hubs* with its distance to each, such that any two corners share one that lies on a cheapest way
// between them.
//
// Each hub has a tree of the corners that list it, and the labels follow from the trees.
#ifndef WEND_INDEX_LABELS_LABELS_H
#define WEND_INDEX_LABELS_LABELS_H

#include "index/labels/corners.h"

/// A key has a length in its high bits and a hub's number in its low bits.
enum { HUB_BITS = 22, HUB_MASK = (1 << HUB_BITS) - 1 };

#define MAX_LABEL_LENGTH (UINT64_MAX >> HUB_BITS)

/// A corner in a hub's tree. Parents come first, and a path's branches mostly lie side by side.
typedef struct wend_tree_branch {
    /// Twice the corner, plus 1 if the canonical path leads from the parent to it, and not the
    /// reverse.
    uint32_t corner;
    uint32_t parent; ///< The hub is its own parent.
} wend_tree_branch;

/// The part of a corner's label that matters to a path that arrives in one direction. A cheapest
/// path never turns back, so that is about half of it.
typedef struct wend_key_range {
    uint32_t begin, end;
} wend_key_range;

typedef struct wend_labels {
    uint32_t corner_count, arrival_count;
    uint32_t count;         ///< The number of keys, which is also the number of branches.
    wend_key_range *ranges; ///< For each corner, one for each arrival.
    uint64_t *keys;         ///< A corner's keys are grouped by the first step toward their hubs.

    // On a grid.
    wend_corner_set corners;
    wend_tree_branch *branches; ///< The trees, stored one after another.
    uint32_t *key_branches;

    // On a navigation mesh. See navmesh/mesh_labels.h.
    uint32_t *next_keys;     ///< A hub's key for itself names itself.
    uint32_t *block_corners; ///< The corner of the first key in each block.
    uint32_t block_count;
} wend_labels;

enum { BYTES_A_LABEL = sizeof(wend_tree_branch) + sizeof(uint64_t) + sizeof(uint32_t) };
enum { RANGE_BYTES_A_CORNER = ARRIVAL_COUNT * sizeof(wend_key_range) };

/// Works out a grid's keys from the branches. Returns WEND_ERROR_FORMAT if those are not trees, or
/// are too long.
wend_status wend_labels_complete(wend_labels *labels, wend_memory *memory);

void wend_labels_release(wend_labels *labels, wend_memory *memory);

static inline uint64_t label_key(uint64_t length, uint32_t hub) {
    return length << HUB_BITS | hub;
}

static inline const wend_key_range *labels_range(const wend_labels *labels,
                                                 const wend_reachable_subgoal *seen) {
    return &labels->ranges[seen->corner * labels->arrival_count + seen->arrival];
}

#endif
