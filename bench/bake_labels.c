// Baked grids of floor and wall: against CH-JP, and with buildings placed or a wall opened.
#include "bake.h"
#include "measure.h"

#include <stdio.h>
#include <string.h>

enum { BASELINE = 2, BUILDINGS = 20 };

typedef struct totals {
    const bench_peer *baseline;
    bench_mean time, baseline_time, bake_share, load_speedup, family;
    double worst_family, worst_bake_share, most_megabytes, worst_worn, worst_stale;
    int wrong;
} totals;

static int count_unpublished(const bench_comparison *comparison, int who) {
    int wrong = 0;
    for (int i = 0; i < comparison->dataset->count; i++)
        if (!bench_trial_agrees(&comparison->dataset->trials[i],
                                comparison->contenders[who].costs[i]) &&
            wrong++ == 0)
            bench_comparison_print_wrong(comparison, who, i, comparison->dataset->trials[i].length);
    return wrong;
}

/// Adds the baseline, and returns the milliseconds of its set-up.
static double add_baseline(bench_comparison *comparison, const bench_options *options,
                           const bench_peer *baseline) {
    const double began = bench_now();
    bench_comparison_add_peer(comparison, baseline, 1);
    return options->peers.setup_seconds ? 1e3 * options->peers.setup_seconds()
                                        : (bench_now() - began) / 1e3;
}

static void compare_fresh(const bench_options *options, const bench_dataset *dataset, totals *all) {
    const bench_baked baked = bench_bake_dataset(dataset);
    bench_comparison comparison = bench_comparison_create(dataset);
    bench_comparison_baked_and_bare(&comparison, 1);
    const double setup_ms =
        all->baseline ? add_baseline(&comparison, options, all->baseline) : (double)NAN;
    bench_comparison_run(&comparison);
    all->wrong += count_unpublished(&comparison, BENCH_BAKED);

    const double time = bench_comparison_time(&comparison, BENCH_BAKED, 1);
    const double baseline_time =
        all->baseline ? bench_comparison_time(&comparison, BASELINE, 1) : (double)NAN;
    const double megabytes = (double)baked.index.bytes / 1e6;
    printf("%-16s %9s %7.1f %7.1f %7.1f %8.2f %8.1f %8.1f %9.0f\n", dataset->name,
           baked.index.type == WEND_INDEX_LABELS ? "labels" : "landmarks", megabytes, baked.bake_ms,
           baked.load_ms, time, bench_comparison_time(&comparison, BENCH_BARE, 1), baseline_time,
           setup_ms);
    bench_mean_add(&all->time, time);
    bench_mean_add(&all->baseline_time, baseline_time);
    bench_mean_add(&all->family, baseline_time / time);
    bench_mean_add(&all->bake_share, baked.bake_ms / setup_ms);
    bench_mean_add(&all->load_speedup, baked.bake_ms / baked.load_ms);
    all->worst_bake_share = fmax(all->worst_bake_share, baked.bake_ms / setup_ms);
    if (dataset->width <= 512 && dataset->height <= 512)
        all->most_megabytes = fmax(all->most_megabytes, megabytes);
    bench_comparison_free(&comparison);
}

/// Races the edited map with and without its index. Returns the ratio of the mean times, and sets
/// that of the medians.
static double compare_edited(const bench_dataset *dataset, wend_index_state state, double *medians,
                             totals *all) {
    wend_index_info index;
    wend_mover_index(dataset->mover, &index);
    if (index.state != state)
        bench_fail("the edits did not leave the index of %s as they should", dataset->name);
    bench_comparison comparison = bench_comparison_create(dataset);
    bench_comparison_baked_and_bare(&comparison, 1);
    bench_comparison_run(&comparison);
    for (int i = 0; i < dataset->count; i++) {
        const double expected = comparison.contenders[BENCH_BARE].costs[i];
        all->wrong += expected < 0
                          ? comparison.contenders[BENCH_BAKED].costs[i] >= 0
                          : !bench_comparison_agrees(&comparison, BENCH_BAKED, i, expected);
    }
    const double means = bench_comparison_speedup(&comparison, BENCH_BAKED, BENCH_BARE);
    *medians = bench_percentile(comparison.contenders[BENCH_BARE].times, dataset->count, 50) /
               bench_percentile(comparison.contenders[BENCH_BAKED].times, dataset->count, 50);
    bench_comparison_free(&comparison);
    return means;
}

