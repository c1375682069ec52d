// One disc's step: from its preferred way, through its walls and its neighbours, to its new
// position.
#include "crowd/crowd.h"

enum { MAX_NEAR_WALLS = 64, MAX_NEIGHBOURS = 256 };

// Times are in the disc's beats: see wend_body.

#define SWERVE_BEATS 0.7
#define CORRECTION_BEATS 0.35
#define FACING_BEATS 1.5
/// In one step a disc turns by less than a right angle: by this much less, as a slope.
#define TURN_MARGIN 0.1
/// Discs that overlap by more than this share of their radii pass through each other to get apart.
#define DEEP_OVERLAP 0.1
/// Discs that follow shadows may overlap by this share.
#define PLAY 0.01

static double wall_radius(const wend_unit *unit, const wend_wall *wall) {
    const double radius = disc_wall_radius(unit);
    return wall->margin > 0 && unit->core.mover->body.x > 0
               ? max_double(radius - wall->margin, 0.1 * wall->margin / unit->core.mover->body.x)
               : radius - wall->margin;
}

/// How far beyond the nearer end of a wall the line to a disc's aim crosses it; below 0 if it
/// crosses the wall itself, and HUGE_VAL if it stays on the open side.
static double miss_of(const wend_unit *unit, const wend_wall *wall) {
    const wend_vec2 at = unit->disc.at;
    const wend_vec2 aim = unit->disc.corridor.aim;
    const double near = vec2_dot(vec2_minus(at, wall->a), wall->normal);
    const double far = vec2_dot(vec2_minus(aim, wall->a), wall->normal);
    if (far >= 0 || near <= far)
        return HUGE_VAL;
    const wend_vec2 crossing = vec2_plus(at, vec2_minus(aim, at), near / (near - far));
    return vec2_distance(crossing, vec2_scaled(vec2_plus(wall->a, wall->b, 1), 0.5)) -
           vec2_distance(wall->a, wall->b) / 2;
}

/// A ledge is a wall, except for a disc whose aim lies across it and is still in sight.
static bool means_to_jump(const wend_encounter *e, const wend_wall *walls, uint32_t count) {
    if (vec2_is_zero(e->body->way) || e->body->is_yielding || e->body->has_shadow)
        return false;
    const wend_free *f = &e->crowd->free;
    const wend_disc *disc = &e->unit->disc;
    double least = HUGE_VAL;
    for (const wend_wall *wall = walls; wall < walls + count; wall++)
        least = wall->is_ledge ? min_double(least, miss_of(e->unit, wall)) : least;
    if (least > 0.01 * unit_cell(e->unit) ||
        wend_disc_cast(e->crowd, e->unit, disc->corridor.aim).share < 1)
        return false;
    // A line through the very end of a ledge may only pass it. Then there is a way back.
    const wend_mover *mover = e->unit->core.mover;
    const wend_vec2 beyond = vec2_plus(
        disc->at, vec2_limited(vec2_minus(disc->corridor.aim, disc->at), 1.5 * unit_cell(e->unit)),
        1);
    return least < -0.01 * unit_cell(e->unit) ||
           f->surface
                   ->raycast(mover, f->surface->place_at(mover, e->body->coord, beyond), beyond,
                             disc->at)
                   .share < 1;
}

/// Turns a direction just enough to pass the nearest corner that it would touch.
static wend_vec2 clear_corner(const wend_body *body, double radius, wend_vec2 direction,
                              wend_vec2 corner) {
    const wend_vec2 way = vec2_minus(corner, body->at);
    const double distance = vec2_length(way);
    const double sine = min_double(radius / distance, 1);
    const wend_vec2 toward = vec2_scaled(way, 1 / distance);
    return vec2_plus(vec2_scaled(toward, sqrt(1 - sine * sine)), vec2_right(toward),
                     vec2_cross(direction, way) > 0 ? -sine : sine);
}

