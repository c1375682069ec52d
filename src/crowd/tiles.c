// Time in a tile crowd. It passes in rounds that are no longer than any step. In each, the units
// that have finished their steps decide together. One may enter a place as another leaves it, but
// neither starts nor finishes before that one does, so the two are never nearest to the same place.
#include "base/sort.h"
#include "crowd/crowd.h"
#include "map/arcs.h"

/// The share of a step by which times may be off through rounding.
#define STEP_HAIR 1e-6

/// A unit that has come no nearer for this many steps is worth a deeper search.
enum { STALL_STEPS = 2 };

enum { DENSE_CELLS = 1 << 22 };

static uint32_t node_of(const wend_crowd *crowd, wend_coord coord) {
    return crowd->map->ops->node(crowd->map, coord);
}

static double step_time(const wend_crowd *crowd, const wend_unit *unit) {
    return cell_width(crowd->map) / unit->core.speed;
}

/// Each unit is in each table once at most, and a claim may also be made on its behalf.
static bool reserve_for_units(wend_crowd *crowd) {
    wend_tiles *tiles = &crowd->tiles;
    wend_memory *memory = &crowd->memory;
    const uint32_t count = crowd->units.count;
    const bool dense = map_is(crowd->map, WEND_MAP_GRID) && crowd->map->node_count <= DENSE_CELLS;
    return (dense ? RESERVE(memory, tiles->grid, tiles->grid_capacity, crowd->map->node_count)
                  : wend_table_reserve(&tiles->holders, memory, count - tiles->holders.count)) &&
           wend_table_reserve(&tiles->leavers, memory, count - tiles->leavers.count) &&
           wend_table_reserve(&tiles->berths, memory, count - tiles->berths.count) &&
           wend_table_reserve(&tiles->claims, memory, 2 * count) &&
           RESERVE(memory, tiles->order.keys, tiles->order.capacity, count) &&
           RESERVE(memory, tiles->movers.items, tiles->movers.capacity, count);
}

static void hold(wend_tiles *tiles, uint32_t node, uint32_t slot) {
    if (tiles->grid)
        tiles->grid[node] = slot + 1;
    else
        wend_table_add(&tiles->holders, node, slot + 1);
}

/// Another may have taken the place already.
static void let_go(wend_tiles *tiles, uint32_t node, uint32_t slot) {
    if (!tiles->grid)
        wend_table_remove(&tiles->holders, node, slot + 1);
    else if (tiles->grid[node] == slot + 1)
        tiles->grid[node] = 0;
}

static wend_status tiles_admit(wend_crowd *crowd, wend_unit *unit,
                               const wend_unit_options *options) {
    wend_tiles *tiles = &crowd->tiles;
    wend_tile_unit *tile = &unit->tile;
    const wend_coord coord = unit->stance.coord;
    if (options)
        *tile = (wend_tile_unit){.at = coord,
                                 .from = coord,
                                 .berth = coord,
                                 .start = crowd->now,
                                 .finish = crowd->now,
                                 .since = crowd->now};
    tile->node = node_of(crowd, tile->at);
    tile->from_node = node_of(crowd, tile->from);
    if (holder_of(crowd, tile->node) || (options && table_first(&tiles->leavers, tile->node) &&
                                         wend_tiles_leaver(crowd, tile->node, crowd->now))) {
        const wend_label label = wend_map_label(crowd->map, map_place(crowd->map, coord));
        return wend_fail(&crowd->error, WEND_ERROR_BLOCKED,
                         "a unit cannot start at %s, where there is one already", label.text);
    }
    if (!reserve_for_units(crowd))
        return WEND_ERROR_MEMORY;
    const uint32_t value = crowd_slot(crowd, unit) + 1;
    hold(tiles, tile->node, value - 1);
    wend_table_add(&tiles->leavers, tile->from_node, value);
    wend_table_add(&tiles->berths, node_of(crowd, tile->berth), value);
    return WEND_OK;
}

