// The result of a query, and how to keep one.
#ifndef WEND_PATH_H
#define WEND_PATH_H

#include "wend/base.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How a path is searched for. All methods agree on status and cost.
typedef int32_t wend_method;
enum {
    WEND_METHOD_AUTO = 0,  ///< The fastest method that is exact for this map and mover.
    WEND_METHOD_ASTAR = 1, ///< Plain A*, cell by cell.
    WEND_METHOD_JUMP = 2,  ///< Jump point search on a square grid, else A*.
    /// These two only show in results: WEND_METHOD_AUTO picks them for a mover that is baked.
    WEND_METHOD_LABELS = 3,    ///< Looked up, with no node expanded.
    WEND_METHOD_LANDMARKS = 4, ///< A* or jump point search, with the landmark heuristic (ALT).
    WEND_METHOD_POLYANYA = 5,  ///< The search on a navigation mesh. It too only shows in results.
};

/// The step from one point of a path to the next.
typedef struct wend_step {
    /// The nearest of all eight directions, or WEND_NO_DIRECTION straight up or down.
    wend_direction direction8;
    /// The nearest of north, east, south and west. A diagonal counts as east or west.
    wend_direction direction4;
    /// 1 if the step leads up, -1 if down, else 0.
    int8_t rise;
    /// The kind of the link, edge, pattern's move or callback's step; else 0.
    wend_kind kind;
    /// Whether it takes a link.
    bool is_link;
    /// Whether it crosses the seam of a map that wraps.
    bool wraps;
    /// Whether it is a straight line at any angle, of a smoothed path or on a navigation mesh.
    bool is_line;
    /// Whether it leads out of a wall, for a query that asked to escape.
    bool escapes;
    /// The link or the edge that it takes, or 0.
    wend_id id;
    double cost;
} wend_step;

/// A result. As wend_find() fills it, it is a view: the arrays belong to the search, and are valid
/// until its next query or until it is destroyed.
/// @length points=count, steps=count
typedef struct wend_path {
    wend_status status;
    /// The length of both arrays. It is 0 unless there is a complete or partial path and the query
    /// asked for its points.
    int32_t count;
    /// The start, each cell where the path turns, and the goal; or every cell, if the query asked.
    /// The list always has both ends of a link, an edge, a pattern's move, a callback's step, a
    /// walker's step up or drop, and a step that wraps.
    const wend_place *points;
    /// `steps[i]` leaves `points[i]`. The last one holds WEND_NO_DIRECTION.
    const wend_step *steps;
    /// WEND_IMPASSABLE if there is no complete or partial path.
    double cost;
    /// How many nodes the search expanded: cells for A*, jump points for jump search.
    int64_t expanded;
    /// The map's revision when the query ran.
    uint64_t revision;
    /// The method that ran, or WEND_METHOD_AUTO if the answer needed no search.
    wend_method method;
    /// The goal that the path reaches or heads for, and which of the query's goals that is.
    int32_t goal_index;
    wend_place goal;
    /// Tells wend_path_check() which mover found the path. Set it to 0 in a path that the game has
    /// changed, or takes to another map; then every step is checked. This is not necessary after
    /// wend_map_load().
    uint32_t stamp;
    /// The path can be followed, but a cheaper one may exist. It is set by a sliced or queued
    /// query that could not keep up with edits to the map (see wend_search_step()), and on a
    /// navigation mesh if ground of different costs had to be weighed.
    bool approximate;
    uint8_t reserved0[7];
    uint64_t reserved[5];
} wend_path;

/// Copies a result into one block that outlives its search and map, to be freed with
/// wend_path_destroy(). `allocator` may be NULL. Returns NULL for a lack of memory, or for an
/// allocator with only one of its functions.
WEND_API wend_path *wend_path_copy(const wend_path *path, const wend_allocator *allocator);

/// Frees what wend_path_copy() returned, and must not be given any other path. NULL is ignored.
WEND_API void wend_path_destroy(wend_path *copy);

#ifdef __cplusplus
}
#endif

#endif
