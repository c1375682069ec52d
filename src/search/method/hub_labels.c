// Answers a query from labels, if their path is still open and as cheap as it was.
#include "search/kernel/method.h"

static wend_status trace_meeting(wend_kernel *kernel, wend_meeting meeting, wend_coord end) {
    const wend_view *view = &kernel->spec.view;
    const wend_mover *mover = view->mover;
    wend_route *route = &kernel->route;
    if (!wend_lookup_trace(&kernel->lookup, kernel->memory, coord2_of(end), meeting, route))
        return WEND_ERROR_MEMORY;
    if (mover->index->snapshot.worn > 0 && !wend_lookup_dodge(mover, route))
        return WEND_STALE;
    if (!wend_route_join(route, kernel->memory, mover))
        return WEND_ERROR_MEMORY;
    if (mover->pricing == PRICED_UNIFORMLY && !view->overlay)
        wend_route_price(route, mover);
    else if (!wend_route_check(route, view, lookup_cost(view, meeting.length) * (1 + 2e-7)))
        return WEND_STALE;
    if (meeting.length ==
        corners_span(&mover->index->labels.corners, coord2_of(route->start), coord2_of(end)))
        wend_route_straighten(route, view);
    return WEND_OK;
}

static bool labels_apply(const wend_kernel *kernel) {
    return kernel->spec.may_use_index && view_index(&kernel->spec.view, WEND_INDEX_LABELS);
}

static wend_status answer_by_labels(wend_kernel *kernel) {
    const wend_heuristic_spec *aim = &kernel->spec.aim;
    const wend_labels *labels = &kernel->spec.view.mover->index->labels;
    const wend_fixed_cost limit = kernel->spec.cost_limit;
    wend_run *run = &kernel->run;
    const wend_view *view = &kernel->spec.view;
    if (!wend_lookup_begin(&kernel->lookup, kernel->memory, labels, coord2_of(kernel->spec.start)))
        return WEND_ERROR_MEMORY;
    wend_meeting best = {UINT64_MAX, NO_NODE, false};
    wend_coord end = kernel->spec.start;
    for (uint32_t i = 0; i < aim->count; i++) {
        const wend_meeting meeting = wend_lookup_meet(&kernel->lookup, coord2_of(aim->coords[i]));
        end = meeting.length < best.length ? aim->coords[i] : end;
        best = meeting.length < best.length ? meeting : best;
    }
    const bool exact = lookup_is_exact(view);
    if (run->horizon < limit && best.length > run->horizon / view->cheapest)
        return WEND_ERROR_LIMIT;
    if (best.length > limit / view->cheapest)
        return exact && limit < FIXED_COST_MAX && kernel->spec.purpose == RUN_TO_TARGET
                   ? WEND_ERROR_LIMIT
                   : WEND_STALE;
    if (exact && kernel->spec.cost_only) {
        wend_route_begin(&kernel->route, end);
        kernel->route.cost = lookup_cost(view, best.length);
    } else {
        const wend_status status = trace_meeting(kernel, best, end);
        if (status != WEND_OK)
            return status;
    }
    run->arrival.node = kernel_node(kernel, end);
    return WEND_FOUND;
}

const wend_method_ops *wend_hub_labels_method(void) {
    static const wend_method_ops ops = {
        .id = WEND_METHOD_LABELS, .applies = labels_apply, .begin = answer_by_labels};
    return &ops;
}
