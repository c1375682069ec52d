// The parts of the best-first loop that are the same for every method.
#include "search/best_first.h"

bool wend_best_first_reserve(wend_search *search, wend_node_costs *costs, uint32_t max_successors,
                             bool trail) {
    if (trail && search->trail_count == search->trail_capacity) {
        uint32_t capacity = next_capacity(search->trail_capacity, 256);
        wend_trail_mark *grown = wend_memory_grow(&search->memory, search->trail,
                                                  search->trail_capacity, capacity, sizeof *grown);
        if (!grown)
            return false;
        search->trail = grown;
        search->trail_capacity = capacity;
    }
    return wend_node_costs_reserve(costs, &search->memory, max_successors) &&
           wend_open_list_reserve(&search->open, &search->memory, costs, max_successors);
}

bool wend_best_first_begin(wend_search *search, wend_node_costs *costs, wend_ticks width,
                           uint32_t hint) {
    wend_run *run = &search->run;
    wend_ticks h = estimate_any(&run->estimate, layout_spot(&search->map->layout, run->start));
    run->bound = TICKS_MAX + 1;
    search->trail_count = 0;
    wend_open_list_reset(&search->open, h, width);
    wend_node_costs_reset(costs);
    if (!wend_best_first_reserve(search, costs, 1, false))
        return false;
    node_costs_set(&costs->cursor, costs->indexing, run->start, 0);
    wend_open_entry entry = {.f = h, .node = run->start, .from = TRAIL_START, .hint = hint};
    open_list_push(&search->open, &search->open.cursor, entry);
    return true;
}

bool wend_best_first_retrace(wend_search *search) {
    const wend_run *run = &search->run;
    const wend_layout *layout = &search->map->layout;
    wend_route_begin(&search->route, layout_spot(layout, run->goal));
    for (uint32_t at = run->arrival; at != TRAIL_START; at = search->trail[at].from)
        if (!wend_route_come_from(&search->route, &search->memory, run->mover,
                                  layout_spot(layout, search->trail[at].node)))
            return false;
    return true;
}
