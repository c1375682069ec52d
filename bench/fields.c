// The fields suite: a flow over the whole map beside libtcod's Dijkstra map, and repairing a flow
// after one edit beside filling it again. Every cell of every field is checked.
#include "dataset.h"
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    GOALS = 3,          ///< A map.
    TRIALS_A_CELL = 30, ///< One cell is walled and opened for this many of the sample.
};

static const char repaired_family[] = "sc1";

static wend_field *create_field(const bench_dataset *dataset) {
    wend_error error;
    wend_field *field = wend_field_create(dataset->map, &(wend_create_options){.error = &error});
    if (!field)
        bench_fail("%s", error.message);
    return field;
}

static double time_flow(wend_field *field, wend_place goal) {
    const double began = bench_now();
    if (wend_field_flow(field, &goal, NULL, 1, NULL) != WEND_OK)
        bench_fail("cannot fill a field: %s", wend_field_error(field));
    return bench_now() - began;
}

/// Returns 1 for a wrong field, after saying so, and else 0.
static int count_wrong(bool right, const char *what, const bench_dataset *dataset,
                       wend_place place) {
    if (!right)
        printf("WRONG: on %s, %s %d,%d\n", dataset->name, what, place.x, place.y);
    return !right;
}

// Filling -----------------------------------------------------------------------------------------

/// libtcod's short diagonal makes its costs up to 0.3% less.
static bool agrees_with_tcod(const bench_dataset *dataset, const wend_field *field,
                             const bench_tcod_field *tcod) {
    const double least = 1.41 / sqrt(2) - 1e-6, most = 1 + 1e-6;
    for (int32_t y = 0; y < dataset->height; y++)
        for (int32_t x = 0; x < dataset->width; x++) {
            const double ours = wend_field_cost(field, wend_xy(x, y));
            const double theirs = bench_tcod_field_cost(tcod, x, y);
            if (ours == WEND_IMPASSABLE ? theirs >= 0
                                        : theirs < least * ours || theirs > most * ours)
                return false;
        }
    return true;
}

/// Prints a row, and returns how many times faster Wend was.
static double compare_fills(const bench_dataset *dataset, bench_outcome *outcome) {
    float *costs = bench_dataset_cell_costs(dataset);
    bench_tcod_field *tcod = bench_tcod_field_create(dataset->width, dataset->height, costs);
    wend_field *field = create_field(dataset);
    // A first fill keeps allocations and page faults out of the times.
    time_flow(field, dataset->trials[0].start);
    bench_tcod_field_fill(tcod, dataset->trials[0].start.x, dataset->trials[0].start.y);
    double ours = 0, theirs = 0;
    for (int i = 0; i < GOALS; i++) {
        const wend_trial *trial = &dataset->trials[i % dataset->count];
        ours += time_flow(field, trial->goal) / GOALS;
        const double began = bench_now();
        bench_tcod_field_fill(tcod, trial->goal.x, trial->goal.y);
        theirs += (bench_now() - began) / GOALS;
        bool right = bench_trial_agrees(trial, wend_field_cost(field, trial->start)) &&
                     agrees_with_tcod(dataset, field, tcod);
        outcome->wrong += count_wrong(right, "the flow to", dataset, trial->goal);
    }
    printf("%-20s %10.2f %10.2f %10.1f\n", dataset->name, ours / 1000, theirs / 1000,
           theirs / ours);
    wend_field_destroy(field);
    bench_tcod_field_destroy(tcod);
    free(costs);
    return theirs / ours;
}

static double measure_fills(const bench_map_files *list, int sample, bench_outcome *outcome) {
    bench_mean speedup = {0};
    printf("%-20s %10s %10s %10s\n", "Milliseconds a fill", "Wend", "libtcod", "ratio");
    for (int map = 0; map < list->count; map++) {
        bench_dataset dataset = bench_dataset_published(&list->files[map], sample);
        bench_mean_add(&speedup, compare_fills(&dataset, outcome));
        bench_dataset_free(&dataset);
    }
    return bench_mean_value(speedup);
}

// Repairing ---------------------------------------------------------------------------------------

/// Microseconds after one edit.
typedef struct repair {
    double update, refill;
} repair;

static bool same_costs(const bench_dataset *dataset, const wend_field *a, const wend_field *b) {
    for (int32_t y = 0; y < dataset->height; y++)
        for (int32_t x = 0; x < dataset->width; x++)
            if (wend_field_cost(a, wend_xy(x, y)) != wend_field_cost(b, wend_xy(x, y)))
                return false;
    return true;
}

