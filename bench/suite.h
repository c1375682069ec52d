// A suite is one row of the table in main.c. It prints its figures and verdicts.
#ifndef WEND_BENCH_SUITE_H
#define WEND_BENCH_SUITE_H

#include "peers.h"

#include <stdbool.h>

typedef struct bench_options {
    /// The folder of benchmark maps.
    const char *data;
    /// Only maps whose "family/name" holds this text are used.
    const char *maps;
    /// Queries a map.
    int sample;
    bench_peer_list peers;
} bench_options;

typedef struct bench_outcome {
    /// How many maps were measured.
    int maps;
    /// How many of Wend's answers were wrong. A missed target is not a wrong answer.
    int wrong;
} bench_outcome;

bench_outcome bench_grids(const bench_options *options);
bench_outcome bench_weighted(const bench_options *options);
bench_outcome bench_games(const bench_options *options);
bench_outcome bench_edits(const bench_options *options);
bench_outcome bench_memory(const bench_options *options);
bench_outcome bench_graphs(const bench_options *options);
bench_outcome bench_volumes(const bench_options *options);
bench_outcome bench_hexes(const bench_options *options);
bench_outcome bench_fields(const bench_options *options);
bench_outcome bench_colony(const bench_options *options);
bench_outcome bench_navmesh(const bench_options *options);
bench_outcome bench_floors(const bench_options *options);
bench_outcome bench_queries(const bench_options *options);
bench_outcome bench_bake(const bench_options *options);
bench_outcome bench_crowds(const bench_options *options);

#endif
