// The way that each disc would go if it were alone, and its rank: along its path or its flow, out
// of a wall, or nowhere.
#include "crowd/crowd.h"

// Lengths are in the disc's radii, and times in the time that it takes to go that far.

/// It is at its destination if it is this near, or NEAR_ENOUGH if others keep it from there.
#define EXACTLY 0.02
#define NEAR_ENOUGH 0.8
/// It goes back to its home when nobody has pushed it for this long.
#define CALM_BEATS 8.0
#define BLOCKED_BEATS 6.0
#define JAM_BEATS 3.0
/// A unit that gets nowhere for this many cells' walk has its full rank, wherever it is.
#define OVERDUE_CELLS 32.0
/// One in a mass waits this many times as long, since a whole mass may be passing.
#define MASS_PATIENCE 8
/// Among floors, one that has a goal of its own waits only this many times as long.
#define THRONG_PATIENCE 1.5
/// After this many cells' walk it counts as stalled; and after this many it first backs off.
#define STALL_CELLS 4.0
#define SHUFFLE_CELLS 24.0
#define SHUFFLE_GROWTH 1.25
/// A group with this many still under way is a mass.
#define MASS_MEMBERS 24

double wend_disc_tolerance(const wend_unit *unit) {
    // Discs whose homes are close could disturb each other for ever, so each time they ask for
    // less.
    const bool has_arrived = unit->activity == WEND_ACTIVITY_ARRIVED;
    const bool is_exact =
        !has_arrived || (unit->pack.hops == 0 && unit->pack.depth == 0 &&
                         unit->order.type == ORDER_GO && unit->arrival_radius == 0);
    const double radii = (is_exact ? 0.25 : 1.5) * (1U << min_uint(unit->returns, 5));
    return min_double(radii, has_arrived ? 3 : 8) * unit->radius;
}

static void head_along(wend_body *body, wend_vec2 way) {
    body->reach = vec2_length(way);
    body->way = body->reach > 0 ? vec2_scaled(way, 1 / body->reach) : way;
}

static uint32_t arrive_at_end(const wend_crowd *crowd, wend_unit *unit, wend_body *body) {
    body->way = (wend_vec2){0};
    const bool is_partial = unit->walk.kept.path.status == WEND_PARTIAL;
    if (!unit_path_ends_order(unit) || (unit->order.type == ORDER_CHASE && !is_partial))
        return ASK_END;
    crowd->free.reports[unit->slot].place = unit_path_end(unit, body->left);
    return ASK_ARRIVE;
}

/// On its last leg a chaser heads for its quarry itself. Returns whether it does.
static bool closes_in(const wend_crowd *crowd, wend_unit *unit, const wend_unit *quarry,
                      wend_body *body) {
    wend_corridor *corridor = &unit->disc.corridor;
    const double near = 2 * unit_cell(unit) + quarry->radius;
    if (corridor->detours || unit->route.serial == 0 ||
        unit->walk.kept.path.status == WEND_PARTIAL ||
        vec2_distance(quarry->disc.at, corridor->corner) > near ||
        (map_has_floors(crowd->map) &&
         (quarry->disc.leap.stage == LEAP_UNDER_WAY ||
          wend_disc_cast_to(crowd, unit, quarry->kinematics.coord, quarry->disc.at).share < 1)) ||
        (body->left < near && wend_disc_cast(crowd, unit, quarry->disc.at).share < 1 &&
         unit->disc.blocked > 0))
        return false;
    corridor->aim = quarry->disc.at;
    corridor->aim_z = quarry->kinematics.coord.z;
    head_along(body, vec2_minus(quarry->disc.at, body->at));
    body->left = body->reach;
    body->reach = max_double(
        body->reach - 0.999 * max_double(unit->arrival_radius, body->radius + quarry->radius), 0);
    return true;
}

