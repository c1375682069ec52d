// The public calls that give orders: checking them, and turning them into each unit's own.
#include "base/sort.h"
#include "crowd/crowd.h"
#include "field/field.h"

enum { MAX_ABREAST_GIVEN = 1 << 20 };

static const char *formation_objection(const wend_order *order) {
    const wend_formation shape = order->formation;
    if (shape < WEND_FORMATION_NONE || shape > WEND_FORMATION_OFFSETS)
        return "the order's formation is not one that there is";
    if (order->abreast < 0 || order->abreast > MAX_ABREAST_GIVEN ||
        !(order->spacing >= 0 && order->spacing <= MOST_GIVEN))
        return "a formation's `abreast` and `spacing` must be finite, and not negative";
    if ((shape == WEND_FORMATION_OFFSETS) != (order->offsets != NULL))
        return "`offsets` and WEND_FORMATION_OFFSETS need each other";
    if (shape && (order->kind == WEND_ORDER_UNIT || order->next_to || order->within > 0))
        return "a formation cannot be combined with a unit to go after, `next_to` or `within`";
    return NULL;
}

static const char *order_objection(const wend_map *map, const wend_order *order) {
    if (order->kind == WEND_ORDER_FLOW)
        return "a flow needs a field: call wend_unit_flow";
    if (order->kind < WEND_ORDER_PLACE || order->kind > WEND_ORDER_STOP)
        return "the order's kind is not one that there is";
    if (!(order->within >= 0 && order->within <= MOST_GIVEN) ||
        !(vec_length(order->facing) <= MOST_GIVEN))
        return "an order's `within` and `facing` must be finite, and `within` not negative";
    if (order->next_to && order->within > 0)
        return "`next_to` cannot be combined with `within`";
    if (order->sight && order->within == 0)
        return "`sight` needs `within`, which says how far the unit sees";
    if ((order->sight && order->sight->map != map) ||
        (order->overlay && order->overlay->map != map))
        return "the order's sight or overlay belongs to another map";
    if (order->kind == WEND_ORDER_PATH && (!order->points || order->point_count < 1))
        return "a path needs at least one point";
    if ((order->kind == WEND_ORDER_STOP && (order->queue || order->patrol)) ||
        (order->kind == WEND_ORDER_UNIT && order->patrol))
        return "a stop cannot be queued, and only places, positions and paths can be patrolled";
    return formation_objection(order);
}

static bool has_options(const wend_order *order) {
    return order->next_to || order->nearest || order->patrol || order->within > 0 ||
           order->overlay || vec_length(order->facing) > 0 || order->formation ||
           order->keep_pace || order->stand_ground;
}

static wend_status check_goal(wend_crowd *crowd, const wend_order *order) {
    const wend_map *map = crowd->map;
    const bool is_path = order->kind == WEND_ORDER_PATH;
    wend_coord coord;
    if (order->kind == WEND_ORDER_POSITION)
        return wend_crowd_locate(crowd, map->movers, order->position, &coord);
    for (int32_t i = 0; i < (is_path ? order->point_count : order->kind == WEND_ORDER_PLACE); i++) {
        const wend_place place = is_path ? order->points[i] : order->place;
        if (!map_locate(map, place, &coord))
            return wend_map_fail_off(map, &crowd->error, is_path ? "the path's point" : "the goal",
                                     place);
    }
    return WEND_OK;
}

static wend_status check_order(wend_crowd *crowd, const wend_order *order) {
    const wend_map *map = crowd->map;
    if (!IS_ZEROED(order->reserved0) || !IS_ZEROED(order->reserved))
        return wend_fail_reserved(&crowd->error, "wend_order");
    const char *objection = order_objection(map, order);
    if (objection)
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT, "%s", objection);
    if (!crowd->ops && order->kind == WEND_ORDER_UNIT)
        return wend_fail(&crowd->error, WEND_ERROR_UNSUPPORTED,
                         "a swarm does not chase: send it to the place again whenever that moves");
    if (!crowd->ops && (has_options(order) || order->queue || order->kind == WEND_ORDER_PATH))
        return wend_fail(&crowd->error, WEND_ERROR_UNSUPPORTED,
                         "a swarm takes only a place, a position or a stop, with no options");
    if (order->overlay && map->ops->is_continuous)
        return wend_fail(&crowd->error, WEND_ERROR_UNSUPPORTED,
                         "%s has no overlays: give the unit a mover with costs of its own",
                         map->ops->name);
    if (order->sight && !map->ops->sees)
        return wend_fail(&crowd->error, WEND_ERROR_UNSUPPORTED, "%s has no lines of sight",
                         map->ops->name);
    return check_goal(crowd, order);
}

