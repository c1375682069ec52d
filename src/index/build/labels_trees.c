// Grows one pruned tree: supplies a corner's edges to the best-first loop, unless the labels so far
// already give its cost.
#include "index/build/baker.h"

/// Stands for a hub that the root's label lacks. Adding a length to it cannot wrap round.
#define UNMARKED (UINT64_MAX / 2)

/// More than rounding the edges can make two paths of one length differ by.
enum { ROUNDING_MARGIN = 256 };

typedef struct growth {
    const wend_hubs *hubs;
    const uint64_t *marks; ///< The root's length to each hub.
    wend_tree_nodes *grown;
} growth;

WEND_INLINE bool is_covered(const growth *tree, uint32_t corner, uint64_t length) {
    const wend_partial_label *partial_label = &tree->hubs->partial_labels[corner];
    // The most recent hubs are the nearest, so they are the most likely to cover this path.
    for (size_t i = partial_label->count; i-- > 0;) {
        const uint64_t key = partial_label->keys[i];
        if ((tree->marks[key & HUB_MASK] & UNMARKED) + (key >> HUB_BITS) <= length)
            return true;
    }
    return false;
}

/// Adds a corner to the tree, unless it is covered.
WEND_INLINE bool joins_tree(const growth *tree, wend_frontier *frontier,
                            const wend_open_entry *entry) {
    if (entry->g > 0 && is_covered(tree, entry->node, entry->g))
        return false;
    frontier->from = tree->grown->count++;
    tree->grown->items[frontier->from] =
        (wend_tree_node){entry->g, 2 * entry->node + entry->hint, entry->from, 1, 0};
    return true;
}

WEND_INLINE void expand_corner(wend_frontier *frontier, const wend_open_entry *entry,
                               const void *context) {
    const growth *tree = context;
    const wend_hubs *hubs = tree->hubs;
    if (!joins_tree(tree, frontier, entry))
        return;
    const wend_edge *end = hubs->edges + hubs->first[entry->node + 1];
    for (const wend_edge *edge = hubs->edges + hubs->first[entry->node]; edge < end; edge++) {
        const wend_fixed_cost g = entry->g + edge->length;
        if (g < node_costs_lower(&frontier->costs, INDEX_DENSE, edge->to / 2, g)) {
            WEND_PREFETCH(&hubs->partial_labels[edge->to / 2]);
            frontier_open(frontier, edge->to / 2, g, 0, edge->to % 2);
        }
    }
}

/// Whether a path that heads along `way` in a wedge bends round its corner by going on along `out`.
/// Paths that are nearly straight count, since rounding may prefer them to the taut ones.
WEND_INLINE bool is_nearly_taut(wend_coord2 way, uint32_t wedge, wend_coord2 out) {
    const int64_t turn = plane_cross(way, out);
    const int64_t away = wedge ? -turn : turn;
    return (away <= 0) | (away <= plane_dot(way, out) / 128);
}

/// On a navigation mesh, only taut paths are worth a label. One that is not taut still shows that
/// the longer ones to its end are not shortest, so it lowers the cost but opens nothing.
WEND_INLINE void expand_mesh_corner(wend_frontier *frontier, const wend_open_entry *entry,
                                    const void *context) {
    const growth *tree = context;
    const wend_hubs *hubs = tree->hubs;
    if (!joins_tree(tree, frontier, entry))
        return;
    const wend_baked_corner *corners = hubs->mesh->corners;
    const bool is_root = entry->g == 0;
    const bool turns_freely = is_root || corner_ends_slit(&corners[entry->node]);
    const wend_coord2 at = corners[entry->node].at;
    const wend_coord2 way =
        plane_minus(at, corners[tree->grown->items[is_root ? 0 : entry->from].corner / 2].at);
    const wend_edge *end = hubs->edges + hubs->first[entry->node + 1];
    for (const wend_edge *edge = hubs->edges + hubs->first[entry->node]; edge < end; edge++) {
        const uint32_t to = edge->to / 2;
        const bool is_taut =
            turns_freely | ((edge->wedge != entry->hint) &
                            is_nearly_taut(way, edge->wedge, plane_minus(corners[to].at, at)));
        const wend_fixed_cost g = entry->g + edge->length + (is_taut ? 0 : ROUNDING_MARGIN);
        if ((g < node_costs_lower(&frontier->costs, INDEX_DENSE, to, g)) & is_taut) {
            WEND_PREFETCH(&hubs->partial_labels[to]);
            frontier_open(frontier, to, g, 0, edge->to % 2);
        }
    }
}

