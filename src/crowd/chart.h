// A number for each of the nodes that a small search came to. On a grid they lie in the rows of a
// box, where a unit's neighbours share three cache lines; elsewhere, and if the box would be mostly
// empty, in a table.
#ifndef WEND_CROWD_CHART_H
#define WEND_CROWD_CHART_H

#include "base/table.h"
#include "search/kernel/kernel.h"

/// All zeros is an empty chart.
typedef struct wend_chart {
    uint32_t *cells;
    uint32_t first, span; ///< The box's first node, and the nodes from that to its last; or 0.
    uint32_t width, stride;
    uint64_t inverse; ///< As in the grid's layout.
    uint32_t capacity;
    wend_table table;
} wend_chart;

/// Empties it, and makes room for the nodes of a search's trail.
bool wend_chart_begin(wend_chart *chart, wend_memory *memory, const wend_kernel *kernel);

/// Gives one of those nodes its number, which is not 0, and is the same if it has one.
void wend_chart_put(wend_chart *chart, uint32_t node, uint32_t number);

void wend_chart_release(wend_chart *chart, wend_memory *memory);

/// Where the box keeps a node, or NULL.
static inline uint32_t *chart_cell(const wend_chart *chart, uint32_t node) {
    const uint32_t offset = node - chart->first;
    if (offset >= chart->span)
        return NULL;
    const uint32_t row = (uint32_t)(offset * chart->inverse >> LAYOUT_DIVIDE_SHIFT);
    const uint32_t column = offset - row * chart->stride;
    return column < chart->width ? &chart->cells[row * chart->width + column] : NULL;
}

/// A node's number, or 0.
static inline uint32_t chart_number(const wend_chart *chart, uint32_t node) {
    const uint32_t *cell = chart_cell(chart, node);
    const wend_pair *pair = cell ? NULL : table_first(&chart->table, node);
    return cell ? *cell : pair ? pair->value : 0;
}

/// Asks the cache for the numbers round a node.
WEND_INLINE void chart_prefetch(const wend_chart *chart, uint32_t node) {
    for (uint32_t row = 0; row < 3; row++)
        WEND_PREFETCH(chart_cell(chart, node + (row - 1) * chart->stride));
}

#endif
