// Two blocks of free units that change sides through one gap of 3 cells in a wall.
#include "crowds.h"

#include <stdio.h>

enum { BLOCK = 10, SPACING = 3, UNITS = 2 * BLOCK * BLOCK, SECONDS = 180 };
enum { WIDTH = 81, HEIGHT = 41, WALL_X = WIDTH / 2, GAP_Y = HEIGHT / 2, MARGIN = 6 };

/// Each unit is bound for its mirror image in the wall.
static bench_scene build_doorway(void) {
    bench_scene scene = bench_scene_blank(WIDTH, HEIGHT, UNITS);
    wend_map_fill_terrain(scene.dataset.map, wend_rect(WALL_X, 0, WALL_X, GAP_Y - 2), WEND_WALL);
    wend_map_fill_terrain(scene.dataset.map, wend_rect(WALL_X, GAP_Y + 2, WALL_X, HEIGHT - 1),
                          WEND_WALL);
    for (int32_t i = 0; i < UNITS / 2; i++) {
        const int32_t x = MARGIN + SPACING * (i % BLOCK), y = MARGIN + SPACING * (i / BLOCK);
        scene.trips[i] = (bench_trip){x, y, WIDTH - 1 - x, y};
        scene.trips[UNITS / 2 + i] = (bench_trip){WIDTH - 1 - x, y, x, y};
    }
    return scene;
}

static double least_distance(const wend_vec positions[UNITS]) {
    double least = HUGE_VAL;
    for (int i = 0; i < UNITS; i++)
        for (int j = 0; j < i; j++) {
            const double x = positions[i].x - positions[j].x, y = positions[i].y - positions[j].y;
            least = x * x + y * y < least ? x * x + y * y : least;
        }
    return sqrt(least);
}

void bench_measure_doorway(void) {
    bench_scene scene = build_doorway();
    bench_crowd crowd = bench_crowd_create(&scene, WEND_CROWD_FREE, false);
    int arrived = 0, ticks = 0;
    double overlap = 0;
    for (; arrived < UNITS && ticks < SECONDS * BENCH_TICKS_A_SECOND; ticks++) {
        wend_vec positions[UNITS];
        bench_crowd_tick(&crowd);
        arrived = 0;
        for (int32_t i = 0; i < UNITS; i++) {
            const bench_trip *trip = &scene.trips[i];
            positions[i] = bench_crowd_pose(&crowd, i).position;
            arrived += bench_distance_to_cell(positions[i].x, positions[i].y, trip->goal_x,
                                              trip->goal_y) <= 0.5;
        }
        overlap = fmax(overlap, 2 * BENCH_RADIUS - least_distance(positions));
    }
    bench_verdict("Game time for the two-way doorway", (double)ticks / BENCH_TICKS_A_SECOND,
                  BENCH_AT_MOST, 100, " s");
    bench_verdict("Worst overlap, of a radius", 100 * overlap / BENCH_RADIUS, BENCH_UNDER, 10, "%");
    putchar('\n');
    bench_crowd_free(&crowd);
    bench_scene_free(&scene);
}
