// Thin walls and ledges between the cells of a grid.
#include "map/mover.h"

/// A side: the two cells that share it, and the bit of each that stands for leaving across it.
typedef struct shared_side {
    wend_coord coords[2];
    uint32_t cells[2];
    uint8_t bits[2];
} shared_side;

static wend_status find_side(const wend_map *map, wend_place place, wend_direction direction,
                             shared_side *side) {
    const wend_lattice *lattice = &map->lattice;
    if (!map_is(map, WEND_MAP_GRID))
        return WEND_ERROR_UNSUPPORTED;
    if (direction >= 8 || !lattice_has_side(lattice, direction))
        return WEND_ERROR_ARGUMENT;
    if (!map_locate(map, place, &side->coords[0]))
        return WEND_ERROR_OFF_MAP;
    wend_coord next = wend_lattice_walk(lattice, side->coords[0], direction);
    uint32_t offset = compass_toward(next.x - side->coords[0].x, next.y - side->coords[0].y);
    side->coords[1] = lattice_wrap(lattice, next);
    for (int32_t i = 0; i < 2; i++) {
        side->cells[i] = layout_cell(&map->grid.layout, coord2_of(side->coords[i]));
        side->bits[i] = (uint8_t)(1U << compass_turn(offset, 4 * i));
    }
    return lattice_holds(lattice, side->coords[1]) ? WEND_OK : WEND_ERROR_OFF_MAP;
}

wend_side wend_grid_side(const wend_map *map, wend_place place, wend_direction direction) {
    shared_side side;
    if (find_side(map, place, direction, &side) != WEND_OK || !map->grid.sides)
        return WEND_SIDE_OPEN;
    return (map->grid.sides[side.cells[0]] & side.bits[0] ? WEND_SIDE_NO_EXIT : 0) |
           (map->grid.sides[side.cells[1]] & side.bits[1] ? WEND_SIDE_NO_ENTRY : 0);
}

static uint32_t is_one_way(wend_side side) {
    return side == WEND_SIDE_NO_EXIT || side == WEND_SIDE_NO_ENTRY;
}

wend_status wend_grid_set_side(wend_map *map, wend_place place, wend_direction direction,
                               wend_side side) {
    wend_grid *grid = &map->grid;
    shared_side shared;
    wend_status status = find_side(map, place, direction, &shared);
    if (status == WEND_ERROR_UNSUPPORTED)
        return wend_map_fail_unsupported(map, "blocked sides");
    if (status != WEND_OK) {
        wend_label label = wend_map_label(map, place);
        return wend_fail(&map->error, status, "cell %s has no side toward %s%s", label.text,
                         wend_direction_name(direction),
                         status == WEND_ERROR_OFF_MAP ? " that lies between two cells of the map"
                                                      : "");
    }
    if (side < WEND_SIDE_OPEN || side > WEND_SIDE_WALL)
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT, "%d is not a kind of side", side);
    const wend_side old = wend_grid_side(map, place, direction);
    if (side == old)
        return WEND_OK;
    if (!grid->sides)
        grid->sides = wend_memory_take(&map->memory, map->node_count, 1);
    if (!grid->sides)
        return wend_map_fail_memory(map, "blocked sides");
    for (int32_t i = 0; i < 2; i++) {
        uint8_t *shut = &grid->sides[shared.cells[i]];
        grid->side_count -= *shut != 0;
        *shut = (uint8_t)(side >> i & 1 ? *shut | shared.bits[i] : *shut & ~shared.bits[i]);
        grid->side_count += *shut != 0;
    }
    grid->one_way_count += is_one_way(side) - is_one_way(old);
    const wend_coord_box cells = coord_box_union(
        coord_box_of(shared.coords[0]),
        coord_box_of(wend_lattice_walk(&map->lattice, shared.coords[0], direction)));
    for (wend_mover *mover = map->movers; mover; mover = mover->next)
        wend_grid_mover_follow_sides(mover, cells);
    for (int32_t i = 0; i < 2; i++)
        wend_map_announce(map, coord_box_of(shared.coords[i]),
                          EDIT_RESHAPES | (old & ~side ? EDIT_CHEAPENS : 0));
    wend_map_settle(map);
    return WEND_OK;
}
