// Choosing a query's landmarks: half behind its start, and half beyond its goal.
//
// A shortcut that the landmarks do not know (index/landmarks/shortcuts.h) may let a path gain
// height at no cost, so that gain is subtracted from the bound. That is done only for the gates
// that could lie on a path nearly as cheap as the bound. The least that a path through any others
// could cost becomes the horizon.
#include "search/heuristic/alt.h"

/// A first horizon allows for paths that cost this many hundredths more than the bound.
enum { FIRST_EXCESS = 10 };

/// What rounding may hide of a shortcut's gain.
enum { GAIN_ROUNDING = 3 };

/// The slot of a place, or NO_HEIGHTS if it has none that can be trusted.
static size_t trusted_slot(const wend_index *index, const wend_map *map, wend_coord coord) {
    const size_t slot = wend_index_slot(index, map, coord);
    return slot != NO_HEIGHTS && index->snapshot.cheapened > 0 &&
                   (!landmarks_reach(&index->landmarks, slot) ||
                    snapshot_is_cheapened(&index->snapshot, map->ops->node(map, coord)))
               ? NO_HEIGHTS
               : slot;
}

wend_fixed_cost wend_alt_at(const wend_alt *alt, const wend_map *map, wend_coord coord) {
    const size_t slot = trusted_slot(alt->index, map, coord);
    return slot == NO_HEIGHTS ? 0 : alt_at_slot(alt, slot);
}

/// Returns false if some place has no heights.
static bool measure_coords(const wend_index *index, const wend_map *map, const wend_coord *coords,
                           uint32_t count, wend_height_range *range) {
    height_range_clear(range);
    for (uint32_t i = 0; i < count; i++) {
        const size_t slot = trusted_slot(index, map, coords[i]);
        if (slot == NO_HEIGHTS)
            return false;
        height_range_add(range, &index->landmarks, slot, 0);
    }
    return true;
}

/// Finds the least cost from the start through each gate in, or through each gate out to the
/// targets, by Dijkstra's algorithm over the shortcuts.
static void bound_gates(const wend_index *index, const wend_height_range *end, wend_way way,
                        uint64_t *bounds) {
    const wend_shortcuts *shortcuts = &index->shortcuts;
    const uint32_t gates = shortcuts->count * MAX_GATES;
    for (uint32_t i = 0; i < gates; i++) {
        const wend_shortcut *shortcut = &shortcuts->items[i / MAX_GATES];
        const wend_height_range *gate = &shortcut->gates[way][i % MAX_GATES];
        bounds[i] = i % MAX_GATES >= shortcut->gate_counts[way] ? UINT32_MAX
                    : way == WAY_IN ? wend_height_climb(&index->landmarks, end, gate)
                                    : wend_height_climb(&index->landmarks, gate, end);
    }
    bool settled[MAX_SHORTCUTS] = {0};
    for (uint32_t done = 0; done < shortcuts->count; done++) {
        uint32_t best = gates;
        for (uint32_t i = 0; i < gates; i++)
            best =
                !settled[i / MAX_GATES] && (best == gates || bounds[i] < bounds[best]) ? i : best;
        const uint32_t first = best - best % MAX_GATES;
        const uint32_t last = first + shortcuts->items[best / MAX_GATES].gate_counts[!way];
        const uint64_t bound = bounds[best];
        settled[best / MAX_GATES] = true;
        for (uint32_t other = first; other < last; other++)
            for (uint32_t i = 0; i < gates; i++)
                bounds[i] = min_u64(
                    bounds[i], bound + (way == WAY_IN ? *shortcuts_climb(shortcuts, other, i)
                                                      : *shortcuts_climb(shortcuts, i, other)));
    }
}

/// Which paths a run has to allow for, in heights.
typedef struct allowance {
    uint64_t direct, excess;
    uint64_t horizon; ///< The least that any other costs.
} allowance;

