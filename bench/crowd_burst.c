// Whether the search budget keeps ticks even when a whole crowd gets its orders at once.
#include "crowds.h"

#include <stdio.h>

enum { DEFAULT_BUDGET = 20000, TICKS = 300, RUNS = 3, QUERIES = 200 };

/// The microseconds that the budget's nodes take in ordinary queries over the scene's trips.
static double time_budget(const bench_scene *scene) {
    wend_search *search = bench_dataset_search(&scene->dataset);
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
    return time * DEFAULT_BUDGET / fmax(nodes, 1);
}

double bench_measure_burst(const bench_scene *scene, wend_crowd_mode mode) {
    // Every run does the same work, so a tick's least time is free of the machine's interruptions.
    double times[TICKS], budget = HUGE_VAL;
    for (int run = 0; run < RUNS; run++) {
        bench_crowd crowd = bench_crowd_create(scene, mode, true);
        for (int tick = 0; tick < TICKS; tick++)
            times[tick] = fmin(bench_crowd_tick(&crowd), run ? times[tick] : HUGE_VAL);
        bench_crowd_free(&crowd);
        budget = fmin(budget, time_budget(scene));
    }
    const double median = bench_percentile(times, TICKS, 50);
    const double slowest = bench_percentile(times, TICKS, 100);
    printf("  all ordered at once, %s: slowest tick %.0f us, median %.0f us, budget %.0f us\n",
           mode == WEND_CROWD_FREE ? "free" : "tiles", slowest, median, budget);
    return slowest / (3 * median + budget);
}