static wend_status check_members(wend_crowd *crowd, const wend_id *units, int32_t count,
                                 const wend_order *order) {
    wend_ranked *sorted = &crowd->sorted;
    uint32_t slot;
    if (order->kind == WEND_ORDER_UNIT &&
        wend_crowd_find_unit(crowd, order->unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (count < 0 || (count > 0 && !units))
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT, "an order cannot have %d units%s",
                         count, count > 0 ? " and no list of them" : "");
    for (int32_t i = 0; i < count; i++) {
        if (wend_crowd_find_unit(crowd, units[i], &slot) != WEND_OK)
            return WEND_ERROR_NOT_FOUND;
        if (order->kind == WEND_ORDER_UNIT && units[i] == order->unit)
            return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT, "a unit cannot chase itself");
        if (order->offsets && !(vec_length(order->offsets[i]) <= MOST_GIVEN))
            return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT, "offset %d is not finite", i);
    }
    if (count < 2)
        return WEND_OK;
    if (!RESERVE(&crowd->memory, sorted->keys, sorted->capacity, (uint32_t)count))
        return wend_fail(&crowd->error, WEND_ERROR_MEMORY, "no memory for an order");
    memcpy(sorted->keys, units, (size_t)count * sizeof *units);
    wend_sort(sorted->keys, (size_t)count);
    for (int32_t i = 1; i < count; i++)
        if (sorted->keys[i] == sorted->keys[i - 1])
            return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT, "the unit %llu is listed twice",
                             (unsigned long long)sorted->keys[i]);
    return WEND_OK;
}

/// An order, and what follows from its units as a whole.
typedef struct group_order {
    wend_crowd *crowd;
    const wend_order *order;
    wend_vec middle; ///< The position of the member that is nearest to the middle of them all.
    wend_order_terms terms;
    bool touches_wall; ///< No unit can touch a point inside a wall, so it touches the wall.
} group_order;

static wend_vec find_middle(const wend_crowd *crowd, const wend_id *units, int32_t count) {
    const wend_vec first = crowd_find(crowd, units[0])->kinematics.position;
    wend_vec mean = first;
    wend_vec middle = first;
    double least = HUGE_VAL;
    for (int32_t i = 1; i < count; i++) {
        const wend_vec at = crowd_find(crowd, units[i])->kinematics.position;
        mean = vec_plus(mean, vec_scaled(wend_way_round(crowd->map, first, at), 1.0 / count));
    }
    for (int32_t i = 0; i < count; i++) {
        const wend_vec at = crowd_find(crowd, units[i])->kinematics.position;
        const double distance = vec_length(wend_way_round(crowd->map, mean, at));
        middle = distance < least ? at : middle;
        least = fmin(distance, least);
    }
    return middle;
}

static group_order describe_order(wend_crowd *crowd, const wend_id *units, int32_t count,
                                  const wend_order *order) {
    group_order g = {.crowd = crowd,
                     .order = order,
                     .terms = {.nearest = order->nearest,
                               .patrols = order->patrol,
                               .overlay = order->overlay,
                               .formation = {.shape = order->formation,
                                             .abreast = order->abreast,
                                             .has_fixed_slots = order->fixed_slots,
                                             .spacing = order->spacing}}};
    for (int32_t i = 0; order->keep_pace && i < count; i++) {
        const double speed = crowd_find(crowd, units[i])->core.speed;
        g.terms.pace = i == 0 ? speed : fmin(g.terms.pace, speed);
    }
    if (order->formation)
        g.middle = find_middle(crowd, units, count);
    wend_coord goal;
    g.touches_wall = order->kind == WEND_ORDER_POSITION && order->next_to &&
                     wend_place_under(crowd->map->movers, order->position, &goal) &&
                     !view_cell_cost(&crowd->map->movers->view, goal);
    return g;
}

