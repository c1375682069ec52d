// The maps and trips that crowds are measured on.
#include "crowds.h"

#include <stdlib.h>

bench_scene bench_scene_blank(int32_t width, int32_t height, int32_t count) {
    wend_map *map = wend_grid_create(width, height, NULL);
    if (!map)
        bench_fail("out of memory");
    return (bench_scene){
        {.map = map, .mover = wend_map_default_mover(map), .width = width, .height = height},
        bench_allocate((size_t)count, sizeof(bench_trip)),
        count};
}

bench_scene bench_scene_open(int32_t count) {
    const int32_t columns = (int32_t)ceil(sqrt(count));
    bench_scene scene = bench_scene_blank(3 * columns, 3 * columns, count);
    uint64_t seed = 1;
    for (int32_t i = 0; i < count; i++) {
        const int32_t x = 3 * (i % columns) + 1, y = 3 * (i / columns) + 1;
        bench_trip *other = &scene.trips[i ? bench_random(&seed, i) : 0];
        scene.trips[i] = (bench_trip){x, y, other->goal_x, other->goal_y};
        other->goal_x = x;
        other->goal_y = y;
    }
    return scene;
}

bench_scene bench_scene_load(const char *folder, const char *map, const char *scenario,
                             int32_t count, int32_t moves) {
    char path[BENCH_PATH_SIZE];
    wend_error error;
    bench_join(path, folder, map);
    wend_level *level =
        wend_level_load(path, &(wend_level_options){.rules.moves = moves, .error = &error});
    bench_join(path, folder, scenario);
    wend_scenario *trials = level ? wend_scenario_load(path, &error) : NULL;
    if (!trials)
        bench_fail("%s", error.message);
    bench_scene scene = {.dataset = {.level = level, .map = wend_level_map(level)},
                         .trips = bench_allocate((size_t)count, sizeof(bench_trip))};
    scene.dataset.mover = wend_map_default_mover(scene.dataset.map);
    scene.dataset.width = wend_map_bounds(scene.dataset.map).max.x + 1;
    scene.dataset.height = wend_map_bounds(scene.dataset.map).max.y + 1;
    for (wend_trial trial; scene.count < count; scene.count++) {
        if (wend_scenario_play(trials, scene.count, level, &trial, &error) != WEND_OK)
            bench_fail("%s", error.message);
        scene.trips[scene.count] =
            (bench_trip){trial.start.x, trial.start.y, trial.goal.x, trial.goal.y};
    }
    wend_scenario_destroy(trials);
    return scene;
}

void bench_scene_free(bench_scene *scene) {
    bench_dataset_free(&scene->dataset);
    free(scene->trips);
}