static void tiles_dismiss(wend_crowd *crowd, wend_unit *unit) {
    wend_tiles *tiles = &crowd->tiles;
    const uint32_t value = crowd_slot(crowd, unit) + 1;
    let_go(tiles, unit->tile.node, value - 1);
    wend_table_remove(&tiles->leavers, unit->tile.from_node, value);
    wend_table_remove(&tiles->berths, node_of(crowd, unit->tile.berth), value);
    wend_chart_release(&unit->tile.guide.chart, &crowd->memory);
}

static void tiles_release(wend_crowd *crowd) {
    wend_tiles *tiles = &crowd->tiles;
    wend_memory *memory = &crowd->memory;
    for (uint32_t slot = 0; slot < crowd->units.used; slot++)
        wend_chart_release(&crowd_unit(crowd, slot)->tile.guide.chart, memory);
    wend_table_release(&tiles->holders, memory);
    RELEASE(memory, tiles->grid, tiles->grid_capacity);
    wend_table_release(&tiles->leavers, memory);
    wend_table_release(&tiles->claims, memory);
    wend_table_release(&tiles->berths, memory);
    wend_coord_set_release(&tiles->nearby, memory);
    list_release(&tiles->movers, memory);
    RELEASE(memory, tiles->order.keys, tiles->order.capacity);
    RELEASE(memory, tiles->script, tiles->script_capacity);
    wend_kernel_destroy(tiles->surveyor);
    wend_jam_release(crowd);
}

wend_unit *wend_tiles_leaver(const wend_crowd *crowd, uint32_t node, double time) {
    const wend_table *leavers = &crowd->tiles.leavers;
    wend_unit *last = NULL;
    for (const wend_pair *pair = table_first(leavers, node); pair;
         pair = table_next(leavers, pair)) {
        wend_unit *unit = crowd_unit(crowd, pair->value - 1);
        if (unit->tile.finish > time &&
            (!last || unit->tile.finish > last->tile.finish ||
             (unit->tile.finish == last->tile.finish && unit->tile.start > last->tile.start)))
            last = unit;
    }
    return last;
}

static bool tiles_notice(wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    tile->guide.filled = false;
    tile->paused = 0;
    if (!view_cell_cost(&unit->core.mover->view, tile->berth))
        return true;
    return unit_is_under_way(unit) && !unit->wants_path &&
           wend_crowd_path_is_invalid(crowd, unit, wend_guide_abreast(unit));
}

/// Sorts by this, lowest first: the units that have been away from their berths for longest. It
/// must not change as they move, or two could take turns at undoing each other's steps.
static uint64_t rank_of(const wend_crowd *crowd, const wend_unit *unit) {
    const double steps =
        (unit->tile.since - crowd->now) * crowd->top_speed / cell_width(crowd->map);
    return (uint64_t)fmin(fmax(steps * 4096 + 0.5 + INT32_MAX, 0), UINT32_MAX) << 32 |
           crowd_slot(crowd, unit);
}

typedef struct refuge {
    const wend_crowd *crowd;
    wend_coord coord;
    bool found;
} refuge;

static void keep_refuge(wend_nearest *nearest, wend_coord coord, double square) {
    refuge *best = nearest->context;
    const wend_tiles *tiles = &best->crowd->tiles;
    if ((best->found && square >= nearest->bound && !coord_precedes(coord, best->coord)) ||
        !view_cell_cost(&nearest->mover->view, coord))
        return;
    const uint32_t node = node_of(best->crowd, coord);
    if (holder_of(best->crowd, node) || table_first(&tiles->claims, node))
        return;
    *best = (refuge){best->crowd, coord, true};
    nearest->bound = square;
}

/// A unit that a wall has covered goes straight to the nearest place that is open and free.
static void step_out(wend_crowd *crowd, wend_unit *unit) {
    const wend_map *map = crowd->map;
    refuge best = {.crowd = crowd};
    wend_nearest nearest = {unit->core.mover,
                            map_has_cells(map) ? lattice_middle(&map->lattice, unit->tile.at)
                                               : unit->stance.position,
                            map->placement.cell,
                            HUGE_VAL,
                            keep_refuge,
                            wend_nearest_may_stand,
                            &best};
    map->ops->nearest(map, &nearest);
    if (!best.found ||
        !wend_pibt_force(crowd, unit,
                         &(wend_choice){.coord = best.coord, .node = node_of(crowd, best.coord)}))
        return;
    unit_report(crowd, unit, WEND_EVENT_ESCAPED);
    unit->ordered = true;
    unit->wants_path = false;
    crowd->planner.active &= crowd->planner.cursor != crowd_slot(crowd, unit);
    crowd->fixtures_moved |= unit->immovable;
}

