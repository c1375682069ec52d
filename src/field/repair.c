// Repairs a flow field after edits. First it invalidates each cost that no step supports any more,
// and then the costs that depended on those. Then it reopens the places that have lost their cost
// or may get a lower one, and continues the search.
#include "field/field.h"
#include "map/arcs.h"

static bool doubt(wend_field *field, uint32_t node) {
    return list_push(&field->doubtful, &field->memory, node);
}

/// Returns a place's lowest cost: either its own cost as a goal, or the cost through one of its
/// arcs. It stops early once the cost is `enough` or less.
static wend_fixed_cost best_offer(const wend_field *field, wend_coord coord,
                                  wend_fixed_cost enough) {
    const wend_kernel *kernel = &field->kernel;
    const wend_view *view = &kernel->spec.view;
    if (!view_cell_cost(view, coord))
        return NOT_REACHED;
    const uint32_t source = wend_coord_set_find(&field->sources, coord);
    wend_fixed_cost best = source == NO_NODE ? NOT_REACHED : field->source_costs[source];
    if (kernel_ends_flow(kernel, coord))
        return best;
    wend_arcs arcs;
    wend_arcs_begin(&arcs, view, coord, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc && best > enough; arc = arcs_next(&arcs)) {
        wend_fixed_cost beyond = field_fixed_cost(field, arc->node);
        if (beyond < NOT_REACHED && kernel_passes(kernel, view, arc->coord))
            best = min_u64(best, add_fixed_costs(beyond, arc->fixed_cost));
    }
    return best;
}

/// Whether the field has reached a place of a box, or one that is linked to it. The boxes that an
/// edit affects include the neighbours of what has changed.
static bool is_near_box(const wend_field *field, wend_coord_box box) {
    const wend_kernel *kernel = &field->kernel;
    const wend_map *map = kernel->map;
    FOR_EACH_COORD (cell, box) {
        const wend_endpoint *endpoint = wend_link_table_find(&map->link_table, cell);
        if (kernel_cost(kernel, map->ops->node(map, cell)) < NOT_REACHED)
            return true;
        for (uint32_t i = 0; endpoint && i < endpoint->count; i++) {
            const wend_coord other =
                link_table_endpoint(&map->link_table, endpoint->half_edges[i].to)->coord;
            if (kernel_cost(kernel, map->ops->node(map, other)) < NOT_REACHED)
                return true;
        }
    }
    // A goal that was blocked may have opened.
    for (uint32_t i = 0;
         field->goal_count > coord_set_count(&field->sources) && i < field->goal_count; i++) {
        const wend_coord goal = field->goals[i].coord;
        if (coord_box_holds(box, map_coord_to_log(map, goal)))
            return true;
    }
    return false;
}

/// Marks the places of a box, and those that have links to them, to be checked again. Any of them
/// may also become cheaper.
static bool doubt_box(wend_field *field, wend_coord_box box) {
    const wend_map *map = field->kernel.map;
    bool room = true;
    FOR_EACH_COORD (cell, box) {
        const wend_endpoint *endpoint = wend_link_table_find(&map->link_table, cell);
        room &= doubt(field, map->ops->node(map, cell));
        for (uint32_t i = 0; endpoint && i < endpoint->count; i++)
            room &= doubt(
                field,
                map->ops->node(
                    map, link_table_endpoint(&map->link_table, endpoint->half_edges[i].to)->coord));
    }
    return room;
}

static wend_status doubt_edits(wend_field *field, uint64_t most) {
    const wend_change_log *log = &field->kernel.map->log;
    field->doubtful.count = field->lost.count = 0;
    for (uint32_t i = change_log_since(log, field->revision); i < log->count; i++) {
        wend_coord_box parts[4];
        for (uint32_t j = wend_mover_affected(field->mover, log->changes[i].box, parts); j-- > 0;) {
            if (change_is_total(log->changes[i].box) || coord_box_cells(parts[j]) > most)
                return WEND_STALE;
            if (!is_near_box(field, parts[j]))
                continue;
            if (field->doubtful.count > most)
                return WEND_STALE;
            if (!doubt_box(field, parts[j]))
                return WEND_ERROR_MEMORY;
        }
    }
    for (uint32_t i = 0; i < field->doubtful.count; i++)
        if (!list_push(&field->lost, &field->memory, field->doubtful.items[i]))
            return WEND_ERROR_MEMORY;
    return WEND_OK;
}

