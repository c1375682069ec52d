// One layer of an LDtk level: its cells, its values, and what their names suggest.
#ifndef WEND_IO_LDTK_LAYER_H
#define WEND_IO_LDTK_LAYER_H

#include "io/ldtk/ldtk.h"

enum { LDTK_MAX_LAYERS = 256, LDTK_MAX_VALUES = 240 };

/// In the order of how likely a layer is to be the one that blocks.
typedef enum wend_ldtk_rank {
    RANK_NO_CELLS,
    RANK_TILES,
    RANK_VALUES,
    RANK_NAMED_TILES,
    RANK_NAMED_VALUES, ///< The layer's own name suggests walls.
    RANK_WALL_VALUE,   ///< The name of one of its values does.
} wend_ldtk_rank;

typedef enum wend_ldtk_sense { SENSE_UNKNOWN, SENSE_WALL, SENSE_OPEN } wend_ldtk_sense;

typedef struct wend_ldtk_value {
    int32_t number;
    const char *name; ///< Empty if it has none.
    wend_ldtk_sense sense;
} wend_ldtk_value;

typedef struct wend_ldtk_layer {
    const char *name;
    wend_ldtk_grid grid;
    wend_ldtk_rank rank;
    enum { ITEMS_DENSE, ITEMS_SPARSE, ITEMS_TILES } form;
    const json_t *items;
    int32_t value_count;
    wend_ldtk_value values[LDTK_MAX_VALUES];
} wend_ldtk_layer;

bool wend_ldtk_open_layer(const wend_ldtk *ldtk, size_t index, wend_ldtk_layer *layer);

/// Reads one of the layer's items: the cell, counted row by row, and the index of its value, or -1
/// if it is empty. A value that the project does not define is added to the layer's.
bool wend_ldtk_read_item(wend_json *json, wend_ldtk_layer *layer, size_t item, size_t *cell,
                         int32_t *value);

#endif
