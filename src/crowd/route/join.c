// Taking up a path that starts elsewhere. A short piece leads from the unit onto it, some way
// ahead, so a whole group needs only one search.
#include "crowd/crowd.h"
#include "search/path/path_check.h"

enum {
    /// A unit joins a path from this many cells away, or from further if the path is long.
    MIN_REACH = 6,
    MAX_REACH = 48,
    REACH_DIVISOR = 6,
    /// The piece leads to a place at least this many steps ahead.
    MIN_STEPS_AHEAD = 16,
    MAX_PIECE_NODES = 1000,
    /// So many slots are looked through for members of a group, and so many of their paths tried.
    MAX_SLOTS = 256,
    MAX_CANDIDATES = 4,
};

/// The point of a path that is nearest to a unit. Distances are in cells.
typedef struct path_foot {
    int32_t leg;
    double share; ///< Of the leg.
    double distance;
} path_foot;

static wend_coord path_coord(const wend_map *map, const wend_path *path, int32_t point) {
    wend_coord coord;
    map_locate(map, path->points[point], &coord);
    return coord;
}

static path_foot nearest_foot(const wend_mover *mover, const wend_path *path, int32_t first,
                              wend_coord start) {
    const wend_map *map = mover->map;
    const double unit_length = map_has_lattice(map) ? mover_cell_heading(mover) : cell_width(map);
    path_foot foot = {.distance = HUGE_VAL};
    for (int32_t leg = max_int(first, 0); leg < path->count; leg++) {
        const wend_coord from = path_coord(map, path, leg);
        wend_vec gap = wend_map_heading(map, start, from, true);
        double share = 0;
        if (wend_leg_cells(mover, path, leg) > 0) {
            const wend_vec way = wend_map_heading(map, from, path_coord(map, path, leg + 1), false);
            share = clamp_double(-vec_dot(gap, way) / vec_dot(way, way), 0, 1);
            gap = vec_plus(gap, vec_scaled(way, share));
        }
        const double distance = coord_equals(from, start) ? 0 : vec_length(gap) / unit_length;
        foot = distance <= foot.distance ? (path_foot){leg, share, distance} : foot;
    }
    return foot;
}

int32_t wend_path_nearest_leg(const wend_mover *mover, const wend_path *path, int32_t first,
                              wend_coord coord) {
    return nearest_foot(mover, path, first, coord).leg;
}

double wend_path_cost_from(const wend_mover *mover, const wend_path *path, int32_t first,
                           wend_coord coord) {
    const path_foot foot = nearest_foot(mover, path, first, coord);
    double cost = -foot.share * path->steps[foot.leg].cost;
    for (int32_t leg = foot.leg; leg + 1 < path->count; leg++)
        cost += path->steps[leg].cost;
    return cost + (map_has_cells(mover->map) ? foot.distance : 0);
}

/// Its distance is HUGE_VAL if the path is out of reach.
static path_foot find_foot(const wend_mover *mover, const wend_path *path, int32_t first,
                           wend_coord start) {
    const wend_map *map = mover->map;
    const double unit_length = map_has_lattice(map) ? mover_cell_heading(mover) : cell_width(map);
    path_foot foot = nearest_foot(mover, path, first, start);
    const double whole =
        vec_length(wend_map_heading(map, start, path_coord(map, path, path->count - 1), true));
    if (foot.distance > clamp_double(whole / unit_length / REACH_DIVISOR, MIN_REACH, MAX_REACH))
        foot.distance = HUGE_VAL;
    return foot;
}

const wend_unit *wend_find_shared_route(wend_crowd *crowd, const wend_unit *unit, uint64_t serial) {
    const uint32_t used = crowd->units.used;
    const wend_coord start = crowd->ops->start(unit);
    const wend_unit *best = NULL;
    double least = HUGE_VAL;
    uint32_t tried = 0;
    uint32_t back = 1;
    for (; back < min_uint(used, MAX_SLOTS) && tried < MAX_CANDIDATES && least > MIN_REACH;
         back++) {
        const wend_unit *other = crowd_unit(crowd, (unit->slot + used - back) % used);
        const wend_route_state *route = &other->route;
        if (!route->has_path || other->group != unit->group ||
            other->core.mover != unit->core.mover || route->serial <= serial ||
            route->need > NEED_REJOIN || route->purpose != ROUTE_FOR_ORDER || other->ordered ||
            other->nearest != unit->nearest || !coord_box_is_empty(route->doubt) || route->is_cut)
            continue;
        const wend_path *path = &other->walk.kept.path;
        const double distance =
            find_foot(unit->core.mover, path, route->valid_from, start).distance;
        crowd_spend(crowd, 1 + path->count / 4);
        tried++;
        best = distance < least ? other : best;
        least = fmin(distance, least);
    }
    crowd_spend(crowd, back / 16);
    return best;
}

/// What a path costs from its foot to a share of a later leg.
static double cost_along(const wend_path *path, path_foot foot, int32_t leg, double share) {
    double cost = share * path->steps[leg].cost - foot.share * path->steps[foot.leg].cost;
    for (int32_t i = foot.leg; i < leg; i++)
        cost += path->steps[i].cost;
    return cost;
}

/// The most that a piece may cost beyond the part of the path that it replaces.
static double extra_allowed(const wend_unit *unit, wend_coord start, path_foot foot) {
    const wend_mover *mover = unit->core.mover;
    const double rate = map_has_lattice(mover->map) ? (double)view_cell_cost(&mover->view, start) /
                                                          CELL_COST_ONE * mover_cell_heading(mover)
                                                    : mover->slope * cell_width(mover->map);
    return 1.5 * (foot.distance + 1) * rate;
}

