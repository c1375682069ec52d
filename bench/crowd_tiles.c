// Tile crowds on multi-unit scenarios, against LaCAM's sums of costs. Every tick is checked from
// the units' poses.
#include "crowds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BURST_UNITS = 1000, MOST_RUNS = 5, REPEAT_MICROSECONDS = 100000 };

/// A line of the table, with LaCAM's figures.
typedef struct table_row {
    const char *map, *scenario;
    int32_t units, makespan, sum_of_costs;
} table_row;

typedef struct tile_result {
    int32_t arrived, ticks, collisions;
    double sum_of_costs, time;
} tile_result;

typedef struct tile_unit {
    wend_place from, to;
    int32_t cost;
} tile_unit;

typedef struct tile_totals {
    bench_mean cost, time;
    int rows, unfinished, collisions;
    double tile_burst, free_burst; ///< The worst, or NaN.
} tile_totals;

static bool is_at(wend_place place, int32_t x, int32_t y) {
    return place.x == x && place.y == y;
}

/// Counts the units that jump, stand in a wall, share a cell or change places. `holders` has a
/// NULL for each cell, and is left so.
static int32_t count_collisions(const bench_scene *scene, const tile_unit *units,
                                const tile_unit **holders) {
    const int32_t width = scene->dataset.width;
    const tile_unit *const end = units + scene->count;
    int32_t count = 0;
    for (const tile_unit *unit = units; unit < end; unit++) {
        const tile_unit **holder = &holders[unit->to.y * width + unit->to.x];
        count += *holder || !bench_dataset_is_open(&scene->dataset, unit->to) ||
                 abs(unit->to.x - unit->from.x) + abs(unit->to.y - unit->from.y) > 1;
        *holder = unit;
    }
    for (const tile_unit *unit = units; unit < end; unit++) {
        const tile_unit *next = holders[unit->from.y * width + unit->from.x];
        count += next && next != unit && is_at(next->from, unit->to.x, unit->to.y);
    }
    for (const tile_unit *unit = units; unit < end; unit++)
        holders[unit->to.y * width + unit->to.x] = NULL;
    return count;
}

static tile_result run_wend(const bench_scene *scene, int32_t limit) {
    const size_t cells = (size_t)scene->dataset.width * (size_t)scene->dataset.height;
    const tile_unit **holders = bench_allocate(cells, sizeof(tile_unit *));
    tile_unit *units = bench_allocate((size_t)scene->count, sizeof *units);
    const double began = bench_now();
    bench_crowd crowd = bench_crowd_create(scene, WEND_CROWD_TILES, false);
    tile_result result = {.time = bench_now() - began};
    for (;; result.ticks++) {
        result.arrived = 0;
        for (int32_t i = 0; i < scene->count; i++) {
            const wend_place place = bench_crowd_pose(&crowd, i).place;
            const bool home = is_at(place, scene->trips[i].goal_x, scene->trips[i].goal_y);
            units[i] = (tile_unit){result.ticks ? units[i].to : place, place,
                                   home ? units[i].cost : result.ticks + 1};
            result.arrived += home;
        }
        result.collisions += count_collisions(scene, units, holders);
        if (result.arrived == scene->count || result.ticks == limit)
            break;
        result.time += bench_crowd_tick(&crowd);
    }
    for (int32_t i = 0; i < scene->count; i++)
        result.sum_of_costs += fmin(units[i].cost, result.ticks);
    bench_crowd_free(&crowd);
    free(units);
    free(holders);
    return result;
}

/// Returns its microseconds, or NaN if there is no solver or no plan.
static double run_solver(const bench_tile_peer *solver, const bench_scene *scene) {
    if (!solver)
        return NAN;
    float *costs = bench_dataset_cell_costs(&scene->dataset);
    void *state = solver->create(scene->dataset.width, scene->dataset.height, costs, scene->trips,
                                 scene->count);
    const double began = bench_now();
    const double time = solver->solve(state) ? bench_now() - began : NAN;
    solver->destroy(state);
    free(costs);
    return time;
}

