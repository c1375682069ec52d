// An overlay holds temporary obstacles and costs for a query, such as where the other units stand.
// Searches, fields and sight lines all take one, and the map is not touched.
//
// A sliced search and a field copy it when they begin, so it may then be changed or destroyed. Any
// number of threads may read an overlay, while none changes it.
// A navigation mesh has no cells to mark, and gives WEND_ERROR_UNSUPPORTED.
//
// Jump point search first looks for a path without the marks, and then adds only those that the
// path runs into, so units that stand elsewhere cost nothing. Over more than 256 pasted costs a
// search runs as A*, and a big unit's is several times slower.
#ifndef WEND_OVERLAY_H
#define WEND_OVERLAY_H

#include "wend/map.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wend_overlay wend_overlay;

/// The flags that an overlay sets on a place. They combine with `|`, and apply to a big unit if it
/// covers the place at all.
typedef uint32_t wend_marks;
enum {
    WEND_MARK_BLOCKED = 1,   ///< Like a wall, but a walker or a pattern cannot use it as ground.
    WEND_MARK_NO_STOP = 2,   ///< A path may cross it but not end on it, as with an ally's cell.
    WEND_MARK_ENDS_MOVE = 4, ///< Only a move that starts on it can leave it: a zone of control.
    /// A unit of size 1 stands here. No path passes it or ends on it, but one may start on it, so
    /// one overlay serves all units.
    WEND_MARK_OCCUPIED = WEND_MARK_NO_STOP | WEND_MARK_ENDS_MOVE,
};

/// Creates an empty overlay for `map`, to be freed with wend_overlay_destroy(). Returns NULL for a
/// bad option or a lack of memory.
WEND_API wend_overlay *wend_overlay_create(const wend_map *map, const wend_create_options *options);

/// Units that plan with it go on without it. NULL is ignored.
WEND_API void wend_overlay_destroy(wend_overlay *overlay);

/// Replaces a place's marks and extra cost. `extra_cost`, from 0 to WEND_MAX_COST, adds to a
/// cell's cost, or on a graph to that of every edge into the node. Returns WEND_OK,
/// WEND_ERROR_ARGUMENT, WEND_ERROR_OFF_MAP or WEND_ERROR_MEMORY.
WEND_API wend_status wend_overlay_set(wend_overlay *overlay, wend_place place, wend_marks marks,
                                      double extra_cost);

/// The same, except that it keeps the marks that the place has, and adds to its extra cost, up to
/// WEND_MAX_COST.
WEND_API wend_status wend_overlay_add(wend_overlay *overlay, wend_place place, wend_marks marks,
                                      double extra_cost);

/// Replaces the extra costs of a box of cells by those of an array, such as a map of danger, and
/// keeps their marks. The array runs row by row and layer by layer. On a grid, many costs take 4
/// bytes for each cell of the map, and a search over them is about as fast as over the map's own.
/// Returns as wend_overlay_set() does, or WEND_ERROR_UNSUPPORTED on a map without cells. After
/// WEND_ERROR_MEMORY some of the cells may have their new costs.
/// @length costs=cells(box)
WEND_API wend_status wend_overlay_paste_costs(wend_overlay *overlay, wend_box box,
                                              const double *costs);

/// Makes queries see the map without one object, such as the unit's own; 0 for none. If it is
/// solid, they cannot use the regions, and need a search to learn that a goal is unreachable.
WEND_API void wend_overlay_ignore(wend_overlay *overlay, wend_id object);

/// Empties the overlay, and keeps its memory for the next use.
WEND_API void wend_overlay_clear(wend_overlay *overlay);

#ifdef __cplusplus
}
#endif

#endif
