// The part of a heuristic that allows for teleporters, stairs and other long links. Short links
// need none of this: map/axis_costs.h allows for them.
#ifndef WEND_SEARCH_HEURISTIC_LONG_LINKS_H
#define WEND_SEARCH_HEURISTIC_LONG_LINKS_H

#include "search/heuristic/spec.h"

enum { MAX_LINK_ZONES = 32, MAX_TARGET_ZONES = 32 };

/// The way into a link that makes the rest of the trip cheaper than the metric says.
typedef struct wend_link_entrance {
    wend_coord coord;
    uint32_t next;        ///< One more than the index of the next in its zone, or 0.
    wend_fixed_cost rest; ///< A bound on what remains from there.
} wend_link_entrance;

/// The entrances that can be walked to from the places of one zone, in rising order of `rest`.
typedef struct wend_link_zone {
    uint64_t zone;
    uint32_t first, last, count;
    bool has_target;
    wend_fixed_cost
        cap; ///< No bound in the zone is higher. It allows for entrances that did not fit.
} wend_link_zone;

typedef struct wend_long_links {
    bool matter; ///< Some long link lowers the heuristic. If not, only the scratch memory is valid.
    bool uses_zones; ///< Else every place counts as in zone 0.
    uint32_t zones_signature;
    uint64_t target_zones[MAX_TARGET_ZONES];
    uint32_t target_count; ///< 0 if a path might end in any zone.
    wend_fixed_cost cap;   ///< As a zone's, for all places.
    wend_link_zone zones[MAX_LINK_ZONES];
    uint32_t zone_count;
    wend_link_entrance *entrances;
    uint32_t entrance_count, entrance_capacity;
    struct wend_link_way *ways; ///< Scratch.
    uint32_t way_capacity;
} wend_long_links;

/// One direction of one link.
typedef struct wend_link_way {
    wend_coord ends[2];
    uint64_t zones[2];
    wend_fixed_cost fixed_cost;
    wend_fixed_cost bounds[2]; ///< The heuristic at each end, by the entrances so far.
} wend_link_way;

/// Sets up the links of a heuristic whose metric and targets are ready, or lowers its horizon.
bool wend_long_links_init(wend_heuristic_state *heuristic, wend_memory *memory,
                          const wend_view *view, wend_coord start, const wend_heuristic_spec *aim);

/// Lowers the metric from a place to the targets by what the links may save.
wend_fixed_cost wend_long_links_lower(const wend_heuristic_state *heuristic, wend_coord coord,
                                      wend_fixed_cost direct);

bool wend_long_links_matter_at(const wend_heuristic_state *heuristic, wend_coord coord);

/// Whether the heuristic still allows for every link, after edits.
bool wend_long_links_hold(const wend_heuristic_state *heuristic, const wend_view *view,
                          wend_coord start, const wend_heuristic_spec *aim);

#endif
