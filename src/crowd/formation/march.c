// A formation on the march. Each member heads for its own lane beside the squad's line, a little
// way ahead of itself. The lanes shift away from walls, and close up where the ground is too narrow
// for them. Members that are ahead of their slots slow down, except in such a place.
#include "crowd/crowd.h"

// Lengths are in cells.

/// Members get new goals whenever the slowest has walked this far.
#define STEP_CELLS 0.75
#define LOOK_AHEAD_CELLS 5.0
#define WAYPOINT_CELLS 2.0
#define STATION_CELLS 2.0
/// Lanes shift by at most this much for each cell that they go forward.
#define SHIFT_SLOPE 0.45
/// A formation that is wider than this marches with its lanes closer together.
#define MAX_WIDTH_CELLS 64.0
/// Lanes that are squeezed to less than this share of their width make a choke.
#define CHOKE_SHARE 0.68
/// A member that is this far ahead of its slot would stop, if its pace could fall that low.
#define STOPPING_CELLS 4.0
#define LEAST_PACE 0.6
#define MOST_PACE 1.6
/// The least pace of any member, while some are where the lanes are squeezed.
#define SQUEEZED_PACE 0.85
/// Members up to this many times as fast as the slowest count as slow too.
#define SLOW_RATIO 1.1
/// Around a bend the lanes close up to this share of their width, so that the outer ones are
/// shorter.
#define BEND_SHARE 0.75
/// A member that has got no further for this long is no longer waited for.
#define DROPOUT_CELLS 8.0
/// A point of the line that is above or below a member counts as this many times as far.
#define FLOOR_WEIGHT 4.0

enum {
    /// The formation waits for all but one in this many of its members.
    STRAGGLER_DIVISOR = 5,
    MAX_STATIONS = 256,
    SWAP_TRIES = 12,
};

typedef struct march {
    wend_crowd *crowd;
    const wend_squad *squad;
    const wend_surface_ops *surface;
    const wend_unit *scout;
    double cell, length, spacing;
    double low, high; ///< The extent of the slots, from left to right.
    double front;     ///< How far the first rank is ahead of the middle.
    double window;    ///< Over which the line's direction is smoothed.
    double first_station;
    uint32_t station_count;
    bool goes_on;     ///< To another order, once its middle has come to the end of the line.
    bool is_squeezed; ///< Some members are in a choke.
} march;

/// The leg of a line that holds a distance along it, as its second point.
static const wend_line_point *leg_holding(const wend_squad *squad, double along) {
    uint32_t low = 1;
    for (uint32_t high = squad->count - 1; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (squad->line[middle].along < along)
            low = middle + 1;
        else
            high = middle;
    }
    return &squad->line[low];
}

/// It goes straight on past its ends.
static wend_vec2 line_position(const wend_squad *squad, double along) {
    const wend_line_point *to = leg_holding(squad, along);
    return vec2_plus(to[-1].at, vec2_minus(to->at, to[-1].at),
                     (along - to[-1].along) / (to->along - to[-1].along));
}

/// Among floors, the place at a distance along a line, or at its nearer end.
static wend_coord line_place(const wend_squad *squad, const wend_mover *mover, double along) {
    along = clamp_double(along, 0, squad->line[squad->count - 1].along);
    const wend_line_point *from = leg_holding(squad, along) - 1;
    return follow_floor(mover, coord_at_height(mover->map, from->at, from->z),
                        line_position(squad, along));
}

wend_vec2 wend_squad_direction(const wend_squad *squad, double along, double window) {
    const wend_line_point *to = leg_holding(squad, along);
    const wend_vec2 chord =
        vec2_minus(line_position(squad, along + window), line_position(squad, along - window));
    // Around a hairpin, a long chord says little.
    return vec2_direction(vec2_plus(chord, vec2_direction(vec2_minus(to->at, to[-1].at)),
                                    max_double(1.6 * window - vec2_length(chord), 0.01 * window)));
}

static wend_vec2 ground_position(const wend_crowd *crowd, const wend_unit *unit) {
    return surface_from_world(&crowd->map->placement,
                              vec_minus(unit->kinematics.position,
                                        crowd->map->ops->surface(crowd->map)->origin(crowd->map)));
}

