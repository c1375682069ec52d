// A large group fills the ground around its goal from the far side. If the first to come stopped at
// the goal, the rest would pile up behind them in a long tail. So each disc that comes near gets a
// spot in a circle that would hold them all, and waits there. Once the middle is reached, or nobody
// else is coming, they all close in on the goal and arrive as any disc does.
#include "crowd/crowd.h"
#include "field/field.h"

enum { MIN_PARKING_MEMBERS = 12 };

/// The circle's radius, over that of one disc with the area of all the members.
#define CIRCLE_SPREAD 1.2
/// A disc gets its spot this many cells before the circle.
#define APPROACH_CELLS 14.0
/// The first disc after this share of the group goes to the goal itself.
#define MIDDLE_SHARE 0.45
/// So much of a group may have arrived before the ground counts as taken.
#define EARLY_SHARE 0.06
/// A disc keeps its place across the column, but for this share of the circle's radius.
#define SCATTER 0.8
/// It waits for at most as long as it would take to walk this many of the circle's radii.
#define WAIT_RADII 3.0

static double circle_radius(const wend_group *group) {
    return CIRCLE_SPREAD * sqrt((double)group->area / GROUP_AREA_ONE) * group->cell;
}

/// A few that came well before the rest are no reason to pile up behind them.
static bool has_pack(const wend_group *group) {
    return (double)group->arrived_area > EARLY_SHARE * (double)group->area;
}

static bool has_reached_middle(const wend_group *group) {
    return (double)group->landed_area > MIDDLE_SHARE * (double)group->area;
}

static void set_parking(wend_crowd *crowd, wend_unit *unit, wend_parking parking) {
    wend_group_set_parking(&crowd->groups, unit, parking);
    unit->least_left = FAR;
}

/// Finds where a disc's path or flow ends, and the direction in which it comes there. Returns false
/// if that is further than it can trace.
static bool find_approach(const wend_crowd *crowd, const wend_unit *unit, wend_vec2 *goal,
                          int32_t *z, wend_vec2 *along) {
    wend_polyline lane;
    if (unit->route.has_path)
        wend_polyline_trace_path(crowd, unit, HUGE_VAL, &lane);
    else
        wend_polyline_trace(crowd, unit, HUGE_VAL, &lane);
    *goal = lane.points[lane.count - 1];
    *z = lane.heights[lane.count - 1];
    *along = vec2_direction(vec2_minus(*goal, lane.points[0]));
    return lane.count < MAX_POLYLINE_POINTS;
}

static void choose_spot(wend_crowd *crowd, wend_unit *unit) {
    const wend_surface_ops *surface = crowd->free.surface;
    const wend_group *group = group_of(&crowd->groups, unit);
    wend_vec2 goal;
    wend_vec2 along;
    int32_t z;
    const bool has_goal = find_approach(crowd, unit, &goal, &z, &along);
    const wend_coord end = coord_at_height(crowd->map, goal, z);
    const double share = (double)group->landed_area / (double)group->area;
    const bool takes_goal = has_reached_middle(group) && !group->arrived && !group->closing;
    // This is close to where a chord cuts that share off a circle.
    const double even = 1 - 2 * share;
    const double ahead = even * (0.78 + 0.2 * even * even * even * even);
    const wend_side_range column = wend_column_measure(crowd, unit, along);
    const double across =
        column.high > column.low ? (column.low + column.high) / (column.low - column.high) : 0;
    const double aside =
        clamp_double(across + (hash_in(unit->slot, 0) % 64 / 63.0 - 0.5) * SCATTER, -1, 1);
    const wend_vec2 offset =
        vec2_plus(vec2_scaled(along, ahead), vec2_right(along), aside * sqrt(1 - ahead * ahead));
    const wend_vec2 spot = vec2_plus(goal, offset, circle_radius(group));
    const bool has_spot =
        has_goal && !takes_goal && (!has_pack(group) || ahead < 0) &&
        wend_disc_cast_to(crowd, unit, end, spot).share == 1 &&
        surface->raycast(unit->core.mover, surface->place_at(unit->core.mover, end, spot), spot,
                         goal)
                .share == 1;
    while (has_spot && unit->route.has_path && unit->walk.point + 2 < unit->walk.kept.path.count)
        wend_corridor_advance(crowd, unit);
    unit->disc.spot = spot;
    set_parking(crowd, unit, has_spot ? PARKING_COMING : PARKING_CLOSING);
}

void wend_parking_advance(wend_crowd *crowd, wend_unit *unit) {
    if (unit->parking == PARKING_NONE)
        choose_spot(crowd, unit);
    else
        set_parking(crowd, unit, unit->parking + 1U);
}

static bool may_have_link_ahead(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_path *path = &unit->walk.kept.path;
    if (!map_has_floors(crowd->map))
        return map_has_links(crowd->map);
    for (int32_t leg = unit->walk.point; leg < path->count; leg++)
        if (path->steps[leg].is_link)
            return true;
    return false;
}

/// Whether its whole group is bound for one point, and it is on the last stretch of its way there.
static bool is_approaching(const wend_crowd *crowd, const wend_unit *unit, const wend_body *body) {
    const wend_field *field = unit->core.field;
    const wend_path *path = &unit->walk.kept.path;
    if (field)
        return field->kind == FIELD_FLOW && field->goal_count == 1;
    if (unit->order.type != ORDER_GO || unit->walk.point < 0 || unit->disc.corridor.detours ||
        unit->arrival_radius > 0 || unit_is_ranged(unit) || unit_is_passing_through(unit))
        return false;
    // The last corners may only lead around mud.
    return body->has_destination ||
           (unit->disc.think_in <= 0 && !may_have_link_ahead(crowd, unit) &&
            !crowd_has_obstacles(crowd) &&
            wend_disc_cast_to(crowd, unit, walk_coord(&unit->walk, crowd->map, path->count - 1),
                              wend_corridor_point(crowd, unit, path->count - 1))
                    .share == 1);
}

uint32_t wend_parking_steer(const wend_crowd *crowd, wend_unit *unit, wend_body *body) {
    const wend_group *group = group_of(&crowd->groups, unit);
    const wend_vec2 way = vec2_minus(unit->disc.spot, body->at);
    if (unit->parking == PARKING_NONE)
        return group->members >= MIN_PARKING_MEMBERS && body->is_in_stream && !unit->announced &&
                       body->left < circle_radius(group) + APPROACH_CELLS * unit_cell(unit) &&
                       is_approaching(crowd, unit, body)
                   ? ASK_PARKING
                   : 0;
    if (unit->parking == PARKING_CLOSING)
        return 0;
    body->has_destination = false;
    unit->least_time = crowd->now;
    if (unit->parking == PARKING_WAITING) {
        body->way = (wend_vec2){0};
        const bool has_waited = (crowd->now - unit->disc.waiting_since) * unit->core.speed >
                                WAIT_RADII * circle_radius(group);
        return has_pack(group) || (group->arrived > 0 && has_reached_middle(group)) ||
                       group->coming == 0 || has_waited ||
                       body->left < 2 * body->radius + unit_cell(unit)
                   ? ASK_PARKING
                   : 0;
    }
    unit->disc.waiting_since = crowd->now;
    body->reach = vec2_length(way);
    body->way = vec2_direction(way);
    return body->reach < body->radius || body->jam >= (body->reach < 6 * body->radius ? 0.3 : 1)
               ? ASK_PARKING
               : 0;
}
