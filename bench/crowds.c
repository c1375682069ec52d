// The crowds suite, and the crowds that its parts drive.
#include "crowds.h"

#include <stdlib.h>
#include <string.h>

bench_crowd bench_crowd_create(const bench_scene *scene, wend_crowd_mode mode, bool budgeted) {
    const bool is_free = mode == WEND_CROWD_FREE;
    wend_error error;
    const wend_crowd_options options = {.mode = mode,
                                        .muted = WEND_EVENT_FACING | WEND_EVENT_WAYPOINT,
                                        .search_budget = budgeted ? 0 : INT64_MAX / 4,
                                        .whole_steps = !is_free,
                                        .error = &error};
    const wend_unit_options disc = {.speed = BENCH_SPEED, .radius = BENCH_RADIUS};
    const bench_crowd made = {wend_crowd_create(scene->dataset.map, &options),
                              bench_allocate((size_t)scene->count, sizeof(wend_id)),
                              is_free ? 1.0 / BENCH_TICKS_A_SECOND : 1};
    if (!made.crowd)
        bench_fail("%s", error.message);
    for (int32_t i = 0; i < scene->count; i++) {
        const bench_trip *trip = &scene->trips[i];
        if (wend_unit_add(made.crowd, wend_xy(trip->start_x, trip->start_y), is_free ? &disc : NULL,
                          &made.ids[i]) != WEND_OK ||
            wend_unit_go(made.crowd, made.ids[i], wend_xy(trip->goal_x, trip->goal_y)) != WEND_OK)
            bench_fail("%s", wend_crowd_error(made.crowd));
    }
    return made;
}

void bench_crowd_free(bench_crowd *crowd) {
    wend_crowd_destroy(crowd->crowd);
    free(crowd->ids);
}

double bench_crowd_tick(const bench_crowd *crowd) {
    const double began = bench_now();
    if (wend_crowd_update(crowd->crowd, crowd->tick_seconds) != WEND_OK)
        bench_fail("%s", wend_crowd_error(crowd->crowd));
    return bench_now() - began;
}

wend_pose bench_crowd_pose(const bench_crowd *crowd, int32_t unit) {
    wend_pose pose;
    wend_unit_pose(crowd->crowd, crowd->ids[unit], &pose);
    return pose;
}

double bench_distance_to_cell(double x, double y, int32_t cell_x, int32_t cell_y) {
    return hypot(x - (cell_x + 0.5), y - (cell_y + 0.5));
}

bench_outcome bench_crowds(const bench_options *options) {
    bench_outcome outcome = bench_measure_tiles(options);
    if (strstr("built/doorway", options->maps)) {
        bench_measure_doorway();
        outcome.maps++;
    }
    outcome.maps += bench_measure_formations(options);
    if (strstr("built/mirror", options->maps)) {
        bench_measure_mirror();
        outcome.maps++;
    }
    if (strstr("built/war", options->maps)) {
        bench_measure_war();
        outcome.maps++;
    }
    if (strstr("built/open", options->maps)) {
        bench_measure_open_ground(options);
        outcome.maps++;
    }
    return outcome;
}
