// The kernel's entry points: choosing a method for a run, and stepping it.
#include "search/kernel/best_first.h"

/// In order of preference.
static const wend_method_ops *(*const method_list[])(void) = {
    wend_navmesh_labels_method, wend_polyanya_method,    wend_hub_labels_method,
    wend_flood_method,          wend_jps_method,         wend_astar_grid_method,
    wend_astar_volume_method,   wend_astar_graph_method, wend_astar_any_method};

void wend_kernel_init(wend_kernel *kernel, const wend_map *map, wend_memory *memory) {
    kernel->map = map;
    kernel->memory = memory;
    wend_node_costs_init(&kernel->tables[INDEX_HASHED], INDEX_HASHED,
                         map_has_cells(map) ? map->node_count : UINT32_MAX);
}

void wend_kernel_release(wend_kernel *kernel) {
    wend_memory *memory = kernel->memory;
    for (uint32_t i = 0; i <= INDEX_HASHED; i++)
        wend_node_costs_release(&kernel->tables[i], memory);
    wend_open_list_release(&kernel->open, memory);
    wend_heuristic_release(&kernel->heuristic, memory);
    wend_coord_set_release(&kernel->numbering, memory);
    wend_line_set_release(&kernel->stops, memory);
    wend_lookup_release(&kernel->lookup, memory);
    wend_wavefront_release(&kernel->wavefront, memory);
    wend_route_release(&kernel->route, memory);
    RELEASE(memory, kernel->trail, kernel->trail_capacity);
}

typedef struct lone_kernel {
    wend_kernel kernel;
    wend_memory memory;
} lone_kernel;

wend_kernel *wend_kernel_create(const wend_map *map, const wend_create_options *options) {
    lone_kernel *lone =
        wend_map_make_owner(map, options, sizeof *lone, offsetof(lone_kernel, memory), "a search");
    if (!lone)
        return NULL;
    wend_kernel_init(&lone->kernel, map, &lone->memory);
    return &lone->kernel;
}

void wend_kernel_destroy(wend_kernel *kernel) {
    if (!kernel)
        return;
    wend_kernel_release(kernel);
    wend_memory_give(kernel->memory, kernel, 1, sizeof(lone_kernel));
}

bool wend_kernel_preallocate(wend_kernel *kernel) {
    return kernel->map->node_count == 0 ||
           wend_node_costs_reserve(wend_best_first_table(kernel, wend_best_first_indexing(kernel),
                                                         kernel->map->node_count),
                                   kernel->memory, 1);
}

static bool begin_heuristic(wend_kernel *kernel) {
    const wend_run_spec *spec = &kernel->spec;
    wend_run *run = &kernel->run;
    wend_heuristic_state *heuristic = &kernel->heuristic;
    if (!wend_heuristic_init(heuristic, kernel->memory, &spec->view, spec->start, &spec->aim))
        return false;
    if (spec->may_use_index && !spec->strict && spec->purpose == RUN_TO_TARGET &&
        wend_heuristic_add_landmarks(heuristic, &spec->view, spec->start, &spec->aim))
        run->slack = heuristic->alt.rounding;
    run->horizon = min_u64(run->horizon, heuristic->horizon);
    // To show each place to a visitor, the run has to go to the limit in every direction.
    const bool visits_all = spec->visit && spec->purpose == RUN_EACH_PLACE;
    run->bound = min_u64(visits_all ? FIXED_COST_MAX : spec->cost_limit, run->horizon) + 1;
    run->patience = spec->strict || kernel->map->ops->is_unbounded
                        ? INT64_MAX
                        : kernel->expanded + 4 * (int64_t)kernel->map->node_count + 64;
    return true;
}

static wend_status set_back(wend_run *run, wend_setback setback) {
    run->setback = setback;
    return WEND_STALE;
}

/// Checks whether the outcome of a run that has ended can be trusted.
static wend_status judge_outcome(wend_kernel *kernel, wend_status status) {
    wend_run *run = &kernel->run;
    const bool limited = kernel->spec.cost_limit < FIXED_COST_MAX;
    if (status == WEND_ERROR_MEMORY)
        return status;
    if ((status == WEND_ERROR_LIMIT && run->horizon < kernel->spec.cost_limit) ||
        (status == WEND_UNREACHABLE && kernel->spec.horizon))
        return set_back(run, SETBACK_HORIZON);
    if (run->bound >= run->taint && !run->missed_edits)
        return set_back(run, SETBACK_EDIT);
    // To landmarks, a goal that cannot be reached looks very far, and that is no error.
    if (status == WEND_ERROR_LIMIT && !limited && run->method_id == WEND_METHOD_LANDMARKS)
        return set_back(run, SETBACK_REOPENING);
    // What was too expensive may lie beyond a way that an edit has closed.
    if (status == WEND_ERROR_LIMIT && !limited && run->edited)
        return set_back(run, SETBACK_EDIT);
    return status;
}

