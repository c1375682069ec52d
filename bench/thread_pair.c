// The two threads take items from one counter, as a game's job system would.
#include "thread_pair.h"

#include "measure.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct thread_pair {
    pthread_t helper;
    /// The lock guards `busy` and `closing`, and `changed` tells of either.
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool busy, closing;
    /// The job, which is set only while the helper is not busy.
    wend_task *task;
    void *job;
    int32_t count;
    atomic_int next;
} thread_pair;

static void take_items(thread_pair *pair, int32_t worker) {
    for (int32_t item = pair->next++; item < pair->count; item = pair->next++)
        pair->task(pair->job, item, worker);
}

static void announce(thread_pair *pair, bool *flag, bool value) {
    pthread_mutex_lock(&pair->lock);
    *flag = value;
    pthread_mutex_unlock(&pair->lock);
    pthread_cond_broadcast(&pair->changed);
}

/// Returns false if the pair closes first.
static bool await_busy(thread_pair *pair, bool busy) {
    pthread_mutex_lock(&pair->lock);
    while (pair->busy != busy && !pair->closing)
        pthread_cond_wait(&pair->changed, &pair->lock);
    const bool closing = pair->closing;
    pthread_mutex_unlock(&pair->lock);
    return !closing;
}

static void *help(void *context) {
    thread_pair *pair = context;
    while (await_busy(pair, true)) {
        take_items(pair, 1);
        announce(pair, &pair->busy, false);
    }
    return NULL;
}

static void parallel_for(void *context, int32_t count, wend_task *task, void *job) {
    thread_pair *pair = context;
    pair->task = task;
    pair->job = job;
    pair->count = count;
    pair->next = 0;
    announce(pair, &pair->busy, true);
    take_items(pair, 0);
    await_busy(pair, false);
}

wend_threads bench_thread_pair_open(void) {
    thread_pair *pair = bench_allocate(1, sizeof *pair);
    if (pthread_mutex_init(&pair->lock, NULL) != 0 ||
        pthread_cond_init(&pair->changed, NULL) != 0 ||
        pthread_create(&pair->helper, NULL, help, pair) != 0)
        bench_fail("cannot start a thread");
    return (wend_threads){.parallel_for = parallel_for, .context = pair, .count = 2};
}

void bench_thread_pair_close(const wend_threads *threads) {
    thread_pair *pair = threads->context;
    announce(pair, &pair->closing, true);
    pthread_join(pair->helper, NULL);
    pthread_cond_destroy(&pair->changed);
    pthread_mutex_destroy(&pair->lock);
    free(pair);
}
