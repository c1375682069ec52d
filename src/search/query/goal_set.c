// Keeping a set of goals.
#include "search/query/goal_set.h"

#include "map/map.h"

wend_goal_set *wend_goal_set_create(const wend_map *map, const wend_create_options *options) {
    wend_goal_set *set = wend_map_make_owner(map, options, sizeof *set,
                                             offsetof(wend_goal_set, memory), "a set of goals");
    if (set)
        set->map = map;
    return set;
}

void wend_goal_set_destroy(wend_goal_set *set) {
    if (!set)
        return;
    wend_coord_set_release(&set->coords, &set->memory);
    RELEASE(&set->memory, set->counts, set->capacity);
    wend_memory_give(&set->memory, set, 1, sizeof *set);
}

wend_status wend_goal_set_add(wend_goal_set *set, wend_place place) {
    const uint32_t size = coord_set_count(&set->coords);
    wend_coord coord;
    if (!map_locate(set->map, place, &coord))
        return WEND_ERROR_OFF_MAP;
    const uint32_t number = RESERVE(&set->memory, set->counts, set->capacity, size + 1)
                                ? wend_coord_set_add(&set->coords, &set->memory, coord)
                                : NO_NODE;
    if (number == NO_NODE)
        return WEND_ERROR_MEMORY;
    set->counts[number] =
        number == size ? 1 : set->counts[number] + (set->counts[number] < INT32_MAX);
    return WEND_OK;
}

/// It finds a node that has been removed from its graph too.
static uint32_t goal_number(const wend_goal_set *set, wend_place place) {
    wend_coord coord;
    map_locate(set->map, place, &coord);
    return wend_coord_set_find(&set->coords, coord);
}

wend_status wend_goal_set_remove(wend_goal_set *set, wend_place place) {
    const uint32_t number = goal_number(set, place);
    if (number == NO_NODE)
        return WEND_ERROR_NOT_FOUND;
    if (--set->counts[number] == 0) {
        wend_coord_set_remove(&set->coords, number);
        set->counts[number] = set->counts[coord_set_count(&set->coords)];
    }
    return WEND_OK;
}

void wend_goal_set_clear(wend_goal_set *set) {
    wend_coord_set_cut(&set->coords, 0);
}

int32_t wend_goal_set_count_at(const wend_goal_set *set, wend_place place) {
    const uint32_t number = goal_number(set, place);
    return number == NO_NODE ? 0 : set->counts[number];
}

int32_t wend_goal_set_size(const wend_goal_set *set) {
    return (int32_t)coord_set_count(&set->coords);
}
