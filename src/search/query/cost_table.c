// The costs between many places. Each row is filled by the quickest of three ways: lookups that
// share their start, one flood, or a query for each goal.
#include "search/query/search.h"

/// A flood costs about as much as this many queries: by plain A*, and by a faster method.
enum { FEW_GOALS = 6, SOME_GOALS = 48 };

enum { FLOOD_SLICE = 256 };

typedef struct cost_row {
    wend_search *search;
    const wend_query *query;
    wend_place start;
    const wend_place *goals;
    int32_t count;
    double *costs;
} cost_row;

static wend_status fill_by_queries(const cost_row *row) {
    for (int32_t i = 0; i < row->count; i++) {
        wend_path path;
        wend_status status = wend_find(row->search, row->start, row->goals[i], row->query, &path);
        if (status < 0 ||
            (status == WEND_GAVE_UP && path.expanded >= row->search->state.query.max_nodes))
            return status;
        row->costs[i] = status == WEND_FOUND ? path.cost : WEND_IMPASSABLE;
    }
    return WEND_OK;
}

static bool is_target(const wend_search *search, int32_t goal) {
    return coord_set_holds(&search->targets.coords, search->state.goals[goal]);
}

static wend_status fill_by_labels(const cost_row *row, const wend_index *index) {
    wend_search *search = row->search;
    const wend_view *view = &search->targets.view;
    if (!wend_lookup_begin(&search->kernel.lookup, &search->memory, &index->labels,
                           coord2_of(search->state.start)))
        return WEND_ERROR_MEMORY;
    for (int32_t i = 0; i < row->count; i++) {
        if (!is_target(search, i))
            continue;
        uint64_t length =
            wend_lookup_meet(&search->kernel.lookup, coord2_of(search->state.goals[i])).length;
        if (length <= search->targets.cost_limit / view->cheapest)
            row->costs[i] = lookup_cost(view, length);
        else if (length != UINT64_MAX && search->targets.cost_limit == FIXED_COST_MAX)
            return WEND_ERROR_LIMIT;
    }
    return WEND_OK;
}

/// Expands in order of cost until every target is settled. Returns WEND_STALE if nodes reopen so
/// often that it has to begin again, strictly.
static wend_status settle_targets(wend_search *search, bool strict) {
    wend_kernel *kernel = &search->kernel;
    const wend_coord_set *coords = &search->targets.coords;
    wend_status status =
        wend_kernel_begin(kernel, &(wend_run_spec){.view = search->targets.view,
                                                   .purpose = RUN_EACH_PLACE,
                                                   .start = search->targets.start,
                                                   .cost_limit = search->targets.cost_limit,
                                                   .strict = strict});
    for (uint32_t settled = 0; status == WEND_RUNNING;) {
        while (settled < coord_set_count(coords) && kernel->open.cursor.span &&
               kernel_cost(kernel, kernel_node(kernel, coords->coords[settled])) <=
                   open_list_floor(&kernel->open.cursor))
            settled++;
        if (settled == coord_set_count(coords))
            return WEND_OK;
        status = wend_kernel_step(kernel, INT64_MAX, &(int64_t){FLOOD_SLICE});
    }
    return status == WEND_ERROR_MEMORY || status == WEND_STALE ? status : WEND_OK;
}

static wend_status fill_by_flood(const cost_row *row) {
    wend_search *search = row->search;
    wend_kernel *kernel = &search->kernel;
    const wend_fixed_cost limit = search->targets.cost_limit;
    wend_status status = settle_targets(search, false);
    status = status == WEND_STALE ? settle_targets(search, true) : status;
    for (int32_t i = 0; status == WEND_OK && i < row->count; i++) {
        if (!is_target(search, i))
            continue;
        const uint32_t node = kernel_node(kernel, search->state.goals[i]);
        if (kernel_cost(kernel, node) > limit) {
            status = kernel->run.cut_short && limit == FIXED_COST_MAX ? WEND_ERROR_LIMIT : WEND_OK;
        } else if (!wend_kernel_exact_cost(kernel, node, &row->costs[i])) {
            wend_route_begin(&kernel->route, search->state.goals[i]);
            status = wend_kernel_retrace_into(kernel, &search->targets.view, &kernel->route,
                                              &search->memory);
            row->costs[i] = kernel->route.cost;
        }
    }
    return status;
}

static wend_status fill_row(const cost_row *row) {
    wend_search *search = row->search;
    wend_status status = wend_search_accept(search, row->start, row->goals, row->count, row->query);
    if (status != WEND_OK)
        return status;
    const wend_mover *mover = search->state.query.mover;
    const wend_view view = wend_view_make(mover, row->query->overlay);
    const wend_index *index = view_index(&view, WEND_INDEX_LABELS);
    const bool quick = wend_kernel_is_quick(&view);
    const bool looks_up = index && lookup_is_exact(&view);
    if (search->map->ops->is_unbounded ||
        (!looks_up && row->count < (quick ? SOME_GOALS : FEW_GOALS)))
        return fill_by_queries(row);

    for (int32_t i = 0; i < row->count; i++)
        row->costs[i] = WEND_IMPASSABLE;
    search->targets.trip = search_whole_trip(search);
    search->targets.trip.widenings = WIDEST;
    pocket_clear(&search->targets.pocket);
    status = wend_targets_choose(&search->targets, &search->memory);
    if (status == WEND_OK)
        status = looks_up ? fill_by_labels(row, index) : fill_by_flood(row);
    if (status < 0)
        wend_search_explain(search, status);
    return status < 0 ? status : WEND_OK;
}

wend_status wend_find_costs(wend_search *search, const wend_place *starts, int32_t start_count,
                            const wend_place *goals, int32_t goal_count, const wend_query *query,
                            double *costs) {
    wend_query asked = wend_query_limits_of(query);
    asked.cost_only = true;
    search->error.message[0] = '\0';
    if (start_count < 0 || goal_count < 0)
        return wend_fail(&search->error, WEND_ERROR_ARGUMENT, "a table cannot be %d by %d",
                         start_count, goal_count);
    wend_status status = WEND_OK;
    for (int32_t i = 0; i < start_count && goal_count > 0 && status == WEND_OK; i++)
        status = fill_row(&(cost_row){search, &asked, starts[i], goals, goal_count,
                                      costs + (size_t)i * (size_t)goal_count});
    return status;
}
