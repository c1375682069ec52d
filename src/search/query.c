// Runs a query, whole or in slices, from the choice of method to its result.
#include "search/best_first.h"

/// Whether the query leaves the method open, and its targets are all known.
static bool may_use_index(const wend_search *search) {
    const wend_query *query = &search->order.query;
    return query->mover->index && query->method == WEND_METHOD_AUTO &&
           query->heuristic == WEND_HEURISTIC_AUTO && query->weight <= 1 &&
           (query->within == 0 || search->run.partial);
}

/// Depends on the query and on what the map holds, and on nothing else.
static wend_method choose_method(const wend_search *search) {
    const wend_query *query = &search->order.query;
    const wend_run *run = &search->run;
    if (query->method == WEND_METHOD_ASTAR || query->heuristic != WEND_HEURISTIC_AUTO ||
        query->weight > 1 || !jump_is_exact(query->mover) || run->view.overlay || run->tracks ||
        query->within > 0 || site_set_count(&search->targets) > MAX_GOAL_BEACONS ||
        search->order.restarts > 1)
        return WEND_METHOD_ASTAR;
    return query->method == WEND_METHOD_JUMP || wend_jump_pays(query->mover) ? WEND_METHOD_JUMP
                                                                             : WEND_METHOD_ASTAR;
}

bool wend_method_begin(wend_search *search) {
    const wend_map *map = search->map;
    wend_run *run = &search->run;
    const wend_mover *mover = run->view.mover;
    run->patience = search->order.strict || map_is(map, WEND_MAP_CALLBACK)
                        ? INT64_MAX
                        : run->expanded + 4 * (int64_t)map->node_count + 64;
    if (run->method == WEND_METHOD_JUMP)
        return wend_jump_begin(search);
    wend_search_fit(search);
    if (mover->pattern.count || mover->rules.walks || map_is(map, WEND_MAP_CALLBACK))
        return wend_general_begin(search);
    if (map_is(map, WEND_MAP_GRID))
        return wend_astar_begin(search);
    if (run->way == WAY_IN)
        return wend_general_begin(search);
    return map_is(map, WEND_MAP_GRAPH) ? wend_edges_begin(search) : wend_flight_begin(search);
}

/// Begins the order, or begins it again. Returns WEND_RUNNING unless the outcome is known already.
static wend_status begin_run(wend_search *search) {
    const wend_query *query = &search->order.query;
    wend_run *run = &search->run;
    *run = (wend_run){.view = wend_view_make(query->mover, query->overlay),
                      .revision = search->map->log.revision,
                      .bakes = query->mover->bakes,
                      .arrival = {NO_NODE, TRAIL_START},
                      .closest = {NO_NODE, TRAIL_START},
                      .taint = UINT64_MAX,
                      .expanded = run->expanded};
    wend_status status = wend_goals_choose(search);
    if (status != WEND_OK)
        return status;
    wend_site_set_cut(&search->numbering, 0);
    run->start = search_number(search, run->start_site);
    run->goal = run->watchful ? NO_NODE : search_number(search, search->targets.sites[0]);
    if (run->start == NO_NODE || (run->goal == NO_NODE && !run->watchful))
        return WEND_ERROR_MEMORY;
    if (wend_goals_include(search, run->start_site)) {
        run->arrival.node = run->start;
        return WEND_FOUND;
    }
    const bool indexed = may_use_index(search);
    const wend_index *labelled = indexed ? view_index(&run->view, WEND_INDEX_LABELS) : NULL;
    status = labelled ? wend_labels_answer(search, &labelled->labels) : WEND_RUNNING;
    if (status != WEND_RUNNING)
        return status;
    wend_goals_estimate(search, &search->estimate);
    if (indexed && !run->tracks && !search->order.strict && search->order.restarts <= 3 &&
        wend_estimate_steer(&search->estimate, &run->view, run->start_site, &search->targets)) {
        run->method = WEND_METHOD_LANDMARKS;
        run->slack = 2ULL << search->estimate.bearings.shift;
    } else {
        run->method = choose_method(search);
    }
    // A run that keeps the nearest node has to go to the limit in every direction to find it.
    run->bound = (run->tracks ? TICKS_MAX : run->cost_limit) + 1;
    return wend_method_begin(search) ? WEND_RUNNING : WEND_ERROR_MEMORY;
}

