// Heuristics: a bound on the cost from a place to the nearest target.
#ifndef WEND_SEARCH_HEURISTIC_HEURISTIC_H
#define WEND_SEARCH_HEURISTIC_HEURISTIC_H

#include "search/heuristic/alt.h"
#include "search/heuristic/long_links.h"

/// How the cost of going from one place to another without a long link is bounded.
typedef enum wend_heuristic_metric {
    METRIC_NONE,
    METRIC_NORM,
    METRIC_STRAIGHT,
    METRIC_CALLBACK
} wend_heuristic_metric;

/// A point to head for: a target, or one that stands for several.
typedef struct wend_heuristic_target {
    wend_coord coord;
    wend_fixed_cost slack; ///< The metric from it to any place that it stands for is at most this.
} wend_heuristic_target;

enum { MAX_HEURISTIC_TARGETS = 8 };

struct wend_heuristic_state {
    const wend_map *map;
    const wend_mover *mover;
    wend_heuristic_metric metric;
    wend_norm norm;
    /// The costs of rows and columns, which scale the norm. NULL if `cell_cost` serves for them
    /// all.
    const wend_axis_costs *axes;
    uint32_t axes_stamp;
    uint64_t revision; ///< The map's, when it was made.
    uint64_t cell_cost;
    uint64_t longest; ///< Past this length, the product would be past FIXED_COST_MAX.
    double rate;      ///< Fixed-point units for each unit of the other metrics.
    double weight;
    /// How wide the open list's buckets may be. If many steps that each raise cost plus heuristic
    /// fitted in one, nodes would reopen again and again within it.
    wend_fixed_cost bucket_width;
    /// It leaves out far shortcuts, and so holds only for paths that cost no more than this.
    wend_fixed_cost horizon;
    /// It never overestimates, so the path found is the cheapest.
    bool admissible;
    bool is_flat_squares; ///< An offset between cells is the difference of their coordinates.
    /// Links and landmarks aside, it is the metric to the first target, which a loop may work out
    /// inline.
    bool has_one_point;
    bool simple; ///< The same, and no long link matters.
    uint32_t target_count;
    wend_heuristic_target targets[MAX_HEURISTIC_TARGETS];
    wend_alt alt;
    wend_long_links links;
};

/// For a state that is all zeros, or has been used before. Returns false for a lack of memory.
bool wend_heuristic_init(wend_heuristic_state *heuristic, wend_memory *memory,
                         const wend_view *view, wend_coord start, const wend_heuristic_spec *aim);

void wend_heuristic_release(wend_heuristic_state *heuristic, wend_memory *memory);

/// Adds the landmarks of the mover's index to an exact heuristic, if they can be used. Returns true
/// if it did.
bool wend_heuristic_add_landmarks(wend_heuristic_state *heuristic, const wend_view *view,
                                  wend_coord start, const wend_heuristic_spec *aim);

/// Whether a heuristic is still admissible after edits, given what it was made from.
bool wend_heuristic_holds(const wend_heuristic_state *heuristic, const wend_view *view,
                          wend_coord start, const wend_heuristic_spec *aim);

/// At most FIXED_COST_MAX.
wend_fixed_cost wend_heuristic_at(const wend_heuristic_state *heuristic, wend_coord coord);

/// The metric alone, between two places, and from one to the nearest target.
wend_fixed_cost wend_heuristic_between(const wend_heuristic_state *heuristic, wend_coord from,
                                       wend_coord to);
wend_fixed_cost wend_heuristic_to_targets(const wend_heuristic_state *heuristic, wend_coord coord);

/// No way between a place and a box costs less.
wend_fixed_cost wend_heuristic_to_box(const wend_heuristic_state *heuristic, wend_coord coord,
                                      wend_coord_box box);

/// Whether, landmarks aside, it is the metric to the first target at this place and at all that its
/// steps lead to.
static inline bool heuristic_is_simple_at(const wend_heuristic_state *heuristic, wend_coord coord) {
    return heuristic->simple ||
           (heuristic->has_one_point && !wend_long_links_matter_at(heuristic, coord));
}

WEND_INLINE wend_fixed_cost heuristic_by_norm(const wend_heuristic_state *heuristic,
                                              wend_coord offset) {
    uint64_t length = norm_length(&heuristic->norm, offset);
    return length > heuristic->longest ? FIXED_COST_MAX : length * heuristic->cell_cost;
}

WEND_INLINE wend_fixed_cost heuristic_by_rate(const wend_heuristic_state *heuristic,
                                              double distance) {
    double fixed_cost = distance * heuristic->rate;
    return fixed_cost < (double)FIXED_COST_MAX ? (wend_fixed_cost)(int64_t)fixed_cost
                                               : FIXED_COST_MAX;
}

/// The norm of a square grid to one target, in the form that is quickest to work out.
typedef struct wend_octile {
    wend_coord2 goal;
    wend_fixed_cost longer, shorter; ///< For each unit of the longer and of the shorter offset.
    /// The positions of columns and rows by their costs, or NULL if a unit is a cell.
    const uint64_t *xs, *ys;
    int64_t goal_x, goal_y; ///< The goal's positions.
} wend_octile;

static inline wend_octile octile_of(const wend_heuristic_state *heuristic, uint32_t target) {
    const uint64_t *terms = heuristic->norm.terms;
    const wend_coord2 goal = coord2_of(heuristic->targets[target].coord);
    if (!heuristic->axes)
        return (wend_octile){.goal = goal,
                             .longer = terms[1] * heuristic->cell_cost,
                             .shorter = (terms[1] + terms[3]) * heuristic->cell_cost};
    const uint64_t *xs = heuristic->axes->axes[0].positions;
    const uint64_t *ys = heuristic->axes->axes[1].positions;
    return (wend_octile){
        goal, terms[1], terms[1] + terms[3], xs, ys, (int64_t)xs[goal.x], (int64_t)ys[goal.y]};
}

/// For a heuristic with no `axes`.
WEND_INLINE wend_fixed_cost octile_uniform_at(const wend_octile *octile, wend_coord2 xy) {
    int32_t dx = abs(xy.x - octile->goal.x);
    int32_t dy = abs(xy.y - octile->goal.y);
    return (uint32_t)max_int(dx, dy) * octile->longer + (uint32_t)min_int(dx, dy) * octile->shorter;
}

WEND_INLINE wend_fixed_cost octile_at(const wend_octile *octile, wend_coord2 xy) {
    if (!octile->xs)
        return octile_uniform_at(octile, xy);
    const uint64_t dx = (uint64_t)llabs((int64_t)octile->xs[xy.x] - octile->goal_x);
    const uint64_t dy = (uint64_t)llabs((int64_t)octile->ys[xy.y] - octile->goal_y);
    return max_u64(dx, dy) * octile->longer + min_u64(dx, dy) * octile->shorter;
}

#endif
