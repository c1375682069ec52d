// Following a path. A disc need not be on it: it heads for the next corner while it can see that,
// and goes back toward the path when it cannot. The members of a group share one path, so each
// keeps its own distance from the outside of a corner, and the group uses the width of the ground.
#include "crowd/crowd.h"

// Lengths are in cells.

/// It checks only this much of a line at a time, and again whenever it has walked CHECK_CELLS.
#define SIGHT_CELLS 24.0
#define CHECK_CELLS 1.0
/// This far from its path, it looks for a shorter way than back to that.
#define FAR_OFF_CELLS 6.0
/// It may turn this long before a corner.
#define TURN_CELLS 0.75
#define MAX_LANE_CELLS 20.0
/// It keeps beside its path while the ground there costs at most this many times the path's.
#define RATE_TOLERANCE 1.2
/// Among floors it passes a corner by this many places.
#define TIP_PLACES 6.0

enum { MAX_AIMS = 8, MAX_SKIPPED = 6, MAX_GATE_WALLS = 16 };

wend_ray_hit wend_disc_cast(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 to) {
    return crowd->free.surface->raycast(unit->core.mover, unit->kinematics.coord, unit->disc.at,
                                        to);
}

wend_vec2 wend_corridor_point(const wend_crowd *crowd, const wend_unit *unit, int32_t point) {
    if (unit->route.purpose == ROUTE_FOR_HOME && point + 1 == unit->walk.kept.path.count &&
        !unit_is_travelling(unit))
        return unit->disc.home;
    const wend_vec2 middle =
        crowd->free.surface->position(unit->core.mover, walk_coord(&unit->walk, crowd->map, point));
    return unit->has_terms && point + 1 == unit->walk.kept.path.count
               ? vec2_plus(middle, unit->disc.end_offset, 1)
               : middle;
}

static double leg_length(const wend_crowd *crowd, const wend_unit *unit, int32_t leg) {
    const wend_step *step = &unit->walk.kept.steps[leg];
    return step->is_link ? step->cost * cell_width(crowd->map) + unit->arrival_radius
                         : vec2_distance(wend_corridor_point(crowd, unit, leg + 1),
                                         wend_corridor_point(crowd, unit, leg));
}

/// Among floors a path turns on the very tips of walls, which may be sharp. A disc that turned
/// there would slide back along the wall that it came by, so it goes a hair further.
static wend_vec2 point_past_tip(const wend_crowd *crowd, const wend_unit *unit, int32_t point) {
    const wend_path *path = &unit->walk.kept.path;
    const wend_vec2 tip = wend_corridor_point(crowd, unit, point);
    if (!map_has_floors(crowd->map) || point == 0 || point + 1 == path->count ||
        path->steps[point - 1].is_link || path->steps[point].is_link)
        return tip;
    const wend_vec2 in =
        vec2_direction(vec2_minus(tip, wend_corridor_point(crowd, unit, point - 1)));
    const wend_vec2 out =
        vec2_direction(vec2_minus(wend_corridor_point(crowd, unit, point + 1), tip));
    return vec2_plus(tip, vec2_direction(vec2_minus(in, out)),
                     TIP_PLACES * crowd->map->lattice.shape.x);
}

static void head_for_corner(const wend_crowd *crowd, wend_unit *unit, double beyond) {
    const wend_vec2 corner = point_past_tip(crowd, unit, unit->walk.point + 1);
    const bool is_last = unit->walk.point + 2 == unit->walk.kept.path.count;
    const int32_t z =
        stand_on_floor(unit->core.mover, walk_coord(&unit->walk, crowd->map, unit->walk.point + 1))
            .z;
    unit->disc.corridor = (wend_corridor){.corner = corner,
                                          .aim = corner,
                                          .corner_z = z,
                                          .aim_z = z,
                                          .beyond = is_last ? 0 : fmax(beyond, 0)};
}

