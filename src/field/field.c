// Creating and filling a field.
#include "field/field.h"

wend_field *wend_field_create(const wend_map *map, const wend_create_options *options) {
    wend_field *field =
        wend_map_make_owner(map, options, sizeof *field, offsetof(wend_field, memory), "a field");
    if (!field)
        return NULL;
    wend_overlay_init(&field->overlay, map, &field->memory.allocator);
    wend_kernel_init(&field->kernel, map, &field->memory);
    // Pages keep a small range small, and tell where to look for its places.
    field->kernel.always_paged = true;
    field->owners = 1;
    return field;
}

void wend_field_destroy(wend_field *field) {
    if (!field)
        return;
    wend_memory *memory = &field->memory;
    wend_kernel_release(&field->kernel);
    wend_overlay_release(&field->overlay);
    wend_coord_set_release(&field->sources, memory);
    RELEASE(memory, field->goals, field->goal_capacity);
    RELEASE(memory, field->source_costs, field->source_capacity);
    list_release(&field->doubtful, memory);
    list_release(&field->lost, memory);
    field->is_destroyed = true;
    field->filled = false;
    wend_field_let_go(field);
}

const wend_field *wend_field_retain(const wend_field *field) {
    if (field)
        WEND_ATOMIC_ADD(&((wend_field *)field)->owners, 1);
    return field;
}

void wend_field_let_go(const wend_field *field) {
    wend_field *owned = (wend_field *)field;
    if (owned && WEND_ATOMIC_ADD(&owned->owners, -1) == 0)
        wend_memory_give(&owned->memory, owned, 1, sizeof *owned);
}

const char *wend_field_error(const wend_field *field) {
    return field->error.message;
}

size_t wend_field_bytes(const wend_field *field) {
    return field->memory.bytes + field->overlay.memory.bytes;
}

int64_t wend_field_expanded(const wend_field *field) {
    return field->kernel.expanded;
}

bool wend_field_is_stale(const wend_field *field) {
    return field->kind != FIELD_NONE && field->revision != field->kernel.map->log.revision;
}

wend_status wend_field_choose_sources(wend_field *field, const wend_view *view) {
    wend_coord_set *sources = &field->sources;
    wend_coord_set_cut(sources, 0);
    for (uint32_t i = 0; i < field->goal_count; i++) {
        const wend_field_goal goal = field->goals[i];
        // A threat is often a unit, and the overlay may forbid stopping on its place.
        if (!view_cell_cost(view, goal.coord) ||
            (field->kind == FIELD_FLOW && view_marks(view, goal.coord) & WEND_MARK_NO_STOP))
            continue;
        const uint32_t count = coord_set_count(sources);
        const uint32_t number = wend_coord_set_add(sources, &field->memory, goal.coord);
        if (number == NO_NODE)
            return WEND_ERROR_MEMORY;
        field->source_costs[number] =
            min_u64(goal.cost, number < count ? field->source_costs[number] : TOO_EXPENSIVE);
    }
    return coord_set_count(sources) > 0 ? WEND_OK : WEND_BLOCKED_GOAL;
}

static void measure_extent(wend_field *field) {
    const wend_kernel *kernel = &field->kernel;
    const wend_cost_cursor *cursor = &kernel->run.costs->cursor;
    field->first_node = cursor->pages ? UINT32_MAX : 0;
    field->end_node = kernel->run.costs->indexing == INDEX_DENSE
                          ? kernel->map->node_count
                          : coord_set_count(&kernel->numbering);
    for (uint32_t i = 0; cursor->pages && i < cursor->capacity - cursor->room; i++) {
        field->first_node = min_uint(field->first_node, cursor->pages[i].owner * COST_PAGE);
        field->end_node = max_uint(field->end_node, (cursor->pages[i].owner + 1) * COST_PAGE);
    }
}

wend_status wend_field_run(wend_field *field) {
    const wend_status status =
        wend_kernel_step(&field->kernel, field->max_nodes, &(int64_t){INT64_MAX});
    field->strict |= status == WEND_STALE;
    if (status == WEND_RUNNING)
        return WEND_GAVE_UP;
    if (status != WEND_UNREACHABLE &&
        !(status == WEND_ERROR_LIMIT && field->limit < FIXED_COST_MAX))
        return status;
    measure_extent(field);
    field->filled = true;
    return WEND_OK;
}

