// Where the members of a group come to rest among tiles. The first takes the goal. Each later one
// walks along the edge of the pack, to the free place that is the fewest steps from the goal. So
// the pack grows evenly on open ground and becomes a queue in a corridor, and no unit that has
// arrived has to move again.
#include "crowd/crowd.h"

enum { MAX_SLOT_NODES = 160 };

/// A unit gives up its place when it has come no nearer to it for this many steps.
#define SLOT_PATIENCE 6.0

/// A step of walking to a place counts for this much of a step between that place and the goal.
#define WALK_WEIGHT 0.2
#define OUT_OF_RANGE_DEPTH 4.0

/// Whether a unit stands at the end of another's path, and is to be left there.
static bool stands_on_goal(const wend_crowd *crowd, const wend_unit *unit, const wend_unit *other) {
    return wend_tiles_meets(
               crowd, unit,
               &(wend_choice){.coord = unit->route.end,
                              .node = crowd->map->ops->node(crowd->map, unit->route.end)},
               other) &&
           (unit_is_pinned(other) || (!unit_is_travelling(other) && unit_resists(other, unit)) ||
            (other->activity == WEND_ACTIVITY_ARRIVED && other->group != unit->group &&
             (unit->announced || !coord_equals(unit->route.end, unit->order.goal)) &&
             other->pack.hops == 0));
}

bool wend_slot_is_anchor(const wend_crowd *crowd, const wend_unit *unit, const wend_unit *other) {
    if (!unit_is_travelling(unit))
        return false;
    if (unit->order.quarry && unit->order.quarry == crowd_id(crowd, other))
        return true;
    return (is_packed_member(&crowd->groups, unit, other) && tile_is_at_target(&other->tile)) ||
           (unit_path_ends_order(unit) && stands_on_goal(crowd, unit, other));
}

static double step_length(const wend_unit *unit, wend_coord from, const wend_choice *step) {
    return step->runs && step->coord.x != from.x && step->coord.y != from.y &&
                   unit->core.mover->map->lattice.tiling == WEND_SQUARES
               ? SQRT2
               : 1;
}

static wend_pack_place place_beside(const wend_crowd *crowd, const wend_unit *unit,
                                    const wend_unit *other, double length) {
    if (unit_is_outside_pack(other) && other->group == unit->group)
        return OUTSIDE_PACK;
    if (is_packed_member(&crowd->groups, unit, other))
        return (wend_pack_place){other->pack.hops + 1, other->pack.depth + length, 0,
                                 other->pack.partial};
    return (wend_pack_place){0, length, 0, unit->order.quarry != crowd_id(crowd, other)};
}

/// Finds the place in the pack that a unit would have on a cell. Returns false if it would have
/// none.
static bool place_in_pack(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                          uint32_t node, wend_pack_place *place) {
    wend_choice steps[MAX_CHOICES];
    *place = (wend_pack_place){.depth = HUGE_VAL};
    const bool is_ranged = unit_is_ranged(unit);
    if (is_ranged ? wend_range_holds_at(crowd, unit, coord, coord_position(unit->core.mover, coord),
                                        false)
                  : unit->order.type == ORDER_GO && coord_equals(coord, unit->order.goal))
        place->depth = 0;
    for (uint32_t i = wend_tiles_steps(crowd, unit, coord, node, steps); i-- > 0;) {
        wend_unit *others[MAX_COVER];
        for (uint32_t k = steps[i].link && !crowd->map->ops->has_edges
                              ? 0
                              : wend_tiles_in_way(crowd, unit, &steps[i], others);
             k-- > 0;) {
            if (!wend_slot_is_anchor(crowd, unit, others[k]))
                continue;
            wend_pack_place beside =
                place_beside(crowd, unit, others[k], step_length(unit, coord, &steps[i]));
            // Any place in range is worth a long walk.
            beside.depth += is_ranged ? OUT_OF_RANGE_DEPTH : 0;
            beside.hops += is_ranged && beside.hops == 0;
            *place = beside.depth < place->depth ? beside : *place;
        }
    }
    return place->depth < HUGE_VAL;
}

static wend_fixed_cost slot_toll(const void *context, const wend_mover *mover, wend_coord coord,
                                 uint32_t node) {
    const wend_tile_asker *tolls = context;
    const wend_unit *holder = tiles_holder(tolls->crowd, tolls->unit, node);
    (void)mover;
    (void)coord;
    return holder && (unit_is_pinned(holder) ||
                      wend_slot_is_anchor(tolls->crowd, tolls->unit, holder))
               ? TOLL_BARRED
               : 0;
}

