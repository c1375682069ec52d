// A tile crowd as a mode: which unit holds each place, taking up paths, and saving.
#include "crowd/crowd.h"
#include "crowd/save/save.h"

enum { DENSE_CELLS = 1 << 22 };

static uint32_t node_of(const wend_crowd *crowd, wend_coord coord) {
    return crowd->map->ops->node(crowd->map, coord);
}

/// Each unit is in each table once at most, and a claim may also be made on its behalf.
static bool reserve_for_units(wend_crowd *crowd) {
    wend_tiles *tiles = &crowd->tiles;
    wend_memory *memory = &crowd->memory;
    const uint32_t count = crowd->units.count;
    const bool dense = crowd->map->ops->has_move_tables && crowd->map->node_count <= DENSE_CELLS;
    return (dense ? RESERVE(memory, tiles->grid, tiles->grid_capacity, crowd->map->node_count)
                  : wend_table_reserve(&tiles->holders, memory, count - tiles->holders.count)) &&
           wend_table_reserve(&tiles->leavers, memory, count - tiles->leavers.count) &&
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
    const wend_coord coord = unit->kinematics.coord;
    if (options)
        *tile =
            (wend_tile_unit){.at = coord, .from = coord, .start = crowd->now, .finish = crowd->now};
    tile->since = crowd->now;
    wend_tiles_aim(crowd, unit, unit_is_travelling(unit) ? tile->at : unit->home);
    tile->node = node_of(crowd, tile->at);
    tile->from_node = node_of(crowd, tile->from);
    if (tiles_holder(crowd, tile->node) ||
        (options && !tiles->is_for_discs && table_first(&tiles->leavers, tile->node) &&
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
    return WEND_OK;
}

static void tiles_dismiss(wend_crowd *crowd, wend_unit *unit) {
    wend_tiles *tiles = &crowd->tiles;
    const uint32_t value = crowd_slot(crowd, unit) + 1;
    let_go(tiles, unit->tile.node, value - 1);
    wend_table_remove(&tiles->leavers, unit->tile.from_node, value);
}

static void tiles_release(wend_crowd *crowd) {
    wend_tiles *tiles = &crowd->tiles;
    wend_memory *memory = &crowd->memory;
    wend_table_release(&tiles->holders, memory);
    RELEASE(memory, tiles->grid, tiles->grid_capacity);
    wend_table_release(&tiles->leavers, memory);
    wend_table_release(&tiles->claims, memory);
    list_release(&tiles->movers, memory);
    RELEASE(memory, tiles->order.keys, tiles->order.capacity);
    RELEASE(memory, tiles->script, tiles->script_capacity);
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

void wend_tiles_relocate(wend_crowd *crowd, wend_unit *unit, const wend_choice *step) {
    wend_tiles *tiles = &crowd->tiles;
    wend_tile_unit *tile = &unit->tile;
    const uint32_t slot = crowd_slot(crowd, unit);
    wend_table_remove(&tiles->leavers, tile->from_node, slot + 1);
    wend_table_add(&tiles->leavers, tile->node, slot + 1);
    let_go(tiles, tile->node, slot);
    hold(tiles, step->node, slot);
    tile->from = tile->at;
    tile->from_node = tile->node;
    tile->at = step->coord;
    tile->node = step->node;
}

void wend_tiles_aim(wend_crowd *crowd, wend_unit *unit, wend_coord target) {
    wend_walk_begin_at(&unit->walk, &crowd->memory, unit->core.mover, unit->kinematics.position,
                       target, NULL, target);
    unit->tile.target = target;
    unit->tile.has_slot = false;
    wend_local_field_reset(unit);
}

double wend_tiles_left(const wend_crowd *crowd, const wend_unit *unit) {
    return (double)(int64_t)add_fixed_costs(unit->tile.ahead, unit->tile.field.beyond) /
           FIXED_COST_ONE * cell_width(crowd->map);
}

/// It plans its next step from the end of the one in hand, so a link holds nothing up.
static bool tiles_is_on_link(const wend_unit *unit) {
    (void)unit;
    return false;
}

static bool tiles_is_displaced(const wend_unit *unit) {
    return !tile_is_at_target(&unit->tile) || !IS_ZEROED(unit->kinematics.velocity);
}

static wend_coord tiles_start(const wend_unit *unit) {
    return unit->tile.at;
}

static void tiles_halt(wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    // A field that leads here already will serve when it is pushed away.
    const bool keeps_field = tile_is_at_target(tile) && !tile->has_slot &&
                             tile->field.lead.leg + 1 == unit->walk.kept.path.count;
    unit->home = tile->at;
    tile->ahead = 0;
    tile->paused = tile->warned ? tile->paused : 0;
    if (!keeps_field)
        wend_tiles_aim(crowd, unit, tile->at);
}

static void tiles_set_out(wend_crowd *crowd, wend_unit *unit, wend_id link) {
    wend_tile_unit *tile = &unit->tile;
    const wend_path *path = &unit->walk.kept.path;
    double cost = 0;
    int32_t steps = 1;
    (void)link;
    for (int32_t leg = 0; leg + 1 < path->count; leg++) {
        cost += path->steps[leg].cost;
        steps += max_int(wend_leg_cells(unit->core.mover, path, leg), 1);
    }
    // Of those that set out together, the one with furthest to go comes first.
    if (unit->route.is_fresh_order && tile_is_at_target(tile))
        tile->since = crowd->now - 0.001 * steps * unit_cell_time(unit);
    tile->target = walk_coord(&unit->walk, crowd->map, path->count - 1);
    tile->has_slot = false;
    wend_local_field_reset(unit);
    tile->ahead = fixed_cost_of(cost) - min_u64(tile->field.beyond, fixed_cost_of(cost));
}

static void tiles_notice(wend_crowd *crowd, wend_unit *unit, const wend_edit_zone *zone) {
    wend_tile_unit *tile = &unit->tile;
    const wend_coord_box here = coord_box_of(map_coord_to_log(crowd->map, tile->at));
    if (coord_box_is_empty(wend_edit_zone_within(zone, coord_box_union(tile->field.area, here))) &&
        !unit_is_escaping(unit))
        return;
    local_field_clear(&tile->field);
    tile->paused = tile->warned ? tile->paused : 0;
    wend_is_buried(&crowd->edits, unit->core.mover, tile->at, &unit->cover);
}

/// A chaser arrives as one of a pack, of which its quarry is the first.
static bool tiles_is_in_range(const wend_crowd *crowd, const wend_unit *unit,
                              const wend_unit *quarry, bool slack) {
    wend_choice steps[MAX_CHOICES];
    bool is_beside = false;
    for (uint32_t i = slack ? wend_tiles_steps(crowd, unit->core.mover, unit->tile.at,
                                               unit->tile.node, steps)
                            : 0;
         i-- > 0;)
        is_beside |=
            steps[i].node == quarry->tile.node && (!steps[i].link || crowd->map->ops->has_edges);
    return is_beside;
}

static wend_coord_box tiles_footprint(const wend_crowd *crowd, const wend_unit *unit) {
    (void)crowd;
    return coord_box_of(unit->tile.at);
}

static void tiles_code_pose(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    wend_code_own_coord(codec, crowd->map, &tile->at);
    wend_code_own_coord(codec, crowd->map, &tile->from);
    CODE_DOUBLES(codec, -FAR, FAR, &tile->start, &tile->finish);
    wend_code_bool(codec, &tile->wraps);
}

static void tiles_code_work(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    wend_tiles *tiles = &crowd->tiles;
    if (unit) {
        wend_tile_unit *tile = &unit->tile;
        wend_code_own_coord(codec, crowd->map, &tile->target);
        CODE_COSTS(codec, &tile->ahead);
        CODE_DOUBLES(codec, -FAR, FAR, &tile->since, &tile->paused, &tile->appointment,
                     &tile->jammed);
        CODE_BOOLS(codec, &tile->warned, &tile->has_slot);
        wend_local_field_code(codec, crowd, unit);
        return;
    }
    wend_code_u32(codec, &tiles->cursor);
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

const wend_crowd_ops wend_tiles_ops = {.has_bodies = true,
                                       .moving_eighths = 3,
                                       .admit = tiles_admit,
                                       .dismiss = tiles_dismiss,
                                       .is_on_link = tiles_is_on_link,
                                       .is_displaced = tiles_is_displaced,
                                       .start = tiles_start,
                                       .halt = tiles_halt,
                                       .set_out = tiles_set_out,
                                       .left = wend_tiles_left,
                                       .notice = tiles_notice,
                                       .is_in_range = tiles_is_in_range,
                                       .footprint = tiles_footprint,
                                       .move = wend_tiles_move,
                                       .code_pose = tiles_code_pose,
                                       .code_work = tiles_code_work,
                                       .release = tiles_release};
