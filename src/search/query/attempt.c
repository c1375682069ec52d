// One attempt at a trip: choose the targets, run the kernel beside the flood for a sealed pocket,
// retrace the route, and smooth it. Every stage can pause when the budget is spent.
#include "search/kernel/method.h"
#include "search/query/search.h"

enum {
    /// The pocket's flood takes this many places at a time, the first after so many nodes. After
    /// that it takes about one part in PROBE_SHARE of the time.
    PROBE_PLACES = 4,
    FIRST_PROBE = 128,
    PROBE_SHARE = 24,
    /// After this many pockets, `nearest` keeps the closest node instead.
    MAX_POCKETS = 32,
};

wend_run_spec wend_attempt_spec(wend_search *search) {
    wend_targets *targets = &search->targets;
    const wend_query_history *history = &search->history;
    const wend_query *query = targets->trip.query;
    // A* with no weight can take edits in, where the faster ways have to begin again.
    const bool cautious = history->edit_restarts > 1 && !history->tolerates_edits;
    const bool by_distance = targets_go_by_distance(targets);
    const uint32_t count = coord_set_count(&targets->coords);
    return (wend_run_spec){
        .view = lazy_marks_view(&search->lazy, &targets->view),
        .purpose = targets->tracks ? RUN_EACH_PLACE : RUN_TO_TARGET,
        .start = targets->start,
        .aim = {.coords = targets->coords.coords,
                .count = count,
                .radius = by_distance ? query->within : 0,
                .kind = history->is_proving ? WEND_HEURISTIC_NONE : query->heuristic,
                .weight = cautious ? 1 : query->weight,
                .may_set_horizon = !targets->tracks && targets->trip.widenings < WIDEST,
                .widenings = targets->trip.widenings},
        .visit = targets->tracks || by_distance || count > 1 ? wend_targets_visit : NULL,
        .visit_context = targets,
        .cost_limit = targets->cost_limit,
        .horizon = targets->horizon,
        .method = cautious || search->attempt.astar_limit ? WEND_METHOD_ASTAR : query->method,
        .may_use_index = query->method == WEND_METHOD_AUTO && !by_distance && query->weight <= 1 &&
                         !history->is_proving && query->heuristic == WEND_HEURISTIC_AUTO,
        .strict = history->strict,
        .keeps_trail = history->tolerates_edits,
        .cost_only = query->cost_only && !query->smooth && search->lazy.tries_left == 0 &&
                     !history->tolerates_edits &&
                     coord_equals(targets->start, targets->trip.start)};
}

/// Whether the regions may have let through a target that cannot be reached.
static bool needs_probe(const wend_search *search) {
    const wend_targets *targets = &search->targets;
    const wend_mover *mover = targets->view.mover;
    return !mover->map->ops->is_unbounded &&
           !(targets->tracks && search->history.pockets >= MAX_POCKETS) &&
           (view_has_marks(&search->kernel.spec.view) || !wend_mover_is_two_way(mover) ||
            wend_mover_region_count(mover) < 0);
}

static void plan_probe(wend_search *search) {
    pocket_end_flood(&search->targets.pocket);
    search->attempt.next_probe =
        needs_probe(search) ? search->kernel.expanded + FIRST_PROBE +
                                  (int64_t)fmin(4 * wend_targets_area(&search->targets), 1e15)
                            : INT64_MAX;
}

wend_status wend_attempt_begin(wend_search *search) {
    wend_targets *targets = &search->targets;
    wend_attempt *attempt = &search->attempt;
    *attempt = (wend_attempt){0};
    kernel_forget_run(&search->kernel);
    targets->closest.node = NO_NODE;
    wend_status status = wend_targets_choose(targets, &search->memory);
    if (status != WEND_OK)
        return status;
    if (wend_targets_include(targets, targets->start))
        return WEND_FOUND;
    wend_attempt_plan(search);
    const wend_run_spec spec = wend_attempt_spec(search);
    attempt->has_run = true;
    status = wend_kernel_begin(&search->kernel, &spec);
    attempt->method = search->kernel.run.method_id;
    if (status == WEND_RUNNING)
        plan_probe(search);
    return status;
}

/// Returns WEND_STALE if the targets have turned out to be sealed off, so that others are needed.
static wend_status probe(wend_search *search) {
    wend_targets *targets = &search->targets;
    const wend_kernel *kernel = &search->kernel;
    if (!pocket_is_flooding(&targets->pocket) &&
        !wend_targets_seed_pocket(targets, &search->memory))
        return WEND_ERROR_MEMORY;
    const wend_status status = wend_pocket_flood(&targets->pocket, kernel, PROBE_PLACES);
    if (status == WEND_UNREACHABLE) {
        targets->trip.must_track = ++search->history.pockets >= MAX_POCKETS;
        return WEND_STALE;
    }
    // Once the targets are known to be out of reach, either side may be the smaller.
    const int64_t share =
        targets->trip.must_track ? 1 : PROBE_SHARE * kernel->run.method->nodes_a_listing;
    search->attempt.next_probe =
        status == WEND_FOUND ? INT64_MAX : kernel->expanded + PROBE_PLACES * share;
    return status == WEND_ERROR_MEMORY ? status : WEND_RUNNING;
}

