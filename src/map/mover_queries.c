// What a mover can tell about the map without a search.
#include "map/mover.h"

double wend_mover_cell_cost(const wend_mover *mover, wend_place place) {
    uint32_t cell = map_cell(mover->map, place);
    if (!cell || !mover->passable[mover->map->terrain[cell]])
        return WEND_IMPASSABLE;
    return mover_price(mover, mover_milli(mover, mover->pricing, cell), 0);
}

int64_t wend_mover_open_count(const wend_mover *mover) {
    int64_t count = 0;
    for (uint32_t terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        count += mover->passable[terrain] ? mover->map->cell_count[terrain] : 0;
    return count;
}

int32_t wend_mover_neighbors(const wend_mover *mover, wend_place place, wend_place *places,
                             double *costs, int32_t capacity) {
    const wend_map *map = mover->map;
    wend_spot spot;
    if (capacity < 0)
        return WEND_ERROR_ARGUMENT;
    if (!map_locate(map, place, &spot))
        return WEND_ERROR_OFF_MAP;
    if (map->edit_depth > 0)
        return WEND_ERROR_STATE;
    int32_t count = 0;
    uint32_t legal = mover->moves.legal[layout_cell(&map->layout, spot)] & mover->moves.allowed;
    for (; legal; legal &= legal - 1, count++) {
        uint32_t d = lowest_bit(legal);
        wend_spot next = spot_walk(spot, d, 1);
        uint32_t milli = mover_milli(mover, mover->pricing, layout_cell(&map->layout, next));
        if (places && count < capacity)
            places[count] = map_place(map, next);
        if (costs && count < capacity)
            costs[count] = d % 2 ? mover_price(mover, 0, milli) : mover_price(mover, milli, 0);
    }
    return count;
}

wend_status wend_mover_check_route(const wend_mover *mover, wend_place start, wend_place goal) {
    const wend_map *map = mover->map;
    wend_spot from;
    wend_spot to;
    if (!map_locate(map, start, &from) || !map_locate(map, goal, &to))
        return WEND_ERROR_OFF_MAP;
    if (map->edit_depth > 0)
        return WEND_ERROR_STATE;
    if (!moves_is_open(&mover->moves, layout_cell(&map->layout, from)))
        return WEND_BLOCKED_START;
    if (!moves_is_open(&mover->moves, layout_cell(&map->layout, to)))
        return WEND_BLOCKED_GOAL;
    const wend_regions *regions = &mover->regions;
    if (regions->count > 1 &&
        regions_key(regions, &map->layout, from) != regions_key(regions, &map->layout, to))
        return WEND_UNREACHABLE;
    return WEND_OK;
}

bool wend_mover_may_reach(const wend_mover *mover, wend_place start, wend_place goal) {
    wend_status status = wend_mover_check_route(mover, start, goal);
    return status == WEND_OK || status == WEND_ERROR_STATE;
}

int32_t wend_mover_region_count(const wend_mover *mover) {
    return mover->map->edit_depth > 0 ? WEND_ERROR_STATE : mover->regions.count;
}
