// Finding a path. A search is the scratch memory for one query at a time: create one for each
// thread, and reuse it. It serves every mover of its map, and needs no reset after an edit.
#ifndef WEND_SEARCH_H
#define WEND_SEARCH_H

#include "wend/map.h"
#include "wend/mover.h"
#include "wend/overlay.h"
#include "wend/path.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wend_search wend_search;

/// A search's estimate of the remaining cost. Each accounts for the mover's cheapest terrain
/// and for links, so costs below 1 and teleporters are safe. AUTO and NONE work on every map. The
/// others need a square grid with its normal moves, and otherwise give WEND_ERROR_UNSUPPORTED.
/// "Shortest" below means that the path is optimal.
typedef int32_t wend_heuristic;
enum {
    WEND_HEURISTIC_AUTO = 0,      ///< The best for the map and the moves. Shortest.
    WEND_HEURISTIC_OCTILE = 1,    ///< Shortest.
    WEND_HEURISTIC_MANHATTAN = 2, ///< Shortest with 4 moves; with 8, at most 2 / diagonal times it.
    WEND_HEURISTIC_EUCLIDEAN = 3, ///< Shortest.
    /// The mean of octile and Manhattan. Its cost bound is the mean of theirs.
    WEND_HEURISTIC_MEAN = 4,
    WEND_HEURISTIC_NONE = 5, ///< Dijkstra's algorithm. Shortest.
};

/// @keeps mover, sight
typedef struct wend_query {
    /// A mover of the search's map. NULL is the map's default one.
    const wend_mover *mover;
    /// Multiplies the heuristic: from 1 (the default) to 1000. Above 1 the search usually expands
    /// fewer nodes, and the path may cost up to this many times the optimal cost.
    double weight;
    wend_method method;
    /// With any heuristic except the default, or any weight above 1, the query runs as A*.
    wend_heuristic heuristic;
    /// List every cell of the path rather than its turning points.
    bool every_cell;
    /// Smooth the path into straight lines at any angle (string pulling). Its cost is then what
    /// wend_line_cost() gives for those lines, which is no more than it gives for the original
    /// steps. Links, steps across a seam, a pattern's moves and a walker's falls and climbs stay as
    /// they are. It overrides `every_cell`, and needs a grid or a volume.
    bool smooth;
    /// If no goal can be reached, give WEND_PARTIAL: the path to the place that is nearest to one
    /// in a straight line, or to the cheapest such place if there is a tie. A big unit is measured
    /// from its place. On a graph the goals need positions.
    bool nearest;
    /// With WEND_GAVE_UP, give the path to the place nearest to a goal among those found so far. It
    /// runs as A*.
    bool best_so_far;
    /// Stop next to the goal, which may be blocked: touching it in a direction that the mover's
    /// rules give (never its pattern), with a line of sight to it. On a graph it is where an edge
    /// or a link into it begins, and on a callback map any of the 26 places around it. It cannot be
    /// combined with `within`.
    bool next_to;
    /// If the start is blocked, first step straight to the nearest open place where a path may end.
    /// That step costs its length.
    bool escape;
    /// Give the status and the cost, but no points. With labels that is about twice as fast.
    bool cost_only;
    /// Apply `cost_limit`. The default is no limit.
    bool has_cost_limit;
    /// End in WEND_GAVE_UP rather than expand more nodes than this. The default is no limit, except
    /// for a callback map's own.
    int64_t max_nodes;
    /// With `has_cost_limit`: end in WEND_GAVE_UP rather than give a path that costs more than
    /// this, before any smoothing. Zero allows only a path that costs nothing, and WEND_IMPASSABLE
    /// or infinity allows any. Without `has_cost_limit`, anything except zero is
    /// WEND_ERROR_ARGUMENT. On a callback map, a limit of zero allows up to 65 steps that cost 0.
    double cost_limit;
    /// Stop once the nearest cell of the unit is this near to the goal, which may be blocked. It is
    /// a straight distance, as from wend_map_distance(). On a graph it is in world units, and the
    /// goals need positions.
    double within;
    /// With `within`: also have a line of sight to the goal, by this mover's rules. The overlay
    /// applies to that line too.
    const wend_mover *sight;
    /// May be NULL.
    const wend_overlay *overlay;
    /// On a navigation mesh with floors: leave out the points where only the ground bends.
    bool corners_only;
    uint8_t reserved0[7];
    uint64_t reserved[11];
} wend_query;

/// Creates a search for `map`, to be freed with wend_search_destroy(). Returns NULL for a bad
/// option or a lack of memory.
WEND_API wend_search *wend_search_create(const wend_map *map, const wend_create_options *options);

/// Frees the search, and with it the arrays of its last result. NULL is ignored.
WEND_API void wend_search_destroy(wend_search *search);

/// Finds the cheapest path from `start` to `goal`, fills `path`, and returns its status. The checks
/// run in this order:
///
///   WEND_ERROR_ARGUMENT   a bad `query`
///   WEND_ERROR_OFF_MAP    either place
///   WEND_ERROR_STATE      the map is inside wend_map_begin_edit()
///   WEND_BLOCKED_START, WEND_BLOCKED_GOAL
///   WEND_UNREACHABLE      known from the regions, with no node expanded
///   WEND_FOUND            one point and no cost if `start` is `goal`
///
/// The search itself can end in WEND_UNREACHABLE because of one-way moves or overlay marks, in
/// WEND_GAVE_UP, in WEND_ERROR_MEMORY, or in WEND_ERROR_LIMIT past WEND_MAX_PATH_COST. It allocates
/// only when a query needs more room than every query before it.
WEND_API wend_status wend_find(wend_search *search, wend_place start, wend_place goal,
                               const wend_query *query, wend_path *path);

