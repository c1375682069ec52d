// Choosing a query's landmarks: half behind its start, and half beyond its goal.
#include "search/bearings.h"

#define NO_HEIGHTS SIZE_MAX

static size_t slot_of(const wend_index *index, const wend_map *map, wend_site site) {
    if (index->landmarks.tiles) {
        const size_t slot = landmarks_cell_slot(&index->landmarks, spot_of(site));
        return slot < TILE_SLOTS ? NO_HEIGHTS : slot;
    }
    const uint32_t id = baseline_id(&index->baseline, map->world->node(map, site));
    return id == NO_NODE ? NO_HEIGHTS : landmarks_id_slot(&index->landmarks, id);
}

wend_ticks wend_bearings_at(const wend_bearings *bearings, const wend_map *map, wend_site site) {
    const size_t slot = slot_of(bearings->index, map, site);
    return slot == NO_HEIGHTS ? 0 : bearings_at_slot(bearings, slot);
}

/// Keeps the best of one half of the bearings, in order.
static void offer_bearing(wend_bearing *kept, int64_t *rises, wend_bearing bearing, size_t start) {
    const int64_t rise = bearing.top - (bearing.column[start] ^ bearing.flip);
    uint32_t at = BEARING_COUNT / 2;
    for (; at > 0 && rise > rises[at - 1]; at--) {
        if (at < BEARING_COUNT / 2) {
            kept[at] = kept[at - 1];
            rises[at] = rises[at - 1];
        }
    }
    if (at < BEARING_COUNT / 2) {
        kept[at] = bearing;
        rises[at] = rise;
    }
}

bool wend_bearings_take(wend_bearings *bearings, const wend_index *index, const wend_map *map,
                        wend_site start, const wend_site *targets, uint32_t count) {
    const wend_landmarks *landmarks = &index->landmarks;
    const size_t from = slot_of(index, map, start);
    if (from == NO_HEIGHTS)
        return false;
    uint32_t lowest[MAX_COLUMNS];
    uint32_t highest[MAX_COLUMNS] = {0};
    memset(lowest, 0xFF, sizeof lowest);
    for (uint32_t i = 0; i < count; i++) {
        const size_t slot = slot_of(index, map, targets[i]);
        if (slot == NO_HEIGHTS)
            return false;
        for (uint32_t c = 0; c < landmarks->column_count; c++) {
            WEND_PREFETCH(&landmarks_column(landmarks, c)[from]);
            lowest[c] = min_uint(lowest[c], landmarks_column(landmarks, c)[slot]);
            highest[c] = max_uint(highest[c], landmarks_column(landmarks, c)[slot]);
        }
    }
    int64_t rises[BEARING_COUNT];
    for (uint32_t i = 0; i < BEARING_COUNT; i++) {
        bearings->items[i] = (wend_bearing){landmarks_column(landmarks, 0), 0, 0};
        rises[i] = INT64_MIN;
    }
    for (uint32_t c = 0; c < landmarks->column_count; c++) {
        const uint32_t *column = landmarks_column(landmarks, c);
        const uint32_t half = landmarks->two_way ? 0 : c % 2 * BEARING_COUNT / 2;
        offer_bearing(bearings->items + half, rises + half,
                      (wend_bearing){column, 0, (int64_t)lowest[c] - 1}, from);
        if (landmarks->two_way)
            offer_bearing(
                bearings->items + BEARING_COUNT / 2, rises + BEARING_COUNT / 2,
                (wend_bearing){column, UINT32_MAX, (int64_t)(UINT32_MAX - highest[c]) - 1}, from);
    }
    bearings->index = index;
    bearings->shift = landmarks->shift;
    return true;
}