static void compare_after_edits(const bench_dataset *dataset, totals *all) {
    uint64_t seed = 5;
    for (int placed = 0; placed < BUILDINGS;) {
        const wend_place at = bench_dataset_random_open_cell(dataset, &seed);
        placed +=
            wend_map_fill_terrain(dataset->map, wend_rect(at.x - 1, at.y - 1, at.x + 1, at.y + 1),
                                  WEND_WALL) == WEND_OK;
    }
    double worn;
    const double worn_mean = compare_edited(dataset, WEND_INDEX_WORN, &worn, all);
    wend_map_fill_terrain(dataset->map, wend_rect(0, 0, dataset->width - 1, 1), WEND_FLOOR);
    const double stale = 1 / compare_edited(dataset, WEND_INDEX_STALE, &(double){0}, all);
    printf("  with buildings %.1fx as fast as unbaked (mean %.1fx); stale %.2fx as slow\n", worn,
           worn_mean, stale);
    all->worst_worn = fmin(all->worst_worn, worn);
    all->worst_stale = fmax(all->worst_stale, stale);
}

static void report(const totals *all) {
    printf("\nBaked: %.2f us a query (geometric mean), %d wrong\n", bench_mean_value(all->time),
           all->wrong);
    if (!all->baseline)
        printf("Targets against CH-JP: not measured; load it with --peer\n");
    if (all->baseline) {
        bench_verdict("Speed against CH-JP",
                      bench_mean_value(all->baseline_time) / bench_mean_value(all->time),
                      BENCH_AT_LEAST, 5, "x");
        bench_verdict("  on the worst family but random", all->worst_family, BENCH_AT_LEAST, 1,
                      "x");
        bench_verdict("Bake time against its set-up", bench_mean_value(all->bake_share),
                      BENCH_AT_MOST, 1.0 / 3, "x");
        bench_verdict("  on the worst map", all->worst_bake_share, BENCH_AT_MOST, 1.0 / 3, "x");
    }
    bench_verdict("Largest index up to 512 x 512", all->most_megabytes, BENCH_AT_MOST, 32, " MB");
    bench_verdict("Loading against baking", bench_mean_value(all->load_speedup), BENCH_AT_LEAST, 10,
                  "x");
    bench_verdict("Median with 20 buildings, worst map", all->worst_worn, BENCH_AT_LEAST, 3, "x");
    bench_verdict("Time with a stale index, worst map", all->worst_stale, BENCH_AT_MOST, 1.2, "x");
}

bench_outcome bench_bake_labels(const bench_options *options) {
    const double none = (double)NAN;
    bench_map_files list = bench_grid_files(options);
    totals all = {
        .worst_family = none, .most_megabytes = none, .worst_worn = none, .worst_stale = none};
    for (int i = 0; i < options->peers.count; i++)
        if (strcmp(options->peers.peers[i]->name, "CH-JP") == 0)
            all.baseline = options->peers.peers[i];
    for (int map = 0; map < list.count; map++) {
        const char *family = list.files[map].family;
        if (map == 0)
            printf("%-16s %9s %7s %7s %7s %8s %8s %8s %9s\n", "", "index", "MB", "bake ms",
                   "load ms", "us", "unbaked", "CH-JP", "set-up ms");
        bench_dataset dataset = bench_dataset_published(&list.files[map], options->sample);
        compare_fresh(options, &dataset, &all);
        if (strcmp(family, "sc1") == 0)
            compare_after_edits(&dataset, &all);
        bench_dataset_free(&dataset);
        if (map + 1 < list.count && strcmp(list.files[map + 1].family, family) == 0)
            continue;
        if (strcmp(family, "random") != 0)
            all.worst_family = fmin(all.worst_family, bench_mean_value(all.family));
        all.family = (bench_mean){0};
    }
    if (list.count > 0)
        report(&all);
    bench_map_files_free(&list);
    return (bench_outcome){list.count, all.wrong};
}
