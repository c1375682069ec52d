// What a grid costs a unit that covers more than one cell, or sees it through an overlay.
#include "map/mover.h"

uint32_t wend_grid_cell_milli(const wend_view *view, wend_site site) {
    const wend_grid *grid = &view->map->grid;
    site = lattice_wrap(&view->map->lattice, site);
    if (!lattice_holds(&view->map->lattice, site))
        return 0;
    uint32_t cell = layout_cell(&grid->layout, spot_of(site));
    uint32_t fine = view->mover->fine[grid->terrain[cell]];
    uint32_t extra = grid->extra ? grid->extra[cell] : 0;
    uint32_t solids = grid->covers ? grid->covers[cell].solids : 0;
    if (view->ignored && grid->covers &&
        wend_object_covers(view->ignored, &view->map->lattice, site)) {
        uint64_t others = grid->covers[cell].fine - fine_from_cost(view->ignored->shape.cost);
        extra = (uint32_t)min_ticks(others + grid->covers[cell].own, fine_from_cost(WEND_MAX_COST));
        solids -= view->ignored->shape.solid;
    }
    return fine && !solids ? view_apply(view, site, fine + extra) : 0;
}

/// Whether a thin wall runs through a unit at `site`. It may straddle a ledge.
static bool straddles_wall(const wend_mover *mover, wend_site site) {
    const wend_moves *moves = &mover->grid.moves;
    const wend_block body = mover_body(mover, site);
    FOR_EACH_SITE (cell, body) {
        uint32_t shut = grid_shut_exits(moves->grid, moves->lattice, cell);
        wend_site east = {cell.x + 1, cell.y, 0};
        wend_site south = {cell.x, cell.y + 1, 0};
        if ((east.x <= body.max.x &&
             shut >> WEND_EAST & grid_shut_exits(moves->grid, moves->lattice, east) >> WEND_WEST &
                 1U) ||
            (south.y <= body.max.y &&
             shut >> WEND_SOUTH &
                 grid_shut_exits(moves->grid, moves->lattice, south) >> WEND_NORTH & 1U))
            return true;
    }
    return false;
}

uint32_t wend_grid_body_milli(const wend_view *view, wend_site site) {
    const wend_block body = mover_body(view->mover, site);
    uint32_t dearest = 1;
    FOR_EACH_SITE (cell, body)
        dearest = dearer_milli(dearest, wend_grid_cell_milli(view, cell));
    return dearest && view->map->grid.side_count > 0 && straddles_wall(view->mover, site) ? 0
                                                                                          : dearest;
}

/// Works along a strip of places, and takes the dearest cell of each row of cells only once.
static void price_strip(wend_mover *mover, wend_block strip) {
    const int32_t size = mover->rules.size;
    const int32_t width = strip.max.x - strip.min.x + 1;
    uint32_t rows[WEND_MAX_SIZE][WEND_MAX_SIZE];
    for (int32_t y = strip.min.y; y < strip.max.y + size; y++) {
        uint32_t cells[2 * WEND_MAX_SIZE] = {0};
        for (int32_t i = 0; i < width + size - 1; i++)
            cells[i] = wend_grid_cell_milli(&mover->view, (wend_site){strip.min.x + i, y, 0});
        for (int32_t i = 0; i < width; i++) {
            uint32_t dearest = 1;
            for (int32_t j = i; j < i + size; j++)
                dearest = dearer_milli(dearest, cells[j]);
            rows[i][y % size] = dearest;
            wend_site site = {strip.min.x + i, y - size + 1, 0};
            if (site.y < strip.min.y)
                continue;
            for (int32_t j = 0; j < size; j++)
                dearest = dearer_milli(dearest, rows[i][j]);
            if (dearest && mover->map->grid.side_count > 0 && straddles_wall(mover, site))
                dearest = 0;
            mover->grid.moves.bodies[layout_cell(&mover->map->grid.layout, spot_of(site))] =
                dearest;
        }
    }
}

void wend_grid_price_bodies(wend_mover *mover, wend_block places) {
    for (int32_t x = places.min.x; x <= places.max.x; x += WEND_MAX_SIZE)
        price_strip(mover,
                    (wend_block){{x, places.min.y, 0},
                                 {min_int(x + WEND_MAX_SIZE - 1, places.max.x), places.max.y, 0}});
}
