// The parts of the bake suite.
#ifndef WEND_BENCH_BAKE_H
#define WEND_BENCH_BAKE_H

#include "race.h"

typedef struct bench_baked {
    wend_index_info index;
    double bake_ms, load_ms;
} bench_baked;

/// Bakes the course's mover on one thread, and times loading the result from memory.
bench_baked bench_bake_course(const bench_course *course);

/// Adds Wend with the course's mover, and then with a copy of it that has no index.
void bench_race_baked_and_bare(bench_race *race, int stride);

enum { BENCH_BAKED, BENCH_BARE };

bench_outcome bench_bake_labels(const bench_options *options);
bench_outcome bench_bake_landmarks(const bench_options *options);

#endif
