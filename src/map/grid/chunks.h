// The lower level of a grid's regions. The grid is cut into chunks of 32 x 32 cells, and a chunk's
// open cells into pieces that are connected inside it. Regions then deal in pieces, not cells.
//
// A piece that touches its chunk's border has a slot, which is a small number unique on the map.
// Any other is enclosed, and is a whole region by itself.
#ifndef WEND_MAP_GRID_CHUNKS_H
#define WEND_MAP_GRID_CHUNKS_H

#include "map/grid/moves.h"

enum {
    CHUNK_SIDE = 32,
    /// The 124 cells of a border belong to at most 62 pieces. Enclosed ones are numbered from here.
    CHUNK_SLOTS = 64,
    /// A piece meets at most 16 stretches of open cells across each side, and 4 at the corners.
    CHUNK_MAX_NEIGHBORS = 4 * 16 + 4,
    NO_PIECE = UINT16_MAX,
};

typedef struct wend_chunks {
    uint32_t across, down;
    bool diagonal;   ///< Cells that touch only at a corner are connected.
    uint16_t *piece; ///< For each open cell, its piece's number in its chunk.
    /// For each chunk and side, from north clockwise, the pieces along it. A closed cell has 0xFF.
    uint8_t (*rims)[4][CHUNK_SIDE];
} wend_chunks;

bool wend_chunks_init(wend_chunks *chunks, const wend_layout *layout, wend_memory *memory);
void wend_chunks_release(wend_chunks *chunks, const wend_layout *layout, wend_memory *memory);

/// What wend_chunks_cut() found.
typedef struct wend_chunk_cut {
    uint32_t slotted, enclosed;
    /// For each piece with a slot, a number below CHUNK_SLOTS that some cell of it had before, or
    /// NO_PIECE.
    uint16_t former[CHUNK_SLOTS];
} wend_chunk_cut;

/// Numbers a chunk's pieces anew.
void wend_chunks_cut(wend_chunks *chunks, const wend_moves *moves, uint32_t chunk,
                     wend_chunk_cut *cut);

/// Gives one cell to a piece, or with NO_PIECE to none.
void wend_chunks_assign(wend_chunks *chunks, const wend_layout *layout, wend_spot spot,
                        uint16_t piece);

/// Lists the slots of the pieces that touch this one, some perhaps twice, and returns their count.
uint32_t wend_chunks_neighbors(const wend_chunks *chunks, uint32_t slot,
                               uint32_t neighbors[CHUNK_MAX_NEIGHBORS]);

static inline uint32_t chunks_index(const wend_chunks *chunks, wend_spot spot) {
    return (uint32_t)spot.y / CHUNK_SIDE * chunks->across + (uint32_t)spot.x / CHUNK_SIDE;
}

/// The straight directions in which the cell next door lies in another chunk.
static inline uint32_t chunk_exits(wend_spot spot) {
    uint32_t x = (uint32_t)spot.x % CHUNK_SIDE;
    uint32_t y = (uint32_t)spot.y % CHUNK_SIDE;
    return (uint32_t)((y == 0) << WEND_NORTH | (x == CHUNK_SIDE - 1) << WEND_EAST |
                      (y == CHUNK_SIDE - 1) << WEND_SOUTH | (x == 0) << WEND_WEST);
}

#endif
