// A search's life, the checks that come before a query, and the choice of method.
#include "search/search.h"

/// Up to this many nodes, A* keeps a word for each: 32 MiB at most. Larger maps are paged.
enum { DENSE_NODES = 1 << 22 };

enum { MAX_WEIGHT = 1000 };

/// Sizes the table of costs for the map, which may have grown if it is a graph.
static void fit_costs(wend_search *search) {
    const wend_map *map = search->map;
    wend_node_costs *costs = &search->near_costs;
    if (costs->node_count >= map->node_count)
        return;
    uint32_t count = map->node_count + (map_is(map, WEND_MAP_GRAPH) ? costs->node_count / 2 : 0);
    bool dense = map->node_count <= DENSE_NODES && !map_is(map, WEND_MAP_VOLUME);
    wend_node_costs_release(costs, &search->memory);
    wend_node_costs_init(costs, dense ? INDEX_DENSE : INDEX_PAGED,
                         dense ? min_uint(count, DENSE_NODES) : count);
}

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
    search->map = map;
    search->memory = memory;
    fit_costs(search);
    wend_node_costs_init(&search->far_costs, INDEX_HASHED,
                         map_has_cells(map) ? map->node_count : UINT32_MAX);
    if (options->preallocate && map->node_count > 0 &&
        !wend_node_costs_reserve(&search->near_costs, &search->memory, 1)) {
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
    wend_node_costs_release(&search->near_costs, memory);
    wend_node_costs_release(&search->far_costs, memory);
    wend_open_list_release(&search->open, memory);
    wend_numbering_release(&search->numbering, memory);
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
    if (query->max_nodes < 0)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a limit of nodes cannot be negative");
    const wend_mover *mover = query->mover ? query->mover : search->map->movers;
    if (query->heuristic != WEND_HEURISTIC_AUTO && query->heuristic != WEND_HEURISTIC_NONE &&
        (wend_map_type_of(search->map) != WEND_MAP_GRID || mover->pattern.count))
        return wend_fail(
            error, WEND_ERROR_UNSUPPORTED,
            "that heuristic is for the 4 or 8 moves of a square grid: use the default, or none");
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

static bool begin_method(wend_search *search, wend_method method) {
    const wend_mover *mover = search->run.view.mover;
    if (method == WEND_METHOD_JUMP)
        return wend_jump_begin(search);
    if (mover->pattern.count || mover->rules.walks || map_is(search->map, WEND_MAP_CALLBACK))
        return wend_general_begin(search);
    if (map_is(search->map, WEND_MAP_GRID))
        return wend_astar_begin(search);
    return map_is(search->map, WEND_MAP_GRAPH) ? wend_edges_begin(search)
                                               : wend_flight_begin(search);
}

/// Gives the start and the goal their nodes.
static bool number_ends(wend_search *search) {
    wend_run *run = &search->run;
    if (map_is(search->map, WEND_MAP_CALLBACK)) {
        wend_numbering_clear(&search->numbering);
        if (wend_numbering_add(&search->numbering, &search->memory, run->start_site) == NO_NODE ||
            wend_numbering_add(&search->numbering, &search->memory, run->goal_site) == NO_NODE)
            return false;
    }
    run->start = search_node(search, run->start_site);
    run->goal = search_node(search, run->goal_site);
    return true;
}

static wend_status search_to_goal(wend_search *search, const wend_query *query,
                                  wend_method method) {
    const wend_map *map = search->map;
    wend_run *run = &search->run;
    int64_t limit = map_is(map, WEND_MAP_CALLBACK) ? map->callback.max_nodes : INT64_MAX;
    limit = query->max_nodes ? query->max_nodes : limit;
    fit_costs(search);
    if (!number_ends(search))
        return WEND_ERROR_MEMORY;
    wend_status status = WEND_GAVE_UP;
    // Steps that are far cheaper than a bucket is wide can make nodes reopen without end. A search
    // that has expanded more than they could all need begins again, in strict order.
    for (int64_t patience = 4 * (int64_t)map->node_count + 64;
         status == WEND_GAVE_UP && run->expanded < limit; run->estimate.grain = 0) {
        run->limit = run->estimate.grain > 0 && patience < limit ? patience : limit;
        status = begin_method(search, method) ? run->advance(search) : WEND_ERROR_MEMORY;
        status = run->fault ? run->fault : status;
    }
    return status == WEND_FOUND ? run->retrace(search) : status;
}

static void explain_failure(wend_search *search, wend_status status, wend_place start,
                            wend_place goal) {
    wend_label from = wend_map_label(search->map, start);
    wend_label to = wend_map_label(search->map, goal);
    if (status == WEND_ERROR_MEMORY)
        wend_fail(&search->error, status, "no memory for the search from %s to %s", from.text,
                  to.text);
    else if (status == WEND_ERROR_LIMIT)
        wend_fail(&search->error, status, "the path from %s to %s costs more than %g", from.text,
                  to.text, WEND_MAX_PATH_COST);
    else
        wend_fail(
            &search->error, status,
            "between %s and %s the map's neighbors function gave a count that is not from 0 to "
            "%d, a cost that is not from 0 to %g, or two answers for one place",
            from.text, to.text, WEND_CALLBACK_MAX_STEPS, WEND_MAX_LINK_COST);
}

static wend_status run_query(wend_search *search, const wend_mover *mover, wend_place start,
                             wend_place goal, const wend_query *query, wend_path *path) {
    const wend_map *map = search->map;
    wend_run *run = &search->run;
    *run = (wend_run){.view = mover->view};
    map_locate(map, start, &run->start_site);
    map_locate(map, goal, &run->goal_site);
    wend_status status = WEND_FOUND;
    wend_route_begin(&search->route, run->goal_site);
    if (!site_equals(run->start_site, run->goal_site)) {
        wend_estimate_init(&run->estimate, mover, query->heuristic, fmax(query->weight, 1),
                           run->goal_site);
        path->method = choose_method(mover, query);
        status = search_to_goal(search, query, path->method);
        path->expanded = run->expanded;
    }
    if (status == WEND_FOUND && map_is(map, WEND_MAP_GRID) && !mover->pattern.count)
        wend_route_straighten(&search->route, mover);
    if (status == WEND_FOUND &&
        !wend_route_publish(&search->route, &search->memory, map, query->every_cell, path))
        status = WEND_ERROR_MEMORY;
    if (status < 0)
        explain_failure(search, status, start, goal);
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
