// The costs between many places. Each row is filled by the quickest of three ways: lookups that
// share their start, one flood, or a query for each goal.
#include "search/best_first.h"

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
            (status == WEND_GAVE_UP && path.expanded >= row->search->order.query.max_nodes))
            return status;
        row->costs[i] = status == WEND_FOUND ? path.cost : WEND_IMPASSABLE;
    }
    return WEND_OK;
}

static bool is_target(const wend_search *search, int32_t goal) {
    return site_set_holds(&search->targets, search->order.goals[goal]);
}

static wend_status fill_by_labels(const cost_row *row, const wend_index *index) {
    wend_search *search = row->search;
    const wend_view *view = &search->run.view;
    if (!wend_lookup_begin(&search->lookup, &search->memory, &index->labels,
                           spot_of(search->order.start)))
        return WEND_ERROR_MEMORY;
    for (int32_t i = 0; i < row->count; i++) {
        if (!is_target(search, i))
            continue;
        uint64_t length = wend_lookup_meet(&search->lookup, spot_of(search->order.goals[i])).length;
        if (length <= search->run.cost_limit / view->cheapest)
            row->costs[i] = lookup_cost(view, length);
        else if (length != UINT64_MAX && search->run.cost_limit == TICKS_MAX)
            return WEND_ERROR_LIMIT;
    }
    return WEND_OK;
}

/// Expands in order of cost until every target is settled. Returns WEND_STALE if nodes reopen so
/// often that it has to begin again, strictly.
static wend_status settle_targets(wend_search *search) {
    wend_run *run = &search->run;
    const wend_site_set *targets = &search->targets;
    run->start = search_node(search, run->start_site);
    run->goal = NO_NODE;
    run->watchful = false;
    run->bound = run->cost_limit + 1;
    wend_estimate_init(&search->estimate, &run->view,
                       &(wend_aim){targets->sites, 1, 0, WEND_HEURISTIC_NONE, 1});
    wend_status status = wend_method_begin(search) ? WEND_RUNNING : WEND_ERROR_MEMORY;
    for (uint32_t settled = 0; status == WEND_RUNNING;) {
        while (settled < site_set_count(targets) && search->open.cursor.span &&
               search_cost(search, search_node(search, targets->sites[settled])) <=
                   open_list_floor(&search->open.cursor))
            settled++;
        if (settled == site_set_count(targets))
            return WEND_OK;
        if (run->expanded >= run->patience)
            return WEND_STALE;
        run->limit = run->expanded + FLOOD_SLICE;
        status = run->advance(search);
    }
    return status == WEND_ERROR_MEMORY ? status : WEND_OK;
}

static wend_status fill_by_flood(const cost_row *row) {
    wend_search *search = row->search;
    wend_status status = settle_targets(search);
    search->order.strict = true;
    status = status == WEND_STALE ? settle_targets(search) : status;
    for (int32_t i = 0; status == WEND_OK && i < row->count; i++) {
        if (!is_target(search, i))
            continue;
        const uint32_t node = search_node(search, search->order.goals[i]);
        if (search_cost(search, node) > search->run.cost_limit) {
            const bool too_dear = search->run.cut_short && search->run.cost_limit == TICKS_MAX;
            status = too_dear ? WEND_ERROR_LIMIT : WEND_OK;
        } else if (!wend_cost_from_ticks(search, node, &row->costs[i])) {
            wend_route_begin(&search->route, search->order.goals[i]);
            status = wend_retrace_costs(search);
            row->costs[i] = search->route.cost;
        }
    }
    return status;
}

static wend_status fill_row(const cost_row *row) {
    wend_search *search = row->search;
    wend_status status = wend_search_accept(search, row->start, row->goals, row->count, row->query);
    if (status != WEND_OK)
        return status;
    const wend_mover *mover = search->order.query.mover;
    const wend_view view = wend_view_make(mover, row->query->overlay);
    const wend_index *index = view_index(&view, WEND_INDEX_LABELS);
    const bool quick = index || view_index(&view, WEND_INDEX_LANDMARKS) ||
                       (!view.overlay && jump_is_exact(mover) && wend_jump_pays(mover));
    const bool looks_up = index && lookup_is_exact(&view);
    if (map_is(search->map, WEND_MAP_CALLBACK) ||
        (!looks_up && row->count < (quick ? SOME_GOALS : FEW_GOALS)))
        return fill_by_queries(row);

    for (int32_t i = 0; i < row->count; i++)
        row->costs[i] = WEND_IMPASSABLE;
    search->run = (wend_run){.view = view, .arrival = {NO_NODE, TRAIL_START}};
    status = wend_goals_choose(search);
    if (status == WEND_OK)
        status = looks_up ? fill_by_labels(row, index) : fill_by_flood(row);
    if (status < 0)
        wend_search_explain(search, status);
    return status < 0 ? status : WEND_OK;
}

wend_status wend_find_costs(wend_search *search, const wend_place *starts, int32_t start_count,
                            const wend_place *goals, int32_t goal_count, const wend_query *query,
                            double *costs) {
    wend_query asked = {.cost_only = true};
    if (query) {
        asked.mover = query->mover;
        asked.overlay = query->overlay;
        asked.has_cost_limit = query->has_cost_limit;
        asked.cost_limit = query->cost_limit;
    }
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
