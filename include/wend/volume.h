// 3D volumes of cells, for flyers and walkers. Once created, a volume is read and edited through
// <wend/map.h>. It takes memory only where neighbouring cells differ, so any edit may return
// WEND_ERROR_MEMORY.
//
// A step's length is its world length divided by a cell's width, so it follows the frame's cell
// size.
//
// A place's z is up, whichever axis is up in the game. Volumes take no objects or blocked sides,
// and do not wrap. A mover flies, ignoring footing, unless its rules say `walks`.
#ifndef WEND_VOLUME_H
#define WEND_VOLUME_H

#include "wend/map.h"
#include "wend/mover.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A volume has at most this many cells on a side, and in all. A side below 8 counts as 8.
#define WEND_VOLUME_MAX_SIDE 32768
#define WEND_VOLUME_MAX_CELLS 1073741824

/// Terrains that have a meaning in a volume, until a mover says otherwise. WEND_FLOOR is air.
enum {
    WEND_WATER = 2,  ///< A liquid that costs 2.
    WEND_SLIME = 3,  ///< A liquid that costs 10.
    WEND_LAVA = 4,   ///< An impassable liquid.
    WEND_LADDER = 5, ///< A ladder that costs 1.
};

typedef struct wend_volume_options {
    /// The cell with the lowest x, y and z. It may be negative.
    wend_place first;
    /// The initial terrain of every cell.
    wend_terrain terrain;
    uint8_t reserved0[3];
    /// No side of a cell may be more than 64 times another.
    wend_frame frame;
    /// These three are as in wend_grid_options.
    wend_rules rules;
    wend_allocator allocator;
    wend_error *error;
    uint64_t reserved[8];
} wend_volume_options;

/// Creates a volume with these counts of cells along x, y and z, to be freed with
/// wend_map_destroy(). Returns NULL for a size past the limits, a bad option, or a lack of memory.
WEND_API wend_map *wend_volume_create(int32_t size_x, int32_t size_y, int32_t size_z,
                                      const wend_volume_options *options);

/// How a terrain supports a walker.
typedef int32_t wend_footing;
enum {
    /// Nothing, if the terrain is passable. If it is impassable, it is ground to stand on top of.
    WEND_FOOTING_PLAIN = 0,
    /// The walker swims in it, up and down too. It is never ground.
    WEND_FOOTING_LIQUID = 1,
    /// The walker climbs it up and down, and can stand on top of any of its cells.
    WEND_FOOTING_LADDER = 2,
};

/// With WEND_FOOTING_PLAIN, a walker wades along the bottom of water, or ignores ladders.
/// Returns WEND_OK, WEND_ERROR_ARGUMENT, or WEND_ERROR_UNSUPPORTED if the map is not a volume.
WEND_API wend_status wend_mover_set_footing(wend_mover *mover, wend_terrain terrain,
                                            wend_footing footing);

// Walkers -----------------------------------------------------------------------------------------
//
// A walker *fits* where the cell of its feet and those above it, `height` in all, are passable. It
// can be there if it is also *supported*: its feet are in a liquid or a ladder, or on ground.
// *Ground* is an impassable cell of plain footing, any cell of a ladder, or the volume's bottom.
// Each of these moves is one step:
// - Walk or swim to the next column, on the level.
// - Drop into the next column, to the first place that supports it. It must fit all the way down,
//   which is at most `drop` cells. A drop of more than `step` cells is one-way.
// - Step up onto ground in the next column, up to `step` cells higher. It needs as many open cells
//   over its head as it rises.
// - Climb or dive one cell straight up or down, to a place that supports it.
// - Let go of the bottom of a ladder or the underside of a liquid, as for a drop.
//
// A step's length is the straight line between its ends, and it pays for the most expensive cell
// that the body fills where it ends. A diagonal applies the corner rule to the whole body, at the
// start's height for a drop and at the end's for a step up. A walker never jumps a gap: add a link
// for that, or give it a pattern.

// Time and memory ---------------------------------------------------------------------------------
//
// - Terrain takes 16 bytes for each brick of 8 x 8 x 8 cells, and 1,000 more unless the brick and
//   the cells that touch it have one terrain. Extra costs and user data are stored alike, with
//   4,000.
// - A mover's regions take 20 bytes a brick, and up to 80 for each connected piece of one.
// - A search takes 8 bytes for each 256 cells of the map, and 2 KB for each half brick that it
//   reaches.
// - A flyer's search leaves out paths that only reorder the same moves, unless there is an extra
//   cost or a `weight`.
// - Each step reads the cells that a body fills, so one of thousands of cells is slow: use larger
//   cells.
// - An edit redoes a walker's regions as far above and below as its body and its steps reach, and
//   with a `slope` seven cells to each side.

#ifdef __cplusplus
}
#endif

#endif
