// The LibreQuake levels, as navigation meshes and as volumes: how many items the start leads to,
// and the time to load and to find a path.
#include "quake_items.h"

#include "measure.h"

#include <stdio.h>
#include <string.h>
#include <wend/io.h>
#include <wend/wend.h>

enum { LOAD_RUNS = 3 };

typedef struct item_tally {
    int items, reached;
    long long links;
    double load, query; ///< The least time, and the mean of the paths that are found.
} item_tally;

static void visit_items(const wend_level *level, item_tally *tally) {
    wend_search *search = wend_search_create(wend_level_map(level), NULL);
    wend_place start;
    if (!search || wend_level_place(level, "start", &start, NULL) != WEND_OK)
        bench_fail("a Quake 2 level has no start");
    const char *name;
    for (int32_t i = 0; (name = wend_level_place_name(level, i)) != NULL; i++) {
        wend_place goal;
        wend_path path;
        if (strstr(name, "info_") || strcmp(name, "start") == 0 ||
            wend_level_place(level, name, &goal, NULL) != WEND_OK)
            continue;
        const double began = bench_now();
        const bool is_found = wend_find(search, start, goal, NULL, &path) == WEND_FOUND;
        tally->query += is_found ? bench_now() - began : 0;
        tally->items++;
        tally->reached += is_found;
    }
    tally->query /= fmax(tally->reached, 1);
    tally->links = wend_map_links(wend_level_map(level), NULL, NULL, 0);
    wend_search_destroy(search);
}

static item_tally measure_items(const char *path, bool navmesh) {
    item_tally tally = {.load = HUGE_VAL};
    for (int run = 0; run < LOAD_RUNS; run++) {
        wend_error error;
        const double began = bench_now();
        wend_level *level =
            wend_level_load(path, &(wend_level_options){.navmesh = navmesh, .error = &error});
        tally.load = fmin(tally.load, bench_now() - began);
        if (!level)
            bench_fail("%s", error.message);
        if (run == 0)
            visit_items(level, &tally);
        wend_level_destroy(level);
    }
    return tally;
}

/// Two items of lq_e0m1 lie behind liquid that the file marks as solid.
static int sealed_items(const char *name) {
    return strstr(name, "lq_e0m1") ? 2 : 0;
}

int bench_quake_items(const bench_options *options) {
    char folder[BENCH_PATH_SIZE];
    bench_join(folder, options->data, "mesh/librequake-q2");
    bench_names files = bench_list(folder, ".bsp");
    int levels = 0;
    int missed = 0;
    for (int i = 0; i < files.count; i++) {
        char path[BENCH_PATH_SIZE];
        if (!strstr(files.names[i], options->maps))
            continue;
        if (levels++ == 0)
            printf("Items that the start leads to. Loads are in milliseconds, queries in "
                   "microseconds.\n%-20s %-7s %5s %7s %5s %6s %7s\n",
                   "level", "as", "items", "reached", "links", "load", "query");
        bench_join(path, folder, files.names[i]);
        for (int navmesh = 1; navmesh >= 0; navmesh--) {
            const item_tally tally = measure_items(path, navmesh);
            printf("%-20s %-7s %5d %7d %5lld %6.0f %7.0f\n", files.names[i],
                   navmesh ? "navmesh" : "volume", tally.items, tally.reached, tally.links,
                   tally.load / 1e3, tally.query);
            missed += navmesh ? tally.items - sealed_items(files.names[i]) - tally.reached : 0;
        }
    }
    if (levels > 0)
        bench_verdict("Items that a player reaches and no path does", missed, BENCH_AT_MOST, 0, "");
    bench_names_free(&files);
    return levels;
}
