// When a place *serves* a goal: it is the goal, or is next to it or within a distance of it, as the
// query asks.
#ifndef WEND_SEARCH_QUERY_GOAL_H
#define WEND_SEARCH_QUERY_GOAL_H

#include "map/mover.h"
#include "wend/search.h"

/// Distances that differ by less than this share are the same.
#define DISTANCE_TIE 1e-12

/// The mover can be at `coord`. Marks that forbid stopping there do not count.
bool wend_goal_is_served(const wend_view *view, const wend_query *query, wend_coord coord,
                         wend_coord goal);

/// The square of the straight distance between two places.
double wend_goal_square(const wend_map *map, wend_coord a, wend_coord b);

/// The cell of a unit at `coord` that is nearest to `goal`.
wend_coord wend_goal_nearest_cell(const wend_view *view, wend_coord coord, wend_coord goal);

/// No place that serves a goal is more cells than this from it, along any axis.
int32_t wend_goal_reach(const wend_mover *mover, const wend_query *query);

#endif