/// Makes `joined` of a piece, which ends where the cursor is, and the rest of a path from there.
static bool splice(wend_crowd *crowd, const wend_mover *mover, const wend_path *piece,
                   const wend_path *path, wend_path_cursor cursor) {
    wend_kept_path *joined = &crowd->planner.joined;
    const uint32_t before = (uint32_t)piece->count - 1;
    const uint32_t after = (uint32_t)(path->count - cursor.leg);
    if (!RESERVE(&crowd->memory, joined->points, joined->point_capacity, before + after) ||
        !RESERVE(&crowd->memory, joined->steps, joined->step_capacity, before + after)) {
        crowd->short_of_memory = true;
        return false;
    }
    for (uint32_t i = 0; piece->points && i < before; i++) {
        joined->points[i] = piece->points[i];
        joined->steps[i] = piece->steps[i];
    }
    memcpy(joined->points + before, path->points + cursor.leg, after * sizeof *joined->points);
    memcpy(joined->steps + before, path->steps + cursor.leg, after * sizeof *joined->steps);
    if (cursor.taken > 0) {
        joined->points[before] = map_place(crowd->map, cursor.coord);
        joined->steps[before].cost = fmin(
            wend_step_price(&mover->view, cursor.coord,
                            path_coord(crowd->map, path, cursor.leg + 1), &path->steps[cursor.leg]),
            path->steps[cursor.leg].cost);
    }
    joined->path = (wend_path){.status = path->status,
                               .count = (int32_t)(before + after),
                               .points = joined->points,
                               .steps = joined->steps};
    crowd_spend(crowd, 2 + (before + after) / 8);
    return true;
}

/// Tries a straight line to the end of the nearest leg. A unit that keeps a lane takes that leg as
/// it is, and walks beside it.
static bool join_by_line(wend_crowd *crowd, const wend_unit *unit, const wend_path *path,
                         path_foot foot, wend_coord start) {
    const wend_map *map = crowd->map;
    const wend_mover *mover = unit->core.mover;
    if (foot.leg + 1 == path->count || !path->steps[foot.leg].is_line)
        return false;
    const wend_coord end = path_coord(map, path, foot.leg + 1);
    const wend_vec way = level_heading(map, start, end);
    const wend_view view = wend_view_make(mover, unit_overlay(unit));
    const double cost = map->ops->line_cost(&view, start, end, false);
    const double usual = cost_along(path, foot, foot.leg, 1);
    crowd_spend(crowd, 2 + (int64_t)(vec_length(way) / mover_cell_heading(mover) / 8));
    // A unit in a lane goes back to the leg by itself, where that is cheaper.
    if (cost == HUGE_VAL || ((!crowd->ops->has_lanes || view.overlay) &&
                             cost > usual + extra_allowed(unit, start, foot)))
        return false;
    const wend_place points[2] = {map_place(map, start), path->points[foot.leg + 1]};
    wend_step steps[2] = {wend_step_along(way, false)};
    steps[0].is_line = true;
    steps[0].cost = cost;
    const int32_t count = crowd->ops->has_lanes || coord_equals(start, end) ? 1 : 2;
    return splice(crowd, mover, &(wend_path){.count = count, .points = points, .steps = steps},
                  path, (wend_path_cursor){.leg = foot.leg + !crowd->ops->has_lanes});
}

static bool join_by_search(wend_crowd *crowd, const wend_unit *unit, const wend_path *path,
                           path_foot foot, wend_coord start) {
    const wend_map *map = crowd->map;
    const wend_mover *mover = unit->core.mover;
    wend_path_cursor cursor = {foot.leg, 0, path_coord(map, path, foot.leg)};
    const int32_t behind = (int32_t)(foot.share * wend_leg_cells(mover, path, foot.leg));
    // It takes one step along a line, a link or an edge, since each of those may be long.
    const int32_t ahead =
        map_has_cells(map) ? max_int(MIN_STEPS_AHEAD, 3 * (int32_t)foot.distance) : 1;
    for (int32_t left = behind + ahead; left > 0; left--) {
        const wend_step *step = &path->steps[cursor.leg];
        if (step->is_link || !wend_path_cursor_next(&cursor, mover, path) || step->is_line)
            break;
    }
    const double share = (double)cursor.taken / max_int(wend_leg_cells(mover, path, cursor.leg), 1);
    const wend_place goal = map_place(map, cursor.coord);
    wend_query query = wend_planner_query(crowd, unit);
    wend_path piece = {0};
    int64_t left = MAX_PIECE_NODES;
    query.overlay = wend_route_overlay(crowd, unit, start, cursor.coord);
    piece.status =
        wend_search_begin(crowd->planner.search, map_place(map, start), &goal, 1, &query);
    if (piece.status == WEND_RUNNING)
        wend_search_spend(crowd->planner.search, &left, &piece);
    crowd_spend(crowd, 16 + behind / 16 + MAX_PIECE_NODES - left);
    crowd->short_of_memory |= piece.status == WEND_ERROR_MEMORY;
    return piece.status == WEND_FOUND &&
           piece.cost <= 1.05 * cost_along(path, foot, cursor.leg, share) +
                             extra_allowed(unit, start, foot) &&
           splice(crowd, mover, &piece, path, cursor);
}

bool wend_join_path(wend_crowd *crowd, const wend_unit *unit, const wend_path *path, int32_t first,
                    bool is_lost) {
    const wend_coord start = crowd->ops->start(unit);
    const path_foot foot = find_foot(unit->core.mover, path, first, start);
    if (foot.distance == HUGE_VAL || !view_cell_cost(&unit->core.mover->view, start))
        return false;
    return (!is_lost && join_by_line(crowd, unit, path, foot, start)) ||
           join_by_search(crowd, unit, path, foot, start);
}
