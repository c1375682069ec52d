// A unit and its order: getting one, arriving, and going back.
#include "crowd/crowd.h"
#include "field/field.h"

void wend_unit_set_activity(wend_crowd *crowd, wend_unit *unit, wend_activity activity) {
    if ((unit->activity == WEND_ACTIVITY_ARRIVED) == (activity == WEND_ACTIVITY_ARRIVED)) {
        unit->activity = activity;
    } else {
        unit_wake(crowd, unit);
        wend_group_leave(&crowd->groups, unit);
        unit->activity = activity;
        unit->stands_ground = false;
        wend_group_join(&crowd->groups, unit);
    }
    unit->seniority = unit_is_travelling(unit) ? unit->seniority : 0;
}

double wend_unit_flow_cost(const wend_crowd *crowd, const wend_unit *unit) {
    return fmin(wend_field_cost(unit->core.field, map_place(crowd->map, unit->home)), FAR);
}

void wend_unit_face(wend_crowd *crowd, wend_unit *unit, double seconds) {
    const wend_vec way =
        unit->terms.is_ranged ? wend_way_round(crowd->map, unit->kinematics.position,
                                               wend_goal_shape(crowd, unit).position)
        : unit->terms.formation.is_deployed
            ? surface_to_world(&crowd->map->placement, unit->terms.formation.forward)
            : unit->terms.facing;
    unit_turn(
        crowd, unit,
        wend_kinematics_steer(&unit->kinematics, crowd->map, way, unit_turn_in(unit, seconds)));
}

void wend_unit_arrive(wend_crowd *crowd, wend_unit *unit, wend_pack_place place) {
    const wend_unit *quarry = crowd_find(crowd, unit->order.quarry);
    bool is_news = !unit->announced;
    if (unit_is_ranged(unit)) {
        const wend_coord coord =
            crowd->ops->has_bodies ? crowd->ops->start(unit) : unit->kinematics.coord;
        place.partial = !wend_range_holds_at(crowd, unit, coord,
                                             crowd->options.mode == WEND_CROWD_TILES
                                                 ? coord_position(unit->core.mover, coord)
                                                 : unit->kinematics.position,
                                             false);
        if (map_has_failed(crowd->map)) {
            wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
            return;
        }
        place = place.partial ? place : (wend_pack_place){0};
        is_news |= unit->pack.partial && !place.partial;
    }
    place.partial |= unit->has_terms && unit->terms.formation.falls_short;
    unit->pack = place;
    unit->route.obstacles_seen = crowd->obstacles.changes;
    wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_ARRIVED);
    wend_route_cancel(crowd, unit);
    wend_route_halt(crowd, unit);
    if (quarry)
        unit->arrival_mark = quarry->kinematics.position;
    else if (unit->order.type == ORDER_FLOW)
        unit->arrival_mark = (wend_vec){wend_unit_flow_cost(crowd, unit), 0, 0};
    if (unit->has_terms) {
        unit->stands_ground = unit->terms.stands_ground &&
                              !(unit->terms.is_ranged && place.partial) &&
                              !unit->terms.formation.is_deployed;
        unit->still_since = crowd->now;
        is_news &= !unit_is_passing_through(unit);
        wend_unit_face(crowd, unit, 0);
    }
    wend_event *event = is_news ? unit_report(crowd, unit, WEND_EVENT_ARRIVED) : NULL;
    if (event)
        event->partial = place.partial;
    unit->is_reported |= is_news;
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

void wend_unit_start_trip(wend_crowd *crowd, wend_unit *unit) {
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
    wend_unit_start_trip(crowd, unit);
}

// Giving orders -----------------------------------------------------------------------------------

/// Whether giving a unit its order again could bring it further. If not, the order changes nothing,
/// so that a game may give it in every frame.
static bool is_worth_repeating(const wend_crowd *crowd, const wend_unit *unit) {
    if (unit->activity != WEND_ACTIVITY_ARRIVED || unit->order.type != ORDER_GO ||
        unit_is_ranged(unit))
        return false;
    const wend_group *group = group_of(&crowd->groups, unit);
    if (unit->pack.hops > 0)
        return group->roots == 0 || unit->pack.hops >= group->arrived;
    // An obstacle stood on its goal.
    return unit->pack.partial && coord_equals(unit->route.end, unit->order.goal) &&
           unit->route.obstacles_seen != crowd->obstacles.changes;
}

void wend_unit_note_terms(wend_unit *unit) {
    unit->has_terms = unit->queue.count > 0 || !terms_are_equal(&unit->terms, &no_order_terms);
    unit->pace = unit->terms.pace;
}

