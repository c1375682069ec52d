// Square grids. Once created, a grid is read and edited through <wend/map.h>.
#ifndef WEND_GRID_H
#define WEND_GRID_H

#include "wend/map.h"
#include "wend/mover.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A grid has at most this many cells on a side, and in all (16,384 x 16,384).
#define WEND_GRID_MAX_SIDE 32768
#define WEND_GRID_MAX_CELLS 268435456

typedef struct wend_grid_options {
    /// The cell with the lowest x and y. It may be negative.
    wend_place first;
    uint32_t reserved0;
    wend_frame frame;
    /// The rules of the map's default mover.
    wend_rules rules;
    /// The first terrain of every cell, row by row. It is copied. NULL means all WEND_FLOOR.
    const wend_terrain *terrains;
    /// Serves the map and its movers, and its searches unless they name another.
    wend_allocator allocator;
    /// Receives the cause if creation fails. It is not kept.
    wend_error *error;
    uint64_t reserved[8];
} wend_grid_options;

/// Creates a grid of `width` columns and `height` rows, to be freed with wend_map_destroy().
/// Returns NULL for a size past the limits, a bad option, or a lack of memory.
WEND_API wend_map *wend_grid_create(int32_t width, int32_t height,
                                    const wend_grid_options *options);

#ifdef __cplusplus
}
#endif

#endif