/// Where a disc stops for an order with a position: as near to that as the walls let it.
static wend_vec2 find_end_offset(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_surface_ops *surface = crowd->free.surface;
    const wend_mover *mover = unit->core.mover;
    const wend_vec2 offset =
        surface_from_world(&crowd->map->placement, wend_route_end_offset(crowd, unit));
    if (vec2_is_zero(offset))
        return offset;
    const wend_vec2 middle = surface->position(mover, unit->order.goal);
    const double radius = disc_wall_radius(unit);
    wend_vec2 at = vec2_plus(middle, offset, 1);
    wend_wall walls[MAX_GATE_WALLS];
    const uint32_t count =
        surface->walls(mover, unit->order.goal, at, radius, walls, MAX_GATE_WALLS);
    for (uint32_t i = 0; i < 2 * count && count <= MAX_GATE_WALLS; i++) {
        const wend_wall *wall = &walls[i % count];
        const wend_vec2 off = vec2_minus(at, vec2_nearest_on(wall->a, wall->b, at));
        at = vec2_plus(at, vec2_direction(off),
                       max_double(radius - wall->margin - vec2_length(off), 0));
    }
    return count <= MAX_GATE_WALLS &&
                   coord_equals(surface->place_at(mover, unit->order.goal, at), unit->order.goal)
               ? vec2_minus(at, middle)
               : (wend_vec2){0};
}

void wend_corridor_begin(const wend_crowd *crowd, wend_unit *unit) {
    const wend_path *path = &unit->walk.kept.path;
    double beyond = 0;
    unit->disc.end_offset = find_end_offset(crowd, unit);
    unit->walk.point = path->count > 1 && !path->steps[0].is_link ? 0 : -1;
    for (int32_t leg = unit->walk.point + 1; leg + 1 < path->count; leg++)
        beyond += leg_length(crowd, unit, leg);
    head_for_corner(crowd, unit, beyond);
}

void wend_corridor_advance(const wend_crowd *crowd, wend_unit *unit) {
    unit->walk.point++;
    head_for_corner(crowd, unit,
                    unit->disc.corridor.beyond - leg_length(crowd, unit, unit->walk.point));
}

/// The mean cost of the ground along a leg.
static double leg_rate(const wend_crowd *crowd, const wend_unit *unit, int32_t leg) {
    const wend_walk *walk = &unit->walk;
    const double cells = vec_length(level_heading(crowd->map, walk_coord(walk, crowd->map, leg),
                                                  walk_coord(walk, crowd->map, leg + 1)));
    return cells > 0 ? walk->kept.steps[leg].cost / cells : FAR;
}

/// How far from its path a disc may pass a corner.
static double lane_width(const wend_crowd *crowd, const wend_unit *unit) {
    if (unit->route.purpose != ROUTE_FOR_ORDER || unit->group == NO_GROUP)
        return 0;
    const wend_group *group = group_of(&crowd->groups, unit);
    return min_double(3 * sqrt((double)group->area / GROUP_AREA_ONE),
                      MAX_LANE_CELLS * (unit_cell(unit) / group->cell)) *
               group->cell +
           unit->radius;
}

static bool has_room_for_disc(const wend_crowd *crowd, const wend_unit *unit, wend_coord place,
                              wend_vec2 at) {
    wend_wall walls[MAX_GATE_WALLS];
    const double radius = 0.6 * disc_wall_radius(unit);
    const uint32_t count =
        crowd->free.surface->walls(unit->core.mover, place, at, radius, walls, MAX_GATE_WALLS);
    for (uint32_t i = 0; i < count && count <= MAX_GATE_WALLS; i++)
        if (vec2_distance(vec2_nearest_on(walls[i].a, walls[i].b, at), at) <
            radius - walls[i].margin)
            return false;
    return count <= MAX_GATE_WALLS;
}