/// A disc that is smaller than its mover could be driven where the mover cannot go. So its middle
/// stays within the square of its last place.
static void keep_to_square(wend_encounter *e) {
    const wend_mover *mover = e->unit->core.mover;
    const wend_vec cell = mover->map->placement.cell;
    const wend_vec2 off =
        vec2_minus(e->body->at, e->crowd->free.surface->position(mover, e->body->coord));
    const wend_vec2 room = {0.5 * mover->rules.size * cell.x - fabs(off.x),
                            0.5 * mover->rules.size * fabs(cell.y) - fabs(off.y)};
    const double seconds = e->crowd->free.seconds;
    if (room.x < e->body->speed * seconds)
        planes_add_hard(&e->planes, (wend_vec2){off.x > 0 ? -1 : 1, 0}, room.x, seconds);
    if (room.y < e->body->speed * seconds)
        planes_add_hard(&e->planes, (wend_vec2){0, off.y > 0 ? -1 : 1}, room.y, seconds);
}

/// Adds the walls' planes, and returns the direction that slides along them.
static wend_vec2 meet_walls(wend_encounter *e, wend_vec2 direction) {
    const wend_body *body = e->body;
    const double seconds = e->crowd->free.seconds;
    const double whole = disc_wall_radius(e->unit);
    const double step = body->speed * seconds;
    wend_wall walls[MAX_NEAR_WALLS];
    const uint32_t count = e->crowd->free.surface->walls(
        e->unit->core.mover, body->coord, body->at,
        whole + max_double(step, min_double(whole, unit_cell(e->unit) / 2)), walls, MAX_NEAR_WALLS);
    const double radius = count > 0 ? wall_radius(e->unit, walls) : whole;
    const bool jumps = count <= MAX_NEAR_WALLS && means_to_jump(e, walls, count);
    wend_vec2 corner = {0};
    double nearest = min_double(body->reach, 3 * radius);
    bool has_corner = false;
    e->is_near_wall = count > 0;
    e->planes.hard_count = count > MAX_NEAR_WALLS ? MAX_HARD_PLANES + 1 : 0;
    for (const wend_wall *wall = walls; count <= MAX_NEAR_WALLS && wall < walls + count; wall++) {
        if (wall->is_ledge && jumps && miss_of(e->unit, wall) <= radius)
            continue;
        const wend_vec2 off = vec2_minus(body->at, vec2_nearest_on(wall->a, wall->b, body->at));
        const double distance = vec2_length(off);
        const wend_vec2 away =
            distance > 1e-9 * radius ? vec2_scaled(off, 1 / distance) : wall->normal;
        if (distance < radius + step)
            planes_add_hard(&e->planes, away, distance - radius, seconds);
        if (distance < radius * (1 - 1e-3))
            e->spread = vec2_plus(e->spread, away, (radius - distance) / seconds);
        const wend_vec2 ends[2] = {vec2_minus(wall->a, body->at), vec2_minus(wall->b, body->at)};
        // A line that meets the wall itself has no corner to pass.
        for (int i = 0;
             i < 2 && vec2_cross(direction, ends[0]) * vec2_cross(direction, ends[1]) > 0; i++) {
            const double ahead = vec2_dot(ends[i], direction);
            if (ahead > 0 && ahead < nearest && fabs(vec2_cross(direction, ends[i])) < radius) {
                nearest = ahead;
                corner = i ? wall->b : wall->a;
                has_corner = true;
            }
        }
    }
    if (e->unit->is_driven && e->unit->core.mover->body.x > 0)
        keep_to_square(e);
    return has_corner ? clear_corner(body, radius, direction, corner) : direction;
}

