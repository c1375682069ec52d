// Which unit holds each place, and which have yet to finish leaving it. A large unit holds every
// cell of its body.
#include "crowd/crowd.h"

enum { DENSE_CELLS = 1 << 22 };

uint32_t wend_tiles_cover(const wend_map *map, wend_coord extent, wend_coord coord, uint32_t node,
                          uint32_t nodes[MAX_COVER]) {
    const wend_coord_box box = {coord, coord_plus(coord, extent)};
    uint32_t count = 0;
    if (extent.x == 0) {
        nodes[0] = node;
        return 1;
    }
    FOR_EACH_COORD (cell, box) {
        const wend_coord wrapped = lattice_wrap(&map->lattice, cell);
        if (map_holds(map, wrapped))
            nodes[count++] = map->ops->node(map, wrapped);
    }
    return count;
}

bool wend_tiles_reserve(wend_crowd *crowd, uint32_t layer, wend_coord extent) {
    wend_tiles *tiles = &crowd->tiles;
    wend_memory *memory = &crowd->memory;
    const uint32_t count = crowd->units.count + 1;
    // Each cell of a unit is in each table once at most, and a claim may also be made on its
    // behalf.
    const uint32_t cells = tiles->leavers.count +
                           (uint32_t)coord_box_cells((wend_coord_box){{0}, extent}) +
                           tiles->large_units * MAX_COVER;
    const bool dense = crowd->map->ops->has_move_tables && crowd->map->node_count <= DENSE_CELLS;
    return (!dense || RESERVE(memory, tiles->grid, tiles->grid_capacity, crowd->map->node_count)) &&
           ((dense && layer == 0) ||
            wend_table_reserve(&tiles->holders, memory,
                               cells - min_uint(cells, tiles->holders.count))) &&
           wend_table_reserve(&tiles->leavers, memory, cells - tiles->leavers.count) &&
           wend_table_reserve(&tiles->claims, memory, 2 * cells + MAX_COVER) &&
           RESERVE(memory, tiles->order.keys, tiles->order.capacity, count) &&
           RESERVE(memory, tiles->movers.items, tiles->movers.capacity, count);
}

/// Enters a unit in the tables, or takes it out. Another may have taken one of its places already.
static void record_unit(wend_crowd *crowd, const wend_unit *unit, bool is_there) {
    wend_tiles *tiles = &crowd->tiles;
    const wend_tile_unit *tile = &unit->tile;
    const uint32_t number = unit->slot + 1;
    void (*const change)(wend_table *, uint32_t, uint32_t) =
        is_there ? wend_table_add : wend_table_remove;
    uint32_t nodes[MAX_COVER];
    for (uint32_t i = wend_tiles_cover(crowd->map, tile->extent, tile->at, tile->node, nodes);
         i-- > 0;) {
        if (!tiles->grid || unit->core.layer != 0)
            change(&tiles->holders, nodes[i], number);
        else if (is_there || tiles->grid[nodes[i]] == number)
            tiles->grid[nodes[i]] = is_there ? number : 0;
    }
    for (uint32_t i =
             wend_tiles_cover(crowd->map, tile->extent, tile->from, tile->from_node, nodes);
         i-- > 0;)
        change(&tiles->leavers, nodes[i], number);
}

void wend_tiles_occupy(wend_crowd *crowd, const wend_unit *unit) {
    crowd->tiles.large_units += unit->tile.extent.x > 0;
    record_unit(crowd, unit, true);
}

void wend_tiles_vacate(wend_crowd *crowd, wend_unit *unit) {
    crowd->tiles.large_units -= unit->tile.extent.x > 0;
    record_unit(crowd, unit, false);
}

void wend_tiles_relocate(wend_crowd *crowd, wend_unit *unit, const wend_choice *step) {
    wend_tile_unit *tile = &unit->tile;
    record_unit(crowd, unit, false);
    tile->from = tile->at;
    tile->from_node = tile->node;
    tile->at = step->coord;
    tile->node = step->node;
    record_unit(crowd, unit, true);
}

wend_unit *wend_tiles_leaver(const wend_crowd *crowd, uint32_t layer, const wend_unit *self,
                             uint32_t node, double time) {
    const wend_table *leavers = &crowd->tiles.leavers;
    wend_unit *last = NULL;
    for (const wend_pair *pair = table_first(leavers, node); pair;
         pair = table_next(leavers, pair)) {
        wend_unit *unit = crowd_unit(crowd, pair->value - 1);
        if (unit != self && unit->core.layer == layer && unit->tile.finish > time &&
            (!last || unit->tile.finish > last->tile.finish ||
             (unit->tile.finish == last->tile.finish && unit->tile.start > last->tile.start)))
            last = unit;
    }
    return last;
}

