// A mover is one kind of unit on a map: its moves, its corner rule and what each terrain costs it.
// A step costs its length times the cost of the cell that it enters, plus any cost for climbing or
// for changing terrain.
//
// A mover belongs to its map and has the map's threading rules. Its failures are explained by
// wend_map_error().
#ifndef WEND_MOVER_H
#define WEND_MOVER_H

#include "wend/map.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wend_mover wend_mover;

/// When a diagonal step may pass the cells beside it: two, or six for a step along all three axes.
typedef int32_t wend_corners;
enum {
    WEND_CORNERS_AVOID = 0,   ///< All must be open.
    WEND_CORNERS_CUT = 1,     ///< One may be blocked.
    WEND_CORNERS_SQUEEZE = 2, ///< All may be blocked.
};

typedef struct wend_rules {
    /// On squares, and for a walker, 4 or 8 (the default). For a flyer 6, 18 or 26 (the default).
    /// Hexes have 6.
    int32_t moves;
    /// Ignored with 4 or 6 moves.
    wend_corners corners;
    /// The length of a diagonal step on squares, from 1 to 2. The default is the square root of 2.
    double diagonal;
    /// In a volume: stand on the ground, climb and swim, rather than fly. A walker's place is the
    /// cell of its feet. Beyond the edge is solid, so it can stand on the volume's bottom.
    bool walks;
    /// On a navigation mesh with floors: its middle may come almost to a ledge, as that of a box
    /// can. By default it keeps its radius from ledges too.
    bool overhangs;
    uint8_t reserved0[2];
    /// In a volume, the mover's height in cells, from 1 to 64. The default is 2 for a walker,
    /// and for a flyer its size.
    int32_t height;
    /// How many cells it can step up onto ground, if it has that much free space above its head: at
    /// most 64, or WEND_NEVER. The default is 1.
    int32_t step;
    /// How many cells it will drop: at most 1024, or WEND_NEVER. The default is 3.
    int32_t drop;
    /// It covers this many cells along x and along y, from 1 (the default) to WEND_MAX_SIZE, and
    /// its place is the one with the lowest x and y. It pays for the most expensive cell that it
    /// fills, and takes only links and edges that are wide enough. It may straddle a ledge but not
    /// a thin wall, and cannot step where any of its cells has a blocked side in that direction. A
    /// walker is supported if there is ground under any part of it. Hexes and callback maps have
    /// only size 1.
    int32_t size;
    uint32_t reserved1;
    /// On a grid with heights (see <wend/grid.h>): what a step costs on top, for each unit of
    /// height that it goes up, or down. From 0 (the default) to WEND_MAX_COST, to three decimals.
    double climb_cost, descent_cost;
    /// The most height that one step may go up, or down; or WEND_NEVER. The default is any.
    ///
    /// On a navigation mesh with floors, it walks up and down steps of `max_climb`: at most half
    /// its height, and 2/9 by default. It gets links that drop up to `max_descent`, by default
    /// none.
    double max_climb, max_descent;
    /// For a walker, the steepest ground that it goes up, in degrees above 0 and at most 90, which
    /// is the default. It takes a steeper step only where the next six cells in that direction rise
    /// no faster than this, to within a cell. So it climbs a kerb or stairs, but not a steep ramp.
    /// On a navigation mesh with floors it is at most 85, and 45 by default.
    double slope;
    /// On a navigation mesh: how far its middle keeps from walls and from terrain that it cannot
    /// enter, in world units. Round a corner it keeps up to 3.6% further. With floors the default
    /// is a sixth of `body_height`.
    double radius;
    /// On a navigation mesh with floors, in world units. The default is 1.8, as for a person in
    /// metres, or three times the radius if that is more.
    double body_height;
    /// There it gets links that jump across gaps this wide, and up onto ledges this high. Each is 0
    /// by default. The higher a jump goes the shorter it is, down to half, and a long one needs
    /// headroom.
    float jump_length, jump_height;
    uint64_t reserved[1];
} wend_rules;

#define WEND_MAX_SIZE 32

/// Turns off `step`, `drop`, `max_climb` or `max_descent`, where 0 would mean the default.
enum { WEND_NEVER = -1 };

/// The mover that every map has, and that a query uses unless it names another.
WEND_API wend_mover *wend_map_default_mover(const wend_map *map);

/// One of a map's movers, or NULL if it has none of that number. The default one is 0, and the
/// others that still exist follow in the order of their creation. Loading keeps that order, and
/// destroying a mover renumbers those after it.
/// @optional result
WEND_API wend_mover *wend_map_mover(const wend_map *map, int32_t number);

/// Adds a mover, which starts with the default mover's present costs and footings, but not its
/// rules. On a grid it takes about 6.5 bytes a cell (4 more above size 1), and adds to the time of
/// each edit. Returns NULL for bad rules or a lack of memory.
/// @optional rules
WEND_API wend_mover *wend_mover_create(wend_map *map, const wend_rules *rules);

