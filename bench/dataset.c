// Finding benchmark maps, loading them, and sampling their published queries.
#include "dataset.h"

#include "measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void add_family(bench_map_files *list, const char *parent, const char *family,
                       const char *suffix, const char *wanted) {
    char folder[BENCH_PATH_SIZE], label[BENCH_PATH_SIZE];
    bench_join(folder, parent, family);
    bench_names maps = bench_list(folder, suffix);
    size_t capacity = (size_t)list->count + (size_t)maps.count + 1;
    bench_map_file *files = realloc(list->files, capacity * sizeof *files);
    if (!files)
        bench_fail("out of memory");
    list->files = files;
    for (int i = 0; i < maps.count; i++) {
        const char *name = maps.names[i];
        bench_join(label, family, name);
        if (!strstr(label, wanted))
            continue;
        bench_map_file *file = &files[list->count++];
        snprintf(file->family, sizeof file->family, "%s", family);
        snprintf(file->name, sizeof file->name, "%.*s", (int)(strlen(name) - strlen(suffix)), name);
        file->path = bench_allocate(BENCH_PATH_SIZE, 1);
        bench_join(file->path, folder, name);
    }
    bench_names_free(&maps);
}

bench_map_files bench_files(const bench_options *options, const char *folder, const char *suffix) {
    char parent[BENCH_PATH_SIZE];
    bench_join(parent, options->data, folder);
    bench_names families = bench_list(parent, "");
    bench_map_files list = {0};
    for (int i = 0; i < families.count; i++)
        if (strcmp(families.names[i], "dynamic") != 0) // Its maps change between queries.
            add_family(&list, parent, families.names[i], suffix, options->maps);
    bench_names_free(&families);
    return list;
}

bench_map_files bench_grid_files(const bench_options *options) {
    return bench_files(options, "grids", ".map");
}

bench_map_files bench_terrain_files(const bench_options *options) {
    bench_map_files list = {0};
    add_family(&list, options->data, "terrain", ".map", options->maps);
    return list;
}

void bench_map_files_free(bench_map_files *list) {
    for (int i = 0; i < list->count; i++)
        free(list->files[i].path);
    free(list->files);
}

bench_dataset bench_dataset_load(const bench_map_file *file, const wend_named_cost *costs,
                                 int32_t cost_count) {
    wend_error error;
    wend_level_options options = {.costs = costs, .cost_count = cost_count, .error = &error};
    bench_dataset dataset = {.level = wend_level_load(file->path, &options)};
    if (!dataset.level)
        bench_fail("%s", error.message);
    memcpy(dataset.family, file->family, sizeof dataset.family);
    memcpy(dataset.name, file->name, sizeof dataset.name);
    dataset.map = wend_level_map(dataset.level);
    dataset.mover = wend_map_default_mover(dataset.map);
    wend_box bounds = wend_map_bounds(dataset.map);
    dataset.width = bounds.max.x + 1;
    dataset.height = bounds.max.y + 1;
    if (wend_mover_open_count(dataset.mover) == 0)
        bench_fail("%s has no open cell", file->path);
    return dataset;
}

/// Trials with no path are left out: a peer would flood the map, and flatter Wend's ratio.
static void read_trials(bench_dataset *dataset, const char *path, int sample) {
    wend_error error;
    wend_scenario *scenario = wend_scenario_load(path, &error);
    if (!scenario)
        bench_fail("%s", error.message);
    int64_t total = wend_scenario_count(scenario), wanted = sample < total ? sample : total;
    dataset->trials = bench_allocate((size_t)wanted, sizeof *dataset->trials);
    for (int64_t i = 0; i < wanted; i++) {
        wend_trial *trial = &dataset->trials[dataset->count];
        int32_t index = (int32_t)((2 * i + 1) * total / (2 * wanted));
        if (wend_scenario_play(scenario, index, dataset->level, trial, &error) != WEND_OK)
            bench_fail("%s", error.message);
        dataset->count += trial->length < WEND_IMPASSABLE;
    }
    wend_scenario_destroy(scenario);
    if (dataset->count == 0)
        bench_fail("no query sampled from %s has a path", path);
}

bench_dataset bench_dataset_published(const bench_map_file *file, int sample) {
    bench_dataset dataset = bench_dataset_load(file, NULL, 0);
    char path[BENCH_PATH_SIZE + sizeof ".3dscen"];
    snprintf(path, sizeof path, "%s.%s", file->path,
             wend_map_type_of(dataset.map) == WEND_MAP_VOLUME ? "3dscen" : "scen");
    read_trials(&dataset, path, sample);
    // Scenarios are sorted by length. Shuffled, every block of trials is a fair mix.
    uint64_t seed = 1;
    for (int i = dataset.count - 1; i > 0; i--) {
        int other = bench_random(&seed, i + 1);
        wend_trial trial = dataset.trials[i];
        dataset.trials[i] = dataset.trials[other];
        dataset.trials[other] = trial;
    }
    return dataset;
}

static bool has_room(const bench_dataset *dataset, wend_place corner, int32_t size) {
    for (int32_t i = 0; i < size * size; i++)
        if (!bench_dataset_is_open(dataset, wend_xy(corner.x + i % size, corner.y + i / size)))
            return false;
    return true;
}

