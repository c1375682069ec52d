// The edits suite: what changing one cell costs, on average beside a query and at worst beside a
// search of the whole map, and that a walled-in goal is refused without a search.
#include "dataset.h"
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    REPEATS = 3,      ///< A single time is the least of this many, which leaves interrupts out.
    ROUNDS = 10,      ///< Queries and edits take turns this many times.
    FLIPS_A_TRIAL = 4 ///< Random cells that are flipped for each query that is timed.
};

/// One map's figures. Times are in microseconds.
typedef struct edit_result {
    double query, edit, open_edit, worst_edit, whole_map;
    /// How many of the cells tried for the worst edit cut or joined regions.
    int cuts;
    int walled_in, wrong;
    int64_t expanded;
} edit_result;

static wend_terrain opposite(const bench_dataset *dataset, wend_place place) {
    return bench_dataset_is_open(dataset, place) ? WEND_WALL : WEND_FLOOR;
}

// The average edit --------------------------------------------------------------------------------

/// Flips `count` random cells there and back, and returns the time taken.
static double time_flips(const bench_dataset *dataset, int count, bool open_only, uint64_t *seed) {
    struct flip {
        wend_place place;
        wend_terrain there, back;
    } *flips = bench_allocate((size_t)count, sizeof *flips);
    for (int i = 0; i < count; i++) {
        wend_place place = open_only ? bench_dataset_random_open_cell(dataset, seed)
                                     : bench_dataset_random_cell(dataset, seed);
        flips[i] =
            (struct flip){place, opposite(dataset, place), wend_map_terrain(dataset->map, place)};
    }
    double began = bench_now();
    for (int i = 0; i < count; i++) {
        wend_map_set_terrain(dataset->map, flips[i].place, flips[i].there);
        wend_map_set_terrain(dataset->map, flips[i].place, flips[i].back);
    }
    double time = bench_now() - began;
    free(flips);
    return time;
}

static void measure_average(const bench_dataset *dataset, wend_search *search,
                            edit_result *result) {
    uint64_t seed = 3;
    double edits = 2.0 * FLIPS_A_TRIAL * dataset->count;
    result->wrong += bench_dataset_check(dataset, search, NULL, 10); // To warm the search up.
    for (int round = 0; round < ROUNDS; round++) {
        bench_dataset part = *dataset;
        int first = dataset->count * round / ROUNDS;
        part.trials += first;
        part.count = dataset->count * (round + 1) / ROUNDS - first;
        double began = bench_now();
        result->wrong += bench_dataset_check(&part, search, NULL, 1);
        result->query += (bench_now() - began) / dataset->count;
        result->edit += time_flips(dataset, FLIPS_A_TRIAL * part.count, false, &seed) / edits;
        result->open_edit += time_flips(dataset, FLIPS_A_TRIAL * part.count, true, &seed) / edits;
    }
}

// The worst edit ----------------------------------------------------------------------------------

static void try_cell(const bench_dataset *dataset, wend_place place, edit_result *result) {
    wend_terrain terrains[2] = {opposite(dataset, place), wend_map_terrain(dataset->map, place)};
    double least[2] = {HUGE_VAL, HUGE_VAL};
    int32_t regions[2] = {0};
    for (int i = 0; i < 2 * REPEATS; i++) {
        double began = bench_now();
        wend_map_set_terrain(dataset->map, place, terrains[i % 2]);
        least[i % 2] = fmin(least[i % 2], bench_now() - began);
        regions[i % 2] = wend_mover_region_count(dataset->mover);
    }
    result->worst_edit = fmax(result->worst_edit, fmax(least[0], least[1]));
    result->cuts += regions[0] != regions[1];
}

/// Tries `door` as the only gap in a wall along `line`.
static void try_door(const bench_dataset *dataset, wend_place door, wend_box line,
                     edit_result *result) {
    bench_barrier wall = bench_barrier_raise(dataset, line, door);
    try_cell(dataset, door, result);
    bench_barrier_lower(dataset, &wall);
}

