// Flat grids of squares or hexes. Once created, a grid is read and edited through <wend/map.h>.
#ifndef WEND_GRID_H
#define WEND_GRID_H

#include "wend/map.h"
#include "wend/mover.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A grid has at most this many cells on a side, and in all (16,384 x 16,384).
#define WEND_GRID_MAX_SIDE 32768
#define WEND_GRID_MAX_CELLS 268435456

/// The shape of the cells. With hexes, every other row is shifted right by half a cell (and the
/// hexes have a corner at the top), or every other column is shifted down (and they have a flat
/// top). Odd and even refer to a cell's own y or x, not to its distance from the grid's first cell.
/// A hex has six moves of length 1, and no corner rule or pattern.
typedef uint8_t wend_tiling;
enum {
    WEND_SQUARES = 0,
    WEND_HEX_ODD_R = 1,
    WEND_HEX_EVEN_R = 2,
    WEND_HEX_ODD_Q = 3,
    WEND_HEX_EVEN_Q = 4,
};

/// @length terrains=width * height @optional terrains
typedef struct wend_grid_options {
    /// The cell with the lowest x and y. It may be negative.
    wend_place first;
    wend_tiling tiling;
    /// Makes the last column (`wrap_x`) or row (`wrap_y`) adjacent to the first. This needs at
    /// least 3 columns or rows, and an even number if every other one is shifted. Steps, objects
    /// and distances cross the seam, but a place past the last column is off the map.
    bool wrap_x, wrap_y;
    uint8_t reserved0;
    wend_frame frame;
    /// The rules of the map's default mover.
    wend_rules rules;
    /// The initial terrain of every cell, row by row. It is copied. NULL means all WEND_FLOOR.
    const wend_terrain *terrains;
    /// Used for the map and its movers, and for its searches unless they have their own.
    wend_allocator allocator;
    /// Receives the cause if creation fails. It is not kept.
    wend_error *error;
    uint64_t reserved[8];
} wend_grid_options;

/// Creates a grid of `width` columns and `height` rows, to be freed with wend_map_destroy().
/// Returns NULL for a size past the limits, a bad option, or a lack of memory.
WEND_API wend_map *wend_grid_create(int32_t width, int32_t height,
                                    const wend_grid_options *options);

/// Creates a grid from what each cell costs, row by row: from WEND_MIN_COST to WEND_MAX_COST, or
/// infinity or WEND_IMPASSABLE for a wall. `options` has no `terrains`. Fails as wend_grid_create()
/// does, and with a message that names the cell for any other cost.
///
/// A cost of 1 becomes WEND_FLOOR, and the other costs the terrains from 2 on, in ascending order.
/// If there are more than 254 of those, every open cell is WEND_FLOOR instead, which costs the
/// least of them, and has the rest as its extra cost. Every mover starts with these costs.
/// @length costs=width * height
WEND_API wend_map *wend_grid_from_costs(int32_t width, int32_t height, const double *costs,
                                        const wend_grid_options *options);

/// Fills `layout` with the first cell, tiling, wrapping and frame of a map of any kind, and sets
/// its other members to zero. The frame has its defaults filled in, and is not `centered`: its
/// origin has been moved.
WEND_API void wend_map_layout(const wend_map *map, wend_grid_options *layout);

/// A hex's axial coordinates, with q as x and r as y. In these the six neighbours lie at the same
/// offsets everywhere. With WEND_SQUARES both calls return what they are given.
WEND_API wend_place wend_hex_to_axial(wend_tiling tiling, wend_place place);
WEND_API wend_place wend_hex_from_axial(wend_tiling tiling, wend_place axial);

/// What the side between two cells lets through, as seen from the first.
typedef int32_t wend_side;
enum {
    WEND_SIDE_OPEN = 0,
    WEND_SIDE_NO_EXIT = 1,  ///< It can be crossed only into the cell: the bottom of a ledge.
    WEND_SIDE_NO_ENTRY = 2, ///< It can be crossed only out of the cell: the top of a ledge.
    WEND_SIDE_WALL = 3,     ///< A thin wall.
};

/// Sets the side of a cell that faces `direction`: one of four for a square, and of six for a hex.
/// A diagonal step has two possible routes around its corner. Under WEND_CORNERS_AVOID both must
/// be free of blocked sides, and under the other rules at least one must be.
///
/// Returns WEND_OK, WEND_ERROR_ARGUMENT, WEND_ERROR_OFF_MAP if there is no cell on either side, or
/// WEND_ERROR_MEMORY: the first blocked side allocates a byte a cell.
WEND_API wend_status wend_grid_set_side(wend_map *map, wend_place place, wend_direction direction,
                                        wend_side side);

/// WEND_SIDE_OPEN unless that side has been set to something else.
WEND_API wend_side wend_grid_side(const wend_map *map, wend_place place, wend_direction direction);

// Heights -----------------------------------------------------------------------------------------
//
// Each cell has a height, in a unit of the game's choice, which is 0 at first. A mover's rules say
// what going up and down costs it, and how far one step may go. A side that is too high to cross is
// a blocked side for that mover, so the corner rule applies to it; a diagonal step also has to be
// within the limits itself. A big unit pays for the worst step that any of its cells takes, and a
// pattern's move for the difference between its ends. Heights affect neither links, sight nor
// world positions.

#define WEND_MAX_HEIGHT 10000.0

/// A cell's height. It is 0 beyond the edge, and on other kinds of map.
WEND_API double wend_grid_height(const wend_map *map, wend_place place);

/// These are edits like those of <wend/map.h>. A height is at most WEND_MAX_HEIGHT from 0, and is
/// rounded to three decimals. The first that is not 0 allocates 4 bytes a cell.
WEND_API wend_status wend_grid_set_height(wend_map *map, wend_place place, double height);
WEND_API wend_status wend_grid_fill_height(wend_map *map, wend_box box, double height);
/// @length heights=cells(box)
WEND_API wend_status wend_grid_paste_heights(wend_map *map, wend_box box, const double *heights);

#ifdef __cplusplus
}
#endif

#endif
