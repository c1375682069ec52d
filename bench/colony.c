// The colony suite: fields of view beside libtcod's, searches over heights and a danger map beside
// the same costs on the map, and the nearest of many items beside the nearest of few.
#include "games.h"
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { VIEWS = 400, RUNS = 5, TRIPS = 60, WIDE = 512 };

/// libtcod clears its whole map for each view, so both are given a part the size of a screen.
static bench_dataset cut_screen(const bench_dataset *whole, uint64_t *seed) {
    enum { COLUMNS = 80, ROWS = 50 };
    const wend_place middle = bench_dataset_random_open_cell(whole, seed);
    bench_dataset screen = bench_field_dataset(whole->name, COLUMNS, ROWS);
    for (int32_t i = 0; i < COLUMNS * ROWS; i++)
        if (!bench_dataset_is_open(whole, wend_xy(middle.x + i % COLUMNS - COLUMNS / 2,
                                                  middle.y + i / COLUMNS - ROWS / 2)))
            wend_map_set_terrain(screen.map, wend_xy(i % COLUMNS, i / COLUMNS), WEND_WALL);
    return screen;
}

static int count_wrong_cells(const bench_dataset *screen, const wend_fov *fov,
                             const wend_viewer *viewer) {
    int wrong = 0;
    for (int32_t i = 0; i < screen->width * screen->height; i++) {
        const wend_place cell = wend_xy(i % screen->width, i / screen->width);
        bool visible = false;
        wend_line_of_sight(screen->mover, viewer->place, cell, NULL, &visible);
        visible &= wend_map_distance(screen->map, viewer->place, cell, 0) <= viewer->radius;
        wrong += bench_dataset_is_open(screen, cell) && visible != wend_fov_sees(fov, cell);
    }
    return wrong > 0;
}

/// Returns libtcod's time over Wend's. Wend also writes each view into an array.
static double time_views(const bench_dataset *screen, int32_t radius, double *ours, int *wrong) {
    float *costs = bench_dataset_cell_costs(screen);
    uint8_t *counts = bench_allocate((size_t)screen->width, (size_t)screen->height);
    bench_tcod_view *tcod = bench_tcod_view_create(screen->width, screen->height, costs);
    wend_fov *fov = wend_fov_create(screen->map, NULL);
    wend_viewer viewers[VIEWS];
    uint64_t seed = 3;
    double theirs = HUGE_VAL;
    *ours = HUGE_VAL;
    for (int i = 0; i < VIEWS; i++)
        viewers[i] = (wend_viewer){bench_dataset_random_open_cell(screen, &seed), .radius = radius};
    for (int run = 0; run < RUNS; run++) {
        double start = bench_now();
        wend_fov_add(fov, viewers, VIEWS, counts);
        *ours = fmin(*ours, (bench_now() - start) / VIEWS);
        start = bench_now();
        for (int i = 0; i < VIEWS; i++)
            bench_tcod_view_look(tcod, viewers[i].place.x, viewers[i].place.y, radius);
        theirs = fmin(theirs, (bench_now() - start) / VIEWS);
    }
    *wrong += count_wrong_cells(screen, fov, &viewers[VIEWS - 1]);
    wend_fov_destroy(fov);
    bench_tcod_view_destroy(tcod);
    free(counts);
    free(costs);
    return theirs / *ours;
}

static double time_fog(const bench_dataset *dataset) {
    enum { UNITS = 600 };
    static wend_viewer viewers[UNITS];
    uint8_t *counts = bench_allocate((size_t)dataset->width, (size_t)dataset->height);
    wend_fov *fov = wend_fov_create(dataset->map, NULL);
    uint64_t seed = 4;
    double least = HUGE_VAL;
    for (int i = 0; i < UNITS; i++)
        viewers[i] = (wend_viewer){bench_dataset_random_open_cell(dataset, &seed), .radius = 12};
    for (int run = 0; run < RUNS; run++) {
        const double start = bench_now();
        wend_fov_add(fov, viewers, UNITS, counts);
        least = fmin(least, bench_now() - start);
    }
    wend_fov_destroy(fov);
    free(counts);
    return least / 1000;
}

static bench_outcome compare_views(const bench_options *options) {
    static const int32_t radii[] = {8, 16, 32};
    bench_map_files list = bench_grid_files(options);
    bench_outcome outcome = {.maps = list.count};
    bench_mean ratios[COUNT_OF(radii)] = {0};
    bench_mean times[COUNT_OF(radii)] = {0};
    bench_mean all = {0};
    bench_mean fog = {0};
    for (int i = 0; i < list.count; i++) {
        bench_dataset whole = bench_dataset_load(&list.files[i], NULL, 0);
        bench_dataset screen = cut_screen(&whole, &(uint64_t){5});
        for (int k = 0; k < COUNT_OF(radii); k++) {
            double ours = 0;
            const double ratio = time_views(&screen, radii[k], &ours, &outcome.wrong);
            bench_mean_add(&ratios[k], ratio);
            bench_mean_add(&times[k], ours);
            bench_mean_add(&all, ratio);
        }
        bench_mean_add(&fog, time_fog(&whole));
        bench_dataset_free(&screen);
        bench_dataset_free(&whole);
    }
    for (int k = 0; k < COUNT_OF(radii); k++)
        printf("A view of radius %d: %.2f us, %.1fx libtcod's speed\n", radii[k],
               bench_mean_value(times[k]), bench_mean_value(ratios[k]));
    printf("Fog for 600 units that see 12 cells: %.2f ms\n", bench_mean_value(fog));
    bench_verdict("Field of view, speed against libtcod's shadowcasting", bench_mean_value(all),
                  BENCH_AT_LEAST, 2, "x");
    bench_map_files_free(&list);
    return outcome;
}

