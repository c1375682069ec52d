// The crowd whose units only follow their paths, and pass through each other.
#include "crowd/paths/paths.h"

#include "field/field.h"

static void head_for(wend_crowd *crowd, wend_unit *unit, wend_coord coord) {
    unit->home = coord;
    wend_walk_begin_at(&unit->walk, &crowd->memory, unit->core.mover, unit->kinematics.position,
                       coord, NULL, coord);
}

static wend_status paths_admit(wend_crowd *crowd, wend_unit *unit,
                               const wend_unit_options *options) {
    if (options) {
        head_for(crowd, unit, unit->home);
        unit->walk.done = true;
        unit->momentum = 0;
    }
    return WEND_OK;
}

static bool paths_is_on_link(const wend_unit *unit) {
    return !unit->walk.done && walk_is_on_link(&unit->walk);
}

static wend_coord next_place(const wend_unit *unit) {
    return wend_walk_ahead(&unit->walk, &unit->kinematics, unit->core.mover);
}

/// A unit that leaves a line stays in its cell if a corner or a new cliff lies before the next one.
/// It always finishes its last step.
static wend_coord stopping_place(const wend_unit *unit) {
    const wend_view *view = &unit->core.mover->view;
    const wend_coord here = unit->kinematics.coord;
    const wend_coord next = next_place(unit);
    const bool is_cut_off = walk_is_on_line(&unit->walk) && !coord_equals(next, unit->order.goal) &&
                            view_cell_cost(view, here) &&
                            view->map->ops->line_cost(view, here, next, false) == HUGE_VAL;
    return is_cut_off ? here : next;
}

/// A straight line can be taken up from anywhere in its first cell. A unit that is coming to rest
/// on its goal needs none.
static wend_coord paths_start(const wend_unit *unit) {
    const bool is_in_cell = unit->smooth && !unit->core.mover->pattern.count &&
                            !unit_is_escaping(unit) &&
                            (unit->walk.point < 0 || walk_step(&unit->walk)->is_line);
    const bool is_ending =
        !unit->route.has_path && !unit->walk.done && coord_equals(unit->home, unit->order.goal);
    return is_in_cell && !is_ending ? unit->kinematics.coord : next_place(unit);
}

/// Its feet may be on their way up a step, or the floor may have moved a little.
static bool is_off_its_floor(const wend_unit *unit) {
    const wend_mover *mover = unit->core.mover;
    const wend_map *map = mover->map;
    if (!map_has_floors(map) || unit->is_driven || map->edit_depth > 0 ||
        !view_cell_cost(&mover->view, unit->kinematics.coord))
        return false;
    const wend_vec ground = coord_position(mover, stand_on_floor(mover, unit->kinematics.coord));
    return fabs(placement_swap(&map->placement, vec_minus(ground, unit->kinematics.position)).z) >
           2 * map->lattice.shape.x;
}

static void paths_halt(wend_crowd *crowd, wend_unit *unit) {
    if (unit->activity == WEND_ACTIVITY_ARRIVED) {
        unit->kinematics.velocity = (wend_vec){0};
        unit->momentum = 0;
    }
    // One that has stopped short of a place's middle stays there until it has somewhere to go.
    if (is_off_its_floor(unit) && (unit->walk.done || unit->activity == WEND_ACTIVITY_ARRIVED)) {
        head_for(crowd, unit, stand_on_floor(unit->core.mover, unit->kinematics.coord));
    } else if (unit->walk.done || unit->activity == WEND_ACTIVITY_ARRIVED) {
        unit->home = unit->kinematics.coord;
        unit->walk.done = true;
    } else if (unit->walk.warned && unit->walk.along == 0 && unit_is_travelling(unit)) {
        // It stays at the link, and remembers that the game knows of it.
        unit->walk.done = true;
    } else {
        head_for(crowd, unit, stopping_place(unit));
    }
}

static void paths_set_out(wend_crowd *crowd, wend_unit *unit, wend_id link) {
    wend_walk *walk = &unit->walk;
    const int32_t count = walk->kept.path.count;
    walk->end_offset = wend_route_end_offset(crowd, unit);
    if (count > 1 && !wend_walk_clears_walls(walk, unit->core.mover, count - 2))
        walk->end_offset = (wend_vec){0};
    wend_walk_join(walk, unit->core.mover, link);
}

