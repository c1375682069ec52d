// Orders: giving them, taking them in, following a quarry or a flow that moves, and arriving.
#include "crowd/crowd.h"
#include "field/field.h"

// These times are in cells of a unit's own walk.
enum {
    DEFAULT_PATIENCE = 40,
    /// A unit that stays held for this long becomes an obstacle.
    HELD_OBSTACLE_TIME = 2,
    /// A unit that gets nowhere for this long looks for a way around any new obstacles.
    BLOCKED_TIME = 3,
};

/// A quarry that is further than this from where a chaser gave up has not just been jostled.
enum { JOSTLED_CELLS = 3 };

/// How far along a flow a unit looks for obstacles, and how far beyond them it rejoins the flow.
enum { BYPASS_STEPS = 12 };

void wend_unit_set_activity(wend_crowd *crowd, wend_unit *unit, wend_activity activity) {
    if ((unit->activity == WEND_ACTIVITY_ARRIVED) == (activity == WEND_ACTIVITY_ARRIVED)) {
        unit->activity = activity;
    } else {
        unit_wake(crowd, unit);
        wend_group_leave(&crowd->groups, unit);
        unit->activity = activity;
        wend_group_join(&crowd->groups, unit);
    }
    unit->seniority = unit_is_travelling(unit) ? unit->seniority : 0;
}

static double flow_cost_at_home(const wend_crowd *crowd, const wend_unit *unit) {
    return fmin(wend_field_cost(unit->core.field, map_place(crowd->map, unit->home)), FAR);
}

void wend_unit_arrive(wend_crowd *crowd, wend_unit *unit, wend_pack_place place) {
    const wend_unit *quarry = crowd_find(crowd, unit->order.quarry);
    unit->pack = place;
    unit->route.obstacles_seen = crowd->obstacles.changes;
    wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_ARRIVED);
    wend_route_cancel(crowd, unit);
    wend_route_halt(crowd, unit);
    if (quarry)
        unit->arrival_mark = quarry->kinematics.position;
    else if (unit->order.type == ORDER_FLOW)
        unit->arrival_mark = (wend_vec){flow_cost_at_home(crowd, unit), 0, 0};
    wend_event *event = unit->announced ? NULL : unit_report(crowd, unit, WEND_EVENT_ARRIVED);
    if (event)
        event->partial = place.partial;
    unit->announced = true;
}

void wend_unit_report_no_path(wend_crowd *crowd, wend_unit *unit) {
    if (unit->activity == WEND_ACTIVITY_NO_PATH)
        return;
    wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_NO_PATH);
    wend_route_halt(crowd, unit);
    unit->announced = false;
    unit_report(crowd, unit, WEND_EVENT_NO_PATH);
}

/// Has a unit take up its order from where it is.
static void start_trip(wend_crowd *crowd, wend_unit *unit) {
    unit->least_left = FAR;
    unit->least_time = crowd->now;
    if (unit->order.type == ORDER_FLOW)
        wend_route_cancel(crowd, unit);
    wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
}

void wend_unit_return(wend_crowd *crowd, wend_unit *unit) {
    unit->returns = unit->announced || unit->order.type == ORDER_NONE ? unit->returns + 1 : 0;
    if (unit->activity != WEND_ACTIVITY_ARRIVED ||
        (unit->announced && unit_is_outside_pack(unit))) {
        wend_route_request(unit, ROUTE_FOR_HOME, NEED_ROUTE);
        return;
    }
    wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_WALKING);
    start_trip(crowd, unit);
}

// Giving orders -----------------------------------------------------------------------------------

/// Whether giving a unit its order again could bring it further. If not, the order changes nothing,
/// so that a game may give it in every frame.
static bool is_worth_repeating(const wend_crowd *crowd, const wend_unit *unit) {
    if (unit->activity != WEND_ACTIVITY_ARRIVED || unit->order.type != ORDER_GO)
        return false;
    const wend_group *group = group_of(&crowd->groups, unit);
    if (unit->pack.hops > 0)
        return group->roots == 0 || unit->pack.hops >= group->arrived;
    // An obstacle stood on its goal.
    return unit->pack.partial && coord_equals(unit->route.end, unit->order.goal) &&
           unit->route.obstacles_seen != crowd->obstacles.changes;
}

