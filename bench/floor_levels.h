// The levels of navmesh/3d, and the trips that expected.tsv lists on them.
#ifndef WEND_BENCH_FLOOR_LEVELS_H
#define WEND_BENCH_FLOOR_LEVELS_H

#include "body_sweep.h"

typedef struct bench_floor_trip {
    wend_vec ends[2];
    bool is_reached; ///< By Detour.
    double length;   ///< Of Detour's path, as seen from above.
} bench_floor_trip;

typedef struct bench_floor_level {
    wend_mesh mesh; ///< Floats, with y up, after scaling.
    wend_rules rules;
    bench_floor_trip *trips; ///< The firm ones.
    int trip_count;
} bench_floor_level;

/// Returns false, with nothing to free, if the table has no trip on that file.
bool bench_floor_level_read(bench_floor_level *level, const char *folder, const char *file);
void bench_floor_level_free(bench_floor_level *level);

/// Its `corners` are to be freed with free().
level_triangles bench_floor_level_triangles(const bench_floor_level *level);

#endif
