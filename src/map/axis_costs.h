// A mover's minimum cost to cross each column, row and layer of a map with cells.
//
// Scaling a heuristic by the cheapest terrain would let one road cell weaken it everywhere. Here a
// cheap cell or a cheap short link discounts only the lines that it lies in, and all others cost
// what the *usual* ground does. Summing these costs gives each line a position, and the mover's
// norm of the difference in positions is a consistent heuristic.
#ifndef WEND_MAP_AXIS_COSTS_H
#define WEND_MAP_AXIS_COSTS_H

#include "map/link_table.h"
#include "map/norm.h"

/// A column, a row or a layer. Its costs are cell costs, and at most the usual one.
typedef struct wend_axis_line {
    uint32_t least_cell;
    uint32_t witness;    ///< A segment of the line that holds such a cell, if that is not usual.
    uint32_t least_link; ///< For each cell of length, among the links that cross to the next line.
} wend_axis_line;

typedef struct wend_axis {
    int32_t count;
    wend_axis_line *lines;
    uint64_t *positions; ///< One more than there are lines. The last is the length around a seam.
} wend_axis;

typedef struct wend_axis_costs {
    wend_axis axes[3];
    /// A quarter of the open cells have terrains that cost no more than this.
    uint32_t usual;
    uint32_t least; ///< The lowest cost of any line. It may be 0.
    bool uniform;   ///< Every line has the usual cost.
    bool fits;      ///< No bound on this map can be past FIXED_COST_MAX.
    uint32_t stamp; ///< Changes whenever the positions do.
    // These say what wend_axis_costs_settle() must recompute.
    bool stale_cells, stale_links, stale_positions;
} wend_axis_costs;

/// These do nothing on a map with no cells. After a failed init, release still runs.
bool wend_axis_costs_init(wend_mover *mover);
void wend_axis_costs_release(wend_mover *mover);

/// Follows a change of the terrain or the solid objects in a box.
void wend_axis_costs_follow(wend_mover *mover, wend_coord_box box);

/// Updates the costs for a link that has been added, or is about to be removed. A link counts even
/// while it is disabled.
void wend_axis_costs_follow_link(wend_mover *mover, const wend_link *link, bool comes);

/// Brings the positions up to date at the end of an edit.
void wend_axis_costs_settle(wend_mover *mover);

/// The norm of the offset between two cells, as a fixed cost.
wend_fixed_cost wend_axis_costs_between(const wend_axis_costs *costs, const wend_lattice *lattice,
                                        const wend_norm *norm, wend_coord from, wend_coord to);

/// Returns a cost such that no path of steps and short links that costs this much or less goes
/// further from `coord` than `radius`.
wend_fixed_cost wend_axis_costs_to_leave(const wend_mover *mover, wend_coord coord,
                                         wend_coord radius);

#endif
