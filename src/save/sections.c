// Which sections a map has, and what those of every kind of map share.
#include "save/sections.h"

static bool is_grid(const wend_map *map) {
    return map_is(map, WEND_MAP_GRID);
}

static bool is_volume(const wend_map *map) {
    return map_is(map, WEND_MAP_VOLUME);
}

static bool is_graph(const wend_map *map) {
    return map_is(map, WEND_MAP_GRAPH);
}

static bool has_layer(const wend_map *map, wend_layer layer) {
    return is_grid(map) ? wend_grid_has_layer(map, layer)
                        : is_volume(map) && wend_volume_has_layer(map, layer);
}

static bool has_extras(const wend_map *map) {
    return has_layer(map, LAYER_EXTRA);
}

static bool has_data(const wend_map *map) {
    return has_layer(map, LAYER_DATA);
}

static bool has_sides(const wend_map *map) {
    return is_grid(map) && map->grid.side_count > 0;
}

/// True even if all objects have been removed, because their ids must not be used again.
static bool has_objects(const wend_map *map) {
    return is_grid(map) && map->grid.objects.used > 0;
}

static bool has_links(const wend_map *map) {
    return map->link_table.links.used > 0;
}

static void code_layer(wend_codec *codec, wend_map *map, wend_layer layer) {
    if (codec_check(codec, map_has_cells(map)))
        (is_grid(map) ? wend_code_grid_layer : wend_code_volume_layer)(codec, map, layer);
}

static void code_extras(wend_codec *codec, wend_archive *archive) {
    code_layer(codec, archive->map, LAYER_EXTRA);
}

static void code_data(wend_codec *codec, wend_archive *archive) {
    code_layer(codec, archive->map, LAYER_DATA);
}

const wend_section *wend_section_at(uint32_t rank) {
    static const wend_section sections[] = {
        {"GRID", "grid", true, is_grid, wend_code_grid},
        {"VOLU", "volume", true, is_volume, wend_code_volume},
        {"GRPH", "nodes", true, is_graph, wend_code_graph},
        {"XTRA", "extra costs", false, has_extras, code_extras},
        {"DATA", "user data", false, has_data, code_data},
        {"SIDE", "blocked sides", false, has_sides, wend_code_sides},
        {"OBJS", "objects", false, has_objects, wend_code_objects},
        {"LINK", "links", false, has_links, wend_code_links},
    };
    return rank < sizeof sections / sizeof *sections ? &sections[rank] : NULL;
}

static void code_frame(wend_codec *codec, wend_frame *frame) {
    enum { FLIPPED = 1, SHAPED = 2 };
    uint8_t flags = (frame->flip_rows ? FLIPPED : 0) | (frame->hex_side != 0 ? SHAPED : 0);
    for (int32_t i = 0; i < 4; i++)
        flags |= frame->projection[i] != 0 ? SHAPED : 0;
    wend_code_bytes(codec, &flags, 1);
    codec_check(codec, flags <= (FLIPPED | SHAPED));
    frame->flip_rows = flags & FLIPPED;
    wend_code_i32(codec, &frame->axes);
    code_position(codec, &frame->origin);
    code_position(codec, &frame->cell_size);
    if (!(flags & SHAPED))
        return;
    code_finite(codec, &frame->hex_side);
    for (int32_t i = 0; i < 4; i++)
        code_finite(codec, &frame->projection[i]);
}

void wend_code_layout(wend_codec *codec, const wend_map *map, wend_grid_options *layout,
                      wend_coord *size) {
    wend_place sides = {0};
    *layout = (wend_grid_options){0};
    if (map) {
        wend_map_layout(map, layout);
        sides = wend_xyz(map->lattice.size.x, map->lattice.size.y, map->lattice.size.z);
    }
    code_place(codec, &sides);
    code_place(codec, &layout->first);
    wend_code_bytes(codec, &layout->tiling, 1);
    wend_code_bool(codec, &layout->wrap_x);
    wend_code_bool(codec, &layout->wrap_y);
    code_frame(codec, &layout->frame);
    *size = (wend_coord){sides.x, sides.y, sides.z};
}

bool wend_archive_adopt(wend_archive *archive, wend_codec *codec, wend_map *map) {
    archive->map = map;
    if (!map)
        return codec_accept(codec, archive->cause.status);
    wend_map_begin_edit(map);
    return true;
}