/// Rolling hills from 0 to 8, with some noise.
static double *make_hills(void) {
    double *hills = bench_allocate((size_t)WIDE * WIDE, sizeof *hills);
    uint64_t seed = 6;
    for (int32_t y = 0; y < WIDE; y++)
        for (int32_t x = 0; x < WIDE; x++)
            hills[y * WIDE + x] = 3.9 + 2 * sin(x / 11.0) * cos(y / 17.0) +
                                  1.8 * sin((x + y) / 29.0) + bench_random(&seed, 200) / 1000.0;
    return hills;
}

typedef struct trip_totals {
    double time, nodes, cost;
} trip_totals;

/// Keeps the least time of its runs.
static void run_trips(const bench_dataset *dataset, wend_search *search, const wend_query *query,
                      trip_totals *best) {
    uint64_t seed = 7;
    trip_totals totals = {-bench_now(), 0, 0};
    for (int i = 0; i < TRIPS; i++) {
        wend_path path;
        const wend_place start = bench_dataset_random_cell(dataset, &seed);
        wend_find(search, start, bench_dataset_random_cell(dataset, &seed), query, &path);
        totals.nodes += (double)path.expanded;
        totals.cost += path.cost;
    }
    totals.time += bench_now();
    *best = best->time == 0 || totals.time < best->time ? totals : *best;
}

static int compare_costs(void) {
    enum { WEIGHTED, HILLY, DANGER, SCENES };
    double *hills = make_hills();
    bench_dataset scenes[SCENES];
    wend_search *searches[SCENES];
    trip_totals totals[SCENES] = {0};
    for (int i = 0; i < SCENES; i++) {
        scenes[i] = bench_field_dataset("hills", WIDE, WIDE);
        searches[i] = bench_dataset_search(&scenes[i]);
    }
    const wend_box all = wend_map_bounds(scenes->map);
    wend_overlay *danger = wend_overlay_create(scenes[DANGER].map, NULL);
    wend_map_paste_extra_cost(scenes[WEIGHTED].map, all, hills);
    wend_grid_paste_heights(scenes[HILLY].map, all, hills);
    wend_mover_set_rules(scenes[HILLY].mover,
                         &(wend_rules){.climb_cost = 8, .descent_cost = 2, .max_climb = 0.4});
    wend_overlay_paste_costs(danger, all, hills);
    for (int run = 0; run < RUNS; run++)
        for (int i = 0; i < SCENES; i++)
            run_trips(&scenes[i], searches[i],
                      &(wend_query){.overlay = i == DANGER ? danger : NULL}, &totals[i]);
    const double weighted = totals[WEIGHTED].time / totals[WEIGHTED].nodes;
    bench_verdict("A node over heights, against one of a weighted grid",
                  totals[HILLY].time / totals[HILLY].nodes / weighted, BENCH_AT_MOST, 1.3, "x");
    bench_verdict("A search over a danger map, against the same costs on the map",
                  totals[DANGER].time / totals[WEIGHTED].time, BENCH_AT_MOST, 1.5, "x");
    wend_overlay_destroy(danger);
    for (int i = 0; i < SCENES; i++) {
        wend_search_destroy(searches[i]);
        bench_dataset_free(&scenes[i]);
    }
    free(hills);
    return fabs(totals[DANGER].cost / totals[WEIGHTED].cost - 1) > 1e-6;
}

/// The colonists and 50 items are in one corner, and any other items far from it. So the queries
/// have the same answers, and differ only in the size of the set.
static trip_totals time_items(const bench_dataset *dataset, int count) {
    enum { HOME = 48, NEAR = 50, QUERIES = 2000 };
    wend_goal_set *items = wend_goal_set_create(dataset->map, NULL);
    wend_search *search = bench_dataset_search(dataset);
    uint64_t seed = 8;
    trip_totals best = {.time = HUGE_VAL};
    for (int i = 0; i < count; i++) {
        const int32_t first = i < NEAR ? 0 : 2 * HOME;
        const int32_t side = i < NEAR ? HOME : WIDE - first;
        const int32_t x = first + bench_random(&seed, side);
        wend_goal_set_add(items, wend_xy(x, first + bench_random(&seed, side)));
    }
    for (int run = 0; run < RUNS; run++) {
        trip_totals totals = {-bench_now(), 0, 0};
        for (int32_t i = 0; i < QUERIES; i++) {
            wend_path path;
            wend_find_match(search, wend_xy(i % HOME, i / HOME), &(wend_match){.set = items}, NULL,
                            &path);
            totals.cost += path.cost;
        }
        totals.time = (totals.time + bench_now()) / QUERIES;
        best = totals.time < best.time ? totals : best;
    }
    wend_search_destroy(search);
    wend_goal_set_destroy(items);
    return best;
}

static int compare_items(void) {
    bench_dataset dataset = bench_field_dataset("items", WIDE, WIDE);
    const trip_totals few = time_items(&dataset, 50);
    const trip_totals many = time_items(&dataset, 5000);
    printf("The nearest of 50 items: %.1f us; of 5,000: %.1f us\n", few.time, many.time);
    bench_verdict("The nearest of 5,000 items, against the nearest of 50", many.time / few.time,
                  BENCH_AT_MOST, 2, "x");
    bench_dataset_free(&dataset);
    return fabs(many.cost / few.cost - 1) > 1e-6;
}

bench_outcome bench_colony(const bench_options *options) {
    bench_outcome outcome = compare_views(options);
    outcome.wrong += compare_costs() + compare_items();
    return outcome;
}
