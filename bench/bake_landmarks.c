// Landmarks against Wend's own unbaked search, on long queries: the most expensive quarter of
// random pairs.
#include "bake.h"
#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TOWER_SIDE = 160, TOWER_FLOORS = 4, STOREY = 5 };

typedef struct totals {
    const char *name;
    double target; ///< For the speed against A*.
    bench_mean speedup, astar_speedup, searches, load_speedup;
} totals;

/// Floors of random walls and crates, with a flight of steps up through each here and there.
static bench_dataset build_tower(void) {
    const wend_volume_options options = {.rules.walks = true};
    bench_dataset dataset = {.name = "tower", .width = TOWER_SIDE, .height = TOWER_SIDE};
    wend_map *map = dataset.map =
        wend_volume_create(TOWER_SIDE, TOWER_SIDE, TOWER_FLOORS * STOREY, &options);
    if (!map)
        bench_fail("out of memory");
    uint64_t seed = 6;
    wend_map_begin_edit(map);
    for (int32_t z = 0; z < TOWER_FLOORS * STOREY; z += STOREY) {
        wend_map_fill_terrain(map, (wend_box){{0, 0, z}, {TOWER_SIDE - 1, TOWER_SIDE - 1, z}},
                              WEND_WALL);
        for (int i = 0; i < 300; i++) {
            const wend_place at = bench_dataset_random_cell(&dataset, &seed);
            const int32_t length = i % 3 ? 3 + bench_random(&seed, 20) : 1;
            const wend_place end = {at.x + i % 2 * length, at.y + (1 - i % 2) * length,
                                    z + (i % 3 ? STOREY - 1 : 1)};
            wend_map_fill_terrain(map, (wend_box){{at.x, at.y, z + 1}, end}, WEND_WALL);
        }
        for (int i = 0; z > 0 && i < 5; i++) {
            const wend_place at = {bench_random(&seed, TOWER_SIDE - STOREY),
                                   bench_random(&seed, TOWER_SIDE), z - STOREY + 1};
            wend_map_fill_terrain(map, (wend_box){at, {at.x + STOREY - 1, at.y, z + 2}},
                                  WEND_FLOOR);
            for (int32_t step = 0; step < STOREY; step++)
                wend_map_set_terrain(map, wend_xyz(at.x + step, at.y, at.z + step), WEND_WALL);
        }
    }
    wend_map_end_edit(map);
    dataset.mover = wend_map_default_mover(map);
    return dataset;
}

static wend_place random_place(const bench_dataset *dataset, uint64_t *seed) {
    const wend_place most = wend_map_bounds(dataset->map).max;
    wend_place place;
    do {
        place.x = bench_random(seed, most.x + 1);
        place.y = bench_random(seed, most.y + 1);
        place.z = bench_random(seed, most.z + 1);
    } while (!bench_dataset_is_open(dataset, place));
    return place;
}

static int dearer_first(const void *a, const void *b) {
    const double gap = ((const wend_trial *)b)->length - ((const wend_trial *)a)->length;
    return (gap > 0) - (gap < 0);
}

static void draw_long_trials(bench_dataset *dataset, int count) {
    wend_search *search = bench_dataset_search(dataset);
    uint64_t seed = 7;
    free(dataset->trials);
    dataset->trials = bench_allocate(4 * (size_t)count, sizeof *dataset->trials);
    for (int drawn = 0; drawn < 4 * count;) {
        wend_trial trial = {.start = random_place(dataset, &seed)};
        trial.goal = random_place(dataset, &seed);
        wend_path path;
        if (wend_find(search, trial.start, trial.goal, NULL, &path) != WEND_FOUND)
            continue;
        trial.length = path.cost;
        dataset->trials[drawn++] = trial;
    }
    qsort(dataset->trials, 4 * (size_t)count, sizeof *dataset->trials, dearer_first);
    dataset->count = count;
    wend_search_destroy(search);
}

/// The milliseconds of a warm flow field to the first trial's goal.
static double time_whole_search(const bench_dataset *dataset) {
    wend_field *field = wend_field_create(dataset->map, NULL);
    double took = 0;
    for (int pass = 0; field && pass < 2; pass++) {
        const double began = bench_now();
        wend_field_flow(field, &dataset->trials->goal, NULL, 1, NULL);
        took = bench_now() - began;
    }
    wend_field_destroy(field);
    return took / 1e3;
}

