// A leg is cut into pieces that each lie in one cell, and is walked a piece at a time.
#include "crowd/follow/walk.h"

#include "map/surface.h"
#include "search/path/route.h"

typedef struct walk_stage {
    wend_vec from, way;
    double length; ///< For a link, that of the walk that takes as long.
    int32_t cells; ///< How many steps next door it spans, or 0 if it hops.
    bool is_leap;
    double hurdle;
} walk_stage;

int32_t wend_leg_cells(const wend_mover *mover, const wend_path *path, int32_t leg) {
    const wend_map *map = mover->map;
    const wend_step *step = &path->steps[leg];
    if (leg + 1 >= path->count || !(map_has_cells(map) || map->ops->is_continuous) ||
        step->is_link || step->wraps || step->escapes || mover->pattern.count ||
        (mover->rules.walks && !step->is_line && step->rise &&
         step->direction8 != WEND_NO_DIRECTION))
        return 0;
    wend_coord from;
    wend_coord to;
    map_locate(map, path->points[leg], &from);
    map_locate(map, path->points[leg + 1], &to);
    if (map->ops->is_continuous)
        return (int32_t)ceil(vec_length(level_heading(map, from, to)) /
                             max_double(mover_cell(mover), PLACES_A_SPAN * map->lattice.shape.x));
    if (map->lattice.tiling == WEND_SQUARES)
        return max_int(abs(to.x - from.x), max_int(abs(to.y - from.y), abs(to.z - from.z)));
    const wend_coord halves = wend_lattice_offset(&map->lattice, from, to, false);
    return max_int(abs(tiling_has_rows(map->lattice.tiling) ? halves.y : halves.x),
                   (abs(halves.x) + abs(halves.y)) / 2);
}

wend_vec wend_walk_position(const wend_walk *walk, const wend_mover *mover, int32_t point) {
    const wend_vec middle = wend_mover_to_world(mover, walk->kept.points[point]);
    return point + 1 == walk->kept.path.count ? vec_plus(middle, walk->end_offset) : middle;
}

/// Among floors, a path's ends and those of its links may have been given above the ground.
static wend_vec standing_position(const wend_walk *walk, const wend_mover *mover, int32_t point) {
    return map_has_floors(mover->map)
               ? coord_position(mover, stand_on_floor(mover, walk_coord(walk, mover->map, point)))
               : wend_walk_position(walk, mover, point);
}

/// Whether a leg goes over a floor, and takes its height from that.
static bool is_on_floor(const wend_map *map, const walk_stage *l) {
    return l->cells > 0 && map_has_floors(map);
}

static walk_stage leg_at(const wend_walk *walk, const wend_mover *mover, int32_t point) {
    const wend_map *map = mover->map;
    const wend_step *step =
        point >= 0 ? &walk->kept.steps[point] : &compass_steps[WEND_NO_DIRECTION];
    wend_vec to = wend_walk_position(walk, mover, point + 1);
    if (point < 0 && walk->entry > 0)
        to = vec_plus(to,
                      vec_scaled(vec_minus(wend_walk_position(walk, mover, 1), to), walk->entry));
    walk_stage l = {.from = point >= 0 ? wend_mover_to_world(mover, walk->kept.points[point])
                                       : walk->from};
    l.way = point < 0 || step->wraps ? wend_way_round(map, l.from, to) : vec_minus(to, l.from);
    // A node may have no position, or be gone.
    if (!is_finite_vec(l.way))
        return (walk_stage){0};
    if (point >= 0 || walk->entry == 1)
        l.cells = wend_leg_cells(mover, &walk->kept.path, max_int(point, 0));
    if (map_has_floors(map) && l.cells == 0) {
        l.from = point >= 0 ? standing_position(walk, mover, point) : l.from;
        l.way = vec_minus(
            standing_position(walk, mover, point + 1 + (point < 0 && walk->entry == 1)), l.from);
        l.is_leap = step->is_link && is_leap(map, step->kind);
        l.hurdle = l.is_leap ? link_hurdle(map, step->id) : 0;
    }
    l.length = step->is_link ? step->cost * cell_width(map)
                             : ground_length(map, l.cells > 0 ? level_way(map, l.way) : l.way);
    return l;
}

bool wend_walk_begin(wend_walk *walk, wend_memory *memory, const wend_path *path,
                     wend_vec position) {
    wend_kept_path *kept = &walk->kept;
    const bool room = RESERVE(memory, kept->points, kept->point_capacity, (uint32_t)path->count) &&
                      RESERVE(memory, kept->steps, kept->step_capacity, (uint32_t)path->count);
    kept->path.points = kept->points;
    kept->path.steps = kept->steps;
    if (!room)
        return false;
    wend_kept_path_set(kept, memory, path);
    *walk = (wend_walk){.kept = *kept, .point = -1, .from = position};
    return true;
}

