// How a grid's cells are numbered. Every array of a map, a mover or a search is indexed this way.
//
// Inside the core, x and y count from the grid's first cell. Rows are padded on the right and there
// are spare rows above and below, so a cell's neighbours can be read with no test for the edge.
#ifndef WEND_MAP_GRID_LAYOUT_H
#define WEND_MAP_GRID_LAYOUT_H

#include "map/lattice.h"

enum { LAYOUT_SPARE_ROWS = 2, LAYOUT_DIVIDE_SHIFT = 45 };

typedef struct wend_layout {
    int32_t width, height;
    uint32_t stride; ///< A multiple of 8.
    uint32_t size;   ///< Cells, padding included. It is below 2^29.
    int32_t step[8]; ///< What a step in each direction adds to a cell's number.
    /// The reciprocal of the stride, so that finding a cell's row takes no division.
    uint64_t inverse;
} wend_layout;

/// A coord without its z, for the inner loops.
typedef struct wend_coord2 {
    int32_t x, y;
} wend_coord2;

static inline wend_layout layout_make(int32_t width, int32_t height) {
    wend_layout layout = {.width = width, .height = height, .stride = (uint32_t)width / 8 * 8 + 8};
    // With a round stride, a column's cells would all compete for the same few cache sets.
    if (layout.stride % 64 == 0)
        layout.stride += 8;
    layout.size = layout.stride * (uint32_t)(height + 2 * LAYOUT_SPARE_ROWS);
    layout.inverse = (1ULL << LAYOUT_DIVIDE_SHIFT) / layout.stride + 1;
    for (int d = 0; d < 8; d++)
        layout.step[d] = compass_y[d] * (int32_t)layout.stride + compass_x[d];
    return layout;
}

static inline uint32_t layout_cell(const wend_layout *layout, wend_coord2 xy) {
    return (uint32_t)(xy.y + LAYOUT_SPARE_ROWS) * layout->stride + (uint32_t)xy.x;
}

static inline wend_coord2 layout_coord2(const wend_layout *layout, uint32_t cell) {
    uint32_t row = (uint32_t)((cell * layout->inverse) >> LAYOUT_DIVIDE_SHIFT);
    return (wend_coord2){(int32_t)(cell - row * layout->stride), (int32_t)row - LAYOUT_SPARE_ROWS};
}

/// The cell `count` steps from `cell`.
static inline uint32_t layout_walk(const wend_layout *layout, uint32_t cell, uint32_t direction,
                                   int32_t count) {
    return cell + (uint32_t)(layout->step[direction] * count);
}

static inline wend_coord2 coord2_walk(wend_coord2 xy, uint32_t direction, int32_t count) {
    return (wend_coord2){xy.x + compass_x[direction] * count, xy.y + compass_y[direction] * count};
}

static inline bool layout_holds(const wend_layout *layout, wend_coord2 xy) {
    return xy.x >= 0 && xy.x < layout->width && xy.y >= 0 && xy.y < layout->height;
}

static inline wend_coord2 coord2_of(wend_coord coord) {
    return (wend_coord2){coord.x, coord.y};
}

static inline wend_coord coord_of(wend_coord2 xy) {
    return (wend_coord){xy.x, xy.y, 0};
}

#endif
