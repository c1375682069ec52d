// Heuristics: the estimated cost from a place to the goal.
#ifndef WEND_SEARCH_ESTIMATE_H
#define WEND_SEARCH_ESTIMATE_H

#include "search/bearings.h"

/// How the cost of going from one place to another by steps alone is bounded.
typedef enum wend_gauge { GAUGE_NONE, GAUGE_NORM, GAUGE_STRAIGHT, GAUGE_CALLBACK } wend_gauge;

/// A place to head for, and a bound on what remains from there: a target, the middle of several, or
/// the way into a link.
typedef struct wend_beacon {
    wend_site site;
    wend_ticks slack; ///< The gauge from it to any place that it stands for is at most this.
    wend_ticks rest;
} wend_beacon;

enum { MAX_GOAL_BEACONS = 8, MAX_BEACONS = 16 };

/// What an estimate is of: the cost to come within `radius` of any of the sites.
typedef struct wend_aim {
    const wend_site *sites;
    uint32_t count;
    double radius;
    wend_heuristic heuristic;
    double weight;
} wend_aim;

typedef struct wend_estimate {
    const wend_map *map;
    wend_gauge gauge;
    wend_norm norm;
    uint64_t milli;   ///< Multiplies the norm.
    uint64_t longest; ///< Past this length, the product would be too dear.
    double rate;      ///< Ticks for each unit of the other gauges.
    double weight;
    /// How wide the open list's buckets may be. If many steps that each raise cost plus estimate
    /// fitted in one, nodes would reopen again and again within it.
    wend_ticks grain;
    /// It never overestimates, so the path found is the cheapest.
    bool admissible;
    /// It is the gauge to the first beacon and nothing else, so a search may work it out inline.
    bool simple;
    wend_ticks cap; ///< No estimate is higher. It allows for the links that have no beacon.
    uint32_t beacon_count, goal_beacon_count;
    wend_beacon beacons[MAX_BEACONS];
    wend_bearings bearings; ///< A second bound, which `simple` leaves out.
} wend_estimate;

void wend_estimate_init(wend_estimate *estimate, const wend_view *view, const wend_aim *aim);

/// Adds the landmarks of the mover's index to an exact estimate, if they serve. Returns whether.
bool wend_estimate_steer(wend_estimate *estimate, const wend_view *view, wend_site start,
                         const wend_site_set *targets);

/// Whether an estimate is still admissible, given a fresh one of the same aim.
bool wend_estimate_is_below(const wend_estimate *estimate, const wend_estimate *fresh);

/// At most TICKS_MAX.
wend_ticks wend_estimate_at(const wend_estimate *estimate, wend_site site);

WEND_INLINE wend_ticks estimate_by_norm(const wend_estimate *estimate, wend_site offset) {
    uint64_t length = norm_length(&estimate->norm, offset);
    return length > estimate->longest ? TICKS_MAX : length * estimate->milli;
}

WEND_INLINE wend_ticks estimate_by_rate(const wend_estimate *estimate, double distance) {
    double ticks = distance * estimate->rate;
    return ticks < (double)TICKS_MAX ? (wend_ticks)(int64_t)ticks : TICKS_MAX;
}

/// A simple estimate by the norm of a square grid, in the form that is quickest to work out.
typedef struct wend_octile {
    wend_spot goal;
    wend_ticks longer, shorter; ///< For each cell of the longer and of the shorter offset.
} wend_octile;

static inline wend_octile octile_of(const wend_estimate *estimate, uint32_t beacon) {
    const uint64_t *terms = estimate->norm.terms;
    return (wend_octile){spot_of(estimate->beacons[beacon].site), terms[1] * estimate->milli,
                         (terms[1] + terms[3]) * estimate->milli};
}

WEND_INLINE wend_ticks octile_at(const wend_octile *octile, wend_spot spot) {
    int32_t dx = abs(spot.x - octile->goal.x);
    int32_t dy = abs(spot.y - octile->goal.y);
    return (uint32_t)max_int(dx, dy) * octile->longer + (uint32_t)min_int(dx, dy) * octile->shorter;
}

#endif
