// The heuristic: a metric that is scaled to the mover, from a place to the nearest of a few points
// that stand for the targets. long_links.c and alt.c correct it for long links and by landmarks.
#include "search/heuristic/heuristic.h"

/// The points that stand for many targets are chosen among this many of them.
enum { TARGET_SAMPLE = 64 };

wend_fixed_cost wend_heuristic_between(const wend_heuristic_state *heuristic, wend_coord from,
                                       wend_coord to) {
    const wend_map *map = heuristic->map;
    if (heuristic->metric == METRIC_NORM && heuristic->axes)
        return wend_axis_costs_between(heuristic->axes, &map->lattice, &heuristic->norm, from, to);
    if (heuristic->metric == METRIC_NORM)
        return heuristic_by_norm(heuristic,
                                 heuristic->is_flat_squares
                                     ? coord_minus(to, from)
                                     : wend_lattice_offset(&map->lattice, from, to, true));
    if (heuristic->metric == METRIC_STRAIGHT)
        return heuristic_by_rate(heuristic, vec_length(wend_map_heading(map, from, to, true)));
    if (heuristic->metric == METRIC_NONE)
        return 0;
    const double cost = map->ops->estimate(map, from, to);
    return cost > 0 ? heuristic_by_rate(heuristic, cost) : 0;
}

wend_fixed_cost wend_heuristic_to_targets(const wend_heuristic_state *heuristic, wend_coord coord) {
    wend_fixed_cost least = heuristic->target_count ? FIXED_COST_MAX : 0;
    for (const wend_heuristic_target *target = heuristic->targets;
         target < heuristic->targets + heuristic->target_count; target++) {
        const wend_fixed_cost fixed_cost = wend_heuristic_between(heuristic, coord, target->coord);
        least = min_u64(least, fixed_cost - min_u64(fixed_cost, target->slack));
    }
    return least;
}

wend_fixed_cost wend_heuristic_at(const wend_heuristic_state *heuristic, wend_coord coord) {
    wend_fixed_cost fixed_cost = wend_heuristic_to_targets(heuristic, coord);
    if (heuristic->links.matter)
        fixed_cost = wend_long_links_lower(heuristic, coord, fixed_cost);
    if (heuristic->alt.index)
        return max_u64(fixed_cost, wend_alt_at(&heuristic->alt, heuristic->map, coord));
    if (heuristic->weight == 1)
        return fixed_cost;
    double weighted = (double)(int64_t)fixed_cost * heuristic->weight;
    return weighted < (double)FIXED_COST_MAX ? (wend_fixed_cost)(int64_t)weighted : FIXED_COST_MAX;
}

wend_fixed_cost wend_heuristic_to_box(const wend_heuristic_state *heuristic, wend_coord coord,
                                      wend_coord_box box) {
    const wend_map *map = heuristic->map;
    if (heuristic->metric != METRIC_NORM || !heuristic->admissible ||
        map->link_table.long_links.count > 0 || map->lattice.wrap_x || map->lattice.wrap_y)
        return 0;
    // The nearest hex may be next to the nearest cell by row and column.
    box = coord_box_grown(box, (wend_coord){1, 1, 0});
    return wend_heuristic_between(heuristic, coord, coord_box_clamp(box, coord));
}

/// Buckets four times as wide as the least rise cost under a tenth more expansions, and keep more
/// of the keys within the ring.
static wend_fixed_cost finer(wend_fixed_cost width, wend_fixed_cost rise) {
    return rise > 0 && 4 * rise < width ? 4 * rise : width;
}

