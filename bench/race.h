// A race times Wend and its peers over the trials of one course, taking turns so that a drift in
// the machine's speed falls on all alike.
#ifndef WEND_BENCH_RACE_H
#define WEND_BENCH_RACE_H

#include "course.h"

enum { BENCH_MAX_CONTENDERS = BENCH_MAX_PEERS + 2 };

typedef struct bench_contender {
    const char *name;
    /// It runs every `stride`-th trial.
    int stride;
    /// NULL for Wend, which runs `query` on `search`.
    const bench_peer *peer;
    void *peer_state;
    wend_search *search;
    wend_query query;
    /// For each trial that it ran: the microseconds taken, and the cost found or -1.
    double *times, *costs;
} bench_contender;

typedef struct bench_race {
    const bench_course *course;
    float *cell_costs;
    bench_contender contenders[BENCH_MAX_CONTENDERS];
    int count;
} bench_race;

/// The course must not change or end before the race does.
bench_race bench_race_create(const bench_course *course);
void bench_race_free(bench_race *race);

void bench_race_add_wend(bench_race *race, const char *name, wend_method method, int stride);
void bench_race_add_peer(bench_race *race, const bench_peer *peer, int stride);

void bench_race_run(bench_race *race);

/// A contender's mean time over every `stride`-th trial, all of which it must have run.
double bench_race_time(const bench_race *race, int contender, int stride);

/// How many times faster `ours` was than `theirs`, over the trials that both ran.
double bench_race_speedup(const bench_race *race, int ours, int theirs);

/// Prints a contender's answer to a trial, and the one that was expected.
void bench_race_print_wrong(const bench_race *race, int contender, int trial, double expected);

#endif
