// How a flyer moves. Its moves, and the cells around it, are numbered from 0 to 26 by their
// offsets: x has a weight of 1, y of 3 and z of 9. A set of them is a word of 27 bits.
#ifndef WEND_MAP_VOLUME_FLYER_H
#define WEND_MAP_VOLUME_FLYER_H

#include "map/map_ops.h"

enum { CUBE_CELLS = 27, CUBE_MIDDLE = 13, WHOLE_CUBE = (1 << CUBE_CELLS) - 1 };

typedef struct wend_flyer {
    uint32_t allowed;
    wend_corners corners;
    uint32_t lengths[CUBE_CELLS];
    double cells[CUBE_CELLS];    ///< The lengths before rounding.
    uint32_t beside[CUBE_CELLS]; ///< The cells that each move passes.
    /// For each move of arrival, the moves that are worth making next in open space.
    uint32_t onward[CUBE_CELLS];
    /// For each move of arrival and each other move: the cells that, if they are open and cost the
    /// same as the middle, give a better way than the two moves. 0 if there is none.
    uint32_t bypass[CUBE_CELLS][CUBE_CELLS];
} wend_flyer;

/// Fills in the tables, and the mover's norm.
void wend_flyer_adopt_rules(wend_mover *mover);

/// Finds the cost of each place around a place, or 0 where the flyer cannot be.
void wend_flyer_look_around(const wend_view *view, wend_coord coord,
                            uint32_t cell_cost[CUBE_CELLS]);

/// The moves that the corner rule allows from an open cell, given the open cells around it.
uint32_t wend_flyer_legal(const wend_flyer *flyer, uint32_t open);

/// The cells around a place that are on the map.
uint32_t wend_flyer_inside(wend_coord size, wend_coord coord);

/// The `steps` operation of wend_map_ops, for a flyer.
int32_t wend_flyer_steps(const wend_view *view, wend_coord coord, wend_way way, wend_arc *arcs);

static inline uint32_t cube_cell(wend_coord offset) {
    return (uint32_t)(CUBE_MIDDLE + offset.x + 3 * offset.y + 9 * offset.z);
}

static inline wend_coord cube_offset(uint32_t move) {
    return (wend_coord){(int32_t)(move % 3) - 1, (int32_t)(move / 3 % 3) - 1,
                        (int32_t)(move / 9) - 1};
}

#endif
