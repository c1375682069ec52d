// The queue of units that need routes, and the search that is under way for one of them.
#include "crowd/crowd.h"
#include "search/query/goal.h"

enum {
    NODES_TO_BEGIN = 16,
    MAX_RESTARTS = 3,
    /// A unit whose search took more nodes than this waits for RETRY_CELLS of its walk before it
    /// tries again after an edit.
    CHEAP_SEARCH = 256,
    RETRY_CELLS = 4,
    SHORTCUT_DIVISOR = 8,
    MAX_DETOUR_NODES = 8192,
    /// A node of the search for a detour takes as long as this many of a query's.
    NODES_A_SQUARE = 16,
};

void wend_planner_release(wend_planner *planner, wend_memory *memory) {
    wend_search_destroy(planner->search);
    wend_local_search_release(&planner->long_search, memory);
    wend_overlay_release(&planner->overlay);
    wend_kept_path_release(&planner->found, memory);
    wend_kept_path_release(&planner->joined, memory);
}

wend_query wend_planner_query(const wend_crowd *crowd, const wend_unit *unit) {
    return (wend_query){.mover = unit->core.mover,
                        .corners_only = map_has_floors(crowd->map),
                        .smooth =
                            crowd->ops->has_lanes || (!crowd->ops->has_bodies && unit->smooth)};
}

/// The same, for the search that is under way.
static wend_query ranged_query(const wend_crowd *crowd, const wend_unit *unit) {
    wend_query query = wend_planner_query(crowd, unit);
    // An attacker's route is soon replaced, and smoothing it among obstacles costs more than
    // finding it.
    query.smooth &= !(crowd->ops->has_lanes && unit->order.quarry && unit_is_ranged(unit));
    query.nearest = crowd->planner.nearest;
    query.within = crowd->planner.within;
    query.next_to = crowd->planner.next_to;
    query.sight = query.within > 0 ? unit->terms.sight : NULL;
    return query;
}

static double distance_to_goal(const wend_crowd *crowd, wend_coord coord, wend_coord goal) {
    return vec_length(wend_map_heading(crowd->map, coord, goal, true));
}

/// A disc in the queue at a link is pushed to and fro, and may lose sight of its path. If each new
/// one began its wait anew, it would never be overdue. Nor would one that tries way after way to a
/// slot among enemies.
static bool keeps_its_progress(const wend_crowd *crowd, const wend_unit *unit, double least_left) {
    if (crowd->ops->has_lanes && unit_is_deployed(unit) && crowd_has_obstacles(crowd) &&
        max_double(least_left, crowd->ops->left(crowd, unit) / 2) <
            NEAR_SLOT_CELLS * unit_cell(unit))
        return true;
    return map_has_floors(crowd->map) && crowd->ops->has_bodies &&
           fabs(crowd->ops->left(crowd, unit) - least_left) < RETRY_CELLS * unit_cell(unit);
}

/// Gives a unit the route that it has asked for, which was found for `goal`.
static void adopt(wend_crowd *crowd, wend_unit *unit, const wend_path *path, wend_coord goal,
                  uint64_t serial) {
    wend_route_state *route = &unit->route;
    const bool is_for_order = route->wanted_purpose == ROUTE_FOR_ORDER;
    const bool is_rejoining = route->need == NEED_REJOIN;
    wend_coord end;
    if (map_has_failed(crowd->map))
        return;
    map_locate(crowd->map, path->points[path->count - 1], &end);
    if (is_for_order && unit->activity == WEND_ACTIVITY_ARRIVED &&
        !(distance_to_goal(crowd, end, goal) < distance_to_goal(crowd, route->end, goal))) {
        route->need = NEED_NOTHING;
        return;
    }
    if (route->seeks_shortcut && !wend_shortcut_is_better(crowd, unit, path)) {
        route->need = NEED_NOTHING;
        route->is_review = route->seeks_shortcut = false;
        return;
    }
    const double least_left = unit->least_left;
    const double least_time = unit->least_time;
    const bool was_blocked = route->need == NEED_DETOUR ||
                             (route->is_review && !route->seeks_shortcut) ||
                             (route->is_barred && coord_equals(route->goal, goal));
    if (!wend_route_assign(crowd, unit, path, route->wanted_purpose, serial))
        return;
    route->need = NEED_NOTHING;
    route->has_started = false;
    route->is_cut = path->status == WEND_STALE;
    // A new path is no progress in itself, for a unit that has been held up.
    unit->least_left = was_blocked || is_rejoining ? crowd->ops->left(crowd, unit) : FAR;
    unit->least_time = was_blocked || is_rejoining ? least_time : crowd->now;
    if (keeps_its_progress(crowd, unit, least_left)) {
        unit->least_left = least_left;
        unit->least_time = least_time;
    }
    if (route->is_cut ||
        (is_for_order && unit->order.type == ORDER_GO && !coord_equals(goal, unit->order.goal)))
        route->need = NEED_ROUTE;
    if (!is_for_order)
        return;
    route->goal = goal;
    route->end = end;
    unit->announced &= unit->activity != WEND_ACTIVITY_ARRIVED;
    if (!route->is_fresh_order && !unit->announced && !is_rejoining && !unit_is_in_squad(unit))
        unit_report(crowd, unit, WEND_EVENT_REPLANNED);
    route->is_fresh_order = false;
    if (unit->activity != WEND_ACTIVITY_STUCK)
        wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_WALKING);
}

