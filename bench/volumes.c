// The volumes suite: a flyer on voxel maps with published queries, against a textbook A*. It also
// reports the memory that the map and the search hold after them.
#include "measure.h"
#include "race.h"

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

static void race_map(const bench_map_file *file, int sample, totals *all) {
    bench_course course = bench_course_published(file, sample);
    bench_race race = bench_race_create(&course);
    int stride = bench_stride(&course, TEXTBOOK_STRIDE);
    bench_race_add_wend(&race, "Wend", WEND_METHOD_AUTO, 1);
    bench_race_add_rival(&race, bench_textbook_in_volume(course.map), stride);
    bench_race_run(&race);

    all->answers += course.count;
    all->wrong += bench_race_count_wrong(&race, OURS);
    if (bench_race_count_wrong(&race, TEXTBOOK) > 0)
        bench_fail("the textbook's A* disagrees with the lengths published for %s", course.name);
    double speedup = bench_race_speedup(&race, OURS, TEXTBOOK);
    bench_mean_add(&all->speedup, speedup);

    double cells = (double)course.width * course.height * (wend_map_bounds(course.map).max.z + 1);
    double map = (double)wend_map_bytes(course.map) / 1e6;
    double search = (double)wend_search_bytes(race.contenders[OURS].search) / 1e6;
    if (cells > all->cells) {
        all->cells = cells;
        all->megabytes = map + search;
    }
    printf("%-16s %10.1f %12.1f %12.1f %7.2f %8.1f %10.1f %8.1f\n", course.name, cells / 1e6,
           bench_race_time(&race, OURS, stride), bench_race_time(&race, TEXTBOOK, stride), speedup,
           map, search, map + search);
    bench_race_free(&race);
    bench_course_free(&course);
}

bench_outcome bench_volumes(const bench_options *options) {
    bench_map_files list = bench_files(options, "voxel", ".3dmap");
    totals all = {0};
    if (list.count > 0) {
        printf("Microseconds a query, over those that both ran, and Wend's memory after all\n");
        printf("%-16s %10s %12s %12s %7s %8s %10s %8s\n", "", "M cells", "Wend", "Textbook A*",
               "ratio", "map, MB", "search, MB", "both");
        for (int map = 0; map < list.count; map++)
            race_map(&list.files[map], options->sample, &all);
        printf("\nWend: %d wrong of %d answers\n", all.wrong, all.answers);
        bench_verdict("Volumes, speed against a textbook A*", bench_mean_value(all.speedup),
                      BENCH_AT_LEAST, 10, "x");
        bench_verdict("Map and search, on the largest map", all.megabytes, BENCH_UNDER, 200, " MB");
    }
    bench_map_files_free(&list);
    return (bench_outcome){list.count, all.wrong};
}
