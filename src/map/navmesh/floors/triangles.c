// Keeps the game's triangles as a shape, and files them by tile.
#include "map/mesh_reader.h"
#include "map/mover.h"

/// Beyond its first four tiles, a shape's triangles may lie over this many in all.
enum { MAX_FILINGS = 16 * WEND_NAVMESH_MAX_TILES };

static size_t triangles_bytes(size_t vertex_count, size_t count) {
    return sizeof(wend_triangles) + vertex_count * (sizeof(wend_vec) + sizeof(wend_coord)) +
           count * (3 * sizeof(uint32_t) + 1);
}

void wend_triangles_release(wend_triangles *triangles, wend_memory *memory) {
    if (triangles)
        wend_memory_give(memory, triangles, 1,
                         triangles_bytes(triangles->vertex_count, triangles->count));
}

static wend_triangles *allocate_triangles(wend_memory *memory, uint32_t vertex_count,
                                          uint32_t count) {
    // The size must fit where size_t has 32 bits.
    const bool fits = 64.0 * vertex_count + 16.0 * count < (double)(SIZE_MAX / 2);
    wend_triangles *all =
        fits ? wend_memory_take(memory, 1, triangles_bytes(vertex_count, count)) : NULL;
    if (!all)
        return NULL;
    all->vertices = (wend_vec *)(all + 1);
    all->placed = (wend_coord *)(all->vertices + vertex_count);
    all->indices = (uint32_t *)(all->placed + vertex_count);
    all->terrains = (wend_terrain *)(all->indices + 3 * (size_t)count);
    all->vertex_count = vertex_count;
    all->count = count;
    for (uint32_t i = 0; i < vertex_count; i++)
        all->vertices[i].x = (double)NAN;
    return all;
}

static wend_status copy_triangle(wend_map *map, const wend_mesh *mesh, wend_triangles *all,
                                 int32_t number) {
    wend_vec corners[3];
    uint32_t *indices = all->indices + 3 * (size_t)number;
    const wend_status status = wend_mesh_read(mesh, number, indices, corners, &map->error);
    for (uint32_t i = 0; i < 3 && status == WEND_OK; i++)
        all->vertices[indices[i]] = corners[i] = placement_swap(&map->placement, corners[i]);
    if (status != WEND_OK)
        return status;
    const wend_vec u = vec_minus(corners[1], corners[0]);
    const wend_vec v = vec_minus(corners[2], corners[0]);
    // Swapping two axes has mirrored it.
    const bool faces_up = (u.x * v.y > u.y * v.x) != map->placement.y_up;
    all->terrains[number] = mesh->one_sided && !faces_up ? WEND_WALL
                            : mesh->terrains             ? mesh->terrains[number]
                                                         : WEND_FLOOR;
    return WEND_OK;
}

/// The first and the last tile that a triangle lies over. It does not lie over one that it only
/// touches.
static void tiles_under(const wend_floors *floors, const wend_triangles *all, uint32_t number,
                        wend_tile_key range[2], wend_plane_box *box) {
    const uint32_t *indices = all->indices + 3 * (size_t)number;
    *box = triangle_box((const wend_coord[3]){all->placed[indices[0]], all->placed[indices[1]],
                                              all->placed[indices[2]]});
    range[0] = tile_key_at(floors, box->min);
    range[1] = tile_key_at(floors, (wend_coord2){max_int(box->min.x, box->max.x - 1),
                                                 max_int(box->min.y, box->max.y - 1)});
}

static wend_status fail_too_many_tiles(wend_map *map) {
    return wend_fail(&map->error, WEND_ERROR_LIMIT,
                     "the triangles lie over too many tiles of %g (a mesh has at most %d): check "
                     "their scale against the mover's radius, or leave out the backdrop",
                     wend_navmesh_tile_size(map), WEND_NAVMESH_MAX_TILES);
}

/// Puts the vertices on the lattice, sets the shape's bounds, and checks the limits.
static wend_status place_vertices(wend_map *map, wend_placed_shape *shape) {
    wend_triangles *all = shape->triangles;
    const wend_turn turn = wend_turn_by(shape->angle);
    const double quantum = map->lattice.shape.x;
    const double lift = wend_navmesh_height(map, shape->position);
    const wend_vec2 shift = wend_navmesh_point(map, shape->position);
    for (uint32_t i = 0; i < all->vertex_count; i++) {
        const wend_vec own = all->vertices[i];
        if (isnan(own.x))
            continue;
        const wend_vec2 at = wend_shape_point(map, turn, shift, (wend_vec2){own.x, own.y});
        const double z = lift + own.z / quantum;
        if (!(fabs(at.x) <= WEND_NAVMESH_RANGE && fabs(at.y) <= WEND_NAVMESH_RANGE &&
              fabs(z) <= WEND_NAVMESH_RANGE))
            return wend_navmesh_fail_range(map);
        const wend_coord2 point = plane_round(at);
        all->placed[i] = (wend_coord){point.x, point.y, (int32_t)floor(z + 0.5)};
    }
    shape->bounds = EMPTY_PLANE_BOX;
    double filings = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        wend_tile_key range[2];
        wend_plane_box box;
        tiles_under(&map->navmesh.floors, all, i, range, &box);
        shape->bounds = plane_box_union(shape->bounds, box);
        const double count = (range[1].x - range[0].x + 1.0) * (range[1].y - range[0].y + 1.0);
        filings += max_double(count - 4, 0);
        if (count > WEND_NAVMESH_MAX_TILES || filings > MAX_FILINGS)
            return fail_too_many_tiles(map);
    }
    return WEND_OK;
}

