// A lockstep game sends only the players' commands. One peer plays them all, and another joins
// halfway from a snapshot; both end in bit-identical states.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wend/wend.h>

enum { UNITS = 16, TICKS = 200, SNAPSHOT_BYTES = 1 << 16 };

typedef struct peer {
    wend_map *map;
    wend_crowd *crowd;
} peer;

typedef struct snapshot {
    unsigned char map[SNAPSHOT_BYTES], crowd[SNAPSHOT_BYTES];
    size_t map_size, crowd_size;
} snapshot;

static void take(const peer *from, snapshot *s) {
    if (wend_map_save(from->map, NULL, s->map, sizeof s->map, &s->map_size) != WEND_OK ||
        wend_crowd_save(from->crowd, NULL, s->crowd, sizeof s->crowd, &s->crowd_size) != WEND_OK)
        exit(1);
}

/// Here the commands are computed from the tick. A game would read them from the network.
static void play(const peer *p, int first, int end) {
    wend_id units[UNITS];
    wend_crowd_units(p->crowd, units, NULL, UNITS);
    for (int tick = first; tick < end; tick++) {
        if (tick % 3 == 0)
            wend_unit_go(p->crowd, units[tick % UNITS], wend_xy(tick * 7 % 24, tick * 11 % 24));
        if (tick % 10 == 0)
            wend_map_set_terrain(p->map, wend_xy(12, tick / 10), WEND_WALL);
        wend_crowd_update(p->crowd, 1.0 / 20);
    }
}

int main(void) {
    static snapshot sent, ours, theirs;
    peer host = {wend_grid_create(24, 24, NULL), NULL};
    host.crowd = wend_crowd_create(host.map, &(wend_crowd_options){.mode = WEND_CROWD_FREE});
    for (int i = 0; i < UNITS; i++)
        wend_unit_add(host.crowd, wend_xy(1 + i % 4 * 2, 1 + i / 4 * 2),
                      &(wend_unit_options){.speed = 3}, NULL);
    play(&host, 0, TICKS / 2);

    take(&host, &sent);
    peer guest = {wend_map_load(sent.map, sent.map_size, NULL), NULL};
    guest.crowd = wend_crowd_create(guest.map, NULL);
    wend_crowd_restore(guest.crowd, NULL, sent.crowd, sent.crowd_size);

    play(&host, TICKS / 2, TICKS);
    play(&guest, TICKS / 2, TICKS);
    take(&host, &ours);
    take(&guest, &theirs);
    const bool same = ours.crowd_size == theirs.crowd_size &&
                      memcmp(ours.crowd, theirs.crowd, ours.crowd_size) == 0;
    puts(same ? "in step" : "out of step");

    for (int i = 0; i < 2; i++) {
        wend_crowd_destroy(i ? guest.crowd : host.crowd);
        wend_map_destroy(i ? guest.map : host.map);
    }
    return 0;
}
