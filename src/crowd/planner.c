// Finds units their paths, in turn and within each update's budget.
//
// An edit makes the search that is under way begin again, so that its state follows from the nodes
// that it has spent, and a saved crowd need not hold it.
#include "crowd/crowd.h"
#include "search/path/path_check.h"

enum {
    NODES_TO_BEGIN = 16,
    /// After this many edits in a row, a search runs to its end whatever the budget.
    MAX_RESTARTS = 3,
    PATIENT_CELLS = 40,
};

void wend_crowd_replan(wend_crowd *crowd, wend_unit *unit) {
    if (unit->wants_path)
        return;
    const bool was_fixture = unit_is_fixture(unit);
    const bool halted = crowd->gait->halt(crowd, unit);
    unit->ordered = !halted;
    unit->wants_path = halted && (unit->errand == ERRAND_GO || unit->errand == ERRAND_CHASE);
    crowd->fixtures_moved |= was_fixture != unit_is_fixture(unit);
}

double wend_crowd_track(wend_crowd *crowd, wend_unit *unit, double left) {
    const double width = cell_width(crowd->map);
    if (left < unit->least_left - width / 8 || unit->wants_path) {
        unit->least_left = left;
        unit->least_time = crowd->now;
        unit->activity =
            unit->activity == WEND_ACTIVITY_STUCK ? WEND_ACTIVITY_WALKING : unit->activity;
        return 0;
    }
    const double patience = crowd->options.patience > 0 ? crowd->options.patience
                                                        : PATIENT_CELLS * width / unit->core.speed;
    if (unit->activity == WEND_ACTIVITY_WALKING && crowd->now - unit->least_time >= patience) {
        unit->activity = WEND_ACTIVITY_STUCK;
        unit_report(crowd, unit, WEND_EVENT_STUCK);
    }
    return crowd->now - unit->least_time;
}

static wend_query query_for(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_crowd_mode mode = crowd->options.mode;
    return (wend_query){
        .mover = unit->core.mover,
        .every_cell = mode == WEND_CROWD_TILES,
        .smooth = mode == WEND_CROWD_FREE || (mode == WEND_CROWD_PATHS && unit->smooth),
        .nearest = unit->nearest ||
                   (unit->errand == ERRAND_CHASE && coord_set_count(&crowd->fixtures.coords) > 0),
        .escape = mode == WEND_CROWD_FREE,
        .overlay = &crowd->fixtures};
}

bool wend_crowd_path_is_invalid(wend_crowd *crowd, wend_unit *unit, int32_t first) {
    wend_path *path = &unit->walk.kept.path;
    const wend_view view =
        wend_view_make(unit->core.mover, unit_is_under_way(unit) ? &crowd->fixtures : NULL);
    const bool invalid =
        wend_path_first_invalid(&view, path, max_int(first, 0), crowd->unsure) >= 0;
    path->revision = crowd->map->log.revision;
    return invalid;
}

/// Returns false if some are missing, for a lack of memory.
static bool list_fixtures(wend_crowd *crowd) {
    bool whole = true;
    wend_overlay_clear(&crowd->fixtures);
    FOR_EACH_UNIT (unit, crowd)
        if (unit_is_fixture(unit) && crowd->options.mode != WEND_CROWD_PATHS)
            whole &= wend_overlay_set(&crowd->fixtures, map_place(crowd->map, unit->stance.coord),
                                      WEND_MARK_BLOCKED, 0) != WEND_ERROR_MEMORY;
    crowd->short_of_memory |= !whole;
    return whole;
}

static void follow_quarry(wend_crowd *crowd, wend_unit *unit) {
    const uint32_t slot = pool_find(&crowd->units, unit->quarry);
    if (slot == NO_SLOT) {
        wend_unit_stop(crowd, pool_id(&crowd->units, crowd_slot(crowd, unit)));
    } else if (!coord_equals(unit->goal, crowd_unit(crowd, slot)->stance.coord)) {
        unit->goal = crowd_unit(crowd, slot)->stance.coord;
        unit->ordered = true;
    }
}

/// A fixture tries again only if `map_cheapened`, since its own search lifts a fixture.
static void take_stock(wend_crowd *crowd, wend_unit *unit, bool map_cheapened) {
    if (unit->errand == ERRAND_CHASE)
        follow_quarry(crowd, unit);
    const bool fell_short =
        unit->activity == WEND_ACTIVITY_NO_PATH || unit->walk.kept.path.status == WEND_PARTIAL;
    const bool may_ease =
        unit_is_fixture(unit)
            ? map_cheapened
            : crowd->cheapened || (crowd->edited && (unit->core.mover->rules.walks ||
                                                     unit->core.mover->pattern.count));
    const bool invalid = crowd->edited && crowd->gait->notice(crowd, unit);
    if (invalid || unit->ordered || (fell_short && may_ease))
        wend_crowd_replan(crowd, unit);
}

