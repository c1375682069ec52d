// Creates a grid from an array of costs. Few different costs become terrains, which searches bound
// and jump over best; many become extra costs.
#include "map/mover.h"

enum { FIRST_FREE_TERRAIN = 2, FREE_TERRAINS = TERRAIN_COUNT - FIRST_FREE_TERRAIN };

/// The different costs of an array other than 1, as raw costs in ascending order.
typedef struct cost_palette {
    uint32_t costs[FREE_TERRAINS];
    uint32_t count;
    bool overflows;
    uint32_t least; ///< Of all its costs.
} cost_palette;

/// The index of the first cost that is not below this one.
static uint32_t palette_rank(const cost_palette *palette, uint32_t cost) {
    uint32_t low = 0;
    for (uint32_t high = palette->count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        low = palette->costs[middle] < cost ? middle + 1 : low;
        high = palette->costs[middle] < cost ? high : middle;
    }
    return low;
}

static void palette_add(cost_palette *palette, uint32_t cost) {
    palette->least = min_uint(palette->least, cost);
    if (palette->overflows || cost == RAW_COST_ONE)
        return;
    const uint32_t rank = palette_rank(palette, cost);
    if (rank < palette->count && palette->costs[rank] == cost)
        return;
    palette->overflows = palette->count == FREE_TERRAINS;
    if (palette->overflows)
        return;
    memmove(palette->costs + rank + 1, palette->costs + rank,
            (palette->count++ - rank) * sizeof cost);
    palette->costs[rank] = cost;
}

static wend_status collect_costs(wend_map *map, const double *costs, cost_palette *palette) {
    const size_t width = (size_t)map->lattice.size.x;
    for (size_t i = 0; i < width * (size_t)map->lattice.size.y; i++) {
        if (costs[i] >= WEND_IMPASSABLE || (i > 0 && costs[i] == costs[i - 1]))
            continue;
        if (!(costs[i] >= WEND_MIN_COST && costs[i] <= WEND_MAX_COST)) {
            const wend_label label = wend_map_label(
                map, map_place(map, (wend_coord){(int32_t)(i % width), (int32_t)(i / width), 0}));
            return wend_fail(
                &map->error, WEND_ERROR_ARGUMENT,
                "cell %s cannot cost %g: a cost is from %g to %g, or infinity for a wall",
                label.text, costs[i], WEND_MIN_COST, WEND_MAX_COST);
        }
        palette_add(palette, raw_cost_of(costs[i]));
    }
    return WEND_OK;
}

static wend_terrain terrain_for(const cost_palette *palette, double cost) {
    if (cost >= WEND_IMPASSABLE)
        return WEND_WALL;
    if (palette->overflows || raw_cost_of(cost) == RAW_COST_ONE)
        return WEND_FLOOR;
    return (wend_terrain)(FIRST_FREE_TERRAIN + palette_rank(palette, raw_cost_of(cost)));
}

/// Writes `count` cells of a row.
static wend_status paint_costs(wend_map *map, const cost_palette *palette, wend_coord first,
                               const double *costs, int32_t count) {
    enum { RUN = 256 };
    wend_terrain terrains[RUN];
    double extras[RUN];
    wend_status status = WEND_OK;
    for (; count > 0 && status == WEND_OK; count -= RUN, costs += RUN, first.x += RUN) {
        const int32_t run = min_int(count, RUN);
        const wend_coord_box box = {first, {first.x + run - 1, first.y, 0}};
        for (int32_t i = 0; i < run; i++)
            terrains[i] = i > 0 && costs[i] == costs[i - 1] ? terrains[i - 1]
                                                            : terrain_for(palette, costs[i]);
        for (int32_t i = 0; palette->overflows && i < run; i++)
            extras[i] = terrains[i] == WEND_WALL
                            ? 0
                            : (double)(raw_cost_of(costs[i]) - palette->least) / RAW_COST_ONE;
        status = map->ops->write(map, box, &(wend_values){LAYER_TERRAIN, terrains, 1});
        if (status == WEND_OK && palette->overflows)
            status = map->ops->write(map, box, &(wend_values){LAYER_EXTRA, extras, 1});
    }
    return status;
}

static wend_status fill_from_costs(wend_map *map, const double *costs, const wend_rules *rules) {
    cost_palette palette = {.least = UINT32_MAX};
    const wend_coord size = map->lattice.size;
    wend_status status = collect_costs(map, costs, &palette);
    for (int32_t y = 0; y < size.y && status == WEND_OK; y++)
        status = paint_costs(map, &palette, (wend_coord){0, y, 0},
                             costs + (size_t)y * (size_t)size.x, size.x);
    if (status != WEND_OK)
        return status;
    wend_map_begin_edit(map);
    wend_mover *mover = wend_mover_create(map, rules);
    if (!mover)
        return map->error.status;
    if (palette.overflows)
        wend_mover_set_terrain_cost(mover, WEND_FLOOR, (double)palette.least / RAW_COST_ONE);
    for (uint32_t i = 0; !palette.overflows && i < palette.count; i++)
        wend_mover_set_terrain_cost(mover, (wend_terrain)(FIRST_FREE_TERRAIN + i),
                                    (double)palette.costs[i] / RAW_COST_ONE);
    wend_map_end_edit(map);
    return mover->connectivity.zones.failed ? wend_map_fail_memory(map, "a mover") : WEND_OK;
}

wend_map *wend_grid_from_costs(int32_t width, int32_t height, const double *costs,
                               const wend_grid_options *options) {
    static const wend_grid_options defaults = {0};
    options = options ? options : &defaults;
    if (options->terrains) {
        wend_fail(options->error, WEND_ERROR_ARGUMENT, "a grid takes costs or terrains, not both");
        return NULL;
    }
    wend_map *map = wend_grid_make((wend_coord){width, height, 1}, options, true);
    if (!map || fill_from_costs(map, costs, &options->rules) == WEND_OK)
        return map;
    if (options->error)
        *options->error = map->error;
    wend_map_destroy(map);
    return NULL;
}
