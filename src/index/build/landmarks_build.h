// Baking landmarks. In each separate part of the map they are chosen from its largest strongly
// connected component (SCC): a set of places that can all reach each other. Each landmark is as far
// as possible from the earlier ones.
#ifndef WEND_INDEX_BUILD_LANDMARKS_BUILD_H
#define WEND_INDEX_BUILD_LANDMARKS_BUILD_H

#include "index/index.h"

/// A place on the path of the depth-first search for SCCs.
typedef struct wend_descent {
    uint32_t id, next_arc;
    uint32_t low; ///< The earliest place on the stack that it is known to reach.
} wend_descent;

typedef struct wend_sccs {
    /// Indexed by id. During the search it is 0 if the place has not been reached, 1 more than its
    /// position on the stack, or, once its component is known, UINT32_MAX minus that component's
    /// first id. At the end it is the SCC's number, or NO_NODE.
    uint32_t *of;
    uint32_t *parts; ///< A forest with a tree for each part.
    uint32_t *sizes; ///< The size of each component, indexed by its first id.
    wend_list stack;
    wend_descent *path;
    uint32_t depth, path_capacity;
    uint32_t next_id;
    wend_list firsts; ///< An id in each SCC.
} wend_sccs;

typedef struct wend_candidate {
    uint32_t id;
    double apart; ///< On a grid: from the nearest landmark, in a straight line.
} wend_candidate;

typedef struct wend_landmarks_build {
    wend_sccs sccs;
    wend_arc_rows rows_in;
    uint32_t max_degree;
    wend_fixed_cost width; ///< The width of the open list's buckets.
    uint32_t *chosen;      ///< For each landmark, an id in each SCC.
    double *best_scores;   ///< The best score so far in each SCC.
    wend_candidate *candidates;
    uint32_t candidate_count, candidate_capacity;
    uint32_t wanted; ///< How many landmarks.
    uint32_t count;  ///< How many so far.
} wend_landmarks_build;

/// Sets the first stage.
wend_status wend_landmarks_build_begin(wend_baker *baker);
void wend_landmarks_build_release(wend_baker *baker);

/// Continues the search for SCCs, and subtracts the work done from `budget`. Returns WEND_RUNNING
/// if the budget runs out first.
wend_status wend_sccs_seek(wend_sccs *sccs, const wend_snapshot *snapshot, wend_memory *memory,
                           int64_t *budget);

void wend_sccs_release(wend_sccs *sccs, uint32_t ids, wend_memory *memory);

struct wend_lane;

/// Continues a lane's run of Dijkstra's algorithm over the snapshot, within its budget.
wend_status wend_landmarks_build_advance(const wend_baker *baker, struct wend_lane *lane,
                                         wend_way way);

#endif
