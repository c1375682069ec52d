// The memory suite: the bytes a cell that a map and a search hold once they have answered queries.
#include "dataset.h"
#include "measure.h"

#include <stdio.h>

enum { MAP, DEFAULT_SEARCH, ASTAR_SEARCH, HOLDER_COUNT };

static const struct {
    const char *name;
    double target;
} holders[HOLDER_COUNT] = {{"Map", 8}, {"Default search", 12}, {"A* search", 12}};

/// Fills `bytes` with each holder's bytes a cell, and returns how many answers were wrong.
static int measure_map(const bench_map_file *file, int sample, double bytes[HOLDER_COUNT]) {
    bench_dataset dataset = bench_dataset_published(file, sample);
    double cells = (double)dataset.width * dataset.height;
    int wrong = 0;
    for (int holder = DEFAULT_SEARCH; holder <= ASTAR_SEARCH; holder++) {
        bool astar = holder == ASTAR_SEARCH;
        wend_query query = {.method = astar ? WEND_METHOD_ASTAR : WEND_METHOD_AUTO};
        wend_search *search = bench_dataset_search(&dataset);
        int stride = astar ? bench_slow_stride(&dataset) : 1;
        wrong += bench_dataset_check(&dataset, search, &query, stride);
        bytes[holder] = (double)wend_search_bytes(search) / cells;
        wend_search_destroy(search);
    }
    bytes[MAP] = (double)wend_map_bytes(dataset.map) / cells;
    bench_dataset_free(&dataset);
    return wrong;
}

bench_outcome bench_memory(const bench_options *options) {
    bench_map_files list = bench_grid_files(options);
    bench_outcome outcome = {.maps = list.count};
    double most[HOLDER_COUNT] = {0};
    int worst[HOLDER_COUNT] = {0};
    for (int map = 0; map < list.count; map++) {
        double bytes[HOLDER_COUNT];
        outcome.wrong += measure_map(&list.files[map], options->sample, bytes);
        for (int i = 0; i < HOLDER_COUNT; i++)
            if (bytes[i] > most[i]) {
                most[i] = bytes[i];
                worst[i] = map;
            }
    }
    for (int i = 0; i < HOLDER_COUNT && list.count > 0; i++) {
        char what[2 * BENCH_NAME_SIZE];
        snprintf(what, sizeof what, "%s, bytes a cell on the worst map (%s)", holders[i].name,
                 list.files[worst[i]].name);
        bench_verdict(what, most[i], BENCH_AT_MOST, holders[i].target, "");
    }
    bench_map_files_free(&list);
    return outcome;
}
