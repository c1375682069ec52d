// Routes around units that stand, on a continuous map. No overlay can mark them there, so a query
// ignores them. If its path runs into one, the long search looks for another way, and its steps are
// then pulled straight.
#include "crowd/crowd.h"

/// A line may cost this many times as much as the steps that it replaces.
#define STRAIGHT_TOLERANCE 1.02

enum { MAX_STEPS_A_LINE = 32 };

static wend_vec2 point_on_ground(const wend_mover *mover, wend_place place) {
    wend_coord coord;
    map_locate(mover->map, place, &coord);
    return map_surface(mover->map)->position(mover, coord);
}

bool wend_detour_is_needed(wend_crowd *crowd, const wend_unit *unit, const wend_path *path) {
    const wend_mover *mover = unit->core.mover;
    if (!crowd->map->ops->is_continuous || !crowd_has_obstacles(crowd))
        return false;
    for (int32_t leg = 0; leg + 1 < path->count; leg++) {
        crowd_spend(crowd, 1);
        if (!path->steps[leg].is_link &&
            wend_obstacle_bars_line(crowd, unit, point_on_ground(mover, path->points[leg]),
                                    point_on_ground(mover, path->points[leg + 1])))
            return true;
    }
    return false;
}

bool wend_detour_ends_at(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord) {
    const wend_planner *planner = &crowd->planner;
    const wend_mover *mover = unit->core.mover;
    const wend_surface_ops *surface = map_surface(crowd->map);
    const wend_vec2 at = surface->position(mover, coord);
    const wend_vec2 goal = surface->position(mover, planner->goal);
    const double distance = vec2_distance(at, goal);
    if (planner->within > 0 && distance <= planner->within)
        return true;
    return distance < 2 * unit_cell(unit) && surface->raycast(mover, coord, at, goal).share == 1;
}

/// What the line between two places costs, or HUGE_VAL if a wall or an obstacle is in the way.
static double price_detour_line(wend_crowd *crowd, const wend_unit *unit, wend_coord from,
                                wend_coord to) {
    const wend_mover *mover = unit->core.mover;
    const wend_surface_ops *surface = map_surface(crowd->map);
    crowd_spend(crowd, 1);
    const double cost = crowd->map->ops->line_cost(&mover->view, from, to, false);
    return cost < HUGE_VAL && !wend_obstacle_bars_line(crowd, unit, surface->position(mover, from),
                                                       surface->position(mover, to))
               ? cost
               : HUGE_VAL;
}

static bool prepend_detour_line(wend_crowd *crowd, wend_coord from, double cost) {
    wend_route *route = &crowd->planner.long_search.route;
    wend_leg leg = {
        from, 0, wend_step_along(wend_map_heading(crowd->map, from, route->start, false), false)};
    leg.step.is_line = true;
    leg.step.cost = cost;
    return coord_equals(from, route->start) || route_prepend_leg(route, &crowd->memory, leg);
}

bool wend_detour_path(wend_crowd *crowd, const wend_unit *unit, wend_path *path) {
    wend_planner *planner = &crowd->planner;
    wend_route *route = &planner->long_search.route;
    const wend_local_node *nodes = planner->long_search.nodes;
    const wend_mover *mover = unit->core.mover;
    const double cost_per_g = unit_cell(unit) / FIXED_COST_ONE;
    uint32_t index = planner->closest;
    *path = (wend_path){.status = WEND_FOUND};
    wend_route_begin(route, planner->within > 0 ? nodes[index].coord : planner->goal);
    const double last =
        vec_length(wend_map_heading(crowd->map, nodes[index].coord, route->start, false)) *
        view_cell_cost(&mover->view, route->start) / CELL_COST_ONE;
    double end_cost = (double)nodes[index].g * cost_per_g + last;
    // Counting guards against a circle in a saved search that has been tampered with.
    for (uint32_t left = planner->long_search.count; left > 0; left--) {
        double cost = max_double(end_cost - (double)nodes[index].g * cost_per_g, 0);
        for (uint32_t i = 0, next = index; i < MAX_STEPS_A_LINE && (i == 0 || next != 0); i++) {
            next = i > 0 ? nodes[next].parent : next;
            const double line = price_detour_line(crowd, unit, nodes[next].coord, route->start);
            if (line <= STRAIGHT_TOLERANCE * (end_cost - (double)nodes[next].g * cost_per_g)) {
                index = next;
                cost = line;
            }
        }
        if (!prepend_detour_line(crowd, nodes[index].coord, cost))
            return false;
        if (index == 0)
            break;
        end_cost = (double)nodes[index].g * cost_per_g;
        index = nodes[index].parent;
    }
    return wend_route_publish(route, &crowd->memory, &mover->view, false, path);
}