/// Tells the game of a link that a unit is about to take, and returns whether it has to wait for
/// that.
static bool waits_at_link(wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    if (!map_has_links(crowd->map) || tile->warned)
        return tile->warned && tile->paused > crowd->now;
    wend_choice choices[MAX_CHOICES];
    for (uint32_t i = wend_tiles_steps(crowd, unit->core.mover, tile->at, tile->node, choices);
         i-- > 0;) {
        const wend_link *link =
            choices[i].link ? link_table_link(&crowd->map->link_table, choices[i].link - 1) : NULL;
        if (link && !link->is_edge &&
            guide_cost(&tile->guide, choices[i].node) + choices[i].fixed_cost <=
                tile->ahead + (2ULL << tile->guide.shift)) {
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

/// Returns whether a ready unit has somewhere to go.
static bool get_ready(wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    if (unit->activity != WEND_ACTIVITY_ARRIVED && !unit_is_under_way(unit) && !unit->wants_path &&
        !unit->immovable)
        wend_berth_give_way(crowd, unit);
    if (coord_equals(tile->at, tile->berth)) {
        // One that is pushed off again and again is no better off for passing through its berth.
        const bool settled = crowd->now - tile->finish >= STALL_STEPS * step_time(crowd, unit);
        unit->least_time = settled || unit->least_left > 0 ? crowd->now : unit->least_time;
        unit->least_left = settled ? FAR : 0;
        tile->since = crowd->now;
        tile->ahead = 0;
        return false;
    }
    const bool guided = wend_guide_prepare(crowd, unit);
    const double left = (double)(int64_t)add_fixed_costs(tile->ahead, tile->beyond) /
                        FIXED_COST_ONE * cell_width(crowd->map);
    if (guided && waits_at_link(crowd, unit)) {
        unit->least_time = crowd->now;
        return false;
    }
    const double stalled = wend_crowd_track(crowd, unit, left);
    if (guided && stalled >= STALL_STEPS * step_time(crowd, unit) &&
        crowd->tiles.script_count == 0 && crowd->budget > 0 &&
        crowd->now - tile->jammed >= STALL_STEPS * step_time(crowd, unit)) {
        tile->jammed = crowd->now;
        wend_jam_solve(crowd, unit);
    }
    return guided && tile->paused <= crowd->now;
}

/// A large crowd outgrows the cache. This asks it for what get_ready() is about to read.
WEND_INLINE void prefetch_guide(const wend_crowd *crowd, uint32_t slot) {
    if (!pool_holds(&crowd->units, slot))
        return;
    const wend_unit *unit = crowd_unit(crowd, slot);
    const int32_t lead = unit->tile.guide.lead;
    chart_prefetch(&unit->tile.guide.chart, unit->tile.node);
    for (int32_t back = 1; back <= 4 && back <= lead; back += 3)
        WEND_PREFETCH(&unit->walk.kept.steps[lead - back].cost);
}

static wend_unit *unit_in_order(const wend_crowd *crowd, uint32_t i) {
    const wend_ranked *order = &crowd->tiles.order;
    return crowd_unit(crowd, (uint32_t)order->keys[i < order->count ? i : order->count - 1]);
}

/// The same for the units after the `i`th in order of priority, which lie at random.
WEND_INLINE void prefetch_after(const wend_crowd *crowd, uint32_t i) {
    const wend_unit *soon = unit_in_order(crowd, i + 2);
    const wend_unit *later = unit_in_order(crowd, i + 4);
    chart_prefetch(&soon->tile.guide.chart, soon->tile.node);
    WEND_PREFETCH(&later->core);
    WEND_PREFETCH(&later->least_time);
    for (size_t at = 0; at < sizeof later->tile; at += 64)
        WEND_PREFETCH((const char *)&later->tile + at);
}

static void decide_round(wend_crowd *crowd, double end) {
    wend_tiles *tiles = &crowd->tiles;
    tiles->order.count = tiles->movers.count = 0;
    FOR_EACH_UNIT (unit, crowd) {
        unit->tile.ready = !unit->held && unit->tile.finish < end - STEP_HAIR * (end - crowd->now);
        unit->tile.decided = false;
    }
    FOR_EACH_UNIT (unit, crowd) {
        prefetch_guide(crowd, crowd_slot(crowd, unit) + 4);
        if (!unit->tile.ready || unit->tile.decided)
            continue;
        if (!view_cell_cost(&unit->core.mover->view, unit->tile.at))
            step_out(crowd, unit);
        else if (get_ready(crowd, unit))
            tiles->order.keys[tiles->order.count++] = rank_of(crowd, unit);
    }
    wend_jam_play(crowd);
    wend_sort(tiles->order.keys, tiles->order.count);
    for (uint32_t i = 0; i < tiles->order.count; i++) {
        wend_unit *unit = unit_in_order(crowd, i);
        prefetch_after(crowd, i);
        if (!unit->tile.decided)
            wend_pibt_decide(crowd, unit);
    }
    wend_table_clear(&tiles->claims);
}

static double duration_of(const wend_crowd *crowd, const wend_unit *unit, const wend_choice *step) {
    const wend_mover *mover = unit->core.mover;
    const double straight = step_time(crowd, unit);
    if (crowd->options.whole_steps)
        return straight;
    if (step->link && !link_table_link(&crowd->map->link_table, step->link - 1)->is_edge)
        return fmax((double)(int64_t)step->fixed_cost / FIXED_COST_ONE, 0.125) * straight;
    const wend_vec to = coord_position(mover, step->coord);
    const double length = ground_length(
        crowd->map, wend_way_round(crowd->map, coord_position(mover, unit->tile.at), to));
    const double slowness =
        (1 / wend_speed_at(mover, unit->tile.at) + 1 / wend_speed_at(mover, step->coord)) / 2;
    return length > 0 ? length * slowness / unit->core.speed : straight;
}

/// Makes each step start and finish no sooner than that of the unit that is leaving its place, and
/// take no less time for it.
static void keep_distance(wend_crowd *crowd) {
    const wend_list *movers = &crowd->tiles.movers;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = movers->count; i-- > 0;) {
            wend_tile_unit *tile = &crowd_unit(crowd, movers->items[i])->tile;
            const wend_unit *ahead = wend_tiles_leaver(crowd, tile->node, tile->start);
            if (!ahead || (tile->start >= ahead->tile.start && tile->finish >= ahead->tile.finish))
                continue;
            const double delay = fmax(ahead->tile.start - tile->start, 0);
            tile->start = fmax(tile->start, ahead->tile.start);
            tile->finish = fmax(tile->finish + delay, ahead->tile.finish);
            changed = true;
        }
    }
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
        wend_table_remove(&tiles->leavers, tile->from_node, slot + 1);
        wend_table_add(&tiles->leavers, tile->node, slot + 1);
        let_go(tiles, tile->node, slot);
        hold(tiles, step->node, slot);
        tile->from = tile->at;
        tile->from_node = tile->node;
        tile->at = step->coord;
        tile->node = step->node;
        tile->wraps = step->wraps;
        tile->warned = false;
        // Going back may cost more than coming did, but not by more than the two places differ.
        const double dearer = fmax((double)view_cell_cost(&unit->core.mover->view, tile->from) /
                                       unit->core.mover->cheapest,
                                   1);
        tile->ahead = add_fixed_costs(tile->ahead, fixed_cost_of((double)(int64_t)step->fixed_cost /
                                                                 FIXED_COST_ONE * dearer));
        tile->start = fmax(tile->finish, crowd->now);
        tile->finish = tile->start + duration;
        tiles->shortest = fmin(tiles->shortest, fmax(duration, step_time(crowd, unit) / 16));
        tiles->movers.items[tiles->movers.count++] = slot;
    }
    keep_distance(crowd);
}

