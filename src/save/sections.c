// Which sections a map has, and what those of every kind of map share.
#include "save/sections.h"

static const wend_save_ops *const saved_kinds[] = {&wend_grid_save_ops, &wend_volume_save_ops,
                                                   &wend_graph_save_ops, &wend_navmesh_save_ops};

enum { SAVED_KIND_COUNT = sizeof saved_kinds / sizeof(wend_save_ops *) };

/// The map must be of a kind that can be saved.
static const wend_save_ops *save_ops_of(const wend_map *map) {
    uint32_t kind = 0;
    while (kind + 1 < SAVED_KIND_COUNT && saved_kinds[kind]->type != map->ops->type)
        kind++;
    return saved_kinds[kind];
}

static bool has_layer(const wend_map *map, wend_layer layer) {
    return save_ops_of(map)->has_layer && save_ops_of(map)->has_layer(map, layer);
}

static bool has_extras(const wend_map *map) {
    return has_layer(map, LAYER_EXTRA);
}

static bool has_data(const wend_map *map) {
    return has_layer(map, LAYER_DATA);
}

static bool has_links(const wend_map *map) {
    return map->link_table.links.used > 0;
}

static void code_layer(wend_codec *codec, wend_map *map, wend_layer layer) {
    const wend_save_ops *ops = save_ops_of(map);
    if (codec_check(codec, ops->code_layer != NULL) && ops->code_layer)
        ops->code_layer(codec, map, layer);
}

static void code_extras(wend_codec *codec, wend_archive *archive) {
    code_layer(codec, archive->map, LAYER_EXTRA);
}

static void code_data(wend_codec *codec, wend_archive *archive) {
    code_layer(codec, archive->map, LAYER_DATA);
}

static const wend_section shared_sections[] = {{"XTRA", "extra costs", has_extras, code_extras},
                                               {"DATA", "user data", has_data, code_data},
                                               {"LINK", "links", has_links, wend_code_links}};

/// The order is: the section that makes the map, the layers, the kind's other sections, the links.
static const wend_section *section_of_kind(const wend_save_ops *kind, uint32_t rank) {
    uint32_t own = 1;
    while (kind->sections[own].tag)
        own++;
    if (rank == 1 || rank == 2)
        return &shared_sections[rank - 1];
    if (rank < own + 2)
        return &kind->sections[rank ? rank - 2 : 0];
    return rank == own + 2 ? &shared_sections[2] : NULL;
}

const wend_section *wend_section_at(const wend_map *map, uint32_t rank) {
    if (map)
        return section_of_kind(save_ops_of(map), rank);
    return rank < SAVED_KIND_COUNT ? saved_kinds[rank]->sections : NULL;
}

bool wend_section_is_known(const char *tag) {
    const wend_section *section;
    for (uint32_t kind = 0; kind < SAVED_KIND_COUNT; kind++)
        for (uint32_t rank = 0; (section = section_of_kind(saved_kinds[kind], rank)) != NULL;
             rank++)
            if (strcmp(section->tag, tag) == 0)
                return true;
    return false;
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
