// What each update does about orders: taking in new ones, following a quarry or a flow that moves,
// and noticing the units that get nowhere.
#include "crowd/crowd.h"
#include "field/field.h"

// These times are in cells of a unit's own walk.
enum {
    DEFAULT_PATIENCE = 40,
    /// A unit that stays held for this long becomes an obstacle. So does one that rests, for those
    /// that it does not make way for.
    HELD_OBSTACLE_TIME = 2,
    /// A unit that gets nowhere for this long looks for a way around any new obstacles.
    BLOCKED_TIME = 3,
    /// A unit plans with an overlay that keeps changing no more often than this.
    OVERLAY_TIME = 4,
    /// A tile unit that gets nowhere for this long, within CROWDED_OUT_CELLS of its range or of its
    /// slot in a formation, stays there.
    CROWDED_OUT_TIME = 12,
    CROWDED_OUT_CELLS = 6,
};

/// A quarry that is further than this from where a chaser gave up has not just been jostled.
enum { JOSTLED_CELLS = 3 };

/// A unit whose goal has moved only a little keeps to its old path until it has a new one.
static void take_order(wend_crowd *crowd, wend_unit *unit) {
    const wend_route_state *route = &unit->route;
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
        wend_unit_start_trip(crowd, unit);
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

/// The place at which the middle of a body would be nearest to a unit's.
static wend_coord place_on(wend_coord body, const wend_unit *other) {
    const wend_map *map = other->core.mover->map;
    const wend_coord wider = coord_minus(other->core.mover->body, body);
    if (wider.x == 0)
        return other->kinematics.coord;
    const wend_coord coord =
        coord_plus(other->kinematics.coord, (wend_coord){wider.x / 2, wider.y / 2, 0});
    return coord_box_clamp(lattice_box(&map->lattice), lattice_wrap(&map->lattice, coord));
}

/// A unit with a range goes again when it is out of that. One that found no room there waits until
/// its quarry moves away, or its mode finds room for it.
static void keep_in_range(wend_crowd *crowd, wend_unit *unit, const wend_unit *quarry) {
    const bool is_in_range = wend_range_holds_at(crowd, unit, unit->kinematics.coord,
                                                 unit->kinematics.position, !unit->pack.partial);
    if (map_has_failed(crowd->map))
        return;
    if (unit->pack.partial && is_in_range && crowd->ops->can_stop(crowd, unit)) {
        wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_WALKING);
        wend_unit_arrive(crowd, unit, (wend_pack_place){0});
    } else if (unit->pack.partial
                   ? quarry &&
                         ground_length(crowd->map, vec_minus(quarry->kinematics.position,
                                                             unit->arrival_mark)) > unit_cell(unit)
                   : !is_in_range) {
        unit->announced &= unit->pack.partial && !(quarry && unit_is_on_trip(quarry));
        wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_WALKING);
        wend_unit_start_trip(crowd, unit);
    }
}

