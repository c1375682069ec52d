// The crowd whose units only follow their paths.
#include "crowd/crowd.h"

static void head_for(wend_crowd *crowd, wend_unit *unit, wend_coord coord) {
    unit->start = coord;
    wend_walk_begin_at(&unit->walk, &crowd->memory, unit->core.mover, unit->stance.position, coord,
                       NULL, coord);
}

static bool paths_halt(wend_crowd *crowd, wend_unit *unit) {
    if (walk_is_on_link(&unit->walk))
        return false;
    // One that has stopped short of a place's middle stays there until it has somewhere to go.
    const bool at_rest = unit->walk.done;
    head_for(crowd, unit, wend_walk_ahead(&unit->walk, &unit->stance, unit->core.mover));
    unit->walk.done = at_rest;
    return true;
}

static bool paths_notice(wend_crowd *crowd, wend_unit *unit) {
    const wend_mover *mover = unit->core.mover;
    wend_walk *walk = &unit->walk;
    if (walk_is_on_link(walk))
        return wend_crowd_path_is_invalid(crowd, unit, walk->point + 1);
    if (!view_cell_cost(&mover->view, unit->stance.coord) &&
        wend_nearest_open(mover, unit->stance.position, &unit->stance.coord)) {
        head_for(crowd, unit, unit->stance.coord);
        unit_report(crowd, unit, WEND_EVENT_ESCAPED);
        return unit_is_under_way(unit);
    }
    if (walk->done || !wend_crowd_path_is_invalid(crowd, unit, walk->point))
        return false;
    // It may be waiting for a path from a place that is gone.
    if (unit->wants_path)
        paths_halt(crowd, unit);
    return true;
}

/// Takes the field's next step as a path. Returns whether there is one.
static bool take_flow_step(wend_crowd *crowd, wend_unit *unit) {
    wend_place next;
    wend_coord coord;
    wend_step step;
    const wend_status status =
        wend_field_next(unit->core.field, map_place(crowd->map, unit->stance.coord), &next, &step);
    if (status == WEND_FOUND && unit->activity != WEND_ACTIVITY_ARRIVED)
        unit_arrive(crowd, unit);
    if (status == WEND_UNREACHABLE && unit->activity != WEND_ACTIVITY_NO_PATH) {
        unit->activity = WEND_ACTIVITY_NO_PATH;
        unit_report(crowd, unit, WEND_EVENT_NO_PATH);
    }
    if (status != WEND_OK)
        return false;
    unit->activity = WEND_ACTIVITY_WALKING;
    map_locate(crowd->map, next, &coord);
    const bool room = wend_walk_begin_at(&unit->walk, &crowd->memory, unit->core.mover,
                                         unit->stance.position, unit->stance.coord, &step, coord);
    crowd->short_of_memory |= !room;
    return room;
}

static void move_unit(wend_crowd *crowd, wend_unit *unit, double seconds) {
    const bool on_own_path = unit_is_under_way(unit) && !unit->wants_path && !unit->ordered &&
                             unit->errand != ERRAND_FLOW;
    wend_vec way = {0};
    for (;;) {
        const wend_events event =
            wend_walk_on(&unit->walk, &unit->stance, unit->core.mover, unit->core.speed,
                         on_own_path ? unit->arrival_radius : 0, &seconds, &way);
        if (event == WEND_EVENT_WAYPOINT)
            unit_report(crowd, unit, event);
        else if (event == WEND_EVENT_LINK)
            unit_report_link(crowd, unit, walk_step(&unit->walk));
        else if (event == WEND_EVENT_ARRIVED && on_own_path)
            unit_arrive(crowd, unit);
        if (event != WEND_EVENT_WAYPOINT &&
            !(unit->walk.done && unit->errand == ERRAND_FLOW && take_flow_step(crowd, unit)))
            break;
    }
    unit_turn(crowd, unit, way);
}

static void paths_move(wend_crowd *crowd, double seconds) {
    FOR_EACH_UNIT (unit, crowd) {
        if (unit->held)
            unit->stance.velocity = (wend_vec){0};
        else if (!unit->walk.done || unit->errand == ERRAND_FLOW)
            move_unit(crowd, unit, seconds);
    }
}

const wend_gait wend_paths_gait = {.halt = paths_halt, .notice = paths_notice, .move = paths_move};
