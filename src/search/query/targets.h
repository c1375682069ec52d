// Where a run starts and where it may end. A query names *goals*; the places that would do as the
// end of its path are its *targets*.
#ifndef WEND_SEARCH_QUERY_TARGETS_H
#define WEND_SEARCH_QUERY_TARGETS_H

#include "search/query/goal_buckets.h"
#include "search/query/pocket.h"

/// What one run of a query is to find: usually the whole path, but at times a part of it.
typedef struct wend_trip {
    const wend_query *query;
    wend_coord start;
    const wend_coord *goals;
    uint32_t goal_count;
    /// How often the goals or links near the start have not been enough: see vicinity.h.
    uint32_t widenings;
    bool must_track; ///< For `nearest`: the targets have proved to be out of reach.
} wend_trip;

/// With so many widenings, nothing is left out.
enum { WIDEST = 20 };

typedef struct wend_targets {
    wend_trip trip;
    wend_view view;
    wend_spot_memo memo;
    wend_coord start;        ///< After any escape from a wall.
    wend_list near_goals;    ///< The indexes of the goals that count, in order.
    wend_fixed_cost horizon; ///< A path to any other costs more than this. 0 if there is no other.
    wend_fixed_cost cost_limit; ///< What the path may cost from `start`.
    /// With `within`, these are the goals that some place serves, and they only guide the search.
    wend_coord_set coords;
    wend_goal_buckets buckets; ///< The same again, if there are many.
    wend_pocket pocket;
    /// What it means if no target is reached: WEND_UNREACHABLE or WEND_BLOCKED_GOAL.
    wend_status failure;
    bool has_cut_off; ///< Some place would have been a target, had it been within reach.
    bool partial;     ///< The targets only stand in for the goals.

    /// The run has to keep the node that comes nearest to a goal.
    bool tracks;
    wend_trail_mark closest; ///< That node, or NO_NODE.
    double closest_square;
    wend_fixed_cost closest_cost;
} wend_targets;

/// Chooses the start and the targets for `targets->trip`, on the map as it is now. Returns WEND_OK,
/// or the outcome if it takes no search to know that there is no path.
wend_status wend_targets_choose(wend_targets *targets, wend_memory *memory);

/// True if it is quick to tell that the edits since a revision call for no other targets.
bool wend_targets_outlast_edits(const wend_targets *targets, uint64_t since);

/// Whether a place where the mover can be is a target.
bool wend_targets_include(const wend_targets *targets, wend_coord coord);

/// A wend_visit, whose context is the targets.
bool wend_targets_visit(void *context, wend_coord coord, wend_trail_mark mark, wend_fixed_cost g);

/// The index of the goal that a path to `end` serves, or heads for.
uint32_t wend_targets_goal_served(const wend_targets *targets, wend_coord end);

/// About how many places wend_targets_seed_pocket() would look at.
double wend_targets_area(const wend_targets *targets);

/// Begins the pocket's flood from every target. Returns false for a lack of memory.
bool wend_targets_seed_pocket(wend_targets *targets, wend_memory *memory);

void wend_targets_release(wend_targets *targets, wend_memory *memory);

/// Whether the targets are all places near some goals, rather than a list.
static inline bool targets_go_by_distance(const wend_targets *targets) {
    return targets->trip.query->within > 0 && !targets->partial;
}

#endif