static void aim_at_position(const wend_crowd *crowd, const wend_mover *mover, wend_vec position,
                            wend_queued_order *leg) {
    const wend_map *map = crowd->map;
    wend_place_under(mover, position, &leg->order.goal);
    leg->terms.is_position = true;
    leg->terms.offset = wend_offset_from(mover, leg->order.goal, position);
    if (leg->terms.is_ranged)
        leg->terms.offset = level_way(
            map,
            wend_way_round(map, wend_map_to_world(map, map_place(map, leg->order.goal)), position));
}

/// Whether a path goes straight on through one of its points, which a unit then need not visit.
static bool goes_straight_through(const wend_map *map, const wend_order *order, int32_t point) {
    if (order->kind != WEND_ORDER_PATH || point == 0 || point + 1 == order->point_count ||
        !map_has_cells(map))
        return false;
    wend_coord coords[3];
    for (int i = 0; i < 3; i++)
        map_locate(map, order->points[point - 1 + i], &coords[i]);
    const wend_vec in = wend_map_heading(map, coords[0], coords[1], true);
    const wend_vec out = wend_map_heading(map, coords[1], coords[2], true);
    // Cell by cell, a long way around a seam stays the long way.
    return vec_dot(in, out) > (1 - 1e-9) * vec_length(in) * vec_length(out) &&
           vec_length(in) < 1.8 && vec_length(out) < 1.8 && point % 16 != 0;
}

/// The order's points are its *legs*. A patrol with one point has the way back as its second.
static int32_t count_legs(const wend_order *order) {
    return order->kind == WEND_ORDER_PATH ? order->point_count
                                          : 1 + (order->patrol && !order->queue);
}

/// On a continuous map a goal may be too near to a wall for a unit's middle. The unit then goes to
/// where its body is against that wall.
static wend_coord goal_clear_of_walls(const wend_mover *mover, wend_coord goal) {
    wend_place place;
    if (mover->rules.radius > 0 && mover->map->edit_depth == 0 &&
        !view_cell_cost(&mover->view, goal) &&
        wend_mover_snap(mover, coord_position(mover, goal), 1.5 * mover->rules.radius, &place) ==
            WEND_OK)
        map_locate(mover->map, place, &goal);
    return goal;
}

/// Movers' floors differ a little in height. Their units are one group if they share a goal, so
/// that has the height of the default mover's floor, where it has one.
static wend_coord goal_on_floor(const wend_mover *mover, wend_coord goal) {
    if (!map_has_floors(mover->map) || mover->map->edit_depth > 0)
        return goal;
    const wend_coord own = stand_on_floor(mover, goal);
    const wend_coord usual = stand_on_floor(mover->map->movers, own);
    return stand_on_floor(mover, usual).z == own.z && view_cell_cost(&mover->view, usual) ? usual
                                                                                          : own;
}

static wend_queued_order make_leg(const group_order *g, const wend_unit *unit, int32_t member,
                                  int32_t number) {
    const wend_order *order = g->order;
    const wend_map *map = g->crowd->map;
    const bool is_way_back = order->kind != WEND_ORDER_PATH && number > 0;
    wend_queued_order leg = {.order.type = ORDER_GO, .terms = g->terms};
    if (order->kind == WEND_ORDER_PATH ? number + 1 == order->point_count : number == 0) {
        leg.terms.is_ranged = order->next_to || order->within > 0;
        leg.terms.range = order->within;
        leg.terms.sight = order->sight;
        leg.terms.sight_stamp = order->sight ? order->sight->stamp : 0;
        leg.terms.facing = order->facing;
        leg.terms.stands_ground = order->stand_ground;
    }
    const wend_mover *mover = leg.terms.is_ranged ? map->movers : unit->core.mover;
    if (is_way_back)
        aim_at_position(g->crowd, mover, order->formation ? g->middle : unit->kinematics.position,
                        &leg);
    else if (g->touches_wall)
        wend_place_under(mover, order->position, &leg.order.goal);
    else if (order->kind == WEND_ORDER_POSITION)
        aim_at_position(g->crowd, mover, order->position, &leg);
    else if (order->kind == WEND_ORDER_UNIT)
        leg.order = (wend_unit_order){
            .type = ORDER_CHASE, .goal = unit->kinematics.coord, .quarry = order->unit};
    else
        map_locate(map, order->kind == WEND_ORDER_PATH ? order->points[number] : order->place,
                   &leg.order.goal);
    if (leg.order.type == ORDER_GO && !leg.terms.is_ranged)
        leg.order.goal = goal_on_floor(mover, goal_clear_of_walls(mover, leg.order.goal));
    wend_formation_terms *formation = &leg.terms.formation;
    if (!order->formation) {
        *formation = (wend_formation_terms){0};
        return leg;
    }
    formation->squad = (g->crowd->squads.last_number + (uint32_t)number) % UINT32_MAX + 1;
    formation->goal = leg.order.goal;
    formation->goal_offset = leg.terms.offset;
    if (order->offsets)
        formation->offset = (wend_vec2){order->offsets[member].x, order->offsets[member].y};
    else if (order->formation == WEND_FORMATION_KEEP)
        formation->offset = surface_from_world(
            &map->placement, wend_way_round(map, g->middle, unit->kinematics.position));
    return leg;
}

