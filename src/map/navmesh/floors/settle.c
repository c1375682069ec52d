// Brings the builds and their movers up to date at the end of an edit.
#include "map/mover.h"

wend_status wend_floors_adopt_build(wend_mover *mover) {
    wend_map *map = mover->map;
    const wend_floor_body body = wend_floor_body_of(&mover->rules, map->lattice.shape.x);
    uint32_t build = NO_BUILD;
    mover->link_owner = 0;
    wend_floors_prune(map);
    wend_status status = map->navmesh.fault;
    status = status == WEND_OK ? wend_floors_take_build(map, &body, &build) : status;
    status = status == WEND_OK ? wend_floors_build(map, build, NULL) : status;
    if (status != WEND_OK)
        return status;
    mover->link_owner = (uint8_t)(build + 1);
    mover->navmesh.bare.above = max_int(body.step, body.height / 8);
    mover->navmesh.bare.below = body.height - mover->navmesh.bare.above;
    mover->reach = (wend_coord){body_reach(&body), body_reach(&body), 0};
    wend_mover_take_census(mover);
    return WEND_OK;
}

void wend_floors_begin_settling(wend_map *map) {
    const wend_tile_tree *tree = &map->navmesh.tree;
    const wend_floors *floors = &map->navmesh.floors;
    for (uint32_t build = 0; build < floors->build_count; build++)
        floors->builds[build].is_current = false;
    for (uint32_t i = 0; i < tree->changed.count; i++) {
        const uint32_t tile = tree->changed.items[i];
        if (!tile_is_stale(floors, tile))
            continue;
        for (uint32_t build = 0; build < floors->build_count && !floors->tiles[tile].is_loaded;
             build++)
            wend_floors_set_plan(map, build, tile, NULL);
        wend_change_log_add(&map->log, box_at_any_height(tree->nodes[tile].box), true);
    }
}

/// True too for a drop or a jump that the game has made cheaper than its length.
static bool is_games_own(const wend_map *map, const wend_link *link) {
    return !link->owner ||
           link->cost <
               straight_cost(map,
                             coord2_of(link_table_endpoint(&map->link_table, link->ends[0])->coord),
                             coord2_of(link_table_endpoint(&map->link_table, link->ends[1])->coord),
                             CELL_COST_ONE);
}

static void list_own_links(wend_map *map) {
    wend_navmesh *navmesh = &map->navmesh;
    const wend_list *all = &map->link_table.long_links;
    navmesh->own_links.count = 0;
    navmesh->knows_own_links = true;
    for (uint32_t i = 0; i < all->count; i++)
        if (is_games_own(map, link_table_link(&map->link_table, all->items[i])))
            navmesh->knows_own_links &= list_push(&navmesh->own_links, &map->memory, all->items[i]);
}

const wend_list *wend_navmesh_shortcuts(const wend_mover *mover) {
    const wend_map *map = mover->map;
    const double factor =
        min_double(mover->kind_factors[WEND_KIND_DROP], mover->kind_factors[WEND_KIND_JUMP]);
    return map->navmesh.knows_own_links && factor * CELL_COST_ONE >= mover->cheapest
               ? &map->navmesh.own_links
               : &map->link_table.long_links;
}

void wend_floors_list_leap_ends(wend_mover *mover) {
    const wend_navmesh *navmesh = &mover->map->navmesh;
    const wend_list *nodes = &navmesh->tree.changed;
    if (!body_leaps(&navmesh->floors.builds[mover->link_owner - 1].sampling.body))
        return;
    for (uint32_t i = 0; i < nodes->count; i++) {
        if (!tile_is_stale(&navmesh->floors, nodes->items[i]))
            continue;
        mover->connectivity.regions.stale = true;
        wend_tile_walk walk;
        tile_walk_begin(&walk, &navmesh->tree, navmesh->tree.nodes[nodes->items[i]].box);
        for (uint32_t tile; tile_walk_next(&walk, &tile);)
            wend_layer_list(&mover->navmesh.bare, tile);
    }
}

wend_status wend_floors_catch_up(wend_mover *mover) {
    wend_navmesh *navmesh = &mover->map->navmesh;
    wend_build *build = &navmesh->floors.builds[mover->link_owner - 1];
    if (!build->is_current)
        build->outcome =
            wend_floors_build(mover->map, mover->link_owner - 1U, &navmesh->tree.changed);
    build->is_current = true;
    return build->outcome;
}

/// A build that no mover has kept up with must look at every tile when one next needs it.
void wend_floors_end_settling(wend_map *map) {
    const wend_list *changed = &map->navmesh.tree.changed;
    wend_floors *floors = &map->navmesh.floors;
    for (uint32_t i = 0; i < changed->count; i++) {
        if (!tile_is_stale(floors, changed->items[i]))
            continue;
        floors->tiles[changed->items[i]].is_stale = false;
        for (uint32_t build = 0; build < floors->build_count; build++)
            floors->builds[build].is_whole &= floors->builds[build].is_current;
    }
    wend_floors_prune(map);
    if (!map->navmesh.knows_own_links)
        list_own_links(map);
}
