// What the units of a free crowd wish to do, and where they are on the ground.
#ifndef WEND_CROWD_WISH_H
#define WEND_CROWD_WISH_H

#include "crowd/crowd.h"

/// The ranks of a unit that rests, that is going back to its place, and that has an order.
#define RANK_RESTING 0.0
#define RANK_RETURNING 0.25
#define RANK_ORDERED 1.0

/// The velocity that a unit would take if it were alone. On the way it passes its path's points,
/// takes links and arrives. `rests` gets whether it has nowhere to go.
wend_flat wend_wish(wend_crowd *crowd, wend_unit *unit, double speed, double seconds, bool *rests);

/// Has it make for a point of its path.
void wend_wish_for_point(wend_unit *unit, int32_t point);

/// Ends its way, and makes `home` the position that it keeps.
void wend_wish_rest(wend_crowd *crowd, wend_unit *unit, wend_flat home);

static inline wend_flat flat_of_coord(const wend_unit *unit, wend_coord coord) {
    const wend_mover *mover = unit->core.mover;
    const wend_flat cell = flat_cell(mover->map);
    return (wend_flat){(coord.x + 0.5 + 0.5 * mover->body.x) * cell.x,
                       (coord.y + 0.5 + 0.5 * mover->body.y) * cell.y};
}

static inline wend_flat flat_of_point(const wend_unit *unit, int32_t point) {
    return flat_of_coord(unit, walk_coord(&unit->walk, unit->core.mover->map, point));
}

static inline bool is_near_wall(const wend_unit *unit) {
    const wend_moves *moves = &unit->core.mover->grid.moves;
    return moves->legal[layout_cell(&moves->layout, coord2_of(unit->stance.coord))] != ALL_MOVES;
}

static inline wend_vec world_way(const wend_map *map, wend_flat way) {
    return placement_world(&map->placement,
                           (wend_vec){way.x, map->placement.cell.y < 0 ? -way.y : way.y, 0});
}

static inline wend_flat flat_way(const wend_map *map, wend_vec way) {
    way = placement_ground(&map->placement, way);
    return (wend_flat){way.x, map->placement.cell.y < 0 ? -way.y : way.y};
}

/// The world position of the corner of the map's first cell.
static inline wend_vec map_corner(const wend_map *map) {
    return vec_minus(wend_map_to_world(map, map->lattice.first),
                     world_way(map, flat_scaled(flat_cell(map), 0.5)));
}

#endif
