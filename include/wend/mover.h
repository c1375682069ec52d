// A mover is one kind of unit on a map: its moves, its corner rule and what each terrain costs it.
// A step costs its length times the cost of the cell that it enters.
//
// A mover belongs to its map and follows the map's rule for threads. Its failures are explained by
// wend_map_error().
#ifndef WEND_MOVER_H
#define WEND_MOVER_H

#include "wend/map.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wend_mover wend_mover;

/// When a diagonal step may pass the two cells beside it.
typedef int32_t wend_corners;
enum {
    WEND_CORNERS_AVOID = 0,   ///< Both must be open.
    WEND_CORNERS_CUT = 1,     ///< One may be blocked.
    WEND_CORNERS_SQUEEZE = 2, ///< Both may be blocked.
};

typedef struct wend_rules {
    /// 4 or 8. The default is 8.
    int32_t moves;
    /// Means nothing with 4 moves.
    wend_corners corners;
    /// The length of a diagonal step, from 1 to 2. The default is the square root of 2.
    double diagonal;
    uint64_t reserved[10];
} wend_rules;

/// The mover that every map has, and that a query uses unless it names another.
WEND_API wend_mover *wend_map_default_mover(const wend_map *map);

/// Adds a mover, which starts with the default mover's present terrain costs. It takes about
/// 5.5 bytes a cell, and its share of each edit. Returns NULL for bad rules or a lack of memory.
WEND_API wend_mover *wend_mover_create(wend_map *map, const wend_rules *rules);

/// Frees a mover sooner than its map would. NULL and the default mover are ignored.
WEND_API void wend_mover_destroy(wend_mover *mover);

/// The mover's rules, with defaults filled in.
WEND_API void wend_mover_rules(const wend_mover *mover, wend_rules *rules);

/// Replaces the rules, in time that grows with the map. Returns WEND_OK or WEND_ERROR_ARGUMENT.
WEND_API wend_status wend_mover_set_rules(wend_mover *mover, const wend_rules *rules);

/// What a terrain costs this mover, or WEND_IMPASSABLE.
WEND_API double wend_mover_terrain_cost(const wend_mover *mover, wend_terrain terrain);

/// Sets a terrain's cost: from WEND_MIN_COST to WEND_MAX_COST, or WEND_IMPASSABLE. Opening or
/// closing a terrain that the map holds takes time that grows with the map.
/// Returns WEND_OK or WEND_ERROR_ARGUMENT.
WEND_API wend_status wend_mover_set_terrain_cost(wend_mover *mover, wend_terrain terrain,
                                                 double cost);

/// What a cell costs this mover, extra cost included. WEND_IMPASSABLE if blocked or off the map.
WEND_API double wend_mover_cell_cost(const wend_mover *mover, wend_place place);

/// How many cells the mover can stand on.
WEND_API int64_t wend_mover_open_count(const wend_mover *mover);

/// Lists the cells that the mover can step to from `place`, clockwise from north, and what each
/// step costs. Writes at most `capacity` to each array that is not NULL. Returns how many there are
/// (none from a blocked cell), WEND_ERROR_OFF_MAP, or WEND_ERROR_STATE inside an edit.
WEND_API int32_t wend_mover_neighbors(const wend_mover *mover, wend_place place, wend_place *places,
                                      double *costs, int32_t capacity);

/// Answers from the regions, in constant time. False proves that there is no path: a place is off
/// the map, blocked or cut off. True means that there is one, unless the map is inside an edit.
WEND_API bool wend_mover_may_reach(const wend_mover *mover, wend_place start, wend_place goal);

/// How many separate regions the mover's open cells form, or WEND_ERROR_STATE inside an edit.
WEND_API int32_t wend_mover_region_count(const wend_mover *mover);

#ifdef __cplusplus
}
#endif

#endif