/// Finds where a disc passes the next corner if it keeps its distance from the leg. Returns false
/// if it is on the inside of the turn, or there is no room.
static bool find_gate(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 from,
                      wend_vec2 *gate) {
    const wend_surface_ops *surface = crowd->free.surface;
    const wend_mover *mover = unit->core.mover;
    const int32_t next = unit->walk.point + 1;
    const wend_vec2 corner = unit->disc.corridor.corner;
    if (next + 1 == unit->walk.kept.path.count || !unit->walk.kept.steps[next].is_line)
        return false;
    const wend_vec2 in = vec2_direction(vec2_minus(corner, from));
    const wend_vec2 out =
        vec2_direction(vec2_minus(wend_corridor_point(crowd, unit, next + 1), corner));
    const wend_vec2 side = vec2_scaled(vec2_right(in), vec2_cross(in, out) > 0 ? -1 : 1);
    const wend_vec2 outward = vec2_direction(vec2_plus(vec2_minus(in, out), side, 0.01));
    const double least = 0.3 * unit_cell(unit);
    double offset =
        min_double(vec2_dot(vec2_minus(unit->disc.at, corner), side), lane_width(crowd, unit));
    // With oncoming traffic, the inside of a left turn is the other lane.
    if (unit->disc.passage.lane_time > 0 && vec2_cross(in, out) < -0.3)
        offset = max_double(offset, 2.05 * unit->radius);
    if (offset < least)
        return false;
    offset = offset / max_double(vec2_dot(outward, side), 0.7) + disc_inset(unit);
    offset = offset * surface
                          ->raycast(mover, walk_coord(&unit->walk, crowd->map, next), corner,
                                    vec2_plus(corner, outward, offset))
                          .share -
             disc_inset(unit);
    *gate = vec2_plus(corner, outward, offset);
    const wend_coord place =
        surface->place_at(mover, walk_coord(&unit->walk, crowd->map, next), *gate);
    // It might be at the foot of a ledge.
    return offset >= least && view_cell_cost(&mover->view, place) &&
           has_room_for_disc(crowd, unit, place, *gate) &&
           (steps_are_two_way(mover) || surface->raycast(mover, place, *gate, corner).share == 1);
}

/// Lists what a disc could head for, the most direct first. `direct` gets how many lead past the
/// corner rather than back to the path.
static uint32_t list_aims(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 aims[MAX_AIMS],
                          uint32_t *direct, double *off_path) {
    static const double cells_ahead[] = {12, 4, 1.5, 0};
    const wend_corridor *corridor = &unit->disc.corridor;
    const double cell = unit_cell(unit);
    const bool has_leg = unit->walk.point >= 0 && !walk_step(&unit->walk)->is_link;
    const wend_vec2 from =
        has_leg ? wend_corridor_point(crowd, unit, unit->walk.point) : unit->disc.at;
    const wend_vec2 foot = vec2_nearest_on(from, corridor->corner, unit->disc.at);
    uint32_t count = 0;
    *off_path = vec2_distance(foot, unit->disc.at);
    if ((*off_path > 0.3 * cell || unit->disc.passage.lane_time > 0) && has_leg &&
        !corridor->hugs_corner && find_gate(crowd, unit, from, aims)) {
        aims[1] = vec2_plus(corridor->corner, vec2_minus(aims[0], corridor->corner), 0.5);
        count = 2;
    }
    aims[count++] = corridor->corner;
    *direct = count;
    const double rest = vec2_distance(corridor->corner, foot);
    for (int i = 0; has_leg && i < 4; i++)
        if (cells_ahead[i] * cell < rest)
            aims[count++] =
                vec2_plus(foot, vec2_minus(corridor->corner, foot), cells_ahead[i] * cell / rest);
    aims[count] = from;
    return count + has_leg;
}

/// Returns false if it sees nothing of its path.
static bool choose_aim(const wend_crowd *crowd, wend_unit *unit) {
    wend_corridor *corridor = &unit->disc.corridor;
    const double cell = unit_cell(unit);
    wend_vec2 aims[MAX_AIMS];
    uint32_t direct;
    double off_path;
    corridor->wades |=
        unit->disc.convoy > 0 && unit->disc.blocked > unit->radius / unit->core.speed;
    corridor->is_in_column = false;
    if (unit->disc.convoy > 0 && unit->walk.point >= 0 && unit->order.type != ORDER_MARCH &&
        !unit_overlay(unit) &&
        wend_column_choose_aim(crowd, unit, leg_rate(crowd, unit, unit->walk.point))) {
        corridor->detours = false;
        return true;
    }
    const uint32_t count = list_aims(crowd, unit, aims, &direct, &off_path);
    const double good_rate = off_path > 0.6 * cell && !corridor->wades
                                 ? RATE_TOLERANCE * leg_rate(crowd, unit, unit->walk.point)
                                 : HUGE_VAL;
    // Past a ledge it could not turn back, so there it has to see the whole line.
    const double sight = steps_are_two_way(unit->core.mover) ? SIGHT_CELLS * cell : HUGE_VAL;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < count && !(least <= good_rate && least < HUGE_VAL); i++) {
        const wend_vec2 way = vec2_minus(aims[i], unit->disc.at);
        // It goes back along its path only if it sees nothing else.
        if (i >= direct && (vec2_length(way) < 0.2 * cell || (i + 2 >= count && least < HUGE_VAL)))
            continue;
        // Only the end of a line tells whether it has taken the right floor.
        const wend_ray_hit hit =
            map_has_floors(crowd->map)
                ? wend_disc_cast_to(crowd, unit,
                                    i < direct
                                        ? disc_corner_place(unit)
                                        : walk_coord(&unit->walk, crowd->map, unit->walk.point),
                                    aims[i])
                : wend_disc_cast(crowd, unit,
                                 vec2_plus(unit->disc.at, vec2_limited(way, sight), 1));
        if (hit.share == 1 && (hit.rate <= good_rate || hit.rate * 1.15 < least)) {
            least = hit.rate;
            corridor->aim = aims[i];
            corridor->aim_z = hit.z;
            corridor->detours = i >= direct;
        }
    }
    const bool is_in_the_clear = vec2_is_zero(unit->disc.mass.course) &&
                                 vec2_distance(corridor->corner, unit->disc.at) > sight;
    // The checks of different discs fall in different steps.
    corridor->check_in = CHECK_CELLS * unit_cell_time(unit) *
                         (corridor->detours ? 0.5
                          : is_in_the_clear ? 3
                                            : 1) *
                         (0.75 + unit->slot % 16 / 32.0);
    return least < HUGE_VAL;
}

