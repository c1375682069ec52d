// Changing a map's cells. Each edit checks everything first, then writes, then tells the movers.
#include "base/numbers.h"
#include "map/map.h"
#include "map/mover.h"

/// The values of an edit: one for each cell in turn, or with an `advance` of 0, the same for all.
enum { SAME_FOR_ALL = 0, ONE_EACH = 1 };

static wend_status locate_box(wend_map *map, wend_box box, wend_area *area) {
    if (!map_locate(map, box.min, &area->min))
        return wend_map_fail_off(map, &map->error, "cell", box.min);
    if (!map_locate(map, box.max, &area->max))
        return wend_map_fail_off(map, &map->error, "cell", box.max);
    if (box.min.x > box.max.x || box.min.y > box.max.y)
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "the box from %d,%d to %d,%d is inside out: min must not exceed max",
                         box.min.x, box.min.y, box.max.x, box.max.y);
    return WEND_OK;
}

static uint32_t area_width(wend_area area) {
    return (uint32_t)(area.max.x - area.min.x + 1);
}

static size_t value_count(wend_area area, size_t advance) {
    return advance ? (size_t)area_width(area) * (size_t)(area.max.y - area.min.y + 1) : 1;
}

static uint32_t row_start(const wend_map *map, wend_area area, int32_t y) {
    return layout_cell(&map->layout, (wend_spot){area.min.x, y});
}

static void count_in(wend_map *map, uint32_t *count) {
    map->census_changed |= (*count)++ == 0;
}

static void count_out(wend_map *map, uint32_t *count) {
    map->census_changed |= --*count == 0;
}

/// Returns whether anything changed.
static bool write_terrain(wend_map *map, uint32_t cell, wend_terrain terrain) {
    wend_terrain old = map->terrain[cell];
    if (old == terrain)
        return false;
    map->terrain[cell] = terrain;
    count_out(map, &map->cell_count[old]);
    count_in(map, &map->cell_count[terrain]);
    if (map->extra && map->extra[cell]) {
        count_out(map, &map->extra_count[old]);
        count_in(map, &map->extra_count[terrain]);
    }
    return true;
}

static bool write_extra(wend_map *map, uint32_t cell, uint32_t fine) {
    uint32_t old = map->extra[cell];
    map->extra[cell] = fine;
    if (fine) {
        count_in(map, &map->extra_count[map->terrain[cell]]);
        count_in(map, &map->extras_by_size[highest_bit(fine)]);
    }
    if (old) {
        count_out(map, &map->extra_count[map->terrain[cell]]);
        count_out(map, &map->extras_by_size[highest_bit(old)]);
    }
    return old != fine;
}

/// Tells the movers of a change. `area` holds every changed terrain, and is NULL if there is none.
static void announce(wend_map *map, const wend_area *area) {
    map->revision++;
    for (wend_mover *mover = map->movers; mover; mover = mover->next) {
        if (map->census_changed)
            wend_mover_take_census(mover);
        if (area)
            wend_mover_follow(mover, *area);
    }
    map->census_changed = false;
}

static wend_status edit_terrain(wend_map *map, wend_box box, const wend_terrain *terrains,
                                size_t advance) {
    wend_area area = {0};
    wend_status status = locate_box(map, box, &area);
    if (status != WEND_OK)
        return status;
    bool changed = false;
    for (int32_t y = area.min.y; y <= area.max.y; y++)
        for (uint32_t i = 0, cell = row_start(map, area, y); i < area_width(area); i++) {
            changed |= write_terrain(map, cell + i, *terrains);
            terrains += advance;
        }
    if (changed)
        announce(map, &area);
    return WEND_OK;
}

static wend_status need_layer(wend_map *map, uint32_t **layer, const char *name) {
    if (!*layer)
        *layer = wend_memory_take(&map->memory, map->layout.size, sizeof **layer);
    return *layer ? WEND_OK : wend_fail(&map->error, WEND_ERROR_MEMORY, "no memory for %s", name);
}

