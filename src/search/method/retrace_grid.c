// Finds the way back on a grid with no seam or overlay, several times faster than by arcs.
#include "search/kernel/method.h"

/// Whether some cheapest way to `cell` ends with a step in direction `d`.
static bool arrives_by(const wend_kernel *kernel, uint32_t cell, uint32_t d) {
    const wend_mover *mover = kernel->spec.view.mover;
    const wend_moves *moves = &mover->grid.moves;
    const wend_node_costs *costs = kernel->run.costs;
    uint32_t before = layout_walk(&moves->layout, cell, d, -1);
    wend_fixed_cost g = node_costs_get(&costs->cursor, costs->indexing, cell);
    if (!((moves->legal[before] & moves->allowed) >> d & 1U))
        return false;
    const wend_fixed_cost step =
        (wend_fixed_cost)mover_cell_cost(mover, mover->pricing, cell) * mover->grid.length[d % 2] +
        moves_surcharge(moves, before, d);
    return step <= g && node_costs_get(&costs->cursor, costs->indexing, before) <= g - step;
}

/// Returns WEND_STALE if the way comes by a link.
static wend_status retrace_on_squares(wend_kernel *kernel) {
    const wend_layout *layout = &kernel->map->grid.layout;
    wend_route *route = &kernel->route;
    uint32_t d = compass_toward(route->start.x - kernel->spec.start.x,
                                route->start.y - kernel->spec.start.y);
    for (uint32_t cell = layout_cell(layout, coord2_of(route->start)); cell != kernel->run.start;) {
        // Turning by 1, -2, 3 and so on tries the directions 1, -1, 2 and so on from the last.
        for (int32_t turn = 1; !arrives_by(kernel, cell, d); turn = -turn - sign_of(turn)) {
            if (turn == -8)
                return WEND_STALE;
            d = compass_turn(d, turn);
        }
        do
            cell = layout_walk(layout, cell, d, -1);
        while (cell != kernel->run.start && arrives_by(kernel, cell, d));
        if (!route_come_from(route, kernel->memory,
                             (wend_via){layout_coord2(layout, cell), false, 0}))
            return WEND_ERROR_MEMORY;
    }
    if (!wend_route_join(route, kernel->memory, kernel->spec.view.mover))
        return WEND_ERROR_MEMORY;
    wend_route_price(route, kernel->spec.view.mover);
    return WEND_OK;
}

/// Moves `coord` back if some cheapest way to it ends with a step in the compass direction `d`.
static bool back_on_hexes(const wend_kernel *kernel, wend_coord *coord, uint32_t d) {
    const wend_map *map = kernel->spec.view.map;
    if (!lattice_has_side(&map->lattice, d))
        return false;
    const wend_coord before =
        wend_lattice_walk(&map->lattice, *coord, (wend_direction)compass_turn(d, 4));
    if (!arrives_by(kernel, layout_cell(&map->grid.layout, coord2_of(*coord)),
                    compass_toward(coord->x - before.x, coord->y - before.y)))
        return false;
    *coord = before;
    return true;
}

static wend_status retrace_on_hexes(wend_kernel *kernel) {
    wend_route *route = &kernel->route;
    uint32_t d = compass_toward(route->start.x - kernel->spec.start.x,
                                route->start.y - kernel->spec.start.y);
    for (wend_leg leg = {route->start, 0, {0}}; !coord_equals(leg.from, kernel->spec.start);) {
        for (int32_t turn = 1; !back_on_hexes(kernel, &leg.from, d); turn = -turn - sign_of(turn))
            d = compass_turn(d, turn);
        for (leg.count = 1; back_on_hexes(kernel, &leg.from, d);)
            leg.count++;
        leg.step = compass_steps[d];
        if (!RESERVE(kernel->memory, route->legs, route->leg_capacity, route->leg_count + 16))
            return WEND_ERROR_MEMORY;
        route_add_leg(route, leg);
    }
    wend_route_price(route, kernel->spec.view.mover);
    return WEND_OK;
}

wend_status wend_retrace_grid(wend_kernel *kernel, wend_trail_mark end) {
    const wend_view *view = &kernel->spec.view;
    const wend_map *map = kernel->map;
    const bool on_squares = map->lattice.tiling == WEND_SQUARES;
    if (kernel->run.uses_trail || kernel->run.edited || view->overlay || map->lattice.wrap_x ||
        map->lattice.wrap_y || (!on_squares && map->link_table.links.count > 0))
        return wend_retrace_arcs(kernel, end);
    const wend_status status = on_squares ? retrace_on_squares(kernel) : retrace_on_hexes(kernel);
    if (status != WEND_STALE)
        return status;
    wend_route_begin(&kernel->route, kernel->route.goal);
    return wend_retrace_arcs(kernel, end);
}
