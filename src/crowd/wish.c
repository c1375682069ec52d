// What each unit of a free crowd wishes to do: follow its path or a flow, or keep its place.
#include "crowd/wish.h"

#include "map/raycast.h"

static void leave_link(wend_unit *unit) {
    unit->free.link_left = 0;
    unit->walk.warned = false;
}

void wend_wish_for_point(wend_unit *unit, int32_t point) {
    unit->walk.point = point - 1;
    unit->free.detours = false;
    leave_link(unit);
    unit->free.target = flat_of_point(unit, point);
    unit->free.beyond = 0;
    for (int32_t i = point; i + 1 < unit->walk.kept.path.count; i++)
        unit->free.beyond +=
            unit->walk.kept.steps[i].is_link
                ? 0
                : flat_length(flat_minus(flat_of_point(unit, i + 1), flat_of_point(unit, i)));
}

static double cost_to_point(const wend_crowd *crowd, const wend_unit *unit, wend_coord from,
                            int32_t point) {
    const wend_view view = wend_view_make(unit->core.mover, &crowd->fixtures);
    return wend_line_price(&view, from, walk_coord(&unit->walk, crowd->map, point), false);
}

/// Looks for the cell next door that is nearest to a point of the path, of those that see it.
static bool find_way_round(const wend_crowd *crowd, wend_unit *unit, int32_t point) {
    // Going back for a better view could go on for ever.
    const bool stalled =
        crowd->now - unit->least_time > 4 * cell_width(crowd->map) / unit->core.speed;
    const double left =
        flat_length(flat_minus(unit->free.target, flat_of_coord(unit, unit->stance.coord)));
    double least = HUGE_VAL;
    for (uint32_t legal = wend_grid_legal(&unit->core.mover->view, unit->stance.coord); legal;
         legal &= legal - 1) {
        const wend_coord next =
            coord_of(coord2_walk(coord2_of(unit->stance.coord), lowest_bit(legal), 1));
        if (stalled &&
            flat_length(flat_minus(unit->free.target, flat_of_coord(unit, next))) >= left)
            continue;
        const double cost = cost_to_point(crowd, unit, next, point);
        unit->free.via = cost < least ? flat_of_coord(unit, next) : unit->free.via;
        least = fmin(cost, least);
    }
    return least != HUGE_VAL;
}

/// Skips a point that the unit has been pushed past. If it has lost sight of the next, it steps
/// round what is in the way, or else looks for a new path.
static void look_ahead(wend_crowd *crowd, wend_unit *unit) {
    const wend_walk *walk = &unit->walk;
    const int32_t next = walk->point + 1;
    const double cells =
        flat_length(flat_minus(unit->free.target, unit->free.at)) / cell_width(crowd->map);
    // A long line takes long to check, and a small push changes little about it.
    unit->free.look_time =
        crowd->now + (0.5 + cells / 16) * cell_width(crowd->map) / unit->core.speed;
    unit->free.detours = false;
    const double through = cost_to_point(crowd, unit, unit->stance.coord, next);
    const bool may_skip = next + 1 < walk->kept.path.count && walk->kept.steps[next].is_line;
    const double direct =
        may_skip ? cost_to_point(crowd, unit, unit->stance.coord, next + 1) : HUGE_VAL;
    if (direct != HUGE_VAL && direct <= through + walk->kept.steps[next].cost) {
        unit_report(crowd, unit, WEND_EVENT_WAYPOINT);
        wend_wish_for_point(unit, next + 1);
    } else if (through == HUGE_VAL) {
        unit->free.detours = find_way_round(crowd, unit, next);
        if (!unit->free.detours &&
            crowd->now - unit->least_time > cell_width(crowd->map) / unit->core.speed &&
            !overlay_at(&crowd->fixtures, unit->stance.coord).marks)
            wend_crowd_replan(crowd, unit);
    }
}

static bool is_vacant(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord) {
    const wend_flat at = flat_of_coord(unit, coord);
    FOR_EACH_UNIT (other, crowd) {
        if (other != unit &&
            flat_length(flat_minus(other->free.at, at)) < unit->radius + other->radius)
            return false;
    }
    return true;
}

/// A link's far end, or if a unit is in the way there, a vacant place next door.
static wend_coord landing_near(const wend_crowd *crowd, const wend_unit *unit, wend_coord far_end) {
    const wend_moves *moves = &unit->core.mover->grid.moves;
    if (is_vacant(crowd, unit, far_end))
        return far_end;
    for (uint32_t legal =
             moves->legal[layout_cell(&moves->layout, coord2_of(far_end))] & moves->allowed;
         legal; legal &= legal - 1) {
        const wend_coord coord = coord_of(coord2_walk(coord2_of(far_end), lowest_bit(legal), 1));
        if (is_vacant(crowd, unit, coord))
            return coord;
    }
    return far_end;
}

