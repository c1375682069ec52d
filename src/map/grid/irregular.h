// Where the pruning rules of jump point search (JPS) do not hold, on a square grid.
//
// The rules assume that the nine cells around a place cost the same, and that its steps are those
// that the walls allow. An open place is *irregular* if an open neighbour costs something else, a
// blocked side or a step with a surcharge lies among those nine, a link ends on it, or it lies on a
// seam. Scans stop there, and jump everywhere else (after Carlson, Moghadam, Harabor, Stuckey and
// Ebrahimi 2023).
#ifndef WEND_MAP_GRID_IRREGULAR_H
#define WEND_MAP_GRID_IRREGULAR_H

#include "map/map_ops.h"

/// Works out again which places of a box are irregular, and keeps their count. Returns a box
/// that holds all that have changed.
wend_coord_box wend_grid_mark_irregular(wend_mover *mover, wend_coord_box box);

#endif
