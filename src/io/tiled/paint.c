// Applies the walls and costs of a layer's tiles or objects to the grid, and adds notes that give
// the reasons.
#include "io/tiled/tiled.h"

#include "io/stagger.h"

#include <stdlib.h>
#include <string.h>

enum { MEMO_COUNT = 4096 };

/// A cached meaning of a gid, indexed by its lowest bits.
typedef struct tiled_memo {
    uint32_t gid;
    const tiled_tile *tile;
    tiled_ground ground;
    bool marked, shaped;
    bool sprawls; ///< It is larger than a cell, so its shapes say which cells it blocks.
} tiled_memo;

/// A layer's cells or objects: all, and those that block for each reason or have a cost.
typedef struct tally {
    long long filled, marked, shaped, priced;
} tally;

typedef struct painter {
    tiled_reader *reader;
    const tiled_layer *layer;
    tiled_ground ground; ///< The layer's own.
    tally tally;
    bool moved; ///< Its offset took a tile to another cell.
} painter;

static bool is_marked(const tiled_reader *reader, const tiled_traits *traits) {
    return !reader->options->layer && traits->passage == BLOCKS;
}

static bool is_shaped(const tiled_reader *reader, const tiled_tile *tile,
                      const tiled_traits *traits) {
    return !reader->options->layer && tile && tile->shapes && traits->passage != PASSES;
}

static const tiled_memo *recall(tiled_reader *reader, uint32_t gid) {
    tiled_memo *memo = &reader->memos[gid % MEMO_COUNT];
    if (memo->gid == gid)
        return memo;
    const tiled_tile *tile = wend_tiled_tile(reader, gid);
    const wend_vec cell = reader->view.tile;
    *memo = (tiled_memo){.gid = gid,
                         .tile = tile,
                         .marked = is_marked(reader, &tile->traits),
                         .shaped = is_shaped(reader, tile, &tile->traits)};
    memo->ground = wend_tiled_tile_ground(reader, gid, &tile->traits, memo->marked || memo->shaped);
    memo->sprawls = memo->shaped && reader->view.orientation == ORTHOGONAL &&
                    !tile->set->fits_grid && (tile->size.x > cell.x || tile->size.y > cell.y);
    return memo;
}

/// On a layer a tile stands on the bottom left of its cell, however its tileset aligns objects.
static void paint_large_tile(painter *p, const tiled_memo *memo, uint32_t gid, wend_place cell) {
    const wend_vec size = memo->tile->size;
    const wend_vec step = p->reader->view.tile;
    const tiled_object stamp = {.position = {cell.x * step.x, (cell.y + 1) * step.y, 0},
                                .size = gid & GID_SWAP ? (wend_vec){size.y, size.x, 0} : size,
                                .tile = memo->tile,
                                .gid = gid,
                                .on_layer = true};
    wend_tiled_cover(p->reader, &stamp, p->layer->offset, memo->ground, true);
}

/// Where the layer shows a cell's tile. Returns false if that is off the map.
static bool place_tile(painter *p, wend_place cell, wend_place *place) {
    // A tile that is half a cell off stays in its own.
    const double share = 1 - 1e-9;
    tiled_reader *reader = p->reader;
    const wend_vec offset = p->layer->offset;
    const wend_place own = *place = wend_level_from_cell(reader->level, cell);
    if ((offset.x == 0 && offset.y == 0) || !wend_tiled_ruler(reader))
        return flat_box_holds(reader->level->cells, cell);
    const wend_vec middle = wend_map_to_world(reader->ruler, own);
    const bool inside = wend_tiled_locate(
        reader, (wend_vec){middle.x + offset.x * share, middle.y + offset.y * share, 0}, place);
    p->moved |= !inside || place->x != own.x || place->y != own.y;
    return inside;
}

static void paint_cell(painter *p, uint32_t gid, wend_place cell) {
    const tiled_memo *memo = recall(p->reader, gid & GID_TILE);
    const bool own = memo->ground.rank >= p->ground.rank;
    const tiled_ground *ground = own ? &memo->ground : &p->ground;
    wend_place place;
    p->tally.filled++;
    if (ground->rank == RANK_NONE)
        return;
    p->tally.marked += ground->rank == RANK_WALL && memo->marked;
    p->tally.shaped += ground->rank == RANK_WALL && memo->shaped;
    p->tally.priced += ground->rank != RANK_WALL;
    if (memo->sprawls && ground->rank == RANK_WALL && p->ground.rank != RANK_WALL)
        paint_large_tile(p, memo, gid, cell);
    else if (place_tile(p, cell, &place))
        wend_tiled_lay(p->reader, place, ground->meaning);
}

