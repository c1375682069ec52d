// Units that pass through each other, when they are driven or have limits.
#include "crowd/paths/paths.h"
#include "map/arcs.h"

/// A unit that has to turn by more than the angle with this cosine does so on the spot.
#define SHARP_COSINE 0.7
/// It takes no step that is further from the way that it is driven than the angle with this cosine.
#define LEAST_DRIVE_COSINE 0.45

/// How far a unit can walk before it has to be at rest, up to `most`.
static double distance_to_stop(const wend_crowd *crowd, const wend_unit *unit, double most) {
    const wend_walk *walk = &unit->walk;
    const wend_map *map = crowd->map;
    wend_vec at = unit->kinematics.position;
    wend_vec last = {0};
    double distance = 0;
    for (int32_t point = walk->point + 1; point < walk->kept.path.count && distance < most;
         point++) {
        const wend_vec next = wend_walk_position(walk, unit->core.mover, point);
        const wend_vec way =
            placement_ground(&map->placement, level_way(map, wend_way_round(map, at, next)));
        if (!is_finite_vec(way) ||
            (unit->turn_rate > 0 &&
             vec_dot(way, last) < SHARP_COSINE * vec_length(way) * vec_length(last)))
            return distance;
        distance += vec_length(way);
        last = vec_length(way) > 0 ? way : last;
        at = next;
    }
    const bool goes_on =
        unit->order.type == ORDER_MARCH || unit_is_passing_through(unit) || unit->is_driven;
    if (unit->order.type == ORDER_FLOW && unit_is_travelling(unit))
        return max_double(
            distance,
            (wend_field_cost(unit->core.field, map_place(map, unit->kinematics.coord)) - 0.5) *
                cell_width(map));
    return goes_on ? most
           : unit_is_ranged(unit) && unit_is_travelling(unit)
               ? min_double(distance, fabs(wend_range_left(crowd, unit)))
               : distance - (unit->route.has_path ? min_double(unit->arrival_radius, distance) : 0);
}

/// The mean speed over some time, in which a unit's momentum comes as near to `speed` as it can.
static double change_momentum(wend_unit *unit, double speed, double seconds) {
    const double before = unit->momentum;
    const double most = unit->acceleration * seconds;
    unit->momentum =
        unit->acceleration > 0 ? clamp_double(speed, before - most, before + most) : speed;
    return unit->acceleration > 0 ? (before + unit->momentum) / 2 : speed;
}

/// Returns the cosine of the angle that it has still to turn by.
static double turn_toward(wend_crowd *crowd, wend_unit *unit, wend_vec way, double seconds) {
    const double length = vec_length(way);
    if (!(length > 0 && length < HUGE_VAL))
        return 1;
    unit_turn(
        crowd, unit,
        wend_kinematics_steer(&unit->kinematics, crowd->map, way, unit_turn_in(unit, seconds)));
    const wend_vec2 heading =
        vec2_direction(surface_from_world(&crowd->map->placement, unit->kinematics.heading));
    const wend_vec2 level = vec2_direction(surface_from_world(&crowd->map->placement, way));
    return vec2_is_zero(heading) || vec2_is_zero(level) ? 1 : vec2_dot(heading, level);
}

double wend_paths_accelerate(wend_crowd *crowd, wend_unit *unit, double seconds) {
    const wend_walk *walk = &unit->walk;
    double speed =
        unit->is_driven ? ground_length(crowd->map, unit->drive.velocity) : unit_pace(unit);
    if (walk->done)
        return speed;
    // It brakes for a new order, which waits for that.
    if (unit->ordered && !unit->is_driven && unit->acceleration > 0 &&
        !crowd->ops->is_on_link(unit))
        speed = 0;
    if (unit->turn_rate > 0 && walk->point + 1 < walk->kept.path.count &&
        turn_toward(crowd, unit,
                    level_way(crowd->map, wend_way_round(crowd->map, unit->kinematics.position,
                                                         wend_walk_position(walk, unit->core.mover,
                                                                            walk->point + 1))),
                    seconds) < SHARP_COSINE) {
        unit->momentum = 0;
        return 0;
    }
    if (unit->acceleration > 0) {
        const double left = distance_to_stop(crowd, unit, speed * speed / unit->acceleration);
        speed =
            min_double(speed, sqrt(1.6 * unit->acceleration * max_double(left, 0)) + 0.02 * speed);
    }
    return change_momentum(unit, speed, seconds);
}

/// Moves a unit to a position of its place. Among floors its feet ease toward the ground.
static void put_on_surface(const wend_map *map, wend_unit *unit, wend_vec2 at) {
    const wend_vec before = unit->kinematics.position;
    unit->home = unit->kinematics.coord;
    unit->kinematics.position =
        vec_plus(map_surface(map)->origin(map), surface_to_world(&map->placement, at));
    if (map_has_floors(map))
        wend_keep_to_floor(&unit->kinematics, unit->core.mover, before, FAR);
}