static wend_status edit_extra(wend_map *map, wend_box box, const double *costs, size_t advance) {
    wend_area area = {0};
    wend_status status = locate_box(map, box, &area);
    if (status != WEND_OK)
        return status;
    bool any = false;
    wend_spot spot = area.min;
    for (size_t i = 0; i < value_count(area, advance); i++) {
        if (!(costs[i] >= 0 && costs[i] <= WEND_MAX_COST))
            return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                             "the extra cost %g for cell %d,%d is not from 0 to %g", costs[i],
                             map_place(map, spot).x, map_place(map, spot).y, WEND_MAX_COST);
        any |= costs[i] > 0;
        spot = spot.x < area.max.x ? spot_walk(spot, WEND_EAST, 1)
                                   : (wend_spot){area.min.x, spot.y + 1};
    }
    if (any)
        status = need_layer(map, &map->extra, "extra costs");
    bool changed = false;
    for (int32_t y = area.min.y; map->extra && y <= area.max.y; y++)
        for (uint32_t i = 0, cell = row_start(map, area, y); i < area_width(area); i++) {
            changed |= write_extra(map, cell + i, fine_from_cost(*costs));
            costs += advance;
        }
    if (changed)
        announce(map, NULL);
    return status;
}

static wend_status edit_data(wend_map *map, wend_box box, const uint32_t *data, size_t advance) {
    wend_area area = {0};
    wend_status status = locate_box(map, box, &area);
    if (status != WEND_OK)
        return status;
    if (!all_zero(data, value_count(area, advance) * sizeof *data))
        status = need_layer(map, &map->data, "user data");
    for (int32_t y = area.min.y; map->data && y <= area.max.y; y++)
        for (uint32_t i = 0, cell = row_start(map, area, y); i < area_width(area); i++) {
            map->data[cell + i] = *data;
            data += advance;
        }
    return status;
}

wend_status wend_map_set_terrain(wend_map *map, wend_place place, wend_terrain terrain) {
    return edit_terrain(map, (wend_box){place, place}, &terrain, SAME_FOR_ALL);
}

wend_status wend_map_fill_terrain(wend_map *map, wend_box box, wend_terrain terrain) {
    return edit_terrain(map, box, &terrain, SAME_FOR_ALL);
}

wend_status wend_map_paste_terrain(wend_map *map, wend_box box, const wend_terrain *terrains) {
    return edit_terrain(map, box, terrains, ONE_EACH);
}

wend_status wend_map_set_extra_cost(wend_map *map, wend_place place, double cost) {
    return edit_extra(map, (wend_box){place, place}, &cost, SAME_FOR_ALL);
}

wend_status wend_map_fill_extra_cost(wend_map *map, wend_box box, double cost) {
    return edit_extra(map, box, &cost, SAME_FOR_ALL);
}

wend_status wend_map_paste_extra_cost(wend_map *map, wend_box box, const double *costs) {
    return edit_extra(map, box, costs, ONE_EACH);
}

wend_status wend_map_set_data(wend_map *map, wend_place place, uint32_t data) {
    return edit_data(map, (wend_box){place, place}, &data, SAME_FOR_ALL);
}

wend_status wend_map_fill_data(wend_map *map, wend_box box, uint32_t data) {
    return edit_data(map, box, &data, SAME_FOR_ALL);
}

wend_status wend_map_paste_data(wend_map *map, wend_box box, const uint32_t *data) {
    return edit_data(map, box, data, ONE_EACH);
}

wend_status wend_map_set_open_cells(wend_map *map, const wend_place *places, int32_t count) {
    if (count < 0)
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT, "the count %d is negative", count);
    for (int32_t i = 0; i < count; i++)
        if (!wend_map_contains(map, places[i]))
            return wend_map_fail_off(map, &map->error, "open cell", places[i]);
    wend_area area = layout_area(&map->layout);
    for (int32_t y = 0; y <= area.max.y; y++)
        for (uint32_t i = 0, cell = row_start(map, area, y); i < area_width(area); i++)
            write_terrain(map, cell + i, WEND_WALL);
    for (int32_t i = 0; i < count; i++)
        write_terrain(map, map_cell(map, places[i]), WEND_FLOOR);
    announce(map, &area);
    return WEND_OK;
}

void wend_map_clear(wend_map *map) {
    wend_box bounds = wend_map_bounds(map);
    wend_map_fill_terrain(map, bounds, WEND_FLOOR);
    wend_map_fill_extra_cost(map, bounds, 0);
    wend_map_fill_data(map, bounds, 0);
}

void wend_map_begin_edit(wend_map *map) {
    map->edit_depth++;
}

wend_status wend_map_end_edit(wend_map *map) {
    if (map->edit_depth == 0)
        return wend_fail(&map->error, WEND_ERROR_STATE,
                         "wend_map_end_edit was called without wend_map_begin_edit");
    map->edit_depth--;
    for (wend_mover *mover = map->movers; mover; mover = mover->next)
        wend_mover_settle(mover);
    return WEND_OK;
}
