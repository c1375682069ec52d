// A caller's limits of cost and of nodes, for queries and fields alike.
#ifndef WEND_SEARCH_QUERY_LIMITS_H
#define WEND_SEARCH_QUERY_LIMITS_H

#include "map/map.h"

/// The highest fixed cost that counts as within a cost, allowing for how lengths are rounded.
static inline wend_fixed_cost fixed_cost_within(double cost) {
    return min_u64(fixed_cost_of(cost * (1 + 3e-7)) + 64, FIXED_COST_MAX);
}

/// Refuses a `cost_limit` that was given without `has_cost_limit`. Applying it anyway would work
/// until the caller's budget fell to zero, which would then mean no limit.
wend_status wend_fail_unused_cost_limit(wend_error *error, double cost_limit);

/// The highest fixed cost that a path within a caller's cost limit can have. A free link counts
/// as one fixed-point unit, so even a limit of zero allows a fixed-point unit for each. A callback
/// map's free steps cannot be counted in advance, and get only the allowance for rounding.
static inline wend_fixed_cost fixed_cost_of_limit(const wend_map *map, double limit) {
    const bool needs_allowance = limit > 0 || map->ops->is_unbounded;
    return max_u64(needs_allowance ? fixed_cost_within(limit) : 0, map->link_table.free_count);
}

/// A caller's `max_nodes`, with its default filled in.
static inline int64_t node_limit(const wend_map *map, int64_t max_nodes) {
    if (max_nodes > 0)
        return max_nodes;
    return map->ops->default_max_nodes ? map->ops->default_max_nodes(map) : INT64_MAX;
}

#endif
