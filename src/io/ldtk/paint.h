// Puts the values, tiles and entities of an LDtk level's layers on the cells of its map.
#ifndef WEND_IO_LDTK_PAINT_H
#define WEND_IO_LDTK_PAINT_H

#include "io/ldtk/layer.h"

enum { LDTK_MAX_DOUBTS = 63 };

/// What a cell has on it, beside its terrain.
typedef struct wend_ldtk_mark {
    uint8_t covered : 1;  ///< A value or a tile of any layer.
    uint8_t walkable : 1; ///< One of a layer that marks all the floor.
    uint8_t doubt : 6;    ///< The index of a doubt plus 1, or 0.
} wend_ldtk_mark;

typedef struct wend_ldtk_doubt {
    const char *layer, *cause;
    char name[72]; ///< What --wall or --floor has to name.
} wend_ldtk_doubt;

typedef struct wend_ldtk_painter {
    const wend_ldtk *ldtk;
    size_t chosen;         ///< The layer that gives the map its cells.
    bool has_signs;        ///< A layer that is not empty speaks of walls.
    bool has_stated_tiles; ///< The caller adds a layer of tiles, which says nothing of the others.
    int32_t unnamed;       ///< How many IntGrid layers hold values of which nothing is known.
    wend_cell_buffer buffer;
    wend_buffer marks, tags;
    wend_ldtk_floor floor;   ///< The most that any layer says.
    const char *floor_layer; ///< The layer that says it.
    int64_t painted;
    int32_t doubt_count;
    wend_ldtk_doubt doubts[LDTK_MAX_DOUBTS];
    wend_ldtk_list unused;
} wend_ldtk_painter;

/// Paints every layer, and refuses the level if a cell that is left open is in doubt.
bool wend_ldtk_paint(wend_ldtk_painter *painter);

#endif
