// Queries that have no goal, and show a visitor every place within their limits.
#include "search/query/search.h"

wend_status wend_search_begin_flood(wend_search *search, wend_visit *visit, void *context,
                                    bool strict) {
    const wend_query *query = &search->state.query;
    wend_view *view = &search->targets.view;
    *view = wend_view_make(query->mover, query->overlay);
    kernel_forget_run(&search->kernel);
    if (!view_cell_cost(view, search->state.start))
        return WEND_BLOCKED_START;
    return wend_kernel_begin(
        &search->kernel,
        &(wend_run_spec){.view = *view,
                         .purpose = RUN_EACH_PLACE,
                         .start = search->state.start,
                         .visit = visit,
                         .visit_context = context,
                         .cost_limit = query->has_cost_limit
                                           ? fixed_cost_of_limit(search->map, query->cost_limit)
                                           : FIXED_COST_MAX,
                         .strict = strict});
}

wend_status wend_search_flood(wend_search *search, int64_t max_nodes) {
    wend_kernel *kernel = &search->kernel;
    const wend_status status = wend_kernel_step(kernel, max_nodes, &(int64_t){INT64_MAX});
    return status == WEND_RUNNING ||
                   (status == WEND_ERROR_LIMIT && kernel->spec.cost_limit < FIXED_COST_MAX)
               ? WEND_GAVE_UP
               : status;
}
