// Routes around units that stand, on a continuous map. No overlay can mark them there, so a query
// ignores them. If its path soon runs into one, the long search looks for another way to a place
// further along. Its steps are pulled straight, and a second query leads on from there.
#include "crowd/crowd.h"

/// A line may cost this many times as much as the steps that it replaces.
#define STRAIGHT_TOLERANCE 1.02

/// Obstacles count within this much of a path. Those beyond get a detour when they hold a unit up.
#define WATCHED_CELLS 48.0
#define REJOIN_AHEAD_CELLS 64.0

enum { MAX_STEPS_A_LINE = 32 };

static wend_coord coord_of_point(const wend_mover *mover, wend_place place) {
    wend_coord coord;
    map_locate(mover->map, place, &coord);
    return coord;
}

static wend_vec2 point_on_ground(const wend_mover *mover, wend_place place) {
    return map_surface(mover->map)->position(mover, coord_of_point(mover, place));
}

/// The place that lies some way along a path, or before that at a link or at the path's end. `legs`
/// gets how many legs lead there.
static wend_coord place_along(const wend_mover *mover, const wend_path *path, double length,
                              int32_t *legs) {
    wend_vec2 at = point_on_ground(mover, path->points[0]);
    for (*legs = 0; length > 0 && *legs + 1 < path->count && !path->steps[*legs].is_link;) {
        const wend_vec2 way = vec2_minus(point_on_ground(mover, path->points[++*legs]), at);
        at = vec2_plus(at, vec2_limited(way, length), 1);
        length -= vec2_length(way);
    }
    return map_surface(mover->map)
        ->place_at(mover, coord_of_point(mover, path->points[max_int(*legs - 1, 0)]), at);
}

bool wend_detour_is_needed(wend_crowd *crowd, const wend_unit *unit, const wend_path *path) {
    const wend_mover *mover = unit->core.mover;
    int32_t legs;
    if (!crowd->map->ops->is_continuous || !crowd_has_obstacles(crowd) || path->count < 2)
        return false;
    crowd->planner.rejoin = place_along(mover, path, REJOIN_AHEAD_CELLS * unit_cell(unit), &legs);
    const wend_coord end = place_along(mover, path, WATCHED_CELLS * unit_cell(unit), &legs);
    crowd_spend(crowd, legs);
    for (int32_t leg = 0; leg < legs; leg++) {
        const wend_place to = leg + 1 < legs ? path->points[leg + 1] : map_place(crowd->map, end);
        if (wend_obstacle_bars_line(crowd, unit, coord_of_point(mover, path->points[leg]),
                                    point_on_ground(mover, to)))
            return true;
    }
    return false;
}

static bool is_within_range(const wend_crowd *crowd, wend_coord coord) {
    return vec_length(wend_map_heading(crowd->map, coord, crowd->planner.goal, false)) <
           crowd->planner.within;
}

bool wend_detour_ends_at(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord) {
    const wend_mover *mover = unit->core.mover;
    const wend_surface_ops *surface = map_surface(crowd->map);
    const wend_vec2 at = surface->position(mover, coord);
    const wend_vec2 end = surface->position(mover, crowd->planner.rejoin);
    if (is_within_range(crowd, coord) || vec2_distance(at, end) >= 2 * unit_cell(unit))
        return is_within_range(crowd, coord);
    const wend_ray_hit hit = surface->raycast(mover, coord, at, end);
    return hit.share == 1 && is_level_with(mover, hit.z, crowd->planner.rejoin.z) &&
           !wend_obstacle_bars_line(crowd, unit, coord, end);
}

/// What the line between two places costs, or HUGE_VAL if a wall or an obstacle is in the way.
static double price_detour_line(wend_crowd *crowd, const wend_unit *unit, wend_coord from,
                                wend_coord to) {
    const wend_mover *mover = unit->core.mover;
    const wend_surface_ops *surface = map_surface(crowd->map);
    crowd_spend(crowd, 1);
    const double cost = crowd->map->ops->line_cost(&mover->view, from, to, false);
    return cost < HUGE_VAL &&
                   !wend_obstacle_bars_line(crowd, unit, from, surface->position(mover, to))
               ? cost
               : HUGE_VAL;
}

static bool prepend_detour_line(wend_crowd *crowd, wend_coord from, double cost) {
    wend_route *route = &crowd->planner.long_search.route;
    wend_leg leg = {from, 0, wend_step_along(level_heading(crowd->map, from, route->start), false)};
    leg.step.is_line = true;
    leg.step.cost = cost;
    return coord_equals(from, route->start) || route_prepend_leg(route, &crowd->memory, leg);
}

/// Puts the way that the search has found before its route.
static bool prepend_detour(wend_crowd *crowd, const wend_unit *unit) {
    wend_planner *planner = &crowd->planner;
    wend_route *route = &planner->long_search.route;
    const wend_local_node *nodes = planner->long_search.nodes;
    const wend_mover *mover = unit->core.mover;
    const double cost_per_g = unit_cell(unit) / FIXED_COST_ONE;
    uint32_t index = planner->closest;

    const double last = vec_length(level_heading(crowd->map, nodes[index].coord, route->start)) *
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
    return true;
}

void wend_detour_path(wend_crowd *crowd, const wend_unit *unit, const wend_query *query,
                      wend_path *path) {
    wend_planner *planner = &crowd->planner;
    wend_route *route = &planner->long_search.route;
    const wend_coord last = planner->long_search.nodes[planner->closest].coord;
    const wend_place goal = map_place(crowd->map, planner->goal);
    int64_t left = INT32_MAX;
    wend_coord coord = is_within_range(crowd, last) ? last : planner->rejoin;
    *path = (wend_path){.status = wend_search_begin(planner->search, map_place(crowd->map, coord),
                                                    &goal, 1, query)};
    if (path->status == WEND_RUNNING)
        wend_search_spend(planner->search, &left, path);
    crowd_spend(crowd, INT32_MAX - left);
    bool room = true;
    for (int32_t point = path->count; room && point-- > 0;) {
        map_locate(crowd->map, path->points[point], &coord);
        if (point + 1 == path->count)
            wend_route_begin(route, coord);
        else
            room =
                route_prepend_leg(route, &crowd->memory, (wend_leg){coord, 0, path->steps[point]});
    }
    if (path->count > 0 &&
        !(room && prepend_detour(crowd, unit) &&
          wend_route_publish(route, &crowd->memory, &unit->core.mover->view, false, path)))
        *path = (wend_path){.status = WEND_ERROR_MEMORY};
}
