// Answers a query from labels, if their path is still open and as cheap as it was.
#include "search/search.h"

static wend_status trace_meeting(wend_search *search, wend_meeting meeting, wend_site end) {
    const wend_view *view = &search->run.view;
    const wend_mover *mover = view->mover;
    wend_route *route = &search->route;
    if (!wend_lookup_trace(&search->lookup, &search->memory, spot_of(end), meeting, route))
        return WEND_ERROR_MEMORY;
    if (mover->index->baseline.worn > 0 && !wend_lookup_dodge(mover, route))
        return WEND_RUNNING;
    if (!wend_route_join(route, &search->memory, mover))
        return WEND_ERROR_MEMORY;
    if (mover->pricing == PRICED_ALIKE && !view->overlay)
        wend_route_price(route, mover);
    else if (!wend_route_check(route, view, lookup_cost(view, meeting.length) * (1 + 2e-7)))
        return WEND_RUNNING;
    if (meeting.length ==
        corners_span(&mover->index->labels.corners, spot_of(route->start), spot_of(end)))
        wend_route_straighten(route, view);
    return WEND_OK;
}

wend_status wend_labels_answer(wend_search *search, const wend_labels *labels) {
    wend_run *run = &search->run;
    const wend_view *view = &run->view;
    if (!wend_lookup_begin(&search->lookup, &search->memory, labels, spot_of(run->start_site)))
        return WEND_ERROR_MEMORY;
    wend_meeting best = {UINT64_MAX, NO_NODE, false};
    wend_site end = run->start_site;
    for (uint32_t i = 0; i < site_set_count(&search->targets); i++) {
        const wend_meeting meeting =
            wend_lookup_meet(&search->lookup, spot_of(search->targets.sites[i]));
        end = meeting.length < best.length ? search->targets.sites[i] : end;
        best = meeting.length < best.length ? meeting : best;
    }
    const bool exact = lookup_is_exact(view);
    if (best.length > run->cost_limit / view->cheapest)
        return exact && run->cost_limit < TICKS_MAX && !run->tracks ? WEND_GAVE_UP : WEND_RUNNING;
    if (exact && search_skips_route(search)) {
        wend_route_begin(&search->route, end);
        search->route.cost = lookup_cost(view, best.length);
    } else {
        const wend_status status = trace_meeting(search, best, end);
        if (status != WEND_OK)
            return status;
    }
    run->method = WEND_METHOD_LABELS;
    run->arrival.node = search_node(search, end);
    return WEND_FOUND;
}
