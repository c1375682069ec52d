// The parts of the bake suite.
#ifndef WEND_BENCH_BAKE_H
#define WEND_BENCH_BAKE_H

#include "comparison.h"

typedef struct bench_baked {
    wend_index_info index;
    double bake_ms, load_ms;
} bench_baked;

/// Bakes the dataset's mover on one thread, and times loading the result from memory.
bench_baked bench_bake_dataset(const bench_dataset *dataset);

/// Adds Wend with the dataset's mover, and then with a copy of it that has no index.
void bench_comparison_baked_and_bare(bench_comparison *comparison, int stride);

enum { BENCH_BAKED, BENCH_BARE };

bench_outcome bench_bake_labels(const bench_options *options);
bench_outcome bench_bake_landmarks(const bench_options *options);

#endif
