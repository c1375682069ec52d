// Turns the trail of jump points into a route.
#include "search/method/jps_retrace.h"

static wend_status retrace_plain_jumps(wend_kernel *kernel, uint32_t at) {
    const wend_mover *mover = kernel->spec.view.mover;
    for (; at != TRAIL_START; at = kernel->trail[at].from) {
        wend_coord2 xy = layout_coord2(&mover->grid.moves.layout, kernel->trail[at].node);
        if (!route_come_from(&kernel->route, kernel->memory, (wend_via){xy, false, 0}))
            return WEND_ERROR_MEMORY;
    }
    if (!wend_route_join(&kernel->route, kernel->memory, mover))
        return WEND_ERROR_MEMORY;
    wend_route_price(&kernel->route, mover);
    return WEND_OK;
}

/// Puts the canonical path from a jump point before the route. Its cells cost what its last one
/// does.
static bool prepend_scan(wend_kernel *kernel, wend_coord from) {
    const wend_view *view = &kernel->spec.view;
    const wend_grid_mover *grid = &view->mover->grid;
    wend_route *route = &kernel->route;
    const double cell_cost = wend_grid_place_cost(view, route->start);
    wend_stretch parts[2];
    canonical_path_split(&grid->moves, route->start.x - from.x, route->start.y - from.y, parts);
    for (uint32_t i = 2; i-- > 0;) {
        if (parts[i].count == 0)
            continue;
        const uint32_t d = parts[i].direction % 8;
        wend_leg leg = {coord_of(coord2_walk(coord2_of(route->start), d, -parts[i].count)),
                        parts[i].count, compass_steps[d]};
        leg.step.cost = cell_cost * parts[i].count * (d % 2 ? grid->diagonal : 1) / CELL_COST_ONE;
        if (!route_prepend_leg(route, kernel->memory, leg))
            return false;
    }
    return true;
}

/// The same for the cheapest arc, or a gap if an edit has removed it.
static bool prepend_arc(wend_kernel *kernel, wend_coord from) {
    wend_route *route = &kernel->route;
    wend_arc best = {.fixed_cost = UINT64_MAX};
    wend_arcs arcs;
    wend_arcs_begin(&arcs, &kernel->spec.view, from, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (arc->fixed_cost < best.fixed_cost && coord_equals(arc->coord, route->start))
            best = *arc;
    return best.fixed_cost == UINT64_MAX
               ? route_prepend_leg(route, kernel->memory, gap_leg(from))
               : wend_route_prepend(route, kernel->memory, kernel->map, from, &best);
}

wend_status wend_jps_retrace(wend_kernel *kernel, wend_trail_mark end) {
    if (!kernel->run.met_features)
        return retrace_plain_jumps(kernel, end.from);
    for (uint32_t at = end.from; at != TRAIL_START; at = kernel->trail[at & ~FROM_BY_ARC].from) {
        const wend_coord from = kernel_coord(kernel, kernel->trail[at & ~FROM_BY_ARC].node);
        if (!(at & FROM_BY_ARC ? prepend_arc : prepend_scan)(kernel, from))
            return WEND_ERROR_MEMORY;
    }
    return WEND_OK;
}
