// Queries beside things that they never meet: other floors, far links, far goals and the rest of
// the map. And queries on ground that is ever more irregular, against A*.
#include "games.h"
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

enum { MUD = 200, FLOOR_SIDE = 250, FLOORS = 4, FIELD_SIDE = 1024, GOALS = 5000, REPEATS = 200 };

/// Trips within the square of `side` cells at the origin, of at most `reach` cells each way.
static void draw_trips(bench_dataset *dataset, int count, int32_t side, int32_t reach) {
    uint64_t seed = 9;
    dataset->trials = bench_allocate((size_t)count, sizeof *dataset->trials);
    while (dataset->count < count) {
        wend_trial trial = {.start.x = bench_random(&seed, side)};
        trial.start.y = bench_random(&seed, side);
        trial.goal.x = trial.start.x + bench_random(&seed, 2 * reach + 1) - reach;
        trial.goal.y = trial.start.y + bench_random(&seed, 2 * reach + 1) - reach;
        if (trial.goal.x >= 0 && trial.goal.y >= 0 && trial.goal.x < side && trial.goal.y < side)
            dataset->trials[dataset->count++] = trial;
    }
}

/// Runs a comparison of two, and returns the second's time over the first's. Their costs must
/// agree.
static double compare_pair(bench_comparison *comparison, int *wrong) {
    bench_comparison_run(comparison);
    for (int i = 0; i < comparison->dataset->count; i++)
        *wrong += !bench_comparison_agrees(comparison, 1, i, comparison->contenders[0].costs[i]);
    const double ratio = bench_comparison_speedup(comparison, 0, 1);
    bench_comparison_free(comparison);
    return ratio;
}

/// Frees both datasets. The trials are the first one's.
static double compare_datasets(bench_dataset *before, bench_dataset *after, int *wrong) {
    bench_comparison comparison = bench_comparison_create(before);
    bench_comparison_add_wend(&comparison, "before", WEND_METHOD_AUTO, 1);
    bench_comparison_add_wend_on(&comparison, after, "after", WEND_METHOD_AUTO, 1);
    const double ratio = compare_pair(&comparison, wrong);
    bench_dataset_free(before);
    bench_dataset_free(after);
    return ratio;
}

static void strew_mud(const bench_dataset *dataset, int count, int32_t side) {
    uint64_t seed = 10;
    wend_mover_set_terrain_cost(dataset->mover, MUD, 4);
    wend_map_begin_edit(dataset->map);
    for (int i = 0; i < count; i++) {
        const wend_place at = bench_dataset_random_cell(dataset, &seed);
        wend_map_fill_terrain(dataset->map, wend_rect(at.x, at.y, at.x + side - 1, at.y + side - 1),
                              MUD);
    }
    wend_map_end_edit(dataset->map);
}

/// Floors side by side. A stair costs more than any trip on one floor could gain by it.
static bench_dataset build_floors(int stairs) {
    const int32_t pitch = FLOOR_SIDE + 1;
    bench_dataset dataset = bench_field_dataset("floors", FLOORS * pitch, FLOOR_SIDE);
    strew_mud(&dataset, FLOOR_SIDE * FLOOR_SIDE, 1);
    for (int32_t x = FLOOR_SIDE; x < dataset.width; x += pitch)
        wend_map_fill_terrain(dataset.map, wend_rect(x, 0, x, FLOOR_SIDE - 1), WEND_WALL);
    uint64_t seed = 11;
    for (int i = 0; i < stairs; i++) {
        wend_place foot = {i % (FLOORS - 1) * pitch + bench_random(&seed, FLOOR_SIDE), 0, 0};
        foot.y = bench_random(&seed, FLOOR_SIDE);
        wend_link_add(dataset.map, foot, wend_xy(foot.x + pitch, foot.y), 20, NULL, NULL);
    }
    return dataset;
}

static void time_stairs(int *wrong) {
    bench_dataset before = build_floors(0);
    bench_dataset after = build_floors(48);
    draw_trips(&before, 400, FLOOR_SIDE, FLOOR_SIDE);
    bench_verdict("Trips on one floor, once there are 48 stairs",
                  compare_datasets(&before, &after, wrong), BENCH_AT_MOST, 2, "x");
}

static void time_far_links(const char *what, int32_t length, int *wrong) {
    bench_dataset before = bench_field_dataset("field", FIELD_SIDE, FIELD_SIDE);
    bench_dataset after = bench_field_dataset("field", FIELD_SIDE, FIELD_SIDE);
    uint64_t seed = 12;
    for (int i = 0; i < 10000; i++) {
        wend_place from = {FIELD_SIDE / 2 + bench_random(&seed, FIELD_SIDE / 4), 0, 0};
        from.y = bench_random(&seed, FIELD_SIDE);
        wend_link_add(after.map, from, wend_xy(from.x + length, from.y), 3, NULL, NULL);
    }
    draw_trips(&before, 20000, 64, 8);
    bench_verdict(what, compare_datasets(&before, &after, wrong), BENCH_AT_MOST, 2, "x");
}

