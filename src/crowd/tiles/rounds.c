// Time in a tile crowd. It passes in rounds that are no longer than any step. In each, the units
// that have finished their steps decide together. One may enter a place as another leaves it, but
// neither starts nor finishes before that one does, so the two are never nearest to the same place.
#include "base/sort.h"
#include "crowd/crowd.h"

/// The share of a step by which times may be off through rounding.
#define STEP_HAIR 1e-6

/// A unit that has come no nearer for this many steps is worth a deeper search.
enum { STALL_STEPS = 2 };

/// A member of a formation that cannot get back to its slot for this many steps stays where it is.
enum { SLOT_RETURN_STEPS = 40 };

/// One level of priority counts as much as having been on the way for this many steps.
enum { PRIORITY_STEPS = 2048 };

/// A unit takes no step that is further from the way that it is driven than the angle with this
/// cosine.
#define LEAST_DRIVE_COSINE 0.45

/// Sorts by this, lowest first: the units that have been away from their targets for longest. It
/// must not change as they move, or two could take turns at undoing each other's steps.
static uint64_t rank_of(const wend_crowd *crowd, const wend_unit *unit) {
    const double steps =
        (unit->tile.since - crowd->now) * crowd->top_speed / cell_width(crowd->map) -
        PRIORITY_STEPS * unit->core.priority;
    return (uint64_t)fmin(fmax(steps * 4096 + 0.5 + INT32_MAX, 0), UINT32_MAX) << 32 | unit->slot;
}

static bool is_vacant(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord) {
    return wend_tiles_has_room(crowd, unit, unit->core.layer, unit->tile.extent, coord, FAR) &&
           !tiles_claim(&crowd->tiles, unit, crowd->map->ops->node(crowd->map, coord));
}

/// A unit that a wall has covered goes straight to the nearest place that is open and free.
static void step_out(wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    const wend_mover *mover = unit->core.mover;
    const wend_vec position =
        map_has_lattice(crowd->map) ? coord_position(mover, tile->at) : unit->kinematics.position;
    wend_coord exit;
    if (tile->paused > crowd->now)
        return;
    if (!wend_find_exit(
            &(wend_escape){mover, tile->at, position, unit->cover, is_vacant, crowd, unit},
            &exit)) {
        tile->paused = crowd->now + 16 * unit_cell_time(unit);
        return;
    }
    const wend_choice step = {.coord = exit, .node = crowd->map->ops->node(crowd->map, exit)};
    if (!wend_pibt_force(crowd, unit, &step))
        return;
    unit_report(crowd, unit, WEND_EVENT_ESCAPED);
    unit->cover = NOWHERE;
    unit->home = exit;
    wend_route_cancel(crowd, unit);
    wend_route_drop(unit);
    wend_tiles_aim(crowd, unit, exit);
    if (unit->activity == WEND_ACTIVITY_ARRIVED)
        wend_unit_return(crowd, unit);
    else
        wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
}

/// A unit that is driven takes the step that is nearest to its direction, or if that is taken the
/// next nearest.
static void step_as_driven(wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    wend_choice steps[MAX_CHOICES];
    uint32_t count =
        unit->drive.left > 0 ? wend_tiles_steps(crowd, unit, tile->at, tile->node, steps) : 0;
    for (;;) {
        double cosine = LEAST_DRIVE_COSINE;
        uint32_t best = count;
        for (uint32_t i = 0; i < count; i++)
            if ((!steps[i].link || crowd->map->ops->has_edges) &&
                wend_drive_allows(crowd, unit, tile->at, steps[i].coord, steps[i].wraps, &cosine))
                best = i;
        if (best == count)
            break;
        const wend_choice step = steps[best];
        steps[best] = steps[--count];
        if (!wend_pibt_try(crowd, unit, &step))
            continue;
        const wend_mover *mover = unit->core.mover;
        unit->drive.left -=
            ground_length(crowd->map, wend_way_round(crowd->map, coord_position(mover, tile->at),
                                                     coord_position(mover, step.coord)));
        unit->home = step.coord;
        wend_tiles_aim(crowd, unit, step.coord);
        return;
    }
    unit->drive.left = unit->is_knocked_back ? 0 : unit->drive.left;
    wend_pibt_stay(crowd, unit);
}