bool wend_walk_begin_at(wend_walk *walk, wend_memory *memory, const wend_mover *mover,
                        wend_vec position, wend_coord coord, const wend_step *step,
                        wend_coord next) {
    const wend_place points[2] = {map_place(mover->map, coord),
                                  map_place(mover->map, step ? next : coord)};
    const wend_step steps[2] = {step ? *step : compass_steps[WEND_NO_DIRECTION],
                                compass_steps[WEND_NO_DIRECTION]};
    const wend_path path = {.status = WEND_FOUND,
                            .count = step ? 2 : 1,
                            .points = points,
                            .steps = steps,
                            .revision = mover->map->log.revision,
                            .goal = points[1]};
    return wend_walk_begin(walk, memory, &path, position);
}

/// Follows a leg over a surface to where it is walked to, from a position at or beside its start.
static wend_ray_hit cast_leg(const wend_walk *walk, const wend_mover *mover, int32_t leg,
                             wend_vec from) {
    const wend_map *map = mover->map;
    const wend_surface_ops *surface = map_surface(map);
    if (!surface)
        return (wend_ray_hit){0};
    const wend_vec origin = surface->origin(map);
    const wend_vec to = wend_walk_position(walk, mover, leg + 1);
    return surface->raycast(mover, walk_coord(walk, map, leg),
                            surface_from_world(&map->placement, vec_minus(from, origin)),
                            surface_from_world(&map->placement, vec_minus(to, origin)));
}

bool wend_walk_clears_walls(const wend_walk *walk, const wend_mover *mover, int32_t leg) {
    const bool starts_aside = leg == 0 && walk->entry == 1;
    const bool ends_aside =
        leg + 2 == walk->kept.path.count && !vec_equals(walk->end_offset, (wend_vec){0});
    return !(starts_aside || ends_aside) || !walk->kept.steps[leg].is_line ||
           cast_leg(walk, mover, leg,
                    starts_aside ? walk->from : wend_walk_position(walk, mover, leg))
                   .share == 1;
}

/// Whether a unit can go from where it is straight to the end of a first leg, at no higher cost.
static bool sees_second_point(const wend_walk *walk, const wend_mover *mover) {
    const wend_map *map = mover->map;
    if (mover->body.x > 0)
        return false;
    const wend_ray_hit hit = cast_leg(walk, mover, 0, walk->from);
    const wend_vec way =
        wend_map_heading(map, walk_coord(walk, map, 0), walk_coord(walk, map, 1), false);
    return hit.share == 1 && hit.rate * vec_length(way) <= 1.02 * walk->kept.steps[0].cost;
}

/// From within the first cell of a line, going to the cell's middle would be a detour. The unit
/// goes to the line's end if it can, and else to where the line leaves the cell.
static void enter_line(wend_walk *walk, const wend_mover *mover, const walk_stage *l) {
    const wend_map *map = mover->map;
    const wend_vec off =
        vec_minus(wend_map_cell_space(map, walk->from), wend_map_cell_space(map, l->from));
    // A unit's place is updated in eighths of a cell.
    if (l->cells == 0 || fmax(fabs(off.x), fabs(off.y)) > 0.625 ||
        (map_has_floors(map) ? !is_level_with(mover, plane_round((wend_vec2){off.z, 0}).x, 0)
                             : fabs(off.z) > 0.625))
        return;
    const double passed = vec_dot(vec_minus(walk->from, l->from), l->way) / vec_dot(l->way, l->way);
    walk->entry = map->ops->is_continuous || sees_second_point(walk, mover)
                      ? 1
                      : fmin(fmax(0.5 / l->cells, passed), 1);
}

/// The share of a leap that a body has gone, if it is on its way.
static double share_of_leap(const wend_map *map, const walk_stage *l, wend_vec gone) {
    const wend_vec way = placement_swap(&map->placement, l->way);
    gone = placement_swap(&map->placement, gone);
    const double top = max_double(way.z, 0) + l->hurdle;
    const double across = vec2_length((wend_vec2){gone.x, gone.y});
    return (across > 1e-6 ? 2 * top - gone.z + across : gone.z) /
           (2 * top - way.z + vec2_length((wend_vec2){way.x, way.y}));
}

/// From the start of a leg to where a unit is at a share of it, and its velocity for a whole leg in
/// a second.
static wend_leap_point point_of_leg(const wend_map *map, const walk_stage *l, double share) {
    if (!l->is_leap)
        return (wend_leap_point){vec_scaled(l->way, share), l->way};
    const wend_leap_point point =
        wend_leap_at(placement_swap(&map->placement, l->way), l->hurdle, share);
    return (wend_leap_point){placement_swap(&map->placement, point.offset),
                             placement_swap(&map->placement, point.velocity)};
}

