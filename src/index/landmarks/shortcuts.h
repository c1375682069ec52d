// What a landmark index needs in order to stay in use after steps have opened or become cheaper.
// The places between such steps are grouped into *shortcuts*, within which a path counts as free.
// They follow from the map's contents and the snapshot alone.
#ifndef WEND_INDEX_LANDMARKS_SHORTCUTS_H
#define WEND_INDEX_LANDMARKS_SHORTCUTS_H

#include "index/landmarks/landmarks.h"

enum { MAX_SHORTCUTS = 64, MAX_GATES = 3 };

/// The least and the greatest height in each column, over a set of places.
typedef struct wend_height_range {
    uint32_t lowest[MAX_COLUMNS], highest[MAX_COLUMNS];
} wend_height_range;

/// A *gate* is a group of steps into a shortcut, or out of it, whose outer ends have similar
/// heights. Its range is that of those heights, narrowed at each end by the cost of the step.
typedef struct wend_shortcut {
    wend_height_range gates[2][MAX_GATES]; ///< By the way that the steps lead: WAY_OUT or WAY_IN.
    uint32_t gate_counts[2];
    /// Indexed by entry gate and exit gate: the largest height that a path between them gains at no
    /// cost, in any column.
    uint32_t gains[MAX_GATES][MAX_GATES];
    wend_coord_box bounds; ///< An edit outside this box does not change the shortcut.
} wend_shortcut;

typedef struct wend_shortcuts {
    bool complete;  ///< False if there are too many to list, or no memory for them.
    uint32_t stamp; ///< Changes whenever the shortcuts may have changed.
    wend_shortcut *items;
    /// The minimum height gain of a path from each exit gate to each entry gate. See
    /// shortcuts_climb().
    uint32_t *climbs;
    uint32_t count, capacity, climb_capacity;
} wend_shortcuts;

struct wend_index;

/// Lists the shortcuts again, for an index of landmarks whose snapshot has been compared with the
/// mover.
void wend_shortcuts_find(struct wend_index *index, const wend_mover *mover);

/// Whether a change in `box` may affect the shortcuts that there are.
bool wend_shortcuts_touched(const wend_shortcuts *shortcuts, const wend_mover *mover,
                            wend_coord_box box);

void wend_shortcuts_release(wend_shortcuts *shortcuts, wend_memory *memory);

/// The minimum height gain of a path from one set of places to another, using the snapshot's steps.
uint32_t wend_height_climb(const wend_landmarks *landmarks, const wend_height_range *from,
                           const wend_height_range *to);

/// Each shortcut has MAX_GATES consecutive gate numbers.
static inline uint32_t *shortcuts_climb(const wend_shortcuts *shortcuts, uint32_t out,
                                        uint32_t in) {
    return &shortcuts->climbs[(size_t)out * shortcuts->count * MAX_GATES + in];
}

/// The height that a path from one gate to another may gain at no cost, in a column or in its
/// complement.
static inline uint32_t gates_gain(const wend_landmarks *landmarks, const wend_height_range *in,
                                  const wend_height_range *out, uint32_t column) {
    const uint32_t up = max_uint(out->highest[column], in->lowest[column]) - in->lowest[column];
    const uint32_t down = max_uint(in->highest[column], out->lowest[column]) - out->lowest[column];
    return landmarks->two_way ? max_uint(up, down) : up;
}

static inline void height_range_clear(wend_height_range *range) {
    memset(range->lowest, 0xFF, sizeof range->lowest);
    memset(range->highest, 0, sizeof range->highest);
}

/// Adds a place, which lies `inset` beyond the range.
static inline void height_range_add(wend_height_range *range, const wend_landmarks *landmarks,
                                    size_t slot, uint32_t inset) {
    for (uint32_t c = 0; c < landmarks->column_count; c++) {
        const uint32_t height = landmarks_column(landmarks, c)[slot];
        range->lowest[c] = min_uint(range->lowest[c], height + min_uint(inset, ~height));
        range->highest[c] = max_uint(range->highest[c], height - min_uint(inset, height));
    }
}

#endif
