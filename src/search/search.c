// A search's life, the checks that come before a query, and the choice of method.
#include "search/search.h"

/// Up to this many cells, A* keeps a word for each: 32 MiB at most. Larger maps are paged.
enum { DENSE_CELLS = 1 << 22 };

enum { MAX_WEIGHT = 1000 };

wend_search *wend_search_create(const wend_map *map, const wend_search_options *options) {
    static const wend_search_options defaults = {0};
    options = options ? options : &defaults;
    if (!IS_ZEROED(options->reserved0) || !IS_ZEROED(options->reserved)) {
        wend_fail_reserved(options->error, "wend_search_options");
        return NULL;
    }
    bool own = options->allocator.allocate || options->allocator.release;
    wend_memory memory;
    if (wend_memory_init(&memory, own ? &options->allocator : &map->memory.allocator,
                         options->error) != WEND_OK)
        return NULL;
    wend_search *search = wend_memory_take(&memory, 1, sizeof *search);
    if (!search) {
        wend_fail(options->error, WEND_ERROR_MEMORY, "no memory for a search");
        return NULL;
    }
    uint32_t cells = map->layout.size;
    search->map = map;
    search->memory = memory;
    wend_node_costs_init(&search->cell_costs, cells > DENSE_CELLS ? INDEX_PAGED : INDEX_DENSE,
                         cells);
    wend_node_costs_init(&search->jump_costs, INDEX_HASHED, cells);
    if (options->preallocate && !wend_node_costs_reserve(&search->cell_costs, &search->memory, 1)) {
        wend_fail(options->error, WEND_ERROR_MEMORY, "no memory for a search's table of costs");
        wend_search_destroy(search);
        return NULL;
    }
    return search;
}

void wend_search_destroy(wend_search *search) {
    if (!search)
        return;
    wend_memory *memory = &search->memory;
    wend_node_costs_release(&search->cell_costs, memory);
    wend_node_costs_release(&search->jump_costs, memory);
    wend_open_list_release(&search->open, memory);
    wend_route_release(&search->route, memory);
    wend_memory_give(memory, search->trail, search->trail_capacity, sizeof *search->trail);
    wend_memory_give(memory, search, 1, sizeof *search);
}

const char *wend_search_error(const wend_search *search) {
    return search->error.message;
}

size_t wend_search_bytes(const wend_search *search) {
    return search->memory.bytes;
}

static wend_status check_query(wend_search *search, const wend_query *query) {
    wend_error *error = &search->error;
    if (!IS_ZEROED(query->reserved0) || !IS_ZEROED(query->reserved))
        return wend_fail_reserved(error, "wend_query");
    if (query->mover && query->mover->map != search->map)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "the query's mover belongs to another map");
    if (query->method < WEND_METHOD_AUTO || query->method > WEND_METHOD_JUMP)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "%d is not a method", query->method);
    if (query->heuristic < WEND_HEURISTIC_AUTO || query->heuristic > WEND_HEURISTIC_NONE)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "%d is not a heuristic", query->heuristic);
    if (query->weight != 0 && !(query->weight >= 1 && query->weight <= MAX_WEIGHT))
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a weight is from 1 to %d, not %g", MAX_WEIGHT,
                         query->weight);
    return WEND_OK;
}

static wend_status check_ends(wend_search *search, const wend_mover *mover, wend_place start,
                              wend_place goal) {
    const wend_map *map = search->map;
    wend_status status = wend_mover_check_route(mover, start, goal);
    if (status == WEND_ERROR_OFF_MAP)
        return wend_map_contains(map, start)
                   ? wend_map_fail_off(map, &search->error, "the goal", goal)
                   : wend_map_fail_off(map, &search->error, "the start", start);
    if (status == WEND_ERROR_STATE)
        return wend_fail(&search->error, status,
                         "the map is being edited: call wend_map_end_edit before searching it");
    return status;
}

/// Depends on the query and on what the map holds, and on nothing else.
static wend_method choose_method(const wend_mover *mover, const wend_query *query) {
    if (query->method == WEND_METHOD_ASTAR || query->heuristic != WEND_HEURISTIC_AUTO ||
        query->weight > 1 || !jump_is_exact(mover))
        return WEND_METHOD_ASTAR;
    return query->method == WEND_METHOD_JUMP || wend_jump_pays(mover) ? WEND_METHOD_JUMP
                                                                      : WEND_METHOD_ASTAR;
}

static wend_status run_query(wend_search *search, const wend_mover *mover, wend_place start,
                             wend_place goal, const wend_query *query, wend_path *path) {
    const wend_map *map = search->map;
    wend_run *run = &search->run;
    *run = (wend_run){.mover = mover, .start = map_cell(map, start), .goal = map_cell(map, goal)};
    wend_spot end = layout_spot(&map->layout, run->goal);
    wend_status status = WEND_FOUND;
    wend_route_begin(&search->route, end);
    if (run->start != run->goal) {
        double weight = query->weight > 1 ? query->weight : 1;
        run->estimate = wend_estimate_make(mover, query->heuristic, weight, end);
        path->method = choose_method(mover, query);
        status = path->method == WEND_METHOD_JUMP ? wend_jump_run(search) : wend_astar_run(search);
        path->expanded = run->expanded;
    }
    if (status == WEND_FOUND)
        wend_route_straighten(&search->route, mover, end);
    if (status == WEND_FOUND &&
        !wend_route_publish(&search->route, &search->memory, mover, query->every_cell, path))
        status = WEND_ERROR_MEMORY;

    if (status == WEND_ERROR_MEMORY)
        wend_fail(&search->error, status, "no memory for the search from %d,%d to %d,%d", start.x,
                  start.y, goal.x, goal.y);
    if (status == WEND_ERROR_LIMIT)
        wend_fail(&search->error, status, "the path from %d,%d to %d,%d costs more than %g",
                  start.x, start.y, goal.x, goal.y, WEND_MAX_PATH_COST);
    return status;
}

wend_status wend_find(wend_search *search, wend_place start, wend_place goal,
                      const wend_query *query, wend_path *path) {
    static const wend_query defaults = {0};
    search->error.message[0] = '\0';
    *path = (wend_path){.revision = search->map->revision};
    wend_status status = query ? check_query(search, query) : WEND_OK;
    query = query ? query : &defaults;
    const wend_mover *mover = query->mover ? query->mover : search->map->movers;
    if (status == WEND_OK)
        status = check_ends(search, mover, start, goal);
    if (status == WEND_OK)
        status = run_query(search, mover, start, goal, query, path);
    path->status = status;
    return status;
}
