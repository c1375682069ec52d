// Walks the cells under a line. The times at which it crosses borders are compared as integers, so
// passing exactly through a corner can be distinguished from passing near one.
#include "map/raycast.h"

#include "wend/sight.h"

typedef struct traced_line {
    const wend_view *view;
    wend_coord from, to;
    bool looks;        ///< It is a line of sight, and not a way to go.
    double surcharges; ///< Of the borders that it has crossed.
    int32_t climbed;   ///< How many cells a walker has gone up and down.
} traced_line;

static uint32_t single_cell_cost(const traced_line *l, wend_coord coord) {
    coord = lattice_wrap(&l->view->map->lattice, coord);
    if (!l->looks)
        return view_cell_cost(l->view, coord);
    if (coord_equals(coord, l->from) || coord_equals(coord, l->to))
        return 1;
    return l->view->map->ops->single_cell_cost(l->view, coord);
}

static bool clears_corner(const traced_line *l, wend_coord coord, wend_coord step) {
    const wend_coord_box box = {coord_least(coord, coord_plus(coord, step)),
                                coord_most(coord, coord_plus(coord, step))};
    const wend_rules *rules = &l->view->mover->rules;
    const wend_corners corners =
        rules->moves == 4 || rules->moves == 6 ? WEND_CORNERS_AVOID : rules->corners;
    int32_t blocked = 0;
    if (coord_box_cells(box) > 2 && corners != WEND_CORNERS_SQUEEZE)
        FOR_EACH_COORD (cell, box)
            blocked += single_cell_cost(l, cell) == 0;
    return blocked <= (corners == WEND_CORNERS_CUT);
}

static bool sees_across(const traced_line *l, wend_coord coord, wend_coord step) {
    const wend_map *map = l->view->map;
    const wend_corners corners = l->view->mover->grid.moves.corners;
    const uint32_t d = compass_toward(step.x, step.y);
    if (d % 2 == 0 || map->lattice.tiling != WEND_SQUARES)
        return !grid_has_thin_wall(&map->grid, &map->lattice, coord, d);
    int32_t ways = 0;
    for (int32_t turn = -1; turn <= 1; turn += 2) {
        const wend_coord side = coord_of(coord2_walk(coord2_of(coord), compass_turn(d, turn), 1));
        ways += (corners == WEND_CORNERS_SQUEEZE || single_cell_cost(l, side)) &&
                !grid_has_thin_wall(&map->grid, &map->lattice, coord, compass_turn(d, turn)) &&
                !grid_has_thin_wall(&map->grid, &map->lattice, side, compass_turn(d, -turn));
    }
    return ways > (corners == WEND_CORNERS_AVOID);
}

static bool is_wide_and_slanted(const traced_line *l, wend_coord offset) {
    const int32_t longest = max_int(abs(offset.x), max_int(abs(offset.y), abs(offset.z)));
    return l->view->mover->rules.size > 1 && longest > 0 &&
           (offset.x % longest != 0 || offset.y % longest != 0 || offset.z % longest != 0);
}

/// Moves `coord` on by `step`, and returns the cost of the cell there, or 0 if the line is stopped.
WEND_INLINE uint32_t cross_border(traced_line *l, wend_coord *coord, wend_coord step) {
    const wend_view *view = l->view;
    const wend_moves *moves = view->map->ops->has_move_tables ? &view->mover->grid.moves : NULL;
    const wend_coord here = *coord;
    const uint32_t d = compass_toward(step.x, step.y);
    *coord = lattice_wrap(&view->map->lattice, coord_plus(here, step));
    if (!l->looks && moves && moves->plain && !view_has_cost_layer(view) &&
        !view_disturbs(view, here)) {
        uint32_t cell = layout_cell(&moves->layout, coord2_of(here));
        return moves->legal[cell] >> d & 1U
                   ? mover_cell_cost(view->mover, view->mover->pricing,
                                     layout_walk(&moves->layout, cell, d, 1))
                   : 0;
    }
    if (!l->looks && !coord_equals(here, l->from) && view_marks(view, here) & WEND_MARK_ENDS_MOVE)
        return 0;
    if (!l->looks && view->mover->rules.walks) {
        if (!wend_walker_stride(view, here, d, coord))
            return 0;
        l->climbed += abs(coord->z - here.z);
        return view_cell_cost(view, *coord);
    }
    const uint32_t cell_cost = single_cell_cost(l, *coord);
    if (!cell_cost || !moves)
        return cell_cost && clears_corner(l, here, step) ? cell_cost : 0;
    if (l->looks ? !sees_across(l, here, step) : !(wend_grid_legal(view, here) >> d & 1U))
        return 0;
    if (!l->looks && moves->step_rules.apply)
        l->surcharges += cost_of_fixed(wend_step_surcharge(moves, here, step));
    return cell_cost;
}

