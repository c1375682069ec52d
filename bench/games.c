// The games suite: what real games add to a map, timed against the same work on a plain one.
#include "games.h"

#include "measure.h"

#include <stdio.h>

bench_dataset bench_field_dataset(const char *name, int32_t width, int32_t height) {
    bench_dataset dataset = {.width = width, .height = height};
    snprintf(dataset.name, sizeof dataset.name, "%s", name);
    dataset.map = wend_grid_create(width, height, NULL);
    if (!dataset.map)
        bench_fail("out of memory");
    dataset.mover = wend_map_default_mover(dataset.map);
    return dataset;
}

bench_outcome bench_games(const bench_options *options) {
    bench_outcome outcome = bench_game_maps(options);
    const bench_outcome landmarks = bench_game_landmarks(options);
    outcome.maps += landmarks.maps;
    outcome.wrong += landmarks.wrong;
    if (*options->maps)
        return outcome;
    const bench_outcome queries = bench_game_queries();
    bench_game_edits();
    return (bench_outcome){outcome.maps + queries.maps, outcome.wrong + queries.wrong};
}