static uint32_t prefer_path(const wend_crowd *crowd, wend_unit *unit, wend_body *body) {
    wend_disc *disc = &unit->disc;
    const bool is_for_order = unit->route.purpose == ROUTE_FOR_ORDER;
    const wend_unit *quarry =
        is_for_order && body->quarry ? crowd_unit(crowd, body->quarry - 1) : NULL;
    if ((quarry || (is_for_order && unit_is_ranged(unit))) && !unit->ordered &&
        wend_unit_is_in_range(crowd, unit, quarry)) {
        crowd->free.reports[unit->slot].place =
            (wend_pack_place){.base = quarry ? vec2_distance(quarry->disc.at, disc->at) : 0};
        return ASK_ARRIVE;
    }
    uint32_t asks = wend_corridor_follow(crowd, unit);
    const bool is_last = unit->walk.point + 2 == unit->walk.kept.path.count;
    const double distance = vec2_distance(disc->corridor.corner, disc->at);
    body->left = distance + disc->corridor.beyond;
    body->has_destination =
        is_last && (unit->route.purpose == ROUTE_FOR_HOME || unit_path_ends_order(unit));
    body->is_on_order = is_for_order && unit_is_travelling(unit) && !unit->ordered &&
                        unit->route.serial > 0 && (quarry || unit_path_ends_order(unit));
    // Several may wait out a link's time at once, but a leap is taken strictly in turn.
    if (map_has_floors(crowd->map) && wend_link_queue_holds(crowd, unit, body))
        return is_leap(crowd->map, unit->walk.kept.steps[unit->walk.point + 1].kind)
                   ? asks & ~(uint32_t)ASK_LINK
                   : asks;
    if (asks & ASK_LINK)
        return asks;
    asks |= body->is_on_order ? wend_parking_steer(crowd, unit, body) : 0;
    if (unit->parking == PARKING_COMING || unit->parking == PARKING_WAITING)
        return asks;
    if ((disc->surround.has_spot || disc->surround.flank != 0) && is_for_order &&
        unit_is_ranged(unit)) {
        disc->corridor.aim = wend_surround_aim(crowd, unit, body);
        disc->corridor.aim_z = body->coord.z;
        head_along(body, vec2_minus(disc->corridor.aim, disc->at));
        body->left = body->range_left + body->radius;
        body->has_destination = false;
        asks &= ~(uint32_t)ASK_REJOIN;
    } else if (!(quarry && is_last && closes_in(crowd, unit, quarry, body))) {
        const double cell = unit_cell(unit);
        const double enough = disc->blocked > 2 * body->beat ? NEAR_ENOUGH
                              : disc->blocked > 0            ? 0.25
                                                             : EXACTLY;
        head_along(body, vec2_minus(disc->corridor.aim, disc->at));
        // A group that closes in from all sides leaves none of its members room to get there
        // exactly.
        const bool is_hemmed_in = unit->parking == PARKING_CLOSING && disc->blocked > body->beat &&
                                  distance < 1.5 * body->radius;
        if ((is_last && disc_is_level_with_corner(unit) &&
             (is_hemmed_in || distance <= min_double(enough * body->radius, 0.45 * cell))) ||
            (body->left <= unit->arrival_radius && !quarry && !disc->corridor.detours &&
             unit_path_ends_order(unit)))
            asks |= arrive_at_end(crowd, unit, body);
    }
    unit_note_progress(unit, body->left, crowd->now);
    return asks;
}

static uint32_t prefer_flow(const wend_crowd *crowd, wend_unit *unit, wend_body *body) {
    const wend_map *map = crowd->map;
    const wend_surface_ops *surface = crowd->free.surface;
    const wend_mover *mover = unit->core.mover;
    const wend_coord coord = unit->kinematics.coord;
    const wend_place place = map_place(map, coord);
    const bool is_in_place = coord_equals(surface->place_at(mover, coord, body->at), coord);
    const wend_vec2 at = is_in_place ? body->at : surface->position(mover, coord);
    wend_vec direction;
    const wend_status status = wend_field_direction(
        unit->core.field, vec_plus(crowd->free.origin, surface_to_world(&map->placement, at)),
        &direction);
    if (unit->activity == WEND_ACTIVITY_NO_PATH)
        return status == WEND_OK || status == WEND_FOUND ? ASK_FLOW : 0;
    body->left = min_double(wend_field_cost(unit->core.field, place), FAR) * unit_cell(unit);
    if (status == WEND_FOUND && unit->parking == PARKING_COMING)
        return wend_parking_steer(crowd, unit, body);
    if (status == WEND_FOUND)
        crowd->free.reports[unit->slot].place = (wend_pack_place){.base = body->left};
    if (status != WEND_OK)
        return status == WEND_FOUND ? ASK_ARRIVE : status == WEND_UNREACHABLE ? ASK_NO_PATH : 0;
    unit_note_progress(unit, body->left, crowd->now);
    body->is_on_order = true;
    wend_vec2 way = vec2_scaled(vec2_direction(surface_from_world(&map->placement, direction)),
                                1.5 * unit_cell(unit));
    wend_place next;
    wend_coord ahead;
    wend_step step;
    // The field's direction is for a point, so a disc that has lodged goes from cell to cell.
    const bool goes_by_cells =
        unit->disc.blocked > 0 || !is_in_place || !wend_mover_is_two_way(mover);
    if ((goes_by_cells || map_has_links(map)) &&
        wend_field_next(unit->core.field, place, &next, &step) == WEND_OK &&
        map_locate(map, next, &ahead)) {
        if (step.is_link)
            return ASK_LINK;
        if (goes_by_cells && (unit->disc.blocked > 0 || !is_in_place ||
                              wend_disc_cast(crowd, unit, vec2_plus(at, way, 1)).share < 1))
            way = vec2_minus(surface->position(mover, ahead), body->at);
    }
    wend_corridor *corridor = &unit->disc.corridor;
    if (corridor->check_in <= 0)
        wend_column_choose_aim(crowd, unit,
                               (double)view_cell_cost(&mover->view, coord) / CELL_COST_ONE);
    corridor->aim = corridor->is_in_column ? corridor->aim : vec2_plus(body->at, way, 1);
    head_along(body, vec2_minus(corridor->aim, body->at));
    body->left = max_double(
        body->left + vec2_dot(vec2_minus(surface->position(mover, coord), body->at), body->way), 0);
    body->reach = FAR;
    return wend_parking_steer(crowd, unit, body);
}

