// A dataset is a map with the queries to run on it. This finds and loads those in the data folder.
#ifndef WEND_BENCH_DATASET_H
#define WEND_BENCH_DATASET_H

#include "suite.h"

#include "wend/internal/tools.h"
#include "wend/wend.h"

enum { BENCH_NAME_SIZE = 128 };

typedef struct bench_dataset {
    char family[BENCH_NAME_SIZE], name[BENCH_NAME_SIZE];
    /// NULL for a map that was built and not read. The dataset then owns the map itself.
    wend_level *level;
    wend_map *map;
    wend_mover *mover;
    int32_t width, height;
    /// At least one, each with a path. A length is NaN where none is published.
    wend_trial *trials;
    int count;
} bench_dataset;

typedef struct bench_map_file {
    char family[BENCH_NAME_SIZE], name[BENCH_NAME_SIZE];
    char *path;
} bench_map_file;

typedef struct bench_map_files {
    bench_map_file *files;
    int count;
} bench_map_files;

/// The chosen maps of DATA/`folder`/FAMILY whose names end in `suffix`, sorted by family and name.
bench_map_files bench_files(const bench_options *options, const char *folder, const char *suffix);

/// Those of DATA/grids/FAMILY, or of DATA/terrain.
bench_map_files bench_grid_files(const bench_options *options);
bench_map_files bench_terrain_files(const bench_options *options);
void bench_map_files_free(bench_map_files *list);

/// Loads a map, with no trials yet. Like the calls below, it exits on failure.
bench_dataset bench_dataset_load(const bench_map_file *file, const wend_named_cost *costs,
                                 int32_t cost_count);

/// Loads a map with at most `sample` trials, spread evenly over its scenario and then shuffled.
bench_dataset bench_dataset_published(const bench_map_file *file, int sample);

/// A new map of floor and wall, with no trials. A cell is floor if a square of `size` cells each
/// way is open there on the dataset.
bench_dataset bench_dataset_redraw(const bench_dataset *dataset, wend_tiling tiling, int32_t size);

/// A terrain map under one of the tables of costs, with random trials. Past the last table, the
/// name is NULL.
bench_dataset bench_weighted_dataset(const bench_map_file *file, int number, int count);
const char *bench_cost_table_name(int number);

/// A generated graph with positions, and no trials.
bench_dataset bench_waypoint_dataset(void);

void bench_dataset_free(bench_dataset *dataset);

wend_search *bench_dataset_search(const bench_dataset *dataset);

bool bench_dataset_is_open(const bench_dataset *dataset, wend_place place);

/// Each cell's cost as a peer takes it, to be freed with free().
float *bench_dataset_cell_costs(const bench_dataset *dataset);

/// A slow contender runs every k-th trial, and this is k: `wanted`, but never so many that under
/// ten trials are left.
int bench_stride(const bench_dataset *dataset, int wanted);

/// That of an A* on a grid: 15, or 100 on a map of over two million cells.
int bench_slow_stride(const bench_dataset *dataset);

/// Any cell, or any open one.
wend_place bench_dataset_random_cell(const bench_dataset *dataset, uint64_t *seed);
wend_place bench_dataset_random_open_cell(const bench_dataset *dataset, uint64_t *seed);

/// Whether `cost` is the trial's published length, which may have only two decimals.
bool bench_trial_agrees(const wend_trial *trial, double cost);

bool bench_same_path(const wend_path *a, const wend_path *b);

/// Runs every `stride`-th trial, and returns how many answers are not the published length.
int bench_dataset_check(const bench_dataset *dataset, wend_search *search, const wend_query *query,
                        int stride);

/// A box of the map that is walled over for a while.
typedef struct bench_barrier {
    wend_box box;
    wend_terrain *covered;
} bench_barrier;

/// Walls over the part of `box` that is on the map, but for the open cell `gap`.
bench_barrier bench_barrier_raise(const bench_dataset *dataset, wend_box box, wend_place gap);

/// Seals an open cell in, by walling the eight around it.
bench_barrier bench_barrier_around(const bench_dataset *dataset, wend_place place);

void bench_barrier_lower(const bench_dataset *dataset, bench_barrier *wall);

#endif