/// Returns WEND_RUNNING if the budget is spent first.
static wend_status advance_run(wend_search *search, int64_t *budget) {
    wend_run *run = &search->run;
    const int64_t max_nodes = search->order.query.max_nodes;
    wend_status status = WEND_RUNNING;
    while (status == WEND_RUNNING && *budget > 0) {
        int64_t left = (max_nodes < run->patience ? max_nodes : run->patience) - run->expanded;
        left = left < *budget ? left : *budget;
        run->limit = run->expanded + left;
        status = search->trace ? wend_trace_advance(search) : run->advance(search);
        if (run->fault)
            return run->fault;
        *budget -= left - (run->limit - run->expanded);
        if (status == WEND_RUNNING && run->expanded >= max_nodes)
            return WEND_GAVE_UP;
        if (status == WEND_RUNNING && run->expanded >= run->patience) {
            search->order.strict = true;
            status = begin_run(search);
        }
    }
    if (status != WEND_RUNNING && run->bound >= run->taint)
        return WEND_STALE;
    // To landmarks, a goal that cannot be reached looks very far, and that is no error.
    if (status == WEND_ERROR_LIMIT && run->method == WEND_METHOD_LANDMARKS &&
        run->cost_limit == TICKS_MAX) {
        search->order.strict = true;
        return WEND_STALE;
    }
    // What was too dear may lie beyond a way that an edit has closed.
    if (status == WEND_ERROR_LIMIT && run->edited && run->cost_limit == TICKS_MAX)
        return WEND_STALE;
    return status == WEND_ERROR_LIMIT && run->cost_limit < TICKS_MAX ? WEND_GAVE_UP : status;
}

wend_status wend_search_publish(wend_search *search, const wend_view *view, wend_path *path) {
    const wend_query *query = &search->order.query;
    wend_route *route = &search->route;
    bool room = !query->smooth || wend_smooth(&search->smoother, &search->memory, view, route);
    if (room && query->cost_only)
        path->cost = route->cost;
    else if (room)
        room = wend_route_publish(route, &search->memory, view, query->every_cell && !query->smooth,
                                  path);
    return room ? WEND_OK : WEND_ERROR_MEMORY;
}

/// Puts the step out of a wall before the route.
static bool prepend_escape(wend_search *search) {
    wend_route *route = &search->route;
    const wend_site start = search->order.start;
    wend_vec way = wend_map_heading(search->map, start, route->start, true);
    wend_vec straight = wend_map_heading(search->map, start, route->start, false);
    const wend_arc arc = {.cost = vec_length(way),
                          .wraps = way.x != straight.x || way.y != straight.y};
    if (!wend_route_prepend(route, &search->memory, search->map, start, &arc))
        return false;
    route->legs[route->leg_count - 1].step.escapes = true;
    return true;
}

static wend_status make_route(wend_search *search, wend_site end) {
    const wend_run *run = &search->run;
    wend_route_begin(&search->route, end);
    if (run->arrival.node == run->start)
        return WEND_OK;
    double cost;
    if (search_skips_route(search) && !run->edited && search->estimate.admissible &&
        wend_cost_from_ticks(search, run->arrival.node, &cost)) {
        search->route.cost = cost;
        return WEND_OK;
    }
    const wend_status status = run->retrace(search);
    if (status == WEND_OK)
        wend_route_straighten(&search->route, &run->view);
    return status;
}

/// Makes the path, if the outcome has one, and returns the final status.
static wend_status conclude_run(wend_search *search, wend_status status, wend_path *path) {
    const wend_query *query = &search->order.query;
    wend_run *run = &search->run;
    if ((status == WEND_FOUND && run->partial) ||
        (status == WEND_UNREACHABLE && query->nearest && run->closest.node != NO_NODE))
        status = WEND_PARTIAL;
    run->arrival = run->arrival.node == NO_NODE ? run->closest : run->arrival;
    if ((status != WEND_FOUND && status != WEND_PARTIAL &&
         !(status == WEND_GAVE_UP && query->best_so_far)) ||
        run->arrival.node == NO_NODE)
        return status;

    const wend_site end = search_site(search, run->arrival.node);
    if (run->edited && !view_milli(&run->view, end))
        return WEND_STALE;
    const wend_status traced =
        run->method == WEND_METHOD_LABELS ? WEND_OK : make_route(search, end);
    if (traced != WEND_OK)
        return traced;
    if (!site_equals(run->start_site, search->order.start) && !prepend_escape(search))
        return WEND_ERROR_MEMORY;
    path->goal_index = (int32_t)wend_goals_served(search, end);
    path->goal = map_place(search->map, search->order.goals[path->goal_index]);
    return wend_search_publish(search, &run->view, path) == WEND_OK ? status : WEND_ERROR_MEMORY;
}

