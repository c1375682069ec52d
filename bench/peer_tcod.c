// libtcod's A* as a peer: one path object, reused, with a callback that forbids cutting corners.
#include "measure.h"
#include "peers.h"

#include <libtcod/path.h>
#include <math.h>
#include <stdlib.h>

typedef struct tcod_finder {
    TCOD_path_t path;
    const float *costs;
    int32_t width;
} tcod_finder;

static float step_cost(int from_x, int from_y, int to_x, int to_y, void *context) {
    const tcod_finder *finder = context;
    const float *costs = finder->costs;
    int32_t width = finder->width;
    // On a straight step these two cells are its own ends.
    if (costs[from_y * width + to_x] == 0 || costs[to_y * width + from_x] == 0)
        return 0;
    return costs[to_y * width + to_x];
}

static void *create(int32_t width, int32_t height, const float *costs) {
    tcod_finder *finder = bench_allocate(1, sizeof *finder);
    finder->costs = costs;
    finder->width = width;
    finder->path = TCOD_path_new_using_function(width, height, step_cost, finder, sqrtf(2));
    return finder;
}

static double find(void *peer, int32_t start_x, int32_t start_y, int32_t goal_x, int32_t goal_y) {
    tcod_finder *finder = peer;
    if (!TCOD_path_compute(finder->path, start_x, start_y, goal_x, goal_y))
        return -1;
    double length = 0;
    int x = start_x, y = start_y, next_x = 0, next_y = 0;
    while (TCOD_path_walk(finder->path, &next_x, &next_y, false)) {
        length += next_x != x && next_y != y ? sqrt(2) : 1;
        x = next_x;
        y = next_y;
    }
    return length;
}

static void destroy(void *peer) {
    tcod_finder *finder = peer;
    TCOD_path_delete(finder->path);
    free(finder);
}

// Its heuristic is not scaled by the cheapest cost, so it is not exact on every weighted map.
const bench_peer bench_tcod = {"libtcod A*", 0, create, find, destroy};
