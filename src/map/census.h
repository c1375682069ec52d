// Counts of what a map holds. Movers choose a method and a heuristic from these, which depend on
// the contents alone and not on past edits.
#ifndef WEND_MAP_CENSUS_H
#define WEND_MAP_CENSUS_H

#include "base/bits.h"

enum { TERRAIN_COUNT = 256, KIND_COUNT = 256 };

typedef struct wend_census {
    uint32_t cells[TERRAIN_COUNT];  ///< By terrain, except for those under a solid object.
    uint32_t extras[TERRAIN_COUNT]; ///< Cells with an extra cost. Only a grid counts these.
    uint32_t extras_by_size[32];    ///< How many extra costs have each highest bit.
    uint32_t heights;               ///< Cells of a grid whose height is not 0.
    bool changed;                   ///< Movers have yet to see something that matters to them.
} wend_census;

static inline void census_add(wend_census *census, uint32_t *count, uint32_t amount) {
    census->changed |= *count == 0;
    *count += amount;
}

static inline void census_drop(wend_census *census, uint32_t *count, uint32_t amount) {
    *count -= amount;
    census->changed |= *count == 0;
}

/// Counts `amount` cells whose raw extra cost has gone from `old` to `raw_cost`.
static inline void census_resize_extra(wend_census *census, uint32_t old, uint32_t raw_cost,
                                       uint32_t amount) {
    if (raw_cost)
        census_add(census, &census->extras_by_size[highest_bit(raw_cost)], amount);
    if (old)
        census_drop(census, &census->extras_by_size[highest_bit(old)], amount);
}

#endif
