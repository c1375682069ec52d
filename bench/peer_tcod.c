// libtcod's A* as a peer, and its Dijkstra map. Each is one object, reused, with a callback that
// forbids cutting corners.
#include "measure.h"
#include "peers.h"

#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <math.h>
#include <stdlib.h>

typedef struct tcod_cells {
    const float *costs;
    int32_t width;
} tcod_cells;

typedef struct tcod_finder {
    TCOD_path_t path;
    tcod_cells cells;
} tcod_finder;

struct bench_tcod_field {
    TCOD_dijkstra_t dijkstra;
    tcod_cells cells;
};

static float step_cost(int from_x, int from_y, int to_x, int to_y, void *context) {
    const tcod_cells *cells = context;
    const float *costs = cells->costs;
    int32_t width = cells->width;
    // On a straight step these two cells are its own ends.
    if (costs[from_y * width + to_x] == 0 || costs[to_y * width + from_x] == 0)
        return 0;
    return costs[to_y * width + to_x];
}

static void *create(int32_t width, int32_t height, const float *costs) {
    tcod_finder *finder = bench_allocate(1, sizeof *finder);
    finder->cells = (tcod_cells){costs, width};
    finder->path = TCOD_path_new_using_function(width, height, step_cost, &finder->cells, sqrtf(2));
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

bench_tcod_field *bench_tcod_field_create(int32_t width, int32_t height, const float *costs) {
    bench_tcod_field *field = bench_allocate(1, sizeof *field);
    field->cells = (tcod_cells){costs, width};
    field->dijkstra =
        TCOD_dijkstra_new_using_function(width, height, step_cost, &field->cells, sqrtf(2));
    return field;
}

void bench_tcod_field_destroy(bench_tcod_field *field) {
    TCOD_dijkstra_delete(field->dijkstra);
    free(field);
}

void bench_tcod_field_fill(bench_tcod_field *field, int32_t goal_x, int32_t goal_y) {
    TCOD_dijkstra_compute(field->dijkstra, goal_x, goal_y);
}

double bench_tcod_field_cost(const bench_tcod_field *field, int32_t x, int32_t y) {
    return (double)TCOD_dijkstra_get_distance(field->dijkstra, x, y);
}

bench_tcod_view *bench_tcod_view_create(int32_t width, int32_t height, const float *costs) {
    TCOD_Map *map = TCOD_map_new(width, height);
    for (int32_t i = 0; i < width * height; i++)
        TCOD_map_set_properties(map, i % width, i / width, costs[i] > 0, costs[i] > 0);
    return map;
}

void bench_tcod_view_destroy(bench_tcod_view *view) {
    TCOD_map_delete(view);
}

void bench_tcod_view_look(bench_tcod_view *view, int32_t x, int32_t y, int32_t radius) {
    if (TCOD_map_compute_fov(view, x, y, radius, true, FOV_SHADOW) != TCOD_E_OK)
        bench_fail("libtcod gave no field of view");
}
