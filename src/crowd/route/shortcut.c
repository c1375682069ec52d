// Taking a shortcut that an edit has opened. A unit notes the box of such edits, and looks for a
// better route only with budget that nobody else has wanted. It keeps its old one unless the new
// one is clearly cheaper.
#include "crowd/crowd.h"

enum {
    /// A unit looks no more often than it takes to walk this many cells.
    SHORTCUT_CELLS = 16,
    SLOTS_A_NODE = 16,
};

/// The straight distance from a place to a box, in cells.
static double cells_to_box(const wend_map *map, wend_coord coord, wend_coord_box box) {
    return vec_length(wend_map_heading(map, coord, coord_box_clamp(box, coord), true));
}

static double cost_left(const wend_crowd *crowd, const wend_unit *unit, const wend_path *path,
                        int32_t first) {
    return wend_path_cost_from(unit->core.mover, path, first, crowd->ops->start(unit));
}

/// Whether a way through the edits could be cheaper than the one that a unit has.
static bool may_gain(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_map *map = crowd->map;
    const wend_route_state *route = &unit->route;
    if (!map_has_cells(map) || map->lattice.wrap_x || map->lattice.wrap_y || map_has_links(map))
        return true;
    const wend_coord_box box = coord_box_overlap(route->opened, lattice_box(&map->lattice));
    const double cells =
        cells_to_box(map, crowd->ops->start(unit), box) + cells_to_box(map, route->end, box);
    return cells * unit->core.mover->cheapest / CELL_COST_ONE + 1 <
           cost_left(crowd, unit, &unit->walk.kept.path, unit->walk.point);
}

wend_unit *wend_shortcut_next(wend_crowd *crowd) {
    wend_planner *planner = &crowd->planner;
    bool has_more = false;
    for (uint32_t i = 0; planner->has_openings && i < crowd->units.used; i++) {
        planner->shortcut_cursor = (planner->shortcut_cursor + 1) % crowd->units.used;
        wend_unit *unit = crowd_unit(crowd, planner->shortcut_cursor);
        wend_route_state *route = &unit->route;
        if (!route->has_path || coord_box_is_empty(route->opened))
            continue;
        has_more = true;
        if (route->need != NEED_NOTHING || crowd->now < route->retry_time || unit->parking)
            continue;
        const bool is_worth_it = unit_path_ends_order(unit) && may_gain(crowd, unit);
        crowd_spend(crowd, 1 + (int64_t)i / SLOTS_A_NODE + unit->walk.kept.path.count / 8);
        route->opened = NOWHERE;
        if (!is_worth_it)
            return NULL;
        route->retry_time = crowd->now + SHORTCUT_CELLS * unit_cell_time(unit);
        route->is_review = route->seeks_shortcut = true;
        wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
        return unit;
    }
    planner->has_openings = has_more;
    crowd_spend(crowd, has_more ? crowd->units.used / SLOTS_A_NODE : 0);
    planner->has_looked_around = true;
    return NULL;
}

bool wend_shortcut_is_better(wend_crowd *crowd, wend_unit *unit, const wend_path *path) {
    const double old = cost_left(crowd, unit, &unit->walk.kept.path, unit->walk.point);
    const bool is_better =
        path->count > 0 && path->status == unit->walk.kept.path.status &&
        cost_left(crowd, unit, path, 0) < 0.99 * old - (map_has_cells(crowd->map) ? 1 : 0);
    if (is_better || group_of(&crowd->groups, unit)->members == 1)
        return is_better;
    // Those that share its route would find no better one either.
    FOR_EACH_UNIT (other, crowd) {
        if (other->group != unit->group || other->route.serial != unit->route.serial)
            continue;
        other->route.opened = NOWHERE;
        other->route.retry_time = fmax(other->route.retry_time, unit->route.retry_time);
    }
    crowd_spend(crowd, crowd->units.used / SLOTS_A_NODE);
    return false;
}