/// The disc's preferred velocity. Along a wall it keeps its speed, unless it meets that head-on.
static wend_vec2 choose_wish(wend_encounter *e) {
    wend_disc *disc = &e->unit->disc;
    const wend_body *body = e->body;
    if (vec2_is_zero(body->way) || body->has_shadow || e->unit->is_driven)
        disc->swerve = disc->swerve_goal = 0;
    if (vec2_is_zero(body->way))
        return meet_walls(e, body->way);
    if (disc->think_in <= 0 && !body->has_shadow && !e->unit->is_driven) {
        wend_pack_choose_orbit(e->crowd, e->unit, body);
        disc->swerve_goal =
            vec2_is_zero(disc->orbit) ? wend_choose_swerve(e->crowd, e->unit, body) : 0;
    }
    disc->swerve +=
        (disc->swerve_goal - disc->swerve) * min_double(e->beats * (1 / SWERVE_BEATS), 1);
    disc->swerve = disc->swerve_goal == 0 && fabs(disc->swerve) < 0.01 ? 0 : disc->swerve;
    const wend_vec2 direction =
        vec2_plus(vec2_scaled(body->way, sqrt(max_double(1 - disc->swerve * disc->swerve, 0))),
                  vec2_right(body->way), disc->swerve);
    // A mass that went on pressing would never let the one that outranks it through.
    const bool stands_back = body->is_in_mass && body->borrowed > body->rank + 0.5;
    const double pace = stands_back ? 0 : e->pace;
    const wend_vec2 wish = vec2_scaled(meet_walls(e, direction), pace);
    if (e->planes.hard_count == 0)
        return wish;
    const wend_vec2 slide = wend_orca_solve(&e->planes, e->planes.hard_count, wish, body->speed);
    const wend_vec2 faster = vec2_limited(
        vec2_scaled(slide, body->reach < body->speed * e->crowd->free.seconds || e->unit->is_driven
                               ? 1
                               : 3),
        pace);
    return wend_orca_solve(&e->planes, e->planes.hard_count, faster, body->speed);
}

wend_vec2 wend_way_apart(uint32_t slot, uint32_t other) {
    const uint32_t mine = hash_in(slot, 0);
    const uint32_t theirs = hash_in(other, 0);
    const wend_vec2 way = {(double)(mine & 0xFFFF) - (double)(theirs & 0xFFFF),
                           (double)(mine >> 16) - (double)(theirs >> 16)};
    return vec2_is_zero(way) ? (wend_vec2){slot < other ? -1 : 1, 0} : vec2_direction(way);
}

/// Whether two discs that keep to straight lines cannot touch in this step, whatever they do. As
/// wide as their cells, they could not pass each other otherwise.
static bool are_on_clear_rails(const wend_body *a, const wend_body *b, double seconds) {
    if (!(a->is_on_rails || a->is_pinned) || !(b->is_on_rails || b->is_pinned))
        return false;
    const wend_vec2 starts[2] = {a->at, b->at};
    const wend_vec2 ends[2] = {
        vec2_plus(a->at, a->way, a->is_pinned ? 0 : min_double(a->reach, a->speed * seconds)),
        vec2_plus(b->at, b->way, b->is_pinned ? 0 : min_double(b->reach, b->speed * seconds))};
    for (int i = 0; i < 4; i++) {
        const wend_vec2 point = i < 2 ? starts[i] : ends[i % 2];
        if (vec2_distance(vec2_nearest_on(starts[1 - i % 2], ends[1 - i % 2], point), point) <
            (a->radius + b->radius) * (1 - 1e-5))
            return false;
    }
    return true;
}

/// Limits how much nearer a disc comes to a neighbour, in this step and if it goes on to coast.
static void keep_clear(wend_encounter *e, const wend_body *other, wend_vec2 away, double gap) {
    const wend_body *body = e->body;
    const double seconds = e->crowd->free.seconds;
    const bool is_known = other->is_pinned || other->coast_left > 0;
    const double room =
        is_known ? gap - max_double(vec2_dot(away, other->velocity), 0) * other->coast_left
                 : min_double(gap / 2, gap - other->speed * seconds);
    if (e->clearance_count++ < MAX_CLEARANCES)
        e->clearances[e->clearance_count - 1] = (wend_half_plane){away, max_double(room, 0)};
    if ((is_known ? room : gap - other->speed * seconds) >= body->speed * seconds ||
        are_on_clear_rails(body, other, seconds))
        return;
    const double drift = -vec2_dot(away, vec2_plus(body->intent, other->intent, 1)) * seconds;
    planes_add_hard(&e->planes, away, is_known ? room : orca_share(gap, drift), seconds);
}

