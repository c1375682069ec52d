// A saved navigation mesh: its options, and the sketch of each shape, which goes back into its
// slot. The tiles and the movers' meshes are made again from those, and from the plans of its
// floors. Triangles are not saved.
#include "save/navmesh_floors.h"

#include "base/checksum.h"

enum { PAINT_BYTES = 10, SKETCH_EDGE_BYTES = 36 };

static void code_navmesh(wend_codec *codec, wend_archive *archive) {
    const wend_map *map = archive->map;
    wend_navmesh_options options = {.allocator = archive->allocator, .error = &archive->cause};
    if (map) {
        options.precision = map->lattice.shape.x;
        options.origin = map->navmesh.origin;
        options.axes = map->placement.frame.axes;
        options.flip_rows = map->placement.frame.flip_rows;
        options.tile_size = wend_navmesh_tile_size(map);
        options.detail = map->navmesh.floors.detail;
    }
    wend_code_double(codec, &options.precision, DBL_MIN, DBL_MAX);
    code_position(codec, &options.origin);
    wend_code_i32(codec, &options.axes);
    wend_code_bool(codec, &options.flip_rows);
    options.floors = codec->in ? codec_left(codec) > 0 : map && map_has_floors(map);
    if (options.floors) {
        wend_code_double(codec, &options.tile_size, DBL_MIN, DBL_MAX);
        code_finite(codec, &options.detail);
    }
    if (codec_has_read(codec))
        wend_archive_adopt(archive, codec, wend_navmesh_make(&options, true));
}

static void code_paints(wend_codec *codec, wend_sketch *sketch) {
    uint32_t count = sketch->part_count;
    wend_code_count(codec, &count, PAINT_BYTES);
    for (uint32_t i = 0; i < count && codec_need(codec, !sketch->failed, WEND_ERROR_MEMORY); i++) {
        wend_paint paint = codec->in ? (wend_paint){0} : sketch->paints[i];
        uint8_t role = (uint8_t)paint.role;
        wend_code_bytes(codec, &role, 1);
        wend_code_bytes(codec, &paint.terrain, 1);
        wend_code_i32(codec, &paint.priority);
        wend_code_u32(codec, &paint.extra);
        if (!codec_check(codec, role <= PAINT_SOLID && paint.extra <= CELL_COST_MAX) || !codec->in)
            continue;
        paint.role = (wend_paint_role)role;
        wend_sketch_add_part(sketch, paint);
    }
}

static uint64_t hash_edge_end(uint32_t part, wend_vec2 point) {
    // Adding 0 turns -0 into 0.
    const double key[3] = {part, point.x + 0.0, point.y + 0.0};
    return wend_checksum((const uint8_t *)key, sizeof key);
}

/// The mesh relies on each part's edges forming closed loops. Then as many leave each point as
/// come to it, and the hashes of their ends cancel.
static void code_sketch_edges(wend_codec *codec, wend_sketch *sketch) {
    uint32_t count = sketch->edge_count;
    uint64_t balance = 0;
    wend_code_count(codec, &count, SKETCH_EDGE_BYTES);
    for (uint32_t i = 0; i < count && codec_need(codec, !sketch->failed, WEND_ERROR_MEMORY); i++) {
        wend_sketch_edge edge = codec->in ? (wend_sketch_edge){0} : sketch->edges[i];
        code_finite(codec, &edge.a.x);
        code_finite(codec, &edge.a.y);
        code_finite(codec, &edge.b.x);
        code_finite(codec, &edge.b.y);
        wend_code_u32(codec, &edge.part);
        if (!codec_check(codec, edge.part < sketch->part_count) || !codec->in)
            continue;
        balance += hash_edge_end(edge.part, edge.a) - hash_edge_end(edge.part, edge.b);
        wend_sketch_add_edge(sketch, edge.part, edge.a, edge.b);
    }
    codec_need(codec, !sketch->failed, WEND_ERROR_MEMORY);
    codec_check(codec, balance == 0);
}

static void code_placed_shape(wend_codec *codec, wend_map *map, uint32_t slot) {
    wend_placed_shape shape = codec->in ? (wend_placed_shape){.sketch.memory = &map->memory}
                                        : *navmesh_shape(&map->navmesh, slot);
    bool has_triangles = shape.triangles || shape.is_gone;
    if (map_has_floors(map))
        wend_code_bool(codec, &has_triangles);
    if (has_triangles) {
        if (codec_has_read(codec))
            *navmesh_shape(&map->navmesh, slot) = (wend_placed_shape){.sketch = shape.sketch,
                                                                      .is_gone = true,
                                                                      .bounds = EMPTY_PLANE_BOX,
                                                                      .first_part = NO_SLOT};
        return;
    }
    if (map_has_floors(map)) {
        code_finite(codec, &shape.sketch.low);
        code_finite(codec, &shape.sketch.high);
    }
    code_position(codec, &shape.position);
    code_finite(codec, &shape.angle);
    code_paints(codec, &shape.sketch);
    code_sketch_edges(codec, &shape.sketch);
    if (codec_has_read(codec)) {
        wend_pool_reoffer(&map->navmesh.shapes, slot);
        codec_accept(
            codec, wend_navmesh_add_sketch(map, &shape.sketch, shape.position, shape.angle, NULL));
    } else if (codec->in) {
        wend_sketch_release(&shape.sketch);
    }
}

static void code_placed_shapes(wend_codec *codec, wend_archive *archive) {
    wend_map *map = archive->map;
    wend_pool *pool = &map->navmesh.shapes;
    wend_code_pool(codec, pool, &map->memory);
    for (uint32_t slot = 0; slot < pool->used && codec->status == WEND_OK; slot++)
        if (pool_holds(pool, slot))
            code_placed_shape(codec, map, slot);
}

const wend_save_ops wend_navmesh_save_ops = {
    .type = WEND_MAP_NAVMESH,
    .sections = {{"NAVM", "navigation mesh", NULL, code_navmesh},
                 {"FLRS", "floors", map_has_floors, wend_code_floors},
                 {"SHPS", "shapes", NULL, code_placed_shapes}}};
