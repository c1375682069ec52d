// Orders that end at a distance from their goal. That is the gap between two bodies, each of which
// is a box with rounded corners: a disc has no box, and a unit on square tiles no radius.
#include "crowd/crowd.h"
#include "search/query/goal.h"

/// A disc touches its goal when the gap is this many of its radii. It has to go again only when
/// the gap is TOUCH_SLACK wider.
#define TOUCH_RADII 0.2
#define TOUCH_SLACK 0.4
/// A position can be this many cells from the middle of its cell.
#define HALF_DIAGONAL 0.7072
/// On a continuous map, rounding may leave a unit this many places further from its goal.
#define ROUNDING_PLACES 8
/// Among floors, a gap is as seen from above while the rise is less than this share of a body.
#define BESIDE_SHARE 0.75

static bool has_square_cells(const wend_map *map) {
    return map_has_cells(map) && map->lattice.tiling == WEND_SQUARES;
}

static wend_shape_at cells_at(const wend_map *map, wend_vec position, int32_t size) {
    const double half = map_has_lattice(map) && !map->ops->is_continuous ? 0.5 * size : 0;
    return has_square_cells(map)
               ? (wend_shape_at){.position = position, .half_cells = half}
               : (wend_shape_at){.position = position, .radius = half * cell_width(map)};
}

wend_shape_at wend_unit_shape(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_rules *rules = &unit->core.mover->rules;
    if (crowd->options.mode == WEND_CROWD_FREE || crowd->map->ops->is_continuous)
        return (wend_shape_at){.position = unit->kinematics.position,
                               .radius = crowd->options.mode == WEND_CROWD_FREE ? unit->radius
                                                                                : rules->radius,
                               .level = BESIDE_SHARE * rules->body_height};
    return cells_at(crowd->map, unit->kinematics.position, unit->core.mover->body.x + 1);
}

wend_shape_at wend_goal_shape(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_unit *quarry = crowd_find(crowd, unit->order.quarry);
    if (quarry)
        return wend_unit_shape(crowd, quarry);
    const wend_vec middle = wend_map_to_world(crowd->map, map_place(crowd->map, unit->order.goal));
    return unit->terms.is_position
               ? (wend_shape_at){.position = vec_plus(middle, unit->terms.offset)}
               : cells_at(crowd->map, middle, 1);
}

double wend_shape_gap(const wend_map *map, wend_shape_at a, wend_shape_at b) {
    const wend_vec cell = map->placement.cell;
    const wend_vec way =
        placement_ground(&map->placement, wend_way_round(map, a.position, b.position));
    const double half = a.half_cells + b.half_cells;
    const wend_vec apart = {max_double(fabs(way.x) - half * cell.x, 0),
                            max_double(fabs(way.y) - half * fabs(cell.y), 0),
                            (map->ops->is_flat && map_has_lattice(map)) ||
                                    fabs(way.z) < max_double(a.level, b.level)
                                ? 0
                                : max_double(fabs(way.z) - half * cell.z, 0)};
    return vec_length(apart) - a.radius - b.radius;
}

double wend_range_of(const wend_crowd *crowd, const wend_unit *unit) {
    return max_double(unit->terms.range, crowd->options.mode == WEND_CROWD_FREE
                                             ? TOUCH_RADII * unit->radius
                                         : crowd->map->ops->is_continuous
                                             ? ROUNDING_PLACES * crowd->map->lattice.shape.x
                                             : 1e-6 * cell_width(crowd->map));
}

double wend_range_left(const wend_crowd *crowd, const wend_unit *unit) {
    return wend_shape_gap(crowd->map, wend_unit_shape(crowd, unit), wend_goal_shape(crowd, unit)) -
           wend_range_of(crowd, unit);
}

bool wend_range_has_sight(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                          wend_coord goal) {
    const wend_map *map = crowd->map;
    const bool touches = unit->terms.range == 0;
    const wend_mover *eyes = touches ? unit->core.mover : unit->terms.sight;
    // A goal that it has to touch may be a point on a wall.
    if (map->ops->is_continuous)
        return !eyes || (touches && !unit->order.quarry) ||
               map_surface(map)->sees(eyes, coord, goal);
    // Discs that touch across a corner are on either side of no wall.
    return !eyes || (touches && map->grid.side_count == 0) ||
           (map_holds(map, goal) &&
            map->ops->sees(&eyes->view,
                           wend_goal_nearest_cell(&unit->core.mover->view, coord, goal), goal));
}

bool wend_range_holds_at(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                         wend_vec position, bool slack) {
    const wend_map *map = crowd->map;
    const wend_mover *mover = unit->core.mover;
    const wend_unit *quarry = crowd_find(crowd, unit->order.quarry);
    const bool is_disc = crowd->options.mode == WEND_CROWD_FREE;
    const bool touches = unit->terms.range == 0;
    wend_shape_at own = wend_unit_shape(crowd, unit);
    own.position = position;
    const double most = wend_range_of(crowd, unit) +
                        (slack && is_disc ? (touches ? TOUCH_SLACK : 0.05) * unit->radius : 0);
    if ((!touches || has_square_cells(map) || map->ops->is_continuous) &&
        !(wend_shape_gap(map, own, wend_goal_shape(crowd, unit)) <= most))
        return false;
    const wend_coord goal =
        quarry ? wend_goal_nearest_cell(&quarry->core.mover->view, quarry->kinematics.coord, coord)
               : unit->order.goal;
    if (!map_holds(map, goal) || !map_holds(map, coord))
        return false;
    const wend_coord near = wend_goal_nearest_cell(&mover->view, coord, goal);
    if (touches && !is_disc && !map->ops->is_continuous)
        return coord_equals(near, goal) ||
               wend_goal_is_served(&mover->view, &(wend_query){.next_to = true}, coord, goal);
    // A route ends in sight of a large quarry's middle, so that counts too.
    return wend_range_has_sight(crowd, unit, coord, goal) ||
           (quarry && wend_range_has_sight(crowd, unit, coord, unit->order.goal));
}

double wend_range_in_cells(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_map *map = crowd->map;
    const wend_unit *quarry = crowd_find(crowd, unit->order.quarry);
    const wend_shape_at own = wend_unit_shape(crowd, unit);
    const wend_shape_at goal = wend_goal_shape(crowd, unit);
    if (!map_has_lattice(map))
        return unit->terms.range;
    // Such a map's queries know nothing of sight, so a unit heads for its goal until it has that.
    if (map->ops->is_continuous)
        return unit->terms.range > 0 && !unit->terms.sight
                   ? fmax(unit->terms.range + 0.9 * own.radius + goal.radius -
                              ROUNDING_PLACES * map->lattice.shape.x,
                          0)
                   : 0;
    const double cell = fmax(cell_width(map), fabs(map->placement.cell.y));
    const int32_t off_middle =
        unit->core.mover->body.x + (quarry ? quarry->core.mover->body.x % 2 : 0) +
        (quarry ? crowd->options.mode != WEND_CROWD_TILES : unit->terms.is_position);
    const double cells = (unit->terms.range + own.radius + goal.radius) / cell + own.half_cells +
                         goal.half_cells - HALF_DIAGONAL * off_middle;
    return unit->terms.range > 0 && cells >= 1 ? fmin(cells, 1e9) : 0;
}
