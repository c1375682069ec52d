// Many queries at once: a queue that shares a budget for each frame among them, and batches that
// run on the game's threads. Each is for one calling thread at a time, and only reads its map.
#ifndef WEND_REQUESTS_H
#define WEND_REQUESTS_H

#include "wend/search.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct wend_request {
    wend_place start, goal;
    /// If `goal_count` is not 0, these replace `goal`, as in wend_find_any().
    const wend_place *goals;
    int32_t goal_count;
    /// In a queue, higher priorities run first, and equal ones in the order that they were added.
    int32_t priority;
    /// May be NULL.
    const wend_query *query;
    /// User data, which a queue returns with the answer.
    uint64_t tag;
    uint64_t reserved[4];
} wend_request;

// Queues ------------------------------------------------------------------------------------------

typedef struct wend_queue wend_queue;

/// Creates a queue, to be freed with wend_queue_destroy(). Returns NULL for a bad option or a lack
/// of memory.
WEND_API wend_queue *wend_queue_create(const wend_map *map, const wend_create_options *options);

/// NULL is ignored.
WEND_API void wend_queue_destroy(wend_queue *queue);

/// Copies a request, with its goals and query, and sets `id` unless that is NULL. Its overlay must
/// stay alive until it is answered or cancelled. If its mover is destroyed before that, its answer
/// is WEND_ERROR_STATE. Returns WEND_OK, WEND_ERROR_ARGUMENT
/// for a bad member of the request itself, or WEND_ERROR_MEMORY. An error in its places or its
/// query is reported in its answer.
WEND_API wend_status wend_queue_add(wend_queue *queue, const wend_request *request, wend_id *id);

/// Drops a request, or its answer. Returns WEND_OK, or WEND_ERROR_NOT_FOUND if it is gone already.
WEND_API wend_status wend_queue_cancel(wend_queue *queue, wend_id id);

/// Works on the requests until `max_nodes` are spent, as wend_search_step() counts them, and
/// returns how many were spent. Starting a request counts as a few nodes. A request of higher
/// priority interrupts one in progress, which resumes later, or restarts if the interruptions are
/// nested four deep. Returns WEND_ERROR_STATE inside an edit.
WEND_API int64_t wend_queue_update(wend_queue *queue, int64_t max_nodes);

/// Takes the oldest answer, or returns false if there is none. The path's arrays belong to the
/// queue, and are valid until the next call of this function. `id` and `tag` may be NULL.
/// @optional tag
WEND_API bool wend_queue_take(wend_queue *queue, wend_path *path, wend_id *id, uint64_t *tag);

/// How many requests are not yet answered.
WEND_API int32_t wend_queue_pending(const wend_queue *queue);

// Batches -----------------------------------------------------------------------------------------

/// One item of a job. `worker` is below the count of threads, and no two calls that run at once
/// may be given the same `worker`.
typedef void wend_task(void *job, int32_t item, int32_t worker);

/// The game's threads. All zeros means the calling thread alone.
/// @keeps parallel_for, context
typedef struct wend_threads {
    /// Calls `task` once for each item from 0 to `count` - 1, in any order and on any threads, and
    /// returns when all have returned.
    void (*parallel_for)(void *context, int32_t count, wend_task *task, void *job);
    void *context;
    /// From 1 to WEND_MAX_THREADS.
    int32_t count;
    uint32_t reserved;
} wend_threads;

#define WEND_MAX_THREADS 1024

typedef struct wend_batch wend_batch;

/// Creates a batch with a search for each thread, to be freed with wend_batch_destroy(). `threads`
/// is copied, and may be NULL. The threads call the allocator. Returns NULL for a bad option or a
/// lack of memory.
WEND_API wend_batch *wend_batch_create(const wend_map *map, const wend_threads *threads,
                                       const wend_create_options *options);

/// NULL is ignored.
WEND_API void wend_batch_destroy(wend_batch *batch);

/// Answers `count` requests into as many `paths`, just as one search would. The paths' arrays
/// belong to the batch, and are valid until its next call. Returns WEND_OK even if some paths hold
/// errors, or WEND_ERROR_ARGUMENT or WEND_ERROR_MEMORY if none was run.
/// @length paths=count
WEND_API wend_status wend_batch_find(wend_batch *batch, const wend_request *requests, int32_t count,
                                     wend_path *paths);

#ifdef __cplusplus
}
#endif

#endif
