// A sparse array of a volume's cells, in bricks of 8 x 8 x 8. A brick also stores the cells that
// touch it, so a cell's whole neighbourhood lies in one brick; and it stores none at all if they
// all hold one value. Beyond the map's edge, a stored cell repeats the nearest one on the map.
//
// A cell's node is its brick's number times 512, plus its own number within the brick.
#ifndef WEND_MAP_VOLUME_BRICKS_H
#define WEND_MAP_VOLUME_BRICKS_H

#include "base/memory.h"
#include "map/census.h"
#include "map/map_ops.h"
#include "map/volume/stencil.h"

#include <string.h>

enum {
    BRICK_SIDE = 8,
    BRICK_NODES = 512,
    STORED_ROW = 10,
    STORED_LAYER = 100,
    STORED_CELLS = 1000,
};

typedef struct wend_brick {
    uint8_t *cells; ///< NULL if they all hold `value`.
    uint32_t value;
    uint32_t corner; ///< Its row and layer among the bricks, 16 bits each.
} wend_brick;

typedef struct wend_bricks {
    wend_brick *table; ///< NULL while every cell holds 0.
    wend_coord size;   ///< In cells.
    uint32_t across, down, count;
    wend_layer layer;
} wend_bricks;

/// Allocates nothing.
void wend_bricks_init(wend_bricks *bricks, wend_layer layer, wend_coord size);

/// Gives every cell one value. It allocates only if there is no table yet.
bool wend_bricks_reset(wend_bricks *bricks, wend_memory *memory, uint32_t value);

void wend_bricks_release(wend_bricks *bricks, wend_memory *memory);

/// Writes a box and counts its changes into `census`. Returns how many cells changed, or -1 for a
/// lack of memory, when none did.
int64_t wend_bricks_write(wend_bricks *bricks, wend_memory *memory, wend_coord_box box,
                          const wend_values *values, wend_census *census);

/// The same for a stencil's cells, which all get one value. There must be a table.
int64_t wend_bricks_stamp(wend_bricks *bricks, wend_memory *memory, const wend_stencil *stencil,
                          const wend_values *value, wend_census *census);

/// Whether it is quick to see that all the cells of a box, which is on the map, hold one value.
bool wend_bricks_are_uniform(const wend_bricks *bricks, wend_coord_box box);

static inline uint32_t bricks_node(const wend_bricks *bricks, wend_coord coord) {
    uint32_t x = (uint32_t)coord.x;
    uint32_t y = (uint32_t)coord.y;
    uint32_t z = (uint32_t)coord.z;
    uint32_t brick = (z / 8 * bricks->down + y / 8) * bricks->across + x / 8;
    return brick * BRICK_NODES + z % 8 * 64 + y % 8 * 8 + x % 8;
}

/// There must be a table.
static inline wend_coord bricks_coord(const wend_bricks *bricks, uint32_t node) {
    uint32_t corner = bricks->table[node / BRICK_NODES].corner;
    uint32_t y = corner & 0xFFFF;
    uint32_t z = corner >> 16;
    uint32_t x = node / BRICK_NODES - (z * bricks->down + y) * bricks->across;
    return (wend_coord){(int32_t)(x * 8 + node % 8), (int32_t)(y * 8 + node / 8 % 8),
                        (int32_t)(z * 8 + node / 64 % 8)};
}

/// Where a node's brick stores it.
static inline uint32_t stored_index(uint32_t node) {
    return (node / 64 % 8 + 1) * STORED_LAYER + (node / 8 % 8 + 1) * STORED_ROW + node % 8 + 1;
}

/// Where a brick stores the cell at an offset, from -1 to 8, from its own first one.
static inline size_t stored_at(wend_coord offset) {
    return (size_t)(offset.z + 1) * STORED_LAYER + (size_t)(offset.y + 1) * STORED_ROW +
           (size_t)(offset.x + 1);
}

static inline size_t bricks_cell_bytes(const wend_bricks *bricks) {
    return bricks->layer == LAYER_TERRAIN ? 1 : sizeof(uint32_t);
}

/// The brick must have cells.
static inline void brick_store(const wend_bricks *bricks, wend_brick *brick, size_t index,
                               uint32_t value) {
    if (bricks->layer == LAYER_TERRAIN)
        brick->cells[index] = (uint8_t)value;
    else
        memcpy(brick->cells + index * sizeof value, &value, sizeof value);
}

static inline uint32_t brick_read(const wend_brick *brick, wend_layer layer, size_t index) {
    uint32_t value = brick->value;
    if (brick->cells && layer == LAYER_TERRAIN)
        value = brick->cells[index];
    else if (brick->cells)
        memcpy(&value, brick->cells + index * sizeof value, sizeof value);
    return value;
}

/// `coord` is on the map.
static inline uint32_t bricks_read(const wend_bricks *bricks, wend_layer layer, wend_coord coord) {
    if (layer != LAYER_TERRAIN && !bricks->table)
        return 0;
    uint32_t node = bricks_node(bricks, coord);
    return brick_read(&bricks->table[node / BRICK_NODES], layer, stored_index(node));
}

#endif
