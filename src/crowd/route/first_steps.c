// A unit that has to wait for its route starts toward its goal all the same. It takes only steps
// that it can take back, onto ground that is no more expensive, so a wrong guess loses little.
#include "crowd/crowd.h"
#include "map/arcs.h"

enum { MAX_FIRST_STEPS = 8 };

/// Finds the step that leads most directly toward the goal.
static bool choose_first_step(const wend_unit *unit, wend_coord from, wend_arc *best) {
    const wend_mover *mover = unit->core.mover;
    const wend_map *map = mover->map;
    const wend_vec way = wend_map_heading(map, from, unit->order.goal, true);
    const uint32_t most = view_cell_cost(&mover->view, from);
    double straightest = 0.5 * vec_length(way);
    bool found = false;
    wend_arcs arcs;
    wend_arcs_begin(&arcs, &mover->view, from, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs)) {
        const wend_vec step = wend_map_heading(map, from, arc->coord, arc->wraps);
        const double along = vec_dot(step, way) / vec_length(step);
        if (along > straightest && along >= vec_length(step) &&
            (!arc->link || link_table_link(&map->link_table, arc->link - 1)->is_edge) &&
            view_cell_cost(&mover->view, arc->coord) <= most) {
            straightest = along;
            *best = *arc;
            found = true;
        }
    }
    return found && wend_has_step_back(mover, from, best->coord);
}

/// A continuous map has no steps, so there it goes along a line, to a cell before the first wall.
static void take_first_line(wend_crowd *crowd, wend_unit *unit) {
    const wend_map *map = crowd->map;
    const wend_surface_ops *surface = map_surface(map);
    const wend_mover *mover = unit->core.mover;
    const wend_coord start = crowd->ops->start(unit);
    const wend_vec2 from = surface->position(mover, start);
    const wend_vec2 way = vec2_limited(vec2_minus(surface->position(mover, unit->order.goal), from),
                                       (MAX_FIRST_STEPS + 1) * unit_cell(unit));
    const double length =
        vec2_length(way) * surface->raycast(mover, start, from, vec2_plus(from, way, 1)).share -
        unit_cell(unit);
    const wend_coord end =
        surface->place_at(mover, start, vec2_plus(from, vec2_direction(way), length));
    const wend_place points[2] = {map_place(map, start), map_place(map, end)};
    wend_step steps[2] = {wend_step_along(level_heading(map, start, end), false),
                          compass_steps[WEND_NO_DIRECTION]};
    steps[0].is_line = true;
    steps[0].cost = map->ops->line_cost(&mover->view, start, end, false);
    // A goal on another floor may lie in any direction along the map.
    if (length > unit_cell(unit) && is_level_with(mover, start.z, unit->order.goal.z) &&
        steps[0].cost <= 1.05 * length * view_cell_cost(&mover->view, start) / CELL_COST_ONE &&
        wend_route_assign(
            crowd, unit,
            &(wend_path){.status = WEND_FOUND, .count = 2, .points = points, .steps = steps},
            ROUTE_FOR_ORDER, 0))
        unit->activity = WEND_ACTIVITY_WALKING;
}

static void take_first_steps(wend_crowd *crowd, wend_unit *unit) {
    const wend_map *map = crowd->map;
    const wend_mover *mover = unit->core.mover;
    wend_coord coords[MAX_FIRST_STEPS + 1] = {crowd->ops->start(unit)};
    wend_arc arcs[MAX_FIRST_STEPS];
    const wend_status status =
        wend_mover_check_route(mover, map_place(map, coords[0]), map_place(map, unit->order.goal));
    uint32_t count = 0;
    unit->route.has_started = true;
    // A graph's edge may be long.
    const uint32_t most = map_has_lattice(map) ? MAX_FIRST_STEPS : 1;
    const bool may_start =
        status == WEND_OK || (unit->nearest && status > 0 && status != WEND_BLOCKED_START);
    if (may_start && map->ops->is_continuous)
        take_first_line(crowd, unit);
    else if (may_start)
        for (; count < most && choose_first_step(unit, coords[count], &arcs[count]); count++)
            coords[count + 1] = arcs[count].coord;
    crowd_spend(crowd, 1 + count);
    if (count == 0 || map_has_failed(map))
        return;
    wend_route *route = &crowd->nearby.route;
    wend_path path = {.status = WEND_FOUND};
    bool room = true;
    wend_route_begin(route, coords[count]);
    while (room && count-- > 0)
        room = wend_route_prepend(route, &crowd->memory, map, coords[count], &arcs[count]);
    room = room && wend_route_publish(route, &crowd->memory, &mover->view, false, &path) &&
           wend_route_assign(crowd, unit, &path, ROUTE_FOR_ORDER, 0);
    crowd->short_of_memory |= !room;
    if (room && unit->activity == WEND_ACTIVITY_WAITING)
        unit->activity = WEND_ACTIVITY_WALKING;
}

void wend_planner_start_waiting(wend_crowd *crowd) {
    const uint32_t used = crowd->planner.had_backlog ? crowd->units.used : 0;
    // Those whose turn comes last go first.
    for (uint32_t back = 1; back <= used; back++) {
        wend_unit *unit = crowd_unit(crowd, (crowd->planner.cursor % used + used - back) % used);
        const wend_route_state *route = &unit->route;
        if (route->need == NEED_NOTHING || unit->suspended)
            continue;
        crowd->stats.waiting++;
        if (crowd->budget > 0 && !route->has_path && !route->has_started && !unit->ordered &&
            unit->activity == WEND_ACTIVITY_WAITING && !crowd->ops->is_on_link(unit) &&
            !unit_is_escaping(unit) && !unit_overlay(unit) && !unit->is_driven &&
            !unit->is_unchecked)
            take_first_steps(crowd, unit);
    }
}