/// Returns whether any is near.
static bool meet_neighbours(wend_encounter *e) {
    const wend_free *f = &e->crowd->free;
    const wend_body *body = e->body;
    const uint32_t slot = e->unit->slot;
    const double most_range = min_double(body->radius, 2 * f->proximity.mean_radius);
    uint32_t slots[MAX_NEIGHBOURS];
    const uint32_t count = wend_discs_near(
        e->crowd, e->unit, body->coord, body->at,
        body->radius + max_double(most_range, wend_coast_length(e->unit, body) +
                                                  max_double(f->longest_coast,
                                                             wend_coast_length(e->unit, body))),
        slots, MAX_NEIGHBOURS);
    bool is_deep = false;
    for (uint32_t i = 0; i < min_uint(count, MAX_NEIGHBOURS - 1); i++)
        for (size_t at = 0; at < offsetof(wend_body, seniority); at += 64)
            WEND_PREFETCH((const char *)&f->bodies[slots[i]] + at);
    for (uint32_t i = 0; i < min_uint(count, MAX_NEIGHBOURS - 1); i++) {
        const wend_body *other = &f->bodies[slots[i]];
        if (other->is_leaping)
            wend_leap_keep_out(e, slots[i]);
        if (slots[i] == slot || other->is_leaping)
            continue;
        const wend_vec2 off = vec2_minus(body->at, other->at);
        const double distance = vec2_length(off);
        // Without a little play, a disc as wide as a cell could never get into one between others.
        const bool has_play = (body->has_shadow && !body->is_on_rails && other->has_shadow) ||
                              (other->has_shadow && !other->is_on_rails && body->has_shadow);
        const double touch = (body->radius + other->radius) * (has_play ? 1 - PLAY : 1);
        const double gap = distance - touch;
        const wend_vec2 away = distance > 1e-9 * touch ? vec2_scaled(off, 1 / distance)
                                                       : wend_way_apart(slot, slots[i]);
        if (gap < -1e-3 * touch)
            e->spread = vec2_plus(e->spread, away,
                                  (0.01 * touch - gap) / f->seconds / (other->is_pinned ? 1 : 2));
        if (gap < -DEEP_OVERLAP * touch) {
            is_deep = true;
            continue;
        }
        keep_clear(e, other, away, gap);
        if (gap < min_double(most_range, other->radius))
            wend_meet(e, slots[i], away, gap, min_double(most_range, other->radius));
    }
    // It cannot be sure to miss those that it has not seen.
    if (count >= MAX_NEIGHBOURS && !is_deep)
        e->planes.hard_count = MAX_HARD_PLANES + 1;
    return count > 1;
}

/// What others ask of a disc comes in gradually, and never turns it right around within one step.
static wend_vec2 choose_velocity(wend_encounter *e, uint32_t wall_count, bool has_neighbours) {
    wend_disc *disc = &e->unit->disc;
    const wend_body *body = e->body;
    const double seconds = e->crowd->free.seconds;
    const bool spreads = !vec2_is_zero(e->spread);
    wend_vec2 wish = vec2_plus(e->wish, vec2_limited(e->aside, body->speed), 1);
    wish = spreads ? vec2_plus(wish, vec2_limited(e->spread, 2 * body->speed), 1) : wish;
    disc->intent = e->planes.soft_count > 0 || spreads
                       ? wend_orca_give_way(&e->planes, wall_count, wish, body->speed)
                       : wish;
    disc->correction =
        vec2_plus(disc->correction, vec2_minus(vec2_minus(disc->intent, e->wish), disc->correction),
                  spreads ? 1 : min_double(e->beats * (1 / CORRECTION_BEATS), 1));
    if (vec2_dot(disc->correction, disc->correction) < 1e-4 * body->speed * body->speed &&
        !spreads && vec2_is_zero(vec2_minus(disc->intent, e->wish)))
        disc->correction = (wend_vec2){0};
    const double last = vec2_dot(body->velocity, body->velocity);
    for (int hand = -1; hand <= 1 && has_neighbours && last > 0.01 * body->speed * body->speed;
         hand += 2)
        planes_add_hard(&e->planes,
                        vec2_direction(vec2_plus(body->velocity, vec2_right(body->velocity),
                                                 hand * TURN_MARGIN)),
                        0, seconds);
    const wend_vec2 velocity = wend_orca_solve(
        &e->planes, e->planes.hard_count, vec2_plus(e->wish, disc->correction, 1), body->speed);
    // Creeping would never end. Numbers at the ends of a double's range must not spread.
    const double square = vec2_dot(velocity, velocity);
    if (!isfinite(square + vec2_dot(disc->intent, disc->correction)))
        disc->intent = disc->correction = (wend_vec2){0};
    // Discs that overlap with no room to spread are left with only rounding errors for velocities.
    const double least = (spreads ? 1e-12 : 4e-4) * body->speed * body->speed;
    return !isfinite(square) || (vec2_is_zero(body->way) && square < least) ? (wend_vec2){0}
                                                                            : velocity;
}