/// Tells the game of a link that a unit is about to take, and returns whether it has to wait for
/// that.
static bool waits_at_link(wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    if (!map_has_links(crowd->map) || tile->warned)
        return tile->warned && tile->paused > crowd->now;
    wend_choice choices[MAX_CHOICES];
    for (uint32_t i = wend_tiles_steps(crowd, unit, tile->at, tile->node, choices); i-- > 0;) {
        const wend_link *link =
            choices[i].link ? link_table_link(&crowd->map->link_table, choices[i].link - 1) : NULL;
        if (link && !link->is_edge &&
            local_field_cost(&tile->field, choices[i].node) + choices[i].fixed_cost <=
                tile->ahead + (2ULL << tile->field.shift)) {
            unit_report_link(
                crowd, unit,
                &(wend_step){.kind = link->kind,
                             .id = pool_id(&crowd->map->link_table.links, choices[i].link - 1)});
            tile->warned = true;
            tile->paused = crowd->tiles.update_end;
            return true;
        }
    }
    return false;
}

/// A unit that rests goes back to its home after a push, unless that is now another's. A member of
/// a pack looks for a new place in it, rather than push its way back in.
static void review_home(wend_crowd *crowd, wend_unit *unit) {
    const wend_choice home = {.coord = unit->tile.target,
                              .node = crowd->map->ops->node(crowd->map, unit->tile.target)};
    wend_unit *takers[MAX_COVER];
    bool is_taken = false;
    if (unit->activity == WEND_ACTIVITY_ARRIVED && unit->terms.formation.is_deployed &&
        unit_stalled_cells(crowd, unit) > SLOT_RETURN_STEPS) {
        wend_unit_arrive(crowd, unit, OUTSIDE_PACK);
        return;
    }
    for (uint32_t i = wend_tiles_in_way(crowd, unit, &home, takers); i-- > 0;)
        is_taken |= !unit_is_travelling(takers[i]) &&
                    (tile_is_at_target(&takers[i]->tile) || unit_is_pinned(takers[i]) ||
                     unit_is_outside_pack(unit));
    if (!is_taken && (unit->activity != WEND_ACTIVITY_ARRIVED || unit->pack.depth == 0))
        return;
    wend_route_halt(crowd, unit);
    if (unit->activity != WEND_ACTIVITY_ARRIVED || unit_is_outside_pack(unit))
        return;
    wend_unit_return(crowd, unit);
    if (unit->returns > MAX_RETURNS)
        wend_unit_arrive(crowd, unit, OUTSIDE_PACK);
}

/// It has been pushed over a ledge, or far from its path, or its way has closed.
static void ask_for_way(wend_crowd *crowd, wend_unit *unit) {
    if (unit->route.need != NEED_NOTHING)
        return;
    if (unit_is_travelling(unit)) {
        wend_route_halt(crowd, unit);
        wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
        return;
    }
    if (unit->activity == WEND_ACTIVITY_ARRIVED)
        wend_route_halt(crowd, unit);
    wend_unit_return(crowd, unit);
}

/// A unit that is at its target arrives, if that is the end of its order's path.
static void reach_target(wend_crowd *crowd, wend_unit *unit) {
    if (unit_path_ends_order(unit) &&
        (unit->order.type == ORDER_GO || unit->walk.kept.path.status == WEND_PARTIAL)) {
        wend_unit_arrive(crowd, unit, unit_path_end(unit, 0));
    } else if (unit->route.has_path && !unit->ordered) {
        wend_route_halt(crowd, unit);
        if (!unit_is_travelling(unit))
            return;
        wend_route_request(unit, ROUTE_FOR_ORDER, NEED_ROUTE);
        unit->activity = unit->route.is_fresh_order ? WEND_ACTIVITY_WAITING : unit->activity;
    }
}