static void prefer_refuge(const wend_crowd *crowd, wend_unit *unit, wend_body *body) {
    wend_yield *yield = &unit->disc.yield;
    const double cell = unit_cell(unit);
    if (yield->count == 0)
        return;
    const double distance = vec2_distance(yield->points[yield->count - 1], body->at);
    if (yield->count == 1
            ? distance <
                  min_double(0.2 * body->radius, 0.4 * cell) * (unit->disc.blocked > 0 ? 3 : 1)
            : distance < 0.1 * cell ||
                  (distance < 1.5 * cell &&
                   wend_disc_cast(crowd, unit, yield->points[yield->count - 2]).share == 1))
        yield->count--;
    if (yield->count > 0)
        head_along(body, vec2_minus(yield->points[yield->count - 1], body->at));
}

static void prefer_drive(const wend_crowd *crowd, wend_unit *unit, wend_body *body) {
    const wend_map *map = unit->core.mover->map;
    if (unit->drive.left <= 0)
        return;
    head_along(body, surface_from_world(&map->placement, unit->drive.velocity));
    body->speed = body->reach * (unit->is_knocked_back ? 1 : body->speed / unit->core.speed);
    body->beat = body->radius / body->speed;
    body->reach = body->left = unit->drive.left;
    // It goes over a ledge only if its aim is an open place beyond that.
    const wend_mover *mover = unit->core.mover;
    const wend_coord ahead = crowd->free.surface->place_at(
        mover, body->coord, vec2_plus(body->at, body->way, body->radius + unit_cell(unit)));
    unit->disc.corridor.aim = unit->is_knocked_back || !view_cell_cost(&mover->view, ahead)
                                  ? body->at
                                  : crowd->free.surface->position(mover, ahead);
}

static uint32_t prefer_rest(const wend_unit *unit, const wend_body *body) {
    const wend_disc *disc = &unit->disc;
    if (unit_is_travelling(unit) || unit->route.need != NEED_NOTHING ||
        -disc->pushed < CALM_BEATS * body->beat)
        return 0;
    return vec2_distance(disc->home, disc->at) > wend_disc_tolerance(unit) ? ASK_RETURN : 0;
}

/// Discs can wedge each other in more ways than rules can tell apart. So one that has long been
/// stuck backs off for a moment in a direction of its own, and does so ever more seldom.
static void shuffle(const wend_crowd *crowd, const wend_unit *unit, wend_body *body) {
    const double stalled = unit_stalled_cells(crowd, unit);
    double start = SHUFFLE_CELLS * (body->throng_time > 0 ? 4 : 1);
    uint32_t count = 0;
    for (; start * SHUFFLE_GROWTH < stalled; count++)
        start *= SHUFFLE_GROWTH;
    if (stalled < start || stalled > start + 1.5)
        return;
    const double side = hash_in(unit->slot, count) % 256 / 64.0 - 2;
    body->way = vec2_direction(vec2_plus(vec2_scaled(body->way, -1), vec2_right(body->way), side));
    body->reach = FAR;
}