static wend_status reserve_queues(wend_crowd *crowd, const wend_id *units, int32_t count,
                                  const wend_order *order) {
    uint32_t legs = 0;
    for (int32_t number = 0; number < count_legs(order) && legs <= WEND_MAX_QUEUED + 1; number++)
        legs += !goes_straight_through(crowd->map, order, number);
    for (int32_t i = 0; i < count && (legs > 1 || order->queue); i++) {
        wend_order_queue *queue = &crowd_find(crowd, units[i])->queue;
        const uint32_t needed = order->queue ? queue->count + legs : legs - 1;
        if (needed > WEND_MAX_QUEUED)
            return wend_fail(&crowd->error, WEND_ERROR_LIMIT,
                             "a unit cannot have more than %d orders waiting", WEND_MAX_QUEUED);
        if (!RESERVE(&crowd->memory, queue->items, queue->capacity, needed))
            return wend_fail(&crowd->error, WEND_ERROR_MEMORY, "no memory for an order");
    }
    return WEND_OK;
}

/// Gives an order that needs nothing but its goal.
static void give_plain_order(wend_crowd *crowd, wend_id unit, const wend_order *order) {
    const uint32_t slot = pool_find(&crowd->units, unit);
    wend_unit_order plain = {.type = order->kind == WEND_ORDER_STOP ? ORDER_NONE : ORDER_GO};
    if (order->kind == WEND_ORDER_PLACE)
        map_locate(crowd->map, order->place, &plain.goal);
    if (order->kind == WEND_ORDER_POSITION)
        wend_place_under(crowd_core(crowd, slot)->mover, order->position, &plain.goal);
    wend_unit_give_order(crowd, slot, plain, &no_order_terms, NULL);
}

/// A stop with options is an order to go to where the unit is.
static void stop_with_options(wend_crowd *crowd, wend_unit *unit, const wend_order *order) {
    const wend_mover *mover = unit->core.mover;
    wend_queued_order leg = {
        .order.type = ORDER_GO,
        .terms = {.facing = order->facing, .stands_ground = order->stand_ground}};
    const bool is_between_places =
        crowd->options.mode == WEND_CROWD_TILES || (!crowd->ops->has_lanes && !unit->walk.done);
    aim_at_position(crowd, mover,
                    is_between_places ? coord_position(mover, crowd->ops->start(unit))
                                      : unit->kinematics.position,
                    &leg);
    wend_unit_give_order(crowd, unit->slot, leg.order, &leg.terms, NULL);
}

/// Whether an order's units are just those of one formation, which has that order already.
static bool repeats_formation(const group_order *g, const wend_id *units, int32_t count) {
    const wend_order *order = g->order;
    const uint32_t squad = crowd_find(g->crowd, units[0])->terms.formation.squad;
    if (!squad || !order->formation || order->queue || order->patrol ||
        order->kind == WEND_ORDER_PATH)
        return false;
    for (int32_t i = 0; i < count; i++) {
        const wend_unit *unit = crowd_find(g->crowd, units[i]);
        const wend_formation_terms *old = &unit->terms.formation;
        wend_order_terms terms = make_leg(g, unit, i, 0).terms;
        const wend_formation_terms *given = &terms.formation;
        terms.formation.squad = squad;
        terms.offset = unit->terms.offset;
        terms.is_position = unit->terms.is_position;
        if (unit->queue.count > 0 || old->falls_short || !terms_are_equal(&terms, &unit->terms) ||
            !coord_equals(given->goal, old->goal) ||
            !vec_equals(given->goal_offset, old->goal_offset) || given->shape != old->shape ||
            given->abreast != old->abreast || given->spacing != old->spacing ||
            given->has_fixed_slots != old->has_fixed_slots ||
            (order->offsets && !vec2_is_zero(vec2_minus(given->offset, old->offset))))
            return false;
    }
    FOR_EACH_UNIT (unit, g->crowd)
        count -= unit->terms.formation.squad == squad;
    return count == 0;
}

