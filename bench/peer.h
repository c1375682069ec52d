// A pathfinder that the benchmark can time beside Wend. To add one from outside, build a shared
// library that exports any of these:
//
//   const bench_peer bench_peers[];             ended by an entry with no name
//   const bench_tile_peer bench_tile_solver;
//   const bench_free_peer bench_free_simulator;
//   double wend_peer_setup_seconds(void);       if it keeps a long set-up on disk: what the last
//   took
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

/// A unit's first and last cell.
typedef struct bench_trip {
    int32_t start_x, start_y, goal_x, goal_y;
} bench_trip;

/// Plans for many units with 4 moves, so that no two share a cell or change places.
typedef struct bench_tile_peer {
    const char *name;
    /// Reads the problem, and is not timed. `costs` is as above.
    void *(*create)(int32_t width, int32_t height, const float *costs, const bench_trip *trips,
                    int32_t count);
    /// Does all the work, tables of distances included. Returns whether it found a plan.
    int (*solve)(void *peer);
    void (*destroy)(void *peer);
} bench_tile_peer;

/// Steers discs over a square of open ground. The middle of cell x,y is at x + 0.5, y + 0.5.
typedef struct bench_free_peer {
    const char *name;
    /// Returns NULL if it fails.
    void *(*create)(int32_t side, const bench_trip *trips, int32_t count, float radius,
                    float speed);
    void (*update)(void *peer, float seconds);
    /// Writes a unit's x and y.
    void (*locate)(void *peer, int32_t unit, float position[2]);
    void (*destroy)(void *peer);
} bench_free_peer;

#ifdef __cplusplus
}
#endif

#endif
