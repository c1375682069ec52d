// Discs with limits on their acceleration or their turning. Avoidance chooses a velocity as for any
// disc, and the disc comes as near to that as it can. It slows down in time for its goal, for
// corners, and for what is in its way. Only the hard planes can make it brake harder, so it never
// hits anything.
#include "crowd/crowd.h"

enum { MAX_AHEAD = 48 };

/// It plans to brake with this share of its acceleration.
#define BRAKING_SHARE 0.7
/// While it turns, it may swing out by this many cells; near a wall, by the second.
#define SWING_CELLS 1.0
#define TIGHT_SWING_CELLS 0.2
/// Others can push a vehicle sideways at this share of its speed.
#define SLIP_SHARE 0.4
#define MAX_BRAKING_CELLS 12.0

/// The speed from which it can slow down to `end_speed` within a distance.
static double speed_to_brake(const wend_unit *unit, double distance, double end_speed) {
    if (unit->acceleration == 0)
        return HUGE_VAL;
    return sqrt(end_speed * end_speed +
                2 * BRAKING_SHARE * unit->acceleration * max_double(distance, 0));
}

/// The speed at which it can turn by an angle without swinging out further than `swing`.
static double speed_to_turn(const wend_unit *unit, double cosine, double swing) {
    const double radius = swing / max_double(1 - cosine, 1e-9);
    return unit->turn_rate > 0 ? unit->turn_rate * radius : sqrt(unit->acceleration * radius);
}

static double speed_for_corner(const wend_crowd *crowd, const wend_unit *unit,
                               const wend_body *body) {
    const wend_corridor *corridor = &unit->disc.corridor;
    const wend_path *path = &unit->walk.kept.path;
    const int32_t next = unit->walk.point + 1;
    const double distance = vec2_distance(corridor->corner, body->at);
    if (next + 1 >= path->count)
        return HUGE_VAL;
    if (path->steps[next].is_link)
        return speed_to_brake(unit, distance - unit_cell(unit) / 2, 0.05 * body->speed);
    const wend_vec2 out =
        vec2_direction(vec2_minus(wend_corridor_point(crowd, unit, next + 1), corridor->corner));
    return speed_to_brake(unit, distance - unit_cell(unit) / 2,
                          speed_to_turn(unit, vec2_dot(out, body->way), 0.4 * unit_cell(unit)));
}

double wend_vehicle_pace(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body) {
    if (unit->acceleration == 0 || vec2_is_zero(body->way) || unit->is_driven)
        return HUGE_VAL;
    const double creep = unit->acceleration * crowd->free.seconds / 2;
    if (body->is_yielding || body->has_shadow || unit->parking == PARKING_COMING)
        return speed_to_brake(unit, body->reach, 0) + creep;
    double left = body->left - (unit->order.type == ORDER_CHASE ? 0 : unit->arrival_radius);
    if (unit_is_ranged(unit))
        left = max_double(body->range_left, unit->disc.surround.is_around ? body->radius : 0);
    else if (body->quarry && unit->route.purpose == ROUTE_FOR_ORDER)
        left -= max_double(unit->arrival_radius,
                           body->radius + crowd->free.bodies[body->quarry - 1].radius);
    const double end_speed =
        body->quarry
            ? max_double(vec2_dot(crowd->free.bodies[body->quarry - 1].velocity, body->way), 0)
            : 0;
    const bool goes_on = unit->order.type == ORDER_MARCH || unit_is_passing_through(unit);
    return min_double(goes_on ? HUGE_VAL : speed_to_brake(unit, left, end_speed),
                      unit->route.has_path ? speed_for_corner(crowd, unit, body) : HUGE_VAL) +
           creep;
}