/// Returns whether a ready unit has somewhere to go.
static bool get_ready(wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    if (!unit_is_travelling(unit) && !tile_is_at_target(tile))
        review_home(crowd, unit);
    const bool was_on_trip = unit_is_on_trip(unit);
    if (unit_is_travelling(unit))
        wend_slot_choose(crowd, unit);
    if (tile_is_at_target(tile)) {
        reach_target(crowd, unit);
        // The game has to find it at rest, when it hears of that.
        if (was_on_trip && unit->announced && !crowd->tiles.is_for_discs)
            wend_pibt_stay(crowd, unit);
        if (unit->activity == WEND_ACTIVITY_ARRIVED && unit->pack.partial &&
            crowd->tiles.rounds % 8 == 0)
            wend_slot_review(crowd, unit);
        // One that is pushed off again and again is no better off for passing through its target.
        const bool settled = crowd->now - tile->finish >= STALL_STEPS * unit_cell_time(unit);
        unit->least_time = settled || unit->least_left > 0 ? crowd->now : unit->least_time;
        unit->least_left = settled ? FAR : 0;
        tile->since = unit_is_travelling(unit) ? tile->since : crowd->now;
        tile->ahead = 0;
        return false;
    }
    const bool has_field = local_field_cost(&tile->field, tile->node) != NOT_IN_FIELD;
    if (!has_field && !tile->field.stale)
        ask_for_way(crowd, unit);
    if (!has_field && tile->field.stale) {
        unit->least_time = crowd->now;
        return false;
    }
    // It takes its turn all the same, so that only one that comes before it can push it away.
    if (has_field && waits_at_link(crowd, unit))
        return true;
    unit_note_progress(unit, wend_tiles_left(crowd, unit), crowd->now);
    if (has_field && tile->extent.x == 0 && unit_stalled_cells(crowd, unit) >= STALL_STEPS &&
        crowd->budget > 0 && crowd->now - tile->jammed >= STALL_STEPS * unit_cell_time(unit) &&
        crowd->tiles.script_count == 0) {
        tile->jammed = crowd->now;
        wend_jam_solve(crowd, unit);
    }
    return has_field && tile->paused <= crowd->now;
}

/// Renews the fields that are stale, in turn and within the budget. A field covers its unit for
/// some steps after it has become stale, so a unit seldom has to wait.
static void renew_fields(wend_crowd *crowd, bool is_last_round) {
    const uint32_t used = crowd->units.used;
    const uint32_t first = crowd->tiles.cursor % used;
    bool has_budget = true;
    for (uint32_t i = 0; i < used && (has_budget || is_last_round); i++) {
        const uint32_t slot = first + i - (first + i < used ? 0 : used);
        wend_unit *unit = crowd_unit(crowd, slot);
        if (!unit->tile.field.stale || tile_is_at_target(&unit->tile) || unit->suspended)
            continue;
        crowd->tiles.cursor = has_budget ? slot : crowd->tiles.cursor;
        has_budget = crowd->budget > 0;
        if (has_budget)
            wend_local_field_renew(crowd, unit);
        else if (is_last_round && unit->route.need == NEED_NOTHING)
            crowd->stats.waiting +=
                local_field_cost(&unit->tile.field, unit->tile.node) == NOT_IN_FIELD;
    }
}

static wend_unit *unit_in_order(const wend_crowd *crowd, uint32_t i) {
    const wend_ranked *order = &crowd->tiles.order;
    return crowd_unit(crowd, (uint32_t)order->keys[i < order->count ? i : order->count - 1]);
}

/// The same for the units after the `i`th in order of priority, which lie at random.
WEND_INLINE void prefetch_after(const wend_crowd *crowd, uint32_t i) {
    const wend_unit *soon = unit_in_order(crowd, i + 2);
    const wend_unit *later = unit_in_order(crowd, i + 4);
    local_field_prefetch(&soon->tile.field, soon->tile.node);
    WEND_PREFETCH(&later->core);
    WEND_PREFETCH(&later->least_time);
    for (size_t at = 0; at < sizeof later->tile; at += 64)
        WEND_PREFETCH((const char *)&later->tile + at);
}

static void decide_round(wend_crowd *crowd, double end) {
    wend_tiles *tiles = &crowd->tiles;
    tiles->order.count = tiles->movers.count = 0;
    FOR_EACH_UNIT (unit, crowd) {
        if (unit->suspended)
            wend_tiles_refit(crowd, unit);
        unit->tile.ready =
            !unit_is_held(unit) && max_double(unit->tile.finish, unit->tile.appointment) <
                                       end - STEP_HAIR * (end - crowd->now);
        unit->tile.decided = false;
    }
    for (wend_unit *unit = crowd->options.whole_steps || tiles->is_for_discs ? NULL
                                                                             : crowd_from(crowd, 0);
         unit; unit = crowd_from(crowd, unit->slot + 1))
        if (unit->tile.ready && unit_is_on_trip(unit))
            wend_lockstep_gather(crowd, unit);
    FOR_EACH_UNIT (unit, crowd) {
        const wend_tile_unit *soon =
            &crowd_unit(crowd, min_uint(unit->slot + 4, crowd->units.used - 1))->tile;
        local_field_prefetch(&soon->field, soon->node);
        if (!unit->tile.ready || unit->tile.decided)
            continue;
        if (unit_is_escaping(unit))
            step_out(crowd, unit);
        else if (unit->is_driven)
            step_as_driven(crowd, unit);
        else if (get_ready(crowd, unit))
            tiles->order.keys[tiles->order.count++] = rank_of(crowd, unit);
    }
    wend_jam_play(crowd);
    wend_sort(tiles->order.keys, tiles->order.count);
    for (uint32_t i = 0; i < tiles->order.count; i++) {
        wend_unit *unit = unit_in_order(crowd, i);
        prefetch_after(crowd, i);
        if (!unit->tile.decided)
            (unit->tile.paused > crowd->now ? wend_pibt_stay : wend_pibt_decide)(crowd, unit);
    }
    wend_table_clear(&tiles->claims);
}

