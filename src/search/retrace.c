// Finds the way back from where a search has got to, on any map.
#include "map/arcs.h"
#include "search/best_first.h"

wend_status wend_follow_trail(const wend_search *search, const wend_view *view, uint32_t at,
                              wend_route *route, wend_memory *memory) {
    wend_arcs arcs;
    for (; at != TRAIL_START; at = search->trail[at].from) {
        wend_site from = search_site(search, search->trail[at].node);
        wend_arc best = {.ticks = UINT64_MAX};
        wend_arcs_begin(&arcs, view, from, WAY_OUT);
        for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
            if (arc->ticks < best.ticks && site_equals(arc->site, route->start))
                best = *arc;
        if (best.ticks == UINT64_MAX)
            return WEND_STALE;
        if (!wend_route_prepend(route, memory, search->map, from, &best))
            return WEND_ERROR_MEMORY;
    }
    return WEND_OK;
}

wend_status wend_retrace_trail(wend_search *search) {
    const wend_run *run = &search->run;
    wend_status status =
        wend_follow_trail(search, &run->view, run->arrival.from, &search->route, &search->memory);
    if (run->edited && status == WEND_OK && search->estimate.admissible) {
        // Each leg's cost was rounded to a tick.
        const double ticks = search->route.cost * TICKS_ONE * (1 - 1e-12) - search->route.leg_count;
        return ticks > (double)search_cost(search, run->arrival.node) ? WEND_STALE : WEND_OK;
    }
    // With no edit, only a callback that has changed its mind can break the trail.
    return status == WEND_STALE && !run->edited ? WEND_ERROR_ARGUMENT : status;
}

bool wend_step_downhill(const wend_search *search, const wend_view *view, wend_site site,
                        wend_vec *heading, wend_arc *best) {
    const wend_ticks g = search_cost(search, search_node(search, site));
    const wend_vec onward = *heading;
    double straightest = -HUGE_VAL;
    wend_arcs arcs;
    best->ticks = 0;
    wend_arcs_begin(&arcs, view, site, search->run.way == WAY_OUT ? WAY_IN : WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs)) {
        if (arc->ticks > g || search_cost(search, arc->node) > g - arc->ticks ||
            !search_passes(search, view, arc->site))
            continue;
        wend_vec way = wend_map_heading(search->map, site, arc->site, arc->wraps);
        double straightness = vec_dot(way, onward) / vec_length(way);
        straightness = isnan(straightness) ? 0 : straightness;
        if (straightness > straightest ||
            (straightness == straightest && arc->ticks > best->ticks)) {
            straightest = straightness;
            *best = *arc;
            *heading = way;
        }
    }
    return best->ticks > 0;
}

wend_status wend_follow_costs(const wend_search *search, const wend_view *view, wend_route *route,
                              wend_memory *memory) {
    const wend_site start = search->run.start_site;
    wend_vec heading = wend_map_heading(search->map, route->start, start, true);
    while (!site_equals(route->start, start)) {
        wend_arc arc;
        if (!wend_step_downhill(search, view, route->start, &heading, &arc))
            return WEND_STALE;
        if (!wend_route_prepend(route, memory, search->map, arc.site, &arc))
            return WEND_ERROR_MEMORY;
    }
    return WEND_OK;
}

wend_status wend_retrace_costs(wend_search *search) {
    return wend_follow_costs(search, &search->run.view, &search->route, &search->memory);
}

bool wend_cost_from_ticks(const wend_search *search, uint32_t node, double *cost) {
    const wend_map *map = search->map;
    const wend_ticks ticks = search_cost(search, node);
    *cost = (double)(int64_t)ticks / TICKS_ONE;
    return !search->run.view.mover->pattern.count && !map_is(map, WEND_MAP_CALLBACK) &&
           fmin(map->lattice.shape.y, map->lattice.shape.z) >= 1 &&
           ticks / 10000000 >= map->network.links.count;
}
