// Keeping the costs of columns, rows and layers up to date. An edit looks at its own part of each
// line, and at the rest only if it may have removed the line's cheapest cell.
#include "map/mover.h"

enum { SEGMENT_CELLS = 32 };

static int32_t *coordinate(wend_coord *coord, uint32_t axis) {
    return axis == 0 ? &coord->x : axis == 1 ? &coord->y : &coord->z;
}

static int32_t coordinate_on(wend_coord coord, uint32_t axis) {
    return *coordinate(&coord, axis);
}

static bool axis_wraps(const wend_lattice *lattice, uint32_t axis) {
    return axis == 0 ? lattice->wrap_x : axis == 1 && lattice->wrap_y;
}

/// Whether every other line of hexes is shifted along this axis, so that it counts half cells.
static bool counts_halves(const wend_lattice *lattice, uint32_t axis) {
    return axis == 0 ? tiling_has_rows(lattice->tiling)
                     : axis == 1 && tiling_has_columns(lattice->tiling);
}

bool wend_axis_costs_init(wend_mover *mover) {
    wend_map *map = mover->map;
    for (uint32_t a = 0; a < 3 && map_has_cells(map); a++) {
        wend_axis *axis = &mover->axis_costs.axes[a];
        axis->count = coordinate_on(map->lattice.size, a);
        axis->lines = wend_memory_take(&map->memory, (size_t)axis->count, sizeof *axis->lines);
        axis->positions =
            wend_memory_take(&map->memory, (size_t)axis->count + 1, sizeof *axis->positions);
        if (!axis->lines || !axis->positions)
            return false;
    }
    return true;
}

void wend_axis_costs_release(wend_mover *mover) {
    for (wend_axis *axis = mover->axis_costs.axes; axis < mover->axis_costs.axes + 3; axis++) {
        RELEASE(&mover->map->memory, axis->lines, (size_t)axis->count);
        RELEASE(&mover->map->memory, axis->positions, (size_t)axis->count + 1);
    }
}

/// The axis along which a line is cut into segments.
static uint32_t segment_axis(uint32_t axis) {
    return axis == 0 ? 1 : 0;
}

/// Looks over a line's segments from `first` to `last`, until one costs `enough` or less.
static wend_axis_line scan_line(const wend_mover *mover, uint32_t axis, int32_t line, int32_t first,
                                int32_t last, uint32_t enough) {
    wend_axis_line found = {.least_cell = mover->axis_costs.usual};
    wend_coord_box box = lattice_box(&mover->map->lattice);
    const uint32_t across = segment_axis(axis);
    const int32_t end = coordinate_on(box.max, across);
    *coordinate(&box.min, axis) = *coordinate(&box.max, axis) = line;
    for (int32_t segment = first; segment <= last && found.least_cell > enough; segment++) {
        *coordinate(&box.min, across) = segment * SEGMENT_CELLS;
        *coordinate(&box.max, across) = min_int(segment * SEGMENT_CELLS + SEGMENT_CELLS - 1, end);
        const uint32_t least = mover->map->ops->least_terrain_cost(mover, box);
        found.witness = least < found.least_cell ? (uint32_t)segment : found.witness;
        found.least_cell = min_uint(found.least_cell, least);
    }
    return found;
}

static wend_axis_line scan_whole_line(const wend_mover *mover, uint32_t axis, int32_t line,
                                      uint32_t enough) {
    const int32_t length = coordinate_on(mover->map->lattice.size, segment_axis(axis));
    return scan_line(mover, axis, line, 0, (length - 1) / SEGMENT_CELLS, enough);
}

void wend_axis_costs_follow(wend_mover *mover, wend_coord_box box) {
    wend_axis_costs *costs = &mover->axis_costs;
    if (costs->stale_cells || !map_has_cells(mover->map) ||
        (mover->cheapest >= costs->usual && costs->uniform && !costs->stale_positions))
        return;
    for (uint32_t a = 0; a < 3; a++) {
        const int32_t first = coordinate_on(box.min, segment_axis(a)) / SEGMENT_CELLS;
        const int32_t last = coordinate_on(box.max, segment_axis(a)) / SEGMENT_CELLS;
        // Nothing moves across a map's only layer.
        for (int32_t i = coordinate_on(box.min, a);
             costs->axes[a].count > 1 && i <= coordinate_on(box.max, a); i++) {
            wend_axis_line *line = &costs->axes[a].lines[i];
            wend_axis_line found = scan_line(mover, a, i, first, last, 0);
            if (found.least_cell > line->least_cell) {
                if ((int32_t)line->witness < first || (int32_t)line->witness > last)
                    continue;
                found = scan_whole_line(mover, a, i, line->least_cell);
            }
            costs->stale_positions |= found.least_cell != line->least_cell;
            line->least_cell = found.least_cell;
            line->witness = found.witness;
        }
    }
}

