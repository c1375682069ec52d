// A batch on two threads beside the same batch on one. The two are the caller and a helper that
// sleeps between jobs, and they take items from one counter, as a game's job system would.
#include "measure.h"
#include "queries.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    ROUNDS = 5,
    /// A batch is made to take about this long at least, so that waking the helper is a small part.
    BATCH_MICROSECONDS = 10000,
    MAX_COPIES = 100,
};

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

static void open_pair(thread_pair *pair) {
    if (pthread_mutex_init(&pair->lock, NULL) != 0 ||
        pthread_cond_init(&pair->changed, NULL) != 0 ||
        pthread_create(&pair->helper, NULL, help, pair) != 0)
        bench_fail("cannot start a thread");
}

static void close_pair(thread_pair *pair) {
    announce(pair, &pair->closing, true);
    pthread_join(pair->helper, NULL);
    pthread_cond_destroy(&pair->changed);
    pthread_mutex_destroy(&pair->lock);
}

typedef struct runner {
    wend_batch *batch;
    wend_path *paths;
} runner;

static runner create_runner(const bench_dataset *dataset, const wend_threads *threads) {
    wend_error error;
    wend_batch *batch =
        wend_batch_create(dataset->map, threads, &(wend_create_options){.error = &error});
    if (!batch)
        bench_fail("%s", error.message);
    return (runner){batch, bench_allocate((size_t)dataset->count, sizeof(wend_path))};
}

/// Runs the batch on one thread and on two, `first` first, and returns the ratio of their times.
static double run_round(const bench_dataset *dataset, const wend_request *requests,
                        const runner runners[2], int first, bench_figures *figures) {
    double times[2] = {0};
    for (int turn = 0; turn < 2; turn++) {
        const int who = (first + turn) % 2;
        const double began = bench_now();
        if (wend_batch_find(runners[who].batch, requests, dataset->count, runners[who].paths) !=
            WEND_OK)
            bench_fail("cannot run a batch on %s", dataset->name);
        times[who] = bench_now() - began;
    }
    for (int i = 0; i < dataset->count; i++) {
        const wend_path *path = &runners[0].paths[i];
        bool right = path->status == WEND_FOUND &&
                     bench_trial_agrees(&dataset->trials[i], path->cost) &&
                     bench_same_path(path, &runners[1].paths[i]);
        bench_figures_check(figures, right, "a batch", dataset, &dataset->trials[i]);
    }
    return times[0] / times[1];
}

static double compare_batches(const bench_dataset *dataset, bench_figures *figures) {
    wend_request *requests = bench_allocate((size_t)dataset->count, sizeof *requests);
    for (int i = 0; i < dataset->count; i++)
        requests[i] =
            (wend_request){.start = dataset->trials[i].start, .goal = dataset->trials[i].goal};
    thread_pair pair = {.busy = false};
    open_pair(&pair);
    const wend_threads threads = {.parallel_for = parallel_for, .context = &pair, .count = 2};
    const runner runners[2] = {create_runner(dataset, NULL), create_runner(dataset, &threads)};

    double speedups[ROUNDS];
    run_round(dataset, requests, runners, 0, figures); // To warm up.
    for (int round = 0; round < ROUNDS; round++)
        speedups[round] = run_round(dataset, requests, runners, round % 2, figures);

    for (int i = 0; i < COUNT_OF(runners); i++) {
        wend_batch_destroy(runners[i].batch);
        free(runners[i].paths);
    }
    close_pair(&pair);
    free(requests);
    return bench_percentile(speedups, ROUNDS, 50);
}

/// How many times a batch must hold the trials to last long enough.
static int count_copies(const bench_dataset *dataset, bench_figures *figures) {
    wend_search *search = bench_dataset_search(dataset);
    const double began = bench_now();
    figures->wrong += bench_dataset_check(dataset, search, NULL, 1);
    const double time = bench_now() - began;
    figures->answers += dataset->count;
    wend_search_destroy(search);
    return (int)fmin(ceil(BATCH_MICROSECONDS / time), MAX_COPIES);
}

void bench_measure_threads(const bench_dataset *dataset, bench_figures *figures) {
    bench_dataset repeated = *dataset;
    repeated.count *= count_copies(dataset, figures);
    repeated.trials = bench_allocate((size_t)repeated.count, sizeof *repeated.trials);
    for (int i = 0; i < repeated.count; i++)
        repeated.trials[i] = dataset->trials[i % dataset->count];
    figures->values[BENCH_TWO_THREADS] = compare_batches(&repeated, figures);
    free(repeated.trials);
}
