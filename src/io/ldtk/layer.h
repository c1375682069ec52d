// One layer of an LDtk level: its cells, its values, and what their names suggest.
#ifndef WEND_IO_LDTK_LAYER_H
#define WEND_IO_LDTK_LAYER_H

#include "io/ldtk/signs.h"

enum { LDTK_MAX_LAYERS = 256, LDTK_MAX_VALUES = 240 };

/// What a layer says about the cells that it leaves empty.
typedef enum wend_ldtk_floor {
    FLOOR_NONE,
    FLOOR_DRAWN, ///< They are no floor, unless another layer has something there.
    FLOOR_ALL,   ///< They are no floor.
} wend_ldtk_floor;

typedef struct wend_ldtk_value {
    int32_t number;
    const char *name; ///< Empty if it has none.
    wend_ldtk_sense sense;
} wend_ldtk_value;

typedef struct wend_ldtk_layer {
    const char *name;
    wend_ldtk_grid grid;
    bool has_cells; ///< It is no layer of entities.
    wend_ldtk_sense sense;
    wend_ldtk_floor floor;
    bool has_walls;   ///< The project names one of its values as a wall.
    bool has_signs;   ///< It holds something that its own name, or the layer's, calls a wall.
    bool has_unnamed; ///< It holds something of which no name says anything.
    int64_t filled;
    enum { ITEMS_DENSE, ITEMS_SPARSE, ITEMS_TILES } form;
    const json_t *items;
    int32_t value_count;
    wend_ldtk_value values[LDTK_MAX_VALUES];
} wend_ldtk_layer;

bool wend_ldtk_open_layer(const wend_ldtk *ldtk, size_t index, wend_ldtk_layer *layer);

/// Reads one of the layer's items: the cell, counted row by row, and the index of its value, or -1
/// if it is empty. A value that the project does not define is added to the layer's.
bool wend_ldtk_read_item(const wend_ldtk *ldtk, wend_ldtk_layer *layer, size_t item, size_t *cell,
                         int32_t *value);

#endif
