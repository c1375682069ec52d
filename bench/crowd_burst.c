// Whether the search budget keeps ticks even when a whole crowd gets its orders at once.
#include "crowds.h"

#include <stdio.h>

enum { TICKS = 300, RUNS = 3, QUERIES = 200 };

double bench_time_budget(const bench_scene *scene, const wend_crowd *crowd) {
    wend_search *search = bench_dataset_search(&scene->dataset);
    wend_crowd_stats stats;
    wend_crowd_get_stats(crowd, &stats);
    double nodes = 0;
    const double began = bench_now();
    for (int32_t i = 0; i < QUERIES && i < scene->count; i++) {
        const bench_trip *trip = &scene->trips[i];
        wend_path path;
        wend_find(search, wend_xy(trip->start_x, trip->start_y),
                  wend_xy(trip->goal_x, trip->goal_y), NULL, &path);
        nodes += (double)path.expanded;
    }
    const double time = bench_now() - began;
    wend_search_destroy(search);
    return time * (double)stats.budget / fmax(nodes, 1);
}

double bench_rate_slowest_tick(const char *name, double *times, int ticks, double budget) {
    const double median = bench_percentile(times, ticks, 50);
    const double slowest = bench_percentile(times, ticks, 100);
    printf("  %s: slowest tick %.0f us, median %.0f us, budget %.0f us\n", name, slowest, median,
           budget);
    return slowest / (3 * median + budget);
}

double bench_measure_burst(const bench_scene *scene, wend_crowd_mode mode) {
    // Every run does the same work, so a tick's least time is free of the machine's interruptions.
    double times[TICKS], budget = HUGE_VAL;
    for (int run = 0; run < RUNS; run++) {
        bench_crowd crowd = bench_crowd_create(scene, mode, true);
        for (int tick = 0; tick < TICKS; tick++)
            times[tick] = fmin(bench_crowd_tick(&crowd), run ? times[tick] : HUGE_VAL);
        budget = fmin(budget, bench_time_budget(scene, crowd.crowd));
        bench_crowd_free(&crowd);
    }
    return bench_rate_slowest_tick(mode == WEND_CROWD_FREE ? "all ordered at once, free"
                                                           : "all ordered at once, tiles",
                                   times, TICKS, budget);
}
