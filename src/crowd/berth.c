// Where tile units come to rest. Each has a place of its own, so that a group settles round its
// goal.
#include "crowd/crowd.h"
#include "map/arcs.h"

static void move_berth(wend_crowd *crowd, wend_unit *unit, wend_coord berth) {
    const wend_map *map = crowd->map;
    const uint32_t value = crowd_slot(crowd, unit) + 1;
    wend_table_remove(&crowd->tiles.berths, map->ops->node(map, unit->tile.berth), value);
    wend_table_add(&crowd->tiles.berths, map->ops->node(map, berth), value);
    unit->tile.berth = berth;
}

/// A unit that is waiting for a path has its berth only for the time being.
static bool is_taken(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord) {
    const wend_table *berths = &crowd->tiles.berths;
    for (const wend_pair *pair = table_first(berths, crowd->map->ops->node(crowd->map, coord));
         pair; pair = table_next(berths, pair)) {
        const wend_unit *other = crowd_unit(crowd, pair->value - 1);
        if (other != unit && !other->wants_path)
            return true;
    }
    return false;
}

/// The fewest steps from `goal` to a place that is no one's berth.
static wend_coord free_berth_near(wend_crowd *crowd, const wend_unit *unit, wend_coord goal) {
    const wend_view *view = &unit->core.mover->view;
    wend_coord_set *nearby = &crowd->tiles.nearby;
    if (!view_cell_cost(view, goal) || !is_taken(crowd, unit, goal))
        return goal;
    wend_coord_set_cut(nearby, 0);
    bool room = wend_coord_set_add(nearby, &crowd->memory, goal) != NO_NODE;
    wend_arcs arcs;
    for (uint32_t i = 0; room && i < coord_set_count(nearby); i++) {
        if (!is_taken(crowd, unit, nearby->coords[i]))
            return nearby->coords[i];
        crowd->budget -= 2;
        wend_arcs_begin(&arcs, view, nearby->coords[i], WAY_IN);
        for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs))
            room &= wend_coord_set_add(nearby, &crowd->memory, arc->coord) != NO_NODE;
    }
    crowd->short_of_memory |= !room;
    return goal;
}

/// Its path becomes the one place.
static void rest_at(wend_crowd *crowd, wend_unit *unit, wend_coord coord, wend_fixed_cost ahead) {
    wend_walk_begin_at(&unit->walk, &crowd->memory, unit->core.mover, unit->stance.position, coord,
                       NULL, coord);
    move_berth(crowd, unit, coord);
    unit->tile.ahead = ahead;
    wend_guide_reset(unit);
}

bool wend_berth_halt(wend_crowd *crowd, wend_unit *unit) {
    unit->start = unit->tile.at;
    unit->tile.since = crowd->now;
    unit->tile.paused = 0;
    rest_at(crowd, unit, unit->tile.at, 0);
    return true;
}

wend_coord wend_berth_choose(wend_crowd *crowd, wend_unit *unit) {
    wend_berth_halt(crowd, unit);
    return free_berth_near(crowd, unit, unit->goal);
}

void wend_berth_take(wend_crowd *crowd, wend_unit *unit) {
    const wend_coord end = walk_coord(&unit->walk, crowd->map, unit->walk.kept.path.count - 1);
    move_berth(crowd, unit, end);
    // Of those that set out together, the one with furthest to go comes first.
    unit->tile.since =
        crowd->now - 0.001 * unit->walk.kept.path.count * cell_width(crowd->map) / unit->core.speed;
    wend_guide_reset(unit);
}

void wend_berth_trade(wend_crowd *crowd, wend_unit *unit, wend_unit *other) {
    const wend_coord near = other->tile.berth;
    const wend_tile_unit mine = unit->tile;
    const wend_walk walk = unit->walk;
    // The other takes over the way that is left, of which it has made the next step already.
    unit->walk = other->walk;
    unit->tile.guide = other->tile.guide;
    other->walk = walk;
    other->tile.guide = mine.guide;
    other->tile.ahead = mine.ahead;
    other->tile.beyond = mine.beyond;
    other->tile.since = mine.since;
    move_berth(crowd, other, mine.berth);
    rest_at(crowd, unit, near,
            mine.ahead - min_u64(guide_cost(&mine.guide, other->tile.node), mine.ahead));
    wend_guide_prepare(crowd, unit);
}

void wend_berth_give_way(wend_crowd *crowd, wend_unit *unit) {
    if (!is_taken(crowd, unit, unit->tile.berth))
        return;
    const wend_coord berth = free_berth_near(crowd, unit, unit->tile.at);
    const double cells = vec_length(wend_map_heading(crowd->map, unit->tile.at, berth, true));
    rest_at(crowd, unit, berth,
            fixed_cost_of(
                2 * cells * view_cell_cost(&unit->core.mover->view, berth) / CELL_COST_ONE + 1));
}
