// Works out the legal steps of eight cells at a time, from the bit rows of open cells.
#include "map/moves.h"

#include "base/numbers.h"

bool wend_moves_init(wend_moves *moves, const wend_layout *layout, wend_memory *memory) {
    moves->layout = *layout;
    moves->open = wend_memory_take(memory, bit_row_bytes(layout->size), 1);
    moves->legal = wend_memory_take(memory, layout->size, 1);
    return moves->open && moves->legal;
}

void wend_moves_release(wend_moves *moves, wend_memory *memory) {
    wend_memory_give(memory, moves->open, bit_row_bytes(moves->layout.size), 1);
    wend_memory_give(memory, moves->legal, moves->layout.size, 1);
}

WEND_INLINE uint64_t diagonal_bits(wend_corners corners, uint64_t target, uint64_t side,
                                   uint64_t other_side) {
    if (corners == WEND_CORNERS_AVOID)
        return target & side & other_side;
    return corners == WEND_CORNERS_CUT ? target & (side | other_side) : target;
}

/// Mirrors a square of 8 x 8 bits about its diagonal.
static uint64_t transpose_bits(uint64_t square) {
    uint64_t swap = (square ^ (square >> 7)) & 0x00AA00AA00AA00AAULL;
    square ^= swap ^ (swap << 7);
    swap = (square ^ (square >> 14)) & 0x0000CCCC0000CCCCULL;
    square ^= swap ^ (swap << 14);
    swap = (square ^ (square >> 28)) & 0x00000000F0F0F0F0ULL;
    return square ^ swap ^ (swap << 28);
}

/// Rewrites the legal steps of the eight cells from `cell` on.
WEND_INLINE void refresh_eight(wend_moves *moves, uint32_t cell) {
    uint64_t above = read_bits(moves->open, cell - moves->layout.stride - 1);
    uint64_t level = read_bits(moves->open, cell - 1);
    uint64_t below = read_bits(moves->open, cell + moves->layout.stride - 1);
    uint64_t north = above >> 1;
    uint64_t east = level >> 2;
    uint64_t south = below >> 1;
    uint64_t west = level;
    const uint64_t toward[8] = {north, diagonal_bits(moves->corners, above >> 2, north, east),
                                east,  diagonal_bits(moves->corners, below >> 2, south, east),
                                south, diagonal_bits(moves->corners, below, south, west),
                                west,  diagonal_bits(moves->corners, above, north, west)};
    uint64_t square = 0;
    for (uint32_t d = 0; d < 8; d++)
        square |= (toward[d] & 0xFF) << (8 * d);
    square &= ((level >> 1) & 0xFF) * EVERY_BYTE;
    store_bytes(moves->legal + cell, transpose_bits(square));
}

void wend_moves_rebuild(wend_moves *moves, const wend_terrain *terrain, const uint8_t *passable) {
    const wend_layout *layout = &moves->layout;
    for (int32_t y = 0; y < layout->height; y++) {
        uint32_t cell = layout_cell(layout, (wend_spot){0, y});
        for (int32_t x = 0; x < layout->width; x += 8, cell += 8) {
            uint32_t bits = 0;
            for (uint32_t i = 0; i < 8; i++)
                bits |= (uint32_t)passable[terrain[cell + i]] << i;
            moves->open[cell / 8] = (uint8_t)(bits & ((1U << min_int(8, layout->width - x)) - 1));
        }
    }
    uint32_t end = layout_cell(layout, (wend_spot){0, layout->height});
    for (uint32_t cell = layout_cell(layout, (wend_spot){0, 0}); cell < end; cell += 8)
        refresh_eight(moves, cell);
}

void wend_moves_flip(wend_moves *moves, uint32_t cell) {
    const wend_layout *layout = &moves->layout;
    flip_bit(moves->open, cell);
    if (cell >= layout_cell(layout, (wend_spot){0, 1}))
        refresh_eight(moves, cell - layout->stride - 1);
    refresh_eight(moves, cell - 1);
    if (cell < layout_cell(layout, (wend_spot){0, layout->height - 1}))
        refresh_eight(moves, cell + layout->stride - 1);
}