static wend_status forget_unsupported(wend_field *field, uint64_t most) {
    wend_kernel *kernel = &field->kernel;
    wend_arcs arcs;
    while (field->doubtful.count > 0) {
        const uint32_t node = field->doubtful.items[--field->doubtful.count];
        const wend_fixed_cost g = field_fixed_cost(field, node);
        const wend_coord coord = kernel_coord(kernel, node);
        if (g >= NOT_REACHED || best_offer(field, coord, g) <= g)
            continue;
        node_costs_forget(kernel->run.costs, node);
        kernel->expanded++;
        if (field->lost.count > most)
            return WEND_STALE;
        bool room = list_push(&field->lost, &field->memory, node);
        if (view_cell_cost(&kernel->spec.view, coord)) {
            wend_arcs_begin(&arcs, &kernel->spec.view, coord, WAY_IN);
            for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
                if (field_fixed_cost(field, arc->node) < NOT_REACHED &&
                    field_fixed_cost(field, arc->node) >= g + arc->fixed_cost)
                    room &= doubt(field, arc->node);
        }
        if (!room)
            return WEND_ERROR_MEMORY;
    }
    return WEND_OK;
}

/// Past this many places, filling the field again is quicker than looking at each.
static uint64_t most_places(const wend_field *field) {
    const wend_cost_cursor *cursor = &field->kernel.run.costs->cursor;
    // A place takes about ten times as long to repair as to fill.
    return (cursor->pages ? (uint64_t)(cursor->capacity - cursor->room) * COST_PAGE
                          : field->kernel.map->node_count / 4) /
               32 +
           256;
}

wend_status wend_field_repair(wend_field *field) {
    wend_kernel *kernel = &field->kernel;
    const wend_view view = field_view(field);
    const uint64_t most = most_places(field);
    if (kernel->run.costs->node_count < kernel->map->node_count)
        return WEND_STALE;
    wend_status status = wend_kernel_resume(kernel, &view, FIXED_COST_MAX)
                             ? wend_field_choose_sources(field, &view)
                             : WEND_ERROR_MEMORY;
    status = status == WEND_OK ? doubt_edits(field, most) : status;
    status = status == WEND_OK ? forget_unsupported(field, most) : status;
    if (status != WEND_OK)
        return status == WEND_BLOCKED_GOAL ? WEND_STALE : status;
    for (uint32_t i = 0; i < field->lost.count; i++) {
        const wend_coord coord = kernel_coord(kernel, field->lost.items[i]);
        const wend_fixed_cost offer = best_offer(field, coord, 0);
        if (offer < min_u64(kernel_cost(kernel, field->lost.items[i]), NOT_REACHED) &&
            !wend_kernel_open(kernel, coord, offer, TRAIL_START))
            return WEND_ERROR_MEMORY;
    }
    return wend_field_run(field);
}

bool wend_field_is_touched(const wend_field *field) {
    const wend_map *map = field->kernel.map;
    const wend_change_log *log = &map->log;
    // A flee field forgets the places that cannot be stopped on.
    if (map->ops->is_unbounded || (field->kind == FIELD_FLEE && field_view(field).overlay))
        return true;
    const uint64_t most = most_places(field);
    for (uint32_t i = change_log_since(log, field->revision); i < log->count; i++) {
        wend_coord_box parts[4];
        if (change_is_total(log->changes[i].box))
            return true;
        for (uint32_t j = wend_mover_affected(field->mover, log->changes[i].box, parts); j-- > 0;)
            if (coord_box_cells(parts[j]) > 8 * most || is_near_box(field, parts[j]))
                return true;
    }
    return false;
}
