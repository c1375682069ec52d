// Which cells a mover can stand on, and which steps it can take from each. This is the only place
// that knows the corner rules: searches and jumps work from the bytes that it writes.
#ifndef WEND_MAP_MOVES_H
#define WEND_MAP_MOVES_H

#include "base/bits.h"
#include "base/memory.h"
#include "map/layout.h"
#include "wend/mover.h"

typedef struct wend_moves {
    wend_layout layout;
    wend_corners corners; ///< Always WEND_CORNERS_AVOID with 4 moves.
    uint32_t allowed;     ///< ALL_MOVES or STRAIGHT_MOVES.
    uint8_t *open;        ///< A bit a cell.
    /// A byte a cell: the legal steps, and none from a closed cell. With 4 moves the diagonals are
    /// there too, to tell jump search where the corners are.
    uint8_t *legal;
} wend_moves;

/// Starts with every cell closed.
bool wend_moves_init(wend_moves *moves, const wend_layout *layout, wend_memory *memory);
void wend_moves_release(wend_moves *moves, wend_memory *memory);

/// Recomputes everything from the terrain. `passable` holds 0 or 1 for each kind.
void wend_moves_rebuild(wend_moves *moves, const wend_terrain *terrain, const uint8_t *passable);

/// Opens a closed cell or closes an open one.
void wend_moves_flip(wend_moves *moves, uint32_t cell);

static inline bool moves_is_open(const wend_moves *moves, uint32_t cell) {
    return test_bit(moves->open, cell);
}

/// The directions in which the cell next door is open.
static inline uint32_t moves_open_around(const wend_moves *moves, uint32_t cell) {
    uint32_t around = 0;
    for (uint32_t d = 0; d < 8; d++)
        around |= (uint32_t)moves_is_open(moves, layout_walk(&moves->layout, cell, d, 1)) << d;
    return around;
}

#endif
