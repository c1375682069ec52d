// Links join any two places of any map: doors, teleporters, stairs, jump pads. A mover may take one
// when it can stand on both ends. The calls that change a link also work on a graph's edges.
//
// These are edits, and wend_map_error() explains their failures.
//
// Paths are the cheapest with any links, and adding, disabling or removing one is a local edit. For
// a link that is cheaper than the walk between its ends, the heuristic does one of two things:
// - Up to 16 cells long, it counts the rows and columns that the link crosses as that much cheaper.
// - For a longer one, it takes the lower of two estimates: straight to the goal, or through an
//   entrance that the unit can walk to. So stairs do not mislead a search that stays on one floor.
//   It follows the 24 best entrances of each floor; with more teleporters than that in one area,
//   the search becomes more like Dijkstra's algorithm.
#ifndef WEND_LINK_H
#define WEND_LINK_H

#include "wend/map.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The most that a link, an edge or a callback's step may cost.
#define WEND_MAX_LINK_COST 1e9

/// As a link's or an edge's cost: the straight distance between its ends, as wend_map_distance()
/// gives it, or 1 where that is unknown.
#define WEND_BY_LENGTH (-WEND_IMPASSABLE)

typedef struct wend_link_options {
    /// It leads from `from` to `to` only. The default is both ways.
    bool one_way;
    /// A category that the game defines. Paths report it, and wend_mover_set_kind_cost() sets its
    /// cost factor.
    wend_kind kind;
    /// The largest size of mover that may take it. The default is any.
    uint8_t width;
    uint8_t reserved0[5];
    uint64_t reserved[5];
} wend_link_options;

/// Adds a link that costs from 0 to WEND_MAX_LINK_COST, whatever its ends cost, and sets `id`
/// unless that is NULL. Returns WEND_OK, WEND_ERROR_ARGUMENT, WEND_ERROR_OFF_MAP or
/// WEND_ERROR_MEMORY.
WEND_API wend_status wend_link_add(wend_map *map, wend_place from, wend_place to, double cost,
                                   const wend_link_options *options, wend_id *id);

typedef struct wend_link_info {
    wend_id id;
    wend_place from, to;
    double cost;
    wend_kind kind;
    uint8_t width; ///< 0 for any.
    bool one_way, enabled, is_edge;
    uint8_t reserved0[3];
    uint64_t reserved[2];
} wend_link_info;

/// Lists the map's links and edges, for example after loading a level. If `at` is not NULL, it
/// lists only those with an end there. Writes at most `capacity` of them (`links` may be NULL if
/// that is 0), and returns how many there are. One that leads both ways counts once.
/// @optional at
WEND_API int64_t wend_map_links(const wend_map *map, const wend_place *at, wend_link_info *links,
                                int64_t capacity);

// Each of these returns WEND_OK, WEND_ERROR_ARGUMENT for a bad cost, or WEND_ERROR_NOT_FOUND for an
// id that is not, or is no longer, one of this map's links or edges.

WEND_API wend_status wend_link_remove(wend_map *map, wend_id link);

/// Disables a link for every mover, or enables it again.
WEND_API wend_status wend_link_set_enabled(wend_map *map, wend_id link, bool enabled);

/// The cost is as for wend_link_add().
WEND_API wend_status wend_link_set_cost(wend_map *map, wend_id link, double cost);

#ifdef __cplusplus
}
#endif

#endif