/// Goes straight over a surface, as far as it can. Returns the share of the way that it has gone.
static double slide_by(wend_crowd *crowd, wend_unit *unit, wend_vec2 way) {
    const wend_surface_ops *surface = map_surface(crowd->map);
    const wend_placement *placement = &crowd->map->placement;
    const wend_mover *mover = unit->core.mover;
    wend_kinematics *kinematics = &unit->kinematics;
    const wend_vec origin = surface->origin(crowd->map);
    const wend_vec2 at = surface_from_world(placement, vec_minus(kinematics->position, origin));
    const double length = vec2_length(way);
    // It keeps a quarter of a cell from the wall ahead.
    const double margin = cell_width(crowd->map) / 4;
    if (length == 0)
        return 1;
    if (surface->slide) {
        put_on_surface(crowd->map, unit,
                       surface->slide(mover, &kinematics->coord, at, vec2_plus(at, way, 1)));
        return 1;
    }
    const double open =
        surface->raycast(mover, kinematics->coord, at, vec2_plus(at, way, 1 + margin / length))
            .share *
        (length + margin);
    const double share = clamp_double((open - margin) / length + 1e-9, 0, 1);
    const wend_vec2 end = vec2_plus(at, way, share);
    const wend_coord coord = surface->place_at(mover, kinematics->coord, end);
    if (!view_cell_cost(&mover->view, coord) ||
        (unit->is_knocked_back && surface->raycast(mover, coord, end, at).share < 1))
        return 0;
    kinematics->coord = coord;
    put_on_surface(crowd->map, unit, end);
    return share;
}

static void drive_over_surface(wend_crowd *crowd, wend_unit *unit, double seconds) {
    const wend_vec before = unit->kinematics.position;
    const wend_vec2 velocity = surface_from_world(&crowd->map->placement, unit->drive.velocity);
    double speed = vec2_length(velocity);
    wend_vec2 direction = vec2_direction(velocity);
    if (!unit->is_knocked_back) {
        const double cosine = turn_toward(crowd, unit, unit->drive.velocity, seconds);
        direction =
            vec2_direction(surface_from_world(&crowd->map->placement, unit->kinematics.heading));
        speed = change_momentum(unit, speed * max_double(cosine, 0), seconds) *
                wend_speed_at(unit->core.mover, unit->kinematics.coord);
    }
    const double distance =
        min_double(speed * seconds, min_double(unit->drive.left, 1e6 * cell_width(crowd->map)));
    const wend_vec2 way = vec2_scaled(direction, distance);
    const double rest = 1 - slide_by(crowd, unit, way);
    slide_by(crowd, unit, (wend_vec2){way.x * rest, 0});
    slide_by(crowd, unit, (wend_vec2){0, way.y * rest});
    unit->drive.left -= distance;
    unit->walk.done = true;
    unit->kinematics.velocity =
        seconds > 0 ? vec_scaled(vec_minus(unit->kinematics.position, before), 1 / seconds)
                    : unit->kinematics.velocity;
}

/// Makes the step that is nearest to the way that a unit is driven its whole walk.
static bool take_driven_step(wend_crowd *crowd, wend_unit *unit) {
    const wend_coord from = unit->kinematics.coord;
    double cosine = LEAST_DRIVE_COSINE;
    wend_arc best = {.coord = from};
    wend_arcs arcs;
    wend_arcs_begin(&arcs, &unit->core.mover->view, from, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
        if ((!arc->link || link_table_link(&crowd->map->link_table, arc->link - 1)->is_edge) &&
            wend_drive_allows(crowd, unit, from, arc->coord, arc->wraps, &cosine))
            best = *arc;
    if (map_has_failed(crowd->map))
        return false;
    if (coord_equals(best.coord, from)) {
        unit->drive.left = unit->is_knocked_back ? 0 : unit->drive.left;
        return false;
    }
    unit->drive.left -=
        ground_length(crowd->map, wend_way_round(crowd->map, unit->kinematics.position,
                                                 coord_position(unit->core.mover, best.coord)));
    unit->home = best.coord;
    return wend_walk_begin_at(&unit->walk, &crowd->memory, unit->core.mover,
                              unit->kinematics.position, best.coord, NULL, best.coord);
}

void wend_paths_drive(wend_crowd *crowd, wend_unit *unit, double seconds) {
    const bool is_free_to_slide = map_surface(crowd->map) && !unit->core.mover->pattern.count &&
                                  !unit_is_escaping(unit) && !crowd->ops->is_on_link(unit);
    if (is_free_to_slide) {
        drive_over_surface(crowd, unit, seconds);
        return;
    }
    wend_vec way = {0};
    for (int steps = 0;
         steps < MAX_CELLS_AN_UPDATE && seconds > 0 &&
         (!unit->walk.done || (unit->drive.left > 0 && take_driven_step(crowd, unit)));
         steps++) {
        const double speed = unit->has_limits && !unit->is_knocked_back
                                 ? wend_paths_accelerate(crowd, unit, seconds)
                                 : ground_length(crowd->map, unit->drive.velocity);
        if (!wend_walk_on(&unit->walk, &unit->kinematics, unit->core.mover, speed, 0, &seconds,
                          &way))
            break;
    }
    if (unit->walk.done)
        unit->kinematics.velocity = (wend_vec){0};
    if (unit->walk.point >= 0 && view_cell_cost(&unit->core.mover->view, unit->kinematics.coord))
        unit->cover = NOWHERE;
    if (!unit->is_knocked_back && unit->turn_rate == 0)
        unit_turn(crowd, unit, way);
}
