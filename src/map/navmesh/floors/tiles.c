// The tiles of a mesh with floors: their size, which are in use, and which have to be made again.
#include "base/threads.h"
#include "map/mover.h"

enum { LEAST_SIDE = 256, MOST_SIDE = 1 << 25, USUAL_RADII = 24 };

wend_status wend_floors_init(wend_map *map, const wend_navmesh_options *options) {
    wend_floors *floors = &map->navmesh.floors;
    const double quantum = map->lattice.shape.x;
    wend_rules rules = options->rules;
    const wend_status status = options->tile_size == 0
                                   ? wend_floor_body_complete_rules(&rules, quantum, &map->error)
                                   : WEND_OK;
    if (status != WEND_OK)
        return status;
    if (!(options->tile_size >= 0 && options->tile_size <= MOST_SIDE * quantum))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT, "a tile size is from 0 to %g, not %g",
                         MOST_SIDE * quantum, options->tile_size);
    if (options->detail != 0 && !(options->detail >= 2 && options->detail <= 8))
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT, "detail is from 2 to 8, not %g",
                         options->detail);
    const double least =
        options->tile_size > 0
            ? options->tile_size * sqrt(0.5)
            : max_double(USUAL_RADII * rules.radius, (double)rules.jump_length + 8 * rules.radius);
    floors->side = LEAST_SIDE;
    while (floors->side < MOST_SIDE && floors->side * quantum < least)
        floors->side *= 2;
    floors->detail = options->detail == 0 ? 2 : options->detail;
    floors->progress = options->progress;
    floors->context = options->context;
    map->navmesh.tree.fixed_side = floors->side;
    return threads_accept(&floors->threads, &options->threads, &map->error);
}

void wend_floors_release(wend_map *map) {
    wend_floors *floors = &map->navmesh.floors;
    for (uint32_t tile = 0; tile < floors->tile_capacity; tile++) {
        list_release(&floors->tiles[tile].triangles, &map->memory);
        floors->tiles[tile].is_loaded = false;
    }
    wend_floors_prune(map);
    RELEASE(&map->memory, floors->tiles, floors->tile_capacity);
    RELEASE(&map->memory, floors->builds, floors->build_capacity);
    RELEASE(&map->memory, floors->sheets, floors->sheet_capacity);
    list_release(&floors->list, &map->memory);
}

static wend_coord2 tile_corner(const wend_floors *floors, wend_tile_key key) {
    return (wend_coord2){key.x * floors->side, key.y * floors->side};
}

uint32_t wend_floors_find_tile(const wend_map *map, wend_tile_key key) {
    const wend_navmesh *navmesh = &map->navmesh;
    if (!tile_key_is_in_range(&navmesh->floors, key))
        return NO_SLOT;
    const uint32_t tile = tree_tile_at(&navmesh->tree, tile_corner(&navmesh->floors, key));
    const wend_plane_box box = navmesh->tree.nodes[tile].box;
    return box.max.y - box.min.y == navmesh->floors.side ? tile : NO_SLOT;
}

uint32_t wend_floors_open_tile(wend_map *map, wend_tile_key key) {
    wend_floors *floors = &map->navmesh.floors;
    wend_tile_tree *tree = &map->navmesh.tree;
    const uint32_t found = wend_floors_find_tile(map, key);
    // A layer can be read at any time, so it must have room for each node that the tree may gain.
    const uint32_t count = tree->count + (found == NO_SLOT ? 2 * MAX_TREE_DEPTH : 0);
    bool room = RESERVE(&map->memory, floors->tiles, floors->tile_capacity, count);
    for (wend_mover *mover = map->movers; mover && room; mover = mover->next) {
        wend_layer_mesh *layer = &mover->navmesh.bare;
        room = !layer->tiles || RESERVE(&map->memory, layer->tiles, layer->tile_capacity, count);
    }
    const uint32_t tile = room ? wend_tile_tree_touch(tree, tile_corner(floors, key)) : NO_SLOT;
    if (tile != NO_SLOT)
        floors->tiles[tile].is_stale = true;
    return tile;
}

void wend_floors_touch(wend_map *map, wend_plane_box box, bool rebuilds) {
    wend_floors *floors = &map->navmesh.floors;
    wend_tile_tree *tree = &map->navmesh.tree;
    int32_t reach = 0;
    for (uint32_t i = 0; i < floors->build_count; i++) {
        const wend_sampling *sampling = &floors->builds[i].sampling;
        if (floors->builds[i].is_taken)
            reach = max_int(reach, rebuilds ? (int32_t)((sampling->pad + 1) * sampling->cell)
                                            : body_reach(&sampling->body));
    }
    wend_tile_walk walk;
    tile_walk_begin(&walk, tree, plane_box_grown(box, reach));
    for (uint32_t tile; tile_walk_next(&walk, &tile);) {
        if (!tile_is_used(floors, tile))
            continue;
        wend_tile_tree_touch(tree, tree->nodes[tile].box.min);
        floors->tiles[tile].is_stale |= rebuilds && !floors->tiles[tile].is_loaded;
    }
}

