// Bakes hub labels. It builds a subgoal graph of the corners (Uras, Koenig and Hernández 2013), and
// then a pruned shortest-path tree from each corner in turn (Akiba, Iwata and Yoshida 2013). The
// corners are ordered by how many sampled paths they cover (Delling, Goldberg, Pajor and Werneck
// 2014).
#ifndef WEND_INDEX_BUILD_LABELS_BUILD_H
#define WEND_INDEX_BUILD_LABELS_BUILD_H

#include "index/index.h"
#include "search/method/navmesh_sight.h"

struct wend_lane;

/// A canonical path or a line between two corners, as seen from one.
typedef struct wend_edge {
    uint64_t length;
    /// Twice the other corner's number, plus 1 if the canonical path leads to that corner, and not
    /// only from it; or on a navigation mesh, plus the wedge of that corner that the line lies in.
    uint32_t to;
    uint32_t wedge; ///< On a navigation mesh: the one of this corner.
} wend_edge;

/// A corner in a tree. A tree is stored in preorder: each node comes before its descendants, which
/// are contiguous.
typedef struct wend_tree_node {
    uint64_t length;
    uint32_t corner; ///< As in a wend_tree_branch.
    uint32_t parent; ///< How many entries before this one the parent is, or 0 for the root.
    uint32_t size;   ///< The number of nodes in its subtree.
    uint32_t live;   ///< Scratch. For ranking, how much of the subtree no hub covers yet.
} wend_tree_node;

typedef struct wend_tree_nodes {
    wend_tree_node *items;
    uint32_t count, capacity;
} wend_tree_nodes;

/// What one lane works with.
typedef struct wend_worker_scratch {
    wend_subgoal_scan subgoal_scan;
    wend_mesh_sight sight;
    wend_ranked bearings;
    wend_list reachable_subgoals; ///< For each of its corners, a count and then the corners seen.
    uint64_t *marks;              ///< A word for each corner, which is all ones between uses.
    wend_tree_nodes grown;        ///< The current tree, in the order that its nodes were reached.
    wend_tree_nodes trees;        ///< The trees of this stage.
    uint32_t read;                ///< How much of either list the stage's finish has taken.
} wend_worker_scratch;

typedef struct wend_partial_label {
    uint64_t *keys;
    uint32_t count, capacity;
} wend_partial_label;

typedef struct wend_hubs {
    uint32_t count;                         ///< The number of corners.
    uint32_t bytes_a_label, bytes_a_corner; ///< In the finished index.
    const wend_baked_mesh *mesh;            ///< NULL on a grid.
    /// JPS stop tables in which a scan stops at every jump point, whatever its direction of
    /// arrival.
    wend_jump_rows rows;
    wend_sweep_rows sweeps; ///< The sweep rows that are built from `rows`.
    uint32_t *first;        ///< Each corner's first edge.
    wend_edge *edges;
    uint32_t edge_capacity, max_degree;
    uint64_t shortest_edge; ///< No edge is shorter.

    uint32_t *order;
    /// How many corners of `order` have their final rank, and how many have their trees.
    uint32_t ranked, planted;
    wend_tree_nodes samples;
    uint32_t sampled; ///< Trees in this round.

    wend_partial_label *partial_labels; ///< Each corner's label so far.
    wend_tree_branch *branches;
    uint32_t branch_count, branch_capacity;
} wend_hubs;

/// These find the corners and set the stage that joins them, which ends in wend_hubs_begin_round().
wend_status wend_hubs_begin_grid(wend_baker *baker);
wend_status wend_hubs_begin_navmesh(wend_baker *baker);

/// Takes the memory for so many corners, or returns WEND_ERROR_LIMIT if they cannot fit.
wend_status wend_hubs_reserve(wend_baker *baker, uint32_t count);

/// The same for the edges, given how many each corner that the lanes have listed makes.
wend_status wend_hubs_reserve_edges(wend_baker *baker, uint32_t each);

void wend_hubs_release(wend_baker *baker);
wend_status wend_hubs_begin_round(wend_baker *baker);

/// Adds one tree to the lane's trees: the cheapest paths from the corner `root` that no label
/// covers yet.
wend_status wend_hubs_grow(const wend_hubs *hubs, struct wend_lane *lane, uint32_t root);

/// Ranks up to `quota` more corners, by the samples.
bool wend_hubs_rank(wend_hubs *hubs, uint32_t quota, wend_memory *memory);

#endif