/// A disc whose way is barred stands still once it gets no further. It tries again now and then, in
/// case it can squeeze past, and does so ever more seldom.
static bool waits_at_barrier(const wend_crowd *crowd, const wend_unit *unit) {
    const double stalled = unit_stalled_cells(crowd, unit);
    double start = 2 * STALL_CELLS;
    while (2 * start < stalled)
        start *= 2;
    return unit->route.is_barred && unit->route.serial > crowd->obstacles.serial &&
           stalled > start + 2;
}

static double band_of(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body,
                      bool is_on_wrong_side) {
    const wend_group *group = group_of(&crowd->groups, unit);
    if (body->stands_in_queue)
        return RANK_RETURNING;
    if (crowd->now < unit->disc.landed_until && !body->is_queueing)
        return RANK_LANDED;
    if (crowd->now < unit->disc.overdue_until)
        return RANK_OVERDUE;
    if (body->is_in_mass && (!body->has_destination || group->members == 1))
        return (unit->disc.corridor.is_in_column && unit->disc.mass.is_on_wrong_side &&
                unit->disc.passage.leaving == 0) ||
                       is_on_wrong_side
                   ? RANK_ORDERED
                   : RANK_PASSING;
    if (unit->announced)
        return RANK_RETURNING;
    if (is_on_wrong_side ||
        (group->members > 1 && !vec2_is_zero(body->way) &&
         body->left <
             4 * body->radius + 1.2 * sqrt((double)group->area / GROUP_AREA_ONE) * group->cell))
        return RANK_ARRIVING;
    return unit->disc.passage.leaving > 0 ? RANK_PASSING : RANK_ORDERED;
}

static void give_rank(const wend_crowd *crowd, wend_unit *unit, wend_body *body) {
    const wend_yield *yield = &unit->disc.yield;
    if (unit->is_driven) {
        body->rank = RANK_OVERDUE + UINT32_MAX + 1 + RANK_FRESH;
    } else if (body->is_yielding) {
        body->rank = yield->rank + (yield->count > 0 && yield->is_urgent ? 1.9
                                    : yield->count > 0                   ? -0.25
                                                                         : -0.5);
    } else if (unit_is_travelling(unit)) {
        const double patience =
            OVERDUE_CELLS *
            (!body->is_in_mass ? 1
             : map_has_floors(crowd->map) && group_of(&crowd->groups, unit)->members == 1
                 ? THRONG_PATIENCE
                 : MASS_PATIENCE);
        if (body->is_stalled && unit_stalled_cells(crowd, unit) > patience)
            unit->disc.overdue_until = crowd->now + patience * unit_cell_time(unit);
        const bool is_on_wrong_side = wend_passage_steer(unit, body);
        body->seniority =
            max_double((double)(UINT32_MAX - unit->seniority) + 1 + RANK_FRESH, unit->disc.convoy);
        body->convoy_course =
            body->seniority == unit->disc.convoy &&
                    floor(body->seniority) > (double)(UINT32_MAX - unit->seniority) + 1
                ? unit->disc.mass.convoy_course
            : vec2_is_zero(body->course) ? body->way
                                         : body->course;
        body->rank = band_of(crowd, unit, body, is_on_wrong_side) + body->seniority;
    } else {
        body->rank = unit->route.has_path ? RANK_RETURNING + 1 + RANK_FRESH : RANK_RESTING;
    }
}

