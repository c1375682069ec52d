// The parts of the best-first loop that are the same for every method.
#include "search/best_first.h"

bool wend_best_first_reserve(wend_search *search, uint32_t max_successors, bool trail) {
    wend_memory *memory = &search->memory;
    return (!trail ||
            RESERVE(memory, search->trail, search->trail_capacity, search->trail_count + 256)) &&
           wend_node_costs_reserve(search->run.costs, memory, max_successors) &&
           wend_open_list_reserve(&search->open, memory, search->run.costs, max_successors);
}

bool wend_best_first_begin(wend_search *search, wend_node_costs *costs, wend_ticks width,
                           uint32_t hint) {
    wend_run *run = &search->run;
    wend_ticks h = run->start == NO_NODE ? 0 : wend_estimate_at(&search->estimate, run->start_site);
    run->costs = costs;
    search->trail_count = 0;
    wend_open_list_reset(&search->open, h,
                         search->estimate.admissible && !search->order.strict ? width : 0);
    wend_node_costs_reset(costs);
    if (!wend_best_first_reserve(search, 1, false))
        return false;
    if (run->start == NO_NODE)
        return true;
    node_costs_set(&costs->cursor, costs->indexing, run->start, 0);
    wend_open_entry entry = {.f = h, .node = run->start, .from = TRAIL_START, .hint = hint};
    open_list_push(&search->open, &search->open.cursor, entry);
    return true;
}

bool wend_best_first_open(wend_search *search, wend_site site, wend_ticks g, uint32_t from) {
    wend_node_costs *costs = search->run.costs;
    // Only a flyer's search reads the hint, and to it this means that all moves are worth making.
    const wend_open_entry entry = {.f = g + wend_estimate_at(&search->estimate, site),
                                   .g = g,
                                   .node = search_node(search, site),
                                   .from = from,
                                   .hint = CUBE_MIDDLE};
    if (!wend_best_first_reserve(search, 1, false))
        return false;
    node_costs_set(&costs->cursor, costs->indexing, entry.node, g);
    wend_open_list_lower(&search->open, entry.f);
    open_list_push(&search->open, &search->open.cursor, entry);
    return true;
}