/// The distance along a line of its point nearest to a unit, between two such distances.
static double project_on_line(const wend_crowd *crowd, const wend_squad *squad,
                              const wend_unit *unit, double from, double to) {
    const wend_vec2 at = ground_position(crowd, unit);
    const wend_line_point *last = leg_holding(squad, to);
    double best = from;
    double least = HUGE_VAL;
    for (const wend_line_point *end = leg_holding(squad, from); end <= last; end++) {
        const double start = max_double(from, end[-1].along);
        const wend_vec2 first = line_position(squad, start);
        const wend_vec2 foot =
            vec2_nearest_on(first, line_position(squad, min_double(to, end->along)), at);
        const double along = start + vec2_distance(first, foot);
        double distance = vec2_distance(foot, at);
        if (distance < least && map_has_floors(crowd->map))
            distance += FLOOR_WEIGHT *
                        fabs(coord_height(crowd->map,
                                          coord_minus(line_place(squad, unit->core.mover, along),
                                                      unit->kinematics.coord)));
        best = distance < least ? along : best;
        least = min_double(distance, least);
    }
    return best;
}

static march describe_march(wend_crowd *crowd, const wend_squad *squad) {
    const wend_squads *squads = &crowd->squads;
    march m = {.crowd = crowd,
               .squad = squad,
               .surface = crowd->map->ops->surface(crowd->map),
               .scout = squad_scout(squads),
               .cell = squad_cell(&crowd->squads),
               .length = squad->line[squad->count - 1].along,
               .spacing = wend_formation_spacing(squads)};
    for (const wend_member *member = squads->members;
         member < squads->members + squads->member_count; member++) {
        m.low = min_double(m.low, member->slot.x - member->radius);
        m.high = max_double(m.high, member->slot.x + member->radius);
        m.front = max_double(m.front, -member->slot.y);
    }
    m.window = clamp_double(m.high - m.low, 4 * m.cell, 24 * m.cell);
    return m;
}

void wend_march_begin(wend_crowd *crowd, wend_squad *squad) {
    wend_squads *squads = &crowd->squads;
    wend_member *const end = squads->members + squads->member_count;
    const double length = squad->line[squad->count - 1].along;
    const double cell = squad_cell(&crowd->squads);
    double least = HUGE_VAL;
    // The line may begin far behind them, and may later come back past them.
    for (wend_member *member = squads->members; member < end; member++)
        least = min_double(least, project_on_line(crowd, squad, member->unit, 0, length));
    const wend_vec2 forward =
        wend_squad_direction(squad, least + LOOK_AHEAD_CELLS * cell, LOOK_AHEAD_CELLS * cell);
    for (wend_member *member = squads->members; member < end; member++) {
        const wend_vec2 at = ground_position(crowd, member->unit);
        const double reach = 1.5 * vec2_distance(at, line_position(squad, least)) + cell;
        member->unit->marcher.along =
            project_on_line(crowd, squad, member->unit, least, min_double(least + reach, length));
        member->at = frame_from_ground(vec2_minus(at, squad->line->at), forward);
    }
    if (squads->member_count <= squad->members)
        return;
    squad->members = squads->member_count;
    wend_formation_lay_out(crowd, forward);
    for (wend_member *member = squads->members; member < end; member++)
        member->unit->marcher.slot = member->slot;
}

/// How far the ground is open in one direction, for the first of the smallest members.
static double measure_side(const march *m, double along, wend_vec2 way, double reach) {
    const wend_unit *scout = m->scout;
    const wend_mover *mover = scout->core.mover;
    const wend_vec2 at = line_position(m->squad, along);
    const wend_coord coord = m->surface->place_at(mover, line_place(m->squad, mover, along), at);
    if (!view_cell_cost(&mover->view, coord))
        return reach;
    double open = reach * m->surface->raycast(mover, coord, at, vec2_plus(at, way, reach)).share;
    const wend_vec2 end = vec2_plus(at, way, max_double(open - 0.01 * m->cell, 0));
    // A lane must not lead over a ledge, or through what the order is to avoid.
    if (!steps_are_two_way(mover) &&
        view_cell_cost(&mover->view, m->surface->place_at(mover, coord, end)) &&
        m->surface->raycast(mover, m->surface->place_at(mover, coord, end), end, at).share < 1)
        return 0;
    for (int32_t i = 1; unit_overlay(scout) && i * m->cell < open; i++) {
        const wend_overlay_entry entry =
            overlay_at(scout->terms.overlay,
                       m->surface->place_at(mover, coord, vec2_plus(at, way, i * m->cell)));
        if (entry.raw_cost > overlay_at(scout->terms.overlay, coord).raw_cost || entry.marks)
            open = (i - 0.5) * m->cell;
    }
    return open + 0.5 * mover->body.x * m->cell + mover->rules.radius;
}