static void give_up(wend_crowd *crowd, wend_unit *unit) {
    wend_route_state *route = &unit->route;
    if (route->seeks_shortcut) {
        route->is_review = route->seeks_shortcut = false;
    } else if (route->wanted_purpose != ROUTE_FOR_ORDER) {
        wend_route_halt(crowd, unit);
    } else if (!coord_equals(crowd->planner.goal, unit->order.goal) &&
               unit->order.type == ORDER_GO) {
        return;
    } else if (unit->activity != WEND_ACTIVITY_ARRIVED) {
        wend_unit_report_no_path(crowd, unit);
        route->is_fresh_order = false;
    }
    route->need = NEED_NOTHING;
}

/// Hands over the outcome of a search. The unit may have moved on since it began.
static void deliver(wend_crowd *crowd, wend_unit *unit, const wend_path *path) {
    wend_planner *planner = &crowd->planner;
    planner->stage = PLANNER_IDLE;
    planner->cursor++;
    if (path->status == WEND_ERROR_MEMORY) {
        crowd->short_of_memory = true;
        return;
    }
    if (map_has_failed(crowd->map) || unit->is_unchecked)
        return;
    if (planner->spent > CHEAP_SEARCH)
        unit->route.retry_time =
            fmax(unit->route.retry_time, crowd->now + RETRY_CELLS * unit_cell_time(unit));
    if (crowd->ops->is_on_link(unit))
        return;
    if (path->count == 0) {
        give_up(crowd, unit);
        return;
    }
    if (!coord_equals(crowd->ops->start(unit), planner->start)) {
        wend_kept_path_set(&planner->found, &crowd->memory, path);
        crowd->short_of_memory |= planner->found.path.count == 0;
        if (planner->found.path.count == 0 ||
            !wend_join_path(crowd, unit, &planner->found.path, 0, false)) {
            if (unit->route.seeks_shortcut)
                return;
            // It waits where it is for its next turn, so that it cannot miss that path too.
            wend_route_halt(crowd, unit);
            unit->route.has_started = true;
            return;
        }
        path = &planner->joined.path;
    }
    unit->route.need = (uint8_t)max_uint(unit->route.need, NEED_ROUTE);
    adopt(crowd, unit, path, planner->goal, planner->serial);
    unit->route.is_barred = unit->route.has_path && planner->ignores_obstacles;
}

// The long search ---------------------------------------------------------------------------------

static wend_fixed_cost long_search_toll(const void *context, const wend_mover *mover,
                                        wend_coord coord, uint32_t node) {
    const wend_crowd *crowd = context;
    (void)mover;
    (void)node;
    return wend_unit_toll(crowd, crowd_unit(crowd, crowd->planner.cursor), coord);
}

static bool bars_detour(const void *context, wend_coord from, wend_vec2 to) {
    const wend_crowd *crowd = context;
    return wend_obstacle_bars_line(crowd, crowd_unit(crowd, crowd->planner.cursor), from, to);
}

