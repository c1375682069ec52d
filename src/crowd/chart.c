// Chooses between a chart's box and its table.
#include "crowd/chart.h"

#include <string.h>

/// With more cells than this for each node, a box would take more memory than a table.
enum { MAX_SPARSENESS = 6 };

bool wend_chart_begin(wend_chart *chart, wend_memory *memory, const wend_kernel *kernel) {
    const uint32_t count = kernel->trail_count;
    wend_table_clear(&chart->table);
    chart->span = 0;
    if (count == 0 || !map_is(kernel->map, WEND_MAP_GRID))
        return wend_table_reserve(&chart->table, memory, count);

    const wend_layout *layout = &kernel->map->grid.layout;
    wend_coord_box box = coord_box_of(coord_of(layout_coord2(layout, kernel->trail[0].node)));
    for (uint32_t i = 1; i < count; i++)
        box = coord_box_union(box,
                              coord_box_of(coord_of(layout_coord2(layout, kernel->trail[i].node))));
    const uint32_t cells = (uint32_t)coord_box_cells(box);
    if (cells / MAX_SPARSENESS > count)
        return wend_table_reserve(&chart->table, memory, count);

    if (!RESERVE(memory, chart->cells, chart->capacity, cells))
        return false;
    memset(chart->cells, 0, cells * sizeof *chart->cells);
    chart->first = layout_cell(layout, coord2_of(box.min));
    chart->span = layout_cell(layout, coord2_of(box.max)) - chart->first + 1;
    chart->width = (uint32_t)(box.max.x - box.min.x + 1);
    chart->stride = layout->stride;
    chart->inverse = layout->inverse;
    return true;
}

void wend_chart_put(wend_chart *chart, uint32_t node, uint32_t number) {
    uint32_t *cell = chart_cell(chart, node);
    if (cell)
        *cell = number;
    else if (!table_first(&chart->table, node))
        wend_table_add(&chart->table, node, number);
}

void wend_chart_release(wend_chart *chart, wend_memory *memory) {
    RELEASE(memory, chart->cells, chart->capacity);
    wend_table_release(&chart->table, memory);
    *chart = (wend_chart){0};
}