void wend_floors_reset_tile(wend_map *map, uint32_t tile, bool is_loaded) {
    wend_floors *floors = &map->navmesh.floors;
    const uint32_t change = (uint32_t)is_loaded - floors->tiles[tile].is_loaded;
    floors->loaded_tiles += change;
    floors->used_tiles += change;
    floors->tiles[tile].is_loaded = is_loaded;
    floors->tiles[tile].was_loaded = true;
    floors->tiles[tile].is_stale = true;
    wend_tile_tree_touch(&map->navmesh.tree, map->navmesh.tree.nodes[tile].box.min);
    for (uint32_t build = 0; build < floors->build_count; build++)
        wend_floors_set_plan(map, build, tile, NULL);
}

void wend_floors_unload_all(wend_map *map) {
    for (uint32_t tile = 0; tile < map->navmesh.floors.tile_capacity; tile++)
        if (map->navmesh.floors.tiles[tile].is_loaded)
            wend_floors_reset_tile(map, tile, false);
}

static wend_coord_box sheet_bounds(const wend_floor_plan *plan, const wend_sheet *sheet) {
    const wend_coord2 min = plan_point(plan, plane_vec(sheet->samples.min));
    const wend_coord2 max = plan_point(plan, plane_vec(sheet->samples.max));
    return (wend_coord_box){{min.x, min.y, sheet->low}, {max.x, max.y, sheet->high}};
}

wend_coord_box wend_floors_bounds(const wend_map *map) {
    const wend_floors *floors = &map->navmesh.floors;
    wend_coord_box box = NOWHERE;
    for (uint32_t i = 0; i < floors->build_count; i++)
        for (uint32_t tile = 0; tile < floors->builds[i].capacity; tile++) {
            const wend_floor_plan *plan = floors->builds[i].plans[tile];
            for (uint32_t sheet = 0; plan && sheet < plan->sheet_count; sheet++)
                box = coord_box_union(box, sheet_bounds(plan, &plan->sheets[sheet]));
        }
    return box;
}

bool wend_navmesh_has_floors(const wend_map *map) {
    return map_has_floors(map);
}

wend_status wend_navmesh_set_threads(wend_map *map, const wend_threads *threads) {
    if (!map_has_floors(map))
        return wend_map_fail_unsupported(map, "threads to build floors");
    wend_threads checked;
    const wend_status status = threads_accept(&checked, threads, &map->error);
    if (status == WEND_OK)
        map->navmesh.floors.threads = checked;
    return status;
}

double wend_navmesh_tile_size(const wend_map *map) {
    return map_has_floors(map) ? map->navmesh.floors.side * map->lattice.shape.x : 0;
}

wend_tile_key wend_navmesh_tile_at(const wend_map *map, wend_vec position) {
    const wend_place place = wend_navmesh_place(map, position);
    return map_has_floors(map) && wend_map_contains(map, place)
               ? tile_key_at(&map->navmesh.floors, (wend_coord2){place.x, place.y})
               : (wend_tile_key){INT32_MAX, INT32_MAX};
}

int32_t wend_navmesh_tiles(const wend_map *map, wend_tile_key *keys, int32_t capacity) {
    if (!map_has_floors(map))
        return 0;
    const wend_navmesh *navmesh = &map->navmesh;
    int32_t count = 0;
    wend_tile_walk walk;
    tile_walk_begin(&walk, &navmesh->tree, WHOLE_PLANE);
    for (uint32_t tile; count < capacity && tile_walk_next(&walk, &tile);)
        if (tile_is_used(&navmesh->floors, tile))
            keys[count++] = tile_key_at(&navmesh->floors, navmesh->tree.nodes[tile].box.min);
    return (int32_t)navmesh->floors.used_tiles;
}

wend_status wend_navmesh_remove_tile(wend_map *map, wend_tile_key key) {
    if (!map_has_floors(map))
        return wend_map_fail_unsupported(map, "tiles of floors");
    const wend_floors *floors = &map->navmesh.floors;
    const uint32_t tile = wend_floors_find_tile(map, key);
    if (!tile_is_used(floors, tile) || !floors->tiles[tile].is_loaded)
        return wend_fail(&map->error, WEND_ERROR_NOT_FOUND, "tile %d,%d has not been loaded%s",
                         key.x, key.y,
                         tile_is_used(floors, tile) ? ": remove its triangles instead" : "");
    wend_floors_reset_tile(map, tile, false);
    wend_map_settle(map);
    return wend_map_check_movers(map);
}
