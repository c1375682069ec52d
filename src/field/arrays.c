// Copies a field's costs and directions into a caller's arrays.
#include "field/field.h"

static wend_status locate_field_box(const wend_field *field, wend_box box, wend_coord_box *area) {
    const wend_map *map = field->kernel.map;
    return map_has_cells(map) ? wend_map_locate_box(map, box, area, NULL) : WEND_ERROR_UNSUPPORTED;
}

static inline double double_with_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/// Gives cost_of_fixed() for each stored word, or WEND_IMPASSABLE past the limit. It has no branch,
/// comparison or conversion, as the baseline vector instructions lack those for 64-bit integers.
static void convert_costs(const uint64_t *restrict words, uint64_t base, wend_fixed_cost limit,
                          uint32_t count, double *restrict costs) {
    const uint64_t two_to_52 = 0x4330000000000000, two_to_84 = 0x4530000000000000;
    const uint64_t impassable = 0x47EFFFFFE0000000;
    for (uint32_t i = 0; i < count; i++) {
        const wend_fixed_cost cost = words[i] - base;
        const uint64_t is_held = ((cost | (limit - cost)) >> 63) - 1;
        const double high = double_with_bits(two_to_84 | cost >> 32) - (0x1p84 + 0x1p52);
        const double value =
            (high + double_with_bits(two_to_52 | (cost & UINT32_MAX))) / FIXED_COST_ONE;
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        costs[i] = double_with_bits(((bits ^ impassable) & is_held) ^ impassable);
    }
}

/// The costs of `count` cells of a grid's row.
static void copy_row_costs(const wend_field *field, uint32_t node, uint32_t count, double *costs) {
    const wend_node_costs *table = field->kernel.run.costs;
    for (uint32_t run; count > 0; node += run, costs += run, count -= run) {
        run = table->indexing == INDEX_DENSE ? count : COST_PAGE - node % COST_PAGE;
        run = min_uint(run, count);
        convert_costs(node_costs_word(&table->cursor, table->indexing, node), table->cursor.base,
                      field->limit, run, costs);
    }
}

wend_status wend_field_copy_costs(const wend_field *field, wend_box box, double *costs) {
    const wend_kernel *kernel = &field->kernel;
    wend_coord_box area;
    const wend_status status = locate_field_box(field, box, &area);
    if (status != WEND_OK)
        return status;
    if (!field_is_filled(field) || !kernel->map->ops->has_move_tables ||
        (field->kind == FIELD_RANGE && view_has_marks(&kernel->spec.view))) {
        FOR_EACH_COORD (coord, area)
            *costs++ = wend_field_cost(field, map_place(kernel->map, coord));
        return WEND_OK;
    }
    const int32_t width = coord_box_sides(area).x;
    for (wend_coord row = area.min; row.y <= area.max.y; row.y++, costs += width)
        copy_row_costs(field, kernel_node(kernel, row), (uint32_t)width, costs);
    return WEND_OK;
}

/// As wend_kernel_step_downhill() with no heading, for a square whose steps are all in the table of
/// moves.
static wend_direction downhill_on_squares(const wend_field *field, uint32_t cell,
                                          wend_fixed_cost g) {
    const wend_mover *mover = field->mover;
    const wend_moves *moves = &mover->grid.moves;
    wend_direction best = WEND_NO_DIRECTION;
    wend_fixed_cost longest = 0;
    for (uint32_t legal = moves->legal[cell] & moves->allowed; legal; legal &= legal - 1) {
        const uint32_t d = lowest_bit(legal);
        const uint32_t next = layout_walk(&moves->layout, cell, d, 1);
        const wend_fixed_cost step = (wend_fixed_cost)mover_cell_cost(mover, mover->pricing, next) *
                                         mover->grid.length[d % 2] +
                                     moves_surcharge(moves, cell, d);
        const bool is_better =
            (step > longest) & (step <= g) & (kernel_cost(&field->kernel, next) <= g - step);
        best = is_better ? (wend_direction)d : best;
        longest = is_better ? step : longest;
    }
    return best;
}

static wend_direction direction_at(const wend_field *field, const wend_view *view,
                                   wend_coord coord) {
    const wend_map *map = view->map;
    const uint32_t node = kernel_node(&field->kernel, coord);
    const wend_fixed_cost g = field_fixed_cost(field, node);
    if (g >= NOT_REACHED)
        return WEND_NO_DIRECTION;
    if (!view->overlay && mover_moves_on_squares(view->mover) &&
        !grid_has_link_end(&map->grid, node) && !lattice_on_seam(&map->lattice, coord) &&
        !coord_set_holds(&field->sources, coord))
        return downhill_on_squares(field, node, g);
    wend_arc arc;
    return wend_field_step_from(field, view, coord, &(wend_vec){0}, &arc) == WEND_OK && !arc.link
               ? wend_leg_of(map, coord, arc.coord, &arc).step.direction8
               : WEND_NO_DIRECTION;
}

