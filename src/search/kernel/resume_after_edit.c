// Carries a run on after the map has been edited, where it can.
//
// A* expands again the nodes that it had reached near an edit, so it misses no way that has opened.
// Ways that have closed leave costs too low, which does no harm unless the path is one of them, and
// retracing it shows that. Jump search cannot tell what it has scanned, so it only notes the least
// that a path through an edit could cost.
#include "map/arcs.h"
#include "search/kernel/method.h"

/// Restarting is quicker than examining a change of more places than this.
enum { MAX_PLACES = 1 << 16 };

wend_status wend_taint_edited(wend_kernel *kernel, wend_coord_box box) {
    const wend_heuristic_state *heuristic = &kernel->heuristic;
    const wend_fixed_cost there = wend_heuristic_to_box(heuristic, kernel->spec.start, box);
    for (uint32_t i = 0; i < heuristic->target_count; i++) {
        const wend_heuristic_target *target = &heuristic->targets[i];
        const wend_fixed_cost on = wend_heuristic_to_box(heuristic, target->coord, box);
        kernel->run.taint = min_u64(kernel->run.taint, there + on - min_u64(on, target->slack));
    }
    return WEND_RUNNING;
}

/// Whether expanding a place would lower any cost. If the others were reopened too, a steady stream
/// of edits could use up every slice.
static bool lowers_a_cost(const wend_kernel *kernel, wend_coord coord, wend_fixed_cost g) {
    const wend_view *view = &kernel->spec.view;
    if (!view_cell_cost(view, coord) || !kernel_passes(kernel, view, coord))
        return false;
    wend_arcs arcs;
    wend_arcs_begin(&arcs, view, coord, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (add_fixed_costs(g, arc->fixed_cost) <
            kernel_cost(kernel, kernel_node(kernel, arc->coord)))
            return true;
    return arcs.status != WEND_OK;
}

/// Returns WEND_STALE if the place was reached by a run that cannot expand a node twice. `from` is
/// its parent's place on the trail, for a run that retraces by that.
static wend_status reopen(wend_kernel *kernel, wend_coord coord, uint32_t from) {
    wend_fixed_cost g = kernel_cost(kernel, kernel_node(kernel, coord));
    if (g >= NOT_REACHED)
        return WEND_RUNNING;
    if (!kernel->heuristic.admissible)
        return WEND_STALE;
    kernel->run.edited = true;
    return !lowers_a_cost(kernel, coord, g) || wend_kernel_open(kernel, coord, g, from)
               ? WEND_RUNNING
               : WEND_ERROR_MEMORY;
}

wend_status wend_reopen_edited(wend_kernel *kernel, wend_coord_box box) {
    const wend_map *map = kernel->map;
    wend_status status = WEND_RUNNING;
    if (map->ops->is_unbounded) {
        // A step into any node that it has met may have changed.
        kernel->run.edited = true;
        for (uint32_t i = 0; status == WEND_RUNNING && i < kernel->trail_count; i++) {
            const wend_coord coord = kernel_coord(kernel, kernel->trail[i].node);
            if (coord_box_holds(box, coord) || wend_link_table_find(&map->link_table, coord))
                status = reopen(kernel, coord, kernel->trail[i].from);
        }
        return status;
    }
    // The map may have gained a link or a side, which the fastest loops know nothing of.
    kernel->run.edited |= map->ops->has_move_tables;
    if (wend_heuristic_to_box(&kernel->heuristic, kernel->spec.start, box) >
        kernel->run.costs->cursor.highest)
        return status;
    if (coord_box_cells(box) > MAX_PLACES)
        return WEND_STALE;
    FOR_EACH_COORD (cell, box) {
        wend_coord coord = map_coord_from_log(map, cell);
        const wend_endpoint *endpoint = wend_link_table_find(&map->link_table, coord);
        status = reopen(kernel, coord, TRAIL_START);
        for (uint32_t i = 0; status == WEND_RUNNING && endpoint && i < endpoint->count; i++)
            status = reopen(
                kernel, link_table_endpoint(&map->link_table, endpoint->half_edges[i].to)->coord,
                TRAIL_START);
        if (status != WEND_RUNNING)
            break;
    }
    return status;
}

/// Whether the run's tables and loop still suit the map, once the spec has the new view.
static bool can_go_on(const wend_kernel *kernel) {
    const wend_run *run = &kernel->run;
    if (run->method->is_self_guided)
        return run->method->step != NULL;
    return run->method->step && run->costs->node_count >= kernel->map->node_count &&
           (!run->method->survives || run->method->survives(kernel));
}

wend_status wend_kernel_follow_edits(wend_kernel *kernel, const wend_run_spec *fresh) {
    const wend_change_log *log = &kernel->map->log;
    wend_run_spec *spec = &kernel->spec;
    wend_run *run = &kernel->run;
    run->setback = SETBACK_EDIT;
    spec->view = fresh->view;
    spec->aim.coords = fresh->aim.coords;
    if (!can_go_on(kernel) || fresh->cost_limit != spec->cost_limit ||
        fresh->horizon != spec->horizon || fresh->purpose != spec->purpose ||
        fresh->visit != spec->visit ||
        !(run->method->is_self_guided ||
          wend_heuristic_holds(&kernel->heuristic, &spec->view, spec->start, &spec->aim)))
        return WEND_STALE;
    wend_status status = WEND_RUNNING;
    for (uint32_t i = change_log_since(log, run->revision);
         i < log->count && status == WEND_RUNNING; i++) {
        if (change_is_total(log->changes[i].box))
            return WEND_STALE;
        wend_coord_box parts[4];
        for (uint32_t j = wend_mover_affected(spec->view.mover, log->changes[i].box, parts);
             j-- > 0 && status == WEND_RUNNING;)
            status = run->method->follow_edit(kernel, parts[j]);
    }
    // A reopened node's parent is not known, except on a callback map.
    if (run->edited && kernel->heuristic.admissible && !kernel->map->ops->is_unbounded)
        run->uses_trail = false;
    run->met_features = true;
    run->revision = log->revision;
    return status;
}

bool wend_kernel_ignore_edits(wend_kernel *kernel, const wend_view *view) {
    wend_run *run = &kernel->run;
    kernel->spec.view = *view;
    if (!can_go_on(kernel) || !run->uses_trail)
        return false;
    run->edited = run->missed_edits = run->met_features = true;
    run->revision = kernel->map->log.revision;
    return true;
}