/// The last open cell on a straight walk from `place`.
static wend_place walk_to_wall(const bench_dataset *dataset, wend_place place, int dx, int dy) {
    while (bench_dataset_is_open(dataset, wend_xy(place.x + dx, place.y + dy)))
        place = wend_xy(place.x + dx, place.y + dy);
    return place;
}

/// The middle of a path has much of the map on either side, so closing it cuts off the most. It is
/// tried as it is, then as a door across its corridor, then as a door across the whole map.
static void try_middle(const bench_dataset *dataset, wend_search *search, const wend_trial *trial,
                       edit_result *result) {
    wend_path path;
    wend_query query = {.every_cell = true};
    if (wend_find(search, trial->start, trial->goal, &query, &path) != WEND_FOUND) {
        result->wrong++;
        return;
    }
    wend_place at = path.points[path.count / 2];
    wend_box lines[] = {
        {walk_to_wall(dataset, at, -1, 0), walk_to_wall(dataset, at, 1, 0)},
        {walk_to_wall(dataset, at, 0, -1), walk_to_wall(dataset, at, 0, 1)},
        wend_rect(0, at.y, dataset->width - 1, at.y),
        wend_rect(at.x, 0, at.x, dataset->height - 1),
    };
    try_cell(dataset, at, result);
    for (int i = 0; i < COUNT_OF(lines); i++)
        try_door(dataset, at, lines[i], result);
}

static void measure_worst(const bench_dataset *dataset, wend_search *search, edit_result *result) {
    uint64_t seed = 4;
    for (int i = 0; i < dataset->count; i++)
        try_cell(dataset, bench_dataset_random_cell(dataset, &seed), result);
    for (int i = 0; i < dataset->count; i += bench_slow_stride(dataset))
        try_middle(dataset, search, &dataset->trials[i], result);
}

/// The reachable cell that costs most from `start`, by Bellman, Ford and Moore's queue.
static wend_place farthest_cell(const bench_dataset *dataset, wend_place start) {
    int32_t width = dataset->width, cells = width * dataset->height, head = 0, waiting = 1;
    // A cost of 0 marks a cell not yet reached, so costs count from 1.
    double *costs = bench_allocate((size_t)cells, sizeof *costs);
    int32_t *ring = bench_allocate((size_t)cells, sizeof *ring);
    bool *queued = bench_allocate((size_t)cells, sizeof *queued);
    ring[0] = start.y * width + start.x;
    costs[ring[0]] = 1;
    for (; waiting > 0; waiting--, head = (head + 1) % cells) {
        int32_t cell = ring[head];
        wend_place places[8];
        double steps[8];
        int32_t count = wend_mover_neighbors(dataset->mover, wend_xy(cell % width, cell / width),
                                             places, steps, 8);
        queued[cell] = false;
        for (int32_t i = 0; i < count; i++) {
            int32_t next = places[i].y * width + places[i].x;
            if (costs[next] > 0 && costs[next] < costs[cell] + steps[i] + 1e-6)
                continue;
            costs[next] = costs[cell] + steps[i];
            if (!queued[next])
                ring[(head + waiting++) % cells] = next;
            queued[next] = true;
        }
    }
    int32_t farthest = 0;
    for (int32_t cell = 1; cell < cells; cell++)
        if (costs[cell] > costs[farthest])
            farthest = cell;
    free(costs);
    free(ring);
    free(queued);
    return wend_xy(farthest % width, farthest / width);
}

/// It starts where the longest trial does, which is in a large region.
static void measure_whole_map(const bench_dataset *dataset, wend_search *search,
                              edit_result *result) {
    const wend_trial *longest = &dataset->trials[0];
    for (int i = 1; i < dataset->count; i++)
        if (dataset->trials[i].length > longest->length)
            longest = &dataset->trials[i];
    wend_place goal = farthest_cell(dataset, longest->start);
    wend_query query = {.heuristic = WEND_HEURISTIC_NONE};
    result->whole_map = HUGE_VAL;
    for (int i = 0; i < REPEATS; i++) {
        wend_path path;
        double began = bench_now();
        result->wrong += wend_find(search, longest->start, goal, &query, &path) != WEND_FOUND;
        result->whole_map = fmin(result->whole_map, bench_now() - began);
    }
}

