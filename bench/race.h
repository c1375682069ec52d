// A race times Wend and its peers over the trials of one course, taking turns so that a drift in
// the machine's speed falls on all alike.
#ifndef WEND_BENCH_RACE_H
#define WEND_BENCH_RACE_H

#include "course.h"
#include "rival.h"

enum { BENCH_MAX_CONTENDERS = BENCH_MAX_PEERS + 2 };

typedef struct bench_contender {
    const char *name;
    /// It runs every `stride`-th trial.
    int stride;
    /// It is a peer, a rival, or else Wend, which runs `query` on `search`.
    const bench_peer *peer;
    void *peer_state;
    bench_rival rival;
    wend_search *search;
    wend_query query;
    /// Wend runs each query in slices of this many nodes, or if it is 0 in one call.
    int64_t slice;
    /// For each trial that it ran: the microseconds taken, and the cost found or -1.
    double *times, *costs;
    /// The nodes that Wend expanded in all its timed trials.
    int64_t expanded;
} bench_contender;

typedef struct bench_race {
    const bench_course *course;
    /// What the peers are given, or NULL if there are none.
    float *cell_costs;
    bench_contender contenders[BENCH_MAX_CONTENDERS];
    int count;
    /// The trials in a turn.
    int block;
} bench_race;

/// The course must not change or end before the race does.
bench_race bench_race_create(const bench_course *course);
void bench_race_free(bench_race *race);

/// The caller may set more of the contender's query, and its slice.
bench_contender *bench_race_add_wend(bench_race *race, const char *name, wend_method method,
                                     int stride);
void bench_race_add_peer(bench_race *race, const bench_peer *peer, int stride);

/// The race destroys the rival.
void bench_race_add_rival(bench_race *race, bench_rival rival, int stride);

/// Wend runs the race's trials on the map of another course, which must last as long.
void bench_race_add_wend_on(bench_race *race, const bench_course *course, const char *name,
                            wend_method method, int stride);

void bench_race_run(bench_race *race);

/// Runs one query, untimed, as a contender that is Wend does in the race.
wend_path bench_contender_path(const bench_contender *contender, wend_place start, wend_place goal);

/// A contender's mean time over every `stride`-th trial, all of which it must have run.
double bench_race_time(const bench_race *race, int contender, int stride);

/// The nanoseconds that Wend took for each node that it expanded.
double bench_race_node_time(const bench_race *race, int who);

/// How many times faster `ours` was than `theirs`, over the trials that both ran.
double bench_race_speedup(const bench_race *race, int ours, int theirs);

/// Prints a contender's answer to a trial, and the one that was expected.
void bench_race_print_wrong(const bench_race *race, int contender, int trial, double expected);

/// Whether a contender's answer to a trial is `expected`, to one part in a million. If not, says
/// so.
bool bench_race_agrees(const bench_race *race, int contender, int trial, double expected);

/// How many of a contender's answers are not their trial's length, to the same precision.
int bench_race_count_wrong(const bench_race *race, int contender);

#endif