/// The times at which a line crosses a border along each axis. It runs from 0 to `end`.
typedef struct line_crossings {
    int64_t next[3], period[3];
    int32_t signs[3];
    int64_t end;
} line_crossings;

/// With `through_middles`, it is the cells' middles that count as the borders.
static line_crossings crossings_of(wend_coord offset, bool through_middles) {
    const int32_t along[3] = {offset.x, offset.y, offset.z};
    line_crossings c = {.end = 2};
    for (int i = 0; i < 3; i++)
        c.end *= max_int(abs(along[i]), 1);
    for (int i = 0; i < 3; i++) {
        c.signs[i] = sign_of(along[i]);
        c.period[i] = along[i] ? c.end / abs(along[i]) : 2 * c.end;
        c.next[i] = through_middles ? c.period[i] : c.period[i] / 2;
    }
    return c;
}

/// Returns the time of the next crossing, or `end`, and the step that it makes.
WEND_INLINE int64_t next_crossing(line_crossings *c, wend_coord *step) {
    int64_t time = c->next[0] < c->next[1] ? c->next[0] : c->next[1];
    time = time < c->next[2] ? time : c->next[2];
    int32_t moved[3];
    for (int i = 0; i < 3; i++) {
        moved[i] = c->next[i] == time ? c->signs[i] : 0;
        c->next[i] += c->next[i] == time ? c->period[i] : 0;
    }
    *step = (wend_coord){moved[0], moved[1], moved[2]};
    return time < c->end ? time : c->end;
}

/// The mean cell cost along the line, or 0 if it is stopped.
static double trace_cubes(traced_line *l, wend_coord offset) {
    line_crossings c = crossings_of(offset, false);
    wend_coord coord = l->from;
    uint32_t cell_cost = single_cell_cost(l, coord);
    double sum = 0;
    for (int64_t since = 0; cell_cost;) {
        wend_coord step;
        int64_t time = next_crossing(&c, &step);
        // A walker may have ended on another floor.
        if (time == c.end)
            return coord.z == l->to.z
                       ? (sum + (double)cell_cost * (double)(time - since)) / (double)c.end
                       : 0;
        uint32_t entered = cross_border(l, &coord, step);
        if (entered != cell_cost) {
            sum += (double)cell_cost * (double)(time - since);
            since = time;
            cell_cost = entered;
        }
    }
    return 0;
}

/// While a large unit is between places, it covers the cells of all the places around it. If the
/// line follows one of its own moves, the corner rule is a sufficient check.
static bool body_fits(const traced_line *l, wend_coord offset) {
    line_crossings c = crossings_of(offset, true);
    const wend_coord signs = {c.signs[0], c.signs[1], c.signs[2]};
    wend_coord_box checked = coord_box_of(l->from);
    for (wend_coord coord = l->from, step;; coord = coord_plus(coord, step)) {
        const wend_coord_box round =
            coord_box_union(coord_box_of(coord), coord_box_of(coord_plus(coord, signs)));
        FOR_EACH_COORD (place, round)
            if (!coord_boxes_meet(checked, coord_box_of(place)) && !single_cell_cost(l, place))
                return false;
        checked = round;
        if (next_crossing(&c, &step) == c.end)
            return true;
    }
}

/// The same for a wide walker on uneven ground, which needs room for a stride in every direction
/// all the way.
static bool has_room_to_stride(const traced_line *l, wend_coord offset) {
    line_crossings c = crossings_of(offset, false);
    for (wend_coord coord = l->from, step;;) {
        wend_coord around[8];
        for (uint32_t d = 0; d < 8; d++)
            if (!wend_walker_stride(l->view, coord, d, &around[d]))
                return false;
        if (next_crossing(&c, &step) == c.end)
            return true;
        coord = around[compass_toward(step.x, step.y)];
    }
}

