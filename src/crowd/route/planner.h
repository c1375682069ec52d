// The planner finds the units their routes, one at a time and in turn, within each update's budget.
//
//   planner.c      the queue, and the search that is under way
//   join.c         taking up a path that starts elsewhere, which is how a group shares one
//   straight.c     a straight line to a goal that is near
//   bypass.c       a way around an obstacle, for a unit on a flow
//   detour.c       a way around obstacles, on a continuous map
//   shortcut.c     looking for a better route after an edit
//   first_steps.c  a few steps toward the goal, for the units that have to wait
#ifndef WEND_CROWD_ROUTE_PLANNER_H
#define WEND_CROWD_ROUTE_PLANNER_H

#include "crowd/route/local_search.h"
#include "crowd/route/route.h"
#include "search/query/search.h"

typedef enum wend_planner_stage {
    PLANNER_IDLE,
    /// An ordinary query. An edit restarts it, so its state follows from the nodes that it has
    /// spent, and a saved crowd need not hold it.
    PLANNER_QUERY,
    /// Edits have restarted the query too often. A local search goes on regardless of them.
    /// On a continuous map it is for a detour instead.
    PLANNER_LONG_SEARCH,
} wend_planner_stage;

typedef struct wend_planner {
    uint32_t cursor; ///< The slot whose turn it is.
    uint32_t queued; ///< How many units have a need.
    uint64_t last_serial;
    bool had_backlog; ///< The last update left some units waiting.

    bool has_openings;        ///< Some units may be able to take a shortcut.
    bool has_looked_around;   ///< For one, in this update. It is not saved.
    uint32_t shortcut_cursor; ///< The slot of the last unit that looked for one.

    // The search that is under way, for the unit at the cursor.
    uint32_t stage;
    uint32_t purpose;
    wend_coord start, goal;
    bool nearest, ignores_obstacles;
    bool has_terms; ///< It is for an order with options.
    double within;
    bool next_to;
    uint64_t serial;
    uint64_t spent;
    uint32_t restarts;
    uint32_t bakes; ///< The mover's, when the query began or was restored. It is not saved.
    wend_search *search;
    wend_local_search long_search;
    uint32_t closest;  ///< The long search's node that is nearest to the goal.
    wend_coord rejoin; ///< Where a detour meets the path again.

    wend_overlay overlay;  ///< Scratch for the obstacles that a query sees.
    wend_kept_path found;  ///< Scratch for a result, while the search is used to join it.
    wend_kept_path joined; ///< Scratch for the result of that.
} wend_planner;

void wend_planner_update(wend_crowd *crowd);

/// Gives first steps to the units that are still waiting, and counts them.
void wend_planner_start_waiting(wend_crowd *crowd);

/// Whether the query under way has to restart, for a reason that a saved map does not show.
bool wend_planner_has_lost_index(const wend_crowd *crowd);

/// Takes up the query that was under way when a crowd was saved. `overlay` holds its obstacles.
void wend_planner_resume(wend_crowd *crowd);

/// How the long search for a unit is set up.
wend_local_spec wend_planner_long_spec(const wend_crowd *crowd, uint32_t rate);

void wend_planner_release(wend_planner *planner, wend_memory *memory);

/// The query that finds a unit's paths.
wend_query wend_planner_query(const wend_crowd *crowd, const struct wend_unit *unit);

/// Makes the planner's `joined` lead from where a unit is onto a path, at its leg `first` or later,
/// and along that to its end. Returns false if that is not worth it, or not quick to find.
bool wend_join_path(wend_crowd *crowd, const struct wend_unit *unit, const wend_path *path,
                    int32_t first, bool is_lost);

/// The leg of a path that is nearest to a place, from the leg `first` on; and roughly what the rest
/// of the path costs from that place.
int32_t wend_path_nearest_leg(const wend_mover *mover, const wend_path *path, int32_t first,
                              wend_coord coord);
double wend_path_cost_from(const wend_mover *mover, const wend_path *path, int32_t first,
                           wend_coord coord);

/// Fills in a path of one line, if that will do for a unit.
bool wend_find_straight_route(wend_crowd *crowd, const struct wend_unit *unit, wend_place points[2],
                              wend_step steps[2]);

/// Finds where a unit would rejoin its flow beyond the obstacles ahead. Returns false if there are
/// none.
bool wend_find_bypass(wend_crowd *crowd, const struct wend_unit *unit, wend_coord *end);

/// Whether the map is continuous, and a query's path runs into an obstacle. It sets the planner's
/// `rejoin`.
bool wend_detour_is_needed(wend_crowd *crowd, const struct wend_unit *unit, const wend_path *path);

/// Whether the search for a detour has come to its end.
bool wend_detour_ends_at(const wend_crowd *crowd, const struct wend_unit *unit, wend_coord coord);

/// Makes the path through the planner's `closest` node, where that search ended. It has no points
/// if `query` finds no way on from there.
void wend_detour_path(wend_crowd *crowd, const struct wend_unit *unit, const wend_query *query,
                      wend_path *path);

/// Looks at the next unit that an edit may have opened a shortcut for. Returns it if it has asked
/// for a route, and otherwise NULL.
struct wend_unit *wend_shortcut_next(wend_crowd *crowd);

/// Whether such a unit should take the path that it has got.
bool wend_shortcut_is_better(wend_crowd *crowd, struct wend_unit *unit, const wend_path *path);

/// A member of a unit's group whose route passes near it and is newer than `serial`, or NULL.
const struct wend_unit *wend_find_shared_route(wend_crowd *crowd, const struct wend_unit *unit,
                                               uint64_t serial);

#endif
