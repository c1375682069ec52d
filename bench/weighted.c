// The weighted suite: maps with swamp, water and trees under several cost tables, against every
// peer that takes costs. No lengths are published, so Boost.Graph's costs are the right answers.
#include "comparison.h"
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

/// The order of the contenders. Other weighted peers follow.
enum { OURS, BOOST };

typedef struct cost_table {
    const char *name;
    double swamp, water, trees;
    /// Each cell costs up to this many hundredths more, at random.
    int32_t noise;
} cost_table;

static const cost_table tables[] = {
    {"mild", 1.5, 2, 3, 0},
    {"harsh", 10, 50, 200, 0},
    {"roads", 0.4, 3, 6, 0},
    {"walled", 3, 8, WEND_IMPASSABLE, 0},
    {"noisy", 2, 4, WEND_IMPASSABLE, 300},
};

typedef struct totals {
    const char *names[BENCH_MAX_CONTENDERS];
    bench_mean times[BENCH_MAX_CONTENDERS];
    int count, answers, wrong;
} totals;

static void add_noise(bench_dataset *dataset, int32_t noise, uint64_t *seed) {
    size_t cells = (size_t)dataset->width * (size_t)dataset->height;
    double *extra = bench_allocate(cells, sizeof *extra);
    for (size_t i = 0; i < cells; i++)
        extra[i] = bench_random(seed, noise + 1) / 100.0;
    if (wend_map_paste_extra_cost(dataset->map, wend_map_bounds(dataset->map), extra) != WEND_OK)
        bench_fail("%s", wend_map_error(dataset->map));
    free(extra);
}

const char *bench_cost_table_name(int number) {
    return number < COUNT_OF(tables) ? tables[number].name : NULL;
}

bench_dataset bench_weighted_dataset(const bench_map_file *file, int number, int count) {
    const cost_table *table = &tables[number];
    wend_named_cost costs[] = {{"S", table->swamp}, {"W", table->water}, {"T", table->trees}};
    bench_dataset dataset = bench_dataset_load(file, costs, COUNT_OF(costs));
    uint64_t seed = 2;
    if (table->noise)
        add_noise(&dataset, table->noise, &seed);
    dataset.trials = bench_allocate((size_t)count, sizeof *dataset.trials);
    while (dataset.count < count) {
        wend_trial trial = {.length = (double)NAN};
        trial.start = bench_dataset_random_open_cell(&dataset, &seed);
        trial.goal = bench_dataset_random_open_cell(&dataset, &seed);
        if (wend_mover_may_reach(dataset.mover, trial.start, trial.goal))
            dataset.trials[dataset.count++] = trial;
    }
    return dataset;
}

/// Peers take their costs as floats, so agreement is to about a float's precision.
static int count_wrong(const bench_comparison *comparison, int who) {
    const bench_contender *contender = &comparison->contenders[who];
    int wrong = 0;
    for (int i = 0; i < comparison->dataset->count; i += contender->stride) {
        double expected = comparison->contenders[BOOST].costs[i];
        bool agrees = fabs(contender->costs[i] - expected) <= 1e-4 + 1e-6 * expected;
        if ((!agrees || expected < 0) && wrong++ == 0)
            bench_comparison_print_wrong(comparison, who, i, expected);
    }
    return wrong;
}

static void compare_map(const bench_options *options, const bench_map_file *file, int table,
                        totals *row) {
    bench_dataset dataset = bench_weighted_dataset(file, table, options->sample);
    bench_comparison comparison = bench_comparison_create(&dataset);
    int stride = bench_slow_stride(&dataset);
    bench_comparison_add_wend(&comparison, "Wend", WEND_METHOD_AUTO, stride);
    bench_comparison_add_peer(&comparison, &bench_boost, stride);
    for (int i = 0; i < options->peers.count; i++)
        if (options->peers.peers[i]->weighted && options->peers.peers[i] != &bench_boost)
            bench_comparison_add_peer(&comparison, options->peers.peers[i], stride);
    bench_comparison_run(&comparison);

    row->count = comparison.count;
    row->answers += (dataset.count + stride - 1) / stride;
    for (int i = 0; i < comparison.count; i++) {
        int wrong = count_wrong(&comparison, i);
        row->wrong += i == OURS ? wrong : 0;
        row->names[i] = comparison.contenders[i].name;
        bench_mean_add(&row->times[i], bench_comparison_time(&comparison, i, stride));
    }
    bench_comparison_free(&comparison);
    bench_dataset_free(&dataset);
}

static double speedup(const totals *row, int peer) {
    return bench_mean_value(row->times[peer]) / bench_mean_value(row->times[OURS]);
}

static void print_heading(const totals *row) {
    printf("Microseconds a query (geometric mean over maps), and how many times faster Wend is\n");
    printf("%-16s %14s", "", row->names[OURS]);
    for (int i = BOOST; i < row->count; i++)
        printf(" %14s %7s", row->names[i], "ratio");
    printf("\n");
}

static void print_row(const char *name, const totals *row) {
    printf("%-16s %14.1f", name, bench_mean_value(row->times[OURS]));
    for (int i = BOOST; i < row->count; i++)
        printf(" %14.1f %7.2f", bench_mean_value(row->times[i]), speedup(row, i));
    printf("\n");
}

static int compare_tables(const bench_options *options, const bench_map_files *list) {
    totals all = {0};
    for (int t = 0; t < COUNT_OF(tables); t++) {
        totals row = {0};
        for (int map = 0; map < list->count; map++)
            compare_map(options, &list->files[map], t, &row);
        if (t == 0)
            print_heading(&row);
        print_row(tables[t].name, &row);
        all.count = row.count;
        all.answers += row.answers;
        all.wrong += row.wrong;
        for (int i = 0; i < row.count; i++)
            bench_mean_add(&all.times[i], bench_mean_value(row.times[i]));
    }
    print_row("all", &all);
    printf("\nWend: %d wrong of %d answers\n", all.wrong, all.answers);
    bench_verdict("Weighted maps, speed against Boost.Graph", speedup(&all, BOOST), BENCH_AT_LEAST,
                  8, "x");
    return all.wrong;
}

bench_outcome bench_weighted(const bench_options *options) {
    bench_map_files list = bench_terrain_files(options);
    bench_outcome outcome = {list.count, list.count ? compare_tables(options, &list) : 0};
    bench_map_files_free(&list);
    return outcome;
}