static wend_status restart(wend_search *search) {
    search->order.restarts++;
    return begin_run(search);
}

wend_status wend_search_spend(wend_search *search, int64_t *budget, wend_path *path) {
    wend_order *order = &search->order;
    const wend_map *map = search->map;
    wend_status status = order->status;
    *path = no_path(WEND_RUNNING, map->log.revision, map_place(map, order->goals[0]));
    if (search->run.bakes != order->query.mover->bakes)
        status = WEND_STALE;
    if (search->run.revision != map->log.revision)
        status = status == WEND_RUNNING ? wend_search_catch_up(search) : WEND_STALE;
    do {
        if (status == WEND_STALE)
            status = restart(search);
        if (status == WEND_RUNNING)
            status = advance_run(search, budget);
        if (status != WEND_RUNNING)
            status = conclude_run(search, status, path);
    } while (status == WEND_STALE);
    if (status < 0)
        wend_search_explain(search, status);
    order->status = status == WEND_RUNNING ? WEND_RUNNING : WEND_OK;
    path->method = search->run.method;
    path->expanded = search->run.expanded;
    return path->status = status;
}

/// The result names the goal, so that a repair of it can be tried again.
static wend_status refuse(const wend_search *search, wend_status status, wend_place goal,
                          wend_path *path) {
    *path = no_path(status, search->map->log.revision, goal);
    return status;
}

wend_status wend_find_any(wend_search *search, wend_place start, const wend_place *goals,
                          int32_t count, const wend_query *query, wend_path *path) {
    wend_status status = wend_search_accept(search, start, goals, count, query);
    if (status != WEND_OK)
        return refuse(search, status, count > 0 ? goals[0] : start, path);
    int64_t budget = INT64_MAX;
    search->order.status = begin_run(search);
    return wend_search_spend(search, &budget, path);
}

wend_status wend_find(wend_search *search, wend_place start, wend_place goal,
                      const wend_query *query, wend_path *path) {
    return wend_find_any(search, start, &goal, 1, query, path);
}

wend_status wend_search_begin(wend_search *search, wend_place start, const wend_place *goals,
                              int32_t count, const wend_query *query) {
    wend_order *order = &search->order;
    wend_status status = wend_search_accept(search, start, goals, count, query);
    if (status != WEND_OK)
        return status;
    status =
        wend_overlay_copy(&search->overlay, order->query.overlay) ? WEND_OK : WEND_ERROR_MEMORY;
    order->query.overlay = &search->overlay;
    status = status == WEND_OK ? begin_run(search) : status;
    if (status < 0)
        wend_search_explain(search, status);
    order->status = status < 0 ? WEND_OK : status;
    return status < 0 ? status : WEND_RUNNING;
}

wend_status wend_search_step(wend_search *search, int64_t max_nodes, wend_path *path) {
    const wend_order *order = &search->order;
    wend_status status = WEND_ERROR_STATE;
    search->error.message[0] = '\0';
    if (max_nodes < 1)
        status = wend_fail(&search->error, WEND_ERROR_ARGUMENT, "a step takes at least one node");
    else if (order->status == WEND_OK)
        wend_fail(&search->error, status, "no query is running: call wend_search_begin");
    else if (search->map->edit_depth > 0)
        wend_search_explain(search, status);
    else
        return wend_search_spend(search, &max_nodes, path);
    return refuse(
        search, status,
        order->status == WEND_OK ? (wend_place){0} : map_place(search->map, order->goals[0]), path);
}

void wend_search_cancel(wend_search *search) {
    search->order.status = WEND_OK;
}