wend_status wend_crowd_order(wend_crowd *crowd, const wend_id *units, int32_t count,
                             const wend_order *order) {
    if (!order)
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT, "the order is NULL");
    wend_status status = check_members(crowd, units, count, order);
    status = status == WEND_OK ? check_order(crowd, order) : status;
    if (status == WEND_OK && (!crowd->ops || order->kind == WEND_ORDER_STOP)) {
        for (int32_t i = 0; i < count; i++) {
            if (crowd->ops && (order->stand_ground || vec_length(order->facing) > 0))
                stop_with_options(crowd, crowd_find(crowd, units[i]), order);
            else
                give_plain_order(crowd, units[i], order);
        }
        return WEND_OK;
    }
    status = status == WEND_OK ? reserve_queues(crowd, units, count, order) : status;
    if (status != WEND_OK || count == 0)
        return status;
    const group_order g = describe_order(crowd, units, count, order);
    status = wend_crowd_check_answers(crowd);
    if (status != WEND_OK || repeats_formation(&g, units, count))
        return status;
    for (int32_t i = 0; i < count; i++) {
        wend_unit *unit = crowd_find(crowd, units[i]);
        for (int32_t number = 0; number < count_legs(order); number++) {
            if (goes_straight_through(crowd->map, order, number))
                continue;
            const wend_queued_order leg = make_leg(&g, unit, i, number);
            if (number == 0 &&
                (!order->queue || (unit->order.type == ORDER_NONE && unit->queue.count == 0)))
                wend_unit_give_order(crowd, unit->slot, leg.order, &leg.terms, NULL);
            else
                wend_queue_append(crowd, unit, &leg);
        }
    }
    crowd->squads.last_number += order->formation ? (uint32_t)count_legs(order) : 0;
    return WEND_OK;
}

wend_status wend_unit_go(wend_crowd *crowd, wend_id unit, wend_place goal) {
    return wend_crowd_order(crowd, &unit, 1, &(wend_order){.place = goal});
}

wend_status wend_unit_chase(wend_crowd *crowd, wend_id unit, wend_id quarry) {
    return wend_crowd_order(crowd, &unit, 1,
                            &(wend_order){.kind = WEND_ORDER_UNIT, .unit = quarry});
}

wend_status wend_unit_stop(wend_crowd *crowd, wend_id unit) {
    return wend_crowd_order(crowd, &unit, 1, &(wend_order){.kind = WEND_ORDER_STOP});
}

wend_status wend_unit_flow(wend_crowd *crowd, wend_id unit, const wend_field *field) {
    uint32_t slot;
    if (wend_crowd_find_unit(crowd, unit, &slot) != WEND_OK)
        return WEND_ERROR_NOT_FOUND;
    if (crowd->map->ops->is_continuous)
        return wend_fail(&crowd->error, WEND_ERROR_UNSUPPORTED,
                         "%s has no fields: send the units to the goal", crowd->map->ops->name);
    if (field->kernel.map != crowd->map || field->kind < FIELD_FLOW ||
        field->mover != crowd_core(crowd, slot)->mover)
        return wend_fail(&crowd->error, WEND_ERROR_ARGUMENT,
                         "the field must be a flow or a flee field for the unit's own mover");
    if (crowd->options.mode == WEND_CROWD_TILES)
        return wend_fail(&crowd->error, WEND_ERROR_UNSUPPORTED,
                         "a tile crowd does not follow fields: send its units to the goal");
    wend_unit_give_order(crowd, slot, (wend_unit_order){.type = ORDER_FLOW}, &no_order_terms,
                         field);
    return WEND_OK;
}
