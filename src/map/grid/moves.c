// Works out the legal steps of eight cells at a time, from the bit rows of open cells.
#include "map/grid/moves.h"

#include "base/numbers.h"

bool wend_moves_init(wend_moves *moves, const wend_grid *grid, const wend_lattice *lattice,
                     wend_memory *memory) {
    const wend_layout *layout = &grid->layout;
    moves->layout = *layout;
    moves->grid = grid;
    moves->lattice = lattice;
    moves->open = wend_memory_take(memory, bit_row_bytes(layout->size), 1);
    moves->legal = wend_memory_take(memory, layout->size, 1);
    moves->irregular = wend_memory_take(memory, bit_row_bytes(layout->size), 1);
    return moves->open && moves->legal && moves->irregular;
}

bool wend_moves_reserve_bodies(wend_moves *moves, int32_t size, wend_memory *memory) {
    if (size > 1 && !moves->bodies)
        moves->bodies = wend_memory_take(memory, moves->layout.size, sizeof *moves->bodies);
    return size == 1 || moves->bodies;
}

void wend_moves_release(wend_moves *moves, wend_memory *memory) {
    RELEASE(memory, moves->bodies, moves->layout.size);
    wend_memory_give(memory, moves->open, bit_row_bytes(moves->layout.size), 1);
    wend_memory_give(memory, moves->irregular, bit_row_bytes(moves->layout.size), 1);
    wend_memory_give(memory, moves->legal, moves->layout.size, 1);
}

WEND_INLINE uint64_t diagonal_bits(wend_corners corners, uint64_t target, uint64_t side,
                                   uint64_t other_side) {
    if (corners == WEND_CORNERS_AVOID)
        return target & side & other_side;
    return corners == WEND_CORNERS_CUT ? target & (side | other_side) : target;
}

uint32_t wend_moves_shut_exits(const wend_moves *moves, wend_coord coord, int32_t size) {
    const wend_coord_box body = {coord, {coord.x + size - 1, coord.y + size - 1, 0}};
    uint32_t shut = moves->step_rules.forbid ? wend_forbidden_steps(moves, coord, size) : 0;
    if (moves->grid->side_count > 0)
        FOR_EACH_COORD (cell, body)
            shut |= grid_shut_exits(moves->grid, moves->lattice, cell);
    return shut;
}

uint32_t wend_moves_from(const wend_moves *moves, wend_coord coord, uint32_t around, int32_t size) {
    const bool sided = moves_have_sides(moves);
    const uint32_t exits = sided ? ~wend_moves_shut_exits(moves, coord, size) : ALL_MOVES;
    if (moves->lattice->tiling != WEND_SQUARES)
        return around & exits & wend_lattice_neighbors(moves->lattice, coord);

    // A diagonal has two ways around its corner: by the side on its left, and on its right.
    uint32_t firsts = (moves->corners == WEND_CORNERS_SQUEEZE ? ALL_MOVES : around) & exits;
    uint32_t ways[2] = {compass_turn_all(firsts, 1), compass_turn_all(firsts, -1)};
    for (uint32_t d = 0; sided && d < 8; d += 2) {
        const uint32_t shut =
            wend_moves_shut_exits(moves, coord_of(coord2_walk(coord2_of(coord), d, 1)), size);
        ways[0] &= ~((shut >> compass_turn(d, 2) & 1U) << compass_turn(d, 1));
        ways[1] &= ~((shut >> compass_turn(d, -2) & 1U) << compass_turn(d, -1));
    }
    uint32_t diagonals =
        moves->corners == WEND_CORNERS_AVOID ? ways[0] & ways[1] : ways[0] | ways[1];
    return around & exits & (STRAIGHT_MOVES | diagonals);
}

/// Removes the steps that hexes or blocked sides forbid, for the eight cells that start at `cell`.
static void trim_eight(wend_moves *moves, uint32_t cell) {
    const bool sided = moves_have_sides(moves);
    if (!sided && moves->lattice->tiling == WEND_SQUARES)
        return;
    for (uint32_t end = cell + 8; cell < end; cell++) {
        if (moves->legal[cell] == 0)
            continue;
        wend_coord coord = coord_of(layout_coord2(&moves->layout, cell));
        moves->legal[cell] &=
            (uint8_t)(sided ? wend_moves_from(moves, coord, moves_open_around(moves, cell),
                                              moves->size)
                            : wend_lattice_neighbors(moves->lattice, coord));
    }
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
    if (WEND_RARELY(!moves->plain))
        trim_eight(moves, cell);
}

void wend_moves_rebuild(wend_moves *moves, const uint8_t *passable) {
    const wend_terrain *terrain = moves->grid->terrain;
    const wend_cover *covers = moves->grid->covers;
    const wend_layout *layout = &moves->layout;
    for (int32_t y = 0; y < layout->height; y++) {
        uint32_t cell = layout_cell(layout, (wend_coord2){0, y});
        for (int32_t x = 0; x < layout->width; x += 8, cell += 8) {
            uint32_t bits = 0;
            for (uint32_t i = 0; i < 8; i++)
                bits |= (uint32_t)passable[terrain[cell + i]] << i;
            for (uint32_t i = 0; covers && i < 8; i++)
                bits &= ~((uint32_t)(covers[cell + i].solids > 0) << i);
            for (uint32_t i = 0; moves->size > 1 && i < 8; i++)
                bits &= ~((uint32_t)(moves->bodies[cell + i] == 0) << i);
            moves->open[cell / 8] = (uint8_t)(bits & ((1U << min_int(8, layout->width - x)) - 1));
        }
    }
    uint32_t end = layout_cell(layout, (wend_coord2){0, layout->height});
    for (uint32_t cell = layout_cell(layout, (wend_coord2){0, 0}); cell < end; cell += 8)
        refresh_eight(moves, cell);
}

void wend_moves_flip(wend_moves *moves, uint32_t cell) {
    const wend_layout *layout = &moves->layout;
    flip_bit(moves->open, cell);
    if (cell >= layout_cell(layout, (wend_coord2){0, 1}))
        refresh_eight(moves, cell - layout->stride - 1);
    refresh_eight(moves, cell - 1);
    if (cell < layout_cell(layout, (wend_coord2){0, layout->height - 1}))
        refresh_eight(moves, cell + layout->stride - 1);
}

void wend_moves_refresh(wend_moves *moves, wend_coord_box box) {
    wend_coord_box parts[4];
    uint32_t count = wend_lattice_clip(
        moves->lattice, coord_box_grown(box, (wend_coord){moves->size, moves->size, 0}), parts);
    for (const wend_coord_box *part = parts; part < parts + count; part++)
        for (int32_t y = part->min.y; y <= part->max.y; y++)
            for (int32_t x = part->min.x; x <= part->max.x; x += 8)
                refresh_eight(moves, layout_cell(&moves->layout, (wend_coord2){x, y}));
}