/// Walls `cells` random cells in turn and opens each again, which makes twice as many `repairs`.
static void compare_repairs(const bench_dataset *dataset, int cells, repair *repairs,
                            bench_outcome *outcome) {
    wend_field *updated = create_field(dataset), *refilled = create_field(dataset);
    uint64_t seed = 6;
    wend_place goal = dataset->trials[0].goal;
    time_flow(refilled, goal); // To warm up.
    for (int i = 0; i < cells; i++) {
        if (i % (cells / GOALS + 1) == 0) {
            goal = dataset->trials[i].goal;
            time_flow(updated, goal);
        }
        wend_place place = goal;
        while (place.x == goal.x && place.y == goal.y)
            place = bench_dataset_random_open_cell(dataset, &seed);
        const wend_terrain terrains[] = {WEND_WALL, wend_map_terrain(dataset->map, place)};
        for (int edit = 0; edit < COUNT_OF(terrains); edit++, repairs++) {
            wend_map_set_terrain(dataset->map, place, terrains[edit]);
            const double began = bench_now();
            const wend_status status = wend_field_update(updated);
            repairs->update = bench_now() - began;
            repairs->refill = time_flow(refilled, goal);
            bool right = status == WEND_OK && same_costs(dataset, updated, refilled);
            outcome->wrong += count_wrong(right, "the update after editing", dataset, place);
        }
    }
    wend_field_destroy(updated);
    wend_field_destroy(refilled);
}

/// Prints how many times faster every `stride`-th update was than its refill: the median, the ratio
/// of the mean times, and the worst. Returns the median.
static double print_repairs(const char *name, const repair *repairs, int count, int stride) {
    double *speedups = bench_allocate((size_t)count, sizeof *speedups);
    repair sum = {0};
    int taken = 0;
    for (int i = 0; i < count; i += stride) {
        speedups[taken++] = repairs[i].refill / repairs[i].update;
        sum.update += repairs[i].update;
        sum.refill += repairs[i].refill;
    }
    const double median = bench_percentile(speedups, taken, 50);
    printf("%-20s %10.1f %10.1f %10.1f\n", name, median, sum.refill / sum.update,
           bench_percentile(speedups, taken, 0));
    free(speedups);
    return median;
}

/// Returns the median of all maps pooled, or NaN if there is none.
static double measure_repairs(const bench_map_files *list, int sample, bench_outcome *outcome) {
    const size_t most = 2 * ((size_t)sample / TRIALS_A_CELL + 1);
    repair *repairs = bench_allocate((size_t)list->count * most, sizeof *repairs);
    int count = 0;
    for (int map = 0; map < list->count; map++) {
        if (strcmp(list->files[map].family, repaired_family) != 0)
            continue;
        if (count == 0)
            printf("\nAn update is this many times faster than a refill\n%-20s %10s %10s %10s\n",
                   "", "median", "mean", "worst");
        bench_dataset dataset = bench_dataset_published(&list->files[map], sample);
        const int cells = dataset.count / TRIALS_A_CELL + 1;
        compare_repairs(&dataset, cells, repairs + count, outcome);
        print_repairs(dataset.name, repairs + count, 2 * cells, 1);
        count += 2 * cells;
        bench_dataset_free(&dataset);
    }
    double median = (double)NAN;
    if (count > 0) {
        median = print_repairs("all", repairs, count, 1);
        print_repairs("  a cell walled", repairs, count, 2);
        print_repairs("  and opened again", repairs + 1, count - 1, 2);
    }
    free(repairs);
    return median;
}

bench_outcome bench_fields(const bench_options *options) {
    bench_map_files list = bench_grid_files(options);
    bench_outcome outcome = {.maps = list.count};
    if (list.count > 0) {
        const double fill = measure_fills(&list, options->sample, &outcome);
        const double update = measure_repairs(&list, options->sample, &outcome);
        printf("\nWend: %d wrong fields\n", outcome.wrong);
        bench_verdict("Flow field, speed against libtcod's Dijkstra map", fill, BENCH_AT_LEAST, 5,
                      "x");
        bench_verdict("Update after one edit, median speed against a refill (sc1)", update,
                      BENCH_AT_LEAST, 20, "x");
    }
    bench_map_files_free(&list);
    return outcome;
}