/// Frees the dataset, and returns how many answers were wrong.
static int compare_dataset(bench_dataset dataset, const char *variant, int count, totals *group) {
    const bench_baked baked = bench_bake_dataset(&dataset);
    draw_long_trials(&dataset, count);
    const double searches = baked.bake_ms / time_whole_search(&dataset);
    bench_comparison comparison = bench_comparison_create(&dataset);
    bench_comparison_baked_and_bare(&comparison, 1);
    const int astar = comparison.count;
    bench_comparison_add_wend(&comparison, "Wend's A*", WEND_METHOD_ASTAR, 1);
    bench_comparison_run(&comparison);
    const int wrong = bench_comparison_count_wrong(&comparison, BENCH_BARE);
    const double speedup = bench_comparison_speedup(&comparison, BENCH_BAKED, BENCH_BARE);
    printf("%-18s %-7s %6.1f %8.0f %8.0f %8.1f %9.1f %6.1f %6.1f\n", dataset.name, variant,
           (double)baked.index.bytes / 1e6, baked.bake_ms, searches,
           bench_comparison_time(&comparison, BENCH_BAKED, 1),
           bench_comparison_time(&comparison, BENCH_BARE, 1), speedup,
           (double)comparison.contenders[BENCH_BARE].expanded /
               (double)comparison.contenders[BENCH_BAKED].expanded);
    bench_mean_add(&group->speedup, speedup);
    bench_mean_add(&group->astar_speedup,
                   bench_comparison_speedup(&comparison, BENCH_BAKED, astar));
    bench_mean_add(&group->searches, searches);
    bench_mean_add(&group->load_speedup, baked.bake_ms / baked.load_ms);
    bench_comparison_free(&comparison);
    bench_dataset_free(&dataset);
    return wrong;
}

static void report(const totals *group) {
    char what[BENCH_NAME_SIZE];
    snprintf(what, sizeof what, "%s, speed against A*", group->name);
    bench_verdict(what, bench_mean_value(group->astar_speedup), BENCH_AT_LEAST, group->target, "x");
    printf("  against the default search, unbaked: %.2fx\n", bench_mean_value(group->speedup));
    bench_verdict("  bake time, in whole-map searches", bench_mean_value(group->searches),
                  BENCH_AT_MOST, 120, "");
    bench_verdict("  loading against baking", bench_mean_value(group->load_speedup), BENCH_AT_LEAST,
                  10, "x");
}

bench_outcome bench_bake_landmarks(const bench_options *options) {
    totals groups[] = {{.name = "Weighted grids", .target = 10},
                       {.name = "Hexes", .target = 8},
                       {.name = "Graphs", .target = 8},
                       {.name = "Walkers", .target = 8}};
    bench_map_files terrains = bench_terrain_files(options);
    bench_map_files graphs = bench_files(options, "graph", ".gr");
    bench_outcome outcome = {terrains.count + graphs.count, 0};
    const int count = options->sample / 25 + 1;
    if (outcome.maps > 0)
        printf("\n%-26s %6s %8s %8s %8s %9s %6s %6s\n", "Long queries", "MB", "bake ms", "searches",
               "us", "unbaked", "ratio", "nodes");
    for (const bench_map_file *file = terrains.files; file < terrains.files + terrains.count;
         file++) {
        for (int table = 0; bench_cost_table_name(table); table++)
            outcome.wrong += compare_dataset(bench_weighted_dataset(file, table, 1),
                                             bench_cost_table_name(table), count, &groups[0]);
        bench_dataset squares = bench_dataset_load(file, NULL, 0);
        bench_dataset hexes = bench_dataset_redraw(&squares, WEND_HEX_ODD_R, 1);
        memcpy(hexes.name, squares.name, sizeof hexes.name);
        hexes.mover = wend_map_default_mover(hexes.map);
        outcome.wrong += compare_dataset(hexes, "hexes", count, &groups[1]);
        bench_dataset_free(&squares);
    }
    for (const bench_map_file *file = graphs.files; file < graphs.files + graphs.count; file++)
        outcome.wrong +=
            compare_dataset(bench_dataset_load(file, NULL, 0), "", 5 * count, &groups[2]);
    if (graphs.count > 0 && !*options->maps) {
        outcome.wrong += compare_dataset(bench_waypoint_dataset(), "", 5 * count, &groups[2]);
        outcome.wrong += compare_dataset(build_tower(), "", count, &groups[3]);
    }
    for (int i = 0; i < COUNT_OF(groups); i++)
        if (groups[i].speedup.count > 0)
            report(&groups[i]);
    bench_map_files_free(&terrains);
    bench_map_files_free(&graphs);
    return outcome;
}
