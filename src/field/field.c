// Creating and filling a field.
#include "field/field.h"

wend_field *wend_field_create(const wend_map *map, const wend_create_options *options) {
    wend_field *field =
        wend_map_make_owner(map, options, sizeof *field, offsetof(wend_field, memory), "a field");
    if (!field)
        return NULL;
    wend_create_options paged = options ? *options : (wend_create_options){0};
    paged.preallocate = false;
    field->search = wend_search_create(map, &paged);
    if (!field->search) {
        wend_field_destroy(field);
        return NULL;
    }
    // Pages keep a small range small, and tell where to look for its places. A flood has the other
    // table.
    field->search->always_paged = true;
    if (map_is(map, WEND_MAP_GRID))
        wend_node_costs_init(&field->search->far_costs, INDEX_DENSE, map->node_count);
    return field;
}

void wend_field_destroy(wend_field *field) {
    if (!field)
        return;
    wend_memory *memory = &field->memory;
    wend_search_destroy(field->search);
    RELEASE(memory, field->goal_costs, field->goal_capacity);
    RELEASE(memory, field->source_costs, field->source_capacity);
    list_release(&field->doubtful, memory);
    list_release(&field->lost, memory);
    wend_memory_give(memory, field, 1, sizeof *field);
}

const char *wend_field_error(const wend_field *field) {
    return wend_search_error(field->search);
}

size_t wend_field_bytes(const wend_field *field) {
    return field->memory.bytes + wend_search_bytes(field->search);
}

int64_t wend_field_expanded(const wend_field *field) {
    return field->search->run.expanded;
}

bool wend_field_is_stale(const wend_field *field) {
    return field->kind != FIELD_NONE &&
           field->search->run.revision != field->search->map->log.revision;
}

wend_status wend_field_choose_sources(wend_field *field) {
    wend_search *search = field->search;
    const wend_view *view = &search->run.view;
    wend_site_set_cut(&search->targets, 0);
    for (uint32_t i = 0; i < search->order.goal_count; i++) {
        const wend_site goal = search->order.goals[i];
        // A threat is often a unit, which the overlay may say cannot be ended on.
        if (!view_milli(view, goal) ||
            (field->kind == FIELD_FLOW && view_marks(view, goal) & WEND_MARK_NO_STOP))
            continue;
        const uint32_t count = site_set_count(&search->targets);
        const uint32_t number = wend_site_set_add(&search->targets, &search->memory, goal);
        if (number == NO_NODE)
            return WEND_ERROR_MEMORY;
        field->source_costs[number] = min_ticks(
            field->goal_costs[i], number < count ? field->source_costs[number] : TOO_DEAR);
    }
    return site_set_count(&search->targets) > 0 ? WEND_OK : WEND_BLOCKED_GOAL;
}

static void measure_extent(wend_field *field) {
    const wend_search *search = field->search;
    const wend_cost_cursor *cursor = &search->run.costs->cursor;
    field->first_node = cursor->pages ? UINT32_MAX : 0;
    field->end_node = search->run.costs->indexing == INDEX_DENSE
                          ? search->map->node_count
                          : site_set_count(&search->numbering);
    for (uint32_t i = 0; cursor->pages && i < cursor->capacity - cursor->room; i++) {
        field->first_node = min_uint(field->first_node, cursor->pages[i].owner * COST_PAGE);
        field->end_node = max_uint(field->end_node, (cursor->pages[i].owner + 1) * COST_PAGE);
    }
}

wend_status wend_field_run(wend_field *field) {
    wend_search *search = field->search;
    wend_run *run = &search->run;
    const int64_t max_nodes = search->order.query.max_nodes;
    run->limit = max_nodes < run->patience ? max_nodes : run->patience;
    wend_status status = run->floods ? wend_field_flood(search) : run->advance(search);
    run->floods = false;
    if (run->fault)
        return run->fault;
    if (status == WEND_RUNNING) {
        search->order.strict = true;
        return run->expanded >= max_nodes ? WEND_GAVE_UP : WEND_STALE;
    }
    if (status == WEND_ERROR_MEMORY || (status == WEND_ERROR_LIMIT && field->limit == TICKS_MAX))
        return status;
    measure_extent(field);
    field->filled = true;
    return WEND_OK;
}

bool wend_field_seek(const wend_field *field, uint32_t *node) {
    if (!field->filled)
        return false;
    const wend_cost_cursor *cursor = &field->search->run.costs->cursor;
    for (*node = max_uint(*node, field->first_node); *node < field->end_node; ++*node) {
        if (cursor->pages && cursor->directory[*node / COST_PAGE] == cursor->words)
            *node |= COST_PAGE - 1;
        else if (field_ticks(field, *node) < NOT_REACHED)
            return true;
    }
    return false;
}