static void paint_tiles(painter *p) {
    tiled_reader *reader = p->reader;
    const json_t *chunk;
    if (!reader->memos && (reader->memos = calloc(MEMO_COUNT, sizeof(tiled_memo))) == NULL)
        wend_tiled_fail(reader, NULL, WEND_ERROR_MEMORY, "out of memory");
    for (size_t n = 0; tiled_ok(reader) && (chunk = wend_tiled_chunk(reader, p->layer, n)) != NULL;
         n++) {
        const wend_box box = wend_tiled_chunk_box(reader, chunk);
        const uint32_t *gid = wend_tiled_cells(reader, p->layer, chunk,
                                               (size_t)(box.max.x - box.min.x + 1) *
                                                   (size_t)(box.max.y - box.min.y + 1));
        for (int32_t y = box.min.y; y <= box.max.y && tiled_ok(reader); y++)
            for (int32_t x = box.min.x; x <= box.max.x; x++, gid++)
                if (*gid & GID_TILE)
                    paint_cell(p, *gid, wend_xy(x, y));
    }
}

static void name_place(tiled_reader *reader, const tiled_object *object, wend_vec offset) {
    wend_place place;
    // A template could give one long name to any number of objects.
    wend_tiled_spend(reader, (double)strlen(object->name));
    if (wend_tiled_locate(reader, wend_tiled_spot(reader, object, offset), &place))
        wend_tiled_check(reader, NULL,
                         wend_level_add_place(reader->level, object->name, place, reader->error));
    else if (reader->stray_places.count++ == 0)
        snprintf(reader->stray_places.first, sizeof reader->stray_places.first, "'%.60s'",
                 object->name);
}

static bool has_extent(const tiled_object *object) {
    return object->tile || object->shape == POLYGON || object->shape == POLYLINE ||
           (object->shape <= CAPSULE && (object->size.x != 0 || object->size.y != 0));
}

static void paint_object(painter *p, const tiled_object *object) {
    tiled_reader *reader = p->reader;
    const tiled_traits *traits = &object->traits;
    const bool marked = is_marked(reader, traits);
    const bool shaped = is_shaped(reader, object->tile, traits);
    const bool exempt =
        traits->passage == PASSES && p->ground.rank == RANK_WALL && !reader->options->layer;
    tiled_ground ground = wend_tiled_tile_ground(reader, object->gid, traits, marked || shaped);
    ground = ground.rank >= p->ground.rank || exempt ? ground : p->ground;
    if (ground.rank == RANK_NONE)
        return;
    p->tally.filled += !exempt;
    p->tally.marked += ground.rank == RANK_WALL && marked;
    p->tally.shaped += ground.rank == RANK_WALL && shaped;
    p->tally.priced += ground.rank != RANK_WALL;
    wend_tiled_cover(reader, object, p->layer->offset, ground, shaped);
}

static void paint_objects(painter *p) {
    tiled_reader *reader = p->reader;
    const json_t *list = wend_tiled_list(reader, p->layer->node, "objects");
    for (size_t i = 0; i < json_array_size(list) && tiled_ok(reader); i++) {
        const tiled_object object = wend_tiled_object(reader, json_array_get(list, i));
        if (*object.name && p->layer->walls != WALLS_BY_HINT)
            name_place(reader, &object, p->layer->offset);
        if (has_extent(&object))
            paint_object(p, &object);
    }
}

static void tell(const painter *p, const char *what, long long count, const char *why) {
    if (count > 0)
        TILED_NOTE(p->reader, false, "%s: %lld %s%s of layer '%.100s', %s", what, count,
                   p->layer->has_objects ? "object" : "cell", count == 1 ? "" : "s", p->layer->name,
                   why);
}

static void report(const painter *p) {
    static const char *const reasons[] = {[WALLS_BY_CONVENTION] = "which is a collision layer",
                                          [WALLS_BY_OPTION] = "which --layer names",
                                          [WALLS_BY_HINT] = "by its name"};
    if (p->ground.rank == RANK_WALL) {
        tell(p, "walls", p->tally.filled - (p->layer->has_objects ? 0 : p->tally.priced),
             reasons[p->layer->walls]);
    } else {
        tell(p, "walls", p->tally.marked, "by a class or a property such as 'collides'");
        tell(p, "walls", p->tally.shaped, "by a tile's collision shape");
    }
    tell(p, "costs", p->tally.priced, "by a 'cost' property or by --cost");
    if (p->moved)
        TILED_NOTE(
            p->reader, false,
            "layer '%.100s' is offset by %g,%g pixels, so its tiles count in the cells where "
            "they show",
            p->layer->name, p->layer->offset.x, p->layer->offset.y);
}

void wend_tiled_paint(tiled_reader *reader, tiled_layer *layer) {
    painter p = {.reader = reader, .layer = layer};
    p.ground = wend_tiled_ground(reader, layer->priced, &layer->traits, layer->walls != NOT_WALLS);
    (layer->has_objects ? paint_objects : paint_tiles)(&p);
    if (!layer->has_objects && layer->walls != WALLS_BY_HINT && tiled_ok(reader))
        wend_tiled_check(
            reader, NULL,
            wend_level_add_layer(reader->level, layer->name, p.tally.filled, reader->error));
    layer->idle =
        p.ground.rank == RANK_NONE && p.tally.marked + p.tally.shaped + p.tally.priced == 0 &&
        (p.tally.filled > 0 || json_array_size(json_object_get(layer->node, "objects")) > 0);
    report(&p);
}
