// The parts of the best-first loop that are the same for every method.
#include "search/kernel/best_first.h"

/// Up to this many nodes, A* keeps a word for each: 32 MiB at most. Larger maps are paged.
enum { DENSE_NODES = 1 << 22 };

wend_indexing wend_best_first_indexing(const wend_kernel *kernel) {
    const wend_map *map = kernel->map;
    if (map->ops->is_unbounded)
        return INDEX_HASHED;
    return map->node_count <= DENSE_NODES && !map->ops->is_sparse && !kernel->always_paged
               ? INDEX_DENSE
               : INDEX_PAGED;
}

wend_node_costs *wend_best_first_table(wend_kernel *kernel, wend_indexing indexing,
                                       uint32_t node_count) {
    wend_node_costs *costs = &kernel->tables[indexing];
    if (costs->node_count < node_count) {
        // A graph that has grown once is likely to grow again.
        const uint32_t spare = costs->node_count / 2;
        wend_node_costs_release(costs, kernel->memory);
        wend_node_costs_init(costs, indexing, node_count + spare);
    }
    return costs;
}

bool wend_best_first_reserve(wend_kernel *kernel, uint32_t max_successors, bool trail) {
    wend_memory *memory = kernel->memory;
    return (!trail ||
            RESERVE(memory, kernel->trail, kernel->trail_capacity, kernel->trail_count + 256)) &&
           wend_node_costs_reserve(kernel->run.costs, memory, max_successors) &&
           wend_open_list_reserve(&kernel->open, memory, kernel->run.costs, max_successors);
}

static bool reset_lists(wend_kernel *kernel, wend_node_costs *costs, wend_fixed_cost first_key,
                        wend_fixed_cost width) {
    kernel->run.costs = costs;
    kernel->trail_count = 0;
    wend_open_list_reset(&kernel->open, first_key, width);
    wend_node_costs_reset(costs);
    return wend_best_first_reserve(kernel, 1, false);
}

static void push_entry(wend_kernel *kernel, wend_open_entry entry) {
    wend_node_costs *costs = kernel->run.costs;
    node_costs_set(&costs->cursor, costs->indexing, entry.node, entry.g);
    open_list_push(&kernel->open, &kernel->open.cursor, entry);
}

wend_status wend_best_first_begin(wend_kernel *kernel, wend_indexing indexing,
                                  wend_fixed_cost width, uint32_t hint) {
    const uint32_t start = kernel->run.start;
    const wend_fixed_cost h =
        start == NO_NODE ? 0 : wend_heuristic_at(&kernel->heuristic, kernel->spec.start);
    if (!reset_lists(kernel, wend_best_first_table(kernel, indexing, kernel->map->node_count), h,
                     kernel->heuristic.admissible && !kernel->spec.strict ? width : 0))
        return WEND_ERROR_MEMORY;
    if (start != NO_NODE)
        push_entry(kernel,
                   (wend_open_entry){.f = h, .node = start, .from = TRAIL_START, .hint = hint});
    return WEND_RUNNING;
}

static bool open_entry(wend_kernel *kernel, wend_open_entry entry) {
    if (!wend_best_first_reserve(kernel, 1, false))
        return false;
    wend_open_list_lower(&kernel->open, entry.f);
    push_entry(kernel, entry);
    return true;
}

bool wend_kernel_open(wend_kernel *kernel, wend_coord coord, wend_fixed_cost g, uint32_t from) {
    return open_entry(kernel,
                      (wend_open_entry){.f = g + wend_heuristic_at(&kernel->heuristic, coord),
                                        .g = g,
                                        .node = kernel_node(kernel, coord),
                                        .from = from,
                                        .hint = HINT_ALL_MOVES});
}

bool wend_kernel_begin_dijkstra(wend_kernel *kernel, uint32_t node_count, wend_fixed_cost width) {
    kernel->expanded = 0;
    kernel->run =
        (wend_run){.start = NO_NODE, .goal = NO_NODE, .bound = TOO_EXPENSIVE, .limit = INT64_MAX};
    return reset_lists(kernel, wend_best_first_table(kernel, INDEX_DENSE, node_count), 0, width);
}

void wend_kernel_continue_dijkstra(wend_kernel *kernel, wend_fixed_cost width) {
    kernel->expanded = 0;
    wend_open_list_reset(&kernel->open, 0, width);
}

bool wend_kernel_open_source(wend_kernel *kernel, uint32_t node) {
    return open_entry(kernel, (wend_open_entry){.node = node, .from = TRAIL_START});
}
