// What a mover can tell about the map without a search.
#include "map/arcs.h"

double wend_mover_cell_cost(const wend_mover *mover, wend_place place) {
    wend_coord coord;
    uint32_t cell_cost =
        map_locate(mover->map, place, &coord) ? view_cell_cost(&mover->view, coord) : 0;
    return cell_cost ? (double)cell_cost / CELL_COST_ONE : WEND_IMPASSABLE;
}

wend_vec wend_mover_to_world(const wend_mover *mover, wend_place place) {
    const wend_placement *at = &mover->map->placement;
    return vec_plus(wend_map_to_world(mover->map, place), placement_way(at, mover_middle(mover)));
}

bool wend_mover_is_two_way(const wend_mover *mover) {
    const wend_map *map = mover->map;
    return !map_is_endless(map) && !mover->rules.walks && mover->pattern.count == 0 &&
           map->link_table.one_way_count == 0 &&
           !(map->ops->has_one_way_steps && map->ops->has_one_way_steps(mover));
}

uint32_t wend_mover_affected(const wend_mover *mover, wend_coord_box box, wend_coord_box parts[4]) {
    const wend_map *map = mover->map;
    if (map_has_cells(map)) {
        box = coord_box_overlap(box, lattice_box(&map->lattice));
        return wend_lattice_clip(
            &map->lattice,
            coord_box_grown(
                box, coord_most(mover->reach, coord_plus(mover->body, (wend_coord){1, 1, 1}))),
            parts);
    }
    // A node is known by its slot alone. A callback's steps are assumed to go to adjacent places.
    const wend_coord reach = coord_most(mover->reach, (wend_coord){1, 1, 1});
    parts[0] = !map_has_lattice(map)
                   ? (wend_coord_box){{max_int(box.min.x, 0), 0, 0},
                                      {min_int(box.max.x, (int32_t)map->node_count - 1), 0, 0}}
                   : coord_box_grown(
                         coord_box_overlap(
                             box, coord_box_grown(EVERYWHERE, coord_minus((wend_coord){0}, reach))),
                         reach);
    return !coord_box_is_empty(parts[0]);
}

int64_t wend_mover_passable_count(const wend_mover *mover) {
    int64_t count = 0;
    for (uint32_t terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        count += mover->passable[terrain] ? mover->map->census.cells[terrain] : 0;
    return count;
}

int64_t wend_mover_open_count(const wend_mover *mover) {
    const wend_map_ops *ops = mover->map->ops;
    if (!ops->open_count)
        return WEND_ERROR_UNSUPPORTED;
    return mover->map->edit_depth > 0 ? WEND_ERROR_STATE : ops->open_count(mover);
}

int32_t wend_mover_neighbors(const wend_mover *mover, wend_place place, wend_place *places,
                             double *costs, int32_t capacity) {
    const wend_map *map = mover->map;
    wend_coord coord;
    if (capacity < 0)
        return WEND_ERROR_ARGUMENT;
    if (!map_locate(map, place, &coord))
        return WEND_ERROR_OFF_MAP;
    if (map->edit_depth > 0)
        return WEND_ERROR_STATE;
    if (!view_cell_cost(&mover->view, coord))
        return unless_failed(map, 0);
    int32_t count = 0;
    wend_arcs arcs;
    wend_arcs_begin(&arcs, &mover->view, coord, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs), count++) {
        if (places && count < capacity)
            places[count] = map_place(map, arc->coord);
        if (costs && count < capacity)
            costs[count] = arc->cost;
    }
    return unless_failed(map, arcs.status == WEND_OK ? count : arcs.status);
}

wend_status wend_mover_check_route(const wend_mover *mover, wend_place start, wend_place goal) {
    const wend_map *map = mover->map;
    wend_coord from;
    wend_coord to;
    if (!map_locate(map, start, &from) || !map_locate(map, goal, &to))
        return WEND_ERROR_OFF_MAP;
    if (map->edit_depth > 0)
        return WEND_ERROR_STATE;
    if (!view_cell_cost(&mover->view, from))
        return WEND_BLOCKED_START;
    if (!view_cell_cost(&mover->view, to))
        return WEND_BLOCKED_GOAL;
    return wend_mover_in_one_region(mover, from, to) ? WEND_OK : WEND_UNREACHABLE;
}

bool wend_mover_may_reach(const wend_mover *mover, wend_place start, wend_place goal) {
    wend_status status = wend_mover_check_route(mover, start, goal);
    return status == WEND_OK || status == WEND_ERROR_STATE;
}
