// Changing a map's cells. Each edit checks everything first, then writes, then tells the movers.
#include "map/mover.h"

enum { SAME_FOR_ALL = 0, ONE_EACH = 1 };

void wend_map_tell_movers(wend_map *map, wend_coord_box box, uint32_t effects) {
    for (wend_mover *mover = map->movers; mover; mover = mover->next) {
        if (map->census.changed)
            wend_mover_take_census(mover);
        wend_mover_follow(mover, box, effects & EDIT_RESHAPES);
    }
    map->census.changed = false;
}

void wend_map_announce(wend_map *map, wend_coord_box box, uint32_t effects) {
    wend_change_log_add(&map->log, box, effects & EDIT_CHEAPENS);
    wend_map_tell_movers(map, box, effects);
}

bool wend_map_terrain_is_cheaper(const wend_map *map, wend_terrain old, wend_terrain terrain) {
    const wend_mover *mover = map->movers;
    while (mover && !mover_has_step_rules(mover) &&
           worse_cell_cost(mover->raw_cost[old], mover->raw_cost[terrain]) ==
               mover->raw_cost[terrain])
        mover = mover->next;
    return mover != NULL;
}

void wend_map_settle(wend_map *map) {
    if (map->edit_depth > 0)
        return;
    const bool recounts = map->ops->settle && map->ops->settle(map);
    for (wend_mover *mover = map->movers; mover; mover = mover->next) {
        if (recounts)
            wend_mover_take_census(mover);
        wend_mover_settle(mover);
    }
}

wend_status wend_map_locate_box(const wend_map *map, wend_box box, wend_coord_box *area,
                                wend_error *error) {
    if (!map_locate(map, box.min, &area->min))
        return wend_map_fail_off(map, error, "cell", box.min);
    if (!map_locate(map, box.max, &area->max))
        return wend_map_fail_off(map, error, "cell", box.max);
    if (!coord_box_is_empty(*area))
        return WEND_OK;
    wend_label min = wend_map_label(map, box.min);
    wend_label max = wend_map_label(map, box.max);
    return wend_fail(error, WEND_ERROR_ARGUMENT,
                     "the box from %s to %s is inside out: min must not exceed max", min.text,
                     max.text);
}

static wend_status check_costs(wend_map *map, wend_coord_box area, const double *costs,
                               size_t advance) {
    FOR_EACH_COORD (coord, area) {
        if (!(*costs >= 0 && *costs <= WEND_MAX_COST)) {
            wend_label label = wend_map_label(map, map_place(map, coord));
            return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                             "the extra cost %g for cell %s is not from 0 to %g", *costs,
                             label.text, WEND_MAX_COST);
        }
        if (advance == SAME_FOR_ALL)
            break;
        costs++;
    }
    return WEND_OK;
}

static wend_status edit(wend_map *map, wend_layer layer, wend_box box, const void *items,
                        size_t advance) {
    if (!map->ops->write)
        return wend_map_fail_unsupported(map, "its cells edited");
    wend_coord_box area;
    wend_status status = wend_map_locate_box(map, box, &area, &map->error);
    if (status == WEND_OK && layer == LAYER_EXTRA)
        status = check_costs(map, area, items, advance);
    if (status == WEND_OK)
        status = map->ops->write(map, area, &(wend_values){layer, items, advance});
    wend_map_settle(map);
    return status;
}

wend_status wend_map_set_terrain(wend_map *map, wend_place place, wend_terrain terrain) {
    return edit(map, LAYER_TERRAIN, (wend_box){place, place}, &terrain, SAME_FOR_ALL);
}

wend_status wend_map_fill_terrain(wend_map *map, wend_box box, wend_terrain terrain) {
    return edit(map, LAYER_TERRAIN, box, &terrain, SAME_FOR_ALL);
}

wend_status wend_map_paste_terrain(wend_map *map, wend_box box, const wend_terrain *terrains) {
    return edit(map, LAYER_TERRAIN, box, terrains, ONE_EACH);
}

wend_status wend_map_set_extra_cost(wend_map *map, wend_place place, double cost) {
    return edit(map, LAYER_EXTRA, (wend_box){place, place}, &cost, SAME_FOR_ALL);
}

wend_status wend_map_fill_extra_cost(wend_map *map, wend_box box, double cost) {
    return edit(map, LAYER_EXTRA, box, &cost, SAME_FOR_ALL);
}

wend_status wend_map_paste_extra_cost(wend_map *map, wend_box box, const double *costs) {
    return edit(map, LAYER_EXTRA, box, costs, ONE_EACH);
}

wend_status wend_map_set_data(wend_map *map, wend_place place, uint32_t data) {
    return edit(map, LAYER_DATA, (wend_box){place, place}, &data, SAME_FOR_ALL);
}

wend_status wend_map_fill_data(wend_map *map, wend_box box, uint32_t data) {
    return edit(map, LAYER_DATA, box, &data, SAME_FOR_ALL);
}

wend_status wend_map_paste_data(wend_map *map, wend_box box, const uint32_t *data) {
    return edit(map, LAYER_DATA, box, data, ONE_EACH);
}

wend_status wend_map_set_open_cells(wend_map *map, const wend_place *places, int32_t count) {
    if (!map->ops->open_only)
        return wend_map_fail_unsupported(map, "its cells edited");
    if (count < 0)
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT, "the count %d is negative", count);
    for (int32_t i = 0; i < count; i++)
        if (!wend_map_contains(map, places[i]))
            return wend_map_fail_off(map, &map->error, "open cell", places[i]);
    wend_status status = map->ops->open_only(map, places, count);
    wend_map_settle(map);
    return status;
}

void wend_map_clear(wend_map *map) {
    for (wend_mover *mover = map->movers; mover; mover = mover->next)
        mover_owe_rebuild(mover);
    wend_map_begin_edit(map);
    wend_links_clear(map);
    map->ops->clear(map);
    wend_map_end_edit(map);
}

void wend_map_begin_edit(wend_map *map) {
    map->edit_depth++;
}

wend_status wend_map_end_edit(wend_map *map) {
    if (map->edit_depth == 0)
        return wend_fail(&map->error, WEND_ERROR_STATE,
                         "wend_map_end_edit was called without wend_map_begin_edit");
    map->edit_depth--;
    wend_map_settle(map);
    return wend_map_check_movers(map);
}
