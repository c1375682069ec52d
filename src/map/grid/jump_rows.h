// What jump point search reads: where each straight scan stops, and whether it is worth making.
// All of it follows from the legal moves and the irregular cells (irregular.h), at which every scan
// stops. An edit touches only the rows and columns beside it.
//
// Some directions are *rays*, which stop at the first jump point: the four straight ones with
// 8 moves, north and south with 4. The others are *sweeps*, which cast a ray to each side at every
// step (Harabor and Grastien 2011 and 2014).
#ifndef WEND_MAP_GRID_JUMP_ROWS_H
#define WEND_MAP_GRID_JUMP_ROWS_H

#include "map/grid/moves.h"

/// All that a search needs to know of one direction, so that it never has to branch on which.
typedef struct wend_jump_way {
    int32_t dx, dy, step;
    uint32_t sides; ///< The rays that a sweep casts.
    /// Where a cell's bit is in a straight direction's plane of stops, modulo 2^32. The plane is
    /// ordered so that a step is always the next bit.
    uint32_t origin, per_x, per_y;
    uint32_t bit; ///< The direction, as a set of one.
} wend_jump_way;

typedef struct wend_jump_rows {
    /// One byte per cell. A ray's bit is set if a ray cast from here ends on a jump point and not
    /// at a wall. A sweep's bit is set if the sweep can continue from here, and no obstacle forces
    /// it to turn.
    uint8_t *flags;
    /// One plane for each straight direction: the jump points, and the cells with no step that way.
    uint8_t *stops;
    size_t stops_bytes;
    wend_jump_way ways[8];
    uint32_t rays;
    bool stops_both_ways;   ///< Set before a rebuild: scans stop at a jump point whichever way they
                            ///< come to it.
    uint32_t clutter;       ///< How many jump points stand in the open.
    uint8_t cluttered[256]; ///< For each byte of legal moves: 1 if it makes such a jump point.
    /// For each byte of legal moves: the directions of travel that have a forced neighbour there.
    uint8_t forced[256];
    /// For each direction of arrival and byte of legal moves: the directions to go on in.
    uint8_t onward[9][256];
} wend_jump_rows;

bool wend_jump_rows_init(wend_jump_rows *rows, const wend_layout *layout, wend_memory *memory);
void wend_jump_rows_release(wend_jump_rows *rows, const wend_layout *layout, wend_memory *memory);
void wend_jump_rows_rebuild(wend_jump_rows *rows, const wend_moves *moves);

void wend_jump_rows_copy(wend_jump_rows *rows, const wend_jump_rows *from,
                         const wend_layout *layout);

/// Counts the part of `clutter` that is in a box. Code that changes the box's legal moves must
/// correct the count.
WEND_INLINE uint32_t jump_rows_clutter_in(const wend_jump_rows *rows, const wend_moves *moves,
                                          wend_coord_box box) {
    uint32_t clutter = 0;
    for (int32_t y = box.min.y; y <= box.max.y; y++) {
        const uint8_t *legal = moves->legal + layout_cell(&moves->layout, (wend_coord2){0, y});
        for (int32_t x = box.min.x; x <= box.max.x; x++)
            clutter += rows->cluttered[legal[x]];
    }
    return clutter;
}

/// Follows changes of the legal moves and the irregular cells, which all lie in a rectangle.
void wend_jump_rows_repair(wend_jump_rows *rows, const wend_moves *moves, wend_coord2 first,
                           int32_t width, int32_t height);

static inline uint32_t jump_rows_position(const wend_jump_rows *rows, uint32_t direction,
                                          wend_coord2 xy) {
    const wend_jump_way *way = &rows->ways[direction];
    return way->origin + way->per_x * (uint32_t)xy.x + way->per_y * (uint32_t)xy.y;
}

/// The steps to the next stop, from an open cell that has a step in that direction.
static inline int32_t jump_rows_scan(const wend_jump_rows *rows, uint32_t direction,
                                     wend_coord2 xy) {
    return (int32_t)distance_to_bit(rows->stops, jump_rows_position(rows, direction, xy) + 1) + 1;
}

#endif