bool wend_field_seek(const wend_field *field, uint32_t *node) {
    if (!field_is_filled(field))
        return false;
    const wend_cost_cursor *cursor = &field->kernel.run.costs->cursor;
    for (*node = max_uint(*node, field->first_node); *node < field->end_node; ++*node) {
        if (cursor->pages && cursor->directory[*node / COST_PAGE] == cursor->words)
            *node |= COST_PAGE - 1;
        else if (field_fixed_cost(field, *node) < NOT_REACHED)
            return true;
    }
    return false;
}

/// Converts a flow toward the threats into a flee field. Every place becomes a source, whose
/// starting cost is higher the nearer it is to a threat. That cost is scaled up by `daring`, so a
/// distant safe place can be worth the cost of reaching it.
static wend_status turn_to_fleeing(wend_field *field, const wend_view *view) {
    wend_kernel *kernel = &field->kernel;
    wend_fixed_cost furthest = 0;
    // The threats are no longer sources, and a place where a unit may not stop is not a safe place.
    wend_coord_set_cut(&field->sources, 0);
    for (uint32_t node = 0; wend_field_seek(field, &node); node++) {
        if (view_marks(view, kernel_coord(kernel, node)) & WEND_MARK_NO_STOP)
            node_costs_forget(kernel->run.costs, node);
        else
            furthest = max_u64(furthest, field_fixed_cost(field, node));
    }
    if (!wend_kernel_resume(kernel, view, 0))
        return WEND_ERROR_MEMORY;
    for (uint32_t node = 0; wend_field_seek(field, &node); node++) {
        double danger = (double)(int64_t)(furthest - field_fixed_cost(field, node)) * field->daring;
        if (danger > (double)FIXED_COST_MAX)
            return WEND_ERROR_LIMIT;
        if (!wend_kernel_open(kernel, kernel_coord(kernel, node), (wend_fixed_cost)(int64_t)danger,
                              TRAIL_START))
            return WEND_ERROR_MEMORY;
    }
    field->filled = false;
    return wend_field_run(field);
}

static wend_status begin_range(wend_field *field, wend_run_spec *spec) {
    spec->start = field->goals[0].coord;
    if (!view_cell_cost(&spec->view, spec->start))
        return WEND_BLOCKED_START;
    return wend_kernel_begin(&field->kernel, spec) == WEND_RUNNING ? WEND_OK : WEND_ERROR_MEMORY;
}

static wend_status begin_flow(wend_field *field, wend_run_spec *spec) {
    const wend_status status = wend_field_choose_sources(field, &spec->view);
    if (status != WEND_OK)
        return status;
    spec->way = WAY_IN;
    spec->sources = &field->sources;
    if (field->limit == FIXED_COST_MAX && field->max_nodes == INT64_MAX)
        spec->purpose = RUN_WHOLE_MAP;
    bool room = wend_kernel_begin(&field->kernel, spec) == WEND_RUNNING;
    for (uint32_t i = 0; room && i < coord_set_count(&field->sources); i++)
        room = wend_kernel_open(&field->kernel, field->sources.coords[i], field->source_costs[i],
                                TRAIL_START);
    return room ? WEND_OK : WEND_ERROR_MEMORY;
}

static wend_status fill_field(wend_field *field) {
    field->filled = false;
    field->limit = fixed_cost_of_limit(field->kernel.map, field->cost_limit);
    wend_run_spec spec = {.view = field_view(field),
                          .purpose = RUN_EACH_PLACE,
                          .cost_limit = field->limit,
                          .strict = field->strict};
    wend_status status = (field->kind == FIELD_RANGE ? begin_range : begin_flow)(field, &spec);
    if (status == WEND_OK)
        status = wend_field_run(field);
    return status == WEND_OK && field->kind == FIELD_FLEE ? turn_to_fleeing(field, &spec.view)
                                                          : status;
}

static wend_status explain_field(wend_field *field, wend_status status) {
    wend_explain_failure(field->kernel.map, &field->error, status,
                         field->goal_count ? field->goals[0].coord : (wend_coord){0}, NULL);
    return status;
}

