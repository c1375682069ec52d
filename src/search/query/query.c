// The calls that run a query, whole or in slices, and the making of its result.
#include "search/query/search.h"

/// A query that has begun again this often since it began to tolerate edits gives up.
enum { MAX_EDIT_RESTARTS = 1024 };

static wend_status publish_route(wend_search *search, const wend_view *view, wend_path *path) {
    const wend_query *query = &search->state.query;
    wend_route *route = &search->kernel.route;
    if (query->cost_only)
        path->cost = route->cost;
    const bool drapes = map_has_floors(view->map) && !query->corners_only;
    return query->cost_only || (wend_route_publish(route, &search->memory, view,
                                                   query->every_cell && !query->smooth, path) &&
                                (!drapes || wend_route_drape(route, &search->memory, view, path)))
               ? WEND_OK
               : WEND_ERROR_MEMORY;
}

wend_status wend_search_finish_route(wend_search *search, const wend_view *view, wend_path *path) {
    wend_route *route = &search->kernel.route;
    if (search->state.query.smooth &&
        (!wend_smooth_begin(&search->smoother, &search->memory, view, route) ||
         wend_smooth_step(&search->smoother, &search->memory, view, route, &(int64_t){INT64_MAX}) !=
             WEND_OK))
        return WEND_ERROR_MEMORY;
    const wend_status status = publish_route(search, view, path);
    if (!map_has_failed(search->map))
        return status;
    *path = no_path(WEND_ERROR_ARGUMENT, path->revision, path->goal);
    return WEND_ERROR_ARGUMENT;
}

/// Puts the step out of a wall before the route.
static bool prepend_escape(wend_search *search) {
    wend_route *route = &search->kernel.route;
    const wend_coord start = search->state.start;
    wend_vec way = wend_map_heading(search->map, start, route->start, true);
    wend_vec straight = wend_map_heading(search->map, start, route->start, false);
    const wend_arc arc = {.cost = vec_length(way),
                          .wraps = way.x != straight.x || way.y != straight.y};
    if (!wend_route_prepend(route, &search->memory, search->map, start, &arc))
        return false;
    route->legs[route->leg_count - 1].step.escapes = true;
    return true;
}

/// Makes the path for an outcome that has a route.
static wend_status publish_outcome(wend_search *search, wend_status outcome, wend_path *path) {
    const wend_query_state *state = &search->state;
    const bool escapes =
        state->query.escape && !view_cell_cost(&search->targets.view, state->start);
    if ((escapes && !prepend_escape(search)) ||
        publish_route(search, &search->targets.view, path) != WEND_OK)
        return WEND_ERROR_MEMORY;
    path->goal_index = (int32_t)search->attempt.goal_index;
    path->goal = map_place(search->map, state->goals[path->goal_index]);
    path->approximate = search->kernel.route.approximate ||
                        (search->draft.outcome != WEND_OK && search->draft.approximate);
    return outcome;
}

/// Begins a query that has been accepted. Returns the status to go on from.
static wend_status begin_query(wend_search *search) {
    const uint64_t revision = search->map->log.revision;
    search->history = (wend_query_history){.first_revision = revision,
                                           .revision = revision,
                                           .bakes = search->state.query.mover->bakes};
    search->draft.outcome = WEND_OK;
    search->targets.trip = search_whole_trip(search);
    pocket_clear(&search->targets.pocket);
    return wend_attempt_begin(search);
}

