// The corners (subgoals) of a plain grid: the cells where an obstacle can force a turn. Between any
// two cells some cheapest path bends only there, except for the one bend of each canonical path.
#ifndef WEND_INDEX_LABELS_CORNERS_H
#define WEND_INDEX_LABELS_CORNERS_H

#include "index/labels/sweep_rows.h"
#include "index/snapshot.h"

/// Which of 32 cells are corners, and how many corners come before them.
typedef struct wend_corner_word {
    uint32_t bits, before;
} wend_corner_word;

typedef struct wend_corner_coord2 {
    uint16_t x, y;
} wend_corner_coord2;

/// How many steps a sweep could take from a corner, in each plane of the sweep rows.
typedef struct wend_corner_clearance {
    uint16_t steps[4];
} wend_corner_clearance;

/// Corners are numbered in the order of their cells.
typedef struct wend_corner_set {
    const wend_snapshot *snapshot;
    wend_jump_rows rows;
    wend_sweep_rows sweeps;
    wend_corner_word *words;
    wend_corner_coord2 *xys;
    wend_corner_clearance *clearances;
    uint32_t count;
} wend_corner_set;

enum { ANY_ARRIVAL = 4, ARRIVAL_COUNT };

/// A corner that a canonical path leads to.
typedef struct wend_reachable_subgoal {
    uint64_t length;
    uint32_t corner;
    uint32_t arrival; ///< Half the direction of the ray that met it, or ANY_ARRIVAL.
} wend_reachable_subgoal;

/// A ray that a scan casts from one of its sweeps. It is known to end on a corner.
typedef struct wend_ray {
    uint32_t position; ///< Where it begins, in its direction's plane of stops.
    uint32_t corner;
    uint16_t sweep_steps, steps;
    uint32_t side; ///< Twice the sweep's plane, plus 1 if it goes to the right.
} wend_ray;

/// What scans from one cell have found. All zeros is an empty one.
typedef struct wend_subgoal_scan {
    wend_coord2 from;
    int32_t swept[8]; ///< How many steps each sweep took.
    wend_reachable_subgoal *reachable_subgoals;
    uint32_t count, capacity;
    wend_ray *rays; ///< Scratch.
    uint32_t ray_capacity;
} wend_subgoal_scan;

/// `rows` is either NULL, or JPS tables that match the snapshot and will be copied. The set must be
/// released even if this fails.
bool wend_corners_find(wend_corner_set *set, const wend_snapshot *snapshot,
                       const wend_jump_rows *rows, wend_memory *memory);
void wend_corners_release(wend_corner_set *set, wend_memory *memory);

/// Reserves twice the space needed for all the corners that any one cell can see.
bool wend_subgoal_scan_reserve(wend_subgoal_scan *subgoal_scan, const wend_corner_set *set,
                               wend_memory *memory);

void wend_subgoal_scan_release(wend_subgoal_scan *subgoal_scan, wend_memory *memory);

/// Scans from an open cell as jump search would, with `rows` and their `sweeps` saying where to
/// stop.
void wend_corners_scan(const wend_corner_set *set, const wend_jump_rows *rows,
                       const wend_sweep_rows *sweeps, wend_coord2 from,
                       wend_subgoal_scan *subgoal_scan);

static inline bool corners_hold(const wend_corner_set *set, uint32_t cell) {
    return set->words[cell / 32].bits >> cell % 32 & 1U;
}

static inline uint32_t corners_number(const wend_corner_set *set, uint32_t cell) {
    const wend_corner_word word = set->words[cell / 32];
    return word.before + count_bits(word.bits & ((1U << cell % 32) - 1));
}

static inline wend_coord2 corners_coord2(const wend_corner_set *set, uint32_t corner) {
    return (wend_coord2){set->xys[corner].x, set->xys[corner].y};
}

/// The length of a canonical path.
static inline uint64_t corners_span(const wend_corner_set *set, wend_coord2 a, wend_coord2 b) {
    const wend_snapshot *snapshot = set->snapshot;
    const int32_t dx = abs(a.x - b.x);
    const int32_t dy = abs(a.y - b.y);
    const uint64_t aside =
        snapshot->moves.allowed == ALL_MOVES ? snapshot->length[1] - LENGTH_ONE : LENGTH_ONE;
    return (uint64_t)max_int(dx, dy) * LENGTH_ONE + (uint64_t)min_int(dx, dy) * aside;
}

#endif
