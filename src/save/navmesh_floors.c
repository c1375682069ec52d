// The tiles of a navigation mesh with floors, in a saved map or each on its own.
#include "save/navmesh_floors.h"

enum { TILE_VERSION = 1 };

/// The bodies of a saved map or tile, and the plans that have been read for one tile.
typedef struct tile_coder {
    wend_map *map;
    uint32_t count;
    uint8_t builds[MAX_BUILDS];
    wend_floor_plan *plans[MAX_BUILDS];
    wend_tile_key key;
} tile_coder;

static void code_floor_body(wend_codec *codec, wend_floor_body *body) {
    int32_t *numbers[] = {&body->radius, &body->height,      &body->step,        &body->slope,
                          &body->drop,   &body->jump_length, &body->jump_height, &body->overhangs};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        wend_code_i32(codec, numbers[i]);
}

/// With `keeps_numbers` each goes back into the build that it had, which its links name.
static void code_bodies(wend_codec *codec, tile_coder *coder, bool keeps_numbers) {
    const wend_floors *floors = &coder->map->navmesh.floors;
    for (uint32_t build = 0; !codec->in && build < floors->build_count; build++)
        if (floors->builds[build].is_taken)
            coder->builds[coder->count++] = (uint8_t)build;
    wend_code_u32(codec, &coder->count);
    coder->count = codec_check(codec, coder->count <= MAX_BUILDS) ? coder->count : 0;
    bool is_listed[MAX_BUILDS + 1] = {[NO_BUILD] = true};
    for (uint32_t i = 0; i < coder->count && codec->status == WEND_OK; i++) {
        wend_floor_body body =
            codec->in ? (wend_floor_body){0} : floors->builds[coder->builds[i]].sampling.body;
        if (keeps_numbers)
            wend_code_bytes(codec, &coder->builds[i], 1);
        code_floor_body(codec, &body);
        uint32_t build = keeps_numbers ? coder->builds[i] : NO_BUILD;
        if (codec_has_read(codec) && codec_check(codec, !keeps_numbers || !is_listed[build]) &&
            codec_accept(codec, wend_floors_take_build(coder->map, &body, &build)) &&
            codec_check(codec, !is_listed[build])) {
            coder->builds[i] = (uint8_t)build;
            is_listed[build] = true;
        }
    }
}

static void write_tile(wend_codec *codec, const tile_coder *coder, uint32_t tile) {
    const wend_navmesh *navmesh = &coder->map->navmesh;
    wend_tile_key key = tile_key_at(&navmesh->floors, navmesh->tree.nodes[tile].box.min);
    wend_code_i32(codec, &key.x);
    wend_code_i32(codec, &key.y);
    for (uint32_t i = 0; i < coder->count; i++) {
        const wend_floor_plan *plan = build_plan(&navmesh->floors.builds[coder->builds[i]], tile);
        wend_code_bool(codec, &(bool){plan != NULL});
        if (plan)
            wend_code_floor_plan(codec, (wend_floor_plan *)plan, NULL);
    }
}

static void read_tile(wend_codec *codec, tile_coder *coder) {
    wend_memory *memory = &coder->map->memory;
    const wend_floors *floors = &coder->map->navmesh.floors;
    wend_code_i32(codec, &coder->key.x);
    wend_code_i32(codec, &coder->key.y);
    if (!codec_check(codec, tile_key_is_in_range(floors, coder->key)))
        return;
    const wend_coord2 corner = {coder->key.x * floors->side, coder->key.y * floors->side};
    wend_floor_plan plan = {0};
    for (uint32_t i = 0; i < coder->count && codec->status == WEND_OK; i++) {
        bool has_plan = false;
        wend_code_bool(codec, &has_plan);
        if (!has_plan)
            continue;
        wend_floor_plan_begin(
            &plan, (wend_plane_box){corner, {corner.x + floors->side, corner.y + floors->side}},
            floors->builds[coder->builds[i]].sampling.cells);
        wend_code_floor_plan(codec, &plan, memory);
        if (codec->status == WEND_OK)
            coder->plans[i] = wend_floor_plan_pack(&plan, memory);
        codec_need(codec, coder->plans[i] != NULL, WEND_ERROR_MEMORY);
    }
    wend_floor_plan_release(&plan, memory);
}

static void drop_plans(tile_coder *coder) {
    for (uint32_t i = 0; i < coder->count; i++) {
        if (coder->plans[i])
            wend_memory_give(&coder->map->memory, coder->plans[i], 1,
                             wend_floor_plan_bytes(coder->plans[i]));
        coder->plans[i] = NULL;
    }
}

/// Hands the plans that have been read to the map.
static wend_status install_tile(tile_coder *coder) {
    wend_map *map = coder->map;
    wend_floors *floors = &map->navmesh.floors;
    const uint32_t found = wend_floors_find_tile(map, coder->key);
    if (tile_is_used(floors, found) && !floors->tiles[found].is_loaded)
        return wend_fail(&map->error, WEND_ERROR_STATE,
                         "tile %d,%d has triangles: remove them before adding a saved tile",
                         coder->key.x, coder->key.y);
    if (!tile_is_used(floors, found) && floors->used_tiles == WEND_NAVMESH_MAX_TILES)
        return wend_fail(&map->error, WEND_ERROR_LIMIT, "a mesh has at most %d tiles",
                         WEND_NAVMESH_MAX_TILES);
    bool room = true;
    for (uint32_t i = 0; i < coder->count && room; i++)
        room = build_reserve(&floors->builds[coder->builds[i]], &map->memory,
                             map->navmesh.tree.count + 2 * MAX_TREE_DEPTH);
    const uint32_t tile = room ? wend_floors_open_tile(map, coder->key) : NO_SLOT;
    if (tile == NO_SLOT)
        return wend_map_fail_memory(map, "a tile");
    wend_floors_reset_tile(map, tile, true);
    for (uint32_t i = 0; i < coder->count; i++) {
        wend_floors_set_plan(map, coder->builds[i], tile, coder->plans[i]);
        coder->plans[i] = NULL;
    }
    return WEND_OK;
}

