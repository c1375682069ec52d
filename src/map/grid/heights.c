// Reading and editing the heights of a grid's cells.
#include "map/mover.h"

double wend_grid_height(const wend_map *map, wend_place place) {
    wend_coord coord;
    if (!map_is(map, WEND_MAP_GRID) || !map->grid.heights || !map_locate(map, place, &coord))
        return 0;
    return (double)map->grid.heights[layout_cell(&map->grid.layout, coord2_of(coord))] / HEIGHT_ONE;
}

static int32_t stored_height(double height) {
    return (int32_t)floor(height * HEIGHT_ONE + 0.5);
}

/// Checks the heights, and makes room for them. `advance` is 0 if one serves for all cells.
static wend_status accept_heights(wend_map *map, wend_coord_box box, const double *heights,
                                  size_t advance) {
    bool is_flat = true;
    FOR_EACH_COORD (coord, box) {
        if (!(fabs(*heights) <= WEND_MAX_HEIGHT)) {
            const wend_label label = wend_map_label(map, map_place(map, coord));
            return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                             "the height %g for cell %s is not from %g to %g", *heights, label.text,
                             -WEND_MAX_HEIGHT, WEND_MAX_HEIGHT);
        }
        is_flat = is_flat && stored_height(*heights) == 0;
        heights += advance;
    }
    if (!is_flat && !map->grid.heights)
        map->grid.heights =
            wend_memory_take(&map->memory, map->node_count, sizeof *map->grid.heights);
    return is_flat || map->grid.heights ? WEND_OK : wend_map_fail_memory(map, "heights");
}

static wend_status write_heights(wend_map *map, wend_box box, const double *heights,
                                 size_t advance) {
    wend_coord_box area;
    wend_status status = map_is(map, WEND_MAP_GRID)
                             ? wend_map_locate_box(map, box, &area, &map->error)
                             : wend_map_fail_unsupported(map, "heights");
    if (status == WEND_OK)
        status = accept_heights(map, area, heights, advance);
    if (status != WEND_OK || !map->grid.heights)
        return status;
    const bool was_flat = map->census.heights == 0;
    wend_coord_box changed = NOWHERE;
    FOR_EACH_COORD (coord, area) {
        int32_t *cell = &map->grid.heights[layout_cell(&map->grid.layout, coord2_of(coord))];
        const int32_t height = stored_height(*heights);
        heights += advance;
        if (height == *cell)
            continue;
        map->census.heights += (uint32_t)((height != 0) - (*cell != 0));
        changed = coord_box_union(changed, coord_box_of(coord));
        *cell = height;
    }
    map->census.changed |= was_flat != (map->census.heights == 0);
    if (!coord_box_is_empty(changed))
        wend_map_announce(map, changed, EDIT_CHEAPENS);
    wend_map_settle(map);
    return WEND_OK;
}

wend_status wend_grid_set_height(wend_map *map, wend_place place, double height) {
    return write_heights(map, (wend_box){place, place}, &height, 0);
}

wend_status wend_grid_fill_height(wend_map *map, wend_box box, double height) {
    return write_heights(map, box, &height, 0);
}

wend_status wend_grid_paste_heights(wend_map *map, wend_box box, const double *heights) {
    return write_heights(map, box, heights, 1);
}