/// Returns whether it is still at the link's near end.
static bool take_link(wend_crowd *crowd, wend_unit *unit, const wend_step *step, wend_coord far_end,
                      double seconds) {
    wend_free_unit *f = &unit->free;
    if (!unit->walk.warned) {
        unit->walk.warned = true;
        unit_report_link(crowd, unit, step);
        f->link_left = step->cost * cell_width(crowd->map) / unit->core.speed + 1e-9;
        f->look_time = crowd->free.update_end; // The link's time begins with the next update.
    }
    f->link_left -= crowd->now >= f->look_time ? seconds : 0;
    if (f->link_left > 0)
        return true;
    leave_link(unit);
    unit_enter(crowd, unit, landing_near(crowd, unit, far_end));
    f->at = flat_of_coord(unit, unit->stance.coord);
    return false;
}

static double flow_left(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord) {
    const double cost = wend_field_cost(unit->core.field, map_place(crowd->map, coord));
    return cost == WEND_IMPASSABLE ? HUGE_VAL : cost * cell_width(crowd->map);
}

/// One that has settled sets out again when the flow has changed where it did so.
static void heed_flow(wend_crowd *crowd, wend_unit *unit) {
    if (unit->errand != ERRAND_FLOW || unit->activity != WEND_ACTIVITY_ARRIVED ||
        flow_left(crowd, unit, unit->start) == unit->free.beyond)
        return;
    unit->activity = WEND_ACTIVITY_WALKING;
    unit->least_left = FAR;
    crowd->fixtures_moved |= unit->immovable;
}

void wend_wish_rest(wend_crowd *crowd, wend_unit *unit, wend_flat home) {
    unit->walk.done = true;
    unit->free.home = home;
    if (unit->errand == ERRAND_FLOW) {
        unit->start = unit->stance.coord;
        unit->free.beyond = flow_left(crowd, unit, unit->start);
    }
    if (unit_is_under_way(unit) && !unit->wants_path && !unit->ordered)
        unit_arrive(crowd, unit);
}

/// However large a unit is, by default it arrives within its goal's cell.
static double near_enough(const wend_unit *unit) {
    const wend_flat cell = flat_cell(unit->core.mover->map);
    return fmax(unit->arrival_radius, fmin(unit->radius / 4, 0.4 * fmin(cell.x, cell.y)));
}

static wend_flat wish_on_path(wend_crowd *crowd, wend_unit *unit, double speed, double seconds) {
    wend_free_unit *f = &unit->free;
    const wend_walk *walk = &unit->walk;
    if (crowd->now >= f->look_time && f->link_left == 0)
        look_ahead(crowd, unit);
    wend_flat way = flat_minus(f->target, f->at);
    double distance = flat_length(way);
    const int32_t next = walk->point + 1;
    if (next + 1 == walk->kept.path.count && distance <= near_enough(unit)) {
        wend_wish_rest(crowd, unit, unit->arrival_radius > 0 ? f->at : f->target);
    } else if (next + 1 < walk->kept.path.count && distance <= cell_width(crowd->map) / 2) {
        const wend_step *step = &walk->kept.steps[next];
        if (step->is_link &&
            take_link(crowd, unit, step, walk_coord(walk, crowd->map, next + 1), seconds))
            return (wend_flat){0};
        if (next > 0 && !step->is_link)
            unit_report(crowd, unit, WEND_EVENT_WAYPOINT);
        wend_wish_for_point(unit, next + 1);
        way = flat_minus(f->target, f->at);
        distance = flat_length(way);
    }
    wend_crowd_track(crowd, unit, distance + f->beyond);
    // What it can see is judged from the middle of its cell, so among walls it keeps to the line
    // from there.
    const wend_flat middle = flat_of_coord(unit, unit->stance.coord);
    if (f->detours)
        way = flat_minus(f->via, f->at);
    else if (distance > 2 * cell_width(crowd->map) && is_near_wall(unit))
        way = flat_minus(
            flat_plus(middle, flat_minus(f->target, middle), cell_width(crowd->map) / distance),
            f->at);
    distance = flat_length(way);
    return walk->done || distance == 0 ? (wend_flat){0}
                                       : flat_scaled(way, fmin(speed / distance, 1 / seconds));
}