static wend_fixed_cost bucket_width_on_cells(const wend_view *view,
                                             const wend_heuristic_state *heuristic) {
    const wend_mover *mover = view->mover;
    const uint32_t margin = view_has_cost_layer(view)
                                ? min_uint(mover->margin, mover->cheapest / FINE_MARGINS + 1)
                                : mover->margin;
    const wend_vec shape = mover->map->lattice.shape;
    uint64_t step = length_from_cells(fmin(1, fmin(shape.y, shape.z)));
    for (uint32_t i = 0; i < mover->pattern.count; i++)
        step = i ? min_u64(step, mover->pattern.leaps[i].length) : mover->pattern.leaps[0].length;
    step = min_u64(step, length_from_cells(WEND_MAX_COST));
    wend_fixed_cost straight = step * mover->cheapest;
    if (heuristic->metric == METRIC_NONE)
        return straight;
    wend_fixed_cost width = finer(straight * 3 / 5, margin * step);
    if (mover->pattern.count || mover->map->ops->has_heights)
        return min_u64(width, straight / 8);
    // The small rises on squares: a step aside instead of a diagonal, and a zigzag.
    wend_fixed_cost shorter =
        (heuristic->norm.terms[1] + heuristic->norm.terms[3]) * mover->cheapest;
    return mover->map->lattice.tiling == WEND_SQUARES
               ? finer(finer(width, straight - shorter), 2 * shorter)
               : width;
}

/// For a heuristic that is asked for by name, on a square grid.
static void choose_on_squares(wend_heuristic_state *heuristic, const wend_mover *mover,
                              wend_heuristic kind) {
    const bool four = mover->rules.moves == 4;
    const uint64_t diagonal = mover->grid.length[1];
    uint64_t assumed = kind == WEND_HEURISTIC_OCTILE ? diagonal : 2ULL * LENGTH_ONE;
    assumed = kind == WEND_HEURISTIC_MEAN ? LENGTH_ONE + diagonal / 2 : assumed;
    heuristic->norm = wend_norm_flat(LENGTH_ONE, assumed);
    if (kind != WEND_HEURISTIC_EUCLIDEAN) {
        heuristic->admissible &= four || assumed <= diagonal;
        return;
    }
    // A short diagonal covers ground faster than a straight step. The margin outweighs rounding.
    double fastest = four ? LENGTH_ONE : fmin((double)diagonal / SQRT2, LENGTH_ONE);
    heuristic->metric = METRIC_STRAIGHT;
    heuristic->rate = fastest * (double)heuristic->cell_cost * (1 - 2e-6);
}

/// The most that the metric can be between two places that are `radius` apart in a straight line.
static wend_fixed_cost metric_across(const wend_heuristic_state *heuristic, wend_coord center,
                                     double radius) {
    const wend_lattice *lattice = &heuristic->map->lattice;
    if (heuristic->metric == METRIC_STRAIGHT)
        return heuristic_by_rate(heuristic, radius * (1 + 1e-9)) + 1;
    wend_fixed_cost most = 0;
    for (uint32_t i = 0; heuristic->metric == METRIC_CALLBACK && i < CUBE_CELLS; i++) {
        wend_vec corner =
            vec_plus(coord_vec(center), vec_scaled(coord_vec(cube_offset(i)), floor(radius)));
        if (fmax(fabs(corner.x), fmax(fabs(corner.y), fabs(corner.z))) > INT32_MAX)
            return FIXED_COST_MAX;
        most =
            max_u64(most, wend_heuristic_between(
                              heuristic,
                              (wend_coord){(int32_t)corner.x, (int32_t)corner.y, (int32_t)corner.z},
                              center));
    }
    // A norm is linear for each order of the axes, so its steepest slope is that of one order.
    wend_vec unit = lattice->shape;
    if (lattice->tiling != WEND_SQUARES)
        unit = tiling_has_rows(lattice->tiling) ? (wend_vec){0.5, 0.866, 1}
                                                : (wend_vec){0.866, 0.5, 1};
    const double sides[3] = {unit.x, unit.y, unit.z};
    for (uint32_t order = 0; heuristic->metric == METRIC_NORM && order < 6; order++) {
        int32_t offset[3] = {0};
        double reached = 0;
        double square = 0;
        for (uint32_t i = 0, axis = order % 3; i < 3; i++, axis = (axis + 1 + order / 3) % 3) {
            offset[axis] = 1;
            double length = (double)norm_length(&heuristic->norm,
                                                (wend_coord){offset[0], offset[1], offset[2]});
            square += (length - reached) / sides[axis] * ((length - reached) / sides[axis]);
            reached = length;
        }
        most = max_u64(most, fixed_cost_of(sqrt(square) * radius * (double)heuristic->cell_cost /
                                           FIXED_COST_ONE * (1 + 1e-9)));
    }
    return min_u64(most, FIXED_COST_MAX);
}