/// Prepares for the next attempt after the kernel has returned WEND_STALE.
static wend_status take_setback(wend_search *search) {
    const wend_setback setback = search->kernel.run.setback;
    search->history.strict |= setback == SETBACK_REOPENING;
    search->targets.trip.widenings += setback == SETBACK_HORIZON;
    return setback == SETBACK_EDIT ? wend_search_note_setback(search) : WEND_STALE;
}

static wend_status run_kernel(wend_search *search, int64_t *budget) {
    wend_kernel *kernel = &search->kernel;
    const int64_t max_nodes = search->state.query.max_nodes;
    wend_status status = WEND_RUNNING;
    while (status == WEND_RUNNING && *budget > 0) {
        const int64_t next_probe = search->attempt.next_probe;
        const int64_t astar_limit = search->attempt.astar_limit;
        int64_t last = next_probe < max_nodes ? next_probe : max_nodes;
        last = astar_limit && astar_limit < last ? astar_limit : last;
        status = wend_kernel_step(kernel, last, budget);
        if (status == WEND_STALE)
            return take_setback(search);
        if (status == WEND_RUNNING && kernel->expanded >= max_nodes)
            return WEND_GAVE_UP;
        if (status == WEND_RUNNING && astar_limit && kernel->expanded >= astar_limit) {
            search->history.has_detoured = true;
            return WEND_STALE;
        }
        if (status == WEND_RUNNING && kernel->expanded >= next_probe)
            status = probe(search);
    }
    return status;
}

/// Makes the route, if the outcome has one, and sets the attempt's `outcome` then. Returns the
/// outcome as the caller will see it, or WEND_STALE.
static wend_status make_route(wend_search *search, wend_status status) {
    wend_targets *targets = &search->targets;
    wend_kernel *kernel = &search->kernel;
    const wend_query *query = targets->trip.query;
    const bool has_run = search->attempt.has_run;
    if (status == WEND_ERROR_LIMIT && targets->cost_limit < FIXED_COST_MAX)
        status = WEND_GAVE_UP;
    if (status == WEND_UNREACHABLE && query->nearest && has_run && !targets->tracks) {
        targets->trip.must_track = true;
        return WEND_STALE;
    }
    const wend_trail_mark end =
        has_run && kernel->run.arrival.node != NO_NODE ? kernel->run.arrival : targets->closest;
    if ((status == WEND_FOUND && targets->partial) ||
        (status == WEND_UNREACHABLE && query->nearest && end.node != NO_NODE))
        status = WEND_PARTIAL;
    if (status != WEND_FOUND && status != WEND_PARTIAL &&
        !(status == WEND_GAVE_UP && query->best_so_far && end.node != NO_NODE))
        return status == WEND_UNREACHABLE ? targets->failure : status;

    // Before a run has ended, a node's cost may be more than that of the way back from it.
    kernel->spec.cost_only &= status != WEND_GAVE_UP;
    const wend_status traced = has_run ? wend_kernel_retrace(kernel, end) : WEND_OK;
    if (traced != WEND_OK)
        return traced == WEND_STALE ? wend_search_note_setback(search) : traced;
    if (has_run && search->lazy.tries_left > 0 && !kernel->run.missed_edits) {
        const wend_status checked =
            wend_lazy_marks_check(&search->lazy, &targets->view, &kernel->route);
        if (checked != WEND_OK)
            return checked;
    }
    if (!has_run)
        wend_route_begin(&kernel->route, targets->start);
    search->attempt.outcome = status;
    search->attempt.goal_index = wend_targets_goal_served(targets, kernel->route.goal);
    return !query->smooth || wend_smooth_begin(&search->smoother, &search->memory, &targets->view,
                                               &kernel->route)
               ? status
               : WEND_ERROR_MEMORY;
}

wend_status wend_attempt_step(wend_search *search, wend_status status, int64_t *budget) {
    wend_attempt *attempt = &search->attempt;
    if (attempt->outcome == WEND_OK) {
        if (status == WEND_STALE)
            return take_setback(search);
        if (status == WEND_RUNNING)
            status = run_kernel(search, budget);
        if (status != WEND_RUNNING && status != WEND_STALE)
            status = make_route(search, status);
        if (attempt->outcome == WEND_OK || status < 0)
            return status;
    }
    if (!search->targets.trip.query->smooth)
        return attempt->outcome;
    status = wend_smooth_step(&search->smoother, &search->memory, &search->targets.view,
                              &search->kernel.route, budget);
    return status == WEND_OK ? attempt->outcome : status;
}
