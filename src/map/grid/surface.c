// A square grid as a surface for discs. The ground's origin is the corner of the first cell.
#include "map/surface.h"

#include "map/mover.h"

static wend_vec2 ground_cell(const wend_map *map) {
    return (wend_vec2){map->placement.cell.x, fabs(map->placement.cell.y)};
}

static wend_vec grid_origin(const wend_map *map) {
    return vec_minus(wend_map_to_world(map, map->lattice.first),
                     surface_to_world(&map->placement, vec2_scaled(ground_cell(map), 0.5)));
}

static wend_vec2 grid_position(const wend_mover *mover, wend_coord coord) {
    const wend_vec2 cell = ground_cell(mover->map);
    return (wend_vec2){(coord.x + 0.5 + 0.5 * mover->body.x) * cell.x,
                       (coord.y + 0.5 + 0.5 * mover->body.y) * cell.y};
}

/// In *place space*, the place (x, y) is the square from (x, y) to (x + 1, y + 1).
static wend_vec2 to_place_space(const wend_mover *mover, wend_vec2 at) {
    const wend_vec2 cell = ground_cell(mover->map);
    return (wend_vec2){at.x / cell.x - 0.5 * mover->body.x, at.y / cell.y - 0.5 * mover->body.y};
}

static wend_coord grid_place_at(const wend_mover *mover, wend_coord near, wend_vec2 at) {
    const wend_coord size = mover->map->lattice.size;
    (void)near;
    at = to_place_space(mover, at);
    return (wend_coord){(int32_t)clamp_double(at.x, 0, size.x - 1),
                        (int32_t)clamp_double(at.y, 0, size.y - 1), 0};
}

/// Whether a mover's walls are those of its places, rather than those of the cells. A large mover
/// may have a thin wall or a ledge under its square, so only its middle can be kept to their rules.
static bool has_place_walls(const wend_mover *mover) {
    return mover->body.x == 0 || moves_have_sides(&mover->grid.moves);
}

typedef enum border_kind { BORDER_OPEN, BORDER_WALL, BORDER_LEDGE } border_kind;

/// What a disc that is in a cell meets at one of the cell's sides.
static border_kind border_of(const wend_mover *mover, wend_coord coord, uint32_t direction) {
    const wend_moves *moves = &mover->grid.moves;
    if (!has_place_walls(mover))
        return wend_grid_single_cell_cost(&mover->view, coord) &&
                       !wend_grid_single_cell_cost(
                           &mover->view, coord_of(coord2_walk(coord2_of(coord), direction, 1)))
                   ? BORDER_WALL
                   : BORDER_OPEN;
    const uint32_t cell = lattice_holds(moves->lattice, coord)
                              ? layout_cell(&moves->layout, coord2_of(coord))
                              : NO_NODE;
    if (cell == NO_NODE || !moves_is_open(moves, cell))
        return BORDER_OPEN;
    if (!(moves->legal[cell] >> direction & 1U))
        return BORDER_WALL;
    return moves->legal[layout_walk(&moves->layout, cell, direction, 1)] >>
                       compass_turn(direction, 4) &
                   1U
               ? BORDER_OPEN
               : BORDER_LEDGE;
}

typedef struct wall_list {
    const wend_mover *mover;
    double margin; ///< As in a wall, in cells.
    wend_wall *walls;
    uint32_t count, capacity;
} wall_list;

