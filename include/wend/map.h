// A map is the world: what lies in each cell, and where the cells lie in the game's own space.
// <wend/grid.h>, <wend/volume.h>, <wend/graph.h>, <wend/navmesh.h> and <wend/callback.h> create
// one, and <wend/mover.h> says what its terrains mean to a kind of unit. A call that has no meaning
// on a kind of map returns WEND_ERROR_UNSUPPORTED.
//
// Threads: any number may call functions that take a const map, and search it, at once. A function
// that takes a non-const map or mover must be the only call running on that map.
#ifndef WEND_MAP_H
#define WEND_MAP_H

#include "wend/base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wend_map wend_map;

typedef int32_t wend_map_type;
enum {
    WEND_MAP_GRID = 0,
    WEND_MAP_HEX = 1,
    WEND_MAP_VOLUME = 2,
    WEND_MAP_GRAPH = 3,
    WEND_MAP_CALLBACK = 4,
    WEND_MAP_NAVMESH = 5,
};

/// One of 256 kinds of ground. Until a mover says otherwise, WEND_WALL is impassable and every
/// other kind costs 1, except for the few that <wend/volume.h> names.
typedef uint8_t wend_terrain;
enum { WEND_FLOOR = 0, WEND_WALL = 1 };

/// Which of the game's axes points up.
typedef int32_t wend_axes;
enum {
    WEND_Z_UP = 0, ///< Columns run along world x and rows along world y, as in 2D games and Quake.
    WEND_Y_UP = 1, ///< Columns run along world x and rows along world z, as in Unity and Godot.
};

/// Where a map lies in the game's world. Costs count cells, so it does not affect them, except for
/// the shape of a volume's cells.
typedef struct wend_frame {
    /// The world position of the corner of cell (0, 0), before its row or column of hexes is
    /// shifted; or of the map's middle if `centered`.
    wend_vec origin;
    /// The world size of a cell: x across a column, y across a row, z upward. A zero x means 1, and
    /// a zero y or z means the same as x. A hex fills a box of this size, and a zero y makes it
    /// regular. Each is from 1e-30 to 1e30.
    wend_vec cell_size;
    wend_axes axes;
    bool centered;
    /// Rows run against their world axis, so that north is world +y (or +z with WEND_Y_UP).
    bool flip_rows;
    uint8_t reserved[18];
    /// The world length of a hex's two sides that are perpendicular to its row (or to its column,
    /// if columns are shifted). It is above 0 and at most the cell size in that direction, or -1
    /// for a length of zero. Zero means half the cell size. The rows (or columns) are (cell size +
    /// hex_side) / 2 apart.
    double hex_side;
    /// Rotates or skews a flat grid about the origin, after all other settings: with {a, b, c, d},
    /// the point x, y of the two horizontal axes appears at ax + by, cx + dy.
    /// Zeros mean {1, 0, 0, 1}, and the usual isometric view is {1, -1, 0.5, 0.5}. Positions,
    /// offsets and velocities are projected. Lengths, such as a radius, a reach or a speed, and
    /// facings are measured on the ground, before the projection.
    double projection[4];
} wend_frame;

/// For creating a search, a field, a queue, a batch, an overlay or a follower.
typedef struct wend_create_options {
    /// The default is the map's allocator.
    wend_allocator allocator;
    /// Receives the cause if creation fails. It is not kept.
    wend_error *error;
    /// For a search, a queue or a batch: allocates the A* cost table now, at 8 bytes a cell and 32
    /// MiB at most, rather than in the first query that needs it. That query may come late: on
    /// square grids, jump point search does not need the table.
    bool preallocate;
    uint8_t reserved0[7];
    uint64_t reserved[7];
} wend_create_options;

/// Frees the map and all its movers. Whatever else was created for it may be destroyed before or
/// after, but not used after. NULL is ignored.
WEND_API void wend_map_destroy(wend_map *map);

/// It is fixed when the map is created.
WEND_API wend_map_type wend_map_type_of(const wend_map *map);

/// Why the last failed change to this map or one of its movers failed. The text belongs to the map,
/// and is empty until a call fails.
WEND_API const char *wend_map_error(const wend_map *map);

/// The bytes that the map and its movers hold from the allocator.
WEND_API size_t wend_map_bytes(const wend_map *map);

/// A number that changes with every edit of the map, or of a mover's rules or costs, that could
/// affect a path. A path whose `revision` differs may be stale: see wend_path_check(). It is reset
/// when a map is loaded.
WEND_API uint64_t wend_map_revision(const wend_map *map);

// Geometry ----------------------------------------------------------------------------------------

/// The map's cells, which are fixed when it is created. For a graph, x runs over its slots. For a
/// navigation mesh it is the box round its ground as that is now.
WEND_API wend_box wend_map_bounds(const wend_map *map);

/// Whether `place` is one of the map's cells or nodes.
WEND_API bool wend_map_contains(const wend_map *map, wend_place place);

/// The world position of the middle of a cell, which may lie off the map; on a flat grid, at the
/// origin's height. For a node, its position, or NaN if it has none.
WEND_API wend_vec wend_map_to_world(const wend_map *map, wend_place place);

