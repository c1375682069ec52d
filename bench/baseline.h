// A baseline is a built-in pathfinder for a map or a question that a peer cannot take. It keeps
// its own copy of the map.
#ifndef WEND_BENCH_BASELINE_H
#define WEND_BENCH_BASELINE_H

#include "wend/wend.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_baseline {
    const char *name;
    void *state;
    /// Finds a path, and reads it out. Returns its cost, or -1.
    double (*find)(void *state, wend_place start, wend_place goal);
    void (*destroy)(void *state);
} bench_baseline;

/// Boost.Graph's Dijkstra, on a graph that has lost no node. With `guided` it is A*, and then every
/// node must have a position, and no edge may cost less than its length.
bench_baseline bench_boost_on_graph(const wend_map *graph, bool guided);

/// A textbook A* with 26 moves that cut no corner, in a volume of floor and wall that starts at 0.
bench_baseline bench_textbook_in_volume(const wend_map *volume);

/// Theta* between the middles of cells, on a grid of floor and wall that starts at 0.
bench_baseline bench_theta_on_grid(const wend_map *grid);

/// Whether that baseline would go straight between two cells: the line touches no wall, even at a
/// corner.
bool bench_theta_sees(const bench_baseline *baseline, wend_place from, wend_place to);

#ifdef __cplusplus
}
#endif

#endif