/// Puts a unit where it is at the crowd's time.
static void show_unit(wend_crowd *crowd, wend_unit *unit) {
    const wend_tile_unit *tile = &unit->tile;
    const wend_mover *mover = unit->core.mover;
    wend_stance *stance = &unit->stance;
    const double duration = tile->finish - tile->start;
    const bool there = crowd->now >= tile->finish - STEP_HAIR * duration;
    const bool rests = there && (coord_equals(tile->at, tile->berth) ||
                                 crowd->now > tile->finish + STEP_HAIR * duration);
    if (!rests || !IS_ZEROED(stance->velocity) || !coord_equals(stance->coord, tile->at)) {
        const wend_vec to = coord_position(mover, tile->at);
        const wend_vec from = coord_position(mover, tile->from);
        const wend_vec way = !is_finite_vec(from) ? vec_minus(to, stance->position)
                             : tile->wraps        ? wend_way_round(crowd->map, from, to)
                                                  : vec_minus(to, from);
        const double left = there ? 0 : fmin((tile->finish - crowd->now) / duration, 1);
        unit_enter(crowd, unit, left > 0.5 ? tile->from : tile->at);
        if (is_finite_vec(way)) {
            stance->position = wend_wrap_position(crowd->map, vec_minus(to, vec_scaled(way, left)));
            stance->velocity =
                rests || !(duration > 0) ? (wend_vec){0} : vec_scaled(way, 1 / duration);
            unit_turn(crowd, unit, way);
        }
    }
    if (there && coord_equals(tile->at, tile->berth) && unit_is_under_way(unit) &&
        !unit->wants_path && !unit->ordered)
        unit_arrive(crowd, unit);
}

