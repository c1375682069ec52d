// The graphs suite: random pairs on road graphs against Boost.Graph's Dijkstra, and on generated
// waypoints with positions against its A*. Boost.Graph's costs are the right answers.
#include "comparison.h"
#include "measure.h"

#include <stdio.h>
#include <string.h>

/// The order of the contenders.
enum { OURS, BOOST };

/// The waypoints lie one to a plot, on a square of this many plots a side.
enum { PLOTS = 160, PLOT_SIZE = 100 };

static const char waypoints_name[] = "generated/waypoints";

typedef struct totals {
    int answers, wrong;
} totals;

static void must(const wend_map *map, wend_status status) {
    if (status != WEND_OK)
        bench_fail("%s", wend_map_error(map));
}

/// Each node is joined to those of the eight plots round it that are near enough, but for a quarter
/// that stand for obstacles. That leaves about four edges a node, each costing its length.
bench_dataset bench_waypoint_dataset(void) {
    static const int32_t earlier[4][2] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    bench_dataset dataset = {.name = "waypoints", .map = wend_graph_create(NULL)};
    wend_map *map = dataset.map;
    if (!map)
        bench_fail("out of memory");
    dataset.mover = wend_map_default_mover(map);
    uint64_t seed = 3;
    for (int32_t plot = 0; plot < PLOTS * PLOTS; plot++) {
        int32_t x = plot % PLOTS, y = plot / PLOTS;
        wend_vec position = {x * PLOT_SIZE + bench_random(&seed, PLOT_SIZE), 0, 0};
        position.y = y * PLOT_SIZE + bench_random(&seed, PLOT_SIZE);
        wend_place node;
        must(map, wend_graph_add_node(map, NULL, &position, &node));
        for (int i = 0; i < COUNT_OF(earlier); i++) {
            int32_t other_x = x + earlier[i][0], other_y = y + earlier[i][1];
            if (other_x < 0 || other_x >= PLOTS || other_y < 0 || bench_random(&seed, 4) == 0)
                continue;
            wend_place other = wend_xy(other_y * PLOTS + other_x, 0);
            if (wend_map_distance(map, node, other, WEND_METRIC_EUCLIDEAN) <= 1.5 * PLOT_SIZE)
                must(map, wend_graph_add_edge(map, node, other, WEND_BY_LENGTH, NULL, NULL));
        }
    }
    return dataset;
}

/// Pairs with no path are left out, as on grids. A finder of its own picks them, so that no
/// contender has seen them.
static void draw_trials(bench_dataset *dataset, int count, bool guided) {
    bench_baseline judge = bench_boost_on_graph(dataset->map, guided);
    const int32_t nodes = wend_graph_nodes(dataset->map, NULL, 0);
    uint64_t seed = 4;
    dataset->trials = bench_allocate((size_t)count, sizeof *dataset->trials);
    while (dataset->count < count) {
        wend_trial trial = {.start = wend_xy(bench_random(&seed, nodes), 0)};
        trial.goal = wend_xy(bench_random(&seed, nodes), 0);
        trial.length = judge.find(judge.state, trial.start, trial.goal);
        if (trial.length >= 0)
            dataset->trials[dataset->count++] = trial;
    }
    judge.destroy(judge.state);
}

/// Prints the dataset's row, frees it, and returns how many times faster Wend was.
static double compare_dataset(bench_dataset dataset, int sample, bool guided, totals *all) {
    if (all->answers == 0)
        printf("Microseconds a query\n%-20s %8s %8s %10s %10s %7s\n", "", "nodes", "edges", "Wend",
               "Boost", "ratio");
    draw_trials(&dataset, sample, guided);
    bench_comparison comparison = bench_comparison_create(&dataset);
    bench_comparison_add_wend(&comparison, "Wend", WEND_METHOD_AUTO, 1);
    bench_comparison_add_baseline(&comparison, bench_boost_on_graph(dataset.map, guided), 1);
    bench_comparison_run(&comparison);

    all->answers += dataset.count;
    all->wrong += bench_comparison_count_wrong(&comparison, OURS);
    double speedup = bench_comparison_speedup(&comparison, OURS, BOOST);
    printf("%-20s %8d %8lld %10.1f %10.1f %7.2f  against %s\n", dataset.name,
           wend_graph_nodes(dataset.map, NULL, 0),
           (long long)wend_map_links(dataset.map, NULL, NULL, 0),
           bench_comparison_time(&comparison, OURS, 1),
           bench_comparison_time(&comparison, BOOST, 1), speedup,
           comparison.contenders[BOOST].name);
    bench_comparison_free(&comparison);
    bench_dataset_free(&dataset);
    return speedup;
}

bench_outcome bench_graphs(const bench_options *options) {
    bench_map_files list = bench_files(options, "graph", ".gr");
    totals all = {0};
    bench_mean roads = {0};
    for (int map = 0; map < list.count; map++) {
        bench_dataset dataset = bench_dataset_load(&list.files[map], NULL, 0);
        bench_mean_add(&roads, compare_dataset(dataset, options->sample, false, &all));
    }
    // A folder with no maps must still be reported as one, so the waypoints run alone only if
    // named.
    bool generated =
        *options->maps ? strstr(waypoints_name, options->maps) != NULL : list.count > 0;
    if (generated)
        compare_dataset(bench_waypoint_dataset(), options->sample, true, &all);
    if (all.answers > 0)
        printf("\nWend: %d wrong of %d answers\n", all.wrong, all.answers);
    if (list.count > 0)
        bench_verdict("Road graphs, speed against Boost.Graph", bench_mean_value(roads),
                      BENCH_AT_LEAST, 2, "x");
    bench_map_files_free(&list);
    return (bench_outcome){list.count + generated, all.wrong};
}
