// Smoothed paths beside Theta*'s, on the game maps. Theta*'s own sight lines check every leg.
#include "comparison.h"
#include "measure.h"
#include "queries.h"

#include <string.h>

/// The order of the contenders.
enum { PLAIN, SMOOTH, THETA };

static bool is_game_map(const bench_dataset *dataset) {
    static const char *const families[] = {"bg512", "dao", "sc1"};
    for (int i = 0; i < COUNT_OF(families); i++)
        if (strcmp(dataset->family, families[i]) == 0)
            return true;
    return false;
}

/// Whether the smoothed path joins the trial's ends by clear lines, and is as long as it claims.
static bool holds(const bench_comparison *comparison, int index) {
    const wend_trial *trial = &comparison->dataset->trials[index];
    wend_path path =
        bench_contender_path(&comparison->contenders[SMOOTH], trial->start, trial->goal);
    if (path.status != WEND_FOUND || memcmp(path.points, &trial->start, sizeof(wend_place)) != 0 ||
        memcmp(&path.points[path.count - 1], &trial->goal, sizeof(wend_place)) != 0)
        return false;
    double length = 0;
    for (int32_t i = 1; i < path.count; i++) {
        const wend_place from = path.points[i - 1], to = path.points[i];
        if (!bench_theta_sees(&comparison->contenders[THETA].baseline, from, to))
            return false;
        length += hypot(to.x - from.x, to.y - from.y);
    }
    return fabs(length - comparison->contenders[SMOOTH].costs[index]) <= 1e-6 * length;
}

static void check_answers(const bench_comparison *comparison, bench_figures *figures) {
    for (int i = 0; i < comparison->dataset->count; i++) {
        const wend_trial *trial = &comparison->dataset->trials[i];
        const double plain = comparison->contenders[PLAIN].costs[i];
        bool right = bench_trial_agrees(trial, plain) && holds(comparison, i) &&
                     comparison->contenders[SMOOTH].costs[i] <= plain * (1 + 1e-6);
        bench_figures_check(figures, right, "a smoothed path", comparison->dataset, trial);
    }
}

static double mean_length_ratio(const bench_comparison *comparison) {
    double sum = 0, count = 0;
    for (int i = 0; i < comparison->dataset->count; i += comparison->contenders[THETA].stride) {
        const double theirs = comparison->contenders[THETA].costs[i];
        if (theirs < 0)
            bench_fail("Theta* missed a path on %s", comparison->dataset->name);
        sum += theirs > 0 ? comparison->contenders[SMOOTH].costs[i] / theirs : 1;
        count++;
    }
    return sum / count;
}

void bench_measure_smoothing(const bench_dataset *dataset, bench_figures *figures) {
    if (!is_game_map(dataset))
        return;
    const int stride = bench_slow_stride(dataset);
    bench_comparison comparison = bench_comparison_create(dataset);
    bench_comparison_add_wend(&comparison, "Wend", WEND_METHOD_AUTO, 1);
    bench_comparison_add_wend(&comparison, "Wend, smoothed", WEND_METHOD_AUTO, 1)->query.smooth =
        true;
    bench_comparison_add_baseline(&comparison, bench_theta_on_grid(dataset->map), stride);
    bench_comparison_run(&comparison);

    check_answers(&comparison, figures);
    figures->values[BENCH_SMOOTH_LENGTH] = mean_length_ratio(&comparison);
    figures->values[BENCH_PLAIN_TIME] = bench_comparison_time(&comparison, PLAIN, stride);
    figures->values[BENCH_SMOOTH_TIME] = bench_comparison_time(&comparison, SMOOTH, stride);
    figures->values[BENCH_THETA_TIME] = bench_comparison_time(&comparison, THETA, stride);
    bench_comparison_free(&comparison);
}
