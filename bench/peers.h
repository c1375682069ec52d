// The peers of one run: those that are built in, and those loaded from shared libraries.
#ifndef WEND_BENCH_PEERS_H
#define WEND_BENCH_PEERS_H

#include "peer.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { BENCH_MAX_PEERS = 14 };

typedef struct bench_peer_list {
    const bench_peer *peers[BENCH_MAX_PEERS];
    int count;
    /// From the last library that exports one, or NULL.
    const bench_tile_peer *tile_solver;
    const bench_free_peer *free_simulator;
    double (*setup_seconds)(void);
} bench_peer_list;

extern const bench_peer bench_tcod;
extern const bench_peer bench_boost;
extern const bench_free_peer bench_detour;

/// libtcod's recursive shadowcasting, over cells as a peer takes them, with the walls lit.
typedef struct TCOD_Map bench_tcod_view;

bench_tcod_view *bench_tcod_view_create(int32_t width, int32_t height, const float *costs);
void bench_tcod_view_destroy(bench_tcod_view *view);
void bench_tcod_view_look(bench_tcod_view *view, int32_t x, int32_t y, int32_t radius);

/// libtcod's Dijkstra map, over cells as a peer takes them. Its diagonal step costs 1.41.
typedef struct bench_tcod_field bench_tcod_field;

bench_tcod_field *bench_tcod_field_create(int32_t width, int32_t height, const float *costs);
void bench_tcod_field_destroy(bench_tcod_field *field);
void bench_tcod_field_fill(bench_tcod_field *field, int32_t goal_x, int32_t goal_y);

/// A cell's cost to the goal, or -1.
double bench_tcod_field_cost(const bench_tcod_field *field, int32_t x, int32_t y);

/// Adds the peers that a shared library exports. It stays loaded. Exits on failure.
void bench_peers_load(bench_peer_list *list, const char *file);

#ifdef __cplusplus
}
#endif

#endif
