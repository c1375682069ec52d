// The grids suite: Wend's default search and its A* against every peer, on maps of floor and wall
// with published queries. It reports mean times, their ratios, and the slowest queries.
#include "comparison.h"
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// The order of the contenders.
enum { DEFAULT, ASTAR, FIRST_PEER };

static const char jps2_name[] = "Warthog JPS2", astar_name[] = "Warthog A*";
static const char every_family[] = "all";

/// One contender's figures on one map, or their geometric means over several.
typedef enum figure { TIME, DEFAULT_SPEEDUP, ASTAR_SPEEDUP, TAIL_SPEEDUP, FIGURE_COUNT } figure;

typedef struct map_result {
    double figures[BENCH_MAX_CONTENDERS][FIGURE_COUNT];
} map_result;

typedef struct standing {
    const char *name;
    int answers, wrong;
    /// The time of each answer on every map.
    double *times;
} standing;

typedef struct results {
    bench_map_files list;
    map_result *maps;
    standing standings[BENCH_MAX_CONTENDERS];
    int count;
} results;

static bool is_slow(const char *name) {
    return strstr(name, "A*") != NULL;
}

static void record_answers(const bench_comparison *comparison, int who, standing *total) {
    const bench_contender *contender = &comparison->contenders[who];
    size_t capacity = (size_t)total->answers + (size_t)comparison->dataset->count;
    double *times = realloc(total->times, capacity * sizeof *times);
    if (!times)
        bench_fail("out of memory");
    total->times = times;
    total->name = contender->name;
    for (int i = 0; i < comparison->dataset->count; i += contender->stride) {
        const wend_trial *trial = &comparison->dataset->trials[i];
        times[total->answers++] = contender->times[i];
        if (!bench_trial_agrees(trial, contender->costs[i]) && total->wrong++ < 3)
            bench_comparison_print_wrong(comparison, who, i, trial->length);
    }
}

/// The mean of the slowest 1% among the last `count` answers of a contender.
static double recent_tail(standing *total, int count) {
    return bench_tail_mean(total->times + total->answers - count, count, 1);
}

static void compare_map(const bench_options *options, results *all, int map) {
    bench_dataset dataset = bench_dataset_published(&all->list.files[map], options->sample);
    bench_comparison comparison = bench_comparison_create(&dataset);
    int slow = bench_slow_stride(&dataset);
    bench_comparison_add_wend(&comparison, "Wend", WEND_METHOD_AUTO, 1);
    bench_comparison_add_wend(&comparison, "Wend A*", WEND_METHOD_ASTAR, slow);
    for (int i = 0; i < options->peers.count; i++) {
        const bench_peer *peer = options->peers.peers[i];
        bench_comparison_add_peer(&comparison, peer, is_slow(peer->name) ? slow : 1);
    }
    bench_comparison_run(&comparison);

    all->count = comparison.count;
    for (int i = 0; i < comparison.count; i++) {
        double *figures = all->maps[map].figures[i];
        record_answers(&comparison, i, &all->standings[i]);
        figures[TIME] = bench_comparison_time(&comparison, i, comparison.contenders[i].stride);
        figures[DEFAULT_SPEEDUP] = bench_comparison_speedup(&comparison, DEFAULT, i);
        figures[ASTAR_SPEEDUP] = bench_comparison_speedup(&comparison, ASTAR, i);
        if (!is_slow(comparison.contenders[i].name))
            figures[TAIL_SPEEDUP] = recent_tail(&all->standings[i], dataset.count) /
                                    recent_tail(&all->standings[DEFAULT], dataset.count);
    }
    bench_comparison_free(&comparison);
    bench_dataset_free(&dataset);
}

/// The geometric mean of a figure over a family's maps, or over all for `every_family`.
static double mean_of(const results *all, const char *family, int who, figure which) {
    bench_mean mean = {0};
    for (int map = 0; map < all->list.count; map++)
        if (family == every_family || strcmp(all->list.files[map].family, family) == 0)
            bench_mean_add(&mean, all->maps[map].figures[who][which]);
    return bench_mean_value(mean);
}

static bool starts_family(const results *all, int map) {
    return map == 0 || strcmp(all->list.files[map].family, all->list.files[map - 1].family) != 0;
}

static void print_row(const results *all, const char *family, int first, figure which) {
    printf("%-16s", family);
    for (int i = first; i < all->count; i++)
        printf(" %14.*f", which == TIME ? 1 : 2, mean_of(all, family, i, which));
    printf("\n");
}

