// Draws a volume: its floors, and the faces of its solid cells.
#include "draw/pen.h"

/// Draws the faces of a solid cell that touch open cells. Each is shaded by the direction that it
/// faces.
static void draw_solid(wend_pen *pen, const wend_mover *mover, wend_coord coord) {
    const wend_map *map = pen->map;
    const wend_place place = map_place(map, coord);
    const wend_vec middle = wend_map_to_world(map, place);
    const wend_vec half = vec_scaled(map->placement.cell, 0.5);
    const wend_vec axes[3] = {placement_swap(&map->placement, (wend_vec){half.x, 0, 0}),
                              placement_swap(&map->placement, (wend_vec){0, half.y, 0}),
                              placement_swap(&map->placement, (wend_vec){0, 0, half.z})};
    for (uint32_t face = 0; face < 6; face++) {
        const uint32_t axis = face / 2;
        const int32_t sign = face % 2 ? 1 : -1;
        const wend_coord out = {axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
        if (!volume_single_cell_cost(&mover->view, coord_plus(coord, out)))
            continue;
        const wend_vec center = vec_plus(middle, vec_scaled(axes[axis], sign));
        const wend_vec rising = vec_plus(axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
        const wend_vec falling = vec_minus(axes[(axis + 1) % 3], axes[(axis + 2) % 3]);
        pen_set_ink(pen, WEND_ROLE_WALL, wend_color_mix(WALL_COLOR, FLOOR_COLOR, 0.15 * (axis + 1)),
                    place, WEND_IMPASSABLE);
        wend_pen_polygon(pen,
                         (wend_vec[4]){vec_plus(center, rising), vec_plus(center, falling),
                                       vec_minus(center, rising), vec_minus(center, falling)},
                         4);
    }
}

static void draw_voxel(wend_pen *pen, const wend_mover *mover, wend_coord coord) {
    const wend_view *view = &mover->view;
    const uint32_t cell_cost = volume_single_cell_cost(view, coord);
    const bool is_air = pen->map->ops->read(pen->map, LAYER_TERRAIN, coord) == WEND_FLOOR;
    if (!cell_cost && pen_shows(pen, WEND_SHOW_SOLIDS))
        draw_solid(pen, mover, coord);
    if (cell_cost &&
        (mover->rules.walks ? view_cell_cost(view, coord) != 0
                            : !is_air || !volume_single_cell_cost(view, coord_above(coord, -1))))
        wend_draw_ground(pen, mover, coord, cell_cost);
}

/// Draws layer by layer, and skips each brick that is all air or all solid, including the cells
/// around it.
void wend_draw_volume(wend_pen *pen, const wend_mover *mover) {
    const wend_bricks *terrain = &pen->map->volume[LAYER_TERRAIN];
    const wend_coord_box bricks = volume_bricks_of(pen->cells);
    for (int32_t z = pen->cells.min.z; z <= pen->cells.max.z; z++) {
        const wend_coord_box layer = {{bricks.min.x, bricks.min.y, z / BRICK_SIDE},
                                      {bricks.max.x, bricks.max.y, z / BRICK_SIDE}};
        FOR_EACH_COORD (which, layer) {
            wend_coord_box part = coord_box_overlap(volume_brick(which), pen->cells);
            part.min.z = part.max.z = z;
            const wend_brick *brick = &terrain->table[bricks_node(terrain, part.min) / BRICK_NODES];
            if (!brick->cells && z > 0 &&
                (brick->value == WEND_FLOOR || !mover->passable[brick->value]))
                continue;
            FOR_EACH_COORD (coord, part)
                draw_voxel(pen, mover, coord);
        }
    }
}
