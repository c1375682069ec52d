// A comparison times Wend and its peers over the trials of one dataset, taking turns so that a
// drift in the machine's speed falls on all alike.
#ifndef WEND_BENCH_COMPARISON_H
#define WEND_BENCH_COMPARISON_H

#include "baseline.h"
#include "dataset.h"

enum { BENCH_MAX_CONTENDERS = BENCH_MAX_PEERS + 2 };

typedef struct bench_contender {
    const char *name;
    /// It runs every `stride`-th trial.
    int stride;
    /// It is a peer, a baseline, or else Wend, which runs `query` on `search`.
    const bench_peer *peer;
    void *peer_state;
    bench_baseline baseline;
    wend_search *search;
    wend_query query;
    /// Wend runs each query in slices of this many nodes, or if it is 0 in one call.
    int64_t slice;
    /// For each trial that it ran: the microseconds taken, and the cost found or -1.
    double *times, *costs;
    /// The nodes that Wend expanded in all its timed trials.
    int64_t expanded;
} bench_contender;

typedef struct bench_comparison {
    const bench_dataset *dataset;
    /// What the peers are given, or NULL if there are none.
    float *cell_costs;
    bench_contender contenders[BENCH_MAX_CONTENDERS];
    int count;
    /// The trials in a turn.
    int block;
} bench_comparison;

/// The dataset must not change or end before the comparison does.
bench_comparison bench_comparison_create(const bench_dataset *dataset);
void bench_comparison_free(bench_comparison *comparison);

/// The caller may set more of the contender's query, and its slice.
bench_contender *bench_comparison_add_wend(bench_comparison *comparison, const char *name,
                                           wend_method method, int stride);
void bench_comparison_add_peer(bench_comparison *comparison, const bench_peer *peer, int stride);

/// The comparison destroys the baseline.
void bench_comparison_add_baseline(bench_comparison *comparison, bench_baseline baseline,
                                   int stride);

/// Wend runs the comparison's trials on the map of another dataset, which must last as long.
void bench_comparison_add_wend_on(bench_comparison *comparison, const bench_dataset *dataset,
                                  const char *name, wend_method method, int stride);

void bench_comparison_run(bench_comparison *comparison);

/// Runs one query, untimed, as a contender that is Wend does in the comparison.
wend_path bench_contender_path(const bench_contender *contender, wend_place start, wend_place goal);

/// A contender's mean time over every `stride`-th trial, all of which it must have run.
double bench_comparison_time(const bench_comparison *comparison, int contender, int stride);

/// The nanoseconds that Wend took for each node that it expanded.
double bench_comparison_node_time(const bench_comparison *comparison, int who);

/// How many times faster `ours` was than `theirs`, over the trials that both ran.
double bench_comparison_speedup(const bench_comparison *comparison, int ours, int theirs);

/// Prints a contender's answer to a trial, and the one that was expected.
void bench_comparison_print_wrong(const bench_comparison *comparison, int contender, int trial,
                                  double expected);

/// Whether a contender's answer to a trial is `expected`, to one part in a million. If not, says
/// so.
bool bench_comparison_agrees(const bench_comparison *comparison, int contender, int trial,
                             double expected);

/// How many of a contender's answers are not their trial's length, to the same precision.
int bench_comparison_count_wrong(const bench_comparison *comparison, int contender);

#endif
