// A mover's own pattern of moves, which stands in for the steps of a grid or a volume.
#ifndef WEND_MAP_PATTERN_H
#define WEND_MAP_PATTERN_H

#include "base/memory.h"
#include "map/map_ops.h"

/// Longer than any move that can be made.
#define LENGTH_NEVER (1ULL << 60)

typedef struct wend_leap {
    wend_coord offset;
    wend_kind kind;
    double given;    ///< Its length in cells, before the mover's factor for its kind is applied.
    double cells;    ///< Its length in cells after that factor is applied.
    uint64_t length; ///< The same, rounded; LENGTH_NEVER if it is forbidden.
    const wend_coord *needed; ///< The cells that must be open, and then those that must be solid.
    uint32_t open_count, needed_count;
} wend_leap;

typedef struct wend_pattern {
    wend_leap *leaps; ///< The cells that they need follow in the same block of memory.
    uint32_t count;
    size_t bytes;
} wend_pattern;

void wend_pattern_release(wend_pattern *pattern, wend_memory *memory);

/// Computes the cost of each move, and sets the mover's `norm`, `reach` and `max_steps`.
void wend_pattern_measure(wend_mover *mover);

/// The `steps` operation of wend_map_ops, for a mover with a pattern.
int32_t wend_pattern_steps(const wend_view *view, wend_coord coord, wend_way way, wend_arc *arcs);

#endif