/// Frees a mover early. Destroying the map also frees its movers, so never call this after that; in
/// a garbage-collected language, check the order of finalizers. NULL and the default mover are
/// ignored. What still uses it comes to no harm: a field is then empty, a query or a follower gives
/// WEND_ERROR_STATE, and a unit stops and gets the default mover.
WEND_API void wend_mover_destroy(wend_mover *mover);

/// The mover's rules, with defaults filled in.
WEND_API void wend_mover_rules(const wend_mover *mover, wend_rules *rules);

/// Replaces the rules, in time that grows with the map. Returns WEND_OK, WEND_ERROR_ARGUMENT or
/// WEND_ERROR_MEMORY.
WEND_API wend_status wend_mover_set_rules(wend_mover *mover, const wend_rules *rules);

/// What a terrain costs this mover, or WEND_IMPASSABLE.
WEND_API double wend_mover_terrain_cost(const wend_mover *mover, wend_terrain terrain);

/// Sets a terrain's cost: from WEND_MIN_COST to WEND_MAX_COST, or WEND_IMPASSABLE. Making a terrain
/// that is on the map passable or impassable takes time that grows with the map, and so may
/// changing the cost of one that is common or cheaper than most. Returns WEND_OK or
/// WEND_ERROR_ARGUMENT.
WEND_API wend_status wend_mover_set_terrain_cost(wend_mover *mover, wend_terrain terrain,
                                                 double cost);

/// What a step from one terrain onto another costs on top, or WEND_IMPASSABLE.
WEND_API double wend_mover_transition_cost(const wend_mover *mover, wend_terrain from,
                                           wend_terrain to);

/// Sets that cost on a grid, as for boarding a boat: from 0 (at first) to WEND_MAX_COST, or
/// WEND_IMPASSABLE to forbid the step. It applies in one direction, and as heights do. It takes
/// time that grows with the map. Returns WEND_OK, WEND_ERROR_ARGUMENT (also if the two terrains are
/// the same), WEND_ERROR_UNSUPPORTED, or WEND_ERROR_MEMORY: the first allocates 256 KiB.
WEND_API wend_status wend_mover_set_transition_cost(wend_mover *mover, wend_terrain from,
                                                    wend_terrain to, double cost);

/// What the costs of links, edges, a pattern's moves and a callback's steps of this kind are
/// multiplied by, or WEND_IMPASSABLE.
WEND_API double wend_mover_kind_cost(const wend_mover *mover, wend_kind kind);

/// Sets that factor, which is 1 at first: from WEND_MIN_COST to WEND_MAX_COST, or WEND_IMPASSABLE
/// to forbid the kind. Returns WEND_OK or WEND_ERROR_ARGUMENT.
WEND_API wend_status wend_mover_set_kind_cost(wend_mover *mover, wend_kind kind, double factor);

/// What a cell costs this mover, with its extra cost and objects; 1 for a node. WEND_IMPASSABLE if
/// the mover cannot be there.
WEND_API double wend_mover_cell_cost(const wend_mover *mover, wend_place place);

/// How many places the mover can be in, or an error as from wend_mover_region_count().
/// @fails negative
WEND_API int64_t wend_mover_open_count(const wend_mover *mover);

/// The world position of a unit at `place`: the middle of the square that it covers. In a volume
/// that is half a cell above its feet. wend_mover_snap() is the inverse, for a unit of any size.
WEND_API wend_vec wend_mover_to_world(const wend_mover *mover, wend_place place);

/// Finds the place nearest to a world position where the mover can be, if its middle is at most
/// `reach` away in world units (FLT_MAX for any distance). Nodes with no position are skipped.
/// Returns WEND_OK, WEND_UNREACHABLE if there is none, WEND_ERROR_ARGUMENT, WEND_ERROR_STATE inside
/// an edit, or WEND_ERROR_UNSUPPORTED on a callback map with a reach of more than 64 cells.
WEND_API wend_status wend_mover_snap(const wend_mover *mover, wend_vec position, double reach,
                                     wend_place *place);

/// Lists the places that the mover can step to from `place`, with links last, and what each
/// step costs. Writes at most `capacity` to each array that is not NULL. Returns how many there are
/// (none from a blocked cell), WEND_ERROR_OFF_MAP, or WEND_ERROR_STATE inside an edit.
/// @optional places, costs
WEND_API int32_t wend_mover_neighbors(const wend_mover *mover, wend_place place, wend_place *places,
                                      double *costs, int32_t capacity);

/// Answers from the regions, in constant time. False proves that there is no path: a place is off
/// the map, blocked or cut off. True guarantees a path unless moves are one-way (regions ignore
/// direction), the map is inside an edit, or the mover has no regions (see below).
WEND_API bool wend_mover_may_reach(const wend_mover *mover, wend_place start, wend_place goal);

/// How many separate regions the mover's places form, or WEND_ERROR_STATE inside an edit.
///
/// Some movers have no regions, and need a search to learn that a goal is unreachable. For those on
/// a callback map, or with a pattern in a volume, this is WEND_ERROR_UNSUPPORTED. For one whose
/// regions ran out of memory during an edit it is WEND_ERROR_MEMORY, until a later edit can
/// allocate them.
WEND_API int32_t wend_mover_region_count(const wend_mover *mover);

#ifdef __cplusplus
}
#endif

#endif
