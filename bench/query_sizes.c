// Big units beside small ones, in the time that A* takes for a node. A big unit's answer is checked
// against a small one's on a map whose walls have been thickened to match.
#include "measure.h"
#include "queries.h"
#include "race.h"

#include <stdlib.h>

/// Contender i has size i + 1.
enum { SIZES = 3 };

/// How far an end of a trial may be moved to make room, in cells.
static const double reach = 16;

static bool make_room(const wend_mover *mover, wend_place *place) {
    return wend_mover_snap(mover, wend_mover_to_world(mover, *place), reach, place) == WEND_OK;
}

/// The course with only trials that `biggest` can make. It shares the map; free only the trials.
static bench_course roomy_trials(const bench_course *course, const wend_mover *biggest) {
    bench_course roomy = *course;
    roomy.trials = bench_allocate((size_t)course->count, sizeof *roomy.trials);
    roomy.count = 0;
    for (int i = 0; i < course->count; i++) {
        wend_trial trial = course->trials[i];
        trial.length = (double)NAN;
        if (make_room(biggest, &trial.start) && make_room(biggest, &trial.goal) &&
            wend_mover_may_reach(biggest, trial.start, trial.goal))
            roomy.trials[roomy.count++] = trial;
    }
    return roomy;
}

static void check_answers(const bench_race *race, int who, bench_figures *figures) {
    const bench_contender *contender = &race->contenders[who];
    bench_course thickened = bench_course_redraw(race->course, WEND_SQUARES, who + 1);
    wend_search *search = bench_course_search(&thickened);
    for (int i = 0; i < race->course->count; i += contender->stride) {
        const wend_trial *trial = &race->course->trials[i];
        wend_path path;
        bool right = wend_find(search, trial->start, trial->goal, NULL, &path) == WEND_FOUND &&
                     fabs(contender->costs[i] - path.cost) <= 1e-6 * path.cost;
        bench_figures_check(figures, right, contender->name, race->course, trial);
    }
    wend_search_destroy(search);
    bench_course_free(&thickened);
}

static void race_sizes(const bench_course *course, wend_mover *const movers[SIZES],
                       bench_figures *figures) {
    static const char *const names[SIZES] = {"size 1", "size 2", "size 3"};
    bench_race race = bench_race_create(course);
    int stride = bench_slow_stride(course);
    for (int i = 0; i < SIZES; i++)
        bench_race_add_wend(&race, names[i], WEND_METHOD_ASTAR, stride)->query.mover = movers[i];
    bench_race_run(&race);
    for (int i = 0; i < SIZES; i++)
        check_answers(&race, i, figures);
    figures->values[BENCH_SIZE_2] = bench_race_node_time(&race, 1) / bench_race_node_time(&race, 0);
    figures->values[BENCH_SIZE_3] = bench_race_node_time(&race, 2) / bench_race_node_time(&race, 0);
    bench_race_free(&race);
}

void bench_measure_sizes(const bench_course *course, bench_figures *figures) {
    wend_mover *movers[SIZES];
    for (int i = 0; i < SIZES; i++) {
        movers[i] = wend_mover_create(course->map, &(wend_rules){.size = i + 1});
        if (!movers[i])
            bench_fail("%s", wend_map_error(course->map));
    }
    bench_course roomy = roomy_trials(course, movers[SIZES - 1]);
    // A cramped map leaves only trips of a few nodes, which would time a query's fixed cost.
    if (4 * roomy.count >= course->count)
        race_sizes(&roomy, movers, figures);
    free(roomy.trials);
    for (int i = 0; i < SIZES; i++)
        wend_mover_destroy(movers[i]);
}