/// Lists the walls on one side of a row or a column of cells. Neighbouring pieces are merged, so
/// that a disc that slides along them does not catch on the joints.
static void list_border(wall_list *list, wend_coord first, int32_t count, uint32_t direction) {
    const wend_vec2 cell = ground_cell(list->mover->map);
    const wend_coord along = direction % 4 == 0 ? (wend_coord){1, 0, 0} : (wend_coord){0, 1, 0};
    const wend_vec2 shift = {list->margin + (direction == WEND_EAST),
                             list->margin + (direction == WEND_SOUTH)};
    border_kind before = BORDER_OPEN;
    for (wend_coord coord = first; count-- > 0; coord = coord_plus(coord, along)) {
        const border_kind kind = border_of(list->mover, coord, direction);
        list->count += kind != BORDER_OPEN && kind != before;
        if (kind != BORDER_OPEN && list->count <= list->capacity) {
            wend_wall *wall = &list->walls[list->count - 1];
            if (kind != before)
                *wall =
                    (wend_wall){.a = {(coord.x + shift.x) * cell.x, (coord.y + shift.y) * cell.y},
                                .normal = {-compass_x[direction], -compass_y[direction]},
                                .margin = list->margin * min_double(cell.x, cell.y),
                                .is_ledge = kind == BORDER_LEDGE};
            wall->b = (wend_vec2){(coord.x + shift.x + along.x) * cell.x,
                                  (coord.y + shift.y + along.y) * cell.y};
        }
        before = kind;
    }
}

/// The column or row of a coordinate in cells, from one before the first to one after the last.
static int32_t line_at(double cells, int32_t size) {
    return (int32_t)(clamp_double(cells, -1, size) + 1) - 1;
}

/// Whether every step from a place is legal, and can be taken back.
static bool is_in_the_open(const wend_mover *mover, uint32_t cell) {
    const wend_moves *moves = &mover->grid.moves;
    bool is_open = moves->legal[cell] == ALL_MOVES;
    for (uint32_t d = 0; is_open && moves_may_be_one_way(moves) && d < 8; d++)
        is_open = moves->legal[layout_walk(&moves->layout, cell, d, 1)] >> compass_turn(d, 4) & 1U;
    return is_open;
}

static uint32_t grid_walls(const wend_mover *mover, wend_coord coord, wend_vec2 at, double reach,
                           wend_wall *walls, uint32_t capacity) {
    const wend_moves *moves = &mover->grid.moves;
    const wend_vec2 cell = ground_cell(mover->map);
    const wend_coord size = mover->map->lattice.size;
    if (reach <= (1 + 0.5 * mover->body.x) * min_double(cell.x, cell.y) &&
        is_in_the_open(mover,
                       layout_cell(&moves->layout, coord2_of(grid_place_at(mover, coord, at)))))
        return 0;
    const double margin = has_place_walls(mover) ? 0.5 * mover->body.x : 0;
    at = vec2_plus(at, cell, -margin);
    reach =
        margin > 0 ? max_double(reach - margin * min_double(cell.x, cell.y), cell.x / 2) : reach;
    const wend_coord2 min = {line_at((at.x - reach) / cell.x, size.x),
                             line_at((at.y - reach) / cell.y, size.y)};
    const wend_coord2 max = {line_at((at.x + reach) / cell.x, size.x),
                             line_at((at.y + reach) / cell.y, size.y)};
    const wend_coord2 here = {line_at(at.x / cell.x, size.x), line_at(at.y / cell.y, size.y)};
    wall_list list = {mover, margin, walls, 0, capacity};
    for (int32_t y = min.y; y < max.y; y++)
        list_border(&list, (wend_coord){min.x, y + (y < here.y), 0}, max.x - min.x + 1,
                    y < here.y ? WEND_NORTH : WEND_SOUTH);
    for (int32_t x = min.x; x < max.x; x++)
        list_border(&list, (wend_coord){x + (x < here.x), min.y, 0}, max.y - min.y + 1,
                    x < here.x ? WEND_WEST : WEND_EAST);
    return list.count;
}

/// The share of a ray at which it first leaves the square that it starts in, along one axis.
static double first_crossing(double within, double way) {
    return way > 0 ? (1 - within) / way : way < 0 ? within / -way : 2;
}

