// When a place *serves* a goal: it is the goal, or is next to it or within a distance of it, as the
// query asks.
#ifndef WEND_SEARCH_QUERY_GOAL_H
#define WEND_SEARCH_QUERY_GOAL_H

#include "map/mover.h"
#include "wend/search.h"

/// Distances that differ by less than this share are the same.
#define DISTANCE_TIE 1e-12

/// The mover can be at `site`. Marks that forbid stopping there do not count.
bool wend_goal_is_served(const wend_view *view, const wend_query *query, wend_site site,
                         wend_site goal);

/// The square of the straight distance between two places.
double wend_goal_square(const wend_map *map, wend_site a, wend_site b);

/// The cell of a unit at `site` that is nearest to `goal`.
wend_site wend_goal_nearest_cell(const wend_view *view, wend_site site, wend_site goal);

/// No place that serves a goal is more cells than this from it, along any axis.
int32_t wend_goal_reach(const wend_mover *mover, const wend_query *query);

#endif
