// The bake suite, and what its parts share.
#include "bake.h"

#include "measure.h"

#include <stdlib.h>

enum { LOADS = 5 };

static double time_loading(const wend_map *map) {
    size_t size;
    wend_map_save(map, NULL, NULL, 0, &size);
    void *bytes = bench_allocate(size, 1);
    wend_map_save(map, NULL, bytes, size, &size);
    double times[LOADS];
    for (int i = 0; i < LOADS; i++) {
        wend_error error;
        const double began = bench_now();
        wend_map *loaded = wend_map_load(bytes, size, &(wend_load_options){.error = &error});
        times[i] = bench_now() - began;
        if (!loaded)
            bench_fail("%s", error.message);
        wend_map_destroy(loaded);
    }
    free(bytes);
    return bench_percentile(times, LOADS, 50) / 1e3;
}

bench_baked bench_bake_dataset(const bench_dataset *dataset) {
    const double began = bench_now();
    if (wend_mover_bake(dataset->mover, NULL) != WEND_OK)
        bench_fail("%s", wend_map_error(dataset->map));
    bench_baked baked = {.bake_ms = (bench_now() - began) / 1e3};
    wend_mover_index(dataset->mover, &baked.index);
    baked.load_ms = time_loading(dataset->map);
    return baked;
}

void bench_comparison_baked_and_bare(bench_comparison *comparison, int stride) {
    // One pass each: after a short turn of another, a lookup would time the cache and little else.
    comparison->block = comparison->dataset->count;
    wend_rules rules;
    wend_mover_rules(comparison->dataset->mover, &rules);
    bench_comparison_add_wend(comparison, "Wend, baked", WEND_METHOD_AUTO, stride);
    bench_contender *bare = bench_comparison_add_wend(comparison, "Wend", WEND_METHOD_AUTO, stride);
    bare->query.mover = wend_mover_create(comparison->dataset->map, &rules);
    if (!bare->query.mover)
        bench_fail("%s", wend_map_error(comparison->dataset->map));
}

bench_outcome bench_bake(const bench_options *options) {
    const bench_outcome labels = bench_bake_labels(options);
    const bench_outcome landmarks = bench_bake_landmarks(options);
    return (bench_outcome){labels.maps + landmarks.maps, labels.wrong + landmarks.wrong};
}