bench_dataset bench_dataset_redraw(const bench_dataset *dataset, wend_tiling tiling, int32_t size) {
    const int32_t width = dataset->width, height = dataset->height;
    wend_terrain *terrains = bench_allocate((size_t)width * (size_t)height, sizeof *terrains);
    for (int32_t cell = 0; cell < width * height; cell++)
        if (!has_room(dataset, wend_xy(cell % width, cell / width), size))
            terrains[cell] = WEND_WALL;
    wend_error error;
    wend_grid_options options = {.tiling = tiling, .terrains = terrains, .error = &error};
    bench_dataset copy = {.map = wend_grid_create(width, height, &options)};
    if (!copy.map)
        bench_fail("%s", error.message);
    free(terrains);
    return copy;
}

void bench_dataset_free(bench_dataset *dataset) {
    if (dataset->level)
        wend_level_destroy(dataset->level);
    else
        wend_map_destroy(dataset->map);
    free(dataset->trials);
}

wend_search *bench_dataset_search(const bench_dataset *dataset) {
    wend_error error;
    wend_search *search = wend_search_create(dataset->map, &(wend_create_options){.error = &error});
    if (!search)
        bench_fail("%s", error.message);
    return search;
}

bool bench_dataset_is_open(const bench_dataset *dataset, wend_place place) {
    return wend_mover_cell_cost(dataset->mover, place) != WEND_IMPASSABLE;
}

float *bench_dataset_cell_costs(const bench_dataset *dataset) {
    float *costs = bench_allocate((size_t)dataset->width * (size_t)dataset->height, sizeof(float));
    for (int32_t y = 0; y < dataset->height; y++)
        for (int32_t x = 0; x < dataset->width; x++) {
            double cost = wend_mover_cell_cost(dataset->mover, wend_xy(x, y));
            costs[y * dataset->width + x] = cost == WEND_IMPASSABLE ? 0 : (float)cost;
        }
    return costs;
}

int bench_stride(const bench_dataset *dataset, int wanted) {
    int most = dataset->count / 10;
    return most < 1 ? 1 : most < wanted ? most : wanted;
}

int bench_slow_stride(const bench_dataset *dataset) {
    return bench_stride(dataset, dataset->width * dataset->height > 2000000 ? 100 : 15);
}

wend_place bench_dataset_random_cell(const bench_dataset *dataset, uint64_t *seed) {
    int32_t x = bench_random(seed, dataset->width);
    return wend_xy(x, bench_random(seed, dataset->height));
}

wend_place bench_dataset_random_open_cell(const bench_dataset *dataset, uint64_t *seed) {
    for (;;) {
        wend_place place = bench_dataset_random_cell(dataset, seed);
        if (bench_dataset_is_open(dataset, place))
            return place;
    }
}

bool bench_trial_agrees(const wend_trial *trial, double cost) {
    return fabs(cost - trial->length) <= 0.0051 + 1e-6 * trial->length;
}

bool bench_same_path(const wend_path *a, const wend_path *b) {
    return a->status == b->status && a->cost == b->cost && a->count == b->count &&
           (a->count == 0 ||
            memcmp(a->points, b->points, (size_t)a->count * sizeof *a->points) == 0);
}

int bench_dataset_check(const bench_dataset *dataset, wend_search *search, const wend_query *query,
                        int stride) {
    int wrong = 0;
    for (int i = 0; i < dataset->count; i += stride) {
        const wend_trial *trial = &dataset->trials[i];
        wend_path path;
        wend_status status = wend_find(search, trial->start, trial->goal, query, &path);
        wrong += status != WEND_FOUND || !bench_trial_agrees(trial, path.cost);
    }
    if (wrong)
        printf("WRONG: Wend on %s, %d times\n", dataset->name, wrong);
    return wrong;
}

static int32_t clamp(int32_t value, int32_t size) {
    return value < 0 ? 0 : value >= size ? size - 1 : value;
}

bench_barrier bench_barrier_raise(const bench_dataset *dataset, wend_box box, wend_place gap) {
    box = wend_rect(clamp(box.min.x, dataset->width), clamp(box.min.y, dataset->height),
                    clamp(box.max.x, dataset->width), clamp(box.max.y, dataset->height));
    int32_t cells = (box.max.x - box.min.x + 1) * (box.max.y - box.min.y + 1);
    bench_barrier wall = {box, bench_allocate((size_t)cells, sizeof(wend_terrain))};
    wend_terrain *next = wall.covered;
    for (int32_t y = box.min.y; y <= box.max.y; y++)
        for (int32_t x = box.min.x; x <= box.max.x; x++)
            *next++ = wend_map_terrain(dataset->map, wend_xy(x, y));
    wend_map_fill_terrain(dataset->map, box, WEND_WALL);
    wend_map_set_terrain(dataset->map, gap, WEND_FLOOR);
    return wall;
}

void bench_barrier_lower(const bench_dataset *dataset, bench_barrier *wall) {
    wend_map_paste_terrain(dataset->map, wall->box, wall->covered);
    free(wall->covered);
}

bench_barrier bench_barrier_around(const bench_dataset *dataset, wend_place place) {
    wend_box ring = wend_rect(place.x - 1, place.y - 1, place.x + 1, place.y + 1);
    return bench_barrier_raise(dataset, ring, place);
}
