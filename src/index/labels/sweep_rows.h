// The flags of jump point search, rearranged as rows of bits that run along each sweep direction.
// A scan reads dozens of diagonal steps in one word, where the flags take a cache line a step.
// This is block-based jump point search (Harabor and Grastien 2014), applied to the diagonals.
#ifndef WEND_INDEX_LABELS_SWEEP_ROWS_H
#define WEND_INDEX_LABELS_SWEEP_ROWS_H

#include "map/grid/jump_rows.h"

/// One direction. Cells whose numbers differ by a multiple of `stride` form a row, in which a step
/// is always the next position.
typedef struct wend_sweep_plane {
    uint8_t *stops; ///< A bit a position: the sweep cannot go straight on from here.
    uint8_t *rays;  ///< Two bits a position: the ray to each side ends on a jump point.
    uint32_t stride, row_length;
    uint32_t direction;
    bool reversed;  ///< A step leads to a lower cell.
    bool has_turns; ///< An obstacle can force a turn, so a stop may be a jump point.
} wend_sweep_plane;

/// The rays to one side of a sweep. Steps are modulo 2^32.
typedef struct wend_sweep_side {
    uint32_t direction;
    uint32_t sweep_step, ray_step; ///< What each adds to a cell's number.
    uint32_t position_step;        ///< What a sweep's step adds to the position in the ray's plane.
} wend_sweep_side;

/// All zeros is an empty one.
typedef struct wend_sweep_rows {
    wend_sweep_plane planes[4];
    wend_sweep_side sides[8]; ///< Each plane's left, then its right.
    uint32_t count;           ///< The number of planes: 4 with 8 moves, and 2 with 4 moves.
} wend_sweep_rows;

/// `sweeps` must be released even if this fails.
bool wend_sweep_rows_build(wend_sweep_rows *sweeps, const wend_jump_rows *rows,
                           const wend_moves *moves, wend_memory *memory);

void wend_sweep_rows_release(wend_sweep_rows *sweeps, wend_memory *memory);

static inline uint32_t sweep_plane_position(const wend_sweep_plane *plane, uint32_t cell) {
    const uint32_t along = cell / plane->stride;
    return cell % plane->stride * plane->row_length +
           (plane->reversed ? plane->row_length - 1 - along : along);
}

WEND_INLINE void sweep_plane_prefetch(const wend_sweep_plane *plane, uint32_t position) {
    WEND_PREFETCH(plane->stops + position / 8);
    WEND_PREFETCH(plane->rays + position / 4);
}

/// The steps to the next stop, from an open cell that has a step in the plane's direction.
static inline uint32_t sweep_plane_scan(const wend_sweep_plane *plane, uint32_t position) {
    return distance_to_bit(plane->stops, position + 1) + 1;
}

#endif
