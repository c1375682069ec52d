// Choosing a query's landmarks: half behind its start, and half beyond its goal.
//
// A shortcut that the landmarks do not know (map/index/shortcuts.h) may climb its range of heights
// for nothing, so that range is taken off the bound. That is done only for the shortcuts that could
// lie on a path nearly as cheap as the bound. The least that a path through any other could cost
// becomes the horizon.
#include "search/heuristic/alt.h"

/// A first horizon allows for paths that cost this many hundredths more than the bound.
enum { FIRST_EXCESS = 12 };

wend_ticks wend_alt_at(const wend_alt *alt, const wend_map *map, wend_site site) {
    const size_t slot = wend_index_slot(alt->index, map, site);
    return slot == NO_HEIGHTS ||
                   (alt->has_shortcuts && !landmarks_reach(&alt->index->landmarks, slot))
               ? 0
               : alt_at_slot(alt, slot);
}

/// Returns false if some site has no heights.
static bool measure_sites(const wend_index *index, const wend_map *map, const wend_site *sites,
                          uint32_t count, wend_height_range *range) {
    height_range_clear(range);
    for (uint32_t i = 0; i < count; i++) {
        const size_t slot = wend_index_slot(index, map, sites[i]);
        if (slot == NO_HEIGHTS ||
            (index->baseline.eased > 0 && !landmarks_reach(&index->landmarks, slot)))
            return false;
        height_range_add(range, &index->landmarks, slot);
    }
    return true;
}

/// Lowers each shortcut's climb from the start, or to the targets, by the ways through the others.
static void settle_climbs(const wend_shortcuts *shortcuts, uint64_t *climbs, wend_way way) {
    const uint32_t count = shortcuts->count;
    bool settled[MAX_SHORTCUTS] = {0};
    for (uint32_t done = 0; done < count; done++) {
        uint32_t best = count;
        for (uint32_t i = 0; i < count; i++)
            best = !settled[i] && (best == count || climbs[i] < climbs[best]) ? i : best;
        settled[best] = true;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t pair = way == WAY_OUT ? best * count + i : i * count + best;
            climbs[i] = min_ticks(climbs[i], climbs[best] + shortcuts->climbs[pair]);
        }
    }
}

/// Adds up in `skipped` what the shortcuts that matter may climb in each column.
static void allow_for_shortcuts(const wend_index *index, const wend_height_range ends[2],
                                const wend_heuristic_spec *aim, int64_t *skipped,
                                wend_ticks *horizon) {
    const wend_landmarks *landmarks = &index->landmarks;
    const wend_shortcuts *shortcuts = &index->shortcuts;
    uint64_t before[MAX_SHORTCUTS];
    uint64_t after[MAX_SHORTCUTS];
    for (uint32_t i = 0; i < shortcuts->count; i++) {
        before[i] = wend_height_climb(landmarks, &ends[0], &shortcuts->ranges[i]);
        after[i] = wend_height_climb(landmarks, &shortcuts->ranges[i], &ends[1]);
    }
    settle_climbs(shortcuts, before, WAY_OUT);
    settle_climbs(shortcuts, after, WAY_IN);
    const uint64_t direct = wend_height_climb(landmarks, &ends[0], &ends[1]);
    const uint64_t allowed = aim->may_set_horizon && aim->widenings < 2
                                 ? direct + (direct * FIRST_EXCESS << 2 * aim->widenings) / 100
                                 : UINT64_MAX;
    for (uint32_t i = 0; i < shortcuts->count; i++) {
        const wend_height_range *range = &shortcuts->ranges[i];
        if (before[i] + after[i] > allowed)
            *horizon = min_ticks(*horizon, (before[i] + after[i]) << landmarks->shift);
        else
            for (uint32_t c = 0; c < landmarks->column_count; c++)
                skipped[c] += range->highest[c] - range->lowest[c] + 1LL;
    }
}

/// Keeps the best of one half of the columns, in order.
static void offer_column(wend_alt_column *kept, int64_t *rises, wend_alt_column column,
                         uint32_t start_height) {
    const int64_t rise = column.top - (start_height ^ column.flip);
    uint32_t at = ALT_COLUMNS / 2;
    for (; at > 0 && rise > rises[at - 1]; at--) {
        if (at < ALT_COLUMNS / 2) {
            kept[at] = kept[at - 1];
            rises[at] = rises[at - 1];
        }
    }
    if (at < ALT_COLUMNS / 2) {
        kept[at] = column;
        rises[at] = rise;
    }
}

bool wend_alt_init(wend_alt *alt, const wend_index *index, const wend_map *map, wend_site start,
                   const wend_heuristic_spec *aim, wend_ticks *horizon) {
    const wend_landmarks *landmarks = &index->landmarks;
    wend_height_range ends[2];
    if (!measure_sites(index, map, &start, 1, &ends[0]) ||
        !measure_sites(index, map, aim->sites, aim->count, &ends[1]))
        return false;
    int64_t skipped[MAX_COLUMNS] = {0};
    if (index->baseline.eased > 0)
        allow_for_shortcuts(index, ends, aim, skipped, horizon);
    int64_t rises[ALT_COLUMNS];
    for (uint32_t i = 0; i < ALT_COLUMNS; i++) {
        alt->columns[i] = (wend_alt_column){landmarks_column(landmarks, 0), 0, 0};
        rises[i] = INT64_MIN;
    }
    for (uint32_t c = 0; c < landmarks->column_count; c++) {
        const uint32_t *heights = landmarks_column(landmarks, c);
        const uint32_t half = landmarks->two_way ? 0 : c % 2 * ALT_COLUMNS / 2;
        const int64_t less = 1 + skipped[c];
        offer_column(alt->columns + half, rises + half,
                     (wend_alt_column){heights, 0, ends[1].lowest[c] - less}, ends[0].lowest[c]);
        if (landmarks->two_way)
            offer_column(
                alt->columns + ALT_COLUMNS / 2, rises + ALT_COLUMNS / 2,
                (wend_alt_column){heights, UINT32_MAX, (UINT32_MAX - ends[1].highest[c]) - less},
                ends[0].lowest[c]);
    }
    alt->index = index;
    alt->shift = landmarks->shift;
    alt->has_shortcuts = index->baseline.eased > 0;
    alt->shortcuts_stamp = index->shortcuts.stamp;
    return true;
}
