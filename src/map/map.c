// A map's creation, its end, and reading its cells.
#include "map/map.h"

#include "base/numbers.h"
#include "map/mover.h"
#include "wend/grid.h"

#include <string.h>

static wend_status check_grid(int32_t width, int32_t height, const wend_grid_options *options) {
    wend_error *error = options->error;
    wend_place first = options->first;
    if (options->reserved0 || !IS_ZEROED(options->reserved))
        return wend_fail_reserved(error, "wend_grid_options");
    if (width < 1 || height < 1)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a grid of %d x %d has no cells", width,
                         height);
    if (width > WEND_GRID_MAX_SIDE || height > WEND_GRID_MAX_SIDE ||
        (int64_t)width * height > WEND_GRID_MAX_CELLS)
        return wend_fail(error, WEND_ERROR_LIMIT,
                         "a grid of %d x %d is too large: the limit is %d a side and %d cells",
                         width, height, WEND_GRID_MAX_SIDE, WEND_GRID_MAX_CELLS);
    if (first.z != 0)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a grid's first cell has z 0, not %d",
                         first.z);
    if (first.x > INT32_MAX - (width - 1) || first.y > INT32_MAX - (height - 1))
        return wend_fail(error, WEND_ERROR_LIMIT,
                         "a grid of %d x %d from %d,%d runs past 32-bit coordinates", width, height,
                         first.x, first.y);
    return WEND_OK;
}

static void load_terrain(wend_map *map, const wend_terrain *terrains) {
    const wend_layout *layout = &map->layout;
    size_t width = (size_t)layout->width;
    if (!terrains) {
        map->cell_count[WEND_FLOOR] = (uint32_t)(layout->width * layout->height);
        return;
    }
    for (int32_t y = 0; y < layout->height; y++, terrains += width) {
        memcpy(map->terrain + layout_cell(layout, (wend_spot){0, y}), terrains, width);
        // By runs, since adding to one counter again and again is slow.
        for (size_t x = 0, end = 0; x < width; x = end) {
            while (end < width && terrains[end] == terrains[x])
                end++;
            map->cell_count[terrains[x]] += (uint32_t)(end - x);
        }
    }
}

static wend_status set_up_grid(wend_map *map, const wend_grid_options *options) {
    wend_status status =
        wend_placement_init(&map->placement, &options->frame, wend_map_bounds(map), &map->error);
    if (status != WEND_OK)
        return status;
    map->terrain = wend_memory_take(&map->memory, map->layout.size, sizeof *map->terrain);
    if (!map->terrain)
        return wend_fail(&map->error, WEND_ERROR_MEMORY, "no memory for a grid of %d x %d",
                         map->layout.width, map->layout.height);
    load_terrain(map, options->terrains);
    return wend_mover_create(map, &options->rules) ? WEND_OK : map->error.status;
}

wend_map *wend_grid_create(int32_t width, int32_t height, const wend_grid_options *options) {
    static const wend_grid_options defaults = {0};
    options = options ? options : &defaults;
    wend_memory memory;
    if (check_grid(width, height, options) != WEND_OK ||
        wend_memory_init(&memory, &options->allocator, options->error) != WEND_OK)
        return NULL;
    wend_map *map = wend_memory_take(&memory, 1, sizeof *map);
    if (!map) {
        wend_fail(options->error, WEND_ERROR_MEMORY, "no memory for a map");
        return NULL;
    }
    map->memory = memory;
    map->layout = layout_make(width, height);
    map->first = options->first;
    if (set_up_grid(map, options) != WEND_OK) {
        if (options->error)
            *options->error = map->error;
        wend_map_destroy(map);
        return NULL;
    }
    return map;
}

void wend_map_destroy(wend_map *map) {
    if (!map)
        return;
    while (map->movers)
        wend_mover_release(map->movers);
    wend_memory_give(&map->memory, map->terrain, map->layout.size, sizeof *map->terrain);
    wend_memory_give(&map->memory, map->extra, map->layout.size, sizeof *map->extra);
    wend_memory_give(&map->memory, map->data, map->layout.size, sizeof *map->data);
    wend_memory_give(&map->memory, map, 1, sizeof *map);
}

const char *wend_map_error(const wend_map *map) {
    return map->error.message;
}

size_t wend_map_bytes(const wend_map *map) {
    return map->memory.bytes;
}

uint64_t wend_map_revision(const wend_map *map) {
    return map->revision;
}

wend_box wend_map_bounds(const wend_map *map) {
    return (wend_box){map->first, map_place(map, layout_area(&map->layout).max)};
}

bool wend_map_contains(const wend_map *map, wend_place place) {
    return map_cell(map, place) != 0;
}

wend_status wend_map_fail_off(const wend_map *map, wend_error *error, const char *role,
                              wend_place place) {
    wend_box bounds = wend_map_bounds(map);
    if (place.z != 0)
        return wend_fail(error, WEND_ERROR_OFF_MAP, "%s %d,%d,%d is off the map, which is flat",
                         role, place.x, place.y, place.z);
    return wend_fail(error, WEND_ERROR_OFF_MAP,
                     "%s %d,%d is off the map, which runs from %d,%d to %d,%d", role, place.x,
                     place.y, bounds.min.x, bounds.min.y, bounds.max.x, bounds.max.y);
}

wend_terrain wend_map_terrain(const wend_map *map, wend_place place) {
    uint32_t cell = map_cell(map, place);
    return cell ? map->terrain[cell] : WEND_WALL;
}

double wend_map_extra_cost(const wend_map *map, wend_place place) {
    return map->extra ? (double)map->extra[map_cell(map, place)] / FINE_ONE : 0;
}

uint32_t wend_map_data(const wend_map *map, wend_place place) {
    return map->data ? map->data[map_cell(map, place)] : 0;
}