void wend_code_floors(wend_codec *codec, wend_archive *archive) {
    const wend_navmesh *navmesh = &archive->map->navmesh;
    tile_coder coder = {.map = archive->map};
    if (!codec_check(codec, map_has_floors(coder.map)))
        return;
    code_bodies(codec, &coder, true);
    uint32_t count = navmesh->floors.used_tiles;
    wend_code_count(codec, &count, 8);
    for (uint32_t i = 0; i < count && codec_has_read(codec); i++) {
        read_tile(codec, &coder);
        if (codec->status == WEND_OK)
            codec_accept(codec, install_tile(&coder));
        drop_plans(&coder);
    }
    wend_tile_walk walk;
    tile_walk_begin(&walk, &navmesh->tree, WHOLE_PLANE);
    for (uint32_t tile; !codec->in && tile_walk_next(&walk, &tile);)
        if (tile_is_used(&navmesh->floors, tile))
            write_tile(codec, &coder, tile);
}

/// Returns whether a tile's lattice is that of the map.
static bool code_tile_frame(wend_codec *codec, const wend_map *map) {
    const wend_navmesh *navmesh = &map->navmesh;
    const double own[] = {map->lattice.shape.x, navmesh->origin.x,
                          navmesh->origin.y,    navmesh->origin.z,
                          navmesh->floors.side, navmesh->floors.detail,
                          map->placement.y_up,  map->placement.frame.flip_rows};
    bool is_same = true;
    for (size_t i = 0; i < sizeof own / sizeof *own; i++) {
        double saved = own[i];
        code_finite(codec, &saved);
        is_same &= saved == own[i];
    }
    return is_same;
}

wend_status wend_navmesh_save_tile(const wend_map *map, wend_tile_key key, void *bytes,
                                   size_t capacity, size_t *size) {
    *size = 0;
    if (!map_has_floors(map))
        return WEND_ERROR_UNSUPPORTED;
    const uint32_t tile = wend_floors_find_tile(map, key);
    wend_status status = map->edit_depth > 0                        ? WEND_ERROR_STATE
                         : tile_is_used(&map->navmesh.floors, tile) ? WEND_OK
                                                                    : WEND_ERROR_NOT_FOUND;
    for (const wend_mover *mover = map->movers; mover && status == WEND_OK; mover = mover->next)
        status = mover->navmesh.fault;
    if (status != WEND_OK)
        return status;
    wend_codec codec = wend_codec_write(bytes, capacity, WEND_TILE_MAGIC, TILE_VERSION);
    // The cast is safe, because a codec that is writing never modifies the map.
    tile_coder coder = {.map = (wend_map *)map};
    code_tile_frame(&codec, map);
    code_bodies(&codec, &coder, false);
    write_tile(&codec, &coder, tile);
    *size = wend_codec_seal(&codec);
    return *size <= capacity || (!bytes && capacity == 0) ? WEND_OK : WEND_ERROR_LIMIT;
}

static wend_status check_tile_bodies(const tile_coder *coder) {
    wend_map *map = coder->map;
    for (const wend_mover *mover = map->movers; mover; mover = mover->next) {
        const wend_floor_body body = wend_floor_body_of(&mover->rules, map->lattice.shape.x);
        const uint32_t build = wend_floors_find_build(&map->navmesh.floors, &body);
        uint32_t i = 0;
        while (i < coder->count && coder->builds[i] != build)
            i++;
        if (i == coder->count || !coder->plans[i])
            return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                             "the tile was saved without a mover of the body that has radius %g "
                             "and height %g: give both maps movers with the same rules",
                             mover->rules.radius, mover->rules.body_height);
    }
    return WEND_OK;
}

wend_status wend_navmesh_add_tile(wend_map *map, const void *bytes, size_t size,
                                  wend_tile_key *key) {
    if (!map_has_floors(map))
        return wend_map_fail_unsupported(map, "tiles of floors");
    wend_codec codec;
    wend_status status = wend_codec_read(&codec, bytes, size, WEND_TILE_MAGIC, TILE_VERSION,
                                         "a saved tile", &map->error);
    if (status != WEND_OK)
        return status;
    if (!code_tile_frame(&codec, map) && codec.status == WEND_OK)
        return wend_fail(&map->error, WEND_ERROR_ARGUMENT,
                         "the tile comes from a mesh with another precision, origin, tile size, "
                         "detail or axes");
    tile_coder coder = {.map = map};
    code_bodies(&codec, &coder, false);
    read_tile(&codec, &coder);
    if (!codec_check(&codec, codec_left(&codec) == 0))
        status = codec.status == WEND_ERROR_MEMORY
                     ? wend_map_fail_memory(map, "a tile")
                     : wend_fail(&map->error, codec.status, "this saved tile makes no sense");
    status = status == WEND_OK ? check_tile_bodies(&coder) : status;
    status = status == WEND_OK ? install_tile(&coder) : status;
    drop_plans(&coder);
    wend_map_settle(map);
    if (status == WEND_OK && key)
        *key = coder.key;
    return status == WEND_OK ? wend_map_check_movers(map) : status;
}