static bool shares_pace(const wend_unit *unit, const wend_unit *other) {
    const uint32_t squad = unit->terms.formation.squad;
    return other != unit && other->has_terms && other->terms.pace == unit->terms.pace &&
           other->terms.formation.squad == squad &&
           (squad || (other->order.quarry == unit->order.quarry &&
                      (unit->order.quarry || coord_equals(other->order.goal, unit->order.goal))));
}

void wend_unit_release_pace(wend_crowd *crowd, const wend_unit *leaver) {
    const double old = leaver->terms.pace;
    double pace = HUGE_VAL;
    if (old == 0 || leaver->core.speed > old)
        return;
    FOR_EACH_UNIT (unit, crowd)
        if (shares_pace(leaver, unit) && (pace = fmin(pace, unit->core.speed)) <= old)
            return;
    FOR_EACH_UNIT (unit, crowd) {
        if (!shares_pace(leaver, unit))
            continue;
        unit_wake(crowd, unit);
        unit->terms.pace = pace;
        unit->pace = unit->pace > 0 ? pace : 0;
        for (wend_queued_order *next = unit->queue.items;
             next && next < unit->queue.items + unit->queue.count; next++)
            next->terms.pace = next->terms.pace == old ? pace : next->terms.pace;
    }
}

void wend_unit_replace_order(wend_crowd *crowd, wend_unit *unit, wend_unit_order order,
                             const wend_order_terms *terms, const wend_field *field) {
    const wend_field *old_field = unit->core.field;
    const wend_overlay *old_overlay = unit->terms.overlay;
    unit_wake(crowd, unit);
    wend_group_leave(&crowd->groups, unit);
    unit->core.field = wend_field_retain(field);
    order.goal = order.type == ORDER_GO ? order.goal : unit->order.goal;
    unit->order = order;
    unit->terms = *terms;
    unit->terms.overlay = wend_overlay_retain(
        terms->overlay && !terms->overlay->is_destroyed ? terms->overlay : NULL);
    unit->route.overlay_revision = terms->overlay ? terms->overlay->revision : 0;
    wend_unit_note_terms(unit);
    unit->activity = order.type == ORDER_NONE   ? WEND_ACTIVITY_IDLE
                     : order.type == ORDER_FLOW ? WEND_ACTIVITY_WALKING
                                                : WEND_ACTIVITY_WAITING;
    unit->seniority = unit->announced || order.type == ORDER_NONE ? 0 : unit->seniority;
    unit->ordered = true;
    unit->marcher = (wend_marcher){0};
    unit->returns = 0;
    unit->parking = PARKING_NONE;
    unit->announced = unit->is_reported = unit->stands_ground = false;
    wend_group_join(&crowd->groups, unit);
    // A search for another order may be on other terms.
    if (!unit_has_goal(unit) || unit->has_terms || crowd->planner.has_terms)
        wend_route_cancel(crowd, unit);
    wend_field_let_go(old_field);
    wend_overlay_let_go(old_overlay);
}

void wend_unit_move_goal(wend_crowd *crowd, wend_unit *unit, uint32_t type, wend_coord goal,
                         const wend_order_terms *terms) {
    unit_wake(crowd, unit);
    wend_group_leave(&crowd->groups, unit);
    unit->route.is_fresh_order |= type != ORDER_MARCH;
    unit->order.type = type;
    unit->order.goal = goal;
    unit->terms = *terms;
    unit->parking = PARKING_NONE;
    wend_group_join(&crowd->groups, unit);
    if (!unit_is_travelling(unit))
        wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_WALKING);
    wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
}

void wend_unit_give_order(wend_crowd *crowd, uint32_t slot, wend_unit_order order,
                          const wend_order_terms *terms, const wend_field *field) {
    if (!crowd->ops) {
        wend_unit_core *core = crowd_core(crowd, slot);
        const wend_field *old_field = core->field;
        core->field = wend_field_retain(field);
        wend_swarm_order(crowd, slot, order.type == ORDER_GO ? &order.goal : NULL,
                         old_field == field);
        wend_field_let_go(old_field);
        return;
    }
    wend_unit *unit = crowd_unit(crowd, slot);
    wend_queue_clear(unit);
    if (unit->order.type != order.type || unit->core.field != field ||
        unit->order.quarry != order.quarry ||
        (order.type == ORDER_GO && !coord_equals(unit->order.goal, order.goal)) ||
        !terms_are_equal(&unit->terms, terms) || is_worth_repeating(crowd, unit) ||
        (unit->announced && !unit->is_reported)) {
        if (terms->pace != unit->terms.pace)
            wend_unit_release_pace(crowd, unit);
        wend_unit_replace_order(crowd, unit, order, terms, field);
    }
}