void wend_unit_give_order(wend_crowd *crowd, uint32_t slot, wend_unit_order order,
                          const wend_field *field) {
    wend_unit_core *core = crowd_core(crowd, slot);
    const wend_field *old_field = core->field;
    wend_unit *unit = crowd->ops ? crowd_unit(crowd, slot) : NULL;
    if (unit && unit->order.type == order.type && old_field == field &&
        unit->order.quarry == order.quarry &&
        (order.type != ORDER_GO || coord_equals(unit->order.goal, order.goal)) &&
        !is_worth_repeating(crowd, unit))
        return;
    core->field = wend_field_retain(field);
    if (unit) {
        unit_wake(crowd, unit);
        wend_group_leave(&crowd->groups, unit);
        order.goal = order.type == ORDER_GO ? order.goal : unit->order.goal;
        unit->order = order;
        unit->activity = order.type == ORDER_NONE   ? WEND_ACTIVITY_IDLE
                         : order.type == ORDER_FLOW ? WEND_ACTIVITY_WALKING
                                                    : WEND_ACTIVITY_WAITING;
        unit->seniority = unit->announced || order.type == ORDER_NONE ? 0 : unit->seniority;
        unit->ordered = true;
        unit->returns = 0;
        unit->parking = PARKING_NONE;
        unit->announced = false;
        wend_group_join(&crowd->groups, unit);
        if (!unit_has_goal(unit))
            wend_route_cancel(crowd, unit);
    } else {
        wend_swarm_order(crowd, slot, order.type == ORDER_GO ? &order.goal : NULL,
                         old_field == field);
    }
    wend_field_let_go(old_field);
}

