// Checks a pattern, finds a heuristic for it, and lists its moves.
#include "wend/pattern.h"

#include "map/arcs.h"

static wend_coord coord_from(wend_place offset) {
    return (wend_coord){offset.x, offset.y, offset.z};
}

static wend_status check_offsets(wend_map *map, int32_t move, const wend_place *offsets,
                                 int32_t count) {
    const int32_t far = WEND_PATTERN_MAX_REACH;
    const wend_coord_box allowed = {{-far, -far, -far}, {far, far, far}};
    if (count < 0 || (count > 0 && !offsets))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "move %d has a count of %d cells, and no list of them", move, count);
    if (count > WEND_PATTERN_MAX_MOVES)
        return wend_fail(&map->error, WEND_ERROR_LIMIT, "move %d lists %d cells: the limit is %d",
                         move, count, WEND_PATTERN_MAX_MOVES);
    for (const wend_place *at = offsets; count > 0 && at < offsets + count; at++) {
        if (!coord_box_holds(allowed, coord_from(*at)))
            return wend_fail(&map->error, WEND_ERROR_LIMIT,
                             "move %d reaches %d,%d,%d: the limit is %d along an axis", move, at->x,
                             at->y, at->z, far);
        if (at->z != 0 && map->ops->is_flat)
            return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                             "move %d has a z of %d, but the map is flat", move, at->z);
    }
    return WEND_OK;
}

static wend_status check_move(wend_map *map, const wend_move *move, int32_t index) {
    if (!IS_ZEROED(move->reserved0) || !IS_ZEROED(move->reserved))
        return wend_fail_reserved(&map->error, "wend_move");
    if (IS_ZEROED(move->offset))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT, "move %d goes nowhere", index);
    if (move->cost != 0 && !(move->cost >= WEND_MIN_COST && move->cost <= WEND_MAX_COST))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "move %d cannot cost %g: a cost is from %g to %g", index, move->cost,
                         WEND_MIN_COST, WEND_MAX_COST);
    wend_status status = check_offsets(map, index, &move->offset, 1);
    if (status == WEND_OK)
        status = check_offsets(map, index, move->open, move->open_count);
    return status == WEND_OK ? check_offsets(map, index, move->solid, move->solid_count) : status;
}

static void copy_moves(wend_pattern *pattern, const wend_move *moves, wend_vec shape) {
    wend_coord *needed = (wend_coord *)(pattern->leaps + pattern->count);
    for (uint32_t i = 0; i < pattern->count; i++) {
        const wend_move *move = &moves[i];
        wend_coord offset = coord_from(move->offset);
        double cells =
            move->cost > 0 ? move->cost : vec_length(vec_times(coord_vec(offset), shape));
        pattern->leaps[i] =
            (wend_leap){.offset = offset,
                        .kind = move->kind,
                        .given = cells,
                        .needed = needed,
                        .open_count = (uint32_t)move->open_count,
                        .needed_count = (uint32_t)(move->open_count + move->solid_count)};
        for (int32_t j = 0; j < move->open_count; j++)
            *needed++ = coord_from(move->open[j]);
        for (int32_t j = 0; j < move->solid_count; j++)
            *needed++ = coord_from(move->solid[j]);
    }
}

wend_status wend_mover_set_pattern(wend_mover *mover, const wend_move *moves, int32_t count) {
    wend_map *map = mover->map;
    if (!map_has_cells(map) || map->lattice.tiling != WEND_SQUARES)
        return wend_map_fail_unsupported(map, "a pattern of moves");
    if (count < 0 || count > WEND_PATTERN_MAX_MOVES)
        return wend_fail(&map->error, count < 0 ? WEND_ERROR_ARGUMENT : WEND_ERROR_LIMIT,
                         "a pattern has from 0 to %d moves, not %d", WEND_PATTERN_MAX_MOVES, count);
    wend_pattern pattern = {.count = (uint32_t)count};
    for (int32_t i = 0; i < count; i++) {
        wend_status status = check_move(map, &moves[i], i);
        if (status != WEND_OK)
            return status;
        pattern.bytes += sizeof(wend_leap) +
                         (size_t)(moves[i].open_count + moves[i].solid_count) * sizeof(wend_coord);
    }
    if (count > 0) {
        pattern.leaps = wend_memory_take(&map->memory, pattern.bytes, 1);
        if (!pattern.leaps)
            return wend_map_fail_memory(map, "a pattern");
        copy_moves(&pattern, moves, map->lattice.shape);
    }
    wend_pattern_release(&mover->pattern, &map->memory);
    mover->pattern = pattern;
    wend_mover_overhaul(mover, true);
    return WEND_OK;
}

void wend_pattern_release(wend_pattern *pattern, wend_memory *memory) {
    wend_memory_give(memory, pattern->leaps, pattern->bytes, 1);
}

/// A norm that sees only `axes`, in which a step along one, two and three of them has these
/// lengths.
static wend_norm norm_over(uint32_t axes, const double by_count[4], uint64_t unit) {
    uint64_t lengths[8];
    for (uint32_t set = 0; set < 8; set++)
        lengths[set] = (uint64_t)((double)unit * by_count[count_bits(set & axes)]);
    return wend_norm_make(lengths);
}