/// Returns the best place near a unit. `least` is the depth that it would have where it stands.
static wend_coord best_slot(wend_crowd *crowd, const wend_unit *unit, double least) {
    wend_local_search *search = &crowd->nearby;
    const wend_mover *mover = unit->core.mover;
    const wend_tile_asker tolls = {crowd, unit};
    const wend_local_spec spec = {
        .mover = mover, .way = WAY_OUT, .skips_links = true, .toll = slot_toll, .context = &tolls};
    const double step = (double)view_cell_cost(&mover->view, unit->tile.at) * LENGTH_ONE;
    wend_coord best = unit->tile.at;
    wend_local_search_begin(search, &crowd->memory, &spec, best);
    for (uint32_t index; search->expanded < MAX_SLOT_NODES &&
                         (index = wend_local_search_close(search, UINT64_MAX)) != NO_NODE;) {
        const wend_local_node node = search->nodes[index];
        const double walk = WALK_WEIGHT * (double)node.g / step;
        const wend_unit *holder = tiles_holder(crowd, unit, node.node);
        wend_pack_place place;
        if (walk >= least)
            break;
        // A place that another stands on will be that one's, unless it is only passing.
        if (place_in_pack(crowd, unit, node.coord, node.node, &place) &&
            place.depth + walk < least &&
            (!holder ||
             (holder->group != unit->group && (unit_is_travelling(holder) || place.depth == 0)))) {
            least = place.depth + walk;
            best = node.coord;
        }
        // It keeps to the edge of the pack.
        if (place.depth < HUGE_VAL || node.g <= (wend_fixed_cost)(2 * step) ||
            place_in_pack(crowd, unit, search->nodes[node.parent].coord,
                          search->nodes[node.parent].node, &place))
            wend_local_search_expand(search, &crowd->memory, index);
    }
    crowd_spend(crowd, 4 + 2 * search->expanded);
    crowd->short_of_memory |= search->failed;
    return best;
}

void wend_slot_review(wend_crowd *crowd, wend_unit *unit) {
    wend_pack_place place;
    if (unit_is_ranged(unit) && crowd->budget > 0) {
        unit->activity = WEND_ACTIVITY_WALKING;
        const bool has_room =
            !coord_equals(best_slot(crowd, unit, OUT_OF_RANGE_DEPTH), unit->tile.at);
        unit->activity = WEND_ACTIVITY_ARRIVED;
        if (has_room) {
            wend_unit_set_activity(crowd, unit, WEND_ACTIVITY_WALKING);
            wend_unit_start_trip(crowd, unit);
        }
    }
    if (!unit_is_outside_pack(unit))
        return;
    unit->activity = WEND_ACTIVITY_WALKING;
    const bool is_in_pack = place_in_pack(crowd, unit, unit->tile.at, unit->tile.node, &place);
    unit->activity = WEND_ACTIVITY_ARRIVED;
    wend_group_leave(&crowd->groups, unit);
    unit->pack = is_in_pack ? place : unit->pack;
    wend_group_join(&crowd->groups, unit);
}

void wend_slot_choose(wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    const wend_unit *taker =
        tiles_holder(crowd, unit, crowd->map->ops->node(crowd->map, tile->target));
    const bool is_taken = taker && taker != unit &&
                          (wend_slot_is_anchor(crowd, unit, taker) ||
                           (tile->has_slot && !coord_equals(tile->target, unit->order.goal) &&
                            !unit_is_travelling(taker)));
    const double stalled = unit_stalled_cells(crowd, unit);
    wend_pack_place place;
    if (unit->ordered || (tile->has_slot && !is_taken && stalled < 2 && !tile_is_at_target(tile)) ||
        unit_is_in_squad(unit) ||
        (!is_taken && !tile->has_slot && unit->order.type == ORDER_GO && !unit_is_ranged(unit) &&
         crowd->tiles.large_units == 0 && group_of(&crowd->groups, unit)->arrived == 0))
        return;
    if (!place_in_pack(crowd, unit, tile->at, tile->node, &place)) {
        // The pack has changed since it chose its place.
        if (tile->has_slot && (is_taken || stalled >= SLOT_PATIENCE || tile_is_at_target(tile))) {
            wend_route_halt(crowd, unit);
            wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
        }
        return;
    }
    const bool is_settled =
        (tile->has_slot && (tile_is_at_target(tile) || stalled >= SLOT_PATIENCE)) ||
        place.hops == 0 || tile->extent.x > 0 || (unit->returns > 1 && place.hops < UINT32_MAX);
    if (!is_settled && crowd->budget <= 0)
        return;
    const wend_coord slot = is_settled ? tile->at : best_slot(crowd, unit, place.depth);
    if (coord_equals(slot, tile->at)) {
        wend_unit_arrive(crowd, unit, place);
        return;
    }
    wend_route_cancel(crowd, unit);
    if (tile->has_slot && coord_equals(slot, tile->target)) {
        local_field_clear(&tile->field);
    } else {
        wend_route_drop(unit);
        wend_tiles_aim(crowd, unit, slot);
        unit->least_left = FAR;
    }
    tile->has_slot = true;
    unit->activity =
        unit->activity == WEND_ACTIVITY_WAITING ? WEND_ACTIVITY_WALKING : unit->activity;
    wend_local_field_renew(crowd, unit);
}
