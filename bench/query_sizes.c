// Big units beside small ones, in the time that A* takes for a node. A big unit's answer is checked
// against a small one's on a map whose walls have been thickened to match.
#include "comparison.h"
#include "measure.h"
#include "queries.h"

#include <stdlib.h>

/// Contender i has size i + 1.
enum { SIZES = 3 };

/// How far an end of a trial may be moved to make room, in cells.
static const double reach = 16;

static bool make_room(const wend_mover *mover, wend_place *place) {
    return wend_mover_snap(mover, wend_mover_to_world(mover, *place), reach, place) == WEND_OK;
}

/// The dataset with only trials that `biggest` can make. It shares the map; free only the trials.
static bench_dataset roomy_trials(const bench_dataset *dataset, const wend_mover *biggest) {
    bench_dataset roomy = *dataset;
    roomy.trials = bench_allocate((size_t)dataset->count, sizeof *roomy.trials);
    roomy.count = 0;
    for (int i = 0; i < dataset->count; i++) {
        wend_trial trial = dataset->trials[i];
        trial.length = (double)NAN;
        if (make_room(biggest, &trial.start) && make_room(biggest, &trial.goal) &&
            wend_mover_may_reach(biggest, trial.start, trial.goal))
            roomy.trials[roomy.count++] = trial;
    }
    return roomy;
}

static void check_answers(const bench_comparison *comparison, int who, bench_figures *figures) {
    const bench_contender *contender = &comparison->contenders[who];
    bench_dataset thickened = bench_dataset_redraw(comparison->dataset, WEND_SQUARES, who + 1);
    wend_search *search = bench_dataset_search(&thickened);
    for (int i = 0; i < comparison->dataset->count; i += contender->stride) {
        const wend_trial *trial = &comparison->dataset->trials[i];
        wend_path path;
        bool right = wend_find(search, trial->start, trial->goal, NULL, &path) == WEND_FOUND &&
                     fabs(contender->costs[i] - path.cost) <= 1e-6 * path.cost;
        bench_figures_check(figures, right, contender->name, comparison->dataset, trial);
    }
    wend_search_destroy(search);
    bench_dataset_free(&thickened);
}

static void compare_sizes(const bench_dataset *dataset, wend_mover *const movers[SIZES],
                          bench_figures *figures) {
    static const char *const names[SIZES] = {"size 1", "size 2", "size 3"};
    bench_comparison comparison = bench_comparison_create(dataset);
    int stride = bench_slow_stride(dataset);
    for (int i = 0; i < SIZES; i++)
        bench_comparison_add_wend(&comparison, names[i], WEND_METHOD_ASTAR, stride)->query.mover =
            movers[i];
    bench_comparison_run(&comparison);
    for (int i = 0; i < SIZES; i++)
        check_answers(&comparison, i, figures);
    figures->values[BENCH_SIZE_2] =
        bench_comparison_node_time(&comparison, 1) / bench_comparison_node_time(&comparison, 0);
    figures->values[BENCH_SIZE_3] =
        bench_comparison_node_time(&comparison, 2) / bench_comparison_node_time(&comparison, 0);
    bench_comparison_free(&comparison);
}

void bench_measure_sizes(const bench_dataset *dataset, bench_figures *figures) {
    wend_mover *movers[SIZES];
    for (int i = 0; i < SIZES; i++) {
        movers[i] = wend_mover_create(dataset->map, &(wend_rules){.size = i + 1});
        if (!movers[i])
            bench_fail("%s", wend_map_error(dataset->map));
    }
    bench_dataset roomy = roomy_trials(dataset, movers[SIZES - 1]);
    // A cramped map leaves only trips of a few nodes, which would time a query's fixed cost.
    if (4 * roomy.count >= dataset->count)
        compare_sizes(&roomy, movers, figures);
    free(roomy.trials);
    for (int i = 0; i < SIZES; i++)
        wend_mover_destroy(movers[i]);
}
