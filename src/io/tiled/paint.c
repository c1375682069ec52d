// Applies the walls and costs of a layer's tiles or objects to the grid, and adds notes that give
// the reasons.
#include "io/tiled/tiled.h"

#include "io/stagger.h"

#include <stdlib.h>
#include <string.h>

enum { MEMO_COUNT = 4096 };

/// A cached effect of a gid on the layer that is being painted, indexed by its lowest bits.
typedef struct tiled_memo {
    uint32_t gid;
    const tiled_layer *layer;
    const tiled_tile *tile;
    tiled_effect effect;
    bool sprawls; ///< It is not just on its own cell.
} tiled_memo;

/// A layer's cells or objects: all, and those that block for each reason or have another effect.
typedef struct tally {
    long long filled, walls, marked, by_terrain, shaped, priced, sided, plain;
} tally;

typedef struct painter {
    tiled_reader *reader;
    const tiled_layer *layer;
    tiled_surroundings around;
    tally tally;
    bool moved; ///< Its offset took a tile to another cell.
} painter;

static void count_effect(painter *p, const tiled_effect *e) {
    const bool blocks = e->ground.rank == RANK_WALL;
    p->tally.walls += blocks;
    p->tally.marked += blocks && e->marked && !e->has_terrain;
    p->tally.by_terrain += blocks && e->marked && e->has_terrain;
    p->tally.shaped += blocks && e->shaped;
    p->tally.priced += !blocks && e->ground.rank != RANK_NONE;
    p->tally.sided += e->sides != 0;
    p->tally.plain += e->ground.rank == RANK_NONE && !e->sides;
}

/// Whether a square picture is so near to its own cell that it holds no other's middle. Tracing it
/// would find only that cell.
static bool stays_in_cell(const painter *p, const tiled_tile *tile, wend_vec size) {
    const wend_vec cell = p->reader->view.tile;
    return size.x == size.y && p->layer->offset.x == 0 && p->layer->offset.y == 0 &&
           !tile->set->fits_grid &&
           fabs(tile->set->offset.x) + fabs(size.x - cell.x) <= cell.x / 4 &&
           fabs(tile->set->offset.y) + fabs(size.y - cell.y) <= cell.y / 4;
}

static const tiled_memo *recall(const painter *p, uint32_t gid) {
    tiled_reader *reader = p->reader;
    tiled_memo *memo = &reader->memos[gid % MEMO_COUNT];
    if (memo->gid == gid && memo->layer == p->layer)
        return memo;
    const tiled_tile *tile = wend_tiled_tile(reader, gid);
    const wend_vec cell = reader->view.tile;
    const wend_vec size = tile->set->fits_grid ? cell : tile->size;
    *memo = (tiled_memo){.gid = gid,
                         .layer = p->layer,
                         .tile = tile,
                         .effect = wend_tiled_effect(reader, &p->around, gid, tile, &tile->traits)};
    if (tile->size.x < 1 || tile->size.y < 1 ||
        (!memo->effect.shaped && stays_in_cell(p, tile, size)))
        return memo;
    const bool keeps_outline = reader->options->navmesh && memo->effect.ground.rank == RANK_WALL;
    memo->sprawls =
        reader->view.orientation != ORTHOGONAL
            ? tiled_is_wide(reader, size) && memo->effect.ground.rank != RANK_NONE
            : size.x > cell.x || size.y > cell.y || tile->set->offset.x != 0 ||
                  tile->set->offset.y != 0 ||
                  (memo->effect.shaped && (keeps_outline || wend_tiled_overhangs(reader, tile)));
    return memo;
}

/// On a layer a tile stands on the bottom left of its cell, however its tileset aligns objects.
static void paint_large_tile(painter *p, const tiled_memo *memo, uint32_t gid, wend_place cell) {
    tiled_reader *reader = p->reader;
    const wend_vec step = reader->view.tile;
    const wend_vec size = memo->tile->set->fits_grid ? step : memo->tile->size;
    if (!wend_tiled_ruler(reader))
        return;
    const wend_vec middle =
        wend_map_to_world(reader->ruler, wend_level_from_cell(reader->level, cell));
    const tiled_object stamp = {.position = {middle.x - step.x / 2, middle.y + step.y / 2, 0},
                                .size = size,
                                .tile = memo->tile,
                                .gid = gid,
                                .on_layer = true};
    wend_tiled_cover(reader, &stamp, p->layer->offset, memo->effect.ground,
                     memo->effect.shaped && memo->effect.ground.rank == RANK_WALL);
}

/// Turns a tile's sides over with it. The diagonal flip comes first.
static uint32_t flip_sides(uint32_t sides, uint32_t gid) {
    uint32_t flipped = 0;
    for (uint32_t side = 0; side < WEND_NO_DIRECTION; side += 2) {
        uint32_t shown = gid & GID_SWAP ? 14 - side : side;
        shown = gid & GID_FLIP_X ? 16 - shown : shown;
        shown = gid & GID_FLIP_Y ? 20 - shown : shown;
        flipped |= (sides >> side & 1U) << shown % 8;
    }
    return flipped;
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
    static const tiled_ground picture = {.cell.is_shown = true};
    const tiled_memo *memo = recall(p, gid & GID_TILE);
    wend_place place;
    p->tally.filled++;
    count_effect(p, &memo->effect);
    if (memo->sprawls)
        paint_large_tile(p, memo, gid, cell);
    if (!place_tile(p, cell, &place))
        return;
    wend_tiled_lay(p->reader, place, memo->sprawls ? &picture : &memo->effect.ground);
    if (memo->effect.sides)
        wend_tiled_lay_sides(p->reader, place, flip_sides(memo->effect.sides, gid));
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
    const wend_vec spot = wend_tiled_spot(reader, object, offset);
    if (wend_tiled_locate(reader, spot, &place)) {
        wend_tiled_check(reader, NULL,
                         wend_level_add_place(reader->level, object->name, place, reader->error));
        wend_tiled_append(reader, &reader->outlines.spots, &spot, sizeof spot);
    } else if (reader->stray_places.count++ == 0) {
        snprintf(reader->stray_places.first, sizeof reader->stray_places.first, "'%.60s'",
                 object->name);
    }
}