static double duration_of(const wend_crowd *crowd, const wend_unit *unit, const wend_choice *step) {
    const wend_mover *mover = unit->core.mover;
    const double speed =
        unit->is_driven ? ground_length(crowd->map, unit->drive.velocity) : unit_pace(unit);
    const double straight = cell_width(crowd->map) / speed;
    if (crowd->options.whole_steps)
        return straight;
    if (step->link && !link_table_link(&crowd->map->link_table, step->link - 1)->is_edge)
        return fmax((double)(int64_t)step->fixed_cost / FIXED_COST_ONE, 0.125) * straight;
    const wend_vec to = coord_position(mover, step->coord);
    const double length = ground_length(
        crowd->map, wend_way_round(crowd->map, coord_position(mover, unit->tile.at), to));
    const double slowness =
        (1 / wend_speed_at(mover, unit->tile.at) + 1 / wend_speed_at(mover, step->coord)) / 2;
    return length > 0 ? length * (unit->is_knocked_back ? 1 : slowness) / speed : straight;
}

/// A unit with limits waits until it has turned far enough to finish that within half of its step.
/// From rest, the step takes as much longer as getting up to speed would make it.
static void slow_by_limits(const wend_crowd *crowd, wend_unit *unit, bool was_at_rest) {
    const wend_placement *placement = &crowd->map->placement;
    const wend_mover *mover = unit->core.mover;
    wend_tile_unit *tile = &unit->tile;
    const wend_vec2 way = vec2_direction(
        surface_from_world(placement, wend_way_round(crowd->map, coord_position(mover, tile->from),
                                                     coord_position(mover, tile->at))));
    const wend_vec2 heading =
        vec2_direction(surface_from_world(placement, unit->kinematics.heading));
    const double turning = unit->turn_rate > 0 && vec2_length(way) > 0 && !vec2_is_zero(heading)
                               ? vec2_angle(heading, way) / unit->turn_rate
                               : 0;
    const double delay = max_double(turning - (tile->finish - tile->start) / 2, 0);
    tile->start += delay;
    tile->finish += delay + (unit->acceleration > 0 && (was_at_rest || delay > 0)
                                 ? unit_pace(unit) / unit->acceleration / 2
                                 : 0);
}

/// Makes a unit's step start and finish no sooner than that of a unit that is leaving one of its
/// places, and take no less time for it. Returns whether that has changed it.
static bool wait_for_leavers(const wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    uint32_t nodes[MAX_COVER];
    bool changed = false;
    for (uint32_t i = wend_tiles_cover(crowd->map, tile->extent, tile->at, tile->node, nodes);
         i-- > 0;) {
        const wend_unit *ahead =
            wend_tiles_leaver(crowd, unit->core.layer, unit, nodes[i], tile->start);
        if (!ahead || (tile->start >= ahead->tile.start && tile->finish >= ahead->tile.finish))
            continue;
        const double delay = fmax(ahead->tile.start - tile->start, 0);
        tile->start = fmax(tile->start, ahead->tile.start);
        tile->finish = fmax(tile->finish + delay, ahead->tile.finish);
        changed = true;
    }
    return changed;
}

static void keep_distance(wend_crowd *crowd) {
    const wend_list *movers = &crowd->tiles.movers;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = movers->count; i-- > 0;)
            changed |= wait_for_leavers(crowd, crowd_unit(crowd, movers->items[i]));
    }
}

/// Notes what a unit will have left when it has finished the step that it has just begun.
static void look_at_field(wend_crowd *crowd, wend_unit *unit, const wend_choice *step) {
    wend_tile_unit *tile = &unit->tile;
    wend_local_field *field = &tile->field;
    const wend_fixed_cost cost = local_field_cost(field, tile->node);
    if (cost == NOT_IN_FIELD) {
        tile->ahead = add_fixed_costs(tile->ahead, min_u64(2 * step->fixed_cost, TOO_EXPENSIVE));
        field->stale = true;
        return;
    }
    tile->ahead = cost + (1ULL << field->shift) - 1;
    field->stale |= cost <= field->middle_cost && field->lead.leg + 1 < unit->walk.kept.path.count;
    unit_note_progress(unit, wend_tiles_left(crowd, unit), tile->finish);
}

