// Dynamic connectivity: the connected components of an undirected graph that changes. Its vertices
// are called pieces, and their edges are stored here, listed by the owner on request, or both. A
// split or a merge takes time in proportion to its smaller side.
#ifndef WEND_BASE_COMPONENTS_H
#define WEND_BASE_COMPONENTS_H

#include "base/table.h"

#define NO_PIECE UINT32_MAX

/// The label of a piece that was added since the last repair. Real labels are from 1 to below it.
#define UNLABELLED (UINT32_MAX / 2)

/// Repairs from this many seeds, and lists of this many neighbours, need no allocation.
enum { RESERVED_SEEDS = 8, RESERVED_NEIGHBORS = 132 };

typedef struct wend_components wend_components;

/// Fills `components->neighbors`, which is empty. Edges are mutual, and may be listed twice.
typedef void wend_list_neighbors(wend_components *components, uint32_t piece);

/// Set the first four members, and initialise the others to zero.
struct wend_components {
    wend_memory *memory;
    wend_list_neighbors *list_neighbors; ///< NULL if all edges are stored.
    /// Called when a split or a merge takes pieces away from a label.
    void (*on_relabel)(void *context, uint32_t label);
    void *context;

    bool failed; ///< Memory ran out, and nothing is known until the components are cleared.
    uint32_t count;
    uint64_t visits; ///< How many times a piece's neighbours have been listed.

    /// By piece; 0 where there is none. Labels depend on the order of past changes, so they must
    /// not show in any result.
    uint32_t *labels;
    uint32_t *next;  ///< By piece: its successor in a search's queue.
    uint32_t *sizes; ///< By label: how many pieces have it, or the next free label.
    uint32_t label_capacity, next_capacity, size_capacity;
    uint32_t last_label, first_free;
    wend_table edges; ///< From a piece to one more than each stored neighbour.

    wend_list seeds, added, neighbors;
    struct wend_split_search *searches;
    uint32_t search_capacity;
};

/// Makes room for the pieces below `count`. Returns false, and sets `failed`, if memory runs out.
bool wend_components_reserve(wend_components *components, uint64_t count);

/// Removes every piece and edge, and keeps the memory.
void wend_components_clear(wend_components *components);
void wend_components_release(wend_components *components);

/// Labels the pieces below `count` that the owner has set to UNLABELLED after a clear.
void wend_components_label_all(wend_components *components, uint32_t count);

// Any change is made by removing pieces, adding pieces, storing edges of the added ones, and then
// repairing.

/// The owner must still list the piece's old neighbours, unless they are removed too.
void wend_components_remove(wend_components *components, uint32_t piece);
void wend_components_add(wend_components *components, uint32_t piece);
void wend_components_store_edge(wend_components *components, uint32_t piece, uint32_t other);
void wend_components_repair(wend_components *components);

// With the functions below, an owner that knows more about a change can apply it with less work.

/// Notes a piece that has lost an edge, for the next repair.
void wend_components_seed(wend_components *components, uint32_t piece);

/// Merges the components of pieces that become connected. Returns their label, or 0 for no pieces.
uint32_t wend_components_merge(wend_components *components, const uint32_t *pieces, uint32_t count);

/// Replaces the `old_count` pieces from `first` on, which have no stored edges, by `count` pieces
/// with these labels. A label of 0 starts a new component.
void wend_components_replace(wend_components *components, uint32_t first, uint32_t old_count,
                             uint32_t *labels, uint32_t count);

static inline void components_add_neighbor(wend_components *components, uint32_t piece) {
    components->failed |= !list_push(&components->neighbors, components->memory, piece);
}

#endif
