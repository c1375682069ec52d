// A copy of a mover's steps as they were when it was baked. The bake works on it, and edits are
// measured against it: so how stale an index is follows from the map's contents, and not from its
// past.
//
// Places are identified by *ids*. On a grid or a graph, a place's id is its node. In a volume, the
// places are numbered consecutively.
#ifndef WEND_INDEX_SNAPSHOT_H
#define WEND_INDEX_SNAPSHOT_H

#include "base/table.h"
#include "map/grid/moves.h"

enum { PATCH_SIDE = 16 };

/// Arcs, grouped by the id at one end and sorted by that at the other.
typedef struct wend_arc_rows {
    uint32_t *first; ///< Each id's first arc, plus one final entry. NULL if there are no arcs.
    uint32_t *to;
    wend_fixed_cost *fixed_cost;
    uint32_t count;
} wend_arc_rows;

typedef struct wend_snapshot {
    const wend_map_ops *ops;
    uint32_t count;     ///< The number of ids.
    wend_arc_rows rows; ///< Every arc out that `moves` lacks.

    /// Used on a grid. `legal` is NULL for a mover with a pattern. `grid` and `lattice` are always
    /// NULL.
    wend_moves moves;
    uint32_t length[2];
    uint32_t *cell_cost; ///< Each cell's cost, or NULL if `uniform_cost` serves for all.
    /// The cost that all cells share. It is 0 if the index stores lengths, which costs do not
    /// affect.
    uint32_t uniform_cost;

    /// In a volume: each id's node, and for each node one more than its id.
    uint32_t *nodes;
    wend_table ids;

    // How the mover differs from it now.
    uint8_t *worn_bits, *cheapened_bits;
    uint32_t worn, cheapened;
    bool cheapened_changed; ///< Set whenever a place becomes cheapened, or stops being so.
    uint16_t *worn_patches; ///< On a grid: how many are worn in each square of cells.
    uint32_t patches_across, patch_count;
    bool moves_differ; ///< The mover now has a different kind of moves.
    /// Scratch: marks the arcs that the current place still has. All bits are 0 between uses.
    uint8_t *met_bits;
} wend_snapshot;

/// Copies the mover's steps into a snapshot of zeros. It has to be released even if this fails.
bool wend_snapshot_take(wend_snapshot *snapshot, const wend_mover *mover, wend_memory *memory);

/// Fills `ids` from `nodes`, if there are any.
bool wend_snapshot_number(wend_snapshot *snapshot, wend_memory *memory);

/// Builds the remaining derived data, after the snapshot has been taken or loaded.
bool wend_snapshot_complete(wend_snapshot *snapshot, wend_memory *memory);

void wend_snapshot_release(wend_snapshot *snapshot, wend_memory *memory);

/// Allocates rows of `ids` ids for `rows->count` arcs, unless that is 0.
bool wend_arc_rows_reserve(wend_arc_rows *rows, uint32_t ids, wend_memory *memory);

/// Fills `turned` with the same arcs, grouped by their other ends.
bool wend_arc_rows_turn(const wend_arc_rows *rows, uint32_t ids, wend_arc_rows *turned,
                        wend_memory *memory);

void wend_arc_rows_release(wend_arc_rows *rows, uint32_t ids, wend_memory *memory);

static inline uint32_t arc_rows_first(const wend_arc_rows *rows, uint32_t id) {
    return rows->first ? rows->first[id] : 0;
}

/// NO_NODE for a place that was not there.
static inline uint32_t snapshot_id(const wend_snapshot *snapshot, uint32_t node) {
    if (!snapshot->ops->is_sparse)
        return node < snapshot->count ? node : NO_NODE;
    const wend_pair *pair = table_first(&snapshot->ids, node);
    return pair ? pair->value - 1 : NO_NODE;
}

/// False if no cell is worn in the box between two cells of a grid.
static inline bool snapshot_may_be_worn(const wend_snapshot *snapshot, wend_coord2 a,
                                        wend_coord2 b) {
    const size_t left = (uint32_t)min_int(a.x, b.x) / PATCH_SIDE;
    const size_t right = (uint32_t)max_int(a.x, b.x) / PATCH_SIDE;
    const size_t bottom = (uint32_t)max_int(a.y, b.y) / PATCH_SIDE;
    uint32_t worn = 0;
    for (size_t y = (uint32_t)min_int(a.y, b.y) / PATCH_SIDE; y <= bottom; y++)
        for (size_t x = left; x <= right; x++)
            worn |= snapshot->worn_patches[y * snapshot->patches_across + x];
    return worn != 0;
}

static inline uint32_t snapshot_cell_cost(const wend_snapshot *snapshot, size_t cell) {
    return snapshot->cell_cost ? snapshot->cell_cost[cell] : snapshot->uniform_cost;
}

static inline bool snapshot_is_cheapened(const wend_snapshot *snapshot, uint32_t node) {
    const uint32_t id = snapshot_id(snapshot, node);
    return id != NO_NODE && test_bit(snapshot->cheapened_bits, id);
}

#endif
