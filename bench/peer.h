// A pathfinder that the benchmark can time beside Wend. To add one from outside, build a shared
// library that exports `const bench_peer bench_peers[]`, ended by an entry with no name.
#ifndef WEND_BENCH_PEER_H
#define WEND_BENCH_PEER_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_peer {
    const char *name;
    /// Whether it can take costs other than 1.
    int weighted;
    /// `costs` has one value a cell, row by row, with 0 for a wall. It outlives the result.
    void *(*create)(int32_t width, int32_t height, const float *costs);
    /// Finds a path with 8 moves that cuts no corner, and reads it out. Returns its cost, or -1.
    double (*find)(void *peer, int32_t start_x, int32_t start_y, int32_t goal_x, int32_t goal_y);
    void (*destroy)(void *peer);
} bench_peer;

#ifdef __cplusplus
}
#endif

#endif
