// The parts of the games suite.
#ifndef WEND_BENCH_GAMES_H
#define WEND_BENCH_GAMES_H

#include "comparison.h"

/// The benchmark's maps, with doors, mud, roads, links, thin walls and units added.
bench_outcome bench_game_maps(const bench_options *options);

/// Generated scenes in which a query's time could grow with things that it never meets.
bench_outcome bench_game_queries(void);

/// The same for an edit's time.
void bench_game_edits(void);

/// An index of landmarks after edits that open ways which it does not know.
bench_outcome bench_game_landmarks(const bench_options *options);

/// An empty grid with no trials. It exits on failure.
bench_dataset bench_field_dataset(const char *name, int32_t width, int32_t height);

#endif
