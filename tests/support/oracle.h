// The slow, plain answers that the library's must match. It shares no code with the library, and
// knows a world only through the test's own model of it.
#ifndef WEND_TESTS_ORACLE_H
#define WEND_TESTS_ORACLE_H

#include "support/check.h"

enum { ORACLE_MAX_STEPS = 128 };

typedef struct oracle_step {
    wend_place to;
    double cost;
} oracle_step;

typedef struct oracle {
    wend_box bounds;
    const void *model;
    bool (*is_open)(const void *model, wend_place place);
    /// Lists the steps from an open place, and returns how many there are.
    int (*steps)(const void *model, wend_place from, oracle_step *steps);
} oracle;

int box_size(wend_box box);
int box_index(wend_box box, wend_place place);
wend_place box_place(wend_box box, int index);
bool box_holds(wend_box box, wend_place place);

/// Dijkstra's algorithm: the cost to each place by its box_index(), to be freed with free().
double *oracle_costs(const oracle *world, wend_place start);

/// The cheapest single step between two places, or WEND_IMPASSABLE.
double oracle_step_cost(const oracle *world, wend_place from, wend_place to);

/// Checks a result that lists every cell, given the oracle's costs from its start: its status, that
/// each step is legal, and that it costs what it says and at most `slack` times the least.
void oracle_check_path(const oracle *world, const double *costs, wend_place start, wend_place goal,
                       const wend_path *path, double slack);

/// Checks the mover's count of open places, its regions, and its neighbours of each place.
void oracle_check_mover(const oracle *world, const wend_mover *mover);

#endif
