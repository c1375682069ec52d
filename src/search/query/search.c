// Creating and destroying a search.
#include "search/query/search.h"

wend_search *wend_search_create(const wend_map *map, const wend_create_options *options) {
    wend_search *search = wend_map_make_owner(map, options, sizeof *search,
                                              offsetof(wend_search, memory), "a search");
    if (!search)
        return NULL;
    search->map = map;
    wend_overlay_init(&search->overlay, map, &search->memory.allocator);
    wend_overlay_init(&search->lazy.known, map, &search->memory.allocator);
    wend_kernel_init(&search->kernel, map, &search->memory);
    if (!options || !options->preallocate || wend_kernel_preallocate(&search->kernel))
        return search;
    wend_fail(options->error, WEND_ERROR_MEMORY, "no memory for a search's table of costs");
    wend_search_destroy(search);
    return NULL;
}

void wend_search_destroy(wend_search *search) {
    if (!search)
        return;
    wend_memory *memory = &search->memory;
    wend_kernel_release(&search->kernel);
    wend_targets_release(&search->targets, memory);
    wend_overlay_release(&search->overlay);
    wend_overlay_release(&search->lazy.known);
    RELEASE(memory, search->ranked.keys, search->ranked.capacity);
    wend_table_release(&search->drawn, memory);
    RELEASE(memory, search->smoother.bends, search->smoother.capacity);
    RELEASE(memory, search->draft.legs, search->draft.capacity);
    RELEASE(memory, search->state.goals, search->state.goal_capacity);
    wend_memory_give(memory, search, 1, sizeof *search);
}

void wend_search_trace(wend_search *search, wend_trace *trace, void *context) {
    search->kernel.trace = trace;
    search->kernel.trace_context = context;
}

const char *wend_search_error(const wend_search *search) {
    return search->error.message;
}

size_t wend_search_bytes(const wend_search *search) {
    return search->memory.bytes + search->overlay.memory.bytes + search->lazy.known.memory.bytes;
}