static wend_ray_hit grid_raycast(const wend_mover *mover, wend_coord coord, wend_vec2 from,
                                 wend_vec2 to) {
    const wend_moves *moves = &mover->grid.moves;
    from = to_place_space(mover, from);
    const wend_vec2 within = {clamp_double(from.x - coord.x, 0, 1),
                              clamp_double(from.y - coord.y, 0, 1)};
    const wend_vec2 way =
        vec2_minus(to_place_space(mover, to), (wend_vec2){coord.x + within.x, coord.y + within.y});
    const uint32_t directions[2] = {way.x > 0 ? WEND_EAST : WEND_WEST,
                                    way.y > 0 ? WEND_SOUTH : WEND_NORTH};
    const double periods[2] = {way.x != 0 ? 1 / fabs(way.x) : 0, way.y != 0 ? 1 / fabs(way.y) : 0};
    double next[2] = {first_crossing(within.x, way.x), first_crossing(within.y, way.y)};
    uint32_t cell = layout_cell(&moves->layout, coord2_of(coord));
    double share = 0;
    double sum = 0;
    for (;;) {
        const int axis = next[1] < next[0];
        const double end = min_double(next[axis], 1);
        sum += (end - share) * mover_cell_cost(mover, mover->pricing, cell);
        share = end;
        if (share >= 1 || !(moves->legal[cell] >> directions[axis] & 1U))
            return (wend_ray_hit){share, share > 0 ? sum / share / CELL_COST_ONE : 1, 0};
        if (moves->step_rules.apply)
            sum += cost_of_fixed(moves_surcharge(moves, cell, directions[axis])) * CELL_COST_ONE /
                   vec2_length(way);
        cell = layout_walk(&moves->layout, cell, directions[axis], 1);
        next[axis] += periods[axis];
    }
}

/// How many steps that can be taken back lead on from a cell in one direction, up to `most`.
static int32_t count_steps(const wend_moves *moves, uint32_t cell, uint32_t direction,
                           int32_t most) {
    int32_t count = 0;
    for (; count < most && moves->legal[cell] >> direction & 1U; count++) {
        cell = layout_walk(&moves->layout, cell, direction, 1);
        if (!(moves->legal[cell] >> compass_turn(direction, 4) & 1U))
            break;
    }
    return count;
}

static bool grid_chord(const wend_mover *mover, wend_coord coord, wend_vec2 at, wend_vec2 way,
                       double most, wend_chord *chord) {
    const wend_moves *moves = &mover->grid.moves;
    const wend_vec2 size = ground_cell(mover->map);
    coord = grid_place_at(mover, coord, at);
    const uint32_t cell = layout_cell(&moves->layout, coord2_of(coord));
    const double diagonal = vec2_length(size);
    chord->length = most;
    for (uint32_t d = moves_is_open(moves, cell) ? 0 : 4; d < 4; d++) {
        const wend_vec2 step = {compass_x[d] * size.x, compass_y[d] * size.y};
        const double length = d % 2 ? diagonal : d ? size.x : size.y;
        // The corner rule cuts a diagonal short at every crossing, so it has to lie right across.
        if (fabs(vec2_dot(step, way)) > (d % 2 ? 0.4 : 0.8) * length)
            continue;
        const int32_t room = (int32_t)min_double(chord->length / length, 1024);
        const int32_t ahead = count_steps(moves, cell, d, room);
        const int32_t behind = count_steps(moves, cell, d + 4, room - ahead);
        if ((ahead + behind + 1) * length < chord->length) {
            const wend_vec2 middle = grid_position(mover, coord);
            *chord =
                (wend_chord){vec2_plus(middle, step, ahead + 0.5),
                             vec2_plus(middle, step, -behind - 0.5), (ahead + behind + 1) * length};
        }
    }
    return chord->length < most;
}

const wend_surface_ops *wend_grid_surface(const wend_map *map) {
    static const wend_surface_ops ops = {.origin = grid_origin,
                                         .position = grid_position,
                                         .place_at = grid_place_at,
                                         .walls = grid_walls,
                                         .raycast = grid_raycast,
                                         .chord = grid_chord};
    const wend_lattice *lattice = &map->lattice;
    return lattice->tiling == WEND_SQUARES && !lattice->wrap_x && !lattice->wrap_y ? &ops : NULL;
}
