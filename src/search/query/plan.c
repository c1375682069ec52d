// Two optimistic strategies that an attempt may use where jump search would run. Each is usually
// quicker, and costs little when it fails. Both follow from the contents of the map and the query
// alone.
#include "search/heuristic/vicinity.h"
#include "search/query/search.h"

enum {
    /// The most steps of a trip that A* has the first try at, and the nodes that it gets for each.
    SHORT_TRIP = 10,
    SHORT_FIELD_TRIP = 64,
    ASTAR_NODES_A_STEP = 14,
};

static bool would_jump(const wend_search *search) {
    const wend_query *query = search->targets.trip.query;
    return !search->targets.tracks && query->method != WEND_METHOD_ASTAR && query->weight <= 1 &&
           query->heuristic == WEND_HEURISTIC_AUTO && mover_can_jump(query->mover) &&
           !view_has_cost_layer(&search->targets.view) && wend_jumping_pays(query->mover);
}

/// Whether a map is nearly free of walls and cheap cells, but has many scattered irregular ones.
static bool is_strewn_field(const wend_mover *mover) {
    const double open = mover->grid.open_count;
    return open > 0.95 * (double)coord_box_cells(lattice_box(&mover->map->lattice)) &&
           mover->grid.moves.irregular_count > 0.005 * open &&
           mover->cheapest >= mover->axis_costs.usual;
}

/// Among irregular cells, A* is the quicker for a short trip that goes nearly straight, since a
/// scan looks far beyond it.
static bool suits_astar(const wend_search *search, int32_t steps) {
    const wend_query *query = search->targets.trip.query;
    return query->mover->grid.moves.irregular_count > 0 && query->method == WEND_METHOD_AUTO &&
           search->map->link_table.links.count == 0 && !search->history.has_detoured &&
           steps <= (is_strewn_field(query->mover) ? SHORT_FIELD_TRIP : SHORT_TRIP);
}

void wend_attempt_plan(wend_search *search) {
    const wend_targets *targets = &search->targets;
    const wend_view *view = &targets->view;
    wend_query_history *history = &search->history;
    const bool is_first = !history->has_planned;
    const bool jumps = would_jump(search);
    history->has_planned = true;
    if (is_first || !jumps || history->edit_restarts > 0 || history->tolerates_edits)
        search->lazy.tries_left = 0;
    if (!jumps)
        return;
    const int32_t steps =
        cells_apart(&search->map->lattice, targets->start, targets->coords.coords[0]);
    if (view->overlay && is_first && history->edited_steps == 0)
        wend_lazy_marks_begin(&search->lazy, view, steps);
    if (!view->overlay && suits_astar(search, steps))
        search->attempt.astar_limit = search->kernel.expanded + ASTAR_NODES_A_STEP * (steps + 2LL);
}