/// The metric to the nearest of the points so far, and which that is.
static wend_fixed_cost to_nearest_point(const wend_heuristic_state *heuristic, wend_coord coord,
                                        uint32_t *nearest) {
    wend_fixed_cost least = UINT64_MAX;
    for (uint32_t i = 0; i < heuristic->target_count; i++) {
        const wend_fixed_cost fixed_cost =
            wend_heuristic_between(heuristic, coord, heuristic->targets[i].coord);
        *nearest = fixed_cost < least ? i : *nearest;
        least = min_u64(least, fixed_cost);
    }
    return least;
}

/// Lets a few targets that lie far apart stand for them all.
static void share_points(wend_heuristic_state *heuristic, const wend_heuristic_spec *aim) {
    const uint32_t stride = (aim->count + TARGET_SAMPLE - 1) / TARGET_SAMPLE;
    wend_fixed_cost gaps[TARGET_SAMPLE];
    memset(gaps, 0xFF, sizeof gaps);
    for (uint32_t next = 0; heuristic->target_count < MAX_HEURISTIC_TARGETS;) {
        const wend_coord point = aim->coords[(size_t)next * stride];
        heuristic->targets[heuristic->target_count++] = (wend_heuristic_target){point, 0};
        next = 0;
        for (uint32_t i = 0; (uint64_t)i * stride < aim->count; i++) {
            gaps[i] = min_u64(
                gaps[i], wend_heuristic_between(heuristic, aim->coords[(size_t)i * stride], point));
            next = gaps[i] > gaps[next] ? i : next;
        }
    }
    for (uint32_t i = 0, nearest = 0; i < aim->count; i++) {
        const wend_fixed_cost fixed_cost = to_nearest_point(heuristic, aim->coords[i], &nearest);
        heuristic->targets[nearest].slack = max_u64(heuristic->targets[nearest].slack, fixed_cost);
    }
}

static void place_points(wend_heuristic_state *heuristic, const wend_view *view,
                         const wend_heuristic_spec *aim) {
    heuristic->target_count = 0;
    heuristic->targets[0] = (wend_heuristic_target){{0, 0, 0}, 0};
    if (aim->count > MAX_HEURISTIC_TARGETS)
        share_points(heuristic, aim);
    for (uint32_t i = 0; aim->count <= MAX_HEURISTIC_TARGETS && i < aim->count; i++)
        heuristic->targets[heuristic->target_count++] = (wend_heuristic_target){aim->coords[i], 0};
    for (uint32_t i = 0; aim->radius > 0 && i < heuristic->target_count; i++) {
        wend_heuristic_target *target = &heuristic->targets[i];
        const double reach = aim->radius + mover_body_length(view->mover);
        target->slack =
            add_fixed_costs(target->slack, metric_across(heuristic, target->coord, reach));
    }
}

/// Scales the norm of a map with cells: by the cost of each row and column where those hold, and
/// else by the least that anything costs.
static void scale_norm(wend_heuristic_state *heuristic, const wend_view *view,
                       wend_heuristic kind) {
    const wend_axis_costs *axes = &view->mover->axis_costs;
    const bool by_axes = view_has_axis_costs(view) && kind != WEND_HEURISTIC_EUCLIDEAN;
    heuristic->axes = by_axes && !axes->uniform ? axes : NULL;
    heuristic->axes_stamp = axes->stamp;
    heuristic->cell_cost = by_axes ? axes->usual : min_uint(axes->least, view->cheapest);
}