wend_status wend_unit_go(wend_crowd *crowd, wend_id unit, wend_place goal) {
    uint32_t slot;
    wend_coord coord;
    if (wend_crowd_find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (!map_locate(crowd->map, goal, &coord))
        return wend_map_fail_off(crowd->map, &crowd->error, "the goal", goal);
    wend_unit_give_order(crowd, slot, (wend_unit_order){.type = ORDER_GO, .goal = coord}, NULL);
    return WEND_OK;
}

wend_status wend_unit_chase(wend_crowd *crowd, wend_id unit, wend_id quarry) {
    uint32_t slot;
    if (wend_crowd_find_unit(crowd, quarry, &slot) != WEND_OK ||
        wend_crowd_find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (unit == quarry)
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT, "a unit cannot chase itself");
    if (!crowd->ops)
        return wend_fail(&crowd->error, WEND_ERROR_UNSUPPORTED,
                         "a swarm does not chase: send it to the place again whenever that moves");
    wend_unit_give_order(crowd, slot, (wend_unit_order){.type = ORDER_CHASE, .quarry = quarry},
                         NULL);
    return WEND_OK;
}

wend_status wend_unit_flow(wend_crowd *crowd, wend_id unit, const wend_field *field) {
    uint32_t slot;
    if (wend_crowd_find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (field->kernel.map != crowd->map || field->kind < FIELD_FLOW ||
        field->mover != crowd_core(crowd, slot)->mover)
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT,
                         "the field must be a flow or a flee field for the unit's own mover");
    if (crowd->options.mode == WEND_CROWD_TILES)
        return wend_fail(&crowd->error, WEND_ERROR_UNSUPPORTED,
                         "a tile crowd does not follow fields: send its units to the goal");
    wend_unit_give_order(crowd, slot, (wend_unit_order){.type = ORDER_FLOW}, field);
    return WEND_OK;
}

wend_status wend_unit_stop(wend_crowd *crowd, wend_id unit) {
    uint32_t slot;
    if (wend_crowd_find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    wend_unit_give_order(crowd, slot, (wend_unit_order){0}, NULL);
    return WEND_OK;
}

// Each update -------------------------------------------------------------------------------------

/// A unit whose goal has moved only a little keeps to its old path until it has a new one.
static void take_order(wend_crowd *crowd, wend_unit *unit) {
    const wend_unit_route *route = &unit->route;
    unit->ordered = false;
    if (unit_has_goal(unit) && route->has_path && route->purpose == ROUTE_FOR_ORDER &&
        route->serial > 0 && wend_route_drift(unit, route->goal) <= 0.5) {
        unit->activity = WEND_ACTIVITY_WALKING;
    } else {
        wend_route_halt(crowd, unit);
    }
    unit->route.is_fresh_order = true;
    unit->route.has_started = false;
    if (unit->order.type != ORDER_NONE)
        start_trip(crowd, unit);
}

/// Members of a group that set out together are equals.
static void give_seniority(wend_crowd *crowd, wend_unit *unit) {
    wend_group *group = group_of(&crowd->groups, unit);
    if (group->update != crowd->updates) {
        group->update = crowd->updates;
        group->seniority = crowd->last_seniority = crowd->last_seniority % UINT32_MAX + 1;
    }
    unit->seniority = group->seniority;
}

/// The place at which a unit's middle would be nearest to another's.
static wend_coord place_on(const wend_unit *unit, const wend_unit *other) {
    const wend_map *map = unit->core.mover->map;
    const wend_coord wider = coord_minus(other->core.mover->body, unit->core.mover->body);
    if (wider.x == 0)
        return other->kinematics.coord;
    const wend_coord coord =
        coord_plus(other->kinematics.coord, (wend_coord){wider.x / 2, wider.y / 2, 0});
    return coord_box_clamp(lattice_box(&map->lattice), lattice_wrap(&map->lattice, coord));
}

static void follow_quarry(wend_crowd *crowd, wend_unit *unit, const wend_unit *quarry) {
    const wend_coord before = unit->order.goal;
    unit->order.goal = place_on(unit, quarry);
    const bool has_moved = !coord_equals(before, unit->order.goal);
    if (unit->activity == WEND_ACTIVITY_ARRIVED) {
        const double moved =
            ground_length(crowd->map, vec_minus(quarry->kinematics.position, unit->arrival_mark));
        if ((has_moved || (crowd->ops->has_lanes && moved > unit->radius / 2)) &&
            !crowd->ops->is_in_range(crowd, unit, quarry, true)) {
            // Chasers that jostle their quarry could otherwise keep each other going for ever.
            unit->announced &=
                !unit_is_on_trip(quarry) && crowd->ops->has_bodies &&
                !(unit_is_outside_pack(unit) && moved > JOSTLED_CELLS * cell_width(crowd->map));
            wend_unit_return(crowd, unit);
        }
    } else if (unit->activity == WEND_ACTIVITY_NO_PATH) {
        unit->route.should_retry |= has_moved;
    } else if (unit->route.has_path && unit->route.serial > 0 &&
               unit->route.purpose == ROUTE_FOR_ORDER &&
               wend_route_drift(unit, unit->route.goal) >= 0.2) {
        wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
    }
    // Its progress is toward a goal that moves.
    unit->least_left = has_moved ? FAR : unit->least_left;
}

static void follow_order(wend_crowd *crowd, wend_unit *unit) {
    const bool chases = unit->order.type == ORDER_CHASE;
    const wend_unit *quarry = chases ? crowd_find(crowd, unit->order.quarry) : NULL;
    if ((chases && !quarry) ||
        (unit->order.type == ORDER_FLOW && (!unit->core.field || unit->core.field->is_destroyed)))
        wend_unit_give_order(crowd, crowd_slot(crowd, unit), (wend_unit_order){0}, NULL);
    else if (quarry)
        follow_quarry(crowd, unit, quarry);
    if ((unit->ordered || quarry) && crowd->ops->is_on_link(unit))
        return;
    if (unit->ordered)
        take_order(crowd, unit);
    if (quarry && unit->activity != WEND_ACTIVITY_ARRIVED &&
        crowd->ops->is_in_range(crowd, unit, quarry, false))
        wend_unit_arrive(crowd, unit, (wend_pack_place){0});
    // One that has arrived sets out again when the flow has changed where it did so.
    if (unit->order.type == ORDER_FLOW && unit->activity == WEND_ACTIVITY_ARRIVED &&
        flow_cost_at_home(crowd, unit) != unit->arrival_mark.x) {
        unit->announced = false;
        wend_unit_return(crowd, unit);
    }
}

/// Of a pack that fell short of its goal, only the units in front search again, unless the regions
/// say that there may now be a way.
static void retry(wend_crowd *crowd, wend_unit *unit) {
    const wend_map *map = crowd->map;
    unit->route.should_retry = false;
    if (unit->activity != WEND_ACTIVITY_ARRIVED || unit->pack.hops == 0 ||
        wend_mover_check_route(unit->core.mover, map_place(map, unit->kinematics.coord),
                               map_place(map, unit->order.goal)) == WEND_OK)
        wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
}

/// A flow knows nothing of obstacles. A unit that one holds up takes a route to a place further
/// along its flow.
static void bypass_obstacles(wend_crowd *crowd, wend_unit *unit) {
    wend_place place = map_place(crowd->map, unit->kinematics.coord);
    wend_coord coord;
    bool is_blocked = false;
    for (int left = BYPASS_STEPS;
         left > 0 && wend_field_next(unit->core.field, place, &place, NULL) == WEND_OK &&
         map_locate(crowd->map, place, &coord);
         left--) {
        const bool is_obstacle = wend_obstacle_toll(crowd, unit->core.mover, coord, 0) > 0;
        left = is_obstacle && !is_blocked ? BYPASS_STEPS : left;
        is_blocked |= is_obstacle;
        if (is_blocked && !is_obstacle) {
            unit->home = coord;
            wend_route_request(unit, ROUTE_FOR_HOME, NEED_ROUTE);
        }
    }
    crowd_spend(crowd, BYPASS_STEPS / 4);
}

static void watch_progress(wend_crowd *crowd, wend_unit *unit) {
    wend_unit_route *route = &unit->route;
    if (unit_is_held(unit) || (route->need != NEED_NOTHING && !route->has_path))
        unit->least_time = crowd->now;
    const double stalled = crowd->now - unit->least_time;
    if (stalled * unit->core.speed < BLOCKED_TIME * cell_width(crowd->map) &&
        unit->activity != WEND_ACTIVITY_STUCK &&
        !(stalled >= crowd->options.patience && crowd->options.patience > 0))
        return;
    const double cell_time = unit_cell_time(unit);
    const double patience =
        crowd->options.patience > 0 ? crowd->options.patience : DEFAULT_PATIENCE * cell_time;
    if (unit->activity == WEND_ACTIVITY_WALKING && stalled >= patience)
        unit_report(crowd, unit, WEND_EVENT_STUCK);
    if (unit->activity != WEND_ACTIVITY_WAITING)
        unit->activity = stalled >= patience ? WEND_ACTIVITY_STUCK : WEND_ACTIVITY_WALKING;
    if (stalled < BLOCKED_TIME * cell_time || crowd->obstacles.changes == 0 ||
        crowd->now < route->retry_time)
        return;
    const bool flows = unit->order.type == ORDER_FLOW;
    if (route->has_path ? route->serial > crowd->obstacles.serial ||
                              (route->purpose != ROUTE_FOR_ORDER && !flows)
                        : !flows)
        return;
    route->retry_time = crowd->now + fmin(stalled, DEFAULT_PATIENCE * cell_time);
    if (!flows) {
        wend_route_request(unit, ROUTE_FOR_ORDER, NEED_DETOUR);
    } else if (unit->core.field && !crowd->ops->is_on_link(unit)) {
        wend_route_drop(unit);
        bypass_obstacles(crowd, unit);
    }
}

static void watch_obstacle(wend_crowd *crowd, wend_unit *unit) {
    const bool is_obstacle =
        unit_is_pinned(unit) && !unit_is_escaping(unit) &&
        (unit->immovable || unit->suspended ||
         crowd->now - unit->held_since >= HELD_OBSTACLE_TIME * unit_cell_time(unit));
    crowd->obstacles.changed |= is_obstacle != unit->is_obstacle;
    unit->is_obstacle = is_obstacle;
}

void wend_orders_update(wend_crowd *crowd) {
    const bool has_bodies = crowd->ops->has_bodies;
    crowd->planner.queued = 0;
    FOR_EACH_UNIT (unit, crowd) {
        if (crowd_slot(crowd, unit) + 8 < crowd->units.used) {
            WEND_PREFETCH(&unit[8].order);
            WEND_PREFETCH(&unit[8].route);
        }
        if (unit->ordered || unit->order.type >= ORDER_CHASE)
            follow_order(crowd, unit);
        if (unit->route.should_retry && crowd->now >= unit->route.retry_time)
            retry(crowd, unit);
        if (has_bodies && unit_is_travelling(unit)) {
            if (unit->seniority == 0)
                give_seniority(crowd, unit);
            watch_progress(crowd, unit);
        }
        if (has_bodies && (unit->is_obstacle || unit_is_pinned(unit)))
            watch_obstacle(crowd, unit);
        crowd->planner.queued += unit->route.need != NEED_NOTHING;
    }
}
