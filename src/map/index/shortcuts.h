// What a landmark index needs in order to stay in use after steps have opened or become cheaper.
// Such steps are grouped into *shortcuts*, and each counts as a free way between any of the places
// that it touches. They follow from the map's contents and the baseline alone.
#ifndef WEND_MAP_INDEX_SHORTCUTS_H
#define WEND_MAP_INDEX_SHORTCUTS_H

#include "map/index/landmarks.h"

enum { MAX_SHORTCUTS = 64 };

/// The least and the greatest height in each column, over a set of places.
typedef struct wend_height_range {
    uint32_t lowest[MAX_COLUMNS], highest[MAX_COLUMNS];
} wend_height_range;

typedef struct wend_shortcuts {
    bool complete;  ///< False if there are too many to list, or no memory for them.
    uint32_t stamp; ///< Changes whenever they may have.
    wend_height_range *ranges;
    /// By `from * count + to`: the least that a path climbs from one shortcut to another.
    uint32_t *climbs;
    wend_block *bounds; ///< Of each one's places. An edit elsewhere leaves it as it is.
    uint32_t count, range_capacity, climb_capacity, bounds_capacity;
} wend_shortcuts;

struct wend_index;

/// Lists the shortcuts again, for an index of landmarks whose baseline has been compared with the
/// mover.
void wend_shortcuts_find(struct wend_index *index, const wend_mover *mover);

/// Whether a change in `block` may bear on the shortcuts that there are.
bool wend_shortcuts_touched(const wend_shortcuts *shortcuts, const wend_mover *mover,
                            wend_block block);

void wend_shortcuts_release(wend_shortcuts *shortcuts, wend_memory *memory);

/// The least that a path of the baseline's steps climbs from one set of places to another.
uint32_t wend_height_climb(const wend_landmarks *landmarks, const wend_height_range *from,
                           const wend_height_range *to);

static inline void height_range_clear(wend_height_range *range) {
    memset(range->lowest, 0xFF, sizeof range->lowest);
    memset(range->highest, 0, sizeof range->highest);
}

static inline void height_range_add(wend_height_range *range, const wend_landmarks *landmarks,
                                    size_t slot) {
    for (uint32_t c = 0; c < landmarks->column_count; c++) {
        const uint32_t height = landmarks_column(landmarks, c)[slot];
        range->lowest[c] = min_uint(range->lowest[c], height);
        range->highest[c] = max_uint(range->highest[c], height);
    }
}

#endif