static void follow_quarry(wend_crowd *crowd, wend_unit *unit, const wend_unit *quarry) {
    const wend_coord before = unit->order.goal;
    // A search within a range measures to a cell.
    unit->order.goal = place_on(unit_is_ranged(unit) && wend_range_in_cells(crowd, unit) > 0
                                    ? (wend_coord){0}
                                    : unit->core.mover->body,
                                quarry);
    // On a continuous map, a quarry that is only jostled would have a new place in every step.
    if (crowd->ops->has_lanes && !unit->ordered &&
        (unit->route.has_path || !unit_is_travelling(unit)) &&
        is_same_cell(unit->core.mover, before, unit->order.goal))
        unit->order.goal = before;
    const bool has_moved = !coord_equals(before, unit->order.goal);
    if (unit->activity == WEND_ACTIVITY_ARRIVED) {
        const double moved =
            ground_length(crowd->map, vec_minus(quarry->kinematics.position, unit->arrival_mark));
        if ((has_moved || (crowd->ops->has_lanes && moved > unit->radius / 2)) &&
            !unit_is_ranged(unit) && !crowd->ops->is_in_range(crowd, unit, quarry, true)) {
            // Chasers that jostle their quarry could otherwise keep each other going for ever.
            unit->announced &=
                !unit_is_on_trip(quarry) && crowd->ops->has_bodies &&
                !(unit_is_outside_pack(unit) && moved > JOSTLED_CELLS * unit_cell(unit));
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

bool wend_unit_is_in_range(const wend_crowd *crowd, const wend_unit *unit,
                           const wend_unit *quarry) {
    if (!unit_is_ranged(unit))
        return quarry && crowd->ops->is_in_range(crowd, unit, quarry, false);
    return !unit_is_escaping(unit) && wend_range_holds_at(crowd, unit, unit->kinematics.coord,
                                                          unit->kinematics.position, false);
}

/// A unit plans again when its overlay has changed, but not in every frame.
static void follow_overlay(wend_crowd *crowd, wend_unit *unit) {
    const wend_overlay *overlay = unit->terms.overlay;
    if (overlay->is_destroyed) {
        wend_group_leave(&crowd->groups, unit);
        unit->terms.overlay = NULL;
        wend_group_join(&crowd->groups, unit);
        wend_overlay_let_go(overlay);
    } else if (overlay->revision != unit->route.overlay_revision &&
               crowd->now >= unit->route.retry_time) {
        unit->route.overlay_revision = overlay->revision;
        unit->route.retry_time = crowd->now + OVERLAY_TIME * unit_cell_time(unit);
        if (unit->activity != WEND_ACTIVITY_ARRIVED || unit->pack.partial) {
            unit->route.is_review = unit->route.has_path && unit->route.need == NEED_NOTHING;
            wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
        }
    }
}

/// Goes on to the next order, if the one in hand is done or its quarry or its field has gone.
static void end_order(wend_crowd *crowd, wend_unit *unit) {
    const bool is_void = unit->order.type == ORDER_CHASE
                             ? !crowd_find(crowd, unit->order.quarry)
                             : unit->order.type == ORDER_FLOW &&
                                   (!unit->core.field || unit->core.field->is_destroyed);
    if (is_void && unit->queue.count == 0)
        wend_unit_replace_order(crowd, unit, (wend_unit_order){0}, &no_order_terms, NULL);
    else if (is_void || (unit->has_terms && wend_queue_is_due(crowd, unit)))
        wend_queue_advance(crowd, unit);
}

/// Whether a vehicle that keeps to its path has to slow down on that, before it can turn to a new
/// goal.
static bool must_brake_first(const wend_crowd *crowd, const wend_unit *unit) {
    if (crowd->ops->has_bodies || unit->acceleration == 0 || unit->walk.done ||
        unit->momentum == 0 || !unit->route.has_path || unit->order.type == ORDER_FLOW ||
        unit_is_held(unit))
        return false;
    const wend_vec velocity = unit->kinematics.velocity;
    const wend_vec way = wend_way_round(crowd->map, unit->kinematics.position,
                                        coord_position(unit->core.mover, unit->order.goal));
    return unit->order.type == ORDER_NONE ||
           vec_dot(way, velocity) < 0.5 * vec_length(way) * vec_length(velocity);
}

static void follow_order(wend_crowd *crowd, wend_unit *unit, double seconds) {
    end_order(crowd, unit);
    while (unit->order.type == ORDER_CHASE && !crowd_find(crowd, unit->order.quarry))
        end_order(crowd, unit);
    const wend_unit *quarry = crowd_find(crowd, unit->order.quarry);
    if (quarry)
        follow_quarry(crowd, unit, quarry);
    if (unit->has_terms && unit->terms.overlay)
        follow_overlay(crowd, unit);
    if (unit->is_driven || crowd->ops->is_on_link(unit))
        return;
    if (unit->ordered && must_brake_first(crowd, unit)) {
        unit->activity =
            unit->activity == WEND_ACTIVITY_WAITING ? WEND_ACTIVITY_WALKING : unit->activity;
        return;
    }
    if (unit->ordered)
        take_order(crowd, unit);
    if (unit->activity == WEND_ACTIVITY_ARRIVED && unit_is_ranged(unit))
        keep_in_range(crowd, unit, quarry);
    else if (unit->activity != WEND_ACTIVITY_ARRIVED &&
             wend_unit_is_in_range(crowd, unit, quarry) && crowd->ops->can_stop(crowd, unit))
        wend_unit_arrive(crowd, unit, (wend_pack_place){0});
    if (unit_is_facing(unit))
        wend_unit_face(crowd, unit, seconds);
    // One that has arrived sets out again when the flow has changed where it did so.
    if (unit->order.type == ORDER_FLOW && unit->activity == WEND_ACTIVITY_ARRIVED &&
        wend_unit_flow_cost(crowd, unit) != unit->arrival_mark.x) {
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

static bool is_nearly_there(const wend_crowd *crowd, const wend_unit *unit) {
    const double near = CROWDED_OUT_CELLS * unit_cell(unit);
    if (unit_is_ranged(unit))
        return wend_range_left(crowd, unit) < near;
    return unit_is_deployed(unit) && unit->route.has_path && crowd->ops->left(crowd, unit) < near;
}

static void watch_progress(wend_crowd *crowd, wend_unit *unit) {
    wend_route_state *route = &unit->route;
    if (unit_is_held(unit) || unit->is_driven || (route->need != NEED_NOTHING && !route->has_path))
        unit->least_time = crowd->now;
    const double stalled = crowd->now - unit->least_time;
    if (stalled * unit->core.speed < BLOCKED_TIME * unit_cell(unit) &&
        unit->activity != WEND_ACTIVITY_STUCK &&
        !(stalled >= crowd->options.patience && crowd->options.patience > 0))
        return;
    const double cell_time = unit_cell_time(unit);
    if (!crowd->ops->has_lanes && stalled > CROWDED_OUT_TIME * cell_time &&
        is_nearly_there(crowd, unit) && crowd->ops->can_stop(crowd, unit)) {
        wend_unit_arrive(crowd, unit, OUTSIDE_PACK);
        return;
    }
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
    // On a continuous map a route has seen only the obstacles that were near.
    const bool has_seen_obstacles =
        route->serial > crowd->obstacles.serial &&
        (!crowd->map->ops->is_continuous || route->is_barred || !crowd->obstacles.had_any);
    if (route->has_path ? has_seen_obstacles || (route->purpose != ROUTE_FOR_ORDER && !flows)
                        : !flows)
        return;
    route->retry_time = crowd->now + fmin(stalled, DEFAULT_PATIENCE * cell_time);
    wend_route_request(unit, flows ? ROUTE_FOR_HOME : ROUTE_FOR_ORDER, NEED_DETOUR);
}

static void watch_obstacle(wend_crowd *crowd, wend_unit *unit) {
    const bool has_moved = !vec_equals(unit->kinematics.position, unit->still_at);
    const bool is_firm =
        unit_is_pinned(unit) || (crowd->partisans > 0 && !unit_is_travelling(unit) &&
                                 !unit->is_driven && !crowd->ops->is_displaced(unit));
    unit->still_at = unit->kinematics.position;
    unit->still_since = has_moved ? crowd->now : unit->still_since;
    const bool is_obstacle =
        is_firm && !has_moved && !unit_is_escaping(unit) &&
        (unit->immovable || unit->suspended ||
         crowd->now - unit->still_since >= HELD_OBSTACLE_TIME * unit_cell_time(unit));
    crowd->obstacles.changed |= is_obstacle != unit->is_obstacle;
    unit->is_obstacle = is_obstacle;
}

static uint64_t squad_bit(const wend_unit *unit) {
    return 1ULL << unit->terms.formation.squad % 64;
}

static bool is_yet_to_stand(const wend_unit *unit) {
    return unit->terms.stands_ground && unit->terms.formation.is_deployed && !unit->stands_ground;
}

/// The members of a formation stand their ground only when all are in their slots, or they would
/// wall the last ones out.
static void close_ranks(wend_crowd *crowd) {
    uint64_t unsettled = 0;
    FOR_EACH_UNIT (unit, crowd)
        if (is_yet_to_stand(unit) &&
            (unit->activity == WEND_ACTIVITY_WALKING || unit->activity == WEND_ACTIVITY_WAITING) &&
            !unit_is_held(unit))
            unsettled |= squad_bit(unit);
    FOR_EACH_UNIT (unit, crowd) {
        if (is_yet_to_stand(unit) && unit->activity == WEND_ACTIVITY_ARRIVED &&
            !(unsettled & squad_bit(unit)) &&
            !(crowd->ops->has_bodies && crowd->ops->is_displaced(unit))) {
            unit_wake(crowd, unit);
            unit->stands_ground = true;
        }
    }
}

void wend_orders_update(wend_crowd *crowd, double seconds) {
    const bool has_bodies = crowd->ops->has_bodies;
    bool has_open_ranks = false;
    crowd->planner.queued = 0;
    crowd->sorted.count = 0;
    FOR_EACH_UNIT (unit, crowd) {
        if (unit->slot + 8 < crowd->units.used) {
            WEND_PREFETCH(&crowd_unit(crowd, unit->slot + 8)->order);
            WEND_PREFETCH(&crowd_unit(crowd, unit->slot + 8)->route);
        }
        if (unit->is_driven && unit->drive.left <= 0 &&
            (!unit->is_knocked_back || crowd->ops->has_lanes || crowd->ops->can_stop(crowd, unit)))
            wend_unit_resume(crowd, unit);
        if (unit->ordered || unit->order.type >= ORDER_CHASE || unit->has_terms)
            follow_order(crowd, unit, seconds);
        if (unit_is_in_squad(unit))
            wend_squads_list(crowd, unit);
        if (unit->route.should_retry && crowd->now >= unit->route.retry_time)
            retry(crowd, unit);
        if (has_bodies && unit_is_travelling(unit)) {
            if (unit->seniority == 0)
                give_seniority(crowd, unit);
            watch_progress(crowd, unit);
        }
        if (has_bodies && (unit->is_obstacle || unit_is_pinned(unit) ||
                           (crowd->partisans > 0 && !unit_is_travelling(unit))))
            watch_obstacle(crowd, unit);
        crowd->planner.queued += unit->route.need != NEED_NOTHING;
        has_open_ranks |= unit->has_terms && is_yet_to_stand(unit);
    }
    if (has_open_ranks)
        close_ranks(crowd);
}
