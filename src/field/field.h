// The internal state of a field (a Dijkstra map): a search kernel that has run to completion with
// no heuristic.
#ifndef WEND_FIELD_FIELD_H
#define WEND_FIELD_FIELD_H

#include "search/query/search.h"
#include "wend/field.h"

typedef enum wend_field_kind { FIELD_NONE, FIELD_RANGE, FIELD_FLOW, FIELD_FLEE } wend_field_kind;

typedef struct wend_field_goal {
    wend_coord coord;
    wend_fixed_cost cost;
} wend_field_goal;

struct wend_field {
    wend_memory memory;
    wend_error error;

    /// The game, until it destroys the field, and each unit that follows it. The last of them frees
    /// this struct, so a unit can always see whether its field is gone.
    long owners;
    bool is_destroyed;

    // What the caller asked for.
    wend_field_kind kind;
    const wend_mover *mover;
    uint32_t mover_stamp;
    wend_overlay overlay;
    wend_field_goal *goals; ///< A range's start, a flow's goals, or the threats.
    uint32_t goal_count, goal_capacity;
    double cost_limit; ///< The caller's limit or budget, or WEND_IMPASSABLE.
    int64_t max_nodes;
    double daring;

    bool filled; ///< The last fill succeeded.
    /// Use a strictly sorted open list, because nodes were reopened too often without one.
    bool strict;
    uint64_t revision;     ///< The map's revision at the last fill or update.
    wend_fixed_cost limit; ///< `cost_limit` as a fixed cost, for the map as it was then.
    wend_coord_set sources;
    wend_fixed_cost *source_costs; ///< Indexed by each source's number in `sources`.
    uint32_t source_capacity;
    uint32_t first_node, end_node; ///< The field holds no node outside this range.
    wend_list doubtful, lost;      ///< Scratch for repairs.
    wend_kernel kernel;
};

/// Adds an owner to a field, and returns it. These two ignore NULL, and are safe on any thread.
const wend_field *wend_field_retain(const wend_field *field);
void wend_field_let_go(const wend_field *field);

/// A field whose mover has been destroyed holds nothing.
static inline bool field_is_filled(const wend_field *field) {
    return field->filled && map_has_mover(field->kernel.map, field->mover, field->mover_stamp);
}

/// Chooses the sources: the goals on which the mover can stand, each with its lowest cost.
wend_status wend_field_choose_sources(wend_field *field, const wend_view *view);

/// Expands nodes until there are none left. Returns WEND_STALE if it must restart with a strictly
/// sorted open list.
wend_status wend_field_run(wend_field *field);

/// Repairs a flow after edits. Returns WEND_STALE if filling it again would be quicker.
wend_status wend_field_repair(wend_field *field);

/// False if the edits since it was filled are all far from the places that it holds.
bool wend_field_is_touched(const wend_field *field);

/// Advances `node` to the first node, from `node` onward, that the field holds, if there is one.
bool wend_field_seek(const wend_field *field, uint32_t *node);

/// Finds the coord of a place that the field holds. Fails as wend_field_next() does.
wend_status wend_field_locate(const wend_field *field, wend_place place, wend_coord *coord);

/// As wend_field_next(), from a place that the field holds.
wend_status wend_field_step_from(const wend_field *field, const wend_view *view, wend_coord coord,
                                 wend_vec *heading, wend_arc *arc);

/// A node's cost, or NOT_REACHED.
static inline wend_fixed_cost field_fixed_cost(const wend_field *field, uint32_t node) {
    wend_fixed_cost fixed_cost = field->filled ? kernel_cost(&field->kernel, node) : NOT_REACHED;
    return fixed_cost <= field->limit ? fixed_cost : NOT_REACHED;
}

/// The field's view of the map as it is now.
static inline wend_view field_view(const wend_field *field) {
    return wend_view_make(field->mover, &field->overlay);
}

#endif
