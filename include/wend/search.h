// Finding a path. A search is the scratch memory for one query at a time: create one for each
// thread, and reuse it. It serves every mover of its map, and needs no reset after an edit.
#ifndef WEND_SEARCH_H
#define WEND_SEARCH_H

#include "wend/map.h"
#include "wend/mover.h"
#include "wend/path.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wend_search wend_search;

typedef struct wend_search_options {
    /// The default is the map's allocator.
    wend_allocator allocator;
    /// Receives the cause if creation fails. It is not kept.
    wend_error *error;
    /// Takes A*'s table now, at 8 bytes a cell and 32 MiB at most, rather than in the first query
    /// that needs it. That query may come late: on uniform ground jump search does without.
    bool preallocate;
    uint8_t reserved0[7];
    uint64_t reserved[7];
} wend_search_options;

/// A search's guess at the cost that remains. Each is scaled by the mover's cheapest terrain on
/// the map and allows for links, so costs below 1 and teleporters are safe. The first and the last
/// serve every map; the others are for a square grid's own moves, and else WEND_ERROR_UNSUPPORTED.
typedef int32_t wend_heuristic;
enum {
    WEND_HEURISTIC_AUTO = 0,      ///< The best for the map and the moves. Shortest.
    WEND_HEURISTIC_OCTILE = 1,    ///< Shortest.
    WEND_HEURISTIC_MANHATTAN = 2, ///< Shortest with 4 moves; with 8, at most 2 / diagonal times it.
    WEND_HEURISTIC_EUCLIDEAN = 3, ///< Shortest.
    WEND_HEURISTIC_MEAN = 4,      ///< Halfway from octile to Manhattan, and so is its bound.
    WEND_HEURISTIC_NONE = 5,      ///< Dijkstra's algorithm. Shortest.
};

typedef struct wend_query {
    /// A mover of the search's map. NULL is the map's default one.
    const wend_mover *mover;
    /// Multiplies the heuristic: from 1 (the default) to 1000. Above 1 the search expands fewer
    /// nodes as a rule, and the path may cost up to this many times the least.
    double weight;
    wend_method method;
    /// Any but the default, like any weight above 1, runs as A*.
    wend_heuristic heuristic;
    /// List every cell of the path rather than its turning points.
    bool every_cell;
    uint8_t reserved0[7];
    /// End in WEND_GAVE_UP rather than expand more nodes than this. The default is no limit, but
    /// for a callback map's own.
    int64_t max_nodes;
    uint64_t reserved[16];
} wend_query;

/// Creates a search for `map`, to be freed with wend_search_destroy(). Returns NULL for a bad
/// option or a lack of memory.
WEND_API wend_search *wend_search_create(const wend_map *map, const wend_search_options *options);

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
/// The search itself can end in WEND_UNREACHABLE where moves are one-way, in WEND_GAVE_UP, in
/// WEND_ERROR_MEMORY, or in WEND_ERROR_LIMIT past WEND_MAX_PATH_COST.
/// It allocates only when a query needs more room than every query before it.
WEND_API wend_status wend_find(wend_search *search, wend_place start, wend_place goal,
                               const wend_query *query, wend_path *path);

/// Why the last query was an error, or an empty text if it was not. It belongs to the search.
WEND_API const char *wend_search_error(const wend_search *search);

/// The bytes that the search holds from the allocator.
WEND_API size_t wend_search_bytes(const wend_search *search);

#ifdef __cplusplus
}
#endif

#endif
