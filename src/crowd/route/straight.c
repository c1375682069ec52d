// A goal that keeps moving is mostly near and in plain sight. A straight line to it needs no
// search.
#include "crowd/crowd.h"

#define MAX_STRAIGHT_CELLS 24.0
/// It may cost this many times what plain ground would. A formation that went around every puddle
/// would fall apart.
#define MARCH_TOLERANCE 1.6
#define CHASE_TOLERANCE 1.05

bool wend_find_straight_route(wend_crowd *crowd, const wend_unit *unit, wend_place points[2],
                              wend_step steps[2]) {
    const wend_map *map = crowd->map;
    const wend_mover *mover = unit->core.mover;
    const wend_surface_ops *surface = map_surface(map);
    const bool marches = unit->order.type == ORDER_MARCH;
    if (unit->route.wanted_purpose != ROUTE_FOR_ORDER || !surface || mover->pattern.count ||
        !wend_planner_query(crowd, unit).smooth || unit->route.need == NEED_DETOUR ||
        !(marches || (unit->order.type == ORDER_CHASE && crowd->ops->has_lanes)))
        return false;
    const wend_coord start = crowd->ops->start(unit);
    const wend_coord goal = unit->order.goal;
    const wend_vec way = level_heading(map, start, goal);
    const double length = vec_length(way);
    const double cells = length / mover_cell_heading(mover);
    if (length == 0 || cells > MAX_STRAIGHT_CELLS || !view_cell_cost(&mover->view, start) ||
        !view_cell_cost(&mover->view, goal))
        return false;
    const double cost = map->ops->line_cost(&mover->view, start, goal, false);
    const double rate = fmax(
        (double)min_uint(view_cell_cost(&mover->view, start), view_cell_cost(&mover->view, goal)) /
            CELL_COST_ONE,
        marches ? 1 : 0);
    crowd_spend(crowd, 4 + (int64_t)(cells / 4));
    if (!(cost <= (marches ? MARCH_TOLERANCE : CHASE_TOLERANCE) * rate * length))
        return false;
    // A chaser steers around those that stand near its quarry, and the quarry may be an obstacle
    // itself.
    const wend_vec2 from = surface->position(mover, start);
    const double near = marches ? 0 : 4;
    if (cells > near &&
        wend_line_has_toll(
            crowd, unit, from,
            vec2_plus(from, vec2_minus(surface->position(mover, goal), from), 1 - near / cells)))
        return false;
    points[0] = map_place(map, start);
    points[1] = map_place(map, goal);
    steps[0] = wend_step_along(way, false);
    steps[0].is_line = true;
    steps[0].cost = cost;
    steps[1] = compass_steps[WEND_NO_DIRECTION];
    return true;
}
