// The cost of a grid's places for a unit that covers more than one cell, or that sees the grid
// through an overlay.
#include "map/mover.h"

uint32_t wend_grid_single_cell_cost(const wend_view *view, wend_coord coord) {
    const wend_grid *grid = &view->map->grid;
    coord = lattice_wrap(&view->map->lattice, coord);
    if (!lattice_holds(&view->map->lattice, coord))
        return 0;
    uint32_t cell = layout_cell(&grid->layout, coord2_of(coord));
    uint32_t raw_cost = view->mover->raw_cost[grid->terrain[cell]];
    uint32_t extra = grid->extra ? grid->extra[cell] : 0;
    uint32_t solids = grid->covers ? grid->covers[cell].solids : 0;
    if (view->ignored && grid->covers &&
        wend_object_covers(view->ignored, &view->map->lattice, coord)) {
        uint64_t others = grid->covers[cell].raw_cost - raw_cost_of(view->ignored->shape.cost);
        extra = (uint32_t)min_u64(others + grid->covers[cell].own, raw_cost_of(WEND_MAX_COST));
        solids -= view->ignored->shape.solid;
    }
    return raw_cost && !solids ? view_apply(view, coord, raw_cost + extra) : 0;
}

/// Whether a thin wall runs through a unit at `coord`. It may straddle a ledge.
static bool straddles_wall(const wend_mover *mover, wend_coord coord) {
    const wend_moves *moves = &mover->grid.moves;
    const wend_coord_box body = mover_body(mover, coord);
    FOR_EACH_COORD (cell, body) {
        if ((cell.x < body.max.x &&
             grid_has_thin_wall(moves->grid, moves->lattice, cell, WEND_EAST)) ||
            (cell.y < body.max.y &&
             grid_has_thin_wall(moves->grid, moves->lattice, cell, WEND_SOUTH)))
            return true;
    }
    return false;
}

uint32_t wend_grid_body_cost(const wend_view *view, wend_coord coord) {
    const wend_coord_box body = mover_body(view->mover, coord);
    uint32_t highest_cost = 1;
    FOR_EACH_COORD (cell, body)
        highest_cost = worse_cell_cost(highest_cost, wend_grid_single_cell_cost(view, cell));
    return highest_cost && view->map->grid.side_count > 0 && straddles_wall(view->mover, coord)
               ? 0
               : highest_cost;
}

/// Works along a strip of places, and takes the most expensive cell of each row of cells only once.
static void price_strip(wend_mover *mover, wend_coord_box strip) {
    const int32_t size = mover->rules.size;
    const int32_t width = strip.max.x - strip.min.x + 1;
    uint32_t rows[WEND_MAX_SIZE][WEND_MAX_SIZE];
    for (int32_t y = strip.min.y; y < strip.max.y + size; y++) {
        uint32_t cells[2 * WEND_MAX_SIZE] = {0};
        for (int32_t i = 0; i < width + size - 1; i++)
            cells[i] =
                wend_grid_single_cell_cost(&mover->view, (wend_coord){strip.min.x + i, y, 0});
        for (int32_t i = 0; i < width; i++) {
            uint32_t highest_cost = 1;
            for (int32_t j = i; j < i + size; j++)
                highest_cost = worse_cell_cost(highest_cost, cells[j]);
            rows[i][y % size] = highest_cost;
            wend_coord coord = {strip.min.x + i, y - size + 1, 0};
            if (coord.y < strip.min.y)
                continue;
            for (int32_t j = 0; j < size; j++)
                highest_cost = worse_cell_cost(highest_cost, rows[i][j]);
            if (highest_cost && mover->map->grid.side_count > 0 && straddles_wall(mover, coord))
                highest_cost = 0;
            mover->grid.moves.bodies[layout_cell(&mover->map->grid.layout, coord2_of(coord))] =
                highest_cost;
        }
    }
}

void wend_grid_price_bodies(wend_mover *mover, wend_coord_box places) {
    for (int32_t x = places.min.x; x <= places.max.x; x += WEND_MAX_SIZE)
        price_strip(mover, (wend_coord_box){
                               {x, places.min.y, 0},
                               {min_int(x + WEND_MAX_SIZE - 1, places.max.x), places.max.y, 0}});
}
