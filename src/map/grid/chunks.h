// A grid's part of map/connectivity.h: the pieces of its chunks of 32 x 32 cells. Which pieces
// touch is read from the chunks' borders, so that an edit of terrain needs no allocation.
#ifndef WEND_MAP_GRID_CHUNKS_H
#define WEND_MAP_GRID_CHUNKS_H

#include "map/connectivity.h"
#include "map/grid/moves.h"

enum {
    CHUNK_SIDE = 1 << GRID_CHUNK_SHIFT,
    /// Without thin walls, the 124 cells of a border belong to at most 62 pieces: one page.
    CHUNK_PAGE_SHIFT = 6,
    CHUNK_PAGE = 1 << CHUNK_PAGE_SHIFT,
};

/// The four sides of a chunk, from north clockwise. Cells count from the top or the left.
typedef struct wend_chunk_border {
    uint8_t numbers[4][CHUNK_SIDE]; ///< Each cell's piece, or 0xFF if it is closed.
    uint32_t open[4];               ///< A bit for each open cell.
    /// Bit i of entry k: cell i is joined to cell i + k - 1 across the side, when both are open.
    uint32_t crossings[4][3];
} wend_chunk_border;

typedef struct wend_grid_chunks {
    uint16_t *numbers; ///< For each open cell, its piece's number in its chunk.
    wend_chunk_border *borders;
} wend_grid_chunks;

bool wend_grid_chunks_init(wend_mover *mover);
void wend_grid_chunks_release(wend_mover *mover);
const wend_piece_ops *wend_grid_pieces(const wend_mover *mover);

/// Updates the pieces after the blocked sides of some cells change. The mover's moves must be
/// updated first.
void wend_grid_chunks_follow_sides(wend_mover *mover, wend_coord_box cells);

/// Updates the pieces after one cell opens or closes. The mover's moves must be updated first.
void wend_grid_chunks_flip(wend_mover *mover, wend_coord2 xy);

// The rest is for map/grid/cell_flips.c.

typedef struct wend_chunk_cut {
    uint32_t count, enclosed;
    /// If only one cell has changed: for each of the first pieces, a number that one of its cells
    /// had before and that was not enclosed, or NO_PIECE_NUMBER.
    uint16_t former[CHUNK_PAGE];
} wend_chunk_cut;

/// Numbers the pieces of the chunk that holds `xy` again.
void wend_grid_chunks_cut(wend_mover *mover, wend_coord2 xy, wend_chunk_cut *cut);

/// Gives one cell to a piece, or with NO_PIECE_NUMBER to none.
void wend_grid_chunks_assign(wend_mover *mover, wend_coord2 xy, uint16_t number);

/// The directions in which a cell is joined to the next, across seams too, when both are open.
uint32_t wend_grid_joins(const wend_moves *moves, wend_coord2 xy);

/// Whether diagonal steps join cells that straight ones do not.
static inline bool moves_join_diagonally(const wend_moves *moves) {
    return moves->corners == WEND_CORNERS_SQUEEZE;
}

/// Whether all open cells that touch are joined: on squares with no blocked side.
static inline bool moves_join_all(const wend_moves *moves) {
    return !moves_have_sides(moves) && moves->lattice->tiling == WEND_SQUARES;
}

/// The straight directions in which a cell lies on the border of its chunk.
static inline uint32_t chunk_exits(const wend_layout *layout, wend_coord2 xy) {
    const uint32_t x = (uint32_t)xy.x % CHUNK_SIDE;
    const uint32_t y = (uint32_t)xy.y % CHUNK_SIDE;
    const uint32_t east = (x == CHUNK_SIDE - 1) | (xy.x == layout->width - 1);
    const uint32_t south = (y == CHUNK_SIDE - 1) | (xy.y == layout->height - 1);
    return (uint32_t)(y == 0) << WEND_NORTH | east << WEND_EAST | south << WEND_SOUTH |
           (uint32_t)(x == 0) << WEND_WEST;
}

#endif
