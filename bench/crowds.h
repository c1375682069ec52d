// The parts of the crowds suite, and the scenes and crowds that they share. All exit on failure.
#ifndef WEND_BENCH_CROWDS_H
#define WEND_BENCH_CROWDS_H

#include "dataset.h"
#include "measure.h"

#define BENCH_RADIUS 0.5
enum { BENCH_SPEED = 2, BENCH_TICKS_A_SECOND = 30 };

/// A map, and a trip for each unit. The dataset has no trials.
typedef struct bench_scene {
    bench_dataset dataset;
    bench_trip *trips;
    int32_t count;
} bench_scene;

/// A map of floor, with room for the trips.
bench_scene bench_scene_blank(int32_t width, int32_t height, int32_t count);

/// A square with a unit for each 9 cells, every one bound for another's start.
bench_scene bench_scene_open(int32_t count);

/// The first `count` pairs of a scenario, on a map of the same folder.
bench_scene bench_scene_load(const char *folder, const char *map, const char *scenario,
                             int32_t count, int32_t moves);
void bench_scene_free(bench_scene *scene);

/// A crowd whose tick is one step, or if it is free 1/30 s.
typedef struct bench_crowd {
    wend_crowd *crowd;
    wend_id *ids;
    double tick_seconds;
} bench_crowd;

/// Adds the scene's units and gives their orders. The search budget is the default one if
/// `budgeted`, and otherwise has no limit.
bench_crowd bench_crowd_create(const bench_scene *scene, wend_crowd_mode mode, bool budgeted);
void bench_crowd_free(bench_crowd *crowd);

/// Returns the microseconds that it took.
double bench_crowd_tick(const bench_crowd *crowd);
wend_pose bench_crowd_pose(const bench_crowd *crowd, int32_t unit);

/// How far a position is from the middle of a cell.
double bench_distance_to_cell(double x, double y, int32_t cell_x, int32_t cell_y);

/// The rows of DATA/mapf/expected.tsv. A collision is a wrong answer.
bench_outcome bench_measure_tiles(const bench_options *options);
void bench_measure_doorway(void);
void bench_measure_open_ground(const bench_options *options);
void bench_measure_war(void);
void bench_measure_mirror(void);

/// Returns how many maps it has used.
int bench_measure_formations(const bench_options *options);

/// The microseconds that the budget of a crowd's last update takes, in ordinary queries over a
/// scene's trips.
double bench_time_budget(const bench_scene *scene, const wend_crowd *crowd);

/// Returns the slowest tick over its allowance, which is three median ticks and the budget's time.
double bench_rate_slowest_tick(const char *name, double *times, int ticks, double budget);

/// The same, for the ticks after every unit of a scene gets its order at once.
double bench_measure_burst(const bench_scene *scene, wend_crowd_mode mode);

#endif