bool wend_tiles_has_room(const wend_crowd *crowd, const wend_unit *self, uint32_t layer,
                         wend_coord extent, wend_coord coord, double time) {
    uint32_t nodes[MAX_COVER];
    for (uint32_t i = wend_tiles_cover(crowd->map, extent, coord,
                                       crowd->map->ops->node(crowd->map, coord), nodes);
         i-- > 0;) {
        const uint32_t holder = tiles_holder_number(crowd, layer, nodes[i]);
        if ((holder && crowd_unit(crowd, holder - 1) != self) ||
            wend_tiles_leaver(crowd, layer, self, nodes[i], time))
            return false;
    }
    return true;
}

uint32_t wend_tiles_in_way(const wend_crowd *crowd, const wend_unit *unit, const wend_choice *step,
                           wend_unit *others[MAX_COVER]) {
    uint32_t nodes[MAX_COVER];
    uint32_t count = 0;
    for (uint32_t i =
             wend_tiles_cover(crowd->map, unit->tile.extent, step->coord, step->node, nodes);
         i-- > 0;) {
        wend_unit *holder = tiles_holder(crowd, unit, nodes[i]);
        if (holder && holder != unit && (count == 0 || others[count - 1] != holder))
            others[count++] = holder;
    }
    return count;
}

void wend_tiles_refit(wend_crowd *crowd, wend_unit *unit) {
    wend_tile_unit *tile = &unit->tile;
    const wend_coord extent = tile_extent(unit->core.mover);
    if (coord_equals(extent, tile->extent) || wend_crowd_objection(crowd, unit->core.mover))
        return;
    unit->suspended = !wend_tiles_has_room(crowd, unit, unit->core.layer, extent, tile->at, FAR) ||
                      !wend_tiles_reserve(crowd, unit->core.layer, extent);
    if (unit->suspended)
        return;
    wend_tiles_vacate(crowd, unit);
    tile->extent = extent;
    wend_tiles_occupy(crowd, unit);
    crowd->obstacles.changed |= unit->is_obstacle;
}

bool wend_tiles_meets(const wend_crowd *crowd, const wend_unit *unit, const wend_choice *step,
                      const wend_unit *other) {
    const wend_coord own = unit->tile.extent;
    const wend_coord theirs = other->tile.extent;
    if (own.x == 0 && theirs.x == 0)
        return step->node == other->tile.node;
    const wend_coord way =
        wend_lattice_offset(&crowd->map->lattice, step->coord, other->tile.at, true);
    return coord_boxes_meet((wend_coord_box){{0}, own},
                            (wend_coord_box){way, coord_plus(way, theirs)});
}

bool wend_tiles_will_hold(const wend_crowd *crowd, const wend_unit *unit, uint32_t node) {
    const wend_tile_unit *tile = &unit->tile;
    uint32_t nodes[MAX_COVER];
    for (uint32_t i =
             wend_tiles_cover(crowd->map, tile->extent, tile->next.coord, tile->next.node, nodes);
         i-- > 0;)
        if (nodes[i] == node)
            return true;
    return false;
}

double wend_tiles_overlap(const wend_crowd *crowd, const wend_unit *unit, wend_coord coord,
                          const wend_unit *pusher, bool flips) {
    const wend_lattice *lattice = &crowd->map->lattice;
    const wend_coord step =
        wend_lattice_offset(lattice, pusher->tile.at, pusher->tile.next.coord, true);
    const wend_vec2 lane =
        vec2_scaled((wend_vec2){step.x, step.y}, 1.0 / max_int(abs(step.x) + abs(step.y), 1));
    const double wider = 0.5 * (unit->tile.extent.x - pusher->tile.extent.x);
    double sides[2];
    for (int i = 0; i < 2; i++) {
        const wend_coord way =
            wend_lattice_offset(lattice, pusher->tile.at, i ? coord : unit->tile.at, true);
        sides[i] = vec2_cross(lane, (wend_vec2){way.x + wider, way.y + wider});
    }
    return max_double(0.5 * (unit->tile.extent.x + pusher->tile.extent.x) + 1 -
                          ((sides[0] < 0) != flips ? -sides[1] : sides[1]),
                      0);
}
