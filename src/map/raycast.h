// Straight lines between the middles of cells, on grids and in volumes.
#ifndef WEND_MAP_RAYCAST_H
#define WEND_MAP_RAYCAST_H

#include "map/mover.h"

/// As wend_line_of_sight().
bool wend_line_sees(const wend_view *view, wend_coord from, wend_coord to);

/// As wend_line_cost(), for a mover with no pattern, but HUGE_VAL if it is blocked. With `shortest`
/// it may cross a seam.
double wend_line_price(const wend_view *view, wend_coord from, wend_coord to, bool shortest);

#endif