/// Measures the ground beside the stretch of the line that the members are on, or soon will be.
static bool survey_ground(march *m, double from, double to) {
    wend_squads *squads = &m->crowd->squads;
    const double step = STATION_CELLS * m->cell;
    const double reach = min_double(m->high - m->low, MAX_WIDTH_CELLS * m->cell) + m->cell;
    const double margin = min_double(reach / 2 / SHIFT_SLOPE, 32 * m->cell);

    to = min_double(to + margin, m->length);
    m->first_station =
        step *
        floor(max_double(max_double(from - margin, to - (MAX_STATIONS - 2) * step), 0) / step);
    m->station_count =
        (uint32_t)clamp_double((to - m->first_station) / step, 0, MAX_STATIONS - 1) + 1;
    if (!RESERVE(&m->crowd->memory, squads->stations, squads->station_capacity, m->station_count))
        return false;
    wend_station *stations = squads->stations;
    for (uint32_t i = 0; i < m->station_count; i++) {
        const double along = m->first_station + i * step;
        const wend_vec2 right = vec2_right(wend_squad_direction(m->squad, along, m->window));
        stations[i] = (wend_station){-measure_side(m, along, vec2_scaled(right, -1), reach),
                                     measure_side(m, along, right, reach)};
        const double bend =
            vec2_cross(wend_squad_direction(m->squad, along - m->window / 2, m->window / 2),
                       wend_squad_direction(m->squad, along + m->window / 2, m->window / 2));
        const double most = (m->high - m->low) * max_double(1 - fabs(bend), BEND_SHARE);
        if (bend > 0.1)
            stations[i].low =
                max_double(stations[i].low, min_double(stations[i].high - most, -most / 2));
        else if (bend < -0.1)
            stations[i].high =
                min_double(stations[i].high, max_double(stations[i].low + most, most / 2));
    }
    for (uint32_t k = 1; k + 1 < 2 * m->station_count; k++) {
        const bool is_back = k >= m->station_count;
        wend_station *station = &stations[is_back ? 2 * m->station_count - 2 - k : k];
        const wend_station *last = is_back ? station + 1 : station - 1;
        station->low = max_double(station->low, last->low - SHIFT_SLOPE * step);
        station->high = min_double(station->high, last->high + SHIFT_SLOPE * step);
    }
    crowd_spend(m->crowd, (int64_t)(m->station_count * (1 + reach / m->cell / 8)));
    return true;
}

/// How the formation fits the ground at a point of the line: a slot's x becomes `shift` plus x
/// times `scale`.
typedef struct lane_fit {
    double shift, scale;
    wend_station ground;
} lane_fit;

static lane_fit fit_lanes(const march *m, double along) {
    const wend_station *stations = m->crowd->squads.stations;
    const double index = clamp_double((along - m->first_station) / (STATION_CELLS * m->cell), 0,
                                      m->station_count - 1);
    const wend_station *a = &stations[(uint32_t)index];
    const wend_station *b = &stations[min_uint((uint32_t)index + 1, m->station_count - 1)];
    const double share = index - floor(index);
    const wend_station ground = {a->low + share * (b->low - a->low),
                                 a->high + share * (b->high - a->high)};
    const double scale = min_double(
        min_double(ground.high - ground.low, MAX_WIDTH_CELLS * m->cell) / (m->high - m->low), 1);
    return (lane_fit){clamp_double(0, ground.low - scale * m->low, ground.high - scale * m->high),
                      scale, ground};
}

/// A very wide formation is squeezed nearly everywhere, and has to keep its ranks all the same.
static bool is_choke(const march *m, lane_fit fit) {
    return fit.scale < CHOKE_SHARE &&
           fit.scale * (m->high - m->low) < MAX_WIDTH_CELLS / 4 * m->cell;
}

static wend_vec2 lane_position(const march *m, const wend_member *member, double along) {
    const lane_fit fit = fit_lanes(m, along);
    const double side = clamp_double(fit.shift + fit.scale * member->slot.x,
                                     min_double(fit.ground.low + member->radius, 0),
                                     max_double(fit.ground.high - member->radius, 0));
    return vec2_plus(line_position(m->squad, along),
                     vec2_right(wend_squad_direction(m->squad, along, m->window)), side);
}