wend_local_spec wend_planner_long_spec(const wend_crowd *crowd, uint32_t rate) {
    return (wend_local_spec){.mover = crowd_unit(crowd, crowd->planner.cursor)->core.mover,
                             .way = WAY_OUT,
                             .toward = crowd->map->ops->is_continuous ? crowd->planner.rejoin
                                                                      : crowd->planner.goal,
                             .rate = rate,
                             .toll = crowd->map->ops->is_continuous ? NULL : long_search_toll,
                             .bars = bars_detour,
                             .context = crowd};
}

static void begin_long_search(wend_crowd *crowd, const wend_unit *unit) {
    wend_planner *planner = &crowd->planner;
    const wend_local_spec spec = wend_planner_long_spec(crowd, unit->core.mover->cheapest);
    planner->stage = PLANNER_LONG_SEARCH;
    planner->start = crowd->ops->start(unit);
    planner->closest = 0;
    wend_local_search_begin(&planner->long_search, &crowd->memory, &spec, planner->start);
}

/// Its path is smoothed only if the budget still allows that.
static void finish_long_search(wend_crowd *crowd, wend_unit *unit, bool found) {
    wend_planner *planner = &crowd->planner;
    wend_local_search *search = &planner->long_search;
    wend_smoother *smoother = &planner->search->smoother;
    wend_memory *scratch = &planner->search->memory;
    const wend_view *view = &unit->core.mover->view;
    wend_path path = {.status = search->failed ? WEND_ERROR_MEMORY : WEND_UNREACHABLE};
    if (!search->failed && (found || planner->nearest)) {
        int64_t left = crowd->budget;
        bool room = wend_local_search_path(search, &crowd->memory, planner->closest, &path);
        path.status = path.status == WEND_FOUND && !found ? WEND_PARTIAL : path.status;
        if (room && wend_planner_query(crowd, unit).smooth && left > 0 && !unit_overlay(unit)) {
            wend_route *route = &planner->search->kernel.route;
            room = RESERVE(scratch, route->legs, route->leg_capacity, search->route.leg_count + 16);
            wend_route_begin(route, search->route.goal);
            for (uint32_t i = 0; room && i < search->route.leg_count; i++)
                route_add_leg(route, search->route.legs[i]);
            room = room && wend_smooth_begin(smoother, scratch, view, route);
            const wend_status status =
                room ? wend_smooth_step(smoother, scratch, view, route, &left) : WEND_ERROR_MEMORY;
            room = status == WEND_RUNNING ||
                   (status == WEND_OK && wend_route_publish(route, scratch, view, false, &path));
        }
        crowd_spend(crowd, crowd->budget - left);
        path = room ? path : (wend_path){.status = WEND_ERROR_MEMORY};
    }
    deliver(crowd, unit, &path);
    // What it saw of the map may be out of date.
    unit->route.should_retry |= !found;
}

static void step_long_search(wend_crowd *crowd, wend_unit *unit) {
    wend_planner *planner = &crowd->planner;
    wend_local_search *search = &planner->long_search;
    const wend_map *map = crowd->map;
    const int64_t most = node_limit(map, 0);
    do {
        const uint32_t index = wend_local_search_close(search, UINT64_MAX);
        if (index == NO_NODE || search->count > most) {
            finish_long_search(crowd, unit, false);
            return;
        }
        const wend_coord coord = search->nodes[index].coord;
        const wend_query query = ranged_query(crowd, unit);
        const bool found =
            wend_goal_is_served(&unit->core.mover->view, &query, coord, planner->goal);
        if (found ||
            distance_to_goal(crowd, coord, planner->goal) <
                distance_to_goal(crowd, search->nodes[planner->closest].coord, planner->goal))
            planner->closest = index;
        if (found) {
            finish_long_search(crowd, unit, true);
            return;
        }
        wend_local_search_expand(search, &crowd->memory, index);
        planner->spent += 2;
        crowd_spend(crowd, 2);
    } while (crowd->budget > 0 && !map_has_failed(map));
}

