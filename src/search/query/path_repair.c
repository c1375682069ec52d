// Queries that build on others: repairing an old path, and asking whether walls would block one.
#include "search/path/path_check.h"
#include "search/query/search.h"

/// The index of the point at `here`, or of the run that passes through it; else -1.
static int32_t find_on_path(const wend_map *map, const wend_path *path, wend_coord here) {
    for (int32_t i = 0; i < path->count; i++) {
        const wend_step *step = &path->steps[i];
        wend_coord coord;
        wend_coord to;
        if (!map_locate(map, path->points[i], &coord) ||
            !map_locate(map, path->points[i + (i + 1 < path->count)], &to))
            return -1;
        if (coord_equals(coord, here))
            return i;
        const wend_coord_box box = coord_box_union(coord_box_of(coord), coord_box_of(to));
        if (!map_has_cells(map) || step->id || step->wraps || step->is_line || step->escapes ||
            coord_equals(to, here) || !coord_box_holds(box, here))
            continue;
        while (coord_box_holds(box, coord) && !coord_equals(coord, here) &&
               (step->direction8 != WEND_NO_DIRECTION || step->rise))
            coord =
                coord_above(wend_lattice_walk(&map->lattice, coord, step->direction8), step->rise);
        if (coord_equals(coord, here))
            return i;
    }
    return -1;
}

/// Makes the route the rest of the path, if that is sure to be the cheapest way on from the query's
/// start.
static bool keep_rest(wend_search *search, const wend_view *view, const wend_path *old) {
    const wend_map *map = search->map;
    const wend_coord here = search->state.start;
    if (old->status != WEND_FOUND || old->approximate || !path_is_known(old, view->mover) ||
        search->state.query.overlay || search->state.query.sight || search->state.query.next_to ||
        mover_may_have_gained(view->mover, old->revision) || !view_cell_cost(view, here))
        return false;
    const int32_t first = find_on_path(map, old, here);
    wend_route *route = &search->kernel.route;
    if (first < 0 || wend_path_first_invalid(view, old, first, false) >= 0 ||
        !RESERVE(&search->memory, route->legs, route->leg_capacity, (uint32_t)old->count))
        return false;
    wend_coord coord;
    map_locate(map, old->points[old->count - 1], &coord);
    wend_route_begin(route, coord);
    for (int32_t i = old->count - 2; i >= first; i--) {
        wend_leg leg = {.step = old->steps[i]};
        map_locate(map, old->points[i], &leg.from);
        if (i == first && !coord_equals(leg.from, here)) {
            // The middle of a leap or a drop is not on the way.
            if (mover_needs_ground(view->mover))
                return false;
            leg.from = here;
            leg.step.cost = wend_step_price(view, here, route->start, &leg.step);
        }
        route_add_leg(route, leg);
    }
    return !search->state.query.has_cost_limit || route->cost <= search->state.query.cost_limit;
}

wend_status wend_path_repair(wend_search *search, const wend_path *old, wend_place here,
                             const wend_query *query, wend_path *path) {
    const wend_path before = *old;
    // All zeros is no result, and names no goal.
    const int32_t goal_count = before.status != WEND_OK;
    const bool accepted =
        wend_search_accept(search, here, &before.goal, goal_count, query) == WEND_OK;
    const wend_view *view = accepted ? &search->state.query.mover->view : NULL;
    *path = no_path(WEND_FOUND, search->map->log.revision, before.goal);
    if (!accepted || search->state.query.cost_only || !keep_rest(search, view, &before) ||
        !wend_route_publish(&search->kernel.route, &search->memory, view, false, path) ||
        map_has_failed(search->map))
        wend_find_any(search, here, &before.goal, goal_count, query, path);
    path->goal_index = before.goal_index;
    return path->status;
}

wend_status wend_would_block(wend_search *search, const wend_place *walls, int32_t count,
                             wend_place start, wend_place goal, const wend_query *query,
                             bool *boxes) {
    wend_query walled = {0};
    if (query)
        walled = (wend_query){
            .mover = query->mover, .overlay = query->overlay, .max_nodes = query->max_nodes};
    wend_status status = wend_search_accept(search, start, &goal, 1, &walled);
    if (status != WEND_OK)
        return status;
    if (count < 0)
        return wend_fail(&search->error, WEND_ERROR_ARGUMENT, "the count %d is negative", count);
    status = wend_overlay_copy(&search->overlay, walled.overlay) ? WEND_OK : WEND_ERROR_MEMORY;
    for (int32_t i = 0; i < count && status == WEND_OK; i++) {
        status = wend_overlay_set(&search->overlay, walls[i], WEND_MARK_BLOCKED, 0);
        if (status == WEND_ERROR_OFF_MAP)
            return wend_map_fail_off(search->map, &search->error, "the wall", walls[i]);
    }
    if (status == WEND_ERROR_UNSUPPORTED)
        return wend_fail(&search->error, status, "%s has no cells to block",
                         search->map->ops->name);
    if (status != WEND_OK)
        return wend_fail(&search->error, status, "no memory for %d walls", count);
    wend_path path;
    walled.overlay = &search->overlay;
    status = wend_find(search, start, goal, &walled, &path);
    if (status < 0 || status == WEND_GAVE_UP)
        return status;
    *boxes = status != WEND_FOUND;
    return WEND_OK;
}
