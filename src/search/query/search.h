// What a search holds: a caller's query, and the parts that work on it.
#ifndef WEND_SEARCH_QUERY_SEARCH_H
#define WEND_SEARCH_QUERY_SEARCH_H

#include "base/sort.h"
#include "search/path/smooth.h"
#include "search/query/draft.h"
#include "search/query/lazy_marks.h"
#include "search/query/limits.h"
#include "search/query/targets.h"

/// Tells whether the movers of a query that is kept still exist.
typedef struct wend_query_stamps {
    uint32_t mover, sight;
} wend_query_stamps;

static inline wend_query_stamps query_stamps(const wend_query *query) {
    return (wend_query_stamps){query->mover ? query->mover->stamp : 0,
                               query->sight ? query->sight->stamp : 0};
}

static inline bool query_has_movers(const wend_map *map, const wend_query *query,
                                    wend_query_stamps stamps) {
    return (!query->mover || map_has_mover(map, query->mover, stamps.mover)) &&
           (!query->sight || map_has_mover(map, query->sight, stamps.sight));
}

/// The caller's query, with its mover and its limit of nodes filled in.
typedef struct wend_query_state {
    wend_query query;
    wend_query_stamps stamps;
    wend_coord start;
    wend_coord *goals;
    uint32_t goal_count, goal_capacity;
    /// WEND_RUNNING while it goes on, then its outcome until that is reported, and else WEND_OK.
    wend_status status;
} wend_query_state;

/// The progress of the current attempt.
typedef struct wend_attempt {
    wend_method method; ///< As a result names it.
    bool has_run;       ///< The kernel's run is this attempt's.
    /// Once the kernel has a route: WEND_FOUND, WEND_PARTIAL or WEND_GAVE_UP. Until then WEND_OK.
    wend_status outcome;
    uint32_t goal_index;
    bool edited;         ///< The map has changed since the route was found.
    int64_t astar_limit; ///< The count of nodes at which A* gives way to jump search, or 0.
    int64_t next_probe;  ///< The count of nodes at which the pocket's flood goes on.
    /// The highest key that a step has ended on, and how many steps have ended below or above it.
    wend_fixed_cost highest_key;
    uint32_t stalled_steps, good_steps;
    uint32_t steps, quiet_steps; ///< Since it began, and since the last edit.
} wend_attempt;

/// The state of a query that survives a restart.
typedef struct wend_query_history {
    uint64_t first_revision, revision; ///< The map's, at the beginning and when it last looked.
    uint32_t bakes;
    uint32_t edited_steps;  ///< How many steps have found the map changed.
    uint32_t edit_restarts; ///< Restarts caused by edits. After two, the query switches to A*.
    bool has_planned;       ///< It has decided whether to be lazy about its overlay.
    bool has_detoured;      ///< A* has had its first try.
    uint32_t pockets;       ///< How many have been found to be sealed off.
    bool strict;            ///< The query uses a strict binary heap, and no landmarks.
    /// Edits come too fast for an exact answer. Runs ignore them, and the route is then repaired.
    bool tolerates_edits;
    bool is_proving; ///< It runs Dijkstra's algorithm, to show that there is no path.
    uint32_t proofs;
    uint32_t quiet_restarts; ///< How often it has tried again for an exact answer since then.
    int64_t work_limit; ///< The count of nodes at which repairs give up, or 0 before the first.
} wend_query_history;

struct wend_search {
    const wend_map *map;
    wend_memory memory;
    wend_query_state state;
    wend_query_history history;
    wend_attempt attempt;
    wend_targets targets;
    wend_lazy_marks lazy;
    wend_smoother smoother;
    wend_draft_route draft;
    wend_overlay overlay; ///< The search's own copy.
    wend_table drawn;     ///< The open nodes, while they are drawn.
    wend_ranked ranked;   ///< Scratch for matches.
    wend_error error;
    wend_kernel kernel;
};

/// Checks a query, which may be NULL, and makes it the search's own.
wend_status wend_search_accept(wend_search *search, wend_place start, const wend_place *goals,
                               int32_t count, const wend_query *query);

/// As wend_search_step(), and takes what it spends from `budget`.
wend_status wend_search_spend(wend_search *search, int64_t *budget, wend_path *path);

/// Runs a query that has been accepted to its end.
wend_status wend_search_run(wend_search *search, wend_path *path);

/// Smooths the kernel's route if the search's query asks for that, and turns it into a result.
wend_status wend_search_finish_route(wend_search *search, const wend_view *view, wend_path *path);

/// Begins to visit every place within the limits of a query that has been accepted, and sets the
/// targets' view. Returns WEND_RUNNING, WEND_BLOCKED_START or an error.
wend_status wend_search_begin_flood(wend_search *search, wend_visit *visit, void *context,
                                    bool strict);

/// Goes on with that. Returns as wend_kernel_step() does, but WEND_GAVE_UP at either limit.
wend_status wend_search_flood(wend_search *search, int64_t max_nodes);

/// The mover, the overlay and the cost limit of a query, which may be NULL.
wend_query wend_query_limits_of(const wend_query *query);

/// Writes the message for an error that a run ended in. `goal` may be NULL.
void wend_explain_failure(const wend_map *map, wend_error *error, wend_status status,
                          wend_coord start, const wend_coord *goal);
void wend_search_explain(wend_search *search, wend_status status);

/// The trip from the query's start to its goals.
static inline wend_trip search_whole_trip(const wend_search *search) {
    const wend_query_state *state = &search->state;
    return (wend_trip){&state->query, state->start, state->goals, state->goal_count, 0, false};
}

// An *attempt* finds the route for the targets' trip, and smooths it. See attempt.c.

/// Returns WEND_RUNNING, or as wend_attempt_step() does.
wend_status wend_attempt_begin(wend_search *search);

/// Goes on from a status that either of these gave. Returns WEND_RUNNING if the budget is spent,
/// WEND_STALE if the attempt has to begin again, an error, or the outcome. If the attempt's own
/// `outcome` is set, the kernel then has the route.
wend_status wend_attempt_step(wend_search *search, wend_status status, int64_t *budget);

/// Decides whether the attempt is lazy about marks, and whether A* has a first try. See plan.c.
void wend_attempt_plan(wend_search *search);

/// What the kernel is asked for the targets as they are.
wend_run_spec wend_attempt_spec(wend_search *search);

// What a sliced query does about edits. See edits.c.

/// Takes in the edits since the last step. Returns the status to go on from.
wend_status wend_search_notice_edits(wend_search *search, wend_status status);

/// Notes that edits have invalidated the attempt. Returns WEND_STALE.
wend_status wend_search_note_setback(wend_search *search);

/// Checks the outcome of an attempt that edits have come upon. Returns the query's outcome, with
/// any route in the kernel; or WEND_STALE, having set the trip that has to be found first.
wend_status wend_search_confirm(wend_search *search, wend_status outcome);

#endif
