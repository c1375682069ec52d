// A search's life.
#include "search/search.h"

/// Up to this many nodes, A* keeps a word for each: 32 MiB at most. Larger maps are paged.
enum { DENSE_NODES = 1 << 22 };

void wend_search_fit(wend_search *search) {
    const wend_map *map = search->map;
    wend_node_costs *costs = &search->near_costs;
    if (costs->node_count >= map->node_count)
        return;
    uint32_t count = map->node_count + (map_is(map, WEND_MAP_GRAPH) ? costs->node_count / 2 : 0);
    bool dense =
        map->node_count <= DENSE_NODES && !map_is(map, WEND_MAP_VOLUME) && !search->always_paged;
    wend_node_costs_release(costs, &search->memory);
    wend_node_costs_init(costs, dense ? INDEX_DENSE : INDEX_PAGED,
                         dense ? min_uint(count, DENSE_NODES) : count);
}

wend_search *wend_search_create(const wend_map *map, const wend_create_options *options) {
    wend_search *search = wend_map_make_owner(map, options, sizeof *search,
                                              offsetof(wend_search, memory), "a search");
    if (!search)
        return NULL;
    search->map = map;
    wend_overlay_init(&search->overlay, map, &search->memory.allocator);
    wend_node_costs_init(&search->far_costs, INDEX_HASHED,
                         map_has_cells(map) ? map->node_count : UINT32_MAX);
    if (!options || !options->preallocate || map->node_count == 0)
        return search;
    wend_search_fit(search);
    if (wend_node_costs_reserve(&search->near_costs, &search->memory, 1))
        return search;
    wend_fail(options->error, WEND_ERROR_MEMORY, "no memory for a search's table of costs");
    wend_search_destroy(search);
    return NULL;
}

void wend_search_destroy(wend_search *search) {
    if (!search)
        return;
    wend_memory *memory = &search->memory;
    wend_node_costs_release(&search->near_costs, memory);
    wend_node_costs_release(&search->far_costs, memory);
    wend_open_list_release(&search->open, memory);
    wend_site_set_release(&search->targets, memory);
    wend_site_set_release(&search->sealed, memory);
    wend_site_set_release(&search->numbering, memory);
    wend_overlay_release(&search->overlay);
    wend_lookup_release(&search->lookup, memory);
    wend_table_release(&search->drawn, memory);
    wend_route_release(&search->route, memory);
    RELEASE(memory, search->smoother.bends, search->smoother.capacity);
    RELEASE(memory, search->order.goals, search->order.goal_capacity);
    RELEASE(memory, search->trail, search->trail_capacity);
    wend_memory_give(memory, search, 1, sizeof *search);
}

const char *wend_search_error(const wend_search *search) {
    return search->error.message;
}

size_t wend_search_bytes(const wend_search *search) {
    return search->memory.bytes + search->overlay.memory.bytes;
}
