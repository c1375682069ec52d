// Timing contenders query by query, in interleaved blocks.
#include "race.h"

#include "measure.h"

#include <stdio.h>
#include <stdlib.h>

/// Trials in a turn: enough that refilling the cache after another contender is a small part of it.
enum { BLOCK = 100 };

bench_race bench_race_create(const bench_course *course) {
    return (bench_race){.course = course, .block = BLOCK};
}

void bench_race_free(bench_race *race) {
    for (int i = 0; i < race->count; i++) {
        bench_contender *contender = &race->contenders[i];
        if (contender->peer)
            contender->peer->destroy(contender->peer_state);
        if (contender->rival.state)
            contender->rival.destroy(contender->rival.state);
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

bench_contender *bench_race_add_wend(bench_race *race, const char *name, wend_method method,
                                     int stride) {
    bench_race_add_wend_on(race, race->course, name, method, stride);
    return &race->contenders[race->count - 1];
}

void bench_race_add_wend_on(bench_race *race, const bench_course *course, const char *name,
                            wend_method method, int stride) {
    bench_contender *contender = add_contender(race, name, stride);
    contender->search = bench_course_search(course);
    contender->query.method = method;
}

void bench_race_add_peer(bench_race *race, const bench_peer *peer, int stride) {
    const bench_course *course = race->course;
    bench_contender *contender = add_contender(race, peer->name, stride);
    if (!race->cell_costs)
        race->cell_costs = bench_course_cell_costs(course);
    contender->peer = peer;
    contender->peer_state = peer->create(course->width, course->height, race->cell_costs);
    if (!contender->peer_state)
        bench_fail("%s cannot take the map %s", peer->name, course->name);
}

void bench_race_add_rival(bench_race *race, bench_rival rival, int stride) {
    add_contender(race, rival.name, stride)->rival = rival;
}

wend_path bench_contender_path(const bench_contender *contender, wend_place start,
                               wend_place goal) {
    wend_path path;
    if (contender->slice == 0) {
        wend_find(contender->search, start, goal, &contender->query, &path);
        return path;
    }
    if (wend_search_begin(contender->search, start, &goal, 1, &contender->query) != WEND_RUNNING)
        bench_fail("%s", wend_search_error(contender->search));
    while (wend_search_step(contender->search, contender->slice, &path) == WEND_RUNNING)
        continue;
    return path;
}

static double find(bench_contender *contender, wend_place start, wend_place goal) {
    if (contender->peer)
        return contender->peer->find(contender->peer_state, start.x, start.y, goal.x, goal.y);
    if (contender->rival.state)
        return contender->rival.find(contender->rival.state, start, goal);
    wend_path path = bench_contender_path(contender, start, goal);
    contender->expanded += path.expanded;
    return path.status == WEND_FOUND ? path.cost : -1;
}

static void run_block(const bench_race *race, bench_contender *contender, int first) {
    const bench_course *course = race->course;
    for (int i = first; i < first + race->block && i < course->count; i++) {
        if (i % contender->stride != 0)
            continue;
        double began = bench_now();
        contender->costs[i] = find(contender, course->trials[i].start, course->trials[i].goal);
        contender->times[i] = bench_now() - began;
    }
}

/// Keeps first allocations and page faults out of the times. The trips are run backward, so that
/// no timed query has been seen before.
static void warm_up(const bench_course *course, bench_contender *contender) {
    for (int i = 0; i < course->count; i += 10 * contender->stride)
        find(contender, course->trials[i].goal, course->trials[i].start);
    contender->expanded = 0;
}

void bench_race_run(bench_race *race) {
    for (int i = 0; i < race->count; i++)
        warm_up(race->course, &race->contenders[i]);
    for (int block = 0; block * race->block < race->course->count; block++)
        for (int i = 0; i < race->count; i++)
            run_block(race, &race->contenders[(block + i) % race->count], block * race->block);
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
    printf("WRONG: %s on %s from %d,%d,%d to %d,%d,%d gave %.4f, not %.4f\n", who->name,
           race->course->name, start.x, start.y, start.z, goal.x, goal.y, goal.z, who->costs[trial],
           expected);
}

bool bench_race_agrees(const bench_race *race, int contender, int trial, double expected) {
    bool agrees = fabs(race->contenders[contender].costs[trial] - expected) <= 1e-6 * expected;
    if (!agrees)
        bench_race_print_wrong(race, contender, trial, expected);
    return agrees;
}

int bench_race_count_wrong(const bench_race *race, int contender) {
    int wrong = 0;
    for (int i = 0; i < race->course->count; i += race->contenders[contender].stride)
        wrong += !bench_race_agrees(race, contender, i, race->course->trials[i].length);
    return wrong;
}

double bench_race_node_time(const bench_race *race, int who) {
    const bench_contender *contender = &race->contenders[who];
    double microseconds = 0;
    for (int i = 0; i < race->course->count; i += contender->stride)
        microseconds += contender->times[i];
    return 1000 * microseconds / fmax(1, (double)contender->expanded);
}
