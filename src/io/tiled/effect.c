// What one tile or object does on its layer: whether it blocks or has a cost, whether it bridges
// what is below it, and whether that is in doubt.
#include "io/tiled/tiled.h"

/// With the option `layer`, only what the caller has stated counts.
static tiled_passage passage_of(const tiled_reader *reader, const tiled_traits *traits) {
    const tiled_passage passage = wend_tiled_passage(traits);
    return !reader->options->layer || passage == STATED_BLOCKS || passage == STATED_OPEN ||
                   passage == STATED_DECOR
               ? passage
               : UNSPECIFIED;
}

tiled_surroundings wend_tiled_surround(tiled_reader *reader, const tiled_layer *layer) {
    tiled_surroundings around = {.layer = layer,
                                 .passage = layer->is_chosen ? STATED_BLOCKS
                                                             : passage_of(reader, &layer->traits)};
    around.ground =
        wend_tiled_ground(reader, layer->priced, &layer->traits, around.passage >= UNWALKABLE);
    if (around.ground.rank == RANK_WALL)
        around.ground.cell.wall = WALL_OF_LAYER;
    return around;
}

static uint8_t doubt_of(tiled_reader *reader, const tiled_traits *traits, const char *layer) {
    if (traits->blocking)
        return wend_tiled_doubt(
            reader,
            "something in layer '%.60s' has a property that makes it walkable and one that makes "
            "it block; name the one that counts with --floor or --wall",
            layer);
    if (traits->unclear)
        return wend_tiled_doubt(reader,
                                "the property '%.40s' in layer '%.60s' may or may not make a wall; "
                                "settle it with --wall or --floor, and '%.40s' or '%.40s=VALUE'",
                                traits->unclear, layer, traits->unclear, traits->unclear);
    return wend_tiled_doubt(reader,
                            "the name '%.60s' may or may not mean walls; settle it with --wall "
                            "'%.60s' or --floor '%.60s'",
                            traits->class_name, traits->class_name, traits->class_name);
}

/// Whether a thing is open although its layer blocks.
static bool is_exempt(const tiled_surroundings *around, tiled_passage passage) {
    const bool has_objects = around->layer->has_objects;
    return around->ground.rank == RANK_WALL && tiled_passes(passage) &&
           (passage == STATED_OPEN || (passage == STATED_DECOR && has_objects) ||
            (around->passage != STATED_BLOCKS && (has_objects || passage == WALKABLE)));
}

/// A thing's own ground, or its layer's if that counts for more.
static tiled_ground choose_ground(const tiled_surroundings *around, tiled_ground own,
                                  tiled_passage passage, bool is_shaped) {
    if (!is_exempt(around, passage) &&
        (own.rank < around->ground.rank ||
         (own.rank == RANK_WALL && around->ground.rank == RANK_WALL)))
        return around->ground;
    if (own.rank == RANK_WALL)
        own.cell.wall = passage == STATED_BLOCKS && !is_shaped ? WALL_OF_LAYER
                        : passage == UNWALKABLE && !is_shaped  ? UNWALKABLE_GROUND
                                                               : WALL_OF_TILE;
    return own;
}

/// The firmest wall below it that an open thing takes away.
static tiled_wall find_bridge(const tiled_surroundings *around, tiled_passage passage) {
    if (passage == STATED_OPEN)
        return WALL_OF_LAYER;
    if (around->passage == STATED_OPEN)
        return WALL_OF_TILE;
    return passage == WALKABLE || around->passage == WALKABLE ? UNWALKABLE_GROUND : NO_WALL;
}

/// Why an open thing may be a wall after all, or 0.
static uint8_t find_doubt(tiled_reader *reader, const tiled_surroundings *around,
                          const tiled_traits *traits, uint8_t sides) {
    const tiled_passage passage = passage_of(reader, traits);
    const char *name = around->layer->name;
    if (passage == IN_DOUBT)
        return doubt_of(reader, traits, name);
    if (around->passage == IN_DOUBT && !tiled_passes(passage))
        return doubt_of(reader, &around->layer->traits, name);
    if (passage == WALKABLE && is_exempt(around, passage) && !around->layer->has_objects)
        return wend_tiled_doubt(reader,
                                "a walkable tile is on layer '%.60s', which blocks; settle it with "
                                "--wall '%.60s', or with --floor and the tile's class or property",
                                name, name);
    if (sides && reader->view.orientation == HEXAGONAL)
        return wend_tiled_doubt(reader,
                                "a property in layer '%.60s' blocks one side of a square, but the "
                                "cells are hexes; name it with --wall or --floor",
                                name);
    return 0;
}

tiled_effect wend_tiled_effect(tiled_reader *reader, const tiled_surroundings *around, uint32_t gid,
                               const tiled_tile *tile, const tiled_traits *traits) {
    const tiled_layer *layer = around->layer;
    const tiled_passage passage = passage_of(reader, traits);
    const bool passes = tiled_passes(passage);
    tiled_effect e = {.marked = passage >= UNWALKABLE,
                      .has_terrain = traits->has_terrain,
                      .shaped = !reader->options->layer && tile && tile->shapes && !passes};
    e.ground =
        choose_ground(around, wend_tiled_tile_ground(reader, gid, traits, e.marked || e.shaped),
                      passage, e.shaped);
    e.ground.cell.is_shown = tile != NULL;
    e.ground.cell.is_floor = (around->passage == WALKABLE || around->passage == STATED_OPEN ||
                              layer->is_floor || passage == WALKABLE || passage == STATED_OPEN) &&
                             (tile || around->passage == WALKABLE || passes);
    if (e.ground.rank >= RANK_WALL)
        return e;
    const uint8_t sides =
        reader->options->layer || passage >= STATED_DECOR ? 0 : traits->sides | layer->traits.sides;
    e.sides = reader->view.orientation == HEXAGONAL ? 0 : sides;
    e.ground.bridges = find_bridge(around, passage);
    e.ground.cell.doubt = find_doubt(reader, around, traits, sides) & 0xFU;
    if (!e.ground.cell.doubt && e.ground.bridges == UNWALKABLE_GROUND)
        e.ground.bridge_doubt = wend_tiled_doubt(
            reader,
            "something walkable in layer '%.60s' lies over a wall; for a bridge, name its class or "
            "property with --floor, and otherwise name the wall's with --wall",
            layer->name);
    return e;
}
