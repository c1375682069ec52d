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
    if (!peer)
        bench_fail("%s does not export bench_peers; see bench/peer.h", file);
    for (; peer->name; peer++) {
        if (list->count == BENCH_MAX_PEERS)
            bench_fail("there can be at most %d peers", BENCH_MAX_PEERS);
        list->peers[list->count++] = peer;
    }
}
