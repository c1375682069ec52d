// The cells of a saved volume, brick by brick. A brick is one value if it and all that touches it
// hold that value, as in memory, so what a reader allocates follows the size of what it reads.
// Any other brick lists its own cells, and a reader copies in those that touch them.
#include "save/sections.h"

/// The places of a brick that are on the map.
static wend_coord_box own_cells(const wend_map *map, wend_coord which) {
    return coord_box_overlap(volume_brick(which), lattice_box(&map->lattice));
}

static wend_brick *brick_at(const wend_bricks *bricks, wend_coord which) {
    return &bricks->table[bricks_node(bricks, volume_brick(which).min) / BRICK_NODES];
}

static void code_brick(wend_codec *codec, wend_map *map, wend_bricks *bricks, wend_coord which) {
    const size_t width = bricks_cell_bytes(bricks);
    wend_brick *brick = brick_at(bricks, which);
    bool mixed = brick->cells != NULL;
    wend_code_bool(codec, &mixed);
    if (!mixed) {
        uint8_t value[8];
        store_bytes(value, brick->value);
        wend_code_bytes(codec, value, width);
        if (codec->in)
            brick->value = (uint32_t)load_bytes(value);
        return;
    }
    if (codec->in)
        brick->cells = wend_memory_take(&map->memory, STORED_CELLS, width);
    codec_need(codec, brick->cells != NULL, WEND_ERROR_MEMORY);
    const wend_coord sides = coord_box_sides(own_cells(map, which));
    for (int32_t z = 0; brick->cells && z < sides.z; z++)
        for (int32_t y = 0; y < sides.y; y++)
            wend_code_array(codec, brick->cells + stored_at((wend_coord){0, y, z}) * width,
                            (size_t)sides.x, width);
}

/// Whether each uniform brick among `others` has the same value as the cells of this brick that
/// touch it.
static bool agrees_with(const wend_map *map, const wend_bricks *bricks, wend_coord which,
                        wend_coord_box others) {
    const wend_brick *brick = brick_at(bricks, which);
    FOR_EACH_COORD (next, others) {
        const wend_brick *other = brick_at(bricks, next);
        if (other->cells || (!brick->cells && brick->value == other->value))
            continue;
        const wend_coord_box touching = coord_box_overlap(
            own_cells(map, which), coord_box_grown(volume_brick(next), (wend_coord){1, 1, 1}));
        FOR_EACH_COORD (coord, touching) {
            if (bricks_read(bricks, bricks->layer, coord) != other->value)
                return false;
        }
    }
    return true;
}

/// Returns false for a value that no edit could have given.
static bool count_cells(wend_census *census, wend_layer layer, uint32_t value, uint32_t amount) {
    if (layer == LAYER_TERRAIN)
        census->cells[value] += amount;
    else if (layer == LAYER_EXTRA)
        census_resize_extra(census, 0, value, amount);
    return layer != LAYER_EXTRA || value <= raw_cost_of(WEND_MAX_COST);
}

/// Counts a brick's own cells, and gives it those that touch them. Returns whether they are valid.
static bool complete_brick(wend_map *map, const wend_bricks *bricks, wend_coord which) {
    const wend_coord_box all = lattice_box(&map->lattice);
    const wend_coord_box own = own_cells(map, which);
    const wend_coord_box stored = coord_box_grown(volume_brick(which), (wend_coord){1, 1, 1});
    wend_brick *brick = brick_at(bricks, which);
    if (!brick->cells)
        return count_cells(&map->census, bricks->layer, brick->value,
                           (uint32_t)coord_box_cells(own));
    bool sound = true;
    size_t index = 0;
    FOR_EACH_COORD (coord, stored) {
        if (coord_box_holds(own, coord))
            sound &= count_cells(&map->census, bricks->layer,
                                 brick_read(brick, bricks->layer, index), 1);
        else
            brick_store(bricks, brick, index,
                        bricks_read(bricks, bricks->layer, coord_box_clamp(all, coord)));
        index++;
    }
    return sound;
}

static void complete_layer(wend_codec *codec, wend_map *map, const wend_bricks *bricks) {
    const wend_coord_box all = volume_bricks_of(lattice_box(&map->lattice));
    if (bricks->layer == LAYER_TERRAIN)
        map->census.cells[WEND_FLOOR] = 0;
    FOR_EACH_COORD (which, all) {
        // Two uniform bricks need only one look at each other. If they meet only at an edge or a
        // corner, the bricks between them tell whether they agree.
        wend_coord_box others = coord_box_grown(coord_box_of(which), (wend_coord){1, 1, 1});
        others.min = brick_at(bricks, which)->cells ? others.min : which;
        if (!codec_check(codec,
                         complete_brick(map, bricks, which) &&
                             agrees_with(map, bricks, which, coord_box_overlap(others, all))))
            return;
    }
}

static void code_volume_layer(wend_codec *codec, wend_map *map, wend_layer layer) {
    const wend_coord_box all = volume_bricks_of(lattice_box(&map->lattice));
    wend_bricks *bricks = &map->volume[layer];
    if (!bricks->table &&
        !codec_need(codec, wend_bricks_reset(bricks, &map->memory, 0), WEND_ERROR_MEMORY))
        return;
    FOR_EACH_COORD (which, all) {
        code_brick(codec, map, bricks, which);
        if (codec->status != WEND_OK)
            return;
    }
    if (codec->in)
        complete_layer(codec, map, bricks);
}

static bool volume_has_layer(const wend_map *map, wend_layer layer) {
    const wend_bricks *bricks = &map->volume[layer];
    for (uint32_t i = 0; bricks->table && i < bricks->count; i++)
        if (bricks->table[i].cells || bricks->table[i].value)
            return true;
    return false;
}

static void code_volume(wend_codec *codec, wend_archive *archive) {
    wend_grid_options layout;
    wend_coord size;
    wend_code_layout(codec, archive->map, &layout, &size);
    if (codec->in) {
        const wend_volume_options options = {.first = layout.first,
                                             .frame = layout.frame,
                                             .allocator = archive->allocator,
                                             .error = &archive->cause};
        // A brick takes two bytes at least.
        const double least = 2 * ceil(size.x / 8.0) * ceil(size.y / 8.0) * ceil(size.z / 8.0);
        if (!codec_check(codec, least <= (double)codec_left(codec)) ||
            !wend_archive_adopt(archive, codec, wend_volume_make(size, &options, true)))
            return;
    }
    code_volume_layer(codec, archive->map, LAYER_TERRAIN);
}

const wend_save_ops wend_volume_save_ops = {
    .type = WEND_MAP_VOLUME,
    .sections = {{"VOLU", "volume", NULL, code_volume}},
    .has_layer = volume_has_layer,
    .code_layer = code_volume_layer,
};
