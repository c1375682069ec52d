// The parts of the queries suite. Each measures one kind of query on one dataset, checks the
// answers, and leaves the map as it found it.
#ifndef WEND_BENCH_QUERIES_H
#define WEND_BENCH_QUERIES_H

#include "dataset.h"

typedef enum bench_figure {
    /// The time of a partial path over that of an ordinary query.
    BENCH_SEALED_GOAL,
    BENCH_BLOCKED_GOAL,
    /// The time in slices over that in one call.
    BENCH_SLICED,
    BENCH_SLICED_ASTAR,
    /// A batch's time on one thread over that on two.
    BENCH_TWO_THREADS,
    /// The time that A* takes for a node, over that at size 1.
    BENCH_SIZE_2,
    BENCH_SIZE_3,
    /// The mean of a smoothed path's length over Theta*'s.
    BENCH_SMOOTH_LENGTH,
    /// Microseconds a query.
    BENCH_PLAIN_TIME,
    BENCH_SMOOTH_TIME,
    BENCH_THETA_TIME,
    BENCH_FIGURE_COUNT
} bench_figure;

typedef struct bench_figures {
    /// 0 for one that was not measured on this dataset.
    double values[BENCH_FIGURE_COUNT];
    int answers, wrong;
} bench_figures;

/// Counts an answer, and prints it if it is wrong.
void bench_figures_check(bench_figures *figures, bool right, const char *what,
                         const bench_dataset *dataset, const wend_trial *trial);

void bench_measure_partial(const bench_dataset *dataset, bench_figures *figures);
void bench_measure_slices(const bench_dataset *dataset, bench_figures *figures);
void bench_measure_threads(const bench_dataset *dataset, bench_figures *figures);
void bench_measure_sizes(const bench_dataset *dataset, bench_figures *figures);

/// It measures only game maps.
void bench_measure_smoothing(const bench_dataset *dataset, bench_figures *figures);

#endif
