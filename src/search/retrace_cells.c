// Finds the way back on a grid with no link, seam or overlay, several times faster than by arcs.
#include "search/best_first.h"

/// Whether some cheapest way to `cell` ends with a step in direction `d`.
static bool arrives_by(const wend_run *run, uint32_t cell, uint32_t d) {
    const wend_mover *mover = run->view.mover;
    const wend_moves *moves = &mover->grid.moves;
    const wend_node_costs *costs = run->costs;
    uint32_t before = layout_walk(&moves->layout, cell, d, -1);
    wend_ticks g = node_costs_get(&costs->cursor, costs->indexing, cell);
    wend_ticks step =
        (wend_ticks)mover_milli(mover, mover->pricing, cell) * mover->grid.length[d % 2];
    return (moves->legal[before] & moves->allowed) >> d & 1U && step <= g &&
           node_costs_get(&costs->cursor, costs->indexing, before) <= g - step;
}

static wend_status retrace_on_squares(wend_search *search) {
    const wend_run *run = &search->run;
    const wend_layout *layout = &search->map->grid.layout;
    wend_route *route = &search->route;
    uint32_t d =
        compass_toward(route->start.x - run->start_site.x, route->start.y - run->start_site.y);
    for (uint32_t cell = layout_cell(layout, spot_of(route->start)); cell != run->start;) {
        // Turning by 1, -2, 3 and so on tries the directions 1, -1, 2 and so on from the last.
        for (int32_t turn = 1; !arrives_by(run, cell, d); turn = -turn - sign_of(turn))
            d = compass_turn(d, turn);
        do
            cell = layout_walk(layout, cell, d, -1);
        while (cell != run->start && arrives_by(run, cell, d));
        if (!route_come_from(route, &search->memory, (wend_via){layout_spot(layout, cell), false}))
            return WEND_ERROR_MEMORY;
    }
    if (!wend_route_join(route, &search->memory, run->view.mover))
        return WEND_ERROR_MEMORY;
    wend_route_price(route, run->view.mover);
    return WEND_OK;
}

/// Moves `site` back if some cheapest way to it ends with a step in the compass direction `d`.
static bool back_on_hexes(const wend_run *run, wend_site *site, uint32_t d) {
    const wend_map *map = run->view.map;
    if (!lattice_has_side(&map->lattice, d))
        return false;
    const wend_site before =
        wend_lattice_walk(&map->lattice, *site, (wend_direction)compass_turn(d, 4));
    if (!arrives_by(run, layout_cell(&map->grid.layout, spot_of(*site)),
                    compass_toward(site->x - before.x, site->y - before.y)))
        return false;
    *site = before;
    return true;
}

static wend_status retrace_on_hexes(wend_search *search) {
    const wend_run *run = &search->run;
    wend_route *route = &search->route;
    uint32_t d =
        compass_toward(route->start.x - run->start_site.x, route->start.y - run->start_site.y);
    for (wend_leg leg = {route->start, 0, {0}}; !site_equals(leg.from, run->start_site);) {
        for (int32_t turn = 1; !back_on_hexes(run, &leg.from, d); turn = -turn - sign_of(turn))
            d = compass_turn(d, turn);
        for (leg.count = 1; back_on_hexes(run, &leg.from, d);)
            leg.count++;
        leg.step = compass_steps[d];
        if (!RESERVE(&search->memory, route->legs, route->leg_capacity, route->leg_count + 16))
            return WEND_ERROR_MEMORY;
        route_add_leg(route, leg);
    }
    wend_route_price(route, run->view.mover);
    return WEND_OK;
}

wend_status wend_retrace_cells(wend_search *search) {
    const wend_view *view = &search->run.view;
    const wend_map *map = search->map;
    if (view->overlay || map->network.links.count > 0 || map->lattice.wrap_x || map->lattice.wrap_y)
        return wend_retrace_costs(search);
    return map->lattice.tiling == WEND_SQUARES ? retrace_on_squares(search)
                                               : retrace_on_hexes(search);
}
