// The cells of a saved grid, and what lies on and between them.
#include "save/sections.h"

/// How many cells of a row are coded at a time.
enum { RUN = 256 };

static void code_grid(wend_codec *codec, wend_archive *archive) {
    wend_grid_options options;
    wend_coord size;
    wend_code_layout(codec, archive->map, &options, &size);
    if (!codec->in) {
        const wend_grid *grid = &archive->map->grid;
        for (int32_t y = 0; y < size.y; y++)
            wend_code_bytes(codec, grid->terrain + layout_cell(&grid->layout, (wend_coord2){0, y}),
                            (size_t)size.x);
        return;
    }
    options.terrains = wend_codec_view(codec, (uint64_t)(uint32_t)size.x * (uint32_t)size.y);
    options.allocator = archive->allocator;
    options.error = &archive->cause;
    if (codec_check(codec, size.z == 1))
        wend_archive_adopt(archive, codec, wend_grid_make(size, &options, true));
}

static bool grid_has_layer(const wend_map *map, wend_layer layer) {
    const wend_coord_box all = lattice_box(&map->lattice);
    if (!(layer == LAYER_EXTRA ? map->grid.extra : map->grid.data))
        return false;
    FOR_EACH_COORD (coord, all) {
        if (map->ops->read(map, layer, coord))
            return true;
    }
    return false;
}

static void code_run(wend_codec *codec, wend_map *map, wend_layer layer, wend_coord first,
                     int32_t count) {
    uint32_t values[RUN];
    double costs[RUN];
    for (int32_t i = 0; !codec->in && i < count; i++)
        values[i] = map->ops->read(map, layer, (wend_coord){first.x + i, first.y, 0});
    CODE_ARRAY(codec, values, (size_t)count);
    if (!codec_has_read(codec))
        return;
    const wend_box box = {map_place(map, first),
                          map_place(map, (wend_coord){first.x + count - 1, first.y, 0})};
    for (int32_t i = 0; layer == LAYER_EXTRA && i < count; i++)
        costs[i] = (double)values[i] / RAW_COST_ONE;
    codec_accept(codec, layer == LAYER_EXTRA ? wend_map_paste_extra_cost(map, box, costs)
                                             : wend_map_paste_data(map, box, values));
}

static void code_grid_layer(wend_codec *codec, wend_map *map, wend_layer layer) {
    const wend_coord size = map->lattice.size;
    for (int32_t y = 0; y < size.y && codec->status == WEND_OK; y++)
        for (int32_t x = 0; x < size.x; x += RUN)
            code_run(codec, map, layer, (wend_coord){x, y, 0}, min_int(RUN, size.x - x));
}

static void code_heights(wend_codec *codec, wend_archive *archive) {
    wend_map *map = archive->map;
    const wend_coord_box all = lattice_box(&map->lattice);
    FOR_EACH_COORD (coord, all) {
        int32_t height =
            codec->in ? 0 : map->grid.heights[layout_cell(&map->grid.layout, coord2_of(coord))];
        wend_code_i32(codec, &height);
        if (codec_has_read(codec))
            codec_accept(codec, wend_grid_set_height(map, map_place(map, coord),
                                                     (double)height / HEIGHT_ONE));
        if (codec->status != WEND_OK)
            return;
    }
}

/// A cell, and a bit for each direction in which it has no exit.
static void code_exits(wend_codec *codec, wend_map *map, wend_place place) {
    uint8_t shut = 0;
    for (uint32_t d = 0; !codec->in && d < 8; d++)
        if (wend_grid_side(map, place, (wend_direction)d) & WEND_SIDE_NO_EXIT)
            shut |= (uint8_t)(1U << d);
    code_place(codec, &place);
    wend_code_bytes(codec, &shut, 1);
    for (uint32_t rest = shut; rest && codec_has_read(codec); rest &= rest - 1) {
        const wend_direction toward = (wend_direction)lowest_bit(rest);
        const wend_side side = wend_grid_side(map, place, toward) | WEND_SIDE_NO_EXIT;
        codec_accept(codec, wend_grid_set_side(map, place, toward, side));
    }
}

static void code_sides(wend_codec *codec, wend_archive *archive) {
    wend_map *map = archive->map;
    if (codec->in) {
        while (codec_left(codec) > 0)
            code_exits(codec, map, (wend_place){0});
        return;
    }
    const wend_coord_box all = lattice_box(&map->lattice);
    FOR_EACH_COORD (coord, all) {
        if (grid_shut_exits(&map->grid, &map->lattice, coord))
            code_exits(codec, map, map_place(map, coord));
    }
}

/// Reads or writes an object's shape and its number of points, but not the points.
static void code_shape(wend_codec *codec, wend_object *object, uint32_t *point_count) {
    wend_code_i32(codec, &object->shape);
    wend_code_bool(codec, &object->solid);
    code_finite(codec, &object->cost);
    code_position(codec, &object->position);
    code_finite(codec, &object->angle);
    code_finite(codec, &object->size.x);
    code_finite(codec, &object->size.y);
    code_finite(codec, &object->radius);
    code_finite(codec, &object->margin);
    wend_code_count(codec, point_count, 16);
}

static void code_object(wend_codec *codec, wend_map *map, uint32_t slot) {
    wend_pool *pool = &map->grid.objects;
    const wend_placed_object *placed = (const wend_placed_object *)pool->items + slot;
    wend_object object = placed->shape;
    wend_vec *points = placed->points;
    uint32_t count = points ? (uint32_t)object.point_count : 0;
    code_shape(codec, &object, &count);
    if (codec->in && count > 0) {
        points = wend_memory_take(&map->memory, count, sizeof *points);
        codec_need(codec, points != NULL, WEND_ERROR_MEMORY);
    }
    for (uint32_t i = 0; points && i < count; i++) {
        code_finite(codec, &points[i].x);
        code_finite(codec, &points[i].y);
    }
    if (codec_has_read(codec)) {
        object.points = points;
        object.point_count = (int32_t)count;
        wend_pool_reoffer(pool, slot);
        codec_accept(codec, wend_object_add(map, &object, NULL));
    }
    if (codec->in)
        RELEASE(&map->memory, points, count);
}

static void code_objects(wend_codec *codec, wend_archive *archive) {
    wend_map *map = archive->map;
    wend_pool *pool = &map->grid.objects;
    if (codec->in)
        pool->item_size = sizeof(wend_placed_object);
    wend_code_pool(codec, pool, &map->memory);
    for (uint32_t slot = 0; slot < pool->used && codec->status == WEND_OK; slot++)
        if (pool_holds(pool, slot))
            code_object(codec, map, slot);
}

static bool has_sides(const wend_map *map) {
    return map->grid.side_count > 0;
}

static bool has_cell_heights(const wend_map *map) {
    return map->census.heights > 0;
}

/// True even if all objects have been removed, because their ids must not be used again.
static bool has_objects(const wend_map *map) {
    return map->grid.objects.used > 0;
}

const wend_save_ops wend_grid_save_ops = {
    .type = WEND_MAP_GRID,
    .sections = {{"GRID", "grid", NULL, code_grid},
                 {"SIDE", "blocked sides", has_sides, code_sides},
                 {"HGHT", "heights", has_cell_heights, code_heights},
                 {"OBJS", "objects", has_objects, code_objects}},
    .has_layer = grid_has_layer,
    .code_layer = code_grid_layer,
};
