// What a field holds: a search that has run to its end, with no heuristic.
#ifndef WEND_FIELD_FIELD_H
#define WEND_FIELD_FIELD_H

#include "search/best_first.h"
#include "wend/field.h"

typedef enum wend_field_kind { FIELD_NONE, FIELD_RANGE, FIELD_FLOW, FIELD_FLIGHT } wend_field_kind;

struct wend_field {
    wend_memory memory;
    /// Its order has the mover, the overlay and the start or the goals, and its targets are the
    /// sources.
    wend_search *search;
    wend_field_kind kind;
    bool filled;       ///< The last fill went well.
    double cost_limit; ///< The caller's limit or budget, or WEND_IMPASSABLE.
    wend_ticks limit;  ///< `cost_limit` in ticks, for the map as it was at the last fill.
    double daring;
    wend_ticks *goal_costs;   ///< By the index of the order's goals.
    wend_ticks *source_costs; ///< By the number of the search's targets.
    uint32_t goal_capacity, source_capacity;
    uint32_t first_node, end_node; ///< It holds no node outside these.
    wend_list doubtful, lost;      ///< Scratch for repairs.
};

/// Makes the goals that can be stood on the search's targets, each with its least cost.
wend_status wend_field_choose_sources(wend_field *field);

/// An `advance` for a flow with no limit and no overlay, where jump search is exact. Its table is
/// dense.
wend_status wend_field_flood(wend_search *search);

/// Expands nodes until there are none left. Returns WEND_STALE if it must begin again, strictly.
wend_status wend_field_run(wend_field *field);

/// Mends a flow after edits. Returns WEND_STALE if filling it again would be quicker.
wend_status wend_field_repair(wend_field *field);

/// Moves `node` on to the first that the field holds, if there is one.
bool wend_field_seek(const wend_field *field, uint32_t *node);

/// Finds the site of a place that the field holds. Fails as wend_field_next() does.
wend_status wend_field_locate(const wend_field *field, wend_place place, wend_site *site);

/// As wend_field_next(), from a site that the field holds.
wend_status wend_field_step_from(const wend_field *field, const wend_view *view, wend_site site,
                                 wend_vec *heading, wend_arc *arc);

/// A node's cost, or NOT_REACHED.
static inline wend_ticks field_ticks(const wend_field *field, uint32_t node) {
    wend_ticks ticks = field->filled ? search_cost(field->search, node) : NOT_REACHED;
    return ticks <= field->limit ? ticks : NOT_REACHED;
}

/// The field's view of the map as it is now.
static inline wend_view field_view(const wend_field *field) {
    return wend_view_make(field->search->order.query.mover, &field->search->overlay);
}

#endif