/// Whether a disc has come to the next corner or passed it, and sees the leg that follows.
static bool passes_corner(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_corridor *corridor = &unit->disc.corridor;
    const int32_t next = unit->walk.point + 1;
    const double cell = unit_cell(unit);
    const wend_vec2 off = vec2_minus(unit->disc.at, corridor->corner);
    const double square = vec2_dot(off, off);
    const double hair = TIP_PLACES / 2 * crowd->map->lattice.shape.x;
    const double there = !map_has_floors(crowd->map)
                             ? 0.01 * cell * cell
                             : (unit->disc.blocked > 0 ? 16 : 1) * hair * hair;
    if (square <= there || square > 4 * MAX_LANE_CELLS * MAX_LANE_CELLS * cell * cell)
        return square <= there && disc_is_level_with_corner(unit);
    const wend_vec2 leg = vec2_minus(wend_corridor_point(crowd, unit, next + 1), corridor->corner);
    const wend_vec2 out = vec2_direction(leg);
    const wend_vec2 in =
        next > 0 ? vec2_direction(
                       vec2_minus(corridor->corner, wend_corridor_point(crowd, unit, next - 1)))
                 : (wend_vec2){0};
    const bool is_near =
        square < TURN_CELLS * TURN_CELLS * cell * cell &&
        !(unit->disc.passage.lane_time > 0 &&
          vec2_distance(corridor->aim, corridor->corner) > cell && !corridor->detours);
    const bool is_due = corridor->check_in <= 0;
    // A path that has not been smoothed has corners that need not be there.
    if (!is_near && !(is_due && (corridor->detours || !unit->walk.kept.steps[next].is_line)) &&
        (corridor->detours || vec2_distance(unit->disc.at, corridor->aim) >= TURN_CELLS * cell) &&
        vec2_dot(off, vec2_plus(in, out, 1)) <= 0)
        return false;
    const double ahead = min_double(max_double(vec2_dot(off, out), 0) + 3 * cell, vec2_length(leg));
    const wend_ray_hit hit = wend_disc_cast_to(crowd, unit, disc_corner_place(unit),
                                               vec2_plus(corridor->corner, out, ahead));
    return hit.share == 1 && (is_near || vec2_dot(off, in) > 0 ||
                              hit.rate <= RATE_TOLERANCE * leg_rate(crowd, unit, next) ||
                              vec2_distance(unit->disc.at, corridor->aim) < TURN_CELLS * cell);
}

