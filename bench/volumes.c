// The volumes suite: a flyer on voxel maps with published queries, against a textbook A*. It also
// reports the memory that the map and the search hold after them.
#include "comparison.h"
#include "measure.h"

#include <stdio.h>

/// The order of the contenders.
enum { OURS, TEXTBOOK };

/// The textbook takes seconds over a hard query, so it runs about this share of them.
enum { TEXTBOOK_STRIDE = 25 };

typedef struct totals {
    bench_mean speedup;
    int answers, wrong;
    /// Of the map with the most cells.
    double cells, megabytes;
} totals;

static void compare_map(const bench_map_file *file, int sample, totals *all) {
    bench_dataset dataset = bench_dataset_published(file, sample);
    bench_comparison comparison = bench_comparison_create(&dataset);
    int stride = bench_stride(&dataset, TEXTBOOK_STRIDE);
    bench_comparison_add_wend(&comparison, "Wend", WEND_METHOD_AUTO, 1);
    bench_comparison_add_baseline(&comparison, bench_textbook_in_volume(dataset.map), stride);
    bench_comparison_run(&comparison);

    all->answers += dataset.count;
    all->wrong += bench_comparison_count_wrong(&comparison, OURS);
    if (bench_comparison_count_wrong(&comparison, TEXTBOOK) > 0)
        bench_fail("the textbook's A* disagrees with the lengths published for %s", dataset.name);
    double speedup = bench_comparison_speedup(&comparison, OURS, TEXTBOOK);
    bench_mean_add(&all->speedup, speedup);

    double cells =
        (double)dataset.width * dataset.height * (wend_map_bounds(dataset.map).max.z + 1);
    double map = (double)wend_map_bytes(dataset.map) / 1e6;
    double search = (double)wend_search_bytes(comparison.contenders[OURS].search) / 1e6;
    if (cells > all->cells) {
        all->cells = cells;
        all->megabytes = map + search;
    }
    printf("%-16s %10.1f %12.1f %12.1f %7.2f %8.1f %10.1f %8.1f\n", dataset.name, cells / 1e6,
           bench_comparison_time(&comparison, OURS, stride),
           bench_comparison_time(&comparison, TEXTBOOK, stride), speedup, map, search,
           map + search);
    bench_comparison_free(&comparison);
    bench_dataset_free(&dataset);
}

bench_outcome bench_volumes(const bench_options *options) {
    bench_map_files list = bench_files(options, "voxel", ".3dmap");
    totals all = {0};
    if (list.count > 0) {
        printf("Microseconds a query, over those that both ran, and Wend's memory after all\n");
        printf("%-16s %10s %12s %12s %7s %8s %10s %8s\n", "", "M cells", "Wend", "Textbook A*",
               "ratio", "map, MB", "search, MB", "both");
        for (int map = 0; map < list.count; map++)
            compare_map(&list.files[map], options->sample, &all);
        printf("\nWend: %d wrong of %d answers\n", all.wrong, all.answers);
        bench_verdict("Volumes, speed against a textbook A*", bench_mean_value(all.speedup),
                      BENCH_AT_LEAST, 10, "x");
        bench_verdict("Map and search, on the largest map", all.megabytes, BENCH_UNDER, 200, " MB");
    }
    bench_map_files_free(&list);
    return (bench_outcome){list.count, all.wrong};
}