static double paths_left(const wend_crowd *crowd, const wend_unit *unit) {
    (void)crowd;
    (void)unit;
    return FAR;
}

/// Does a job for each unit, which returns whether it may have asked the map anything. If the map's
/// functions fail, it stops, and begins with the following unit next time.
static inline bool serve_units(wend_crowd *crowd, uint32_t *first, double seconds,
                               bool (*job)(wend_crowd *, wend_unit *, double)) {
    const uint32_t used = crowd->units.used;
    const uint32_t start = min_uint(*first, used);
    for (uint32_t i = start; i < start + used; i++) {
        const uint32_t slot = i < used ? i : i - used;
        if (pool_holds(&crowd->units, slot) && job(crowd, crowd_unit(crowd, slot), seconds) &&
            map_has_failed(crowd->map)) {
            *first = slot + 1;
            return false;
        }
    }
    *first = 0;
    return true;
}

/// Sends a unit that a wall has covered, or that has lost its floor, to the nearest open place.
static void leave_new_wall(wend_crowd *crowd, wend_unit *unit) {
    wend_kinematics *kinematics = &unit->kinematics;
    wend_coord exit;
    const bool has_exit =
        wend_find_exit(&(wend_escape){unit->core.mover, kinematics->coord, kinematics->position,
                                      unit->cover, NULL, crowd, unit},
                       &exit);
    if (map_has_failed(crowd->map))
        return;
    wend_route_drop(unit);
    unit->walk.done = true;
    kinematics->velocity = (wend_vec){0};
    if (has_exit) {
        kinematics->coord = exit;
        head_for(crowd, unit, exit);
        unit_report(crowd, unit, WEND_EVENT_ESCAPED);
        if (unit->activity == WEND_ACTIVITY_ARRIVED)
            wend_unit_return(crowd, unit);
    }
    wend_route_cancel(crowd, unit);
    wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
}

static void paths_notice(wend_crowd *crowd, wend_unit *unit, const wend_edit_zone *zone) {
    const wend_coord_box here = coord_box_of(map_coord_to_log(crowd->map, unit->kinematics.coord));
    if (!paths_is_on_link(unit) &&
        (unit_is_escaping(unit) || !coord_box_is_empty(wend_edit_zone_within(zone, here))))
        unit->is_unchecked = crowd->paths.has_unchecked = true;
}

static bool check_place(wend_crowd *crowd, wend_unit *unit, double seconds) {
    const wend_mover *mover = unit->core.mover;
    const wend_coord here = unit->kinematics.coord;
    (void)seconds;
    if (!unit->is_unchecked)
        return false;
    const wend_coord_box cover = unit->cover;
    if (wend_is_buried(&crowd->edits, mover, here, &unit->cover)) {
        leave_new_wall(crowd, unit);
    } else {
        // It may still be on its way out of an earlier wall.
        unit->cover = unit->walk.point < 0 && !unit->walk.done ? cover : unit->cover;
        if (!unit->route.has_path &&
            (unit->walk.done ? is_off_its_floor(unit)
                             : !view_cell_cost(&mover->view, walk_coord(&unit->walk, crowd->map,
                                                                        unit->walk.point + 1))) &&
            !map_has_failed(crowd->map))
            head_for(crowd, unit, stand_on_floor(mover, here));
    }
    unit->is_unchecked = map_has_failed(crowd->map);
    unit->cover = unit->is_unchecked ? cover : unit->cover;
    return true;
}

static void paths_check_places(wend_crowd *crowd) {
    wend_paths *paths = &crowd->paths;
    if (paths->has_unchecked)
        paths->has_unchecked = !serve_units(crowd, &paths->first_to_check, 0, check_place);
}

static bool paths_is_in_range(const wend_crowd *crowd, const wend_unit *unit,
                              const wend_unit *quarry, bool slack) {
    const wend_vec way =
        wend_way_round(crowd->map, unit->kinematics.position, quarry->kinematics.position);
    (void)slack;
    return unit->arrival_radius > 0 && !unit_is_escaping(unit) &&
           ground_length(crowd->map, way) <= unit->arrival_radius &&
           is_on_floor_with(unit->core.mover, unit->kinematics.coord, quarry);
}