/// Turns a flow to the threats into a flow to all places, each starting dearer the nearer it is to
/// a threat. With that scaled up, a far refuge outweighs the way to it.
static wend_status turn_to_flight(wend_field *field) {
    wend_search *search = field->search;
    wend_ticks furthest = 0;
    // The threats are no longer sources, and a place that cannot be ended on is no refuge.
    wend_site_set_cut(&search->targets, 0);
    for (uint32_t node = 0; wend_field_seek(field, &node); node++) {
        if (view_marks(&search->run.view, search_site(search, node)) & WEND_MARK_NO_STOP)
            node_costs_forget(search->run.costs, node);
        else
            furthest = max_ticks(furthest, field_ticks(field, node));
    }
    wend_open_list_reset(&search->open, 0, search->order.strict ? 0 : search->estimate.grain);
    for (uint32_t node = 0; wend_field_seek(field, &node); node++) {
        double danger = (double)(int64_t)(furthest - field_ticks(field, node)) * field->daring;
        if (danger > (double)TICKS_MAX)
            return WEND_ERROR_LIMIT;
        if (!wend_best_first_open(search, search_site(search, node), (wend_ticks)(int64_t)danger,
                                  TRAIL_START))
            return WEND_ERROR_MEMORY;
    }
    field->filled = false;
    return wend_field_run(field);
}

static wend_status begin_range(wend_search *search) {
    wend_run *run = &search->run;
    wend_site_set_cut(&search->targets, 0);
    wend_site_set_cut(&search->numbering, 0);
    if (!view_milli(&run->view, run->start_site))
        return WEND_BLOCKED_START;
    run->start = search_number(search, run->start_site);
    return run->start != NO_NODE && wend_method_begin(search) ? WEND_OK : WEND_ERROR_MEMORY;
}

static bool can_flood(const wend_field *field) {
    const wend_search *search = field->search;
    return field->kind == FIELD_FLOW && field->limit == TICKS_MAX &&
           search->order.query.max_nodes == INT64_MAX && !search->run.view.overlay &&
           jump_is_exact(search->run.view.mover);
}

static wend_status begin_flow(wend_field *field) {
    wend_search *search = field->search;
    search->run.floods = can_flood(field);
    wend_status status = wend_field_choose_sources(field);
    if (status == WEND_OK && !wend_method_begin(search))
        return WEND_ERROR_MEMORY;
    for (uint32_t i = 0; status == WEND_OK && i < site_set_count(&search->targets); i++)
        if (!wend_best_first_open(search, search->targets.sites[i], field->source_costs[i],
                                  TRAIL_START))
            return WEND_ERROR_MEMORY;
    return status;
}

static wend_status fill_field(wend_field *field) {
    wend_search *search = field->search;
    wend_run *run = &search->run;
    field->filled = false;
    field->limit = ticks_from_cost_limit(search->map, field->cost_limit);
    *run = (wend_run){.view = field_view(field),
                      .way = field->kind == FIELD_RANGE ? WAY_OUT : WAY_IN,
                      .revision = search->map->log.revision,
                      .start_site = search->order.start,
                      .start = NO_NODE,
                      .goal = NO_NODE,
                      .cost_limit = TICKS_MAX,
                      .bound = field->limit + 1,
                      .arrival = {NO_NODE, TRAIL_START},
                      .expanded = run->expanded};
    wend_estimate_init(&search->estimate, &run->view,
                       &(wend_aim){&run->start_site, 1, 0, WEND_HEURISTIC_NONE, 1});
    wend_status status = field->kind == FIELD_RANGE ? begin_range(search) : begin_flow(field);
    if (status == WEND_OK)
        status = wend_field_run(field);
    return status == WEND_OK && field->kind == FIELD_FLIGHT ? turn_to_flight(field) : status;
}

/// Fills the field for as long as `status` says to.
static wend_status finish(wend_field *field, wend_status status) {
    while (status == WEND_STALE)
        status = fill_field(field);
    field->filled = status == WEND_OK;
    if (status < 0)
        wend_search_explain(field->search, status);
    return status;
}

