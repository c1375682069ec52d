// A tile crowd as a mode: admitting its units, taking up paths, and saving.
#include "crowd/crowd.h"
#include "crowd/save/save.h"

static uint32_t node_of(const wend_crowd *crowd, wend_coord coord) {
    return crowd->map->ops->node(crowd->map, coord);
}

static wend_status tiles_check(wend_crowd *crowd, const wend_unit *self, wend_coord coord,
                               const wend_unit_options *options) {
    const wend_coord extent = tile_extent(options->mover);
    if (!wend_tiles_reserve(crowd, options->layer, extent))
        return wend_fail(&crowd->error, WEND_ERROR_MEMORY, "no memory for a unit");
    if (wend_tiles_has_room(crowd, self, options->layer, extent, coord,
                            crowd->tiles.is_for_discs ? FAR : crowd->now))
        return WEND_OK;
    const wend_label label = wend_map_label(crowd->map, map_place(crowd->map, coord));
    return wend_fail(&crowd->error, WEND_ERROR_BLOCKED,
                     "a unit cannot stand at %s, where there is one already", label.text);
}

static wend_status tiles_admit(wend_crowd *crowd, wend_unit *unit,
                               const wend_unit_options *options) {
    wend_tile_unit *tile = &unit->tile;
    const wend_coord coord = unit->home;
    if (options)
        *tile = (wend_tile_unit){.at = coord,
                                 .extent = tile_extent(unit->core.mover),
                                 .field = tile->field,
                                 .from = coord,
                                 .start = crowd->now,
                                 .finish = crowd->now};
    else if (!wend_tiles_reserve(crowd, unit->core.layer, tile->extent))
        return WEND_ERROR_MEMORY;
    else if (!wend_tiles_has_room(crowd, NULL, unit->core.layer, tile->extent, tile->at, FAR))
        return WEND_ERROR_FORMAT;
    tile->since = crowd->now;
    wend_tiles_aim(crowd, unit, unit_is_travelling(unit) ? tile->at : unit->home);
    tile->node = node_of(crowd, tile->at);
    tile->from_node = node_of(crowd, tile->from);
    wend_tiles_occupy(crowd, unit);
    return WEND_OK;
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
    if (zone->is_total)
        wend_tiles_refit(crowd, unit);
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
    for (uint32_t i = slack ? wend_tiles_steps(crowd, unit, unit->tile.at, unit->tile.node, steps)
                            : 0;
         i-- > 0;)
        is_beside |= wend_tiles_meets(crowd, unit, &steps[i], quarry) &&
                     (!steps[i].link || crowd->map->ops->has_edges);
    return is_beside;
}

static wend_coord_box tiles_footprint(const wend_crowd *crowd, const wend_unit *unit) {
    (void)crowd;
    return (wend_coord_box){unit->tile.at, coord_plus(unit->tile.at, unit->tile.extent)};
}

static bool tiles_can_stop(const wend_crowd *crowd, const wend_unit *unit) {
    return unit->tile.finish <= crowd->now && coord_equals(unit->kinematics.coord, unit->tile.at);
}

static void tiles_code_pose(wend_codec *codec, wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    wend_code_own_coord(codec, crowd->map, &tile->at);
    wend_code_own_coord(codec, crowd->map, &tile->from);
    CODE_DOUBLES(codec, -FAR, FAR, &tile->start, &tile->finish);
    wend_code_bool(codec, &tile->wraps);
    wend_code_coord(codec, &tile->extent);
    codec_check(codec, tile->extent.x >= 0 && tile->extent.x < MAX_COVER &&
                           tile->extent.y == tile->extent.x && tile->extent.z >= 0 &&
                           tile->extent.z < MAX_COVER &&
                           coord_box_cells((wend_coord_box){{0}, tile->extent}) <= MAX_COVER &&
                           (map_has_cells(crowd->map) || tile->extent.x == 0));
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
                                       .check = tiles_check,
                                       .admit = tiles_admit,
                                       .dismiss = wend_tiles_vacate,
                                       .is_on_link = tiles_is_on_link,
                                       .is_displaced = tiles_is_displaced,
                                       .start = tiles_start,
                                       .halt = tiles_halt,
                                       .set_out = tiles_set_out,
                                       .left = wend_tiles_left,
                                       .notice = tiles_notice,
                                       .is_in_range = tiles_is_in_range,
                                       .can_stop = tiles_can_stop,
                                       .footprint = tiles_footprint,
                                       .move = wend_tiles_move,
                                       .code_pose = tiles_code_pose,
                                       .code_work = tiles_code_work,
                                       .release = tiles_release};
