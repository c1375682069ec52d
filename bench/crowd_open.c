// The time of a tick on open ground: against peers, between modes, and as the units multiply.
// The first ticks, in which paths are found and discs have not yet met, are not timed.
#include "crowds.h"
#include "thread_pair.h"

#include <stdio.h>

enum { FEW = 1000, MANY = 10000, HORDE = 100000 };
enum { FREE_WARM_UP = 60, FREE_TICKS = 60, STEP_WARM_UP = 4, STEP_TICKS = 16 };

/// How far a unit has come shows that a contender is doing the work.
static double report(const char *name, const bench_scene *scene, double *times, int ticks,
                     double progress) {
    const double time = bench_percentile(times, ticks, 50);
    printf("%-16s %7d %12.1f %12.1f %12.2f\n", name, scene->count, time, 1e3 * time / scene->count,
           progress / scene->count);
    return time;
}

static double progress_of(const bench_trip *trip, double x, double y) {
    return hypot(trip->goal_x - trip->start_x, trip->goal_y - trip->start_y) -
           bench_distance_to_cell(x, y, trip->goal_x, trip->goal_y);
}

/// These two return the microseconds of the median tick.
static double time_wend(wend_crowd_mode mode, int32_t count, const wend_threads *threads) {
    static const char *const names[] = {[WEND_CROWD_TILES] = "Wend, tiles",
                                        [WEND_CROWD_FREE] = "Wend, free",
                                        [WEND_CROWD_SWARM] = "Wend, swarm"};
    const bool is_free = mode == WEND_CROWD_FREE;
    const int ticks = is_free ? FREE_TICKS : STEP_TICKS;
    bench_scene scene = bench_scene_open(count);
    bench_crowd crowd = bench_crowd_create(&scene, mode, false);
    wend_crowd_set_threads(crowd.crowd, threads);
    double times[FREE_TICKS], progress = 0;
    for (int tick = is_free ? -FREE_WARM_UP : -STEP_WARM_UP; tick < ticks; tick++)
        times[tick < 0 ? 0 : tick] = bench_crowd_tick(&crowd);
    for (int32_t i = 0; i < count; i++) {
        const wend_vec at = bench_crowd_pose(&crowd, i).position;
        progress += progress_of(&scene.trips[i], at.x, at.y);
    }
    const double time =
        report(threads ? "Wend, 2 threads" : names[mode], &scene, times, ticks, progress);
    bench_crowd_free(&crowd);
    bench_scene_free(&scene);
    return time;
}

static double time_peer(const bench_free_peer *peer, int32_t count) {
    bench_scene scene = bench_scene_open(count);
    void *state =
        peer->create(scene.dataset.width, scene.trips, count, (float)BENCH_RADIUS, BENCH_SPEED);
    if (!state)
        bench_fail("%s cannot start", peer->name);
    double times[FREE_TICKS], progress = 0;
    for (int tick = -FREE_WARM_UP; tick < FREE_TICKS; tick++) {
        const double began = bench_now();
        peer->update(state, 1.0F / BENCH_TICKS_A_SECOND);
        times[tick < 0 ? 0 : tick] = bench_now() - began;
    }
    for (int32_t i = 0; i < count; i++) {
        float at[2];
        peer->locate(state, i, at);
        progress += progress_of(&scene.trips[i], at[0], at[1]);
    }
    const double time = report(peer->name, &scene, times, FREE_TICKS, progress);
    peer->destroy(state);
    bench_scene_free(&scene);
    return time;
}

void bench_measure_open_ground(const bench_options *options) {
    const bench_free_peer *outside = options->peers.free_simulator;
    printf("%-16s %7s %12s %12s %12s\n", "open ground", "units", "us a tick", "ns a unit",
           "cells gained");
    const double detour = time_peer(&bench_detour, MANY);
    const double many_free = time_wend(WEND_CROWD_FREE, MANY, NULL);
    const wend_threads pair = bench_thread_pair_open();
    const double shared = time_wend(WEND_CROWD_FREE, MANY, &pair);
    bench_thread_pair_close(&pair);
    const double other = outside ? time_peer(outside, MANY) : NAN;
    const double few_free = time_wend(WEND_CROWD_FREE, FEW, NULL);
    const double many_tiles = time_wend(WEND_CROWD_TILES, MANY, NULL);
    const double few_tiles = time_wend(WEND_CROWD_TILES, FEW, NULL);
    const double horde = time_wend(WEND_CROWD_SWARM, HORDE, NULL);
    const double small_horde = time_wend(WEND_CROWD_SWARM, MANY, NULL);
    putchar('\n');
    bench_verdict("10,000 free units against DetourCrowd", detour / many_free, BENCH_AT_LEAST, 2,
                  "x");
    if (outside)
        bench_verdict("10,000 free units against the outside simulator", other / many_free,
                      BENCH_AT_LEAST, 2, "x");
    else
        puts("10,000 free units against an outside simulator: not measured without --peer");
    bench_verdict("10,000 free units on two threads against one", many_free / shared,
                  BENCH_AT_LEAST, 1.6, "x");
    bench_verdict("A swarm unit's step against a free unit's tick",
                  (many_free / MANY) / (horde / HORDE), BENCH_AT_LEAST, 10, "x");
    bench_verdict("A tick of 10x the units, tiles", many_tiles / few_tiles, BENCH_AT_MOST, 13, "x");
    bench_verdict("A tick of 10x the units, free", many_free / few_free, BENCH_AT_MOST, 13, "x");
    bench_verdict("A tick of 10x the units, swarm", horde / small_horde, BENCH_AT_MOST, 13, "x");
}
