// What a mover can tell about the map without a search.
#include "map/arcs.h"

double wend_mover_cell_cost(const wend_mover *mover, wend_place place) {
    wend_site site;
    uint32_t milli = map_locate(mover->map, place, &site) ? view_milli(&mover->view, site) : 0;
    return milli ? (double)milli / MILLI_ONE : WEND_IMPASSABLE;
}

wend_vec wend_mover_to_world(const wend_mover *mover, wend_place place) {
    const wend_placement *at = &mover->map->placement;
    return vec_plus(wend_map_to_world(mover->map, place), placement_way(at, mover_middle(mover)));
}

bool wend_mover_is_two_way(const wend_mover *mover) {
    const wend_map *map = mover->map;
    return !map->world->is_unbounded && !mover->rules.walks && mover->pattern.count == 0 &&
           map->network.one_way_count == 0 &&
           !(map->world->has_one_way_steps && map->world->has_one_way_steps(map));
}

uint32_t wend_mover_affected(const wend_mover *mover, wend_block block, wend_block parts[4]) {
    const wend_map *map = mover->map;
    if (map_has_cells(map)) {
        block = block_overlap(block, lattice_block(&map->lattice));
        return wend_lattice_clip(
            &map->lattice,
            block_grown(block,
                        site_most(mover->reach, site_plus(mover->body, (wend_site){1, 1, 1}))),
            parts);
    }
    // A node is known by its slot alone. A callback's steps are taken to go next door.
    const wend_site one = {1, 1, 1};
    parts[0] = !map_has_lattice(map)
                   ? (wend_block){{max_int(block.min.x, 0), 0, 0},
                                  {min_int(block.max.x, (int32_t)map->node_count - 1), 0, 0}}
                   : block_grown(block_overlap(block, block_grown(EVERYWHERE,
                                                                  site_minus((wend_site){0}, one))),
                                 one);
    return !block_is_empty(parts[0]);
}

int64_t wend_mover_passable_count(const wend_mover *mover) {
    int64_t count = 0;
    for (uint32_t terrain = 0; terrain < TERRAIN_COUNT; terrain++)
        count += mover->passable[terrain] ? mover->map->census.cells[terrain] : 0;
    return count;
}

int64_t wend_mover_open_count(const wend_mover *mover) {
    const wend_world *world = mover->map->world;
    if (!world->open_count)
        return WEND_ERROR_UNSUPPORTED;
    return mover->map->edit_depth > 0 ? WEND_ERROR_STATE : world->open_count(mover);
}

int32_t wend_mover_neighbors(const wend_mover *mover, wend_place place, wend_place *places,
                             double *costs, int32_t capacity) {
    const wend_map *map = mover->map;
    wend_site site;
    if (capacity < 0)
        return WEND_ERROR_ARGUMENT;
    if (!map_locate(map, place, &site))
        return WEND_ERROR_OFF_MAP;
    if (map->edit_depth > 0)
        return WEND_ERROR_STATE;
    if (!view_milli(&mover->view, site))
        return 0;
    int32_t count = 0;
    wend_arcs arcs;
    wend_arcs_begin(&arcs, &mover->view, site, WAY_OUT);
    for (const wend_arc *arc = arcs_next(&arcs); arc; arc = arcs_next(&arcs), count++) {
        if (places && count < capacity)
            places[count] = map_place(map, arc->site);
        if (costs && count < capacity)
            costs[count] = arc->cost;
    }
    return arcs.status == WEND_OK ? count : arcs.status;
}

wend_status wend_mover_check_route(const wend_mover *mover, wend_place start, wend_place goal) {
    const wend_map *map = mover->map;
    wend_site from;
    wend_site to;
    if (!map_locate(map, start, &from) || !map_locate(map, goal, &to))
        return WEND_ERROR_OFF_MAP;
    if (map->edit_depth > 0)
        return WEND_ERROR_STATE;
    if (!view_milli(&mover->view, from))
        return WEND_BLOCKED_START;
    if (!view_milli(&mover->view, to))
        return WEND_BLOCKED_GOAL;
    return wend_mover_in_one_region(mover, from, to) ? WEND_OK : WEND_UNREACHABLE;
}

bool wend_mover_may_reach(const wend_mover *mover, wend_place start, wend_place goal) {
    wend_status status = wend_mover_check_route(mover, start, goal);
    return status == WEND_OK || status == WEND_ERROR_STATE;
}