/// Fills the field again for as long as the status is WEND_STALE, and records the result.
static wend_status finish(wend_field *field, wend_status status) {
    field->revision = field->kernel.map->log.revision;
    while (status == WEND_STALE)
        status = fill_field(field);
    status = unless_failed(field->kernel.map, status);
    field->filled = status == WEND_OK;
    return status < 0 ? explain_field(field, status) : status;
}

static wend_status check_request(wend_field *field, const wend_place *places, const double *costs,
                                 int32_t count, const wend_field_query *query) {
    const wend_map *map = field->kernel.map;
    wend_error *error = &field->error;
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
    return map->edit_depth > 0 ? explain_field(field, WEND_ERROR_STATE) : WEND_OK;
}

static wend_status request(wend_field *field, wend_field_kind kind, const wend_place *places,
                           const double *costs, int32_t count, wend_field_query query) {
    const wend_map *map = field->kernel.map;
    if (map->ops->is_continuous)
        return wend_fail(&field->error, WEND_ERROR_UNSUPPORTED,
                         "%s has no cells, so it has no fields", map->ops->name);
    if (kind != FIELD_RANGE && map->ops->is_unbounded)
        return wend_fail(&field->error, WEND_ERROR_UNSUPPORTED,
                         "a callback map cannot be searched backward, so it has no flow fields");
    const wend_status status = check_request(field, places, costs, count, &query);
    if (status != WEND_OK)
        return status;
    field->kind = FIELD_NONE;
    field->error.message[0] = '\0';
    field->goal_count = 0;
    field->kernel.expanded = 0;
    if (!wend_overlay_copy(&field->overlay, query.overlay) ||
        !RESERVE(&field->memory, field->goals, field->goal_capacity, (uint32_t)count) ||
        !RESERVE(&field->memory, field->source_costs, field->source_capacity, (uint32_t)count))
        return finish(field, WEND_ERROR_MEMORY);
    for (int32_t i = 0; i < count; i++) {
        map_locate(map, places[i], &field->goals[i].coord);
        field->goals[i].cost = costs && costs[i] > 0 ? fixed_cost_of(costs[i]) : 0;
    }
    field->goal_count = (uint32_t)count;
    field->kind = kind;
    field->mover = query.mover ? query.mover : map->movers;
    field->mover_stamp = field->mover->stamp;
    field->max_nodes = node_limit(map, query.max_nodes);
    field->daring = query.daring > 0 ? query.daring : 1.2;
    field->cost_limit =
        kind != FIELD_FLEE && query.has_cost_limit ? query.cost_limit : WEND_IMPASSABLE;
    field->strict = false;
    return finish(field, WEND_STALE);
}

wend_status wend_field_range(wend_field *field, wend_place start, double budget,
                             const wend_field_query *query) {
    wend_field_query within = query ? *query : (wend_field_query){0};
    if (within.cost_limit != 0 && !within.has_cost_limit)
        return wend_fail_unused_cost_limit(&field->error, within.cost_limit);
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
    return request(field, FIELD_FLEE, threats, NULL, count, query ? *query : (wend_field_query){0});
}

wend_status wend_field_update(wend_field *field) {
    const wend_map *map = field->kernel.map;
    field->error.message[0] = '\0';
    if (field->kind == FIELD_NONE)
        return wend_fail(&field->error, WEND_ERROR_STATE, "the field has not been filled");
    if (!map_has_mover(field->kernel.map, field->mover, field->mover_stamp))
        return wend_fail(&field->error, WEND_ERROR_STATE, "the field's mover has been destroyed");
    if (map->edit_depth > 0)
        return explain_field(field, WEND_ERROR_STATE);
    field->kernel.expanded = 0;
    if (!field->filled || field->limit != fixed_cost_of_limit(map, field->cost_limit))
        return finish(field, WEND_STALE);
    if (!wend_field_is_stale(field) || !wend_field_is_touched(field))
        return finish(field, WEND_OK);
    return finish(field, field->kind == FIELD_FLOW ? wend_field_repair(field) : WEND_STALE);
}