static void describe_body(const wend_crowd *crowd, wend_unit *unit, wend_body *body) {
    const wend_disc *disc = &unit->disc;
    const bool escapes = unit_is_escaping(unit);
    *body = (wend_body){
        .at = disc->at,
        .velocity = disc->velocity,
        .intent = disc->intent,
        .radius = unit->radius,
        .speed = unit->core.speed * wend_speed_at(unit->core.mover, unit->kinematics.coord),
        .pace_share = unit->has_terms && !unit->is_driven ? unit_pace(unit) / unit->core.speed : 1,
        .borrowed = disc->borrowed,
        .group = unit->group,
        .quarry = unit->order.quarry ? pool_find(&crowd->units, unit->order.quarry) + 1 : 0,
        .source = disc->source,
        .is_yielding = disc->yield.winner != 0,
        .awareness = disc->passage.awareness,
        .drift = disc->mass.drift,
        .is_in_stream = disc->convoy > 0,
        .coord = unit->kinematics.coord,
        .is_pinned = escapes ? !disc->has_exit || unit_is_held(unit)
                             : unit_is_pinned(unit) || disc_has_link(disc),
        .is_leaping = disc->leap.stage != LEAP_NONE,
        .is_immovable = unit->immovable || escapes,
        .may_resist = disc_may_resist(unit),
        .layer = unit->core.layer};
    // One that cannot stop dead goes on until it has.
    if (unit->has_limits && body->is_pinned && !escapes && !disc_has_link(disc) &&
        unit->acceleration > 0 && !vec2_is_zero(disc->velocity)) {
        body->is_pinned = false;
        body->is_immovable = true;
    }
    if (unit_is_ranged(unit)) {
        body->has_spot = disc->surround.has_spot;
        body->target = surface_from_world(
            &crowd->map->placement,
            vec_minus(wend_goal_shape(crowd, unit).position, crowd->free.origin));
        body->range_left = wend_range_left(crowd, unit);
    }
    // Time that goes into turning is no sign of being stuck.
    if (unit->has_limits) {
        unit->least_time = min_double(unit->least_time + 0.9 * disc->turning_time, crowd->now);
        unit->disc.turning_time = 0;
    }
    if (disc->makes_way) {
        unit->returns = 0;
        unit->least_time = crowd->now;
    }
    body->beat = body->radius / body->speed;
    body->is_blocked = disc->blocked > BLOCKED_BEATS * body->beat;
    body->jam = disc->blocked == 0 ? 0 : min_double(disc->blocked / (JAM_BEATS * body->beat), 1);
    if (unit_is_travelling(unit)) {
        const wend_group *group = group_of(&crowd->groups, unit);
        body->is_in_mass =
            (group->members - group->arrived >= MASS_MEMBERS || disc->mass.throng_time > 0) &&
            !unit->announced;
        body->throng_time = disc->mass.throng_time;
        body->course = disc->mass.course;
        body->is_stalled =
            (crowd->now - unit->least_time) * unit->core.speed > STALL_CELLS * unit_cell(unit);
    }
}

uint32_t wend_disc_prepare(const wend_crowd *crowd, wend_unit *unit, wend_body *body) {
    const wend_disc *disc = &unit->disc;
    const bool escapes = unit_is_escaping(unit);
    unit->disc.queue.has_joined &= unit->route.has_path;
    if (disc->leap.stage == LEAP_CLAIMED && unit_is_held(unit))
        unit->disc.leap.stage = LEAP_NONE;
    describe_body(crowd, unit, body);
    uint32_t asks = 0;
    if (body->is_pinned)
        asks = disc->leap.stage == LEAP_CLAIMED || crowd->ops->is_on_link(unit) ? ASK_LINK : 0;
    else if (escapes)
        head_along(body, vec2_minus(disc->home, disc->at));
    else if (unit->has_limits && unit_is_pinned(unit))
        asks = 0;
    else if (unit->is_driven)
        prefer_drive(crowd, unit, body);
    else if (body->is_yielding)
        prefer_refuge(crowd, unit, body);
    else if (unit->route.has_path)
        asks = prefer_path(crowd, unit, body);
    else if (unit->order.type == ORDER_FLOW && unit->activity != WEND_ACTIVITY_ARRIVED &&
             !unit->ordered)
        asks = prefer_flow(crowd, unit, body);
    else
        asks = prefer_rest(unit, body);
    if (body->is_on_order && !vec2_is_zero(disc->orbit) && !vec2_is_zero(body->way)) {
        body->way = disc->orbit;
        body->reach = FAR;
        unit->least_time = disc->blocked > 0 ? unit->least_time : crowd->now;
    }
    if (body->is_stalled && !body->is_yielding && waits_at_barrier(crowd, unit))
        body->way = (wend_vec2){0};
    if (body->is_stalled && !body->is_yielding && !vec2_is_zero(body->way) &&
        !unit->route.is_barred)
        shuffle(crowd, unit, body);
    // One that waits for its turn at a leap may have to make room.
    body->is_pinned |=
        asks & ASK_LINK && !(unit->route.has_path &&
                             is_leap(crowd->map, unit->walk.kept.steps[unit->walk.point + 1].kind));
    body->has_shadow = disc->shadow.id != 0;
    if (body->has_shadow && !body->is_pinned && !escapes) {
        const wend_vec2 way = vec2_minus(disc->shadow.at, disc->at);
        head_along(body, vec2_length(way) > 1e-7 * body->radius ? way : (wend_vec2){0});
        body->is_on_rails = disc->shadow.is_on_rails;
        body->has_destination = false;
        body->rank = RANK_IMMOVABLE + RANK_FRESH;
        body->borrowed = 0;
        return asks & ~(uint32_t)ASK_RETURN;
    }
    if (body->is_pinned)
        body->intent = body->velocity = (wend_vec2){0};
    give_rank(crowd, unit, body);
    return asks;
}