/// A disc that is held up, or far from its path, leaves out corners that only go around expensive
/// ground or that lie behind others. So an army does not queue for a lane that is one cell wide.
/// Returns how many corners it may leave out.
static int32_t find_shortcut(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_disc *disc = &unit->disc;
    const wend_path *path = &unit->walk.kept.path;
    const double cell = unit_cell(unit);
    const int32_t next = unit->walk.point + 1;
    if (next == 0 || disc->convoy == 0 || !steps_are_two_way(unit->core.mover))
        return 0;
    const wend_vec2 foot = vec2_nearest_on(wend_corridor_point(crowd, unit, next - 1),
                                           disc->corridor.corner, disc->at);
    const bool is_held_up = disc->blocked > unit->radius / unit->core.speed;
    if (!is_held_up && vec2_distance(foot, disc->at) < FAR_OFF_CELLS * cell)
        return 0;
    double usual = vec2_distance(disc->corridor.corner, disc->at) * leg_rate(crowd, unit, next - 1);
    int32_t skipped = 0;
    for (int32_t leg = next;
         leg + 1 < path->count && leg < next + MAX_SKIPPED && !path->steps[leg].is_link; leg++) {
        const wend_vec2 from = wend_corridor_point(crowd, unit, leg);
        const wend_vec2 way = vec2_minus(wend_corridor_point(crowd, unit, leg + 1), from);
        const wend_vec2 to = vec2_plus(from, vec2_limited(way, SIGHT_CELLS / 2 * cell), 1);
        if (vec2_distance(from, disc->at) > 1.5 * SIGHT_CELLS * cell)
            break;
        const wend_ray_hit hit =
            wend_disc_cast_to(crowd, unit, walk_coord(&unit->walk, crowd->map, leg), to);
        const double direct = hit.rate * vec2_distance(to, disc->at);
        if (hit.share == 1 &&
            direct <= (usual + vec2_distance(to, from) * leg_rate(crowd, unit, leg)) *
                          (is_held_up ? 2 : 0.95) &&
            !wend_line_has_toll(crowd, unit, disc->at, to))
            skipped = leg - next + 1;
        usual += vec2_length(way) * leg_rate(crowd, unit, leg);
    }
    return skipped;
}

/// Among floors a disc may walk straight to a link's start, so nothing must lie between. One that
/// is held up claims its way there from further off.
static bool is_at_link(const wend_crowd *crowd, const wend_unit *unit) {
    const bool is_trapped =
        map_has_floors(crowd->map) && unit_stalled_cells(crowd, unit) > TRAPPED_CELLS;
    if (unit->disc.leap.pushes_on && crowd->now < unit->disc.leap.time)
        return false;
    const bool is_held_up = unit->disc.blocked > unit->radius / unit->core.speed &&
                            is_leap(crowd->map, unit->walk.kept.steps[unit->walk.point + 1].kind);
    return vec2_distance(unit->disc.at, unit->disc.corridor.corner) <=
               unit_cell(unit) * (is_trapped   ? 2
                                  : is_held_up ? 1
                                               : 0.5) &&
           (!map_has_floors(crowd->map) ||
            crowd->map->ops->sees(&unit->core.mover->view, unit->kinematics.coord,
                                  disc_corner_place(unit)));
}

uint32_t wend_corridor_follow(const wend_crowd *crowd, wend_unit *unit) {
    wend_corridor *corridor = &unit->disc.corridor;
    const wend_path *path = &unit->walk.kept.path;
    const double cell = unit_cell(unit);
    const int32_t next = unit->walk.point + 1;
    uint32_t asks = 0;
    if (next + 1 < path->count && path->steps[next].is_link) {
        if (is_at_link(crowd, unit))
            return ASK_LINK;
    } else if (next + 1 < path->count && passes_corner(crowd, unit)) {
        asks = unit->route.purpose == ROUTE_FOR_ORDER && unit->route.serial > 0 ? ASK_WAYPOINT : 0;
        wend_corridor_advance(crowd, unit);
    } else if (next + 1 < path->count && corridor->check_in <= 0) {
        const int32_t skipped = find_shortcut(crowd, unit);
        for (int32_t i = 0; i < skipped; i++)
            wend_corridor_advance(crowd, unit);
        corridor->wades |= skipped > 0;
    }
    const wend_vec2 way = vec2_minus(corridor->aim, unit->disc.at);
    if (vec2_dot(way, way) < (unit->disc.blocked > 0 ? 0.5 : 0.04) * cell * cell &&
        !vec2_is_zero(vec2_minus(corridor->aim, corridor->corner))) {
        corridor->hugs_corner |= !corridor->detours;
        corridor->check_in = 0;
    }
    return asks | (corridor->check_in <= 0 && !choose_aim(crowd, unit) ? ASK_REJOIN : 0);
}