wend_status wend_kernel_begin(wend_kernel *kernel, const wend_run_spec *spec) {
    wend_run *run = &kernel->run;
    kernel->spec = *spec;
    *run = (wend_run){.start = NO_NODE,
                      .goal = NO_NODE,
                      .revision = kernel->map->log.revision,
                      .bakes = spec->view.mover->bakes,
                      .horizon = spec->horizon ? spec->horizon : FIXED_COST_MAX,
                      .arrival = {NO_NODE, TRAIL_START},
                      .taint = UINT64_MAX};
    wend_coord_set_cut(&kernel->numbering, 0);
    if (!spec->sources && (run->start = kernel_number(kernel, spec->start)) == NO_NODE)
        return WEND_ERROR_MEMORY;
    if (spec->purpose == RUN_TO_TARGET && !spec->visit &&
        (run->goal = kernel_number(kernel, spec->aim.coords[0])) == NO_NODE)
        return WEND_ERROR_MEMORY;
    wend_status status = WEND_STALE;
    bool has_heuristic = false;
    for (uint32_t i = 0; status == WEND_STALE; i++) {
        run->method = method_list[i]();
        if (run->method->step && !run->method->is_self_guided && !has_heuristic &&
            !(has_heuristic = begin_heuristic(kernel)))
            return WEND_ERROR_MEMORY;
        if (run->method->applies(kernel))
            status = run->method->begin(kernel);
    }
    run->method_id =
        has_heuristic && kernel->heuristic.alt.index ? WEND_METHOD_LANDMARKS : run->method->id;
    return status == WEND_RUNNING ? status : judge_outcome(kernel, status);
}

bool wend_kernel_resume(wend_kernel *kernel, const wend_view *view, wend_fixed_cost first_key) {
    wend_run *run = &kernel->run;
    kernel->spec.view = *view;
    kernel->spec.purpose = RUN_EACH_PLACE;
    run->revision = kernel->map->log.revision;
    run->cut_short = false;
    if (!begin_heuristic(kernel))
        return false;
    for (uint32_t i = 0; i == 0 || !run->method->applies(kernel); i++)
        run->method = method_list[i]();
    wend_open_list_reset(&kernel->open, first_key,
                         kernel->spec.strict ? 0 : kernel->heuristic.bucket_width);
    return true;
}

wend_status wend_kernel_step(wend_kernel *kernel, int64_t max_nodes, int64_t *budget) {
    wend_run *run = &kernel->run;
    const int64_t last = max_nodes < run->patience ? max_nodes : run->patience;
    wend_status status = WEND_RUNNING;
    do {
        const int64_t left = last - kernel->expanded < *budget ? last - kernel->expanded : *budget;
        run->limit = kernel->expanded + left;
        status = kernel->trace && !run->method->is_self_guided ? wend_trace_step_by_step(kernel)
                                                               : run->method->step(kernel);
        if (run->fault)
            return run->fault;
        // A long scan lowers the limit, and so is paid for too.
        *budget -= left - (run->limit - kernel->expanded);
    } while (status == WEND_RUNNING && *budget > 0 && kernel->expanded < last);
    if (status != WEND_RUNNING)
        return judge_outcome(kernel, status);
    return kernel->expanded >= run->patience && kernel->expanded < max_nodes
               ? set_back(run, SETBACK_REOPENING)
               : status;
}

wend_status wend_kernel_retrace(wend_kernel *kernel, wend_trail_mark end) {
    const wend_run *run = &kernel->run;
    if (!run->method->retrace)
        return WEND_OK;
    wend_route_begin(&kernel->route, kernel_coord(kernel, end.node));
    if (run->method->is_self_guided)
        return run->method->retrace(kernel, end);
    if (end.node == run->start)
        return WEND_OK;
    double cost;
    if (kernel->spec.cost_only && !run->edited && kernel->heuristic.admissible &&
        wend_kernel_exact_cost(kernel, end.node, &cost)) {
        kernel->route.cost = cost;
        return WEND_OK;
    }
    const wend_status status = run->method->retrace(kernel, end);
    if (status == WEND_OK && !run->missed_edits)
        wend_route_straighten(&kernel->route, &kernel->spec.view);
    return status;
}

bool wend_kernel_is_quick(const wend_view *view) {
    return view_index(view, WEND_INDEX_LABELS) || view_index(view, WEND_INDEX_LANDMARKS) ||
           (mover_can_jump(view->mover) && wend_jumping_pays(view->mover));
}
