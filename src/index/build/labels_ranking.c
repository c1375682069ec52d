// Chooses the next hubs greedily. Each is the corner that lies on the most sampled paths that no
// earlier hub covers.
#include "index/build/labels_build.h"

typedef struct ranking {
    wend_tree_node *tree_nodes;
    uint32_t *first;       ///< Each corner's first appearance.
    uint32_t *appearances; ///< Tree nodes.
    uint32_t *bounds;      ///< No corner's score is higher.
} ranking;

/// Every path of a tree passes near its root, so a corner's best tree does not count.
static uint32_t score(const ranking *r, uint32_t corner) {
    uint64_t sum = 0;
    uint32_t most = 0;
    for (uint32_t i = r->first[corner]; i < r->first[corner + 1]; i++) {
        sum += r->tree_nodes[r->appearances[i]].live;
        most = max_uint(most, r->tree_nodes[r->appearances[i]].live);
    }
    return (uint32_t)min_u64(sum - most, UINT32_MAX);
}

static void cover_paths(const ranking *r, uint32_t corner) {
    for (uint32_t i = r->first[corner]; i < r->first[corner + 1]; i++) {
        wend_tree_node *const tree_node = &r->tree_nodes[r->appearances[i]];
        for (wend_tree_node *above = tree_node; tree_node->live && above->parent;) {
            above -= above->parent;
            above->live -= tree_node->live;
        }
        for (wend_tree_node *below = tree_node; below < tree_node + tree_node->size;) {
            const uint32_t next = below->live ? 1 : below->size;
            below->live = 0;
            below += next;
        }
    }
}

static void list_appearances(const ranking *r, const wend_hubs *hubs) {
    const uint32_t count = hubs->samples.count;
    for (uint32_t i = 0; i < count; i++) {
        r->tree_nodes[i].live = r->tree_nodes[i].size;
        r->first[r->tree_nodes[i].corner / 2]++;
    }
    for (uint32_t corner = 0; corner < hubs->count; corner++)
        r->first[corner + 1] += r->first[corner];
    for (uint32_t i = 0; i < count; i++)
        r->appearances[--r->first[r->tree_nodes[i].corner / 2]] = i;
}

/// Scores only fall. So in place of a heap, each pass takes all that are still near the top.
static void choose(const ranking *r, wend_hubs *hubs, uint32_t end) {
    uint32_t top = 0;
    for (uint32_t i = hubs->ranked; i < hubs->count; i++)
        top = max_uint(top, r->bounds[i] = score(r, hubs->order[i]));
    while (hubs->ranked < end && top > 0) {
        const uint32_t enough = top - top / 8;
        top = 0;
        for (uint32_t i = hubs->ranked; i < hubs->count && hubs->ranked < end; i++) {
            const uint32_t corner = hubs->order[i];
            if (r->bounds[i] < enough || (r->bounds[i] = score(r, corner)) < enough) {
                top = max_uint(top, r->bounds[i]);
                continue;
            }
            cover_paths(r, corner);
            r->bounds[i] = r->bounds[hubs->ranked];
            hubs->order[i] = hubs->order[hubs->ranked];
            hubs->order[hubs->ranked++] = corner;
        }
    }
}

bool wend_hubs_rank(wend_hubs *hubs, uint32_t quota, wend_memory *memory) {
    const uint32_t before = hubs->ranked;
    const uint32_t end = min_uint(hubs->count, before + quota);
    const ranking r = {hubs->samples.items,
                       wend_memory_take(memory, hubs->count + 1, sizeof *r.first),
                       wend_memory_take(memory, hubs->samples.count, sizeof *r.appearances),
                       wend_memory_take(memory, hubs->count, sizeof *r.bounds)};
    const bool room = r.first && r.appearances && r.bounds;
    if (room) {
        list_appearances(&r, hubs);
        choose(&r, hubs, end);
        // Where the samples give little information, any order is acceptable.
        hubs->ranked = end == hubs->count ? end : max_uint(hubs->ranked, (before + end + 1) / 2);
    }
    RELEASE(memory, r.first, hubs->count + 1);
    RELEASE(memory, r.appearances, hubs->samples.count);
    RELEASE(memory, r.bounds, hubs->count);
    return room;
}
