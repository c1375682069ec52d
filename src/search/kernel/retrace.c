// Finds the way back from where a search has got to, on any map.
#include "map/arcs.h"
#include "search/kernel/method.h"

/// The cheapest arc from `from` to the route's start. Its fixed cost is UINT64_MAX if there
/// is none.
static wend_arc arc_into_route(const wend_view *view, wend_coord from, const wend_route *route) {
    wend_arc best = {.fixed_cost = UINT64_MAX};
    wend_arcs arcs;
    wend_arcs_begin(&arcs, view, from, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (arc->fixed_cost < best.fixed_cost && coord_equals(arc->coord, route->start))
            best = *arc;
    return best;
}

/// Goes back along the trail from the mark `at`. Each mark is one arc from the last.
static wend_status follow_trail(const wend_kernel *kernel, const wend_view *view, uint32_t at,
                                wend_route *route, wend_memory *memory) {
    for (; at != TRAIL_START; at = kernel->trail[at].from) {
        const wend_coord from = kernel_coord(kernel, kernel->trail[at].node);
        const wend_arc arc = arc_into_route(view, from, route);
        const bool closed = arc.fixed_cost == UINT64_MAX;
        if (closed && !kernel->run.missed_edits)
            return WEND_STALE;
        // A weighted run keeps no cost for a node that it has expanded.
        const bool is_gap =
            closed || (kernel->run.missed_edits && kernel->heuristic.admissible &&
                       kernel_cost(kernel, kernel->trail[at].node) + arc.fixed_cost >
                           kernel_cost(kernel, kernel_node(kernel, route->start)));
        if (is_gap ? !route_prepend_leg(route, memory, gap_leg(from))
                   : !wend_route_prepend(route, memory, kernel->map, from, &arc))
            return WEND_ERROR_MEMORY;
    }
    return WEND_OK;
}

static wend_status retrace_trail(wend_kernel *kernel, wend_trail_mark end) {
    const wend_run *run = &kernel->run;
    const wend_status status =
        follow_trail(kernel, &kernel->spec.view, end.from, &kernel->route, kernel->memory);
    if (run->edited && !run->missed_edits && status == WEND_OK && kernel->heuristic.admissible) {
        // Each leg's cost was rounded to a fixed-point unit.
        const double fixed_cost =
            kernel->route.cost * FIXED_COST_ONE * (1 - 1e-12) - kernel->route.leg_count;
        return fixed_cost > (double)kernel_cost(kernel, end.node) ? WEND_STALE : WEND_OK;
    }
    // With no edit, only a callback that gives different answers can break the trail.
    return status == WEND_STALE && !run->edited ? WEND_ERROR_ARGUMENT : status;
}

bool wend_kernel_step_downhill(const wend_kernel *kernel, const wend_view *view, wend_coord coord,
                               wend_vec *heading, wend_arc *best) {
    const wend_fixed_cost g = kernel_cost(kernel, kernel_node(kernel, coord));
    const wend_vec onward = *heading;
    double straightest = -HUGE_VAL;
    wend_arcs arcs;
    best->fixed_cost = 0;
    wend_arcs_begin(&arcs, view, coord, kernel->spec.way == WAY_OUT ? WAY_IN : WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs)) {
        if (arc->fixed_cost > g || kernel_cost(kernel, arc->node) > g - arc->fixed_cost ||
            !kernel_passes(kernel, view, arc->coord))
            continue;
        wend_vec way = wend_map_heading(kernel->map, coord, arc->coord, arc->wraps);
        double straightness = vec_dot(way, onward) / vec_length(way);
        straightness = isnan(straightness) ? 0 : straightness;
        if (straightness > straightest ||
            (straightness == straightest && arc->fixed_cost > best->fixed_cost)) {
            straightest = straightness;
            *best = *arc;
            *heading = way;
        }
    }
    return best->fixed_cost > 0;
}

/// Goes back by the costs alone, which spares storing parents, and leaves a choice among equally
/// cheap steps.
static wend_status follow_costs(const wend_kernel *kernel, const wend_view *view, wend_route *route,
                                wend_memory *memory) {
    const wend_coord start = kernel->spec.start;
    wend_vec heading = wend_map_heading(kernel->map, route->start, start, true);
    while (!coord_equals(route->start, start)) {
        wend_arc arc;
        if (!wend_kernel_step_downhill(kernel, view, route->start, &heading, &arc))
            return WEND_STALE;
        if (!wend_route_prepend(route, memory, kernel->map, arc.coord, &arc))
            return WEND_ERROR_MEMORY;
    }
    return WEND_OK;
}

wend_status wend_retrace_arcs(wend_kernel *kernel, wend_trail_mark end) {
    return kernel->run.uses_trail
               ? retrace_trail(kernel, end)
               : follow_costs(kernel, &kernel->spec.view, &kernel->route, kernel->memory);
}

wend_status wend_kernel_retrace_into(const wend_kernel *kernel, const wend_view *view,
                                     wend_route *route, wend_memory *memory) {
    if (!kernel->map->ops->is_unbounded)
        return follow_costs(kernel, view, route, memory);
    const uint32_t node = kernel_node(kernel, route->start);
    uint32_t at = kernel->trail_count;
    while (at > 0 && kernel->trail[at - 1].node != node)
        at--;
    return at ? follow_trail(kernel, view, kernel->trail[at - 1].from, route, memory) : WEND_STALE;
}

bool wend_kernel_exact_cost(const wend_kernel *kernel, uint32_t node, double *cost) {
    const wend_map *map = kernel->map;
    const wend_fixed_cost fixed_cost = kernel_cost(kernel, node);
    *cost = cost_of_fixed(fixed_cost);
    return !kernel->spec.view.mover->pattern.count && !map->ops->is_unbounded &&
           fmin(map->lattice.shape.y, map->lattice.shape.z) >= 1 &&
           fixed_cost / 10000000 >= map->link_table.links.count;
}