/// What a short link costs for each cell of its length, or the usual cost if that is less.
static uint32_t link_rate(const wend_mover *mover, const wend_link *link, wend_coord from,
                          wend_coord to) {
    const double factor = mover_link_factor(mover, link);
    const uint64_t length =
        norm_length(&mover->norm, wend_lattice_offset(&mover->map->lattice, from, to, false));
    const uint32_t usual = mover->axis_costs.usual;
    return link->is_long || factor == WEND_IMPASSABLE || length == 0
               ? usual
               : (uint32_t)min_u64(fixed_cost_of(link->cost * factor) / length, usual);
}

void wend_axis_costs_follow_link(wend_mover *mover, const wend_link *link, bool comes) {
    wend_axis_costs *costs = &mover->axis_costs;
    const wend_map *map = mover->map;
    if (costs->stale_cells || costs->stale_links || !map_has_cells(map))
        return;
    const wend_coord from = link_table_endpoint(&map->link_table, link->ends[0])->coord;
    const wend_coord to = link_table_endpoint(&map->link_table, link->ends[1])->coord;
    const uint32_t rate = link_rate(mover, link, from, to);
    for (uint32_t a = 0; a < 3 && rate < costs->usual; a++) {
        const int32_t end =
            max_int(coordinate_on(from, a), coordinate_on(to, a)) + counts_halves(&map->lattice, a);
        for (int32_t i = min_int(coordinate_on(from, a), coordinate_on(to, a)); i < end; i++) {
            uint32_t *least = &costs->axes[a].lines[i].least_link;
            costs->stale_links |= !comes && *least == rate;
            costs->stale_positions |= comes && rate < *least;
            *least = min_uint(*least, rate);
        }
    }
}

static void measure_cells(wend_mover *mover) {
    wend_axis_costs *costs = &mover->axis_costs;
    for (uint32_t a = 0; a < 3; a++) {
        const uint32_t enough = costs->axes[a].count > 1 ? mover->cheapest : costs->usual;
        for (int32_t i = 0; i < costs->axes[a].count; i++)
            costs->axes[a].lines[i] = scan_whole_line(mover, a, i, enough);
    }
    costs->stale_cells = false;
    costs->stale_links = true;
}

static void measure_links(wend_mover *mover) {
    wend_axis_costs *costs = &mover->axis_costs;
    const wend_link_table *link_table = &mover->map->link_table;
    for (wend_axis *axis = costs->axes; axis < costs->axes + 3; axis++)
        for (int32_t i = 0; i < axis->count; i++)
            axis->lines[i].least_link = costs->usual;
    costs->stale_links = false;
    costs->stale_positions = true;
    for (uint32_t slot = 0; slot < link_table->links.used; slot++)
        if (pool_holds(&link_table->links, slot))
            wend_axis_costs_follow_link(mover, link_table_link(link_table, slot), true);
}

/// A step's cost is that of the cell that it enters, which is at most this many lines from any
/// border that it crosses.
static int32_t step_reach(const wend_mover *mover, uint32_t axis) {
    return mover->pattern.count ? max_int(coordinate_on(mover->reach, axis), 1)
                                : 1 + counts_halves(&mover->map->lattice, axis);
}

/// Returns whether any position has changed.
static bool place_lines(wend_mover *mover, uint32_t a) {
    wend_axis_costs *costs = &mover->axis_costs;
    const wend_axis *axis = &costs->axes[a];
    const int32_t reach = step_reach(mover, a);
    const bool wraps = axis_wraps(&mover->map->lattice, a);
    bool changed = false;
    for (int32_t i = 0; i < axis->count; i++) {
        uint32_t cost = axis->lines[i].least_link;
        for (int32_t near = i - reach + 1; near <= i + reach; near++) {
            const int32_t line = wraps ? wrap_coordinate(near, axis->count)
                                       : min_int(max_int(near, 0), axis->count - 1);
            cost = min_uint(cost, axis->lines[line].least_cell);
        }
        changed |= axis->positions[i + 1] != axis->positions[i] + cost;
        axis->positions[i + 1] = axis->positions[i] + cost;
        costs->least = min_uint(costs->least, cost);
    }
    return changed;
}