/// Takes the field's next step as a path. Returns whether there is one.
static bool take_flow_step(wend_crowd *crowd, wend_unit *unit) {
    wend_place next;
    wend_coord coord;
    wend_step step;
    const wend_status status = wend_field_next(
        unit->core.field, map_place(crowd->map, unit->kinematics.coord), &next, &step);
    if (status == WEND_FOUND && unit->activity != WEND_ACTIVITY_ARRIVED)
        wend_unit_arrive(crowd, unit, (wend_pack_place){0});
    if (status == WEND_UNREACHABLE)
        wend_unit_report_no_path(crowd, unit);
    if (status != WEND_OK)
        return false;
    wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_WALKING);
    unit->announced = false;
    map_locate(crowd->map, next, &coord);
    const bool room =
        wend_walk_begin_at(&unit->walk, &crowd->memory, unit->core.mover, unit->kinematics.position,
                           unit->kinematics.coord, &step, coord);
    crowd->short_of_memory |= !room;
    return room;
}

static void finish_walk(wend_crowd *crowd, wend_unit *unit) {
    const wend_vec offset =
        unit->route.has_path ? wend_route_end_offset(crowd, unit) : (wend_vec){0};
    const wend_status status = unit->walk.kept.path.status;
    if (unit_path_ends_order(unit) && unit->arrival_radius == 0 &&
        !vec_equals(offset, unit->walk.end_offset)) {
        head_for(crowd, unit, unit->order.goal);
        unit->walk.end_offset = offset;
        unit->walk.kept.path.status = status;
        unit->route.valid_from = 0;
    } else if (unit_path_ends_order(unit) &&
               !(unit_is_ranged(unit) && unit->order.type == ORDER_CHASE &&
                 status != WEND_PARTIAL && !wend_unit_is_in_range(crowd, unit, NULL))) {
        wend_unit_arrive(crowd, unit, unit_path_end(unit, 0));
    } else if (unit->route.has_path) {
        wend_route_halt(crowd, unit);
        wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
        unit->activity = unit->route.is_fresh_order && unit_is_travelling(unit)
                             ? WEND_ACTIVITY_WAITING
                             : unit->activity;
        if (!unit_is_travelling(unit))
            wend_route_cancel(crowd, unit);
    }
}

static void move_unit(wend_crowd *crowd, wend_unit *unit, double seconds) {
    // A chaser's range is a straight distance to where its quarry is now.
    const double radius =
        unit_path_ends_order(unit) && unit->order.type == ORDER_GO ? unit->arrival_radius : 0;
    const double speed =
        unit->has_limits ? wend_paths_accelerate(crowd, unit, seconds) : unit_pace(unit);
    wend_vec way = {0};
    if (speed == 0)
        unit->kinematics.velocity = (wend_vec){0};
    for (;;) {
        const bool was_on_link = walk_step(&unit->walk) && walk_step(&unit->walk)->is_link;
        const wend_events event = wend_walk_on(&unit->walk, &unit->kinematics, unit->core.mover,
                                               speed, radius, &seconds, &way);
        if (was_on_link && event & (WEND_EVENT_WAYPOINT | WEND_EVENT_ARRIVED) &&
            wend_has_lost_landing(unit->core.mover, unit->kinematics.coord, &unit->cover)) {
            leave_new_wall(crowd, unit);
            return;
        }
        if (event == WEND_EVENT_WAYPOINT && unit->route.serial > 0)
            unit_report(crowd, unit, event);
        else if (event == WEND_EVENT_LINK)
            unit_report_link(crowd, unit, walk_step(&unit->walk));
        else if (event == WEND_EVENT_ARRIVED)
            finish_walk(crowd, unit);
        if (event != WEND_EVENT_WAYPOINT && !(unit->walk.done && unit->order.type == ORDER_FLOW &&
                                              !unit->ordered && take_flow_step(crowd, unit)))
            break;
    }
    if (unit->walk.point >= 0 && view_cell_cost(&unit->core.mover->view, unit->kinematics.coord))
        unit->cover = NOWHERE;
    if ((!unit->has_limits || unit->turn_rate == 0) && !unit_is_facing(unit))
        unit_turn(crowd, unit, way);
}

