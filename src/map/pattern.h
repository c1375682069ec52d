// A mover's own pattern of moves, which stands in for the steps of a grid or a volume.
#ifndef WEND_MAP_PATTERN_H
#define WEND_MAP_PATTERN_H

#include "base/memory.h"
#include "map/world.h"

typedef struct wend_leap {
    wend_site offset;
    wend_kind kind;
    uint64_t length;
    double cells;            ///< The length before rounding.
    const wend_site *needed; ///< Those that must be open, and then those that must be solid.
    uint32_t open_count, needed_count;
} wend_leap;

typedef struct wend_pattern {
    wend_leap *leaps; ///< The cells that they need follow in the same block.
    uint32_t count;
    size_t bytes;
} wend_pattern;

void wend_pattern_release(wend_pattern *pattern, wend_memory *memory);

/// Sets the mover's norm, reach and most steps.
void wend_pattern_measure(wend_mover *mover);

/// As a world's `steps`.
int32_t wend_pattern_steps(const wend_view *view, wend_site site, wend_way way, wend_arc *arcs);

#endif
