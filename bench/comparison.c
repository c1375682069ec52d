// Timing contenders query by query, in interleaved blocks.
#include "comparison.h"

#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

/// Trials in a turn: enough that refilling the cache after another contender is a small part of it.
enum { BLOCK = 100 };

bench_comparison bench_comparison_create(const bench_dataset *dataset) {
    return (bench_comparison){.dataset = dataset, .block = BLOCK};
}

void bench_comparison_free(bench_comparison *comparison) {
    for (int i = 0; i < comparison->count; i++) {
        bench_contender *contender = &comparison->contenders[i];
        if (contender->peer)
            contender->peer->destroy(contender->peer_state);
        if (contender->baseline.state)
            contender->baseline.destroy(contender->baseline.state);
        wend_search_destroy(contender->search);
        free(contender->times);
        free(contender->costs);
    }
    free(comparison->cell_costs);
}

static bench_contender *add_contender(bench_comparison *comparison, const char *name, int stride) {
    bench_contender *contender = &comparison->contenders[comparison->count++];
    *contender = (bench_contender){.name = name, .stride = stride};
    contender->times = bench_allocate((size_t)comparison->dataset->count, sizeof(double));
    contender->costs = bench_allocate((size_t)comparison->dataset->count, sizeof(double));
    return contender;
}

bench_contender *bench_comparison_add_wend(bench_comparison *comparison, const char *name,
                                           wend_method method, int stride) {
    bench_comparison_add_wend_on(comparison, comparison->dataset, name, method, stride);
    return &comparison->contenders[comparison->count - 1];
}

void bench_comparison_add_wend_on(bench_comparison *comparison, const bench_dataset *dataset,
                                  const char *name, wend_method method, int stride) {
    bench_contender *contender = add_contender(comparison, name, stride);
    contender->search = bench_dataset_search(dataset);
    contender->query.method = method;
}

void bench_comparison_add_peer(bench_comparison *comparison, const bench_peer *peer, int stride) {
    const bench_dataset *dataset = comparison->dataset;
    bench_contender *contender = add_contender(comparison, peer->name, stride);
    if (!comparison->cell_costs)
        comparison->cell_costs = bench_dataset_cell_costs(dataset);
    contender->peer = peer;
    contender->peer_state = peer->create(dataset->width, dataset->height, comparison->cell_costs);
    if (!contender->peer_state)
        bench_fail("%s cannot take the map %s", peer->name, dataset->name);
}

void bench_comparison_add_baseline(bench_comparison *comparison, bench_baseline baseline,
                                   int stride) {
    add_contender(comparison, baseline.name, stride)->baseline = baseline;
}

wend_path bench_contender_path(const bench_contender *contender, wend_place start,
                               wend_place goal) {
    wend_path path;
    if (contender->slice == 0) {
        wend_find(contender->search, start, goal, &contender->query, &path);
        return path;
    }
    if (wend_search_begin(contender->search, start, &goal, 1, &contender->query) != WEND_RUNNING)
        bench_fail("%s", wend_search_error(contender->search));
    while (wend_search_step(contender->search, contender->slice, &path) == WEND_RUNNING)
        continue;
    return path;
}

static double find(bench_contender *contender, wend_place start, wend_place goal) {
    if (contender->peer)
        return contender->peer->find(contender->peer_state, start.x, start.y, goal.x, goal.y);
    if (contender->baseline.state)
        return contender->baseline.find(contender->baseline.state, start, goal);
    wend_path path = bench_contender_path(contender, start, goal);
    contender->expanded += path.expanded;
    return path.status == WEND_FOUND ? path.cost : -1;
}

static void run_block(const bench_comparison *comparison, bench_contender *contender, int first) {
    const bench_dataset *dataset = comparison->dataset;
    for (int i = first; i < first + comparison->block && i < dataset->count; i++) {
        if (i % contender->stride != 0)
            continue;
        double began = bench_now();
        contender->costs[i] = find(contender, dataset->trials[i].start, dataset->trials[i].goal);
        contender->times[i] = bench_now() - began;
    }
}

/// Keeps first allocations and page faults out of the times. The trips are run backward, so that
/// no timed query has been seen before.
static void warm_up(const bench_dataset *dataset, bench_contender *contender) {
    for (int i = 0; i < dataset->count; i += 10 * contender->stride)
        find(contender, dataset->trials[i].goal, dataset->trials[i].start);
    contender->expanded = 0;
}

void bench_comparison_run(bench_comparison *comparison) {
    for (int i = 0; i < comparison->count; i++)
        warm_up(comparison->dataset, &comparison->contenders[i]);
    for (int block = 0; block * comparison->block < comparison->dataset->count; block++)
        for (int i = 0; i < comparison->count; i++)
            run_block(comparison, &comparison->contenders[(block + i) % comparison->count],
                      block * comparison->block);
}

double bench_comparison_time(const bench_comparison *comparison, int contender, int stride) {
    double sum = 0, count = 0;
    for (int i = 0; i < comparison->dataset->count; i += stride) {
        sum += comparison->contenders[contender].times[i];
        count++;
    }
    return sum / count;
}

double bench_comparison_speedup(const bench_comparison *comparison, int ours, int theirs) {
    // A comparison has at most two strides, and the lesser is 1.
    int a = comparison->contenders[ours].stride, b = comparison->contenders[theirs].stride;
    int stride = a > b ? a : b;
    return bench_comparison_time(comparison, theirs, stride) /
           bench_comparison_time(comparison, ours, stride);
}

void bench_comparison_print_wrong(const bench_comparison *comparison, int contender, int trial,
                                  double expected) {
    const bench_contender *who = &comparison->contenders[contender];
    wend_place start = comparison->dataset->trials[trial].start,
               goal = comparison->dataset->trials[trial].goal;
    printf("WRONG: %s on %s from %d,%d,%d to %d,%d,%d gave %.4f, not %.4f\n", who->name,
           comparison->dataset->name, start.x, start.y, start.z, goal.x, goal.y, goal.z,
           who->costs[trial], expected);
}

bool bench_comparison_agrees(const bench_comparison *comparison, int contender, int trial,
                             double expected) {
    bool agrees =
        fabs(comparison->contenders[contender].costs[trial] - expected) <= 1e-6 * expected;
    if (!agrees)
        bench_comparison_print_wrong(comparison, contender, trial, expected);
    return agrees;
}

int bench_comparison_count_wrong(const bench_comparison *comparison, int contender) {
    int wrong = 0;
    for (int i = 0; i < comparison->dataset->count; i += comparison->contenders[contender].stride)
        wrong += !bench_comparison_agrees(comparison, contender, i,
                                          comparison->dataset->trials[i].length);
    return wrong;
}

double bench_comparison_node_time(const bench_comparison *comparison, int who) {
    const bench_contender *contender = &comparison->contenders[who];
    double microseconds = 0;
    for (int i = 0; i < comparison->dataset->count; i += contender->stride)
        microseconds += contender->times[i];
    return 1000 * microseconds / fmax(1, (double)contender->expanded);
}
