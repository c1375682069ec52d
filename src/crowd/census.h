// Where a crowd's units are, for the game's questions. It is taken at the first question after
// anything has moved.
#ifndef WEND_CROWD_CENSUS_H
#define WEND_CROWD_CENSUS_H

#include "crowd/proximity.h"

typedef struct wend_unit_census {
    bool is_fresh;
    wend_proximity grid;
    wend_vec *positions; ///< By slot.
    uint32_t *slots;     ///< Scratch.
    double *distances;   ///< Scratch, by slot.
    uint32_t position_capacity, slot_capacity, distance_capacity;
    wend_vec2 corner; ///< The least coordinates of any unit on the ground.
} wend_unit_census;

void wend_unit_census_release(wend_unit_census *census, wend_memory *memory);

#endif
