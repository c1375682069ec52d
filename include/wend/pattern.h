// Custom moves, on a square grid or in a volume: a knight's leaps, a platformer's jumps.
//
// Moves are not mirrored or reversed, so list each direction. Only the cells that a move names are
// looked at. The mover can be in any open cell, in mid-air too, and wend_mover_snap() may choose
// one.
//
// The search is A*, which tests every move at every node. Its heuristic is derived from the moves,
// so one that is cheap for its distance weakens it everywhere. An edit takes longer as the pattern
// reaches further.
#ifndef WEND_PATTERN_H
#define WEND_PATTERN_H

#include "wend/mover.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The most moves in a pattern, and the most cells in each of a move's lists.
#define WEND_PATTERN_MAX_MOVES 256

/// No offset reaches further than this along any axis.
#define WEND_PATTERN_MAX_REACH 64

/// One move. Its cells are offsets from where it starts, and the one that it ends on must be open.
/// A cell is open if its terrain is passable for the mover; beyond the edge it is solid. For a
/// big unit, it is open if the whole unit would fit there.
typedef struct wend_move {
    wend_place offset;
    /// A category that the game defines. Paths report it, and wend_mover_set_kind_cost() sets its
    /// cost factor.
    wend_kind kind;
    uint8_t reserved0[3];
    /// Used as the move's length, so the cost of the cell that it ends on multiplies it.
    /// From WEND_MIN_COST to WEND_MAX_COST. The default is the straight distance.
    double cost;
    const wend_place *open;  ///< Cells that must be open too, such as a jump's arc.
    const wend_place *solid; ///< Cells that must be solid, such as the ground under each end.
    int32_t open_count, solid_count;
    uint64_t reserved[2];
} wend_move;

/// Replaces the moves that the mover's rules give by these, which are copied. A `count` of 0
/// restores the normal moves. Blocked sides stop a move to an adjacent cell as they would a normal
/// step, and a longer move jumps over them. A walker with a pattern is one cell high and needs no
/// ground. Returns WEND_OK, WEND_ERROR_ARGUMENT, WEND_ERROR_LIMIT, WEND_ERROR_MEMORY, or
/// WEND_ERROR_UNSUPPORTED on other kinds of map.
WEND_API wend_status wend_mover_set_pattern(wend_mover *mover, const wend_move *moves,
                                            int32_t count);

#ifdef __cplusplus
}
#endif

#endif