static wend_status check_request(const wend_field *field, const wend_place *places,
                                 const double *costs, int32_t count,
                                 const wend_field_query *query) {
    const wend_map *map = field->search->map;
    wend_error *error = &field->search->error;
    if (!IS_ZEROED(query->reserved0) || !IS_ZEROED(query->reserved))
        return wend_fail_reserved(error, "wend_field_query");
    if ((query->mover && query->mover->map != map) ||
        (query->overlay && query->overlay->map != map))
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "the field's mover or overlay belongs to another map");
    if (!(query->cost_limit >= 0) || query->max_nodes < 0)
        return wend_fail(error, WEND_ERROR_ARGUMENT,
                         "a budget or a limit cannot be negative, or NaN");
    if (query->cost_limit != 0 && !query->has_cost_limit)
        return wend_fail_unused_cost_limit(error, query->cost_limit);
    if (query->daring != 0 && !(query->daring >= 1 && query->daring <= 10))
        return wend_fail(error, WEND_ERROR_ARGUMENT, "daring is from 1 to 10, not %g",
                         query->daring);
    if (count < 0)
        return wend_fail(error, WEND_ERROR_ARGUMENT, "the count %d is negative", count);
    for (int32_t i = 0; i < count; i++) {
        if (costs && !(costs[i] >= 0 && costs[i] <= WEND_MAX_PATH_COST))
            return wend_fail(error, WEND_ERROR_ARGUMENT,
                             "goal %d cannot cost %g: a cost is from 0 to %g", i, costs[i],
                             WEND_MAX_PATH_COST);
        if (!wend_map_contains(map, places[i]))
            return wend_map_fail_off(map, error, "the place", places[i]);
    }
    if (map->edit_depth > 0)
        wend_search_explain(field->search, WEND_ERROR_STATE);
    return map->edit_depth > 0 ? WEND_ERROR_STATE : WEND_OK;
}

static wend_status request(wend_field *field, wend_field_kind kind, const wend_place *places,
                           const double *costs, int32_t count, wend_field_query query) {
    wend_search *search = field->search;
    if (kind != FIELD_RANGE && map_is(search->map, WEND_MAP_CALLBACK))
        return wend_fail(&search->error, WEND_ERROR_UNSUPPORTED,
                         "a callback map knows no steps backward, so it has no flows");
    wend_status status = check_request(field, places, costs, count, &query);
    if (status != WEND_OK)
        return status;
    field->kind = FIELD_NONE;
    field->filled = false;
    const wend_query asked = {.mover = query.mover, .max_nodes = query.max_nodes};
    search->error.message[0] = '\0';
    if (count > 0)
        status = wend_search_accept(search, places[0], places, count, &asked);
    else
        wend_search_adopt(search, &asked);
    if (status != WEND_OK)
        return status;
    if (!wend_overlay_copy(&search->overlay, query.overlay) ||
        !RESERVE(&field->memory, field->goal_costs, field->goal_capacity, (uint32_t)count) ||
        !RESERVE(&field->memory, field->source_costs, field->source_capacity, (uint32_t)count))
        return finish(field, WEND_ERROR_MEMORY);
    for (int32_t i = 0; i < count; i++)
        field->goal_costs[i] = costs && costs[i] > 0 ? ticks_from_cost(costs[i]) : 0;
    field->kind = kind;
    field->daring = query.daring > 0 ? query.daring : 1.2;
    field->cost_limit =
        kind != FIELD_FLIGHT && query.has_cost_limit ? query.cost_limit : WEND_IMPASSABLE;
    return finish(field, WEND_STALE);
}

wend_status wend_field_range(wend_field *field, wend_place start, double budget,
                             const wend_field_query *query) {
    wend_field_query within = query ? *query : (wend_field_query){0};
    if (within.cost_limit != 0 && !within.has_cost_limit)
        return wend_fail_unused_cost_limit(&field->search->error, within.cost_limit);
    within.has_cost_limit = true;
    within.cost_limit = budget;
    return request(field, FIELD_RANGE, &start, NULL, 1, within);
}

wend_status wend_field_flow(wend_field *field, const wend_place *goals, const double *costs,
                            int32_t count, const wend_field_query *query) {
    return request(field, FIELD_FLOW, goals, costs, count, query ? *query : (wend_field_query){0});
}

wend_status wend_field_flee(wend_field *field, const wend_place *threats, int32_t count,
                            const wend_field_query *query) {
    return request(field, FIELD_FLIGHT, threats, NULL, count,
                   query ? *query : (wend_field_query){0});
}

wend_status wend_field_update(wend_field *field) {
    wend_search *search = field->search;
    search->error.message[0] = '\0';
    if (field->kind == FIELD_NONE)
        return wend_fail(&search->error, WEND_ERROR_STATE, "the field has not been filled");
    if (search->map->edit_depth > 0) {
        wend_search_explain(search, WEND_ERROR_STATE);
        return WEND_ERROR_STATE;
    }
    search->run.expanded = 0;
    if (field->filled && !wend_field_is_stale(field))
        return WEND_OK;
    const bool can_repair = field->filled && field->kind == FIELD_FLOW &&
                            field->limit == ticks_from_cost_limit(search->map, field->cost_limit);
    return finish(field, can_repair ? wend_field_repair(field) : WEND_STALE);
}
