// Reading a unit's goal, and the way that it has left.
#include "crowd/crowd.h"

int32_t wend_route_next_point(const wend_crowd *crowd, const wend_unit *unit) {
    const wend_path *path = &unit->walk.kept.path;
    if (!unit->route.has_path || wend_crowd_mover(crowd, &unit->core) != unit->core.mover)
        return path->count;
    if (crowd->options.mode != WEND_CROWD_TILES)
        return unit->walk.point + 1;
    // A tile unit keeps near its path rather than on it.
    wend_path near = *path;
    near.count = min_int(path->count, unit->tile.field.lead.leg + 2);
    return min_int(
        wend_path_nearest_leg(unit->core.mover, &near, unit->tile.field.tail.leg, unit->tile.at) +
            1,
        path->count - 1);
}

static wend_vec route_position(const wend_crowd *crowd, const wend_unit *unit, int32_t point) {
    if (crowd->options.mode == WEND_CROWD_FREE && !map_has_floors(crowd->map))
        return disc_position(crowd->map, &crowd->free, wend_corridor_point(crowd, unit, point));
    return wend_walk_position(&unit->walk, unit->core.mover, point);
}

/// Returns the count of points, and adds their length to `length`.
static int32_t trace_route(const wend_crowd *crowd, wend_id id, wend_vec *points, int32_t capacity,
                           double *length) {
    wend_pose pose;
    if (wend_unit_pose(crowd, id, &pose) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    const wend_unit *unit = crowd->ops ? crowd_find(crowd, id) : NULL;
    const bool has_route = unit && !unit->ordered;
    int32_t point = has_route ? wend_route_next_point(crowd, unit) : 0;
    const int32_t count = 1 + (has_route ? max_int(unit->walk.kept.path.count - point, 0) : 0);
    wend_vec at = pose.position;
    for (int32_t i = 0; i < count; i++) {
        const wend_vec next = i > 0 ? route_position(crowd, unit, point++) : at;
        const double step =
            ground_length(crowd->map, i > 0 && point > 1 && unit->walk.kept.steps[point - 2].wraps
                                          ? wend_way_round(crowd->map, at, next)
                                          : level_way(crowd->map, vec_minus(next, at)));
        *length += isfinite(step) ? step : 0;
        at = next;
        if (points && i < capacity)
            points[i] = at;
    }
    return count;
}

int32_t wend_unit_route(const wend_crowd *crowd, wend_id unit, wend_vec *points, int32_t capacity) {
    double length = 0;
    return trace_route(crowd, unit, points, capacity, &length);
}

static void fill_plan_goal(const wend_crowd *crowd, const wend_unit *unit, wend_plan *plan) {
    const wend_unit *quarry = crowd_find(crowd, unit->order.quarry);
    const wend_order_terms *terms = &unit->terms;
    const bool marches = unit->order.type == ORDER_MARCH;
    const wend_mover *mover =
        terms->is_ranged ? crowd->map->movers : wend_crowd_mover(crowd, &unit->core);
    plan->queued = (int32_t)unit->queue.count;
    if (unit->order.type == ORDER_FLOW) {
        plan->kind = WEND_ORDER_FLOW;
    } else if (quarry) {
        plan->kind = WEND_ORDER_UNIT;
        plan->unit = unit->order.quarry;
        plan->place = map_place(crowd->map, quarry->kinematics.coord);
        plan->position = quarry->kinematics.position;
    } else if (unit->order.type == ORDER_GO || marches) {
        plan->kind = terms->is_position ? WEND_ORDER_POSITION : WEND_ORDER_PLACE;
        plan->place = map_place(crowd->map, marches ? terms->formation.goal : unit->order.goal);
        plan->position = vec_plus(wend_mover_to_world(mover, plan->place),
                                  marches ? terms->formation.goal_offset : terms->offset);
    }
    plan->slot = marches ? wend_marcher_position(crowd, unit) : plan->position;
}

wend_status wend_unit_plan(const wend_crowd *crowd, wend_id unit, wend_plan *plan) {
    wend_pose pose;
    if (wend_unit_pose(crowd, unit, &pose) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    *plan = (wend_plan){.kind = WEND_ORDER_STOP,
                        .place = pose.place,
                        .position = pose.position,
                        .slot = pose.position};
    if (!crowd->ops) {
        wend_swarm_plan(crowd, pool_find(&crowd->units, unit), plan);
        return WEND_OK;
    }
    fill_plan_goal(crowd, crowd_find(crowd, unit), plan);
    trace_route(crowd, unit, NULL, 0, &plan->distance);
    if (crowd_find(crowd, unit)->order.type == ORDER_MARCH)
        plan->distance = wend_marcher_left(crowd, crowd_find(crowd, unit));
    return WEND_OK;
}
