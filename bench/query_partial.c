// Partial paths beside ordinary queries. A sealed goal is compared with the same goal before it was
// sealed, and a blocked one with a query for the place where the partial path ends.
#include "measure.h"
#include "queries.h"

#include <stdlib.h>

enum {
    BLOCK = 25, ///< Trips in a turn.
    STRIDE = 2, ///< Checking an answer is slow, so only one trial in this many makes a trip.
};

typedef struct trip {
    /// The ordinary query, and the one that ends in a partial path.
    wend_trial ordinary, partial;
    /// Whether the goal is open, and is sealed in for the partial path.
    bool seals;
} trip;

static const wend_query nearest = {.nearest = true};

static int64_t squared_distance(wend_place a, wend_place b) {
    return (int64_t)(a.x - b.x) * (a.x - b.x) + (int64_t)(a.y - b.y) * (a.y - b.y);
}

/// Whether `end` can be reached at `cost`, no cell nearer to the goal can be reached, and none as
/// near is cheaper.
static bool is_best_end(const bench_dataset *dataset, wend_search *search, const wend_trial *trial,
                        wend_place end, double cost) {
    const int64_t gap = squared_distance(end, trial->goal);
    const int32_t radius = (int32_t)sqrt((double)gap);
    wend_path path;
    for (int32_t dy = -radius; dy <= radius; dy++)
        for (int32_t dx = -radius; dx <= radius; dx++) {
            const wend_place place = wend_xy(trial->goal.x + dx, trial->goal.y + dy);
            const int64_t other = squared_distance(place, trial->goal);
            if (other > gap || !wend_mover_may_reach(dataset->mover, trial->start, place))
                continue;
            if (other < gap || wend_find(search, trial->start, place, NULL, &path) != WEND_FOUND ||
                path.cost < cost * (1 - 1e-9))
                return false;
        }
    return wend_find(search, trial->start, end, NULL, &path) == WEND_FOUND &&
           fabs(path.cost - cost) <= 1e-9 * cost;
}

/// Checks a trip's partial path and notes its length. That warms the search up, too.
static void rehearse(const bench_dataset *dataset, wend_search *search, trip *way,
                     bench_figures *figures) {
    wend_trial *trial = &way->partial;
    bench_barrier wall = {0};
    if (way->seals)
        wall = bench_barrier_around(dataset, trial->goal);
    wend_path path;
    bool right = wend_find(search, trial->start, trial->goal, &nearest, &path) == WEND_PARTIAL;
    const wend_place end = right ? path.points[path.count - 1] : trial->start;
    trial->length = path.cost;
    right = right && is_best_end(dataset, search, trial, end, trial->length);
    bench_figures_check(figures, right, "a partial path", dataset, trial);
    if (way->seals) {
        bench_barrier_lower(dataset, &wall);
    } else {
        way->ordinary = *trial;
        way->ordinary.goal = end;
    }
}

/// The time of one of a trip's two queries, without that of the edits.
static double time_trip(const bench_dataset *dataset, wend_search *search, const trip *way,
                        bool partial, bench_figures *figures) {
    const wend_trial *trial = partial ? &way->partial : &way->ordinary;
    bench_barrier wall = {0};
    if (partial && way->seals)
        wall = bench_barrier_around(dataset, trial->goal);
    wend_path path;
    const double began = bench_now();
    wend_find(search, trial->start, trial->goal, partial ? &nearest : NULL, &path);
    const double time = bench_now() - began;
    bool right = path.status == (partial ? WEND_PARTIAL : WEND_FOUND) &&
                 bench_trial_agrees(trial, path.cost);
    bench_figures_check(figures, right, partial ? "a partial path" : "a path", dataset, trial);
    if (wall.covered)
        bench_barrier_lower(dataset, &wall);
    return time;
}

/// The time of the partial paths over that of the ordinary ones, or 0 if there is no trip.
static double compare_trips(const bench_dataset *dataset, trip *trips, int count,
                            bench_figures *figures) {
    wend_search *search = bench_dataset_search(dataset);
    for (int i = 0; i < count; i++)
        rehearse(dataset, search, &trips[i], figures);
    double times[2] = {0};
    for (int block = 0; block * BLOCK < count; block++)
        for (int turn = 0; turn < 2; turn++) {
            const bool partial = (block + turn) % 2 != 0;
            for (int i = block * BLOCK; i < (block + 1) * BLOCK && i < count; i++)
                times[partial] += time_trip(dataset, search, &trips[i], partial, figures);
        }
    wend_search_destroy(search);
    return count > 0 ? times[true] / times[false] : 0;
}

static int plan_sealed(const bench_dataset *dataset, trip *trips) {
    int count = 0;
    for (int i = 0; i < dataset->count; i += bench_stride(dataset, STRIDE)) {
        const wend_trial *trial = &dataset->trials[i];
        if (wend_map_distance(dataset->map, trial->start, trial->goal, WEND_METRIC_CHEBYSHEV) >= 2)
            trips[count++] = (trip){*trial, *trial, true};
    }
    return count;
}

static int plan_blocked(const bench_dataset *dataset, trip *trips) {
    if (wend_mover_open_count(dataset->mover) == (int64_t)dataset->width * dataset->height)
        return 0;
    uint64_t seed = 5;
    int count = 0;
    for (int i = 0; i < dataset->count; i += bench_stride(dataset, STRIDE)) {
        wend_trial trial = dataset->trials[i];
        while (bench_dataset_is_open(dataset, trial.goal))
            trial.goal = bench_dataset_random_cell(dataset, &seed);
        trips[count++] = (trip){.partial = trial};
    }
    return count;
}

void bench_measure_partial(const bench_dataset *dataset, bench_figures *figures) {
    trip *trips = bench_allocate((size_t)dataset->count, sizeof *trips);
    figures->values[BENCH_SEALED_GOAL] =
        compare_trips(dataset, trips, plan_sealed(dataset, trips), figures);
    figures->values[BENCH_BLOCKED_GOAL] =
        compare_trips(dataset, trips, plan_blocked(dataset, trips), figures);
    free(trips);
}
