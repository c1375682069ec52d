// Landmarks that were baked before 20 cells were opened or made cheaper, against a fresh bake.
#include "bake.h"
#include "games.h"
#include "measure.h"

#include <stdio.h>

enum { EASED_CELLS = 20 };

/// Turns walls and expensive cells beside cheaper ground into that ground.
static void ease_cells(const bench_dataset *dataset) {
    uint64_t seed = 14;
    for (int eased = 0, tries = 0; eased < EASED_CELLS && tries < 1000000; tries++) {
        const wend_place place = bench_dataset_random_open_cell(dataset, &seed);
        const wend_place next = wend_xy(place.x + 1, place.y);
        if (next.x == dataset->width || wend_mover_cell_cost(dataset->mover, next) <=
                                            wend_mover_cell_cost(dataset->mover, place))
            continue;
        wend_map_set_terrain(dataset->map, next, wend_map_terrain(dataset->map, place));
        eased++;
    }
}

static int compare_eased(const bench_map_file *file, int table, int count, bench_mean *slowdown) {
    bench_dataset fresh = bench_weighted_dataset(file, table, count);
    bench_dataset eased = bench_weighted_dataset(file, table, 1);
    ease_cells(&fresh);
    bench_bake_dataset(&fresh);
    bench_bake_dataset(&eased);
    ease_cells(&eased);
    bench_comparison comparison = bench_comparison_create(&fresh);
    bench_comparison_add_wend(&comparison, "fresh", WEND_METHOD_AUTO, 1);
    bench_comparison_add_wend_on(&comparison, &eased, "eased", WEND_METHOD_AUTO, 1);
    bench_comparison_run(&comparison);
    int wrong = 0;
    for (int i = 0; i < fresh.count; i++)
        wrong += !bench_comparison_agrees(&comparison, 1, i, comparison.contenders[0].costs[i]);
    printf("%-18s %-7s %9.1f %9.1f %6.2f\n", fresh.name, bench_cost_table_name(table),
           bench_comparison_time(&comparison, 0, 1), bench_comparison_time(&comparison, 1, 1),
           bench_comparison_speedup(&comparison, 0, 1));
    bench_mean_add(slowdown, bench_comparison_speedup(&comparison, 0, 1));
    bench_comparison_free(&comparison);
    bench_dataset_free(&fresh);
    bench_dataset_free(&eased);
    return wrong;
}

bench_outcome bench_game_landmarks(const bench_options *options) {
    bench_map_files list = bench_terrain_files(options);
    bench_outcome outcome = {list.count, 0};
    bench_mean slowdown = {0};
    if (list.count > 0)
        printf("\n%-26s %9s %9s %6s\n", "Landmarks, us a query", "fresh", "eased", "ratio");
    for (const bench_map_file *file = list.files; file < list.files + list.count; file++)
        for (int table = 0; bench_cost_table_name(table); table++)
            outcome.wrong += compare_eased(file, table, options->sample / 5 + 1, &slowdown);
    if (list.count > 0)
        bench_verdict("Landmarks after 20 cells are opened or made cheaper",
                      bench_mean_value(slowdown), BENCH_AT_MOST, 1.5, "x");
    bench_map_files_free(&list);
    return outcome;
}