/// How long a unit may walk before it could come to an edit that its path has not been checked for,
/// or into the range of its quarry.
static double safe_seconds(const wend_crowd *crowd, const wend_unit *unit, double seconds) {
    const wend_map *map = crowd->map;
    const wend_unit *quarry = crowd_find(crowd, unit->order.quarry);
    const double speed = unit->core.speed * wend_speed_at(unit->core.mover, unit->kinematics.coord);
    if (((quarry && unit->arrival_radius > 0) || unit_is_ranged(unit)) &&
        (!map_has_links(map) || map_has_floors(map))) {
        const double gap = !quarry || unit_is_ranged(unit)
                               ? wend_range_left(crowd, unit)
                               : ground_length(map, wend_way_round(map, unit->kinematics.position,
                                                                   quarry->kinematics.position)) -
                                     unit->arrival_radius * (1 - 1e-9);
        seconds = gap > 0 ? fmin(seconds, gap / speed + unit_cell_time(unit) / 16) : seconds;
    }
    if (coord_box_is_empty(unit->route.doubt))
        return seconds;
    const wend_coord here = unit->kinematics.coord;
    const wend_coord gap = coord_minus(coord_box_clamp(unit->route.doubt, here), here);
    const int32_t cells = max_int(abs(gap.x), max_int(abs(gap.y), abs(gap.z))) - 1;
    const bool is_plain = map_has_cells(map) && !map_has_links(map) && !map->lattice.wrap_x &&
                          !map->lattice.wrap_y && !unit->core.mover->pattern.count;
    return is_plain && cells * cell_width(map) > 4 * speed * seconds ? seconds : 0;
}

static bool take_turn(wend_crowd *crowd, wend_unit *unit, double seconds) {
    const bool is_held = unit_is_held(unit) || unit->is_unchecked;
    if (unit->is_driven && !is_held) {
        wend_paths_drive(crowd, unit, seconds);
        return true;
    }
    if (unit->has_limits && (is_held || (unit->walk.done && IS_ZEROED(unit->kinematics.velocity))))
        unit->momentum = 0;
    if (unit->walk.done && unit->order.type != ORDER_FLOW) {
        unit->kinematics.velocity = (wend_vec){0};
        return false;
    }
    const bool is_careful = !unit->is_unchecked && (unit->order.quarry || unit_is_ranged(unit) ||
                                                    !coord_box_is_empty(unit->route.doubt));
    const double allowed = is_careful ? safe_seconds(crowd, unit, seconds) : seconds;
    crowd->stats.waiting += allowed == 0 && seconds > 0 && unit->route.need == NEED_NOTHING;
    if (is_held || (allowed == 0 && seconds > 0))
        unit->kinematics.velocity = (wend_vec){0};
    else
        move_unit(crowd, unit, allowed);
    return true;
}

static void paths_move(wend_crowd *crowd, double seconds) {
    serve_units(crowd, &crowd->paths.first_to_move, seconds, take_turn);
}

static bool paths_can_stop(const wend_crowd *crowd, const wend_unit *unit) {
    (void)crowd;
    if (unit->is_knocked_back)
        return unit->walk.done;
    return unit->acceleration == 0 || unit->momentum <= 0.25 * unit->core.speed ||
           unit->order.type == ORDER_CHASE;
}

static void paths_code_work(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    (void)crowd;
    if (unit)
        wend_code_double(codec, &unit->momentum, 0, FAR);
}

const wend_crowd_ops wend_paths_ops = {.admit = paths_admit,
                                       .can_stop = paths_can_stop,
                                       .code_work = paths_code_work,
                                       .is_on_link = paths_is_on_link,
                                       .start = paths_start,
                                       .halt = paths_halt,
                                       .set_out = paths_set_out,
                                       .left = paths_left,
                                       .notice = paths_notice,
                                       .check_places = paths_check_places,
                                       .is_in_range = paths_is_in_range,
                                       .move = paths_move};