/// The same for the cheapest of `count` goals, in one search. It is WEND_BLOCKED_GOAL only if all
/// are blocked or marked WEND_MARK_NO_STOP, and WEND_ERROR_ARGUMENT if there is none. On a grid or
/// in a volume, goals that are far from the start cost only the time to read them.
WEND_API wend_status wend_find_any(wend_search *search, wend_place start, const wend_place *goals,
                                   int32_t count, const wend_query *query, wend_path *path);

/// Writes the cost from each start to each goal into `costs`, a row of `goal_count` for each start:
/// WEND_IMPASSABLE where there is no path, or none within the cost limit. Of `query`, which may be
/// NULL, only the mover, the overlay and the cost limit are used. Returns WEND_OK, an error as from
/// wend_find(), or on a callback map WEND_GAVE_UP. On a navigation mesh each cost is one query.
/// Elsewhere a row shares its work: one lookup of its start in fresh labels, or one Dijkstra search
/// that stops at the last goal.
/// @length costs=start_count * goal_count
WEND_API wend_status wend_find_costs(wend_search *search, const wend_place *starts,
                                     int32_t start_count, const wend_place *goals,
                                     int32_t goal_count, const wend_query *query, double *costs);

// Slices ------------------------------------------------------------------------------------------

/// Begins the same query as wend_find_any(), and expands nothing yet. The goals, the query and its
/// overlay are copied. Returns WEND_RUNNING, or an error. An edit of the mover's rules or costs, or
/// of where the path may start or end, starts the query over; `expanded` and the query's
/// `max_nodes` count all its attempts.
WEND_API wend_status wend_search_begin(wend_search *search, wend_place start,
                                       const wend_place *goals, int32_t count,
                                       const wend_query *query);

/// Continues the query for at most `max_nodes` (at least 1), where long scans and smoothing count
/// as nodes too. Returns WEND_RUNNING, or the query's outcome, which ends it. `path` is filled in
/// either way, and is the same for any size of slice.
///
/// The map may be edited between steps, and the outcome is correct for the map as it is at the last
/// step. If edits keep undoing the query's progress, then after 128 edits, spread over at least 8
/// steps, it accepts a valid path that may not be the cheapest, and sets `approximate`. If edits
/// break even that path faster than it can be repaired, the query ends in WEND_GAVE_UP.
///
/// Returns WEND_ERROR_STATE if no query is running, if its mover has been destroyed, or inside an
/// edit, which does not end the query.
WEND_API wend_status wend_search_step(wend_search *search, int64_t max_nodes, wend_path *path);

/// Ends a sliced query, if one is running. So does any other query on the same search.
WEND_API void wend_search_cancel(wend_search *search);

// After edits -------------------------------------------------------------------------------------

/// Whether a path can still be followed from its point `first` (-1 counts as 0), at no higher cost.
/// Of `query`, which may be NULL, only the mover and the overlay are used. For the mover that found
/// it, with no overlay then or now, it looks only at the steps near the edits made since. It does
/// not look for a better path.
///
/// Returns WEND_OK, or WEND_STALE with the index of the first invalid step in `invalid` unless that
/// is NULL; or WEND_ERROR_ARGUMENT, or WEND_ERROR_STATE inside an edit.
/// @optional invalid
WEND_API wend_status wend_path_check(const wend_map *map, const wend_path *path, int32_t first,
                                     const wend_query *query, int32_t *invalid);

/// Gives the cheapest path from `here` to the goal of `old`, which may be this search's last result
/// or the same struct as `path`. Pass the query that found it. If `here` is on the old path, and
/// the edits have neither invalidated the rest (from the last point that it has reached) nor made
/// anything cheaper, no search is needed, unless the query has an overlay, `next_to` or `sight`,
/// or the mover walks or has a pattern. If there were several goals, it keeps the one that `old`
/// chose. A match or a flow that found nothing has only its start for a goal, so ask that again
/// instead. It returns as wend_find() does.
WEND_API wend_status wend_path_repair(wend_search *search, const wend_path *old, wend_place here,
                                      const wend_query *query, wend_path *path);

/// Sets `blocks` to whether, with `count` places marked WEND_MARK_BLOCKED, there would be no path
/// from `start` to `goal`. The map is not changed. Of `query`, which may be NULL, the mover, the
/// overlay and `max_nodes` are used. It uses the search as wend_find() does, and returns WEND_OK,
/// WEND_GAVE_UP or an error.
WEND_API wend_status wend_would_block(wend_search *search, const wend_place *walls, int32_t count,
                                      wend_place start, wend_place goal, const wend_query *query,
                                      bool *blocks);

/// Why the last query was an error, or an empty text if it was not. It belongs to the search.
WEND_API const char *wend_search_error(const wend_search *search);

/// The bytes that the search holds from the allocator.
WEND_API size_t wend_search_bytes(const wend_search *search);

#ifdef __cplusplus
}
#endif

#endif
