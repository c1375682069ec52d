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
} bench_peer_list;

extern const bench_peer bench_tcod;
extern const bench_peer bench_boost;

/// Adds the peers that a shared library exports. It stays loaded. Exits on failure.
void bench_peers_load(bench_peer_list *list, const char *file);

#ifdef __cplusplus
}
#endif

#endif