static wend_flat wish_in_flow(wend_crowd *crowd, wend_unit *unit, double speed, double seconds) {
    const wend_field *field = unit->core.field;
    const wend_place place = map_place(crowd->map, unit->stance.coord);
    wend_vec direction;
    const wend_status status = wend_field_direction(
        field, vec_plus(map_corner(crowd->map), world_way(crowd->map, unit->free.at)), &direction);
    if (status == WEND_FOUND)
        wend_wish_rest(crowd, unit, unit->free.at);
    if (status == WEND_UNREACHABLE && unit->activity != WEND_ACTIVITY_NO_PATH) {
        unit->activity = WEND_ACTIVITY_NO_PATH;
        unit_report(crowd, unit, WEND_EVENT_NO_PATH);
    }
    if (status != WEND_OK) {
        leave_link(unit);
        return (wend_flat){0};
    }
    wend_place next;
    wend_step step;
    wend_coord far_end;
    const bool hemmed = is_near_wall(unit);
    const bool steps = (hemmed || crowd->map->link_table.links.count) &&
                       wend_field_next(field, place, &next, &step) == WEND_OK &&
                       map_locate(crowd->map, next, &far_end);
    if (steps && step.is_link) {
        take_link(crowd, unit, &step, far_end, seconds);
        return (wend_flat){0};
    }
    leave_link(unit);
    unit->activity =
        unit->activity == WEND_ACTIVITY_NO_PATH ? WEND_ACTIVITY_WALKING : unit->activity;
    unit->free.beyond = flow_left(crowd, unit, unit->stance.coord);
    unit->free.rank =
        RANK_ORDERED + 0.25 / (1 + unit->free.beyond) + 1e-9 * crowd_slot(crowd, unit);
    wend_crowd_track(crowd, unit, unit->free.beyond);
    // The field's direction is for a point. A disc that took it could lodge against a corner.
    const wend_flat way = steps && hemmed ? flat_minus(flat_of_coord(unit, far_end), unit->free.at)
                                          : flat_way(crowd->map, direction);
    return flat_scaled(way, speed / fmax(flat_length(way), 1e-9 * unit->radius));
}

/// A unit that has been pushed from its place goes back, unless that comes to nothing for a while.
static wend_flat wish_at_rest(wend_crowd *crowd, wend_unit *unit, double speed, double seconds) {
    wend_free_unit *f = &unit->free;
    const wend_flat way = flat_minus(f->home, f->at);
    const double distance = flat_length(way);
    leave_link(unit);
    if (f->escaping && distance > 0)
        return flat_scaled(way, fmin(speed / distance, 1 / seconds));
    if (distance <= unit->radius / 4 || distance < unit->least_left - unit->radius / 8 ||
        f->borrowed > RANK_ORDERED) {
        unit->least_left = distance <= unit->radius / 4 ? FAR : distance;
        unit->least_time = crowd->now;
    }
    const bool lost = crowd->now - unit->least_time > 16 * unit->radius / speed;
    // One that had a goal of its own finds a path back to it.
    unit->ordered |= lost && f->group == 1 && unit->errand == ERRAND_GO &&
                     unit->activity == WEND_ACTIVITY_ARRIVED &&
                     !coord_equals(unit->stance.coord, unit->goal);
    if (f->group > 1 || lost)
        f->home = f->at;
    return distance <= unit->radius / 4 || f->group > 1
               ? (wend_flat){0}
               : flat_scaled(way, fmin(speed / distance, 1 / seconds));
}

wend_flat wend_wish(wend_crowd *crowd, wend_unit *unit, double speed, double seconds, bool *rests) {
    wend_free_unit *f = &unit->free;
    heed_flow(crowd, unit);
    const bool flows = unit->errand == ERRAND_FLOW && unit->activity != WEND_ACTIVITY_ARRIVED;
    wend_flat wish = {0};
    // It kept to its old path only while there was hope of a better one.
    if (unit->activity == WEND_ACTIVITY_NO_PATH && !unit->walk.done) {
        unit->walk.done = true;
        f->home = f->escaping ? f->home : f->at;
    }
    if (!unit->held && !f->escaping && (flows || !unit->walk.done))
        wish = flows ? wish_in_flow(crowd, unit, speed, seconds)
                     : wish_on_path(crowd, unit, speed, seconds);
    else if (!unit->held)
        wish = wish_at_rest(crowd, unit, speed, seconds);
    *rests = !f->escaping && unit->walk.done && !flows;
    return wish;
}
