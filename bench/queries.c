// The queries suite: what games ask beyond A to B, each beside the plain query. This file runs the
// parts in queries.h on every grid map, and reports their figures.
#include "queries.h"

#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

/// Each trial is run dozens of times, so the suite takes only one in this many of the sample.
enum { THINNING = 6 };

static const struct {
    const char *heading;
    int decimals;
} columns[BENCH_FIGURE_COUNT] = {
    [BENCH_SEALED_GOAL] = {"sealed", 2},    [BENCH_BLOCKED_GOAL] = {"blocked", 2},
    [BENCH_SLICED] = {"sliced", 2},         [BENCH_SLICED_ASTAR] = {"sliced A*", 2},
    [BENCH_TWO_THREADS] = {"2 threads", 2}, [BENCH_SIZE_2] = {"size 2", 2},
    [BENCH_SIZE_3] = {"size 3", 2},         [BENCH_SMOOTH_LENGTH] = {"length", 4},
    [BENCH_PLAIN_TIME] = {"plain", 1},      [BENCH_SMOOTH_TIME] = {"smoothed", 1},
    [BENCH_THETA_TIME] = {"Theta*", 1},
};

void bench_figures_check(bench_figures *figures, bool right, const char *what,
                         const bench_dataset *dataset, const wend_trial *trial) {
    figures->answers++;
    if (!right && figures->wrong++ < 3)
        printf("WRONG: %s on %s from %d,%d to %d,%d\n", what, dataset->name, trial->start.x,
               trial->start.y, trial->goal.x, trial->goal.y);
}

static bench_figures measure_map(const bench_map_file *file, int sample) {
    bench_dataset dataset = bench_dataset_published(file, (sample + THINNING - 1) / THINNING);
    bench_figures figures = {0};
    bench_measure_slices(&dataset, &figures);
    bench_measure_threads(&dataset, &figures);
    bench_measure_smoothing(&dataset, &figures);
    bench_measure_partial(&dataset, &figures);
    bench_measure_sizes(&dataset, &figures);
    bench_dataset_free(&dataset);
    return figures;
}

/// Each figure's geometric mean over the maps that have it, or NaN, and the sums of the counts.
static bench_figures summarise(const bench_figures *maps, int count) {
    bench_figures all = {0};
    for (int which = 0; which < BENCH_FIGURE_COUNT; which++) {
        bench_mean mean = {0};
        for (int map = 0; map < count; map++)
            if (maps[map].values[which] > 0)
                bench_mean_add(&mean, maps[map].values[which]);
        all.values[which] = bench_mean_value(mean);
    }
    for (int map = 0; map < count; map++) {
        all.answers += maps[map].answers;
        all.wrong += maps[map].wrong;
    }
    return all;
}

/// A row with no figure is left out.
static void print_row(const char *name, const bench_figures *figures, int first, int last) {
    bool any = false;
    for (int which = first; which <= last; which++)
        any |= figures->values[which] > 0;
    if (!any)
        return;
    printf("%-20s", name);
    for (int which = first; which <= last; which++)
        if (figures->values[which] > 0)
            printf(" %10.*f", columns[which].decimals, figures->values[which]);
        else
            printf(" %10s", "-");
    printf("\n");
}

static void print_table(const char *title, const bench_map_files *list, const bench_figures *maps,
                        int first, int last) {
    printf("%s\n%-20s", title, "");
    for (int which = first; which <= last; which++)
        printf(" %10s", columns[which].heading);
    printf("\n");
    for (int map = 0; map < list->count; map++)
        print_row(list->files[map].name, &maps[map], first, last);
    bench_figures all = summarise(maps, list->count);
    print_row("all (geometric mean)", &all, first, last);
    printf("\n");
}

static void judge(const bench_figures *all) {
    const double *values = all->values;
    printf("Wend: %d wrong of %d answers\n", all->wrong, all->answers);
    bench_verdict("Partial path to a sealed goal, time against an ordinary query",
                  values[BENCH_SEALED_GOAL], BENCH_AT_MOST, 3, "x");
    bench_verdict("  to a random blocked cell", values[BENCH_BLOCKED_GOAL], BENCH_AT_MOST, 3, "x");
    bench_verdict("Slices of 100 nodes, time against one call", values[BENCH_SLICED], BENCH_AT_MOST,
                  1.2, "x");
    bench_verdict("  with A*", values[BENCH_SLICED_ASTAR], BENCH_AT_MOST, 1.2, "x");
    bench_verdict("Batch on two threads, speed against one", values[BENCH_TWO_THREADS],
                  BENCH_AT_LEAST, 1.8, "x");
    bench_verdict("Size 2, time a node against size 1", values[BENCH_SIZE_2], BENCH_AT_MOST, 1.2,
                  "x");
    bench_verdict("Size 3, time a node against size 1", values[BENCH_SIZE_3], BENCH_AT_MOST, 1.2,
                  "x");
    bench_verdict("Smoothed path, length over Theta*'s", 100 * (values[BENCH_SMOOTH_LENGTH] - 1),
                  BENCH_AT_MOST, 1, "%");
}

bench_outcome bench_queries(const bench_options *options) {
    bench_map_files list = bench_grid_files(options);
    bench_figures *maps = bench_allocate((size_t)list.count, sizeof *maps);
    for (int map = 0; map < list.count; map++)
        maps[map] = measure_map(&list.files[map], options->sample);
    bench_figures all = summarise(maps, list.count);
    if (list.count > 0) {
        print_table("Time against the plain query (for threads, speed; for sizes, time a node)",
                    &list, maps, BENCH_SEALED_GOAL, BENCH_SIZE_3);
        print_table("Smoothing: length against Theta*'s, and microseconds a query", &list, maps,
                    BENCH_SMOOTH_LENGTH, BENCH_THETA_TIME);
        judge(&all);
    }
    free(maps);
    bench_map_files_free(&list);
    return (bench_outcome){list.count, all.wrong};
}
