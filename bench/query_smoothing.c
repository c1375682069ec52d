// Smoothed paths beside Theta*'s, on the game maps. Theta*'s own sight lines check every leg.
#include "measure.h"
#include "queries.h"
#include "race.h"

#include <string.h>

/// The order of the contenders.
enum { PLAIN, SMOOTH, THETA };

static bool is_game_map(const bench_course *course) {
    static const char *const families[] = {"bg512", "dao", "sc1"};
    for (int i = 0; i < COUNT_OF(families); i++)
        if (strcmp(course->family, families[i]) == 0)
            return true;
    return false;
}

/// Whether the smoothed path joins the trial's ends by clear lines, and is as long as it claims.
static bool holds(const bench_race *race, int index) {
    const wend_trial *trial = &race->course->trials[index];
    wend_path path = bench_contender_path(&race->contenders[SMOOTH], trial->start, trial->goal);
    if (path.status != WEND_FOUND || memcmp(path.points, &trial->start, sizeof(wend_place)) != 0 ||
        memcmp(&path.points[path.count - 1], &trial->goal, sizeof(wend_place)) != 0)
        return false;
    double length = 0;
    for (int32_t i = 1; i < path.count; i++) {
        const wend_place from = path.points[i - 1], to = path.points[i];
        if (!bench_theta_sees(&race->contenders[THETA].rival, from, to))
            return false;
        length += hypot(to.x - from.x, to.y - from.y);
    }
    return fabs(length - race->contenders[SMOOTH].costs[index]) <= 1e-6 * length;
}

static void check_answers(const bench_race *race, bench_figures *figures) {
    for (int i = 0; i < race->course->count; i++) {
        const wend_trial *trial = &race->course->trials[i];
        const double plain = race->contenders[PLAIN].costs[i];
        bool right = bench_trial_agrees(trial, plain) && holds(race, i) &&
                     race->contenders[SMOOTH].costs[i] <= plain * (1 + 1e-6);
        bench_figures_check(figures, right, "a smoothed path", race->course, trial);
    }
}

static double mean_length_ratio(const bench_race *race) {
    double sum = 0, count = 0;
    for (int i = 0; i < race->course->count; i += race->contenders[THETA].stride) {
        const double theirs = race->contenders[THETA].costs[i];
        if (theirs < 0)
            bench_fail("Theta* missed a path on %s", race->course->name);
        sum += theirs > 0 ? race->contenders[SMOOTH].costs[i] / theirs : 1;
        count++;
    }
    return sum / count;
}

void bench_measure_smoothing(const bench_course *course, bench_figures *figures) {
    if (!is_game_map(course))
        return;
    const int stride = bench_slow_stride(course);
    bench_race race = bench_race_create(course);
    bench_race_add_wend(&race, "Wend", WEND_METHOD_AUTO, 1);
    bench_race_add_wend(&race, "Wend, smoothed", WEND_METHOD_AUTO, 1)->query.smooth = true;
    bench_race_add_rival(&race, bench_theta_on_grid(course->map), stride);
    bench_race_run(&race);

    check_answers(&race, figures);
    figures->values[BENCH_SMOOTH_LENGTH] = mean_length_ratio(&race);
    figures->values[BENCH_PLAIN_TIME] = bench_race_time(&race, PLAIN, stride);
    figures->values[BENCH_SMOOTH_TIME] = bench_race_time(&race, SMOOTH, stride);
    figures->values[BENCH_THETA_TIME] = bench_race_time(&race, THETA, stride);
    bench_race_free(&race);
}
