// Finds the cells of a grid that an object overlaps.
#ifndef WEND_MAP_GRID_RASTER_H
#define WEND_MAP_GRID_RASTER_H

#include "base/memory.h"
#include "map/lattice.h"
#include "wend/object.h"

/// Runs of cells along rows, or along columns where those are the lines that hexes make. They
/// are in order, and none overlaps another.
typedef struct wend_spans {
    uint64_t *items;
    uint32_t count, capacity;
} wend_spans;

/// `object` has been checked, and `spans` starts empty. Failures go to the map's error.
wend_status wend_rasterise(wend_map *map, const wend_object *object, wend_spans *spans);

wend_coord_box wend_span_box(const wend_lattice *lattice, uint64_t span);

#endif
