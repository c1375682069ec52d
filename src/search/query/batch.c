// Many queries on the game's threads. Each result depends on its request alone, so the order in
// which they run does not show.
#include "base/threads.h"
#include "search/path/kept_path.h"
#include "search/query/search.h"

typedef struct answer {
    wend_kept_path kept;
    wend_memory memory; ///< Its own, since threads count their bytes apart.
} answer;

struct wend_batch {
    wend_memory memory;
    wend_threads threads;
    wend_search **searches;
    answer *answers;
    uint32_t capacity;
    const wend_request *requests;
    wend_path *paths;
};

static bool make_searches(wend_batch *batch, const wend_map *map,
                          const wend_create_options *options) {
    batch->searches =
        wend_memory_take(&batch->memory, (size_t)batch->threads.count, sizeof(wend_search *));
    if (!batch->searches)
        wend_fail(options ? options->error : NULL, WEND_ERROR_MEMORY, "no memory for a batch");
    for (int32_t i = 0; batch->searches && i < batch->threads.count; i++) {
        batch->searches[i] = wend_search_create(map, options);
        if (!batch->searches[i])
            return false;
    }
    return batch->searches != NULL;
}

wend_batch *wend_batch_create(const wend_map *map, const wend_threads *threads,
                              const wend_create_options *options) {
    wend_threads chosen;
    if (threads_accept(&chosen, threads, options ? options->error : NULL) != WEND_OK)
        return NULL;
    wend_batch *batch =
        wend_map_make_owner(map, options, sizeof *batch, offsetof(wend_batch, memory), "a batch");
    if (!batch)
        return NULL;
    batch->threads = chosen;
    if (make_searches(batch, map, options))
        return batch;
    wend_batch_destroy(batch);
    return NULL;
}

void wend_batch_destroy(wend_batch *batch) {
    if (!batch)
        return;
    for (int32_t i = 0; batch->searches && i < batch->threads.count; i++)
        wend_search_destroy(batch->searches[i]);
    for (uint32_t i = 0; i < batch->capacity; i++)
        wend_kept_path_release(&batch->answers[i].kept, &batch->answers[i].memory);
    wend_memory_give(&batch->memory, (void *)batch->searches, (size_t)batch->threads.count,
                     sizeof(wend_search *));
    RELEASE(&batch->memory, batch->answers, batch->capacity);
    wend_memory_give(&batch->memory, batch, 1, sizeof *batch);
}

static void answer_request(void *job, int32_t item, int32_t worker) {
    const wend_batch *batch = job;
    const wend_request *request = &batch->requests[item];
    answer *result = &batch->answers[item];
    wend_path path;
    wend_find_any(batch->searches[worker], request->start,
                  request->goal_count ? request->goals : &request->goal,
                  request->goal_count ? request->goal_count : 1, request->query, &path);
    result->memory.allocator = batch->memory.allocator;
    wend_kept_path_set(&result->kept, &result->memory, &path);
    batch->paths[item] = result->kept.path;
}

wend_status wend_batch_find(wend_batch *batch, const wend_request *requests, int32_t count,
                            wend_path *paths) {
    if (count < 0)
        return WEND_ERROR_ARGUMENT;
    for (int32_t i = 0; i < count; i++)
        if (!IS_ZEROED(requests[i].reserved))
            return WEND_ERROR_ARGUMENT;
    if (!RESERVE(&batch->memory, batch->answers, batch->capacity, (uint32_t)count))
        return WEND_ERROR_MEMORY;
    batch->requests = requests;
    batch->paths = paths;
    threads_run(&batch->threads, count, answer_request, batch);
    return WEND_OK;
}
