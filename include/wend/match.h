// Finding the nearest place that matches a description, such as the nearest free bed, where the
// game cannot list the goals or has too many of them.
//
// The search spreads from the start in order of cost, and runs to its end in one call. So it takes
// time for the nodes that it expands, and none for far goals. If a set's goals are all far away and
// there is no test, it aims at them as wend_find_any() does.
#ifndef WEND_MATCH_H
#define WEND_MATCH_H

#include "wend/search.h"

#ifdef __cplusplus
extern "C" {
#endif

// Sets of goals -----------------------------------------------------------------------------------

/// Places that the game keeps from one query to the next, such as where its items lie. Any number
/// of threads may search for it, while none changes it.
typedef struct wend_goal_set wend_goal_set;

/// Creates an empty set, to be freed with wend_goal_set_destroy(). Returns NULL for a bad option or
/// a lack of memory.
WEND_API wend_goal_set *wend_goal_set_create(const wend_map *map,
                                             const wend_create_options *options);

/// NULL is ignored.
WEND_API void wend_goal_set_destroy(wend_goal_set *set);

/// A place that is added twice has to be removed twice, so each item of a pile may add it. Returns
/// WEND_OK, WEND_ERROR_OFF_MAP or WEND_ERROR_MEMORY.
WEND_API wend_status wend_goal_set_add(wend_goal_set *set, wend_place place);

/// Returns WEND_OK, or WEND_ERROR_NOT_FOUND if the place is not in the set.
WEND_API wend_status wend_goal_set_remove(wend_goal_set *set, wend_place place);

/// Empties the set, and keeps its memory.
WEND_API void wend_goal_set_clear(wend_goal_set *set);

/// How often a place is in the set.
WEND_API int32_t wend_goal_set_count_at(const wend_goal_set *set, wend_place place);

/// How many different places it holds.
WEND_API int32_t wend_goal_set_size(const wend_goal_set *set);

// Searching ---------------------------------------------------------------------------------------

/// The game's test of a place. It must not edit the map, nor use the search that calls it.
typedef bool wend_place_test(void *context, wend_place place);

/// A place matches if it meets all of these that are given. With none, every place does.
typedef struct wend_match {
    /// It is in this set.
    const wend_goal_set *set;
    /// Its user data has the bits of `data`, in those that `data_mask` has set.
    uint32_t data_mask, data;
    /// It passes this test, which is asked only about places that meet the other two and that the
    /// search has reached: once for each, in order of cost.
    wend_place_test *test;
    void *context;
    uint64_t reserved[4];
} wend_match;

/// Finds the cheapest path to a place that matches, and names that place in the path's `goal`. The
/// query may be NULL. With its `next_to` or `within` the place may be blocked, as a vein of ore is;
/// `within` looks at all the cells in range of each node. Its `nearest`, `best_so_far` and `escape`
/// are WEND_ERROR_ARGUMENT, and its weight, method and heuristic have no effect.
///
/// It returns as wend_find() does. WEND_UNREACHABLE may take a search of the whole region, which
/// `cost_limit` or `max_nodes` bounds.
WEND_API wend_status wend_find_match(wend_search *search, wend_place start, const wend_match *match,
                                     const wend_query *query, wend_path *path);

/// The same for the nearest `capacity` places, from 1 on, in order of cost. It writes them and
/// their costs to each array that is not NULL, and sets `count`. It returns WEND_FOUND even if
/// there are fewer; or WEND_GAVE_UP, with those found so far, if a limit came first.
/// @optional places, costs
WEND_API wend_status wend_find_matches(wend_search *search, wend_place start,
                                       const wend_match *match, const wend_query *query,
                                       wend_place *places, double *costs, int32_t capacity,
                                       int32_t *count);

/// Picks a place at random among those that a path from `start` can end on, each with the same
/// chance. The same seed on the same map gives the same place. Of `query`, which may be NULL, the
/// mover, the overlay and the limits are used: a cost limit keeps the place near. Returns
/// WEND_FOUND, or as wend_find() does. It searches only if there is an overlay, a cost limit or a
/// one-way move.
WEND_API wend_status wend_find_random(wend_search *search, wend_place start, uint64_t seed,
                                      const wend_query *query, wend_place *place);

#ifdef __cplusplus
}
#endif

#endif
