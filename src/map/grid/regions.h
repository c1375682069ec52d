// A mover's connected regions, kept current one cell at a time without allocating.
#ifndef WEND_MAP_GRID_REGIONS_H
#define WEND_MAP_GRID_REGIONS_H

#include "map/grid/chunks.h"

typedef struct wend_regions {
    wend_chunks chunks;
    uint32_t slot_count;
    uint32_t *labels; ///< For each slot, a number that only its region's pieces have.
    uint32_t *queue;  ///< Scratch, with room for every slot.
    uint32_t last_label;
    int32_t count;
} wend_regions;

/// The labels above this one are marks, which last only while a region is being walked.
#define REGION_LAST_LABEL (UINT32_MAX - 2)

bool wend_regions_init(wend_regions *regions, const wend_layout *layout, wend_memory *memory);
void wend_regions_release(wend_regions *regions, const wend_layout *layout, wend_memory *memory);
void wend_regions_rebuild(wend_regions *regions, const wend_moves *moves);

/// Follows the flip of one cell in `moves`. Returns the work done, where a rebuild is 1 a cell.
uint32_t wend_regions_flip(wend_regions *regions, const wend_moves *moves, wend_spot spot);

/// False if a block lies within one chunk, and the region with this key has no cell there.
bool wend_regions_may_meet(const wend_regions *regions, uint64_t key, wend_block block);

/// A number that two open cells share if, and only if, they are in one region. It depends on the
/// order of past edits, so it must not show in any result.
static inline uint64_t regions_key(const wend_regions *regions, const wend_layout *layout,
                                   wend_spot spot) {
    uint64_t chunk = chunks_index(&regions->chunks, spot);
    uint32_t piece = regions->chunks.piece[layout_cell(layout, spot)];
    if (piece < CHUNK_SLOTS)
        return regions->labels[chunk * CHUNK_SLOTS + piece];
    return (chunk + 1) << 32 | piece;
}

#endif
