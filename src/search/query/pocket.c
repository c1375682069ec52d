// The flood backward from a query's targets.
#include "search/query/pocket.h"

#include "map/arcs.h"

static wend_status follow_ways_in(wend_pocket *pocket, const wend_kernel *kernel,
                                  wend_coord coord) {
    const wend_view *view = &kernel->spec.view;
    wend_arcs arcs;
    wend_arcs_begin(&arcs, view, coord, WAY_IN);
    pocket->bounds = coord_box_union(pocket->bounds, coord_box_of(coord));
    pocket->has_links |= arcs.endpoint || !map_has_cells(view->map);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs)) {
        if (!kernel_passes(kernel, view, arc->coord))
            continue;
        if (kernel_cost(kernel, arc->node) < NOT_REACHED)
            return WEND_FOUND;
        if (wend_coord_set_add(&pocket->coords, kernel->memory, arc->coord) == NO_NODE)
            return WEND_ERROR_MEMORY;
    }
    return WEND_RUNNING;
}

wend_status wend_pocket_flood(wend_pocket *pocket, const wend_kernel *kernel, uint32_t count) {
    wend_status status = WEND_RUNNING;
    for (; status == WEND_RUNNING && count > 0 && pocket->next < coord_set_count(&pocket->coords);
         count--) {
        const wend_coord coord = pocket->coords.coords[pocket->next++];
        if (view_cell_cost(&kernel->spec.view, coord))
            status = follow_ways_in(pocket, kernel, coord);
    }
    if (status != WEND_RUNNING || pocket->next < coord_set_count(&pocket->coords))
        return status;
    pocket->sealed_count = pocket->next;
    return WEND_UNREACHABLE;
}

bool wend_pocket_is_touched(const wend_pocket *pocket, const wend_mover *mover, uint64_t since) {
    const wend_change_log *log = &mover->map->log;
    if (pocket->next == 0 || !mover_may_have_gained(mover, since))
        return false;
    if (pocket->has_links)
        return true;
    for (uint32_t i = change_log_since(log, since); i < log->count; i++) {
        wend_coord_box parts[4];
        for (uint32_t j = wend_mover_affected(mover, log->changes[i].box, parts); j-- > 0;)
            if (coord_boxes_meet(parts[j], pocket->bounds))
                return true;
    }
    return false;
}