static uint32_t usual_cost(const wend_mover *mover) {
    const uint32_t *cells = mover->map->census.cells;
    uint64_t total = 0;
    for (uint32_t i = 0; i < mover->present_count; i++)
        total += cells[mover->present[i]];
    uint64_t cheaper = 0;
    for (uint32_t i = 0; i < mover->present_count; i++)
        if (4 * (cheaper += cells[mover->present[i]]) >= total)
            return mover->cell_cost[mover->present[i]];
    return mover->cheapest;
}

void wend_axis_costs_settle(wend_mover *mover) {
    wend_axis_costs *costs = &mover->axis_costs;
    const wend_lattice *lattice = &mover->map->lattice;
    if (!map_has_cells(mover->map))
        return;
    const uint32_t usual = usual_cost(mover);
    costs->stale_cells |= usual != costs->usual;
    costs->usual = usual;
    if (costs->stale_cells)
        measure_cells(mover);
    if (costs->stale_links)
        measure_links(mover);
    if (!costs->stale_positions)
        return;
    costs->stale_positions = false;
    costs->least = usual;
    for (uint32_t a = 0; a < 3; a++)
        costs->stamp += place_lines(mover, a);
    costs->uniform = costs->least == usual;
    const wend_coord across = coord_plus(lattice->size, lattice->size);
    costs->fits = norm_length(&mover->norm, across) <= FIXED_COST_MAX / usual;
}

static uint64_t distance_along(const wend_axis_costs *costs, const wend_lattice *lattice,
                               uint32_t a, wend_coord from, wend_coord to) {
    const uint64_t *positions = costs->axes[a].positions;
    uint64_t first = positions[coordinate_on(from, a)];
    uint64_t second = positions[coordinate_on(to, a)];
    uint64_t period = positions[costs->axes[a].count];
    if (counts_halves(lattice, a)) {
        first += positions[coordinate_on(from, a) + lattice_shift(lattice, from)];
        second += positions[coordinate_on(to, a) + lattice_shift(lattice, to)];
        period *= 2;
    }
    const uint64_t apart = max_u64(first, second) - min_u64(first, second);
    return axis_wraps(lattice, a) ? min_u64(apart, period - apart) : apart;
}

wend_fixed_cost wend_axis_costs_between(const wend_axis_costs *costs, const wend_lattice *lattice,
                                        const wend_norm *norm, wend_coord from, wend_coord to) {
    return norm_of(norm, distance_along(costs, lattice, 0, from, to),
                   distance_along(costs, lattice, 1, from, to),
                   distance_along(costs, lattice, 2, from, to));
}

wend_fixed_cost wend_axis_costs_to_leave(const wend_mover *mover, wend_coord coord,
                                         wend_coord radius) {
    const wend_lattice *lattice = &mover->map->lattice;
    wend_fixed_cost least = FIXED_COST_MAX + 1;
    for (uint32_t a = 0; a < 3; a++) {
        const wend_axis *axis = &mover->axis_costs.axes[a];
        const bool wraps = axis_wraps(lattice, a);
        const int32_t halves = counts_halves(lattice, a);
        const int32_t cells = coordinate_on(radius, a) + 1;
        // The cell just outside on either side. A hex may stand half a cell further along.
        const int32_t spans[2][2] = {
            {coordinate_on(coord, a) - cells + halves, coordinate_on(coord, a)},
            {coordinate_on(coord, a) + halves, coordinate_on(coord, a) + cells}};
        for (uint32_t side = 0; side < 2 && (!wraps || 2 * cells <= axis->count); side++) {
            const int32_t first = spans[side][0];
            const int32_t last = spans[side][1];
            if (!wraps && (first < 0 || last >= axis->count))
                continue;
            const bool crosses_seam = (first < 0 || last >= axis->count) && first < axis->count;
            const uint64_t period = crosses_seam ? axis->positions[axis->count] : 0;
            const uint64_t apart = axis->positions[wrap_coordinate(last, axis->count)] + period -
                                   axis->positions[wrap_coordinate(first, axis->count)];
            least = min_u64(least, apart * mover->norm.terms[1U << a] << halves);
        }
    }
    return least - (least > 0);
}
