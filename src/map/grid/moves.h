// Which cells a mover can stand on, and which steps it can take from each. This is the only place
// that knows the corner rules: searches and jumps work from the bytes that it writes.
#ifndef WEND_MAP_GRID_MOVES_H
#define WEND_MAP_GRID_MOVES_H

#include "base/bits.h"
#include "map/grid/step_rules.h"

/// Directions here are offsets of a column and a row. A hex has steps at six of the eight.
typedef struct wend_moves {
    wend_layout layout;
    const wend_grid *grid;
    const wend_lattice *lattice;
    wend_corners corners; ///< WEND_CORNERS_AVOID with 4 moves, and WEND_CORNERS_SQUEEZE on hexes.
    uint32_t allowed;     ///< ALL_MOVES or STRAIGHT_MOVES.
    bool plain;           ///< The steps follow from the open cells alone.
    int32_t size;
    /// For a unit larger than 1, each cell represents a place of the unit. This holds each place's
    /// cell cost, or 0 if the unit cannot be there.
    uint32_t *bodies;
    uint8_t *open; ///< A bit a cell.
    /// A byte a cell: the legal steps that cross no seam, and none from a closed cell. With 4 moves
    /// the diagonals are there too, to tell jump search where the corners are.
    uint8_t *legal;
    uint8_t *irregular; ///< A bit a cell, on squares: see irregular.h.
    uint32_t irregular_count;
    wend_step_rules step_rules;
} wend_moves;

/// Starts with every cell closed.
bool wend_moves_init(wend_moves *moves, const wend_grid *grid, const wend_lattice *lattice,
                     wend_memory *memory);

/// Makes room for a unit of this size.
bool wend_moves_reserve_bodies(wend_moves *moves, int32_t size, wend_memory *memory);

void wend_moves_release(wend_moves *moves, wend_memory *memory);

/// Recomputes everything from the cells, or the bodies. `passable` holds 0 or 1 for each terrain.
void wend_moves_rebuild(wend_moves *moves, const uint8_t *passable);

/// Opens a closed cell or closes an open one.
void wend_moves_flip(wend_moves *moves, uint32_t cell);

/// Follows a change of the blocked sides of the cells in `box`.
void wend_moves_refresh(wend_moves *moves, wend_coord_box box);

/// The legal steps of a unit of this size from an open cell, across seams too, given the directions
/// of the open cells `around` it.
uint32_t wend_moves_from(const wend_moves *moves, wend_coord coord, uint32_t around, int32_t size);

/// The directions in which a blocked side or the step rules keep a unit from leaving a place.
uint32_t wend_moves_shut_exits(const wend_moves *moves, wend_coord coord, int32_t size);

/// Whether some step between two open cells may be blocked, by a side or by the step rules.
static inline bool moves_have_sides(const wend_moves *moves) {
    return moves->grid->side_count > 0 || moves->step_rules.forbid;
}

static inline bool moves_may_be_one_way(const wend_moves *moves) {
    return moves->grid->one_way_count > 0 || moves->step_rules.is_one_way;
}

/// The surcharge of a legal step that crosses no seam.
WEND_INLINE wend_fixed_cost moves_surcharge(const wend_moves *moves, uint32_t cell, uint32_t d) {
    if (!moves->step_rules.apply)
        return 0;
    if (moves->size == 1)
        return cell_surcharge(&moves->step_rules, moves->grid, cell,
                              layout_walk(&moves->layout, cell, d, 1));
    return wend_step_surcharge(moves, coord_of(layout_coord2(&moves->layout, cell)),
                               (wend_coord){compass_x[d % 8], compass_y[d % 8], 0});
}

/// Whether the step rules may affect a step from a place, into it, or between its neighbours.
static inline bool moves_are_uneven_at(const wend_moves *moves, wend_coord coord) {
    return moves->step_rules.apply &&
           wend_ground_is_uneven(moves,
                                 coord_box_grown(coord_box_of(coord), (wend_coord){1, 1, 0}));
}

static inline bool moves_is_open(const wend_moves *moves, uint32_t cell) {
    return test_bit(moves->open, cell);
}

static inline bool moves_is_irregular(const wend_moves *moves, uint32_t cell) {
    return test_bit(moves->irregular, cell);
}

/// The directions in which the adjacent cell is open.
static inline uint32_t moves_open_around(const wend_moves *moves, uint32_t cell) {
    uint32_t around = 0;
    for (uint32_t d = 0; d < 8; d++)
        around |= (uint32_t)moves_is_open(moves, layout_walk(&moves->layout, cell, d, 1)) << d;
    return around;
}

#endif