/// Scales such a norm up as far as possible without overestimating the length of any move.
static wend_norm fit_norm(const wend_pattern *pattern, uint32_t axes, const double by_count[4]) {
    const uint64_t probe = 1U << 30;
    const wend_norm model = norm_over(axes, by_count, probe);
    double unit = WEND_MAX_COST * LENGTH_ONE;
    bool sees_any = false;
    for (const wend_leap *leap = pattern->leaps; leap < pattern->leaps + pattern->count; leap++) {
        uint64_t seen = norm_length(&model, leap->offset);
        // The margin of one for each cell covers the rounding in the model.
        seen += seen % probe ? WEND_PATTERN_MAX_REACH : 0;
        unit = seen ? fmin(unit, (double)leap->length * (double)probe / (double)seen) : unit;
        sees_any |= seen > 0;
    }
    return norm_over(axes, by_count, sees_any ? (uint64_t)unit : 0);
}

/// Tries the Chebyshev, octile and Manhattan norms over each set of axes. Returns the one that is
/// closest to the true lengths, assuming that goals lie in the directions of the moves.
static wend_norm best_norm(const wend_pattern *pattern) {
    static const double families[3][4] = {
        {0, 1, 1, 1}, {0, 1, SQRT2, 1.7320508075688772}, {0, 1, 2, 3}};
    wend_norm best = {{0}};
    double best_score = 0;
    for (uint32_t i = 0; i < 3 * 7; i++) {
        wend_norm norm = fit_norm(pattern, 7 - i % 7, families[i / 7]);
        double score = 0;
        for (const wend_leap *leap = pattern->leaps; leap < pattern->leaps + pattern->count; leap++)
            score += (double)norm_length(&norm, leap->offset) / (double)leap->length;
        if (score > best_score) {
            best_score = score;
            best = norm;
        }
    }
    return best;
}

void wend_pattern_measure(wend_mover *mover) {
    const wend_pattern *pattern = &mover->pattern;
    wend_coord_box used = {0};
    for (wend_leap *leap = pattern->leaps; leap < pattern->leaps + pattern->count; leap++) {
        const double factor = mover->kind_factors[leap->kind];
        leap->cells = fmin(fmax(leap->given * factor, WEND_MIN_COST), WEND_MAX_COST);
        leap->length = factor == WEND_IMPASSABLE ? LENGTH_NEVER : length_from_cells(leap->cells);
        for (uint32_t i = 0; i <= leap->needed_count; i++) {
            wend_coord cell = i < leap->needed_count ? leap->needed[i] : leap->offset;
            used = (wend_coord_box){coord_least(used.min, cell), coord_most(used.max, cell)};
        }
    }
    mover->reach = coord_minus(used.max, used.min);
    mover->max_steps = pattern->count;
    mover->norm = best_norm(pattern);
}

static uint32_t cell_cost_at(const wend_view *view, wend_coord from, wend_coord offset) {
    return view_cell_cost(view, lattice_wrap(&view->map->lattice, coord_plus(from, offset)));
}

/// A cell that an overlay blocks does not count as solid ground. Otherwise it would allow moves
/// that the regions do not include.
static bool is_solid(const wend_view *view, wend_coord from, wend_coord offset) {
    wend_view bare = *view;
    bare.overlay = NULL;
    return !(view->ignored ? wend_grid_body_cost(&bare, coord_plus(from, offset))
                           : cell_cost_at(&bare, from, offset));
}

static bool is_clear(const wend_view *view, wend_coord from, const wend_leap *leap) {
    for (uint32_t i = 0; i < leap->needed_count; i++)
        if (i < leap->open_count ? !cell_cost_at(view, from, leap->needed[i])
                                 : !is_solid(view, from, leap->needed[i]))
            return false;
    wend_coord offset = leap->offset;
    if (mover_has_step_rules(view->mover) &&
        wend_step_is_forbidden(&view->mover->grid.moves, from, offset, view->mover->rules.size))
        return false;
    if (!view->map->ops->has_move_tables || abs(offset.x) > 1 || abs(offset.y) > 1)
        return true;
    uint32_t legal =
        wend_moves_from(&view->mover->grid.moves, from, ALL_MOVES, view->mover->rules.size);
    return legal >> compass_toward(offset.x, offset.y) & 1U;
}

int32_t wend_pattern_steps(const wend_view *view, wend_coord coord, wend_way way, wend_arc *arcs) {
    const wend_map *map = view->map;
    const wend_pattern *pattern = &view->mover->pattern;
    const uint32_t own = way == WAY_IN ? view_cell_cost(view, coord) : 0;
    int32_t count = 0;
    for (const wend_leap *leap = pattern->leaps; leap < pattern->leaps + pattern->count; leap++) {
        wend_coord straight =
            way == WAY_OUT ? coord_plus(coord, leap->offset) : coord_minus(coord, leap->offset);
        wend_coord other = lattice_wrap(&map->lattice, straight);
        uint32_t cell_cost = view_cell_cost(view, other);
        if (!cell_cost || leap->length == LENGTH_NEVER ||
            !is_clear(view, way == WAY_OUT ? coord : other, leap))
            continue;
        wend_arc *arc = &arcs[count++];
        *arc = arc_make(other, map->ops->node(map, other), way == WAY_OUT ? cell_cost : own,
                        leap->length, leap->cells);
        if (mover_has_step_rules(view->mover))
            arc_surcharge(arc, wend_step_surcharge(&view->mover->grid.moves,
                                                   way == WAY_OUT ? coord : other, leap->offset));
        arc->kind = leap->kind;
        arc->leap[0] = (int8_t)leap->offset.x;
        arc->leap[1] = (int8_t)leap->offset.y;
        arc->wraps = !coord_equals(straight, other);
        arc->runs = false;
    }
    return count;
}
