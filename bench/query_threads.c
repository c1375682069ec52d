// A batch on two threads beside the same batch on one.
#include "measure.h"
#include "queries.h"
#include "thread_pair.h"

#include <stdlib.h>

enum {
    ROUNDS = 5,
    /// A batch is made to take about this long at least, so that waking the helper is a small part.
    BATCH_MICROSECONDS = 10000,
    MAX_COPIES = 100,
};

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
    const wend_threads threads = bench_thread_pair_open();
    const runner runners[2] = {create_runner(dataset, NULL), create_runner(dataset, &threads)};

    double speedups[ROUNDS];
    run_round(dataset, requests, runners, 0, figures); // To warm up.
    for (int round = 0; round < ROUNDS; round++)
        speedups[round] = run_round(dataset, requests, runners, round % 2, figures);

    for (int i = 0; i < COUNT_OF(runners); i++) {
        wend_batch_destroy(runners[i].batch);
        free(runners[i].paths);
    }
    bench_thread_pair_close(&threads);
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