/// Returns false for a lack of memory. The unit then goes on waiting, and so keeps no one else from
/// the place where it stands.
static bool adopt(wend_crowd *crowd, wend_unit *unit, const wend_path *path) {
    const bool was_fixture = unit_is_fixture(unit);
    crowd->planner.active = false;
    if (path->status == WEND_ERROR_MEMORY ||
        (path->count > 0 &&
         !wend_walk_begin(&unit->walk, &crowd->memory, path, unit->stance.position))) {
        crowd->short_of_memory = true;
        return false;
    }
    unit->wants_path = false;
    if (path->count == 0 && unit->activity != WEND_ACTIVITY_NO_PATH) {
        unit->activity = WEND_ACTIVITY_NO_PATH;
        unit_report(crowd, unit, WEND_EVENT_NO_PATH);
    } else if (path->count > 0) {
        if (unit->activity != WEND_ACTIVITY_WAITING &&
            (path->count > 1 || unit->activity != WEND_ACTIVITY_ARRIVED))
            unit_report(crowd, unit, WEND_EVENT_REPLANNED);
        // One that has arrived, and need go no further, does not arrive again.
        if (path->count > 1 || unit->activity != WEND_ACTIVITY_ARRIVED)
            unit->activity = WEND_ACTIVITY_WALKING;
        unit->least_left = FAR;
        if (crowd->gait->set_out)
            crowd->gait->set_out(crowd, unit);
    }
    crowd->fixtures_moved |= was_fixture != unit_is_fixture(unit);
    return true;
}

/// Returns false, with the outcome in `path`, if it could not begin.
static bool begin_search(wend_crowd *crowd, wend_path *path) {
    const wend_unit *unit = crowd_unit(crowd, crowd->planner.cursor);
    const wend_query query = query_for(crowd, unit);
    const wend_place goal = map_place(crowd->map, crowd->planner.goal);
    crowd->planner.bakes = unit->core.mover->bakes;
    *path = (wend_path){.status = wend_search_begin(
                            crowd->search, map_place(crowd->map, unit->start), &goal, 1, &query)};
    return path->status == WEND_RUNNING;
}

static bool fixtures_are_stale(const wend_crowd *crowd) {
    return crowd->fixtures_moved && crowd->options.mode != WEND_CROWD_PATHS;
}

void wend_crowd_resume(wend_crowd *crowd) {
    wend_path path;
    int64_t spent = (int64_t)crowd->planner.spent;
    list_fixtures(crowd);
    if (pool_holds(&crowd->units, crowd->planner.cursor))
        crowd->planner.bakes = crowd_core(crowd, crowd->planner.cursor)->mover->bakes;
    if (crowd->options.mode == WEND_CROWD_TILES && !crowd->edited)
        wend_guide_resume(crowd);
    if (!crowd->planner.active || crowd->edited || fixtures_are_stale(crowd))
        return;
    crowd->planner.active = begin_search(crowd, &path) &&
                            wend_search_spend(crowd->search, &spent, &path) == WEND_RUNNING;
    crowd->short_of_memory |= path.status == WEND_ERROR_MEMORY;
}

/// Gives the turn to the next unit that wants a path. Returns false if there is none.
static bool pass_turn(wend_crowd *crowd) {
    wend_planner *planner = &crowd->planner;
    for (uint32_t i = 0; i < crowd->units.used; i++) {
        const uint32_t slot = (planner->cursor + i) % crowd->units.used;
        wend_unit *unit = crowd_unit(crowd, slot);
        if (!unit->wants_path)
            continue;
        unit->ordered = false;
        *planner = (wend_planner){
            slot, true, crowd->gait->aim ? crowd->gait->aim(crowd, unit) : unit->goal, 0, 0, 0};
        return true;
    }
    return false;
}

static void survey(wend_crowd *crowd, bool map_cheapened) {
    if (fixtures_are_stale(crowd))
        crowd->edited = crowd->cheapened = crowd->unsure = true;
    crowd->fixtures_moved = fixtures_are_stale(crowd) && !list_fixtures(crowd);
    FOR_EACH_UNIT (unit, crowd)
        take_stock(crowd, unit, map_cheapened);
}

void wend_crowd_plan(wend_crowd *crowd) {
    wend_planner *planner = &crowd->planner;
    const bool map_cheapened = crowd->cheapened;
    survey(crowd, map_cheapened);
    // One that now wants a path must not be a wall to itself.
    if (fixtures_are_stale(crowd))
        survey(crowd, map_cheapened);
    bool begun = planner->active && !crowd->edited;
    planner->restarts += planner->active && crowd->edited;
    // Half is kept back for what tiles work out as they go.
    const int64_t reserve = crowd->options.mode == WEND_CROWD_TILES ? crowd->budget / 2 : 0;
    for (; crowd->budget > reserve && (planner->active || pass_turn(crowd)); begun = false) {
        wend_path path;
        if (!begun) {
            planner->spent = 0;
            crowd->budget -= NODES_TO_BEGIN;
        }
        if (begun || begin_search(crowd, &path)) {
            const int64_t allowed = planner->restarts >= MAX_RESTARTS ? INT64_MAX / 2
                                    : crowd->budget > reserve         ? crowd->budget - reserve
                                                                      : 1;
            int64_t left = allowed;
            wend_search_spend(crowd->search, &left, &path);
            planner->spent += (uint64_t)(allowed - left);
            crowd->budget -= allowed - left;
        }
        if (path.status == WEND_RUNNING ||
            !adopt(crowd, crowd_unit(crowd, planner->cursor++), &path))
            return;
    }
}
