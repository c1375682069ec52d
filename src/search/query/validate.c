// The checks that come before a query, and the messages for those that fail later.
#include "search/query/search.h"

enum { MAX_WEIGHT = 1000 };

wend_status wend_fail_unused_cost_limit(wend_error *error, double cost_limit) {
    return wend_fail(error, WEND_ERROR_ARGUMENT,
                     "cost_limit is %g but has_cost_limit is false: set has_cost_limit to apply it",
                     cost_limit);
}

wend_query wend_query_limits_of(const wend_query *query) {
    return query ? (wend_query){.mover = query->mover,
                                .overlay = query->overlay,
                                .has_cost_limit = query->has_cost_limit,
                                .cost_limit = query->cost_limit}
                 : (wend_query){0};
}

static wend_status check_values(const wend_map *map, const wend_query *query, wend_error *error) {
    if (!IS_ZEROED(query->reserved0) || !IS_ZEROED(query->reserved))
        return wend_fail_reserved(error, "wend_query");
    if ((query->mover && query->mover->map != map) || (query->sight && query->sight->map != map))
        return wend_fail(error, WEND_ERROR_ARGUMENT, "the query's mover belongs to another map");
    if (query->overlay && query->overlay->map != map)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "the query's overlay belongs to another map");
    if (query->method < WEND_METHOD_AUTO || query->method > WEND_METHOD_JUMP)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "%d is not a method", query->method);
    if (query->heuristic < WEND_HEURISTIC_AUTO || query->heuristic > WEND_HEURISTIC_NONE)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "%d is not a heuristic", query->heuristic);
    if (query->weight != 0 && !(query->weight >= 1 && query->weight <= MAX_WEIGHT))
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a weight is from 1 to %d, not %g", MAX_WEIGHT,
                         query->weight);
    if (query->max_nodes < 0 || !(query->cost_limit >= 0))
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "a limit of nodes or of cost cannot be negative, or NaN");
    if (query->cost_limit != 0 && !query->has_cost_limit)
        return wend_fail_unused_cost_limit(error, query->cost_limit);
    if (!(query->within >= 0 && query->within < WEND_IMPASSABLE))
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a query cannot stop within %g of its goal",
                         query->within);
    if (query->within > 0 ? query->next_to : query->sight != NULL)
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "within cannot be combined with next_to, and sight needs within above 0");
    return WEND_OK;
}

static wend_status check_support(const wend_map *map, const wend_query *query, wend_error *error) {
    const wend_mover *mover = query->mover ? query->mover : map->movers;
    if (query->heuristic != WEND_HEURISTIC_AUTO && query->heuristic != WEND_HEURISTIC_NONE &&
        !mover_moves_on_squares(mover))
        return wend_fail(
            error, WEND_ERROR_UNSUPPORTED,
            "that heuristic is for the 4 or 8 moves of a square grid: use the default, or none");
    if (map->ops->is_continuous &&
        (query->next_to || query->sight || (query->overlay && query->overlay->ignored)))
        return wend_fail(error, WEND_ERROR_UNSUPPORTED,
                         "%s does not support next_to, sight or an overlay", map->ops->name);
    if (((query->smooth && !map->ops->line_cost) || (query->sight && !map->ops->sees)))
        return wend_fail(error, WEND_ERROR_UNSUPPORTED,
                         "%s does not support path smoothing or line of sight", map->ops->name);
    return WEND_OK;
}

static wend_status accept_goals(wend_search *search, const wend_place *goals, int32_t count) {
    const wend_map *map = search->map;
    wend_query_state *state = &search->state;
    const wend_query *query = &state->query;
    if (!RESERVE(&search->memory, state->goals, state->goal_capacity, (uint32_t)count))
        return wend_fail(&search->error, WEND_ERROR_MEMORY, "no memory for %d goals", count);
    const bool needs_positions =
        (query->nearest || query->best_so_far || query->within > 0) && !map_has_lattice(map);
    wend_coord *coords = state->goals;
    for (int32_t i = 0; i < count; i++) {
        if (!map_locate(map, goals[i], &coords[i]))
            return wend_map_fail_off(map, &search->error, "the goal", goals[i]);
        if (needs_positions && isnan(wend_map_to_world(map, goals[i]).x)) {
            wend_label label = wend_map_label(map, goals[i]);
            return wend_fail(&search->error, WEND_ERROR_UNSUPPORTED,
                             "the goal %s has no position, so distances to it are unknown",
                             label.text);
        }
    }
    state->goal_count = (uint32_t)count;
    return WEND_OK;
}

wend_status wend_search_accept(wend_search *search, wend_place start, const wend_place *goals,
                               int32_t count, const wend_query *query) {
    const wend_map *map = search->map;
    wend_query_state *state = &search->state;
    wend_error *error = &search->error;
    error->message[0] = '\0';
    state->status = WEND_OK;
    search->kernel.expanded = 0;
    wend_status status = query ? check_values(map, query, error) : WEND_OK;
    if (status == WEND_OK && query)
        status = check_support(map, query, error);
    if (status != WEND_OK)
        return status;
    if (count < 1)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "a query needs a goal, and has %d", count);
    state->query = query ? *query : (wend_query){0};
    state->goal_count = 0;
    if (!state->query.mover)
        state->query.mover = map->movers;
    state->query.smooth &= !map->ops->is_continuous;
    status = wend_mover_check(state->query.mover, error);
    if (status != WEND_OK)
        return status;
    state->stamps = query_stamps(&state->query);
    state->query.max_nodes = node_limit(map, state->query.max_nodes);
    if (!map_locate(map, start, &state->start))
        return wend_map_fail_off(map, error, "the start", start);
    status = accept_goals(search, goals, count);
    if (status == WEND_OK && map->edit_depth > 0)
        wend_search_explain(search, status = WEND_ERROR_STATE);
    return status;
}

void wend_explain_failure(const wend_map *map, wend_error *error, wend_status status,
                          wend_coord start, const wend_coord *goal) {
    const wend_label from = wend_map_label(map, map_place(map, start));
    const bool to_one = goal && !coord_equals(*goal, start);
    const wend_label to = to_one ? wend_map_label(map, map_place(map, *goal)) : from;
    if (status == WEND_ERROR_STATE)
        wend_fail(error, status,
                  "the map is being edited: call wend_map_end_edit before searching it");
    else if (status == WEND_ERROR_OFF_MAP)
        wend_fail(error, status, "the start %s has been removed", from.text);
    else if (status == WEND_ERROR_MEMORY)
        wend_fail(error, status, "no memory for the search from %s", from.text);
    else if (status == WEND_ERROR_LIMIT)
        wend_fail(error, status, "the path from %s to %s costs more than %g", from.text,
                  to_one ? to.text : "some place", WEND_MAX_PATH_COST);
    else if (map_has_failed(map))
        wend_fail(error, status, "in the search from %s one of the map's functions failed",
                  from.text);
    else
        wend_fail(
            error, status,
            "in the search from %s the map's neighbors function gave a count that is not from 0 to "
            "%d, a cost that is not from 0 to %g, a reserved byte that is not 0, or two answers "
            "for one place",
            from.text, WEND_CALLBACK_MAX_STEPS, WEND_MAX_LINK_COST);
}

void wend_search_explain(wend_search *search, wend_status status) {
    const wend_query_state *state = &search->state;
    wend_explain_failure(search->map, &search->error, status, state->start,
                         state->goal_count == 1 ? state->goals : NULL);
}
