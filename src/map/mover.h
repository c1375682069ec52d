// What a mover holds, for the rest of the core: its rules, and all that it derives from the map.
#ifndef WEND_MAP_MOVER_H
#define WEND_MAP_MOVER_H

#include "base/numbers.h"
#include "map/jump_rows.h"
#include "map/map.h"
#include "map/regions.h"

/// What the cost of an open cell depends on, given what the map holds now.
typedef enum wend_pricing { PRICED_ALIKE, PRICED_BY_TERRAIN, PRICED_BY_CELL } wend_pricing;

struct wend_mover {
    wend_map *map;
    wend_mover *next;
    double diagonal;
    wend_corners corners; ///< As the caller gave it.
    uint32_t length[2];   ///< Of a straight step and of a diagonal one.

    uint32_t fine[TERRAIN_COUNT];  ///< 0 if impassable.
    uint32_t milli[TERRAIN_COUNT]; ///< The same, rounded.
    uint8_t passable[TERRAIN_COUNT];
    wend_pricing pricing;
    uint32_t cheapest; ///< No open cell's milli cost is below this.
    uint32_t margin;   ///< About the least by which any is above it; `cheapest` at most.

    wend_moves moves;
    wend_jump_rows jump_rows;
    wend_regions regions;
    uint32_t open_count;
    /// Spent on single cells since the edit began. Past the cost of a rebuild, one is owed instead.
    uint64_t work;
};

/// Unlinks and frees any mover, the default one too.
void wend_mover_release(wend_mover *mover);

/// Works out `pricing`, `cheapest` and `margin`.
void wend_mover_take_census(wend_mover *mover);

/// Follows a change of terrain within `area`.
void wend_mover_follow(wend_mover *mover, wend_area area);

/// Pays any rebuild that is owed, unless the map is still inside an edit.
void wend_mover_settle(wend_mover *mover);

/// WEND_OK if the regions allow a path, else what a query between these places would return.
wend_status wend_mover_check_route(const wend_mover *mover, wend_place start, wend_place goal);

/// An open cell's cost.
WEND_INLINE uint32_t mover_milli(const wend_mover *mover, wend_pricing pricing, size_t cell) {
    if (pricing == PRICED_ALIKE)
        return mover->cheapest;
    wend_terrain terrain = mover->map->terrain[cell];
    if (pricing == PRICED_BY_TERRAIN)
        return mover->milli[terrain];
    return milli_from_fine(mover->fine[terrain] + mover->map->extra[cell]);
}

/// The public cost of straight steps and diagonal ones, given the sum of each kind's milli costs.
static inline double mover_price(const wend_mover *mover, uint64_t straight, uint64_t diagonal) {
    return ((double)straight + (double)diagonal * mover->diagonal) / MILLI_ONE;
}

#endif