static bool has_extent(const tiled_object *object) {
    return object->tile || object->shape == POLYGON || object->shape == POLYLINE ||
           (object->shape <= CAPSULE && (object->size.x != 0 || object->size.y != 0));
}

static void paint_object(painter *p, const tiled_object *object) {
    tiled_reader *reader = p->reader;
    const wend_vec cell = reader->view.tile;
    const wend_sign sign = wend_name_sign(object->name);
    const wend_stated stated = wend_find_stated(reader->level, reader->options, object->name, NULL);
    tiled_traits traits = object->traits;
    // If its class says nothing, its name may.
    if (!traits.class_sign.topic && !traits.class_stated &&
        (stated ||
         (sign.blocks && !sign.is_vague &&
          (sign.is_plain || sign.topic == TOPIC_WALL || sign.topic == TOPIC_COLLISION)))) {
        traits.class_sign = sign;
        traits.class_sign.is_vague = !sign.is_plain;
        traits.class_stated = stated;
        traits.class_name =
            wend_has_cost(reader->options, traits.class_name) ? traits.class_name : object->name;
    }
    tiled_effect e = wend_tiled_effect(reader, &p->around, object->gid, object->tile, &traits);
    if (e.sides && (object->points || object->size.x > cell.x || object->size.y > cell.y))
        e.ground.cell.doubt =
            wend_tiled_doubt(reader,
                             "an object in layer '%.60s' has a property for one side, but is "
                             "larger than a cell; name that property with --wall or --floor",
                             p->layer->name) &
            0xFU;
    wend_place place;
    count_effect(p, &e);
    if (e.ground.rank != RANK_NONE || e.ground.bridges || e.ground.cell.doubt ||
        e.ground.cell.is_shown || e.ground.cell.is_floor)
        wend_tiled_cover(reader, object, p->layer->offset, e.ground, e.shaped);
    if (e.sides &&
        wend_tiled_locate(reader, wend_tiled_spot(reader, object, p->layer->offset), &place))
        wend_tiled_lay_sides(reader, place, flip_sides(e.sides, object->gid));
}

static void paint_objects(painter *p) {
    tiled_reader *reader = p->reader;
    const json_t *list = wend_tiled_list(reader, p->layer->node, "objects");
    for (size_t i = 0; i < json_array_size(list) && tiled_ok(reader); i++) {
        const tiled_object object = wend_tiled_object(reader, json_array_get(list, i));
        if (*object.name)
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
    if (p->around.ground.rank == RANK_WALL) {
        tell(p, "walls", p->tally.walls,
             p->layer->is_chosen                  ? "which --layer names"
             : p->around.passage == STATED_BLOCKS ? "which --wall names"
                                                  : "which is a collision layer");
    } else {
        tell(p, "walls", p->tally.marked, "by a class or a property such as 'collides'");
        tell(p, "walls", p->tally.by_terrain, "by their terrain in a terrain set");
        tell(p, "walls", p->tally.shaped, "by a tile's collision shape");
    }
    tell(p, "thin walls", p->tally.sided, "by a property for one side");
    tell(p, "costs", p->tally.priced, "by a 'cost' property or by --cost");
    if (p->moved)
        TILED_NOTE(
            p->reader, false,
            "layer '%.100s' is offset by %g,%g pixels, so its tiles count in the cells where "
            "they show",
            p->layer->name, p->layer->offset.x, p->layer->offset.y);
}

void wend_tiled_paint(tiled_reader *reader, const tiled_layer *layer) {
    painter p = {.reader = reader, .layer = layer, .around = wend_tiled_surround(reader, layer)};
    (layer->has_objects ? paint_objects : paint_tiles)(&p);
    if (!layer->has_objects && tiled_ok(reader))
        wend_tiled_check(
            reader, NULL,
            wend_level_add_layer(reader->level, layer->name, p.tally.filled, reader->error));
    // In a side view, "Ground" is what blocks, and the air is empty.
    const bool is_floor =
        !reader->options->layer && p.tally.plain > p.tally.walls + p.tally.priced + p.tally.sided &&
        (p.around.passage == WALKABLE || (layer->is_floor && !layer->has_objects));
    reader->has_floor |= is_floor;
    reader->has_walkable_layer |= is_floor && p.around.passage == WALKABLE &&
                                  layer->traits.class_sign.topic == TOPIC_WALKING &&
                                  layer->traits.class_sign.is_plain;
    if (!is_floor && p.around.passage == UNSPECIFIED &&
        p.tally.walls + p.tally.priced + p.tally.sided == 0 && p.tally.plain > 0)
        wend_tiled_note_unused(reader, UNUSED_LAYER, layer->name);
    report(&p);
}
