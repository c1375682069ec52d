// Draws a map's cells: a checkerboard of costs, walls and blocked sides.
#include "draw/pen.h"

#define EXPENSIVE_COLOR 0xA9713AFFU
#define CHEAP_COLOR 0xF5DC64FFU

uint32_t wend_region_color(const wend_mover *mover, wend_coord coord) {
    static const uint32_t colors[] = {0xBFE3C0FF, 0xF9D9A8FF, 0xBBD7F2FF, 0xF3BFC8FF,
                                      0xD9C8EEFF, 0xF2EBA4FF, 0xA9E2DCFF, 0xE3C7AEFF,
                                      0xCFE39AFF, 0xEEBDE6FF, 0xC5C9D6FF};
    const uint64_t region = wend_mover_region(mover, coord);
    return colors[region % (sizeof colors / sizeof *colors)];
}

/// The shade deepens quickly at first, so that a cost of 2 looks different from 1, and 50 from 5.
uint32_t wend_cost_color(double cost) {
    return cost < 1 ? wend_color_mix(FLOOR_COLOR, CHEAP_COLOR, 1.3 - cost)
                    : wend_color_mix(FLOOR_COLOR, EXPENSIVE_COLOR, 1 - 1 / sqrt(cost));
}

void wend_draw_ground(wend_pen *pen, const wend_mover *mover, wend_coord coord,
                      uint32_t cell_cost) {
    const wend_map *map = pen->map;
    const wend_place place = map_place(map, coord);
    const double cost = (double)cell_cost / CELL_COST_ONE;
    const wend_place axial = wend_hex_to_axial(map->lattice.tiling, place);
    // Hexes need three shades so that no two neighbours have the same one.
    const uint32_t shade = map->lattice.tiling == WEND_SQUARES
                               ? 2 * (((uint32_t)place.x + (uint32_t)place.y) % 2)
                               : (uint32_t)((((int64_t)axial.x - axial.y) % 3 + 3) % 3);
    const bool by_region = pen_shows(pen, WEND_SHOW_REGIONS) && view_cell_cost(&mover->view, coord);
    const uint32_t color = by_region ? wend_region_color(mover, coord) : wend_cost_color(cost);
    pen_set_ink(pen, by_region ? WEND_ROLE_REGION : WEND_ROLE_GROUND,
                pen_shows(pen, WEND_SHOW_PLAIN) ? color
                                                : wend_color_mix(color, SHADE_COLOR, 0.022 * shade),
                place, cost);
    wend_pen_fill(pen, 1);
    if (pen_shows(pen, WEND_SHOW_NUMBERS) && cell_cost != CELL_COST_ONE)
        wend_pen_number(pen, wend_pen_position(pen, place), 0.4, 0, "", cost);
}

static void draw_flat_cell(wend_pen *pen, const wend_mover *mover, wend_coord coord) {
    const uint32_t cell_cost = pen->map->ops->single_cell_cost
                                   ? pen->map->ops->single_cell_cost(&mover->view, coord)
                                   : view_cell_cost(&mover->view, coord);
    if (cell_cost) {
        wend_draw_ground(pen, mover, coord, cell_cost);
        return;
    }
    pen_set_ink(pen, WEND_ROLE_WALL, WALL_COLOR, map_place(pen->map, coord), WEND_IMPASSABLE);
    wend_pen_fill(pen, 1);
}

/// A wall is drawn from one of its cells. A ledge has an arrow in the direction in which it can be
/// crossed.
static void draw_sides(wend_pen *pen, wend_coord coord) {
    const wend_map *map = pen->map;
    if (map->grid.sides[layout_cell(&map->grid.layout, coord2_of(coord))] == 0)
        return;
    const wend_place place = map_place(map, coord);
    wend_vec corners[6];
    const int32_t count = wend_pen_corners(pen, place, corners);
    int32_t i = 0;
    for (wend_direction d = 0; d < 8; d++) {
        if (!lattice_has_side(&map->lattice, d))
            continue;
        const wend_vec ends[2] = {corners[(i + count - 1) % count], corners[i]};
        const wend_side side = wend_grid_side(map, place, d);
        const bool inner = lattice_holds(&map->lattice, wend_lattice_walk(&map->lattice, coord, d));
        i++;
        if (!(side & WEND_SIDE_NO_EXIT) || (side == WEND_SIDE_WALL && d >= WEND_SOUTH && inner))
            continue;
        pen_set_ink(pen, WEND_ROLE_SIDE, WALL_COLOR, place, side);
        wend_pen_line(pen, ends[0], ends[1], side == WEND_SIDE_WALL ? 0.16 : 0.07);
        if (side != WEND_SIDE_WALL)
            wend_pen_head(pen, vec_scaled(vec_plus(ends[0], ends[1]), 0.5),
                          wend_pen_position(pen, place), 0.25, 0.25);
    }
}

void wend_draw_cells(wend_pen *pen, const wend_mover *mover) {
    const wend_map *map = pen->map;
    const wend_coord_box cells = pen->cells;
    if (coord_box_is_empty(cells))
        return;
    if (map->ops->has_heights) {
        wend_draw_volume(pen, mover);
        return;
    }
    FOR_EACH_COORD (coord, cells)
        draw_flat_cell(pen, mover, coord);
    if (map->ops->has_move_tables && map->grid.side_count > 0)
        FOR_EACH_COORD (coord, cells)
            draw_sides(pen, coord);
}
