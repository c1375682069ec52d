// Landmarks for the ALT heuristic (Goldberg and Harrelson 2005). A *column* holds a height for each
// place, such that a path never costs less than the increase in height from its start to its end. A
// height is the cost from a landmark, or the complement of the cost to one. Each separate part of
// the map has its own landmark in every column.
//
// Heights have 32 bits. With fewer, equally cheap paths would no longer tie, and A* would expand
// all of them.
#ifndef WEND_INDEX_LANDMARKS_LANDMARKS_H
#define WEND_INDEX_LANDMARKS_LANDMARKS_H

#include "index/snapshot.h"

enum { TILE_SIDE = 4, TILE_SLOTS = TILE_SIDE * TILE_SIDE, MAX_COLUMNS = 48, MAX_HEIGHT_SHIFT = 28 };

/// Places are grouped in *tiles*: of 4 x 4 cells on a grid, and else of one place. A tile's heights
/// lie together, column after column, and a place's *slot* is where its first one is.
typedef struct wend_landmarks {
    /// On a grid, each tile's number. Those with no step share number 0.
    uint32_t *tiles;
    uint32_t tiles_across, tiles_in_grid;
    uint32_t tile_count, tile_places;

    uint32_t *block;   ///< The memory for the heights, as it was allocated.
    uint32_t *heights; ///< The same memory, aligned to a cache line.
    uint32_t column_count;
    uint32_t shift; ///< A height is a fixed cost, shifted down by this.
    /// Every step costs the same in both directions, so a column's complement is a column too.
    bool two_way;
} wend_landmarks;

/// Numbers the tiles.
bool wend_landmarks_lay_out(wend_landmarks *landmarks, const wend_snapshot *snapshot,
                            wend_memory *memory);

bool wend_landmarks_reserve(wend_landmarks *landmarks, uint32_t column_count, wend_memory *memory);

void wend_landmarks_release(wend_landmarks *landmarks, wend_memory *memory);

static inline uint64_t landmarks_height_count(const wend_landmarks *landmarks, uint32_t columns) {
    return (uint64_t)landmarks->tile_count * landmarks->tile_places * columns;
}

/// Returns one column's heights, which are indexed by slot.
static inline uint32_t *landmarks_column(const wend_landmarks *landmarks, uint32_t column) {
    return landmarks->heights + (size_t)column * landmarks->tile_places;
}

static inline uint32_t landmarks_tile(const wend_landmarks *landmarks, wend_coord2 xy) {
    return (uint32_t)xy.y / TILE_SIDE * landmarks->tiles_across + (uint32_t)xy.x / TILE_SIDE;
}

/// A slot below TILE_SLOTS is in the tile that has no heights.
WEND_INLINE size_t landmarks_cell_slot(const wend_landmarks *landmarks, wend_coord2 xy) {
    return (size_t)landmarks->tiles[landmarks_tile(landmarks, xy)] * landmarks->column_count *
               TILE_SLOTS +
           ((uint32_t)xy.y % TILE_SIDE * TILE_SIDE + (uint32_t)xy.x % TILE_SIDE);
}

/// Whether a place was reached from the first landmark. If it was not, its heights say nothing
/// about the steps that it has gained since the bake.
WEND_INLINE bool landmarks_reach(const wend_landmarks *landmarks, size_t slot) {
    return (!landmarks->tiles || slot >= TILE_SLOTS) && landmarks->heights[slot] != UINT32_MAX;
}

WEND_INLINE size_t landmarks_id_slot(const wend_landmarks *landmarks, uint32_t id) {
    return (size_t)id * landmarks->column_count;
}

#endif