static void tiles_move(wend_crowd *crowd, double seconds) {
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
        decide_round(crowd, round_end);
        begin_steps(crowd);
        crowd->now = round_end;
    }
    FOR_EACH_UNIT (unit, crowd)
        show_unit(crowd, unit);
    crowd->now = began;
}

static void code_tile_unit(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    wend_coord *coords[] = {&tile->at, &tile->from, &tile->berth, &tile->guide.origin};
    double *times[] = {&tile->start, &tile->finish, &tile->since, &tile->paused, &tile->jammed};
    wend_fixed_cost *fixed_cost[] = {&tile->ahead, &tile->beyond, &tile->guide.bound};
    for (size_t i = 0; i < sizeof coords / sizeof(wend_coord *); i++)
        wend_code_own_coord(codec, crowd->map, coords[i]);
    for (size_t i = 0; i < sizeof times / sizeof *times; i++)
        wend_code_double(codec, times[i], -FAR, FAR);
    for (size_t i = 0; i < sizeof fixed_cost / sizeof *fixed_cost; i++) {
        wend_code_u64(codec, fixed_cost[i]);
        codec_check(codec, *fixed_cost[i] <= TOO_EXPENSIVE);
    }
    wend_code_bool(codec, &tile->wraps);
    wend_code_bool(codec, &tile->warned);
    wend_code_bool(codec, &tile->guide.filled);
    wend_code_i32(codec, &tile->guide.lead);
    codec_check(codec, tile->guide.lead >= 0 && tile->guide.lead < unit->walk.kept.path.count &&
                           unit->errand != ERRAND_FLOW);
}

static void tiles_code(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    wend_tiles *tiles = &crowd->tiles;
    if (unit) {
        code_tile_unit(codec, crowd, unit);
        return;
    }
    wend_code_u32(codec, &tiles->rounds);
    wend_code_double(codec, &tiles->shortest, 0, FAR);
    codec_check(codec, tiles->shortest == 0 ||
                           tiles->shortest * crowd->top_speed * 17 >= cell_width(crowd->map));
    wend_code_count(codec, &tiles->script_count, 20);
    if (codec->in && !codec_need(codec,
                                 RESERVE(&crowd->memory, tiles->script, tiles->script_capacity,
                                         tiles->script_count),
                                 WEND_ERROR_MEMORY))
        return;
    for (uint32_t i = 0; i < tiles->script_count; i++) {
        wend_code_u64(codec, &tiles->script[i].unit);
        wend_code_coord(codec, &tiles->script[i].to);
    }
}

const wend_gait wend_tiles_gait = {tiles_admit,       tiles_dismiss,   wend_berth_halt,
                                   wend_berth_choose, wend_berth_take, tiles_notice,
                                   tiles_move,        tiles_code,      tiles_release};