/// As downhill_on_squares(), for `count` cells of a row on plain ground with a dense table. Of the
/// steps that lead downhill, a diagonal is the longest.
static void copy_plain_row_directions(const wend_field *field, uint32_t node, uint32_t count,
                                      wend_direction *restrict directions) {
    const wend_grid_mover *grid = &field->mover->grid;
    const uint64_t base = field->kernel.run.costs->cursor.base;
    const uint64_t *words = field->kernel.run.costs->cursor.words + node;
    const uint8_t *legal = grid->moves.legal + node;
    const ptrdiff_t stride = grid->moves.layout.stride;
    const wend_fixed_cost straight = (wend_fixed_cost)field->mover->cheapest * grid->length[0];
    const wend_fixed_cost diagonal = (wend_fixed_cost)field->mover->cheapest * grid->length[1];
    const uint32_t longest = diagonal > straight ? ALL_MOVES & ~(uint32_t)STRAIGHT_MOVES : 0;
    for (uint32_t i = 0; i < count; i++, words++) {
        const wend_fixed_cost g = *words - base;
        if (WEND_RARELY(g < diagonal || g > field->limit)) {
            directions[i] =
                g > field->limit ? WEND_NO_DIRECTION : downhill_on_squares(field, node + i, g);
            continue;
        }
        const wend_fixed_cost beside = g - straight, across = g - diagonal;
        uint32_t down = words[-stride - 1] - base <= across;
        down = 2 * down + (words[-1] - base <= beside);
        down = 2 * down + (words[stride - 1] - base <= across);
        down = 2 * down + (words[stride] - base <= beside);
        down = 2 * down + (words[stride + 1] - base <= across);
        down = 2 * down + (words[1] - base <= beside);
        down = 2 * down + (words[1 - stride] - base <= across);
        down = 2 * down + (words[-stride] - base <= beside);
        down &= legal[i] & grid->moves.allowed;
        directions[i] = (wend_direction)lowest_bit(down & longest ? down & longest
                                                                  : down | 1U << WEND_NO_DIRECTION);
    }
}

/// Fills in a grid with no link, seam or blocked side by rows, and then corrects the goals.
static void copy_plain_directions(const wend_field *field, const wend_view *view,
                                  wend_coord_box area, wend_direction *directions) {
    const bool is_uniform =
        mover_is_on_plain_ground(view->mover) && field->kernel.run.costs->indexing == INDEX_DENSE;
    const uint32_t width = (uint32_t)coord_box_sides(area).x;
    wend_direction *row_directions = directions;
    for (wend_coord row = area.min; row.y <= area.max.y; row.y++, row_directions += width) {
        const uint32_t node = kernel_node(&field->kernel, row);
        if (is_uniform)
            copy_plain_row_directions(field, node, width, row_directions);
        for (uint32_t i = 0; !is_uniform && i < width; i++) {
            const wend_fixed_cost g = field_fixed_cost(field, node + i);
            row_directions[i] =
                g < NOT_REACHED ? downhill_on_squares(field, node + i, g) : WEND_NO_DIRECTION;
        }
    }
    for (uint32_t i = 0; i < coord_set_count(&field->sources); i++) {
        const wend_coord goal = field->sources.coords[i];
        if (coord_box_holds(area, goal))
            directions[(size_t)(goal.y - area.min.y) * width + (size_t)(goal.x - area.min.x)] =
                direction_at(field, view, goal);
    }
}

wend_status wend_field_copy_directions(const wend_field *field, wend_box box,
                                       wend_direction *directions) {
    wend_coord_box area;
    const wend_status status =
        field->kind == FIELD_RANGE ? WEND_ERROR_UNSUPPORTED : locate_field_box(field, box, &area);
    if (status != WEND_OK || field->kernel.map->edit_depth > 0)
        return status != WEND_OK ? status : WEND_ERROR_STATE;
    if (!field_is_filled(field)) {
        memset(directions, WEND_NO_DIRECTION, (size_t)coord_box_cells(area));
        return WEND_OK;
    }
    const wend_view view = field_view(field);
    if (!view.overlay && mover_moves_on_squares(view.mover) && view.mover->grid.moves.plain) {
        copy_plain_directions(field, &view, area, directions);
        return WEND_OK;
    }
    FOR_EACH_COORD (coord, area)
        *directions++ = direction_at(field, &view, coord);
    return WEND_OK;
}