/// The cell that holds a world position; on a flat grid, height is ignored. Returns WEND_OK, or
/// WEND_ERROR_OFF_MAP with `place` set to a cell on the nearest edge, or WEND_ERROR_ARGUMENT for
/// NaN. On a graph it is WEND_ERROR_UNSUPPORTED: for a node, or for a cell that a unit can stand
/// on, see wend_mover_snap().
WEND_API wend_status wend_map_from_world(const wend_map *map, wend_vec position, wend_place *place);

/// How a distance is measured: in cells, ignoring walls, and across the seam of a map that wraps.
/// On hexes every metric except Euclidean counts steps. In a volume, Euclidean and octile take the
/// shape of the cells into account. A graph or a navigation mesh has only Euclidean, in world
/// units.
typedef int32_t wend_metric;
enum {
    WEND_METRIC_EUCLIDEAN = 0, ///< In a straight line.
    WEND_METRIC_MANHATTAN = 1, ///< With 4-way movement.
    WEND_METRIC_CHEBYSHEV = 2, ///< With 8-way movement; a diagonal counts as 1.
    WEND_METRIC_OCTILE = 3,    ///< With 8-way movement; a diagonal counts as the square root of 2.
};

/// The distance between two cells, which may lie off the map. NaN for an unknown metric, or for
/// a node with no position.
WEND_API double wend_map_distance(const wend_map *map, wend_place a, wend_place b,
                                  wend_metric metric);

/// Lists the places, walls included, that are at most `radius` from `center`, row by row.
/// Writes at most `capacity` of them (`places` may be NULL if that is 0) and returns how many there
/// are, or WEND_ERROR_ARGUMENT for a negative or NaN radius, capacity, an unknown metric or a node
/// with no position. On a callback map a radius above 512 is WEND_ERROR_LIMIT.
WEND_API int32_t wend_map_within(const wend_map *map, wend_place center, double radius,
                                 wend_metric metric, wend_place *places, int32_t capacity);

// Reading cells -----------------------------------------------------------------------------------

/// A cell's terrain. Beyond the edge it is WEND_WALL.
WEND_API wend_terrain wend_map_terrain(const wend_map *map, wend_place place);

/// What a cell costs every mover on top of its terrain and objects, to five decimals. Beyond the
/// edge it is 0.
WEND_API double wend_map_extra_cost(const wend_map *map, wend_place place);

/// A cell's 32 bits of user data, which Wend never looks at. Beyond the edge it is 0.
WEND_API uint32_t wend_map_data(const wend_map *map, wend_place place);

// Editing -----------------------------------------------------------------------------------------
//
// An edit brings every mover up to date before it returns. It returns WEND_OK, WEND_ERROR_OFF_MAP
// if any of its cells is off the map, or WEND_ERROR_ARGUMENT for a bad value or a box whose min
// exceeds its max. On a flat grid only the first non-zero extra cost and the first non-zero user
// data can return WEND_ERROR_MEMORY; each allocates 4 bytes a cell.
//
// `set` changes one cell and `fill` a box. `paste` copies the caller's array into a box, row by row
// and layer by layer with no gaps; pass wend_map_bounds() for the whole map.

WEND_API wend_status wend_map_set_terrain(wend_map *map, wend_place place, wend_terrain terrain);
WEND_API wend_status wend_map_fill_terrain(wend_map *map, wend_box box, wend_terrain terrain);
/// @length terrains=cells(box)
WEND_API wend_status wend_map_paste_terrain(wend_map *map, wend_box box,
                                            const wend_terrain *terrains);

/// An extra cost runs from 0 to WEND_MAX_COST. For ground that is cheaper than floor, use a
/// terrain.
WEND_API wend_status wend_map_set_extra_cost(wend_map *map, wend_place place, double cost);
WEND_API wend_status wend_map_fill_extra_cost(wend_map *map, wend_box box, double cost);
/// @length costs=cells(box)
WEND_API wend_status wend_map_paste_extra_cost(wend_map *map, wend_box box, const double *costs);

WEND_API wend_status wend_map_set_data(wend_map *map, wend_place place, uint32_t data);
WEND_API wend_status wend_map_fill_data(wend_map *map, wend_box box, uint32_t data);
/// @length data=cells(box)
WEND_API wend_status wend_map_paste_data(wend_map *map, wend_box box, const uint32_t *data);

/// Makes the listed cells WEND_FLOOR and all others WEND_WALL. Extra costs and user data stay.
WEND_API wend_status wend_map_set_open_cells(wend_map *map, const wend_place *places,
                                             int32_t count);

/// Makes every cell WEND_FLOOR, with no extra cost, user data, height or blocked side, and removes
/// every object, link and node. Movers keep their rules.
WEND_API void wend_map_clear(wend_map *map);

/// Starts a group of edits, which together then cost no more than about two rebuilds of each mover.
/// Begin and end calls may be nested. Until the outermost ends, searches and region calls return
/// WEND_ERROR_STATE.
WEND_API void wend_map_begin_edit(wend_map *map);

/// Ends a group of edits. Returns WEND_OK, or WEND_ERROR_STATE if none was begun; on a navigation
/// mesh, also as its edits do.
WEND_API wend_status wend_map_end_edit(wend_map *map);

#ifdef __cplusplus
}
#endif

#endif