static void print_table(const results *all, const char *title, int first, figure which) {
    printf("%s\n%-16s", title, "");
    for (int i = first; i < all->count; i++)
        printf(" %14s", all->standings[i].name);
    printf("\n");
    for (int map = 0; map < all->list.count; map++)
        if (starts_family(all, map))
            print_row(all, all->list.files[map].family, first, which);
    print_row(all, every_family, first, which);
    printf("\n");
}

static double pooled_tail(const standing *total) {
    return bench_tail_mean(total->times, total->answers, 1);
}

static int worst_tail_map(const results *all, int who) {
    int worst = 0;
    for (int map = 1; map < all->list.count; map++)
        if (all->maps[map].figures[who][TAIL_SPEEDUP] < all->maps[worst].figures[who][TAIL_SPEEDUP])
            worst = map;
    return worst;
}

/// Only contenders that ran every query have tails that can be compared.
static void print_tails(const results *all) {
    printf("Microseconds a query, all maps pooled\n%-16s %14s %14s %14s\n", "", "median",
           "99th centile", "slowest 1%");
    for (int i = 0; i < all->count; i++) {
        const standing *total = &all->standings[i];
        if (is_slow(total->name))
            continue;
        printf("%-16s %14.1f", total->name, bench_percentile(total->times, total->answers, 50));
        printf(" %14.1f", bench_percentile(total->times, total->answers, 99));
        printf(" %14.1f\n", pooled_tail(total));
    }
    printf("\n");
}

static void judge_default(const results *all, int peer) {
    char what[2 * BENCH_NAME_SIZE];
    const bench_map_file *files = all->list.files;
    bench_verdict("Default search, speed against JPS2",
                  mean_of(all, every_family, peer, DEFAULT_SPEEDUP), BENCH_AT_LEAST, 2, "x");
    const char *family = files[0].family;
    for (int map = 1; map < all->list.count; map++)
        if (mean_of(all, files[map].family, peer, DEFAULT_SPEEDUP) <
            mean_of(all, family, peer, DEFAULT_SPEEDUP))
            family = files[map].family;
    snprintf(what, sizeof what, "  on the worst family (%s)", family);
    bench_verdict(what, mean_of(all, family, peer, DEFAULT_SPEEDUP), BENCH_AT_LEAST, 1, "x");

    bench_verdict("Slowest 1% of each map, speed against JPS2's",
                  mean_of(all, every_family, peer, TAIL_SPEEDUP), BENCH_AT_LEAST, 1, "x");
    int worst = worst_tail_map(all, peer);
    snprintf(what, sizeof what, "  on the worst map (%s)", files[worst].name);
    bench_verdict(what, all->maps[worst].figures[peer][TAIL_SPEEDUP], BENCH_AT_LEAST, 1, "x");
    bench_verdict("  with all maps pooled",
                  pooled_tail(&all->standings[peer]) / pooled_tail(&all->standings[DEFAULT]),
                  BENCH_AT_LEAST, 1, "x");
}

/// The contender of this name, or -1 after saying that its targets go unjudged.
static int find_baseline(const results *all, const char *name) {
    for (int i = FIRST_PEER; i < all->count; i++)
        if (strcmp(all->standings[i].name, name) == 0)
            return i;
    printf("Targets against %s: not measured; load it with --peer\n", name);
    return -1;
}

static void report(const results *all) {
    print_table(all, "Microseconds a query (geometric mean over maps)", DEFAULT, TIME);
    print_table(all, "Wend's default search is this many times faster", ASTAR, DEFAULT_SPEEDUP);
    print_table(all, "Wend's A* is this many times faster", FIRST_PEER, ASTAR_SPEEDUP);
    print_tails(all);
    for (int i = 0; i < all->count; i++)
        printf("%s: %d wrong of %d answers\n", all->standings[i].name, all->standings[i].wrong,
               all->standings[i].answers);
    int peer = find_baseline(all, jps2_name);
    if (peer >= 0)
        judge_default(all, peer);
    peer = find_baseline(all, astar_name);
    if (peer >= 0)
        bench_verdict("Plain A*, speed against Warthog's",
                      mean_of(all, every_family, peer, ASTAR_SPEEDUP), BENCH_AT_LEAST, 5, "x");
}

bench_outcome bench_grids(const bench_options *options) {
    results all = {.list = bench_grid_files(options)};
    all.maps = bench_allocate((size_t)all.list.count, sizeof *all.maps);
    for (int map = 0; map < all.list.count; map++)
        compare_map(options, &all, map);
    if (all.list.count > 0)
        report(&all);
    bench_outcome outcome = {all.list.count,
                             all.standings[DEFAULT].wrong + all.standings[ASTAR].wrong};
    for (int i = 0; i < all.count; i++)
        free(all.standings[i].times);
    free(all.maps);
    bench_map_files_free(&all.list);
    return outcome;
}
