// The library's parallel-for, on POSIX threads that last for one call.
#include "threads.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct loop {
    wend_task *task;
    void *job;
    int32_t count;
    atomic_int next_item, next_worker;
} loop;

static void *work(void *shared) {
    loop *on = shared;
    const int32_t worker = atomic_fetch_add(&on->next_worker, 1);
    for (int32_t item; (item = atomic_fetch_add(&on->next_item, 1)) < on->count;)
        on->task(on->job, item, worker);
    return NULL;
}

/// The calling thread works too, so the loop gets done even if no other can be started.
static void parallel_for(void *context, int32_t count, wend_task *task, void *job) {
    const cli_arguments *arguments = context;
    const int32_t wanted = (count < arguments->threads ? count : arguments->threads) - 1;
    loop on = {.task = task, .job = job, .count = count};
    pthread_t helpers[WEND_MAX_THREADS];
    int32_t started = 0;
    while (started < wanted && pthread_create(&helpers[started], NULL, work, &on) == 0)
        started++;
    work(&on);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}

wend_threads cli_threads(const cli_arguments *arguments) {
    return (wend_threads){
        .parallel_for = parallel_for, .context = (void *)arguments, .count = arguments->threads};
}
