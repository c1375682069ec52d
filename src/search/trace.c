// Tracing runs a search a node at a time, and looks at the open list in between. So the loop itself
// knows nothing of it.
#include "search/search.h"

void wend_search_trace(wend_search *search, wend_trace *trace, void *context) {
    search->trace = trace;
    search->trace_context = context;
}

/// A run that stops at its limit has put back the entry that it would have expanded.
static void report_next(wend_search *search) {
    const wend_open_list *list = &search->open;
    const wend_open_entry *entry =
        &list->cursor.entries[list->heads[list->cursor.bucket % OPEN_RING]];
    const wend_site site = search_site(search, entry->node);
    const wend_trace_step step = {.place = map_place(search->map, site),
                                  .method = search->run.method,
                                  .g = (double)entry->g / TICKS_ONE,
                                  .h =
                                      (double)wend_estimate_at(&search->estimate, site) / TICKS_ONE,
                                  .number = search->run.expanded};
    search->trace(search->trace_context, &step);
}

wend_status wend_trace_advance(wend_search *search) {
    wend_run *run = &search->run;
    int64_t limit = run->limit;
    run->limit = run->expanded;
    wend_status status = run->advance(search);
    while (status == WEND_RUNNING && run->expanded < limit && !run->fault) {
        report_next(search);
        const int64_t one = run->limit = run->expanded + 1;
        status = run->advance(search);
        // A long scan takes from the limit.
        limit -= one - run->limit;
    }
    run->limit = limit;
    return status;
}