/// Returns WEND_RUNNING if the budget is spent first.
static wend_status run_attempts(wend_search *search, int64_t *budget) {
    wend_query_history *history = &search->history;
    wend_status status = search->state.status;
    search->attempt.steps++;
    search->attempt.quiet_steps++;
    if (history->revision != search->map->log.revision ||
        history->bakes != search->state.query.mover->bakes) {
        status = wend_search_notice_edits(search, status);
        if (status == WEND_STALE && history->edit_restarts > MAX_EDIT_RESTARTS) {
            search->attempt.outcome = WEND_OK;
            return WEND_GAVE_UP;
        }
        status = status == WEND_STALE ? wend_attempt_begin(search) : status;
    }
    for (; status != WEND_ERROR_MEMORY; status = wend_attempt_begin(search)) {
        status = wend_attempt_step(search, status, budget);
        if (status != WEND_RUNNING && status != WEND_STALE && history->edited_steps > 0)
            status = wend_search_confirm(search, status);
        if (status != WEND_STALE)
            break;
    }
    return status;
}

wend_status wend_search_spend(wend_search *search, int64_t *budget, wend_path *path) {
    wend_query_state *state = &search->state;
    const wend_map *map = search->map;
    *path = no_path(WEND_RUNNING, map->log.revision, map_place(map, state->goals[0]));
    if (!query_has_movers(map, &state->query, state->stamps)) {
        state->status = WEND_OK;
        return path->status = wend_fail(&search->error, WEND_ERROR_STATE,
                                        "the query's mover has been destroyed");
    }
    wend_status status = run_attempts(search, budget);
    if (status != WEND_RUNNING && status >= 0 && search->attempt.outcome != WEND_OK)
        status = publish_outcome(search, status, path);
    if (map_has_failed(map)) {
        status = WEND_ERROR_ARGUMENT;
        *path = no_path(status, map->log.revision, map_place(map, state->goals[0]));
    }
    if (status < 0)
        wend_search_explain(search, status);
    state->status = status == WEND_RUNNING ? WEND_RUNNING : WEND_OK;
    path->method = search->attempt.method;
    path->expanded = search->kernel.expanded;
    return path->status = status;
}

wend_status wend_search_run(wend_search *search, wend_path *path) {
    search->state.status = begin_query(search);
    return wend_search_spend(search, &(int64_t){INT64_MAX}, path);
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
    return wend_search_run(search, path);
}

wend_status wend_find(wend_search *search, wend_place start, wend_place goal,
                      const wend_query *query, wend_path *path) {
    return wend_find_any(search, start, &goal, 1, query, path);
}

wend_status wend_search_begin(wend_search *search, wend_place start, const wend_place *goals,
                              int32_t count, const wend_query *query) {
    wend_query_state *state = &search->state;
    wend_status status = wend_search_accept(search, start, goals, count, query);
    if (status != WEND_OK)
        return status;
    status =
        wend_overlay_copy(&search->overlay, state->query.overlay) ? WEND_OK : WEND_ERROR_MEMORY;
    state->query.overlay = &search->overlay;
    status = status == WEND_OK ? begin_query(search) : status;
    status = unless_failed(search->map, status);
    // Passing the cost limit is an outcome, which the first step reports.
    const bool failed = status < 0 && status != WEND_ERROR_LIMIT;
    if (failed)
        wend_search_explain(search, status);
    state->status = failed ? WEND_OK : status;
    return failed ? status : WEND_RUNNING;
}

wend_status wend_search_step(wend_search *search, int64_t max_nodes, wend_path *path) {
    const wend_query_state *state = &search->state;
    wend_status status = WEND_ERROR_STATE;
    search->error.message[0] = '\0';
    if (max_nodes < 1)
        status = wend_fail(&search->error, WEND_ERROR_ARGUMENT,
                           "max_nodes must be at least 1 for a step");
    else if (state->status == WEND_OK)
        wend_fail(&search->error, status, "no query is running: call wend_search_begin");
    else if (search->map->edit_depth > 0)
        wend_search_explain(search, status);
    else
        return wend_search_spend(search, &max_nodes, path);
    return refuse(
        search, status,
        state->status == WEND_OK ? (wend_place){0} : map_place(search->map, state->goals[0]), path);
}

void wend_search_cancel(wend_search *search) {
    search->state.status = WEND_OK;
}