/// Copies a tree whose parents are indexes. Each tree node's largest child comes right after it, so
/// that a way to the root seldom leaves its cache line.
static void arrange(wend_tree_node *grown, uint32_t count, wend_tree_node *tree) {
    // `live` is first the size of the largest child, and then where the tree node has gone.
    for (uint32_t i = count; i-- > 1;) {
        wend_tree_node *parent = &grown[grown[i].parent];
        parent->size += grown[i].size;
        parent->live = max_uint(parent->live, grown[i].size);
    }
    for (uint32_t i = 0; i < count; i++) {
        wend_tree_node tree_node = grown[i];
        uint32_t at = 0;
        const uint32_t above = i ? grown[tree_node.parent].live : 0;
        if (i > 0 && tree[above].live == tree_node.size) {
            tree[above].live = 0;
            at = above + 1;
        } else if (i > 0) {
            grown[tree_node.parent].size -= tree_node.size;
            at = above + grown[tree_node.parent].size;
        }
        grown[i].live = at;
        tree_node.parent = at - above;
        tree[at] = tree_node;
    }
}

static void mark_label(uint64_t *marks, const wend_partial_label *partial_label, bool clears) {
    for (uint32_t i = 0; i < partial_label->count; i++)
        marks[partial_label->keys[i] & HUB_MASK] =
            clears ? UINT64_MAX : partial_label->keys[i] >> HUB_BITS;
}

wend_status wend_hubs_grow(const wend_hubs *hubs, wend_lane *lane, uint32_t root) {
    wend_worker_scratch *worker_scratch = &lane->worker_scratch;
    wend_kernel *kernel = lane->kernel;
    const growth tree = {hubs, worker_scratch->marks, &worker_scratch->grown};
    worker_scratch->grown.count = 0;
    // No edge is shorter than a bucket is wide, so no corner is expanded twice.
    if (!RESERVE(kernel->memory, worker_scratch->grown.items, worker_scratch->grown.capacity,
                 hubs->count) ||
        !wend_kernel_begin_dijkstra(lane->kernel, hubs->count, hubs->shortest_edge) ||
        !wend_kernel_open_source(lane->kernel, root))
        return WEND_ERROR_MEMORY;
    mark_label(worker_scratch->marks, &hubs->partial_labels[root], false);
    const wend_loop_traits traits = {.max_successors = hubs->max_degree, .indexing = INDEX_DENSE};
    const wend_status status = hubs->mesh ? best_first(kernel, traits, expand_mesh_corner, &tree)
                                          : best_first(kernel, traits, expand_corner, &tree);
    mark_label(worker_scratch->marks, &hubs->partial_labels[root], true);
    wend_tree_nodes *trees = &worker_scratch->trees;
    if (status == WEND_ERROR_MEMORY ||
        !RESERVE(kernel->memory, trees->items, trees->capacity,
                 (uint64_t)trees->count + worker_scratch->grown.count))
        return WEND_ERROR_MEMORY;
    arrange(worker_scratch->grown.items, worker_scratch->grown.count, trees->items + trees->count);
    trees->count += worker_scratch->grown.count;
    lane->budget -= 4 * kernel->expanded;
    return WEND_OK;
}