/// Like trace_cubes(), for hexes. Where the line runs through a corner or along a side, `hand` (1
/// or -1) chooses which side it keeps to.
static double trace_hexes(traced_line *l, wend_coord offset, int32_t hand) {
    static const int32_t ways[6][2] = {{2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}, {1, -1}};
    const wend_lattice *lattice = &l->view->map->lattice;
    const bool rows = tiling_has_rows(lattice->tiling);
    const int64_t goal[2] = {rows ? offset.x : offset.y, rows ? offset.y : offset.x};
    int64_t at[2] = {0, 0};
    wend_coord coord = l->from;
    uint32_t cell_cost = single_cell_cost(l, coord);
    double sum = 0;
    double since = 0;
    while (cell_cost && (at[0] != goal[0] || at[1] != goal[1])) {
        // It leaves toward a neighbour at the time `distance / speed`.
        const int32_t *best = ways[0];
        int64_t distance = 1;
        int64_t speed = 0;
        for (const int32_t(*way)[2] = ways; way < ways + 6; way++) {
            int64_t its_speed = goal[0] * (*way)[0] + 3 * goal[1] * (*way)[1];
            int64_t its_distance = 2 + at[0] * (*way)[0] + 3 * at[1] * (*way)[1];
            int64_t later = speed ? its_distance * speed - distance * its_speed : -1;
            if (its_speed > 0 &&
                (later < 0 ||
                 (later == 0 && hand * (best[0] * (*way)[1] - best[1] * (*way)[0]) > 0))) {
                best = *way;
                distance = its_distance;
                speed = its_speed;
            }
        }
        sum += cell_cost * ((double)distance / (double)speed - since);
        since = (double)distance / (double)speed;
        at[0] += best[0];
        at[1] += best[1];
        cell_cost = cross_border(
            l, &coord,
            coord_minus(wend_lattice_walk(lattice, coord, compass_toward(best[!rows], best[rows])),
                        coord));
    }
    return cell_cost ? sum + cell_cost * (1 - since) : 0;
}

static double trace_line(traced_line *l, bool shortest) {
    const wend_lattice *lattice = &l->view->map->lattice;
    wend_coord offset = wend_lattice_offset(lattice, l->from, l->to, shortest);
    offset.z = !l->looks && l->view->mover->rules.walks ? 0 : offset.z;
    if (lattice->tiling == WEND_SQUARES) {
        const double mean = trace_cubes(l, offset);
        if (mean == 0 || l->looks || !is_wide_and_slanted(l, offset))
            return mean;
        return (l->climbed > 0 ? has_room_to_stride : body_fits)(l, offset) ? mean : 0;
    }
    traced_line other = *l;
    const double left = trace_hexes(l, offset, -1);
    const double right = trace_hexes(&other, offset, 1);
    if (left > 0 && right > 0) {
        l->surcharges = (l->surcharges + other.surcharges) / 2;
        return (left + right) / 2;
    }
    l->surcharges = left > 0 ? l->surcharges : other.surcharges;
    return l->view->mover->rules.corners == WEND_CORNERS_AVOID ? 0 : left + right;
}

bool wend_line_sees(const wend_view *view, wend_coord from, wend_coord to) {
    return trace_line(&(traced_line){view, from, to, .looks = true}, true) > 0;
}

double wend_line_price(const wend_view *view, wend_coord from, wend_coord to, bool shortest) {
    traced_line l = {view, from, to, .looks = false};
    const double mean = trace_line(&l, shortest);
    wend_vec way = wend_map_heading(view->map, from, to, shortest);
    way.z = view->mover->rules.walks ? l.climbed * view->map->lattice.shape.z : way.z;
    return mean > 0 ? mean / CELL_COST_ONE * vec_length(way) + l.surcharges : HUGE_VAL;
}

static wend_status locate_ends(const wend_mover *mover, wend_place from, wend_place to,
                               const wend_overlay *overlay, wend_coord ends[2]) {
    const wend_map *map = mover->map;
    if (!map->ops->line_cost)
        return WEND_ERROR_UNSUPPORTED;
    if (overlay && overlay->map != map)
        return WEND_ERROR_ARGUMENT;
    if (!map_locate(map, from, &ends[0]) || !map_locate(map, to, &ends[1]))
        return WEND_ERROR_OFF_MAP;
    return map->edit_depth > 0 ? WEND_ERROR_STATE : WEND_OK;
}

wend_status wend_line_of_sight(const wend_mover *mover, wend_place from, wend_place to,
                               const wend_overlay *overlay, bool *visible) {
    wend_coord ends[2];
    wend_status status = locate_ends(mover, from, to, overlay, ends);
    if (status == WEND_OK) {
        const wend_view view = wend_view_make(mover, overlay);
        *visible = mover->map->ops->sees(&view, ends[0], ends[1]);
    }
    return status;
}

wend_status wend_line_cost(const wend_mover *mover, wend_place from, wend_place to,
                           const wend_overlay *overlay, double *cost) {
    wend_coord ends[2];
    wend_status status =
        mover->pattern.count ? WEND_ERROR_UNSUPPORTED : locate_ends(mover, from, to, overlay, ends);
    if (status == WEND_OK) {
        const wend_view view = wend_view_make(mover, overlay);
        *cost = fmin(mover->map->ops->line_cost(&view, ends[0], ends[1], true), WEND_IMPASSABLE);
    }
    return status;
}
