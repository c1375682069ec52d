// Whether a path can still be followed after edits.
#include "search/path/path_check.h"

#include "map/arcs.h"
#include "search/path/route.h"
#include "wend/search.h"

/// Finds the cheapest arc from `coord` that a step of a path could have taken toward `to`.
static bool find_arc(const wend_view *view, wend_coord coord, wend_coord to, const wend_step *step,
                     wend_arc *best) {
    const wend_map *map = view->map;
    const wend_coord next =
        map_has_cells(map)
            ? coord_above(wend_lattice_walk(&map->lattice, coord, step->direction8), step->rise)
            : to;
    wend_arcs arcs;
    best->fixed_cost = UINT64_MAX;
    wend_arcs_begin(&arcs, view, coord, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if (coord_equals(arc->coord, arc->runs ? next : to) && arc->kind == step->kind &&
            arc->wraps == step->wraps &&
            (arc->link ? pool_id(&map->link_table.links, arc->link - 1) : 0) == step->id &&
            arc->fixed_cost < best->fixed_cost)
            *best = *arc;
    return best->fixed_cost != UINT64_MAX;
}

/// The cost of an open run of steps on squares, which is many times quicker to find than by its
/// arcs. Returns 0 for anything else.
static double price_run(const wend_view *view, wend_coord from, wend_coord to,
                        const wend_step *step) {
    if (!mover_moves_on_squares(view->mover) || step->id || step->wraps || step->kind ||
        step->direction8 >= WEND_NO_DIRECTION)
        return 0;
    wend_leg leg = {from, max_int(abs(to.x - from.x), abs(to.y - from.y)), *step};
    wend_route route = {.legs = &leg, .leg_count = 1};
    return view->mover->grid.moves.allowed >> step->direction8 & 1U &&
                   coord_equals(coord_of(coord2_walk(coord2_of(from), step->direction8, leg.count)),
                                to) &&
                   wend_route_check(&route, view, HUGE_VAL)
               ? route.cost
               : 0;
}

double wend_step_price(const wend_view *view, wend_coord from, wend_coord to,
                       const wend_step *step) {
    if (!view_cell_cost(view, to) || (!step->escapes && !view_cell_cost(view, from)))
        return HUGE_VAL;
    if (step->escapes)
        return step->cost;
    if (step->cost < 0 && view->map->ops->is_continuous)
        return HUGE_VAL;
    if (step->is_line)
        return view->map->ops->line_cost && !view->mover->pattern.count
                   ? view->map->ops->line_cost(view, from, to, false)
                   : HUGE_VAL;
    double cost = price_run(view, from, to, step);
    if (cost > 0)
        return cost;
    wend_arc arc;
    for (wend_coord coord = from; !coord_equals(coord, to); coord = arc.coord) {
        bool held = !coord_equals(coord, from) && view_marks(view, coord) & WEND_MARK_ENDS_MOVE;
        if (held || !find_arc(view, coord, to, step, &arc))
            return HUGE_VAL;
        cost += arc.cost;
    }
    return cost;
}

/// After more edits than this, checking every step is as quick.
enum { MAX_LISTED_EDITS = 64 };

/// The places near the edits since a path was found.
typedef struct edited_zone {
    wend_coord_box areas[4 * MAX_LISTED_EDITS];
    uint32_t count;
    bool walks; ///< The mover does.
} edited_zone;

static bool is_touched(const edited_zone *zone, const wend_map *map, wend_coord from, wend_coord to,
                       const wend_step *step) {
    from = map_coord_to_log(map, from);
    to = map_coord_to_log(map, to);
    const bool hops = step->id || step->wraps || !(map_has_cells(map) || step->is_line);
    // A line among hexes may swerve a cell outside the box of its ends.
    // A walker's line may go over a hill of any height.
    const int32_t rise = step->is_line && zone->walks ? map->lattice.size.z : 0;
    const wend_coord_box box =
        hops ? NOWHERE
             : coord_box_grown(coord_box_union(coord_box_of(from), coord_box_of(to)),
                               (wend_coord){1, 1, rise});
    for (const wend_coord_box *area = zone->areas; area < zone->areas + zone->count; area++)
        if (coord_boxes_meet(*area, box) || coord_box_holds(*area, from) ||
            coord_box_holds(*area, to))
            return true;
    return false;
}

int32_t wend_path_first_invalid(const wend_view *view, const wend_path *path, int32_t first,
                                bool anywhere) {
    const wend_map *map = view->map;
    // Edits move the borders on a navigation mesh by a quantum, even far away.
    const double slack = map->ops->is_continuous ? 1e-3 : 1e-9;
    edited_zone zone;
    zone.count = 0;
    zone.walks = view->mover->rules.walks;
    const uint32_t oldest = change_log_since(&map->log, path->revision);
    anywhere |= view->overlay || map->log.count - oldest > MAX_LISTED_EDITS;
    for (uint32_t i = oldest; !anywhere && i < map->log.count; i++)
        zone.count +=
            wend_mover_affected(view->mover, map->log.changes[i].box, zone.areas + zone.count);
    for (int32_t i = first; i < path->count && (zone.count > 0 || anywhere); i++) {
        const bool last = i + 1 == path->count;
        const wend_step *step = &path->steps[i];
        wend_coord from;
        wend_coord to;
        if (!map_locate(map, path->points[i], &from) ||
            !map_locate(map, path->points[i + !last], &to))
            return i;
        if (!anywhere && !is_touched(&zone, map, from, to, step))
            continue;
        const bool sets_out = i == first || step[-1].escapes;
        wend_marks stops = last ? WEND_MARK_NO_STOP : sets_out ? 0 : WEND_MARK_ENDS_MOVE;
        if (view_marks(view, from) & stops ||
            wend_step_price(view, from, to, step) > step->cost * (1 + slack))
            return i;
    }
    return -1;
}

wend_status wend_path_check(const wend_map *map, const wend_path *path, int32_t first,
                            const wend_query *query, int32_t *invalid) {
    const wend_mover *mover = query && query->mover ? query->mover : map->movers;
    const wend_overlay *overlay = query ? query->overlay : NULL;
    first = first == -1 ? 0 : first;
    if (first < 0 || first >= path->count || !path->steps || mover->map != map ||
        (overlay && overlay->map != map))
        return WEND_ERROR_ARGUMENT;
    if (map->edit_depth > 0)
        return WEND_ERROR_STATE;
    const wend_view view = wend_view_make(mover, overlay);
    const int32_t index = wend_path_first_invalid(&view, path, first, !path_is_known(path, mover));
    if (map_has_failed(map))
        return WEND_ERROR_ARGUMENT;
    if (index >= 0 && invalid)
        *invalid = index;
    return index < 0 ? WEND_OK : WEND_STALE;
}