// Unreachable goals -------------------------------------------------------------------------------

static void wall_in(const bench_dataset *dataset, wend_search *search, const wend_trial *trial,
                    edit_result *result) {
    static const wend_method methods[] = {WEND_METHOD_AUTO, WEND_METHOD_ASTAR};
    wend_place goal = trial->goal;
    if (wend_map_distance(dataset->map, trial->start, goal, WEND_METRIC_CHEBYSHEV) < 2)
        return;
    bench_barrier wall = bench_barrier_around(dataset, goal);
    for (int i = 0; i < COUNT_OF(methods); i++) {
        wend_path path;
        wend_query query = {.method = methods[i]};
        result->wrong += wend_find(search, trial->start, goal, &query, &path) != WEND_UNREACHABLE;
        result->expanded += path.expanded;
    }
    result->walled_in++;
    bench_barrier_lower(dataset, &wall);
}

// The suite ---------------------------------------------------------------------------------------

static edit_result measure_map(const bench_map_file *file, int sample) {
    bench_dataset dataset = bench_dataset_published(file, sample);
    wend_search *search = bench_dataset_search(&dataset);
    int stride = bench_slow_stride(&dataset);
    edit_result result = {0};
    measure_average(&dataset, search, &result);
    measure_worst(&dataset, search, &result);
    measure_whole_map(&dataset, search, &result);
    for (int i = 0; i < dataset.count; i += stride)
        wall_in(&dataset, search, &dataset.trials[i], &result);
    // Every edit has been undone, so the published lengths hold again.
    result.wrong += bench_dataset_check(&dataset, search, NULL, stride);
    wend_search_destroy(search);
    bench_dataset_free(&dataset);
    return result;
}

static void judge(const bench_map_files *list, const edit_result *results) {
    bench_mean any = {0}, open = {0};
    int worst = 0, walled_in = 0;
    int64_t expanded = 0;
    for (int map = 0; map < list->count; map++) {
        const edit_result *result = &results[map];
        bench_mean_add(&any, result->edit / result->query);
        bench_mean_add(&open, result->open_edit / result->query);
        if (result->worst_edit / result->whole_map >
            results[worst].worst_edit / results[worst].whole_map)
            worst = map;
        walled_in += result->walled_in;
        expanded += result->expanded;
    }
    char what[2 * BENCH_NAME_SIZE];
    printf("\n");
    bench_verdict("Average edit, in default queries", bench_mean_value(any), BENCH_UNDER, 0.1, "");
    bench_verdict("  of open cells only", bench_mean_value(open), BENCH_UNDER, 0.1, "");
    snprintf(what, sizeof what, "Worst edit, in whole-map searches (%s)", list->files[worst].name);
    bench_verdict(what, results[worst].worst_edit / results[worst].whole_map, BENCH_UNDER, 1, "");
    snprintf(what, sizeof what, "Nodes expanded for %d unreachable goals", walled_in);
    bench_verdict(what, (double)expanded, BENCH_AT_MOST, 0, "");
}

bench_outcome bench_edits(const bench_options *options) {
    bench_map_files list = bench_grid_files(options);
    bench_outcome outcome = {.maps = list.count};
    edit_result *results = bench_allocate((size_t)list.count, sizeof *results);
    if (list.count > 0)
        printf("%-16s %9s %9s %9s %7s %11s %10s %7s %5s\n", "Microseconds", "query", "edit",
               "open edit", "ratio", "worst edit", "whole map", "ratio", "cuts");
    for (int map = 0; map < list.count; map++) {
        edit_result result = measure_map(&list.files[map], options->sample);
        printf("%-16s %9.1f %9.3f %9.3f %7.4f %11.1f %10.1f %7.3f %5d%s\n", list.files[map].name,
               result.query, result.edit, result.open_edit, result.edit / result.query,
               result.worst_edit, result.whole_map, result.worst_edit / result.whole_map,
               result.cuts, result.wrong ? " WRONG" : "");
        outcome.wrong += result.wrong;
        results[map] = result;
    }
    if (list.count > 0)
        judge(&list, results);
    free(results);
    bench_map_files_free(&list);
    return outcome;
}
