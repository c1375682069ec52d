// Finds each unit's group by its order, and keeps the group's counts.
#include "crowd/group.h"

bool wend_groups_reserve(wend_groups *groups, wend_memory *memory, uint32_t unit_count) {
    const uint32_t more = unit_count - min_uint(groups->pool.count, unit_count);
    groups->pool.item_size = sizeof(wend_group);
    return wend_pool_reserve(&groups->pool, memory, more) &&
           wend_table_reserve(&groups->by_order, memory, more);
}

void wend_groups_release(wend_groups *groups, wend_memory *memory) {
    wend_pool_release(&groups->pool, memory);
    wend_table_release(&groups->by_order, memory);
}

static uint32_t hash_order(const wend_unit_order *order, const wend_field *field, uint32_t squad) {
    if (order->type == ORDER_MARCH)
        return hash_in(squad, 0);
    if (order->type == ORDER_GO)
        return hash_coord(order->goal, 0);
    return hash_in((uint32_t)order->quarry, (uint32_t)(uintptr_t)field);
}

static bool has_order_of(const wend_group *group, const wend_unit *unit) {
    if (group->order.type == ORDER_MARCH && unit->order.type == ORDER_MARCH)
        return group->terms.squad == unit->terms.formation.squad;
    return group->order.type == unit->order.type && group->order.quarry == unit->order.quarry &&
           route_terms_are_equal(group->terms, route_terms_of(&unit->terms)) &&
           group->field == unit->core.field &&
           (unit->order.type != ORDER_GO || coord_equals(group->order.goal, unit->order.goal));
}

/// Adds a unit to its group's counts, or with a `sign` of -1 takes it away.
static void count_member(wend_group *group, const wend_unit *unit, int32_t sign) {
    const double cells = fmin(unit->radius / group->cell, 65536);
    const uint64_t area = (uint64_t)((int64_t)(cells * cells * GROUP_AREA_ONE) * sign);
    group->members += (uint32_t)sign;
    group->area += area;
    group->coming += unit->parking == PARKING_COMING ? (uint32_t)sign : 0;
    group->closing += unit->parking == PARKING_CLOSING ? (uint32_t)sign : 0;
    group->landed_area +=
        unit->parking != PARKING_NONE || unit->activity == WEND_ACTIVITY_ARRIVED ? area : 0;
    if (unit->activity != WEND_ACTIVITY_ARRIVED)
        return;
    group->arrived += (uint32_t)sign;
    group->arrived_area += area;
    group->roots += unit->pack.hops == 0 ? (uint32_t)sign : 0;
}

void wend_group_join(wend_groups *groups, wend_unit *unit) {
    const wend_map *map = unit->core.mover->map;
    unit->group = NO_GROUP;
    if (unit->order.type == ORDER_NONE)
        return;
    const uint32_t hash = hash_order(&unit->order, unit->core.field, unit->terms.formation.squad);
    for (const wend_pair *pair = table_first(&groups->by_order, hash);
         pair && unit->group == NO_GROUP; pair = table_next(&groups->by_order, pair))
        if (has_order_of((wend_group *)groups->pool.items + pair->value - 1, unit))
            unit->group = pair->value - 1;
    if (unit->group == NO_GROUP) {
        unit->group = wend_pool_take(&groups->pool);
        *group_of(groups, unit) = (wend_group){
            .order = unit->order,
            .field = unit->core.field,
            .terms = route_terms_of(&unit->terms),
            .cell = map->placement.cell.x * (map->ops->is_continuous ? PLACES_A_SPAN : 1)};
        wend_table_add(&groups->by_order, hash, unit->group + 1);
    }
    count_member(group_of(groups, unit), unit, 1);
}

void wend_group_set_parking(wend_groups *groups, wend_unit *unit, wend_parking parking) {
    if (unit->parking == parking)
        return;
    count_member(group_of(groups, unit), unit, -1);
    unit->parking = (uint8_t)parking;
    count_member(group_of(groups, unit), unit, 1);
}

void wend_group_leave(wend_groups *groups, wend_unit *unit) {
    if (unit->group == NO_GROUP)
        return;
    wend_group *group = group_of(groups, unit);
    count_member(group, unit, -1);
    if (group->members == 0) {
        wend_table_remove(&groups->by_order,
                          hash_order(&group->order, group->field, group->terms.squad),
                          unit->group + 1);
        wend_pool_free(&groups->pool, unit->group);
    }
    unit->group = NO_GROUP;
}