/// The speed along a direction from which it can brake for the walls and the discs ahead.
static double clear_speed(const wend_encounter *e, wend_vec2 way, double speed) {
    const wend_free *f = &e->crowd->free;
    const wend_unit *unit = e->unit;
    const wend_body *body = e->body;
    const double creep = max_double(unit->acceleration * f->seconds, 0.1 * body->speed);
    const double reach = min_double(speed * speed / (2 * BRAKING_SHARE * unit->acceleration),
                                    MAX_BRAKING_CELLS * unit_cell(unit));
    const double ray = reach + disc_inset(unit);
    const double open = wend_disc_cast(e->crowd, unit, vec2_plus(body->at, way, ray)).share;
    double most =
        open < 1 ? speed_to_brake(unit, open * ray - disc_inset(unit), 2 * creep) : HUGE_VAL;
    uint32_t slots[MAX_AHEAD];
    const uint32_t count =
        wend_discs_near(e->crowd, unit, body->coord, vec2_plus(body->at, way, reach / 2),
                        reach / 2 + body->radius, slots, MAX_AHEAD);
    for (uint32_t i = 0; i < min_uint(count, MAX_AHEAD - 1); i++) {
        const wend_body *other = &f->bodies[slots[i]];
        const wend_vec2 off = vec2_minus(other->at, body->at);
        const double touch = body->radius + other->radius;
        const double side = vec2_cross(way, off);
        const double ahead = vec2_dot(way, off);
        if (ahead <= 0 || fabs(side) >= 0.9 * touch)
            continue;
        const double theirs = vec2_dot(other->velocity, way);
        const double distance =
            (ahead - sqrt(touch * touch - side * side)) * (theirs < 0 ? 0.5 : 1);
        most = min_double(most, max_double(theirs, 0) + speed_to_brake(unit, distance, creep));
    }
    return most;
}

static wend_vec2 heading_of(const wend_encounter *e) {
    return vec2_direction(
        surface_from_world(&e->crowd->map->placement, e->unit->kinematics.heading));
}

/// The part of a velocity that a vehicle can take while it faces along `heading`. It goes slowly
/// enough to turn toward its aim within the room that it has, so it cannot orbit that.
static wend_vec2 follow_heading(const wend_encounter *e, wend_vec2 heading, wend_vec2 velocity) {
    const wend_body *body = e->body;
    const bool is_pressed = e->pusher || !vec2_is_zero(e->spread) || e->unit->disc.blocked > 0;
    const wend_vec2 toward = vec2_direction(velocity);
    const double cosine = vec2_dot(heading, toward);
    const double swing =
        (e->is_near_wall || e->blocker ? TIGHT_SWING_CELLS : SWING_CELLS) * unit_cell(e->unit);
    const double orbit = e->unit->turn_rate * body->reach /
                         max_double(2.5 * fabs(vec2_cross(heading, body->way)), 1e-9);
    const double forward = vec2_dot(heading, velocity);
    const double slip = is_pressed ? SLIP_SHARE * body->speed : 0;
    return vec2_plus(
        vec2_scaled(
            heading,
            clamp_double(forward, -slip, min_double(speed_to_turn(e->unit, cosine, swing), orbit))),
        vec2_right(heading), clamp_double(vec2_cross(heading, velocity), -slip, slip));
}

wend_vec2 wend_vehicle_limit(wend_encounter *e, wend_vec2 velocity) {
    wend_unit *unit = e->unit;
    const wend_body *body = e->body;
    const double seconds = e->crowd->free.seconds;
    wend_vec2 last = body->velocity;
    if (unit->turn_rate > 0 && !vec2_is_zero(body->way)) {
        const wend_vec2 before = heading_of(e);
        const bool gets_on = vec2_dot(velocity, e->wish) > 0.2 * vec2_dot(e->wish, e->wish);
        const wend_vec2 toward = vec2_direction(gets_on                 ? velocity
                                                : vec2_is_zero(e->wish) ? body->way
                                                                        : e->wish);
        e->heading = vec2_turned(before, toward, unit->turn_rate * seconds);
        last = vec2_plus(vec2_scaled(e->heading, vec2_dot(before, last)), vec2_right(e->heading),
                         vec2_cross(before, last));
        unit->disc.turning_time = vec2_dot(e->heading, toward) < 0.9 && gets_on ? seconds : 0;
        velocity = body->is_on_rails
                       ? (vec2_dot(e->heading, toward) > 0.95 ? velocity : (wend_vec2){0})
                       : follow_heading(e, e->heading, velocity);
    }
    const double speed = vec2_length(velocity);
    if (body->is_on_rails)
        return vec2_limited(velocity, unit->acceleration > 0
                                          ? max_double(vec2_dot(body->velocity, body->way), 0) +
                                                unit->acceleration * seconds
                                          : HUGE_VAL);
    if (unit->acceleration > 0) {
        if (speed > 0.1 * body->speed)
            velocity =
                vec2_limited(velocity, clear_speed(e, vec2_scaled(velocity, 1 / speed), speed));
        velocity = vec2_plus(
            last, vec2_limited(vec2_minus(velocity, last), unit->acceleration * seconds), 1);
    }
    return wend_orca_solve(&e->planes, e->planes.hard_count, velocity, body->speed);
}
