// Checks routes against geometry itself, knowing nothing of how that became cells.
#ifndef WEND_TESTS_SOLIDS_H
#define WEND_TESTS_SOLIDS_H

#include "support/check.h"

/// Whether the straight line between two world positions meets anything solid.
typedef bool solid_test(const void *solids, wend_vec from, wend_vec to);

/// Three corners for each triangle.
typedef struct triangle_list {
    const wend_vec *corners;
    int count;
} triangle_list;

solid_test meets_triangle;

/// Finds the default mover's route, and fails if its body meets a solid on the way: its middle, a
/// corner or an upright edge. It rises before it steps up, and steps out before it drops. Returns
/// the cost, or WEND_IMPASSABLE.
double check_route(const wend_map *map, wend_place start, wend_place goal, solid_test *meets,
                   const void *solids);

#endif