void wend_walk_join(wend_walk *walk, const wend_mover *mover, wend_id link) {
    const wend_step *step = &walk->kept.steps[0];
    if (walk->kept.path.count < 2 || (step->is_link && step->id != link))
        return;
    const walk_stage l = leg_at(walk, mover, 0);
    const wend_vec gone = step->wraps ? wend_way_round(mover->map, l.from, walk->from)
                                      : vec_minus(walk->from, l.from);
    const double along =
        l.is_leap ? share_of_leap(mover->map, &l, gone) : vec_length(gone) / vec_length(l.way);
    if (along < 1 && vec_length(vec_minus(gone, point_of_leg(mover->map, &l, along).offset)) <=
                         1e-6 * cell_width(mover->map)) {
        walk->point = 0;
        walk->along = along;
        walk->warned = step->is_link;
    } else if (step->is_line) {
        enter_line(walk, mover, &l);
    }
}

/// The share of the leg at which only `radius` of the path is left; above 1 if that is on a later
/// leg.
static double stopping_share(const wend_walk *walk, const wend_mover *mover, const walk_stage *l,
                             double radius) {
    const bool is_link = walk->point >= 0 && walk->kept.steps[walk->point].is_link;
    for (int32_t point = walk->kept.path.count - 2; point > walk->point && radius > 0; point--)
        radius = walk->kept.steps[point].is_link ? 0
                                                 : radius - leg_at(walk, mover, point).length *
                                                                (point == 0 ? 1 - walk->entry : 1);
    return radius > 0 && !is_link && l->length > 0 ? fmax(1 - radius / l->length, walk->along) : 2;
}

/// Whether it is on a walker's line, which is straight only as seen from above.
static bool follows_ground(const wend_walk *walk, const wend_mover *mover) {
    return mover->rules.walks && walk_is_on_line(walk);
}

/// The place at a share of a leg that goes over a floor. Where that floor has gone, it is on the
/// straight line.
static wend_coord place_on_leg(const wend_kinematics *kinematics, const wend_mover *mover,
                               const walk_stage *l, double share) {
    wend_coord straight = kinematics->coord;
    wend_coord_under(mover, vec_plus(l->from, vec_scaled(l->way, share)), &straight);
    const wend_coord found =
        follow_floor(mover, kinematics->coord, map_surface(mover->map)->position(mover, straight));
    straight.z = view_cell_cost(&mover->view, found) ? found.z : straight.z;
    return straight;
}

/// A unit's velocity, with the rate at which it has risen since it was at `first`. Heights are
/// rounded, so one short piece says little about that.
static wend_vec with_mean_climb(const wend_map *map, const wend_kinematics *kinematics,
                                wend_vec first, double seconds) {
    const double rise = placement_swap(&map->placement, vec_minus(kinematics->position, first)).z;
    return vec_plus(
        level_way(map, kinematics->velocity),
        world_rise(map, seconds > 0 && fabs(rise) > map->lattice.shape.x ? rise / seconds : 0));
}

/// Whether a unit that has walked a leg as far as `stop` comes to rest, or to a link.
static bool rests_after_leg(const wend_walk *walk, double stop) {
    const int32_t next = max_int(walk->point, 0) + 1;
    return stop < 1 || next + 1 >= walk->kept.path.count || walk->kept.steps[next].is_link;
}

/// The place that it is in at a share of the leg.
static wend_coord coord_along(const wend_walk *walk, const wend_kinematics *kinematics,
                              const wend_mover *mover, const walk_stage *l, double share) {
    wend_coord coord;
    if (is_on_floor(mover->map, l))
        return place_on_leg(kinematics, mover, l, share);
    if (l->cells > 0 &&
        wend_coord_under(mover, vec_plus(l->from, vec_scaled(l->way, share)), &coord)) {
        const bool follows = follows_ground(walk, mover);
        coord.z = follows ? kinematics->coord.z : coord.z;
        if (follows ? wend_walker_find_ground(&mover->view, &coord)
                    : view_cell_cost(&mover->view, coord) != 0)
            return coord;
    }
    if (l->cells > 0 || (walk->point < 0 && share < 0.5))
        return kinematics->coord;
    return walk_coord(walk, mover->map, walk->point + (share >= 0.5));
}

