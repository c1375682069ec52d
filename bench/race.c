// Timing contenders query by query, in interleaved blocks.
#include "race.h"

#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

/// Trials in a turn: enough that refilling the cache after another contender is a small part of it.
enum { BLOCK = 100 };

bench_race bench_race_create(const bench_course *course) {
    bench_race race = {.course = course};
    race.cell_costs = bench_allocate((size_t)course->width * (size_t)course->height, sizeof(float));
    for (int32_t y = 0; y < course->height; y++)
        for (int32_t x = 0; x < course->width; x++) {
            double cost = wend_mover_cell_cost(course->mover, wend_xy(x, y));
            race.cell_costs[y * course->width + x] = cost == WEND_IMPASSABLE ? 0 : (float)cost;
        }
    return race;
}

void bench_race_free(bench_race *race) {
    for (int i = 0; i < race->count; i++) {
        bench_contender *contender = &race->contenders[i];
        if (contender->peer)
            contender->peer->destroy(contender->peer_state);
        wend_search_destroy(contender->search);
        free(contender->times);
        free(contender->costs);
    }
    free(race->cell_costs);
}

static bench_contender *add_contender(bench_race *race, const char *name, int stride) {
    bench_contender *contender = &race->contenders[race->count++];
    *contender = (bench_contender){.name = name, .stride = stride};
    contender->times = bench_allocate((size_t)race->course->count, sizeof(double));
    contender->costs = bench_allocate((size_t)race->course->count, sizeof(double));
    return contender;
}

void bench_race_add_wend(bench_race *race, const char *name, wend_method method, int stride) {
    bench_contender *contender = add_contender(race, name, stride);
    contender->search = bench_course_search(race->course);
    contender->query.method = method;
}

void bench_race_add_peer(bench_race *race, const bench_peer *peer, int stride) {
    const bench_course *course = race->course;
    bench_contender *contender = add_contender(race, peer->name, stride);
    contender->peer = peer;
    contender->peer_state = peer->create(course->width, course->height, race->cell_costs);
    if (!contender->peer_state)
        bench_fail("%s cannot take the map %s", peer->name, course->name);
}

static double find(const bench_contender *contender, wend_place start, wend_place goal) {
    if (contender->peer)
        return contender->peer->find(contender->peer_state, start.x, start.y, goal.x, goal.y);
    wend_path path;
    wend_status status = wend_find(contender->search, start, goal, &contender->query, &path);
    return status == WEND_FOUND ? path.cost : -1;
}

static void run_block(const bench_course *course, bench_contender *contender, int first) {
    for (int i = first; i < first + BLOCK && i < course->count; i++) {
        if (i % contender->stride != 0)
            continue;
        double began = bench_now();
        contender->costs[i] = find(contender, course->trials[i].start, course->trials[i].goal);
        contender->times[i] = bench_now() - began;
    }
}

/// Keeps first allocations and page faults out of the times. The trips are run backward, so that
/// no timed query has been seen before.
static void warm_up(const bench_course *course, const bench_contender *contender) {
    for (int i = 0; i < course->count; i += 10 * contender->stride)
        find(contender, course->trials[i].goal, course->trials[i].start);
}

void bench_race_run(bench_race *race) {
    for (int i = 0; i < race->count; i++)
        warm_up(race->course, &race->contenders[i]);
    for (int block = 0; block * BLOCK < race->course->count; block++)
        for (int i = 0; i < race->count; i++)
            run_block(race->course, &race->contenders[(block + i) % race->count], block * BLOCK);
}

double bench_race_time(const bench_race *race, int contender, int stride) {
    double sum = 0, count = 0;
    for (int i = 0; i < race->course->count; i += stride) {
        sum += race->contenders[contender].times[i];
        count++;
    }
    return sum / count;
}

double bench_race_speedup(const bench_race *race, int ours, int theirs) {
    // A race has at most two strides, and the lesser is 1.
    int a = race->contenders[ours].stride, b = race->contenders[theirs].stride;
    int stride = a > b ? a : b;
    return bench_race_time(race, theirs, stride) / bench_race_time(race, ours, stride);
}

void bench_race_print_wrong(const bench_race *race, int contender, int trial, double expected) {
    const bench_contender *who = &race->contenders[contender];
    wend_place start = race->course->trials[trial].start, goal = race->course->trials[trial].goal;
    printf("WRONG: %s on %s from %d,%d to %d,%d gave %.4f, not %.4f\n", who->name,
           race->course->name, start.x, start.y, goal.x, goal.y, who->costs[trial], expected);
}