/// Finds how far along the line each member is. Its `at` gets that as -y, and its distance to the
/// right.
static void locate_members(const march *m, double *from, double *to) {
    const wend_squads *squads = &m->crowd->squads;
    for (wend_member *member = squads->members; member < squads->members + squads->member_count;
         member++) {
        const wend_vec2 at = ground_position(m->crowd, member->unit);
        double *along = &member->unit->marcher.along;
        *along = clamp_double(*along, 0, m->length);
        *along = project_on_line(
            m->crowd, m->squad, member->unit, max_double(*along - 4 * m->cell, 0),
            min_double(*along + 4 * m->cell + vec2_distance(at, line_position(m->squad, *along)),
                       m->length));
        double level = *along;
        // The point of the line that has it straight to its side.
        for (int i = 0; i < 3; i++) {
            member->at = frame_from_ground(vec2_minus(at, line_position(m->squad, level)),
                                           wend_squad_direction(m->squad, level, m->window));
            level -= (i < 2 ? 0.7 : 1) * member->at.y;
        }
        member->at.y =
            -(*along > 0 ? clamp_double(level, *along - m->window, *along + m->window) : level);
        *from = min_double(*from, *along);
        *to = max_double(*to, -member->at.y);
    }
}

static bool is_waited_for(const wend_crowd *crowd, const wend_unit *unit) {
    return !unit_is_held(unit) && !unit->is_driven && unit->activity == WEND_ACTIVITY_WALKING &&
           (!crowd->ops->has_bodies || unit_stalled_cells(crowd, unit) < DROPOUT_CELLS);
}

/// How far along the line the formation is, by its members that are no faster than `speed`, when
/// one in `divisor` of them is further back.
static double measure_progress(const march *m, double speed, uint32_t divisor) {
    const wend_squads *squads = &m->crowd->squads;
    uint32_t count = 0;
    for (uint32_t i = 0; i < squads->member_count; i++)
        if (squads->members[i].unit->core.speed <= speed &&
            is_waited_for(m->crowd, squads->members[i].unit))
            squads->keys[count++] = sort_key_of(squads->members[i].lead / m->cell, i);
    wend_sort(squads->keys, count);
    return count > 0 ? squads->members[(uint32_t)squads->keys[count / divisor]].lead : HUGE_VAL;
}

static void send_member(const march *m, const wend_member *member) {
    wend_crowd *crowd = m->crowd;
    wend_unit *unit = member->unit;
    const wend_mover *mover = unit->core.mover;
    const double ahead =
        clamp_double(max_double(-member->at.y, unit->marcher.along - m->cell) +
                         LOOK_AHEAD_CELLS * m->cell + member->radius,
                     0, m->length + (m->goes_on ? m->front + LOOK_AHEAD_CELLS * m->cell : 0));
    wend_vec2 aim = lane_position(m, member, ahead);
    wend_coord goal =
        m->surface->place_at(mover, line_place(m->squad, m->scout->core.mover, ahead), aim);
    if (!view_cell_cost(&mover->view, goal) ||
        vec2_distance(aim, ground_position(crowd, unit)) < 2 * m->cell ||
        (ahead > m->length &&
         m->surface->raycast(mover, goal, aim, line_position(m->squad, m->length)).share < 1)) {
        const double along = min_double(
            max_double(ahead, unit->marcher.along + LOOK_AHEAD_CELLS * m->cell), m->length);
        aim = line_position(m->squad, along);
        goal = m->surface->place_at(mover, line_place(m->squad, m->scout->core.mover, along), aim);
    }
    wend_order_terms terms = unit->terms;
    terms.offset = wend_offset_from(
        mover, goal,
        vec_plus(m->surface->origin(crowd->map), surface_to_world(&crowd->map->placement, aim)));
    if (unit->order.type != ORDER_MARCH ||
        vec_length(wend_map_heading(crowd->map, goal, unit->order.goal, false)) >=
            1.2 * mover_cell_heading(mover))
        wend_unit_move_goal(crowd, unit, ORDER_MARCH, goal, &terms);
}

static void pace_member(const march *m, const wend_member *member, double progress) {
    wend_unit *unit = member->unit;
    const double pace = unit->terms.pace;
    const double level =
        (pace > 0 && progress < HUGE_VAL ? progress : member->lead) - member->slot.y;
    const double error = level + member->at.y;
    const bool is_in_choke = is_choke(m, fit_lanes(m, -member->at.y));
    // The slowest could never make up for having waited.
    const double slack =
        error < 0
            ? min_double(error + m->spacing * (unit->core.speed < SLOW_RATIO * pace ? 0.6 : 0.2), 0)
            : error;
    unit->marcher.slot = member->slot;
    unit->pace = pace * clamp_double(1 + slack / (STOPPING_CELLS * m->cell),
                                     is_in_choke      ? 1
                                     : m->is_squeezed ? SQUEEZED_PACE
                                                      : LEAST_PACE,
                                     MOST_PACE);
}

