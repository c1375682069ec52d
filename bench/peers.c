// Loading outside peers from shared libraries.
#include "peers.h"

#include "measure.h"

#include <dlfcn.h>
#include <string.h>

void bench_peers_load(bench_peer_list *list, const char *file) {
    // A name with no slash would be looked for among the system's libraries.
    char local[BENCH_PATH_SIZE];
    bench_join(local, ".", file);
    void *library = dlopen(strchr(file, '/') ? file : local, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        bench_fail("cannot load a peer: %s", dlerror());
    const bench_peer *peer = dlsym(library, "bench_peers");
    const bench_tile_peer *solver = dlsym(library, "bench_tile_solver");
    const bench_free_peer *simulator = dlsym(library, "bench_free_simulator");
    if (!peer && !solver && !simulator)
        bench_fail("%s exports no peer; see bench/peer.h", file);
    list->tile_solver = solver ? solver : list->tile_solver;
    list->free_simulator = simulator ? simulator : list->free_simulator;
    void *setup_seconds = dlsym(library, "wend_peer_setup_seconds");
    if (setup_seconds)
        memcpy((void *)&list->setup_seconds, (void *)&setup_seconds, sizeof setup_seconds);
    for (; peer && peer->name; peer++) {
        if (list->count == BENCH_MAX_PEERS)
            bench_fail("there can be at most %d peers", BENCH_MAX_PEERS);
        list->peers[list->count++] = peer;
    }
}
