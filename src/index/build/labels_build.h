// Baking labels: a graph of the corners (Uras, Koenig and Hernández 2013), and on it a pruned tree
// from each corner in turn (Akiba, Iwata and Yoshida 2013). The corners go in order of how many
// sampled paths they cover (Delling, Goldberg, Pajor and Werneck 2014).
#ifndef WEND_INDEX_BUILD_LABELS_BUILD_H
#define WEND_INDEX_BUILD_LABELS_BUILD_H

#include "index/index.h"

struct wend_lane;

/// A canonical path between two corners, as seen from one.
typedef struct wend_edge {
    uint64_t length;
    uint32_t to; ///< Twice the corner, plus 1 if the way leads there, and not only from there.
} wend_edge;

/// A corner in a tree. A tree lists each tree node before those under it, and those side by side.
typedef struct wend_tree_node {
    uint64_t length;
    uint32_t corner; ///< As in a wend_tree_branch.
    uint32_t parent; ///< How far before it that is, and 0 for the root.
    uint32_t size;   ///< Of its subtree.
    uint32_t live;   ///< Scratch. For ranking, how much of that no hub covers yet.
} wend_tree_node;

typedef struct wend_tree_nodes {
    wend_tree_node *items;
    uint32_t count, capacity;
} wend_tree_nodes;

/// What one lane works with.
typedef struct wend_worker_scratch {
    wend_subgoal_scan subgoal_scan;
    wend_list reachable_subgoals; ///< For each of its corners, a count and then the corners seen.
    uint64_t *marks;              ///< A word for each corner, which is all ones between uses.
    wend_tree_nodes grown;        ///< The tree in hand, in the order that it was reached.
    wend_tree_nodes trees;        ///< Those of this stage.
    uint32_t read;                ///< How much of either list the stage's finish has taken.
} wend_worker_scratch;

typedef struct wend_partial_label {
    uint64_t *keys;
    uint32_t count, capacity;
} wend_partial_label;

typedef struct wend_hubs {
    uint32_t count;         ///< Of corners.
    wend_jump_rows rows;    ///< Timid ones.
    wend_sweep_rows sweeps; ///< Those of `rows`.
    uint32_t *first;        ///< Each corner's first edge.
    wend_edge *edges;
    uint32_t edge_capacity, max_degree;

    uint32_t *order;
    uint32_t ranked, planted; ///< How many of it are in their final places, and have their trees.
    wend_tree_nodes samples;
    uint32_t sampled; ///< Trees in this round.

    wend_partial_label *partial_labels; ///< Each corner's label so far.
    wend_tree_branch *branches;
    uint32_t branch_count, branch_capacity;
} wend_hubs;

/// Sets the first stage.
wend_status wend_hubs_begin(wend_baker *baker);
void wend_hubs_release(wend_baker *baker);

/// Sets the stage that joins the corners, which ends in wend_hubs_begin_round().
wend_status wend_hubs_begin_graph(wend_baker *baker);
wend_status wend_hubs_begin_round(wend_baker *baker);

/// Adds to the lane's trees that of the cheapest ways from a corner that no label gives yet.
wend_status wend_hubs_grow(const wend_hubs *hubs, struct wend_lane *lane, uint32_t root);

/// Ranks up to `quota` more corners, by the samples.
bool wend_hubs_rank(wend_hubs *hubs, uint32_t quota, wend_memory *memory);

#endif
