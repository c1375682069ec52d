// Straight lines from the middle of one cell to the middle of another, on grids and in volumes.
// Where a line runs exactly through a corner, the mover's corner rule applies, or with 4 or 6 moves
// WEND_CORNERS_AVOID. A line along a side of two hexes needs both hexes to be passable under that
// rule, and at least one under the other rules. On a map that wraps it takes the shorter way.
// `overlay` may be NULL.
//
// On a navigation mesh both follow the middle of a unit, and its ends must be on the mesh.
//
// Both calls return WEND_OK, WEND_ERROR_OFF_MAP, WEND_ERROR_STATE inside an edit,
// WEND_ERROR_ARGUMENT for another map's overlay, or WEND_ERROR_UNSUPPORTED on other kinds of map.
#ifndef WEND_SIGHT_H
#define WEND_SIGHT_H

#include "wend/mover.h"
#include "wend/overlay.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Sets `visible` to whether every cell between the two ends is passable for the mover, with no
/// thin wall in the way (a ledge does not block sight). The ends themselves may be blocked, and the
/// mover's size and footing are ignored. For water that blocks walking but not arrows, use a
/// separate mover for the arrows.
/// @optional overlay
WEND_API wend_status wend_line_of_sight(const wend_mover *mover, wend_place from, wend_place to,
                                        const wend_overlay *overlay, bool *visible);

/// Sets `cost` to what it costs the mover to go straight: the line's length in each cell, times
/// that cell's cost. To that come the costs of climbing and of changing terrain, for each border
/// that it crosses. It is WEND_IMPASSABLE if the mover cannot, or if its size does not fit.
///
/// A walker's line is straight as seen from above, and follows the ground, up and down by at most
/// its `step` at a time. Its length is that of a ramp over the same distance, as high as all its
/// rises and falls together. For a mover with a pattern this is WEND_ERROR_UNSUPPORTED.
/// @optional overlay
WEND_API wend_status wend_line_cost(const wend_mover *mover, wend_place from, wend_place to,
                                    const wend_overlay *overlay, double *cost);

#ifdef __cplusplus
}
#endif

#endif