/// If there is no detour nearby, the unit takes the path that leads through the obstacles.
static void step_detour(wend_crowd *crowd, wend_unit *unit) {
    wend_planner *planner = &crowd->planner;
    wend_local_search *search = &planner->long_search;
    wend_path path = {0};
    for (uint32_t index; search->count < MAX_DETOUR_NODES &&
                         (index = wend_local_search_close(search, UINT64_MAX)) != NO_NODE;) {
        if (wend_detour_ends_at(crowd, unit, search->nodes[index].coord)) {
            const wend_query query = ranged_query(crowd, unit);
            planner->closest = index;
            wend_detour_path(crowd, unit, &query, &path);
            break;
        }
        wend_local_search_expand(search, &crowd->memory, index);
        planner->spent += NODES_A_SQUARE;
        crowd_spend(crowd, NODES_A_SQUARE);
        if (crowd->budget <= 0)
            return;
    }
    crowd->short_of_memory |= search->failed || path.status == WEND_ERROR_MEMORY;
    if (path.count > 0) {
        deliver(crowd, unit, &path);
        return;
    }
    planner->stage = PLANNER_QUERY;
    planner->ignores_obstacles = true;
    planner->spent = 0;
}

// The query ---------------------------------------------------------------------------------------

/// Returns false, with the outcome in `path`, if it could not begin.
static bool begin_query_for(wend_crowd *crowd, const wend_unit *unit, const wend_overlay *overlay,
                            wend_path *path) {
    wend_planner *planner = &crowd->planner;
    const wend_place goal = map_place(crowd->map, planner->goal);
    wend_query query = ranged_query(crowd, unit);
    query.overlay = overlay;
    planner->bakes = unit->core.mover->bakes;
    *path =
        (wend_path){.status = wend_search_begin(
                        planner->search, map_place(crowd->map, planner->start), &goal, 1, &query)};
    return path->status == WEND_RUNNING;
}

/// If obstacles alone bar the way, the unit goes as far as they let it, and waits there.
static bool is_barred_by_obstacles(const wend_crowd *crowd, const wend_path *path) {
    const wend_planner *planner = &crowd->planner;
    return !planner->ignores_obstacles && crowd_has_obstacles(crowd) &&
           coord_set_count(&planner->search->overlay.coords) > 0 &&
           (path->status == WEND_UNREACHABLE ||
            (path->status == WEND_PARTIAL &&
             wend_mover_check_route(planner->search->state.query.mover,
                                    map_place(crowd->map, planner->start),
                                    map_place(crowd->map, planner->goal)) == WEND_OK));
}

static void step_query(wend_crowd *crowd, wend_unit *unit) {
    wend_planner *planner = &crowd->planner;
    wend_path path = {.status = WEND_RUNNING};
    if (planner->spent == 0) {
        planner->start = crowd->ops->start(unit);
        crowd_spend(crowd, NODES_TO_BEGIN);
        begin_query_for(crowd, unit,
                        planner->ignores_obstacles
                            ? unit_overlay(unit)
                            : wend_route_overlay(crowd, unit, planner->start, planner->goal),
                        &path);
    }
    if (path.status == WEND_RUNNING) {
        // A continuous map has no search that outlasts edits, so there it runs over the budget.
        const int64_t allowed = planner->restarts > MAX_RESTARTS ? INT32_MAX
                                : crowd->budget > 0              ? crowd->budget
                                                                 : 1;
        int64_t left = allowed;
        wend_search_spend(planner->search, &left, &path);
        planner->spent += (uint64_t)(allowed - left);
        crowd_spend(crowd, allowed - left);
    }
    if (is_barred_by_obstacles(crowd, &path)) {
        planner->ignores_obstacles = true;
        planner->spent = 0;
    } else if (path.status != WEND_RUNNING && !planner->ignores_obstacles &&
               wend_detour_is_needed(crowd, unit, &path)) {
        begin_long_search(crowd, unit);
    } else if (path.status != WEND_RUNNING) {
        deliver(crowd, unit, &path);
    } else {
        crowd->budget = 0;
    }
}

bool wend_planner_has_lost_index(const wend_crowd *crowd) {
    const wend_planner *planner = &crowd->planner;
    return planner->stage == PLANNER_QUERY && planner->spent > 0 &&
           planner->bakes != crowd_core(crowd, planner->cursor)->mover->bakes;
}