/// Adds to `skipped` what a shortcut may gain in each column, given the bounds for its gates.
static void allow_for_shortcut(const wend_landmarks *landmarks, const wend_shortcut *shortcut,
                               const uint64_t *before, const uint64_t *after, allowance *allowed,
                               int64_t *skipped) {
    uint64_t gains[MAX_COLUMNS] = {0};
    for (uint32_t in = 0; in < shortcut->gate_counts[WAY_IN]; in++) {
        for (uint32_t out = 0; out < shortcut->gate_counts[WAY_OUT]; out++) {
            const uint64_t total = before[in] + after[out];
            const uint32_t gain = shortcut->gains[in][out];
            // A pair of gates with a large gain weakens the bound much, so it is included only if
            // its path looks very cheap.
            if (total > allowed->direct &&
                total + gain > allowed->direct + (gain > GAIN_ROUNDING ? 1 : 4) * allowed->excess) {
                allowed->horizon = min_u64(allowed->horizon, total);
                continue;
            }
            for (uint32_t c = 0; c < landmarks->column_count; c++)
                gains[c] =
                    max_u64(gains[c], 1ULL + gates_gain(landmarks, &shortcut->gates[WAY_IN][in],
                                                        &shortcut->gates[WAY_OUT][out], c));
        }
    }
    for (uint32_t c = 0; c < landmarks->column_count; c++)
        skipped[c] += (int64_t)gains[c];
}

static void allow_for_shortcuts(const wend_index *index, const wend_height_range ends[2],
                                const wend_heuristic_spec *aim, int64_t *skipped,
                                wend_fixed_cost *horizon) {
    const wend_landmarks *landmarks = &index->landmarks;
    uint64_t before[MAX_SHORTCUTS * MAX_GATES] = {0};
    uint64_t after[MAX_SHORTCUTS * MAX_GATES] = {0};
    bound_gates(index, &ends[0], WAY_IN, before);
    bound_gates(index, &ends[1], WAY_OUT, after);
    allowance allowed = {wend_height_climb(landmarks, &ends[0], &ends[1]), 1ULL << 40, UINT64_MAX};
    if (aim->may_set_horizon && aim->widenings < 2)
        allowed.excess = (allowed.direct * FIRST_EXCESS << 2 * aim->widenings) / 100;
    for (size_t i = 0; i < index->shortcuts.count; i++)
        allow_for_shortcut(landmarks, &index->shortcuts.items[i], before + i * MAX_GATES,
                           after + i * MAX_GATES, &allowed, skipped);
    if (allowed.horizon < UINT64_MAX)
        *horizon = min_u64(*horizon, allowed.horizon << landmarks->shift);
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

bool wend_alt_init(wend_alt *alt, const wend_index *index, const wend_map *map, wend_coord start,
                   const wend_heuristic_spec *aim, wend_fixed_cost *horizon) {
    const wend_landmarks *landmarks = &index->landmarks;
    wend_height_range ends[2];
    if (!measure_coords(index, map, &start, 1, &ends[0]) ||
        !measure_coords(index, map, aim->coords, aim->count, &ends[1]))
        return false;
    int64_t skipped[MAX_COLUMNS] = {0};
    wend_fixed_cost own_horizon = *horizon;
    if (index->snapshot.cheapened > 0)
        allow_for_shortcuts(index, ends, aim, skipped, &own_horizon);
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
    // If shortcuts remove a quarter of the bound, landmarks would cost more time than they save.
    const int64_t rise = rises[0] > rises[ALT_COLUMNS / 2] ? rises[0] : rises[ALT_COLUMNS / 2];
    if (index->snapshot.cheapened > 0 &&
        4 * (double)rise < 3.0 * wend_height_climb(landmarks, &ends[0], &ends[1]))
        return false;
    *horizon = own_horizon;
    alt->index = index;
    alt->shift = landmarks->shift;
    alt->rounding = (2 + (GAIN_ROUNDING + 1ULL) * index->shortcuts.count) << landmarks->shift;
    alt->has_shortcuts = index->snapshot.cheapened > 0;
    alt->shortcuts_stamp = index->shortcuts.stamp;
    return true;
}
