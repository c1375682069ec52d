// Copies a field's costs and directions into a caller's arrays.
#include "field/field.h"

static wend_status locate_field_box(const wend_field *field, wend_box box, wend_coord_box *area) {
    const wend_map *map = field->kernel.map;
    return map_has_cells(map) ? wend_map_locate_box(map, box, area, NULL) : WEND_ERROR_UNSUPPORTED;
}

/// The costs of `count` cells of a grid's row.
WEND_INLINE void copy_row_costs(const wend_field *field, wend_indexing indexing, uint32_t node,
                                int32_t count, double *costs) {
    const wend_cost_cursor cursor = field->kernel.run.costs->cursor;
    const wend_fixed_cost limit = field->limit;
    for (int32_t i = 0; i < count; i++) {
        const wend_fixed_cost cost = node_costs_get(&cursor, indexing, node + (uint32_t)i);
        costs[i] = cost <= limit ? cost_of_fixed(cost) : WEND_IMPASSABLE;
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
    for (wend_coord row = area.min; row.y <= area.max.y; row.y++, costs += width) {
        if (kernel->run.costs->indexing == INDEX_DENSE)
            copy_row_costs(field, INDEX_DENSE, kernel_node(kernel, row), width, costs);
        else
            copy_row_costs(field, INDEX_PAGED, kernel_node(kernel, row), width, costs);
    }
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
    FOR_EACH_COORD (coord, area)
        *directions++ = direction_at(field, &view, coord);
    return WEND_OK;
}
