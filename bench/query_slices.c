// Sliced queries beside the same queries in one call, which must give the very same paths.
#include "queries.h"
#include "race.h"

enum { SLICE = 100 };

/// The order of the contenders.
enum { WHOLE, SLICED };

static double race_slices(const bench_course *course, wend_method method, int stride,
                          bench_figures *figures) {
    bench_race race = bench_race_create(course);
    const bench_contender *whole = bench_race_add_wend(&race, "Wend", method, stride);
    bench_contender *sliced = bench_race_add_wend(&race, "Wend in slices", method, stride);
    sliced->slice = SLICE;
    bench_race_run(&race);

    for (int i = 0; i < course->count; i += stride) {
        const wend_trial *trial = &course->trials[i];
        wend_path a = bench_contender_path(whole, trial->start, trial->goal);
        wend_path b = bench_contender_path(sliced, trial->start, trial->goal);
        bool right = bench_trial_agrees(trial, whole->costs[i]) &&
                     sliced->costs[i] == whole->costs[i] && bench_same_path(&a, &b);
        bench_figures_check(figures, right, "a sliced path", course, trial);
    }
    double ratio = bench_race_speedup(&race, WHOLE, SLICED);
    bench_race_free(&race);
    return ratio;
}

void bench_measure_slices(const bench_course *course, bench_figures *figures) {
    figures->values[BENCH_SLICED] = race_slices(course, WEND_METHOD_AUTO, 1, figures);
    figures->values[BENCH_SLICED_ASTAR] =
        race_slices(course, WEND_METHOD_ASTAR, bench_slow_stride(course), figures);
}
