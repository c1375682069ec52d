// Tracing runs a search a node at a time, and looks at the open list in between. So the loop itself
// knows nothing of it.
#include "search/kernel/method.h"

/// A run that stops at its limit has put back the entry that it would have expanded.
static void report_next(wend_kernel *kernel) {
    const wend_open_list *list = &kernel->open;
    const wend_open_entry *entry =
        &list->cursor.entries[list->heads[list->cursor.bucket % OPEN_RING]];
    const wend_coord coord = kernel_coord(kernel, entry->node);
    const wend_trace_step step = {.place = map_place(kernel->map, coord),
                                  .method = kernel->run.method_id,
                                  .g = (double)entry->g / FIXED_COST_ONE,
                                  .h = (double)wend_heuristic_at(&kernel->heuristic, coord) /
                                       FIXED_COST_ONE,
                                  .number = kernel->expanded};
    kernel->trace(kernel->trace_context, &step);
}

wend_status wend_trace_step_by_step(wend_kernel *kernel) {
    wend_run *run = &kernel->run;
    int64_t limit = run->limit;
    run->limit = kernel->expanded;
    wend_status status = run->method->step(kernel);
    while (status == WEND_RUNNING && kernel->expanded < limit && !run->fault) {
        report_next(kernel);
        const int64_t one = run->limit = kernel->expanded + 1;
        status = run->method->step(kernel);
        // A long scan takes from the limit.
        limit -= one - run->limit;
    }
    run->limit = limit;
    return status;
}
