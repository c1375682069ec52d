// Legs, and the points and steps that a caller sees.
#include "search/path/route.h"

void wend_route_begin(wend_route *route, wend_coord goal) {
    route->start = route->goal = goal;
    route->cost = 0;
    route->approximate = false;
    route->leg_count = route->via_count = 0;
}

static int32_t sign_past(double value, double threshold) {
    return (value > threshold) - (value < -threshold);
}

wend_step wend_step_along(wend_vec way, bool next_door) {
    const double slant = next_door ? 0 : SQRT2 - 1; // The tangent of a sixteenth of a turn.
    wend_step step = compass_steps[compass_toward(sign_past(way.x, slant * fabs(way.y)),
                                                  sign_past(way.y, slant * fabs(way.x)))];
    if (!next_door && fabs(way.y) > fabs(way.x))
        step.direction4 = way.y < 0 ? WEND_NORTH : WEND_SOUTH;
    step.rise = (int8_t)sign_past(way.z, 0);
    return step;
}

wend_leg wend_leg_of(const wend_map *map, wend_coord from, wend_coord to, const wend_arc *arc) {
    wend_vec way = wend_map_heading(map, from, to, arc->wraps);
    if (arc->wraps && (arc->leap[0] || arc->leap[1]))
        way = (wend_vec){arc->leap[0], arc->leap[1], 0};
    bool next_door = arc->runs || (arc->wraps && map->lattice.tiling != WEND_SQUARES);
    wend_step step = wend_step_along(way, next_door);
    step.cost = arc->cost;
    step.kind = arc->kind;
    step.wraps = arc->wraps;
    if (arc->link) {
        step.is_link = !link_table_link(&map->link_table, arc->link - 1)->is_edge;
        step.id = pool_id(&map->link_table.links, arc->link - 1);
    }
    return (wend_leg){from, arc->runs, step};
}

bool wend_route_prepend(wend_route *route, wend_memory *memory, const wend_map *map,
                        wend_coord from, const wend_arc *arc) {
    return route_prepend_leg(route, memory, wend_leg_of(map, from, route->start, arc));
}

/// Lists each cell of a run but its last.
static void list_cells(const wend_view *view, const wend_leg *leg, wend_place *points,
                       wend_step *steps) {
    const wend_map *map = view->map;
    const bool is_uniform = view->mover->pricing == PRICED_UNIFORMLY && !view->overlay;
    wend_coord coord = leg->from;
    double total = 0;
    for (int32_t i = 0; i < leg->count; i++) {
        const wend_coord next = coord_above(
            wend_lattice_walk(&map->lattice, coord, leg->step.direction8), leg->step.rise);
        points[i] = map_place(map, coord);
        steps[i] = leg->step;
        steps[i].cost = is_uniform ? 1 : view_cell_cost(view, next);
        if (mover_has_step_rules(view->mover)) {
            const wend_grid_mover *grid = &view->mover->grid;
            steps[i].cost =
                steps[i].cost * (leg->step.direction8 % 2 ? grid->diagonal : 1) / CELL_COST_ONE +
                cost_of_fixed(wend_step_surcharge(&grid->moves, coord, coord_minus(next, coord)));
        }
        total += steps[i].cost;
        coord = next;
    }
    // The steps share the leg's cost in proportion to their own.
    for (int32_t i = 0; i < leg->count; i++)
        steps[i].cost = steps[i].cost * leg->step.cost / total;
}

bool wend_route_publish(wend_route *route, wend_memory *memory, const wend_view *view,
                        bool every_cell, wend_path *path) {
    const wend_map *map = view->map;
    uint32_t count = 1 + route->leg_count;
    for (uint32_t i = 0; every_cell && i < route->leg_count; i++)
        count += (uint32_t)max_int(route->legs[i].count - 1, 0);
    if (!RESERVE(memory, route->points, route->point_capacity, count) ||
        !RESERVE(memory, route->steps, route->step_capacity, count))
        return false;

    uint32_t at = 0;
    for (uint32_t i = route->leg_count; i-- > 0;) {
        const wend_leg *leg = &route->legs[i];
        route->points[at] = map_place(map, leg->from);
        route->steps[at] = leg->step;
        if (every_cell && leg->count > 1)
            list_cells(view, leg, route->points + at, route->steps + at);
        at += every_cell && leg->count > 1 ? (uint32_t)leg->count : 1;
    }
    route->points[at] = map_place(map, route->goal);
    route->steps[at] = compass_steps[WEND_NO_DIRECTION];
    path->count = (int32_t)count;
    path->points = route->points;
    path->steps = route->steps;
    path->cost = route->cost;
    path->stamp = view->overlay ? 0 : view->mover->stamp;
    return true;
}

void wend_route_release(wend_route *route, wend_memory *memory) {
    RELEASE(memory, route->legs, route->leg_capacity);
    RELEASE(memory, route->vias, route->via_capacity);
    RELEASE(memory, route->points, route->point_capacity);
    RELEASE(memory, route->steps, route->step_capacity);
}
