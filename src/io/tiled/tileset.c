// Tilesets: the traits, shapes and sizes of their tiles, and which tile a gid stands for.
#include "io/tiled/tiled.h"

#include <stdlib.h>

typedef struct gid_range {
    uint32_t first; ///< The first member, like a tile's id, so that one comparison sorts both.
    const tiled_tileset *set;
} gid_range;

static const tiled_tileset no_tileset = {
    .plain = {.set = &no_tileset, .traits = {.class_name = "", .cost = NAN}}, .alignment = -1};

static int by_number(const void *first, const void *second) {
    const uint32_t *a = first;
    const uint32_t *b = second;
    return (*a > *b) - (*a < *b);
}

static void sort_by_number(wend_buffer *items, size_t size) {
    if (items->size > 0)
        qsort(items->bytes, items->size / size, size, by_number);
}

/// The last of the sorted items whose number is at most this one, or NULL.
static const void *find_number(const wend_buffer *items, size_t size, uint32_t number) {
    size_t low = 0;
    for (size_t high = items->size / size; low < high;) {
        const size_t middle = (low + high) / 2;
        if (by_number(items->bytes + middle * size, &number) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? items->bytes + (low - 1) * size : NULL;
}

const tiled_tile *wend_tiled_tile_of(const tiled_tileset *set, uint32_t id) {
    set = set ? set : &no_tileset;
    const tiled_tile *tile = find_number(&set->tiles, sizeof *tile, id);
    return tile && tile->id == id ? tile : &set->plain;
}

const tiled_tile *wend_tiled_tile(const tiled_reader *reader, uint32_t gid) {
    const gid_range *range = find_number(&reader->tilesets, sizeof *range, gid & GID_TILE);
    return range ? wend_tiled_tile_of(range->set, (gid & GID_TILE) - range->first)
                 : &no_tileset.plain;
}

static tiled_tile read_tile(tiled_reader *reader, const tiled_tileset *set, const json_t *node,
                            int32_t id) {
    const json_t *shapes = wend_tiled_list(reader, json_object_get(node, "objectgroup"), "objects");
    const json_t *image = json_object_get(node, "image");
    tiled_tile tile = set->plain;
    tile.id = (uint32_t)id;
    wend_tiled_read_traits(reader, node, &tile.traits);
    for (size_t i = 0; i < json_array_size(shapes); i++) {
        tiled_traits traits = NO_TRAITS;
        wend_tiled_read_traits(reader, json_array_get(shapes, i), &traits);
        if (wend_tiled_shape_blocks(&traits) && !tiled_has_mark(json_array_get(shapes, i), "point"))
            tile.shapes = shapes;
    }
    tile.size.x = wend_tiled_number(reader, image, "width", tile.size.x);
    tile.size.y = wend_tiled_number(reader, image, "height", tile.size.y);
    tile.size.x = wend_tiled_number(reader, node, "imagewidth", tile.size.x);
    tile.size.y = wend_tiled_number(reader, node, "imageheight", tile.size.y);
    tile.size.x = wend_tiled_number(reader, node, "width", tile.size.x);
    tile.size.y = wend_tiled_number(reader, node, "height", tile.size.y);
    return tile;
}

/// Before Tiled 1.2, JSON kept tiles and their properties in two objects, by id.
static void read_old_tiles(tiled_reader *reader, tiled_tileset *set, json_t *tiles,
                           json_t *properties) {
    for (int32_t pass = 0; pass < 2; pass++) {
        json_t *pairs = pass ? properties : tiles;
        for (void *at = json_object_iter(pairs); at; at = json_object_iter_next(pairs, at)) {
            const char *key = json_object_iter_key(at);
            const char *digits = key;
            int32_t id = 0;
            if (!wend_text_integer(&digits, &id) || (pass && json_object_get(tiles, key)))
                continue;
            tiled_tile tile = read_tile(reader, set, json_object_get(tiles, key), id);
            wend_tiled_read_properties(reader, json_object_get(properties, key), &tile.traits);
            wend_tiled_append(reader, &set->tiles, &tile, sizeof tile);
        }
    }
}

enum { TERRAIN_PARTS = 8, MAX_TERRAINS = 255 };

/// The terrain of each corner and edge of a tile, counted from 1.
static void read_parts(const json_t *list, int32_t parts[TERRAIN_PARTS]) {
    const char *at = json_is_string(list) ? json_string_value(list) : "";
    for (size_t i = 0; i < TERRAIN_PARTS; i++) {
        char *end = NULL;
        const double part =
            (double)strtol(at, &end, 10) + json_number_value(json_array_get(list, i));
        parts[i] = (int32_t)fmin(fmax(part, 0), INT32_MAX);
        at = end + (*end == ',');
    }
}

/// A tile inherits from a terrain that covers all of it, or that covers a part and may block.
static void inherit_terrains(tiled_traits *traits, const tiled_traits *terrains, int32_t count,
                             const int32_t parts[TERRAIN_PARTS]) {
    const tiled_traits *chosen = NULL;
    bool is_mixed = false;
    for (size_t i = 0; i < TERRAIN_PARTS; i++) {
        if (parts[i] < 1 || parts[i] > count)
            continue;
        const tiled_traits *part = &terrains[parts[i] - 1];
        is_mixed |= chosen && chosen != part;
        if (!chosen || wend_tiled_hindrance(part) > wend_tiled_hindrance(chosen))
            chosen = part;
    }
    if (!chosen || (is_mixed && wend_tiled_hindrance(chosen) == 0))
        return;
    traits->has_terrain |= wend_tiled_hindrance(chosen) > wend_tiled_hindrance(traits);
    wend_tiled_inherit(traits, chosen);
}

/// A terrain set, or Wang set, has terrains with a name, a class and properties of their own.
static void read_terrain_set(tiled_reader *reader, tiled_tileset *set, const json_t *node) {
    const json_t *colors = wend_tiled_list(reader, node, "colors");
    const json_t *tiles = wend_tiled_list(reader, node, "wangtiles");
    const int32_t count = (int32_t)fmin((double)json_array_size(colors), MAX_TERRAINS);
    tiled_traits terrains[MAX_TERRAINS];
    wend_buffer added = {0};
    for (int32_t i = 0; i < count; i++) {
        const json_t *color = json_array_get(colors, (size_t)i);
        terrains[i] = NO_TRAITS;
        wend_tiled_read_properties(reader, json_object_get(node, "properties"), &terrains[i]);
        wend_tiled_name_class(reader, wend_tiled_string(reader, color, "name", ""), &terrains[i]);
        wend_tiled_read_traits(reader, color, &terrains[i]);
    }
    for (size_t i = 0; count > 0 && i < json_array_size(tiles) && tiled_ok(reader); i++) {
        const json_t *item = json_array_get(tiles, i);
        const uint32_t id = (uint32_t)wend_tiled_integer(reader, item, "tileid", 0, -1);
        tiled_tile *known = (tiled_tile *)wend_tiled_tile_of(set, id);
        tiled_tile tile = *known;
        int32_t parts[TERRAIN_PARTS];
        read_parts(json_object_get(item, "wangid"), parts);
        inherit_terrains(&tile.traits, terrains, count, parts);
        tile.id = id;
        if (known == &set->plain)
            wend_tiled_append(reader, &added, &tile, sizeof tile);
        else
            *known = tile;
    }
    if (added.size > 0 && wend_tiled_spend(reader, (double)set->tiles.size)) {
        wend_tiled_append(reader, &set->tiles, added.bytes, added.size);
        sort_by_number(&set->tiles, sizeof(tiled_tile));
    }
    wend_buffer_release(&added);
}

/// A tileset called "walls" may hold floors too, so its name is no more than a doubt.
static void read_set_name(tiled_reader *reader, const char *name, tiled_traits *traits) {
    const wend_sign sign = wend_name_sign(name);
    if (!wend_find_stated(reader->level, reader->options, name, NULL) &&
        !(sign.is_plain && sign.blocks))
        return;
    wend_tiled_name_class(reader, name, traits);
    traits->class_sign.is_vague = true;
}

void wend_tiled_read_tileset(tiled_reader *reader, tiled_tileset *set, const json_t *node) {
    static const char alignments[] =
        "unspecified|topleft|top|topright|left|center|right|bottomleft|bottom|bottomright";
    const json_t *offset = json_object_get(node, "tileoffset");
    json_t *old_tiles = json_object_get(node, "tiles");
    set->document = reader->document;
    set->plain = (tiled_tile){.set = set, .traits = NO_TRAITS};
    set->plain.size.x = wend_tiled_number(reader, node, "tilewidth", 0);
    set->plain.size.y = wend_tiled_number(reader, node, "tileheight", 0);
    set->offset.x = wend_tiled_number(reader, offset, "x", 0);
    set->offset.y = wend_tiled_number(reader, offset, "y", 0);
    set->alignment = wend_tiled_choice(reader, node, "objectalignment", alignments, 0) - 1;
    set->fits_grid = wend_tiled_choice(reader, node, "tilerendersize", "tile|grid", 0) == 1;
    set->keeps_aspect =
        wend_tiled_choice(reader, node, "fillmode", "stretch|preserve-aspect-fit", 0) == 1;
    wend_tiled_read_properties(reader, json_object_get(node, "properties"), &set->plain.traits);
    read_set_name(reader, wend_tiled_string(reader, node, "name", ""), &set->plain.traits);
    read_old_tiles(reader, set, old_tiles, json_object_get(node, "tileproperties"));
    const json_t *tiles = json_is_object(old_tiles) ? NULL : wend_tiled_list(reader, node, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const json_t *item = json_array_get(tiles, i);
        const tiled_tile tile =
            read_tile(reader, set, item, wend_tiled_integer(reader, item, "id", 0, -1));
        wend_tiled_append(reader, &set->tiles, &tile, sizeof tile);
    }
    sort_by_number(&set->tiles, sizeof(tiled_tile));
    const json_t *terrain_sets = wend_tiled_list(reader, node, "wangsets");
    for (size_t i = 0; i < json_array_size(terrain_sets) && tiled_ok(reader); i++)
        read_terrain_set(reader, set, json_array_get(terrain_sets, i));
}

void wend_tiled_read_tilesets(tiled_reader *reader, const json_t *map) {
    const json_t *list = wend_tiled_list(reader, map, "tilesets");
    for (size_t i = 0; i < json_array_size(list) && tiled_ok(reader); i++) {
        const json_t *node = json_array_get(list, i);
        gid_range range = {(uint32_t)wend_tiled_integer(reader, node, "firstgid", 1, 0), NULL};
        range.set = wend_tiled_find_tileset(reader, node);
        wend_tiled_append(reader, &reader->tilesets, &range, sizeof range);
    }
    sort_by_number(&reader->tilesets, sizeof(gid_range));
}
