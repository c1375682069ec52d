// The cells of a flat grid, of squares or hexes.
#ifndef WEND_MAP_GRID_GRID_H
#define WEND_MAP_GRID_GRID_H

#include "base/bits.h"
#include "base/pool.h"
#include "map/grid/layout.h"
#include "map/map_ops.h"

/// What objects have done to a cell.
typedef struct wend_cover {
    uint64_t raw_cost; ///< The sum of their costs.
    uint32_t solids;
    uint32_t own; ///< The cell's own extra cost.
} wend_cover;

/// Every array but the first two is NULL until it is needed.
typedef struct wend_grid {
    wend_layout layout;
    wend_terrain *terrain;
    uint8_t *link_ends; ///< A bit a cell: some link ends there, enabled or disabled.
    uint32_t *extra;    ///< Extra costs as raw costs, including those of objects.
    uint32_t *data;
    int32_t *heights; ///< See step_rules.h.
    wend_cover *covers;
    uint8_t *sides;      ///< The directions, as in map/grid/moves.h, in which a cell has no exit.
    uint32_t side_count; ///< How many cells have any.
    uint32_t one_way_count; ///< How many sides are blocked in one direction only.
    wend_pool objects;
} wend_grid;

/// Allocates the covers, and the extra costs with them.
wend_status wend_grid_need_covers(wend_map *map);

/// Applies an object's cost and solidity to a cell, or removes them if `sign` is -1.
void wend_grid_cover(wend_map *map, uint32_t cell, uint32_t raw_cost, bool solid, int32_t sign);

/// The directions in which a blocked side keeps a unit from leaving a cell, which may be past a
/// seam.
static inline uint32_t grid_shut_exits(const wend_grid *grid, const wend_lattice *lattice,
                                       wend_coord coord) {
    coord = lattice_wrap(lattice, coord);
    return lattice_holds(lattice, coord) ? grid->sides[layout_cell(&grid->layout, coord2_of(coord))]
                                         : 0;
}

/// Whether the side toward `d` is blocked both ways. Only that blocks sight.
static inline bool grid_has_thin_wall(const wend_grid *grid, const wend_lattice *lattice,
                                      wend_coord coord, uint32_t d) {
    return grid->side_count > 0 && d < WEND_NO_DIRECTION &&
           grid_shut_exits(grid, lattice, coord) >> d & 1U &&
           grid_shut_exits(grid, lattice, coord_of(coord2_walk(coord2_of(coord), d, 1))) >>
                   compass_turn(d, 4) &
               1U;
}

static inline bool grid_has_link_end(const wend_grid *grid, uint32_t cell) {
    return test_bit(grid->link_ends, cell);
}

static inline bool grid_is_covered(const wend_grid *grid, uint32_t cell) {
    return grid->covers && grid->covers[cell].solids > 0;
}

#endif