static void begin_steps(wend_crowd *crowd) {
    wend_tiles *tiles = &crowd->tiles;
    const uint32_t decided = tiles->movers.count;
    tiles->movers.count = 0;
    for (uint32_t i = 0; i < decided; i++) {
        const uint32_t slot = tiles->movers.items[i];
        wend_unit *unit = crowd_unit(crowd, slot);
        wend_tile_unit *tile = &unit->tile;
        const wend_choice *step = &tile->next;
        if (step->node == tile->node)
            continue;
        const double duration = duration_of(crowd, unit, step);
        wend_tiles_relocate(crowd, unit, step);
        tile->wraps = step->wraps;
        tile->warned = false;
        const bool was_at_rest =
            tile->finish < crowd->now - duration / 4 || IS_ZEROED(unit->kinematics.velocity);
        tile->start = fmax(tile->finish, crowd->now);
        tile->finish = tile->start + duration;
        if (unit->has_limits && !unit->is_knocked_back && !crowd->options.whole_steps)
            slow_by_limits(crowd, unit, was_at_rest);
        look_at_field(crowd, unit, step);
        tiles->shortest = fmin(tiles->shortest, fmax(duration, unit_cell_time(unit) / 16));
        tiles->movers.items[tiles->movers.count++] = slot;
    }
    keep_distance(crowd);
}

/// Puts a unit where it is at the crowd's time.
static void show_unit(wend_crowd *crowd, wend_unit *unit, double seconds) {
    const wend_tile_unit *tile = &unit->tile;
    const wend_mover *mover = unit->core.mover;
    wend_kinematics *kinematics = &unit->kinematics;
    const double duration = tile->finish - tile->start;
    const bool there = crowd->now >= tile->finish - STEP_HAIR * duration;
    const bool rests = there && (coord_equals(tile->at, tile->target) ||
                                 crowd->now > tile->finish + STEP_HAIR * duration);
    if (!rests || !IS_ZEROED(kinematics->velocity) || !coord_equals(kinematics->coord, tile->at)) {
        const wend_vec to = coord_position(mover, tile->at);
        const wend_vec from = coord_position(mover, tile->from);
        const wend_vec way = !is_finite_vec(from) ? vec_minus(to, kinematics->position)
                             : tile->wraps        ? wend_way_round(crowd->map, from, to)
                                                  : vec_minus(to, from);
        const double left = there ? 0 : fmin((tile->finish - crowd->now) / duration, 1);
        kinematics->coord = left > 0.5 ? tile->from : tile->at;
        if (is_finite_vec(way)) {
            kinematics->position =
                wend_wrap_position(crowd->map, vec_minus(to, vec_scaled(way, left)));
            kinematics->velocity =
                rests || !(duration > 0) || (unit->has_limits && crowd->now < tile->start)
                    ? (wend_vec){0}
                    : vec_scaled(way, 1 / duration);
            if (!unit->is_knocked_back && !unit_is_facing(unit))
                unit_turn(crowd, unit,
                          wend_kinematics_steer(kinematics, crowd->map, way,
                                                unit_turn_in(unit, seconds)));
        }
    }
    if (there && tile_is_at_target(tile) && unit_is_travelling(unit) && !unit_is_escaping(unit) &&
        !unit->is_driven) {
        wend_slot_choose(crowd, unit);
        if (tile_is_at_target(tile))
            reach_target(crowd, unit);
    }
}

void wend_tiles_move(wend_crowd *crowd, double seconds) {
    wend_tiles *tiles = &crowd->tiles;
    const double began = crowd->now;
    const double end = began + seconds;
    tiles->update_end = end;
    if (crowd->units.count == 0)
        return;
    const double fastest = cell_width(crowd->map) / crowd->top_speed;
    tiles->shortest = tiles->shortest > 0 ? fmin(tiles->shortest, fastest) : fastest;
    while (crowd->now < end) {
        const double next = crowd->now + tiles->shortest;
        const double round_end =
            next > crowd->now && next < end - STEP_HAIR * tiles->shortest ? next : end;
        tiles->rounds++;
        renew_fields(crowd, round_end == end);
        decide_round(crowd, round_end);
        begin_steps(crowd);
        crowd->now = round_end;
    }
    FOR_EACH_UNIT (unit, crowd)
        show_unit(crowd, unit, seconds);
    crowd->now = began;
}
