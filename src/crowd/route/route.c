// Gives units their paths, and takes them away.
#include "crowd/crowd.h"
#include "map/arcs.h"

bool wend_path_cursor_next(wend_path_cursor *cursor, const wend_mover *mover,
                           const wend_path *path) {
    if (cursor->leg + 1 >= path->count)
        return false;
    const wend_map *map = mover->map;
    const wend_step *step = &path->steps[cursor->leg];
    if (!step->is_line && ++cursor->taken < wend_leg_cells(mover, path, cursor->leg)) {
        cursor->coord = coord_above(
            wend_lattice_walk(&map->lattice, cursor->coord, step->direction8), step->rise);
        if (map_holds(map, cursor->coord))
            return true;
    }
    cursor->taken = 0;
    map_locate(map, path->points[++cursor->leg], &cursor->coord);
    return true;
}

void wend_route_request(wend_unit *unit, uint32_t purpose, wend_route_need need) {
    wend_route_state *route = &unit->route;
    if (purpose == ROUTE_FOR_ORDER && !unit_has_goal(unit))
        return;
    // A way home is of no use to one that is about to look for its goal.
    if (route->need == NEED_NOTHING || purpose == ROUTE_FOR_ORDER)
        route->wanted_purpose = (uint8_t)purpose;
    // Now it has a real need.
    if (route->need != NEED_NOTHING)
        route->is_review = route->seeks_shortcut = false;
    route->need = (uint8_t)max_uint(route->need, need);
}

void wend_route_cancel(wend_crowd *crowd, wend_unit *unit) {
    unit->route.need = NEED_NOTHING;
    unit->route.should_retry = unit->route.is_review = unit->route.seeks_shortcut = false;
    if (crowd->planner.cursor == unit->slot)
        crowd->planner.stage = PLANNER_IDLE;
}

void wend_route_drop(wend_unit *unit) {
    wend_route_state *route = &unit->route;
    route->has_path = route->is_cut = route->is_barred = false;
    route->bounds = route->doubt = route->opened = NOWHERE;
    route->is_review = route->seeks_shortcut = false;
    route->need = route->need == NEED_REJOIN ? NEED_ROUTE : route->need;
}

void wend_route_halt(wend_crowd *crowd, wend_unit *unit) {
    wend_route_drop(unit);
    crowd->ops->halt(crowd, unit);
}

bool wend_route_assign(wend_crowd *crowd, wend_unit *unit, const wend_path *path, uint32_t purpose,
                       uint64_t serial) {
    const wend_map *map = crowd->map;
    wend_route_state *route = &unit->route;
    const wend_id link =
        unit->walk.warned && walk_step(&unit->walk) ? walk_step(&unit->walk)->id : 0;
    if (!wend_walk_begin(&unit->walk, &crowd->memory, path, unit->kinematics.position)) {
        crowd->short_of_memory = true;
        return false;
    }
    wend_route_drop(unit);
    route->has_path = true;
    route->purpose = (uint8_t)purpose;
    route->serial = serial;
    route->valid_from = 0;
    for (int32_t i = 0; i < path->count; i++)
        route->bounds = coord_box_union(
            route->bounds, coord_box_of(map_coord_to_log(map, walk_coord(&unit->walk, map, i))));
    // A walker's line may go over a hill of any height.
    if (unit->core.mover->rules.walks && wend_planner_query(crowd, unit).smooth) {
        route->bounds.min.z = 0;
        route->bounds.max.z = map->lattice.size.z - 1;
    }
    crowd->ops->set_out(crowd, unit, link);
    return true;
}

wend_vec wend_route_end_offset(const wend_crowd *crowd, const wend_unit *unit) {
    const bool ends_at_goal =
        unit->has_terms && !unit->terms.is_ranged && unit->route.purpose == ROUTE_FOR_ORDER &&
        unit->route.serial > 0 &&
        coord_equals(walk_coord(&unit->walk, crowd->map, unit->walk.kept.path.count - 1),
                     unit->order.goal);
    return ends_at_goal ? unit->terms.offset : (wend_vec){0};
}

bool wend_has_step_back(const wend_mover *mover, wend_coord from, wend_coord to) {
    if (steps_are_two_way(mover))
        return true;
    wend_arcs arcs;
    wend_arcs_begin(&arcs, &mover->view, to, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (coord_equals(arc->coord, from))
            return true;
    return false;
}

double wend_route_drift(const wend_unit *unit, wend_coord earlier) {
    const wend_map *map = unit->core.mover->map;
    if (coord_equals(earlier, unit->order.goal))
        return 0;
    const double share = vec_length(wend_map_heading(map, earlier, unit->order.goal, true)) /
                         vec_length(wend_map_heading(map, unit->kinematics.coord, earlier, true));
    // The nodes of a graph may have no positions.
    return share < 1 ? share : 1;
}