static void choose_metric(wend_heuristic_state *heuristic, const wend_view *view,
                          const wend_heuristic_spec *aim) {
    const wend_map *map = view->map;
    const wend_mover *mover = view->mover;
    // Member by member, since clearing it all would show in the time of a short query.
    heuristic->map = map;
    heuristic->mover = mover;
    heuristic->revision = map->log.revision;
    heuristic->metric = METRIC_NORM;
    heuristic->norm = mover->norm;
    heuristic->axes = NULL;
    heuristic->axes_stamp = 0;
    heuristic->cell_cost = view->cheapest;
    heuristic->rate = 0;
    heuristic->weight = aim->weight > 1 ? aim->weight : 1;
    heuristic->admissible = heuristic->weight == 1;
    heuristic->is_flat_squares =
        map->lattice.tiling == WEND_SQUARES && !map->lattice.wrap_x && !map->lattice.wrap_y;
    if (map_has_cells(map)) {
        scale_norm(heuristic, view, aim->kind);
    } else if (map->ops->least_slope) {
        heuristic->metric = mover->slope > 0 ? METRIC_STRAIGHT : METRIC_NONE;
        heuristic->rate = fmin(mover->slope, 1e200) * FIXED_COST_ONE * (1 - 1e-12);
    } else {
        heuristic->metric =
            map->ops->estimate && map->ops->has_estimate(map) ? METRIC_CALLBACK : METRIC_NONE;
        heuristic->rate = mover->least_factor * mover->cheapest * LENGTH_ONE;
    }
    heuristic->longest = FIXED_COST_MAX / max_u64(heuristic->cell_cost, 1);
    if (aim->kind == WEND_HEURISTIC_NONE || aim->count == 0) {
        heuristic->metric = METRIC_NONE;
        heuristic->norm = (wend_norm){{0}};
        heuristic->axes = NULL;
    } else if (aim->kind != WEND_HEURISTIC_AUTO) {
        choose_on_squares(heuristic, mover, aim->kind);
    }
}

bool wend_heuristic_init(wend_heuristic_state *heuristic, wend_memory *memory,
                         const wend_view *view, wend_coord start, const wend_heuristic_spec *aim) {
    const wend_map *map = view->map;
    choose_metric(heuristic, view, aim);
    place_points(heuristic, view, aim);
    heuristic->alt.index = NULL;
    heuristic->alt.has_shortcuts = false;
    heuristic->horizon = FIXED_COST_MAX;
    heuristic->links.matter = false;
    if (heuristic->metric != METRIC_NONE && map->link_table.long_links.count > 0 &&
        !wend_long_links_init(heuristic, memory, view, start, aim))
        return false;
    heuristic->has_one_point =
        heuristic->weight == 1 && heuristic->target_count <= 1 &&
        heuristic->targets[0].slack == 0 &&
        (heuristic->metric == METRIC_NONE || (!map->lattice.wrap_x && !map->lattice.wrap_y));
    heuristic->simple = heuristic->has_one_point && !heuristic->links.matter;
    heuristic->bucket_width = 0;
    if (map_has_cells(map))
        heuristic->bucket_width = bucket_width_on_cells(view, heuristic);
    if (map->ops->bucket_width)
        heuristic->bucket_width = map->ops->bucket_width(map, heuristic->metric != METRIC_NONE);
    return true;
}

bool wend_heuristic_add_landmarks(wend_heuristic_state *heuristic, const wend_view *view,
                                  wend_coord start, const wend_heuristic_spec *aim) {
    const wend_index *index = view_index(view, WEND_INDEX_LANDMARKS);
    if (!index ||
        !wend_alt_init(&heuristic->alt, index, view->map, start, aim, &heuristic->horizon))
        return false;
    // A search that keeps to the best way should not stray from it within one bucket.
    heuristic->bucket_width /= view->map->ops->has_edges ? 64 : 8;
    return true;
}

bool wend_heuristic_holds(const wend_heuristic_state *heuristic, const wend_view *view,
                          wend_coord start, const wend_heuristic_spec *aim) {
    const wend_index *index = heuristic->alt.index;
    if (index && (!view_index(view, WEND_INDEX_LANDMARKS) ||
                  index->shortcuts.stamp != heuristic->alt.shortcuts_stamp))
        return false;
    if (heuristic->metric == METRIC_NONE)
        return true;
    wend_heuristic_state fresh;
    choose_metric(&fresh, view, aim);
    return fresh.axes_stamp == heuristic->axes_stamp && fresh.cell_cost >= heuristic->cell_cost &&
           fresh.rate >= heuristic->rate && fresh.axes == heuristic->axes &&
           wend_long_links_hold(heuristic, view, start, aim);
}

void wend_heuristic_release(wend_heuristic_state *heuristic, wend_memory *memory) {
    RELEASE(memory, heuristic->links.ways, heuristic->links.way_capacity);
    RELEASE(memory, heuristic->links.entrances, heuristic->links.entrance_capacity);
}