static wend_status file_in_tile(wend_map *map, wend_tile_key key, uint32_t *tile, uint32_t slot,
                                uint32_t number) {
    wend_floors *floors = &map->navmesh.floors;
    // Most triangles lie in the same tile as the one before.
    if (*tile == NO_SLOT ||
        !plane_equals(map->navmesh.tree.nodes[*tile].box.min,
                      (wend_coord2){key.x * floors->side, key.y * floors->side})) {
        *tile = wend_floors_find_tile(map, key);
        if (tile_is_used(floors, *tile) && floors->tiles[*tile].is_loaded)
            return wend_fail(&map->error, WEND_ERROR_STATE,
                             "the triangles reach tile %d,%d, which was loaded and has none of its "
                             "own: remove that tile, and add all of its triangles",
                             key.x, key.y);
        if (!tile_is_used(floors, *tile) && floors->used_tiles == WEND_NAVMESH_MAX_TILES)
            return fail_too_many_tiles(map);
        *tile = tile_is_stale(floors, *tile) ? *tile : wend_floors_open_tile(map, key);
    }
    wend_list *list = *tile == NO_SLOT ? NULL : &floors->tiles[*tile].triangles;
    if (!list || !RESERVE(&map->memory, list->items, list->capacity, list->count + 2ULL))
        return wend_map_fail_memory(map, "triangles");
    floors->used_tiles += list->count == 0;
    list->items[list->count++] = slot;
    list->items[list->count++] = number;
    return WEND_OK;
}

/// Makes the tiles stale that a shape's triangles in one tile can affect, and may take those out.
static void visit_filed(wend_map *map, uint32_t tile, uint32_t slot, bool lifts) {
    wend_floors *floors = &map->navmesh.floors;
    const wend_triangles *all = navmesh_shape(&map->navmesh, slot)->triangles;
    wend_list *list = &floors->tiles[tile].triangles;
    wend_plane_box bounds = EMPTY_PLANE_BOX;
    for (uint32_t i = 0; i < list->count; i += 2) {
        wend_tile_key range[2];
        wend_plane_box box = EMPTY_PLANE_BOX;
        if (list->items[i] == slot)
            tiles_under(floors, all, list->items[i + 1], range, &box);
        bounds = plane_box_union(bounds, box);
    }
    if (bounds.min.x > bounds.max.x)
        return;
    wend_floors_touch(map, plane_box_within(bounds, map->navmesh.tree.nodes[tile].box), true);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < list->count; i += 2) {
        list->items[kept] = list->items[i];
        list->items[kept + 1] = list->items[i + 1];
        kept += lifts && list->items[i] == slot ? 0 : 2;
    }
    list->count = kept;
    floors->used_tiles -= kept == 0;
}

static void visit_shape(wend_map *map, wend_plane_box bounds, uint32_t slot, bool lifts) {
    wend_tile_walk walk;
    tile_walk_begin(&walk, &map->navmesh.tree, bounds);
    for (uint32_t tile; bounds.min.x <= bounds.max.x && tile_walk_next(&walk, &tile);)
        if (tile_is_used(&map->navmesh.floors, tile))
            visit_filed(map, tile, slot, lifts);
}

void wend_triangles_lift(wend_map *map, const wend_placed_shape *shape, uint32_t slot) {
    visit_shape(map, shape->bounds, slot, true);
}

wend_status wend_triangles_place(wend_map *map, wend_placed_shape *shape, uint32_t slot) {
    wend_status status = place_vertices(map, shape);
    if (status != WEND_OK)
        return status;
    uint32_t tile = NO_SLOT;
    for (uint32_t i = 0; i < shape->triangles->count && status == WEND_OK; i++) {
        wend_tile_key range[2];
        wend_plane_box box;
        tiles_under(&map->navmesh.floors, shape->triangles, i, range, &box);
        for (int32_t y = range[0].y; y <= range[1].y; y++)
            for (int32_t x = range[0].x; x <= range[1].x && status == WEND_OK; x++)
                status = file_in_tile(map, (wend_tile_key){x, y}, &tile, slot, i);
    }
    visit_shape(map, shape->bounds, slot, status != WEND_OK);
    return status;
}

wend_status wend_navmesh_add_mesh(wend_map *map, const wend_mesh *mesh, wend_id *id) {
    if (!map_has_floors(map))
        return wend_map_fail_unsupported(map, "triangles as floors");
    wend_status status = wend_mesh_check(mesh, &map->error);
    if (status != WEND_OK)
        return status;
    wend_triangles *all = allocate_triangles(&map->memory, (uint32_t)mesh->vertex_count,
                                             (uint32_t)mesh->triangle_count);
    if (!all)
        return wend_map_fail_memory(map, "triangles");
    for (int32_t i = 0; i < mesh->triangle_count && status == WEND_OK; i++)
        status = copy_triangle(map, mesh, all, i);
    if (status == WEND_OK)
        return wend_navmesh_add_shape(
            map, &(wend_placed_shape){.sketch.memory = &map->memory, .triangles = all}, id);
    wend_triangles_release(all, &map->memory);
    return status;
}

wend_map *wend_navmesh_from_mesh(const wend_mesh *mesh, const wend_navmesh_options *options) {
    wend_navmesh_options own = options ? *options : (wend_navmesh_options){0};
    own.floors = true;
    wend_map *map = wend_navmesh_create(&own);
    if (!map || wend_navmesh_add_mesh(map, mesh, NULL) == WEND_OK)
        return map;
    if (own.error)
        *own.error = map->error;
    wend_map_destroy(map);
    return NULL;
}