bool wend_march_step(wend_crowd *crowd, wend_squad *squad) {
    wend_squads *squads = &crowd->squads;
    wend_member *const end = squads->members + squads->member_count;
    const wend_unit *first = squads->members->unit;
    const bool keeps_places = first->terms.formation.shape == WEND_FORMATION_KEEP;
    double mean = 0;
    double fastest = 0;
    for (const wend_member *member = squads->members; member < end; member++)
        mean += member->unit->marcher.along / squads->member_count;
    const wend_vec2 forward = wend_squad_direction(squad, mean, 16 * squad_cell(&crowd->squads));
    for (wend_member *member = squads->members; member < end; member++) {
        member->slot = keeps_places
                           ? frame_from_ground(member->unit->terms.formation.offset, forward)
                           : member->unit->marcher.slot;
        fastest = max_double(fastest, member->unit->terms.pace > 0 ? member->unit->terms.pace
                                                                   : member->unit->core.speed);
    }
    march m = describe_march(crowd, squad);
    double from = HUGE_VAL;
    double to = 0;
    locate_members(&m, &from, &to);
    m.goes_on = first->queue.count > 0;
    if (!m.goes_on && to + (LOOK_AHEAD_CELLS + 1) * m.cell >= m.length)
        return false;
    if (!survey_ground(&m, from, to + LOOK_AHEAD_CELLS * m.cell)) {
        crowd->short_of_memory = true;
        return true;
    }
    for (wend_member *member = squads->members; member < end; member++) {
        const lane_fit fit = fit_lanes(&m, -member->at.y);
        m.is_squeezed |= is_choke(&m, fit);
        member->at.x = (member->at.x - fit.shift) / max_double(fit.scale, 0.3);
    }
    wend_formation_untangle(crowd, SWAP_TRIES, squad->checks++, 0.3 * m.spacing * m.spacing);
    for (wend_member *member = squads->members; member < end; member++)
        member->lead = member->slot.y - member->at.y;
    const double progress =
        min_double(measure_progress(&m, HUGE_VAL, STRAGGLER_DIVISOR),
                   measure_progress(&m, SLOW_RATIO * first->terms.pace, STRAGGLER_DIVISOR));
    const double middle = measure_progress(&m, HUGE_VAL, 2);
    if (m.goes_on && (middle + WAYPOINT_CELLS * m.cell >= m.length ||
                      from + 2 * WAYPOINT_CELLS * m.cell >= m.length))
        return false;
    for (wend_member *member = squads->members; member < end; member++) {
        // It is shown halfway to where it will be at the next check.
        const double along = (first->terms.pace > 0 && middle < HUGE_VAL ? middle : member->lead) -
                             member->slot.y + STEP_CELLS / 2 * m.cell;
        wend_marcher *marcher = &member->unit->marcher;
        marcher->place = lane_position(&m, member, along);
        marcher->place_z =
            follow_floor(m.scout->core.mover, line_place(squad, m.scout->core.mover, along),
                         marcher->place)
                .z;
        pace_member(&m, member, progress);
        send_member(&m, member);
    }
    crowd_spend(crowd, 2 * (int64_t)squads->member_count);
    squad->check_time = crowd->now + STEP_CELLS * m.cell / fastest;
    return true;
}

wend_vec wend_marcher_position(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_surface_ops *surface = map_surface(crowd->map);
    if (!surface || vec2_is_zero(unit->marcher.place))
        return unit->kinematics.position;
    return vec_plus(vec_plus(surface->origin(crowd->map),
                             surface_to_world(&crowd->map->placement, unit->marcher.place)),
                    world_rise(crowd->map, unit->marcher.place_z * crowd->map->lattice.shape.x));
}

double wend_marcher_left(const wend_crowd *crowd, const wend_unit *unit) {
    for (const wend_squad *squad = crowd->squads.items;
         squad < crowd->squads.items + crowd->squads.count; squad++)
        if (squad->number == unit->terms.formation.squad && squad->count > 0)
            return max_double(squad->line[squad->count - 1].along - unit->marcher.along, 0);
    return 0;
}
