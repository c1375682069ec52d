// The slow, plain answers that the library's must match. It shares no code with the library, and
// knows a world only through the test's own model of it.
#ifndef WEND_TESTS_ORACLE_H
#define WEND_TESTS_ORACLE_H

#include "support/box.h"
#include "support/check.h"

enum { ORACLE_MAX_STEPS = 1024 };

typedef struct oracle_step {
    double cost;
    wend_vec way; ///< Where it heads: x east, y south and z up. NaN if that is unknown.
    wend_id id;
    wend_place to;
    wend_kind kind;
    bool is_link, wraps;
    bool next_door; ///< A path lists its ends only if it turns there, or if it wraps.
} oracle_step;

typedef struct oracle {
    wend_box bounds;
    const void *model;
    bool (*is_open)(const void *model, wend_place place);
    /// Lists the steps from an open place, links last, and returns how many there are.
    int (*steps)(const void *model, wend_place from, oracle_step *steps);
    /// On a graph, the y of the node in each slot, or -1 if there is none. Else NULL.
    const int32_t *generations;
    /// The error that the mover may give instead of a count of regions, or 0.
    wend_status no_regions;
} oracle;

/// Numbers the places, from 0 to below box_size() of the bounds.
int oracle_index(const oracle *world, wend_place place);
wend_place oracle_place(const oracle *world, int index);

/// Dijkstra's algorithm: the cost to each place by its oracle_index(), to be freed with free().
double *oracle_costs(const oracle *world, wend_place start);

/// The same backward. `costs` has what it costs to end at each place, and gets the least cost from
/// each. A way may begin on a place that `holds` it, and perhaps end on one, but not pass one.
void oracle_costs_to(const oracle *world, double *costs, const bool *holds, bool may_end_held);

/// The cheapest of the model's steps that is what the path says of its step `i`. There must be one.
oracle_step oracle_step_taken(const oracle *world, const wend_path *path, int i);

/// Checks a result that lists every cell, given the oracle's costs from its start: its status, that
/// each step is legal and rightly described, and that it costs what it says and at most `slack`
/// times the least.
void oracle_check_path(const oracle *world, const double *costs, wend_place start, wend_place goal,
                       const wend_path *path, double slack);

/// Checks that `turns` is the path `cells` without the points at which nothing happens.
void oracle_check_turns(const oracle *world, const wend_path *cells, const wend_path *turns);

/// Checks the mover's count of open places, its regions, and its neighbours of each place.
void oracle_check_mover(const oracle *world, const wend_mover *mover);

#endif