void wend_planner_resume(wend_crowd *crowd) {
    wend_planner *planner = &crowd->planner;
    wend_path path;
    int64_t spent = (int64_t)planner->spent;
    if (planner->stage != PLANNER_QUERY || spent == 0)
        return;
    const wend_unit *unit = crowd_unit(crowd, planner->cursor);
    planner->bakes = unit->core.mover->bakes;
    if (!begin_query_for(crowd, unit, &planner->overlay, &path) ||
        wend_search_spend(planner->search, &spent, &path) != WEND_RUNNING)
        planner->spent = 0;
    crowd->short_of_memory |= path.status == WEND_ERROR_MEMORY;
}

// The queue ---------------------------------------------------------------------------------------

/// Units that pass through each other walk their paths exactly, so each gets its own shortest one
/// for as long as that keeps nobody waiting.
static bool may_share(const wend_crowd *crowd, const wend_unit *unit) {
    return unit->route.wanted_purpose == ROUTE_FOR_ORDER && unit->order.type != ORDER_MARCH &&
           group_of(&crowd->groups, unit)->members > 1 &&
           (crowd->ops->has_bodies || crowd->planner.had_backlog ||
            crowd->stats.spent > crowd->stats.budget / 4);
}

/// Returns whether the unit has got its route without a search of its own.
static bool reuse_route(wend_crowd *crowd, wend_unit *unit) {
    const wend_route_state *route = &unit->route;
    const wend_path *joined = &crowd->planner.joined.path;
    wend_place points[2];
    wend_step steps[2];
    if (route->need != NEED_REJOIN && wend_find_straight_route(crowd, unit, points, steps)) {
        adopt(crowd, unit,
              &(wend_path){.status = WEND_FOUND, .count = 2, .points = points, .steps = steps},
              unit->order.goal, ++crowd->planner.last_serial);
        return true;
    }
    if (route->need == NEED_REJOIN && coord_box_is_empty(route->doubt) &&
        wend_join_path(crowd, unit, &unit->walk.kept.path,
                       max_int(route->valid_from, unit->walk.point), true)) {
        const bool is_barred = route->is_barred;
        adopt(crowd, unit, joined, route->goal, route->serial);
        unit->route.is_barred = is_barred;
        return true;
    }
    uint64_t serial = route->has_path ? route->serial : 0;
    serial = route->need == NEED_DETOUR ? max_u64(serial, crowd->obstacles.serial) : serial;
    const wend_unit *other =
        may_share(crowd, unit) ? wend_find_shared_route(crowd, unit, serial) : NULL;
    if (!other ||
        !wend_join_path(crowd, unit, &other->walk.kept.path, other->route.valid_from, false))
        return false;
    unit->route.need = (uint8_t)max_uint(route->need, NEED_ROUTE);
    adopt(crowd, unit, joined, other->route.goal, other->route.serial);
    unit->route.is_barred = unit->route.has_path && other->route.is_barred;
    crowd->stats.shared++;
    return true;
}

static void begin_turn(wend_crowd *crowd, wend_unit *unit) {
    wend_planner *planner = &crowd->planner;
    if (reuse_route(crowd, unit)) {
        planner->cursor++;
        return;
    }
    if (unit->core.field && unit_is_travelling(unit) &&
        (unit->route.need == NEED_DETOUR || !unit->route.has_path) &&
        !wend_find_bypass(crowd, unit, &unit->home)) {
        wend_route_drop(unit);
        wend_route_cancel(crowd, unit);
        planner->cursor++;
        return;
    }
    const bool is_for_order = unit->route.wanted_purpose == ROUTE_FOR_ORDER;
    planner->stage = PLANNER_QUERY;
    planner->purpose = unit->route.wanted_purpose;
    planner->start = crowd->ops->start(unit);
    planner->goal = is_for_order ? unit->order.goal : unit->home;
    // A chaser may be too large to stand where its quarry does, or may not need to.
    planner->nearest =
        is_for_order &&
        (unit->nearest || unit->terms.nearest || unit->order.type == ORDER_MARCH ||
         unit->terms.formation.is_deployed ||
         (unit_is_ranged(unit) && map_has_lattice(crowd->map)) ||
         (unit->order.type == ORDER_CHASE && map_has_lattice(crowd->map) &&
          (unit->arrival_radius > 0 || !view_cell_cost(&unit->core.mover->view, planner->goal))));
    planner->has_terms = unit->has_terms;
    planner->within = is_for_order && unit_is_ranged(unit) ? wend_range_in_cells(crowd, unit) : 0;
    planner->next_to = is_for_order && unit_is_ranged(unit) && planner->within == 0 &&
                       !crowd->map->ops->is_continuous && unit->order.type == ORDER_GO &&
                       !unit->terms.is_position;
    planner->ignores_obstacles = false;
    planner->serial = ++planner->last_serial;
    planner->spent = planner->restarts = 0;
    crowd->stats.searches++;
}

