// Where a run starts and where it may end. A query names *goals*; the places that would do as the
// end of its path are its *targets*.
#ifndef WEND_SEARCH_GOALS_H
#define WEND_SEARCH_GOALS_H

#include "search/search.h"

/// Sets the run's start and the search's targets, for the order and the run's view. Returns
/// WEND_OK, or the outcome if it takes no search to know that there is no path.
wend_status wend_goals_choose(wend_search *search);

/// Sets up an estimate of the cost to the nearest target.
void wend_goals_estimate(const wend_search *search, wend_estimate *estimate);

/// Whether a site where the mover can be is a target.
bool wend_goals_include(const wend_search *search, wend_site site);

/// The index of the goal that a path to `end` serves.
uint32_t wend_goals_served(const wend_search *search, wend_site end);

typedef enum wend_verdict { VISIT_EXPAND, VISIT_PASS_OVER, VISIT_ARRIVE } wend_verdict;

/// What a watchful run does with a node that it has reached at cost `g`.
wend_verdict wend_goals_visit(wend_search *search, wend_trail_mark mark, wend_ticks g);

#endif