/// The velocity along a disc's way that obeys the hard planes of its neighbours, if it `waits`.
static wend_vec2 go_straight(wend_encounter *e, bool waits) {
    const wend_body *body = e->body;
    double pace = e->pace;
    e->wish = e->unit->disc.intent = vec2_scaled(body->way, pace);
    e->unit->disc.correction = (wend_vec2){0};
    meet_neighbours(e);
    pace = e->planes.hard_count > MAX_HARD_PLANES && waits ? 0 : pace;
    for (uint32_t i = 0; waits && i < min_uint(e->planes.hard_count, MAX_HARD_PLANES); i++) {
        const double slope = vec2_dot(e->planes.hard[i].normal, body->way);
        pace = slope < -1e-9 ? min_double(pace, e->planes.hard[i].least / slope) : pace;
    }
    return vec2_scaled(body->way, pace);
}

/// A disc goes straight out of a wall. It waits a little for those in its way, and then no longer.
static wend_vec2 choose_escape(wend_encounter *e) {
    wend_disc *disc = &e->unit->disc;
    const wend_vec2 velocity = go_straight(e, disc->pack_time <= DEMAND_BEATS * e->body->beat);
    disc->pack_time +=
        vec2_dot(velocity, velocity) < vec2_dot(e->wish, e->wish) / 4 ? e->crowd->free.seconds : 0;
    return velocity;
}

bool wend_disc_update_place(const wend_crowd *crowd, wend_unit *unit) {
    if (map_has_floors(crowd->map)) {
        wend_disc_follow_floor(crowd, unit);
        return true;
    }
    const wend_coord coord =
        crowd->free.surface->place_at(unit->core.mover, unit->kinematics.coord, unit->disc.at);
    // A large disc's middle may be over a place where its square would lie in a wall.
    if (coord_equals(coord, unit->kinematics.coord) ||
        !(unit_is_escaping(unit) || view_cell_cost(&unit->core.mover->view, coord)))
        return false;
    unit->kinematics.coord = coord;
    return true;
}

static uint32_t integrate(const wend_encounter *e) {
    const wend_crowd *crowd = e->crowd;
    const double speed = e->body->speed;
    wend_unit *unit = e->unit;
    wend_disc *disc = &unit->disc;
    disc->at = vec2_plus(disc->at, disc->velocity, crowd->free.seconds);
    disc->smoothed_velocity =
        vec2_plus(disc->smoothed_velocity, vec2_minus(disc->velocity, disc->smoothed_velocity),
                  min_double(e->beats * (1 / FACING_BEATS), 1));
    const double square = vec2_dot(disc->smoothed_velocity, disc->smoothed_velocity);
    if (square < 1e-12 * speed * speed)
        disc->smoothed_velocity = (wend_vec2){0};
    wend_disc_show(crowd, unit);
    wend_disc_update_place(crowd, unit);
    const wend_vec2 heading =
        unit->has_limits && unit->turn_rate > 0 ? e->heading
        : square > speed * speed / 16 * e->body->pace_share * e->body->pace_share &&
                !unit->is_knocked_back && !unit_is_facing(unit)
            ? disc->smoothed_velocity
            : (wend_vec2){0};
    const bool turns = !vec2_is_zero(heading) &&
                       wend_kinematics_turn(&unit->kinematics, crowd->map,
                                            surface_to_world(&crowd->map->placement, heading));
    return turns ? ASK_FACING : 0;
}