static bool can_take_turn(const wend_crowd *crowd, const wend_unit *unit) {
    return unit->route.need != NEED_NOTHING && !unit->suspended && !unit->ordered &&
           !unit->is_driven && !unit->is_unchecked && !crowd->ops->is_on_link(unit) &&
           !(crowd->ops->has_bodies && unit_is_escaping(unit));
}

/// Restarts or drops the search that is under way, if an edit or an order has made it useless.
static void review_search(wend_crowd *crowd) {
    wend_planner *planner = &crowd->planner;
    const wend_unit *unit = crowd_unit(crowd, planner->cursor);
    if (unit->route.need == NEED_NOTHING || unit->suspended ||
        unit->route.wanted_purpose != planner->purpose ||
        (planner->purpose == ROUTE_FOR_ORDER && wend_route_drift(unit, planner->goal) > 0.5 &&
         unit->order.type == ORDER_GO)) {
        planner->stage = PLANNER_IDLE;
        planner->cursor++;
    } else if (planner->stage == PLANNER_QUERY &&
               (crowd->edits.count > 0 || wend_planner_has_lost_index(crowd))) {
        planner->spent = 0;
        planner->restarts += crowd->edits.count > 0;
        if (planner->restarts > MAX_RESTARTS && !crowd->map->ops->is_continuous)
            begin_long_search(crowd, unit);
    }
}

/// Shortcuts get only the first part of a budget that has been enough for everyone.
static void look_for_shortcut(wend_crowd *crowd) {
    wend_unit *unit = wend_shortcut_next(crowd);
    if (unit && can_take_turn(crowd, unit)) {
        crowd->planner.cursor = unit->slot;
        begin_turn(crowd, unit);
    }
}

static bool may_look_for_shortcut(const wend_crowd *crowd) {
    return crowd->planner.has_openings && !crowd->planner.has_looked_around &&
           crowd->units.count > 0 && crowd->stats.spent <= crowd->stats.budget / SHORTCUT_DIVISOR;
}

void wend_planner_update(wend_crowd *crowd) {
    wend_planner *planner = &crowd->planner;
    planner->has_looked_around = false;
    if (planner->stage != PLANNER_IDLE)
        review_search(crowd);
    // It goes once around the units, so nobody has two turns in an update.
    uint32_t left = planner->queued > 0 ? crowd->units.used : 0;
    bool has_failed = map_has_failed(crowd->map);
    while (crowd->budget > 0 && !crowd->short_of_memory && !has_failed &&
           (planner->stage != PLANNER_IDLE || left > 0 || may_look_for_shortcut(crowd))) {
        planner->cursor %= crowd->units.used;
        wend_unit *unit = crowd_unit(crowd, planner->cursor);
        if (planner->stage == PLANNER_QUERY) {
            step_query(crowd, unit);
        } else if (planner->stage == PLANNER_LONG_SEARCH) {
            (crowd->map->ops->is_continuous ? step_detour : step_long_search)(crowd, unit);
        } else if (left == 0) {
            look_for_shortcut(crowd);
        } else {
            left--;
            if (!can_take_turn(crowd, unit)) {
                planner->cursor++;
                continue;
            }
            begin_turn(crowd, unit);
        }
        has_failed = map_has_failed(crowd->map);
    }
    if (planner->stage == PLANNER_LONG_SEARCH && has_failed) {
        planner->stage = PLANNER_IDLE;
        planner->cursor++;
    }
    planner->had_backlog = planner->stage != PLANNER_IDLE || left > 0;
}
