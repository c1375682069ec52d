// Running work on the game's threads.
#ifndef WEND_BASE_THREADS_H
#define WEND_BASE_THREADS_H

#include "base/error.h"
#include "wend/requests.h"

/// Checks `given`, which may be NULL, and copies it with its count filled in.
static inline wend_status threads_accept(wend_threads *threads, const wend_threads *given,
                                         wend_error *error) {
    *threads = given && !IS_ZEROED(*given) ? *given : (wend_threads){.count = 1};
    if (!threads->reserved && threads->count >= 1 &&
        threads->count <= (threads->parallel_for ? WEND_MAX_THREADS : 1))
        return WEND_OK;
    return wend_fail(error, WEND_ERROR_ARGUMENT,
                     "threads need a parallel_for, a count from 1 to %d, and reserved 0",
                     WEND_MAX_THREADS);
}

static inline void threads_run(const wend_threads *threads, int32_t count, wend_task *task,
                               void *job) {
    if (threads->parallel_for && count > 1)
        threads->parallel_for(threads->context, count, task, job);
    else
        for (int32_t i = 0; i < count; i++)
            task(job, i, 0);
}

#endif