/// A short row runs several times, in turns, and each side keeps its best time.
static void measure_row(const table_row *row, const bench_scene *scene,
                        const bench_tile_peer *solver, tile_totals *totals) {
    const int32_t limit = 4 * row->makespan + 100;
    tile_result ours = run_wend(scene, limit);
    double theirs = run_solver(solver, scene);
    for (int run = 1; run < MOST_RUNS && ours.time < REPEAT_MICROSECONDS; run++) {
        ours.time = fmin(ours.time, run_wend(scene, limit).time);
        theirs = fmin(theirs, run_solver(solver, scene));
    }
    const double cost = ours.sum_of_costs / row->sum_of_costs;
    printf("%-28s %5d %7d %10d %6d %8.0f %7.3f %9.2f", row->map, row->units, ours.arrived,
           ours.collisions, ours.ticks, ours.sum_of_costs, cost, ours.time / 1e3);
    if (!isnan(theirs)) {
        printf(" %9.2f", theirs / 1e3);
        bench_mean_add(&totals->time, ours.time / theirs);
    }
    putchar('\n');
    bench_mean_add(&totals->cost, cost);
    totals->rows++;
    totals->unfinished += ours.arrived < row->units;
    totals->collisions += ours.collisions;
}

/// Cuts `line` into its columns. Returns false for the heading.
static bool parse_row(char *line, table_row *row) {
    int32_t *const numbers[] = {&row->units, &row->makespan, &row->sum_of_costs};
    char *rest = NULL;
    row->map = strtok_r(line, "\t", &rest);
    row->scenario = strtok_r(NULL, "\t", &rest);
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        const char *word = strtok_r(NULL, "\t", &rest);
        *numbers[i] = word ? (int32_t)strtol(word, NULL, 10) : 0;
        if (*numbers[i] <= 0)
            return false;
    }
    return true;
}

/// Only the first row that is large enough has its bursts measured.
static void measure_table(FILE *table, const char *folder, const bench_options *options,
                          tile_totals *totals) {
    const bench_tile_peer *solver = options->peers.tile_solver;
    printf("%-28s %5s %7s %10s %6s %8s %7s %9s %9s\n", "map", "units", "arrived", "collisions",
           "ticks", "costs", "/ LaCAM", "Wend, ms", solver ? solver->name : "");
    char line[BENCH_PATH_SIZE], label[BENCH_PATH_SIZE];
    while (fgets(line, sizeof line, table)) {
        table_row row;
        if (!parse_row(line, &row))
            continue;
        bench_join(label, "mapf", row.map);
        if (!strstr(label, options->maps))
            continue;
        bench_scene scene = bench_scene_load(folder, row.map, row.scenario, row.units, 4);
        measure_row(&row, &scene, solver, totals);
        if (row.units == BURST_UNITS && isnan(totals->tile_burst)) {
            totals->tile_burst = bench_measure_burst(&scene, WEND_CROWD_TILES);
            bench_scene_free(&scene);
            scene = bench_scene_load(folder, row.map, row.scenario, row.units, 8);
            totals->free_burst = bench_measure_burst(&scene, WEND_CROWD_FREE);
        }
        bench_scene_free(&scene);
    }
    putchar('\n');
}

bench_outcome bench_measure_tiles(const bench_options *options) {
    char folder[BENCH_PATH_SIZE], path[BENCH_PATH_SIZE];
    bench_join(folder, options->data, "mapf");
    bench_join(path, folder, "expected.tsv");
    tile_totals totals = {.tile_burst = NAN, .free_burst = NAN};
    FILE *table = fopen(path, "r");
    if (table) {
        measure_table(table, folder, options, &totals);
        fclose(table);
    }
    bench_verdict("Rows where some unit does not arrive",
                  totals.rows ? (double)totals.unfinished : NAN, BENCH_AT_MOST, 0, "");
    bench_verdict("Collisions", totals.rows ? (double)totals.collisions : NAN, BENCH_AT_MOST, 0,
                  "");
    bench_verdict("Sum of costs over LaCAM's", bench_mean_value(totals.cost), BENCH_AT_MOST, 0.9,
                  "x");
    if (options->peers.tile_solver)
        bench_verdict("Time over the outside solver's", bench_mean_value(totals.time),
                      BENCH_AT_MOST, 2, "x");
    else
        puts("Time over an outside solver's: not measured without --peer");
    bench_verdict("Slowest tick after 1,000 orders over its allowance, tiles", totals.tile_burst,
                  BENCH_AT_MOST, 1, "x");
    bench_verdict("Slowest tick after 1,000 orders over its allowance, free", totals.free_burst,
                  BENCH_AT_MOST, 1, "x");
    putchar('\n');
    return (bench_outcome){totals.rows, totals.collisions};
}