static double time_goals(wend_search *search, const wend_place *goals, const wend_query *query,
                         int *wrong) {
    wend_path path;
    const double began = bench_now();
    for (int i = 0; i < REPEATS; i++)
        *wrong += wend_find_any(search, wend_xy(FIELD_SIDE / 2 + i % 64, FIELD_SIDE / 2), goals,
                                GOALS, query, &path) != WEND_FOUND;
    return (bench_now() - began) / REPEATS;
}

static void time_many_goals(int *wrong) {
    bench_dataset dataset = bench_field_dataset("field", FIELD_SIDE, FIELD_SIDE);
    wend_search *search = bench_dataset_search(&dataset);
    wend_place *goals = bench_allocate(GOALS, sizeof *goals);
    uint64_t seed = 13;
    for (int i = 0; i < GOALS; i++)
        goals[i] = bench_dataset_random_cell(&dataset, &seed);
    const wend_query queries[] = {{.next_to = true}, {.within = 5}};
    for (int i = 0; i < COUNT_OF(queries); i++)
        bench_verdict(
            i ? "The same, with within" : "The nearest of 5,000 goals with next_to, a goal",
            1000 * time_goals(search, goals, &queries[i], wrong) / GOALS, BENCH_AT_MOST, 20, " ns");
    free(goals);
    wend_search_destroy(search);
    bench_dataset_free(&dataset);
}

/// The time to learn that a goal is inside a ring of units, on a map of scattered mud.
static double time_sealed_goal(int32_t side, int *wrong) {
    bench_dataset dataset = bench_field_dataset("field", side, side);
    strew_mud(&dataset, side * side / 4, 1);
    wend_search *search = bench_dataset_search(&dataset);
    wend_overlay *ring = wend_overlay_create(dataset.map, NULL);
    for (int32_t i = 0; ring && i < 9 * 9; i++)
        if (i % 9 % 8 == 0 || i / 9 % 8 == 0)
            wend_overlay_set(ring, wend_xy(96 + i % 9, 96 + i / 9), WEND_MARK_OCCUPIED, 0);
    wend_path path;
    double began = 0;
    for (int i = -1; i < REPEATS; i++) {
        began = i == 0 ? bench_now() : began;
        *wrong += wend_find(search, wend_xy(20, 20), wend_xy(100, 100),
                            &(wend_query){.overlay = ring}, &path) != WEND_UNREACHABLE;
    }
    const double took = bench_now() - began;
    wend_overlay_destroy(ring);
    wend_search_destroy(search);
    bench_dataset_free(&dataset);
    return took;
}

/// The worst of the default search over A*, as a field fills with specks or patches of mud.
static void time_irregular_ground(int *wrong) {
    double worst = 0;
    for (int32_t side = 1; side <= 16; side *= 4) {
        for (int covered = 64; covered <= 256 * 256 / 2; covered *= 2) {
            for (int32_t reach = 16; reach <= 256; reach *= 16) {
                bench_dataset dataset = bench_field_dataset("field", 256, 256);
                strew_mud(&dataset, covered / side / side + 1, side);
                draw_trips(&dataset, reach > 16 ? 400 : 10000, 256, reach);
                bench_comparison comparison = bench_comparison_create(&dataset);
                bench_comparison_add_wend(&comparison, "A*", WEND_METHOD_ASTAR, 1);
                bench_comparison_add_wend(&comparison, "Wend", WEND_METHOD_AUTO, 1);
                worst = fmax(worst, compare_pair(&comparison, wrong));
                bench_dataset_free(&dataset);
            }
        }
    }
    bench_verdict("The worst of 60 fields of mud, against A*", worst, BENCH_AT_MOST, 1.1, "x");
}

bench_outcome bench_game_queries(void) {
    bench_outcome outcome = {1, 0};
    time_irregular_ground(&outcome.wrong);
    time_stairs(&outcome.wrong);
    time_far_links("Short trips, with 10,000 far doors", 2, &outcome.wrong);
    time_far_links("The same, with 10,000 far teleporters", 200, &outcome.wrong);
    time_many_goals(&outcome.wrong);
    const double small = time_sealed_goal(256, &outcome.wrong);
    bench_verdict("A goal in a ring of units, on a map 64 times as large",
                  time_sealed_goal(2048, &outcome.wrong) / small, BENCH_AT_MOST, 2, "x");
    return outcome;
}
