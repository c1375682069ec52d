// Sliced queries beside the same queries in one call, which must give the very same paths.
#include "comparison.h"
#include "queries.h"

enum { SLICE = 100 };

/// The order of the contenders.
enum { WHOLE, SLICED };

static double compare_slices(const bench_dataset *dataset, wend_method method, int stride,
                             bench_figures *figures) {
    bench_comparison comparison = bench_comparison_create(dataset);
    const bench_contender *whole = bench_comparison_add_wend(&comparison, "Wend", method, stride);
    bench_contender *sliced =
        bench_comparison_add_wend(&comparison, "Wend in slices", method, stride);
    sliced->slice = SLICE;
    bench_comparison_run(&comparison);

    for (int i = 0; i < dataset->count; i += stride) {
        const wend_trial *trial = &dataset->trials[i];
        wend_path a = bench_contender_path(whole, trial->start, trial->goal);
        wend_path b = bench_contender_path(sliced, trial->start, trial->goal);
        bool right = bench_trial_agrees(trial, whole->costs[i]) &&
                     sliced->costs[i] == whole->costs[i] && bench_same_path(&a, &b);
        bench_figures_check(figures, right, "a sliced path", dataset, trial);
    }
    double ratio = bench_comparison_speedup(&comparison, WHOLE, SLICED);
    bench_comparison_free(&comparison);
    return ratio;
}

void bench_measure_slices(const bench_dataset *dataset, bench_figures *figures) {
    figures->values[BENCH_SLICED] = compare_slices(dataset, WEND_METHOD_AUTO, 1, figures);
    figures->values[BENCH_SLICED_ASTAR] =
        compare_slices(dataset, WEND_METHOD_ASTAR, bench_slow_stride(dataset), figures);
}