static uint32_t steer_disc(wend_encounter *e) {
    wend_unit *unit = e->unit;
    wend_disc *disc = &unit->disc;
    e->wish = choose_wish(e);
    const uint32_t wall_count = e->planes.hard_count;
    disc->velocity = choose_velocity(e, wall_count, meet_neighbours(e));
    // Those that were made on one spot push the rest apart, and all make their homes where they end
    // up.
    if (!vec2_is_zero(e->spread))
        e->borrowed = max_double(e->borrowed, RANK_SPREADING);
    wend_disc_remember(e);
    const uint32_t asks = unit->is_driven ? 0 : wend_disc_ask_for_help(e);
    if (unit->has_limits && !unit->is_knocked_back)
        disc->velocity = wend_vehicle_limit(e, disc->velocity);
    if (unit->is_driven && !vec2_is_zero(e->body->way))
        unit->drive.left -= e->body->speed * e->crowd->free.seconds;
    wend_coast_begin(e);
    const uint32_t facing = integrate(e);
    disc->is_braking &= !e->pusher && !vec2_is_zero(disc->velocity) && vec2_is_zero(e->body->way);
    if (((e->borrowed > 0 && e->borrowed <= RANK_SPREADING) || disc->is_braking) &&
        !unit->route.has_path) {
        disc->home = disc->at;
        unit->home = unit->kinematics.coord;
    }
    return asks | facing;
}

uint32_t wend_disc_move(const wend_crowd *crowd, wend_unit *unit) {
    const wend_body *body = &crowd->free.bodies[unit->slot];
    const double seconds = crowd->free.seconds;
    wend_disc *disc = &unit->disc;
    wend_coast *coast = &crowd->free.coasts[unit->slot];
    wend_encounter e;
    memset(&e, 0, offsetof(wend_encounter, clearances));
    e.crowd = crowd;
    e.unit = unit;
    e.body = body;
    e.elapsed = seconds + coast->done;
    e.beats = e.elapsed / body->beat;
    e.pace = body->reach < body->speed * seconds ? body->reach / seconds : body->speed;
    if (!body->is_yielding && !body->has_shadow)
        e.pace = min_double(e.pace, body->speed * body->pace_share);
    if (unit->has_limits && !unit_is_escaping(unit))
        e.pace = min_double(e.pace, wend_vehicle_pace(crowd, unit, body));
    e.planes.hard_count = e.planes.soft_count = 0;
    *coast = (wend_coast){0};
    if (body->is_pinned) {
        disc->velocity = disc->intent = disc->correction = (wend_vec2){0};
        disc->borrowed = disc->blocked = 0;
        // Its neighbours are reading where a disc with a leap is.
        return (body->is_leaping ? 0 : integrate(&e)) | (body->is_yielding ? ASK_RELEASE : 0);
    }
    if (unit_is_escaping(unit)) {
        disc->velocity = choose_escape(&e);
        const bool is_open = view_cell_cost(&unit->core.mover->view, unit->kinematics.coord);
        const bool is_out =
            map_has_floors(crowd->map)
                ? is_open && (body->reach <= 1e-6 * unit->radius || disc->pack_time > 0) &&
                      fabs(disc->height - coord_height(crowd->map, unit->kinematics.coord)) <=
                          unit->radius / 2
                : body->reach <= 1e-6 * unit->radius || (disc->pack_time > 0 && is_open);
        disc->velocity = is_out ? (wend_vec2){0} : disc->velocity;
        return integrate(&e) | (is_out ? ASK_EMERGE : 0);
    }
    if (!body->is_on_rails)
        return steer_disc(&e);
    disc->velocity = go_straight(&e, true);
    wend_disc_remember(&e);
    disc->velocity = unit->has_limits ? wend_vehicle_limit(&e, disc->velocity) : disc->velocity;
    return integrate(&e);
}