/// Walks on along a leg, to the share `stop` at most. Returns whether it got there.
static bool walk_leg(wend_walk *walk, wend_kinematics *kinematics, const wend_mover *mover,
                     const walk_stage *l, double speed, double stop, double *seconds) {
    const wend_step *step = walk_step(walk);
    // A run changes cell halfway through each step. A line does so anywhere, so its pieces are
    // finer.
    const double pieces = l->cells > 0 ? l->cells * (!step || step->is_line ? 8.0 : 2.0) : 2;
    const wend_vec first = kinematics->position;
    const double given = *seconds;
    while (walk->along < stop && l->length > 0) {
        if (!(*seconds > 0 && speed > 0))
            return false;
        const double piece = floor(walk->along * pieces + 1e-9);
        const double end = fmin((piece + 1) / pieces, stop);
        const wend_coord coord = coord_along(walk, kinematics, mover, l, (piece + 0.5) / pieces);
        const double rate =
            speed * (step && step->is_link ? 1 : wend_speed_at(mover, coord)) / l->length;
        if (map_has_failed(mover->map))
            return false;
        kinematics->coord = coord;
        const double needed = (end - walk->along) / rate;
        // Rounding must not leave it a hair short of a point for another update.
        const bool gets_there = needed <= *seconds * (1 + 1e-9);
        walk->along = gets_there ? end : walk->along + *seconds * rate;
        *seconds = gets_there ? fmax(*seconds - needed, 0) : 0;
        const wend_leap_point point = point_of_leg(mover->map, l, walk->along);
        const wend_vec before = kinematics->position;
        kinematics->velocity = vec_scaled(point.velocity, rate);
        kinematics->position = wend_wrap_position(mover->map, vec_plus(l->from, point.offset));
        if (is_on_floor(mover->map, l)) {
            kinematics->coord = place_on_leg(kinematics, mover, l, walk->along);
            wend_keep_to_floor(kinematics, mover, before,
                               rests_after_leg(walk, stop) ? (stop - walk->along) * l->length
                                                           : FAR);
            kinematics->velocity = with_mean_climb(mover->map, kinematics, first, given - *seconds);
        } else if (l->cells > 0 && mover->map->ops->is_continuous) {
            wend_coord_under(mover, kinematics->position, &kinematics->coord);
        }
        if (follows_ground(walk, mover)) {
            const wend_placement *at = &mover->map->placement;
            wend_vec position = placement_swap(at, kinematics->position);
            position.z = placement_swap(at, coord_position(mover, kinematics->coord)).z;
            kinematics->position = placement_swap(at, position);
        }
    }
    return true;
}

wend_events wend_walk_on(wend_walk *walk, wend_kinematics *kinematics, const wend_mover *mover,
                         double speed, double arrival_radius, double *seconds, wend_vec *way) {
    while (!walk->done && walk->point + 1 < walk->kept.path.count) {
        if (walk->point >= 0 && walk->kept.steps[walk->point].is_link && !walk->warned) {
            walk->warned = true;
            kinematics->velocity = (wend_vec){0};
            *seconds = 0;
            return WEND_EVENT_LINK;
        }
        const walk_stage l = leg_at(walk, mover, walk->point);
        const double stop = stopping_share(walk, mover, &l, arrival_radius);
        const double before = walk->along;
        const bool got_there = walk_leg(walk, kinematics, mover, &l, speed, fmin(stop, 1), seconds);
        if (walk->along > before &&
            (walk->point >= 0 || walk->entry == 1 || l.length > mover_cell(mover) / 4))
            *way = level_way(mover->map, l.way);
        if (!got_there)
            return 0;
        if (stop <= 1)
            break;
        walk->point++;
        walk->along = walk->point == 0 ? walk->entry : 0;
        walk->warned = false;
        if (walk->along > 0)
            continue;
        kinematics->coord = stand_on_floor(mover, walk_coord(walk, mover->map, walk->point));
        // Its feet may still be on their way up or down a step.
        const wend_vec position = standing_position(walk, mover, walk->point);
        const bool is_easing = is_on_floor(mover->map, &l) &&
                               walk->point + 1 < walk->kept.path.count && !walk_step(walk)->is_link;
        kinematics->position =
            is_finite_vec(position) && !is_easing ? position : kinematics->position;
        if (walk->point > 0 && walk->point + 1 < walk->kept.path.count)
            return WEND_EVENT_WAYPOINT;
    }
    kinematics->velocity = (wend_vec){0};
    const bool arrives = !walk->done && walk->kept.path.count > 0;
    walk->done = true;
    return arrives ? WEND_EVENT_ARRIVED : 0;
}

wend_coord wend_walk_ahead(const wend_walk *walk, const wend_kinematics *kinematics,
                           const wend_mover *mover) {
    if (walk->done || walk->point + 1 >= walk->kept.path.count ||
        (walk->along == 0 && walk->point >= 0))
        return kinematics->coord;
    const walk_stage l = leg_at(walk, mover, walk->point);
    if (l.cells > 0 && mover->map->ops->is_continuous)
        return kinematics->coord;
    wend_coord coord = walk_coord(walk, mover->map, walk->point + 1);
    if (l.cells > 0)
        coord =
            coord_along(walk, kinematics, mover, &l, ceil(walk->along * l.cells - 1e-9) / l.cells);
    return view_cell_cost(&mover->view, coord) && !map_has_failed(mover->map) ? coord
                                                                              : kinematics->coord;
}
